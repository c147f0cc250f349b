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
mod helps;
mod how_many;
pub mod league;
pub mod live;
mod matchup;
mod next;
mod plan;
mod preset_file;
pub mod presets;
mod problem;
mod random;
mod rivals;
mod rollable;
mod several;
mod shelved;
mod side;
mod switches;
mod wear;

#[cfg(any(fuzzing, test))]
pub use ask::answer;
pub use ask::{Answer, advise, answer_with_switches, lacks_its_target, odds, reading, roll, stats_line};
pub use compare::{Contest, compare, crosstable};
pub use gist::gist;
pub use helps::what_helps;
pub use how_many::how_many;
pub use matchup::{Pairing, matchup};
pub use next::next_attack;
pub use plan::{Orders, plan};
pub use random::RandomDice;
pub use rivals::{asks_to_compare, contest_in};
pub use switches::switched;
