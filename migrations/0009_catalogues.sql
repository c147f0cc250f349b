-- The community's catalogues of units, as numbers, names and typed effects.

CREATE TABLE catalogues (
    name     TEXT    NOT NULL PRIMARY KEY,
    -- A random number that changes with each load, by which a copy in memory is known to be current.
    revision INTEGER NOT NULL,
    -- When it was last loaded or found to be current, in seconds since 1970.
    checked_at INTEGER NOT NULL,
    -- What its download was tagged with, if it was downloaded.
    etag     TEXT,
    -- JSON that names each unit, and says where in `packed` it is.
    contents TEXT    NOT NULL,
    -- Each unit as deflated JSON.
    packed   BLOB    NOT NULL
) STRICT;
