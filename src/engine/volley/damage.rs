//! The damage of one unsaved attack, before the ward.

use super::amount::Amount;
use super::reroll::Reroll;

#[derive(Clone, PartialEq)]
pub struct Damage {
    /// None when the damage is always the same.
    pub dice: u32,
    pub sides: u32,
    /// Whether the roll is its highest die, and not the total.
    pub keeps_highest: bool,
    /// The damage after modifiers, for each roll from the lowest up.
    pub dealt: Vec<u32>,
    /// The choices of what to reroll, the fewest rolls first.
    pub rerolls: Vec<Reroll>,
    pub picks_rerolls: bool,
    /// Whether the weapon may reroll one damage die.
    pub has_own_reroll: bool,
}

impl Damage {
    pub fn fixed(damage: u32) -> Self {
        Self {
            dice: 0,
            sides: 0,
            keeps_highest: false,
            dealt: vec![damage],
            rerolls: vec![Reroll::Never],
            picks_rerolls: false,
            has_own_reroll: false,
        }
    }

    /// `amount`, which deals so much for each of its rolls from the lowest up.
    pub fn rolled(amount: Amount, dealt: Vec<u32>) -> Self {
        let fixed = Self::fixed(dealt[0]);
        if dealt.first() == dealt.last() {
            fixed
        } else {
            Self { dice: amount.dice, sides: amount.sides, dealt, ..fixed }
        }
    }

    /// The same weapon's damage, with the dice of `other` even if every roll of them deals the same.
    pub fn on_the_dice_of(&self, other: &Self) -> Self {
        let dealt = if self.dice == 0 { vec![self.dealt[0]; other.dealt.len()] } else { self.dealt.clone() };
        Self { dealt, ..other.clone() }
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
