//! What a line asks for with `for`, in any game: counts with comparisons, and events.
//!
//! `for 3+ and crit` is two demands: the count of damage is at least 3, and the event of a crit happens at least once.
//! `C` is the game's list of counts, and `E` its list of events.

use super::comparison::{Comparison, Relation};
use super::item::Item;

/// What a row of a game's table of goals asks about.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum GoalWord<C, E> {
    /// The word's comparison holds of this count. A bare number means at least that many, and no number at least one.
    Count(C),
    Event(E),
    Never(E),
}

/// One part of a goal.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Demand<C, E> {
    Count(C, Comparison),
    /// It happens at least once.
    Event(E),
    Never(E),
}

/// Every demand must hold. With none, the line has no goal.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Goal<C, E>(Vec<Demand<C, E>>);

impl<C, E> Default for Goal<C, E> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<C: Copy + PartialEq, E: Copy + PartialEq> Goal<C, E> {
    pub fn read(items: &[Item<GoalWord<C, E>>]) -> Self {
        let mut goal = Self::default();
        for item in items {
            goal.add(item.meaning, item);
        }
        goal
    }

    /// Adds what `item` asks for, in a game whose goals have words of other kinds too.
    pub fn add<M>(&mut self, word: GoalWord<C, E>, item: &Item<M>) {
        self.require(match word {
            GoalWord::Count(count) => Demand::Count(count, wanted_by(item)),
            GoalWord::Event(event) => Demand::Event(event),
            GoalWord::Never(event) => Demand::Never(event),
        });
    }

    pub fn require(&mut self, demand: Demand<C, E>) {
        if !self.0.contains(&demand) {
            self.0.push(demand);
        }
    }

    pub fn is_set(&self) -> bool {
        !self.0.is_empty()
    }

    /// In the order typed.
    pub fn demands(&self) -> &[Demand<C, E>] {
        &self.0
    }

    /// Whether `event` has to happen.
    pub fn needs(&self, event: E) -> bool {
        self.0.contains(&Demand::Event(event))
    }

    pub fn comparisons(&self, count: C) -> impl Iterator<Item = Comparison> {
        self.0.iter().filter_map(move |demand| match *demand {
            Demand::Count(counted, comparison) if counted == count => Some(comparison),
            _ => None,
        })
    }

    pub fn counts(&self, count: C) -> bool {
        self.comparisons(count).next().is_some()
    }

    /// Whether more of `count` can lose the goal.
    pub fn has_ceiling(&self, count: C) -> bool {
        self.comparisons(count).any(|wanted| !matches!(wanted.relation, Relation::AtLeast | Relation::Above))
    }

    /// Whether it asks only for low values of `count`.
    pub fn wants_low(&self, count: C) -> bool {
        let is_low = |wanted: Comparison| matches!(wanted.relation, Relation::AtMost | Relation::Below);
        self.counts(count) && self.comparisons(count).all(is_low)
    }

    /// From this value of `count` upward, the goal is met or missed alike.
    pub fn settled_at(&self, count: C) -> u32 {
        self.comparisons(count).map(Comparison::settled_at).max().unwrap_or(0)
    }

    /// A line with no goal never meets it.
    pub fn is_met(&self, value: impl Fn(C) -> i64, happened: impl Fn(E) -> bool) -> bool {
        let holds = |demand: &Demand<C, E>| match *demand {
            Demand::Count(count, wanted) => wanted.holds(value(count)),
            Demand::Event(event) => happened(event),
            Demand::Never(event) => !happened(event),
        };
        self.is_set() && self.0.iter().all(holds)
    }
}

impl<C: Copy + PartialEq, E: Copy + PartialEq> FromIterator<Demand<C, E>> for Goal<C, E> {
    fn from_iter<I: IntoIterator<Item = Demand<C, E>>>(demands: I) -> Self {
        let mut goal = Self::default();
        for demand in demands {
            goal.require(demand);
        }
        goal
    }
}

fn wanted_by<M>(item: &Item<M>) -> Comparison {
    match (item.comparison(), item.numbers().next()) {
        (Some(comparison), _) => comparison,
        (None, Some(0)) => Comparison::new(Relation::Exactly, 0),
        (None, number) => Comparison::new(Relation::AtLeast, number.unwrap_or(1)),
    }
}
