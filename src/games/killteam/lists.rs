//! Rosters and the catalogue of the 2024 edition. An operative's weapons count with their rules; its abilities are named.

use serde_json::Value;

use super::LISTING;
use super::words::GRAMMAR;
use crate::exact::Budget;
use crate::line;
use crate::line::Refusal;
use crate::lists::bsdata::Compiler;
use crate::lists::order::{self, Order};
use crate::lists::roster::{self, Makeup, Speller, System, characteristic, stats};
use crate::lists::tracking::{Gauge, GaugeKind, Refresh, Tracking, levels_among};
use crate::lists::{Document, Format, Importer, Source, children, text};
use crate::units::ability::{Ability, Condition, Effect, Role, Switch};
use crate::units::kit::{Guns, Kit, Model, Part, Use};
use crate::units::stored::{Army, Weapon};

pub static IMPORTER: Importer = Importer {
    read,
    order,
    catalogues: &[Source {
        name: "killteam",
        game: GAME,
        repository: ["BSData/wh40k-killteam", "master"],
        sign: SYSTEM_ID,
        format: Format::BsData(&COMPILER),
    }],
    melee_words: &["fight"],
    tracking: &TRACKING,
    ..Importer::of(&LISTING, "a Kill Team roster from New Recruit")
};

static TRACKING: Tracking = Tracking {
    gauges: &[Gauge::new("wounds", ["{n} wounds of {full}"; 2], GaugeKind::Life, Refresh::Keeps)],
    printed: |words| Ok(levels_among(words, &GRAMMAR.target.lexicon, &[("wounds", "1 wound")])),
    extras: &[
        (line::Part::Target, "cover"),
        (line::Part::Target, "obscured"),
        (line::Part::Attack, "command reroll"),
        (line::Part::Target, "command reroll"),
    ],
    ..Tracking::NONE
};

const GAME: &str = "killteam 2024";
const SYSTEM_ID: &str = "c521-ad27-44df-f959";
const TITLE: &str = "Kill Team (2024)";
/// The openings of the weapon rules that say when or at whom a weapon is used, or what it does besides damage.
const HARMLESS: [&str; 9] = ["range", "blast", "torrent", "heavy", "limited", "silent", "seek", "stun", "psychic"];
/// An ability that has one of these may change an attack's dice.
const DICE: [&str; 7] =
    ["weapon rule", "re-roll", "attack dice", "defence dice", "dmg", "hit stat", "damage inflicted"];
const RETALIATION: &str = "Retaliation";
const MOST_RULES: usize = 12;

static SYSTEM: System = System {
    listing: &LISTING,
    arm,
    abilities: |_| Vec::new(),
    army_rules: |_, _| Vec::new(),
    reworded: str::to_owned,
    finish,
};

static COMPILER: Compiler = Compiler { faction: |file| file.trim_start_matches("2024 - "), ..Compiler::of(&SYSTEM) };

fn read(document: &Document, budget: &Budget) -> Option<Result<Army, Refusal>> {
    Some(roster::army(
        &SYSTEM,
        GAME,
        roster::of_game(document, SYSTEM_ID, TITLE).filter(|tree| roster::has_stats(tree))?,
        budget,
    ))
}

fn order(document: &Document) -> Option<Order> {
    Some(Order { game: Some(GAME), ..order::from_roster(roster::of_game(document, SYSTEM_ID, TITLE)?) })
}

/// A profile named `⌖ weapon (mode)` is one of a gun's alternatives, and `⚔` marks a melee weapon.
fn arm(part: &mut Part, profiles: &[&Value], speller: &mut Speller) {
    for profile in profiles {
        let title = text(&profile["name"]);
        let bare = title.trim_start_matches(|c: char| !c.is_alphanumeric());
        let (name, mode) = bare.strip_suffix(')').and_then(|rest| rest.rsplit_once(" (")).unwrap_or((bare, ""));
        let cell = |name: &str| characteristic(profile, name).replace(' ', "");
        let mut words = format!("{} attacks, hit {}, damage {}", cell("ATK"), cell("HIT"), cell("DMG"));
        if !title.contains(['⌖', '⚔']) || !speller.reads(Role::Attacker, &words) {
            part.ignore(format!("{bare} (its stats cannot be used)"));
            continue;
        }
        let mut on_request = false;
        for rule in characteristic(profile, "WR").to_lowercase().split(',').take(MOST_RULES) {
            // The distance before Devastating is for bystanders.
            let rule =
                rule.trim_matches([' ', '*']).trim_start_matches(|c: char| c.is_ascii_digit() || "\" ".contains(c));
            match speller.spelling(Role::Attacker, rule) {
                _ if rule == "hot" => on_request = !mode.is_empty(),
                _ if rule.len() < 2 || HARMLESS.iter().any(|harmless| rule.starts_with(harmless)) => {}
                Some(word) => words += &format!(", {word}"),
                None => part.ignore(format!("{rule} on {name}")),
            }
        }
        let weapon = Weapon { mode: mode.to_owned(), on_request, ..Weapon::single(name, words) };
        part.carry(if title.contains('⚔') { Use::Melee } else { Use::Gun }, vec![weapon]);
    }
}

fn finish(kit: &mut Kit, makeup: &Makeup, speller: &mut Speller) {
    (kit.guns, kit.always_on) = (Guns::AtMost(1), vec![Switch { name: RETALIATION.to_owned(), is_on: true }]);
    for (part, selection) in kit.parts.iter_mut().zip(&makeup.all) {
        for profile in children(selection, "profiles").iter().filter(|it| it["typeName"] == "Abilities") {
            let prose = characteristic(profile, "Ability").to_lowercase();
            if DICE.iter().any(|sign| prose.contains(sign)) {
                part.ignore(text(&profile["name"]));
            }
        }
    }
    for group in &makeup.groups {
        let Some(profile) = group.selections.iter().flat_map(|it| stats(it)).next() else { continue };
        let wounds = characteristic(profile, "Wounds").parse().unwrap_or(0);
        let defence = Some(format!("save {}, {wounds} wounds", characteristic(profile, "Save")));
        let defence = defence.filter(|words| speller.reads(Role::Target, words));
        for selection in &group.selections {
            ready_to_fight(&mut kit.parts[makeup.place_of(selection)], defence.as_ref().map(|_| wounds));
        }
        kit.parts[makeup.place_of(group.model)].model = Some(Model { defence, wounds });
    }
}

/// In a fight each side has a weapon and wounds. So a melee weapon brings its bearer's wounds, and gives its bearer, as a
/// target, its own words.
fn ready_to_fight(part: &mut Part, wounds: Option<u32>) {
    for weapon in part.weapons.iter_mut().filter(|it| it.kind == Use::Melee).flat_map(|it| &mut it.modes) {
        let giving =
            |word: &str| Effect::giving(Role::Target, word.to_owned(), vec![Condition::Melee, Condition::Named]);
        let (name, effects) =
            (format!("{RETALIATION} ({})", weapon.title()), weapon.words.split(", ").map(giving).collect());
        part.abilities.push(Ability { mode_of: RETALIATION.to_owned(), ..Ability::new(&name, effects) });
        weapon.words =
            format!("fight, {}{}", weapon.words, wounds.map(|it| format!(", {it} wounds")).unwrap_or_default());
    }
}
