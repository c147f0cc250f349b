//! Imported X-Wing ships, whose cards hold only under their conditions.

use serde_json::{Value, json};

use super::armies::with;
use super::assert_has;
use super::terminal::Terminal;

fn squadron(ships: &[(&str, &[&str])]) -> Terminal {
    let pilots: Vec<Value> = ships.iter().map(|(id, cards)| json!({"id": id, "upgrades": {"any": cards}})).collect();
    with(&json!({"pilots": pilots}).to_string())
}

/// Each mean is worked out from the faces: an attack die hits with chance 1/2, and a defence die evades with 3/8. One
/// reroll among `n` attack dice adds half the chance that any has missed.
fn assert_damage(terminal: &Terminal, cases: &[(&str, &str)]) {
    for (line, mean) in cases {
        let odds = terminal.json(&["odds", line]);
        assert_eq!(odds["mean"], *mean, "{line} was {}", odds["line"]);
    }
}

#[test]
fn a_card_waits_for_what_the_line_says_or_for_its_name() {
    let terminal = squadron(&[
        ("stormsquadronace", &["firecontrolsystem"]),
        ("bluesquadronescort", &["predator", "trickshot", "servomotorsfoils"]),
        ("soontirfel", &["outmaneuver", "stealthdevice"]),
        ("ndrusuhlak", &["protonrockets"]),
    ]);
    assert_damage(
        &terminal,
        &[
            ("$storm-ace", "1"),
            ("$storm-ace, lock", "9/4"),
            ("$storm-ace, lock, no advanced targeting computer", "3/2"),
            ("$blue-escort", "3/2"),
            ("$blue-escort, bullseye", "31/16"),
            ("$blue-escort, bullseye, predator", "31/16"),
            ("$blue-escort, bullseye, no predator", "3/2"),
            ("$blue-escort, obstructed", "2"),
            ("$blue-escort, servomotor", "1"),
            ("$soontir-fel vs 1 die", "75/64"),
            ("$soontir-fel, outmaneuver vs 1 die", "3/2"),
            ("1 hit vs $soontir-fel", "625/4096"),
            ("1 hit vs $soontir-fel, 2 hull", "125/512"),
            ("$ndru-suhlak", "1"),
            ("$ndru-suhlak, pilot ability", "3/2"),
            ("$ndru-suhlak, pilot ability, with proton rockets", "5/2"),
            ("$ndru-suhlak, pilot ability, prockets", "5/2"),
        ],
    );
}

#[test]
fn a_ship_has_its_own_ability_and_what_its_loadout_prints() {
    let terminal = squadron(&[
        ("starkillerbasepilot", &["heavylasercannon"]),
        ("wildspacefringer", &[]),
        ("jedigeneral", &[]),
        ("scythe6-battleoverendor", &[]),
        ("cartelspacer", &["autoblasters"]),
        ("rebelscout", &["moldycrow"]),
    ]);
    assert_damage(
        &terminal,
        &[
            ("$starkiller-base-pilot", "2"),
            ("$starkiller-base-pilot with heavy laser cannon", "5/2"),
            ("$starkiller-base-pilot, hlc", "5/2"),
            ("$wild-space-fringer, range 1", "1"),
            ("$jedi-general, no force", "1"),
            ("$jedi-general, no force, bullseye", "3/2"),
            ("$scythe-6", "3/2"),
            ("$scythe-6, bullseye", "31/16"),
            ("$cartel-spacer with autoblasters", "1"),
            ("$cartel-spacer with autoblasters, bullseye", "3/2"),
            ("$rebel-scout", "3/2"),
        ],
    );
}

#[test]
fn a_card_that_helps_a_friend_is_a_switch_on_that_friend() {
    let terminal = squadron(&[("sinker", &[]), ("matchstick", &[]), ("howlrunner", &[]), ("serissu", &[])]);
    assert_damage(
        &terminal,
        &[
            ("$sinker", "3/2"),
            ("$howlrunner", "11/8"),
            ("$matchstick", "1"),
            ("$matchstick with sinker", "11/8"),
            ("$matchstick, pilot ability, with sinker", "3/2"),
            ("1 hit vs $sinker", "5/8"),
            ("1 hit vs $sinker with serissu", "25/64"),
        ],
    );
}

#[test]
fn a_typed_count_replaces_the_force_of_pilot_and_crew() {
    let terminal = squadron(&[("omicrongrouppilot", &["darthvader", "seventhsister"])]);
    assert_damage(
        &terminal,
        &[
            // Each of three dice is an eye with chance 1/4, and at least one is with 37/64.
            ("$omicron-group-pilot", "143/64"),
            ("$omicron-group-pilot, 1 force", "133/64"),
            ("1 hit vs $omicron-group-pilot", "3/8"),
            ("1 hit vs $omicron-group-pilot, 0 force tokens", "5/8"),
        ],
    );
}

#[test]
fn an_answer_names_only_what_could_touch_its_dice() {
    let terminal = squadron(&[("countdown", &["afterburners", "deadeyeshot"])]);
    assert_has(&terminal.run(&["odds", "$countdown vs 2 dice"]), "Not counted: `Deadeye Shot`.");
    assert_has(&terminal.run(&["odds", "3 dice vs $countdown"]), "Not counted: `Countdown’s ability`.");
}
