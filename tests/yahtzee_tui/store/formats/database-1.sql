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
INSERT INTO "drills" VALUES(1,'zoë','yahtzee','upper-bonus','{"rules": "yahtzee", "start": {"boxes": {}, "dice": [5, 6, 6, 2, 6], "rolls_left": 2, "yahtzee_bonus": 0}, "target": null, "tempting": {"score": "ones"}, "theme": "upper-bonus"}','{"card_id": 1, "state": 1, "step": 0, "stability": 0.212, "difficulty": 6.4133, "due": "2026-12-25T11:54:00.812883+00:00", "last_review": "2026-12-25T11:53:00.812883+00:00"}',1.79819964081288290029e+09);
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
INSERT INTO "games" VALUES(1,'yahtzee','ordinary','1',1.79819957964057326313e+09,1.79819958077172708512e+09,5,1,0,1);
INSERT INTO "games" VALUES(2,'yahtzee','ordinary','2',1.79819958081465673446e+09,1.79819958081923151008e+09,4,0,0,0);
CREATE TABLE records (
        game INTEGER PRIMARY KEY REFERENCES games,
        record TEXT NOT NULL,       -- the export format
        state TEXT NOT NULL         -- held dice, goals and the like
    );
INSERT INTO "records" VALUES(1,'{"format":"yahtzee-game","version":1,"rules":"yahtzee","mode":"ordinary","seed":"1","players":[{"name":"Zo\u00eb","bot":null,"advice":"coach","assisted":true},{"name":"Club","bot":"club","advice":"off","assisted":false}],"events":[{"kept":[],"roll":[5,6,6,2,6]},{"kept":[6,6,6],"roll":[6,6,6,6,6],"hint":true,"first_try":{"score":"ones"}},{"score":"yahtzee"},{"kept":[],"roll":[4,6,2,1,3]},{"kept":[1,2,3,4],"roll":[4,4,2,1,3]},{"kept":[1,2,3,4],"roll":[4,1,2,1,3]},{"score":"small-straight"},{"kept":[],"roll":[4,1,2,5,1]},{"kept":[5],"roll":[3,1,2,5,3]},{"kept":[3,3],"roll":[3,4,5,6,3]},{"score":"small-straight"},{"kept":[],"roll":[4,6,2,6,3]},{"kept":[6,6],"roll":[4,6,6,6,3]},{"kept":[6,6,6],"roll":[6,6,6,6,5]},{"score":"sixes"},{"kept":[],"roll":[6,6,4,5,2]},{"kept":[6,6],"roll":[6,6,2,6,2]},{"kept":[6,6,6],"roll":[6,6,1,6,5]},{"score":"sixes"},{"kept":[],"roll":[1,1,4,5,1]},{"kept":[1,1,1],"roll":[1,1,2,3,1]},{"kept":[1,1,1],"roll":[1,1,3,1,1]},{"score":"ones"},{"kept":[],"roll":[1,4,5,5,1]},{"kept":[5,5],"roll":[4,6,5,5,3]},{"kept":[5,5],"roll":[6,1,5,5,6]},{"score":"chance"},{"kept":[],"roll":[2,2,6,6,6]},{"kept":[6,6,6],"roll":[4,5,6,6,6]},{"kept":[6,6,6],"roll":[4,4,6,6,6]},{"score":"full-house"},{"kept":[],"roll":[2,3,3,1,2]},{"kept":[3,3],"roll":[3,3,3,4,2]},{"kept":[3,3,3],"roll":[3,3,3,4,2]},{"score":"threes"},{"kept":[],"roll":[5,3,6,6,6]},{"kept":[6,6,6],"roll":[2,6,6,6,6]},{"kept":[6,6,6,6],"roll":[2,6,6,6,6]},{"score":"four-of-a-kind"},{"kept":[],"roll":[2,2,5,4,2]},{"kept":[2,2,2],"roll":[2,2,6,1,2]},{"kept":[2,2,2],"roll":[2,2,3,2,2]},{"score":"twos"},{"kept":[],"roll":[5,4,4,6,4]},{"kept":[4,4,4],"roll":[6,4,4,6,4]},{"kept":[4,4,4],"roll":[1,4,4,1,4]},{"score":"fours"},{"kept":[],"roll":[5,4,6,1,2]},{"kept":[5],"roll":[5,4,6,3,1]},{"kept":[1,3,4,5],"roll":[5,4,3,3,1]},{"score":"ones"},{"kept":[],"roll":[1,2,1,4,5]},{"kept":[2,4,5],"roll":[3,2,5,4,5]},{"kept":[2,3,4,5],"roll":[3,2,5,4,1]},{"score":"large-straight"},{"kept":[],"roll":[4,1,6,4,6]},{"kept":[4,4],"roll":[4,6,3,4,1]},{"kept":[4,4],"roll":[4,6,2,4,3]},{"score":"fours"},{"kept":[],"roll":[2,1,6,6,6]},{"kept":[6,6,6],"roll":[5,6,6,6,6]},{"kept":[6,6,6,6],"roll":[3,6,6,6,6]},{"score":"three-of-a-kind"},{"kept":[],"roll":[5,5,3,4,5]},{"kept":[5,5,5],"roll":[5,5,2,5,5]},{"kept":[5,5,5,5],"roll":[5,5,6,5,5]},{"score":"fives"},{"kept":[],"roll":[1,3,6,2,2]},{"kept":[2,2],"roll":[6,1,2,2,2]},{"kept":[2,2,2],"roll":[3,1,2,2,2]},{"score":"twos"},{"kept":[],"roll":[6,2,6,5,4]},{"kept":[6,6],"roll":[6,1,6,3,1]},{"kept":[6,6],"roll":[6,5,6,6,3]},{"score":"three-of-a-kind"},{"kept":[],"roll":[6,3,4,3,4]},{"kept":[3,3],"roll":[6,3,5,3,6]},{"kept":[3,3],"roll":[1,3,4,3,1]},{"score":"yahtzee"},{"kept":[],"roll":[6,3,3,1,4]},{"kept":[3,3],"roll":[6,3,3,5,6]},{"kept":[3,3,6,6],"roll":[6,3,3,3,6]},{"score":"full-house"},{"kept":[],"roll":[4,3,2,4,1]},{"kept":[3],"roll":[1,3,6,4,3]},{"kept":[3,3],"roll":[6,3,2,4,3]},{"score":"threes"},{"kept":[],"roll":[6,1,4,5,5]},{"kept":[5,5],"roll":[3,5,2,5,5]},{"kept":[5,5,5],"roll":[3,5,5,5,5]},{"score":"four-of-a-kind"},{"kept":[],"roll":[5,1,6,2,1]},{"kept":[5],"roll":[5,1,4,4,1]},{"kept":[5],"roll":[5,1,4,2,1]},{"score":"chance"},{"kept":[],"roll":[2,3,2,3,5]},{"kept":[2,3,5],"roll":[2,3,6,6,5]},{"kept":[2,3,5,6],"roll":[2,3,6,3,5]},{"score":"large-straight"},{"kept":[],"roll":[2,5,1,4,6]},{"kept":[5],"roll":[3,5,1,6,6]},{"kept":[5],"roll":[5,5,4,5,3]},{"score":"fives"}]}','{"held":[1,2,4],"note":{},"goals":[null,null],"tally":{}}');
INSERT INTO "records" VALUES(2,'{"format":"yahtzee-game","version":1,"rules":"yahtzee","mode":"ordinary","seed":"2","players":[{"name":"Zo\u00eb","bot":null,"advice":"off","assisted":true}],"events":[{"kept":[],"roll":[3,5,1,3,4]}]}','{"held":[0,2],"note":{"hint":true},"goals":[250],"tally":{"Zo\u00eb":1}}');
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
INSERT INTO "seats" VALUES(1,0,'Zoë','zoë',NULL,1,276,2.82175540178446055961e+01,'{"upper-bonus": 28.217554017844606}','[17, 21, 22, 16, 21, 29]');
INSERT INTO "seats" VALUES(1,1,'Club','club','club',0,263,NULL,NULL,NULL);
INSERT INTO "seats" VALUES(2,0,'Zoë','zoë',NULL,1,0,NULL,NULL,NULL);
CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
INSERT INTO "settings" VALUES('theme','"light"');
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('games',2);
COMMIT;
PRAGMA application_id = 1500017754;
PRAGMA user_version = 1;
