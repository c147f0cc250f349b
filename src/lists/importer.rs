//! How one game's lists and catalogues are read, and how their units are used.

use super::bsdata::Compiler;
use super::datasheet::Datasheet;
use super::document::Document;
use super::order::Order;
use super::tracking::Tracking;
use crate::engine::Listing;
use crate::exact::Budget;
use crate::line::Refusal;
use crate::units::catalogue::Catalogue;
use crate::units::stored::Army;

/// What a player is told who needs a catalogue that is not there.
pub const HOW_TO_LOAD: &str =
    "Whoever runs me can load every unit's stats, with `CATALOGUES=all` or `dicewise catalogue update`.";

/// The text of each file of a catalogue, with its name.
pub type Files<'a> = dyn Iterator<Item = Result<(String, String), Refusal>> + 'a;

pub struct Importer {
    pub game: &'static Listing,
    /// The files that it takes, and where a player gets one.
    pub takes: &'static str,
    /// Reads a list that needs no catalogue. Gives `None` for a document that is no such list of this game's. The units
    /// need no handles, unless one leads another.
    pub read: fn(&Document, &Budget) -> Option<Result<Army, Refusal>>,
    /// Reads one that has only names, if it has the signs of this game's.
    pub order: fn(&Document) -> Option<Order>,
    pub catalogues: &'static [Source],
    /// The words that have a unit fight and not shoot. The first says no more than that.
    pub melee_words: &'static [&'static str],
    /// In a game whose units fight unless they are told otherwise, the word that tells them.
    pub shooting_word: Option<&'static str>,
    /// Whether all of a unit's weapons make one attack.
    pub pools_weapons: bool,
    /// The words that cannot be given to each of several weapons.
    pub for_one_weapon: &'static [&'static str],
    /// The traits that a led unit keeps only if its leaders have them too, or a pool only if all its weapons do.
    pub needed_by_all: &'static [&'static str],
    /// The word for a unit's second attack, if that shares what the first could spend.
    pub attacks_again: Option<&'static str>,
    pub datasheet: Option<fn() -> &'static Datasheet>,
    pub tracking: &'static Tracking,
}

/// A catalogue that the community keeps.
pub struct Source {
    pub name: &'static str,
    /// The game and edition, as a line opens with them.
    pub game: &'static str,
    /// On GitHub, with the branch.
    pub repository: [&'static str; 2],
    /// Each of its files has this in it, and no other catalogue's does.
    pub sign: &'static str,
    pub format: Format,
}

pub enum Format {
    BsData(&'static Compiler),
    /// Reads the files. What it gives needs no name, game or date.
    Own(fn(&mut Files, &Budget) -> Result<Catalogue, Refusal>),
}

impl Importer {
    /// What an importer has, unless it says otherwise.
    pub const fn of(game: &'static Listing, takes: &'static str) -> Self {
        Self {
            game,
            takes,
            read: |_, _| None,
            order: |_| None,
            catalogues: &[],
            melee_words: &[],
            shooting_word: None,
            pools_weapons: false,
            for_one_weapon: &[],
            needed_by_all: &[],
            attacks_again: None,
            datasheet: None,
            tracking: &Tracking::NONE,
        }
    }
}
