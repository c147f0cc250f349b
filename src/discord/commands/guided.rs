//! A command for each game: `/odds` with the line's parts as fields.

use std::sync::Arc;

use poise::serenity_prelude::CreateAutocompleteResponse;

use super::complete::part_of_line;
use crate::discord::bot::{Bot, Context, NoError};
use crate::discord::buttons::Verb;
use crate::discord::offers;
use crate::discord::request::Request;
use crate::discord::rolls::RollAuthor;
use crate::engine::Listing;
use crate::service::guided::{self, Field};

pub fn all() -> impl Iterator<Item = poise::Command<Arc<Bot>, NoError>> {
    guided::games().map(|(name, game)| poise::Command {
        name: name.into(),
        qualified_name: name.into(),
        description: Some(format!("Exact odds for {}", game.title).into()),
        ..template()
    })
}

fn game(ctx: Context<'_>) -> &'static Listing {
    guided::games().find(|(name, _)| *name == ctx.command().name).expect("each command is named for its game").1
}

async fn attacks(ctx: Context<'_>, typed: &str) -> CreateAutocompleteResponse {
    part_of_line(ctx, typed, Some((game(ctx), Field::Attack))).await
}

async fn targets(ctx: Context<'_>, typed: &str) -> CreateAutocompleteResponse {
    part_of_line(ctx, typed, Some((game(ctx), Field::Target))).await
}

async fn goals(ctx: Context<'_>, typed: &str) -> CreateAutocompleteResponse {
    part_of_line(ctx, typed, Some((game(ctx), Field::Goal))).await
}

#[poise::command(slash_command)]
async fn template(
    ctx: Context<'_>,
    #[description = "What attacks; chain several with then"]
    #[autocomplete = "attacks"]
    attack: String,
    #[description = "What defends"]
    #[autocomplete = "targets"]
    target: Option<String>,
    #[description = "What you want; without it, the best average"]
    #[autocomplete = "goals"]
    goal: Option<String>,
    #[description = "Show the answer only to you"] private: Option<bool>,
) -> Result<(), NoError> {
    let line = guided::line(game(ctx), [&attack, &target.unwrap_or_default(), &goal.unwrap_or_default()]);
    let author = RollAuthor { name: None, private: private == Some(true) };
    Request::of(ctx).answer(author.private, |asker| offers::answer(asker, Verb::Odds, line, author)).await;
    Ok(())
}
