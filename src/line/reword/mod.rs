//! Puts a line that the manual's language refuses into that language, in each of the ways that it could be meant.
//!
//! `what are the odds 10 shots hitting on 3s, saving on 5s, wounding on 4s?` is covered by *steps*: filler, two words of
//! an attack, one that only a target has, and another of the attack. Each step has a cost (`steps.rs`), the cheapest
//! paths through the line are kept (`search.rs`), and each is written out (`draft.rs`): `10 shots, hitting on 3s,
//! wounding on 4s vs saving on 5s`. Nothing here knows what a word means, so the caller reads each rewording in turn.

mod draft;
mod everyday;
mod search;
mod steps;

pub use draft::Rewording;
pub use search::{Latitude, rewordings};
pub use steps::{is_only_dice, loose_tokens};
