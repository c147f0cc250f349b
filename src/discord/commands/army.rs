use poise::serenity_prelude::{Attachment, CreateAutocompleteResponse};

use super::complete::searching;
use crate::discord::bot::{Context, NoError};
use crate::discord::reply::Reply;
use crate::discord::request::{Asker, Request};
use crate::discord::{answers, download, modals};
use crate::service::armies;
use crate::service::complete::MOST_SUGGESTIONS;

pub async fn lists(ctx: Context<'_>, typed: &str) -> CreateAutocompleteResponse {
    let typed = typed.to_owned();
    searching(ctx, move |shelves, _| armies::matching_lists(shelves, &typed)).await
}

async fn units(ctx: Context<'_>, typed: &str) -> CreateAutocompleteResponse {
    let typed = typed.to_owned();
    searching(ctx, move |shelves, visible| armies::matching_adjustables(shelves, visible, &typed, MOST_SUGGESTIONS))
        .await
}

/// Army lists, whose units you can ask about by name
#[poise::command(
    slash_command,
    subcommands("import", "list", "show", "adjust", "delete", "export"),
    subcommand_required
)]
pub async fn army(_: Context<'_>) -> Result<(), NoError> {
    Ok(())
}

/// Store the list that your builder exports; with no file, paste it
#[poise::command(slash_command)]
async fn import(
    ctx: Context<'_>,
    #[description = "The exported list"] file: Option<Attachment>,
    #[description = "What to call it; a list of that name is replaced"]
    #[max_length = 32]
    name: Option<String>,
    #[description = "Share it with this server"] server: Option<bool>,
) -> Result<(), NoError> {
    let personal = server != Some(true);
    let Some(file) = file else {
        Request::of(ctx).open(modals::for_list(name, personal)).await;
        return Ok(());
    };
    let work = |asker: Asker| async move {
        if file.size as usize > armies::MAX_FILE_BYTES {
            return Err(armies::too_large().into());
        }
        let bytes = download::attachment(&asker.bot.api.connections, &file).await?;
        answers::import_list(asker, bytes, name, personal).await
    };
    Request::of(ctx).answer(true, work).await;
    Ok(())
}

/// List this server's army lists and your own
#[poise::command(slash_command)]
async fn list(ctx: Context<'_>) -> Result<(), NoError> {
    Request::of(ctx).answer(true, |asker| answers::army_list(asker, 0)).await;
    Ok(())
}

/// Show a list's units, with their stats and what is not applied
#[poise::command(slash_command)]
async fn show(
    ctx: Context<'_>,
    #[description = "The list"]
    #[autocomplete = "lists"]
    name: String,
    #[description = "Your own, even if the server has one of that name"] personal: Option<bool>,
) -> Result<(), NoError> {
    Request::of(ctx).answer(true, |asker| answers::army(asker, name, personal == Some(true), 0)).await;
    Ok(())
}

/// Give a unit or a whole list words, a switch or a leader, once and for all
#[poise::command(slash_command)]
async fn adjust(
    ctx: Context<'_>,
    #[description = "The unit, or a list"]
    #[autocomplete = "units"]
    unit: String,
    #[description = "Words of a line, an ability, or \"led by\" a unit; \"clear\" takes them off"]
    #[max_length = 300]
    words: String,
) -> Result<(), NoError> {
    let work = |asker: Asker| async move {
        let checking = asker.with_shelves(move |shelves, visible, budget| {
            Ok(armies::check_adjustment(shelves, &visible, &unit, &words, budget)?)
        });
        Ok(Reply::new(armies::adjust(&asker.bot.store, asker.caller, checking.await?).await?))
    };
    Request::of(ctx).answer(true, work).await;
    Ok(())
}

/// Delete a list
#[poise::command(slash_command)]
async fn delete(
    ctx: Context<'_>,
    #[description = "The list"]
    #[autocomplete = "lists"]
    name: String,
    #[description = "Your own, even if the server has one of that name"] personal: Option<bool>,
) -> Result<(), NoError> {
    let work = |Asker { bot, caller, .. }| async move {
        Ok(armies::delete(&bot.store, caller, &name, personal).await?.into())
    };
    Request::of(ctx).answer(true, work).await;
    Ok(())
}

/// Get a list, with its adjustments, as a file
#[poise::command(slash_command)]
async fn export(
    ctx: Context<'_>,
    #[description = "The list"]
    #[autocomplete = "lists"]
    name: String,
    #[description = "Your own, even if the server has one of that name"] personal: Option<bool>,
) -> Result<(), NoError> {
    let work = |Asker { bot, caller, .. }| async move {
        let (owner, army) = armies::find(&bot.store, caller, &name, personal).await?;
        Ok(armies::export(owner, &army).into())
    };
    Request::of(ctx).answer(true, work).await;
    Ok(())
}
