//! From a warscroll's profiles to the words of a line.

use serde_json::Value;

use crate::games::sigmar::rules::Keyword;
use crate::line::Term;
use crate::lists::roster::{Makeup, Speller, Text, characteristic, is_weapon, raw, stats};
use crate::lists::{children, text};
use crate::units::ability::{Ability, Effect, Role};
use crate::units::kit::{Guns, Kit, Model, Part, Use};
use crate::units::names;
use crate::units::stored::Weapon;

const CHAMPION: &str = "Champion";
/// These abilities only explain a keyword, which is counted by itself.
const OF_KEYWORDS: [&str; 3] = [CHAMPION, "Ward Save", "Beast"];
/// These say when a weapon may be used, or against what no line has.
const HARMLESS: [&str; 3] = ["shoot in combat", "anti-faction terrain", "anti-manifestation"];
const MOST_ABILITIES: usize = 12;

/// A profile named `weapon: mode` is one of that weapon's alternatives.
pub fn arm(part: &mut Part, profiles: &[&Value], speller: &mut Speller) {
    for profile in profiles {
        let title = text(&profile["name"]);
        let (name, mode) = title.split_once(": ").unwrap_or((&title, ""));
        let cell = |name: &str| characteristic(profile, name).to_lowercase().replace(' ', "").replace("+0", "");
        let is_melee = profile["typeName"] == "Melee Weapon";
        let mut words = format!(
            "{} attacks, hit {}, wound {}, rend {}, damage {}, {}",
            cell("Atk"),
            cell("Hit"),
            cell("Wnd"),
            cell("Rnd").parse().unwrap_or(0),
            cell("Dmg"),
            if is_melee { "melee" } else { "shooting" }
        );
        if !speller.reads(Role::Attacker, &words) {
            part.ignore(format!("{title} (its stats cannot be used)"));
            continue;
        }
        for ability in characteristic(profile, "Ability").to_lowercase().split(',').take(MOST_ABILITIES) {
            let ability = ability.replace(['*', '^'], "").replace(['(', ')'], " ");
            let ability = Vec::from_iter(ability.split_whitespace()).join(" ");
            if ability.len() > 1 && !HARMLESS.iter().any(|harmless| ability.starts_with(harmless)) {
                match speller.spelling(Role::Attacker, &ability) {
                    Some(word) => words += &format!(", {word}"),
                    None => part.ignore(format!("{ability} on {name}")),
                }
            }
        }
        let range = cell("Rng").trim_end_matches('"').parse().ok();
        let weapon = Weapon { mode: mode.to_owned(), range, ..Weapon::single(name, words) };
        part.carry(if is_melee { Use::ExtraAttacks } else { Use::Gun }, vec![weapon]);
    }
}

/// One that is not passive has to be used, and so is a switch.
pub fn abilities(selection: &Value) -> Vec<Text> {
    let profiles = children(selection, "profiles");
    let weapon = (selection["type"] == "upgrade" && profiles.iter().any(is_weapon)).then(|| text(&selection["name"]));
    let read = |profile: &Value| {
        let cells =
            children(profile, "characteristics").iter().filter(|it| it["name"] == "Declare" || it["name"] == "Effect");
        Text {
            title: text(&profile["name"]),
            prose: Vec::from_iter(cells.map(|cell| raw(&cell["$text"]).trim())).join("\n"),
            timing: characteristic(profile, "Timing"),
            is_mode: profile["typeName"] != "Ability (Passive)",
            is_stat: false,
            weapon: weapon.clone(),
        }
    };
    let is_ability = |profile: &&Value| {
        raw(&profile["typeName"]).starts_with("Ability") && !OF_KEYWORDS.iter().any(|name| profile["name"] == *name)
    };
    profiles.iter().filter(is_ability).map(read).collect()
}

pub fn army_rules(selection: &Value, is_setting: bool) -> Vec<Text> {
    if is_setting { abilities(selection) } else { Vec::new() }
}

pub fn finish(kit: &mut Kit, makeup: &Makeup, speller: &mut Speller) {
    (kit.guns, kit.noun) = (Guns::All, Some(["model", "models"].map(str::to_owned)));
    // A manifestation has its stats under another name.
    let of_unit = || children(makeup.all[0], "profiles").iter().find(|it| it["typeName"] == "Manifestation");
    for group in &makeup.groups {
        let profile = group.selections.iter().chain(&makeup.all).flat_map(|it| stats(it)).next().or_else(of_unit);
        let model = profile.and_then(|profile| {
            let (wounds, save) = (characteristic(profile, "Health").parse().ok()?, characteristic(profile, "Save"));
            let save = if save.len() == 2 { format!("save {save}, ") } else { String::new() };
            let defence = Some(format!("{save}health {wounds}")).filter(|words| speller.reads(Role::Target, words))?;
            Some(Model { defence: Some(defence), wounds })
        });
        kit.parts[makeup.place_of(group.model)].model = Some(model.unwrap_or_default());
    }

    let keywords = kit.parts[0].keywords.clone();
    // The `5` of `ward (5+)`, and the `8` of `champion (1/8)`.
    let numbered = |name: &str| {
        let own = keywords.iter().map(|it| names::words(it)).find(|words| {
            words.first().is_some_and(|it| it == name) && words.iter().skip(1).all(|it| it.parse::<u32>().is_ok())
        })?;
        Some(own.last()?.parse::<u32>().ok())
    };
    let has = |name: &str| keywords.iter().any(|own| own == name) || numbered(name).is_some();
    kit.traits = Keyword::ALL.iter().map(|(_, name)| *name).filter(|name| has(name)).map(str::to_owned).collect();
    kit.parts[0].keywords.extend(kit.traits.clone());
    kit.traits
        .extend(numbered("ward").flatten().and_then(|roll| speller.spelling(Role::Target, &format!("ward {roll}+"))));
    if has("beast") {
        let weapons = kit.parts.iter_mut().flat_map(|part| &mut part.weapons).flat_map(|weapon| &mut weapon.modes);
        weapons.for_each(|weapon| weapon.words += ", beast");
    }
    if let Some(among) = numbered("champion") {
        kit.champion = Some((kit.parts.len(), among.unwrap_or(u32::MAX)));
        kit.parts.push(Part::named(CHAMPION));
    }
    let ability = Ability::new(CHAMPION, vec![Effect::giving(Role::Attacker, "champion".to_owned(), Vec::new())]);
    for part in kit.parts.iter_mut().filter(|part| part.name == CHAMPION) {
        part.abilities.push(ability.clone());
    }
}
