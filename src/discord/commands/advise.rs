use super::complete::line;
use crate::discord::answers;
use crate::discord::bot::{Context, NoError};
use crate::discord::request::Request;

/// The best move for the dice as they fell, or the plan before the roll
#[poise::command(slash_command)]
pub async fn advise(
    ctx: Context<'_>,
    #[description = "Your line, with any dice already rolled (see /help)"]
    #[autocomplete = "line"]
    dice: String,
    #[description = "Show the advice only to you"] private: Option<bool>,
) -> Result<(), NoError> {
    Request::of(ctx).answer(private == Some(true), |asker| answers::advice(asker, dice)).await;
    Ok(())
}
