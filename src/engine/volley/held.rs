//! Attacks that allow no save, and wait until their unit has made all of its others.
//!
//! A volley that holds them puts them in a slot. After the unit's salvo comes one more, with a volley for each slot
//! that starts from what is there. Weapons whose held attacks do the same damage share a slot.

use super::piles::{Pile, Piles};
use super::stages::{Holding, Volley};

/// How many slots a unit has.
const MOST_HELD_KINDS: usize = 6;

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Held {
    attacks: [u16; MOST_HELD_KINDS],
    /// A bit for each slot whose weapon has yet to use its own reroll of damage.
    own_rerolls: u8,
}

impl Held {
    /// What `volley` starts with. A slot that it releases is emptied.
    pub fn start(&mut self, volley: &Volley) -> Piles {
        match volley.holding {
            Holding::Releases(slot) => Pile::MortalAttacks.of(std::mem::take(&mut self.attacks[slot]).into()),
            _ => volley.start.times(volley.copies),
        }
    }

    /// Whether `volley` releases a slot with nothing in it.
    pub fn has_nothing_for(self, volley: &Volley) -> bool {
        matches!(volley.holding, Holding::Releases(slot) if self.attacks[slot] == 0)
    }

    /// Takes what `volley` holds out of `piles`, and gives the rest.
    pub fn take(&mut self, volley: &Volley, piles: Piles) -> Piles {
        let Holding::Holds(slot) = volley.holding else { return piles };
        self.attacks[slot] += piles[Pile::MortalAttacks] as u16;
        piles.with(Pile::MortalAttacks, 0)
    }

    /// Whether `volley` comes to its damage with a reroll of its own.
    pub fn take_own_reroll(&mut self, volley: &Volley) -> bool {
        let Holding::Releases(slot) = volley.holding else { return volley.damage.has_own_reroll };
        let is_kept = self.own_rerolls & 1 << slot != 0;
        self.own_rerolls &= !(1 << slot);
        is_kept
    }

    /// `volley` has done its damage without that reroll, and keeps it for whatever it holds.
    pub fn keep_own_reroll(&mut self, volley: &Volley) {
        if let Holding::Holds(slot) = volley.holding
            && self.attacks[slot] > 0
        {
            self.own_rerolls |= 1 << slot;
        }
    }
}

/// The slots of one unit, as its weapons are added.
#[derive(Default)]
pub struct Slots(pub Vec<Slot>);

pub struct Slot {
    /// One for each facing.
    pub releases: Vec<Volley>,
    /// Those of the weapons that fill it.
    pub names: Vec<String>,
    pub most_attacks: u64,
}

impl Slots {
    /// The slot for up to `attacks` of the weapon that has this `name`, and these `versions` of a volley.
    pub fn assign(&mut self, versions: &[Volley], name: String, attacks: u64) -> usize {
        let releases = Vec::from_iter(versions.iter().map(Volley::unsavable_damage_alone));
        let shared = self.0.iter().position(|slot| slot.releases == releases && !releases[0].damage.has_own_reroll);
        let place = shared.unwrap_or(self.0.len());
        if shared.is_none() {
            self.0.push(Slot { releases, names: Vec::new(), most_attacks: 0 });
        }
        let slot = &mut self.0[place];
        slot.names.push(name);
        slot.most_attacks += attacks;
        place
    }

    /// Whether [`Held`] has room for them.
    pub fn fit(&self) -> bool {
        self.0.len() <= MOST_HELD_KINDS && self.0.iter().all(|slot| slot.most_attacks <= u16::MAX.into())
    }
}
