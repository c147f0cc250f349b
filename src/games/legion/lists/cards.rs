//! From `cards.json` to units, each with the upgrades that it can take.

use serde_json::Value;

use super::keywords::{IN_MELEE_ONLY, OF_ATTACKERS, OF_TARGETS, OF_WEAPONS, keywords};
use crate::exact::{Budget, REQUEST_WORK};
use crate::games::legion::LISTING;
use crate::line::Refusal;
use crate::lists::roster::Speller;
use crate::lists::{Compendium, Files, Listed, at_most, catalogue_tree, children, number, text};
use crate::report::number::capitalised;
use crate::units::ability::{Ability, Condition, Covers, Effect, Role};
use crate::units::catalogue::{Catalogue, Extra};
use crate::units::kit::{Entry, Figure, Guns, Kit, Model, Options, Part, Slot, Use};
use crate::units::stored::Weapon;

const MOST_CARDS: usize = 10_000;
const MOST_UPGRADES: usize = 100;
/// The kinds of upgrade that are a mini of their own. Nothing else in the data says so.
const MINIS: [&str; 3] = ["heavy weapon", "personnel", "squad leader"];
const COLOURS: [(&str, &str); 3] = [("r", "red"), ("b", "black"), ("w", "white")];

pub fn catalogue(files: &mut Files, budget: &Budget) -> Result<Catalogue, Refusal> {
    let (mut compendium, mut speller) = (Compendium::default(), Speller::new(&LISTING, "legion", budget));
    for file in files {
        let (name, json) = file?;
        let tree = catalogue_tree(&name, &json)?;
        let cards = Vec::from_iter(tree.as_object().into_iter().flat_map(|cards| cards.values()));
        at_most(MOST_CARDS, cards.len(), "cards")?;
        let upgrades = Vec::from_iter(cards.iter().copied().filter(|card| card["cardType"] == "upgrade"));
        for card in cards.iter().filter(|card| card["cardType"] == "unit" || card["cardType"] == "counterpart") {
            budget.grant(REQUEST_WORK);
            let aliases = ["cardName", "displayName", "title"].map(|key| text(&card[key]));
            compendium.add(Listed {
                entry: entry(card, &upgrades, &mut speller),
                aliases: aliases.into_iter().filter(|alias| !alias.is_empty()).collect(),
                factions: vec![capitalised(&text(&card["faction"]))],
                is_legends: card["isUnreleased"] == true,
                has_gap: false,
            });
        }
        for (card, name) in
            upgrades.iter().flat_map(|card| ["cardName", "displayName"].map(|key| (card, text(&card[key]))))
        {
            let mut part = Part::named(&name);
            if keywords(card).any(|it| it.touches_dice()) || card.get("weapons").is_some() {
                part.ignore(&name);
            }
            compendium.add_extra(&name, &Extra::Enhancement(part));
        }
    }
    Ok(compendium.finish(false))
}

/// The part of the unit comes first, and that of its own minis next.
fn entry(card: &Value, upgrades: &[&Value], speller: &mut Speller) -> Entry {
    let (name, title, stats) = (text(&card["cardName"]), text(&card["title"]), &card["stats"]);
    let mut kit = Kit { noun: Some(["mini", "minis"].map(str::to_owned)), guns: Guns::AtMost(1), ..Kit::default() };
    let mut unit = Part::named(if title.is_empty() { name.clone() } else { format!("{name}, {title}") });
    for keyword in keywords(card) {
        let giving =
            |role, word: &str, when| Effect { covers: Covers::Unit, ..Effect::giving(role, word.to_owned(), when) };
        let mut spelled =
            |role, names: &[&str]| speller.spelling(role, &keyword.word).filter(|_| keyword.is_among(names));
        let (attacking, defending) = (spelled(Role::Attacker, &OF_ATTACKERS), spelled(Role::Target, &OF_TARGETS));
        let mut effects = Vec::from_iter(attacking.map(|word| giving(Role::Attacker, &word, Vec::new())));
        effects.extend(defending.map(|word| giving(Role::Target, &word, Vec::new())));
        effects.extend(
            (keyword.name == IN_MELEE_ONLY).then(|| giving(Role::Target, "immune pierce", vec![Condition::Melee])),
        );
        match keyword.word.strip_prefix("arsenal ").and_then(|count| count.parse().ok()) {
            Some(count) => kit.guns = Guns::AtMost(count),
            None if !effects.is_empty() => unit.abilities.push(Ability::new(&keyword.title, effects)),
            None if keyword.touches_dice() => unit.ignore(keyword.title),
            None => {}
        }
    }
    let colour = COLOURS.iter().find(|(letter, _)| stats["defense"] == *letter);
    kit.traits.extend(colour.map(|(_, colour)| format!("{colour} defence")));
    kit.traits.extend((stats["defsurge"] == "b").then(|| "surge to block".to_owned()));
    let surge =
        [("h", ", surge to hit"), ("c", ", surge to crit")].iter().find(|(letter, _)| stats["hitsurge"] == *letter);
    let surge = surge.map_or("", |(_, word)| word);
    let wounds = number(&stats["hp"]).unwrap_or(0.0) as u32;
    let defence = Some(format!("{wounds} wounds each")).filter(|_| colour.is_some() && wounds > 0);
    let mut mini = Part { model: Some(Model { defence, wounds }), ..Part::named(&name) };
    arm(&mut mini, card, surge, speller);

    let slot = |parent, part, least: i32, most: i32, card: &Value| Slot {
        parent,
        part: Some(part),
        least: vec![Figure::fixed(least)],
        most: vec![Figure::fixed(most)],
        points: Figure::fixed(number(&card["cost"]).unwrap_or(0.0) as i32),
        ..Slot::default()
    };
    let minis = number(&stats["minicount"]).unwrap_or(1.0) as i32;
    let mut slots = vec![slot(0, 0, 1, 1, card), slot(0, 1, minis, minis, &Value::Null)];
    kit.parts = vec![unit, mini];
    let fits = |upgrade: &&&Value| {
        let has_slot = children(card, "upgradeBar").contains(&upgrade["cardSubtype"]);
        let is_mini = is_a_mini(upgrade);
        let is_armed = upgrade.get("weapons").is_some() && upgrade["cardSubtype"] != "grenades";
        let is_of_faction = upgrade.get("faction").is_none_or(|faction| *faction == card["faction"] || *faction == "");
        is_of_faction
            && (has_slot || is_mini)
            && (is_mini || is_armed)
            && meets(card, &upgrade["requirements"], has_slot)
    };
    for upgrade in upgrades.iter().filter(fits).take(MOST_UPGRADES) {
        let name = text(upgrade.get("displayName").unwrap_or(&upgrade["cardName"]));
        let is_mini = is_a_mini(upgrade);
        let mut part = if is_mini { Part { name: name.clone(), ..kit.parts[1].clone() } } else { Part::named(&name) };
        let own = part.weapons.len();
        arm(&mut part, upgrade, surge, speller);
        let of_weapons = Vec::from_iter(children(upgrade, "weapons").iter().flat_map(keywords).map(|it| it.name));
        if keywords(upgrade).any(|it| it.touches_dice() && !of_weapons.contains(&it.name)) {
            part.ignore(format!("{name}'s keywords"));
        }
        if upgrade["cardSubtype"] == "heavy weapon" && part.weapons.len() == own {
            part.ignore(format!("{name}'s weapon (the catalogue has no dice for it)"));
        }
        if is_mini && name.ends_with(" Squad") {
            part.ignore(format!("all but one mini of {name} (the catalogue has no number)"));
        }
        // An upgrade's cost is for the whole unit.
        let each = if is_mini { 1 } else { minis.max(1) };
        let mut own = slot(usize::from(!is_mini), kit.parts.len(), 0, 1, upgrade);
        own.points.0 /= each;
        slots.push(own);
        kit.parts.push(part);
    }
    Entry { kit, options: Options { slots, adds_models: true }, rules: Vec::new() }
}

/// Whether `unit` meets an upgrade's `requirement`: some fields that it must have, or a list that opens with `AND`, `OR`
/// or `NOT`. An empty list is met if `is_open`.
fn meets(unit: &Value, requirement: &Value, is_open: bool) -> bool {
    let is_met = |own: &Value| meets(unit, own, is_open);
    match requirement {
        Value::Object(fields) => fields.iter().all(|(key, value)| meets(&unit[key], value, is_open)),
        Value::Array(all) => match all.split_first() {
            None => is_open,
            Some((first, rest)) if first == "OR" => rest.iter().any(is_met),
            Some((first, rest)) if first == "NOT" => is_open && !rest.iter().any(is_met),
            Some((first, rest)) if first == "AND" => rest.iter().all(is_met),
            Some((first, _)) if first.is_string() => {
                all.iter().all(|it| unit.as_array().is_some_and(|own| own.contains(it)))
            }
            Some(_) => all.iter().all(is_met),
        },
        value => unit == value,
    }
}

/// A weapon whose range starts at 0 is for melee, and for shooting too if that goes further.
fn arm(part: &mut Part, card: &Value, surge: &str, speller: &mut Speller) {
    for weapon in children(card, "weapons") {
        let name = text(&weapon["name"]);
        let dice = COLOURS
            .iter()
            .filter_map(|(letter, colour)| Some((number(&weapon["dice"][letter]).filter(|it| *it >= 1.0)?, colour)));
        let mut words = Vec::from_iter(dice.map(|(count, colour)| format!("{count} {colour}"))).join(", ");
        if words.is_empty() || keywords(weapon).any(|it| ["overrun", "area weapon"].contains(&it.name.as_str())) {
            continue;
        }
        words += surge;
        for keyword in keywords(weapon) {
            match speller.spelling(Role::Attacker, &keyword.word).filter(|_| keyword.is_among(&OF_WEAPONS)) {
                Some(word) => words += &format!(", {word}"),
                None if keyword.touches_dice() => part.ignore(format!("{} on {name}", keyword.title)),
                None => {}
            }
        }
        let range: Vec<f64> = children(weapon, "range").iter().map(|it| number(it).unwrap_or(0.0)).collect();
        if !speller.reads(Role::Attacker, &words) || range.is_empty() {
            part.ignore(format!("{name} (its stats cannot be used)"));
            continue;
        }
        if range[0] == 0.0 {
            part.carry(Use::Melee, vec![Weapon::single(&name, format!("{words}, melee"))]);
        }
        if range.iter().any(|band| *band > 0.0) {
            part.carry(Use::Gun, vec![Weapon::single(&name, words)]);
        }
    }
}

fn is_a_mini(upgrade: &Value) -> bool {
    MINIS.iter().any(|kind| upgrade["cardSubtype"] == *kind)
}
