//! A line in plain words.

use super::read::{Section, Sheet};
use super::rules::{Clash, Crit, Mortals};
use crate::engine::Description;
use crate::engine::volley::{Amount, Characteristic, Check, D6, Uniform};
use crate::line::{either, quote};
use crate::report::number::counted;

pub fn describe(Sheet { sections, target, unit }: &Sheet) -> Description {
    let clashes = || sections.iter().filter_map(Section::clash);
    let attacks: Vec<String> = sections.iter().map(|section| section_words(section, target.ward)).collect();
    let ward = target.ward.map(|ward| format!(" Ward {ward}+.")).unwrap_or_default();
    let reading = format!("Age of Sigmar: {}.{}{ward}", attacks.join("; then "), unit_words(*unit));

    let assumed = sections.iter().flat_map(|section| &section.assumed).map(quote);
    let mut notes: Vec<String> =
        assumed.map(|anti| format!("{anti} is taken to apply; if not, give the target's own keyword.")).collect();
    let would_miss =
        |hit: Check| D6.iter().any(|&face| hit.passes(face) && Check { critical: None, ..hit }.fails(face));
    if clashes().any(|clash| clash.hit().is_some_and(would_miss)) {
        notes.push("A critical is taken to hit, even where that roll would otherwise miss.".to_owned());
    }
    let has_spare_bonus = target.modifiers.total(Characteristic::Save) > 1 && target.ignores.is_none();
    if has_spare_bonus && clashes().any(|clash| clash.rend() > 0) {
        notes.push("Rend is taken off before saves are capped at +1, so a spare bonus offsets it.".to_owned());
    }
    Description { reading, notes, ..Description::default() }
}

/// `ward` is the target's own.
fn section_words(section: &Section, ward: Option<u32>) -> String {
    let times = if section.copies > 1 { format!("{} × ", section.copies) } else { String::new() };
    let mortals = section.mortals.map(|Mortals { amount, on }| match on {
        Some(needed) => format!("{amount} mortal damage on a roll of {needed}+"),
        None => format!("{amount} mortal damage"),
    });
    let parts: Vec<String> = section.clash().map(attack_words).into_iter().chain(mortals).collect();
    let no_ward = if section.target.ward == ward { "" } else { ", with no ward" };
    format!("{times}{}{no_ward}", parts.join(", and "))
}

fn attack_words(clash: Clash) -> String {
    let on = |check: Check| format!("on {}+", D6.into_iter().find(|&face| check.passes(face)).unwrap_or(7));
    let (attacks, weapon) = (clash.attacks(), clash.weapon);
    let mut parts = vec![format!("{attacks} {}", if attacks == Amount::ONE { "attack" } else { "attacks" })];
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

fn unit_words(Uniform { wounds, models, start, .. }: Uniform) -> String {
    let Some(health) = wounds else { return String::new() };
    let models = models.map_or("models".to_owned(), |models| counted(models, "model", "models"));
    let damaged = if start > 0 { format!(", one with {} left", health - start) } else { String::new() };
    format!(" Target: {models} of {health} health{damaged}.")
}
