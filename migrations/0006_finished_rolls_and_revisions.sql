-- A finished roll is kept for late presses, and does not count among those that wait.
ALTER TABLE live_rolls ADD COLUMN is_finished INTEGER NOT NULL DEFAULT 0 CHECK (is_finished IN (0, 1));
-- For how many steps best play lasted, if it proved too large and simple play took over.
ALTER TABLE live_rolls ADD COLUMN best_play_lasts INTEGER;
UPDATE live_rolls SET series = id WHERE series IS NULL;

-- That someone's recent private rolls were forgotten, so that a roll revealed soon after does not say there were none.
-- A group is a user id's remainder, which it shares with millions of others.
CREATE TABLE roll_log_gaps (
    user_group   INTEGER NOT NULL,
    -- Seconds since 1970.
    forgotten_at INTEGER NOT NULL
) STRICT;

-- A random number that changes with the list, by which a copy in memory is known to be current.
ALTER TABLE armies ADD COLUMN revision INTEGER NOT NULL DEFAULT 0;
UPDATE armies SET revision = random();
-- It is higher for each later import to a shelf.
ALTER TABLE armies ADD COLUMN imported INTEGER NOT NULL DEFAULT 0;
UPDATE armies SET imported = rowid;
-- With this, a shelf's lists are named without reading them.
CREATE INDEX armies_without_their_units ON armies (owner_kind, owner_id, name, revision, author_id, imported);

-- The line as it was typed, if it names a list's units.
ALTER TABLE live_rolls ADD COLUMN typed TEXT;

-- A comparison that is too long for its own message to quote.
CREATE TABLE long_questions (
    user_id  INTEGER NOT NULL,
    id       INTEGER NOT NULL,
    quotes   TEXT    NOT NULL,
    -- Seconds since 1970.
    asked_at INTEGER NOT NULL,
    PRIMARY KEY (user_id, id)
) STRICT;
