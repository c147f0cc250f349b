//! Best play put into words and pictures. Floats here only weigh positions for wording; every number shown is exact.

pub mod conditions;
mod falls;
mod groups;
mod guide;
mod habits;
mod opening;
mod survey;
mod tree;

pub use guide::Guide;
pub use opening::opening;
pub use survey::MOST_POOL_ATTACKS;
