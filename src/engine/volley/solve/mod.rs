//! Exact odds and best play.
//!
//! A line is a graph of positions (`graph`). `search` values the choices backward, then pushes
//! probability forward along the best ones. A volley is one step in that graph (`whole`) unless the
//! command reroll could be spent in it, in which case each stage is (`batch`, `outlook`).

mod batch;
mod blow;
mod graph;
mod ledger;
mod outlook;
mod ratio;
mod search;
mod whole;

pub use self::graph::Moment;
pub use self::ledger::{Frequency, Offer, Summary};
pub use self::outlook::DamageRoll;
pub use self::search::Search;
