//! A roll in which players make the choices. It is replayed from its seed after every move, so the same moves always
//! give the same dice.

use super::problem::Problem;
use super::random::RandomDice;
use super::{hazard, next, rollable};
use crate::engine::{Player, Stop, Table};
use crate::exact::Budget;
use crate::line::Cause;
use crate::read::RefusedLine;
use crate::read::{Library, Reader};
use crate::report::{Choice, Decision, Outcome, Pause, Roll, Side, Step, Verdict};
use crate::store::StoredRoll;

/// Stands among a roll's moves for "the best move for this side, from here on".
pub const fn best_from_here(side: Side) -> &'static str {
    match side {
        Side::Attacker => "",
        Side::Defender => "*",
    }
}

pub enum LiveRoll {
    Done(Box<Roll>),
    /// With how many steps best play has lasted for, if it has ended. That is to be stored with the roll.
    Waiting(Box<Pause>, Option<u32>),
}

/// Makes the stored moves again.
struct Replay<'a> {
    /// Their ids, the next one last.
    left: Vec<&'a str>,
    /// Whether one of them was not among the moves of its choice.
    is_lost: bool,
}

impl Player for Replay<'_> {
    fn pick(&mut self, choice: &Choice) -> Option<usize> {
        let id = self.left.pop()?;
        let place = choice.moves.iter().position(|each| each.id == id);
        self.is_lost = place.is_none();
        place
    }

    fn hands_over(&mut self, side: Side) -> bool {
        let markers = [Side::Attacker, Side::Defender].map(best_from_here);
        let mut next = (0..self.left.len()).rev().take_while(|&place| markers.contains(&self.left[place]));
        next.find(|&place| self.left[place] == best_from_here(side)).map(|place| self.left.remove(place)).is_some()
    }
}

/// Plays a roll through its moves, and stops at the next choice.
pub fn play(roll: &StoredRoll, library: &Library, budget: &Budget) -> Result<LiveRoll, RefusedLine> {
    let has_opponent = roll.terms.opponent.is_some();
    let reader = Reader { library, budget };
    let mut problem = match &roll.typed {
        // With its units written out, the line may be longer than one that is typed.
        Some(_) => Problem::of(reader.exact(&roll.line)?, budget)?,
        None => rollable::read(&roll.line, has_opponent, reader)?,
    };
    problem.heading.typed = roll.typed.clone().or(problem.heading.typed);
    let (steps, outcome) = match replay(&problem, roll, budget)? {
        Replayed::Waiting(pause, best_play_lasts) => return Ok(LiveRoll::Waiting(pause, best_play_lasts)),
        Replayed::Done { steps, outcome, .. } => (steps, *outcome),
    };
    let leaves_defence = outcome.is_partial || (!roll.moves.is_empty() && problem.lineup.target.is_none());
    let mut done = problem.finish(steps, outcome, problem.quick_odds(budget).as_ref());
    done.heading.notes.extend(leaves_defence.then(|| "Any defence is your opponent's to play.".to_owned()));
    done.luck.take_if(|_| roll.terms.hides_hints);
    // The names that it was typed with may mean something else by now.
    let retyped = roll.typed.as_ref().and_then(|typed| rollable::read(typed, has_opponent, reader).ok());
    let named = retyped.as_ref().unwrap_or(&problem);
    let named = Some(named).filter(|it| it.reading.query.has_units() && it.heading.line == problem.heading.line);
    done.next = next::after(&problem, named, &done.outcome, reader);
    Ok(LiveRoll::Done(Box::new(done)))
}

pub(super) enum Replayed {
    /// It has no `decisions` if best play was too large for any of it.
    Done { steps: Vec<Step>, outcome: Box<Outcome>, decisions: Option<Vec<Decision>>, has_backfired: bool },
    /// As in [`LiveRoll`].
    Waiting(Box<Pause>, Option<u32>),
}

/// Rolls `problem` with the dice and the moves of `roll`.
pub(super) fn replay(problem: &Problem, roll: &StoredRoll, budget: &Budget) -> Result<Replayed, RefusedLine> {
    let mut replay = Replay { left: roll.moves.iter().rev().map(String::as_str).collect(), is_lost: false };
    let mut dice = RandomDice::from_seed(roll.seed);
    let mut table = Table::live(&mut dice, &mut replay);
    if roll.terms.opponent.is_some() || problem.question.is_defence_alone() {
        table = table.with_defender();
    }
    (table.leaves_defence, table.best_play_lasts) = (true, roll.best_play_lasts);
    let played = budget.scratch(|| problem.question.roll(&mut table, budget));
    let Table { mut steps, decisions, best_play_lasts, .. } = table;
    match played {
        _ if replay.is_lost => {
            Err(Cause::Impossible.because("This roll began under other rules.", "Roll again.").into())
        }
        Ok(outcome) => {
            let tests = hazard::tests(problem, &mut dice);
            let has_backfired = tests.iter().flat_map(|it| &it.dice).any(|die| die.verdict == Some(Verdict::Failure));
            steps.extend(tests);
            let decisions = best_play_lasts.is_none().then_some(decisions);
            Ok(Replayed::Done { steps, outcome: Box::new(outcome), decisions, has_backfired })
        }
        Err(Stop::Waiting(mut choice)) => {
            if roll.terms.hides_hints {
                choice.conceal();
            }
            let (has_goal, heading) = (problem.lineup.goal.is_some(), problem.noted_heading());
            let pause = Pause { has_goal, heading, steps, choice: *choice, typed_dice: problem.typed_dice.clone() };
            Ok(Replayed::Waiting(Box::new(pause), best_play_lasts))
        }
        Err(Stop::Refused(refusal)) => Err(problem.refuse(refusal)),
    }
}
