//! Tells Discord which commands the bot has.

use std::time::Duration;

use poise::serenity_prelude::{self as serenity, ApplicationId, Http, LightMethod, Request, Route};
use serde_json::Value;

use super::{commands, retry};

/// How long the bot puts off connecting for a registration that keeps failing.
const PATIENCE: Duration = Duration::from_secs(2);
/// Discord's code for an overwrite that would remove an app's Entry Point command.
const OMITS_ENTRY_POINT: isize = 50_240;
/// The type of that command, which Discord adds to an app that has Activities.
const ENTRY_POINT: u64 = 4;

#[derive(Debug, thiserror::Error)]
#[error(
    "Discord refused to register the commands, saying: {0}. Under Installation in the developer portal, tick both User Install and Guild Install, and start the bot again. If both are ticked, report this message as a bug."
)]
pub struct Refused(Box<serenity::Error>);

#[derive(PartialEq)]
pub enum Registered {
    Registered,
    /// Discord is busy or out of reach. Whatever was registered before still works.
    PutOff,
}

pub async fn attempt(http: &Http, application: ApplicationId) -> Result<Registered, Refused> {
    match retry::within(PATIENCE, || register(http, application)).await {
        Ok(()) => Ok(Registered::Registered),
        Err(error) if retry::may_pass(&error) => {
            tracing::warn!(%error, "the commands are not registered yet; any from an earlier start work, and the bot keeps trying");
            Ok(Registered::PutOff)
        }
        Err(error) => Err(Refused(Box::new(error))),
    }
}

/// Goes on after an attempt that was put off.
pub async fn keep_trying(http: &Http, application: ApplicationId) -> Result<(), Refused> {
    let chore = || retry::within(PATIENCE, || register(http, application));
    retry::until_settled(chore).await.map_err(|error| Refused(Box::new(error)))?;
    tracing::info!("the commands are registered");
    Ok(())
}

async fn register(http: &Http, application_id: ApplicationId) -> serenity::Result<()> {
    let route = Route::Commands { application_id };
    let own = poise::builtins::create_application_commands(&commands::all());
    let mut definitions = own.iter().map(serde_json::to_value).collect::<Result<Vec<_>, _>>()?;
    match overwrite(http, route, &definitions).await {
        Err(error) if retry::discord_code(&error) == Some(OMITS_ENTRY_POINT) => {
            definitions.extend(entry_points(http, route).await?);
            overwrite(http, route, &definitions).await
        }
        outcome => outcome,
    }
}

async fn overwrite(http: &Http, route: Route<'_>, definitions: &[Value]) -> serenity::Result<()> {
    let body = serde_json::to_vec(definitions)?;
    http.request(Request::new(route, LightMethod::Put).body(Some(body))).await.map(drop)
}

/// As Discord has them, so that sending them back changes nothing.
async fn entry_points(http: &Http, route: Route<'_>) -> serenity::Result<Vec<Value>> {
    let in_full = vec![("with_localizations", "true".to_owned())];
    let mut registered: Vec<Value> = http.fire(Request::new(route, LightMethod::Get).params(Some(in_full))).await?;
    registered.retain(|command| command["type"] == ENTRY_POINT);
    Ok(registered)
}
