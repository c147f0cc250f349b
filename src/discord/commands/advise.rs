use super::complete::line;
use crate::discord::ask::Ask;
use crate::discord::bot::{Context, NoError};
use crate::discord::request::Request;
use crate::discord::rolls::RollAuthor;

/// The best move for the dice as they fell, or the plan before the roll
#[poise::command(slash_command)]
pub async fn advise(
    ctx: Context<'_>,
    #[description = "Your line, with any dice already rolled (see /help)"]
    #[autocomplete = "line"]
    dice: String,
    #[description = "Show the advice only to you"] private: Option<bool>,
) -> Result<(), NoError> {
    let author = RollAuthor::of_command(private);
    Request::of(ctx).answer(author.private, |asker| Ask::Advise(dice).answer(asker, author)).await;
    Ok(())
}
