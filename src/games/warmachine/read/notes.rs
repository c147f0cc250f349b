//! What a player should know about a reading: the words that change nothing, and what was assumed.

use super::Sheets;
use super::abilities::{Grant, Kind, Which};
use super::attack::AttackSheet;
use super::given::Given;
use super::roster::Attacker;
use super::words::TargetWord;
use crate::games::warmachine::dice::Strike;
use crate::games::warmachine::fight::{Effect, Fight, MOST_SHREDS, Measure, Model, Profile};
use crate::line::quote;
use crate::report::number::listed;

const NO_DAMAGE: &str = "no damage is rolled";
const COVERED: &str = "the attack is the same without it";
const NO_ATTACK_ROLL: &str = "no attack roll is made";

/// Words that change nothing, under the reason why.
#[derive(Default)]
struct Idle(Vec<(&'static str, Vec<String>)>);

impl Idle {
    fn add(&mut self, spelled: &str, reason: Option<&'static str>) {
        let (Some(reason), word) = (reason, quote(spelled)) else { return };
        match self.0.iter_mut().find(|(known, _)| *known == reason) {
            Some((_, words)) if words.contains(&word) => {}
            Some((_, words)) => words.push(word),
            None => self.0.push((reason, vec![word])),
        }
    }

    fn add_if<T>(&mut self, given: &Option<Given<T>>, is_idle: bool, reason: &'static str) {
        given.iter().for_each(|given| self.add(&given.spelled, is_idle.then_some(reason)));
    }

    fn sentences(self) -> impl Iterator<Item = String> {
        self.0.into_iter().map(|(reason, words)| {
            let verb = if words.len() == 1 { "changes" } else { "change" };
            format!("{} {verb} nothing here: {reason}.", listed(words))
        })
    }
}

impl Sheets<'_> {
    pub(super) fn notes(&self, fight: &Fight) -> Vec<String> {
        let (mut idle, mut notes) = (Idle::default(), Vec::new());
        if fight.measure == Measure::Hits {
            notes.push("Without POW and ARM, the answer counts hits.".to_owned());
        }
        for (attacker, model) in self.attackers.iter().zip(&fight.models) {
            attacker.attacks.clone().for_each(|place| self.idle_in_attack(place, attacker, fight, &mut idle));
            self.idle_supplies(attacker, model, fight, &mut idle);
            for note in self.assumptions(attacker, model) {
                if !notes.contains(&note) {
                    notes.push(note);
                }
            }
        }
        self.idle_in_target(fight, &mut idle);
        notes.extend(idle.sentences());
        notes
    }

    fn assumptions(&self, attacker: &Attacker, model: &Model) -> Vec<String> {
        let own = || self.attacks_of(attacker);
        let grants =
            |sheet: &AttackSheet, is_it: fn(Grant) -> bool| sheet.grants(false).any(|(grant, ..)| is_it(grant));
        let charges_late =
            own().skip_while(|sheet| !sheet.is_melee()).skip(1).any(|sheet| sheet.of_kind(Kind::Charge).is_some());
        let shreds = own().any(|sheet| grants(sheet, |grant| grant == Grant::OnCritical(Effect::FurtherAttack)));
        let keeps_boosts =
            own().any(|sheet| sheet.is_melee() && grants(sheet, |grant| matches!(grant, Grant::Boost(_))));
        let shred_limit = format!("Critical Shred makes at most {MOST_SHREDS} further attacks in a row.");
        let notes = [
            (shreds, shred_limit.as_str()),
            (model.focus > 0 && keeps_boosts, "Bought attacks have their weapon's free boosts too."),
            (
                model.focus > 0 && own().any(|sheet| sheet.reach.is_none() && !sheet.is_blast),
                "An attack with no MAT is not bought again unless it says `melee`.",
            ),
            (charges_late, "A charge shares the pool of the melee attack before it; `another model` parts them."),
            (
                !self.edition.blast_halves_pow && own().any(|sheet| sheet.is_blast),
                "In Mk4 the POW typed with `blast` is taken as the blast's own.",
            ),
        ];
        notes.into_iter().filter(|(applies, _)| *applies).map(|(_, note)| note.to_owned()).collect()
    }

    fn idle_in_attack(&self, place: usize, attacker: &Attacker, fight: &Fight, idle: &mut Idle) {
        let sheet = &self.attacks[place];
        let profile = &fight.weapons[usize::from(self.weapon_id(place, true))].profile;
        let (rolls, harms) = (self.can_roll(sheet, attacker, profile, fight), profile.damage.is_some());
        let is_crit = sheet.has.as_ref().is_some_and(|has| has.value == Strike::Critical);
        let repeats = sheet.repeat > 1
            || (sheet.is_melee() && attacker.focus() > 0)
            || profile.on_critical.has(Effect::FurtherAttack);
        idle.add_if(&sheet.stat, !rolls, NO_ATTACK_ROLL);
        idle.add_if(&sheet.pow, !harms, NO_DAMAGE);
        idle.add_if(&sheet.strength, !harms, NO_DAMAGE);
        idle.add_if(&sheet.damage_rolled, !harms, NO_DAMAGE);
        for element in &sheet.elements {
            let is_met = self.target.elemental.iter().any(|defence| defence.value.is_none_or(|it| it == element.value));
            idle.add(&element.spelled, (!is_met).then_some("the target has no defence against the type"));
        }
        for taken in &sheet.abilities {
            let (ability, _) = taken.value;
            // An ability is idle if the weapon comes out the same without it.
            let is_covered = || {
                let without = sheet.without(taken);
                [true, false].into_iter().take(1 + usize::from(repeats)).all(|first| {
                    let known = &fight.weapons[usize::from(self.weapon_id(place, first))].profile;
                    without.profile(first, harms, &self.target, self.edition) == *known
                })
            };
            let reason = |grant: Grant| match grant {
                _ if grant.which() == Some(Which::Damage) && !harms => Some(NO_DAMAGE),
                Grant::OnCritical(_) if !rolls && !is_crit => Some(NO_ATTACK_ROLL),
                _ if !rolls && (grant.which() == Some(Which::Attack) || (grant.which().is_some() && !harms)) => {
                    Some(NO_ATTACK_ROLL)
                }
                Grant::OnHit(Effect::Knockdown) | Grant::OnCritical(Effect::Knockdown) if fight.target.steady => {
                    Some("the target is steady")
                }
                Grant::OnHit(Effect::LaterAttacksHit) | Grant::OnCritical(Effect::LaterAttacksHit) if !repeats => {
                    Some("the weapon attacks only once")
                }
                Grant::OnCritical(effect) if effect != Effect::ExtraDamageDie && profile.on_hit.has(effect) => {
                    Some(COVERED)
                }
                _ => None,
            };
            let reasons: Option<Vec<_>> = ability.grants.iter().map(|&grant| reason(grant)).collect();
            let reason = reasons.and_then(|reasons| reasons.first().copied());
            idle.add(&taken.spelled, reason.or_else(|| is_covered().then_some(COVERED)));
        }
    }

    /// Whether the weapon must roll to hit, or may do so for a critical.
    fn can_roll(&self, sheet: &AttackSheet, attacker: &Attacker, profile: &Profile, fight: &Fight) -> bool {
        let may_choose = sheet.is_melee() && fight.target.stance.is_helpless() && profile.attack.is_some();
        self.must_roll(sheet, attacker) || (may_choose && (!profile.on_critical.is_empty() || fight.wish.critical))
    }

    fn idle_supplies(&self, attacker: &Attacker, model: &Model, fight: &Fight, idle: &mut Idle) {
        let can_boost = |place: usize| {
            [true, false].into_iter().any(|first| {
                let Profile { attack, damage, .. } = fight.weapons[usize::from(self.weapon_id(place, first))].profile;
                let attack = attack.filter(|_| self.must_roll(&self.attacks[place], attacker));
                [attack, damage].into_iter().flatten().any(|roll| !roll.boosted)
            })
        };
        let is_idle = model.focus > 0 && model.for_sale.is_empty() && !attacker.attacks.clone().any(can_boost);
        idle.add_if(&self.attacks[attacker.attacks.start].pool, is_idle, "there is nothing to boost or buy");
    }

    fn idle_in_target(&self, fight: &Fight, idle: &mut Idle) {
        let rolled = |at_range: bool| {
            self.attackers.iter().any(|attacker| {
                attacker.attacks.clone().any(|place| {
                    let (sheet, profile) = (&self.attacks[place], &fight.weapons[place].profile);
                    self.can_roll(sheet, attacker, profile, fight) && !(at_range && sheet.is_melee())
                })
            })
        };
        let (rolls, shoots) = (rolled(false), rolled(true));
        let harms = fight.weapons.iter().any(|weapon| weapon.profile.damage.is_some());
        let floors = fight.weapons.iter().any(|weapon| weapon.profile.effects(true).has(Effect::Knockdown));
        let target = &fight.target;
        let is_outdone =
            |bonus| self.parsed.target.iter().any(|item| matches!(item.meaning, TargetWord::Screen(it) if it > bonus));
        for item in &self.parsed.target {
            let reason = match item.meaning {
                TargetWord::Def | TargetWord::DefModifier(_) if !rolls => NO_ATTACK_ROLL,
                TargetWord::Def if target.stance.is_helpless() && item.numbers().count() == 1 => {
                    "a knocked-down or stationary model has base DEF 5"
                }
                TargetWord::Screen(_) | TargetWord::DefAtRange(_) if !shoots => "no ranged or arcane attack is rolled",
                TargetWord::Screen(bonus) if is_outdone(bonus) => "it does not add to cover",
                TargetWord::Steady if !floors && !target.tough => "nothing knocks the target down",
                TargetWord::Elemental(_) if fight.measure == Measure::Hits => NO_DAMAGE,
                TargetWord::Elemental(_) if !self.attacks.iter().any(|sheet| sheet.meets(item.term())) => {
                    "no attack has that damage type"
                }
                TargetWord::Arm
                | TargetWord::Boxes
                | TargetWord::Tough
                | TargetWord::Camp(_)
                | TargetWord::Shield(_)
                | TargetWord::ArmModifier(_)
                    if !harms =>
                {
                    NO_DAMAGE
                }
                TargetWord::Tough if target.stance.knocked_down && !target.tough_while_down => {
                    "a knocked-down model is not Tough in this edition"
                }
                _ => continue,
            };
            idle.add(&item.spelled, Some(reason));
        }
    }
}
