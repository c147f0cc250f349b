//! Best play by backward induction over every position that a fight can reach.
//!
//! Every chance is a whole number over a power of six. A position's *height* is the most dice that can
//! still be rolled from it, and all that is known about it is held over six to that power.

mod forecast;
mod graph;
mod worth;

use num_bigint::BigUint;

pub use self::forecast::{Decision, Forecast};
use self::graph::{Graph, NodeId};
use self::worth::Worth;
use super::dice::SIDES;
use super::fight::Fight;
use super::position::{Action, Phase, Position};
use crate::exact::{Budget, Exhausted, Fraction, cost, fraction};

pub struct Solution<'a> {
    fight: &'a Fight,
    graph: Graph,
    /// Six to each power, up to the height of the first position.
    powers: Vec<BigUint>,
    /// For each node, its worth under best play and the place of its best branch. It is empty when the
    /// fight has no choice in it.
    best: Vec<(Worth, usize)>,
}

/// An action, and what the rest of the fight comes to if best play follows it.
pub struct Prospect {
    pub action: Action,
    /// The chance of the goal, or without a goal the mean that is still to be gained.
    pub value: Fraction,
}

/// A bound on the bit length of a number of this height.
fn bits(height: u32) -> u64 {
    u64::from(height) * 13 / 5 + 16
}

impl<'a> Solution<'a> {
    /// Solves the fight from `start` on.
    pub fn of(fight: &'a Fight, start: Position, budget: &Budget) -> Result<Self, Exhausted> {
        let graph = Graph::of(fight, start, budget)?;
        let height = graph.nodes[0].height;
        budget.spend(height as usize, cost::multiply(bits(height), 1))?;
        budget.hold(height as usize, cost::bytes(bits(height)))?;
        let powers = std::iter::successors(Some(BigUint::from(1u8)), |power| Some(power * SIDES));
        let powers = powers.take(height as usize + 1).collect();
        let mut solution = Self { fight, graph, powers, best: Vec::new() };
        if solution.graph.nodes.iter().any(|node| node.branches.len() > 1) {
            solution.find_best(budget)?;
        }
        Ok(solution)
    }

    pub fn has_choices(&self) -> bool {
        !self.best.is_empty()
    }

    /// The actions at `at`, the best first for the side that acts. `at` must be reachable from the
    /// start, and the fight must have choices.
    pub fn ranked(&self, at: &Position) -> Vec<Prospect> {
        let id = self.graph.id_of(at);
        let branches = self.graph.branches_of(id).iter();
        let mut worths: Vec<_> = branches.map(|branch| (branch.action, self.worth_of(id, branch))).collect();
        worths.sort_by(|a, b| b.1.compare(&a.1, is_defenders(at)));
        worths.into_iter().map(|(action, worth)| Prospect { action, value: self.shown(id, &worth) }).collect()
    }

    /// The first of [`Self::ranked`]; `None` when the fight is over.
    pub fn best_action(&self, at: &Position) -> Option<Action> {
        self.best_branch(self.graph.id_of(at)).map(|branch| branch.action)
    }

    /// The [`Prospect::value`] of best play from `at`. The fight must have choices.
    pub fn value(&self, at: &Position) -> Fraction {
        let id = self.graph.id_of(at);
        self.shown(id, &self.best[id].0)
    }

    /// The price of one [`Self::value`], and about that of each action of [`Self::ranked`].
    pub fn lookup_cost(&self) -> u64 {
        let size = bits(self.graph.nodes[0].height);
        200 * cost::multiply(size, 1) + 8 * cost::multiply(size, size)
    }

    fn best_branch(&self, id: NodeId) -> Option<&graph::Branch> {
        self.graph.branches_of(id).get(self.best.get(id).map_or(0, |(_, place)| *place))
    }

    fn shown(&self, id: NodeId, worth: &Worth) -> Fraction {
        let weight = if self.fight.wish.is_set() { &worth.goal } else { &worth.gain };
        fraction(weight.clone(), self.power(self.graph.nodes[id].height))
    }

    fn power(&self, exponent: u32) -> &BigUint {
        &self.powers[exponent as usize]
    }

    /// Adds `value * weight * 6^exponent` to `sum`. `spare` saves an allocation for each call.
    fn add_scaled(&self, sum: &mut BigUint, value: &BigUint, weight: u64, exponent: u32, spare: &mut BigUint) {
        if value.bits() == 0 {
            return;
        }
        spare.clone_from(value);
        match u64::from(SIDES).checked_pow(exponent).and_then(|power| power.checked_mul(weight)) {
            Some(factor) => *spare *= factor,
            None => *spare *= self.power(exponent) * weight,
        }
        *sum += &*spare;
    }
}

pub fn is_defenders(at: &Position) -> bool {
    matches!(at.phase, Phase::Wounded { .. })
}
