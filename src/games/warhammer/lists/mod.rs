//! Rosters from New Recruit and BattleScribe, which share one tree: forces hold selections, which hold more.

mod defence;
mod loadout;
mod saves;
mod selection;
mod unit;
mod weapon;

use serde_json::Value;

use super::LISTING;
use crate::exact::Budget;
use crate::line::{Cause, Refusal, quote};
use crate::lists::{Document, FOR_OTHER_GAMES, Importer, MAX_UNITS, at_most, children, text};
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
};

const SYSTEMS: [(&str, &str, &str); 2] =
    [("sys-352e-adc2-7639-d6a9", "40,000 10th", "40k 10e"), ("sys-352e-adc2-7639-d610", "40,000 11th", "40k 11e")];
const MOST_LINKS: usize = 4;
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
    let mut selections = Vec::new();
    gather_units(roster, &mut selections);
    at_most(MAX_UNITS, selections.len(), "units")?;
    let game = game(roster, file, &selections)?;
    let mut reader = weapon::Reader::new(game, budget);
    let mut units = selections.iter().map(|it| unit::read(it, &mut reader, budget)).collect::<Result<Vec<_>, _>>()?;
    if units.iter().all(|unit| unit.profiles.is_empty() && unit.weapons().next().is_none()) {
        return Err(Cause::Unreadable.because("This roster has no units with stats.", STEPS));
    }

    names::give_handles(&mut units);
    for (leader, selection) in selections.iter().enumerate() {
        for link in children(selection, "associations").iter().take(MOST_LINKS) {
            let is_attached = ["Leading", "Supporting"].contains(&text(&link["name"]).as_str());
            let led = selections.iter().position(|other| text(&other["id"]) == text(&link["to"]));
            if let Some(led) = led.filter(|&led| is_attached && led != leader) {
                let handle = units[leader].handle.clone();
                units[led].led_by.push(handle);
            }
        }
    }
    Ok(Army { title: text(&roster["name"]), game: game.to_owned(), units, ..Army::default() })
}

/// The other selections of a force are its settings.
fn gather_units<'a>(parent: &'a Value, units: &mut Vec<&'a Value>) {
    for force in children(parent, "forces") {
        units.extend(children(force, "selections").iter().filter(|selection| selection::is_unit(selection)));
        gather_units(force, units);
    }
}
