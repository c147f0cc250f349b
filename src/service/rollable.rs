//! Reads a line that is to be rolled. A roll asks less of a line than its odds do, and an opponent asks more.

use super::distinct::distinct;
use super::problem::Problem;
use crate::line::Part;
use crate::query::Element;
use crate::read::{Reader, RefusedLine};

pub(super) fn read(line: &str, has_opponent: bool, reader: Reader) -> Result<Problem, RefusedLine> {
    match Problem::single(line, reader) {
        Ok(problem) if has_opponent => Ok(for_an_opponent(&problem, reader).unwrap_or(problem)),
        Ok(problem) => Ok(problem),
        Err(refused) => for_no_target(line, reader).ok_or(refused),
    }
}

/// `None` if the defender has every legal move as it is.
fn for_an_opponent(own: &Problem, reader: Reader) -> Option<Problem> {
    let word = own.game.word(Part::Target, own.game.for_an_opponent?).filter(|_| own.lineup.target.is_some())?;
    let query = if own.reading.query.target.is_some() { own.reading.query.clone() } else { own.written_out() };
    let mut fuller =
        Problem::of(own.reading.edited(query.with(Part::Target, [Element::Word(word)])), reader.budget).ok()?;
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
