//! The Discord front end: interactions in, replies out.

mod answers;
mod buttons;
mod commands;
mod connect;
mod reply;
mod request;
mod rolls;
mod workers;

use std::sync::Arc;

use tokio::sync::RwLock;

pub use self::connect::{StartError, serve};
use self::workers::Workers;
use crate::store::Store;

/// What every interaction shares.
struct Bot {
    store: Store,
    workers: Workers,
    /// Each reply in hand holds a read lock, so that stopping can wait for them.
    replying: RwLock<()>,
}

/// Commands answer their own failures, so none reaches the framework.
type Never = std::convert::Infallible;
type Context<'a> = poise::ApplicationContext<'a, Arc<Bot>, Never>;
