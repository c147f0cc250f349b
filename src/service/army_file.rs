//! From a file to the lists in it: a builder's export, or our own. `docs/armies.md` gives the format of ours.

use std::sync::Arc;

use serde::Deserialize;
use serde_json::value::RawValue;
use serde_json::{Value, json};

use super::builders;
use crate::exact::Budget;
use crate::games::game_of_list;
use crate::line::{Cause, MAX_LINE_CHARS, PresetName, Refusal, one_line, quote};
use crate::lists::{Document, MAX_UNITS, at_most, file_text, require_few_parts};
use crate::report::Attachment;
use crate::units::ability::Ability;
use crate::units::catalogue::Catalogue;
use crate::units::stored::{Army, Unit};

const FORMAT: &str = "dicewise-armies";
const VERSION: u64 = 2;
const MAX_STORED_BYTES: usize = 256 << 10;
const MAX_TEXT_CHARS: usize = 120;
/// Counting each profile, and each time that it is among a model's alternatives.
const MAX_WEAPONS: usize = 500;
/// No shelf holds more.
const MAX_LISTS: usize = 50;
const MAX_LEADERS: usize = 4;
/// Of one unit, or of the army. Each is tried on every weapon.
const MAX_EFFECTS: usize = 300;

pub fn write<'a>(armies: impl IntoIterator<Item = &'a Army>) -> Attachment {
    let file = json!({"format": FORMAT, "version": VERSION, "armies": Vec::from_iter(armies)});
    Attachment { name: "armies.json", bytes: format!("{file}\n").into_bytes() }
}

/// The lists of a file, each fit to store.
#[derive(Debug, PartialEq)]
pub struct Upload {
    pub armies: Vec<Army>,
    /// Whether the player gave the name, and so means to replace any list that has it.
    pub is_named: bool,
    /// What a catalogue did not have, and what had to be assumed.
    pub notes: Vec<String>,
}

/// Our own file. Its lists are read one by one, so that the limits hold for each and not for them all.
#[derive(Deserialize)]
struct Exported<'a> {
    format: &'a str,
    #[serde(default)]
    version: Value,
    #[serde(borrow, default)]
    armies: Vec<&'a RawValue>,
}

pub fn read(
    bytes: &[u8],
    name: Option<&str>,
    catalogues: &[Arc<Catalogue>],
    budget: &Budget,
) -> Result<Upload, Refusal> {
    let text = file_text(bytes)?;
    let (mut armies, notes) = match serde_json::from_str::<Exported>(&text) {
        Ok(file) if file.format == FORMAT => (exported(&file)?, Vec::new()),
        _ => builders::army(&Document::parse(&text)?, catalogues, budget).map(|(army, notes)| (vec![army], notes))?,
    };
    match (name, &mut armies[..]) {
        (_, []) => return Err(Cause::Unreadable.because("The file holds no list.", "Import another.")),
        (None, _) => {}
        (Some(name), [only]) => only.name = list_name(name)?.as_str().to_owned(),
        (Some(_), _) => return Err(Cause::Ambiguous.because("The file holds several lists.", "Leave out the name.")),
    }
    for army in &mut armies {
        (army.title, army.stats_from) = (one_short_line(&army.title), one_short_line(&army.stats_from));
        army.units.iter_mut().for_each(tidy);
        for ability in army.units.iter_mut().flat_map(|unit| &mut unit.abilities).chain(&mut army.abilities) {
            (ability.name, ability.mode_of) = (one_short_line(&ability.name), one_short_line(&ability.mode_of));
        }
        check(army)?;
    }
    Ok(Upload { armies, is_named: name.is_some(), notes })
}

/// A list's name as it is typed, which may have spaces.
pub fn list_name(typed: &str) -> Result<PresetName, Refusal> {
    PresetName::new(&one_line(typed).replace(' ', "-"))
        .map_err(|refusal| Refusal { problem: format!("{} cannot be a list's name.", quote(typed)), ..refusal })
}

fn exported(file: &Exported) -> Result<Vec<Army>, Refusal> {
    let is_first_version = file.version == 1;
    if file.version != VERSION && !is_first_version {
        let problem = format!("The file is version {}, and this Dicewise reads up to {VERSION}.", quote(&file.version));
        return Err(Cause::Unreadable.because(problem, "Upgrade Dicewise to import it."));
    }
    at_most(MAX_LISTS, file.armies.len(), "lists")?;
    let mut armies = Vec::new();
    for (number, json) in (1..).zip(&file.armies) {
        require_few_parts(json.get())?;
        let army: Army = serde_json::from_str(json.get())
            .map_err(|_| not_as_exported(format!("list {number} has a key or a value that does not belong")))?;
        at_most(MAX_UNITS, army.units.len(), "units")?;
        armies.push(Army { lacks_abilities: army.lacks_abilities || is_first_version, ..army });
    }
    Ok(armies)
}

fn not_as_exported(fault: String) -> Refusal {
    Cause::Unreadable.because(format!("The file has a fault: {fault}."), "Use one as `army export` writes it.")
}

fn one_short_line(name: &str) -> String {
    one_line(&name.chars().take(MAX_TEXT_CHARS).collect::<String>())
}

/// Keeps each name from the file to one short line.
fn tidy(unit: &mut Unit) {
    let weapons = unit.ranged.iter_mut().chain(&mut unit.melee).flatten().flatten();
    let names = weapons.flat_map(|weapon| [&mut weapon.name, &mut weapon.mode]);
    for name in names.chain(&mut unit.ignored).chain([&mut unit.name]) {
        *name = one_short_line(name);
    }
}

pub fn check(army: &Army) -> Result<(), Refusal> {
    let is_name = |name: &str| PresetName::new(name).is_ok_and(|read| read.as_str() == name);
    if army.units.is_empty() {
        return Err(
            Cause::Unreadable.because("The list has no units.", "Add some in its builder, and export it again.")
        );
    }
    at_most(MAX_UNITS, army.units.len(), "units")?;
    at_most(MAX_STORED_BYTES >> 10, army.json().len() >> 10, "KiB of stats and names")?;
    if !is_name(&army.name) || game_of_list(&army.game).is_none() {
        return Err(not_as_exported(format!(
            "{} for {} is no list's name and game",
            quote(&army.name),
            quote(&army.game)
        )));
    }
    let effects = |abilities: &[Ability<String>]| abilities.iter().map(|it| it.effects.len().max(1)).sum::<usize>();
    at_most(MAX_EFFECTS, effects(&army.abilities) + army.adjustment.scoped.len(), "effects of army rules")?;
    for (place, unit) in army.units.iter().enumerate() {
        at_most(
            MAX_EFFECTS,
            effects(&unit.abilities) + unit.adjustment.scoped.len(),
            "effects of one unit's abilities",
        )?;
        at_most(MAX_WEAPONS, unit.weapons().count(), "weapon profiles in one unit")?;
        at_most(MAX_LEADERS, unit.led_by.len().max(unit.adjustment.led_by.len()), "leaders on one unit")?;
        if !is_name(&unit.handle) || army.units[..place].iter().any(|earlier| earlier.handle == unit.handle) {
            return Err(not_as_exported(format!("{} cannot be the handle of unit {}", quote(&unit.handle), place + 1)));
        }
        let lists = [&unit.profiles, &unit.traits, &unit.adjustment.attack, &unit.adjustment.target];
        let mut words = unit.weapons().map(|weapon| weapon.words.clone()).chain(lists.map(|list| list.join(", ")));
        let is_plain = |c: char| c.is_alphanumeric() || " ,+-/'\"".contains(c);
        if let Some(words) = words.find(|words| words.len() > MAX_LINE_CHARS || !words.chars().all(is_plain)) {
            let problem = format!("{} cannot be kept with {}.", quote(words), quote(&unit.name));
            return Err(Cause::Unreadable.because(problem, "Use a few plain words, with no preset, range or label."));
        }
    }
    Ok(())
}
