//! From a typed line to its odds, its roll or its place in a comparison.

use super::asked::{Asked, rankable};
use super::grid::{self, Ranged};
use super::rejection::Rejection;
use crate::engine::{Stop, Table};
use crate::exact::{Budget, DiceSource};
use crate::line::{Cause, Presets};
use crate::report::{Advice, Basis, Grid, Odds, Ranking, Roll};

pub const MAX_COMPARED: usize = 24;

/// What `odds` and `compare` give: a table if there are ranges.
pub enum Answer<T> {
    Single(T),
    Table(Box<Grid>),
}

pub fn odds(line: &str, presets: &Presets, budget: &Budget) -> Result<Odds, Rejection> {
    let asked = Asked::read(line, presets, budget)?;
    asked.odds(budget).map_err(|refusal| asked.reject(refusal))
}

/// As [`odds`], or a table if the line has ranges.
pub fn answer(line: &str, presets: &Presets, budget: &Budget) -> Result<Answer<Odds>, Rejection> {
    match Asked::typed(line, presets, budget)? {
        asked if asked.ranges.is_empty() => {
            asked.odds(budget).map(Answer::Single).map_err(|refusal| asked.reject(refusal))
        }
        first => Ok(Answer::Table(Box::new(grid::answer(&[Ranged { first }], None, presets, budget)?))),
    }
}

pub fn advise(line: &str, presets: &Presets, budget: &Budget) -> Result<Advice, Rejection> {
    let asked = Asked::read(line, presets, budget)?;
    let odds = asked.odds(budget).map_err(|refusal| asked.reject(refusal))?;
    let strategy = budget.scratch(|| asked.question.strategy(budget)).map_err(|refusal| asked.reject(refusal))?;
    Ok(Advice { odds, strategy })
}

pub fn roll(line: &str, presets: &Presets, dice: &mut dyn DiceSource, budget: &Budget) -> Result<Roll, Rejection> {
    let asked = Asked::read(line, presets, budget)?;
    let mut table = Table::with_best_play(dice);
    let outcome = budget.scratch(|| asked.question.roll(&mut table, budget)).map_err(|stop| match stop {
        Stop::Refused(refusal) => asked.reject(refusal),
        Stop::Waiting(_) => unreachable!("best play never waits"),
    })?;
    Ok(asked.finish(table.steps, outcome, budget))
}

/// The lines in some fields, each of which may hold several split by `;`.
pub fn split_lines(fields: impl IntoIterator<Item = String>) -> Vec<String> {
    let lines = |field: String| field.split(';').map(|line| line.trim().to_owned()).collect::<Vec<_>>();
    fields.into_iter().flat_map(lines).filter(|line| !line.is_empty()).collect()
}

/// Reads every line before working on any, so that a slip in the last is refused at once.
pub fn compare(
    lines: &[String],
    by: Option<Basis>,
    presets: &Presets,
    budget: &Budget,
) -> Result<Answer<Ranking>, Rejection> {
    if !(2..=MAX_COMPARED).contains(&lines.len()) {
        let problem = format!("A comparison takes 2 to {MAX_COMPARED} lines, not {}.", lines.len());
        return Err(Cause::PastLimit.because(problem, "Give each line its own field, or split them with `;`.").into());
    }
    let read = lines.iter().enumerate().map(|(index, line)| {
        Ok(Ranged { first: Asked::typed(line, presets, budget).map_err(|rejection| rejection.in_line(index))? })
    });
    let read: Vec<Ranged> = read.collect::<Result<_, Rejection>>()?;
    if read.iter().any(|line| !line.first.ranges.is_empty()) {
        return Ok(Answer::Table(Box::new(grid::answer(&read, by, presets, budget)?)));
    }
    let answered = read.into_iter().zip(lines).enumerate().map(|(index, (Ranged { first }, line))| {
        let odds = first.odds(budget).and_then(|odds| rankable(odds, by));
        Ok((line.to_owned(), odds.map_err(|refusal| first.reject(refusal).in_line(index))?))
    });
    Ok(Answer::Single(Ranking::new(answered.collect::<Result<_, Rejection>>()?, by)))
}

#[cfg(test)]
mod tests;
