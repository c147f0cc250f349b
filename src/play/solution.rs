//! A contest solved by backward induction.

use std::sync::Arc;

use super::column::Column;
use super::graph::{Event, Graph};
use super::score::{Scoring, preference};
use super::stage::Policy;
use super::{Contest, Side};
use crate::exact::{Budget, Exhausted, Fraction};

pub struct Solution<C: Contest> {
    pub contest: C,
    pub(super) graph: Graph<C>,
    pub(super) scoring: Scoring,
    /// Each node's score under best play.
    scores: Column,
    /// The policy of a stage that opens the contest. Any other is worked out again when it is needed.
    opening: Option<Arc<Policy>>,
}

impl<C: Contest> Solution<C> {
    pub fn new(contest: C, budget: &Budget) -> Result<Self, Exhausted> {
        let graph = Graph::explore(&contest, budget)?;
        let scoring = Scoring::new(graph.reach());
        let width = scoring.width();
        budget.spend(graph.nodes.iter().map(|node| node.edges.len()).sum(), 3 * width as u64)?;
        budget.hold(graph.nodes.len(), 8 * width as u64)?;
        let stage_work = graph.nodes.iter().map(|node| match node.event {
            Event::Stage(number) => graph.stages[number].0.work(width),
            _ => 0,
        });
        budget.foresee(1, stage_work.fold(0, u64::saturating_add))?;

        let scores = Column::zeros(graph.nodes.len(), width);
        let mut solution = Self { contest, graph, scoring, scores, opening: None };
        for place in (0..solution.graph.order.len()).rev() {
            let node = solution.graph.order[place];
            match solution.graph.nodes[node].event {
                Event::Over { goal_met } => scoring.end(solution.scores.row_mut(node), goal_met),
                Event::Choose(side) => {
                    let scores = solution.edge_scores(node);
                    let best = solution.best_edge(node, side, &scores);
                    solution.scores.row_mut(node).copy_from_slice(scores.row(best));
                }
                Event::Stage(number) if node == 0 => {
                    let policy = solution.policy(node, number, budget)?;
                    solution.scores.row_mut(node).copy_from_slice(&policy.score);
                    solution.opening = Some(policy);
                }
                Event::Stage(number) => {
                    let policy = budget.scratch(|| solution.policy(node, number, budget))?;
                    solution.scores.row_mut(node).copy_from_slice(&policy.score);
                }
            }
        }
        Ok(solution)
    }

    pub fn mean(&self) -> Fraction {
        self.scoring.mean(self.scores.row(0))
    }

    pub(super) fn edge_scores(&self, node: usize) -> Column {
        let edges = &self.graph.nodes[node].edges;
        let mut scores = Column::zeros(edges.len(), self.scores.width());
        for (row, edge) in edges.iter().enumerate() {
            scores.row_mut(row).copy_from_slice(self.scores.row(edge.to));
            self.scoring.add(scores.row_mut(row), &edge.gain);
        }
        scores
    }

    pub(super) fn best_edge(&self, node: usize, side: Side, scores: &Column) -> usize {
        let edges = 0..self.graph.nodes[node].edges.len();
        edges.min_by(|&a, &b| preference(side, scores.row(a), scores.row(b))).expect("a choice has an option")
    }

    /// The best play of the stage that `node` opens.
    pub(super) fn policy(&self, node: usize, stage: usize, budget: &Budget) -> Result<Arc<Policy>, Exhausted> {
        match &self.opening {
            Some(policy) if node == 0 => Ok(policy.clone()),
            _ => self.graph.stages[stage].0.solve(&self.edge_scores(node), budget).map(Arc::new),
        }
    }
}
