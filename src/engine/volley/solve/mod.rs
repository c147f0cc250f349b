//! Exact odds and best play.
//!
//! A line is a `graph` of positions (`point`). `search` values the choices backward, then pushes probability forward
//! along the best ones. A volley is one step in that graph (`whole`) unless something could be spent in it, in which
//! case each stage is (`batch`, `outlook`), or each wound (`dealing`). Where saves wait for their model, the one step
//! has a table for each state of the unit (`landing`), which every firing order shares.

mod batch;
mod blow;
mod dealing;
mod graph;
mod landing;
mod ledger;
mod outlook;
mod point;
mod ratio;
mod search;
mod stakes;
mod whole;

pub use self::ledger::{Frequency, Offer, Pick, Summary};
pub use self::outlook::DamageRoll;
pub use self::point::Moment;
pub use self::search::{Review, Search};
pub use self::stakes::Stakes;
