//! What the games' importers share: the opened file, the tree of a roster, catalogues, and lists that have only names.

pub mod bsdata;
mod compendium;
mod datasheet;
mod document;
mod importer;
pub mod order;
pub mod prose;
pub mod roster;
pub mod tracking;
pub mod tsv;
mod xml;

pub use self::compendium::{Compendium, Listed};
pub use self::datasheet::{Datasheet, Hazard, Reach};
pub use self::document::{
    Document, FOR_OTHER_GAMES, MAX_FILE_BYTES, MAX_UNITS, MAX_UPGRADES, catalogue_tree, children, file_text, number,
    require_few_parts, text, too_large,
};
pub use self::importer::{Files, Format, HOW_TO_LOAD, Importer, Source};
pub use crate::units::kit::at_most;
