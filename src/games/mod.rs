//! The games. Each is one folder and one entry in [`GAMES`]; nothing above this module names one.

mod armada;
mod bloodbowl;
mod dba;
mod dice;
mod heroscape;
mod killteam;
mod legion;
mod sigmar;
#[cfg(test)]
mod tests;
mod warhammer;
mod warmachine;
mod xwing;

pub use self::dice::{readings as plain_dice_readings, stumbling_blocks};
#[cfg(test)]
pub use self::tests::Lines;
use crate::engine::Listing;

use crate::lists::tracking::Tracking;
use crate::lists::{Datasheet, Importer, Source};
use crate::query::Dialect;

/// Plain dice come first: they are the game of a line that names none.
pub static GAMES: [&Listing; 11] = [
    &dice::LISTING,
    &armada::LISTING,
    &xwing::LISTING,
    &warhammer::LISTING,
    &warmachine::LISTING,
    &dba::LISTING,
    &heroscape::LISTING,
    &bloodbowl::LISTING,
    &sigmar::LISTING,
    &killteam::LISTING,
    &legion::LISTING,
];

/// A file goes to the first that takes it.
pub static IMPORTERS: [&Importer; 7] = [
    &armada::lists::IMPORTER,
    &xwing::lists::IMPORTER,
    &warhammer::lists::IMPORTER,
    &sigmar::lists::IMPORTER,
    &killteam::lists::IMPORTER,
    &bloodbowl::lists::IMPORTER,
    &legion::lists::IMPORTER,
];

pub fn catalogue_sources() -> impl Iterator<Item = &'static Source> {
    IMPORTERS.into_iter().flat_map(|importer| importer.catalogues)
}

pub fn importer_of(game: &Listing) -> Option<&'static Importer> {
    IMPORTERS.into_iter().find(|importer| importer.game.dialect == game.dialect)
}

pub fn datasheet_of(game: &Listing) -> Option<&'static Datasheet> {
    Some(importer_of(game)?.datasheet?())
}

pub fn tracking_of(game: &Listing) -> &'static Tracking {
    importer_of(game).map_or(&Tracking::NONE, |importer| importer.tracking)
}

/// The game and the edition of a list, which has them as a canonical line opens with them.
pub fn game_of_list(stored: &str) -> Option<(&'static Listing, usize)> {
    IMPORTERS.into_iter().find_map(|importer| Some((importer.game, importer.game.dialect.edition_in(stored)?)))
}

pub fn game_of(dialect: &Dialect) -> &'static Listing {
    GAMES.into_iter().find(|game| game.dialect == *dialect).expect("every dialect is a game's")
}
