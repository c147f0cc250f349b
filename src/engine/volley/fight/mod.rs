//! A fight: one unit strikes, and then the other's survivors do.
//!
//! Each strike is a [`super::Barrage`], which the game makes as it would for a line of those weapons against that unit.
//! Take two models of one wound each, of which the left one strikes first and kills with chance 1/3:
//!
//! | The first strike leaves | Chance | The reply | Losses, left and right |
//! |---|---|---|---|
//! | no model | 1/3 | none | 0 and 1 |
//! | one model | 2/3 | its attacks, which kill with chance 1/4 | 1 and 0, or 0 and 0 |
//!
//! A reply is solved once for each number of survivors. The first strike's choices are weighed by what the replies come
//! to, so a side that has to survive plays to thin the enemy's ranks.
//!
//! A game has fights by being [`Fighting`], and by listing itself as [`WithFights`].

mod answer;
mod force;
mod game;
mod question;
mod read;
mod replies;
mod rules;
#[cfg(test)]
mod tests;
mod words;

pub use self::game::{Fighting, WithFights};
pub use self::words::{FightWord, Haste};
