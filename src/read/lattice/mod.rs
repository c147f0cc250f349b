//! Every way to cover a line's tokens, and the cheapest paths among them.
//!
//! `what are the odds 10 shots hitting on 3s, saving on 5s, wounding on 4s?` is covered by *steps*: filler, two words of
//! an attack, one that only a target has, and another of the attack. Each step has a cost and brings typed pieces
//! (`step.rs`), and the search keeps the cheapest paths (`search.rs`).
//!
//! The manual's language gives the steps of `manual.rs`. A wider [`Latitude`] adds those of idioms (`survey.rs`,
//! `idioms.rs`), of units' names (`units.rs`), of what leads between words (`signposts.rs`), and of words that nobody
//! knows (`strays.rs`).

mod catalogued;
mod denials;
mod everyday;
mod evidence;
mod fielding;
mod footing;
mod forms;
mod idioms;
mod line;
mod loose;
mod manual;
mod names;
mod paraphrases;
mod people;
mod remarks;
mod search;
mod shared;
mod signposts;
mod spelling;
mod step;
mod strays;
mod survey;
mod synonyms;
mod things;
mod units;
mod victims;
mod wording;

pub use self::everyday::{Sign, has_sign};
pub use self::evidence::Evidence;
pub use self::line::loose_tokens;
pub use self::loose::{Latitude, paths};
pub use self::manual::query_of;
pub use self::step::{Leader, Piece, Restating, SLIGHT, Step, Stray, Taken};
pub use self::units::{has_unit_for, lists_named_in, units_named};
