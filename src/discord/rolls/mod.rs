//! Rolls, which stop at each of their players' choices.

mod author;
mod consent;
mod controls;
pub mod entered;
mod fairness;
mod message;
pub mod secret;

pub use self::author::RollAuthor;
pub use self::consent::accept;
pub use self::controls::Press;
use self::controls::{Intent, RollMoment};
pub use self::fairness::{passed_on, repeated, reveal};
use self::message::RollMessage;
use super::reply::{Failure, Reply};
use super::request::Asker;
use crate::line::{Cause, Refusal};
use crate::report::Side;
use crate::service::live::{self, LiveRoll, best_from_here};
use crate::store::{RollId, RollTerms, StoredRoll, UserId};

/// `terms` are those of the roll that this one repeats, if there is one.
pub async fn start(asker: Asker, line: String, mut terms: RollTerms, author: RollAuthor) -> Result<Reply, Failure> {
    if terms.opponent.is_some() && asker.is_kept_private {
        let problem = "Here Discord shows my replies only to you, so your opponent could not see the roll.";
        let fix = "Leave out `opponent`, or ask a moderator to add me to the server or to allow Use External Apps.";
        return Err(Cause::Impossible.because(problem, fix).into());
    }
    terms.hides_hints |= asker.league.hides_hints;
    if !author.private
        && let Some(reply) = entered::start(&asker, &line, terms.hides_hints, None).await?
    {
        return Ok(reply);
    }
    let (id, seed) = (RollId(rand::random()), rand::random());
    let mut roll = StoredRoll {
        user: asker.caller.user,
        line,
        typed: None,
        seed,
        moves: Vec::new(),
        best_play_lasts: None,
        terms,
    };
    let mut played = match replay(&asker, &mut roll).await {
        // Whether best play needs the heavy lane can depend on the dice, so a full lane must not end the roll.
        Err(Failure::Busy(_)) => {
            roll.best_play_lasts = Some(0);
            replay(&asker, &mut roll).await?
        }
        Err(Failure::Refused(refused)) if !author.private => {
            return consent::request(&asker, &roll.line, terms, &refused).await.ok_or(Failure::Refused(refused));
        }
        played => played?,
    };
    roll.terms = fairness::counted(&asker, id, terms, author.private).await;
    if let LiveRoll::Waiting(pause, _) = &played {
        // The canonical line has no presets, so changing one cannot change the roll.
        (roll.line, roll.typed) = (pause.heading.line.clone(), pause.heading.typed.clone());
        if let Err(error) = asker.bot.store.start_roll(id, &roll).await {
            tracing::error!("the database {error}");
            roll.moves.extend([Side::Attacker, Side::Defender].map(|side| best_from_here(side).to_owned()));
            played = replay(&asker, &mut roll).await?;
            if let LiveRoll::Done(done) = &mut played {
                done.heading.notes.push("I cannot keep a roll waiting just now, so I made the best moves.".to_owned());
            }
        }
    }
    let message = RollMessage { asker: &asker, roll: &roll, moment: RollMoment { id, step: 0 }, author: &author };
    Ok(message.reply(played, None, terms.opponent))
}

/// Makes the move that was picked. A press that comes too late only shows the roll as it now stands.
pub async fn press(mut asker: Asker, press: Press, author: RollAuthor) -> Result<Reply, Failure> {
    if let Some(reply) = entered::press(&asker, &press).await? {
        return Ok(reply);
    }
    let (store, id, presser) = (&asker.bot.store.clone(), press.place.id, asker.caller.user);
    let load = async || {
        let found = store.roll(id).await.map_err(Failure::Store)?;
        found.ok_or_else(|| {
            Failure::from(Cause::Impossible.because("This roll has expired.", "Start another with `/roll`."))
        })
    };
    let mut roll = load().await?;
    require_player(&roll, presser)?;
    asker.on_shelves_of = Some(roll.user);
    let (mut played, mut open, made) = (replay(&asker, &mut roll).await?, None, roll.moves.len());
    if let LiveRoll::Waiting(pause, _) = &played
        && press.place.step == made
    {
        let intent = if message::player(&roll, pause.choice.side) == presser {
            press.intent(&pause.choice, roll.terms.hides_hints)?
        } else if author.private {
            // Discord has made the message private, so the opponent can never press.
            Intent::Make(best_from_here(Side::Defender).to_owned())
        } else {
            return Err(out_of_turn().into());
        };
        match intent {
            Intent::Open(group) => open = Some(group),
            Intent::Make(words) => {
                roll.moves.push(words);
                played = replay(&asker, &mut roll).await?;
                let is_finished = matches!(played, LiveRoll::Done(_));
                if !store.advance_roll(id, &roll, made, is_finished).await.map_err(Failure::Store)? {
                    roll = load().await?;
                    played = replay(&asker, &mut roll).await?;
                }
            }
        }
    }
    let moment = RollMoment { id, step: roll.moves.len() };
    Ok(RollMessage { asker: &asker, roll: &roll, moment, author: &author }.reply(played, open, None))
}

fn out_of_turn() -> Refusal {
    Cause::Impossible.because("It is the other player's move.", "Wait for them to make it.")
}

fn require_player(roll: &StoredRoll, user: UserId) -> Result<(), Refusal> {
    let problem = match roll.terms.opponent {
        opponent if roll.user == user || opponent == Some(user) => return Ok(()),
        None => "Only whoever started this roll can play it.",
        Some(_) => "Only whoever started this roll and their opponent can play it.",
    };
    Err(Cause::Impossible.because(problem, "Start your own with `/roll`."))
}

/// Also notes in `roll` where best play has ended, if it has.
async fn replay(asker: &Asker, roll: &mut StoredRoll) -> Result<LiveRoll, Failure> {
    let (lines, copy) = ([roll.typed.clone().unwrap_or(roll.line.clone())], roll.clone());
    let played = asker.compute(&lines, move |library, budget| Ok(live::play(&copy, library, budget)?)).await?;
    if let LiveRoll::Waiting(_, best_play_lasts) = played {
        roll.best_play_lasts = best_play_lasts;
    }
    Ok(played)
}
