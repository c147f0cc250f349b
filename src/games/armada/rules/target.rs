//! A ship or a squadron that is fired at.

use std::cmp::Reverse;

use crate::engine::Cosmetic;
use crate::games::armada::data::defences::{Defence, Defences};
use crate::games::armada::data::dice::Op;
use crate::games::armada::data::tokens::{TokenKind, Tokens};
use crate::games::armada::data::units::{Size, UnitCard};
use crate::games::armada::data::zones::Facing;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Shields {
    pub struck: u8,
    /// The two adjacent zones, the stronger first, and the far one.
    pub others: [u8; 3],
}

/// What is known of a target by its name, beyond what its odds depend on.
#[derive(Debug, Clone, Copy)]
pub struct Named {
    pub card: &'static UnitCard,
    pub struck: Facing,
    /// By facing.
    pub shields: [u8; 6],
    pub full_hull: u8,
    /// By kind, with any that cards add.
    pub full_tokens: [u8; 6],
}

/// A named ship's zones as one shot meets them, where another may meet them from elsewhere.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Exposure {
    /// The struck one, the adjacent ones and the far one. Of the two that are adjacent, the first is the less needed.
    pub zones: [Facing; 4],
    /// By facing, before the line.
    shields: [u8; 6],
}

impl Exposure {
    /// `next` is the zone that the next shot strikes.
    pub fn of(ship: Named, next: Option<Facing>) -> Self {
        let [first, second, far] = ship.struck.others(ship.card);
        let zones =
            if next == Some(first) { [ship.struck, second, first, far] } else { [ship.struck, first, second, far] };
        Self { zones, shields: ship.shields }
    }

    /// Its zones in the order of [`Shields`], each with what it has after those `losses`.
    pub fn after(self, losses: [u8; 6]) -> [(Facing, u8); 4] {
        let mut zones =
            self.zones.map(|zone| (zone, self.shields[zone as usize].saturating_sub(losses[zone as usize])));
        zones[1..3].sort_by_key(|(_, left)| Reverse(*left));
        zones
    }
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Target {
    pub named: Cosmetic<Option<Named>>,
    /// As far as the line says.
    pub hull_lost: Cosmetic<u8>,
    pub is_squadron: bool,
    pub size: Option<Size>,
    pub is_smaller: bool,
    pub tokens: Tokens,
    /// Further tokens, which are locked in the first attack.
    pub locked: Tokens,
    pub is_stopped: bool,
    pub shields: Shields,
    pub hull: Option<u8>,
    pub cards: Defences,
    pub dodge: u8,
    /// What its general words may do to the dice of each attack, with their spellings.
    pub effects: Vec<(String, Op)>,
    pub is_greedy: bool,
    /// Whether it will spend exhausted tokens.
    pub discards: bool,
    /// Whether it may spend contain whatever the goal.
    pub spends_any: bool,
}

impl Target {
    pub fn has(&self, kind: TokenKind) -> bool {
        self.tokens.and(self.locked).of_kind(kind).next().is_some()
    }

    /// Whether a card of its own obstructs an attack by a ship, or else by a squadron.
    pub fn obstructs(&self, is_by_ship: bool) -> bool {
        let is_fast = self.cards.has(Defence::Cracken) || self.cards.has(Defence::Montferrat);
        let is_covered = self.cards.has(Defence::Stronghold) || (self.cards.has(Defence::Luminara) && !is_by_ship);
        self.cards.has(Defence::EarlyWarning)
            || self.cards.has(Defence::Ciena)
            || (is_fast && is_by_ship)
            || (is_covered && self.is_squadron)
    }

    /// Whether spending a redirect can take damage off the total.
    pub fn redirect_saves(&self) -> bool {
        self.cards.has(Defence::ShieldTech) || self.cards.has(Defence::ObiWan)
    }

    pub fn has_shields(&self) -> bool {
        self.shields != Shields::default()
    }

    /// Whether one attack can change how the next one goes.
    pub fn has_state(&self) -> bool {
        self.has_shields() || !self.tokens.and(self.locked).is_empty() || self.cards.lasting() != Defences::default()
    }
}
