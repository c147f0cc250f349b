//! From a weapon and a target to the stages of a volley.

use super::checks::Matchup;
use super::damage::damage;
use super::mortal_sources;
use super::profiles::{Target, Trigger, Weapon};
use crate::engine::volley::{
    Amount, Characteristic, Check, D6, Damage, Pile, Piles, Reroll, Rolls, Volley, VolleyStage, Way, Which, mortals,
};
use crate::games::warhammer::data::{BLAST_MODELS, Edition, WeaponTypes};
use crate::games::warhammer::words::Flag;

/// One copy of `weapon`: its attacks, then any mortal wounds that need none. If the goal
/// `wants_more` damage, ways that can only lessen it are left out.
pub fn volleys(weapon: &Weapon, target: &Target, edition: &Edition, wants_more: bool) -> Result<Vec<Volley>, Lack> {
    let mut volleys = Vec::new();
    if weapon.makes_attacks || !(weapon.harms_an_enemy() || weapon.hazardous_tests.is_some()) {
        let resolver = Resolver { matchup: Matchup { weapon, target, edition }, wants_more };
        volleys.push(weapon.given.iter().cloned().fold(resolver.attacks()?, Volley::resumed));
    } else if let Some((amount, trigger)) = weapon.extra_mortals {
        let does_harm = |face| trigger.is_set_off(Check::unmodified(2), face);
        volleys.push(mortals::on_one_die(amount, does_harm, target.mortal_feel_no_pain));
    }
    volleys.extend(weapon.mortals.map(|amount| mortals::outright(amount, target.mortal_feel_no_pain)));
    volleys.extend(weapon.mortals_by_roll.map(|amounts| mortals::by_roll(amounts, target.mortal_feel_no_pain)));
    volleys.extend(weapon.tank_shock.map(|dice| mortal_sources::tank_shock(dice, target)));
    volleys.extend(weapon.hazardous_tests.map(|tests| mortal_sources::hazardous_tests(tests, target, edition)));
    Ok(volleys)
}

/// What a line has to give before a weapon can be rolled.
pub enum Lack {
    Attacks,
    HitRoll,
    WoundRoll,
    Toughness,
    /// Mortal wounds that all come from dice of one kind.
    SimplerMortals,
}

struct Resolver<'a> {
    matchup: Matchup<'a>,
    wants_more: bool,
}

impl Resolver<'_> {
    fn attacks(&self) -> Result<Volley, Lack> {
        let Matchup { weapon, target, edition } = self.matchup;
        let is_past = |pile: Pile| weapon.given.as_ref().is_some_and(|given| given.pile > pile);
        let attacks = weapon.attacks.filter(|_| weapon.given.is_none());
        let attacks = attacks.or(is_past(Pile::AttackDice).then_some(Amount::ONE)).ok_or(Lack::Attacks)?;
        // Overwatch on a stated roll needs no skill.
        let hit = match weapon.skill.or(weapon.overwatch.filter(|&roll| roll < 6)) {
            _ if weapon.has(Flag::Torrent) || is_past(Pile::Attacks) => None,
            Some(skill) => Some(self.matchup.hit(skill)),
            None => return Err(Lack::HitRoll),
        };
        let save = self.save_stage(Pile::Wounds, weapon.ap.unwrap_or(0));
        let rending = weapon.rending.map(|(ap, _)| self.save_stage(Pile::PiercingWounds, ap));
        let rending = rending.filter(|rending| target.is_mixed || rending.ways != save.ways);
        let (wound, high_wounds_matter) = match self.matchup.wound() {
            _ if weapon.has(Flag::AutoWound) || weapon.has(Flag::HitsOnly) || is_past(Pile::Hits) => {
                (VolleyStage::plain(Pile::Hits, vec![Pile::Wounds.of(1)]), false)
            }
            Some(wound) => self.wound_stage(wound, rending.is_some()),
            None => return Err(if weapon.strength.is_some() { Lack::Toughness } else { Lack::WoundRoll }),
        };
        let (start, mut stages) = self.attack_stages(attacks);
        match hit {
            Some(hit) => {
                stages.push(self.hit_stage(hit, high_wounds_matter));
                stages.extend(
                    weapon.extra_hits.and_then(|(hits, _)| hits.counting(Pile::ExtraHitDice, Pile::Hits.of(1))),
                );
            }
            None => stages.push(VolleyStage::plain(Pile::Attacks, vec![Pile::Hits.of(1)])),
        }
        if weapon.has(Flag::HitsOnly) {
            let counted = |pile| VolleyStage::plain(pile, vec![Pile::Unsaved.of(1)]);
            stages.extend([Pile::Hits, Pile::Wounds, Pile::MortalTests].map(counted));
            return Ok(Volley::new(start, stages, Damage::fixed(1)));
        }
        stages.extend([wound, save].into_iter().chain(rending));
        let damage = damage(weapon, target, edition);
        if weapon.has(Flag::MortalCriticals) && hit.is_some() {
            stages.extend(mortal_sources::from_critical_hits(weapon, &damage).ok_or(Lack::SimplerMortals)?);
        }
        stages.extend(weapon.extra_mortals.and_then(|(amount, _)| mortals::counting(amount)));

        let mut volley = Volley { ward: target.feel_no_pain, ..Volley::new(start, stages, damage) };
        if volley.can_yield(Pile::MortalAttacks) || volley.can_yield(Pile::Mortal) {
            volley.mortal_ward = target.mortal_feel_no_pain;
        }
        Ok(volley)
    }

    fn attack_stages(&self, attacks: Amount) -> (Piles, Vec<VolleyStage>) {
        let Matchup { weapon, target, edition } = self.matchup;
        let (rapid_fire, multiplier) = match weapon.rapid_fire.filter(|_| !weapon.has(Flag::LongRange)) {
            Some(_) if edition.weapon_types == WeaponTypes::Classic => (Amount::default(), 2),
            extra => (extra.unwrap_or_default(), 1),
        };
        let fewest = u32::from(attacks.dice == 0);
        let own = attacks.plus.saturating_add_signed(weapon.modifiers.total(Characteristic::Attacks)).max(fewest);
        let blast = weapon.blast * (target.models.unwrap_or(0) / BLAST_MODELS);
        let start = Pile::Attacks.of(own * multiplier + rapid_fire.plus + blast);

        let mut own_dice = attacks.counting(Pile::AttackDice, Pile::Attacks.of(multiplier));
        if let Some(stage) = own_dice.as_mut().filter(|_| weapon.attack_rerolls.is_some()) {
            let faces = stage.ways[0].faces.clone();
            let totals = attacks.dice..attacks.dice * attacks.sides;
            stage.ways.extend(totals.map(|total| Way {
                faces: faces.clone(),
                reroll: Reroll::UpTo(total),
                choice: "",
            }));
            stage.picks_rerolls = true;
        }
        let stages = own_dice.into_iter().chain(rapid_fire.counting(Pile::ExtraAttackDice, Pile::Attacks.of(1)));
        (
            start.with(Pile::AttackDice, attacks.dice).with(Pile::ExtraAttackDice, rapid_fire.dice),
            stages.map(|stage| VolleyStage { allows_single_reroll: true, ..stage }).collect(),
        )
    }

    fn hit_stage(&self, hit: Check, high_wounds_matter: bool) -> VolleyStage {
        let Matchup { weapon, edition, .. } = self.matchup;
        let faces = |is_lethal: bool| {
            D6.map(|face| {
                let own = match hit.is_critical(face) {
                    true if weapon.has(Flag::MortalCriticals) => Pile::MortalTests,
                    true if is_lethal => Pile::Wounds,
                    _ => Pile::Hits,
                };
                let extra = weapon.extra_hits.filter(|(_, trigger)| trigger.is_set_off(hit, face));
                let extra = extra.map(|(hits, _)| Pile::ExtraHitDice.of(hits.dice).with(Pile::Hits, hits.plus));
                own.of(hit.passes(face).into()) + extra.unwrap_or_default()
            })
        };
        let is_lethal = weapon.has(Flag::LethalHits) && !weapon.has(Flag::MortalCriticals);
        let may_decline = is_lethal && edition.lethal_hits_are_optional && (high_wounds_matter || !self.wants_more);

        let allows_rerolls = self.matchup.allows_hit_rerolls();
        let rerolls = weapon.hit_rerolls.filter(|_| allows_rerolls);
        let ways = |is_lethal| self.ways(hit, faces(is_lethal), Pile::Hits.of(1), rerolls);
        let ways = match may_decline {
            true => [
                Way::named("take Lethal Hits", ways(true)),
                Way::named("decline Lethal Hits and roll to wound", ways(false)),
            ]
            .concat(),
            false => ways(is_lethal),
        };
        VolleyStage {
            pile: Pile::Attacks,
            ways,
            picks_rerolls: rerolls == Some(Which::Any),
            allows_single_reroll: allows_rerolls,
            has_own_reroll: allows_rerolls && weapon.rerolls_one(Rolls::Hits),
        }
    }

    /// Also says whether some wound rolls do more than wound.
    fn wound_stage(&self, wound: Check, is_rending: bool) -> (VolleyStage, bool) {
        let Matchup { weapon, target, .. } = self.matchup;
        let is_resisted_alike = !target.is_mixed && target.feel_no_pain == target.mortal_feel_no_pain;
        let is_like_a_failed_save = is_resisted_alike && !target.stops_an_attack && !weapon.holds_devastating;
        let devastating = if is_like_a_failed_save { Pile::Unsaved } else { Pile::MortalAttacks };
        let faces = D6.map(|face| {
            let sets_off = |trigger: Trigger| trigger.is_set_off(wound, face);
            let pile = match weapon.rending {
                _ if weapon.has(Flag::DevastatingWounds) && wound.is_critical(face) => devastating,
                Some((_, trigger)) if is_rending && sets_off(trigger) => Pile::PiercingWounds,
                _ => Pile::Wounds,
            };
            let extra = weapon
                .extra_mortals
                .filter(|(_, trigger)| sets_off(*trigger))
                .map(|(amount, _)| mortals::piles(amount));
            pile.of(wound.passes(face).into()) + extra.unwrap_or_default()
        });
        let plain = Pile::Wounds.of(1);
        let stage = VolleyStage {
            pile: Pile::Hits,
            ways: self.ways(wound, faces, plain, weapon.wound_rerolls),
            picks_rerolls: weapon.wound_rerolls == Some(Which::Any),
            allows_single_reroll: true,
            has_own_reroll: weapon.rerolls_one(Rolls::Wounds),
        };
        (stage, faces.iter().any(|face| !plain.covers(face)))
    }

    fn save_stage(&self, pile: Pile, ap: i32) -> VolleyStage {
        let matchup = self.matchup;
        VolleyStage::of_saves(pile, matchup.save(ap), matchup.target.save_rerolls, matchup.rerollable_failure())
    }

    fn ways(&self, check: Check, faces: [Piles; 6], plain: Piles, allowed: Option<Which>) -> Vec<Way> {
        check.ways(faces, plain, allowed, self.matchup.rerollable_failure(), self.wants_more)
    }
}
