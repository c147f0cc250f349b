//! What a player should know about a reading: what was assumed, and why a word changes nothing.

use crate::engine::Idle;
use crate::games::warmachine::data::abilities::{Grant, Quirk};
use crate::games::warmachine::read::{AttackSheet, Attacker, Sheets};
use crate::games::warmachine::rules::{Count, Effect, MOST_SHREDS, Model, Setup};
use crate::games::warmachine::words::{AttackWord, TargetWord};
use crate::line::Item;

impl Sheets {
    pub(super) fn notes(&self, setup: &Setup) -> Vec<String> {
        let mut notes = Vec::new();
        if setup.measure == Count::Hits {
            notes.push("Without POW and ARM, the answer counts hits.".to_owned());
        }
        for (attacker, model) in self.attackers.iter().zip(&setup.models) {
            notes.extend(self.assumptions(attacker, model));
        }
        notes
    }

    fn assumptions(&self, attacker: &Attacker, model: &Model) -> Vec<String> {
        let own = || self.attacks_of(attacker);
        let grants =
            |sheet: &AttackSheet, is_it: fn(Grant) -> bool| sheet.grants(false).any(|(grant, ..)| is_it(grant));
        let charges_late =
            own().skip_while(|sheet| !sheet.is_melee()).skip(1).any(|sheet| sheet.of_kind(Quirk::Charge).is_some());
        let shreds = own().any(|sheet| grants(sheet, |grant| grant == Grant::OnCritical(Effect::FurtherAttack)));
        let keeps_boosts =
            own().any(|sheet| sheet.is_melee() && grants(sheet, |grant| matches!(grant, Grant::Boost(_))));
        let shred_limit = format!("Critical Shred makes at most {MOST_SHREDS} further attacks in a row.");
        let notes = [
            (shreds, shred_limit.as_str()),
            (model.focus > 0 && keeps_boosts, "Bought attacks have their weapon's free boosts too."),
            (
                model.focus > 0 && own().any(|sheet| !sheet.reach.is_given() && !sheet.is_blast()),
                "An attack with no MAT is not bought again unless it says `melee`.",
            ),
            (charges_late, "A charge shares the pool of the melee attack before it; `another model` parts them."),
            (
                !self.edition.blast_halves_pow && own().any(|sheet| sheet.is_blast()),
                "In Mk4 the POW typed with `blast` is taken as the blast's own.",
            ),
        ];
        notes.into_iter().filter(|(applies, _)| *applies).map(|(_, note)| note.to_owned()).collect()
    }
}

pub fn idle_in_attack(word: &Item<AttackWord>, _: &Setup) -> Idle {
    match word.meaning {
        AttackWord::Reach(_) | AttackWord::AnotherModel | AttackWord::Attacks | AttackWord::Warjack => Idle::Expected,
        AttackWord::Pool(_) | AttackWord::Rerolls if word.numbers().next() == Some(0) => Idle::Expected,
        AttackWord::DamageType => Idle::Because("only a defence against the type makes it matter"),
        _ => Idle::Noted,
    }
}

pub fn idle_in_target(word: &Item<TargetWord>, setup: &Setup) -> Idle {
    let shoots = setup.weapons.iter().any(|weapon| weapon.profile.attack.is_some() && !weapon.profile.melee);
    match word.meaning {
        TargetWord::Def if setup.target.stance.is_helpless() => {
            Idle::Because("a knocked-down or stationary model has base DEF 5")
        }
        TargetWord::Screen(_) | TargetWord::DefAtRange(_) if !shoots => {
            Idle::Because("no ranged or arcane attack is rolled")
        }
        TargetWord::Screen(_) => Idle::Because("it does not add to cover"),
        TargetWord::Tough if setup.target.stance.knocked_down && !setup.target.tough_while_down => {
            Idle::Because("a knocked-down model is not Tough in this edition")
        }
        _ => Idle::Noted,
    }
}
