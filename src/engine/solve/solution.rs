//! A line solved from one position on.

use std::sync::{Arc, OnceLock};

use super::backward::{Scorer, Scores, Spare};
use super::forward::{Forward, Visit};
use super::graph::{Branching, Graph, NodeId, START};
use super::lanes::Score;
use super::scale::Scale;
use crate::engine::forecast::Forecast;
use crate::engine::pool::{Policy, Stage};
use crate::engine::rules::{GainOf, Options, Position, PositionOf, Rules};
use crate::exact::{Budget, Dist, Exhausted, Fraction, cost};
use crate::report::Side;

pub struct Solution<R: Rules> {
    graph: Graph<R>,
    scale: Scale,
    /// `None` if nothing is chosen and no score was asked for.
    scores: Option<Scores<R::Count>>,
    /// What was gained before the start.
    opening: GainOf<R>,
    /// The next of the solutions that were made for moves which this one has not searched.
    detour: OnceLock<Box<Self>>,
}

type ForecastOf<R> = Forecast<<R as Rules>::Count, <R as Rules>::Event>;
/// Each choice's state, the place of the option taken, and the chance that it comes up.
type Choices<'a, R> = Vec<(&'a <R as Rules>::State, usize, f64)>;

/// A pool with its best play.
pub struct OpenPool<'a, P> {
    pub stage: &'a Stage,
    /// The phases that the stage's numbers stand for.
    pub phases: &'a [P],
    pub policy: Arc<Policy>,
    height: u32,
}

impl<P> Clone for OpenPool<'_, P> {
    fn clone(&self) -> Self {
        Self { policy: self.policy.clone(), ..*self }
    }
}

impl<R: Rules> Solution<R> {
    /// Without `always_scores`, a line that has no choice and no pool is not scored.
    pub fn new(rules: &R, start: &PositionOf<R>, always_scores: bool, budget: &Budget) -> Result<Self, Exhausted> {
        let start = Position { state: rules.essence(start.state.clone()), totals: start.totals.clone() };
        Self::with_every_move_of(rules, &start, always_scores, budget)
    }

    fn with_every_move_of(
        rules: &R,
        start: &PositionOf<R>,
        always_scores: bool,
        budget: &Budget,
    ) -> Result<Self, Exhausted> {
        let graph = Graph::explore(rules, start, budget)?;
        let scale = Scale::new(graph.base, graph.nodes[START].height, budget)?;
        let mut solution = Self { graph, scale, scores: None, opening: start.totals.clone(), detour: OnceLock::new() };
        if always_scores || solution.has_pools() || solution.offers_choice() {
            solution.scores = Some(Scores::new(rules, &solution.graph, &solution.scale, budget)?);
        }
        Ok(solution)
    }

    /// A solution that has scored `at`. That is this one, unless a player has made a move that it did not search.
    pub fn covering(&self, rules: &R, at: &PositionOf<R>, budget: &Budget) -> Result<&Self, Exhausted> {
        self.first_that(|each| each.scores.is_some() && each.graph.find(rules, at).is_some(), rules, at, budget)
    }

    /// A solution that has scored every move at `at`.
    pub fn starting_at(&self, rules: &R, at: &PositionOf<R>, budget: &Budget) -> Result<&Self, Exhausted> {
        let starts_there = |each: &Self| *each.graph.state(START) == at.state && each.opening == at.totals;
        self.first_that(|each| each.scores.is_some() && starts_there(each), rules, at, budget)
    }

    /// If neither this solution nor any of its detours `suits`, one more is made from `at`.
    fn first_that(
        &self,
        suits: impl Fn(&Self) -> bool,
        rules: &R,
        at: &PositionOf<R>,
        budget: &Budget,
    ) -> Result<&Self, Exhausted> {
        let mut solution = self;
        while !suits(solution) {
            solution = match solution.detour.get() {
                Some(known) => known,
                None => {
                    let detour = Self::with_every_move_of(rules, at, true, budget)?;
                    solution.detour.get_or_init(|| Box::new(detour))
                }
            };
        }
        Ok(solution)
    }

    fn node_of(&self, rules: &R, at: &PositionOf<R>) -> NodeId {
        self.graph.find(rules, at).expect("the solution covers the position")
    }

    pub fn has_pools(&self) -> bool {
        !self.graph.stages.is_empty()
    }

    /// Whether either side can ever have more than one move.
    pub fn offers_choice(&self) -> bool {
        self.graph.stages.iter().any(|(stage, _)| stage.phases.offer_choice())
            || (START..self.graph.nodes.len()).any(|node| self.graph.is_choice(node))
    }

    pub fn forecast(&self, rules: &R, budget: &Budget) -> Result<ForecastOf<R>, Exhausted> {
        self.forward(rules, rules.measure(), budget)?.run(&self.opening, None)
    }

    /// The distribution of a count other than the measure, with whether the goal is met.
    pub fn joint_of(&self, rules: &R, count: R::Count, budget: &Budget) -> Result<Dist<(i64, bool)>, Exhausted> {
        Ok(self.forward(rules, count, budget)?.run(&self.opening, None)?.joint)
    }

    /// The forecast, and each choice that best play meets.
    pub fn forecast_with_choices(
        &self,
        rules: &R,
        budget: &Budget,
    ) -> Result<(ForecastOf<R>, Choices<'_, R>), Exhausted> {
        let mut visits: Vec<Visit> = Vec::new();
        let forecast = self.forward(rules, rules.measure(), budget)?.run(&self.opening, Some(&mut visits))?;
        let choice = |(node, chance): Visit| (self.graph.state(node), self.scores().best[node] as usize, chance);
        Ok((forecast, visits.into_iter().map(choice).collect()))
    }

    fn forward<'a>(&'a self, rules: &'a R, measure: R::Count, budget: &'a Budget) -> Result<Forward<'a, R>, Exhausted> {
        Forward::new(rules, measure, (&self.graph, &self.scale, self.scores.as_ref()), budget)
    }

    fn scores(&self) -> &Scores<R::Count> {
        self.scores.as_ref().expect("a line with a choice is scored")
    }

    fn scorer<'a>(&'a self, spare: &'a mut Spare) -> Scorer<'a, R> {
        self.scores().scorer(&self.graph, &self.scale, spare)
    }

    /// The score of best play from `at`.
    pub fn score(&self, rules: &R, at: &PositionOf<R>) -> Score {
        self.scorer(&mut Spare::default()).score(self.node_of(rules, at))
    }

    /// The place and the score of each of the `options` at `at`, the best for `side` first. Those that were not searched
    /// come last, with no score.
    pub fn rank(&self, rules: &R, at: &PositionOf<R>, side: Side, options: &Options<R>) -> Vec<(usize, Option<Score>)> {
        let node = self.node_of(rules, at);
        let scores = self.scorer(&mut Spare::default()).options(node);
        let is_searched_as_it_is = *self.graph.state(node) == at.state;
        let mut ranked = Vec::new();
        for (place, (_, gain, next)) in options.iter().enumerate() {
            let edge = if is_searched_as_it_is { Some(place) } else { self.graph.place_of(rules, node, gain, next) };
            ranked.push((place, edge));
        }
        ranked.sort_by(|&(_, a), &(_, b)| match (a, b) {
            (Some(a), Some(b)) => {
                self.scores().lanes.preference(side, &scores[a].limbs, &scores[b].limbs).then(a.cmp(&b))
            }
            _ => a.is_none().cmp(&b.is_none()),
        });
        ranked.into_iter().map(|(place, edge)| (place, edge.map(|edge| scores[edge].clone()))).collect()
    }

    /// The pool that opens at `at`.
    pub fn open(&self, rules: &R, at: &PositionOf<R>, budget: &Budget) -> Result<OpenPool<'_, R::Phase>, Exhausted> {
        let node = self.node_of(rules, at);
        let Branching::Stage(number) = self.graph.nodes[node].branching else { unreachable!("it opens a pool") };
        let (stage, phases) = &self.graph.stages[number as usize];
        let policy = budget.scratch(|| self.scorer(&mut Spare::default()).policy(node, budget))?;
        Ok(OpenPool { stage, phases, policy, height: self.graph.nodes[node].height })
    }

    /// A score that the kernel gave for a move in `pool`.
    pub fn unpack(&self, pool: &OpenPool<R::Phase>, packed: &[u64]) -> Score {
        self.scores().lanes.unpack(&self.scale, pool.height, packed)
    }

    pub fn goal_chance(&self, score: &Score) -> Fraction {
        self.scores().lanes.read(&self.scale, score, None)
    }

    /// The mean still to come of the measure, or of a tie-break that the attacker wants more of.
    pub fn mean(&self, score: &Score, count: R::Count) -> Fraction {
        self.scores().lanes.read(&self.scale, score, Some(count))
    }

    /// The work of scoring one move again and bringing its value to lowest terms.
    pub fn value_work(&self) -> u64 {
        let bits = self.scale.bits(self.graph.nodes[START].height) as u64;
        20 * cost::multiply(bits, 1) + 8 * cost::multiply(bits, bits)
    }
}
