BEGIN IMMEDIATE;

-- The pictures that a table's host has uploaded. They are no part of the record.
CREATE TABLE pictures (
    table_id INTEGER NOT NULL REFERENCES tables,
    kind TEXT NOT NULL,     -- of the thing that it shows
    key TEXT NOT NULL,      -- that thing's, which no renaming changes
    digest TEXT NOT NULL,   -- of the content
    size INTEGER NOT NULL,  -- in bytes
    content BLOB NOT NULL,  -- WebP
    PRIMARY KEY (table_id, kind, key)
);
-- Loading a table reads only this, and none of the pages that hold the contents.
CREATE INDEX pictures_listed ON pictures (table_id, digest, kind, key, size);

PRAGMA user_version = 6;
COMMIT;
