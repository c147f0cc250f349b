//! From a weapon and a target to the stages of a volley.

use super::super::amount::Amount;
use super::super::edition::{Edition, WeaponTypes};
use super::super::target::Target;
use super::super::weapon::{Trigger, Weapon};
use super::super::words::{Flag, Stat, Which};
use super::checks::{Check, Matchup};
use super::{Damage, FaceSet, Habit, Pile, Reroll, Stage, Tally, Volley, Way};
use crate::line::{Cause, Refusal, Span};

const D6: [u32; 6] = [1, 2, 3, 4, 5, 6];

/// One copy of the weapon at `span`: its attacks, then any mortal wounds that need none. If the goal
/// `wants_more` damage, ways that can only lessen it are left out.
pub fn volleys(
    weapon: &Weapon,
    target: &Target,
    edition: &Edition,
    wants_more: bool,
    span: Span,
) -> Result<Vec<Volley>, Refusal> {
    let mut volleys = Vec::new();
    if weapon.makes_attacks || (weapon.mortals.is_none() && weapon.extra_mortals.is_none()) {
        let resolver = Resolver { matchup: Matchup { weapon, target, edition }, wants_more };
        volleys.push(resolver.attacks().map_err(|(problem, fix)| Cause::Incomplete.at(span, problem, fix))?);
    } else if let Some((amount, trigger)) = weapon.extra_mortals {
        let passes = |face| Check::unmodified(2).sets_off(trigger, face);
        let faces = D6.map(|face| if passes(face) { mortals(amount) } else { Tally::default() });
        let test = Stage::plain(Pile::MortalTests, faces.into());
        volleys.push(mortal_volley(Pile::MortalTests.of(1), Some(test), amount, target));
    }
    volleys.extend(weapon.mortals.map(|amount| mortal_volley(mortals(amount), None, amount, target)));
    Ok(volleys)
}

fn mortals(amount: Amount) -> Tally {
    Pile::MortalDice.of(amount.dice).with(Pile::Mortal, amount.plus)
}

/// The stage in which the dice of `amount` in `pile` each yield their face times `each`.
fn counting(pile: Pile, amount: Amount, each: Tally) -> Option<Stage> {
    (amount.dice > 0).then(|| Stage::plain(pile, (1..=amount.sides).map(|face| each.times(face)).collect()))
}

fn mortal_volley(start: Tally, test: Option<Stage>, amount: Amount, target: &Target) -> Volley {
    Volley {
        copies: 1,
        start,
        stages: test.into_iter().chain(counting(Pile::MortalDice, amount, Pile::Mortal.of(1))).collect(),
        damage: Damage::fixed(1),
        feel_no_pain: None,
        mortal_feel_no_pain: target.mortal_feel_no_pain,
    }
}

/// What a weapon lacks, and how to give it.
type Missing = (&'static str, &'static str);

struct Resolver<'a> {
    matchup: Matchup<'a>,
    wants_more: bool,
}

impl Resolver<'_> {
    fn attacks(&self) -> Result<Volley, Missing> {
        let Matchup { weapon, target, edition } = self.matchup;
        let attacks =
            weapon.attacks.ok_or(("This weapon has no attacks.", "Add them, as in `A10` or `10 attacks`."))?;
        let hit = match weapon.skill {
            _ if weapon.has(Flag::Torrent) => None,
            Some(skill) => Some(self.matchup.hit(skill)),
            None => return Err(("This weapon has no roll to hit.", "Add `BS3+`, `WS3+`, `hit 3+` or `torrent`.")),
        };
        let wound = self.matchup.wound().ok_or(match weapon.strength {
            Some(_) => {
                ("Strength needs the target's toughness.", "Add it, as in `vs T4`, or write `wound 4+` in its place.")
            }
            None => ("This weapon has no roll to wound.", "Add `wound 4+`, or `S4` with `vs T4`."),
        })?;

        let save = self.save_stage(Pile::Wounds, weapon.ap.unwrap_or(0));
        let rending = weapon.rending.map(|(ap, _)| self.save_stage(Pile::RendingWounds, ap));
        let rending = rending.filter(|rending| rending.ways != save.ways);
        let (wound, high_wounds_matter) = self.wound_stage(wound, rending.is_some());
        let (start, mut stages) = self.attack_stages(attacks);
        match hit {
            Some(hit) => {
                stages.push(self.hit_stage(hit, high_wounds_matter));
                stages.extend(
                    weapon.extra_hits.and_then(|(hits, _)| counting(Pile::SustainDice, hits, Pile::Hits.of(1))),
                );
            }
            None => stages.push(Stage::plain(Pile::Attacks, vec![Pile::Hits.of(1)])),
        }
        stages.extend([wound, save].into_iter().chain(rending));
        stages.extend(
            weapon.extra_mortals.and_then(|(amount, _)| counting(Pile::MortalDice, amount, Pile::Mortal.of(1))),
        );

        let damage = Damage::of(weapon, target, edition);
        let mut volley =
            Volley { copies: 1, start, stages, damage, feel_no_pain: target.feel_no_pain, mortal_feel_no_pain: None };
        if volley.can_yield(Pile::Devastating) || volley.can_yield(Pile::Mortal) {
            volley.mortal_feel_no_pain = target.mortal_feel_no_pain;
        }
        Ok(volley)
    }

    fn attack_stages(&self, attacks: Amount) -> (Tally, Vec<Stage>) {
        let Matchup { weapon, target, edition } = self.matchup;
        let (rapid_fire, multiplier) = match weapon.rapid_fire.filter(|_| !weapon.has(Flag::LongRange)) {
            Some(_) if edition.weapon_types == WeaponTypes::Classic => (Amount::default(), 2),
            extra => (extra.unwrap_or_default(), 1),
        };
        let fewest = u32::from(attacks.dice == 0);
        let own = attacks.plus.saturating_add_signed(weapon.modifiers.total(Stat::Attacks)).max(fewest);
        let blast = weapon.blast * (target.models.unwrap_or(0) / 5);
        let start = Pile::Attacks.of(own * multiplier + rapid_fire.plus + blast);

        let mut own_dice = counting(Pile::AttackDice, attacks, Pile::Attacks.of(multiplier));
        if let Some(stage) = own_dice.as_mut().filter(|_| weapon.attack_rerolls.is_some()) {
            let faces = stage.ways[0].faces.clone();
            let totals = attacks.dice..attacks.dice * attacks.sides;
            stage.ways.extend(totals.map(|total| Way { faces: faces.clone(), reroll: Reroll::UpTo(total) }));
            stage.picks_rerolls = true;
        }
        let stages = own_dice.into_iter().chain(counting(Pile::RapidFireDice, rapid_fire, Pile::Attacks.of(1)));
        (
            start.with(Pile::AttackDice, attacks.dice).with(Pile::RapidFireDice, rapid_fire.dice),
            stages.map(|stage| Stage { allows_command_reroll: true, ..stage }).collect(),
        )
    }

    fn hit_stage(&self, hit: Check, high_wounds_matter: bool) -> Stage {
        let Matchup { weapon, edition, .. } = self.matchup;
        let faces = |is_lethal: bool| {
            D6.map(|face| {
                let own = if is_lethal && hit.is_critical(face) { Pile::Wounds } else { Pile::Hits };
                let extra = weapon.extra_hits.filter(|(_, trigger)| hit.sets_off(*trigger, face));
                let extra = extra.map(|(hits, _)| Pile::SustainDice.of(hits.dice).with(Pile::Hits, hits.plus));
                own.of(hit.passes(face).into()) + extra.unwrap_or_default()
            })
        };
        let is_lethal = weapon.has(Flag::LethalHits);
        let may_decline = is_lethal && edition.lethal_hits_are_optional && (high_wounds_matter || !self.wants_more);
        let options = std::iter::once(faces(is_lethal)).chain(may_decline.then(|| faces(false)));
        let allows_rerolls = self.matchup.allows_hit_rerolls();
        let rerolls = weapon.hit_rerolls.filter(|_| allows_rerolls);
        Stage {
            pile: Pile::Attacks,
            ways: options.flat_map(|faces| self.ways(hit, faces, Pile::Hits.of(1), rerolls)).collect(),
            picks_rerolls: rerolls == Some(Which::Any),
            allows_command_reroll: allows_rerolls,
        }
    }

    /// Also says whether some wound rolls do more than wound.
    fn wound_stage(&self, wound: Check, is_rending: bool) -> (Stage, bool) {
        let Matchup { weapon, target, .. } = self.matchup;
        let devastating =
            if target.feel_no_pain == target.mortal_feel_no_pain { Pile::Unsaved } else { Pile::Devastating };
        let faces = D6.map(|face| {
            let sets_off = |trigger: Trigger| wound.sets_off(trigger, face);
            let pile = match weapon.rending {
                _ if weapon.has(Flag::DevastatingWounds) && wound.is_critical(face) => devastating,
                Some((_, trigger)) if is_rending && sets_off(trigger) => Pile::RendingWounds,
                _ => Pile::Wounds,
            };
            let extra =
                weapon.extra_mortals.filter(|(_, trigger)| sets_off(*trigger)).map(|(amount, _)| mortals(amount));
            pile.of(wound.passes(face).into()) + extra.unwrap_or_default()
        });
        let plain = Pile::Wounds.of(1);
        let stage = Stage {
            pile: Pile::Hits,
            ways: self.ways(wound, faces, plain, weapon.wound_rerolls),
            picks_rerolls: weapon.wound_rerolls == Some(Which::Any),
            allows_command_reroll: true,
        };
        (stage, faces.iter().any(|face| !plain.covers(face)))
    }

    fn save_stage(&self, pile: Pile, ap: i32) -> Stage {
        let unsaved = Pile::Unsaved.of(1);
        let Some(save) = self.matchup.save(ap) else { return Stage::plain(pile, vec![unsaved]) };
        let faces = D6.map(|face| if save.passes(face) { Tally::default() } else { unsaved });
        Stage {
            ways: self.ways(save, faces, unsaved, self.matchup.target.save_rerolls),
            ..Stage::plain(pile, Vec::new())
        }
    }

    /// The ways to reroll `faces`, of which an ordinary success yields `plain`.
    fn ways(&self, check: Check, faces: [Tally; 6], plain: Tally, allowed: Option<Which>) -> Vec<Way> {
        let those = |test: &dyn Fn(u32) -> bool| FaceSet::of(D6.into_iter().filter(|&face| test(face)));
        let failures = those(&|face| !check.passes(face));
        let non_criticals = those(&|face| !check.is_critical(face));
        let rerolls = match allowed {
            None => vec![Reroll::Never],
            Some(Which::Ones) => vec![Reroll::Faces(FaceSet::of([1]), Habit::Ones)],
            Some(Which::Failures) => {
                vec![Reroll::Faces(
                    those(&|face| check.is_rerollable_failure(face, self.matchup.edition)),
                    Habit::Failures,
                )]
            }
            Some(Which::NonCriticals) => vec![Reroll::Faces(non_criticals, Habit::Fishing)],
            Some(Which::Any) => {
                let fishing = match those(&|face| plain.covers(&faces[face as usize - 1])) {
                    ordinary if !ordinary.has(6) => ordinary,
                    _ if !self.wants_more && check.is_critical(6) => non_criticals,
                    _ => failures,
                };
                let fishing = (fishing != failures).then_some(Reroll::Faces(fishing, Habit::Fishing));
                std::iter::once(Reroll::Faces(failures, Habit::Failures)).chain(fishing).collect()
            }
        };
        rerolls.into_iter().map(|reroll| Way { faces: faces.into(), reroll }).collect()
    }
}
