//! Deletes what has had its time, in memory and on disk.

use std::sync::Arc;
use std::time::{Duration, Instant, SystemTime};

use poise::serenity_prelude::{self as serenity, GuildId, Http, Ratelimiter, ShardId};
use tokio::time::timeout;

use super::{Bot, retry};
use crate::store::StoreError;

const INTERVAL: Duration = Duration::from_secs(60);
/// Discord's codes for a server that is gone, and for one that the bot is not in.
const NOT_A_MEMBER: [isize; 2] = [10_004, 50_001];

/// Runs for ever: at once, then every minute and whenever the bot joins or leaves a server. Each round starts
/// afresh, so the next one makes up for a failure.
pub async fn run(bot: Arc<Bot>, http: Arc<Http>, shards: u32) {
    let mut changes = bot.roster.changes();
    loop {
        bot.cache.drop_expired(Instant::now());
        if let Some(limiter) = &http.ratelimiter {
            drop_idle_buckets(limiter).await;
        }
        let outcomes = [bot.store.delete_expired_rolls().await, delete_old_servers(&bot, &http, shards).await];
        if let Some(error) = outcomes.into_iter().find_map(Result::err) {
            tracing::warn!("housekeeping is put off: the database {error}");
        }
        let _ = timeout(INTERVAL, changes.changed()).await;
    }
}

/// serenity keeps a bucket for every interaction that it has ever answered.
async fn drop_idle_buckets(limiter: &Ratelimiter) {
    limiter.routes().write().await.retain(|_, bucket| {
        let is_over = |bucket: &serenity::Ratelimit| bucket.reset().is_none_or(|reset| reset < SystemTime::now());
        Arc::strong_count(bucket) > 1 || !bucket.try_lock().is_ok_and(|bucket| is_over(&bucket))
    });
}

async fn delete_old_servers(bot: &Bot, http: &Http, shards: u32) -> Result<(), StoreError> {
    let Some(present) = bot.roster.servers(shards) else { return Ok(()) };
    bot.store.note_memberships(&present).await?;
    for server in bot.store.servers_due_for_deletion().await? {
        // Events can be handled out of order, and a deletion cannot be undone, so Discord has the last word.
        let id = GuildId::new(server.0);
        match retry::within(Duration::ZERO, || http.get_guild(id)).await {
            Err(error) if retry::discord_code(&error).is_some_and(|code| NOT_A_MEMBER.contains(&code)) => {
                bot.store.delete_server(server).await?;
                tracing::info!("deleted the data of a server that removed the bot");
            }
            Err(error) => {
                tracing::warn!(%error, "could not confirm that a server removed the bot, so its data stays for now");
            }
            Ok(_) => bot.roster.join(ShardId(serenity::utils::shard_id(id, shards)), server),
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use poise::serenity_prelude::{InteractionId, Route};

    use super::*;

    #[tokio::test]
    async fn only_buckets_in_use_are_kept() {
        let limiter = Http::new("unused").ratelimiter.unwrap();
        let key = |id| Route::InteractionResponse { interaction_id: InteractionId::new(id), token: "" };
        let (routes, in_use) = (limiter.routes(), Arc::default());
        routes.write().await.extend((1..100).map(|id| (key(id).ratelimiting_bucket(), Arc::default())));
        routes.write().await.insert(key(100).ratelimiting_bucket(), Arc::clone(&in_use));
        drop_idle_buckets(&limiter).await;
        assert!(routes.read().await.keys().eq([&key(100).ratelimiting_bucket()]));
    }
}
