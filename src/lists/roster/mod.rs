//! The tree that New Recruit and BattleScribe give every game: forces hold selections, which hold more. A catalogue's
//! entry is written out as such a tree too, so one importer serves both.

mod army;
mod kit;
mod selection;
mod speller;
mod system;
mod texts;

pub use self::army::{army, forces, has_stats, led_by, of_game, points, system_named};
pub use self::kit::{army_rules, enhancement, kit};
pub use self::selection::{
    Group, Makeup, OF_MODELS, characteristic, count, fielded, is_unit, is_weapon, stats, subtree,
};
pub use self::speller::Speller;
pub use self::system::{Printing, System};
pub use self::texts::{Text, raw};
