BEGIN IMMEDIATE;

-- The Logistico games that were dealt at their table, and not opened from a record or a position.
CREATE TABLE deals (
    table_id INTEGER PRIMARY KEY REFERENCES tables,
    day TEXT,                   -- if it is the deal of that day
    repeated INTEGER NOT NULL,  -- whether its players had seen the deal before
    result TEXT                 -- JSON: how it ended, so that a list of results replays no game
);

-- A group's score before this table's game. Each rematch has its own copy, and so needs no other.
CREATE TABLE running_scores (
    table_id INTEGER PRIMARY KEY REFERENCES tables,
    score TEXT NOT NULL  -- JSON
);

-- Par for the deal of a day. Another release's `expert` may play otherwise.
CREATE TABLE pars (
    day TEXT NOT NULL,
    version TEXT NOT NULL,
    money INTEGER NOT NULL,
    PRIMARY KEY (day, version)
);

-- The games that guests have opened for themselves, each on the account of a link, its sponsor.
CREATE TABLE guest_games (
    table_id INTEGER NOT NULL REFERENCES tables,  -- the sponsor's table
    seat INTEGER,                                 -- the sponsor's; null for the host
    sponsor TEXT NOT NULL,                        -- its token at the time
    direct INTEGER NOT NULL,  -- whether the sponsor asked, and not another of its games
    token TEXT NOT NULL,      -- the guest's, at the game. A restore keeps tokens, and not ids.
    at REAL NOT NULL
);
CREATE INDEX guest_games_by_table ON guest_games (table_id);
CREATE INDEX guest_games_by_sponsor ON guest_games (sponsor);
CREATE INDEX guest_games_by_token ON guest_games (token);
CREATE INDEX lessons_by_token ON lessons (token);

PRAGMA user_version = 7;
COMMIT;
