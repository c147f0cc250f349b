//! Shots and fights in words.

mod narration;
mod reading;

pub use reading::describe;
