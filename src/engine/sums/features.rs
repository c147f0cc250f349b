//! Pairs, sets and straights: what can be read off the faces of some dice.
//!
//! The odds go through the faces from the highest down, and ask how many dice of each pool show that face. All that is
//! remembered is how many dice are left, and each feature so far. So `20d6` has a few hundred states, and not its
//! 53,130 hands. A roll is read by the same steps.

use std::collections::{BTreeMap, BTreeSet};

use num_bigint::BigUint;
use num_traits::One;
use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};

use super::pools::{Pool, Pools};
use crate::exact::{Budget, Dist, Exhausted, cost};
use crate::line::Comparison;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Feature {
    /// The most dice that show one face.
    LargestSet,
    /// How many faces are each shown by at least so many dice.
    Sets(u32),
    /// The most faces in a row that are all shown.
    LongestRun,
    /// How many dice pass the test.
    Showing(Comparison),
}

/// A feature over the faces so far.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Progress {
    value: u32,
    /// The length of the run that the last face ended.
    run: u32,
}

impl Feature {
    pub fn of(self, faces: &[i64]) -> u32 {
        let mut counts = BTreeMap::<i64, u32>::new();
        faces.iter().for_each(|&face| *counts.entry(face).or_default() += 1);
        let mut progress = Progress::default();
        for (&face, &dice) in counts.iter().rev() {
            progress = self.after(progress, face, dice, counts.contains_key(&(face + 1)));
        }
        progress.value
    }

    /// Once so many `dice` show `face`. `follows_last` says that the face before was the next one up.
    fn after(self, Progress { value, run }: Progress, face: i64, dice: u32, follows_last: bool) -> Progress {
        let run = match self {
            Self::LongestRun if dice > 0 && follows_last => run + 1,
            Self::LongestRun => dice.min(1),
            _ => 0,
        };
        let value = match self {
            Self::LargestSet => value.max(dice),
            Self::Sets(size) => value + u32::from(dice >= size),
            Self::LongestRun => value.max(run),
            Self::Showing(test) => value + if test.holds(face) { dice } else { 0 },
        };
        Progress { value, run }
    }
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct State {
    /// By pool, the dice whose faces are lower than any so far.
    left: SmallVec<[u32; 4]>,
    /// The kept dice that show the present face.
    showing: u32,
    features: SmallVec<[Progress; 2]>,
    total: i64,
}

type States = FxHashMap<State, BigUint>;

/// Copying a state, and finding its place.
const STATE_WORK: u64 = 2 * cost::LOOKUP;

/// The distribution of what `judge` makes of the total and the value of each feature. A feature is followed only up to
/// the cap beside it, and the total is 0 unless `needs_total`.
pub fn joint_odds<T: Ord + Clone>(
    pools: &Pools,
    features: &[(Feature, u32)],
    needs_total: bool,
    judge: impl Fn(i64, &[u32]) -> T,
    budget: &Budget,
) -> Result<Dist<T>, Exhausted> {
    let dice = pools.each.iter().map(|pool| pool.die(budget)?.held(budget)).collect::<Result<Vec<_>, _>>()?;
    let bits: u64 = pools.each.iter().zip(&dice).map(|(pool, die)| u64::from(pool.count) * die.bits()).sum();
    let size = 8 * (pools.each.len() + features.len()) as u64;
    let prices = Prices {
        work: STATE_WORK + size + 3 * cost::multiply(bits, 64),
        bytes: 3 * (size_of::<State>() as u64 + size) + cost::bytes(bits),
    };
    let start = State {
        left: pools.each.iter().map(|pool| pool.count).collect(),
        showing: 0,
        features: smallvec![Progress::default(); features.len()],
        total: if needs_total { pools.constant } else { 0 },
    };
    budget.spend(dice.iter().map(Dist::len).sum(), cost::LOOKUP)?;
    let faces: BTreeSet<i64> = dice.iter().flat_map(Dist::outcomes).copied().collect();
    let mut unseen: Vec<_> = dice.iter().map(|die| die.iter().rev().peekable()).collect();
    let mut states = States::from_iter([(start, BigUint::one())]);
    for &face in faces.iter().rev() {
        for (place, pool) in pools.each.iter().enumerate() {
            let Some((_, weight)) = unseen[place].next_if(|(own, _)| **own == face) else { continue };
            let worth = if needs_total { pool.worth(face) } else { 0 };
            let side = Side { pool, place, weight, worth, is_lowest: unseen[place].peek().is_none() };
            states = budget.scratch(|| side.dealt(states, prices, budget))?;
        }
        budget.spend(states.len(), prices.work)?;
        states = closed(states, features, face, faces.contains(&(face + 1)));
    }
    let values = |state: &State| state.features.iter().map(|progress| progress.value).collect::<Vec<_>>();
    Ok(Dist::weighted(states.into_iter().map(|(state, weight)| (judge(state.total, &values(&state)), weight))))
}

/// Of one state.
#[derive(Clone, Copy)]
struct Prices {
    work: u64,
    bytes: u64,
}

/// One face of one pool's die.
struct Side<'a> {
    pool: &'a Pool,
    place: usize,
    weight: &'a BigUint,
    worth: i64,
    is_lowest: bool,
}

impl Side<'_> {
    /// `before`, with each number of the pool's dice showing this face.
    fn dealt(&self, before: States, prices: Prices, budget: &Budget) -> Result<States, Exhausted> {
        budget.spend(before.keys().map(|state| state.left[self.place] as usize + 1).sum(), prices.work)?;
        budget.hold(before.len(), prices.bytes)?;
        let mut after = States::default();
        for (state, mut ways) in before {
            let (left, known) = (state.left[self.place], after.len());
            let rank = self.pool.count - left;
            for taken in 0..=left {
                if taken == left || !self.is_lowest {
                    let (mut next, kept) = (state.clone(), self.pool.kept_among(rank..rank + taken));
                    next.left[self.place] -= taken;
                    next.showing += kept;
                    next.total += self.worth * i64::from(kept);
                    *after.entry(next).or_default() += &ways;
                }
                ways = ways * self.weight * (left - taken) / (taken + 1);
            }
            budget.hold(after.len() - known, prices.bytes)?;
        }
        Ok(after)
    }
}

/// `before`, once every pool has had its turn at `face`.
fn closed(before: States, features: &[(Feature, u32)], face: i64, follows_last: bool) -> States {
    let mut after = States::default();
    for (mut state, weight) in before {
        let dice = std::mem::take(&mut state.showing);
        for (progress, &(feature, cap)) in state.features.iter_mut().zip(features) {
            let next = feature.after(*progress, face, dice, follows_last);
            *progress = if next.value >= cap { Progress { value: cap, run: 0 } } else { next };
        }
        *after.entry(state).or_default() += weight;
    }
    after
}
