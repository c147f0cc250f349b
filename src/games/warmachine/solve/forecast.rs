//! The forward pass: where best play leads, and how often.

use num_bigint::BigUint;

use super::graph::NodeId;
use super::{Solution, bits};
use crate::exact::{Budget, Dist, Exhausted, Fraction, cost, fraction};
use crate::games::warmachine::dice::Strike;
use crate::games::warmachine::position::{Action, Change, Position};

/// Every weight is over one denominator.
#[derive(Default)]
pub struct Forecast {
    denominator: BigUint,
    /// The measure and the last position, with their weight.
    endings: Vec<(u32, Position, BigUint)>,
    without_hit: BigUint,
    without_critical: BigUint,
    /// Each choice that best play can meet.
    pub decisions: Vec<Decision>,
}

pub struct Decision {
    pub at: Position,
    pub action: Action,
    /// How often it comes up.
    pub weight: BigUint,
}

impl Forecast {
    pub fn dist<T: Ord + Clone>(&self, outcome: impl Fn(u32, &Position) -> T) -> Dist<T> {
        Dist::weighted(self.endings.iter().map(|(measure, end, weight)| (outcome(*measure, end), weight.clone())))
    }

    pub fn chance(&self, event: impl Fn(&Position) -> bool) -> Fraction {
        self.share(self.endings.iter().filter(|(_, end, _)| event(end)).map(|(.., weight)| weight).sum())
    }

    /// The bit length of the denominator.
    pub fn bits(&self) -> u64 {
        self.denominator.bits()
    }

    pub fn any_hit(&self) -> Fraction {
        self.share(&self.denominator - &self.without_hit)
    }

    pub fn any_critical(&self) -> Fraction {
        self.share(&self.denominator - &self.without_critical)
    }

    /// How many decisions of this kind are made, on average.
    pub fn mean_count(&self, is_counted: impl Fn(&Decision) -> bool) -> Fraction {
        self.share(self.decisions.iter().filter(|made| is_counted(made)).map(|made| &made.weight).sum())
    }

    fn share(&self, weight: BigUint) -> Fraction {
        fraction(weight, &self.denominator)
    }
}

/// The chance of reaching a position, over six to the power by which its height is below the start's.
#[derive(Clone, Default)]
struct Arrivals {
    /// By the measure so far, from the lowest possible.
    by_measure: Vec<BigUint>,
    without_hit: BigUint,
    without_critical: BigUint,
}

/// The lowest and the highest measure with which best play reaches a position.
type Bounds = Option<(u32, u32)>;

impl Solution<'_> {
    /// `start` is the change that led to the first position.
    pub fn forecast(&self, start: &Change, budget: &Budget) -> Result<Forecast, Exhausted> {
        let bounds = self.pay_for_forecast(start.gain, budget)?;
        let mut forecast =
            Forecast { denominator: self.power(self.graph.nodes[0].height).clone(), ..Default::default() };
        let mut arrivals = vec![Arrivals::default(); bounds.len()];
        arrivals[0] = Arrivals {
            by_measure: vec![1u8.into()],
            without_hit: u8::from(start.strike == Strike::Miss).into(),
            without_critical: u8::from(start.strike != Strike::Critical).into(),
        };
        let spare = &mut BigUint::default();
        for &id in self.graph.order.iter().rev() {
            let Some((lowest, _)) = bounds[id] else { continue };
            let (node, here) = (&self.graph.nodes[id], std::mem::take(&mut arrivals[id]));
            let Some(branch) = self.best_branch(id) else {
                forecast.without_hit += here.without_hit;
                forecast.without_critical += here.without_critical;
                let endings = (lowest..).zip(here.by_measure);
                forecast.endings.extend(endings.map(|(measure, weight)| (measure, node.position, weight)));
                continue;
            };
            if node.branches.len() > 1 {
                let weight = here.by_measure.iter().sum::<BigUint>() * self.power(node.height);
                forecast.decisions.push(Decision { at: node.position, action: branch.action, weight });
            }
            for edge in self.graph.edges_of(branch) {
                let Some((floor, ceiling)) = bounds[edge.to] else { continue };
                let (there, shortfall) = (&mut arrivals[edge.to], self.graph.shortfall(id, branch, edge));
                let mut add = |sum: &mut BigUint, part| self.add_scaled(sum, part, edge.weight, shortfall, spare);
                there.by_measure.resize((ceiling - floor) as usize + 1, BigUint::ZERO);
                let sums = &mut there.by_measure[(lowest + edge.gain - floor) as usize..];
                sums.iter_mut().zip(&here.by_measure).for_each(|(sum, part)| add(sum, part));
                if edge.strike == Strike::Miss {
                    add(&mut there.without_hit, &here.without_hit);
                }
                if edge.strike != Strike::Critical {
                    add(&mut there.without_critical, &here.without_critical);
                }
            }
        }
        Ok(forecast)
    }

    /// Walks best play without its arithmetic, so that a line too large is refused before any is done.
    fn pay_for_forecast(&self, first_gain: u32, budget: &Budget) -> Result<Vec<Bounds>, Exhausted> {
        let nodes = &self.graph.nodes;
        budget.hold(nodes.len(), size_of::<(Bounds, Arrivals)>() as u64)?;
        let full_size = bits(nodes[0].height);
        let size = |id: NodeId| bits(nodes[0].height - nodes[id].height);
        let mut bounds: Vec<Bounds> = vec![None; nodes.len()];
        bounds[0] = Some((first_gain, first_gain));
        let weights = |(lowest, highest): (u32, u32)| u64::from(highest - lowest) + 3;
        let bytes = |id, bounds: Bounds| bounds.map_or(0, weights) * cost::bytes(size(id));
        let (mut held, mut most_held) = (bytes(0, bounds[0]), 0);
        for &id in self.graph.order.iter().rev() {
            let Some((lowest, highest)) = bounds[id] else { continue };
            let count = weights((lowest, highest)) as usize;
            let Some(branch) = self.best_branch(id) else {
                // Endings are kept, and copied into the answer.
                budget.spend(count, cost::LOOKUP + 8 * cost::add(full_size))?;
                budget.hold(count, 2 * cost::bytes(full_size))?;
                continue;
            };
            if nodes[id].branches.len() > 1 {
                budget.spend(1, cost::multiply(size(id), bits(nodes[id].height)) + 6 * cost::add(full_size))?;
                budget.hold(1, cost::bytes(full_size) + 2 * size_of::<Decision>() as u64)?;
            }
            for edge in self.graph.edges_of(branch) {
                budget.spend(count, cost::multiply(size(id), bits(self.graph.shortfall(id, branch, edge))))?;
                let (low, high) = (lowest + edge.gain, highest + edge.gain);
                let (floor, ceiling) = bounds[edge.to].unwrap_or((low, high));
                held -= bytes(edge.to, bounds[edge.to]);
                bounds[edge.to] = Some((floor.min(low), ceiling.max(high)));
                held += bytes(edge.to, bounds[edge.to]);
            }
            most_held = held.max(most_held);
            held -= bytes(id, bounds[id]);
        }
        budget.scratch(|| budget.hold(1, most_held))?;
        Ok(bounds)
    }
}
