//! What comes of best play: the distribution of the measure, and the side figures.

use std::collections::BTreeMap;

use num_bigint::BigUint;
use num_traits::{One, Zero};

use super::graph::Event;
use super::{Contest, Gain, Solution};
use crate::exact::{Budget, Dist, Exhausted, Fraction, cost, fraction};

pub struct Outlook {
    /// The measure, and whether the goal is met.
    pub joint: Dist<(i64, bool)>,
    /// For each mark that can happen, the weight of its never happening.
    unmarked: BTreeMap<u32, BigUint>,
    /// The weighted sum of each amount.
    amounts: [BigUint; 3],
}

/// The paths that reach a node.
#[derive(Default)]
struct Flow {
    /// Their weight by the measure so far.
    measures: BTreeMap<i64, BigUint>,
    /// The weight of those that have each mark.
    marked: BTreeMap<u32, BigUint>,
}

/// The ways along one edge: their weight, and the weight of those with each mark.
#[derive(Default)]
struct Passage {
    weight: BigUint,
    marked: BTreeMap<u32, BigUint>,
    amounts: [BigUint; 3],
}

impl Passage {
    fn add(&mut self, gain: &Gain, weight: &BigUint) {
        self.weight += weight;
        let mut marks = gain.marks;
        while marks != 0 {
            *self.marked.entry(marks.trailing_zeros()).or_default() += weight;
            marks &= marks - 1;
        }
        for (sum, amount) in self.amounts.iter_mut().zip(gain.amounts).filter(|(_, amount)| *amount > 0) {
            *sum += weight * amount;
        }
    }
}

impl<C: Contest> Solution<C> {
    pub fn outlook(&self, budget: &Budget) -> Result<Outlook, Exhausted> {
        let (whole, bits) = (BigUint::one() << self.scoring.scale, self.scoring.scale as u64);
        let start = Flow { measures: [(0, whole.clone())].into(), marked: BTreeMap::new() };
        let mut flows = BTreeMap::from([(0, start)]);
        let (mut joint, mut marked, mut amounts) = (Vec::new(), BTreeMap::new(), <[BigUint; 3]>::default());
        let mut entries_held = 0;
        for &index in &self.graph.order {
            let Some(flow) = flows.remove(&index) else { continue };
            let node = &self.graph.nodes[index];
            if let Event::Over { goal_met } = node.event {
                joint.extend(flow.measures.into_iter().map(|(measure, weight)| ((measure, goal_met), weight)));
                for (mark, weight) in flow.marked {
                    *marked.entry(mark).or_insert(BigUint::ZERO) += weight;
                }
                continue;
            }
            let (passages, shift) = budget.scratch(|| self.passages(index, budget))?;
            let total: BigUint = flow.measures.values().sum();
            for (edge, passage) in passages.into_iter().map(|(edge, passage)| (&node.edges[edge], passage)) {
                let entries = flow.measures.len() + flow.marked.len() + 2 * passage.marked.len() + 3;
                budget.spend(entries, cost::LOOKUP + cost::multiply(bits, shift))?;
                let next = flows.entry(edge.to).or_default();
                entries_held -= next.measures.len();
                for (measure, weight) in &flow.measures {
                    let measure = measure + i64::from(edge.gain.measure);
                    *next.measures.entry(measure).or_default() += (weight * &passage.weight) >> shift;
                }
                entries_held += next.measures.len();
                for (&mark, weight) in &flow.marked {
                    *next.marked.entry(mark).or_default() += (weight * &passage.weight) >> shift;
                }
                for (mark, weight) in passage.marked {
                    let unmarked = &total - flow.marked.get(&mark).unwrap_or(&BigUint::ZERO);
                    *next.marked.entry(mark).or_default() += (unmarked * weight) >> shift;
                }
                for (sum, weight) in amounts.iter_mut().zip(passage.amounts).filter(|(_, weight)| !weight.is_zero()) {
                    *sum += (&total * weight) >> shift;
                }
            }
            entries_held = entries_held.saturating_sub(flow.measures.len());
            budget.scratch(|| budget.hold(entries_held, cost::bytes(bits)))?;
        }
        let unmarked = marked.into_iter().map(|(mark, weight)| (mark, &whole - weight)).collect();
        Ok(Outlook { joint: Dist::weighted(joint), unmarked, amounts })
    }

    /// The edges that best play takes from a node, with weights over `1 << shift`, and that shift.
    fn passages(&self, index: usize, budget: &Budget) -> Result<(BTreeMap<usize, Passage>, u64), Exhausted> {
        let (node, mut passages) = (&self.graph.nodes[index], BTreeMap::<usize, Passage>::new());
        match node.event {
            Event::Over { .. } => Ok((passages, 0)),
            Event::Choose(side) => {
                let best = self.best_edge(index, side, &self.edge_scores(index));
                passages.entry(best).or_default().add(&node.edges[best].gain, &BigUint::one());
                Ok((passages, 0))
            }
            Event::Stage(number) => {
                let (stage, phases) = &self.graph.stages[number];
                let outcomes = stage.outcomes(&*self.policy(index, number, budget)?, budget)?;
                budget.spend(outcomes.len(), 3 * cost::LOOKUP + 6 * cost::add(outcomes.bits()))?;
                for (&(ending, tally), weight) in outcomes.iter() {
                    let last = &phases[stage.endings.all[ending].0];
                    let (gain, _) = self.contest.settle(&self.graph.states[index], last, tally);
                    passages.entry(ending).or_default().add(&gain, weight);
                }
                Ok((passages, outcomes.bits() - 1))
            }
        }
    }
}

impl Outlook {
    /// The outlook of independent contests with no goal, each played so many times.
    pub fn of_all(mut parts: Vec<(Self, u32)>, budget: &Budget) -> Result<Self, Exhausted> {
        if let [(_, 1)] = parts[..] {
            return Ok(parts.remove(0).0);
        }
        let bits_of = |part: &Self| part.joint.bits() - 1;
        let bits: u64 = parts.iter().map(|(part, times)| bits_of(part) * u64::from(*times)).sum();
        let measures = parts.iter().map(|(part, times)| (part.joint.clone().map(|(measure, _)| *measure), *times));
        let sum = Dist::sum_of(measures.collect(), budget)?;
        // A certain part adds nothing to the sum's denominator, so the weights are brought up to it.
        let shortfall = bits + 1 - sum.bits();
        let joint = Dist::weighted(sum.iter().map(|(&measure, weight)| ((measure, false), weight << shortfall)));

        let mut all = Self { joint, unmarked: BTreeMap::new(), amounts: Default::default() };
        all.unmarked
            .extend(parts.iter().flat_map(|(part, _)| part.unmarked.keys()).map(|&mark| (mark, BigUint::one())));
        for (part, times) in &parts {
            budget.spend(all.unmarked.len(), cost::multiply(bits, bits_of(part) * u64::from(*times)))?;
            for (mark, weight) in &mut all.unmarked {
                *weight *= part.unmarked.get(mark).unwrap_or(part.joint.denominator()).pow(*times);
            }
            for (sum, weight) in all.amounts.iter_mut().zip(&part.amounts) {
                *sum += (weight * *times) << (bits - bits_of(part));
            }
        }
        Ok(all)
    }

    /// The chance that the mark in this bit happens at least once.
    pub fn chance(&self, mark: u32) -> Fraction {
        let whole = self.joint.denominator();
        fraction(whole - self.unmarked.get(&mark).unwrap_or(whole), whole)
    }

    pub fn mean_amount(&self, place: usize) -> Fraction {
        fraction(self.amounts[place].clone(), self.joint.denominator())
    }
}
