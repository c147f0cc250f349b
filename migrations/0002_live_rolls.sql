-- A roll that waits for its player. Its dice follow from the seed, so it is replayed and not stored.

CREATE TABLE live_rolls (
    id         INTEGER NOT NULL PRIMARY KEY,
    user_id    INTEGER NOT NULL,
    line       TEXT    NOT NULL,
    seed       BLOB    NOT NULL CHECK (length(seed) = 32),
    -- A JSON array with the words of each move made so far.
    moves      TEXT    NOT NULL,
    -- Seconds since 1970.
    touched_at INTEGER NOT NULL
) STRICT;

CREATE INDEX live_rolls_by_user ON live_rolls (user_id, touched_at);
CREATE INDEX live_rolls_by_age ON live_rolls (touched_at);
