use poise::serenity_prelude::{Attachment, CreateAutocompleteResponse};
use tokio::time::timeout;

use super::complete::{LOOKUP_TIMEOUT, line, suggest};
use crate::discord::ask::Ask;
use crate::discord::bot::{Context, NoError};
use crate::discord::reply::Reply;
use crate::discord::request::{Asker, Request};
use crate::discord::rolls::RollAuthor;
use crate::discord::{answers, download};
use crate::service::presets;

async fn names(ctx: Context<'_>, typed: &str) -> CreateAutocompleteResponse {
    let Asker { bot, caller, .. } = Request::of(ctx).asker;
    let found = timeout(LOOKUP_TIMEOUT, presets::matching(&bot.store, caller, typed)).await;
    let found = found.ok().and_then(Result::ok).unwrap_or_default();
    suggest(found.into_iter().map(|(name, line)| (format!("{} — {line}", name.as_str()), name.as_str().to_owned())))
}

/// Saved lines, for this server or for you
#[poise::command(
    slash_command,
    subcommands("save", "show", "list", "delete", "export", "import", "lock", "forget"),
    subcommand_required
)]
pub async fn preset(_: Context<'_>) -> Result<(), NoError> {
    Ok(())
}

/// Save a line, an attack or a target, to use as $name
#[poise::command(slash_command)]
async fn save(
    ctx: Context<'_>,
    #[description = "Up to 32 letters, digits, _ or -"] name: String,
    #[description = "The line to save"]
    #[autocomplete = "line"]
    dice: String,
    #[description = "Keep it for yourself, in every server"] personal: Option<bool>,
) -> Result<(), NoError> {
    let author = RollAuthor::of_command(personal);
    Request::of(ctx).answer(author.private, |asker| Ask::Save { name, line: dice }.answer(asker, author)).await;
    Ok(())
}

/// Show a preset's line
#[poise::command(slash_command)]
async fn show(
    ctx: Context<'_>,
    #[description = "The preset"]
    #[autocomplete = "names"]
    name: String,
    #[description = "Your own, even if the server has one of that name"] personal: Option<bool>,
    #[description = "Show it only to you (the default)"] private: Option<bool>,
) -> Result<(), NoError> {
    let work = |Asker { bot, caller, .. }| async move {
        Ok(Reply::new(presets::show(&bot.store, caller, &name, personal).await?))
    };
    Request::of(ctx).answer(private != Some(false), work).await;
    Ok(())
}

/// List this server's presets and your own
#[poise::command(slash_command)]
async fn list(ctx: Context<'_>) -> Result<(), NoError> {
    Request::of(ctx).answer(true, |asker| answers::preset_list(asker, 0)).await;
    Ok(())
}

/// Delete a preset
#[poise::command(slash_command)]
async fn delete(
    ctx: Context<'_>,
    #[description = "The preset"]
    #[autocomplete = "names"]
    name: String,
    #[description = "Your own, even if the server has one of that name"] personal: Option<bool>,
) -> Result<(), NoError> {
    let work = |Asker { bot, caller, .. }| async move {
        Ok(Reply::new(presets::delete(&bot.store, caller, &name, personal).await?))
    };
    Request::of(ctx).answer(true, work).await;
    Ok(())
}

/// Get this server's presets, or your own, as a file
#[poise::command(slash_command)]
async fn export(
    ctx: Context<'_>,
    #[description = "Your own, not the server's"] personal: Option<bool>,
) -> Result<(), NoError> {
    let work = |Asker { bot, caller, .. }| async move {
        Ok(presets::export(&bot.store, caller, personal == Some(true)).await?.into())
    };
    Request::of(ctx).answer(true, work).await;
    Ok(())
}

/// Add the presets of an exported file: all of them, or none
#[poise::command(slash_command)]
async fn import(
    ctx: Context<'_>,
    #[description = "A file from /preset export"] file: Attachment,
    #[description = "Add them to your own, not the server's"] personal: Option<bool>,
) -> Result<(), NoError> {
    let personal = personal == Some(true);
    let work = |asker: Asker| async move {
        if file.size as usize > presets::MAX_FILE_BYTES {
            return Err(presets::too_large().into());
        }
        let bytes = download::attachment(&asker.bot.api.connections, &file).await?;
        let caller = asker.caller;
        let checking = asker.with_shelves(move |shelves, _, budget| {
            Ok(presets::check_import(shelves, caller, &bytes, personal, budget)?)
        });
        Ok(presets::import(&asker.bot.store, asker.caller, checking.await?).await?.into())
    };
    Request::of(ctx).answer(true, work).await;
    Ok(())
}

/// Keep changes to this server's presets to members with Manage Server
#[poise::command(slash_command)]
async fn lock(ctx: Context<'_>, #[description = "False unlocks them"] locked: Option<bool>) -> Result<(), NoError> {
    let work = |Asker { bot, caller, .. }| async move {
        Ok(Reply::new(presets::lock(&bot.store, caller, locked != Some(false)).await?))
    };
    Request::of(ctx).answer(false, work).await;
    Ok(())
}

/// Delete your personal presets and everything else stored about you
#[poise::command(slash_command)]
async fn forget(ctx: Context<'_>) -> Result<(), NoError> {
    let work = |Asker { bot, caller, .. }| async move {
        bot.recent.forget(caller.user);
        Ok(presets::forget(&bot.store, caller).await?.into())
    };
    Request::of(ctx).answer(true, work).await;
    Ok(())
}
