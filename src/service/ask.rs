//! From a typed line to its odds, its advice or its roll.

use super::problem::Problem;
use super::{grid, hazard, switches};
use crate::engine::{Stop, Table};
use crate::exact::{Budget, DiceSource};
use crate::line::{Cause, Span, lex};
use crate::read::{Library, Reader, RefusedLine, Sign, has_sign};
use crate::report::{Advice, Grid, Heading, Length, Odds, Roll};

/// What `odds`, `advise` and `compare` give: a table if there are ranges.
pub enum Answer<T> {
    Single(T),
    Table(Box<Grid>),
}

pub fn odds(line: &str, library: &Library, budget: &Budget) -> Result<Odds, RefusedLine> {
    let problem = Problem::single(line, Reader { library, budget })?;
    problem.odds(budget).map_err(|refusal| problem.refuse(refusal))
}

/// As [`odds`], or a table if the line has ranges.
#[cfg(any(fuzzing, test))]
pub fn answer(line: &str, library: &Library, budget: &Budget) -> Result<Answer<Odds>, RefusedLine> {
    answer_to(&Problem::typed(line, Reader { library, budget })?, budget)
}

/// The same, with the switches of an answer of that `length`.
pub fn answer_with_switches(
    line: &str,
    length: Length,
    library: &Library,
    budget: &Budget,
) -> Result<Answer<Odds>, RefusedLine> {
    let problem = Problem::typed(line, Reader { library, budget })?;
    let mut answer = answer_to(&problem, budget)?;
    if let Answer::Single(odds) = &mut answer {
        odds.switches = switches::weighed(&problem, odds, length, budget);
    }
    Ok(answer)
}

fn answer_to(problem: &Problem, budget: &Budget) -> Result<Answer<Odds>, RefusedLine> {
    if problem.has_ranges() {
        return Ok(Answer::Table(Box::new(grid::answer(std::slice::from_ref(problem), None, budget)?)));
    }
    problem.odds(budget).map(Answer::Single).map_err(|refusal| problem.refuse(refusal))
}

/// How a line is read, with nothing worked out.
pub fn reading(line: &str, library: &Library, budget: &Budget) -> Result<Heading, RefusedLine> {
    Ok(Problem::typed(line, Reader { library, budget })?.noted_heading())
}

/// A line for the same question that needs no list and no preset, unless it has ranges.
pub fn stats_line(line: &str, library: &Library, budget: &Budget) -> Result<String, RefusedLine> {
    let problem = Problem::typed(line, Reader { library, budget })?;
    Ok(if problem.has_ranges() { problem.reading.line() } else { problem.heading.line })
}

/// Whether `line` was `refused` for a name after its `vs`, which some other list might have.
pub fn lacks_its_target(line: &str, refused: &RefusedLine) -> bool {
    let tokens = lex(line).map(|lexed| lexed.tokens).unwrap_or_default();
    let versus = (0..tokens.len()).find(|&at| has_sign(&tokens[at..], Sign::Versus).is_some());
    let is_after = |(span, versus): (Span, usize)| span.start >= tokens[versus].span.end;
    matches!(refused.refusal.cause, Cause::Unreadable | Cause::Incomplete)
        && refused.refusal.span.zip(versus).is_some_and(is_after)
}

/// With ranges, a map of the best first move.
pub fn advise(line: &str, library: &Library, budget: &Budget) -> Result<Answer<Advice>, RefusedLine> {
    let problem = Problem::typed(line, Reader { library, budget })?;
    if problem.has_ranges() {
        return Ok(Answer::Table(Box::new(grid::answer(&[problem], None, budget)?.with_plays())));
    }
    let odds = problem.odds(budget).map_err(|refusal| problem.refuse(refusal))?;
    let strategy = budget.scratch(|| problem.question.strategy(budget)).map_err(|refusal| problem.refuse(refusal))?;
    Ok(Answer::Single(Advice { odds, strategy }))
}

pub fn roll(line: &str, library: &Library, dice: &mut dyn DiceSource, budget: &Budget) -> Result<Roll, RefusedLine> {
    let problem = super::rollable::read(line, false, Reader { library, budget })?;
    let mut table = Table::with_best_play(dice);
    let outcome = budget.scratch(|| problem.question.roll(&mut table, budget)).map_err(|stop| match stop {
        Stop::Refused(refusal) => problem.refuse(refusal),
        Stop::Waiting(_) => unreachable!("best play never waits"),
    })?;
    let mut steps = table.steps;
    steps.extend(hazard::tests(&problem, dice));
    let next = super::next::after(&problem, None, &outcome, Reader { library, budget });
    Ok(Roll { next, ..problem.finish(steps, outcome, problem.quick_odds(budget).as_ref()) })
}

#[cfg(test)]
mod tests;
