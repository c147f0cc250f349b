//! A weapon and a target, with every number checked.

use crate::engine::volley::{Amount, Facings, GivenDice, Modifiers, Rolls, Unit, Which};
use crate::games::warhammer::words::{Flag, Keyword};

/// The rolls that set off an effect.
#[derive(Clone, Copy, PartialEq)]
pub enum Trigger {
    Critical,
    Natural(i32),
    Modified(i32),
}

#[derive(Default)]
pub struct Weapon {
    pub attacks: Option<Amount>,
    pub skill: Option<i32>,
    pub strength: Option<i32>,
    pub wounds_on: Option<i32>,
    /// Without its sign.
    pub ap: Option<i32>,
    pub damage: Option<Amount>,
    pub minimum_damage: u32,
    pub modifiers: Modifiers,
    /// Each is the lowest roll to wound that has a bonus, and that bonus.
    pub bonuses_if_needing: Vec<(i32, i32)>,
    pub attack_rerolls: Option<Which>,
    pub hit_rerolls: Option<Which>,
    pub wound_rerolls: Option<Which>,
    pub damage_rerolls: Option<Which>,
    /// The rolls of which it may reroll one die.
    pub own_rerolls: Vec<Rolls>,
    /// The lowest natural roll that hits, if it fires Overwatch.
    pub overwatch: Option<i32>,
    pub critical_hits: Option<i32>,
    /// The lowest natural roll that is critical if it hits.
    pub critical_if_hit: Option<i32>,
    pub critical_wounds: Option<i32>,
    pub extra_hits: Option<(Amount, Trigger)>,
    pub extra_mortals: Option<(Amount, Trigger)>,
    /// The AP of high wound rolls.
    pub rending: Option<(i32, Trigger)>,
    /// Mortal wounds that need no roll.
    pub mortals: Option<Amount>,
    /// Those for each face of one die.
    pub mortals_by_roll: Option<[Amount; 6]>,
    /// How many dice each is.
    pub tank_shock: Option<u32>,
    pub hazardous_tests: Option<u32>,
    /// Extra attacks for every five models, from Blast or Cleave.
    pub blast: u32,
    pub melta: Option<u32>,
    pub rapid_fire: Option<Amount>,
    pub flags: Vec<Flag>,
    /// Its dice that are on the table, or the saves against it.
    pub given: Option<GivenDice>,
    /// Whether its Devastating Wounds wait for the other weapons of its unit.
    pub holds_devastating: bool,
    /// Whether any word is about more than mortal wounds.
    pub makes_attacks: bool,
}

impl Weapon {
    pub fn harms_an_enemy(&self) -> bool {
        let has_mortals = self.mortals.is_some() || self.extra_mortals.is_some() || self.mortals_by_roll.is_some();
        self.makes_attacks || has_mortals || self.tank_shock.is_some()
    }

    pub fn rerolls_one(&self, rolls: Rolls) -> bool {
        self.own_rerolls.contains(&rolls)
    }

    /// Whether the two have the same stats, but for their attacks.
    pub fn is_like(&self, other: &Self) -> bool {
        let stats =
            |it: &Self| (it.skill, it.strength, it.wounds_on, it.ap.unwrap_or(0), it.damage.unwrap_or(Amount::ONE));
        stats(self) == stats(other)
    }

    pub fn has(&self, flag: Flag) -> bool {
        self.flags.contains(&flag)
    }
}

/// The unit under attack.
pub struct Defender {
    pub unit: Unit,
    /// In the order typed. There is at least one.
    pub profiles: Vec<Target>,
    pub facings: Facings,
    /// The profiles as a weapon meets them, for each of the facings.
    pub faced: Vec<Vec<Target>>,
}

/// One profile, with all that holds for its whole unit.
#[derive(Clone, Default)]
pub struct Target {
    pub toughness: Option<u32>,
    pub save: Option<u32>,
    /// The best invulnerable save against each kind of attack.
    pub ranged_invulnerable: Option<u32>,
    pub melee_invulnerable: Option<u32>,
    pub feel_no_pain: Option<u32>,
    /// The Feel No Pain against mortal wounds, which is never the worse of the two.
    pub mortal_feel_no_pain: Option<u32>,
    pub psychic_feel_no_pain: Option<u32>,
    pub wounds: Option<u32>,
    /// What one of its models has lost already.
    pub lost: u32,
    /// In the whole unit.
    pub models: Option<u32>,
    /// Whether the unit has other profiles.
    pub is_mixed: bool,
    pub cover: bool,
    pub stealth: bool,
    pub modifiers: Modifiers,
    /// What it takes off the wound rolls of weapons whose Strength is above its Toughness.
    pub penalty_if_stronger: i32,
    /// Natural rolls below these fail.
    pub lowest_hit: i32,
    pub lowest_wound: i32,
    pub halves_damage: bool,
    pub sets_damage: Option<u32>,
    /// Whether it can set the damage of one attack to 0.
    pub stops_an_attack: bool,
    pub save_rerolls: Option<Which>,
    pub keywords: Vec<Keyword>,
}

impl Target {
    /// As it stands against `weapon`.
    pub fn against(&self, weapon: &Weapon) -> Self {
        let psychic = self.psychic_feel_no_pain.filter(|_| weapon.has(Flag::Psychic));
        let best = |own: Option<u32>| own.into_iter().chain(psychic).min();
        Self {
            feel_no_pain: best(self.feel_no_pain),
            mortal_feel_no_pain: best(self.mortal_feel_no_pain),
            ..self.clone()
        }
    }

    /// Whether an ability limited to `wanted` applies. It does unless the line says otherwise.
    pub fn may_have_any(&self, wanted: impl Iterator<Item = Keyword>) -> bool {
        let mut wanted = wanted.peekable();
        self.keywords.is_empty() || wanted.peek().is_none() || wanted.any(|keyword| self.keywords.contains(&keyword))
    }
}
