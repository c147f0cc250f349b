//! A roll that the channel knows was made, and that only its roller and a game master can open.

use crate::discord::buttons::Button;
use crate::discord::reply::{Failure, MESSAGE_CHARS, Reply};
use crate::discord::request::Asker;
use crate::line::Cause;
use crate::report::{Emojis, Line, Style};
use crate::service::{self, RandomDice};
use crate::store::{MOST_SECRET_ROLLS, RollId, SecretRoll, UserId};

/// The rest of a message says whose roll it is.
const ROLL_CHARS: usize = MESSAGE_CHARS - 200;

/// Best play makes any choices, since a pause would show them to the channel.
pub async fn make(asker: Asker, line: String, master: UserId) -> Result<Reply, Failure> {
    if asker.is_kept_private {
        let problem = "Here Discord shows my replies only to you, so your game master could not open the roll.";
        let fix = "Ask a moderator to add me to the server or to allow Use External Apps.";
        return Err(Cause::Impossible.because(problem, fix).into());
    }
    let (lines, seed, hides_hints) = ([line.clone()], rand::random(), asker.league.hides_hints);
    let told = asker.compute(&lines, move |library, budget| {
        let mut roll = service::roll(&line, library, &mut RandomDice::from_seed(seed), budget)?;
        roll.luck.take_if(|_| hides_hints);
        roll.heading.end_as_typed();
        roll.heading.alternatives.clear();
        Ok(roll.brief_within(None, &Emojis::default(), ROLL_CHARS).render_within(Style::Markdown, ROLL_CHARS))
    });
    let (id, roll) = (RollId(rand::random()), SecretRoll { user: asker.caller.user, master, told: told.await? });
    if !asker.bot.store.keep_secret_roll(id, &roll).await.map_err(Failure::Store)? {
        let problem = format!("You have made {MOST_SECRET_ROLLS} secret rolls in a day.");
        return Err(Cause::PastLimit.because(problem, "Roll in public or in private.").into());
    }
    Ok(Reply::new(Line::from("🎲 ").then(whose(&roll))).buttons([Button::Open(id)]))
}

pub async fn open(asker: Asker, id: RollId) -> Result<Reply, Failure> {
    let Some(roll) = asker.bot.store.secret_roll(id).await.map_err(Failure::Store)? else {
        return Err(Cause::Impossible.because("This roll is no longer kept.", "Make another with `/r`.").into());
    };
    if ![roll.user, roll.master].contains(&asker.caller.user) {
        let problem = "Only whoever made this roll and their game master can open it.";
        return Err(Cause::Impossible.because(problem, "Ask one of them.").into());
    }
    Ok(Reply::repeating(&roll.told, whose(&roll).small().into()))
}

fn whose(roll: &SecretRoll) -> Line {
    Line::from("A secret roll by ").person(roll.user.0).prose(", for ").person(roll.master.0)
}
