-- Each file takes a database from the format before it. A released one is never edited.
BEGIN IMMEDIATE;

CREATE TABLE tables (
    id INTEGER PRIMARY KEY,
    game TEXT NOT NULL,
    seed TEXT NOT NULL,               -- secret; too long for an integer column
    opening TEXT NOT NULL,            -- the record, without its moves
    -- The rest repeats what the journal implies, so that listing tables replays none.
    title TEXT NOT NULL,
    status TEXT NOT NULL,
    bot_due INTEGER NOT NULL,
    oldest_version INTEGER NOT NULL,  -- a move that was made on an older one is stale
    changed_at REAL NOT NULL
);

CREATE TABLE viewers (
    token TEXT PRIMARY KEY,
    table_id INTEGER NOT NULL REFERENCES tables,
    role TEXT NOT NULL,
    seat INTEGER,
    bot TEXT
);
CREATE INDEX viewers_by_table ON viewers (table_id);

-- Append-only. Each row leaves `played` moves standing: the last is `move`, or it is an undo.
CREATE TABLE journal (
    table_id INTEGER NOT NULL REFERENCES tables,
    version INTEGER NOT NULL,
    played INTEGER NOT NULL,
    move TEXT,
    order_id TEXT,  -- a digest of the request, so that a repeat is played once
    at REAL NOT NULL,
    PRIMARY KEY (table_id, version),
    UNIQUE (table_id, order_id)
);

-- What the table tells its viewers that is no part of the record.
CREATE TABLE notices (
    table_id INTEGER NOT NULL REFERENCES tables,
    text TEXT NOT NULL,
    at REAL NOT NULL
);

PRAGMA user_version = 1;
COMMIT;
