//! The rules, from the inside out: a strike is a sequence of rolls, a turn one of strikes, and a line is made of turns.

mod dice;
mod play;
mod profile;
mod squad;
mod strike;
mod turn;

pub use dice::{Symbol, Toss};
pub use play::{Count, Event, Mode, Setup, State, Wave};
pub use profile::{Perfect, Profile, RollProfile};
pub use squad::{Squad, UNLIMITED_LIFE};
pub use strike::{Harm, Moment, StrikeRoll};
