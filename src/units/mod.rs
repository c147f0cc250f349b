//! Units that go by name: those of army lists and of catalogues, and the games' stock ones.

pub mod ability;
pub mod catalogue;
mod index;
pub mod kit;
pub mod names;
mod roster;
mod rulebook;
pub mod state;
pub mod stored;
mod unit;

pub use self::index::{Fit, Named};
pub use self::roster::{List, ListUnit, Roster, StockUnit};
pub use self::rulebook::ADJUSTMENT;
pub use self::unit::{Choice, Pick, Unit, Weapon};
