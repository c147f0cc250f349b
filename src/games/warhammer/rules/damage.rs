//! The damage of one unsaved attack, before Feel No Pain.

use super::super::amount::Amount;
use super::super::edition::{Edition, WeaponTypes};
use super::super::target::Target;
use super::super::weapon::Weapon;
use super::super::words::{Flag, Stat, Which};

#[derive(Clone, PartialEq)]
pub struct Damage {
    /// None when the damage is always the same.
    pub dice: u32,
    pub sides: u32,
    /// Whether the roll is its highest die, and not the total.
    pub keeps_highest: bool,
    /// The damage after modifiers, for each roll from the lowest up.
    dealt: Vec<u32>,
    /// The choices of the highest roll to reroll, ascending; 0 rerolls nothing.
    pub rerolls: Vec<u32>,
    pub picks_rerolls: bool,
}

impl Damage {
    pub fn fixed(damage: u32) -> Self {
        Self { dice: 0, sides: 0, keeps_highest: false, dealt: vec![damage], rerolls: vec![0], picks_rerolls: false }
    }

    pub fn of(weapon: &Weapon, target: &Target, edition: &Edition) -> Self {
        let amount = target.sets_damage.map(Amount::fixed).or(weapon.damage).unwrap_or(Amount::ONE);
        let melta = weapon.melta.filter(|_| !weapon.has(Flag::LongRange));
        let added = melta.unwrap_or(0) + weapon.modifiers.total(Stat::Damage).unsigned_abs();
        let reduced = target.modifiers.total(Stat::Damage).unsigned_abs();
        let modified = |damage: u32| {
            let damage = match (target.halves_damage, edition.adds_before_halving) {
                (false, _) => damage + added,
                (true, true) => (damage + added).div_ceil(2),
                (true, false) => damage.div_ceil(2) + added,
            };
            damage.saturating_sub(reduced).max(1)
        };
        let dealt: Vec<u32> = amount.range().map(modified).collect();
        if dealt.first() == dealt.last() {
            return Self::fixed(dealt[0]);
        }
        let keeps_highest = melta.is_some() && edition.weapon_types == WeaponTypes::Classic && amount.dice == 1;
        let lowest = amount.dice;
        let rerolls = match weapon.damage_rerolls {
            None => vec![0],
            Some(Which::Ones) => vec![u32::from(lowest == 1)],
            Some(_) => std::iter::once(0).chain(lowest..amount.dice * amount.sides).collect(),
        };
        let dice = if keeps_highest { 2 } else { amount.dice };
        Self { dice, sides: amount.sides, keeps_highest, dealt, picks_rerolls: rerolls.len() > 1, rerolls }
    }

    /// What `faces` come to, before modifiers.
    pub fn roll(&self, faces: &[u32]) -> u32 {
        if self.keeps_highest { faces.iter().copied().max().unwrap_or(0) } else { faces.iter().sum() }
    }

    pub fn dealt(&self, roll: u32) -> u32 {
        let lowest = if self.keeps_highest { 1 } else { self.dice };
        self.dealt[(roll - lowest) as usize]
    }

    /// The least and the most that it deals.
    pub fn bounds(&self) -> (u32, u32) {
        (self.dealt[0], self.dealt[self.dealt.len() - 1])
    }
}
