//! A list that has names and points but no stats, and how it is filled from a catalogue.

mod fill;
mod listed;
mod loadout;
mod roster;
mod rows;
mod text;

pub use self::fill::{Filled, fill};
pub use self::listed::{Item, Order, OrderedUnit};
pub use self::roster::from_roster;
pub use self::rows::{counted, pieces};
pub use self::text::from_text;
