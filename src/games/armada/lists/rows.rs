//! Fleets as Armada's builders print them. Each row that counts is a name and then a cost in brackets.

use super::names::unit_card;
use crate::games::armada::data::units::UnitCard;
use crate::line::{Refusal, one_line};
use crate::lists::{MAX_UNITS, MAX_UPGRADES, at_most};
use crate::units::names::{squeezed, words};

/// The last words of the labels that builders put before a colon.
const HEADERS: &str = "name author faction commander version points total squadrons objective assault defense defence \
    navigation";

#[derive(Clone)]
pub struct Upgrade {
    pub name: String,
    pub points: Option<u32>,
}

#[derive(Clone)]
pub struct Entry {
    pub name: String,
    pub card: Option<&'static UnitCard>,
    pub points: u32,
    pub upgrades: Vec<Upgrade>,
}

struct Row {
    is_bulleted: bool,
    count: u32,
    name: String,
    /// Of one, without its upgrades unless they are in the name.
    points: u32,
}

pub fn is_a_fleet(lines: &[String]) -> bool {
    let labels = ["commander", "squadrons", "objective", "assault"];
    lines.iter().filter_map(|line| header(line)).any(|(label, _)| labels.contains(&label.as_str()))
}

/// The label and the value of a row that is about the whole fleet, such as `Commander: General Dodonna (20)`.
pub fn header(line: &str) -> Option<(String, &str)> {
    let (label, value) = line.split_once(':')?;
    let label = words(label).pop().filter(|last| HEADERS.split(' ').any(|known| known == last))?;
    Some((label, value.trim()))
}

/// `name` without what builders add in brackets: `[flagship]`, `(off)`, `[ARC]`.
pub fn untagged(name: &str) -> String {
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
    let is_each = match unit_card(name, shared) {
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

pub fn entries(lines: &[String]) -> Result<Vec<Entry>, Refusal> {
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
            let is_title = place == 0 && !lines.get(1).and_then(|next| row(next)).is_some_and(|it| it.is_bulleted);
            // A fleet may be called after a pilot, but none costs as much as a fleet.
            let card = unit_card(&name, points).filter(|card| card.ace().is_none() || points < 2 * card.points);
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
