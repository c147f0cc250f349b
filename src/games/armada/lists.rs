//! Fleets as Armada's builders print them. Each row that counts is a name and then a cost in brackets.

use std::sync::LazyLock;

use super::LISTING;
use super::data::cards::CARDS;
use super::data::defences::DEFENCES;
use super::data::units::{UNITS, UnitCard};
use crate::exact::Budget;
use crate::line::{Cause, Refusal, first_spelling, one_line};
use crate::lists::{Document, Importer, MAX_UNITS, MAX_UPGRADES, at_most, is_sound};
use crate::units::names::{squeezed, stems, words};
use crate::units::stored::{Army, Unit, Weapon};

pub static IMPORTER: Importer = Importer {
    game: &LISTING,
    takes: "the text export of an Armada fleet builder",
    read,
    melee_words: &[],
    for_one_weapon: &[],
    needed_by_all: &[],
    attacks_again: Some("one ship"),
    datasheet: None,
};

const GAME: &str = "armada 1.5";
/// The last words of the labels that builders put before a colon.
const HEADERS: &str = "name author faction commander version points total squadrons objective assault defense defence \
    navigation";
const MAX_ROWS: usize = 2_000;
const MAX_ROW_BYTES: usize = 1_000;
/// No other upgrade costs as much as a commander, whose card holds for every ship of the fleet.
const COMMANDER_POINTS: u32 = 20;
/// The cards that we have of people who have two: their commander's, or their cheaper one.
const COMMANDERS: [&str; 2] = ["Darth Vader", "Anakin Skywalker"];
const OFFICERS: [&str; 1] = ["General Draven"];
const RANKS: [&str; 6] = ["admiral", "agent", "captain", "commander", "director", "general"];
/// These help other units, and not the ship that has them.
const FOR_OTHERS: [&str; 9] = [
    "Admiral Sloane",
    "Bomber Command Center",
    "Commander Woldar",
    "Flight Controllers",
    "Gallant Haven",
    "Home One",
    "Nevoota Bee",
    "Toryn Farr",
    "Yavaris",
];

#[derive(Clone)]
struct Upgrade {
    name: String,
    points: Option<u32>,
}

#[derive(Clone)]
struct Entry {
    name: String,
    card: Option<&'static UnitCard>,
    points: u32,
    upgrades: Vec<Upgrade>,
}

struct Row {
    is_bulleted: bool,
    count: u32,
    name: String,
    /// Of one, without its upgrades unless they are in the name.
    points: u32,
}

fn read(document: &Document, budget: &Budget) -> Option<Result<Army, Refusal>> {
    let Document::Text(text) = document else { return None };
    let lines = text.split(['\n', '\r']).filter(|line| !line.trim().is_empty() && line.len() <= MAX_ROW_BYTES);
    let lines: Vec<String> = lines.take(MAX_ROWS + 1).map(|line| one_line(line).replace(['–', '—'], "-")).collect();
    match at_most(MAX_ROWS, lines.len(), "rows").and_then(|()| entries(&lines)) {
        Ok(entries) if entries.iter().all(|entry| entry.card.is_none()) => is_a_fleet(&lines).then(|| {
            let fix = "Import the builder's export in English, with each ship's name and cost on a row of its own.";
            Err(Cause::Unreadable.because("I know none of this Armada fleet's ships and squadrons.", fix))
        }),
        Ok(entries) => Some(Ok(army(&lines, &entries, budget))),
        Err(refusal) => Some(Err(refusal)),
    }
}

fn is_a_fleet(lines: &[String]) -> bool {
    let labels = ["commander", "squadrons", "objective", "assault"];
    lines.iter().filter_map(|line| header(line)).any(|(label, _)| labels.contains(&label.as_str()))
}

/// The label and the value of a row that is about the whole fleet, such as `Commander: General Dodonna (20)`.
fn header(line: &str) -> Option<(String, &str)> {
    let (label, value) = line.split_once(':')?;
    let label = words(label).pop().filter(|last| HEADERS.split(' ').any(|known| known == last))?;
    Some((label, value.trim()))
}

/// `name` without what builders add in brackets: `[flagship]`, `(off)`, `[ARC]`.
fn untagged(name: &str) -> String {
    let mut depth = 0u32;
    let is_outside = |&c: &char| {
        depth += u32::from("([".contains(c));
        let is_outside = depth == 0;
        depth = depth.saturating_sub(u32::from(")]".contains(c)));
        is_outside
    };
    one_line(&name.chars().filter(is_outside).collect::<String>())
}

/// Builders print the cost of several squadrons, or that of each. The one nearer to the card's is meant.
fn cost_of_each(printed: u32, count: u32, name: &str) -> u32 {
    let shared = printed / count;
    let is_each = match unit_card(name) {
        Some(card) => printed.abs_diff(card.points) < shared.abs_diff(card.points),
        None => !printed.is_multiple_of(count),
    };
    if is_each { printed } else { shared }
}

fn row(line: &str) -> Option<Row> {
    let (name, cost) = line.rsplit_once('(').filter(|_| header(line).is_none())?;
    let numbers: Vec<u32> = cost.split(|c: char| !c.is_ascii_digit()).filter_map(|it| it.parse().ok()).collect();
    let name = &untagged(name)[..];
    let is_mark = |c: char| !c.is_alphanumeric();
    let (is_bulleted, mut name, mut count) = (name.starts_with(is_mark), name.trim_start_matches(is_mark), 1);
    if let Some((number, rest)) = name.split_once(' ')
        && let Ok(number) = number.trim_end_matches(['x', '×']).parse::<u8>()
    {
        let rest = rest.strip_prefix("x ").or(rest.strip_prefix("× ")).unwrap_or(rest);
        // A number before a bullet is only the row's.
        count = if rest.starts_with(is_mark) { 1 } else { u32::from(number).max(1) };
        name = rest.trim_start_matches(is_mark);
    }
    let points = match numbers[..] {
        _ if cost.contains('/') || name.is_empty() => return None,
        [_, each, ..] if cost.contains(['x', '×']) => each,
        [printed, ..] => cost_of_each(printed, count, name),
        [] => return None,
    };
    Some(Row { is_bulleted, count, name: name.to_owned(), points: points.min(10_000) })
}

fn entries(lines: &[String]) -> Result<Vec<Entry>, Refusal> {
    let (mut entries, mut is_among_squadrons) = (Vec::<Entry>::new(), false);
    for (place, line) in lines.iter().enumerate() {
        let Some(Row { is_bulleted, count, name, points }) = row(line) else {
            is_among_squadrons |= squeezed(line) == "squadrons";
            continue;
        };
        if is_bulleted
            && !is_among_squadrons
            && let Some(ship) = entries.last_mut()
        {
            ship.points += points;
            ship.upgrades.push(Upgrade { name, points: Some(points) });
        } else {
            let mut names = name.split(" - ").map(str::to_owned);
            let name = names.next().unwrap_or_default();
            let card = unit_card(&name);
            let is_title = place == 0 && !lines.get(1).and_then(|next| row(next)).is_some_and(|it| it.is_bulleted);
            if card.is_some() || (points > 0 && !is_title) {
                let upgrades = names.map(|name| Upgrade { name, points: None }).collect();
                entries.extend(vec![Entry { name, card, points, upgrades }; count as usize]);
            }
        }
        at_most(MAX_UNITS, entries.len(), "units")?;
        at_most(MAX_UPGRADES, entries.last().map_or(0, |last| last.upgrades.len()), "upgrades on one ship")?;
    }
    Ok(entries)
}

/// The words that tell one ship or squadron from another, however its builder spells it.
fn telling_words(name: &str) -> Vec<String> {
    const UNTELLING: [&str; 10] =
        ["clas", "star", "destroyer", "sd", "mk", "mark", "type", "starfighter", "refit", "retrofit"];
    let spelled_out = |word: String| match word.as_str() {
        "isd" => "imperial".to_owned(),
        "1" | "mk1" | "mki" => "i".to_owned(),
        "2" | "mk2" | "mkii" => "ii".to_owned(),
        _ => word,
    };
    stems(name).into_iter().map(spelled_out).filter(|word| !UNTELLING.contains(&word.as_str())).collect()
}

/// The card with the same telling words, or else the only one that has them all.
fn unit_card(name: &str) -> Option<&'static UnitCard> {
    static WORDS: LazyLock<Vec<Vec<String>>> =
        LazyLock::new(|| UNITS.iter().map(|it| telling_words(it.name)).collect());
    let typed = telling_words(name);
    let fitting: Vec<_> =
        UNITS.iter().zip(&*WORDS).filter(|(_, own)| typed.iter().all(|it| own.contains(it))).collect();
    match fitting[..] {
        [(only, _)] => Some(only),
        _ => fitting.into_iter().find(|(_, own)| own.len() == typed.len()).map(|(card, _)| card),
    }
}

impl Upgrade {
    /// Whether it is the card called `name`. A builder may have a slip, or leave out an officer's rank.
    fn is(&self, name: &str) -> bool {
        let (typed, slips) = (squeezed(&self.name), usize::from(name.len() > 10));
        let is_near = typed.len() <= name.len() + slips && strsim::osa_distance(&typed, &squeezed(name)) <= slips;
        let lacks_rank = matches!(&words(name)[..], [rank, own] if RANKS.contains(&rank.as_str()) && *own == typed);
        let is_commander = self.points >= Some(COMMANDER_POINTS);
        let is_namesake = if is_commander { OFFICERS.contains(&name) } else { COMMANDERS.contains(&name) };
        (is_near || lacks_rank) && !is_namesake
    }
}

fn army(lines: &[String], entries: &[Entry], budget: &Budget) -> Army {
    let mut upgrades = entries.iter().flat_map(|entry| &entry.upgrades);
    let aboard = upgrades.find(|upgrade| upgrade.points >= Some(COMMANDER_POINTS)).cloned();
    let named = lines.iter().filter_map(|line| header(line)).find(|(label, _)| label == "commander");
    let named = named.map(|(_, name)| Upgrade { name: untagged(name), points: Some(COMMANDER_POINTS) });
    let commander = aboard.or(named).filter(|commander| !commander.name.is_empty());
    let units = entries.iter().map(|entry| unit(entry, commander.as_ref(), budget)).collect();
    let title = lines.iter().find(|line| !line.starts_with('!')).map_or("", |line| line.trim_start_matches("Name:"));
    Army {
        title: title.split('(').next().unwrap_or(title).trim().to_owned(),
        game: GAME.to_owned(),
        units,
        ..Army::default()
    }
}

fn unit(entry: &Entry, commander: Option<&Upgrade>, budget: &Budget) -> Unit {
    let mut unit = Unit { name: entry.name.clone(), points: Some(entry.points), models: 1, ..Unit::default() };
    let Some(card) = entry.card else {
        unit.ignore("Its stats, which I do not have");
        return unit;
    };
    let mut upgrades: Vec<&Upgrade> = entry.upgrades.iter().collect();
    if card.size().is_some() && upgrades.iter().all(|own| own.points < Some(COMMANDER_POINTS)) {
        upgrades.extend(commander);
    }
    let (mut attack, mut target) = (first_spelling(card.spellings), first_spelling(card.spellings));
    for upgrade in upgrades {
        let is_it = |name: &str| upgrade.is(name) && !FOR_OTHERS.contains(&name);
        let for_attack = CARDS.iter().find(|card| is_it(card.name)).map(|card| card.spellings);
        let for_target = DEFENCES.iter().find(|(_, name, ..)| is_it(name)).map(|(_, _, spellings, _)| *spellings);
        let mut is_applied = false;
        for (side, is_target, spellings) in [(&mut attack, false, for_attack), (&mut target, true, for_target)] {
            let longer = spellings.map(|spellings| format!("{side}, {}", first_spelling(spellings)));
            if let Some(longer) =
                longer.filter(|it| is_sound(&LISTING, 0, if is_target { ["3 red", it] } else { [it, ""] }, budget))
            {
                (*side, is_applied) = (longer, true);
            }
        }
        if !is_applied {
            unit.ignore(&upgrade.name);
        }
    }
    let ranged = vec![vec![vec![Weapon::single("armament", attack)]]];
    Unit { wounds: Some(card.hull.into()), ranged, profiles: vec![target], ..unit }
}
