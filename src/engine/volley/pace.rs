//! Whether a volley's saves and damage are rolled together against a unit of one profile, or a wound at a time.
//!
//! They are rolled together, and a die to reroll is picked among them all, unless something is decided between one
//! wound and the next, or there are too many ways for the damage dice to fall.

use super::barrage::{Barrage, wants_more};
use super::piles::Pile;
use super::reserves::{Once, Spender, Unspent};
use super::stages::{Holding, Volley, Way};
use super::uniform::Uniform;
use super::unit::Unit;
use crate::report::Side;

/// The most damage rolls that are weighed together for a reroll, counted over every order in which they can fall.
/// That is about what a request's memory allows.
const MOST_ROLLS: f64 = 275_000.0;
/// More than this are too many without counting.
const MOST_BLOWS: u64 = 24;

/// How much damage a volley can have to roll.
#[derive(Clone, Copy)]
pub struct Load {
    /// The most attacks that do damage together.
    pub blows: u64,
    /// Whether it can only meet the unit as the line gives it.
    pub is_first: bool,
}

impl Barrage {
    /// `volley` as it is rolled with the line's reserves.
    pub(super) fn paced(&self, volley: Volley, load: Load) -> Volley {
        if volley.is_dealt_singly || volley.given(Pile::Unsaved).is_some() {
            return volley;
        }
        let damage = &volley.damage;
        let has_single_reroll = self.has(Once::SingleReroll);
        let shares_own_reroll = damage.has_own_reroll && (has_single_reroll || volley.holding != Holding::None);
        let is_too_large = (has_single_reroll || damage.has_own_reroll) && self.has_too_many_orders(&volley, load);
        let is_decided = |once: Once| !once.is_reroll() && self.is_dealt_for(once, &volley);
        if !shares_own_reroll && !is_too_large && !self.reserves.iter().any(|reserve| is_decided(reserve.once)) {
            return volley;
        }
        let deals_saves = self.rolls_saves_singly || (self.has(Once::DefenderDie) && is_decided(Once::DefenderDie));
        if deals_saves && volley.makes_attacks() && volley.given(Pile::Wounds).is_none() {
            return volley.clone().against_mixed(&[&volley]);
        }
        Volley { is_dealt_singly: true, ..volley }
    }

    /// Where excess damage is lost and a ward leaves each blow in doubt, no two orders of the rolls come to the same.
    fn has_too_many_orders(&self, volley: &Volley, load: Load) -> bool {
        let Unit::Uniform(Uniform { wounds: Some(wounds), .. }) = self.unit else { return false };
        if volley.ward.or(volley.mortal_ward).is_none() || !self.unit.minds_order() {
            return false;
        }
        let mut amounts = volley.damage.dealt.clone();
        amounts.dedup();
        if load.blows > MOST_BLOWS {
            return amounts.len() > 1;
        }
        // Otherwise the first model may have any number of wounds left, and has half of them on average.
        let (starts, left) = if load.is_first { (1, wounds - self.unit.start()) } else { (wounds, wounds.div_ceil(2)) };
        let plans = f64::from(starts) * volley.damage.rerolls.len() as f64;
        amounts.len() > 1 && plans * rolls_to_weigh(&amounts, load.blows as usize, left as usize) > MOST_ROLLS
    }

    /// Whether `once` could be spent on `volley` as its wounds are dealt.
    fn is_dealt_for(&self, once: Once, volley: &Volley) -> bool {
        let has_saves_to_come = volley.given(Pile::Wounds).is_none();
        match once {
            _ if !volley.is_of_attacks() || volley.given(Pile::Unsaved).is_some() => false,
            Once::SingleReroll => volley.damage.dice > 0,
            Once::AttackerDie => self.damage_die(volley).is_some(),
            Once::SaveReroll | Once::LastSaveReroll => volley.save_die(Pile::Wounds).is_some(),
            Once::DefenderDie => has_saves_to_come && Pile::SAVED.iter().any(|&pile| self.die_saves(volley, pile)),
            Once::FirstFailedSave | Once::FailedSave => volley.makes_attacks(),
            Once::Attack => has_saves_to_come || !self.rolls_saves_singly,
        }
    }

    /// Whether anything could be decided as the wounds of `volley` are dealt.
    pub(super) fn decides_in_deal(&self, volley: &Volley, unspent: Unspent) -> bool {
        let is_live = |once| unspent.has(once) && self.is_dealt_for(once, volley);
        volley.is_dealt_singly && (volley.damage.has_own_reroll || self.reserves.iter().any(|it| is_live(it.once)))
    }

    /// Whether anything could be decided between the stages of `volley`.
    pub(super) fn decides_in_stages(&self, volley: &Volley, unspent: Unspent) -> bool {
        let may_reroll = |spender: Spender, way: &Way| spender.side() == Side::Attacker || way.sides() > 1;
        let has_reroll = volley.stages.iter().any(|stage| {
            stage.rerolls(unspent).into_iter().flatten().any(|spender| may_reroll(spender, &stage.ways[0]))
        });
        let has_die = unspent.has(Once::AttackerDie) && self.takes_die(volley);
        volley.makes_attacks() && (has_reroll || has_die || volley.damage.has_own_reroll)
    }

    /// The face of the attacker's die, if it could help as one of the dice of `pile`, which are rolled in that `way`.
    pub(super) fn stage_die(&self, volley: &Volley, pile: Pile, way: &Way) -> Option<u32> {
        let face = self.face_of(Once::AttackerDie)?;
        let is_to_roll = volley.given.as_ref().is_none_or(|given| given.pile < pile) && way.sides() > 1;
        let is_allowed = is_to_roll && matches!(pile, Pile::Attacks | Pile::Hits);
        (is_allowed && (!way.yields(face).is_empty() || !wants_more(&self.goal))).then_some(face)
    }

    fn takes_die(&self, volley: &Volley) -> bool {
        volley.stages.iter().any(|stage| self.stage_die(volley, stage.pile, &stage.ways[0]).is_some())
    }

    /// Drops the reserves that no weapon gives a chance to use, once all the weapons have been added.
    pub fn drop_idle_reserves(&mut self) {
        let is_of_use = |once: Once, volley: &Volley| match once {
            Once::SingleReroll => true,
            Once::SaveReroll | Once::LastSaveReroll => volley.has_dice_for(once.side()),
            Once::AttackerDie if self.takes_die(volley) => true,
            _ => self.is_dealt_for(once, volley),
        };
        let useful = self.reserves.iter().filter(|it| self.volleys.iter().any(|volley| is_of_use(it.once, volley)));
        self.reserves = useful.cloned().collect();
    }

    /// That damage dice are not seen together, where a player could think that they are.
    pub fn pace_note(&self) -> Option<String> {
        let may_reroll = |volley: &Volley| self.has(Once::SingleReroll) || volley.damage.has_own_reroll;
        let is_weighed_singly =
            |volley: &Volley| volley.is_dealt_singly && volley.damage.dice > 0 && may_reroll(volley);
        (self.unit.mixed().is_none() && self.volleys.iter().any(is_weighed_singly))
            .then(|| "Damage is rolled one attack at a time, so each roll is kept or rerolled as it falls.".to_owned())
    }
}

/// Over every order of so many `blows` of these `amounts`, how many rolls there are from the first that could slay a
/// model with `left` wounds. Those before it come to the same in any order.
fn rolls_to_weigh(amounts: &[u32], blows: usize, left: usize) -> f64 {
    // How many sets of rolls there are of each size and total.
    let mut sets = vec![vec![0.0; left]; blows + 1];
    sets[0][0] = 1.0;
    for amount in amounts.iter().map(|&amount| amount as usize) {
        for size in 1..=blows {
            for total in amount..left {
                sets[size][total] += sets[size - 1][total - amount];
            }
        }
    }
    let mut rolls = 0.0;
    for (size, by_total) in sets[..blows].iter().enumerate() {
        let slaying = |total: usize| amounts.iter().filter(|&&amount| total + amount as usize >= left).count() as f64;
        let openings: f64 = by_total.iter().enumerate().map(|(total, sets)| sets * slaying(total)).sum();
        rolls += openings * (amounts.len() as f64).powi((blows - size - 1) as i32) * (blows - size) as f64;
    }
    rolls
}
