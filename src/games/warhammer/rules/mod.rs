//! The one statement of the rules: what each face of each die does. Odds and rolls both follow it.

mod checks;
mod damage;
mod resolve;
mod tally;
mod unit;
mod volley;

pub use self::damage::Damage;
pub use self::resolve::volleys;
pub use self::tally::{Pile, Tally};
pub use self::unit::Unit;
pub use self::volley::{FaceSet, Habit, Reroll, Stage, Tactic, Volley, Way};
use super::goal::Goal;

/// Everything that a line's dice depend on.
pub struct Sequence {
    pub volleys: Vec<Volley>,
    /// For each volley, the place of its weapon in the line.
    pub weapons: Vec<usize>,
    /// The place in `volleys` of each one that is fired, in order.
    pub turns: Vec<usize>,
    pub unit: Unit,
    pub goal: Goal,
    pub has_command_reroll: bool,
}

impl Sequence {
    /// The number by which an answer knows a volley's weapon, if the line has several.
    pub fn weapon_number(&self, volley: usize) -> Option<usize> {
        (self.weapons.last() > Some(&0)).then(|| self.weapons[volley] + 1)
    }
}
