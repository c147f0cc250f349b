//! The forward pass: where best play leads, and how often.
//!
//! A weight of 1 enters at the start and is poured along the best moves and every fall of the dice. With a d6 that may
//! be rerolled once, each `Showing` gets 1 (over 6). The three that reroll pour into `Rerolling`, which gives 3 (over
//! 36) to each score; the three that keep give 6 (over 36) to their own. So 1 to 3 weigh 3, and 4 to 6 weigh 9.

use std::collections::BTreeMap;
use std::sync::Arc;

use num_bigint::{BigInt, BigUint};

use super::backward::{Outcomes, Scores, Spare};
use super::flow::Flow;
use super::graph::{Branching, Edge, GOAL_MET, GOAL_MISSED, Graph, NodeId, START};
use super::scale::Scale;
use super::twins::Recent;
use crate::engine::forecast::Forecast;
use crate::engine::rules::{GainOf, Phase, Rules};
use crate::exact::{Budget, Dist, Exhausted, approximate, cost, limbs};

/// Making a flow, and finding one for an edge.
const FLOW_WORK: u64 = 150;
const EDGE_WORK: u64 = 40;
/// Asking the game about one outcome of a pool, and adding up its gain.
const OUTCOME_WORK: u64 = 450;
const FLOW_BYTES: u64 = 150;

/// The lowest and the highest measure with which a position can be reached.
type Bounds = Option<(i64, i64)>;

/// A choice that best play meets, with its chance. The chance only weighs it for the advice.
pub type Visit = (NodeId, f64);

pub struct Forward<'a, R: Rules> {
    rules: &'a R,
    /// The count whose distribution is followed. Only that of the rules' own measure comes with side figures.
    measure: R::Count,
    graph: &'a Graph<R>,
    scale: &'a Scale,
    /// `None` where there is nothing to choose.
    scores: Option<&'a Scores<R::Count>>,
    budget: &'a Budget,
    /// What each gain adds to the measure.
    measures: Vec<i64>,
    bounds: Vec<Bounds>,
    flows: Vec<Option<Box<Flow>>>,
    /// The outcomes of pools that have twins, by the one that was solved.
    outcomes: Recent<NodeId, Outcomes>,
    /// The events met so far, whose places number the rows of a flow.
    events: Vec<R::Event>,
    /// The weighted amounts of each count but the measure, by the height at which they were gained.
    amounts: BTreeMap<(R::Count, u32), BigInt>,
    /// The whole weight of the node being poured, and numbers that are reused.
    total: Vec<u64>,
    factor: Vec<u64>,
    spare: Vec<u64>,
    /// The memory of the flows that are waiting, and the most that has been claimed for them.
    bytes: u64,
    bytes_claimed: u64,
}

/// The outcomes of a pool that end alike, with their weight and the weight of each event among them.
struct Passage<E> {
    weight: BigUint,
    with_event: BTreeMap<E, BigUint>,
}

impl<'a, R: Rules> Forward<'a, R> {
    pub fn new(
        rules: &'a R,
        measure: R::Count,
        (graph, scale, scores): (&'a Graph<R>, &'a Scale, Option<&'a Scores<R::Count>>),
        budget: &'a Budget,
    ) -> Result<Self, Exhausted> {
        budget.hold(graph.nodes.len(), (size_of::<Bounds>() + size_of::<Option<Box<Flow>>>()) as u64)?;
        Ok(Self {
            rules,
            measure,
            graph,
            scale,
            scores,
            budget,
            measures: graph.gains.iter().map(|gain| gain.amount(measure)).collect(),
            bounds: vec![None; graph.nodes.len()],
            flows: graph.nodes.iter().map(|_| None).collect(),
            outcomes: Recent::new(),
            events: Vec::new(),
            amounts: BTreeMap::new(),
            total: Vec::new(),
            factor: Vec::new(),
            spare: Vec::new(),
            bytes: 0,
            bytes_claimed: 0,
        })
    }

    /// `opening` is what was gained before the graph's start. Each choice that is met is added to `visits`, if given.
    pub fn run(
        mut self,
        opening: &GainOf<R>,
        mut visits: Option<&mut Vec<Visit>>,
    ) -> Result<Forecast<R::Count, R::Event>, Exhausted> {
        let first_measure = opening.amount(self.measure);
        let reached = self.find_bounds(first_measure)?;
        let mut source = Flow::empty((0, 0), 1);
        source.by_measure.row_mut(0)[0] = 1;
        self.total = vec![1];
        self.pour(&source, START, first_measure, opening, (&[1], self.height(START)))?;

        let mut weight = Vec::new();
        for node in reached.into_iter().map(|node| node as NodeId).filter(|&node| node >= START) {
            let Some(mut flow) = self.flows[node].take() else { continue };
            let bytes = self.flow_bytes(node);
            flow.trim();
            flow.total(&mut self.total);
            let below = self.height(node) - self.graph.dice(node);
            match self.graph.nodes[node].branching {
                Branching::End => {}
                Branching::Choice(_) => {
                    if let Some(visits) = visits.as_mut().filter(|_| self.graph.is_choice(node)) {
                        let whole = self.scale.big_power(self.height(START) - self.height(node));
                        self.budget.spend(1, 200 + 10 * self.total.len() as u64)?;
                        visits.push((node, approximate(&limbs::to_big(&self.total), &whole)));
                    }
                    self.follow(&flow, &self.taken_edges(node)[0], (&[1], below))?;
                }
                Branching::Throw(throw) => {
                    let mut first_reading = 0;
                    for edge in self.graph.edges(node) {
                        self.graph.throws[throw as usize].of_readings(first_reading, edge.readings_end, &mut weight);
                        first_reading = edge.readings_end;
                        self.follow(&flow, edge, (&weight, below))?;
                    }
                }
                Branching::Stage(number) => self.follow_pool(&flow, node, number as usize)?,
            }
            self.bytes -= bytes;
        }
        self.forecast()
    }

    fn height(&self, node: NodeId) -> u32 {
        self.graph.nodes[node].height
    }

    /// The limbs of a weight at `node`.
    fn width(&self, node: NodeId) -> usize {
        self.scale.bits(self.height(START) - self.height(node)) / 64 + 1
    }

    fn flow_bytes(&self, node: NodeId) -> u64 {
        let rows = self.bounds[node].map_or(0, |(lowest, highest)| highest - lowest + 1) as u64;
        FLOW_BYTES + (rows + 4) * 8 * self.width(node) as u64
    }

    /// The edges that best play may take from `node`.
    fn taken_edges(&self, node: NodeId) -> &'a [Edge] {
        let edges = self.graph.edges(node);
        match (self.graph.nodes[node].branching, self.scores) {
            (Branching::Choice(_), Some(scores)) => &edges[scores.best[node] as usize..][..1],
            _ => edges,
        }
    }

    /// Walks best play without its arithmetic, so that a line too large is refused before any is done. Which endings
    /// of a pool are reached is not known yet, so with pools that work is not foreseen. Gives the nodes that it
    /// reaches, in order.
    fn find_bounds(&mut self, first_measure: i64) -> Result<Vec<u32>, Exhausted> {
        self.bounds[START] = Some((first_measure, first_measure));
        let (mut work, mut reached) = (0u64, Vec::new());
        for node in self.graph.order.iter().map(|&node| node as NodeId) {
            let Some((lowest, highest)) = self.bounds[node] else { continue };
            reached.push(node as u32);
            for edge in self.taken_edges(node) {
                let gained = self.measures[edge.gain as usize];
                let (low, high) = self.bounds[edge.to()].unwrap_or((lowest + gained, highest + gained));
                self.bounds[edge.to()] = Some((low.min(lowest + gained), high.max(highest + gained)));
                let per_row = self.scale.product_work(self.width(node), 1, self.graph.shortfall(node, edge));
                work = work.saturating_add((highest - lowest + 1) as u64 * per_row);
            }
        }
        if self.graph.stages.is_empty() {
            self.budget.foresee(1, work)?;
        }
        Ok(reached)
    }

    /// `weight` is that of the edge, and `below` the height at which it arrives.
    fn follow(&mut self, flow: &Flow, edge: &Edge, (weight, below): (&[u64], u32)) -> Result<(), Exhausted> {
        let gain = self.graph.gains.get(edge.gain);
        self.pour(flow, edge.to(), self.measures[edge.gain as usize], gain, (weight, below))
    }

    fn pour(
        &mut self,
        flow: &Flow,
        to: NodeId,
        measure: i64,
        gain: &GainOf<R>,
        (weight, below): (&[u64], u32),
    ) -> Result<(), Exhausted> {
        self.carry(flow, to, measure, (weight, below))?;
        if self.measure != self.rules.measure() {
            return Ok(());
        }
        for &event in gain.events() {
            self.mark(flow, to, event, (weight, below))?;
        }
        for &(count, amount) in gain.counts().iter().filter(|(count, _)| *count != self.rules.measure()) {
            self.count(count, BigInt::from(limbs::to_big(weight)) * amount, below)?;
        }
        Ok(())
    }

    /// Passes `flow` on to the node `to`, with more of the measure.
    fn carry(
        &mut self,
        flow: &Flow,
        to: NodeId,
        measure: i64,
        (weight, below): (&[u64], u32),
    ) -> Result<(), Exhausted> {
        let shortfall = below - self.height(to);
        let rows = flow.by_measure.len() + flow.with_event.len();
        let per_row = self.scale.product_work(flow.by_measure.width(), weight.len(), shortfall);
        self.budget.spend(1, EDGE_WORK + rows as u64 * per_row)?;
        if self.flows[to].is_none() {
            let bytes = self.flow_bytes(to);
            self.budget.spend(1, FLOW_WORK + bytes / 4)?;
            self.bytes += bytes;
            if self.bytes > self.bytes_claimed {
                self.budget.hold(1, self.bytes - self.bytes_claimed)?;
                self.bytes_claimed = self.bytes;
            }
            let bounds = self.bounds[to].expect("best play reaches it");
            self.flows[to] = Some(Box::new(Flow::empty(bounds, self.width(to))));
        }
        self.scale.raise(weight, shortfall, &mut self.factor);
        self.flows[to].iter_mut().for_each(|next| next.receive(flow, measure, &self.factor));
        Ok(())
    }

    /// Records that `event` happens to so much of what was carried to `to`.
    fn mark(
        &mut self,
        flow: &Flow,
        to: NodeId,
        event: R::Event,
        (weight, below): (&[u64], u32),
    ) -> Result<(), Exhausted> {
        let shortfall = below - self.height(to);
        self.budget.spend(2, self.scale.product_work(self.total.len(), weight.len(), shortfall))?;
        let row = self.events.iter().position(|&known| known == event).unwrap_or_else(|| {
            self.events.push(event);
            self.events.len() - 1
        });
        self.scale.raise(weight, shortfall, &mut self.factor);
        self.flows[to].iter_mut().for_each(|next| next.mark(row, (flow, &self.total), &self.factor, &mut self.spare));
        Ok(())
    }

    /// Records an amount of a count, already multiplied by the weight of its edge.
    fn count(&mut self, count: R::Count, weighted: BigInt, below: u32) -> Result<(), Exhausted> {
        self.budget.spend(1, 2 * cost::LOOKUP + cost::multiply(64 * self.total.len() as u64, weighted.bits()))?;
        *self.amounts.entry((count, below)).or_default() += weighted * BigInt::from(limbs::to_big(&self.total));
        Ok(())
    }

    fn outcomes(&mut self, node: NodeId, number: usize) -> Result<Outcomes, Exhausted> {
        let (graph, budget, scores) = (self.graph, self.budget, self.scores.expect("a line with a pool is scored"));
        let twin = scores.twins.get(&node);
        let solved = twin.unwrap_or(&node);
        if let Some(known) = scores.outcomes.get(solved).or(self.outcomes.get(solved)) {
            return Ok(known.clone());
        }
        let outcomes = Arc::new(budget.scratch(|| {
            let policy = scores.scorer(graph, self.scale, &mut Spare::default()).policy(node, budget)?;
            graph.stages[number].0.outcomes(&policy, budget)
        })?);
        if let Some(&twin) = twin {
            self.outcomes.insert(twin, outcomes.clone(), outcomes.bytes(), budget)?;
        }
        Ok(outcomes)
    }

    fn follow_pool(&mut self, flow: &Flow, node: NodeId, number: usize) -> Result<(), Exhausted> {
        let (graph, budget, (stage, phases)) = (self.graph, self.budget, &self.graph.stages[number]);
        let outcomes = self.outcomes(node, number)?;
        budget.spend(outcomes.len(), OUTCOME_WORK + 6 * cost::add(outcomes.bits()))?;
        let mut passages = BTreeMap::<usize, Passage<R::Event>>::new();
        let mut amounts = BTreeMap::<R::Count, BigInt>::new();
        for (&(ending, tally), weight) in outcomes.iter() {
            let (gain, _) = phases[stage.endings.all[ending].0].settle(self.rules, graph.state(node), tally);
            let passage =
                passages.entry(ending).or_insert(Passage { weight: BigUint::ZERO, with_event: BTreeMap::new() });
            passage.weight += weight;
            for &event in gain.events() {
                *passage.with_event.entry(event).or_default() += weight;
            }
            for &(count, amount) in gain.counts().iter().filter(|(count, _)| *count != self.measure) {
                *amounts.entry(count).or_default() += BigInt::from(weight.clone()) * amount;
            }
        }

        let below = self.height(node) - stage.rolls();
        let lift = self.scale.big_power(stage.rolls()) / outcomes.denominator();
        let lifted = |weight: &BigUint| (weight * &lift).to_u64_digits();
        for (ending, Passage { weight, with_event }) in passages {
            let edge = &graph.edges(node)[ending];
            self.carry(flow, edge.to(), self.measures[edge.gain as usize], (&lifted(&weight), below))?;
            for (event, weight) in with_event {
                self.mark(flow, edge.to(), event, (&lifted(&weight), below))?;
            }
        }
        for (count, weighted) in amounts {
            self.count(count, weighted * BigInt::from(lift.clone()), below)?;
        }
        Ok(())
    }

    fn forecast(self) -> Result<Forecast<R::Count, R::Event>, Exhausted> {
        let bits = self.scale.bits(self.height(START)) as u64;
        let (mut joint, mut with_event) = (Vec::new(), BTreeMap::<R::Event, BigUint>::new());
        for end in [GOAL_MISSED, GOAL_MET] {
            let Some(flow) = &self.flows[end] else { continue };
            self.budget.spend(flow.by_measure.len(), cost::LOOKUP + 8 * cost::add(bits))?;
            self.budget.hold(flow.by_measure.len(), 2 * cost::bytes(bits))?;
            for (measure, weight) in (flow.lowest..).zip(flow.by_measure.iter()) {
                joint.push(((measure, end == GOAL_MET), limbs::to_big(weight)));
            }
            for (&event, weight) in self.events.iter().zip(flow.with_event.iter()) {
                *with_event.entry(event).or_default() += limbs::to_big(weight);
            }
        }
        // Horner's rule brings each count's amounts down to the height of the end.
        let mut sums = BTreeMap::<R::Count, (BigInt, u32)>::new();
        for ((count, height), amount) in self.amounts.into_iter().rev() {
            let (sum, last_height) = sums.entry(count).or_insert((BigInt::ZERO, height));
            *sum = &*sum * BigInt::from(self.scale.big_power(*last_height - height)) + amount;
            *last_height = height;
        }
        let amounts =
            sums.into_iter().map(|(count, (sum, height))| (count, sum * BigInt::from(self.scale.big_power(height))));
        Ok(Forecast::new(Dist::weighted(joint), self.measure, with_event, amounts.collect()))
    }
}
