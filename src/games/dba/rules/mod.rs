//! What a combat does, and how combats follow one another.

mod combat;
mod series;

pub use combat::{Combat, Event, Margin};
pub use series::{Bout, Count, FIGURE_EVENTS, Setup, State};
