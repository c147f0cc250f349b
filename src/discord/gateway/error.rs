//! Why the gateway is given up.

use std::time::Duration;

/// With no shard connected for this long, the bot exits, so that a supervisor starts it afresh.
pub const LONGEST_OUTAGE: Duration = Duration::from_secs(5 * 60);

/// Why trying again would not help.
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum GatewayError {
    #[error(
        "Discord rejected DISCORD_TOKEN (close code 4004); reset the token on the Bot page of the developer portal and use the new one."
    )]
    Token,
    #[error(
        "Discord rejected a shard as invalid (close code 4010); start the bot again, so that it asks how many shards to run."
    )]
    InvalidShard,
    #[error(
        "Discord requires more shards for this many servers (close code 4011); start the bot again, so that it asks how many to run."
    )]
    TooFewShards,
    #[error("Discord no longer takes this version of its gateway API (close code 4012); upgrade Dicewise.")]
    Version,
    #[error("Discord rejected the bot's intents as invalid (close code 4013); upgrade Dicewise.")]
    InvalidIntents,
    #[error(
        "Discord does not allow the bot's intents (close code 4014). It asks only for Guilds; see whether the Bot page of the developer portal now has a switch for that."
    )]
    DisallowedIntents,
    #[error(
        "No shard could connect to Discord's gateway for {} minutes; check the network and Discord's status, and start the bot again.",
        LONGEST_OUTAGE.as_secs() / 60
    )]
    Outage,
}

impl GatewayError {
    /// For the close codes after which Discord says not to reconnect.
    pub(super) fn of_close_code(code: u16) -> Option<Self> {
        match code {
            4004 => Some(Self::Token),
            4010 => Some(Self::InvalidShard),
            4011 => Some(Self::TooFewShards),
            4012 => Some(Self::Version),
            4013 => Some(Self::InvalidIntents),
            4014 => Some(Self::DisallowedIntents),
            _ => None,
        }
    }
}
