//! Starts the bot, routes its events, and stops it.

use std::sync::Arc;
use std::time::Duration;

use poise::serenity_prelude::{
    self as serenity, BotGateway, FullEvent, GatewayError, GatewayIntents, Http, HttpBuilder, Interaction, Permissions,
};
use poise::{FrameworkContext, FrameworkError, FrameworkOptions};
use tokio::net::TcpListener;
use tokio::task::JoinSet;
use tokio::time::{sleep, timeout};

use super::health::Health;
use super::reply::Failure;
use super::request::Request;
use super::{Bot, Never, buttons, commands, housekeeping, retry};
use crate::store::{ServerId, Store};

const START_TIMEOUT: Duration = Duration::from_secs(60);
/// How long each request at the start is tried again.
const START_PATIENCE: Duration = Duration::from_secs(15);
/// Together these stay under the ten seconds that Docker gives a process to stop.
const CLOSE_TIMEOUT: Duration = Duration::from_secs(2);
const FINISH_TIMEOUT: Duration = Duration::from_secs(4);
const APOLOGY_TIMEOUT: Duration = Duration::from_secs(2);

#[derive(Debug, thiserror::Error)]
pub enum StartError {
    #[error(
        "Discord rejected DISCORD_TOKEN; reset the token on the Bot page of the developer portal and use the new one."
    )]
    Rejected,
    #[error("Discord did not answer within a minute; check the network, and DISCORD_API_BASE if it is set.")]
    Silent,
    #[error("Cannot reach Discord ({0}); check the network, and DISCORD_API_BASE if it is set.")]
    Unreachable(Box<serenity::Error>),
}

impl From<serenity::Error> for StartError {
    fn from(error: serenity::Error) -> Self {
        match &error {
            serenity::Error::Gateway(GatewayError::InvalidAuthentication) => Self::Rejected,
            serenity::Error::Http(http) if http.status_code().is_some_and(|status| status == 401) => Self::Rejected,
            _ => Self::Unreachable(Box::new(error)),
        }
    }
}

/// Runs until `stop` completes, and answers health checks on `health_listener` meanwhile.
pub async fn serve(
    token: &str,
    api_base: Option<String>,
    store: Store,
    health_listener: Option<TcpListener>,
    stop: impl Future<Output = ()>,
) -> Result<(), StartError> {
    let bot = Arc::new(Bot::new(store));
    let (health, mut chores) = (Health::new(bot.clone()), JoinSet::new());
    if let Some(listener) = health_listener {
        chores.spawn(health.clone().serve(listener));
    }
    let ready = async {
        let prepared = timeout(START_TIMEOUT, prepare(token, api_base, bot.clone())).await;
        let (client, gateway) = prepared.map_err(|_| StartError::Silent)??;
        wait_for_sessions(&gateway).await;
        Ok::<_, StartError>((client, gateway.shards.max(1)))
    };
    let mut stop = std::pin::pin!(stop);
    let (mut client, shards) = tokio::select! {
        ready = ready => ready?,
        () = &mut stop => return Ok(()),
    };
    let (manager, address) = (client.shard_manager.clone(), client.ws_url.clone());
    health.follow(manager.clone(), shards);
    chores.spawn(housekeeping::run(bot.clone(), client.http.clone(), shards));
    let paced = bot.clone();
    chores.spawn(async move { paced.gateway.pace(address).await });
    tokio::select! {
        ended = client.start_shards(shards) => ended?,
        () = stop => tracing::info!("stopping"),
    }
    if timeout(CLOSE_TIMEOUT, manager.shutdown_all()).await.is_err() {
        tracing::warn!("the gateway did not close in time");
    }
    if timeout(FINISH_TIMEOUT, bot.replying.write()).await.is_err() {
        bot.giving_up.send_replace(true);
        if timeout(APOLOGY_TIMEOUT, bot.replying.write()).await.is_err() {
            tracing::warn!("some replies were not finished");
        }
    }
    Ok(())
}

/// Discord resets the token of a bot that opens more than its day's sessions, as one that keeps restarting would.
async fn wait_for_sessions(gateway: &BotGateway) {
    let limit = &gateway.session_start_limit;
    if limit.remaining < gateway.shards.into() {
        let wait = Duration::from_millis(limit.reset_after);
        tracing::warn!("today's gateway sessions are used up; waiting {} s for more", wait.as_secs());
        sleep(wait).await;
    }
}

/// Registers the commands, and returns a client with Discord's terms for connecting it.
async fn prepare(
    token: &str,
    api_base: Option<String>,
    bot: Arc<Bot>,
) -> Result<(serenity::Client, BotGateway), StartError> {
    let http: Http = match api_base {
        // serenity ignores a proxy unless its rate limiter is off.
        Some(base) => HttpBuilder::new(token).proxy(base).ratelimiter_disabled(true),
        None => HttpBuilder::new(token),
    }
    .build();
    let gateway = retry::within(START_PATIENCE, || http.get_bot_gateway()).await?;
    let application = retry::within(START_PATIENCE, || http.get_current_application_info()).await?.id;
    http.set_application_id(application);
    let commands = commands::all();
    let definitions = poise::builtins::create_application_commands(&commands);
    retry::within(START_PATIENCE, || serenity::Command::set_global_commands(&http, definitions.clone())).await?;
    let link = format!("https://discord.com/oauth2/authorize?client_id={application}");
    let permissions = (Permissions::ATTACH_FILES | Permissions::EMBED_LINKS).bits();
    tracing::info!("invite the bot to a server: {link}&scope=bot+applications.commands&permissions={permissions}");
    tracing::info!("or add it to your account: {link}&scope=applications.commands&integration_type=1");

    let options = FrameworkOptions {
        commands,
        on_error: |error| Box::pin(on_error(error)),
        event_handler: |framework, event| Box::pin(on_event(framework, event)),
        initialize_owners: false,
        ..FrameworkOptions::default()
    };
    let framework = poise::Framework::new(options, |_, _, _| Box::pin(async { Ok(bot) }));
    // Commands need no intent. This one tells of being added to a server or removed from it.
    let client = serenity::ClientBuilder::new_with_http(http, GatewayIntents::GUILDS).framework(framework).await?;
    // If the builder's own request for this address failed, it fell back to Discord's.
    *client.ws_url.lock().await = gateway.url.clone();
    Ok((client, gateway))
}

async fn on_event(framework: FrameworkContext<'_, Arc<Bot>, Never>, event: &FullEvent) -> Result<(), Never> {
    let (bot, shard) = (framework.user_data, framework.serenity_context.shard_id);
    match event {
        FullEvent::Ready { data_about_bot } => {
            tracing::info!(%shard, servers = data_about_bot.guilds.len(), "connected");
            bot.gateway.connected(shard);
            bot.roster.list(shard, data_about_bot.guilds.iter().map(|server| ServerId(server.id.get())).collect());
        }
        FullEvent::Resume { .. } => bot.gateway.connected(shard),
        FullEvent::GuildCreate { guild, .. } => bot.roster.join(shard, ServerId(guild.id.get())),
        // An unavailable server is in an outage, and the bot is still in it.
        FullEvent::GuildDelete { incomplete, .. } if !incomplete.unavailable => {
            bot.roster.leave(shard, ServerId(incomplete.id.get()));
        }
        FullEvent::InteractionCreate { interaction: Interaction::Component(click) } => {
            buttons::clicked(framework, click).await
        }
        _ => {}
    }
    Ok(())
}

/// What goes wrong before a command's own work starts.
async fn on_error(error: FrameworkError<'_, Arc<Bot>, Never>) {
    tracing::error!(%error, "a command failed");
    let request = match (error.ctx(), error) {
        (Some(poise::Context::Application(ctx)), _) => Request::of(ctx),
        (_, FrameworkError::UnknownInteraction { framework, interaction, .. }) => {
            Request::of_command(framework, interaction)
        }
        _ => return,
    };
    request.answer(true, |_| async { Err(Failure::Bug) }).await;
}
