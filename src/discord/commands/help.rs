use poise::serenity_prelude::CreateAutocompleteResponse;

use crate::discord::answers;
use crate::discord::bot::{Context, NoError};
use crate::discord::request::Request;
use crate::service;

async fn topics(_: Context<'_>, typed: &str) -> CreateAutocompleteResponse {
    let typed = typed.trim().to_lowercase();
    let fitting = service::help::topics()
        .into_iter()
        .filter(|(name, title)| format!("{name} {title}").to_lowercase().contains(&typed));
    super::complete::suggest(fitting.map(|(name, title)| (title.to_owned(), name.to_owned())))
}

/// Words and examples for each game
#[poise::command(slash_command)]
pub async fn help(
    ctx: Context<'_>,
    #[description = "A game, plain dice or presets"]
    #[autocomplete = "topics"]
    topic: Option<String>,
    #[description = "Show it only to you (the default)"] private: Option<bool>,
) -> Result<(), NoError> {
    Request::of(ctx).answer(private != Some(false), |asker| answers::help(asker, topic, 0)).await;
    Ok(())
}
