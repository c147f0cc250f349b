//! Chains of chance events, followed for so many steps or to their end.
//!
//! A chain is a function from a state to the distribution of the next one, or to `None` where it ends.

use std::collections::BTreeMap;
use std::hash::Hash;

use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::{One, Zero};
use rustc_hash::FxHashMap;

use super::budget::{Budget, Exhausted, cost};
use super::dist::Dist;
use super::fraction::{Fraction, fraction};

/// Making, comparing and storing one state, which may own a short list.
const STATE_WORK: u64 = 3 * cost::LOOKUP;
const STATE_BYTES: u64 = 256;

/// What follows a state.
pub type NextStates<S> = Result<Option<Dist<S>>, Exhausted>;

pub struct Ending<S> {
    /// Where the chain ended, ran out of steps, or is stuck for ever.
    pub states: Dist<S>,
    /// The mean number of steps, over the denominator of `states`; `None` if the chain can get stuck.
    steps: Option<BigUint>,
}

impl<S: Ord + Clone> Ending<S> {
    /// `None` if the chain may never end.
    pub fn mean_steps(&self) -> Option<Fraction> {
        Some(fraction(self.steps.clone()?, self.states.denominator()))
    }
}

/// Follows the chain until it ends, or for `most_steps`.
pub fn within<S: Ord + Hash + Clone>(
    start: Dist<S>,
    most_steps: u32,
    budget: &Budget,
    mut step: impl FnMut(&S) -> NextStates<S>,
) -> Result<Ending<S>, Exhausted> {
    let Dist { weights: mut live, mut denominator } = start;
    let (mut ended, mut steps) = (BTreeMap::<S, BigUint>::new(), BigUint::zero());
    for _ in 0..most_steps {
        let (mut moving, mut scale) = (Vec::new(), BigUint::one());
        for (state, weight) in live.drain(..) {
            budget.spend(1, STATE_WORK + cost::add(denominator.bits()))?;
            let Some(next) = step(&state)? else {
                *ended.entry(state).or_default() += weight;
                continue;
            };
            budget.spend(2, cost::multiply(scale.bits(), next.bits()))?;
            if scale != next.denominator && !(&scale % &next.denominator).is_zero() {
                budget.spend(next.bits() as usize, cost::add(scale.bits().max(next.bits())))?;
                scale = scale.lcm(&next.denominator);
            }
            let each = STATE_WORK + cost::multiply(denominator.bits(), scale.bits());
            budget.spend(next.len() + 1, each)?;
            moving.push((weight, next));
        }
        if moving.is_empty() {
            break;
        }
        budget.spend(ended.len() + 2, cost::multiply(denominator.bits(), scale.bits()))?;
        denominator *= &scale;
        let stored = ended.len() + moving.iter().map(|(_, next)| next.len()).sum::<usize>();
        budget.scratch(|| budget.hold(stored, STATE_BYTES + cost::bytes(denominator.bits())))?;
        ended.values_mut().for_each(|weight| *weight *= &scale);
        let mut reached = FxHashMap::<S, BigUint>::default();
        for (mut weight, next) in moving {
            steps += &weight;
            if scale != next.denominator {
                weight *= &scale / &next.denominator;
            }
            for (state, share) in next.weights {
                *reached.entry(state).or_default() += share * &weight;
            }
        }
        steps *= scale;
        live.extend(reached);
    }
    Ok(Ending { states: Dist::weighted(ended.into_iter().chain(live)), steps: Some(steps) })
}

/// The ways out of a state that may repeat.
struct Exits<S> {
    /// Where the chain goes, given that it moves. Its denominator is the weight of moving, out of `tries`.
    onward: Dist<S>,
    tries: BigUint,
}

enum Node<S> {
    Ends,
    Stuck,
    Leads(Exits<S>),
}

/// In the order of their states.
type Nodes<S> = Vec<(S, Node<S>)>;

/// Follows the chain for as long as it takes. A step may stay in its state, but must otherwise lead to a
/// greater one, so that each repeat is a geometric series and no equations need solving.
pub fn to_the_end<S: Ord + Clone>(
    start: S,
    budget: &Budget,
    step: impl FnMut(&S) -> NextStates<S>,
) -> Result<Ending<S>, Exhausted> {
    let (nodes, longest_path) = explore(start, budget, step)?;
    let denominator = common_denominator(&nodes, longest_path, budget)?;
    let bits = denominator.bits();
    budget.hold(nodes.len(), STATE_BYTES + cost::bytes(bits))?;
    let flow = |(_, node): &(S, Node<S>)| match node {
        Node::Leads(exits) => {
            let each = STATE_WORK + cost::multiply(bits, exits.tries.bits());
            each.saturating_mul(exits.onward.len() as u64 + 6)
        }
        _ => STATE_WORK,
    };
    budget.spend(1, nodes.iter().map(flow).fold(0, u64::saturating_add))?;

    let mut arriving = vec![BigUint::zero(); nodes.len()];
    arriving[0] = denominator;
    let (mut ended, mut steps, mut may_stick) = (Vec::new(), BigUint::zero(), false);
    for (place, (state, node)) in nodes.iter().enumerate() {
        let weight = std::mem::take(&mut arriving[place]);
        let Node::Leads(Exits { onward, tries }) = node else {
            may_stick |= matches!(node, Node::Stuck);
            ended.push((state.clone(), weight));
            continue;
        };
        let unit = weight / &onward.denominator;
        steps += &unit * tries;
        for (next, share) in &onward.weights {
            arriving[nodes.partition_point(|(state, _)| state < next)] += share * &unit;
        }
    }
    Ok(Ending { states: Dist::weighted(ended), steps: (!may_stick).then_some(steps) })
}

/// Every state that can be reached, and the most moves that any path makes.
fn explore<S: Ord + Clone>(
    start: S,
    budget: &Budget,
    mut step: impl FnMut(&S) -> NextStates<S>,
) -> Result<(Nodes<S>, usize), Exhausted> {
    let (mut waiting, mut nodes, mut longest_path) = (BTreeMap::from([(start, 0)]), Vec::new(), 0);
    while let Some((state, depth)) = waiting.pop_first() {
        longest_path = longest_path.max(depth);
        budget.spend(1, STATE_WORK)?;
        let Some(next) = step(&state)? else {
            nodes.push((state, Node::Ends));
            continue;
        };
        assert!(*next.lowest() >= state, "a chain never returns to an earlier state");
        budget.spend(next.len(), 2 * STATE_WORK + cost::add(next.bits()))?;
        budget.hold(next.len(), STATE_BYTES + cost::bytes(next.bits()))?;
        let Dist { mut weights, denominator: tries } = next;
        let moving = if weights[0].0 == state { &tries - weights.remove(0).1 } else { tries.clone() };
        if weights.is_empty() {
            nodes.push((state, Node::Stuck));
            continue;
        }
        for (next, _) in &weights {
            match waiting.get_mut(next) {
                Some(deepest) => *deepest = (depth + 1).max(*deepest),
                None => drop(waiting.insert(next.clone(), depth + 1)),
            }
        }
        nodes.push((state, Node::Leads(Exits { onward: Dist { weights, denominator: moving }, tries })));
    }
    Ok((nodes, longest_path))
}

/// A number that every path's divisions go into. A path divides by each state's weight of moving just once.
fn common_denominator<S>(nodes: &[(S, Node<S>)], longest_path: usize, budget: &Budget) -> Result<BigUint, Exhausted> {
    let mut divisors = BTreeMap::<&BigUint, usize>::new();
    for (_, node) in nodes {
        if let Node::Leads(exits) = node {
            *divisors.entry(&exits.onward.denominator).or_default() += 1;
        }
    }
    let mut product = BigUint::one();
    for (divisor, states) in divisors {
        for _ in 0..states.min(longest_path) {
            budget.spend(1, cost::multiply(product.bits(), divisor.bits()))?;
            product *= divisor;
        }
    }
    Ok(product)
}

#[cfg(test)]
mod tests;
