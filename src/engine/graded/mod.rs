//! Six-sided dice that each fail, succeed or are critical, and are rerolled one at a time.
//!
//! A [`Hand`] is one side's dice between their roll and the last reroll. It forgets whatever no reroll can still depend
//! on, which keeps a game's states few: five dice with one free reroll are 21 hands, not 252. Its essence forgets more,
//! for the search alone.

mod dice;
mod essence;
mod extent;
mod hand;

pub use dice::{Given, Grade, GradedDice, Grades, Toss, faces_words, successes};
pub use essence::Search;
pub use extent::Extent;
pub use hand::{Hand, Pick, Source};
