//! What the game calls things, and what its editions do differently.

use crate::engine::volley::{Haste, Names};

pub static TERMS: Names = Names {
    single_reroll: "command reroll",
    single_reroll_key: "command_reroll_used",
    ward: "Feel No Pain",
    extra_attacks: "Rapid Fire",
    automatic: "lethal",
    unsavable: "devastating",
    piercing: "rending",
    mortal: ["mortal wound", "mortal wounds"],
    wipe_key: "wipe",
    health: ["wound", "wounds"],
    lost: ["wound lost", "wounds lost"],
    lost_so_far: "the wounds lost so far are",
    inflicting: |wanted| format!("inflict {}", wanted.counting("wound")),
};

pub struct Edition {
    pub number: u32,
    /// The most that modifiers may change a hit or wound roll, or improve a save.
    pub modifier_cap: Option<i32>,
    /// Whether natural 6s are criticals. Without them, a `6+` trigger looks at the modified roll.
    pub has_criticals: bool,
    /// Whether a die that fails only through modifiers counts as failed for a reroll.
    pub rerolls_see_modifiers: bool,
    pub cover: Cover,
    pub stealth: Stealth,
    pub indirect: Indirect,
    pub weapon_types: WeaponTypes,
    pub overwatch_allows_rerolls: bool,
    pub psychic_ignores_penalties: bool,
    pub lethal_hits_are_optional: bool,
    /// Whether Melta and other bonuses are added to damage before it is halved.
    pub adds_before_halving: bool,
    pub hazard: Hazard,
    /// Whether a weapon's saves are rolled together and resolved from the lowest die up.
    pub sorts_saves: bool,
    /// Whether a mixed unit keeps its Toughness until the attacking unit has finished.
    pub holds_toughness: bool,
    /// When a unit that has charged strikes, beside an enemy with Fights First.
    pub charge: Haste,
    /// Whether Devastating Wounds wait until then too.
    pub holds_devastating: bool,
}

/// What a Hazardous test costs.
pub struct Hazard {
    /// The highest roll that fails.
    pub fails_on: u32,
    /// The mortal wounds for a failure, and those for a monster's or a vehicle's.
    pub wounds: u32,
    pub wounds_if_large: u32,
}

impl Hazard {
    pub fn harm(&self) -> String {
        let mut harm = crate::report::number::counted(self.wounds, "mortal wound", "mortal wounds");
        harm.extend(
            (self.wounds_if_large != self.wounds)
                .then(|| format!(", or {} on a Monster or a Vehicle", self.wounds_if_large)),
        );
        harm
    }
}

/// Blast and Cleave add attacks for every so many of the target's models.
pub const BLAST_MODELS: u32 = 5;

/// The lowest natural roll that Conversion makes critical.
pub const CONVERSION_ROLL: i32 = 4;

/// Tank Shock inflicts a mortal wound for each die of this or more, up to that many.
pub const TANK_SHOCK_ROLL: u32 = 5;
pub const TANK_SHOCK_MOST: u32 = 6;

#[derive(PartialEq)]
pub enum Cover {
    ImprovesSave,
    /// As `ImprovesSave`, but not a save of 3+ or better against AP 0.
    ImprovesWorseSave,
    WorsensSkill,
}

#[derive(PartialEq)]
pub enum Stealth {
    HitPenalty,
    GrantsCover,
}

#[derive(PartialEq)]
pub enum Indirect {
    /// -1 to hit, and a natural 1 to 3 misses.
    HitPenalty,
    /// Only a natural 6 hits, or a 4 with a spotter, and there are no rerolls.
    NaturalRollOnly,
}

/// What Heavy, Assault, Rapid Fire and Melta mean.
#[derive(PartialEq)]
pub enum WeaponTypes {
    /// Heavy and Assault are penalties, Rapid Fire doubles, and Melta keeps the higher of two dice.
    Classic,
    /// Heavy is a bonus, and Rapid Fire and Melta add their number.
    Keywords,
}

const TENTH: Edition = Edition {
    number: 10,
    modifier_cap: Some(1),
    has_criticals: true,
    rerolls_see_modifiers: true,
    cover: Cover::ImprovesWorseSave,
    stealth: Stealth::HitPenalty,
    indirect: Indirect::HitPenalty,
    weapon_types: WeaponTypes::Keywords,
    overwatch_allows_rerolls: true,
    psychic_ignores_penalties: false,
    lethal_hits_are_optional: false,
    adds_before_halving: false,
    hazard: Hazard { fails_on: 1, wounds: 3, wounds_if_large: 3 },
    sorts_saves: false,
    holds_toughness: true,
    charge: Haste::BehindFirst,
    holds_devastating: true,
};

const ELEVENTH: Edition = Edition {
    number: 11,
    cover: Cover::WorsensSkill,
    stealth: Stealth::GrantsCover,
    indirect: Indirect::NaturalRollOnly,
    overwatch_allows_rerolls: false,
    psychic_ignores_penalties: true,
    lethal_hits_are_optional: true,
    adds_before_halving: true,
    hazard: Hazard { fails_on: 2, wounds: 1, wounds_if_large: 3 },
    sorts_saves: true,
    holds_toughness: false,
    charge: Haste::AheadOfFirst,
    holds_devastating: false,
    ..TENTH
};

const EIGHTH: Edition = Edition {
    number: 8,
    modifier_cap: None,
    has_criticals: false,
    rerolls_see_modifiers: false,
    cover: Cover::ImprovesSave,
    weapon_types: WeaponTypes::Classic,
    charge: Haste::AheadOfFirst,
    ..TENTH
};

/// In the order of [`NAMES`].
pub static EDITIONS: [Edition; 3] = [ELEVENTH, TENTH, EIGHTH];

pub const NAMES: &[&[&str]] = &[
    &["11e", "11th", "11th edition", "11th ed", "11 edition", "eleventh edition"],
    &["10e", "10th", "10th edition", "10th ed", "10 edition", "tenth edition"],
    &["8e", "8th", "8th edition", "8th ed", "8 edition", "eighth edition"],
];

impl Edition {
    pub fn capped(&self, modifier: i32) -> i32 {
        self.modifier_cap.map_or(modifier, |cap| modifier.clamp(-cap, cap))
    }
}
