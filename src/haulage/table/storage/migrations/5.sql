BEGIN IMMEDIATE;

-- The owner's own Talathen packs, kept for the next campaign. A campaign has its own copy.
CREATE TABLE decks (
    key TEXT PRIMARY KEY,    -- a digest of the pack, so that it means the same in every database
    name TEXT NOT NULL UNIQUE,
    cards INTEGER NOT NULL,  -- how many different ones
    brought REAL NOT NULL,   -- when it last was
    -- The long columns come last, so that a list reads none of them.
    source TEXT NOT NULL,    -- in words: what it was made from
    warnings TEXT NOT NULL,  -- JSON: what the reading of its sheet warned of
    pack TEXT NOT NULL       -- JSON, as in a pack file, but without a name
);

PRAGMA user_version = 5;
COMMIT;
