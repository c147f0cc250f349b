-- Discord's ids are unsigned 64-bit numbers, stored here with the same bits as signed ones.

CREATE TABLE presets (
    owner_kind TEXT    NOT NULL CHECK (owner_kind IN ('server', 'user')),
    owner_id   INTEGER NOT NULL,
    name       TEXT    NOT NULL,
    line       TEXT    NOT NULL,
    -- NULL once its author has asked to be forgotten.
    author_id  INTEGER,
    PRIMARY KEY (owner_kind, owner_id, name)
) STRICT;

CREATE INDEX presets_by_author ON presets (author_id);

CREATE TABLE servers (
    id     INTEGER NOT NULL PRIMARY KEY,
    locked INTEGER NOT NULL DEFAULT 0 CHECK (locked IN (0, 1))
) STRICT;
