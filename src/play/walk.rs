//! Steps through a solved contest one position at a time, by any moves and any dice.

use std::sync::Arc;

use super::graph::Event;
use super::score::preference;
use super::stage::{Move, Policy, Position, Stage};
use super::{Change, Chooser, Contest, Dice, Kind, Next, Pool, Solution, Turn, Use};
use crate::exact::{Budget, Exhausted, Fraction};

pub struct Walk<'a, C: Contest> {
    solution: &'a Solution<C>,
    node: usize,
    inside: Option<Inside<'a, C>>,
    /// The measure so far.
    pub measure: i64,
    /// Likewise the first of the tie-breaks.
    pub first_tie: i64,
}

/// Where a walk stands within a stage.
struct Inside<'a, C: Contest> {
    stage: &'a Stage,
    phases: &'a [C::Phase],
    policy: Arc<Policy>,
    position: Position,
}

impl<C: Contest> Clone for Walk<'_, C> {
    fn clone(&self) -> Self {
        let inside = self.inside.as_ref().map(|inside| Inside { policy: inside.policy.clone(), ..*inside });
        Self { inside, ..*self }
    }
}

/// What has to happen next.
pub enum Prompt<'a, C: Contest> {
    Over {
        goal_met: bool,
    },
    /// The dice of [`Walk::rolling`] are to be rolled and given to [`Walk::land`].
    Roll,
    /// One of these is to be given to [`Walk::make`]. The best comes first; a habit has only that.
    Move(Chooser, Vec<Ranked<'a, C>>),
    /// The dice are final; [`Walk::settle`] goes on.
    Settle,
}

pub enum Deed<'a, C: Contest> {
    Action(C::Action),
    Use(&'a Use<usize>, Vec<Change>),
}

pub struct Ranked<'a, C: Contest> {
    pub deed: Deed<'a, C>,
    /// Empty where there is no other move.
    score: Vec<u64>,
    to: Destination,
}

#[derive(Clone, Copy)]
enum Destination {
    Edge(usize),
    Position(Position),
}

impl<C: Contest> Solution<C> {
    pub fn walk(&self) -> Walk<'_, C> {
        Walk { solution: self, node: 0, inside: None, measure: 0, first_tie: 0 }
    }

    /// Whether either side can ever have more than one move.
    pub fn offers_choice(&self) -> bool {
        let mut turns = self.graph.stages.iter().flat_map(|(stage, _)| stage.rules.turns.iter().flatten());
        let is_open = |turn: &Turn<usize>| {
            turn.chooser != Chooser::Habit
                && (turn.uses.len() > 1 || turn.uses.iter().any(|only| !only.acts.is_empty()))
        };
        turns.any(is_open)
            || self.graph.nodes.iter().any(|node| matches!(node.event, Event::Choose(_)) && node.edges.len() > 1)
    }
}

impl<'a, C: Contest> Walk<'a, C> {
    pub fn contest(&self) -> &'a C {
        &self.solution.contest
    }

    /// The state that play is in, or that opened the present stage.
    pub fn state(&self) -> &'a C::State {
        &self.solution.graph.states[self.node]
    }

    /// The dice, the phase and the pool, within a stage.
    pub fn pool(&self) -> Option<(&'static Dice, &'a C::Phase, Pool)> {
        let Inside { stage, phases, position, .. } = self.inside.as_ref()?;
        Some((stage.rules.reading.dice, &phases[position.phase()], position.pool))
    }

    /// Two walks with the same key play on alike.
    pub fn key(&self) -> impl Eq + std::hash::Hash + use<C> {
        (self.node, self.measure, self.inside.as_ref().map(|inside| inside.position))
    }

    pub fn prompt(&mut self, budget: &Budget) -> Result<Prompt<'a, C>, Exhausted> {
        let solution = self.solution;
        let number = match solution.graph.nodes[self.node].event {
            Event::Over { goal_met } => return Ok(Prompt::Over { goal_met }),
            Event::Choose(_) => return Ok(self.options()),
            Event::Stage(number) => number,
        };
        let (stage, phases) = &solution.graph.stages[number];
        let Inside { policy, position, .. } = match &mut self.inside {
            Some(inside) => inside,
            empty => {
                let policy = budget.scratch(|| solution.policy(self.node, number, budget))?;
                empty.insert(Inside { stage, phases, policy, position: stage.opening })
            }
        };
        if !position.rolling().is_empty() {
            return Ok(Prompt::Roll);
        }
        let Some(turn) = &stage.rules.turns[position.phase()] else { return Ok(Prompt::Settle) };
        let mut ranked = budget.scratch(|| stage.ranked(position, policy, budget))?;
        if turn.chooser == Chooser::Habit {
            ranked.truncate(1);
        }
        let ranked = ranked.into_iter().map(|(Move { choice, changes, to, .. }, score)| Ranked {
            deed: Deed::Use(&turn.uses[choice], changes),
            score,
            to: Destination::Position(to),
        });
        Ok(Prompt::Move(turn.chooser, ranked.collect()))
    }

    fn options(&self) -> Prompt<'a, C> {
        let Next::Choose(side, options) = self.contest().next(self.state()) else { unreachable!("it was a choice") };
        let scores = self.solution.edge_scores(self.node);
        let ranked = options.into_iter().enumerate().map(|(edge, (action, ..))| Ranked {
            deed: Deed::Action(action),
            score: scores.row(edge).to_vec(),
            to: Destination::Edge(edge),
        });
        let mut ranked: Vec<Ranked<C>> = ranked.collect();
        ranked.sort_by(|a, b| preference(side, &a.score, &b.score));
        Prompt::Move(Chooser::Player(side), ranked)
    }

    /// The goal's chance if one of several moves is made and best play follows.
    pub fn goal_after(&self, ranked: &Ranked<C>) -> Fraction {
        self.solution.scoring.goal(&ranked.score)
    }

    /// Likewise the mean of the measure, with what it has come to so far.
    pub fn mean_after(&self, ranked: &Ranked<C>) -> Fraction {
        self.solution.scoring.mean(&ranked.score) + num_bigint::BigInt::from(self.measure)
    }

    /// Likewise the mean of the first tie-break.
    pub fn first_tie_after(&self, ranked: &Ranked<C>) -> Fraction {
        self.solution.scoring.first_tie(&ranked.score) + num_bigint::BigInt::from(self.first_tie)
    }

    pub fn make(&mut self, ranked: &Ranked<C>) {
        match (ranked.to, &mut self.inside) {
            (Destination::Position(position), Some(inside)) => inside.position = position,
            (Destination::Edge(edge), _) => self.follow(edge),
            (Destination::Position(_), None) => unreachable!("a use is made within a stage"),
        }
    }

    pub fn rolling(&self) -> Vec<Kind> {
        self.inside.as_ref().map(|inside| inside.position.rolling()).unwrap_or_default()
    }

    pub fn land(&mut self, faces: Pool) {
        self.inside.iter_mut().for_each(|inside| inside.position = inside.position.landed(faces));
    }

    pub fn settle(&mut self) {
        if let Some(Inside { stage, position, .. }) = self.inside.take() {
            self.follow(stage.ending(&position));
        }
    }

    fn follow(&mut self, edge: usize) {
        let edge = &self.solution.graph.nodes[self.node].edges[edge];
        self.measure += i64::from(edge.gain.measure);
        self.first_tie += i64::from(edge.gain.ties[0]);
        self.node = edge.to;
    }
}
