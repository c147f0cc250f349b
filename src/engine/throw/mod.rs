//! Dice that are thrown and read, with no choice in between. One statement of a throw gives its odds and its roll.

mod chance;
mod plain;
mod sequence;

pub use chance::{Cast, KnownOdds, Throw};
pub use plain::{Die, Handful, PlainThrow};
pub use sequence::{Sequence, Sequential};
