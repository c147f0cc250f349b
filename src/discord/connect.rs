//! Starts the bot, and stops it.

use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use poise::serenity_prelude::{
    self as serenity, ApplicationId, BotGateway, Http, LightMethod, Permissions, Request, Route, StatusCode,
};
use serde::Deserialize;
use tokio::net::TcpListener;
use tokio::task::JoinSet;
use tokio::time::{sleep, timeout};

use super::api::Api;
use super::bot::Bot;
use super::channels::BattleChannels;
use super::events::Events;
use super::gateway::{Endpoint, GatewayError, SPARE_SESSIONS};
use super::leagues::Leagues;
use super::registration::{self, Registered};
use super::{emojis, health, housekeeping, retry};
use crate::store::{Store, StoreError};

const START_TIMEOUT: Duration = Duration::from_secs(60);
/// How long each request at the start is tried again.
const START_PATIENCE: Duration = Duration::from_secs(15);
/// Together these stay under the ten seconds that Docker gives a process to stop.
const CLOSE_TIMEOUT: Duration = Duration::from_secs(2);
const FINISH_TIMEOUT: Duration = Duration::from_secs(4);
const APOLOGY_TIMEOUT: Duration = Duration::from_secs(2);

#[derive(Debug, thiserror::Error)]
pub enum ServeError {
    #[error(
        "Discord rejected DISCORD_TOKEN; reset the token on the Bot page of the developer portal and use the new one."
    )]
    Rejected,
    #[error("Discord did not answer within a minute; check the network, and DISCORD_API_BASE if it is set.")]
    Silent,
    #[error("Discord keeps answering with HTTP {0}; wait a few minutes, and start the bot again.")]
    Busy(StatusCode),
    #[error("Cannot reach Discord ({0}); check the network, and DISCORD_API_BASE if it is set.")]
    Unreachable(Box<serenity::Error>),
    #[error(transparent)]
    Registration(#[from] registration::Refused),
    #[error(transparent)]
    Gateway(#[from] GatewayError),
    #[error("The database {0}.")]
    Store(#[from] StoreError),
}

impl From<serenity::Error> for ServeError {
    fn from(error: serenity::Error) -> Self {
        let status = if let serenity::Error::Http(error) = &error { error.status_code() } else { None };
        match status {
            Some(StatusCode::UNAUTHORIZED) => Self::Rejected,
            Some(status) if retry::may_pass(&error) => Self::Busy(status),
            _ => Self::Unreachable(Box::new(error)),
        }
    }
}

/// What is settled with Discord before the shards connect.
struct Start {
    application: ApplicationId,
    gateway: BotGateway,
    registration: Registered,
}

/// Runs until `stop` completes, and answers health checks on `health_listener` meanwhile.
pub async fn serve(
    token: &str,
    api_base: Option<String>,
    store: Store,
    health_listener: Option<TcpListener>,
    stop: impl Future<Output = ()>,
) -> Result<(), ServeError> {
    let leagues = Leagues::new(store.leagues().await?);
    let channels = BattleChannels::new(store.channels_with_battles().await?);
    let bot = Arc::new(Bot::new(store, leagues, channels, Api::new(token, api_base)));
    let http = Arc::new(bot.api.client());
    let mut chores = JoinSet::new();
    if let Some(listener) = health_listener {
        chores.spawn(health::serve(bot.gateway.clone(), listener));
    }
    let mut stop = pin!(stop);
    let start = tokio::select! {
        start = prepare(&http) => start?,
        () = &mut stop => return Ok(()),
    };

    let shards = start.gateway.shards.max(1);
    chores.spawn(housekeeping::run(bot.clone(), http.clone(), shards));
    chores.spawn(housekeeping::return_free_memory());
    chores.spawn(emojis::provide(bot.clone(), start.application));
    let events = Arc::new(Events::new(bot.clone(), start.application));
    let mut connected =
        pin!(bot.gateway.run(Endpoint { address: start.gateway.url, shards, http: http.clone(), events }));
    let late_registration = registration::keep_trying(&http, start.application);
    let outcome = tokio::select! {
        ended = &mut connected => ended.map_err(ServeError::from),
        Err(refused) = late_registration, if start.registration == Registered::PutOff => Err(refused.into()),
        () = stop => {
            tracing::info!("stopping");
            bot.gateway.close();
            if timeout(CLOSE_TIMEOUT, connected).await.is_err() {
                tracing::warn!("the gateway did not close in time");
            }
            Ok(())
        }
    };
    finish_replies(&bot).await;
    outcome
}

async fn prepare(http: &Http) -> Result<Start, ServeError> {
    let introductions = async {
        let gateway = retry::within(START_PATIENCE, || http.get_bot_gateway()).await?;
        let application = retry::within(START_PATIENCE, || application_id(http)).await?;
        Ok::<_, ServeError>((gateway, application))
    };
    let (gateway, application) = timeout(START_TIMEOUT, introductions).await.map_err(|_| ServeError::Silent)??;
    let registration = registration::attempt(http, application).await?;
    log_invitations(application);
    wait_for_sessions(&gateway).await;
    Ok(Start { application, gateway, registration })
}

/// serenity's own request fails if it cannot read every detail of the application's owner and team.
async fn application_id(http: &Http) -> serenity::Result<ApplicationId> {
    #[derive(Deserialize)]
    struct Application {
        id: ApplicationId,
    }
    let application: Application = http.fire(Request::new(Route::Oauth2ApplicationCurrent, LightMethod::Get)).await?;
    Ok(application.id)
}

fn log_invitations(application: ApplicationId) {
    let link = format!("https://discord.com/oauth2/authorize?client_id={application}");
    let permissions = (Permissions::ATTACH_FILES | Permissions::EMBED_LINKS).bits();
    tracing::info!("invite the bot to a server: {link}&scope=bot+applications.commands&permissions={permissions}");
    tracing::info!("or add it to your account: {link}&scope=applications.commands&integration_type=1");
}

/// Discord resets the token of a bot that opens more than its day's sessions, as one that keeps restarting would.
async fn wait_for_sessions(gateway: &BotGateway) {
    let limit = &gateway.session_start_limit;
    if limit.remaining < u64::from(gateway.shards) + SPARE_SESSIONS {
        let wait = Duration::from_millis(limit.reset_after);
        tracing::warn!("today's gateway sessions are used up, or nearly; waiting {} s for more", wait.as_secs());
        sleep(wait).await;
    }
}

async fn finish_replies(bot: &Bot) {
    if timeout(FINISH_TIMEOUT, bot.replying.write()).await.is_err() {
        bot.giving_up.send_replace(true);
        if timeout(APOLOGY_TIMEOUT, bot.replying.write()).await.is_err() {
            tracing::warn!("some replies were not finished");
        }
    }
}
