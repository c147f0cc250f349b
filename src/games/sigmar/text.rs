//! A line in plain words.

use super::read::{Section, Sheet};
use super::rules::{Clash, Crit, Mortals, Target};
use super::words::{TargetWord, TestWord, WeaponWord};
use crate::engine::trial::{Fumble, Test};
use crate::engine::volley::{Amount, Characteristic, Check, D6, Uniform};
use crate::engine::{Description, Idle};
use crate::line::{Item, either, quote};
use crate::report::Summary;
use crate::report::number::{capitalised, counted};

pub const TITLE: &str = "Age of Sigmar";

/// The reading lacks the title, and calls the target the `victim`.
pub fn describe(sheet @ Sheet { sections, target, unit, .. }: &Sheet, victim: &str) -> Description {
    let clashes = || sections.iter().filter_map(Section::clash);
    let attacks: Vec<String> = (0..sections.len()).map(|place| section_words(sheet, place)).collect();
    let mut against = ".".to_owned();
    if sections.iter().any(Section::does_damage) {
        against.extend(unit_words(*unit).map(|unit| format!(" {victim}: {unit}.")));
        against.extend(ward_words(target).map(|wards| format!(" {}.", capitalised(&wards))));
    }

    let assumed = sections.iter().flat_map(|section| &section.assumed).map(quote);
    let mut notes: Vec<String> =
        assumed.map(|anti| format!("{anti} is taken to apply; if not, give the target's own keyword.")).collect();
    let would_miss =
        |hit: Check| D6.iter().any(|&face| hit.passes(face) && Check { critical: None, ..hit }.fails(face));
    if clashes().any(|clash| clash.hit().is_some_and(would_miss)) {
        notes.push("A critical is taken to hit, even where that roll would otherwise miss.".to_owned());
    }
    let has_spare_bonus = target.modifiers.total(Characteristic::Save) > 1 && target.ignores.is_none();
    let mut remarks = Vec::new();
    if has_spare_bonus && clashes().any(|clash| clash.rend() > 0) {
        remarks.push("Rend is taken off before saves are capped at +1, so a spare bonus offsets it.".to_owned());
    }
    let is_like_one_die =
        |it: &Mortals| it.on == Some(2) && (it.amount.dice, it.amount.sides, it.amount.plus) == (1, 3, 0);
    if sections.iter().flat_map(|section| &section.mortals).any(is_like_one_die) {
        notes.push("The 2+ is on a d6. If the d3 is its own test, write `d3 mortal damage, 1s fail`.".to_owned());
    }
    notes.extend(test_notes(sections));
    Description { notes, remarks, ..Description::of(Summary::new(attacks.join("; then "), against)) }
}

/// The weapons, and the unit that they strike, each in a few words.
pub fn outline(Sheet { sections, target, unit, .. }: &Sheet) -> [String; 2] {
    let weapon = |section: &Section| match section.clash() {
        Some(clash) => {
            let to_hit = clash.hit().map(|hit| format!(" {}", on(hit))).unwrap_or_default();
            format!("{}{}{to_hit}", times(section.copies), attacks_words(clash.attacks()))
        }
        None => damage_words(section, target),
    };
    let unit: Vec<String> = unit_words(*unit).into_iter().chain(ward_words(target)).collect();
    [sections.iter().map(weapon).collect::<Vec<_>>().join(", plus "), unit.join(", ")]
}

fn test_notes(sections: &[Section]) -> Vec<String> {
    let tests = |passes: fn(&Test) -> bool| -> u32 {
        sections.iter().filter(|section| section.test.as_ref().is_some_and(passes)).map(Section::tests).sum()
    };
    let mut notes = Vec::new();
    if tests(|test| test.fumble == Some(Fumble::Backfires)) > 1 {
        notes.push("One wizard casts these spells in one phase, so a miscast ends the later ones.".to_owned());
    }
    if tests(|test| test.attempts > 1 && test.bonus != 0) > 0 {
        notes.push("A modifier is taken to be stored with a roll that falls short.".to_owned());
    }
    notes
}

/// "ward 5+, and 4+ against mortal damage".
fn ward_words(target: &Target) -> Option<String> {
    match (target.ward, target.mortal_ward?) {
        (None, mortal) => Some(format!("ward {mortal}+ against mortal damage")),
        (Some(ward), mortal) if ward == mortal => Some(format!("ward {ward}+")),
        (Some(ward), mortal) => Some(format!("ward {ward}+, and {mortal}+ against mortal damage")),
    }
}

fn times(copies: u32) -> String {
    if copies > 1 { format!("{copies} × ") } else { String::new() }
}

fn section_words(sheet: &Sheet, place: usize) -> String {
    let section = &sheet.sections[place];
    let test = section.test.as_ref().map(|test| times(section.tests()) + &test_words(test));
    let damage = section.does_damage().then(|| damage_words(section, &sheet.target));
    let condition = sheet.testers[place].filter(|_| section.does_damage()).and_then(|tester| {
        let tester = &sheet.sections[tester];
        let which = if tester.tests() > 1 { "for each" } else { "if the" };
        let verb = if tester.tests() > 1 { "that succeeds" } else { "succeeds" };
        Some(format!("{which} {} {verb}", tester.test.as_ref()?.names.roll))
    });
    let harm = [condition, damage].into_iter().flatten().collect::<Vec<_>>().join(", ");
    test.into_iter().chain(section.does_damage().then_some(harm)).collect::<Vec<_>>().join("; ")
}

fn test_words(test: &Test) -> String {
    let dice = |bonus: i32| {
        let bonus = if bonus == 0 { String::new() } else { format!("{bonus:+}") };
        format!("{}{bonus}", Amount { dice: test.dice.into(), sides: 6, plus: 0 })
    };
    let mut parts = vec![format!("a {} of {} to reach {}", test.names.roll, dice(test.bonus), test.needed)];
    let [one, many] = test.names.points;
    parts.extend(test.stored.filter(|&stored| stored > 0).map(|stored| format!("with {}", counted(stored, one, many))));
    parts.extend((test.attempts > 1).then(|| format!("in up to {} attempts", test.attempts)));
    parts.extend(test.may_reroll.then(|| "which may be rerolled".to_owned()));
    if let Some(enemy) = test.opposition {
        let reroll = if enemy.rerolls { ", with a reroll," } else { "" };
        parts.push(format!("unbound if {}{reroll} beats it", dice(enemy.bonus)));
    }
    parts.join(", ")
}

/// `target` has its own wards, which the section may have changed.
fn damage_words(section: &Section, target: &Target) -> String {
    let mortals = section.mortals.map(|Mortals { amount, on, ones_fail }| match on {
        Some(needed) => format!("{amount} mortal damage on a roll of {needed}+"),
        None if ones_fail => format!("{amount} mortal damage, of which a 1 does none"),
        None => format!("{amount} mortal damage"),
    });
    let parts: Vec<String> = section.clash().map(attack_words).into_iter().chain(mortals).collect();
    let ward = match ward_words(&section.target) {
        _ if (section.target.ward, section.target.mortal_ward) == (target.ward, target.mortal_ward) => String::new(),
        Some(wards) => format!(", leaving {wards}"),
        None => ", with no ward".to_owned(),
    };
    format!("{}{}{ward}", times(section.copies), parts.join(", and "))
}

fn on(check: Check) -> String {
    format!("on {}+", D6.into_iter().find(|&face| check.passes(face)).unwrap_or(7))
}

fn attacks_words(attacks: Amount) -> String {
    format!("{attacks} {}", if attacks == Amount::ONE { "attack" } else { "attacks" })
}

fn attack_words(clash: Clash) -> String {
    let (mut parts, weapon) = (vec![attacks_words(clash.attacks())], clash.weapon);
    let effect = |crit: &Crit| ["mortal damage", "2 hits", "an automatic wound"][*crit as usize];
    parts.push(match (clash.hit(), &weapon.crits[..]) {
        (None, _) => "all hitting".to_owned(),
        (Some(hit), []) => format!("hitting {}", on(hit)),
        (Some(hit), crits) => {
            let effects = either(crits.iter().map(effect)).replace('`', "");
            format!("hitting {} ({}+ is {effects})", on(hit), weapon.critical_on)
        }
    });
    parts.push(clash.wound().map_or("all wounding".to_owned(), |wound| format!("wounding {}", on(wound))));
    parts.push(clash.save().map_or("with no save".to_owned(), |save| format!("saved {}", on(save))));
    parts.push(match clash.damage().bounds() {
        (least, most) if least == most => format!("{least} damage each"),
        (least, most) => format!("{least} to {most} damage each"),
    });
    parts.join(", ")
}

fn unit_words(Uniform { wounds, models, start, .. }: Uniform) -> Option<String> {
    let health = wounds?;
    let models = models.map_or("models".to_owned(), |models| counted(models, "model", "models"));
    let damaged = if start > 0 { format!(", one with {} left", health - start) } else { String::new() };
    Some(format!("{models} of {health} health{damaged}"))
}

pub fn idle_in_attack(word: &Item<WeaponWord>, sheet: &Sheet) -> Idle {
    match word.meaning {
        WeaponWord::Models | WeaponWord::Rend | WeaponWord::Damage | WeaponWord::NoWards => Idle::Expected,
        WeaponWord::Test(_, TestWord::Attempts | TestWord::Stored) => Idle::Expected,
        WeaponWord::Melee | WeaponWord::Shooting | WeaponWord::Charged(_) => Idle::Expected,
        WeaponWord::Champion => Idle::Because("with `companion`, it needs `beast`"),
        _ if WeaponWord::needed_keyword(word).is_some_and(|keyword| !sheet.target.may_be(keyword)) => {
            Idle::Because("its keyword is not among the target's")
        }
        _ => Idle::Noted,
    }
}

pub fn idle_in_target(word: &Item<TargetWord>, sheet: &Sheet) -> Idle {
    let has_cast = sheet.sections.iter().flat_map(|it| &it.test).any(|test| test.opposition.is_some());
    match word.meaning {
        TargetWord::Keyword | TargetWord::Charged | TargetWord::NoWard => Idle::Expected,
        TargetWord::Unbind if has_cast => Idle::Expected,
        _ => Idle::Noted,
    }
}
