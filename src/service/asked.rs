//! A line that has been read and is ready to answer.

use super::distinct::distinct;
use crate::engine::{IdleWord, Interpretation, Listing, Question, Suspects};
use crate::exact::{Budget, MILLISECOND};
use crate::games::{GAMES, game_of};
use crate::line::{Cause, Comparison, MAX_LINE_CHARS, PresetName, Presets, Range, Refusal, Shape, one_line, quote};
use crate::report::{Basis, Heading, Luck, Odds, Outcome, Roll, Step};

/// A roll's luck is left out if the odds would take longer than this.
const LUCK_WORK: u64 = 20 * MILLISECOND;

pub(super) struct Asked {
    game: &'static Listing,
    /// Without the notes on `idle_words`.
    pub heading: Heading,
    pub idle_words: Vec<IdleWord>,
    /// The line as typed, with its game and edition written out.
    pub typed: String,
    points: Option<u32>,
    pub question: Box<dyn Question>,
    pub has_target: bool,
    pub has_goal: bool,
    pub ranges: Vec<Range>,
    pub has_ranged_goal: bool,
    /// If the goal is one comparison and cannot change the play: the line without it, and the comparison.
    pub passive_goal: Option<(String, Comparison)>,
}

pub(super) fn shape(line: &str, picks: &[usize], presets: &Presets) -> Result<Shape, Refusal> {
    Shape::read(line, picks, &GAMES.map(|game| &game.dialect), presets)
}

fn interpret(
    line: &str,
    picks: &[usize],
    suspects: Suspects,
    presets: &Presets,
    budget: &Budget,
) -> Result<(Shape, Interpretation), Refusal> {
    let shape = shape(line, picks, presets)?;
    let interpretation = (game_of(&shape).read)(&shape, suspects, budget)?;
    Ok((shape, interpretation))
}

/// Whether `line` means something, if only half a question, with no presets at all.
pub(super) fn reads_alone(line: &str) -> bool {
    interpret(line, &[], Suspects::NONE, &Presets::default(), &Budget::request())
        .map_or_else(|refusal| refusal.cause == Cause::Incomplete, |_| true)
}

impl Asked {
    /// Reads a line that must have no range.
    pub fn read(line: &str, presets: &Presets, budget: &Budget) -> Result<Self, Refusal> {
        let asked = Self::read_at(line, &[], Suspects::All, presets, budget)?;
        match asked.ranges.first() {
            None => Ok(asked),
            Some(range) => {
                let fix = "Give one number here; `odds` and `compare` make tables.";
                Err(Cause::Impossible.at(range.span, "A range asks for a table.", fix))
            }
        }
    }

    pub fn read_at(
        line: &str,
        picks: &[usize],
        suspects: Suspects,
        presets: &Presets,
        budget: &Budget,
    ) -> Result<Self, Refusal> {
        let (shape, mut interpretation) = match interpret(line, picks, suspects, presets, budget) {
            Ok(read) => read,
            Err(refusal) => match PresetName::new(line) {
                Ok(name) if presets.contains(&name) && !line.contains('$') => {
                    interpret(&name.to_string(), picks, suspects, presets, budget)
                        .map_err(|refusal| Refusal { span: None, ..refusal })?
                }
                _ => return Err(with_likely_fix(refusal, line, presets, budget)),
            },
        };
        let game = game_of(&shape);
        let mut points = shape.points.map(|points| format!(", {points} points")).unwrap_or_default();
        let mut cost = shape.points.or(interpretation.description.points);
        if let added @ 1.. = shape.added_points {
            points += &format!(", +{added} points");
            if cost.is_none() {
                interpretation
                    .description
                    .notes
                    .push(format!("The line has no other known cost, so `+{added} points` is all of it."));
            }
            cost = Some(cost.unwrap_or(0) + added);
        }
        let label = shape.label.as_ref().map(|label| format!(" # {label}")).unwrap_or_default();
        let mut canonical = format!("{}{}{points}{label}", game.prefix(shape.edition()), interpretation.spelled);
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
            passive_goal: interpretation.passive_goal,
            idle_words: interpretation.idle_words,
            ranges: shape.ranges,
            points: cost,
            heading: Heading {
                line: canonical,
                label: shape.label,
                reading: interpretation.description.reading,
                // Attacks that are alike give the same note.
                notes: distinct(interpretation.description.notes),
            },
            question: interpretation.question,
        })
    }

    pub fn noted_heading(&self) -> Heading {
        let mut heading = self.heading.clone();
        heading.notes.extend(IdleWord::notes(&self.idle_words));
        heading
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
        Roll { luck, heading: self.noted_heading(), steps, outcome }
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
        Ok(Odds { heading: self.noted_heading(), analysis, points: self.points })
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
        interpret(line, &[], Suspects::NONE, presets, budget)
            .map_or_else(|refusal| refusal.cause == Cause::Incomplete, |_| true)
    };
    if let Some(fixed) = respelled.into_iter().chain(prefixed).find(sound) {
        refusal.fix = format!("Did you mean {}?", quote(fixed.trim()));
    } else if let Some(near) = PresetName::new(line).ok().and_then(|name| presets.nearest(name.as_str())) {
        refusal.fix = format!("Did you mean {}?", quote(format!("${near}")));
    }
    refusal
}

/// Passes on `odds` if they can be ranked by what was asked for.
pub(super) fn rankable(odds: Odds, by: Option<Basis>) -> Result<Odds, Refusal> {
    by.map_or(Ok(()), |basis| basis.check(&odds)).map(|()| odds)
}
