//! From a typed line to its odds, its roll or its place in a comparison.

use super::distinct;
use super::grid::{self, Ranged};
use crate::exact::{Budget, DiceSource, MILLISECOND};
use crate::games::{GAMES, Game, Question, Stop, Table, Understood};
use crate::line::{Cause, Comparison, MAX_LINE_CHARS, PresetName, Presets, Range, Refusal, Shape, one_line, quote};
use crate::report::{Advice, Basis, Grid, Heading, Luck, Odds, Outcome, Ranking, Roll, Step, Text, refusal_text};

pub const MAX_COMPARED: usize = 24;
/// A roll's luck is left out if the odds would take longer than this.
const LUCK_WORK: u64 = 20 * MILLISECOND;

/// A refusal together with the line that it points into.
#[derive(Debug, Clone)]
pub struct Rejection {
    pub line: String,
    pub refusal: Box<Refusal>,
}

impl Rejection {
    pub fn of(line: &str, refusal: Refusal) -> Self {
        Self { line: line.to_owned(), refusal: Box::new(refusal) }
    }

    /// Says which of several lines this is about.
    pub fn within(mut self, place: impl AsRef<str>) -> Self {
        self.refusal.problem = format!("{}: {}", place.as_ref(), self.refusal.problem);
        self
    }

    pub fn text(&self) -> Text {
        refusal_text(&self.line, &self.refusal)
    }
}

impl From<Refusal> for Rejection {
    fn from(refusal: Refusal) -> Self {
        Self::of("", refusal)
    }
}

/// A line that has been read and is ready to answer.
pub(super) struct Asked {
    game: &'static Game,
    pub heading: Heading,
    /// The line as typed, with its game and edition written out.
    pub typed: String,
    points: Option<u32>,
    pub question: Box<dyn Question>,
    pub has_target: bool,
    pub has_goal: bool,
    pub ranges: Vec<Range>,
    pub has_ranged_goal: bool,
    /// The goal, if it is one comparison and cannot change the play.
    pub passive_goal: Option<Comparison>,
}

/// What `odds` and `compare` give: a table if there are ranges.
pub enum Answer<T> {
    Single(T),
    Table(Box<Grid>),
}

pub(super) fn shape(line: &str, picks: &[usize], presets: &Presets) -> Result<Shape, Refusal> {
    Shape::read(line, picks, &GAMES.map(|game| &game.dialect), presets)
}

fn understand(line: &str, picks: &[usize], presets: &Presets, budget: &Budget) -> Result<(Shape, Understood), Refusal> {
    let shape = shape(line, picks, presets)?;
    let understood = (Game::of(&shape).read)(&shape, budget)?;
    Ok((shape, understood))
}

/// Whether `line` means something, if only half a question, with no presets at all.
pub(super) fn reads_alone(line: &str) -> bool {
    understand(line, &[], &Presets::default(), &Budget::request())
        .map_or_else(|refusal| refusal.cause == Cause::Incomplete, |_| true)
}

impl Asked {
    /// Reads a line that must have no range.
    pub fn read(line: &str, presets: &Presets, budget: &Budget) -> Result<Self, Refusal> {
        let asked = Self::read_at(line, &[], presets, budget)?;
        match asked.ranges.first() {
            None => Ok(asked),
            Some(range) => {
                let fix = "Give one number here; `odds` and `compare` make tables.";
                Err(Cause::Impossible.at(range.span, "A range asks for a table.", fix))
            }
        }
    }

    pub fn read_at(line: &str, picks: &[usize], presets: &Presets, budget: &Budget) -> Result<Self, Refusal> {
        let (shape, mut understood) = match understand(line, picks, presets, budget) {
            Ok(read) => read,
            Err(refusal) => match PresetName::new(line) {
                Ok(name) if presets.contains(&name) && !line.contains('$') => {
                    understand(&name.to_string(), picks, presets, budget)
                        .map_err(|refusal| Refusal { span: None, ..refusal })?
                }
                _ => return Err(with_likely_fix(refusal, line, presets, budget)),
            },
        };
        let game = Game::of(&shape);
        let mut points = shape.points.map(|points| format!(", {points} points")).unwrap_or_default();
        let mut cost = shape.points.or(understood.points);
        if let added @ 1.. = shape.added_points {
            points += &format!(", +{added} points");
            if cost.is_none() {
                understood.notes.push(format!("The line has no other known cost, so `+{added} points` is all of it."));
            }
            cost = Some(cost.unwrap_or(0) + added);
        }
        let label = shape.label.as_ref().map(|label| format!(" # {label}")).unwrap_or_default();
        let mut canonical = format!("{}{}{points}{label}", game.prefix(shape.edition()), understood.spelled);
        if canonical.chars().count() > MAX_LINE_CHARS {
            // The line must read back, so one that is this near the limit stays as it was typed.
            if !shape.presets.is_empty() {
                let problem = format!("With its presets written out, the line passes {MAX_LINE_CHARS} characters.");
                return Err(Cause::PastLimit.because(problem, "Shorten it."));
            }
            canonical = one_line(line);
        }
        let goal = shape.goal.as_ref();
        let is_in_goal =
            |range: &Range| goal.is_some_and(|goal| goal.tokens.iter().any(|token| token.span == range.span));
        let typed = match shape.presets.is_empty() {
            true => game.prefix(shape.edition()) + line.chars().skip(shape.body_start).collect::<String>().trim_start(),
            false => line.to_owned(),
        };
        Ok(Self {
            game,
            typed: one_line(&typed),
            has_target: shape.target.is_some(),
            has_goal: goal.is_some(),
            has_ranged_goal: shape.ranges.iter().any(is_in_goal),
            passive_goal: goal
                .and_then(|goal| Comparison::alone(&goal.tokens))
                .filter(|_| !understood.question.plays_for_goal()),
            ranges: shape.ranges,
            points: cost,
            heading: Heading {
                line: canonical,
                label: shape.label,
                reading: understood.reading,
                // Attacks that are alike give the same note.
                notes: distinct(understood.notes),
            },
            question: understood.question,
        })
    }

    /// The places of its ranges, in the order in which they are written.
    pub fn ranges_in_order(&self) -> Vec<usize> {
        let mut order: Vec<usize> = (0..self.ranges.len()).collect();
        order.sort_by_key(|&found| self.ranges[found].span.start);
        order
    }

    /// A roll that has ended, with its luck if that is quick to find.
    pub fn finish(self, steps: Vec<Step>, outcome: Outcome, budget: &Budget) -> Roll {
        let analysis = budget.within(LUCK_WORK, || self.question.odds(budget));
        let luck = analysis.ok().and_then(|analysis| Luck::of(outcome.result, &analysis));
        Roll { luck, heading: self.heading, steps, outcome }
    }

    pub fn with_hint(&self, mut refusal: Refusal) -> Refusal {
        if refusal.cause == Cause::OverBudget {
            refusal.fix = self.game.shrink_hint.to_owned();
        }
        refusal
    }

    pub fn odds(&self, budget: &Budget) -> Result<Odds, Refusal> {
        let analysis = budget.scratch(|| self.question.odds(budget)).map_err(|refusal| self.with_hint(refusal))?;
        analysis.measure.dist.claim(budget).map_err(|exhausted| self.with_hint(exhausted.into()))?;
        Ok(Odds { heading: self.heading.clone(), analysis, points: self.points })
    }
}

/// Improves the fix for a line that lacks its game's name, misspells it, or is nearly a preset's.
fn with_likely_fix(mut refusal: Refusal, line: &str, presets: &Presets, budget: &Budget) -> Refusal {
    if refusal.cause != Cause::Unreadable || shape(line, &[], presets).map_or(true, |shape| shape.game.is_some()) {
        return refusal;
    }
    let line = line.trim();
    let names = || GAMES.iter().flat_map(|game| game.dialect.names.iter().copied());
    let (first, rest) = line.split_once(' ').unwrap_or((line, ""));
    let respelled = crate::line::nearest(&first.to_lowercase(), names()).map(|name| format!("{name} {rest}"));
    let prefixed = GAMES.iter().filter_map(|game| Some(format!("{} {line}", game.dialect.names.first()?)));
    let sound = |line: &String| {
        understand(line, &[], presets, budget).map_or_else(|refusal| refusal.cause == Cause::Incomplete, |_| true)
    };
    if let Some(fixed) = respelled.into_iter().chain(prefixed).find(sound) {
        refusal.fix = format!("Did you mean {}?", quote(fixed.trim()));
    } else if let Some(near) = PresetName::new(line).ok().and_then(|name| presets.nearest(name.as_str())) {
        refusal.fix = format!("Did you mean {}?", quote(format!("${near}")));
    }
    refusal
}

pub fn odds(line: &str, presets: &Presets, budget: &Budget) -> Result<Odds, Rejection> {
    Asked::read(line, presets, budget)
        .and_then(|asked| asked.odds(budget))
        .map_err(|refusal| Rejection::of(line, refusal))
}

/// As [`odds`], or a table if the line has ranges.
pub fn answer(line: &str, presets: &Presets, budget: &Budget) -> Result<Answer<Odds>, Rejection> {
    let reject = |refusal| Rejection::of(line, refusal);
    match Asked::read_at(line, &[], presets, budget).map_err(reject)? {
        asked if asked.ranges.is_empty() => asked.odds(budget).map(Answer::Single).map_err(reject),
        first => Ok(Answer::Table(Box::new(grid::answer(&[Ranged { line, first }], None, presets, budget)?))),
    }
}

pub fn advise(line: &str, presets: &Presets, budget: &Budget) -> Result<Advice, Rejection> {
    let advice = Asked::read(line, presets, budget).and_then(|asked| {
        let odds = asked.odds(budget)?;
        let strategy =
            budget.scratch(|| asked.question.strategy(budget)).map_err(|refusal| asked.with_hint(refusal))?;
        Ok(Advice { odds, strategy })
    });
    advice.map_err(|refusal| Rejection::of(line, refusal))
}

pub fn roll(line: &str, presets: &Presets, dice: &mut dyn DiceSource, budget: &Budget) -> Result<Roll, Rejection> {
    let reject = |refusal| Rejection::of(line, refusal);
    let asked = Asked::read(line, presets, budget).map_err(reject)?;
    let mut table = Table::with_best_play(dice);
    let outcome = budget.scratch(|| asked.question.roll(&mut table, budget)).map_err(|stop| match stop {
        Stop::Refused(refusal) => reject(asked.with_hint(refusal)),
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
        let first = Asked::read_at(line, &[], presets, budget).map_err(|refusal| within_line(index, line, refusal))?;
        Ok(Ranged { line, first })
    });
    let read: Vec<Ranged> = read.collect::<Result<_, Rejection>>()?;
    if read.iter().any(|line| !line.first.ranges.is_empty()) {
        return Ok(Answer::Table(Box::new(grid::answer(&read, by, presets, budget)?)));
    }
    let answered = read.into_iter().enumerate().map(|(index, Ranged { line, first })| {
        let odds = first.odds(budget).and_then(|odds| rankable(odds, by));
        Ok((line.to_owned(), odds.map_err(|refusal| within_line(index, line, refusal))?))
    });
    Ok(Answer::Single(Ranking::new(answered.collect::<Result<_, Rejection>>()?, by)))
}

/// Passes on `odds` if they can be ranked by what was asked for.
pub(super) fn rankable(odds: Odds, by: Option<Basis>) -> Result<Odds, Refusal> {
    by.map_or(Ok(()), |basis| basis.check(&odds)).map(|()| odds)
}

/// The refusal of one of several lines.
pub(super) fn within_line(index: usize, line: &str, refusal: Refusal) -> Rejection {
    Rejection::of(line, refusal).within(format!("Line {}", Ranking::letter(index)))
}

#[cfg(test)]
mod tests;
