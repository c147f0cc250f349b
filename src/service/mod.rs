//! The verbs that both front ends share: expand presets, read the line, run it under a budget.

mod ask;
mod complete;
#[cfg(any(fuzzing, test))]
pub mod fuzzing;
mod grid;
pub mod guided;
pub mod help;
pub mod live;
mod preset_file;
pub mod presets;
mod random;

pub use ask::{Answer, MAX_COMPARED, Rejection, advise, answer, compare, odds, roll, split_lines};
pub use complete::complete;
pub use random::RandomDice;

/// The first of each, in order.
fn distinct(all: impl IntoIterator<Item = String>) -> Vec<String> {
    let mut seen = std::collections::HashSet::new();
    all.into_iter().filter(|each| seen.insert(each.clone())).collect()
}
