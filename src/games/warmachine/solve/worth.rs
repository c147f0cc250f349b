//! The backward pass: what each position is worth, and which action makes it so.

use std::cmp::Ordering;

use num_bigint::BigUint;

use super::graph::{Branch, NodeId};
use super::{Solution, bits, is_defenders};
use crate::exact::{Budget, Exhausted, cost};
use crate::games::warmachine::position::Action;

/// What is expected from a position on, over six to its height.
#[derive(Debug, Clone, Default)]
pub struct Worth {
    pub goal: BigUint,
    pub gain: BigUint,
    /// The attacker's focus and limited rerolls.
    spent: BigUint,
    spent_by_target: BigUint,
}

impl Worth {
    /// `Greater` if the side that acts prefers this: by the goal, then the mean, then by spending less.
    pub fn compare(&self, other: &Self, is_defenders: bool) -> Ordering {
        let result = (&self.goal, &self.gain).cmp(&(&other.goal, &other.gain));
        if is_defenders {
            result.then_with(|| self.spent_by_target.cmp(&other.spent_by_target)).reverse()
        } else {
            result.then_with(|| other.spent.cmp(&self.spent))
        }
    }
}

impl Solution<'_> {
    pub(super) fn find_best(&mut self, budget: &Budget) -> Result<(), Exhausted> {
        let parts = 2 + u64::from(self.fight.wish.is_set()) + u64::from(self.fight.target.camp > 0);
        for (id, node) in self.graph.nodes.iter().enumerate() {
            budget.hold(parts as usize, cost::bytes(bits(node.height)))?;
            for branch in self.graph.branches_of(id) {
                let edges = self.graph.edges_of(branch).iter().map(|edge| {
                    let size = bits(self.graph.nodes[edge.to].height);
                    cost::multiply(size, bits(self.graph.shortfall(id, branch, edge)))
                });
                budget.spend(parts as usize, edges.sum::<u64>() + 2 * cost::multiply(bits(node.height), 1))?;
            }
        }

        self.best = vec![Default::default(); self.graph.nodes.len()];
        for &id in &self.graph.order {
            let at = &self.graph.nodes[id].position;
            let worths = self.graph.branches_of(id).iter().map(|branch| self.worth_of(id, branch)).zip(0..);
            // The first of equals is the thriftiest.
            let best = worths.min_by(|a, b| b.0.compare(&a.0, is_defenders(at)));
            let ending = || Worth { goal: u8::from(self.fight.meets_goal(at)).into(), ..Worth::default() };
            self.best[id] = best.unwrap_or_else(|| (ending(), 0));
        }
        Ok(())
    }

    /// The nodes that `branch` leads to must have their worth.
    pub(super) fn worth_of(&self, id: NodeId, branch: &Branch) -> Worth {
        let node = &self.graph.nodes[id];
        let (mut sum, mut gain, spare) = (Worth::default(), 0, &mut BigUint::default());
        for edge in self.graph.edges_of(branch) {
            let (later, shortfall) = (&self.best[edge.to].0, self.graph.shortfall(id, branch, edge));
            self.add_scaled(&mut sum.goal, &later.goal, edge.weight, shortfall, spare);
            self.add_scaled(&mut sum.gain, &later.gain, edge.weight, shortfall, spare);
            self.add_scaled(&mut sum.spent, &later.spent, edge.weight, shortfall, spare);
            self.add_scaled(&mut sum.spent_by_target, &later.spent_by_target, edge.weight, shortfall, spare);
            gain += edge.weight * u64::from(edge.gain);
        }
        if gain > 0 {
            self.add_scaled(&mut sum.gain, self.power(node.height - branch.dice), gain, 0, spare);
        }
        match branch.action {
            Action::Ward => sum.spent_by_target += self.power(node.height),
            Action::Boost | Action::Buy(_) => sum.spent += self.power(node.height),
            action if self.fight.uses_up_reroll(&node.position, action) => sum.spent += self.power(node.height),
            _ => {}
        }
        sum
    }
}
