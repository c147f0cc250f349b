//! Wounds that are dealt one at a time, and what either side may spend on each.
//!
//! A mixed unit always takes its wounds so, as which saves fail depends on the damage before them. `pace` says when
//! any other does. Odds and rolls both go through the same [`Act`]s.

use std::cmp::Reverse;

use smallvec::SmallVec;

use super::barrage::{Barrage, wants_more};
use super::piles::{Pile, Piles};
use super::reroll::Reroll;
use super::reserves::{Once, Unspent};
use super::stages::{Volley, Way};

/// How many save dice are waiting, by the lowest face that fails against the same profiles.
pub type Saves = [u8; 6];

/// The wounds that a volley has yet to deal. Later deals are greater.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Deal {
    /// With the one being dealt.
    pub left: Reverse<Piles>,
    pub act: Act,
    pub saves: Saves,
    /// That of damage.
    pub reroll: Reroll,
    pub has_own_reroll: bool,
}

/// In the order in which a wound meets them. Only the first of a pile meets the first two.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Act {
    /// Choosing whether the defender's die is among the saves that are rolled together.
    BeforeSorting,
    Sort {
        with_die: bool,
    },
    /// Choosing whether to stop the attack, or to save it with the defender's die.
    BeforeSave,
    Save,
    /// Choosing whether to reroll a failed save.
    WeighSave,
    SaveAgain,
    /// Choosing whether to stop an attack that no save has.
    Unsaved,
    /// Choosing whether the attacker's die is among those for damage.
    BeforeDamage,
    RollDamage,
    /// Choosing whether to reroll a die of the roll at this place among all that there are.
    Weigh(u16),
    /// Applying that roll, or the one of its rerolls at this place.
    Land(u16, Option<u8>),
    /// Rolling and applying damage of which no single die can be rerolled.
    Strike {
        with_die: bool,
    },
}

impl Deal {
    pub fn new(piles: Piles, reroll: Reroll, has_own_reroll: bool) -> Self {
        Self { left: Reverse(piles), act: Act::BeforeSorting, saves: Saves::default(), reroll, has_own_reroll }
    }

    pub fn at(self, act: Act) -> Self {
        Self { act, ..self }
    }

    /// The deal less the waiting saves that every profile passes. They come last, and do nothing.
    pub fn without_sure_saves(mut self, volley: &Volley, pile: Pile) -> Self {
        let mut sure = 0;
        for (face, dice) in (1..).zip(&mut self.saves) {
            if volley.defences.iter().all(|defence| !defence.fails(pile, face)) {
                sure += u32::from(std::mem::take(dice));
            }
        }
        self.without(pile, sure)
    }

    /// The deal once a wound of `pile` is done with.
    pub fn after(self, pile: Pile) -> Self {
        self.without(pile, 1)
    }

    fn without(self, pile: Pile, wounds: u32) -> Self {
        let left = self.left.0 - pile.of(wounds);
        Self { left: Reverse(left), act: if left[pile] > 0 { Act::BeforeSave } else { Act::BeforeSorting }, ..self }
    }
}

/// One wound of a volley against the model that is first in line.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Wound {
    pub volley: usize,
    pub pile: Pile,
    pub profile: usize,
}

pub type Offers = SmallVec<[Once; 2]>;

impl Barrage {
    /// The next wound of `deal` from the volley at that place, if it has one, when the unit is at `lost`.
    pub(super) fn wound(&self, volley: usize, deal: &Deal, lost: u32) -> Option<Wound> {
        let pile = Pile::LANDING.into_iter().find(|&pile| deal.left.0[pile] > 0)?;
        Some(Wound { volley, pile, profile: self.unit.exposed(lost, self.volleys[volley].is_precise_with(pile)) })
    }

    /// How the saves of the pile of `wound` are rolled, if they are rolled together.
    pub(super) fn sorted_save(&self, wound: Wound) -> Option<&Way> {
        if self.unit.sorts_saves() { self.volleys[wound.volley].save_die(wound.pile) } else { None }
    }

    /// How the save against `wound` is rolled, if it has one that is rolled alone.
    pub(super) fn lone_save(&self, wound: Wound) -> Option<&Way> {
        if self.unit.sorts_saves() {
            return None;
        }
        self.volleys[wound.volley].defences.get(wound.profile)?.save(wound.pile)
    }

    /// What may be spent on `wound` at `act`, when the unit is at `lost`. [`Once::FirstFailedSave`] comes alone.
    pub(super) fn offers(&self, wound: Wound, act: Act, unspent: Unspent, lost: u32) -> Offers {
        let volley = &self.volleys[wound.volley];
        let candidates: &[Once] = match act {
            Act::BeforeSorting => &[Once::DefenderDie],
            Act::BeforeSave => &[Once::DefenderDie, Once::Attack],
            Act::WeighSave if unspent.has(Once::SaveReroll) => &[Once::SaveReroll],
            Act::WeighSave => &[Once::LastSaveReroll],
            Act::Unsaved if unspent.has(Once::FirstFailedSave) && wound.pile < Pile::MortalAttacks => {
                &[Once::FirstFailedSave]
            }
            Act::Unsaved => &[Once::FailedSave, Once::Attack],
            Act::BeforeDamage => &[Once::AttackerDie],
            _ => &[],
        };
        let fits = |once| match (once, act) {
            _ if wound.pile == Pile::Mortal || !volley.is_of_attacks() || self.unit.is_destroyed(lost) => false,
            (Once::DefenderDie, Act::BeforeSorting) => self.unit.sorts_saves() && self.die_saves(volley, wound.pile),
            (Once::DefenderDie, _) => self.lone_save(wound).is_some_and(|save| self.die_passes(save)),
            (Once::Attack, Act::BeforeSave) => self.rolls_saves_singly && Pile::SAVED.contains(&wound.pile),
            (Once::Attack, _) => !self.rolls_saves_singly || wound.pile == Pile::MortalAttacks,
            (Once::FailedSave, _) => wound.pile < Pile::MortalAttacks,
            (Once::AttackerDie, _) => self.damage_die(volley).is_some(),
            (Once::SaveReroll | Once::LastSaveReroll, _) => self.lone_save(wound).is_some(),
            (Once::FirstFailedSave | Once::SingleReroll, _) => true,
        };
        candidates.iter().copied().filter(|&once| unspent.has(once) && fits(once)).collect()
    }

    fn die_passes(&self, save: &Way) -> bool {
        self.face_of(Once::DefenderDie).is_some_and(|face| save.yields(face).is_empty())
    }

    /// Whether the defender's die would save a wound of `pile` for any profile.
    pub(super) fn die_saves(&self, volley: &Volley, pile: Pile) -> bool {
        volley.saves(pile).any(|save| self.die_passes(save))
    }

    /// What the attacker's die shows as one of the damage dice of `volley`, if that could help.
    pub(super) fn damage_die(&self, volley: &Volley) -> Option<u32> {
        let shown = (self.face_of(Once::AttackerDie)? * volley.damage.sides).div_ceil(6);
        (volley.damage.dice > 0 && (shown > 1 || !wants_more(&self.goal))).then_some(shown)
    }
}
