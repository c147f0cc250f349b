//! Exact odds and best play.
//!
//! A line is a graph of positions (`graph`). `search` values the choices backward, then pushes
//! probability forward along the best ones. A volley is one step in that graph (`whole`) unless
//! one die could be rerolled in it, in which case each stage is (`batch`, `outlook`). Against a mixed
//! unit, that step has one table for each state of the unit (`landing`), which every firing order shares.
//! If a damage die could be rerolled, its wounds are dealt one at a time (`dealing`).

mod batch;
mod blow;
mod dealing;
mod graph;
mod landing;
mod ledger;
mod outlook;
mod ratio;
mod search;
mod stakes;
mod whole;

pub use self::dealing::{Act, Deal, Saves};
pub use self::graph::Moment;
pub use self::ledger::{Frequency, Offer, Pick, Summary};
pub use self::outlook::DamageRoll;
pub use self::search::{Review, Search};
pub use self::stakes::Stakes;
