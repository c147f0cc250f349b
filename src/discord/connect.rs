//! Starts the bot, routes its events, and stops it.

use std::sync::Arc;
use std::time::Duration;

use poise::serenity_prelude::{
    self as serenity, FullEvent, GatewayError, GatewayIntents, Http, HttpBuilder, Interaction, Permissions,
};
use poise::{FrameworkContext, FrameworkError, FrameworkOptions};
use tokio::time::timeout;

use super::reply::Failure;
use super::request::Request;
use super::{Bot, Never, Workers, buttons, commands};
use crate::store::Store;

const START_TIMEOUT: Duration = Duration::from_secs(60);
/// Together these stay under the ten seconds that Docker gives a process to stop.
const CLOSE_TIMEOUT: Duration = Duration::from_secs(2);
const FINISH_TIMEOUT: Duration = Duration::from_secs(6);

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

/// Runs until `stop` completes.
pub async fn serve(
    token: &str,
    api_base: Option<String>,
    store: Store,
    stop: impl Future<Output = ()>,
) -> Result<(), StartError> {
    let bot = Arc::new(Bot { store, workers: Workers::new(), replying: Default::default() });
    let mut stop = std::pin::pin!(stop);
    let (mut client, shards) = tokio::select! {
        prepared = timeout(START_TIMEOUT, prepare(token, api_base, bot.clone())) => prepared.map_err(|_| StartError::Silent)??,
        () = &mut stop => return Ok(()),
    };
    let manager = client.shard_manager.clone();
    tokio::select! {
        ended = client.start_shards(shards) => ended?,
        () = stop => tracing::info!("stopping"),
    }
    if timeout(CLOSE_TIMEOUT, manager.shutdown_all()).await.is_err() {
        tracing::warn!("the gateway did not close in time");
    }
    if timeout(FINISH_TIMEOUT, bot.replying.write()).await.is_err() {
        tracing::warn!("some replies were not finished");
    }
    Ok(())
}

/// Registers the commands, and returns a client with the number of shards that Discord asks for.
async fn prepare(token: &str, api_base: Option<String>, bot: Arc<Bot>) -> Result<(serenity::Client, u32), StartError> {
    let http: Http = match api_base {
        // serenity ignores a proxy unless its rate limiter is off.
        Some(base) => HttpBuilder::new(token).proxy(base).ratelimiter_disabled(true),
        None => HttpBuilder::new(token),
    }
    .build();
    let gateway = http.get_bot_gateway().await?;
    let application = http.get_current_application_info().await?.id;
    http.set_application_id(application);
    let commands = commands::all();
    serenity::Command::set_global_commands(&http, poise::builtins::create_application_commands(&commands)).await?;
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
    let client = serenity::ClientBuilder::new_with_http(http, GatewayIntents::empty()).framework(framework).await?;
    // If the builder's own request for this address failed, it fell back to Discord's.
    *client.ws_url.lock().await = gateway.url;
    Ok((client, gateway.shards.max(1)))
}

async fn on_event(framework: FrameworkContext<'_, Arc<Bot>, Never>, event: &FullEvent) -> Result<(), Never> {
    match event {
        FullEvent::Ready { .. } => tracing::info!(shard = %framework.serenity_context.shard_id, "connected"),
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
