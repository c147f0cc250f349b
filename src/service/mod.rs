//! The verbs that both front ends share. Each has its text read into a query, and answers that under a budget.

pub mod armies;
mod army_file;
mod ask;
pub mod battle;
mod builders;
pub mod catalogues;
mod compare;
pub mod complete;
mod distinct;
#[cfg(any(fuzzing, test))]
pub mod fuzzing;
mod gist;
mod grid;
pub mod guided;
mod hazard;
pub mod help;
pub mod league;
pub mod live;
mod matchup;
mod next;
mod preset_file;
pub mod presets;
mod problem;
mod random;
mod rivals;
mod rollable;
mod several;
mod shelved;
mod switches;

#[cfg(any(fuzzing, test))]
pub use ask::answer;
pub use ask::{Answer, advise, answer_with_switches, lacks_its_target, odds, reading, roll, stats_line};
pub use compare::{Contest, compare};
pub use gist::gist;
pub use matchup::{Pairing, matchup};
pub use next::next_attack;
pub use random::RandomDice;
pub use rivals::{asks_to_compare, contest_in};
pub use switches::switched;
