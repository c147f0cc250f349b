//! What a line comes to. It keeps only the keywords and tokens that can matter.

use super::dice::Symbol;
use crate::engine::pool::Pool;
use crate::engine::{DamageLimits, Health, Side};
use crate::line::Goal;
use crate::report::Hue;

/// Of dice in a pool, of one token and of one keyword.
pub const MOST: u8 = 30;
pub const HEAVY_COVER: u8 = 2;
const LARGE_POOL: u8 = 10;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Count {
    Wounds,
    Minis,
    /// The wounds that the attacker takes from Deflect, below zero.
    OwnWounds,
    GuardianWounds,
    /// The tokens that the target is given.
    Suppression,
    Aims,
    Dodges,
    /// All that a side spends, aims and dodges too.
    Tokens(Side),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Event {
    Defeated,
    Deflected,
    /// The target ends the line with as much suppression as it has Courage.
    Suppressed,
}

/// What a defender can spend.
#[derive(Clone, Copy, PartialEq)]
pub enum Token {
    Dodge,
    Shield,
    Surge,
}

/// The keyword's two wordings.
#[derive(Clone, Copy, PartialEq)]
pub enum Impervious {
    LessPierce,
    MoreDice,
}

/// A friend of the target that takes some of its hits.
#[derive(Clone, Copy, PartialEq)]
pub struct Guardian {
    pub hits: u8,
    pub die: Hue,
    pub has_surge_to_block: bool,
}

#[derive(Clone, PartialEq)]
pub struct Setup {
    pub attacks: Vec<Attack>,
    pub target: Target,
    pub goal: Goal<Count, Event>,
}

/// How many free rerolls, observations and aims there are.
pub type Rerolls = [u8; 3];
pub const AIMS: usize = 2;

/// An attack pool, with those of the target's keywords that depend on it.
#[derive(Clone, Default, PartialEq)]
pub struct Attack {
    pub pool: Pool,
    pub rerolls: Rerolls,
    /// The most dice that each of them rerolls.
    pub dice_rerolled: [u8; 3],
    pub rerolls_only_blanks: bool,
    /// What the unit's card makes of a surge.
    pub surge: Symbol,
    pub critical: u8,
    pub surge_tokens: u8,
    pub blanks_to_hits: u8,
    pub has_marksman: bool,
    pub impact: u8,
    pub ram: u8,
    pub lethal: u8,
    pub pierce: u8,
    pub has_duelist: bool,
    /// Whether a hit or a crit gives a suppression token, and whether there is one more in any case.
    pub suppresses: bool,
    pub is_suppressive: bool,
    pub limits: DamageLimits,
    /// 1 for light, and 2 for heavy: while the target has less suppression than Courage, and from then on.
    pub cover: [u8; 2],
    pub has_low_profile: bool,
    pub is_dug_in: bool,
    pub is_dodgeable: bool,
    /// The hits that Armor, Backup and the like cancel.
    pub armor: u8,
    pub meets_shields: bool,
    pub meets_deflect: bool,
    pub meets_guardians: bool,
    pub meets_duelist: bool,
    pub meets_impervious: Option<Impervious>,
    /// Whether its Pierce is of use only against guardians.
    pub meets_immunity: bool,
}

impl Attack {
    pub fn wastes_every_surge(&self) -> bool {
        self.surge == Symbol::Blank && self.critical + self.surge_tokens == 0
    }

    pub fn may_reroll(&self, symbol: Symbol) -> bool {
        !self.rerolls_only_blanks || symbol == Symbol::Blank || (symbol == Symbol::Surge && self.wastes_every_surge())
    }

    /// Whether the choice of dice to reroll can be what makes a line too large.
    pub fn has_many_rerolls(&self) -> bool {
        self.rerolls != [0; 3] && self.pool.size() >= LARGE_POOL
    }

    /// Whether any rule treats a crit otherwise than a hit.
    pub fn tells_crits_from_hits(&self) -> bool {
        let can_lose_hits = self.cover != [0; 2] || self.is_dodgeable || self.armor > 0 || self.meets_guardians;
        can_lose_hits || self.has_marksman || self.ram > 0
    }
}

#[derive(Clone, Default, PartialEq)]
pub struct Target {
    pub die: Option<Hue>,
    pub extra_dice: i8,
    pub has_surge_to_block: bool,
    pub luck: u8,
    pub has_block: bool,
    pub has_outmaneuver: bool,
    pub is_nimble: bool,
    pub danger_sense: u8,
    pub courage: Option<u8>,
    /// The tokens that it starts with, if anything goes by them.
    pub suppression: Option<u8>,
    /// In the order in which they step in.
    pub guardians: Vec<Guardian>,
    /// Whether their wounds are part of the measure.
    pub counts_guardians: bool,
    /// By [`Token`].
    pub tokens: [u8; 3],
    pub health: Health,
}

impl Target {
    pub fn is_suppressed_by(&self, tokens: u8) -> bool {
        self.courage.is_some_and(|courage| tokens >= courage)
    }

    /// As many of so many suppression tokens as can matter.
    pub fn suppression_felt(&self, tokens: u8) -> u8 {
        tokens.min(self.danger_sense.max(self.courage.unwrap_or(0)))
    }
}
