use poise::serenity_prelude::{CreateAutocompleteResponse, User};
use tokio::time::timeout;

use super::army::lists;
use super::complete::{LOOKUP_TIMEOUT, suggest};
use crate::discord::battle::{self, replies};
use crate::discord::bot::{Context, NoError};
use crate::discord::request::{Asker, Request};
use crate::line::Cause;
use crate::service::battle::{Battle, changes_like, units_like};
use crate::store::UserId;

async fn battle_here(ctx: Context<'_>) -> Option<Battle> {
    timeout(LOOKUP_TIMEOUT, battle::open(&Request::of(ctx).asker)).await.ok()?.ok()
}

async fn units(ctx: Context<'_>, typed: &str) -> CreateAutocompleteResponse {
    let user = UserId(ctx.author().id.get());
    suggest(battle_here(ctx).await.into_iter().flat_map(|battle| units_like(&battle, user, typed)))
}

async fn changes(ctx: Context<'_>, typed: &str) -> CreateAutocompleteResponse {
    let changes = battle_here(ctx).await.into_iter().flat_map(|battle| changes_like(&battle, typed));
    suggest(changes.map(|change| (change.clone(), change)))
}

/// A game in this channel, which remembers what becomes of every unit
#[poise::command(
    slash_command,
    subcommands("start", "join", "status", "set", "round", "undo", "luck", "end"),
    subcommand_required
)]
pub async fn game(_: Context<'_>) -> Result<(), NoError> {
    Ok(())
}

/// Open a game here
#[poise::command(slash_command)]
async fn start(
    ctx: Context<'_>,
    #[description = "Your list, or a catalogue's units split by ;"]
    #[autocomplete = "lists"]
    list: String,
    #[description = "Who plays the other side; without one, you run both"] opponent: Option<User>,
    #[description = "False hides best moves and luck until the end"] hints: Option<bool>,
) -> Result<(), NoError> {
    let work = |asker| async move {
        if opponent.as_ref().is_some_and(|user| user.bot) {
            return Err(Cause::Impossible
                .because("A bot cannot play.", "Leave out `opponent` to run both sides.")
                .into());
        }
        replies::start(asker, list, opponent.map(|user| UserId(user.id.get())), hints == Some(false)).await
    };
    Request::of(ctx).answer(false, work).await;
    Ok(())
}

/// Accept the game that is open here
#[poise::command(slash_command)]
async fn join(
    ctx: Context<'_>,
    #[description = "Your list, or a catalogue's units split by ;"]
    #[autocomplete = "lists"]
    list: Option<String>,
) -> Result<(), NoError> {
    let work = |asker: Asker| async move { replies::join(asker.clone(), battle::open(&asker).await?, list).await };
    Request::of(ctx).answer(false, work).await;
    Ok(())
}

/// Both armies as they stand, with menus for the next attack
#[poise::command(slash_command)]
async fn status(ctx: Context<'_>) -> Result<(), NoError> {
    Request::of(ctx).answer(false, replies::status).await;
    Ok(())
}

/// Enter what happened off the bot
#[poise::command(slash_command)]
async fn set(
    ctx: Context<'_>,
    #[description = "A unit of either side, or a whole list"]
    #[autocomplete = "units"]
    unit: String,
    #[description = "Such as 2 models, 5 wounds left, focus, repair 1, or an ability"]
    #[autocomplete = "changes"]
    #[max_length = 300]
    to: String,
) -> Result<(), NoError> {
    Request::of(ctx).answer(false, |asker| replies::set(asker, unit, to)).await;
    Ok(())
}

/// Begin the next round, and refresh what the rules refresh
#[poise::command(slash_command)]
async fn round(ctx: Context<'_>) -> Result<(), NoError> {
    Request::of(ctx).answer(false, replies::round).await;
    Ok(())
}

/// Take back the last entry, in public
#[poise::command(slash_command)]
async fn undo(ctx: Context<'_>) -> Result<(), NoError> {
    Request::of(ctx).answer(false, replies::undo).await;
    Ok(())
}

/// Who has had the better dice so far
#[poise::command(slash_command)]
async fn luck(ctx: Context<'_>) -> Result<(), NoError> {
    Request::of(ctx).answer(false, replies::luck).await;
    Ok(())
}

/// End the game, and get its report and its log
#[poise::command(slash_command)]
async fn end(ctx: Context<'_>) -> Result<(), NoError> {
    Request::of(ctx).answer(false, replies::end).await;
    Ok(())
}
