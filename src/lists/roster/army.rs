//! A whole roster that holds its own stats.

use std::collections::HashSet;

use serde_json::Value;

use super::kit::{army_rules, kit};
use super::selection::{Makeup, count, is_unit, is_weapon, stats, subtree};
use super::speller::Speller;
use super::system::{Printing, System};
use crate::exact::{Budget, MILLISECOND};
use crate::line::{Cause, Refusal};
use crate::lists::Document;
use crate::lists::document::{MAX_UNITS, children, number, text};
use crate::units::kit::{Group, Kit, Loadout, at_most};
use crate::units::names;
use crate::units::stored::{Army, Unit};

/// Age of Sigmar has these as units, though they are no part of an army.
const SCENERY: [&str; 2] = ["faction terrain", "manifestation"];
const MOST_LINKS: usize = 4;
const MOST_ARMY_RULES: usize = 200;
const MAX_SELECTIONS: usize = 500;
const MAX_PROFILES: usize = 1_000;
/// Reading one profile or rule for one model.
const PART_WORK: u64 = MILLISECOND / 200;

/// A force may hold more.
pub fn forces(parent: &Value) -> Vec<&Value> {
    children(parent, "forces").iter().flat_map(|force| std::iter::once(force).chain(forces(force))).collect()
}

/// The roster of `document`, if it is of the game system with that `id`, or with a name that has `title` in it. ListForge
/// names its game beside the roster.
pub fn of_game<'a>(document: &'a Document, id: &str, title: &str) -> Option<&'a Value> {
    let Document::Tree(file) = document else { return None };
    file.get("roster").filter(|_| said(file, "gameSystemId") == id || said(file, "gameSystemName").contains(title))
}

fn said(file: &Value, key: &str) -> String {
    text(file["roster"].get(key).unwrap_or(&file[key]))
}

/// The game that `file` names, unless that is nothing, or only 40k with no edition.
pub fn system_named(file: &Value) -> Option<String> {
    Some(said(file, "gameSystemName"))
        .filter(|it| !["", "warhammer40000", "warhammer40k"].contains(&names::squeezed(it).as_str()))
}

/// What `selections` cost together.
pub fn points(selections: &[&Value]) -> u32 {
    let costs = selections.iter().flat_map(|it| children(it, "costs")).filter(|cost| text(&cost["name"]) == "pts");
    costs.filter_map(|cost| number(&cost["value"])).sum::<f64>().round() as u32
}

/// The places among `units` of those that `leader` is attached to.
pub fn led_by<'a>(leader: &'a Value, units: &'a [&Value]) -> impl Iterator<Item = usize> {
    attachments(leader).filter_map(|link| units.iter().position(|unit| text(&unit["id"]) == text(&link["to"])))
}

pub fn has_stats(roster: &Value) -> bool {
    let mut selections = forces(roster).into_iter().flat_map(|force| children(force, "selections")).flat_map(subtree);
    selections.any(|it| stats(it).next().is_some() || children(it, "profiles").iter().any(is_weapon))
}

/// `game` has the edition too.
pub fn army(system: &System, game: &str, roster: &Value, budget: &Budget) -> Result<Army, Refusal> {
    let forces = forces(roster);
    let (selections, settings): (Vec<&Value>, Vec<&Value>) = forces
        .iter()
        .flat_map(|force| children(force, "selections"))
        .filter(|it| !is_scenery(it))
        .partition(|it| is_unit(it));
    at_most(MAX_UNITS, selections.len(), "units")?;
    let mut speller = Speller::new(system.listing, game, budget);
    // BattleScribe names no builder, and cannot apply one selection's bonus to another's profile.
    let has_lasting_bonuses = roster.get("generatedBy").is_some() || roster.get("battleScribeVersion").is_none();
    let printing = Printing { has_lasting_bonuses, ..Printing::default() };
    let (mut units, mut bodyguards) = (Vec::new(), Vec::new());
    for selection in &selections {
        let printing = Printing { is_attached: attachments(selection).next().is_some(), ..printing };
        let (kit, unit) = unit(system, selection, printing, &mut speller, budget)?;
        units.push(unit);
        bodyguards.push(kit.bodyguards);
    }
    names::give_handles(&mut units);
    names::give_bodyguards(&mut units, &bodyguards);
    for (leader, selection) in selections.iter().enumerate() {
        for led in led_by(selection, &selections).filter(|&led| led != leader) {
            let handle = units[leader].handle.clone();
            units[led].led_by.push(handle);
        }
    }

    let of_settings = settings.into_iter().flat_map(subtree).flat_map(|it| (system.army_rules)(it, true));
    let of_units = selections.iter().flat_map(|it| subtree(it)).filter(|it| it["type"] != "upgrade");
    let texts = of_settings.chain(forces.into_iter().chain(of_units).flat_map(|it| (system.army_rules)(it, false)));
    let (mut titles, mut abilities) = (HashSet::new(), Vec::new());
    for text in texts {
        if titles.insert(text.title.to_lowercase()) {
            at_most(MOST_ARMY_RULES, titles.len(), "army rules")?;
            abilities.extend(army_rules(system, &text, printing, &mut speller));
        }
    }
    Ok(Army { title: text(&roster["name"]), game: game.to_owned(), units, abilities, ..Army::default() })
}

fn is_scenery(selection: &Value) -> bool {
    children(selection, "categories").iter().any(|it| SCENERY.contains(&text(&it["name"]).to_lowercase().as_str()))
}

/// Its links to the units that it is attached to.
fn attachments(leader: &Value) -> impl Iterator<Item = &Value> {
    let links = children(leader, "associations").iter().take(MOST_LINKS);
    links.filter(|link| ["Leading", "Supporting"].contains(&text(&link["name"]).as_str()))
}

fn unit(
    system: &System,
    root: &Value,
    printing: Printing,
    speller: &mut Speller,
    budget: &Budget,
) -> Result<(Kit, Unit), Refusal> {
    let all = subtree(root);
    at_most(MAX_SELECTIONS, all.len(), "selections in one unit")?;
    let parts = all.iter().map(|it| children(it, "profiles").len() + children(it, "rules").len()).sum();
    at_most(MAX_PROFILES, parts, "profiles and rules in one unit")?;
    let makeup = Makeup::of(all);
    let loadout = loadout(&makeup);
    budget
        .spend((4 * makeup.groups.len() + loadout.models().min(200) as usize) * parts, PART_WORK)
        .map_err(|_| Cause::PastLimit.because("The list would take too long to read.", "Import a smaller one."))?;
    let kit = kit(system, &makeup, printing, speller);
    kit.assembled(&loadout).map(|unit| (kit, unit))
}

fn loadout(makeup: &Makeup) -> Loadout {
    let counted = |selections: &[&Value]| Vec::from_iter(selections.iter().map(|it| (makeup.place_of(it), count(it))));
    let groups = makeup.groups.iter().map(|group| Group {
        model: makeup.place_of(group.model),
        count: group.count,
        gear: counted(&group.selections[1..]),
    });
    Loadout { points: Some(points(&makeup.all)), groups: groups.collect(), shared: counted(&makeup.shared) }
}
