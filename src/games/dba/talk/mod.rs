//! Table talk. A line is reworded (`wording`) and read with `idioms`, and its numbers are then told apart (`factors`).

mod factors;
pub mod idioms;
mod wording;

pub use self::factors::{rearrange, settle};
pub use self::wording::reworded;
