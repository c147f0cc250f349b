//! Deletes what has had its time, in memory and on disk.

use std::sync::Arc;
use std::time::{Duration, Instant};

use poise::serenity_prelude::{self as serenity, GuildId, Http, ShardId};
use tokio::time::{sleep, timeout};

use super::bot::Bot;
use super::retry;
use crate::store::StoreError;

const INTERVAL: Duration = Duration::from_secs(60);
const MEMORY_INTERVAL: Duration = Duration::from_secs(10);
/// Discord's codes for a server that is gone, and for one that the bot is not in.
const NOT_A_MEMBER: [isize; 2] = [10_004, 50_001];

/// Runs for ever: at once, then every minute and whenever the bot joins or leaves a server. Each round starts
/// afresh, so the next one makes up for a failure.
pub async fn run(bot: Arc<Bot>, http: Arc<Http>, shards: u32) {
    let mut changes = bot.roster.changes();
    loop {
        bot.cache.drop_expired(Instant::now());
        bot.recent.drop_expired(Instant::now());
        let outcomes = [
            bot.store.delete_expired_rolls().await,
            bot.store.delete_expired_battles().await,
            delete_old_servers(&bot, &http, shards).await,
        ];
        if let Some(error) = outcomes.into_iter().find_map(Result::err) {
            tracing::warn!("housekeeping is put off: the database {error}");
        }
        let _ = timeout(INTERVAL, changes.changed()).await;
    }
}

/// Runs for ever. The allocator returns freed memory only in the course of later work, which an idle bot lacks.
pub async fn return_free_memory() {
    loop {
        sleep(MEMORY_INTERVAL).await;
        mimalloc::collect(true);
    }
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
                bot.leagues.forget(server);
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
