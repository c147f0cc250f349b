//! The verbs that both front ends share: expand presets, read the line, run it under a budget.

pub mod armies;
mod army_file;
mod ask;
mod asked;
mod compare;
pub mod complete;
mod distinct;
mod fragment;
#[cfg(any(fuzzing, test))]
pub mod fuzzing;
mod grid;
pub mod guided;
pub mod help;
mod interpret;
mod join;
pub mod league;
pub mod live;
mod matchup;
mod next;
mod preset_file;
pub mod presets;
mod random;
mod rejection;
mod rollable;
mod several;
mod shelved;
mod understand;
mod units;

pub use ask::{Answer, advise, answer, odds, reading, roll};
pub use compare::{Contest, compare};
pub use matchup::{Pairing, matchup};
pub use next::next_attack;
pub use random::RandomDice;
pub use rejection::Rejection;
