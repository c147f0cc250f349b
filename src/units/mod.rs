//! Units that go by name: those of army lists, and the games' stock ones.

pub mod ability;
mod index;
pub mod names;
mod roster;
pub mod stored;
mod unit;

pub use self::index::Fit;
pub use self::roster::{List, ListUnit, Roster, StockUnit};
pub use self::unit::{Choice, Pick, Unit, Weapon};
