//! From several typed lines to their ranking, or to a map of which one wins where.

use super::ask::Answer;
use super::grid;
use super::problem::{Problem, rankable};
use crate::exact::Budget;
use crate::line::{Cause, Part, Span, one_line, quote};
use crate::lists::at_most;
use crate::query::{Element, Query, Section};
use crate::read::{Fix, Library, Reader, RefusedLine};
use crate::report::{Crosstable, RankBy, Ranking, Subject};

pub const MAX_COMPARED: usize = 24;

/// Lines to be set side by side.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Contest {
    pub lines: Vec<String>,
    pub by: Option<RankBy>,
    /// What follows `vs` in every line.
    pub target: Option<String>,
    /// For lines that were read out of one question, what was assumed of each.
    notes: Vec<Vec<String>>,
}

impl Contest {
    /// Each of `fields` may hold several lines, split by `;`.
    pub fn new(fields: impl IntoIterator<Item = String>, by: Option<RankBy>, target: Option<String>) -> Self {
        let lines = |field: String| field.split(';').map(|line| line.trim().to_owned()).collect::<Vec<_>>();
        let lines = fields.into_iter().flat_map(lines).filter(|line| !line.is_empty()).collect();
        let target = target.map(|target| one_line(&target)).filter(|target| !target.is_empty());
        Self { lines, by, target, notes: Vec::new() }
    }

    pub(super) fn with_notes(noted_lines: Vec<(String, Vec<String>)>) -> Self {
        let (lines, notes) = noted_lines.into_iter().unzip();
        Self { lines, by: None, target: None, notes }
    }

    /// It may give several, split by `;`.
    pub fn targets(&self) -> Vec<&str> {
        self.target
            .iter()
            .flat_map(|target| target.split(';'))
            .map(str::trim)
            .filter(|target| !target.is_empty())
            .collect()
    }

    /// All that was typed, any of which may name presets.
    pub fn texts(&self) -> Vec<String> {
        self.lines.iter().cloned().chain(self.targets().into_iter().map(str::to_owned)).collect()
    }

    /// The line at `place` as a question of its own, with the shared target written in.
    pub fn whole_line(&self, place: usize, library: &Library, budget: &Budget) -> Result<Option<String>, RefusedLine> {
        let Some(line) = self.lines.get(place) else { return Ok(None) };
        let problem = self.read(line, Reader { library, budget })?;
        Ok(Some(if problem.has_ranges() { problem.reading.line() } else { problem.heading.line }))
    }

    /// The comparison with one of the fixes that were offered for the line at `place`.
    pub fn fixed(mut self, place: usize, fix: String) -> Option<Self> {
        let line = self.lines.get_mut(place)?;
        match (&mut self.target, fix.strip_prefix(Part::Target.keyword())) {
            (Some(target), Some(words)) => *target = words.to_owned(),
            _ => *line = fix,
        }
        Some(self)
    }

    fn read(&self, line: &str, reader: Reader) -> Result<Problem, RefusedLine> {
        let Some(&target) = self.targets().first() else { return Problem::typed(line, reader) };
        let reading = reader.against(line, target).map_err(|refused| match reader.fragment(line) {
            Ok(own) if own.query.has_target() => {
                let span = own.query.target.as_ref().map(|target| target.span).unwrap_or_default();
                own.refuse(Cause::Impossible.at(
                    span,
                    "It has a target of its own.",
                    "Take it out, or leave out `target`.",
                ))
            }
            _ => with_half_fixes(refused),
        })?;
        Problem::of(reading, reader.budget)
    }
}

/// The fixes of `refused` are for a line and the shared target together. This keeps the half of each that is at fault.
fn with_half_fixes(mut refused: RefusedLine) -> RefusedLine {
    let target_start = refused.faults.target_start.unwrap_or(0);
    let is_targets = |span: Span| span.start >= target_start;
    let faults = refused.faults.parts.clone();
    let half = |Fix { query, .. }: Fix| {
        // A goal or a cost may have come with either.
        let (theirs, own): (Vec<Element>, _) =
            query.goal.iter().flat_map(|it| it.elements.clone()).partition(|it| is_targets(it.span()));
        let goal = |elements: Vec<Element>| (!elements.is_empty()).then(|| Section::of(elements));
        let query = match faults.iter().all(|part| *part == Part::Target) {
            true => Query { attacks: Vec::new(), goal: goal(theirs), label: None, ..query },
            false => {
                Some(Query { target: None, goal: goal(own), ..query }).filter(|_| !faults.contains(&Part::Target))?
            }
        };
        Some(Fix { line: if query.attacks.is_empty() { query.body() } else { query.to_string() }, query })
    };
    let mut halves: Vec<Fix> = Vec::new();
    for fix in std::mem::take(&mut refused.fixes).into_iter().filter_map(half) {
        halves.extend(halves.iter().all(|known| known.line != fix.line).then_some(fix));
    }
    RefusedLine { fixes: halves, ..refused }
}

/// Reads every line before working on any, so that a slip in the last is refused at once.
pub fn compare(contest: &Contest, library: &Library, budget: &Budget) -> Result<Answer<Ranking>, RefusedLine> {
    let Contest { lines, by, target, notes } = contest;
    if !(2..=MAX_COMPARED).contains(&lines.len()) {
        let problem = format!("A comparison takes 2 to {MAX_COMPARED} lines, not {}.", lines.len());
        return Err(Cause::PastLimit.because(problem, "Give each line its own field, or split them with `;`.").into());
    }
    let mut read = Vec::new();
    for (index, line) in lines.iter().enumerate() {
        read.push(contest.read(line, Reader { library, budget }).map_err(|refused| refused.in_line(index))?);
    }
    for (problem, notes) in read.iter_mut().zip(notes) {
        problem.heading.notes.splice(..0, notes.iter().cloned());
    }
    if read.iter().any(Problem::has_ranges) {
        let mut grid = grid::answer(&read, *by, budget)?;
        if let (Subject::Several(ranking), Some(_)) = (&mut grid.subject, target) {
            let odds = ranking.entrants.drain(..).map(|entrant| entrant.odds);
            let named = lines.iter().cloned().zip(odds).collect();
            *ranking = Ranking { target: target.clone(), ..Ranking::new(named, *by) };
        }
        return Ok(Answer::Table(Box::new(grid)));
    }
    let mut answered = Vec::new();
    for (index, (problem, line)) in read.into_iter().zip(lines).enumerate() {
        let odds = problem.odds(budget).and_then(|odds| rankable(odds, *by));
        answered.push((line.clone(), odds.map_err(|refusal| problem.refuse(refusal).in_line(index))?));
    }
    let ranking = Ranking::new(answered, *by).with_orders_told_apart(*by);
    Ok(Answer::Single(Ranking { target: target.clone(), ..ranking }))
}

/// A ranking for each target of `contest`, or its only one if it gives no target.
pub fn crosstable(contest: &Contest, library: &Library, budget: &Budget) -> Result<Crosstable, RefusedLine> {
    let mut targets = Vec::from_iter(contest.targets().into_iter().map(Some));
    at_most(MAX_COMPARED, targets.len(), "targets")?;
    targets.resize(targets.len().max(1), None);
    let against = |target: Option<&str>| {
        let own = Contest { target: target.map(str::to_owned), ..contest.clone() };
        // A fix would stand for all the targets.
        let within =
            |refused| RefusedLine { fixes: Vec::new(), ..refused }.within(target.map(quote).unwrap_or_default());
        match compare(&own, library, budget).map_err(within)? {
            Answer::Single(ranking) => Ok(ranking),
            Answer::Table(_) => {
                Err(Cause::Impossible.because("A range needs one target.", "Give one, or no range.").into())
            }
        }
    };
    Ok(Crosstable(targets.into_iter().map(against).collect::<Result<_, RefusedLine>>()?))
}

#[cfg(test)]
mod tests;
