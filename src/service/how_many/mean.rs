//! The mean number that it takes, if they are made one at a time until the goal is met.
//!
//! That is the sum of an endless series, so it comes from a chain of the target's states. The chain is trusted only for a
//! number that repeats whole attacks, or where it gives the very chances that the line does.

use std::collections::{BTreeMap, HashMap};

use num_traits::{One, Zero};

use crate::engine::allot::{FRESH, GONE};
use crate::exact::{Budget, Dist, Fraction, MILLISECOND, cost, fraction};
use crate::line::Refusal;
use crate::muster::refitted;
use crate::query::Query;
use crate::report::Odds;
use crate::service::next::kill_in;
use crate::service::problem::Problem;
use crate::service::wear::Worn;

const CHAIN_WORK: u64 = 1_500 * MILLISECOND;
/// The longest run of different states that is followed.
const MOST_DEPTH: usize = 300;

pub struct Patience<'a> {
    /// One attack, with no goal.
    single: Option<Query>,
    wants_kill: bool,
    is_repeat: bool,
    budget: &'a Budget,
}

/// The states of the target, or where the line says nothing of what that has to lose, the sum of the results so far.
struct Chain<'a> {
    single: &'a Query,
    worn: Worn,
    results: Option<Dist>,
    /// How much meets the goal, unless that is a kill.
    enough: Option<u32>,
    steps: HashMap<usize, Dist<usize>>,
    /// `None` while it is being worked out, and for a state from which the goal may never be met.
    means: HashMap<usize, Option<Fraction>>,
    budget: &'a Budget,
}

impl<'a> Patience<'a> {
    /// `first` is the line at the number 1.
    pub fn of(first: &Problem, budget: &'a Budget) -> Self {
        let query = &first.reading.query;
        let lineup = refitted(query, &[0]).and_then(|it| it.lineup(&[0])).ok();
        let is_repeat = query.attacks.iter().flat_map(|it| &it.repeats).any(|count| count.range.is_some())
            && query.attacks.len() == 1;
        let single = lineup.map(|lineup| Query { goal: None, ..lineup.into() });
        Self { single, wants_kill: kill_in(&first.lineup.goal, first.game).is_some(), is_repeat, budget }
    }

    /// Whether one attack never does anything at all, so that no number of them will.
    pub fn is_hopeless(&self, one: &Odds) -> bool {
        self.is_repeat
            && one.analysis.measure.dist.outcomes().eq([&0])
            && one.analysis.measure.naming.is_none()
            && !self.has_wear()
    }

    /// An attack that does no damage may still strip a token.
    fn has_wear(&self) -> bool {
        let wears = |single: &Query| {
            let mut worn = Worn::default();
            let next = worn.problem(single, FRESH, self.budget).and_then(|it| worn.after(&it, FRESH, self.budget));
            next.is_ok_and(|next| next.is_some_and(|next| !next.outcomes().eq([&FRESH])))
        };
        self.single.as_ref().is_none_or(wears)
    }

    /// `known` has the line's odds at some numbers, among them the first few.
    pub fn mean(&self, known: &BTreeMap<u32, Odds>, notes: &mut Vec<String>) -> Option<Fraction> {
        let chances = BTreeMap::from_iter(known.iter().filter_map(|(&count, odds)| Some((count, odds.goal()?))));
        let once = chances.get(&1).filter(|_| chances.len() > 1)?;
        let miss = Fraction::one() - once;
        if !once.is_zero() && chances.iter().all(|(&count, chance)| Fraction::one() - chance == miss.pow(count as i32))
        {
            return Some(once.recip());
        }
        let enough = if self.wants_kill && known[&1].analysis.capacity.is_some() { None } else { threshold(known) };
        let (worn, steps, means) = Default::default();
        let mut chain =
            Chain { single: self.single.as_ref()?, worn, results: None, enough, steps, means, budget: self.budget };
        let found = self.budget.within(CHAIN_WORK, || {
            let Some(mean) = chain.mean(FRESH, 0)?.filter(|_| enough.is_some() || self.wants_kill) else {
                return Ok(None);
            };
            Ok::<_, Refusal>(Some((mean, chain.agrees_with(&chances)?)))
        });
        let (mean, agrees) =
            found.ok()?.filter(|(_, agrees)| *agrees || (self.is_repeat && chain.results.is_none()))?;
        notes.extend((!agrees).then(|| "For the mean, each attack is played as if it were the only one.".to_owned()));
        Some(mean)
    }
}

/// The least result that meets the goal, if that one and all above it do, and no other.
fn threshold(known: &BTreeMap<u32, Odds>) -> Option<u32> {
    let rows = || known.values().flat_map(|odds| odds.analysis.measure.rows());
    let least = rows().filter(|(.., met)| !met.is_zero()).map(|(result, ..)| result).min()?;
    rows()
        .all(|(result, weight, met)| if result < least { met.is_zero() } else { met == weight })
        .then(|| least.try_into().ok())?
}

impl Chain<'_> {
    /// Every state in which the goal is met is [`GONE`]. A sum of results stands 2 higher than it is, unless it is 0.
    fn step(&mut self, state: usize) -> Result<Dist<usize>, Refusal> {
        if let Some(known) = self.steps.get(&state).cloned().or((state == GONE).then(|| Dist::certain(GONE))) {
            return Ok(known);
        }
        let enough = self.enough.unwrap_or(u32::MAX);
        let mut next = None;
        if self.results.is_none() {
            let problem = self.worn.problem(self.single, state, self.budget)?;
            next = self.worn.after(&problem, state, self.budget)?;
            self.results =
                next.is_none().then(|| problem.odds(self.budget)).transpose()?.map(|odds| odds.analysis.measure.dist);
        }
        let next = match (next, &self.results) {
            (Some(next), _) => {
                next.map(|&state| if self.worn.lost(state).is_some_and(|lost| lost < enough) { state } else { GONE })
            }
            (None, Some(results)) if *results.lowest() >= 0 && self.enough.is_some() => {
                results.mapped(|&result| match state.saturating_sub(2).saturating_add(result as usize) {
                    0 => FRESH,
                    sum if sum < enough as usize => sum + 2,
                    _ => GONE,
                })
            }
            (None, _) => Dist::certain(state),
        };
        self.steps.insert(state, next.clone());
        Ok(next)
    }

    fn mean(&mut self, state: usize, depth: usize) -> Result<Option<Fraction>, Refusal> {
        if state == GONE || depth > MOST_DEPTH || self.means.contains_key(&state) {
            return Ok(self.means.get(&state).cloned().flatten().or((state == GONE).then(Fraction::zero)));
        }
        self.means.insert(state, None);
        let next = self.step(state)?;
        let (mut mean, mut moving) = (Fraction::one(), Fraction::zero());
        for (&after, weight) in next.iter().rev().filter(|(after, _)| **after != state) {
            let (Some(rest), chance) = (self.mean(after, depth + 1)?, fraction(weight.clone(), next.denominator()))
            else {
                return Ok(None);
            };
            let bits = mean.denom().bits() + rest.denom().bits() + next.bits();
            self.budget.spend(3 * bits as usize, cost::add(bits))?;
            (mean, moving) = (mean + rest * &chance, moving + chance);
        }
        let mean = (!moving.is_zero()).then(|| mean / moving);
        self.means.insert(state, mean.clone());
        Ok(mean)
    }

    fn agrees_with(&mut self, chances: &BTreeMap<u32, Fraction>) -> Result<bool, Refusal> {
        let (mut states, budget) = (Dist::certain(FRESH), self.budget);
        for count in 1..=chances.keys().next_back().copied().unwrap_or(0) {
            states = states.and_then(budget, |&state| self.step(state))?;
            if chances.get(&count).is_some_and(|chance| *chance != states.chance(|&state| state == GONE)) {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
