use serde_json::json;

use super::cards::{self, Does, Need, PILOT_ROWS, Row, UPGRADE_ROWS};
use crate::games::xwing::data::ships::PILOTS;
use crate::testing::{joint, odds, try_read};
use crate::units::ability::Role;
use crate::units::stored::Unit;

/// Between them they give every card something to do. Its words go at `@`.
const ATTACKS: &[&str] = &[
    "2 dice, 2 force, calculate, focus, lock, range 1, obstructed@ vs 2 dice, focus",
    "2 dice, 2 force, range 3@ vs 2 dice for crit",
    "2 dice, 2 force, focus@ vs 2 dice",
    "2 dice, range 3@",
    "2 dice, range 1@",
    "1 hit, focus@ vs 1 die, evade",
    "1 eye, 1 blank, 1 force@ for crit",
    "1 rerolled blank, lock@",
    "cluster missiles@ vs 2 dice for crit",
    "dorsal turret, focus@",
];
const DEFENCES: &[&str] = &[
    "3 dice, focus, range 1, obstructed vs 2 dice, force, calculate@",
    "2x 3 dice, range 3 vs 2 dice, force@",
    "3 dice vs 2 dice, focus@ for crit",
    "3 dice vs 1 die, evade@",
];

fn all_rows() -> impl Iterator<Item = &'static Row> {
    PILOT_ROWS.iter().chain(UPGRADE_ROWS.iter())
}

fn ship(id: &str, ship: &str, upgrades: &[&str]) -> Unit {
    super::unit(&json!({"id": id, "ship": ship, "upgrades": {"crew": upgrades}})).unwrap()
}

fn abilities(unit: &Unit) -> Vec<&str> {
    unit.abilities.iter().map(|ability| ability.name.as_str()).collect()
}

#[test]
fn the_words_of_every_card_change_some_answer() {
    let result = |line: &str, words: &str| {
        let line = format!("xwing {}", line.replace('@', words));
        try_read(&line).is_ok().then(|| joint(&odds(&line).analysis))
    };
    for row in all_rows() {
        let (Does::Gives(sides), true) = (row.does, row.is_counted()) else { continue };
        for side in sides {
            let words = format!(", {}", row.words);
            let mut lines = if *side == Role::Attacker { ATTACKS } else { DEFENCES }.iter();
            let changes = |line: &&str| result(line, &words).is_some_and(|with| Some(with) != result(line, ""));
            assert!(lines.any(changes), "{} as {side:?}", row.name);
        }
    }
}

#[test]
fn every_weapon_and_condition_is_a_word_of_the_game() {
    for row in all_rows() {
        if let Does::Weapon(_) = row.does {
            assert!(try_read(&format!("xwing {}", row.words)).is_ok(), "{}", row.name);
        }
        assert!(row.when.len() <= 2, "{}", row.name);
        for need in row.when.iter().flatten() {
            let (Need::With(word) | Need::Without(word)) = need else { continue };
            let start = if row.does == Does::Gives(&[Role::Target]) { "3 dice vs 2 dice" } else { "3 dice" };
            assert!(try_read(&format!("xwing {start}, {word}")).is_ok(), "{}: {word}", row.name);
        }
    }
}

#[test]
fn the_tables_agree_on_their_ids() {
    let pilots: Vec<&str> = PILOTS.iter().flat_map(|card| card.ids.split(' ')).collect();
    for id in PILOT_ROWS.iter().flat_map(|row| row.ids.split(' ')) {
        assert!(pilots.contains(&id), "{id}");
    }
    for card in PILOTS.iter() {
        for id in card.ids.split(' ') {
            let printed = cards::loadout(id).unwrap_or_default().split_whitespace();
            for upgrade in printed.chain(cards::ship_ability(Some(id), card.ship.id)) {
                assert!(cards::of_upgrade(upgrade).is_some_and(|rows| !rows.is_empty()), "{id}: {upgrade}");
            }
        }
    }
}

#[test]
fn cards_of_one_name_keep_their_own_abilities() {
    let yavin = ["Darth Vader", "Advanced Targeting Computer", "Marksmanship", "Hate"];
    assert_eq!(abilities(&ship("darthvader-battleofyavin", "tieadvancedx1", &[])), yavin);
    assert_eq!(abilities(&ship("darthvader-swz105", "", &[])), ["Advanced Targeting Computer", "Hate"]);
    assert_eq!(abilities(&ship("wedgeantilles-t65xwing", "", &[])), ["Wedge Antilles"]);
    assert_eq!(abilities(&ship("hansolo", "modifiedyt1300lightfreighter", &[])), ["Han Solo"]);
    assert_eq!(abilities(&ship("gideonhask-tieinterceptor", "tieinterceptor", &[])), ["Gideon Hask"]);
    assert_eq!(abilities(&ship("ig101", "", &[])), ["Networked Calculations"]);
    assert_eq!(abilities(&ship("cadbane", "", &[])), ["Dead to Rights"]);
}

#[test]
fn upgrades_change_the_numbers_once() {
    let profile = |id, upgrades| ship(id, "", upgrades).profiles.concat();
    assert_eq!(profile("jediknight", &["delta7b"]), "2 dice, 3 hull, 3 shields, 1 force");
    assert_eq!(profile("jediknight-delta7baethersprite", &["delta7b"]), "2 dice, 3 hull, 3 shields, 1 force");
    assert_eq!(profile("zoriibliss", &["wartimeloadout"]), "1 dice, 4 hull, 5 shields");
    assert_eq!(profile("sigma4-battleofyavin", &["hullupgrade"]), "3 dice, 4 hull");
    assert_eq!(profile("bluesquadronescort", &["angleddeflectors"]), "2 dice, 4 hull, 1 shields");
    assert_eq!(profile("tradefederationdrone", &["angleddeflectors"]), "2 dice, 3 hull");
}

#[test]
fn only_what_could_touch_an_attack_is_said_to_be_uncounted() {
    assert!(ship("soontirfel", "", &["afterburners", "fennrau-crew", "seismiccharges"]).uncounted().is_empty());
    let countdown = ship("countdown", "", &["treacherous", "newgadget"]);
    assert_eq!(countdown.uncounted(), ["newgadget", "Countdown’s ability", "Treacherous"]);

    let of_a_new_pack = ship("wedgeantilles-newpack", "t65xwing", &[]);
    assert_eq!(of_a_new_pack.ignored, ["What is printed on wedgeantilles-newpack, which I do not have"]);
    assert!(of_a_new_pack.abilities.is_empty());
    assert_eq!(ship("newpilot", "newship", &[]).ignored, ["Its stats, which I do not have"]);
}
