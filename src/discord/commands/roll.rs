use crate::discord::request::Request;
use crate::discord::{Context, Never, answers};

/// Roll a line and see how lucky it was
#[poise::command(slash_command)]
pub async fn roll(
    ctx: Context<'_>,
    #[description = "Your line, such as 4d6kh3 (see /help)"] dice: String,
    #[description = "Show the roll only to you"] private: Option<bool>,
) -> Result<(), Never> {
    Request::of(ctx).answer(private == Some(true), |asker| answers::roll(asker, dice, None)).await;
    Ok(())
}
