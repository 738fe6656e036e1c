PRAGMA application_id = 1500017754;
PRAGMA user_version = 3;
BEGIN TRANSACTION;
CREATE TABLE drills (
        id INTEGER PRIMARY KEY,
        player TEXT NOT NULL,
        rules TEXT NOT NULL,
        theme TEXT NOT NULL,
        habit TEXT,
        puzzle TEXT NOT NULL,
        memory TEXT,                -- the spacing model's card; NULL until first answered
        due REAL NOT NULL,
        UNIQUE (player, puzzle)
    );
INSERT INTO "drills" VALUES(1,'ana','yahtzee','upper-bonus',NULL,'{"rules": "yahtzee", "start": {"boxes": {"full-house": 25}, "dice": [6, 3, 6, 6, 6], "rolls_left": 1, "yahtzee_bonus": 0}, "target": null, "tempting": {"score": "sixes"}, "theme": "upper-bonus"}',NULL,1.7982204305977988243e+09);
INSERT INTO "drills" VALUES(2,'fay','tiny#681e13e34394','first-roll','stopping-early','{"rule_set": {"box": [{"name": "Trio", "needs": "AAA", "pays": 30}, {"name": "[b]Run", "needs": "run3", "pays": 20}], "dice": 3, "joker": "none", "order": "free", "rolls": 3, "title": "Tiny", "upper_bonus": 10, "upper_goal": 22, "without": ["ones", "twos", "threes", "fours"], "yahtzee_bonus": 0}, "rules": "tiny", "start": {"boxes": {"sixes": 12}, "dice": [4, 1, 2], "rolls_left": 2, "yahtzee_bonus": 0}, "target": null, "tempting": {"score": "trio"}, "theme": "first-roll"}',NULL,1.79827212110261607166e+09);
INSERT INTO "drills" VALUES(3,'fay','tiny#681e13e34394','first-roll',NULL,'{"rule_set": {"box": [{"name": "Trio", "needs": "AAA", "pays": 30}, {"name": "[b]Run", "needs": "run3", "pays": 20}], "dice": 3, "joker": "none", "order": "free", "rolls": 3, "title": "Tiny", "upper_bonus": 10, "upper_goal": 22, "without": ["ones", "twos", "threes", "fours"], "yahtzee_bonus": 0}, "rules": "tiny", "start": {"boxes": {"b-run": 0, "sixes": 12, "trio": 0}, "dice": [1, 4, 5], "rolls_left": 2, "yahtzee_bonus": 0}, "target": null, "tempting": {"hold": [4]}, "theme": "first-roll"}',NULL,1798272121.103);
INSERT INTO "drills" VALUES(4,'fay','tiny#681e13e34394','upper-bonus','stopping-early','{"rule_set": {"box": [{"name": "Trio", "needs": "AAA", "pays": 30}, {"name": "[b]Run", "needs": "run3", "pays": 20}], "dice": 3, "joker": "none", "order": "free", "rolls": 3, "title": "Tiny", "upper_bonus": 10, "upper_goal": 22, "without": ["ones", "twos", "threes", "fours"], "yahtzee_bonus": 0}, "rules": "tiny", "start": {"boxes": {}, "dice": [5, 6, 6], "rolls_left": 2, "yahtzee_bonus": 0}, "target": null, "tempting": {"score": "sixes"}, "theme": "upper-bonus"}',NULL,1.79827212110323715211e+09);
INSERT INTO "drills" VALUES(5,'fay','tiny#681e13e34394','give-up','wrong-zero','{"rule_set": {"box": [{"name": "Trio", "needs": "AAA", "pays": 30}, {"name": "[b]Run", "needs": "run3", "pays": 20}], "dice": 3, "joker": "none", "order": "free", "rolls": 3, "title": "Tiny", "upper_bonus": 10, "upper_goal": 22, "without": ["ones", "twos", "threes", "fours"], "yahtzee_bonus": 0}, "rules": "tiny", "start": {"boxes": {"sixes": 12, "trio": 0}, "dice": [1, 5, 2], "rolls_left": 0, "yahtzee_bonus": 0}, "target": null, "tempting": {"score": "b-run"}, "theme": "give-up"}',NULL,1.79827212111162853245e+09);
INSERT INTO "drills" VALUES(6,'fay','tiny#681e13e34394','first-roll','filled-face','{"rule_set": {"box": [{"name": "Trio", "needs": "AAA", "pays": 30}, {"name": "[b]Run", "needs": "run3", "pays": 20}], "dice": 3, "joker": "none", "order": "free", "rolls": 3, "title": "Tiny", "upper_bonus": 10, "upper_goal": 22, "without": ["ones", "twos", "threes", "fours"], "yahtzee_bonus": 0}, "rules": "tiny", "start": {"boxes": {"sixes": 12, "trio": 0}, "dice": [6, 6, 4], "rolls_left": 2, "yahtzee_bonus": 0}, "target": null, "tempting": {"hold": [6, 6]}, "theme": "first-roll"}',NULL,1.79827212111201858524e+09);
INSERT INTO "drills" VALUES(7,'fay','tiny#681e13e34394','upper-bonus','stopping-early','{"rule_set": {"box": [{"name": "Trio", "needs": "AAA", "pays": 30}, {"name": "[b]Run", "needs": "run3", "pays": 20}], "dice": 3, "joker": "none", "order": "free", "rolls": 3, "title": "Tiny", "upper_bonus": 10, "upper_goal": 22, "without": ["ones", "twos", "threes", "fours"], "yahtzee_bonus": 0}, "rules": "tiny", "start": {"boxes": {"b-run": 0, "sixes": 12, "trio": 0}, "dice": [4, 4, 6], "rolls_left": 1, "yahtzee_bonus": 0}, "target": null, "tempting": {"score": "fives"}, "theme": "upper-bonus"}',NULL,1.79827212111224746704e+09);
CREATE TABLE games (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        rules TEXT NOT NULL,        -- an id; the record holds the rules themselves
        mode TEXT NOT NULL,
        seed TEXT NOT NULL,
        started REAL NOT NULL,
        updated REAL NOT NULL DEFAULT 0,
        revision INTEGER NOT NULL DEFAULT 0,
        finished INTEGER NOT NULL,  -- there is no more to play
        ended_early INTEGER NOT NULL,
        graded INTEGER NOT NULL,    -- its review is in seats and drills
        origin TEXT UNIQUE          -- if it was imported, a digest of it as it came
    , uuid TEXT, guided INTEGER NOT NULL DEFAULT 0, versus TEXT, versus_seat INTEGER);
INSERT INTO "games" VALUES(1,'yahtzee','scorepad','1',1.79822042142110848431e+09,1.79822043121166563034e+09,100,1,0,1,NULL,'f85caab9-7c68-5b6a-8f4f-f53d2b982bf1',0,NULL,NULL);
INSERT INTO "games" VALUES(2,'yahtzee','paper','paper b13725d4c66ee318f370db5e9b4dd3f8 1',1735041600.0,0.0,0,1,0,1,'paper b13725d4c66ee318f370db5e9b4dd3f8 1','51b19c1c-93f1-5c0b-8adb-c3e353e0e8ba',0,NULL,NULL);
INSERT INTO "games" VALUES(3,'yahtzee','paper','paper e1c6ed07d9bd870cc9177f25032afcb9 1',1735905600.0,0.0,0,1,0,1,'paper e1c6ed07d9bd870cc9177f25032afcb9 1','726c56da-b7fe-59dd-bfda-372825cc8c1e',0,NULL,NULL);
INSERT INTO "games" VALUES(4,'yahtzee','daily','daily 2026-12-25',1.79822043136585521701e+09,1.79822043137671875949e+09,3,0,0,0,NULL,'d20f42ee-98ed-506c-913a-264b4948730c',0,NULL,NULL);
INSERT INTO "games" VALUES(5,'tiny#681e13e34394','ordinary','1',1.79827212104051780694e+09,1.79827212104051780694e+09,1,1,0,1,NULL,'e784dda8-9a77-5bb6-a364-196b5d6c82e7',0,NULL,NULL);
INSERT INTO "games" VALUES(6,'yahtzee','seeded','first game 13',1.79852469938309597963e+09,1.79852469959817218778e+09,6,0,0,0,NULL,'6b0d17d4-15f7-4c63-8b45-88fdd265e53f',1,NULL,NULL);
CREATE TABLE imports (       -- what it takes to undo each import
        id INTEGER PRIMARY KEY,
        made REAL NOT NULL,
        source TEXT NOT NULL,       -- the file's name
        changes TEXT NOT NULL       -- the games that it added, and those that it updated as they were before
    );
CREATE TABLE learning (      -- as settings, but each player's own: steps, sittings and the like
        player TEXT NOT NULL,
        name TEXT NOT NULL,
        value TEXT NOT NULL,
        updated REAL NOT NULL,      -- of two stores that are merged, the later value stands
        PRIMARY KEY (player, name)
    ) WITHOUT ROWID;
CREATE TABLE mistakes (      -- the games that a drill comes from
        game INTEGER NOT NULL REFERENCES games,
        drill INTEGER NOT NULL REFERENCES drills,
        PRIMARY KEY (game, drill)
    ) WITHOUT ROWID;
INSERT INTO "mistakes" VALUES(1,1);
INSERT INTO "mistakes" VALUES(5,2);
INSERT INTO "mistakes" VALUES(5,3);
INSERT INTO "mistakes" VALUES(5,4);
INSERT INTO "mistakes" VALUES(5,5);
INSERT INTO "mistakes" VALUES(5,6);
INSERT INTO "mistakes" VALUES(5,7);
CREATE TABLE records (
        game INTEGER PRIMARY KEY REFERENCES games,
        record TEXT NOT NULL,       -- the export format
        state TEXT NOT NULL         -- held dice, goals, undone entries and the like
    );
INSERT INTO "records" VALUES(1,'{"format":"yahtzee-game","version":2,"rules":"yahtzee","mode":"scorepad","seed":"1","players":[{"name":"Ana","bot":null,"advice":"off","assisted":true},{"name":"Ben","bot":null,"advice":"off","assisted":false},{"name":"Cy","bot":null,"advice":"off","assisted":false},{"name":"Di","bot":null,"advice":"off","assisted":false},{"name":"Eve","bot":null,"advice":"off","assisted":false}],"late":1,"events":[{"write":"full-house","points":25},{"write":"yahtzee","points":50},{"write":"chance","points":22},{"write":"sixes","points":24},{"kept":[],"roll":[1,2,6,6,6]},{"kept":[6,6,6],"roll":[6,3,6,6,6],"hint":true},{"score":"sixes"},{"write":"fives","points":25},{"kept":[],"roll":[4,4,4,1,2]},{"score":"fours"},{"write":"fives","points":15},{"write":"fives","points":20},{"write":"full-house","points":25,"extra":true},{"write":"ones","points":3},{"write":"fours","points":8},{"join":true},{"write":"yahtzee","points":50},{"write":"full-house","points":0},{"write":"chance","points":9},{"leave":2},{"leave":3,"bot":"club"},{"write":"fours","points":12},{"write":"fours","points":16},{"kept":[],"roll":[4,5,5,5,6]},{"kept":[5,5,5],"roll":[3,5,5,5,5]},{"kept":[5,5,5,5],"roll":[5,5,5,5,5]},{"score":"yahtzee"},{"write":"fours","points":4},{"write":"chance","points":21},{"write":"chance","points":19},{"kept":[],"roll":[6,4,6,4,3]},{"kept":[6,6],"roll":[6,1,6,3,4]},{"kept":[6,6],"roll":[6,1,6,5,2]},{"score":"chance"},{"write":"fives","points":10},{"write":"yahtzee","points":0},{"write":"sixes","points":24},{"kept":[],"roll":[1,5,2,4,2]},{"kept":[2,4,5],"roll":[5,5,2,4,3]},{"kept":[2,3,4,5],"roll":[5,6,2,4,3]},{"score":"large-straight"},{"write":"sixes","points":12},{"write":"three-of-a-kind","points":20},{"write":"three-of-a-kind","points":20},{"kept":[],"roll":[4,5,2,6,2]},{"kept":[4],"roll":[4,4,2,6,4]},{"kept":[4,4,4],"roll":[4,4,3,4,4]},{"score":"four-of-a-kind"},{"write":"three-of-a-kind","points":20},{"write":"four-of-a-kind","points":0},{"write":"four-of-a-kind","points":0},{"kept":[],"roll":[6,6,6,5,5]},{"kept":[6,6,6],"roll":[6,6,6,5,5]},{"score":"full-house"},{"write":"four-of-a-kind","points":0},{"write":"small-straight","points":30},{"write":"small-straight","points":30},{"kept":[],"roll":[4,4,5,3,6]},{"score":"small-straight"},{"write":"small-straight","points":30},{"write":"large-straight","points":0},{"write":"large-straight","points":0},{"kept":[],"roll":[2,1,3,5,6]},{"kept":[6],"roll":[4,5,3,4,6]},{"kept":[4,4],"roll":[4,6,3,4,4]},{"score":"three-of-a-kind"},{"write":"large-straight","points":0},{"write":"twos","points":4},{"write":"twos","points":4},{"kept":[],"roll":[5,1,5,5,4]},{"kept":[5,5,5],"roll":[5,6,5,5,5]},{"kept":[5,5,5,5],"roll":[5,6,5,5,5]},{"score":"ones"},{"write":"twos","points":4},{"write":"threes","points":9},{"write":"threes","points":9},{"kept":[],"roll":[2,4,5,6,2]},{"kept":[2,2],"roll":[2,1,4,6,2]},{"kept":[2,2],"roll":[2,3,1,2,2]},{"score":"twos"},{"write":"threes","points":9},{"write":"ones","points":3},{"write":"ones","points":3},{"kept":[],"roll":[1,4,6,2,5]},{"kept":[],"roll":[6,3,4,1,3]},{"kept":[3,3],"roll":[3,3,1,4,3]},{"score":"threes"},{"write":"ones","points":3}]}','{"held":[],"note":{},"goals":[null,null,null,null,null],"tally":{},"undone":[],"traces":{"0/2/2/1 2 6 6 6":{"hint":true}},"first_boxes":{}}');
INSERT INTO "records" VALUES(2,'{"format":"yahtzee-game","version":2,"rules":"yahtzee","mode":"paper","seed":"paper b13725d4c66ee318f370db5e9b4dd3f8 1","players":[{"name":"Ana","bot":null,"advice":"off","assisted":false},{"name":"Zo\u00eb","bot":null,"advice":"off","assisted":false}],"events":[{"card":{"boxes":{"ones":2,"twos":8,"threes":9,"fours":12,"fives":15,"sixes":18,"three-of-a-kind":22,"four-of-a-kind":0,"full-house":25,"small-straight":30,"large-straight":40,"yahtzee":50,"chance":24},"yahtzee_bonus":0}},{"card":{"boxes":{"ones":3,"twos":4,"threes":6,"fours":8,"fives":10,"sixes":12,"three-of-a-kind":17,"four-of-a-kind":9,"full-house":0,"small-straight":30,"large-straight":0,"yahtzee":0,"chance":19},"yahtzee_bonus":0}}]}','{"held":[],"note":{},"goals":[null,null],"tally":{},"undone":[],"traces":{},"first_boxes":{}}');
INSERT INTO "records" VALUES(3,'{"format":"yahtzee-game","version":2,"rules":"yahtzee","mode":"paper","seed":"paper e1c6ed07d9bd870cc9177f25032afcb9 1","players":[{"name":"Ana","bot":null,"advice":"off","assisted":false},{"name":"Zo\u00eb","bot":null,"advice":"off","assisted":false}],"events":[{"card":{"boxes":{"ones":1,"twos":6,"threes":12,"fours":16,"fives":20,"sixes":24,"three-of-a-kind":25,"four-of-a-kind":14,"full-house":25,"small-straight":30,"large-straight":0,"yahtzee":0,"chance":21},"yahtzee_bonus":0}},{"card":{"boxes":{"ones":4,"twos":2,"threes":3,"fours":12,"fives":5,"sixes":18,"three-of-a-kind":0,"four-of-a-kind":0,"full-house":25,"small-straight":0,"large-straight":40,"yahtzee":0,"chance":26},"yahtzee_bonus":0}}]}','{"held":[],"note":{},"goals":[null,null],"tally":{},"undone":[],"traces":{},"first_boxes":{}}');
INSERT INTO "records" VALUES(4,'{"format":"yahtzee-game","version":2,"rules":"yahtzee","mode":"daily","seed":"daily 2026-12-25","players":[{"name":"Ben","bot":null,"advice":"off","assisted":false}],"events":[{"kept":[],"roll":[4,1,1,6,5]}]}','{"held":[],"note":{},"goals":[null],"tally":{},"undone":[],"traces":{},"first_boxes":{"0/1/2/1 1 4 5 6":"ones"}}');
INSERT INTO "records" VALUES(5,'{"format":"yahtzee-game","version":2,"rules":"tiny","rule_set":{"title":"Tiny","dice":3,"rolls":3,"order":"free","upper_bonus":10,"upper_goal":22,"yahtzee_bonus":0,"joker":"none","without":["ones","twos","threes","fours"],"box":[{"name":"Trio","needs":"AAA","pays":30},{"name":"[b]Run","needs":"run3","pays":20}]},"mode":"ordinary","seed":"1","players":[{"name":"Fay","bot":null,"advice":"off","assisted":false}],"events":[{"kept":[],"roll":[5,6,6]},{"score":"sixes"},{"kept":[],"roll":[4,1,2]},{"score":"trio"},{"kept":[],"roll":[6,6,4]},{"kept":[6,6],"roll":[6,6,2]},{"kept":[2],"roll":[1,5,2]},{"score":"b-run"},{"kept":[],"roll":[1,4,5]},{"kept":[4],"roll":[4,4,6]},{"score":"fives"}]}','{"held":[],"note":{},"goals":[null],"tally":{},"undone":[],"traces":{},"first_boxes":{}}');
INSERT INTO "records" VALUES(6,'{"format":"yahtzee-game","version":3,"uuid":"6b0d17d4-15f7-4c63-8b45-88fdd265e53f","started":"2026-12-29T06:11:39+00:00","rules":"yahtzee","mode":"seeded","seed":"first game 13","players":[{"name":"Fay","bot":null,"advice":"full","assisted":true}],"guided":true,"events":[{"kept":[],"roll":[4,6,4,4,5]},{"kept":[4,4,4],"roll":[4,1,4,4,1]},{"kept":[4,4,4],"roll":[4,3,4,4,2]},{"score":"fours"},{"kept":[],"roll":[6,1,2,1,4]}]}','{"held":[0],"note":{},"goals":[null],"tally":{},"undone":[],"traces":{},"first_boxes":{}}');
CREATE TABLE seats (
        game INTEGER NOT NULL REFERENCES games,
        seat INTEGER NOT NULL,
        name TEXT NOT NULL,
        player TEXT NOT NULL,       -- the name without letter case
        bot TEXT,
        assisted INTEGER NOT NULL,
        practice INTEGER NOT NULL,  -- the player may have seen these dice in another game
        gone INTEGER NOT NULL,      -- the player left
        won INTEGER NOT NULL,
        score INTEGER NOT NULL,
        boxes TEXT,                 -- a full card's points and Yahtzee bonus, if the dice were typed
        lost REAL,
        themes TEXT,
        habits TEXT,
        faces TEXT, place INTEGER NOT NULL DEFAULT 1, handicap INTEGER NOT NULL DEFAULT 0, yahtzees INTEGER, own_lost REAL,
        PRIMARY KEY (game, seat)
    ) WITHOUT ROWID;
INSERT INTO "seats" VALUES(1,0,'Ana','ana',NULL,1,0,0,0,203,'[3,4,9,12,20,24,20,0,25,30,0,0,21,0]',NULL,NULL,NULL,NULL,3,0,NULL,NULL);
INSERT INTO "seats" VALUES(1,1,'Ben','ben',NULL,0,0,0,1,460,'[3,4,9,16,25,24,20,0,25,30,0,50,19,200]',NULL,NULL,NULL,NULL,1,0,NULL,NULL);
INSERT INTO "seats" VALUES(1,2,'Cy','cy',NULL,0,0,1,0,37,NULL,NULL,NULL,NULL,NULL,5,0,NULL,NULL);
INSERT INTO "seats" VALUES(1,3,'Di','di',NULL,0,0,1,0,267,'[0,6,9,8,15,24,21,19,25,30,40,50,20,0]',NULL,NULL,NULL,NULL,2,0,NULL,NULL);
INSERT INTO "seats" VALUES(1,4,'Eve','eve',NULL,0,0,0,0,151,'[3,4,9,4,10,12,20,0,0,30,0,50,9,0]',NULL,NULL,NULL,NULL,4,0,NULL,NULL);
INSERT INTO "seats" VALUES(2,0,'Ana','ana',NULL,0,0,0,1,290,'[2,8,9,12,15,18,22,0,25,30,40,50,24,0]',NULL,NULL,NULL,NULL,1,0,NULL,NULL);
INSERT INTO "seats" VALUES(2,1,'Zoë','zoë',NULL,0,0,0,0,118,'[3,4,6,8,10,12,17,9,0,30,0,0,19,0]',NULL,NULL,NULL,NULL,2,0,NULL,NULL);
INSERT INTO "seats" VALUES(3,0,'Ana','ana',NULL,0,0,0,1,229,'[1,6,12,16,20,24,25,14,25,30,0,0,21,0]',NULL,NULL,NULL,NULL,1,0,NULL,NULL);
INSERT INTO "seats" VALUES(3,1,'Zoë','zoë',NULL,0,0,0,0,135,'[4,2,3,12,5,18,0,0,25,0,40,0,26,0]',NULL,NULL,NULL,NULL,2,0,NULL,NULL);
INSERT INTO "seats" VALUES(4,0,'Ben','ben',NULL,0,0,0,0,0,NULL,NULL,NULL,NULL,NULL,1,0,NULL,NULL);
INSERT INTO "seats" VALUES(5,0,'Fay','fay',NULL,0,0,0,1,12,NULL,3.37918972453166759355e+01,'{"upper-bonus": 8.245282612424631, "first-roll": 20.408993716438587, "second-roll": 0.9685112310650439, "give-up": 4.169109685388413}','{"stopping-early": 17.0341735216523, "wrong-zero": 4.169109685388413, "filled-face": 3.9169135067993963}','[3, 2, 0, 4, 3, 5]',1,0,NULL,NULL);
INSERT INTO "seats" VALUES(6,0,'Fay','fay',NULL,1,0,0,0,12,NULL,NULL,NULL,NULL,NULL,1,0,NULL,NULL);
CREATE TABLE seen (          -- it outlives a deleted game, as the memory of its dice does
        seed TEXT NOT NULL,
        player TEXT NOT NULL,       -- empty for anyone
        game INTEGER NOT NULL,
        turn INTEGER NOT NULL,      -- the furthest that was reached
        PRIMARY KEY (seed, player, game)
    ) WITHOUT ROWID;
INSERT INTO "seen" VALUES('1','fay',5,4);
INSERT INTO "seen" VALUES('daily 2026-12-25','ben',4,2);
INSERT INTO "seen" VALUES('first game 13','fay',6,2);
CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
INSERT INTO "settings" VALUES('theme','"light"');
CREATE INDEX mistakes_by_drill ON mistakes (drill);
CREATE UNIQUE INDEX games_by_uuid ON games (uuid);
CREATE INDEX seats_by_player ON seats (player);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('games',6);
COMMIT;
