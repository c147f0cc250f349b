//! The verbs that both front ends share: expand presets, read the line, run it under a budget.

mod ask;
pub mod help;
mod preset_file;
pub mod presets;
mod random;

pub use ask::{MAX_COMPARED, Rejection, compare, odds, roll, split_lines};
pub use random::RandomDice;
