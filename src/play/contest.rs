//! What a game tells the solver about a line.

use std::hash::Hash;

use super::{Dice, Pool, Side, Tally, Turn};

/// What one step adds to the result. The attacker wants the goal, then `measure`, then each of
/// `ties` in turn; the defender wants the opposite.
#[derive(Debug, Clone, Copy, Default)]
pub struct Gain {
    pub measure: u16,
    pub ties: [i16; 3],
    /// Side counts whose means are reported.
    pub amounts: [u16; 3],
    /// Side events, one to a bit, whose chances of ever happening are reported.
    pub marks: u64,
}

/// How a stage's final pool is read.
#[derive(Debug, Clone)]
pub struct Reading {
    pub dice: &'static Dice,
    /// What each face adds to the tally.
    pub worth: Vec<Tally>,
    /// How far each count can matter to what follows.
    pub caps: Tally,
    /// How far each count matters to side figures; at least `caps`.
    pub figure_caps: Tally,
}

pub enum Next<C: Contest + ?Sized> {
    Over {
        goal_met: bool,
    },
    /// At least one option. Of equally good ones, the first is taken.
    Choose(Side, Vec<(C::Action, Gain, C::State)>),
    Stage(C::Phase, Pool),
}

pub trait Contest {
    /// All that the rest of the line depends on, outside a stage. No state may lead back to itself.
    type State: Clone + Eq + Hash;
    /// All that the rest of a stage depends on, beside its pool. Stages that open in the same phase
    /// with the same pool are laid out once.
    type Phase: Clone + Eq + Hash;
    type Action: Clone;

    fn start(&self) -> Self::State;

    fn next(&self, state: &Self::State) -> Next<Self>;

    fn reading(&self, opening: &Self::Phase) -> Reading;

    /// `None` once the dice are final.
    fn turn(&self, phase: &Self::Phase) -> Option<Turn<Self::Phase>>;

    /// Ends the stage that `state` opened. Counts beyond [`Reading::caps`] may change only the
    /// gain's side figures. It is also asked about tallies that cannot occur.
    fn settle(&self, state: &Self::State, last: &Self::Phase, tally: Tally) -> (Gain, Self::State);
}
