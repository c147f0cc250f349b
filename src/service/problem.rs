//! One cell of a query, read by its game and ready to answer.

use std::rc::Rc;

use super::distinct::distinct;
use super::several;
use crate::engine::{Description, IdleWord, Interpretation, Listing, Question, Suspects};
use crate::exact::{Budget, MILLISECOND};
use crate::line::{Cause, Comparison, Part, Refusal, Word, quote};
use crate::muster::{Choosing, RollCall, Toll, can_be_typed, muster, title};
use crate::query::{Costs, Lineup, Query};
use crate::read::{Reader, Reading, RefusedLine};
use crate::report::{Analysis, Heading, Luck, Odds, Offer, Outcome, RankBy, Remains, Roll, Sides, Step, Summary};
use crate::units::ability::Role;

/// A roll's luck is left out if the odds would take longer than this.
const LUCK_WORK: u64 = 20 * MILLISECOND;

pub(super) struct Problem {
    pub reading: Rc<Reading>,
    pub game: &'static Listing,
    pub lineup: Lineup,
    pub roll_call: RollCall,
    /// Without the notes on `idle_words`.
    pub heading: Heading,
    pub idle_words: Vec<IdleWord>,
    pub lasting_words: Vec<Word>,
    /// The words that give dice as they fell.
    pub typed_dice: Vec<String>,
    points: Option<u32>,
    pub sides: Sides,
    /// Whether it has several results, of which its odds are the first's.
    pub is_several: bool,
    pub question: Box<dyn Question>,
    /// If the goal is one comparison and cannot change the play: the line without it, and the comparison.
    pub passive_goal: Option<(String, Comparison)>,
    pub is_same_as: Box<dyn Fn(&Lineup) -> bool>,
}

impl Problem {
    /// Reads a line as a player typed it, at the first number of each range.
    pub fn typed(line: &str, reader: Reader) -> Result<Self, RefusedLine> {
        if let Some(sentence) = several::in_sentence(line, reader) {
            return sentence;
        }
        let written_out = several::with_presets(line, reader.library);
        let line = written_out.as_deref().unwrap_or(line);
        match several::split(line) {
            // In a game's line as players type it, a `;` is only a stop.
            Some(rolls) => several::together(line, &rolls, reader).or_else(|refused| {
                let is_one_line = |whole: &Reading| {
                    several::ends_in_question(&rolls)
                        || !(whole.query.dialect.is_plain_dice() || rolls.iter().all(|roll| reader.line(roll).is_ok()))
                };
                reader.line(line).ok().filter(is_one_line).map_or(Err(refused), |whole| Self::of(whole, reader.budget))
            }),
            None => reader.line_as(line, |reading| Self::of(reading, reader.budget)),
        }
    }

    /// The same, for a line that must have no range.
    pub fn single(line: &str, reader: Reader) -> Result<Self, RefusedLine> {
        Self::typed(line, reader)?.without_ranges()
    }

    pub fn without_ranges(self) -> Result<Self, RefusedLine> {
        let Some(range) = self.reading.query.ranges.first() else { return Ok(self) };
        let fix = "Give one number here; `odds`, `advise` and `compare` make tables.";
        Err(self.refuse(Cause::Impossible.at(range.span, "A range asks for a table.", fix)))
    }

    pub fn of(reading: Reading, budget: &Budget) -> Result<Self, RefusedLine> {
        let reading = Rc::new(reading);
        Self::at(&reading, &[], Suspects::All, budget).map_err(|refusal| reading.refuse(refusal))
    }

    /// `cell` has the place of the number to take from each range. Only the `suspects` are tried for being idle.
    pub fn at(reading: &Rc<Reading>, cell: &[usize], suspects: Suspects, budget: &Budget) -> Result<Self, Refusal> {
        let query = &reading.query;
        let mustered = muster(query, cell, Choosing::Best, budget)?;
        let read = mustered.read(suspects, budget)?;
        let (costs, label) = (mustered.lineup.costs, query.label.as_deref());
        let known_cost = costs.points.or(read.description.points);
        let points = if costs.added > 0 { Some(known_cost.unwrap_or(0) + costs.added) } else { known_cost };
        let sides = Sides {
            is_attack: !query.dialect.is_plain_dice(),
            is_cost_added: known_cost.is_none() && costs.added > 0,
            target_points: costs.target.or(points.filter(|_| costs.is_after_vs)),
        };

        let (mut line, mut typed) = (mustered.line(&read.spelled, label), None);
        if query.has_units() || query.has_supplies() || (query.has_presets() && !can_be_typed(&line)) {
            typed = Some(reading.as_asked());
        } else if !can_be_typed(&line) {
            // It must read back, so one that is this near the limit stays as it was typed.
            line = reading.as_asked();
        }
        let of_reader = reading
            .alternatives
            .iter()
            .map(|it| Offer { line: it.line.clone(), difference: it.query.apart_from(&[query]) });
        let of_game = read.other_readings.iter().filter(|_| query.ranges.is_empty());
        let mut alternatives: Vec<Offer> = Vec::new();
        for offer in of_reader.chain(of_game.map(|it| Offer { line: mustered.line(&it.line, label), ..it.clone() })) {
            let is_new = offer.line != line && alternatives.iter().all(|known| known.line != offer.line);
            alternatives.extend((is_new && can_be_typed(&offer.line)).then_some(offer));
        }
        let notes = [&reading.notes, &mustered.notes, &read.description.notes].into_iter().flatten().cloned();
        let heading = Heading {
            alternatives,
            line,
            label: query.label.clone(),
            summary: summary(&read.description, sides),
            goal: mustered.lineup.goal.as_ref().map(|goal| quote(goal.spelled(Part::Goal))),
            reading: read.description.reading,
            remarks: distinct(mustered.remarks.into_iter().chain(read.description.remarks)),
            // Attacks that are alike give the same note.
            notes: distinct(notes.chain(cost_notes(costs, sides))),
            typed,
            title: title(query),
        };
        let Interpretation { question, passive_goal, idle_words, lasting_words, typed_dice, is_same_as, .. } = read;
        let (reading, game, lineup) = (reading.clone(), mustered.game, mustered.lineup);
        Ok(Self {
            reading,
            game,
            lineup,
            roll_call: mustered.roll_call,
            heading,
            idle_words,
            lasting_words,
            typed_dice,
            points,
            sides,
            is_several: false,
            question,
            passive_goal,
            is_same_as,
        })
    }

    /// Its query with no preset, no unit and no range.
    pub fn written_out(&self) -> Query {
        Query { label: self.reading.query.label.clone(), ..self.lineup.clone().into() }
    }

    pub fn has_ranges(&self) -> bool {
        !self.reading.query.ranges.is_empty()
    }

    pub fn refuse(&self, refusal: Refusal) -> RefusedLine {
        self.reading.refuse(self.with_hint(refusal))
    }

    pub fn noted_heading(&self) -> Heading {
        let mut heading = self.heading.clone();
        heading.notes.extend(IdleWord::notes(&self.idle_words));
        heading
    }

    /// Its odds, if they are quick enough to find that a roll need not wait.
    pub fn quick_odds(&self, budget: &Budget) -> Option<Analysis> {
        budget.within(LUCK_WORK, || self.question.odds(budget)).ok()
    }

    /// A roll that has ended, with its luck if there is an `analysis`.
    pub fn finish(&self, steps: Vec<Step>, outcome: Outcome, analysis: Option<&Analysis>) -> Roll {
        let (mut heading, mut luck) = (self.noted_heading(), None);
        if let Some(analysis) = analysis {
            luck = Luck::of(&outcome, analysis).filter(|_| !self.is_several && !outcome.is_partial);
            heading.take_in(analysis);
        }
        let (typed_dice, is_plain) = (self.typed_dice.clone(), !self.sides.is_attack);
        Roll { luck, typed_dice, heading, steps, outcome, next: None, is_plain }
    }

    /// What its roll has done to the side in that `role`.
    pub fn toll<'a>(&'a self, role: Role, remains: &'a Remains) -> Toll<'a> {
        Toll { game: self.game, lineup: &self.lineup, roll_call: &self.roll_call, role, remains }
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
        heading.take_in(&analysis);
        Ok(Odds { heading, analysis, points: self.points, sides: self.sides, switches: Vec::new() })
    }
}

fn summary(Description { reading, summary, .. }: &Description, sides: Sides) -> String {
    match summary {
        Some(summary) => summary.line(),
        None if sides.is_attack => Summary::new(reading, "").line(),
        None => Summary::of_plain_dice(reading).line(),
    }
}

fn cost_notes(costs: Costs, sides: Sides) -> impl Iterator<Item = String> {
    let added = format!("The line has no other known cost, so `+{} points` is all of it.", costs.added);
    let target = |points| format!("The target costs {points} points; the attack's own cost goes before `vs`.");
    sides.is_cost_added.then_some(added).into_iter().chain(costs.target.map(target))
}

/// Passes on `odds` if they can be ranked by what was asked for.
pub(super) fn rankable(odds: Odds, by: Option<RankBy>) -> Result<Odds, Refusal> {
    by.map_or(Ok(()), |by| by.check(&odds)).map(|()| odds)
}
