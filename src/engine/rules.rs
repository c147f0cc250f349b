//! What a game states about a line: its states, and what can happen in each.
//!
//! Take "roll a d6; you may reroll it once; score what it shows". Its states are `Rolling`, `Showing(3)`, `Rerolling`
//! and `Done`:
//!
//! | State | [`Rules::next`] | Leads to |
//! |---|---|---|
//! | `Rolling` | `Throw` a d6 | `Showing(3)`, by [`Rules::after`] |
//! | `Showing(3)` | `Choose`, for the attacker | keep: gain 3, `Done`; or reroll: `Rerolling` |
//! | `Rerolling` | `Throw` a d6 | gain what it shows, `Done` |
//! | `Done` | `Over` | |
//!
//! That is all that the engine needs. `tests.rs` has this game in full.

use std::convert::Infallible;
use std::fmt::Debug;
use std::hash::Hash;

use super::exchange::Tolls;
use super::gain::Gain;
use super::pool::{Pool, Tally, Tallying, Turn};
use super::throw::Throw;
use crate::line::Goal;
use crate::report::Side;

/// Stands for a game's moves, throws, phases or events where it has none.
pub type Never = Infallible;

/// What a step gains, and the state that it leads to.
pub type Onward<R> = (GainOf<R>, <R as Rules>::State);
pub type GainOf<R> = Gain<<R as Rules>::Count, <R as Rules>::Event>;
pub type ReadingOf<R> = <<R as Rules>::Throw as Throw>::Reading;
pub type PositionOf<R> = Position<<R as Rules>::State, <R as Rules>::Count, <R as Rules>::Event>;

/// The moves of a choice, with where each leads.
pub type Options<R> = Vec<(<R as Rules>::Move, GainOf<R>, <R as Rules>::State)>;

/// What has to happen in a state.
pub enum Next<R: Rules> {
    Over,
    /// At least one option. Of equally good ones, the first is taken.
    Choose(Side, Options<R>),
    /// Dice are thrown and read, and [`Rules::after`] says what follows.
    Throw(R::Throw),
    /// A pool of symbol dice is rolled, rerolled and modified, starting in this phase.
    Modify(R::Phase, Pool),
}

impl<R: Rules> Next<R> {
    pub fn choose(side: Side, moves: impl IntoIterator<Item = (R::Move, Onward<R>)>) -> Self {
        Self::Choose(side, moves.into_iter().map(|(made, (gain, state))| (made, gain, state)).collect())
    }
}

/// What the players care about when the goal and the measure are equal.
#[derive(Debug, Clone, Copy)]
pub enum TieBreak<C> {
    /// The attacker wants more of it, and the defender less.
    More(C),
    /// The attacker wants less of it, and the defender more.
    Less(C),
    /// That side wants less of it, and the other does not mind.
    Saves(Side, C),
}

pub trait Rules: Clone + Send + Sync + 'static {
    /// All that the rest of the line depends on. The fewer states a game tells apart, the faster it is solved. How far
    /// the goal has come need not be in it.
    type State: Clone + Eq + Hash + Send + Sync;
    type Move: Clone;
    type Throw: Throw;
    type Phase: Phase<Self>;
    /// What can be counted, such as damage.
    type Count: Copy + Ord + Hash + Debug + Send + Sync;
    /// What can happen, such as a crit.
    type Event: Copy + Ord + Hash + Debug + Send + Sync;

    /// The attacker plays for the goal and then for the measure; the defender plays against both.
    fn goal(&self) -> &Goal<Self::Count, Self::Event>;

    /// `false` if the goal is only watched, and both sides play for the measure. Such a line has no pool.
    fn plays_for_goal(&self) -> bool {
        true
    }

    /// The count whose distribution is the answer.
    fn measure(&self) -> Self::Count;

    fn start(&self) -> Onward<Self>;

    fn next(&self, state: &Self::State) -> Next<Self>;

    /// What follows when the throw of `state` comes to `reading`.
    fn after(&self, state: &Self::State, reading: &ReadingOf<Self>) -> Onward<Self>;

    /// The state that is searched in place of `state`: one that is worth the same, and has forgotten whatever best play
    /// has no use for. It is its own essence, and it throws what `state` does. Each of its options must be one of
    /// `state`'s, with the same gain and the same essence after it; the others are still open to a player.
    fn essence(&self, state: Self::State) -> Self::State {
        state
    }

    /// What is read off the state in which the line ends.
    fn final_gain(&self, _last: &Self::State) -> GainOf<Self> {
        Gain::default()
    }

    /// The most important first.
    fn tie_breaks(&self) -> Vec<TieBreak<Self::Count>> {
        Vec::new()
    }

    /// The counts of both sides' losses, if the attack is answered. Such a line has no independent parts.
    fn exchange(&self) -> Option<Tolls<Self::Count>> {
        None
    }

    /// The line as parts that cannot affect each other, each with how often it is played, if it is made of such. Their
    /// results are added up, which is far quicker than following them in turn. A goal must then be about the measure
    /// alone, and no part may have a choice that depends on it.
    fn independent_parts(&self) -> Option<Vec<(Self, u32)>> {
        None
    }

    /// The same line without the side figures that are costly to work out, if it has any.
    fn coarser(&self) -> Option<Self> {
        None
    }

    /// For a line that may be too large for best play: the same with fewer moves, and a sentence that says which.
    fn simpler(&self) -> Option<(Self, &'static str)> {
        None
    }
}

/// All that the rest of a pool's modification depends on, beside its dice. Pools that open in the same phase with the
/// same dice are laid out once.
pub trait Phase<R: Rules>: Clone + Eq + Hash + Send + Sync {
    /// How a pool that opens in this phase is added up.
    fn tallying(&self, rules: &R) -> Tallying;

    /// `None` once the dice are final.
    fn turn(&self, rules: &R) -> Option<Turn<Self>>;

    /// Ends, in this phase, the modification that `opener` began. Counts beyond [`Tallying::caps`] may change only
    /// side figures. It is also asked about tallies that cannot occur.
    fn settle(&self, rules: &R, opener: &R::State, tally: Tally) -> Onward<R>;
}

impl<R: Rules> Phase<R> for Never {
    fn tallying(&self, _: &R) -> Tallying {
        match *self {}
    }

    fn turn(&self, _: &R) -> Option<Turn<Self>> {
        match *self {}
    }

    fn settle(&self, _: &R, _: &R::State, _: Tally) -> Onward<R> {
        match *self {}
    }
}

/// A state, with all that was gained on the way to it.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Position<S, C: Ord, E: Ord> {
    pub state: S,
    pub totals: Gain<C, E>,
}

impl<S, C: Copy + Ord, E: Copy + Ord> Position<S, C, E> {
    pub fn at_start((totals, state): (Gain<C, E>, S)) -> Self {
        Self { state, totals }
    }

    pub fn after(&self, (mut totals, state): (Gain<C, E>, S)) -> Self {
        totals.merge(&self.totals);
        Self { state, totals }
    }
}

/// The totals of a line that ends at `last`.
pub fn final_totals<R: Rules>(rules: &R, last: &PositionOf<R>) -> GainOf<R> {
    let mut totals = rules.final_gain(&last.state);
    totals.merge(&last.totals);
    totals
}

/// Whether what the line asks about has come to pass. For `target survives`, that is not what the attacker plays for.
pub fn is_as_asked<R: Rules>(rules: &R, totals: &GainOf<R>) -> bool {
    rules.goal().answer(meets_goal(rules, totals))
}

pub fn meets_goal<R: Rules>(rules: &R, totals: &GainOf<R>) -> bool {
    rules.goal().is_met(|count| totals.amount(count), |event| totals.has(event))
}
