//! Rolls attacks are one model's, and what that model has to spend.

use std::ops::Range;

use super::attack::AttackSheet;
use crate::games::warmachine::data::abilities::Quirk;
use crate::games::warmachine::data::edition::Edition;
use crate::games::warmachine::rules::Currency;
use crate::line::{Cause, Refusal};

const WARJACK_HOLDS: u8 = 3;

/// One model's attacks, or one attack that has no pool.
pub struct Attacker {
    /// Places among the line's attacks.
    pub attacks: Range<usize>,
    /// As typed, or else a warjack's free focus.
    pub pool: Option<(Currency, u8)>,
    pub is_warjack: bool,
    pub pays_to_charge: bool,
    pub rerolls: u8,
}

impl Attacker {
    /// What is left for boosts and attacks.
    pub fn focus(&self) -> u8 {
        self.pool.map_or(0, |(_, points)| points.saturating_sub(self.pays_to_charge.into()))
    }
}

pub fn attackers(sheets: &[AttackSheet], edition: &Edition) -> Result<Vec<Attacker>, Refusal> {
    let mut attackers: Vec<Attacker> = Vec::new();
    for (place, sheet) in sheets.iter().enumerate() {
        let goes_on = |last: &&mut Attacker| {
            let is_typed = sheets[last.attacks.start].pool.is_given();
            !sheet.pool.is_given()
                && !sheet.is_another_model
                && last.pool.is_some()
                && (is_typed || !sheet.warjack.is_given())
        };
        if let Some(last) = attackers.last_mut().filter(goes_on) {
            last.attacks.end += 1;
            continue;
        }
        let free = sheet.warjack.given().map(|_| (Currency::Focus, edition.free_warjack_focus));
        let pool = sheet.pool.get().or(free);
        attackers.push(Attacker {
            attacks: place..place + 1,
            pool,
            is_warjack: false,
            pays_to_charge: false,
            rerolls: 0,
        });
    }
    for attacker in &mut attackers {
        let own = &sheets[attacker.attacks.clone()];
        attacker.rerolls = own.iter().filter_map(|sheet| sheet.rerolls.get()).fold(0, u8::saturating_add);
        let Some(warjack) = own.iter().find_map(|sheet| sheet.warjack.given()) else { continue };
        match (own[0].pool.given(), attacker.pool) {
            (Some(pool), Some((Currency::Fury, _))) => return Err(pool.conflict(warjack)),
            (Some(pool), Some((_, points))) if points > WARJACK_HOLDS => {
                let fix = format!("Give it at most {WARJACK_HOLDS}, or remove `warjack`.");
                return Err(pool.refuse(Cause::Impossible, "is more than a warjack holds.", fix));
            }
            _ => {}
        }
        let charge = own.iter().find_map(|sheet| sheet.of_kind(Quirk::Charge));
        if let Some(charge) = charge.filter(|_| attacker.focus() == 0) {
            let cause = if own[0].pool.is_given() { Cause::Impossible } else { Cause::Incomplete };
            return Err(charge.refuse(
                cause,
                "costs a warjack 1 focus, and it has none.",
                "Give it `focus 1` or more.",
            ));
        }
        (attacker.is_warjack, attacker.pays_to_charge) = (true, charge.is_some());
    }
    Ok(attackers)
}
