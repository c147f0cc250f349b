//! What the games' importers of army lists share: the opened file, and the limits.

mod datasheet;
mod document;
pub mod prose;
mod xml;

pub use self::datasheet::Datasheet;
pub use self::document::{Document, MAX_FILE_BYTES, children, file_text, number, require_few_parts, text, too_large};
use crate::engine::Listing;
use crate::exact::Budget;
use crate::line::{Cause, Refusal, lex};
use crate::query::{Element, LinedUp, Lineup, Section};
use crate::units::stored::Army;

pub const MAX_UNITS: usize = 250;
pub const MAX_UPGRADES: usize = 50;
/// What to do about a list of a game that has no importer.
pub const FOR_OTHER_GAMES: &str = "Type a unit's stats in a line, and save that as a preset.";

/// How one game's lists are read and used.
pub struct Importer {
    pub game: &'static Listing,
    /// The files that it takes, and where a player gets one.
    pub takes: &'static str,
    /// Gives `None` for a document that is not this game's. The units need no handles, unless one leads another.
    pub read: fn(&Document, &Budget) -> Option<Result<Army, Refusal>>,
    /// The words that have a unit fight and not shoot. The first says no more than that.
    pub melee_words: &'static [&'static str],
    /// The words that cannot be given to each of several weapons.
    pub for_one_weapon: &'static [&'static str],
    /// The traits that a led unit keeps only if its leaders have them too.
    pub needed_by_all: &'static [&'static str],
    /// The word for a unit's second attack, if that shares what the first could spend.
    pub attacks_again: Option<&'static str>,
    pub datasheet: Option<fn() -> &'static Datasheet>,
}

/// Whether the words of an attack and of a target are sound in `game`, though they may be only half a question. Either
/// may be empty.
pub fn is_sound(game: &'static Listing, edition: usize, sides: [&str; 2], budget: &Budget) -> bool {
    let Some(lexicons) = game.tables() else { return false };
    let read = |side: usize| {
        let words = lexicons[side].words(&(lexicons[0].shorthand)(&lex(sides[side]).ok()?.tokens, edition)).ok()?;
        Some((!words.is_empty()).then(|| Section::of(words.into_iter().map(Element::Word))))
    };
    let Some((attack, target)) = read(0).zip(read(1)) else { return false };
    let lineup =
        Lineup { attacks: Vec::from_iter(attack.map(LinedUp::of)), target, ..Lineup::empty(&game.dialect, edition) };
    (game.check)(&lineup, budget).err().is_none_or(|refusal| refusal.cause == Cause::Incomplete)
}

/// Refuses more than `most` of `what`.
pub fn at_most(most: usize, count: usize, what: &str) -> Result<(), Refusal> {
    if count <= most {
        return Ok(());
    }
    Err(Cause::PastLimit.because(format!("The list has more than {most} {what}."), "Import a smaller one."))
}
