BEGIN IMMEDIATE;

-- Tables that the owner has deleted. Their rows stay, so that they can be brought back.
CREATE TABLE deleted (
    table_id INTEGER PRIMARY KEY,  -- no foreign key: a table whose row is lost can be deleted too
    at REAL NOT NULL
);

PRAGMA user_version = 3;
COMMIT;
