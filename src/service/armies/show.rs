//! What a player is told of lists and their units.

use serde_json::{Value, json};

use crate::games::game_of_list;
use crate::muster::weapons::{gathered, narrowed};
use crate::read::Library;
use crate::report::number::{capitalised, counted};
use crate::report::{Line, Style, Text};
use crate::service::shelved::{Place, places};
use crate::store::{Owner, Shelf};
use crate::units;
use crate::units::stored::{Army, Unit, Weapon};

/// A page leaves room in a Discord message for its number.
const PAGE_CHARS: usize = 1_800;

pub fn place(owner: Owner) -> &'static str {
    match owner {
        Owner::Server(_) => "this server's lists",
        Owner::User(_) => "your personal lists",
    }
}

fn size(army: &Army) -> String {
    let points: u64 = army.units.iter().filter_map(|unit| unit.points).map(u64::from).sum();
    format!("{}, {}, {points} points", army.game, counted(army.units.len(), "unit", "units"))
}

pub fn imported(army: &Army, owner: Owner, is_replaced: bool) -> Line {
    let verb = if is_replaced { "Replaced " } else { "Imported " };
    Line::from(verb).code(&army.name).prose(format!(" in {}: {}.", place(owner), size(army))).essential()
}

pub fn renamed(Place { stored_name, name, .. }: &Place) -> Line {
    let line = Line::from("This server has its own ").code(stored_name.as_str());
    line.prose(", so here yours is ").code(name.as_str()).prose(".").essential()
}

/// A question to try, and then each unit with what is not applied to it.
pub fn first_steps(army: &Army) -> Vec<Line> {
    let attacker = army.units.iter().find(|unit| !unit.ranged.is_empty());
    let target = army.units.iter().rfind(|unit| !unit.profiles.is_empty());
    let mut lines = Vec::new();
    if let Some((attacker, target)) = attacker.zip(target) {
        let question = format!("${} vs ${}", attacker.handle, target.handle);
        lines.push(Line::from("Ask by name, as in ").code(question).prose(".").essential());
    }
    let advice = "`army show` has every unit in full, and `army adjust` adds the effect of what is not applied.";
    lines.push(Line::from(advice).essential());
    for unit in &army.units {
        let line = Line::new().code(format!("${}", unit.handle));
        lines.push(if unit.ignored.is_empty() {
            line
        } else {
            line.prose(" not applied: ").typed(unit.ignored.join(", "))
        });
    }
    lines
}

pub fn adjusted(unit: &Unit) -> Text {
    let lines = adjustments(unit);
    let state = if lines.is_empty() { " is as it was imported." } else { " is adjusted." };
    let mut text = Text::from(Line::new().code(format!("${}", unit.handle)).prose(state));
    text.extend(lines);
    text
}

fn adjustments(unit: &Unit) -> Vec<Line> {
    let own = &unit.adjustment;
    let leaders = if own.led_by.is_empty() { &unit.led_by } else { &own.led_by };
    let leaders = leaders.iter().map(|handle| format!("${handle}")).collect();
    let rows =
        [("- Added to its attacks: ", &own.attack), ("- Added as a target: ", &own.target), ("- Led by ", &leaders)];
    let rows = rows.into_iter().filter(|(_, words)| !words.is_empty());
    rows.map(|(label, words)| Line::from(label).code(words.join(", "))).collect()
}

/// Keeps each of `blocks` whole, on as few pages as it can. There is always one.
fn pages(blocks: impl IntoIterator<Item = Vec<Line>>) -> Vec<Text> {
    let (mut pages, mut page, mut used) = (Vec::new(), Text::default(), 0);
    for block in blocks {
        let length = |line: &Line| Text::from(line.clone()).render(Style::Markdown).len() + 1;
        let chars: usize = block.iter().map(length).sum();
        if used > 0 && used + chars > PAGE_CHARS {
            pages.push(std::mem::take(&mut page));
            used = 0;
        }
        page.extend(block);
        used += chars;
    }
    pages.push(page);
    pages
}

pub fn list(shelves: &[Shelf], library: &Library) -> Vec<Text> {
    let mut lines = Vec::new();
    for lists in places(shelves).chunk_by(|a, b| a.shelf.owner == b.shelf.owner) {
        lines.push(Line::new().strong(capitalised(place(lists[0].shelf.owner))));
        for Place { stored_name, name, .. } in lists {
            let Some(list) = library.lists().iter().find(|list| list.name == name.as_str()) else { continue };
            let line = Line::new().code(name.as_str()).prose(format!(" {}", size(&list.roster.army)));
            lines.push(match name != *stored_name {
                true => line.prose(" (").code(stored_name.as_str()).prose(" outside this server)"),
                false => line,
            });
        }
    }
    if lines.is_empty() {
        lines.push("There are no lists yet. `army import` adds one.".into());
    }
    pages(lines.into_iter().map(|line| vec![line]))
}

pub fn show(owner: Owner, army: &Army) -> Vec<Text> {
    let title = Line::new().code(&army.name).prose(format!(", from {}: {}.", place(owner), size(army)));
    pages([vec![title]].into_iter().chain(army.units.iter().map(in_full)))
}

fn in_full(unit: &Unit) -> Vec<Line> {
    let points = unit.points.map(|points| format!(", {points} points")).unwrap_or_default();
    let mut lines = vec![Line::new().code(format!("${}", unit.handle)).prose(" ").typed(&unit.name).prose(points)];
    lines.extend(target(unit).map(|words| Line::from("- Target: ").code(words)));
    for (label, choices) in [("Ranged", &unit.ranged), ("Melee", &unit.melee)] {
        // A weapon can be in several of one choice's ways.
        let carried = choices.iter().flat_map(|choice| {
            let mut weapons: Vec<Weapon> = choice.concat();
            let mut seen = std::collections::HashSet::new();
            weapons.retain(|weapon| seen.insert(weapon.clone()));
            weapons
        });
        let mut all: Vec<Weapon> = Vec::new();
        for weapon in carried {
            match all.iter_mut().find(|known| (known.title(), &known.words) == (weapon.title(), &weapon.words)) {
                Some(known) => known.count = known.count.saturating_add(weapon.count),
                None => all.push(weapon),
            }
        }
        for weapon in all {
            let line = Line::from(format!("- {label}: {} × ", weapon.count)).typed(weapon.title());
            lines.push(line.typed(condition(&weapon)).prose(" ").code(weapon.words));
        }
    }
    lines.extend(adjustments(unit));
    if !unit.ignored.is_empty() {
        lines.push(Line::from("- Not applied: ").typed(unit.ignored.join(", ")));
    }
    lines
}

fn condition(weapon: &Weapon) -> String {
    match (&weapon.only_against[..], &weapon.not_against[..]) {
        _ if weapon.on_request => ", if asked for".to_owned(),
        ([], []) => String::new(),
        ([], spared) => format!(", except against {}", spared.join("/")),
        (prey, _) => format!(", against {}", prey.join("/")),
    }
}

fn target(unit: &Unit) -> Option<String> {
    let profiles = unit.profiles.join(" plus ");
    (!profiles.is_empty()).then(|| [&[profiles], &unit.traits[..]].concat().join(", "))
}

/// With no target to choose by, each choice is made its first way.
fn attack(army: &Army, unit: &Unit, is_melee: bool) -> Option<String> {
    let (game, edition) = game_of_list(&army.game)?;
    let read = units::Unit::read(unit, &army.adjustment, game.tables()?, edition).ok()?;
    let ways = narrowed(if is_melee { &read.melee } else { &read.ranged }, &[], &|_| false);
    let weapons = gathered(ways.iter().flat_map(|choice| choice[0].clone()), |a, b| a.words == b.words);
    let written = |weapon: &units::Weapon| {
        let count = if weapon.count == 1 { String::new() } else { format!("{}x ", weapon.count) };
        let name = weapon.short_name().filter(|_| weapons.len() > 1).map(|name| format!("named \"{name}\""));
        count
            + &[std::slice::from_ref(&weapon.spelled), &unit.adjustment.attack[..], name.as_slice()].concat().join(", ")
    };
    let written: Vec<String> = weapons.iter().map(written).collect();
    (!written.is_empty()).then(|| format!("{} {}", army.game, written.join(" plus ")))
}

pub fn show_json(army: &Army) -> Value {
    let units = army.units.iter().map(|unit| {
        json!({
            "name": unit.name,
            "handle": format!("${}", unit.handle),
            "points": unit.points,
            "models": unit.models,
            "wounds": unit.wounds,
            "ranged": attack(army, unit, false),
            "melee": attack(army, unit, true),
            "target": target(unit),
            "ignored": unit.ignored,
            "led_by": Vec::from_iter(army.leaders_of(unit).iter().map(|leader| format!("${}", leader.handle))),
            "adjustment": {"attack": unit.adjustment.attack, "target": unit.adjustment.target},
        })
    });
    json!({"name": army.name, "game": army.game, "units": Vec::from_iter(units)})
}
