//! Lines, moves, rolls and best play in a player's words.

mod cues;
mod narration;
mod notes;
mod phrases;
mod plan;
mod reading;

pub use notes::{idle_in_attack, idle_in_target};

use super::read::Sheets;
use super::rules::Setup;
use crate::engine::Description;

pub fn describe(setup: &Setup, sheets: &Sheets) -> Description {
    let summary = sheets.summary(setup);
    Description {
        reading: summary.whole() + Sheets::aim(setup),
        notes: sheets.notes(setup),
        ..Description::of(summary)
    }
}
