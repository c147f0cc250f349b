//! A command for each game: `/odds` with the line's parts as fields.

use std::sync::Arc;

use poise::serenity_prelude::CreateAutocompleteResponse;

use super::complete::{at, entered};
use crate::discord::ask::Ask;
use crate::discord::bot::{Bot, Context, NoError};
use crate::discord::request::Request;
use crate::discord::rolls::RollAuthor;
use crate::engine::Listing;
use crate::line::Part;
use crate::service::complete::Place;
use crate::service::guided;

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

async fn suggestions(ctx: Context<'_>, typed: &str, field: Part) -> CreateAutocompleteResponse {
    let (attack, target) = (entered(ctx, "attack"), entered(ctx, "target"));
    at(ctx, typed, Place::Guided { game: game(ctx), field, attack, target }).await
}

async fn attacks(ctx: Context<'_>, typed: &str) -> CreateAutocompleteResponse {
    suggestions(ctx, typed, Part::Attack).await
}

async fn targets(ctx: Context<'_>, typed: &str) -> CreateAutocompleteResponse {
    suggestions(ctx, typed, Part::Target).await
}

async fn goals(ctx: Context<'_>, typed: &str) -> CreateAutocompleteResponse {
    suggestions(ctx, typed, Part::Goal).await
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
    let author = RollAuthor::of_command(private);
    Request::of(ctx).answer(author.private, |asker| Ask::Odds(line).answer(asker, author)).await;
    Ok(())
}
