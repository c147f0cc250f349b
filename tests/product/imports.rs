//! What the importers make of builders' files.
//!
//! A row of `tests/lists/imports.tsv` is a line, the line in plain stats that it means, and the list that it needs.

use std::fs;

use serde_json::{Value, json};

use super::armies::{assert_means, import, units, with};
use super::assert_has;
use super::terminal::Terminal;

fn list(name: &str) -> String {
    fs::read_to_string(format!("{}/tests/lists/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn read(list: &str) -> Value {
    units(&with(list), "mine")
}

#[test]
fn every_named_unit_means_its_stats() {
    for row in list("imports.tsv").lines().skip(1) {
        let [named, typed, file, _] = row.split('\t').collect::<Vec<_>>()[..] else { panic!("{row}") };
        assert_means(&if file.is_empty() { Terminal::new() } else { with(&list(file)) }, named, typed);
    }
}

fn profile(name: &str, wounds: u32, invulnerable: &str) -> Value {
    let cells = [("T", "4"), ("Sv", "5+"), ("W", &wounds.to_string()), ("InSv", invulnerable)];
    let cells = cells.map(|(name, text)| json!({"name": name, "$text": text}));
    json!({"name": name, "typeName": "Unit", "characteristics": cells})
}

fn roster(unit: Value) -> String {
    let forces = json!([{"selections": [unit]}]);
    json!({"roster": {"name": "a", "gameSystemId": "sys-352e-adc2-7639-d610", "forces": forces}}).to_string()
}

/// Two riders of 1 wound and a boss of 2, with one ability between them.
fn riders(title: &str, prose: &str, printed: &str) -> Value {
    let ability = json!({"name": title, "typeName": "Abilities", "characteristics": [{"$text": prose}]});
    let model = |name, number, wounds| json!({"name": name, "type": "model", "number": number, "profiles": [profile(name, wounds, printed)]});
    let models = [model("Moss Rider", 2, 1), model("Boss Ansa", 1, 2)];
    read(&roster(json!({"name": "Moss Riders", "type": "unit", "profiles": [ability], "selections": models})))[0].take()
}

#[test]
fn a_save_goes_to_the_models_and_the_attacks_that_its_text_names() {
    let (all, ranged) = ("4++ ", "invuln 4+ on ranged, ");
    for (title, prose, printed, [rider, boss]) in [
        ("Invunerable Save", "Models in this units have an invunerable save of 4+", "", [all, all]),
        ("Invulnerable Save [Moss Riders]", "4+", "", [all, all]),
        ("Invulnerable Save (Boss Ansa)", "This model has a 4+ invulnerable save.", "", ["", all]),
        ("Invulnerable Save", "This unit's ANSA model has a 4+ invulnerable save.", "", ["", all]),
        ("Invulnerable Save", "Moss Riders have a 4+ invulnerable save.", "", [all, all]),
        (
            "Invulnerable Save (4+*)",
            "This unit has a 4+ invulnerable save against ranged attacks only.",
            "4+*",
            [ranged; 2],
        ),
        (
            "Invulnerable Save",
            "This unit has a 6+ invulnerable save. This invulnerable save is improved to 4+ against melee attacks.",
            "",
            ["6++ invuln 4+ on melee, "; 2],
        ),
    ] {
        let unit = riders(title, prose, printed);
        let expected = format!("T4 Sv5+ {rider}W1, 2 models plus T4 Sv5+ {boss}W2, 1 model");
        assert_eq!((&unit["target"], &unit["ignored"]), (&json!(expected), &json!([])), "{prose}");
    }
}

#[test]
fn an_ability_gives_a_target_only_the_saves_that_always_hold() {
    for (prose, [rider, boss]) in [
        ("Models in this unit (excluding the Boss) have a 4+ invulnerable save.", [", 4++", ""]),
        ("This unit has a 4+ invulnerable save and the Feel No Pain 6+ ability.", [", 4++, 6+++"; 2]),
        ("While this unit is in a wood, it has a 4+ invulnerable save.", [""; 2]),
        ("This unit has a 4+ invulnerable save against psychic attacks.", [""; 2]),
        ("Seer Oda has a 4+ invulnerable save.", [""; 2]),
    ] {
        let unit = riders("Moss", prose, "");
        let expected = format!("T4 Sv5+ W1{rider}, 2 models plus T4 Sv5+ W2{boss}, 1 model");
        assert_eq!(unit["target"], expected, "{prose}");
        assert!(unit["ignored"] == json!(["Moss"]) || unit["abilities"][0]["name"] == "Moss", "{prose}");
    }
}

#[test]
fn the_import_says_where_it_could_not_follow_the_file() {
    let terminal = Terminal::new();
    assert_has(&import(&terminal, list("small/rolled-profile.json"), "a").unwrap(), "since a die picks its profile");
    assert_eq!(units(&terminal, "a")[0]["ranged"], Value::Null);

    let (profiles, model) =
        ([profile("Rider", 1, ""), profile("Boss", 2, "")], json!({"name": "Ansa", "type": "model"}));
    let unmatched = roster(json!({"name": "Riders", "type": "unit", "profiles": profiles, "selections": [model]}));
    assert_has(&import(&terminal, unmatched, "b").unwrap(), "it matches no profile, so it has those of Rider");
}

#[test]
fn a_listforge_roster_gets_its_edition_from_its_stats() {
    assert_eq!(read(&list("small/listforge.json"))[0]["melee"], "40k 10e A1 WS3+ S4 AP0, damage 1");
}

#[test]
fn a_fleet_has_its_builders_units_at_their_cost() {
    let points =
        |units: Value| Vec::from_iter(units.as_array().unwrap().iter().map(|it| it["points"].as_u64().unwrap()));
    assert_eq!(points(read(&list("small/commander-cost.txt"))), [64]);
    assert_eq!(points(read(&list("small/cost-each.txt"))), [77, 13, 13]);
    let tagged = read(&list("small/tagged-names.txt"));
    assert_eq!(tagged[0]["ignored"], json!([]));
    assert!(tagged[1]["target"].is_string());
    assert_means(&with(&list("small/tagged-names.txt")), "$mc30c-torpedo-frigate", "armada 1.5 mc30c torpedo, oe");

    let led_by = |commander: &str| with(&format!("Commander: {commander}\nVictory 2 Star Destroyer (85)"));
    let hardened = "armada 1.5 8 black vs victory ii, speed 0, hull 10 for kill";
    assert_means(&led_by("Motti"), "8 black vs $victory-2-star-destroyer, speed 0 for kill", hardened);
    assert_means(&led_by("General Draven"), "$victory-2-star-destroyer vs a-wing", "armada 1.5 victory ii vs a-wing");
}

#[test]
fn a_pilot_never_borrows_the_stats_of_another_ship() {
    let target = |pilot: Value| read(&json!({"pilots": [pilot]}).to_string())[0]["target"].take();
    let wartime = json!("1 dice, 4 hull, 5 shields");
    assert_eq!(read(&list("small/wartime.json"))[1]["target"], wartime);
    for id in ["zoriibliss", "zoriibliss-wartime"] {
        assert_eq!(target(json!({"id": id, "upgrades": {"configuration": ["wartimeloadout"]}})), wartime);
    }
    assert_eq!(target(json!({"id": "wedgeantilles-epicsl", "ship": "cr90corelliancorvette"})), Value::Null);
}

#[test]
fn a_refused_list_is_told_its_own_cause() {
    let terminal = Terminal::new();
    let for_system = |name: &str| json!({"roster": {"gameSystemName": name}}).to_string().into_bytes();
    for (file, cause) in [
        (for_system(""), "names no game and edition"),
        (for_system("Moss and Stone"), "for `Moss and Stone`, which I cannot import.\nType"),
        (
            b"Moss 2000/2000 pts\nGeneral's Regiment\nSeer (120)\nExported with App".into(),
            "This Age of Sigmar list has no stats",
        ),
        (b"+ FACTION KEYWORD: Moss\nSeer (60 pts)".into(), "no catalogue is loaded"),
        (b"Commander: Ansa\nMoss Frigate (60)".into(), "none of this Armada fleet's ships"),
        (b"{\"pilots\": [}".into(), "JSON that is damaged, or nested too deep, at line 1, column 13"),
        (b"Fl\xe8che\nCR90 Corvette A (44)".into(), "not UTF-8 or UTF-16"),
    ] {
        assert_has(&import(&terminal, file, "bad").unwrap_err(), cause);
    }
}
