//! Rolls one stage of a volley, with all of its dice together.

use super::review::Candidate;
use super::words::{is_hazard, is_test, result, title};
use super::{Fallen, VolleyRoller};
use crate::engine::table::Stop;
use crate::engine::volley::barrage::wants_more;
use crate::engine::volley::piles::{Pile, Piles};
use crate::engine::volley::reroll::{FaceSet, Offered};
use crate::engine::volley::reserves::{Once, Spender};
use crate::engine::volley::solve::Review;
use crate::engine::volley::stages::{Tactic, Volley};
use crate::report::number::counted;

impl VolleyRoller<'_, '_> {
    pub(super) fn stage(
        &mut self,
        volley: &Volley,
        place: usize,
        tactic: Tactic,
        before: Piles,
    ) -> Result<Piles, Stop> {
        let (stage, way) = (&volley.stages[place], volley.way(place, tactic));
        let (pile, count, sides) = (stage.pile, before[stage.pile], way.sides());
        let names = *self.barrage.names;
        let rest = before.with(pile, 0);
        let waits_for_a_model =
            Pile::SAVED.contains(&pile) && (!volley.defences.is_empty() || self.undefended.is_some());
        if count == 0 || waits_for_a_model {
            return Ok(before);
        }
        if sides == 1 {
            let yielded = way.yields(1).times(count);
            let is_past_the_hits = self.barrage.counts_hits && pile >= Pile::Hits;
            if is_past_the_hits || (pile <= Pile::Hits && self.barrage.is_defence_alone()) {
                return Ok(rest + yielded);
            }
            self.show(
                match pile {
                    Pile::Attacks => "No roll to hit",
                    Pile::Hits => "No roll to wound",
                    Pile::MortalTests => "Critical hits",
                    _ => "No save",
                },
                &[],
                |_| None,
                result(pile, yielded, rest, names),
            );
            return Ok(rest + yielded);
        }

        let total = |dice: &[Fallen]| dice.iter().fold(Piles::default(), |sum, die| sum + way.yields(die.face));
        let set = self.set_die(volley, place, tactic, before)?;
        let mut dice = self.dice_for(volley, pile, count - u32::from(set.is_some()), sides)?;
        let per_weapon = if pile == Pile::AttackDice { volley.start[pile] as usize } else { 1 };
        for group in dice.chunks_mut(per_weapon) {
            self.reroll_if_covered(way.reroll, group.iter().map(|die| die.face).sum(), group, sides);
        }
        dice.splice(..0, set);
        let passes = |face: u32| match is_hazard(pile, way) {
            true => Some(way.yields(face).is_empty()),
            false => is_test(pile).then(|| way.needed(pile).is_some_and(|lowest| face >= lowest)),
        };
        self.show(&title(pile, way, names), &dice, passes, result(pile, total(&dice), rest, names));

        let wants_more = wants_more(&self.barrage.goal);
        let offer = |die: &Fallen| {
            if die.is_fresh() { stage.offer(way, die.face, wants_more) } else { FaceSet::default() }
        };
        let spenders = stage.rerolls(self.now.unspent);
        let rerolls = spenders.iter().flatten().count() as u8;
        for (is_first, spender) in [true, false].into_iter().zip(spenders) {
            let Some(spender) = spender else { continue };
            let offered = dice.iter().fold(Offered::default(), |all, die| all.with(Offered::of(offer(die)), rerolls));
            let Some(review) =
                self.search.stage_review(self.now, (place, tactic), rest + total(&dice), offered, is_first)
            else {
                break;
            };
            let places: Vec<usize> =
                review.dice.iter().filter_map(|&(_, face)| dice.iter().position(|die| offer(die).has(face))).collect();
            let candidate = |&place: &usize| {
                let face = dice[place].face;
                Candidate { roll: 0, face, is_poor: passes(face).map_or(2 * face <= sides, |passes| !passes) }
            };
            let candidates: Vec<Candidate> = places.iter().map(candidate).collect();
            let position = result(pile, total(&dice), rest, names);
            let Some(chosen) = self.pick_reroll(Some(&review), spender, &candidates, &position)? else { break };
            let chosen = places[chosen];
            self.reroll(&mut dice[chosen], sides);
            self.show(&self.title_of(spender), &dice[chosen..=chosen], passes, result(pile, total(&dice), rest, names));
        }
        Ok(rest + total(&dice))
    }

    /// The attacker's die, if that is chosen for the stage at `place`, which starts with `piles`.
    fn set_die(&mut self, volley: &Volley, place: usize, tactic: Tactic, piles: Piles) -> Result<Option<Fallen>, Stop> {
        let pile = volley.stages[place].pile;
        let face = self.barrage.stage_die(volley, pile, volley.way(place, tactic));
        if face.is_none() || !self.now.unspent.has(Once::AttackerDie) {
            return Ok(None);
        }
        let roll = if pile == Pile::Attacks { "hit" } else { "wound" };
        let position = format!("{}{} to roll to {roll}", self.label, counted(piles[pile], "die", "dice"));
        let review = Review::before_stage(self.now, volley, (place, tactic), piles);
        let Some(once) = self.pick_reserve(Some(&review), &[Once::AttackerDie], pile, &position)? else {
            return Ok(None);
        };
        self.show(&self.title_of(Spender::Once(once)), &[], |_| None, format!("in place of the first {roll} roll"));
        Ok(face.map(Fallen::set))
    }
}
