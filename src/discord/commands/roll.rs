use poise::serenity_prelude::User;

use super::complete::line;
use crate::discord::ask::Ask;
use crate::discord::bot::{Context, NoError};
use crate::discord::request::Request;
use crate::discord::rolls::{RollAuthor, secret};
use crate::line::Cause;
use crate::store::{RollTerms, UserId};

/// Roll a line, making its choices as the dice fall
#[poise::command(slash_command)]
pub async fn roll(
    ctx: Context<'_>,
    #[description = "Your line, such as 4d6kh3 (see /help)"]
    #[autocomplete = "line"]
    dice: String,
    #[description = "Who makes the defender's choices"] opponent: Option<User>,
    #[description = "False hides the best move and all values"] hints: Option<bool>,
    #[description = "Show the roll only to you"] private: Option<bool>,
) -> Result<(), NoError> {
    let roller = RollAuthor::of_command(private);
    let is_bot = opponent.as_ref().is_some_and(|user| user.bot);
    let terms = RollTerms {
        opponent: opponent.map(|user| UserId(user.id.get())),
        hides_hints: hints == Some(false),
        ..RollTerms::default()
    };
    let (private, refuse) = (roller.private, |problem, fix| Err(Cause::Impossible.because(problem, fix).into()));
    let work = |asker| async move {
        match terms.opponent {
            Some(_) if is_bot => {
                refuse("A bot cannot press buttons.", "Leave out `opponent` for a defence by best play.")
            }
            Some(_) if private => {
                refuse("Your opponent could not see a private roll.", "Leave out `private` or `opponent`.")
            }
            _ => Ask::Roll(dice, terms).answer(asker, roller).await,
        }
    };
    Request::of(ctx).answer(private, work).await;
    Ok(())
}

/// A quick roll, or a sentence with rolls in [[ ]]
#[poise::command(slash_command)]
pub async fn r(
    ctx: Context<'_>,
    #[description = "Such as d20+5, or I swing [[d20+5]] for [[1d8+3]]"]
    #[autocomplete = "line"]
    dice: String,
    #[description = "Makes it a secret roll, which only you and this game master can open"] gm: Option<User>,
    #[description = "Show the roll only to you"] private: Option<bool>,
) -> Result<(), NoError> {
    let roller = RollAuthor::of_command(private);
    let (private, refuse) = (roller.private, |problem, fix| Err(Cause::Impossible.because(problem, fix).into()));
    let work = |asker| async move {
        match gm {
            None => Ask::Roll(dice, RollTerms::default()).answer(asker, roller).await,
            Some(gm) if gm.bot => refuse("A bot cannot open a roll.", "Name a person as `gm`, or use `private`."),
            Some(_) if private => refuse("Your game master could not open a private roll.", "Leave out `private`."),
            Some(gm) => secret::make(asker, dice, UserId(gm.id.get())).await,
        }
    };
    Request::of(ctx).answer(private, work).await;
    Ok(())
}
