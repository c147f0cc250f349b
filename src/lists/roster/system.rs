//! What one game makes of the selections in a roster.

use serde_json::Value;

use super::selection::Makeup;
use super::speller::Speller;
use super::texts::Text;
use crate::engine::Listing;
use crate::units::kit::{Kit, Part};

pub struct System {
    pub listing: &'static Listing,
    /// Gives `part` the weapons that some profiles of its selection are.
    pub arm: fn(&mut Part, &[&Value], &mut Speller),
    /// The abilities that a selection gives to the models that have it.
    pub abilities: fn(&Value) -> Vec<Text>,
    /// The rules of the whole army that a force, a unit or, if it is said to be one, a setting has.
    pub army_rules: fn(&Value, bool) -> Vec<Text>,
    /// A word as the grammar of abilities has it, as this game does.
    pub reworded: fn(&str) -> String,
    /// Gives a kit its models' stats, and whatever else is the game's own. Its parts are the makeup's selections.
    pub finish: fn(&mut Kit, &Makeup, &mut Speller),
}

/// What a file says of a unit's stats as it gives them.
#[derive(Clone, Copy, Default)]
pub struct Printing {
    /// Whether its builder works the bonuses that always hold into them.
    pub has_lasting_bonuses: bool,
    /// Whether the file attaches it to another unit.
    pub is_attached: bool,
    /// Whether it has every option, and not only those that a player picked.
    pub is_catalogue: bool,
}
