BEGIN IMMEDIATE;

-- A person who plays by their own link, and not at the host's screen.
ALTER TABLE viewers ADD COLUMN remote INTEGER NOT NULL DEFAULT 0;

-- JSON: what the table keeps beside the record, such as planned turns. Each game has its own.
ALTER TABLE tables ADD COLUMN aside TEXT NOT NULL DEFAULT '{}';

CREATE TABLE settings (
    name TEXT PRIMARY KEY,
    value TEXT NOT NULL
);

PRAGMA user_version = 2;
COMMIT;
