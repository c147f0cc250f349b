-- A game that two people play in a channel, and all that has happened in it.

CREATE TABLE battles (
    id          INTEGER NOT NULL PRIMARY KEY,
    channel_id  INTEGER NOT NULL UNIQUE,
    server_id   INTEGER,
    -- They are the same if one person runs both sides.
    host_id     INTEGER NOT NULL,
    guest_id    INTEGER NOT NULL,
    hides_hints INTEGER NOT NULL CHECK (hides_hints IN (0, 1)),
    -- The number of its entries, and as JSON what they come to.
    entries     INTEGER NOT NULL,
    position    TEXT    NOT NULL,
    is_over     INTEGER NOT NULL CHECK (is_over IN (0, 1)),
    -- Seconds since 1970.
    touched_at  INTEGER NOT NULL
) STRICT;

CREATE INDEX battles_by_host ON battles (host_id);
CREATE INDEX battles_by_age ON battles (touched_at);

-- Its own copy of each side's list. The host has seat 0.
CREATE TABLE battle_armies (
    battle_id INTEGER NOT NULL REFERENCES battles ON DELETE CASCADE,
    seat      INTEGER NOT NULL CHECK (seat IN (0, 1)),
    army      TEXT    NOT NULL,
    PRIMARY KEY (battle_id, seat)
) STRICT;

-- Entries are numbered from 1, and never changed.
CREATE TABLE battle_entries (
    battle_id INTEGER NOT NULL REFERENCES battles ON DELETE CASCADE,
    number    INTEGER NOT NULL,
    entry     TEXT    NOT NULL,
    PRIMARY KEY (battle_id, number)
) STRICT;
