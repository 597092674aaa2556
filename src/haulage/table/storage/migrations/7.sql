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
    score TEXT  -- JSON; null until the chain of an earlier release's table has been added up
);

-- Par for the deal of a day. It stands, however `expert` is changed later.
CREATE TABLE pars (
    day TEXT PRIMARY KEY,
    money INTEGER NOT NULL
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

ALTER TABLE notices ADD COLUMN topic TEXT;

-- The rest works these facts out for the tables of earlier releases, which kept none of them.
UPDATE notices SET topic = CASE
    WHEN text GLOB 'In round * with all bonus cards.' THEN 'copy'
    WHEN text GLOB '* missed the deadline, so a bot plays this turn.' THEN 'stand-in'
    WHEN text GLOB '* proposes a rematch.' THEN 'rematch'
    WHEN text GLOB '*''s seat is now played *'
        AND at >= (SELECT at FROM journal WHERE table_id = notices.table_id AND version = 1)
        THEN 'reseating'
END;

INSERT INTO running_scores SELECT id, NULL FROM tables WHERE game = 'logistico';

WITH setups AS (
    SELECT id, purpose, players, json_extract(opening, '$.setup') AS setup FROM tables
    WHERE game = 'logistico' AND json_valid(opening)
), games AS (
    SELECT *, id > min(id) OVER (PARTITION BY setup) AS repeated FROM setups
)
INSERT INTO deals SELECT id, NULL, repeated, NULL FROM games
WHERE purpose = 'play'
    AND players NOT IN ('Kit and Rival', 'Skipper and Rival')  -- the lesson's
    -- The moves of an opened record or a copied position were all entered in one instant.
    AND NOT EXISTS (
        SELECT 1 FROM journal AS first JOIN journal AS second USING (table_id, at)
        WHERE table_id = id AND first.version = 1 AND second.version = 2 AND first.order_id IS NULL
    );

PRAGMA user_version = 7;
COMMIT;
