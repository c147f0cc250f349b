use poise::serenity_prelude::CreateAutocompleteResponse;

use super::complete::searching_in_game;
use crate::discord::ask::Ask;
use crate::discord::bot::{Context, NoError};
use crate::discord::request::Request;
use crate::discord::rolls::RollAuthor;
use crate::report::matchup::Showing;
use crate::service::complete::MOST_SUGGESTIONS;
use crate::service::{Pairing, armies};

pub async fn sides(ctx: Context<'_>, typed: &str) -> CreateAutocompleteResponse {
    let typed = typed.to_owned();
    searching_in_game(ctx, move |shelves, visible| armies::matching_sides(shelves, visible, &typed, MOST_SUGGESTIONS))
        .await
}

/// Every unit of one list against every unit of another, as a heat map
#[poise::command(slash_command)]
pub async fn matchup(
    ctx: Context<'_>,
    #[description = "The attackers: a list, or units, presets and lines split by ;"]
    #[autocomplete = "sides"]
    a: String,
    #[description = "The targets; without them, the game's stock targets"]
    #[autocomplete = "sides"]
    b: Option<String>,
    #[description = "Units fight, and do not shoot"] melee: Option<bool>,
    #[description = "Show the answer only to you"] private: Option<bool>,
) -> Result<(), NoError> {
    let pairing = Pairing::new(&a, b.as_deref(), melee == Some(true), Showing::Share);
    let author = RollAuthor::of_command(private);
    Request::of(ctx).answer(author.private, |asker| Ask::Matchup(pairing).answer(asker, author)).await;
    Ok(())
}
