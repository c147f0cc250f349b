//! Keeps every shard connected to Discord's gateway, and knows whether they are.
//!
//! serenity speaks the protocol, but its `Client` is not used: that waits for ever on a handshake, overlooks some close
//! codes, and has one address for all shards. Each session is opened, watched and replaced here instead.

mod closes;
mod error;
mod manager;
mod pacing;
mod shard;
mod state;

use std::sync::Arc;

use poise::serenity_prelude::{ShardId, ShardInfo};
use tokio::task::JoinSet;

pub use self::closes::close_listener;
pub use self::error::GatewayError;
pub use self::manager::idle_manager;
use self::shard::Shard;
pub use self::state::{Endpoint, Gateway, ShardStatus};

/// More sessions than the bot can waste before it exits. A restart forgets the pacing, so it needs this many in hand.
pub const SPARE_SESSIONS: u64 = 20;

impl Gateway {
    /// Holds the shards until [`Self::close`] has logged them all off, or until that is hopeless.
    pub async fn run(self: &Arc<Self>, terms: Endpoint) -> Result<(), GatewayError> {
        let terms = Arc::new(terms);
        let all_down = (0..terms.shards).map(|id| (ShardId(id), ShardStatus::Down));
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
}

#[cfg(test)]
mod tests {
    use std::net::TcpListener;
    use std::time::Duration;

    use poise::serenity_prelude::{Http, RawEventHandler};
    use tokio::time::{Instant, timeout};

    use super::error::LONGEST_OUTAGE;
    use super::*;

    struct Deaf;

    impl RawEventHandler for Deaf {}

    #[tokio::test(start_paused = true)]
    async fn a_gateway_that_never_answers_is_given_up() {
        let silent = TcpListener::bind("127.0.0.1:0").unwrap();
        let address = format!("ws://{}", silent.local_addr().unwrap());
        let terms = Endpoint { address, shards: 2, http: Arc::new(Http::new("unused")), events: Arc::new(Deaf) };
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
            (0, ShardStatus::Down, almost),
            (1, ShardStatus::Connected, 10 * LONGEST_OUTAGE),
            (1, ShardStatus::Resuming, almost),
        ] {
            gateway.note(ShardId(shard), standing);
            assert!(timeout(wait, &mut outage).await.is_err(), "{standing:?}");
        }
        assert!(timeout(Duration::from_secs(2), outage).await.is_ok());
    }
}
