//! Reads a line that is to be rolled. A roll asks less of a line than its odds do, and an opponent asks more.

use super::distinct::distinct;
use super::problem::Problem;
use crate::exact::Budget;
use crate::line::Part;
use crate::query::Element;
use crate::read::{Reader, RefusedLine};

pub(super) fn read(line: &str, has_opponent: bool, reader: Reader) -> Result<Problem, RefusedLine> {
    let mut problem = match Problem::single(line, reader) {
        Ok(problem) if has_opponent => with_an_opponent(problem, reader.budget),
        Ok(problem) => problem,
        Err(refused) => for_no_target(line, reader).ok_or(refused)?,
    };
    if problem.reading.query.units().any(|it| it.unit.is_in_a_game()) {
        problem
            .heading
            .notes
            .push("Not entered in the game, which takes its players' public attacks on its units.".to_owned());
    }
    Ok(problem)
}

/// The same, with every legal move open to its defender.
pub(super) fn with_an_opponent(problem: Problem, budget: &Budget) -> Problem {
    for_an_opponent(&problem, budget).unwrap_or(problem)
}

/// `None` if the defender has every legal move as it is.
fn for_an_opponent(own: &Problem, budget: &Budget) -> Option<Problem> {
    let word = own.game.word(Part::Target, own.game.for_an_opponent?).filter(|_| own.lineup.target.is_some())?;
    let query = if own.reading.query.target.is_some() { own.reading.query.clone() } else { own.written_out() };
    let mut fuller = Problem::of(own.reading.edited(query.with(Part::Target, [Element::Word(word)])), budget).ok()?;
    if (fuller.is_same_as)(&own.lineup) {
        return None;
    }
    fuller.heading.notes = distinct(own.heading.notes.iter().cloned().chain(fuller.heading.notes));
    fuller.heading.alternatives.clone_from(&own.heading.alternatives);
    fuller.heading.typed.clone_from(&own.heading.typed);
    Some(fuller)
}

/// An attack that lacks only its target, as far as it can be rolled.
fn for_no_target(line: &str, reader: Reader) -> Option<Problem> {
    let half = reader.fragment(line).ok().filter(|half| half.query.last_part() == Part::Attack)?;
    let word = half.game().word(Part::Attack, half.game().for_no_target?)?;
    let whole = half.edited(half.query.clone().with(Part::Attack, [Element::Word(word)]));
    let mut problem = Problem::of(whole, reader.budget).ok()?.without_ranges().ok()?;
    problem.idle_words.clear();
    Some(problem)
}
