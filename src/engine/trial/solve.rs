//! Best play in a trial, by backward induction over its few states.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::rules::{Next, Passed, Record, State, Trial};
use crate::engine::question::Question;
use crate::exact::{Budget, Dist, Exhausted, Fraction, cost, fraction};
use crate::line::Refusal;
use crate::report::{Analysis, Side};

/// Setting up the small distributions of one state, and holding them.
const STATE_WORK: u64 = 10_000;
const STATE_BYTES: u64 = 500;

/// What follows the tests, given which of them were passed.
pub type Sequel = Box<dyn Fn(Passed) -> Box<dyn Question> + Send + Sync>;

/// How a line ends.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Ending {
    pub record: Record,
    /// The sequel's, or else the number of tests passed.
    pub measure: i64,
    /// Whether the sequel's goal is as asked, if it has one, and whether that is what its player wanted.
    pub is_as_asked: bool,
    pub is_as_wanted: bool,
}

/// The two moves at a choice, the better first, each with whether it is the reroll and what the line is then worth.
pub type Ranked = [(bool, Fraction); 2];

pub struct Solver<'a> {
    trial: &'a Trial,
    sequel: Option<&'a Sequel>,
    budget: &'a Budget,
    records: BTreeMap<State, Rc<Dist<Record>>>,
    answers: BTreeMap<Passed, Rc<Analysis>>,
    /// The means that [`Self::worth`] is made of, for each record.
    worths: BTreeMap<Record, [Fraction; 5]>,
    /// Whether best play rerolls, at each choice that has been weighed.
    rerolls: BTreeMap<State, bool>,
}

impl<'a> Solver<'a> {
    pub fn new(trial: &'a Trial, sequel: Option<&'a Sequel>, budget: &'a Budget) -> Self {
        let (records, answers, worths, rerolls) = Default::default();
        Self { trial, sequel, budget, records, answers, worths, rerolls }
    }

    /// What the tests come to from `state` on.
    pub fn records(&mut self, state: State) -> Result<Rc<Dist<Record>>, Refusal> {
        if let Some(known) = self.records.get(&state) {
            return Ok(known.clone());
        }
        let Self { trial, budget, .. } = *self;
        budget.spend(1, STATE_WORK)?;
        let records = match trial.next(state) {
            Next::Over => Rc::new(Dist::certain(state.record)),
            Next::Throw { dice, sides } => {
                // The states are solved first, since what they hold outlasts the mixing.
                let onward = totals(dice, sides, budget)?.map(|&total| trial.after(state, total));
                for &next in onward.outcomes() {
                    self.records(next)?;
                }
                let mixed = onward.and_then(budget, |next| Ok::<_, Exhausted>(Dist::clone(&self.records[next])))?;
                Rc::new(mixed.held(budget)?)
            }
            Next::Choose(options) => {
                let [(rerolls, _), _] = self.ranked(options)?;
                self.rerolls.insert(state, rerolls);
                self.records(options[usize::from(rerolls)])?
            }
        };
        budget.hold(1, STATE_BYTES)?;
        Ok(self.records.entry(state).or_insert(records).clone())
    }

    /// Whether best play rerolls at a choice that [`Self::records`] has passed.
    pub fn rerolls_at(&self, state: State) -> bool {
        self.rerolls[&state]
    }

    pub fn ranked(&mut self, [kept, rerolled]: [State; 2]) -> Result<Ranked, Refusal> {
        let ([kept_value, kept @ ..], [rerolled_value, rerolled @ ..]) = (self.worth(kept)?, self.worth(rerolled)?);
        let mut ranked = [(false, kept_value), (true, rerolled_value)];
        if rerolled > kept {
            ranked.reverse();
        }
        Ok(ranked)
    }

    /// The chance of the line's goal from `state` on. Then what its player wants, the most important first: the goal, the
    /// measure, passed tests, and no harm.
    fn worth(&mut self, state: State) -> Result<[Fraction; 5], Refusal> {
        let (records, mut total) = (self.records(state)?, <[Fraction; 5]>::default());
        for (&record, weight) in records.iter() {
            let worth = self.worth_of(record)?;
            let bits = records.bits() + worth.iter().map(|mean| mean.denom().bits()).max().unwrap_or(0);
            self.budget.spend(total.len(), weighing_work(bits))?;
            let chance = fraction(weight.clone(), records.denominator());
            for (sum, mean) in total.iter_mut().zip(worth) {
                *sum += mean * &chance;
            }
        }
        Ok(total)
    }

    fn worth_of(&mut self, record: Record) -> Result<[Fraction; 5], Refusal> {
        if let Some(known) = self.worths.get(&record) {
            return Ok(known.clone());
        }
        let (endings, goal) = (self.endings(record)?, &self.trial.goal);
        let worth = [
            endings.chance(|ending| ending.is_as_asked && goal.holds(record)),
            endings.chance(|ending| ending.is_as_wanted && goal.is_played_for(record.passed)),
            endings.mean_of(|ending| ending.measure),
            Fraction::from_integer(record.passed.count().into()),
            -Fraction::from_integer(record.harm.into()),
        ];
        Ok(self.worths.entry(record).or_insert(worth).clone())
    }

    /// The answer to the sequel of those tests, if the line has any.
    pub fn answer(&mut self, passed: Passed) -> Result<Option<Rc<Analysis>>, Refusal> {
        let Some(sequel) = self.sequel else { return Ok(None) };
        if !self.answers.contains_key(&passed) {
            let answer = self.budget.scratch(|| sequel(passed).odds(self.budget))?;
            self.budget.hold(4, answer.measure.dist.bytes())?;
            self.answers.insert(passed, Rc::new(answer));
        }
        Ok(self.answers.get(&passed).cloned())
    }

    /// How the line ends once the tests have come to `record`.
    pub fn endings(&mut self, record: Record) -> Result<Dist<Ending>, Refusal> {
        let ending = |measure, is_as_asked, is_as_wanted| Ending { record, measure, is_as_asked, is_as_wanted };
        let Some(answer) = self.answer(record.passed)? else {
            return Ok(Dist::certain(ending(record.passed.count(), true, true)));
        };
        let bits = answer.measure.dist.bits();
        self.budget.spend(answer.measure.dist.len(), cost::LOOKUP + 10 * cost::add(bits))?;
        self.budget.spend(50, cost::multiply(bits, bits))?;
        Ok(answer.measure.joint().map(|&(measure, is_met)| match answer.goal {
            Some(_) => ending(measure, is_met, is_met == (answer.wanted_by == Side::Attacker)),
            None => ending(measure, true, true),
        }))
    }
}

/// Multiplying two fractions of so many `bits` and adding the product to a third, each step of which takes gcds.
pub fn weighing_work(bits: u64) -> u64 {
    8 * bits * cost::add(bits)
}

fn totals(dice: u8, sides: u8, budget: &Budget) -> Result<Dist<u8>, Exhausted> {
    Ok(Dist::uniform(1..=i64::from(sides)).repeated(dice.into(), budget)?.map(|&total| total as u8))
}
