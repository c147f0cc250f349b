//! A turn in words.

mod events;
mod idle;
mod narration;
mod reading;

pub use self::idle::{idle_in_step, idle_in_target};
pub use self::reading::{notes, reading};
