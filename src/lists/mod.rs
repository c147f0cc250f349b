//! What the games' importers of army lists share: the opened file, names, and the limits.

mod document;
pub mod names;
mod xml;

pub use self::document::{Document, MAX_FILE_BYTES, children, file_text, number, require_few_parts, text, too_large};
use crate::engine::{Listing, Suspects};
use crate::exact::Budget;
use crate::line::{Army, Cause, Presets, Refusal, Shape};

pub const MAX_UNITS: usize = 250;
pub const MAX_UPGRADES: usize = 50;
/// What to do about a list of a game that has no importer.
pub const FOR_OTHER_GAMES: &str = "Type a unit's stats in a line, and save that as a preset.";

type ShareOut = fn(&Shape) -> Result<SharedOut, Refusal>;

/// How one game's lists are read and used.
pub struct Importer {
    pub game: &'static Listing,
    /// The files that it takes, and where a player gets one.
    pub takes: &'static str,
    /// Gives `None` for a document that is not this game's. The units need no handles, unless one leads another.
    pub read: fn(&Document, &Budget) -> Option<Result<Army, Refusal>>,
    /// For a game whose units can have several profiles: shares out the words of a line's target.
    pub share_out: Option<ShareOut>,
    /// The openings of words that cannot be given to each of several weapons.
    pub for_one_weapon: &'static [&'static str],
    /// The traits that a led unit keeps only if its leaders have them too.
    pub needed_by_all: &'static [&'static str],
}

/// Words typed beside a unit of several profiles, by whom they describe.
#[derive(Default)]
pub struct SharedOut {
    pub each_profile: Vec<String>,
    /// For each profile, and each leader too.
    pub each_model: Vec<String>,
    /// These can describe only a unit with one profile, leaders aside.
    pub sole_profile: Vec<String>,
    pub whole_unit: Vec<String>,
}

/// Whether every word of `line` is sound in `game`, though it may be only half a question.
pub fn is_sound(game: &Listing, line: &str, budget: &Budget) -> bool {
    let shape = Shape::read(line, &[], &[&game.dialect], &Presets::default());
    match shape.and_then(|shape| (game.read)(&shape, Suspects::NONE, budget)) {
        Ok(_) => true,
        Err(refusal) => refusal.cause == Cause::Incomplete,
    }
}

/// Refuses more than `most` of `what`.
pub fn at_most(most: usize, count: usize, what: &str) -> Result<(), Refusal> {
    if count <= most {
        return Ok(());
    }
    Err(Cause::PastLimit.because(format!("The list has more than {most} {what}."), "Import a smaller one."))
}
