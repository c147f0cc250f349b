//! A roll in which the player makes the choices. It is replayed from its seed after every move, so
//! the same moves always give the same dice.

use super::asked::Asked;
use super::random::RandomDice;
use super::rejection::Rejection;
use crate::engine::{Stop, Table};
use crate::exact::Budget;
use crate::line::{Cause, Presets};
use crate::report::{Choice, Pause, Roll};

/// Stands among the moves for "the best move, from here on".
pub const BEST_FROM_HERE: &str = "";

pub enum LiveRoll {
    Done(Roll),
    Waiting(Pause),
}

/// Plays `line` through `moves`, which are ids, and stops at the next choice.
pub fn play(
    line: &str,
    presets: &Presets,
    seed: [u8; 32],
    moves: &[String],
    budget: &Budget,
) -> Result<LiveRoll, Rejection> {
    let asked = Asked::read(line, presets, budget)?;
    let (mut left, mut is_lost) = (moves.iter().peekable(), false);
    let mut player = |choice: &Choice| match left.next_if(|id| *id != BEST_FROM_HERE) {
        Some(id) => {
            let place = choice.moves.iter().position(|each| each.id == *id);
            is_lost = place.is_none();
            place
        }
        None => left.peek().map(|_| 0),
    };
    let mut dice = RandomDice::from_seed(seed);
    let mut table = Table::live(&mut dice, &mut player);
    let (played, steps) = (budget.scratch(|| asked.question.roll(&mut table, budget)), table.steps);
    match played {
        _ if is_lost => Err(Cause::Impossible.because("This roll began under other rules.", "Roll again.").into()),
        Ok(outcome) => {
            let leaves_defence = !moves.is_empty() && !asked.has_target;
            let mut roll = asked.finish(steps, outcome, budget);
            if leaves_defence {
                roll.heading.notes.push("Any defence is your opponent's to play.".to_owned());
            }
            Ok(LiveRoll::Done(roll))
        }
        Err(Stop::Waiting(choice)) => {
            Ok(LiveRoll::Waiting(Pause { has_goal: asked.has_goal, heading: asked.noted_heading(), steps, choice }))
        }
        Err(Stop::Refused(refusal)) => Err(asked.reject(refusal)),
    }
}
