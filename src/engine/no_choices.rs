//! Answers a line in which nobody has a choice, by following its rules forward. Unlike best play, that copes with a
//! fight that may never end.
//!
//! Play is cut into rounds. A round may leave things as they were, but must otherwise lead to a greater state. If each
//! round destroys the target on 4 rolls of 36 and the attacker on 10, the other 22 only start it again, so the fight
//! is won 4 times in 14, and lasts 36/14 rounds on average.

use std::collections::BTreeMap;

use num_bigint::{BigInt, BigUint};

use super::advice::Guide;
use super::analysis::analysis;
use super::forecast::Forecast;
use super::leavings::{Leaving, Leavings};
use super::narration::{Narration, Played};
use super::question::Question;
use super::roll::{Roller, Surroundings, outcome};
use super::rules::{Next, Position, PositionOf, final_totals, is_as_asked, meets_goal};
use super::solve::Solution;
use super::table::{Stop, Table};
use super::throw::KnownOdds;
use super::walk::Walk;
use crate::exact::chain::{self, Ending};
use crate::exact::{Budget, Dist, Exhausted, Fraction, MILLISECOND, cost};
use crate::line::Refusal;
use crate::report::{Analysis, Outcome};

/// A roll gives up after this many rounds that change nothing. At 35 chances in 36, that is once in 10^24 rolls.
const MOST_FRUITLESS_ROUNDS: u32 = 2_000;
/// Nor does it begin a further round without this much in hand, which is more than any game's round takes.
const ROUND_WORK: u64 = 20 * MILLISECOND;
const ROUND_BYTES: u64 = 8 << 20;
/// The figures, the headline and the statistics, each of which may be shown more than once.
const FRACTIONS_SHOWN: usize = 24;
/// Less than following any one throw costs.
const LEAST_THROW_WORK: u64 = 1_000;

/// Rules with no choice and no pool.
pub trait Series: Narration<State: Ord> {
    /// `None` if play goes on for as long as it takes.
    fn most_rounds(&self) -> Option<u32>;

    /// Whether a new round begins in `state`, which is not the end.
    fn begins_round(&self, _state: &Self::State) -> bool {
        true
    }

    /// A number of throws that the odds are sure to follow. It lets a hopeless line be refused at once.
    fn fewest_throws(&self) -> u64 {
        0
    }

    /// The title of a tree of the line's events, if that is a better picture than its distribution.
    fn tree_title(&self, _forecast: &Forecast<Self::Count, Self::Event>) -> Option<String> {
        None
    }

    /// Adds what only the last states and the number of rounds can tell. It is not asked of independent parts.
    fn conclude(&self, endings: &Endings<Self>, analysis: &mut Analysis);
}

/// How a series can end.
pub struct Endings<R: Series> {
    /// Each last state, with whether it is what the line asks about.
    pub states: Dist<(R::State, bool)>,
    /// `None` if it can get stuck for ever.
    pub mean_rounds: Option<Fraction>,
}

pub fn no_choices<R: Series>(rules: R) -> Box<dyn Question> {
    Box::new(NoChoices(rules))
}

struct NoChoices<R>(R);

struct Rounds<'a, R: Series> {
    rules: &'a R,
    budget: &'a Budget,
    known: KnownOdds<R::Throw>,
}

impl<'a, R: Series> Rounds<'a, R> {
    fn new(rules: &'a R, budget: &'a Budget) -> Self {
        Self { rules, budget, known: KnownOdds::default() }
    }

    fn after_throw(&mut self, at: &PositionOf<R>) -> chain::NextStates<PositionOf<R>> {
        match self.rules.next(&at.state) {
            Next::Over => Ok(None),
            Next::Throw(throw) => {
                let (_, odds) = self.known.find(&throw, self.budget)?;
                Ok(Some(odds.mapped(|reading| at.after(self.rules.after(&at.state, reading)))))
            }
            Next::Choose(..) | Next::Modify(..) => unreachable!("a series has no choices"),
        }
    }

    fn after_round(&mut self, at: &PositionOf<R>) -> chain::NextStates<PositionOf<R>> {
        let (rules, budget) = (self.rules, self.budget);
        let Some(midway) = self.after_throw(at)? else { return Ok(None) };
        if midway.outcomes().all(|next| rules.begins_round(&next.state)) {
            return Ok(Some(midway));
        }
        let go_on = |at: &PositionOf<R>| if rules.begins_round(&at.state) { Ok(None) } else { self.after_throw(at) };
        Ok(Some(chain::within(midway, u32::MAX, budget, go_on)?.states))
    }

    fn ending(&mut self) -> Result<Ending<PositionOf<R>>, Exhausted> {
        let (rules, budget, start) = (self.rules, self.budget, Position::at_start(self.rules.start()));
        budget.foresee(rules.fewest_throws() as usize, LEAST_THROW_WORK)?;
        match rules.most_rounds() {
            Some(rounds) => chain::within(Dist::certain(start), rounds, budget, |at| self.after_round(at)),
            None => chain::to_the_end(start, budget, |at| self.after_round(at)),
        }
    }
}

fn forecast<R: Series>(
    rules: &R,
    lasts: &Dist<PositionOf<R>>,
    budget: &Budget,
) -> Result<Forecast<R::Count, R::Event>, Exhausted> {
    budget.spend(lasts.len(), 4 * cost::LOOKUP + 8 * cost::add(lasts.bits()))?;
    let (mut with_event, mut amounts) = (BTreeMap::<_, BigUint>::new(), BTreeMap::<_, BigInt>::new());
    let mut joint = Vec::new();
    for (last, weight) in lasts.iter() {
        let totals = final_totals(rules, last);
        for &event in totals.events() {
            *with_event.entry(event).or_default() += weight;
        }
        for &(count, amount) in totals.counts().iter().filter(|(count, _)| *count != rules.measure()) {
            *amounts.entry(count).or_default() += BigInt::from(weight.clone()) * amount;
        }
        joint.push(((totals.amount(rules.measure()), meets_goal(rules, &totals)), weight.clone()));
    }
    let joint = Dist::weighted(joint);
    match rules.most_rounds() {
        Some(_) => budget.spend(FRACTIONS_SHOWN, cost::multiply(joint.bits(), joint.bits()))?,
        // Repeats leave large primes in the denominator, so each fraction takes a full gcd.
        None => budget.spend(FRACTIONS_SHOWN + joint.len(), joint.bits() * cost::add(joint.bits()))?,
    }
    Ok(Forecast::new(joint, rules.measure(), with_event, amounts))
}

fn unsolved<'a, R: Series>(_: &PositionOf<R>) -> Result<&'a Solution<R>, Exhausted> {
    unreachable!("a series has no choices")
}

impl<R: Series> Question for NoChoices<R> {
    fn odds(&self, budget: &Budget) -> Result<Analysis, Refusal> {
        let Self(rules) = self;
        if let Some(parts) = rules.independent_parts() {
            let mut forecasts = Vec::new();
            for (part, times) in parts {
                let lasts = budget.scratch(|| Rounds::new(&part, budget).ending())?.states.held(budget)?;
                forecasts.push((forecast(&part, &lasts, budget)?, times));
            }
            let meets_goal = |measure| rules.goal().is_met(|_| measure, |_| false);
            return Ok(analysis(rules, Forecast::of_all(forecasts, meets_goal, budget)?));
        }

        let ending = Rounds::new(rules, budget).ending()?;
        let forecast = forecast(rules, &ending.states, budget)?;
        let tree_title = rules.tree_title(&forecast);
        let mut analysis = analysis(rules, forecast);
        if let Some(title) = tree_title {
            analysis.tree =
                Some(Guide::new(Fraction::default(), budget).event_tree(Walk::new(rules, &unsolved), title)?);
        }
        let mean_rounds = ending.mean_steps();
        let states = ending.states.map(|last| (last.state.clone(), is_as_asked(rules, &final_totals(rules, last))));
        rules.conclude(&Endings { states, mean_rounds }, &mut analysis);
        Ok(analysis)
    }

    fn leavings(&self, budget: &Budget) -> Result<Option<Leavings>, Refusal> {
        let Self(rules) = self;
        let ends = Rounds::new(rules, budget).ending()?.states;
        Ok(Leavings::of(&ends, (rules.measure_name(), rules.capacity()), |end| Leaving::at(rules, end, Vec::new())))
    }

    fn roll(&self, table: &mut Table, budget: &Budget) -> Result<Outcome, Stop> {
        let Self(rules) = self;
        let mut roller = Roller {
            walk: Walk::new(rules, &unsolved),
            table,
            budget,
            part: Surroundings::default(),
            round: 0,
            history: Vec::new(),
        };
        let is_over = |at: &PositionOf<R>| matches!(rules.next(&at.state), Next::Over);
        let (mut fruitless, mut is_stuck, mut last_checked) = (0, false, None);
        let mut to_check = budget.as_much_again();
        while !is_over(&roller.walk.at) && !is_stuck && fruitless < MOST_FRUITLESS_ROUNDS {
            let is_spent = roller.round > 0 && budget.foresee_items(1, ROUND_WORK, ROUND_BYTES).is_err();
            if rules.most_rounds() == Some(roller.round) || is_spent {
                break;
            }
            let before = roller.walk.at.clone();
            roller.round += 1;
            while roller.step()? && !rules.begins_round(&roller.walk.at.state) {}
            if rules.most_rounds().is_some() || roller.walk.at != before {
                continue;
            }
            fruitless += 1;
            if last_checked.as_ref() != Some(&before) {
                let after = budget.charging(&mut to_check, || Rounds::new(rules, budget).after_round(&before));
                is_stuck = matches!(after, Ok(Some(after)) if after.outcomes().eq([&before]));
                last_checked = Some(before);
            }
        }
        let totals = roller.walk.final_totals();
        Ok(outcome(
            rules,
            &Played { last: roller.walk.at.state, totals, history: roller.history, rounds: roller.round, is_stuck },
        ))
    }
}
