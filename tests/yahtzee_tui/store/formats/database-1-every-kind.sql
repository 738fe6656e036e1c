BEGIN TRANSACTION;
CREATE TABLE drills (
        id INTEGER PRIMARY KEY,
        player TEXT NOT NULL,
        rules TEXT NOT NULL,
        theme TEXT NOT NULL,
        puzzle TEXT NOT NULL,
        memory TEXT,                -- the spacing model's card; NULL until first answered
        due REAL NOT NULL,
        UNIQUE (player, puzzle)
    );
INSERT INTO "drills" VALUES(1,'ana','yahtzee','upper-bonus','{"rules": "yahtzee", "start": {"boxes": {}, "dice": [6, 3, 4, 6, 3], "rolls_left": 2, "yahtzee_bonus": 0}, "target": null, "tempting": {"score": "ones"}, "theme": "upper-bonus"}','{"card_id": 1, "state": 1, "step": 1, "stability": 2.3065, "difficulty": 2.118103970459016, "due": "2026-12-25T17:45:40.475929+00:00", "last_review": "2026-12-25T17:35:40.475929+00:00"}',1.79822074047592902188e+09);
INSERT INTO "drills" VALUES(2,'ben','yahtzee','first-roll','{"rules": "yahtzee", "start": {"boxes": {}, "dice": [4, 1, 1, 6, 5], "rolls_left": 2, "yahtzee_bonus": 0}, "target": null, "tempting": {"score": "chance"}, "theme": "first-roll"}',NULL,1.79822014006285595894e+09);
INSERT INTO "drills" VALUES(3,'ana','yahtzee','straights','{"rules": "yahtzee", "start": {"boxes": {"fives": 0, "fours": 4, "ones": 1, "sixes": 24, "threes": 3, "twos": 2}, "dice": [1, 2, 3, 4, 6], "rolls_left": 2, "yahtzee_bonus": 0}, "target": null, "tempting": {"score": "three-of-a-kind"}, "theme": "straights"}',NULL,1.79822014039059281352e+09);
INSERT INTO "drills" VALUES(4,'ana','yahtzee','straights','{"rules": "yahtzee", "start": {"boxes": {"ones": 1, "sixes": 24, "twos": 2}, "dice": [1, 2, 3, 4, 6], "rolls_left": 2, "yahtzee_bonus": 0}, "target": null, "tempting": {"score": "threes"}, "theme": "straights"}',NULL,1.79822014039074635507e+09);
INSERT INTO "drills" VALUES(5,'ana','yahtzee','straights','{"rules": "yahtzee", "start": {"boxes": {"fives": 0, "four-of-a-kind": 0, "fours": 4, "ones": 1, "sixes": 24, "three-of-a-kind": 0, "threes": 3, "twos": 2}, "dice": [1, 2, 3, 4, 6], "rolls_left": 2, "yahtzee_bonus": 0}, "target": null, "tempting": {"score": "full-house"}, "theme": "straights"}',NULL,1.79822014039081025122e+09);
INSERT INTO "drills" VALUES(6,'ana','yahtzee','straights','{"rules": "yahtzee", "start": {"boxes": {"fives": 0, "four-of-a-kind": 0, "fours": 4, "full-house": 0, "ones": 1, "sixes": 24, "small-straight": 30, "three-of-a-kind": 0, "threes": 3, "twos": 2}, "dice": [1, 2, 3, 4, 6], "rolls_left": 2, "yahtzee_bonus": 0}, "target": null, "tempting": {"score": "large-straight"}, "theme": "straights"}',NULL,1.79822014039086484904e+09);
INSERT INTO "drills" VALUES(7,'ana','yahtzee','straights','{"rules": "yahtzee", "start": {"boxes": {"fours": 4, "ones": 1, "sixes": 24, "threes": 3, "twos": 2}, "dice": [1, 2, 3, 4, 6], "rolls_left": 2, "yahtzee_bonus": 0}, "target": null, "tempting": {"score": "fives"}, "theme": "straights"}',NULL,1.79822014039091873172e+09);
INSERT INTO "drills" VALUES(8,'ana','yahtzee','straights','{"rules": "yahtzee", "start": {"boxes": {"fives": 0, "fours": 4, "ones": 1, "sixes": 24, "three-of-a-kind": 0, "threes": 3, "twos": 2}, "dice": [1, 2, 3, 4, 6], "rolls_left": 2, "yahtzee_bonus": 0}, "target": null, "tempting": {"score": "four-of-a-kind"}, "theme": "straights"}',NULL,1.79822014039097166065e+09);
INSERT INTO "drills" VALUES(9,'ana','yahtzee','straights','{"rules": "yahtzee", "start": {"boxes": {"ones": 1, "sixes": 24}, "dice": [1, 2, 3, 4, 6], "rolls_left": 2, "yahtzee_bonus": 0}, "target": null, "tempting": {"score": "twos"}, "theme": "straights"}',NULL,1.79822014039101338387e+09);
INSERT INTO "drills" VALUES(10,'ana','yahtzee','straights','{"rules": "yahtzee", "start": {"boxes": {"ones": 1, "sixes": 24, "threes": 3, "twos": 2}, "dice": [1, 2, 3, 4, 6], "rolls_left": 2, "yahtzee_bonus": 0}, "target": null, "tempting": {"score": "fours"}, "theme": "straights"}',NULL,1798220140.39105);
INSERT INTO "drills" VALUES(11,'ana','yahtzee','straights','{"rules": "yahtzee", "start": {"boxes": {"sixes": 24}, "dice": [1, 2, 3, 4, 6], "rolls_left": 2, "yahtzee_bonus": 0}, "target": null, "tempting": {"score": "ones"}, "theme": "straights"}',NULL,1.79822014039107918735e+09);
INSERT INTO "drills" VALUES(12,'ana','yahtzee','upper-bonus','{"rules": "yahtzee", "start": {"boxes": {}, "dice": [6, 1, 6, 6, 6], "rolls_left": 1, "yahtzee_bonus": 0}, "target": null, "tempting": {"score": "sixes"}, "theme": "upper-bonus"}',NULL,1.79822014039110732079e+09);
INSERT INTO "drills" VALUES(13,'ana','yahtzee','first-roll','{"rules": "yahtzee", "start": {"boxes": {"fives": 0, "four-of-a-kind": 0, "fours": 4, "full-house": 0, "large-straight": 0, "ones": 1, "sixes": 24, "small-straight": 30, "three-of-a-kind": 0, "threes": 3, "twos": 2, "yahtzee": 0}, "dice": [1, 2, 3, 4, 6], "rolls_left": 2, "yahtzee_bonus": 0}, "target": null, "tempting": {"score": "chance"}, "theme": "first-roll"}',NULL,1798220140.39115);
INSERT INTO "drills" VALUES(14,'ana','yahtzee','straights','{"rules": "yahtzee", "start": {"boxes": {"fives": 0, "four-of-a-kind": 0, "fours": 4, "full-house": 0, "ones": 1, "sixes": 24, "three-of-a-kind": 0, "threes": 3, "twos": 2}, "dice": [1, 2, 3, 4, 6], "rolls_left": 2, "yahtzee_bonus": 0}, "target": null, "tempting": {"score": "small-straight"}, "theme": "straights"}',NULL,1.79822014039119052884e+09);
INSERT INTO "drills" VALUES(15,'ana','yahtzee','first-roll','{"rules": "yahtzee", "start": {"boxes": {"fives": 0, "four-of-a-kind": 0, "fours": 4, "full-house": 0, "large-straight": 0, "ones": 1, "sixes": 24, "small-straight": 30, "three-of-a-kind": 0, "threes": 3, "twos": 2}, "dice": [1, 2, 3, 4, 6], "rolls_left": 2, "yahtzee_bonus": 0}, "target": null, "tempting": {"score": "yahtzee"}, "theme": "first-roll"}',NULL,1.79822014039123129845e+09);
CREATE TABLE games (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        rules TEXT NOT NULL,
        mode TEXT NOT NULL,
        seed TEXT NOT NULL,
        started REAL NOT NULL,
        updated REAL NOT NULL,
        revision INTEGER NOT NULL,
        finished INTEGER NOT NULL,
        repeated INTEGER NOT NULL,  -- its dice may have been seen in another game
        graded INTEGER NOT NULL     -- its review is in seats and drills
    );
INSERT INTO "games" VALUES(1,'yahtzee','seeded','5',1.79822013279609036447e+09,1.7982201394398553371e+09,102,1,0,1);
INSERT INTO "games" VALUES(2,'yahtzee','daily','daily 2026-12-25',1.79822013950493454935e+09,1.79822014003325605395e+09,85,1,0,1);
INSERT INTO "games" VALUES(3,'yahtzee','daily','daily 2026-12-25',1.7982201401058409214e+09,1.79822014012236976619e+09,4,0,1,0);
INSERT INTO "games" VALUES(4,'yahtzee','real-dice','8586fc2833ca329d',1.79822014013075017931e+09,1.79822014036004662511e+09,29,1,0,1);
INSERT INTO "games" VALUES(5,'yahtzee','ordinary','8a51373ae699df98',1.79822014040798950195e+09,1.79822014043868660926e+09,5,0,0,0);
CREATE TABLE records (
        game INTEGER PRIMARY KEY REFERENCES games,
        record TEXT NOT NULL,       -- the export format
        state TEXT NOT NULL         -- held dice, goals and the like
    );
INSERT INTO "records" VALUES(1,'{"format":"yahtzee-game","version":1,"rules":"yahtzee","mode":"seeded","seed":"5","players":[{"name":"Ana","bot":null,"advice":"full","assisted":true},{"name":"Club","bot":"club","advice":"off","assisted":false}],"events":[{"kept":[],"roll":[6,3,4,6,3]},{"score":"ones"},{"kept":[],"roll":[1,2,5,6,4]},{"kept":[2,4,5],"roll":[5,2,5,2,4]},{"kept":[2,4,5],"roll":[5,2,5,1,4]},{"score":"fives"},{"kept":[],"roll":[1,6,5,5,4]},{"kept":[5,5],"roll":[1,5,5,5,1]},{"kept":[5,5,5],"roll":[3,5,5,5,5]},{"score":"fives"},{"kept":[],"roll":[6,1,3,2,2]},{"kept":[2,3],"roll":[3,1,3,2,2]},{"kept":[3],"roll":[3,4,4,4,4]},{"score":"four-of-a-kind"},{"kept":[],"roll":[4,2,4,3,1]},{"kept":[4,4],"roll":[4,3,4,6,5]},{"kept":[3,4,5,6],"roll":[4,3,4,6,5]},{"score":"small-straight"},{"kept":[],"roll":[2,6,1,4,1]},{"kept":[2,4],"roll":[2,4,3,4,2]},{"kept":[2,3,4],"roll":[2,4,3,2,2]},{"score":"twos"},{"kept":[],"roll":[2,4,5,1,4]},{"kept":[4,4],"roll":[2,4,2,1,4]},{"kept":[2,2,4,4],"roll":[2,4,2,3,4]},{"score":"twos"},{"kept":[],"roll":[1,4,5,4,5]},{"kept":[4,5],"roll":[1,4,5,4,6]},{"kept":[4,5,6],"roll":[6,4,5,4,6]},{"score":"chance"},{"kept":[],"roll":[1,6,2,6,5]},{"kept":[6,6],"roll":[1,6,4,6,4]},{"kept":[6,6],"roll":[3,6,2,6,1]},{"score":"chance"},{"kept":[],"roll":[5,2,6,3,3]},{"kept":[2,3,5],"roll":[5,2,2,3,2]},{"kept":[2,3,5],"roll":[5,2,4,3,2]},{"score":"small-straight"},{"kept":[],"roll":[6,3,2,2,5]},{"kept":[6],"roll":[6,6,3,6,5]},{"kept":[6,6,6],"roll":[6,6,4,6,5]},{"score":"three-of-a-kind"},{"kept":[],"roll":[4,6,6,4,6]},{"kept":[6,6,6],"roll":[6,6,6,1,6]},{"kept":[6,6,6,6],"roll":[6,6,6,4,6]},{"score":"three-of-a-kind"},{"kept":[],"roll":[1,5,1,1,3]},{"kept":[1,1,1],"roll":[1,6,1,1,5]},{"kept":[1,1,1],"roll":[1,2,1,1,2]},{"score":"full-house"},{"kept":[],"roll":[2,1,1,4,3]},{"kept":[1,2,3,4],"roll":[2,1,4,4,3]},{"kept":[1,2,3,4],"roll":[2,1,4,1,3]},{"score":"ones"},{"kept":[],"roll":[5,2,4,4,1]},{"kept":[4,4],"roll":[4,6,4,4,5]},{"kept":[4,4,4],"roll":[4,6,4,4,3]},{"score":"fours"},{"kept":[],"roll":[6,3,2,6,4]},{"kept":[6,6],"roll":[6,3,3,6,6]},{"score":"full-house"},{"kept":[],"roll":[6,5,3,6,4]},{"kept":[6,6],"roll":[6,4,5,6,1]},{"kept":[6,6],"roll":[6,6,3,6,6]},{"score":"sixes"},{"kept":[],"roll":[2,1,2,1,1]},{"kept":[],"roll":[6,5,2,1,6]},{"kept":[6,6],"roll":[6,3,6,5,6]},{"score":"sixes"},{"kept":[],"roll":[4,1,2,4,5]},{"kept":[1,2,4,5],"roll":[4,1,2,1,5]},{"kept":[1,2,4,5],"roll":[4,1,2,4,5]},{"score":"yahtzee"},{"kept":[],"roll":[2,2,4,2,4]},{"kept":[4,4],"roll":[1,6,4,6,4]},{"kept":[4,4],"roll":[3,3,4,5,4]},{"score":"fours"},{"kept":[],"roll":[1,1,6,3,3]},{"kept":[3,3],"roll":[3,3,3,3,3]},{"kept":[3,3,3,3],"roll":[3,3,3,3,6]},{"score":"four-of-a-kind"},{"kept":[],"roll":[6,5,6,3,5]},{"kept":[3,5],"roll":[6,5,5,3,5]},{"kept":[3,5],"roll":[1,5,2,3,3]},{"score":"threes"},{"kept":[],"roll":[5,2,6,6,5]},{"kept":[],"roll":[6,5,5,6,1]},{"kept":[],"roll":[6,4,6,5,1]},{"score":"large-straight"},{"kept":[],"roll":[3,4,2,5,5]},{"kept":[2,3,4,5],"roll":[3,4,2,5,2]},{"kept":[2,3,4,5],"roll":[3,4,2,5,4]},{"score":"yahtzee"},{"kept":[],"roll":[6,3,1,5,4]},{"kept":[3],"roll":[6,3,4,5,4]},{"kept":[3],"roll":[3,3,1,3,3]},{"score":"threes"},{"kept":[],"roll":[5,1,5,1,2]},{"kept":[2,5],"roll":[5,3,5,5,2]},{"kept":[2,3,5],"roll":[5,3,1,6,2]},{"score":"large-straight"}]}','{"held":[],"note":{},"goals":[null,null],"tally":{}}');
INSERT INTO "records" VALUES(2,'{"format":"yahtzee-game","version":1,"rules":"yahtzee","mode":"daily","seed":"daily 2026-12-25","players":[{"name":"Ben","bot":null,"advice":"off","assisted":true}],"events":[{"kept":[],"roll":[4,1,1,6,5]},{"score":"chance"},{"kept":[],"roll":[4,2,1,4,6]},{"kept":[4,4],"roll":[4,2,1,4,4],"hint":true},{"kept":[4,4,4],"roll":[4,3,2,4,4],"hint":true},{"score":"fours","hint":true},{"kept":[],"roll":[1,3,6,3,1]},{"kept":[3,3],"roll":[1,3,5,3,3],"hint":true},{"kept":[3,3,3],"roll":[6,3,1,3,3],"hint":true},{"score":"threes","hint":true},{"kept":[],"roll":[3,2,6,2,6]},{"kept":[6,6],"roll":[5,4,6,3,6],"hint":true},{"kept":[3,4,5,6],"roll":[5,4,6,3,2],"hint":true},{"score":"large-straight","hint":true},{"kept":[],"roll":[2,1,5,1,1]},{"kept":[1,1,1],"roll":[4,1,6,1,1],"hint":true},{"kept":[1,1,1],"roll":[6,1,3,1,1],"hint":true},{"score":"ones","hint":true},{"kept":[],"roll":[5,2,1,1,1]},{"kept":[1,1,1],"roll":[2,5,1,1,1],"hint":true},{"kept":[1,1,1],"roll":[6,1,1,1,1],"hint":true},{"score":"four-of-a-kind","hint":true},{"kept":[],"roll":[3,3,2,5,2]},{"kept":[2,2],"roll":[2,4,2,5,2],"hint":true},{"kept":[2,2,2],"roll":[2,2,2,5,2],"hint":true},{"score":"twos","hint":true},{"kept":[],"roll":[2,1,2,6,1]},{"kept":[6],"roll":[6,5,3,6,1],"hint":true},{"kept":[6,6],"roll":[6,5,6,6,1],"hint":true},{"score":"sixes","hint":true},{"kept":[],"roll":[1,4,5,6,2]},{"kept":[5],"roll":[2,4,5,1,5],"hint":true},{"kept":[5,5],"roll":[6,5,5,4,5],"hint":true},{"score":"fives","hint":true},{"kept":[],"roll":[2,5,3,3,5]},{"kept":[5,5],"roll":[1,5,2,3,5],"hint":true},{"kept":[5,5],"roll":[6,5,2,6,5],"hint":true},{"score":"yahtzee","hint":true},{"kept":[],"roll":[6,4,6,6,5]},{"kept":[5,6,6,6],"roll":[6,3,6,6,5],"hint":true},{"kept":[5,6,6,6],"roll":[6,1,6,6,5],"hint":true},{"score":"three-of-a-kind","hint":true},{"kept":[],"roll":[4,3,6,1,4]},{"kept":[3,4],"roll":[4,3,5,4,1],"hint":true},{"kept":[3,4,5],"roll":[4,3,5,3,3],"hint":true},{"score":"full-house","hint":true},{"kept":[],"roll":[3,2,2,3,4]},{"kept":[2,3,4],"roll":[3,2,5,6,4],"hint":true},{"score":"small-straight","hint":true}]}','{"held":[],"note":{},"goals":[null],"tally":{}}');
INSERT INTO "records" VALUES(3,'{"format":"yahtzee-game","version":1,"rules":"yahtzee","mode":"daily","seed":"daily 2026-12-25","players":[{"name":"Ben","bot":null,"advice":"off","assisted":false}],"events":[{"kept":[],"roll":[4,1,1,6,5]},{"score":"chance"},{"kept":[],"roll":[4,2,1,4,6]}]}','{"held":[],"note":{},"goals":[null],"tally":{}}');
INSERT INTO "records" VALUES(4,'{"format":"yahtzee-game","version":1,"rules":"yahtzee","mode":"real-dice","seed":"8586fc2833ca329d","players":[{"name":"Ana","bot":null,"advice":"full","assisted":true}],"events":[{"kept":[],"roll":[1,2,6,6,6]},{"kept":[6,6,6],"roll":[6,1,6,6,6]},{"score":"sixes"},{"kept":[],"roll":[1,2,3,4,6]},{"score":"ones"},{"kept":[],"roll":[1,2,3,4,6]},{"score":"twos"},{"kept":[],"roll":[1,2,3,4,6]},{"score":"threes"},{"kept":[],"roll":[1,2,3,4,6]},{"score":"fours"},{"kept":[],"roll":[1,2,3,4,6]},{"score":"fives"},{"kept":[],"roll":[1,2,3,4,6]},{"score":"three-of-a-kind"},{"kept":[],"roll":[1,2,3,4,6]},{"score":"four-of-a-kind"},{"kept":[],"roll":[1,2,3,4,6]},{"score":"full-house"},{"kept":[],"roll":[1,2,3,4,6]},{"score":"small-straight"},{"kept":[],"roll":[1,2,3,4,6]},{"score":"large-straight"},{"kept":[],"roll":[1,2,3,4,6]},{"score":"yahtzee"},{"kept":[],"roll":[1,2,3,4,6]},{"score":"chance"}]}','{"held":[],"note":{},"goals":[null],"tally":{}}');
INSERT INTO "records" VALUES(5,'{"format":"yahtzee-game","version":1,"rules":"yahtzee","mode":"ordinary","seed":"8a51373ae699df98","players":[{"name":"Ana","bot":null,"advice":"off","assisted":false},{"name":"Ben","bot":null,"advice":"off","assisted":true}],"events":[{"kept":[],"roll":[3,2,4,3,2]},{"score":"chance"},{"kept":[],"roll":[4,5,1,1,1]}]}','{"held":[],"note":{"hint":true},"goals":[null,null],"tally":{}}');
CREATE TABLE seats (
        game INTEGER NOT NULL REFERENCES games,
        seat INTEGER NOT NULL,
        name TEXT NOT NULL,
        player TEXT NOT NULL,       -- the name without letter case
        bot TEXT,
        assisted INTEGER NOT NULL,
        score INTEGER NOT NULL,
        lost REAL,
        themes TEXT,
        faces TEXT,
        PRIMARY KEY (game, seat)
    ) WITHOUT ROWID;
INSERT INTO "seats" VALUES(1,0,'Ana','ana',NULL,1,225,1.70394717108588054088e+01,'{"upper-bonus": 17.039471710858805}','[22, 13, 22, 22, 24, 26]');
INSERT INTO "seats" VALUES(1,1,'Club','club','club',0,177,NULL,NULL,NULL);
INSERT INTO "seats" VALUES(2,0,'Ben','ben',NULL,1,221,1.29780388522239604749e+01,'{"first-roll": 12.97803885222396}','[25, 22, 19, 15, 19, 21]');
INSERT INTO "seats" VALUES(3,0,'Ben','ben',NULL,0,17,NULL,NULL,NULL);
INSERT INTO "seats" VALUES(4,0,'Ana','ana',NULL,1,80,1.95721346422338228878e+02,'{"upper-bonus": 8.766464599012977, "straights": 177.18607336477191, "first-roll": 9.768808458553323}','[14, 13, 12, 12, 0, 16]');
INSERT INTO "seats" VALUES(5,0,'Ana','ana',NULL,0,14,NULL,NULL,NULL);
INSERT INTO "seats" VALUES(5,1,'Ben','ben',NULL,1,0,NULL,NULL,NULL);
CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
INSERT INTO "settings" VALUES('theme','"light"');
INSERT INTO "settings" VALUES('players','[["Ana", "full"], ["Ben", "off"]]');
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('games',5);
COMMIT;
PRAGMA application_id = 1500017754;
PRAGMA user_version = 1;
