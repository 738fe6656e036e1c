BEGIN TRANSACTION;
CREATE TABLE deletions (     -- games that were deleted, so that a merge does not bring them back
        family TEXT NOT NULL,       -- the start of the game's id
        part TEXT NOT NULL,         -- empty for the whole family, or else which card or copy it was
        deleted INTEGER NOT NULL,   -- in microseconds
        restored INTEGER NOT NULL,  -- if this is later, the game is wanted after all
        PRIMARY KEY (family, part)
    ) WITHOUT ROWID;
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
CREATE TABLE "games" (
    id INTEGER PRIMARY KEY AUTOINCREMENT,   -- the game's number in this home
    uuid TEXT NOT NULL UNIQUE,              -- its id, the same on every machine
    other_ids TEXT NOT NULL DEFAULT '[]',
    rules TEXT NOT NULL,                    -- an id; the record holds the rules themselves
    mode TEXT NOT NULL,
    seed TEXT NOT NULL,
    started REAL NOT NULL,
    updated REAL NOT NULL DEFAULT 0,
    revision INTEGER NOT NULL DEFAULT 0,
    finished INTEGER NOT NULL,              -- there is no more to play
    ended_early INTEGER NOT NULL,
    graded INTEGER NOT NULL,                -- its review is in seats and drills
    guided INTEGER NOT NULL DEFAULT 0,
    imported INTEGER NOT NULL DEFAULT 0,    -- it was not played from this home
    is_card INTEGER NOT NULL DEFAULT 0,     -- it is one seat's card, from a challenge's code
    in_league INTEGER NOT NULL DEFAULT 1,
    edits TEXT NOT NULL DEFAULT '{}'        -- when each of its facts was changed
);
INSERT INTO "games" VALUES(1,'baf5468c-7067-4aed-b032-b28d272e5e4c','[]','generala','seeded','4',1.79816796441961288454e+09,1.7987727652321996689e+09,78,1,0,1,0,0,0,1,'{"date":[1798772765827192]}');
INSERT INTO "games" VALUES(2,'da13c077-fefa-5f08-8e78-c565c38fa955','[]','yahtzee','paper','paper a75493a50e6a14e6b6564ba43765dec3 1',1798286400.0,0.0,0,1,0,1,0,1,0,1,'{"1/name":[1798772767441660]}');
CREATE TABLE imports (       -- what it takes to undo each import
        id INTEGER PRIMARY KEY,
        made REAL NOT NULL,
        source TEXT NOT NULL,       -- the file's name
        changes TEXT NOT NULL       -- the games that it added, and those that it updated as they were before
    );
INSERT INTO "imports" VALUES(1,1.79877276685315251351e+09,'a typed result','{"added": [2], "updated": {}, "removed": {}, "rows_added": {"deletions": [], "renames": [], "learning": []}, "rows_removed": {"deletions": [], "renames": [], "learning": []}, "drills": []}');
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
CREATE TABLE records (
        game INTEGER PRIMARY KEY REFERENCES games,
        record TEXT NOT NULL,       -- the export format
        state TEXT NOT NULL         -- held dice, goals, undone entries and the like
    );
INSERT INTO "records" VALUES(1,'{"format":"yahtzee-game","version":4,"uuid":"baf5468c-7067-4aed-b032-b28d272e5e4c","started":"2027-01-01T03:06:04+00:00","rules":"generala","mode":"seeded","seed":"4","players":[{"name":"Ana","bot":null,"advice":"full","assisted":true},{"name":"Ben","bot":null,"advice":"full","assisted":true}],"events":[{"kept":[],"roll":[5,3,3,3,1]},{"kept":[3,3,3],"roll":[6,3,3,3,2]},{"kept":[3,3,3],"roll":[1,3,3,3,1]},{"score":"full-house"},{"kept":[],"roll":[2,4,6,6,3]},{"kept":[6,6],"roll":[5,5,6,6,2]},{"kept":[6,6],"roll":[3,5,6,6,4]},{"score":"sixes"},{"kept":[],"roll":[5,2,6,2,5]},{"kept":[5,5],"roll":[5,5,6,3,5]},{"kept":[5,5,5],"roll":[5,5,3,4,5]},{"score":"fives"},{"kept":[],"roll":[2,1,3,2,6]},{"kept":[2,2],"roll":[2,5,5,2,6]},{"kept":[2,2,5,5],"roll":[2,5,5,2,4]},{"score":"twos"},{"kept":[],"roll":[2,5,4,2,5]},{"kept":[2,2],"roll":[2,2,5,2,1]},{"kept":[2,2,2],"roll":[2,2,1,2,2]},{"score":"four-of-a-kind"},{"kept":[],"roll":[2,4,2,6,4]},{"kept":[4,4],"roll":[5,4,6,2,4]},{"kept":[4,4],"roll":[4,4,2,4,4]},{"score":"four-of-a-kind"},{"kept":[],"roll":[4,3,6,2,6]},{"kept":[6,6],"roll":[3,1,6,1,6]},{"kept":[6,6],"roll":[5,2,6,2,6]},{"score":"twos"},{"kept":[],"roll":[4,4,6,4,2]},{"kept":[4,4,4],"roll":[4,4,4,4,4]},{"score":"generala"},{"kept":[],"roll":[2,2,2,5,4]},{"kept":[2,2,2],"roll":[2,2,2,6,3]},{"kept":[3],"roll":[3,6,3,1,3]},{"score":"threes"},{"kept":[],"roll":[5,5,3,4,5]},{"kept":[5,5,5],"roll":[5,5,3,6,5]},{"kept":[5,5,5],"roll":[5,5,5,5,5]},{"score":"fives"},{"kept":[],"roll":[3,2,1,1,3]},{"kept":[1,1],"roll":[4,1,1,1,6]},{"kept":[1,1,1],"roll":[2,1,1,1,3]},{"score":"ones"},{"kept":[],"roll":[6,2,3,5,5]},{"kept":[3],"roll":[6,1,3,2,3]},{"kept":[3,3],"roll":[2,5,3,2,3]},{"score":"threes"},{"kept":[],"roll":[2,2,1,2,1]},{"kept":[2,2,2],"roll":[2,2,5,2,6]},{"kept":[6],"roll":[5,1,2,2,6]},{"score":"generala"},{"kept":[],"roll":[6,5,5,4,3]},{"kept":[3,4,5,6],"roll":[6,5,2,4,3]},{"score":"straight"},{"kept":[],"roll":[3,2,2,1,1]},{"kept":[],"roll":[4,4,1,3,4]},{"kept":[4,4,4],"roll":[4,4,2,3,4]},{"score":"fours"},{"kept":[],"roll":[2,1,6,5,5]},{"kept":[1,5,5],"roll":[2,1,3,5,5]},{"kept":[1,5,5],"roll":[2,1,6,5,5]},{"score":"ones"},{"kept":[],"roll":[4,2,6,2,3]},{"kept":[6],"roll":[2,3,6,3,6]},{"kept":[6,6],"roll":[4,5,6,2,6]},{"score":"sixes"},{"kept":[],"roll":[2,4,6,6,5]},{"kept":[4],"roll":[2,4,1,6,5]},{"kept":[4],"roll":[3,4,6,4,4]},{"score":"fours"},{"kept":[],"roll":[3,6,3,2,3]},{"kept":[3],"roll":[3,3,1,3,2]},{"kept":[1,2,3],"roll":[3,2,1,5,2]},{"score":"straight"},{"kept":[],"roll":[3,5,3,2,3]},{"kept":[3,3,3,5],"roll":[3,5,3,4,3]},{"kept":[3,3,3,5],"roll":[3,5,3,2,3]},{"score":"full-house"}]}','{"held":[],"note":{},"goals":[null,null],"tally":{},"undone":[],"traces":{},"first_boxes":{}}');
INSERT INTO "records" VALUES(2,'{"format":"yahtzee-game","version":4,"uuid":"da13c077-fefa-5f08-8e78-c565c38fa955","started":"2026-12-26T12:00:00+00:00","rules":"yahtzee","mode":"paper","seed":"paper a75493a50e6a14e6b6564ba43765dec3 1","players":[{"name":"Ana","bot":null,"advice":"off","assisted":false},{"name":"Cy","bot":null,"advice":"off","assisted":false}],"events":[{"card":{"total":251}},{"card":{"total":198}}]}','{"held":[],"note":{},"goals":[null,null],"tally":{},"undone":[],"traces":{},"first_boxes":{}}');
CREATE TABLE renames (       -- players who were renamed or deleted, so that a merge can follow
        made INTEGER NOT NULL,      -- in microseconds
        old TEXT NOT NULL,          -- a digest of the name, which a deletion must not leave behind
        new TEXT NOT NULL,          -- empty for a deletion
        cancelled INTEGER NOT NULL,
        PRIMARY KEY (made, old)
    ) WITHOUT ROWID;
INSERT INTO "renames" VALUES(1798772767441660,'3d30f595070e858a9573e432377bea27','Di',0);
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
        faces TEXT, place INTEGER NOT NULL DEFAULT 1, handicap INTEGER NOT NULL DEFAULT 0, yahtzees INTEGER, own_lost REAL, challenge TEXT,
        PRIMARY KEY (game, seat)
    ) WITHOUT ROWID;
INSERT INTO "seats" VALUES(1,0,'Ana','ana',NULL,1,0,0,0,125,NULL,0.0,'{}','{}','[18, 30, 24, 10, 13, 12]',2,0,0,NULL,NULL);
INSERT INTO "seats" VALUES(1,1,'Ben','ben',NULL,1,0,0,1,170,NULL,0.0,'{}','{}','[4, 21, 13, 18, 21, 17]',1,0,1,NULL,NULL);
INSERT INTO "seats" VALUES(2,0,'Ana','ana',NULL,0,0,0,1,251,NULL,NULL,NULL,NULL,NULL,1,0,0,NULL,NULL);
INSERT INTO "seats" VALUES(2,1,'Di','di',NULL,0,0,0,0,198,NULL,NULL,NULL,NULL,NULL,2,0,0,NULL,NULL);
CREATE TABLE seen (          -- it outlives a deleted game, as the memory of its dice does
        seed TEXT NOT NULL,
        player TEXT NOT NULL,       -- empty for anyone
        game INTEGER NOT NULL,
        turn INTEGER NOT NULL,      -- the furthest that was reached
        PRIMARY KEY (seed, player, game)
    ) WITHOUT ROWID;
INSERT INTO "seen" VALUES('4','ana',1,10);
INSERT INTO "seen" VALUES('4','ben',1,10);
CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
INSERT INTO "settings" VALUES('rules','"generala"');
CREATE INDEX mistakes_by_drill ON mistakes (drill);
CREATE INDEX seats_by_player ON seats (player);
CREATE INDEX games_by_seed ON games (seed);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('games',2);
COMMIT;
PRAGMA user_version = 4;
PRAGMA application_id = 1500017754;
