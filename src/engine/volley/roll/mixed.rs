//! Rolls saves and damage against a mixed unit, a wound at a time, and tells them by the profile that took them.

use std::cmp::Reverse;

use super::review::Dilemma;
use super::{DIE_WORK, Fallen, VolleyRoller, faces, rolled_once};
use crate::engine::table::Stop;
use crate::engine::volley::mixed::Mixed;
use crate::engine::volley::piles::{Pile, Piles};
use crate::engine::volley::reroll::Reroll;
use crate::engine::volley::solve::{Act, DamageRoll, Deal, Saves};
use crate::engine::volley::stages::{Volley, Way};
use crate::exact::Exhausted;
use crate::report::number::{capitalised, listed};

/// The dice of one pile that one profile has met.
#[derive(Default)]
struct Run {
    saves: Vec<Fallen>,
    unsaved: u32,
    damage_dice: Vec<Fallen>,
    /// The names of those spent on single damage dice.
    rerolls: Vec<String>,
    dealt: u32,
    ward_dice: Vec<Fallen>,
    through: u32,
}

impl VolleyRoller<'_, '_> {
    /// `reroll` is that of damage.
    pub(super) fn land(&mut self, unit: &Mixed, volley: &Volley, reroll: Reroll, piles: Piles) -> Result<(), Stop> {
        let has_own_reroll = volley.damage.has_own_reroll;
        let mut deal = Deal { left: Reverse(piles), act: Act::Sort, saves: Saves::default(), reroll, has_own_reroll };
        for pile in Pile::LANDING {
            self.budget.spend(piles[pile] as usize, DIE_WORK)?;
            // The lowest is last.
            let mut waiting = Vec::new();
            if let Some(die) = volley.save_die(pile).filter(|_| unit.sorts_saves) {
                waiting = (0..piles[pile]).map(|_| self.save(die)).collect::<Result<_, _>>()?;
                waiting.sort_by_key(|die| Reverse(die.face));
            }
            let is_precise = volley.is_precise_with(pile);
            while deal.pile() == Some(pile) {
                let (profile, before) = (unit.exposed(self.now.lost, is_precise), self.now.lost);
                let (defence, mut run) = (&volley.defences[profile], Run::default());
                while deal.pile() == Some(pile) && unit.exposed(self.now.lost, is_precise) == profile {
                    let save = match (waiting.pop(), defence.save(pile)) {
                        (None, Some(way)) => Some(self.save(way)?),
                        (sorted, _) => sorted,
                    };
                    run.saves.extend(save);
                    if save.is_none_or(|save| defence.fails(pile, save.face)) {
                        let ignored_on = defence.ignored_on(pile);
                        let dealt = match pile {
                            Pile::Mortal => 1,
                            _ => self.deal_damage(volley, &mut deal, &waiting, ignored_on, &mut run)?,
                        };
                        let through = self.ward(dealt, ignored_on, &mut run.ward_dice)?;
                        (run.unsaved, run.dealt, run.through) =
                            (run.unsaved + 1, run.dealt + dealt, run.through + through);
                        self.now.lost = unit.struck(self.now.lost, through, is_precise);
                    }
                    deal = deal.after(pile);
                }
                self.label += &format!("{} · ", capitalised(&unit.profile_name(profile)));
                self.tell(volley, pile, profile, &run, before);
            }
        }
        Ok(())
    }

    fn save(&mut self, way: &Way) -> Result<Fallen, Stop> {
        let mut die = self.throw(1, way.sides())?;
        self.reroll_if_covered(way.reroll, die[0].face, &mut die, way.sides());
        Ok(die[0])
    }

    /// Rolls the damage of the attack that `deal` is at, while those saves are `waiting`.
    fn deal_damage(
        &mut self,
        volley: &Volley,
        deal: &mut Deal,
        waiting: &[Fallen],
        ignored_on: Option<u32>,
        run: &mut Run,
    ) -> Result<u32, Stop> {
        let damage = &volley.damage;
        let mut hand = self.damage_hand(damage, deal.reroll)?;
        if let Some(pile) = deal.pile().filter(|_| damage.dice > 0 && (deal.has_own_reroll || self.now.rerolls.single))
        {
            let throw = DamageRoll::new(damage, &faces(&hand), hand[0].first.is_some(), ignored_on);
            let review = self.table.by_best_play(self.budget, || {
                let mut saves = Saves::default();
                for die in waiting {
                    let band = &mut saves[volley.band(pile, die.face) as usize - 1];
                    *band = band.checked_add(1).ok_or(Exhausted::Work)?;
                }
                self.search.deal_review(self.now, Deal { saves, ..*deal }, &throw)
            });
            let dice = if review.is_none() { rolled_once(std::slice::from_ref(&hand)) } else { Vec::new() };
            let position = format!("a damage roll of {}", damage.roll(&faces(&hand)));
            let dilemma = Dilemma::of_damage(review.flatten(), dice, damage.sides, deal.has_own_reroll, position);
            if let Some((chosen, title)) = self.decide(&dilemma)?
                && let Some(die) = hand.iter_mut().find(|die| die.face == dilemma.candidates[chosen].face)
            {
                deal.has_own_reroll = false;
                run.rerolls.push(title.to_lowercase());
                self.reroll(die, damage.sides);
            }
        }
        run.damage_dice.extend(&hand);
        Ok(damage.dealt(damage.roll(&faces(&hand))))
    }

    fn tell(&mut self, volley: &Volley, pile: Pile, profile: usize, run: &Run, before: u32) {
        let (defence, names) = (&volley.defences[profile], *self.barrage.names);
        if Pile::SAVED.contains(&pile) {
            let title =
                defence.save(pile).map_or_else(|| "No save".to_owned(), |way| super::words::title(pile, way, names));
            let passes = |face| Some(!defence.fails(pile, face));
            self.show(&title, &run.saves, passes, format!("{} unsaved", run.unsaved));
        }
        if !run.damage_dice.is_empty() {
            let rerolls = listed(run.rerolls.iter().cloned());
            let title =
                if rerolls.is_empty() { "Damage rolls".to_owned() } else { format!("Damage rolls, with {rerolls}") };
            self.show(&title, &run.damage_dice, |_| None, format!("{} damage", run.dealt));
        }
        if run.unsaved > 0 {
            self.tell_losses(pile, &run.ward_dice, defence.ignored_on(pile), run.through, before);
        }
    }
}
