//! Puts a line that the manual's language refuses into that language, in each of the ways that it could be meant.
//!
//! `what are the odds 10 shots hitting on 3s, saving on 5s, wounding on 4s?` is covered by *steps*: filler, two words of
//! an attack, one that only a target has, and another of the attack. Each step has a cost (`step.rs`), the cheapest
//! paths through the line are kept (`search.rs`), and each is written out (`draft.rs`): `10 shots, hitting on 3s,
//! wounding on 4s vs saving on 5s`. Nothing here knows what a word means, so the caller reads each rewording in turn.
//!
//! Steps come from a game's words and idioms (`survey.rs`), from what leads between them (`signposts.rs`), and from
//! words that nobody knows (`strays.rs`).

mod draft;
mod everyday;
mod search;
mod signposts;
mod step;
mod strays;
mod survey;
mod template;
mod tokens;

pub use draft::Rewording;
pub use search::{Latitude, rewordings};
pub use step::{Part, Stray, Taken};
pub use tokens::{is_only_dice, loose_tokens, with_digits};
