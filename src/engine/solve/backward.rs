//! The backward pass: what each position is worth, and which move makes it so.
//!
//! A throw's score is the weighted sum of those that it leads to, a choice's is the best of its options, and a pool's
//! comes from the kernel. Take a d6 that may be rerolled once. `Rerolling` is at height 1 and scores 21. `Showing(3)`
//! weighs that against keeping, 3 × 6 = 18, and rerolls; `Showing(4)` keeps its 24. `Rolling`, at height 2, adds up
//! 21 + 21 + 21 + 24 + 30 + 36 = 153, which over 36 is a mean of 4.25.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::graph::{Branching, Edge, Graph, NodeId, START};
use super::lanes::{Lanes, Score};
use super::scale::Scale;
use super::twins::{self, Recent};
use crate::engine::pool::{Policy, Stage, Tally};
use crate::engine::rules::Rules;
use crate::exact::{Budget, Dist, Exhausted, Rows, limbs};

/// Looking up an edge's end and its gain, beside the arithmetic.
const EDGE_WORK: u64 = 30;
/// A throw that only one choice leads to is scored as part of that choice, and takes no memory.
const NOT_STORED: usize = usize::MAX;
/// The most memory for the outcomes of pools that are kept for the forward pass.
const OUTCOME_BYTES: u64 = 32 << 20;

/// The chance of each ending and tally of a pool.
pub type Outcomes = Arc<Dist<(usize, Tally)>>;

/// The score of every position under best play.
pub struct Scores<C> {
    pub lanes: Lanes<C>,
    limbs: Vec<u64>,
    /// Where each node's score starts.
    offsets: Vec<usize>,
    /// The place of each choice's best option.
    pub best: Vec<u32>,
    /// The policy of a pool that opens the line. Any other is worked out again when it is needed.
    opening: Option<Arc<Policy>>,
    /// Those of some other pools, which then need no second solve.
    pub outcomes: FxHashMap<NodeId, Outcomes>,
    /// For each pool that has twins, the one among them that was solved.
    pub twins: FxHashMap<NodeId, NodeId>,
}

/// Scores with what is needed to work out more.
pub struct Scorer<'a, R: Rules> {
    graph: &'a Graph<R>,
    scale: &'a Scale,
    scores: &'a Scores<R::Count>,
    spare: &'a mut Spare,
}

/// Numbers that are reused, to save allocating them.
#[derive(Default)]
pub struct Spare {
    weight: Vec<u64>,
    factor: Vec<u64>,
    /// For each lane, the weighted sum of the increments above zero, and then of those below.
    increments: Vec<u64>,
    throw: Vec<u64>,
    option: Vec<u64>,
}

impl<C: Copy + Ord> Scores<C> {
    pub fn new<R>(rules: &R, graph: &Graph<R>, scale: &Scale, budget: &Budget) -> Result<Self, Exhausted>
    where
        R: Rules<Count = C>,
    {
        let mut scores = Self::laid_out(Lanes::new(rules, graph), graph, scale, budget)?;
        let (mut spare, mut score, mut outcome_bytes) = (Spare::default(), Vec::new(), 0);
        let (first_alike, mut solved) =
            (twins::first_alike(graph.stages.iter().map(|(stage, _)| stage)), Recent::new());
        for node in graph.order.iter().rev().map(|&node| node as NodeId) {
            if scores.offsets[node] == NOT_STORED {
                continue;
            }
            let mut scorer = scores.scorer(graph, scale, &mut spare);
            match graph.nodes[node].branching {
                Branching::End => score = scores.lanes.of_end(node),
                Branching::Throw(_) => scorer.score_throw(node, &mut score),
                Branching::Choice(_) => scores.best[node] = scorer.score_choice(node, &mut score),
                Branching::Stage(_) if node == START => {
                    let policy = scorer.policy(node, budget)?;
                    score = scores.lanes.unpack(scale, graph.nodes[node].height, &policy.score).limbs;
                    scores.opening = Some(policy);
                }
                Branching::Stage(number) => {
                    let (height, endings) =
                        (graph.nodes[node].height, budget.scratch(|| scorer.endings(node, budget))?);
                    let bytes = (8 * endings.len() * endings.width()) as u64;
                    let key = (first_alike[number as usize], height, endings);
                    if let Some(&twin) = solved.get(&key) {
                        score = scorer.score(twin).limbs;
                        scores.twins.extend([(twin, twin), (node, twin)]);
                    } else {
                        let policy = budget.scratch(|| scorer.solve(node, &key.2, budget))?;
                        score = scores.lanes.unpack(scale, height, &policy.score).limbs;
                        solved.insert(key, node, bytes, budget)?;
                        if let Some(outcomes) = policy.known_outcomes()
                            && outcome_bytes < OUTCOME_BYTES
                        {
                            outcome_bytes += outcomes.bytes();
                            scores.outcomes.insert(node, Arc::new(outcomes.clone().held(budget)?));
                        }
                    }
                }
            }
            scores.limbs[scores.offsets[node]..][..score.len()].copy_from_slice(&score);
        }
        Ok(scores)
    }

    /// Makes room for the scores, and pays for all but the pools, whose cost it only foresees.
    fn laid_out<R: Rules>(
        lanes: Lanes<C>,
        graph: &Graph<R>,
        scale: &Scale,
        budget: &Budget,
    ) -> Result<Self, Exhausted> {
        let mut offsets = vec![0; graph.nodes.len()];
        let (mut length, mut work, mut pool_work) = (0, 0u64, 0u64);
        for node in graph.order.iter().map(|&node| node as NodeId) {
            let (height, branching) = (graph.nodes[node].height, graph.nodes[node].branching);
            let width = lanes.width(scale, height);
            if offsets[node] != NOT_STORED {
                offsets[node] = length;
                length += lanes.len() * width;
            }
            let (mut weight_width, mut raised_by) = (1, 0);
            match branching {
                Branching::Throw(throw) => weight_width = graph.throws[throw as usize].width(),
                Branching::Stage(number) => {
                    let stage = &graph.stages[number as usize].0;
                    let packed_width = lanes.packed_width(scale, height, stage.spare_bits());
                    (pool_work, raised_by) = (pool_work.saturating_add(stage.work(packed_width)), stage.rolls());
                }
                Branching::Choice(_) | Branching::End => {}
            }
            work += (6 * lanes.len() * width) as u64;
            for edge in graph.edges(node) {
                let to = &graph.nodes[edge.to()];
                let is_choice = matches!(branching, Branching::Choice(_));
                if is_choice && to.parents == 1 && matches!(to.branching, Branching::Throw(_)) {
                    offsets[edge.to()] = NOT_STORED;
                }
                let shortfall = graph.shortfall(node, edge) + raised_by;
                let per_lane = scale.product_work(lanes.width(scale, to.height), weight_width, shortfall);
                work += EDGE_WORK + lanes.len() as u64 * per_lane;
            }
        }
        budget.foresee(1, work.saturating_add(twins::least_of(pool_work)))?;
        budget.hold(length + 2 * graph.nodes.len(), 8)?;
        budget.spend(1, work)?;
        let (opening, outcomes, twins) = Default::default();
        Ok(Self { lanes, limbs: vec![0; length], offsets, best: vec![0; graph.nodes.len()], opening, outcomes, twins })
    }

    pub fn scorer<'a, R>(&'a self, graph: &'a Graph<R>, scale: &'a Scale, spare: &'a mut Spare) -> Scorer<'a, R>
    where
        R: Rules<Count = C>,
    {
        Scorer { graph, scale, scores: self, spare }
    }
}

impl<'a, R: Rules> Scorer<'a, R> {
    fn width(&self, height: u32) -> usize {
        self.scores.lanes.width(self.scale, height)
    }

    fn stored(&self, node: NodeId) -> Option<&'a [u64]> {
        let (scores, width) = (self.scores, self.width(self.graph.nodes[node].height));
        let offset = Some(scores.offsets[node]).filter(|&offset| offset != NOT_STORED)?;
        Some(&scores.limbs[offset..][..scores.lanes.len() * width])
    }

    pub fn score(&mut self, node: NodeId) -> Score {
        let mut score = Score { height: self.graph.nodes[node].height, limbs: Vec::new() };
        match self.stored(node) {
            Some(stored) => score.limbs = stored.to_vec(),
            None => self.score_throw(node, &mut score.limbs),
        }
        score
    }

    /// The score of each option of a choice.
    pub fn options(&mut self, node: NodeId) -> Vec<Score> {
        let height = self.graph.nodes[node].height;
        let mut options = vec![Score { height, limbs: Vec::new() }; self.graph.edges(node).len()];
        for (option, edge) in options.iter_mut().zip(self.graph.edges(node)) {
            self.score_edge(edge, height, &mut option.limbs);
        }
        options
    }

    /// The best play of the pool that `node` opens.
    pub fn policy(&mut self, node: NodeId, budget: &Budget) -> Result<Arc<Policy>, Exhausted> {
        if let (START, Some(policy)) = (node, &self.scores.opening) {
            return Ok(policy.clone());
        }
        let endings = self.endings(node, budget)?;
        self.solve(node, &endings, budget).map(Arc::new)
    }

    fn stage(&self, node: NodeId) -> &'a Stage {
        let Branching::Stage(number) = self.graph.nodes[node].branching else { unreachable!("it opens a pool") };
        &self.graph.stages[number as usize].0
    }

    fn solve(&self, node: NodeId, endings: &Rows, budget: &Budget) -> Result<Policy, Exhausted> {
        let lane_bits = self.scores.lanes.packed_bits(self.scale, self.graph.nodes[node].height);
        self.stage(node).solve(endings, &lane_bits, budget)
    }

    /// The packed score of each ending of the pool that `node` opens.
    fn endings(&mut self, node: NodeId, budget: &Budget) -> Result<Rows, Exhausted> {
        let (stage, lanes) = (self.stage(node), &self.scores.lanes);
        let (height, edges) = (self.graph.nodes[node].height, self.graph.edges(node));
        let width = lanes.packed_width(self.scale, height, stage.spare_bits());
        budget.spend(edges.len(), EDGE_WORK + 2 * width as u64)?;
        budget.hold(edges.len(), 8 * width as u64)?;
        let (mut endings, mut score) = (Rows::zeros(edges.len(), width), Vec::new());
        for (row, edge) in edges.iter().enumerate() {
            self.score_edge(edge, height, &mut score);
            lanes.pack(self.scale, height, &score, endings.row_mut(row));
        }
        Ok(endings)
    }

    /// Sets `best` to the score of a choice, and returns the place of its best option.
    fn score_choice(&mut self, node: NodeId, best: &mut Vec<u64>) -> u32 {
        let Branching::Choice(side) = self.graph.nodes[node].branching else { unreachable!("it is a choice") };
        let (height, edges) = (self.graph.nodes[node].height, self.graph.edges(node));
        self.score_edge(&edges[0], height, best);
        let (mut option, mut best_place) = (std::mem::take(&mut self.spare.option), 0);
        for (edge, place) in edges.iter().zip(0..).skip(1) {
            self.score_edge(edge, height, &mut option);
            if self.scores.lanes.preference(side, &option, best).is_lt() {
                std::mem::swap(best, &mut option);
                best_place = place;
            }
        }
        self.spare.option = option;
        best_place
    }

    /// Sets `sum` to the score, at `height`, of taking `edge` for certain.
    fn score_edge(&mut self, edge: &Edge, height: u32, sum: &mut Vec<u64>) {
        let mut throw = std::mem::take(&mut self.spare.throw);
        let later = self.stored(edge.to()).unwrap_or_else(|| {
            self.score_throw(edge.to(), &mut throw);
            &throw
        });
        let (lanes, width, later_height) = (&self.scores.lanes, self.width(height), self.graph.nodes[edge.to()].height);
        limbs::reset(sum, lanes.len() * width);
        let lanes = sum.chunks_mut(width).zip(later.chunks(self.width(later_height))).zip(lanes.increments(edge.gain));
        for ((sum, later), &increment) in lanes {
            limbs::add_product(sum, later, self.scale.power(height - later_height));
            if increment > 0 {
                limbs::add_multiple(sum, self.scale.power(height), increment as u64);
            } else if increment < 0 {
                self.scale.raise(&[increment.unsigned_abs().into()], height, &mut self.spare.factor);
                limbs::subtract(sum, &self.spare.factor);
            }
        }
        self.spare.throw = throw;
    }

    fn score_throw(&mut self, node: NodeId, sum: &mut Vec<u64>) {
        let Branching::Throw(throw) = self.graph.nodes[node].branching else { unreachable!("it is a throw") };
        let (lanes, weights) = (&self.scores.lanes, &self.graph.throws[throw as usize]);
        let (height, increment_width) = (self.graph.nodes[node].height, weights.width() + 1);
        let (width, below) = (self.width(height), height - weights.dice);
        limbs::reset(sum, lanes.len() * width);
        limbs::reset(&mut self.spare.increments, 2 * lanes.len() * increment_width);

        let mut first_reading = 0;
        for edge in self.graph.edges(node) {
            let later = self.stored(edge.to()).expect("only a choice leads to a score that is not stored");
            let later_height = self.graph.nodes[edge.to()].height;
            let later_width = self.width(later_height);
            let Spare { weight, factor, increments, .. } = &mut *self.spare;
            weights.of_readings(first_reading, edge.readings_end, weight);
            first_reading = edge.readings_end;
            self.scale.raise(weight, below - later_height, factor);
            for (sum, later) in sum.chunks_mut(width).zip(later.chunks(later_width)) {
                limbs::add_product(sum, later, factor);
            }
            for (lane, &increment) in lanes.increments(edge.gain).iter().enumerate() {
                if increment != 0 {
                    let start = (2 * lane + usize::from(increment < 0)) * increment_width;
                    let total = &mut increments[start..][..increment_width];
                    limbs::add_multiple(total, weight, increment.unsigned_abs().into());
                }
            }
        }

        let Spare { factor, increments, .. } = &mut *self.spare;
        for (sum, increments) in sum.chunks_mut(width).zip(increments.chunks(2 * increment_width)) {
            let (gained, lost) = increments.split_at(increment_width);
            limbs::add_product(sum, self.scale.power(below), gained);
            if !limbs::is_zero(lost) {
                self.scale.raise(lost, below, factor);
                limbs::subtract(sum, factor);
            }
        }
    }
}
