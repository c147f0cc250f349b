//! What a line of numbered dice asks for: claims about its total, its faces or its hits, joined by `and`, `or` and `not`.

mod claims;
mod read;
#[cfg(test)]
mod tests;
mod text;
mod words;

pub use self::claims::{Aim, DiceGoal, Quantity};
pub use self::read::{Subject, read};
pub use self::words::GOALS;
