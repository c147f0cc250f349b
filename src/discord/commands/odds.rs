use super::complete::line;
use crate::chart::View;
use crate::discord::answers;
use crate::discord::bot::{Context, NoError};
use crate::discord::request::Request;

/// The exact odds of a line, with a chart
#[poise::command(slash_command)]
pub async fn odds(
    ctx: Context<'_>,
    #[description = "Your line, such as 2d6+3 for 10+ (see /help)"]
    #[autocomplete = "line"]
    dice: String,
    #[description = "Show the answer only to you"] private: Option<bool>,
) -> Result<(), NoError> {
    Request::of(ctx).answer(private == Some(true), |asker| answers::odds(asker, dice, View::Exactly)).await;
    Ok(())
}
