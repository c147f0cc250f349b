//! A line that has been read and is ready to answer.

use super::distinct::distinct;
use super::interpret::{self, interpret, spelled};
use super::next::target_left;
use super::rejection::Rejection;
use super::several::{self, MOST_ROLLS};
use super::understand::{Understood, understand};
use super::units;
use crate::engine::{IdleWord, Listing, Question, Suspects};
use crate::exact::{Budget, MILLISECOND};
use crate::games::game_of;
use crate::line::{Cause, Comparison, PresetName, Presets, Range, Refusal, one_line};
use crate::report::{Heading, Luck, Odds, Outcome, RankBy, Roll, Side, Sides, Step};

/// A roll's luck is left out if the odds would take longer than this.
const LUCK_WORK: u64 = 20 * MILLISECOND;

pub(super) struct Asked {
    pub game: &'static Listing,
    /// In the manual's language, with its ranges and presets.
    pub line: String,
    /// Without the notes on `idle_words`.
    pub heading: Heading,
    pub idle_words: Vec<IdleWord>,
    lasting_words: Vec<String>,
    /// The words that give dice as they fell.
    pub typed_dice: Vec<String>,
    /// The line as typed, with its game and edition written out.
    pub typed: String,
    points: Option<u32>,
    pub sides: Sides,
    /// Whether it has several results, of which its odds are the first's.
    is_several: bool,
    pub question: Box<dyn Question>,
    pub has_target: bool,
    pub has_goal: bool,
    pub ranges: Vec<Range>,
    /// For each range, the side that it describes, if the line has two.
    pub sides_of_ranges: Vec<Option<Side>>,
    pub has_ranged_goal: bool,
    /// If the goal is one comparison and cannot change the play: the line without it, and the comparison.
    pub passive_goal: Option<(String, Comparison)>,
}

impl Asked {
    /// Reads a line as a player typed it, at the first number of each range.
    pub fn typed(line: &str, presets: &Presets, budget: &Budget) -> Result<Self, Rejection> {
        Self::suspecting(line, Suspects::All, presets, budget)
    }

    /// The same, with only the `suspects` tried for being idle.
    pub fn suspecting(line: &str, suspects: Suspects, presets: &Presets, budget: &Budget) -> Result<Self, Rejection> {
        if let Some(rolls) = several::split(line) {
            return Self::of_several(line, &rolls, presets, budget);
        }
        let read = |line: &str| Self::read_at(line, &[], suspects, presets, budget);
        let refusal = match read(line) {
            Ok(asked) => return Ok(asked),
            Err(refusal) => refusal,
        };
        let written = units::written_out(line, presets, budget)?;
        let has_units = written.is_some();
        let Understood { line, notes, alternatives, .. } = match written {
            None => understand(line, refusal, presets, budget)?,
            Some(written) => match interpret(&written.line, &[], Suspects::NONE, presets, budget) {
                Ok(_) => written,
                Err(refusal) => {
                    let mut understood = understand(&written.line, refusal, presets, budget)?;
                    understood.notes.splice(..0, written.notes);
                    understood
                }
            },
        };
        let mut asked = read(&line).map_err(|refusal| Rejection::of(&line, refusal))?;
        asked.heading.notes = distinct(notes.into_iter().chain(asked.heading.notes));
        asked.idle_words.retain(|word| !(has_units && units::is_trait(&word.spelled, presets)));
        asked.heading.alternatives.splice(..0, alternatives);
        Ok(asked)
    }

    /// Reads a line that must have no range.
    pub fn read(line: &str, presets: &Presets, budget: &Budget) -> Result<Self, Rejection> {
        Self::typed(line, presets, budget)?.without_ranges()
    }

    pub fn without_ranges(self) -> Result<Self, Rejection> {
        let Some(range) = self.ranges.first() else { return Ok(self) };
        let fix = "Give one number here; `odds`, `advise` and `compare` make tables.";
        Err(self.reject(Cause::Impossible.at(range.span, "A range asks for a table.", fix)))
    }

    /// The first of the `rolls` of `line`, made to stand for them all.
    fn of_several(line: &str, rolls: &[&str], presets: &Presets, budget: &Budget) -> Result<Self, Rejection> {
        if let [only] = rolls {
            return Self::typed(only, presets, budget);
        }
        if rolls.len() > MOST_ROLLS {
            return Err(Cause::PastLimit
                .because(format!("A line has at most {MOST_ROLLS} rolls."), "Use fewer.")
                .into());
        }
        let mut read = Vec::new();
        for (number, roll) in (1..).zip(rolls) {
            // A fix for one roll would leave out the others.
            let alone = |rejection| Rejection { fixes: Vec::new(), ..rejection }.within(format!("Roll {number}"));
            let asked = Self::read(roll, presets, budget).map_err(alone)?;
            if asked.sides.is_attack {
                let fix = "Put `then` between attacks, or set lines side by side with `compare`.";
                return Err(Rejection::of(
                    line,
                    Cause::Impossible.because("Only plain dice can be split by `;`.", fix),
                ));
            }
            read.push((asked.noted_heading(), asked.question));
        }
        let (first, (heading, question)) = (Self::read(rolls[0], presets, budget)?, several::together(line, read));
        Ok(Self {
            line: heading.line.clone(),
            typed: heading.line.clone(),
            heading,
            question,
            is_several: true,
            ..first
        })
    }

    pub fn reject(&self, refusal: Refusal) -> Rejection {
        Rejection::of(&self.line, self.with_hint(refusal))
    }

    /// Reads a line in the manual's language.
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
                _ => return Err(refusal),
            },
        };
        let game = game_of(&shape);
        let mut cost = shape.points.or(interpretation.description.points);
        let is_cost_added = cost.is_none() && shape.added_points > 0;
        if let added @ 1.. = shape.added_points {
            if cost.is_none() {
                interpretation
                    .description
                    .notes
                    .push(format!("The line has no other known cost, so `+{added} points` is all of it."));
            }
            cost = Some(cost.unwrap_or(0) + added);
        }
        if let Some(points) = shape.target_points {
            let note = format!("The target costs {points} points; the attack's own cost goes before `vs`.");
            interpretation.description.notes.push(note);
        }
        let sides = Sides {
            is_attack: !game.dialect.names.is_empty(),
            is_cost_added,
            target_points: shape.target_points.or(cost.filter(|_| shape.is_cost_after_vs)),
        };
        let canonical = spelled(line, &shape, &interpretation)?;
        let others = interpretation.description.other_readings.iter().filter(|_| shape.ranges.is_empty());
        let others = others.map(|(taken, other)| canonical.replacen(taken, other, 1));
        let others = others
            .filter(|other| *other != canonical)
            .filter_map(|other| interpret::canonical(&other, presets, budget).ok());
        let alternatives = distinct(others);
        let goal = shape.goal.as_ref();
        let is_in_goal =
            |range: &Range| goal.is_some_and(|goal| goal.tokens.iter().any(|token| token.span == range.span));
        let side_of = |range: &Range| {
            let target = shape.target.as_ref().filter(|_| !is_in_goal(range))?;
            let is_targets = target.tokens.iter().any(|token| token.span == range.span);
            Some(if is_targets { Side::Defender } else { Side::Attacker })
        };
        let typed = match shape.presets.is_empty() {
            true => game.prefix(shape.edition()) + line.chars().skip(shape.body_start).collect::<String>().trim_start(),
            false => line.to_owned(),
        };
        Ok(Self {
            game,
            line: line.to_owned(),
            typed: one_line(&typed),
            has_target: shape.target.is_some(),
            has_goal: goal.is_some(),
            sides_of_ranges: shape.ranges.iter().map(side_of).collect(),
            has_ranged_goal: shape.ranges.iter().any(is_in_goal),
            passive_goal: interpretation.passive_goal,
            idle_words: interpretation.idle_words,
            lasting_words: interpretation.lasting_words,
            typed_dice: interpretation.typed_dice,
            ranges: shape.ranges,
            points: cost,
            sides,
            is_several: false,
            heading: Heading {
                line: canonical,
                label: shape.label,
                alternatives,
                reading: interpretation.description.reading,
                assumed: interpretation.description.assumed,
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
        let (mut heading, mut luck) = (self.noted_heading(), None);
        if let Ok(analysis) = budget.within(LUCK_WORK, || self.question.odds(budget)) {
            luck = Luck::of(outcome.result, &analysis).filter(|_| !self.is_several && !outcome.is_partial);
            heading.notes.extend(analysis.notes);
        }
        let left = outcome.aftermath.as_ref().and_then(|aftermath| aftermath.left.clone());
        let target_left =
            left.and_then(|left| target_left(&heading.line, &[left, self.lasting_words].concat(), budget));
        Roll {
            luck,
            typed_dice: self.typed_dice,
            heading,
            steps,
            outcome,
            target_left,
            is_plain: !self.sides.is_attack,
        }
    }

    fn with_hint(&self, mut refusal: Refusal) -> Refusal {
        if refusal.cause == Cause::OverBudget {
            refusal.fix = self.game.shrink_hint.to_owned();
        }
        refusal
    }

    pub fn odds(&self, budget: &Budget) -> Result<Odds, Refusal> {
        let analysis = budget.scratch(|| self.question.odds(budget)).map_err(|refusal| self.with_hint(refusal))?;
        analysis.measure.dist.claim(budget).map_err(|exhausted| self.with_hint(exhausted.into()))?;
        let mut heading = self.noted_heading();
        heading.notes.extend_from_slice(&analysis.notes);
        Ok(Odds { heading, analysis, points: self.points, sides: self.sides })
    }
}

/// Passes on `odds` if they can be ranked by what was asked for.
pub(super) fn rankable(odds: Odds, by: Option<RankBy>) -> Result<Odds, Refusal> {
    by.map_or(Ok(()), |by| by.check(&odds)).map(|()| odds)
}
