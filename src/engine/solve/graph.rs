//! Every position that a line can reach, found before any is scored so that the cost is known.

use std::ops::Range;

use indexmap::{IndexMap, IndexSet};
use num_integer::Integer;
use rustc_hash::FxBuildHasher;

use super::progress::{GainId, Gains, progress};
use super::scale::{Weights, widened_base};
use super::twins;
use crate::engine::pool::{Phases, Pool, Stage};
use crate::engine::rules::{GainOf, Next, Onward, Phase, PositionOf, Rules, meets_goal};
use crate::engine::throw::KnownOdds;
use crate::exact::{Budget, Exhausted};
use crate::report::Side;

/// Asking the game for one step and finding its state; and asking what happens in a new state, and storing it.
const EDGE_WORK: u64 = 125;
const POOL_EDGE_WORK: u64 = 170;
const STATE_WORK: u64 = 250;

/// A place in [`Graph::nodes`].
pub type NodeId = usize;

/// Every line ends in one of the first two nodes, and starts in the third.
pub const GOAL_MISSED: NodeId = 0;
pub const GOAL_MET: NodeId = 1;
pub const START: NodeId = 2;

#[derive(Clone, Copy)]
pub enum Branching {
    End,
    /// An edge for each option.
    Choice(Side),
    /// An edge for each run of readings that lead to the same thing, for the throw with this number.
    Throw(u32),
    /// An edge for each ending of the stage with this number.
    Stage(u32),
}

pub struct Node {
    pub branching: Branching,
    /// The most dice that can still be rolled.
    pub height: u32,
    /// How many edges lead here.
    pub parents: u32,
    edges: Range<u32>,
}

#[derive(Clone, Copy)]
pub struct Edge {
    to: u32,
    pub gain: GainId,
    /// Of a throw: how many of its readings take this edge or an earlier one.
    pub readings_end: u32,
}

impl Edge {
    pub fn to(&self) -> NodeId {
        self.to as NodeId
    }
}

/// A stage with the phases that its numbers stand for.
type NamedStage<R> = (Stage, Vec<<R as Rules>::Phase>);

pub struct Graph<R: Rules> {
    pub nodes: Vec<Node>,
    /// The nodes that can be reached, each before all that it leads to.
    pub order: Vec<u32>,
    pub gains: Gains<R>,
    pub throws: Vec<Weights>,
    pub stages: Vec<NamedStage<R>>,
    /// A number that the sides of every die go into.
    pub base: u64,
    edges: Vec<Edge>,
    /// The state and the goal's progress of each node from [`START`] on.
    positions: IndexSet<(R::State, GainId), FxBuildHasher>,
}

/// What is needed only while the graph grows.
struct Explorer<'a, R: Rules> {
    rules: &'a R,
    budget: &'a Budget,
    graph: Graph<R>,
    odds: KnownOdds<R::Throw>,
    stages: IndexMap<(R::Phase, Pool), NamedStage<R>, FxBuildHasher>,
    /// The least that scoring the stages met so far will take.
    work_ahead: u64,
}

impl<R: Rules> Graph<R> {
    pub fn explore(rules: &R, start: &PositionOf<R>, budget: &Budget) -> Result<Self, Exhausted> {
        let end = || Node { branching: Branching::End, height: 0, parents: 0, edges: 0..0 };
        let mut gains = Gains::new();
        let progress = gains.number(rules, progress(rules, &start.totals));
        let graph = Self {
            nodes: vec![end(), end()],
            order: Vec::new(),
            gains,
            throws: Vec::new(),
            stages: Vec::new(),
            base: 1,
            edges: Vec::new(),
            positions: IndexSet::from_iter([(start.state.clone(), progress)]),
        };
        let mut explorer =
            Explorer { rules, budget, graph, odds: KnownOdds::default(), stages: IndexMap::default(), work_ahead: 0 };
        let mut bytes_held = 0;
        while explorer.graph.nodes.len() < START + explorer.graph.positions.len() {
            explorer.expand_next()?;
            // Memory is claimed a little ahead, so that most nodes need no claim of their own.
            let bytes = explorer.graph.bytes();
            if bytes > bytes_held {
                budget.hold(bytes - bytes_held + (1 << 14), 1)?;
                bytes_held = bytes + (1 << 14);
            }
        }
        Ok(explorer.finish())
    }

    /// A list that grows has up to twice the room that it uses.
    fn bytes(&self) -> usize {
        let per_node = size_of::<(R::State, GainId)>() + size_of::<Node>() + 32;
        2 * (self.positions.len() * per_node + self.edges.len() * size_of::<Edge>()) + self.gains.bytes()
    }

    /// The node of a position, if the search has reached it. Only the start may be other than an essence.
    pub fn find(&self, rules: &R, at: &PositionOf<R>) -> Option<NodeId> {
        let progress = self.gains.progress_of(rules, &at.totals)?;
        if (&at.state, progress) == (self.state(START), self.positions[0].1) {
            return Some(START);
        }
        Some(START + self.positions.get_index_of(&(rules.essence(at.state.clone()), progress))?)
    }

    /// The place, among the edges of `node`, of the one that stands for an option.
    pub fn place_of(&self, rules: &R, node: NodeId, gain: &GainOf<R>, next: &R::State) -> Option<usize> {
        let next = rules.essence(next.clone());
        self.edges(node).iter().position(|edge| self.gains.get(edge.gain) == gain && *self.state(edge.to()) == next)
    }

    pub fn state(&self, node: NodeId) -> &R::State {
        &self.positions[node - START].0
    }

    pub fn edges(&self, node: NodeId) -> &[Edge] {
        let Range { start, end } = self.nodes[node].edges;
        &self.edges[start as usize..end as usize]
    }

    /// The most dice that are rolled in the node itself.
    pub fn dice(&self, node: NodeId) -> u32 {
        match self.nodes[node].branching {
            Branching::End | Branching::Choice(_) => 0,
            Branching::Throw(throw) => self.throws[throw as usize].dice,
            Branching::Stage(stage) => self.stages[stage as usize].0.rolls(),
        }
    }

    /// How far the end of `edge` lies below the dice of `node`, because other paths roll more.
    pub fn shortfall(&self, node: NodeId, edge: &Edge) -> u32 {
        self.nodes[node].height - self.dice(node) - self.nodes[edge.to()].height
    }

    pub fn is_choice(&self, node: NodeId) -> bool {
        matches!(self.nodes[node].branching, Branching::Choice(_)) && self.edges(node).len() > 1
    }

    /// Fills in the order, the parents and the heights.
    fn sort(&mut self) {
        let mut waiting = vec![0u32; self.nodes.len()];
        for edge in &self.edges {
            waiting[edge.to()] += 1;
        }
        for (node, parents) in self.nodes.iter_mut().zip(&waiting) {
            node.parents = *parents;
        }
        let (mut order, mut done) = (vec![START as u32], 0);
        while let Some(&node) = order.get(done) {
            for edge in self.edges(node as NodeId) {
                waiting[edge.to()] -= 1;
                if waiting[edge.to()] == 0 {
                    order.push(edge.to);
                }
            }
            done += 1;
        }
        assert!(waiting.iter().all(|&parents| parents == 0), "under best play no state leads back to itself");
        for node in order.iter().rev().map(|&node| node as NodeId) {
            let below = self.edges(node).iter().map(|edge| self.nodes[edge.to()].height).max();
            self.nodes[node].height = self.dice(node) + below.unwrap_or(0);
        }
        self.order = order;
    }

    /// Adds an edge from the node that is being expanded, whose progress is `before`.
    fn link(&mut self, rules: &R, before: GainId, (gain, state): Onward<R>) -> Edge {
        let gain = self.gains.number(rules, gain);
        let after = self.gains.progress_after(rules, before, gain);
        let to = START + self.positions.insert_full((rules.essence(state), after)).0;
        Edge { to: to as u32, gain, readings_end: 0 }
    }
}

impl<R: Rules> Explorer<'_, R> {
    /// Finds the edges of the first position that has no node yet.
    fn expand_next(&mut self) -> Result<(), Exhausted> {
        let (rules, budget, graph) = (self.rules, self.budget, &mut self.graph);
        let (state, progress) = graph.positions[graph.nodes.len() - START].clone();
        let first_edge = graph.edges.len();
        budget.spend(1, STATE_WORK)?;
        let branching = match rules.next(&state) {
            Next::Over => {
                let gain = graph.gains.number(rules, rules.final_gain(&state));
                let last = graph.gains.progress_after(rules, progress, gain);
                let to = if meets_goal(rules, graph.gains.get(last)) { GOAL_MET } else { GOAL_MISSED };
                graph.edges.push(Edge { to: to as u32, gain, readings_end: 0 });
                Branching::Choice(Side::Attacker)
            }
            Next::Choose(side, options) => {
                budget.spend(options.len(), EDGE_WORK)?;
                for (_, gain, next) in options {
                    let edge = graph.link(rules, progress, (gain, next));
                    graph.edges.push(edge);
                }
                Branching::Choice(side)
            }
            Next::Throw(throw) => {
                let (number, odds) = self.odds.find(&throw, budget)?;
                budget.spend(odds.len(), EDGE_WORK)?;
                for (reading, readings_end) in odds.outcomes().zip(1..) {
                    let edge = Edge { readings_end, ..graph.link(rules, progress, rules.after(&state, reading)) };
                    match graph.edges[first_edge..].last_mut() {
                        Some(last) if (last.to, last.gain) == (edge.to, edge.gain) => *last = edge,
                        _ => graph.edges.push(edge),
                    }
                }
                Branching::Throw(number as u32)
            }
            Next::Modify(opening, pool) => {
                let key = (opening, pool);
                let number = match self.stages.get_index_of(&key) {
                    Some(known) => known,
                    None => {
                        let tallying = key.0.tallying(rules);
                        let (phases, named) = Phases::explore(key.0.clone(), tallying, |at| at.turn(rules), budget)?;
                        self.stages.insert_full(key, (Stage::new(phases, pool, budget)?, named)).0
                    }
                };
                let (stage, phases) = &self.stages[number];
                self.work_ahead = self.work_ahead.saturating_add(stage.work(1));
                budget.foresee(1, twins::least_of(self.work_ahead))?;
                budget.spend(stage.endings.all.len(), POOL_EDGE_WORK)?;
                for &(last, tally) in &stage.endings.all {
                    let edge = graph.link(rules, progress, phases[last].settle(rules, &state, tally));
                    graph.edges.push(edge);
                }
                Branching::Stage(number as u32)
            }
        };
        let edges = first_edge as u32..graph.edges.len() as u32;
        graph.nodes.push(Node { branching, height: 0, parents: 0, edges });
        Ok(())
    }

    fn finish(self) -> Graph<R> {
        let mut graph = self.graph;
        graph.stages = self.stages.into_values().collect();
        for (stage, _) in &graph.stages {
            graph.base = graph.base.lcm(&stage.phases.tallying.dice.base());
        }
        for odds in self.odds.all() {
            graph.base = widened_base(graph.base, odds.denominator());
        }
        graph.base = graph.base.max(2);
        for odds in self.odds.all() {
            graph.throws.push(Weights::new(graph.base, odds.denominator(), odds.iter().map(|(_, weight)| weight)));
        }
        graph.sort();
        graph
    }
}
