//! Every state that a contest can reach, found before any is valued so that the cost is known.

use rustc_hash::FxHashMap;

use super::score::Reach;
use super::stage::{Rules, Stage};
use super::{Contest, Gain, Next, Pool, Side};
use crate::exact::{Budget, Exhausted};

/// Asking the game for one step, finding its state, and valuing it later.
const EDGE_WORK: u64 = 170;
const STATE_WORK: u64 = 500;

pub struct Edge {
    pub gain: Gain,
    pub to: usize,
}

#[derive(Clone, Copy)]
pub enum Event {
    Over {
        goal_met: bool,
    },
    /// An edge for each option.
    Choose(Side),
    /// An edge for each ending of the stage with this number.
    Stage(usize),
}

pub struct Node {
    pub event: Event,
    pub edges: Vec<Edge>,
}

/// The start is node 0.
pub struct Graph<C: Contest> {
    pub states: Vec<C::State>,
    pub nodes: Vec<Node>,
    /// Each stage with the phases that its numbers stand for.
    pub stages: Vec<(Stage, Vec<C::Phase>)>,
    /// The nodes, each before all that it leads to.
    pub order: Vec<usize>,
}

impl<C: Contest> Graph<C> {
    pub fn explore(contest: &C, budget: &Budget) -> Result<Self, Exhausted> {
        let mut states = vec![contest.start()];
        let mut numbers = FxHashMap::from_iter([(contest.start(), 0)]);
        let (mut nodes, mut stages) = (Vec::new(), Vec::new());
        let mut openings = FxHashMap::<(C::Phase, Pool), usize>::default();
        let mut work_ahead = 0u64;
        while let Some(state) = states.get(nodes.len()) {
            let (event, steps): (Event, Vec<(Gain, C::State)>) = match contest.next(state) {
                Next::Over { goal_met } => (Event::Over { goal_met }, Vec::new()),
                Next::Choose(side, options) => {
                    (Event::Choose(side), options.into_iter().map(|(_, gain, to)| (gain, to)).collect())
                }
                Next::Stage(phase, pool) => {
                    let number = *openings.entry((phase.clone(), pool)).or_insert(stages.len());
                    if number == stages.len() {
                        let reading = contest.reading(&phase);
                        let (rules, phases) = Rules::explore(phase, reading, |phase| contest.turn(phase), budget)?;
                        stages.push((Stage::new(rules, pool, budget)?, phases));
                    }
                    let (stage, phases) = &stages[number];
                    work_ahead = work_ahead.saturating_add(stage.work(1));
                    budget.foresee(1, work_ahead)?;
                    budget.foresee(stage.endings.all.len(), EDGE_WORK)?;
                    let ended = stage.endings.all.iter();
                    (
                        Event::Stage(number),
                        ended.map(|&(last, tally)| contest.settle(state, &phases[last], tally)).collect(),
                    )
                }
            };
            budget.spend(steps.len(), EDGE_WORK)?;
            budget.hold(steps.len(), size_of::<Edge>() as u64)?;
            let known = states.len();
            let edges = steps.into_iter().map(|(gain, state)| {
                let to = *numbers.entry(state).or_insert_with_key(|state| {
                    states.push(state.clone());
                    states.len() - 1
                });
                Edge { gain, to }
            });
            // Collecting would keep the steps' allocation, which is several times as large.
            let mut listed = Vec::with_capacity(edges.len());
            listed.extend(edges);
            nodes.push(Node { event, edges: listed });
            budget.spend(states.len() - known, STATE_WORK)?;
            budget.hold(states.len() - known, 4 * size_of::<C::State>() as u64 + 2 * size_of::<Node>() as u64)?;
        }
        Ok(Self { order: order(&nodes), states, nodes, stages })
    }

    pub fn reach(&self) -> Reach {
        let mut reaches = vec![Reach::default(); self.nodes.len()];
        for &index in self.order.iter().rev() {
            let Node { event, edges } = &self.nodes[index];
            let mut reach = Reach::of_ending(matches!(event, Event::Over { goal_met: true }));
            edges.iter().for_each(|edge| reach.cover(&edge.gain, reaches[edge.to]));
            if let Event::Stage(number) = event {
                reach.rolls += self.stages[*number].0.rolls();
            }
            reaches[index] = reach;
        }
        reaches[0]
    }
}

fn order(nodes: &[Node]) -> Vec<usize> {
    let mut waiting = vec![0u32; nodes.len()];
    nodes.iter().flat_map(|node| &node.edges).for_each(|edge| waiting[edge.to] += 1);
    let mut order = vec![0];
    for place in 0..nodes.len() {
        for edge in &nodes[order[place]].edges {
            waiting[edge.to] -= 1;
            order.extend((waiting[edge.to] == 0).then_some(edge.to));
        }
    }
    order
}
