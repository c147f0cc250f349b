//! What a player is told of lists and their units.

use serde_json::{Value, json};

use crate::games::game_of_list;
use crate::line::{Part, Reach};
use crate::lists::prose::summary;
use crate::muster::shooting_word;
use crate::muster::weapons::{gathered, narrowed};
use crate::read::Library;
use crate::report::number::{capitalised, counted};
use crate::report::{Line, Style, Text};
use crate::service::shelved::{Place, places};
use crate::store::{Owner, Shelf};
use crate::units;
use crate::units::ability::{Ability, Covers, Role};
use crate::units::stored::{Adjustment, Army, Unit, Weapon};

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

/// For a list whose stats are a catalogue's.
pub fn source(army: &Army) -> Option<Line> {
    (!army.stats_from.is_empty()).then(|| Line::from("Its stats are from ").typed(&army.stats_from).prose("."))
}

pub fn renamed(Place { stored_name, name, .. }: &Place) -> Line {
    let line = Line::from("This server has its own ").code(stored_name.as_str());
    line.prose(", so here yours is ").code(name.as_str()).prose(".").essential()
}

/// A question to try, and then each unit with what is not applied to it.
pub fn first_steps(army: &Army) -> Vec<Line> {
    let fights = game_of_list(&army.game).is_some_and(|(game, _)| shooting_word(game).is_some());
    let attacker = army.units.iter().find(|unit| !if fights { &unit.melee } else { &unit.ranged }.is_empty());
    let target = army.units.iter().rfind(|unit| !unit.profiles.is_empty());
    let mut lines = Vec::new();
    if let Some((attacker, target)) = attacker.zip(target) {
        let question = format!("${} vs ${}", attacker.handle, target.handle);
        lines.push(Line::from("Ask by name, as in ").code(question).prose(".").essential());
    }
    let advice = "`army show` has every unit in full, with its abilities. `army adjust` adds words or a leader.";
    lines.push(Line::from(advice).essential());
    for unit in &army.units {
        let on: Vec<&str> = unit.abilities.iter().filter(|it| it.is_on()).map(|it| it.name.as_str()).collect();
        let bodyguards: Vec<String> = unit.can_lead.iter().map(|handle| format!("${handle}")).collect();
        let mut line = Line::new().code(format!("${}", unit.handle));
        for (label, names) in [("on", on.join(", ")), ("not counted", unit.uncounted().join(", "))] {
            line = if names.is_empty() { line } else { line.prose(format!(" · {label}: ")).typed(names) };
        }
        lines.push(if bodyguards.is_empty() { line } else { line.prose(" · can lead ").code(bodyguards.join(", ")) });
    }
    lines
}

/// `handle` is that of the unit, unless the whole army was adjusted.
pub fn adjusted(army: &Army, handle: Option<&str>) -> Text {
    let (name, lines) = match handle.and_then(|handle| army.unit(handle)) {
        Some(unit) => (format!("${}", unit.handle), adjustments(&unit.adjustment, unit.attached())),
        None => (army.name.clone(), adjustments(&army.adjustment, &[])),
    };
    let state = if lines.is_empty() { " is as it was imported." } else { " is adjusted." };
    let mut text = Text::from(Line::new().code(name).prose(state));
    text.extend(lines);
    text
}

fn adjustments(own: &Adjustment, leaders: &[String]) -> Vec<Line> {
    let switches = |is_on: bool| {
        Vec::from_iter(own.switches.iter().filter(|it| it.is_on == is_on).map(|it| it.name.as_str())).join(", ")
    };
    let rows = [
        ("- Added to its attacks: ", own.attack.join(", ")),
        ("- Added as a target: ", own.target.join(", ")),
        ("- Added at times: ", summary(&own.scoped)),
        ("- Switched on: ", switches(true)),
        ("- Switched off: ", switches(false)),
        ("- Led by ", Vec::from_iter(leaders.iter().map(|handle| format!("${handle}"))).join(", ")),
    ];
    rows.into_iter()
        .filter(|(_, words)| !words.is_empty())
        .map(|(label, words)| Line::from(label).code(words))
        .collect()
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
    let rules = army.abilities.iter().filter_map(ability_line);
    let opening = [title]
        .into_iter()
        .chain(source(army))
        .chain(adjustments(&army.adjustment, &[]))
        .chain(rules)
        .map(|line| vec![line]);
    pages(opening.chain(army.units.iter().map(|unit| in_full(army, unit))))
}

fn in_full(army: &Army, unit: &Unit) -> Vec<Line> {
    let points = unit.points.map(|points| format!(", {points} points")).unwrap_or_default();
    let mut lines = vec![Line::new().code(format!("${}", unit.handle)).prose(" ").typed(&unit.name).prose(points)];
    lines.extend(target(army, unit).map(|words| Line::from("- Target: ").code(words)));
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
            let line = weapon.range.iter().fold(line, |line, inches| line.prose(format!(" {inches}\"")));
            lines.push(line.typed(condition(&weapon)).prose(" ").code(weapon.words));
        }
    }
    lines.extend(unit.abilities.iter().filter_map(ability_line));
    lines.extend(adjustments(&unit.adjustment, unit.attached()));
    let uncounted = unit.uncounted();
    lines.extend((!uncounted.is_empty()).then(|| Line::from("- Not counted: ").typed(uncounted.join(", "))));
    lines
}

/// `None` if none of it is counted.
fn ability_line(ability: &Ability<String>) -> Option<Line> {
    let opening = Line::from(if ability.is_on() { "- On: " } else { "- Switch: " }).typed(&ability.name);
    ability.is_counted().then(|| opening.prose(", for ").code(summary(&ability.effects)))
}

fn condition(weapon: &Weapon) -> String {
    match (&weapon.only_against[..], &weapon.not_against[..]) {
        _ if weapon.on_request => ", if asked for".to_owned(),
        ([], []) => String::new(),
        ([], spared) => format!(", except against {}", spared.join("/")),
        (prey, _) => format!(", against {}", prey.join("/")),
    }
}

/// Its profiles, each with the saves that it always has, and those that are then alike made one.
fn target(army: &Army, unit: &Unit) -> Option<String> {
    let (game, _) = game_of_list(&army.game)?;
    let mut profiles: Vec<(String, u32)> = Vec::new();
    for (place, profile) in unit.profiles.iter().enumerate() {
        let (mut stats, models) = match profile
            .rsplit_once(", ")
            .and_then(|(stats, last)| Some((stats, last.split_once(" model")?.0.parse().ok()?)))
        {
            Some((stats, models)) => (stats.to_owned(), models),
            None => (profile.clone(), 0),
        };
        for word in lasting_words(unit, Role::Target, Some(place)) {
            if !game.dialect.has_units
                || game.word(Part::Target, word).is_some_and(|word| word.reach() == Reach::EveryModel)
            {
                stats += &format!(", {word}");
            }
        }
        match profiles.iter_mut().find(|(known, _)| *known == stats) {
            Some((_, count)) => *count = count.saturating_add(models),
            None => profiles.push((stats, models)),
        }
    }
    let written = |(stats, models): (String, u32)| {
        if models == 0 { stats } else { format!("{stats}, {}", counted(models, "model", "models")) }
    };
    let profiles = Vec::from_iter(profiles.into_iter().map(written)).join(" plus ");
    (!profiles.is_empty()).then(|| [&[profiles], &unit.traits[..]].concat().join(", "))
}

/// Those that its abilities give it whatever the line says.
fn lasting_words(unit: &Unit, role: Role, profile: Option<usize>) -> impl Iterator<Item = &String> {
    let effects = unit.abilities.iter().flat_map(|ability| &ability.effects).filter(move |effect| {
        let is_covered = match &effect.covers {
            Covers::Bearers(places) => profile.is_some_and(|place| places.contains(&place)),
            other => *other != Covers::Others,
        };
        effect.side == role && effect.when.is_empty() && is_covered
    });
    effects.filter_map(|effect| effect.grant.word())
}

/// With no target to choose by, each choice is made its first way.
fn attack(army: &Army, unit: &Unit, is_melee: bool) -> Option<String> {
    let (game, edition) = game_of_list(&army.game)?;
    let read = units::Unit::read(unit, &army.adjustment, game.tables()?, edition).ok()?;
    let ways = narrowed(if is_melee { &read.melee } else { &read.ranged }, &[], &|_| false);
    let weapons = gathered(ways.iter().flat_map(|choice| choice[0].clone()), |a, b| a.words == b.words);
    // A ship's cards are part of its attack, where a datasheet's abilities are not.
    let cards: Vec<String> =
        lasting_words(unit, Role::Attacker, None).filter(|_| !game.dialect.has_units).cloned().collect();
    let written = |weapon: &units::Weapon| {
        let count = if weapon.count == 1 { String::new() } else { format!("{}x ", weapon.count) };
        let name = weapon.short_name().filter(|_| weapons.len() > 1).map(|name| format!("named \"{name}\""));
        count
            + &[std::slice::from_ref(&weapon.spelled), &cards, &unit.adjustment.attack[..], name.as_slice()]
                .concat()
                .join(", ")
    };
    let written: Vec<String> = weapons.iter().map(written).collect();
    (!written.is_empty()).then(|| format!("{} {}", army.game, written.join(" plus ")))
}

fn ability_json(ability: &Ability<String>) -> Value {
    json!({"name": ability.name, "on": ability.is_on(), "does": summary(&ability.effects)})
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
            "target": target(army, unit),
            "ignored": unit.uncounted(),
            "abilities": Vec::from_iter(unit.abilities.iter().filter(|it| it.is_counted()).map(ability_json)),
            "led_by": Vec::from_iter(army.leaders_of(unit).iter().map(|leader| format!("${}", leader.handle))),
            "adjustment": {"attack": unit.adjustment.attack, "target": unit.adjustment.target},
        })
    });
    json!({"name": army.name, "game": army.game, "stats_from": Some(&army.stats_from).filter(|it| !it.is_empty()), "units": Vec::from_iter(units)})
}
