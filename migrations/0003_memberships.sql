-- The servers that the bot is in, or was in until lately. One that only ever used it as a user's app has no row.

CREATE TABLE memberships (
    server_id  INTEGER NOT NULL PRIMARY KEY,
    -- Seconds since 1970 when the bot found that it had been removed, and NULL while it is a member.
    removed_at INTEGER
) STRICT;
