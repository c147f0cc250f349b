//! Rosters from New Recruit and BattleScribe, which share one tree: forces hold selections, which hold more.

mod abilities;
mod defence;
mod loadout;
mod models;
mod saves;
mod selection;
mod unit;
mod weapon;

use std::collections::HashSet;
use std::sync::LazyLock;

use serde_json::Value;

use self::abilities::{Owner, Text};
use self::unit::Printing;
use super::LISTING;
use super::data::EDITIONS;
use super::words::{GRAMMAR, Keyword};
use crate::exact::Budget;
use crate::line::{Cause, Refusal, quote};
use crate::lists::{Datasheet, Document, FOR_OTHER_GAMES, Importer, MAX_UNITS, at_most, children, text};
use crate::units::ability::Ability;
use crate::units::names;
use crate::units::stored::Army;

pub static IMPORTER: Importer = Importer {
    game: &LISTING,
    takes: "a `.ros`, `.rosz` or JSON export from New Recruit or BattleScribe",
    read,
    melee_words: &["melee", "charged"],
    for_one_weapon: &["reroll one hit", "reroll one wound", "reroll one damage"],
    needed_by_all: &["stealth"],
    attacks_again: None,
    datasheet: Some(|| &DATASHEET),
};

static DATASHEET: LazyLock<Datasheet> = LazyLock::new(|| {
    let [attack, target] =
        [&GRAMMAR.attack.lexicon, &GRAMMAR.target.lexicon].map(|lexicon| |text| lexicon.example(text));
    Datasheet {
        attacks: attack("A1"),
        more_attacks: ["+1 attack", "-1 attack", "rapid fire 1"].map(attack).into(),
        scaled_attacks: ["blast", "cleave 1"].map(attack).into(),
        melee_signs: ["WS3+", "melee"].map(attack).into(),
        distance: attack("range 24"),
        range: ["half range", "long range"].map(attack),
        movement: ["stationary", "moved"].map(attack),
        charge: ["charged", "did not charge"].map(attack),
        hazardous: attack("hazardous"),
        hazard: |edition| (EDITIONS[edition].hazard.fails_on, EDITIONS[edition].hazard.harm()),
        models: target("1 model"),
        wounds: target("W1"),
        wounds_left: target("1 wound left"),
        wounds_lost: target("1 wound lost"),
        cover: target("cover"),
        keywords_in: |word| word.terms().map(Keyword::name).collect(),
    }
});

const SYSTEMS: [(&str, &str, &str); 2] =
    [("sys-352e-adc2-7639-d6a9", "40,000 10th", "40k 10e"), ("sys-352e-adc2-7639-d610", "40,000 11th", "40k 11e")];
const MOST_LINKS: usize = 4;
const MOST_ARMY_RULES: usize = 200;
const STEPS: &str = "Build or open it for 10th or 11th edition in New Recruit, choose Export, then `.rosz` or JSON, \
    and import that file. A roster saved by BattleScribe works too.";

fn read(document: &Document, budget: &Budget) -> Option<Result<Army, Refusal>> {
    match document {
        Document::Tree(tree) => tree.get("roster").map(|roster| army(roster, tree, budget)),
        Document::Text(text) => is_text_export(text)
            .then(|| Err(Cause::Unreadable.because("This is a 40k list as text, which has no stats.", STEPS))),
    }
}

fn is_text_export(text: &str) -> bool {
    let signs = "warlord\n|warlord,|battleline|other datasheets|detachment|strike force|faction keyword:|epic hero";
    let text = text.to_lowercase().replace('\r', "") + "\n";
    signs.split('|').any(|sign| text.contains(sign))
}

/// ListForge names its game beside the roster, with no edition, and the names of the stats tell that.
fn game(roster: &Value, file: &Value, units: &[&Value]) -> Result<&'static str, Refusal> {
    let said = |key: &str| text(roster.get(key).unwrap_or(&file[key]));
    let (id, system) = (said("gameSystemId"), said("gameSystemName"));
    if let Some((_, _, game)) = SYSTEMS.iter().find(|(known, title, _)| *known == id || system.contains(title)) {
        return Ok(game);
    }
    let profiles = || units.iter().flat_map(|unit| selection::subtree(unit)).flat_map(selection::stats);
    let has_stat = |name: &str| profiles().flat_map(|it| children(it, "characteristics")).any(|it| it["name"] == name);
    let names_no_edition = ["", "warhammer40000", "warhammer40k"].contains(&names::squeezed(&system).as_str());
    if names_no_edition && has_stat("T") && (has_stat("InSv") || has_stat("SV")) {
        return Ok(if has_stat("InSv") { "40k 11e" } else { "40k 10e" });
    }
    let problem = match names_no_edition {
        true => "This roster names no game and edition, and has no stats that I know.".to_owned(),
        false => format!("This roster is for {}, which I cannot import.", quote(&system)),
    };
    Err(Cause::Unreadable.because(problem, if system.contains("40") { STEPS } else { FOR_OTHER_GAMES }))
}

fn army(roster: &Value, file: &Value, budget: &Budget) -> Result<Army, Refusal> {
    let forces = forces(roster);
    let (selections, settings): (Vec<&Value>, Vec<&Value>) =
        forces.iter().flat_map(|force| children(force, "selections")).partition(|it| selection::is_unit(it));
    at_most(MAX_UNITS, selections.len(), "units")?;
    let game = game(roster, file, &selections)?;
    let mut reader = weapon::Reader::new(game, budget);
    // BattleScribe names no builder, and cannot apply one selection's bonus to another's profile.
    let has_lasting_bonuses = roster.get("generatedBy").is_some() || roster.get("battleScribeVersion").is_none();
    let mut units = Vec::new();
    for selection in &selections {
        let printing = Printing { has_lasting_bonuses, is_attached: attachments(selection).next().is_some() };
        units.push(unit::read(selection, printing, &mut reader, budget)?);
    }
    if units.iter().all(|unit| unit.profiles.is_empty() && unit.weapons().next().is_none()) {
        return Err(Cause::Unreadable.because("This roster has no units with stats.", STEPS));
    }

    names::give_handles(&mut units);
    for (leader, selection) in selections.iter().enumerate() {
        for link in attachments(selection) {
            let led = selections.iter().position(|other| text(&other["id"]) == text(&link["to"]));
            if let Some(led) = led.filter(|&led| led != leader) {
                let handle = units[leader].handle.clone();
                units[led].led_by.push(handle);
            }
        }
        let texts: Vec<Text> = selection::subtree(selection).into_iter().flat_map(abilities::printed).collect();
        let bodyguards = units.iter().filter(|unit| texts.iter().any(|text| text.may_lead(&unit.name)));
        units[leader].can_lead = bodyguards.map(|unit| unit.handle.clone()).collect();
    }

    let settings = settings.into_iter().flat_map(selection::subtree);
    let of_units = selections.iter().flat_map(|it| selection::subtree(it)).filter(|it| it["type"] != "upgrade");
    let texts = settings.clone().flat_map(abilities::printed);
    let texts = texts.chain(forces.into_iter().chain(settings).chain(of_units).flat_map(abilities::rules));
    let abilities = army_rules(texts, has_lasting_bonuses, &mut reader)?;
    Ok(Army { title: text(&roster["name"]), game: game.to_owned(), units, abilities, ..Army::default() })
}

fn attachments(leader: &Value) -> impl Iterator<Item = &Value> {
    let links = children(leader, "associations").iter().take(MOST_LINKS);
    links.filter(|link| ["Leading", "Supporting"].contains(&text(&link["name"]).as_str()))
}

fn army_rules(
    texts: impl Iterator<Item = Text>,
    has_lasting_bonuses: bool,
    reader: &mut weapon::Reader,
) -> Result<Vec<Ability<String>>, Refusal> {
    let (mut titles, mut rules) = (HashSet::new(), Vec::new());
    for text in texts.filter(|text| text.is_of_army()) {
        if titles.insert(text.title.to_lowercase()) {
            at_most(MOST_ARMY_RULES, titles.len(), "army rules")?;
            let owner =
                Owner { covers: None, profiles_called: &|_| Vec::new(), has_lasting_bonuses, is_attached: false };
            rules.extend(text.read(owner, &[], reader));
        }
    }
    Ok(rules)
}

/// A force may hold more.
fn forces(parent: &Value) -> Vec<&Value> {
    children(parent, "forces").iter().flat_map(|force| std::iter::once(force).chain(forces(force))).collect()
}
