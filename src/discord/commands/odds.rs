use super::complete::line;
use crate::discord::ask::Ask;
use crate::discord::bot::{Context, NoError};
use crate::discord::request::Request;
use crate::discord::rolls::RollAuthor;

/// The exact odds of a line, with a chart
#[poise::command(slash_command)]
pub async fn odds(
    ctx: Context<'_>,
    #[description = "Your line, such as 2d6+3 for 10+ (see /help)"]
    #[autocomplete = "line"]
    dice: String,
    #[description = "Show the answer only to you"] private: Option<bool>,
) -> Result<(), NoError> {
    let author = RollAuthor::of_command(private);
    Request::of(ctx).answer(author.private, |asker| Ask::Odds(dice).answer(asker, author)).await;
    Ok(())
}
