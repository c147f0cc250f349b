use poise::serenity_prelude::{CreateAutocompleteResponse, Role};

use super::complete::suggest;
use crate::discord::bot::{Context, NoError};
use crate::discord::reply::Reply;
use crate::discord::request::{Asker, Request, manages_server};
use crate::line::Cause;
use crate::service::league::{self, Change};
use crate::store::RoleId;

async fn games(_: Context<'_>, typed: &str) -> CreateAutocompleteResponse {
    let typed = typed.trim().to_lowercase();
    let found = league::games().filter(|(title, name)| title.to_lowercase().contains(&typed) || name.contains(&typed));
    suggest(found.map(|(title, name)| (title.to_owned(), name.to_owned())))
}

async fn editions(_: Context<'_>, typed: &str) -> CreateAutocompleteResponse {
    let typed = typed.trim().to_lowercase();
    suggest(league::editions().filter(|edition| edition.contains(&typed)).map(|edition| (edition.clone(), edition)))
}

/// See this server's settings, or with Manage Server, change them
#[poise::command(slash_command)]
pub async fn settings(
    ctx: Context<'_>,
    #[description = "The game of a line that fits several, or none"]
    #[autocomplete = "games"]
    game: Option<String>,
    #[description = "A game and the edition that its lines get, such as 40k 10e"]
    #[autocomplete = "editions"]
    edition: Option<String>,
    #[description = "False hides the best move and all values in every roll"] hints: Option<bool>,
    #[description = "Whether a private roll can be revealed"] reveal: Option<bool>,
    #[description = "A role that may manage this server's presets and lists"] role: Option<Role>,
    #[description = "Take that right away from the role"] no_role: Option<bool>,
) -> Result<(), NoError> {
    let role = if no_role == Some(true) { Some(None) } else { role.map(|role| Some(RoleId(role.id.get()))) };
    let change = Change { game, editions: edition, shows_hints: hints, allows_reveal: reveal, role };
    let (is_a_look, manages) = (change == Change::default(), manages_server(ctx.interaction.member.as_deref()));
    let work = |Asker { bot, caller, league, .. }| async move {
        let refuse = |problem, fix| Err(Cause::Impossible.because(problem, fix).into());
        let league = match caller.server {
            None => return refuse("Settings belong to a server.", "Use this in one."),
            Some(_) if is_a_look => league,
            Some(_) if !manages => {
                return refuse("Changing settings takes the Manage Server permission.", "Ask someone who has it.");
            }
            // Discord gives that role the server's own id.
            Some(server) if role == Some(Some(RoleId(server.0))) => {
                return refuse("That role is everyone.", "Pick another.");
            }
            Some(server) => bot.leagues.change(&bot.store, server, change).await?,
        };
        Ok(Reply::new(league::text(&league)))
    };
    Request::of(ctx).answer(is_a_look, work).await;
    Ok(())
}
