//! What was taken for granted about the words, and how to say otherwise.

use crate::engine::volley::{Once, Rolls};
use crate::games::warhammer::data::{Edition, Indirect, WeaponTypes};
use crate::games::warhammer::read::Sheet;
use crate::games::warhammer::rules::{Target, Weapon};
use crate::games::warhammer::words::{AttackWord, Flag, Keyword, TargetWord};
use crate::line::{Item, either, quote};

pub fn assumptions(Sheet { edition, words, weapons, defender, has_command_reroll, .. }: &Sheet) -> Vec<String> {
    let (mut notes, target) = (Vec::new(), &defender.profiles[0]);
    for (attack, weapon) in words.attacks.iter().zip(weapons) {
        notes.extend(attack.items.iter().filter_map(|item| assumption(item, weapon, edition)));
        notes.extend(attack.items.iter().filter_map(|item| assumed_keyword(item, target)));
        let is_rolled = weapon.damage.is_some_and(|damage| damage.dice > 0);
        let has_rerolls = weapon.damage_rerolls.is_some() || weapon.rerolls_one(Rolls::Damage) || *has_command_reroll;
        if weapon.has(Flag::MortalCriticals) && is_rolled && has_rerolls {
            notes.push("The dice for mortal wounds are not rerolled.".to_owned());
        }
    }
    if words.target.iter().any(|item| item.meaning == TargetWord::Once(Once::LastSaveReroll)) && !has_command_reroll {
        notes.push("After `vs`, `command reroll` is the defender's; the attacker's goes before it.".to_owned());
    }
    let has_attackers_die =
        words.attacks.iter().flat_map(|it| &it.items).any(|it| it.meaning == AttackWord::MiracleDie);
    if words.target.iter().any(|item| item.meaning == TargetWord::Once(Once::DefenderDie)) && !has_attackers_die {
        notes.push("After `vs`, `miracle die` is the defender's; the attacker's goes before it.".to_owned());
    }
    if target.stops_an_attack && edition.number == 10 && weapons.iter().any(|weapon| weapon.melta.is_some()) {
        notes.push("Melta is taken to add nothing to damage that is set to 0.".to_owned());
    }
    if target.models.is_none() && weapons.iter().any(|weapon| weapon.blast > 0) {
        notes.push("Blast and Cleave need the size of the target, as in `10 models`.".to_owned());
    }
    notes
}

/// An ability that is limited to some targets applies to one with no keyword.
fn assumed_keyword(item: &Item<AttackWord>, target: &Target) -> Option<String> {
    let wanted: Vec<&str> = item.terms().map(Keyword::name).collect();
    let assumed = match &wanted[..] {
        _ if !target.keywords.is_empty() => return None,
        [] if item.meaning == AttackWord::Anti => "has its keyword; if not, leave it out".to_owned(),
        [] => return None,
        _ => format!("is {}; if not, give its own keyword after `vs`", either(wanted)),
    };
    Some(format!("{} assumes that the target {assumed}.", quote(&item.spelled)))
}

fn assumption(item: &Item<AttackWord>, weapon: &Weapon, edition: &Edition) -> Option<String> {
    let says = |flags: &[Flag]| flags.iter().any(|&flag| weapon.has(flag));
    let is_classic = edition.weapon_types == WeaponTypes::Classic;
    let says_movement = says(&[Flag::Stationary, Flag::Moved, Flag::Advanced]);
    let (assumed, otherwise) = match item.meaning {
        AttackWord::RapidFire if is_classic && item.quantity().is_some() => {
            ("doubles the attacks given, whatever its number, within half range", "long range")
        }
        AttackWord::Melta | AttackWord::RapidFire if !says(&[Flag::HalfRange]) => ("assumes half range", "long range"),
        AttackWord::Flag(Flag::Heavy) if !says_movement && is_classic => ("assumes that the unit moved", "stationary"),
        AttackWord::Flag(Flag::Heavy) if !says_movement => ("assumes that the unit stayed still", "moved"),
        AttackWord::Flag(Flag::Assault) if !says_movement => ("assumes that the unit advanced", "moved"),
        AttackWord::Flag(Flag::Lance) if !says(&[Flag::Charged]) => ("assumes a charge", "did not charge"),
        AttackWord::Flag(Flag::Indirect) if edition.indirect == Indirect::HitPenalty => {
            ("assumes an unseen target", "visible")
        }
        AttackWord::Flag(Flag::Indirect) if !says(&[Flag::Spotted]) => {
            ("assumes that no friendly unit sees the target", "spotted")
        }
        AttackWord::Flag(Flag::Conversion) => {
            return Some("`conversion` assumes a target that is far enough away; if not, leave it out.".to_owned());
        }
        AttackWord::RerollOnes => {
            return Some("`reroll 1s` is read as hit rolls; `reroll wound 1s` is the other.".to_owned());
        }
        _ => return None,
    };
    Some(format!("{} {assumed}; if not, add `{otherwise}`.", quote(&item.spelled)))
}
