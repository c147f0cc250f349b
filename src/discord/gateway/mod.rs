//! Keeps every shard connected to Discord's gateway, and knows whether they are.
//!
//! serenity speaks the protocol, but its `Client` is not used: that waits for ever on a handshake, overlooks some close
//! codes, and has one address for all shards. Each session is opened, watched and replaced here instead.

mod closes;
mod manager;
mod pacing;
mod shard;

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use poise::serenity_prelude::{Http, RawEventHandler, ShardId, ShardInfo};
use tokio::sync::{Mutex, watch};
use tokio::task::JoinSet;
use tokio::time::{Instant, timeout};

pub use self::closes::close_listener;
pub use self::manager::idle_manager;
use self::pacing::Pacing;
use self::shard::Shard;

/// With no shard connected for this long, the bot exits, so that a supervisor starts it afresh.
const LONGEST_OUTAGE: Duration = Duration::from_secs(5 * 60);
/// More sessions than the bot can waste before it exits. A restart forgets the pacing, so it needs this many in hand.
pub const SPARE_SESSIONS: u64 = 20;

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
    fn of_close_code(code: u16) -> Option<Self> {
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

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Standing {
    Down,
    Resuming,
    Connected,
}

/// Where the shards connect, and who hears their events.
pub struct Terms {
    pub address: String,
    pub shards: u32,
    pub http: Arc<Http>,
    pub events: Arc<dyn RawEventHandler>,
}

#[derive(Default)]
pub struct Gateway {
    standings: watch::Sender<HashMap<ShardId, Standing>>,
    pacing: Pacing,
    /// When the next new session may be opened. A shard holds the lock while it opens one.
    next_opening: Mutex<Option<Instant>>,
    closing: watch::Sender<bool>,
}

impl Gateway {
    /// One for each shard, and none before [`Self::run`].
    pub fn standings(&self) -> Vec<Standing> {
        self.standings.borrow().values().copied().collect()
    }

    fn note(&self, shard: ShardId, standing: Standing) {
        if standing == Standing::Connected {
            self.pacing.note_success(shard);
        }
        self.standings.send_modify(|standings| {
            standings.insert(shard, standing);
        });
    }

    fn is_connected(&self, shard: ShardId) -> bool {
        self.standings.borrow().get(&shard) == Some(&Standing::Connected)
    }

    /// Holds the shards until [`Self::close`] has logged them all off, or until that is hopeless.
    pub async fn run(self: &Arc<Self>, terms: Terms) -> Result<(), GatewayError> {
        let terms = Arc::new(terms);
        let all_down = (0..terms.shards).map(|id| (ShardId(id), Standing::Down));
        self.standings.send_replace(all_down.collect());
        let mut shards = JoinSet::new();
        for id in 0..terms.shards {
            let info = ShardInfo { id: ShardId(id), total: terms.shards };
            shards.spawn(Shard::new(info, self.clone(), terms.clone()).stay_connected());
        }
        let all_closed = async {
            while let Some(ended) = shards.join_next().await {
                ended.unwrap_or_else(|failure| std::panic::resume_unwind(failure.into_panic()))?;
            }
            Ok(())
        };
        tokio::select! {
            outcome = all_closed => outcome,
            () = self.long_outage() => Err(GatewayError::Outage),
        }
    }

    pub fn close(&self) {
        self.closing.send_replace(true);
    }

    async fn until_closing(&self) {
        let _ = self.closing.subscribe().wait_for(|closing| *closing).await;
    }

    async fn long_outage(&self) {
        let any_connected = |standings: &HashMap<_, _>| standings.values().any(|shard| *shard == Standing::Connected);
        let mut standings = self.standings.subscribe();
        while timeout(LONGEST_OUTAGE, standings.wait_for(any_connected)).await.is_ok() {
            let _ = standings.wait_for(|standings| !any_connected(standings)).await;
        }
    }
}

#[cfg(test)]
mod tests {
    use std::net::TcpListener;

    use super::*;

    struct Deaf;

    impl RawEventHandler for Deaf {}

    #[tokio::test(start_paused = true)]
    async fn a_gateway_that_never_answers_is_given_up() {
        let silent = TcpListener::bind("127.0.0.1:0").unwrap();
        let address = format!("ws://{}", silent.local_addr().unwrap());
        let terms = Terms { address, shards: 2, http: Arc::new(Http::new("unused")), events: Arc::new(Deaf) };
        let start = Instant::now();
        assert_eq!(Arc::new(Gateway::default()).run(terms).await, Err(GatewayError::Outage));
        assert_eq!(start.elapsed().as_secs(), 300);
    }

    #[tokio::test(start_paused = true)]
    async fn an_outage_is_counted_from_when_the_last_shard_was_lost() {
        let gateway = Gateway::default();
        let mut outage = std::pin::pin!(gateway.long_outage());
        let almost = LONGEST_OUTAGE - Duration::from_secs(1);
        for (shard, standing, wait) in [
            (0, Standing::Down, almost),
            (1, Standing::Connected, 10 * LONGEST_OUTAGE),
            (1, Standing::Resuming, almost),
        ] {
            gateway.note(ShardId(shard), standing);
            assert!(timeout(wait, &mut outage).await.is_err(), "{standing:?}");
        }
        assert!(timeout(Duration::from_secs(2), outage).await.is_ok());
    }
}
