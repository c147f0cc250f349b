-- A roll that only its roller and their game master can open.

CREATE TABLE secret_rolls (
    id        INTEGER NOT NULL PRIMARY KEY,
    user_id   INTEGER NOT NULL,
    master_id INTEGER NOT NULL,
    -- The whole roll, as its message has it.
    told      TEXT    NOT NULL,
    -- Seconds since 1970.
    rolled_at INTEGER NOT NULL
) STRICT;

CREATE INDEX secret_rolls_by_user ON secret_rolls (user_id, rolled_at);
CREATE INDEX secret_rolls_by_age ON secret_rolls (rolled_at);
