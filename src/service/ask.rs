//! From a typed line to its odds, its roll or its place in a comparison.

use std::collections::HashSet;

use crate::exact::{Budget, DiceSource, MILLISECOND};
use crate::games::{GAMES, Game, Question, Stop, Table, Understood};
use crate::line::{Cause, MAX_LINE_CHARS, PresetName, Presets, Refusal, Shape, quote};
use crate::report::{Heading, Luck, Odds, Ranking, Roll, Text, refusal_text};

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
struct Asked {
    game: &'static Game,
    heading: Heading,
    points: Option<u32>,
    question: Box<dyn Question>,
}

pub(super) fn shape(line: &str, presets: &Presets) -> Result<Shape, Refusal> {
    Shape::read(line, &GAMES.map(|game| &game.dialect), presets)
}

fn understand(line: &str, presets: &Presets, budget: &Budget) -> Result<(Shape, Understood), Refusal> {
    let shape = shape(line, presets)?;
    let understood = (Game::of(&shape).read)(&shape, budget)?;
    Ok((shape, understood))
}

/// Whether `line` means something, if only half a question, with no presets at all.
pub(super) fn reads_alone(line: &str) -> bool {
    understand(line, &Presets::default(), &Budget::request())
        .map_or_else(|refusal| refusal.cause == Cause::Incomplete, |_| true)
}

impl Asked {
    fn read(line: &str, presets: &Presets, budget: &Budget) -> Result<Self, Refusal> {
        let (shape, understood) = match understand(line, presets, budget) {
            Ok(read) => read,
            Err(refusal) => match PresetName::new(line) {
                Ok(name) if presets.contains(&name) && !line.contains('$') => {
                    understand(&name.to_string(), presets, budget)
                        .map_err(|refusal| Refusal { span: None, ..refusal })?
                }
                _ => return Err(with_likely_fix(refusal, line, presets, budget)),
            },
        };
        let game = Game::of(&shape);
        let points = shape.points.map(|points| format!(", {points} points")).unwrap_or_default();
        let label = shape.label.as_ref().map(|label| format!(" # {label}")).unwrap_or_default();
        let mut canonical = format!("{}{}{points}{label}", game.prefix(shape.edition()), understood.spelled);
        if canonical.chars().count() > MAX_LINE_CHARS {
            // The line must read back, so one that is this near the limit stays as it was typed.
            if !shape.presets.is_empty() {
                let problem = format!("With its presets written out, the line passes {MAX_LINE_CHARS} characters.");
                return Err(Cause::PastLimit.because(problem, "Shorten it."));
            }
            canonical = line.split_whitespace().collect::<Vec<_>>().join(" ");
        }
        Ok(Self {
            game,
            points: shape.points.or(understood.points),
            heading: Heading {
                line: canonical,
                label: shape.label,
                reading: understood.reading,
                notes: distinct(understood.notes),
            },
            question: understood.question,
        })
    }

    fn with_hint(&self, mut refusal: Refusal) -> Refusal {
        if refusal.cause == Cause::OverBudget {
            refusal.fix = self.game.shrink_hint.to_owned();
        }
        refusal
    }

    fn odds(self, budget: &Budget) -> Result<Odds, Refusal> {
        let analysis = budget.scratch(|| self.question.odds(budget)).map_err(|refusal| self.with_hint(refusal))?;
        analysis.measure.dist.claim(budget).map_err(|exhausted| self.with_hint(exhausted.into()))?;
        Ok(Odds { heading: self.heading, analysis, points: self.points })
    }
}

/// Attacks that are alike give the same note, which is said once.
fn distinct(mut notes: Vec<String>) -> Vec<String> {
    let mut seen = HashSet::new();
    notes.retain(|note| seen.insert(note.clone()));
    notes
}

/// Improves the fix for a line that lacks its game's name, misspells it, or is nearly a preset's.
fn with_likely_fix(mut refusal: Refusal, line: &str, presets: &Presets, budget: &Budget) -> Refusal {
    if refusal.cause != Cause::Unreadable || shape(line, presets).map_or(true, |shape| shape.game.is_some()) {
        return refusal;
    }
    let line = line.trim();
    let names = || GAMES.iter().flat_map(|game| game.dialect.names.iter().copied());
    let (first, rest) = line.split_once(' ').unwrap_or((line, ""));
    let respelled = crate::line::nearest(&first.to_lowercase(), names()).map(|name| format!("{name} {rest}"));
    let prefixed = GAMES.iter().filter_map(|game| Some(format!("{} {line}", game.dialect.names.first()?)));
    let sound = |line: &String| {
        understand(line, presets, budget).map_or_else(|refusal| refusal.cause == Cause::Incomplete, |_| true)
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

pub fn roll(line: &str, presets: &Presets, dice: &mut dyn DiceSource, budget: &Budget) -> Result<Roll, Rejection> {
    let reject = |refusal| Rejection::of(line, refusal);
    let asked = Asked::read(line, presets, budget).map_err(reject)?;
    let mut table = Table::with_best_play(dice);
    let outcome = budget.scratch(|| asked.question.roll(&mut table, budget)).map_err(|stop| match stop {
        Stop::Refused(refusal) => reject(asked.with_hint(refusal)),
        Stop::Waiting(_) => unreachable!("best play never waits"),
    })?;
    let analysis = budget.within(LUCK_WORK, || asked.question.odds(budget));
    Ok(Roll {
        luck: analysis.ok().and_then(|analysis| Luck::of(outcome.result, &analysis)),
        heading: asked.heading,
        steps: table.steps,
        outcome,
    })
}

/// The lines in some fields, each of which may hold several split by `;`.
pub fn split_lines(fields: impl IntoIterator<Item = String>) -> Vec<String> {
    let lines = |field: String| field.split(';').map(|line| line.trim().to_owned()).collect::<Vec<_>>();
    fields.into_iter().flat_map(lines).filter(|line| !line.is_empty()).collect()
}

/// Reads every line before working on any, so that a slip in the last is refused at once.
pub fn compare(lines: &[String], presets: &Presets, budget: &Budget) -> Result<Ranking, Rejection> {
    if !(2..=MAX_COMPARED).contains(&lines.len()) {
        let problem = format!("A comparison takes 2 to {MAX_COMPARED} lines, not {}.", lines.len());
        return Err(Cause::PastLimit.because(problem, "Give each line its own field, or split them with `;`.").into());
    }
    let reject = |index: usize, refusal| {
        Rejection::of(&lines[index], refusal).within(format!("Line {}", Ranking::letter(index)))
    };
    let read = lines
        .iter()
        .enumerate()
        .map(|(index, line)| Asked::read(line, presets, budget).map_err(|refusal| reject(index, refusal)));
    let asked: Vec<Asked> = read.collect::<Result<_, _>>()?;
    let answered = asked.into_iter().enumerate().map(|(index, asked)| {
        let odds = asked.odds(budget).map_err(|refusal| reject(index, refusal))?;
        Ok((lines[index].clone(), odds))
    });
    Ok(Ranking::new(answered.collect::<Result<_, Rejection>>()?))
}

#[cfg(test)]
mod tests;
