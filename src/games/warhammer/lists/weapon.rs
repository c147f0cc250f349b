//! From a weapon's profiles to the words of a line.

use serde_json::Value;

use crate::lists::prose::PERMISSIONS;
use crate::lists::roster::{Speller, characteristic};
use crate::lists::text;
use crate::units::ability::Role;
use crate::units::kit::{Part, Use};
use crate::units::names;
use crate::units::stored::Weapon;

/// The openings of the keywords that go into a line as they are.
const APPLIED: &str = "anti-,blast,cleave,devastating wounds,hazardous,heavy,ignores cover,lance,lethal hits,melta,\
    one shot,precision,psychic,rapid fire,sustained hits,torrent,twin";
const MAX_KEYWORDS: usize = 20;

/// Whether `name`, in lower case, is that of one of the core rules for weapons.
pub fn is_keyword(name: &str) -> bool {
    name == "anti"
        || PERMISSIONS.contains(&name)
        || APPLIED.split(',').any(|opening| name.strip_prefix(opening).is_some_and(is_its_value))
}

fn is_its_value(rest: &str) -> bool {
    !rest.starts_with(' ') || rest.contains(char::is_numeric) || rest == " x"
}

/// Profiles named `weapon - mode` are one weapon's alternatives.
pub fn arm(part: &mut Part, profiles: &[&Value], speller: &mut Speller) {
    let (by_roll, picked): (Vec<&Value>, Vec<&Value>) = profiles.iter().partition(|it| is_picked_by_a_die(it));
    if !by_roll.is_empty() {
        part.ignore(format!("{} (left out, since a die picks its profile)", part.name));
    }
    for profile in picked {
        if let Some((kind, modes)) = modes(profile, part, speller) {
            part.carry(kind, modes);
        }
    }
    for weapon in part.weapons.iter_mut().filter(|weapon| weapon.modes.iter().all(|mode| mode.on_request)) {
        weapon.modes.iter_mut().for_each(|mode| mode.on_request = false);
    }
}

fn modes(profile: &Value, part: &mut Part, speller: &mut Speller) -> Option<(Use, Vec<Weapon>)> {
    let mut reads = |words: &str| speller.reads(Role::Attacker, words);
    let mut weapon = named(&part.name, &text(&profile["name"]));
    let is_melee = profile["typeName"] == "Melee Weapons";
    let mut keywords: Vec<String> = Vec::new();
    for keyword in characteristic(profile, "Keywords").to_lowercase().split(',').take(MAX_KEYWORDS) {
        let keyword = keyword.trim_matches(|c: char| " []*^".contains(c)).to_owned();
        if keyword.len() > 1 && !keywords.contains(&keyword) {
            keywords.push(keyword);
        }
    }
    let has = |keyword: &str| keywords.iter().any(|own| own == keyword);
    let Some(stats) = stats(profile, is_melee, has("torrent")).filter(|stats| reads(stats)) else {
        part.ignore(format!("{} (its stats cannot be used)", weapon.title()));
        return None;
    };
    let kind = match is_melee {
        true if has("extra attacks") => Use::ExtraAttacks,
        true => Use::Melee,
        false if has("pistol") || has("close-quarters") => Use::Pistol,
        false => Use::Gun,
    };
    (weapon.words, weapon.on_request) = (stats, has("hazardous"));
    weapon.range = characteristic(profile, "Range").trim_end_matches(|c: char| !c.is_ascii_digit()).parse().ok();

    // An ability that holds except against some keywords, with those keywords.
    let mut exception = None;
    // In a line, `indirect` says that the target is out of sight, so that keyword is left out with the others.
    for keyword in keywords.iter().filter(|it| !PERMISSIONS.contains(&it.as_str()) && *it != "torrent") {
        let is_known = APPLIED.split(',').any(|opening| keyword.starts_with(opening));
        let words = keyword.replace(':', "");
        match keyword.split_once(": non-") {
            Some((ability, spared)) if is_known && exception.is_none() && reads(ability) => {
                exception = Some((ability, names::words(spared)));
            }
            _ if is_known && reads(&words) => weapon.words += &format!(", {words}"),
            _ => part.ignore(format!("{keyword} on {}", weapon.name)),
        }
    }
    let Some((ability, spared)) = exception else { return Some((kind, vec![weapon])) };
    let words = format!("{}, {ability}", weapon.words);
    Some((kind, vec![Weapon { words, not_against: spared, ..weapon.clone() }, weapon]))
}

/// Such a profile opens with its rolls: `1-2 Bubble gun`.
fn is_picked_by_a_die(profile: &Value) -> bool {
    let name = text(&profile["name"]);
    let opening = name.trim_start_matches(|c: char| !c.is_alphanumeric()).as_bytes();
    matches!(opening, [b'1'..=b'6', b'-', b'1'..=b'6', b' ' | b':' | b')', ..] | [b'1'..=b'6', b'+' | b':', b' ', ..])
}

/// Takes apart a name such as `➤ Hammer - Hunter (Hunter: MONSTER/VEHICLE)`.
fn named(selection: &str, profile: &str) -> Weapon {
    let (title, limit) = profile.split_once("(Hunter:").unwrap_or((profile, ""));
    let bare = title.trim_start_matches(|c: char| !c.is_alphanumeric()).trim_end();
    let (name, mode) = match bare.rsplit_once(" - ") {
        Some(parts) => parts,
        None if !title.starts_with(char::is_alphanumeric) => (selection, bare),
        None => (bare, ""),
    };
    Weapon { mode: mode.to_owned(), only_against: names::words(limit), ..Weapon::single(name, String::new()) }
}

fn stats(profile: &Value, is_melee: bool, is_torrent: bool) -> Option<String> {
    let cell = |name: &str| characteristic(profile, name).to_lowercase().replace(' ', "");
    let whole = |name: &str| cell(name).trim_matches(['+', '-']).parse::<u32>().ok();
    let roll = |name: &str| {
        let roll = cell(name);
        (!roll.is_empty() && roll.chars().all(|c| c.is_ascii_digit() || "d+".contains(c))).then_some(roll)
    };
    let skill = if is_melee { "WS" } else { "BS" };
    let (hit, last) = match whole(skill) {
        Some(roll) if !is_torrent => (format!(" {skill}{roll}+"), ""),
        _ if !is_torrent && cell(skill) != "n/a" => return None,
        _ => (String::new(), if is_melee { ", torrent, melee" } else { ", torrent" }),
    };
    let ap = if cell("AP") == "-" { 0 } else { whole("AP")? };
    let ap = if ap == 0 { "AP0".to_owned() } else { format!("AP-{ap}") };
    Some(format!("A{}{hit} S{} {ap}, damage {}{last}", roll("A")?.to_uppercase(), whole("S")?, roll("D")?))
}
