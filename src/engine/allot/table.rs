//! Every attack that a group can come to make.

use std::collections::VecDeque;
use std::rc::Rc;

use indexmap::IndexSet;

use super::Group;
use super::field::{FRESH, Field, GONE, Objective};
use crate::exact::{Budget, Dist, Exhausted, Fraction, approximate};
use crate::line::Refusal;
use crate::report::number::float;

/// No chance or value that is above zero is taken for less than this. So no product of two can round to zero, and a float
/// that is zero stands for an exact zero.
pub const TINY: f64 = 1e-150;

/// One attack on one target in one state. States are numbered afresh within a table, but for the first two.
pub struct Shot {
    pub next: Dist<usize>,
    pub chances: Vec<(usize, f64)>,
    /// The mean of what it adds to the target's worth.
    pub gain: f64,
    /// The mean part of the target that it takes. Of moves that are equally good, the most harmful is made.
    pub harm: f64,
}

pub struct Target {
    /// The field's number for each of its states.
    pub states: IndexSet<usize>,
    pub worths: Vec<Fraction>,
    /// By state and attacker.
    pub shots: Vec<Vec<Option<Shot>>>,
}

pub struct Table {
    pub objective: Objective,
    pub attackers: usize,
    /// For each attacker, the set of the earlier ones that are just like it. Those always go first.
    pub elders: Vec<usize>,
    pub targets: Vec<Target>,
}

/// About how many positions a group has, of all that there are and of those that can be reached.
#[derive(Clone, Copy)]
pub struct Size {
    pub all: f64,
    pub reachable: f64,
    attackers: usize,
}

impl Size {
    pub const LARGEST: Self = Self { all: 45e6, reachable: 400e3, attackers: 9 };
    pub const OF_A_GROUP: Self = Self { all: 60e3, reachable: 3e3, attackers: 6 };

    /// Before its states are known, a target is taken to have one for each point of damage.
    pub fn of(field: &dyn Field, group: &Group) -> Self {
        let states = group.targets.iter().map(|&target| field.lost(target, GONE) as usize + 1);
        Self::with(group.attackers.len(), states)
    }

    pub fn with(attackers: usize, states: impl Iterator<Item = usize>) -> Self {
        // By how many targets have been struck, the number of ways for them all to stand.
        let mut ways = vec![1.0];
        for count in states {
            ways.push(0.0);
            (1..ways.len()).rev().for_each(|struck| ways[struck] += ways[struck - 1] * (count - 1) as f64);
        }
        let (mut sets, mut reachable) = (1.0, 0.0);
        for used in 0..attackers {
            reachable += sets * ways.iter().take(used + 1).sum::<f64>();
            sets *= (attackers - used) as f64 / (used + 1) as f64;
        }
        Self { all: ways.iter().sum::<f64>() * 2f64.powi(attackers as i32), reachable, attackers }
    }

    pub fn is_within(self, most: Self) -> bool {
        self.attackers <= most.attackers && (self.all <= most.all || self.reachable <= most.reachable)
    }
}

impl Table {
    pub fn explore(field: &mut dyn Field, group: &Group, budget: &Budget) -> Result<Self, Refusal> {
        let Group { attackers, targets } = group;
        let elders = |place: usize| {
            let alike = (0..place).filter(|&earlier| field.are_alike(attackers[earlier], attackers[place]));
            alike.map(|earlier| 1 << earlier).sum()
        };
        let elders = (0..attackers.len()).map(elders).collect();
        let targets = targets.iter().map(|&target| Target::explore(field, attackers, target, budget));
        let table = Self {
            targets: targets.collect::<Result<_, _>>()?,
            objective: field.objective(),
            attackers: attackers.len(),
            elders,
        };
        if !table.size().is_within(Size::LARGEST) {
            return Err(Exhausted::Work.into());
        }
        Ok(table)
    }

    pub fn size(&self) -> Size {
        Size::with(self.attackers, self.targets.iter().map(|target| target.states.len()))
    }

    /// Those of the set `left` that may go next.
    pub fn ready(&self, left: usize) -> impl Iterator<Item = usize> {
        (0..self.attackers).filter(move |&attacker| left >> attacker & 1 == 1 && left & self.elders[attacker] == 0)
    }

    /// The least that a value may be, as a float, and still be as large as one whose float is `best`.
    ///
    /// Every term is at least zero, so each product and each sum adds at most one rounding to a value's relative error. A
    /// chance as a float has a few of its own.
    pub fn floor(&self, best: f64) -> f64 {
        let states = self.targets.iter().map(|target| target.states.len()).max().unwrap_or(0);
        let roundings = (self.attackers + self.targets.len()) * (2 * states + 16);
        best * (1.0 - 2.0 * roundings as f64 * f64::EPSILON) - TINY.sqrt()
    }
}

impl Target {
    fn explore(field: &mut dyn Field, attackers: &[usize], target: usize, budget: &Budget) -> Result<Self, Refusal> {
        let mut states = IndexSet::from([FRESH, GONE]);
        // For each state, the fewest attacks that lead to it, and the set of the attackers that every way to it has used.
        let mut ways = vec![(0, 0usize), (attackers.len(), 0)];
        let mut nexts: Vec<Vec<Option<Rc<Dist<usize>>>>> = vec![vec![None; attackers.len()]; 2];
        let mut waiting = VecDeque::from([FRESH]);
        while let Some(state) = waiting.pop_front() {
            let (depth, used) = ways[state];
            for place in (0..attackers.len()).filter(|place| depth < attackers.len() && used >> place & 1 == 0) {
                let Some(next) = field.attack(attackers[place], target, states[state])? else { continue };
                budget.spend(next.len(), 100)?;
                for &reached in next.outcomes() {
                    let ((reached, is_new), way) = (states.insert_full(reached), (depth + 1, used | 1 << place));
                    if is_new {
                        ways.push(way);
                        nexts.push(vec![None; attackers.len()]);
                    }
                    let wider = (ways[reached].0.min(way.0), ways[reached].1 & way.1);
                    if (is_new || wider != ways[reached]) && reached != GONE {
                        ways[reached] = wider;
                        waiting.push_back(reached);
                    }
                }
                nexts[state][place] = Some(next);
            }
        }
        let worths = Vec::from_iter(states.iter().map(|&state| field.worth(target, state)));
        let lost = |state: usize| f64::from(field.lost(target, states[state]));
        let shot = |from: usize, next: &Dist<usize>| {
            let next = next.mapped(|state| states.get_index_of(state).expect("it was reached"));
            let chances = Vec::from_iter(
                next.iter().map(|(&to, weight)| (to, approximate(weight, next.denominator()).max(TINY))),
            );
            let gain = chances.iter().map(|&(to, chance)| chance * float(&(&worths[to] - &worths[from]))).sum();
            let harm =
                chances.iter().map(|&(to, chance)| chance * (lost(to) - lost(from))).sum::<f64>() / lost(GONE).max(1.0);
            Shot { next, chances, gain, harm }
        };
        let of_state = |(from, nexts): (usize, &Vec<Option<Rc<Dist<usize>>>>)| {
            nexts.iter().map(|next| Some(shot(from, next.as_ref()?))).collect()
        };
        let shots = nexts.iter().enumerate().map(of_state).collect();
        Ok(Self { states, worths, shots })
    }
}
