//! The shard manager that serenity's runners and poise insist on having.

use std::sync::Arc;

use poise::serenity_prelude::{GatewayIntents, Http, ShardManager, ShardManagerOptions};
use tokio::sync::Mutex;

/// A manager that never starts a shard, whatever a runner asks of it. It lasts as long as the process.
pub fn idle_manager(http: Arc<Http>) -> Arc<ShardManager> {
    let address = Arc::new(Mutex::new(String::new()));
    let locked_address = address.clone().try_lock_owned().expect("nobody else has the new lock");
    let (manager, outcomes) = ShardManager::new(ShardManagerOptions {
        data: Arc::default(),
        event_handlers: Vec::new(),
        raw_event_handlers: Vec::new(),
        framework: Arc::default(),
        shard_index: 0,
        shard_init: 0,
        shard_total: 0,
        ws_url: address,
        http,
        intents: GatewayIntents::empty(),
        presence: None,
    });
    // It cannot connect while its address is locked, and it complains if nobody keeps its outcomes.
    std::mem::forget((locked_address, outcomes));
    manager
}
