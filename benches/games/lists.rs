//! Importing an army list, and matchups of two, as whole processes.

use std::fs;

use serde_json::{Value, json};

use crate::process::{Binary, Run};
use crate::report::{Target, row, table, time, times};

/// About 2,000 points.
const USUAL_UNITS: usize = 15;
/// With so much rules text in each unit, a usual list is as large as the largest real one that we know: half a megabyte.
const ABILITIES: usize = 60;
const RUNS: usize = 3;
/// Each unit has every other one of these, which is more that touch dice than a real unit has.
const RULES: [&str; 8] = [
    "Each time a model in this unit makes an attack, re-roll a Hit roll of 1. If it rains, you can re-roll the Hit roll instead.",
    "Each time a model in this unit makes a ranged attack, re-roll a Wound roll of 1.",
    "Once per battle, this unit can use this ability. If it does, weapons equipped by models in this unit have the [LETHAL HITS] ability.",
    "While this model is leading a unit, each time a model in that unit makes an attack, add 1 to the Hit roll.",
    "Each time a ranged attack targets this unit, subtract 1 from the Hit roll.",
    "Models in this unit have the Feel No Pain 6+ ability.",
    "At dusk, select one enemy unit. Each time a friendly model makes an attack that targets that unit, add 1 to the Wound roll.",
    "While it is dark, each time an attack is allocated to a model in this unit, subtract 1 from the Damage characteristic of that attack.",
];

fn profile(name: &str, kind: &str, stats: &[(&str, String)]) -> Value {
    let stats: Vec<Value> = stats.iter().map(|(name, text)| json!({"name": name, "$text": text})).collect();
    json!({"name": name, "typeName": kind, "characteristics": stats})
}

/// The `place`th of an endless run of weapons that differ.
fn weapon(place: usize, count: usize) -> Value {
    let keywords = ["-", "Lethal Hits", "Sustained Hits 1", "Twin-linked", "Devastating Wounds", "Blast", "Melta 2"];
    let stats = [
        ("A", ["2", "1", "4", "D6", "3"][place % 5].to_owned()),
        ("BS", format!("{}+", 2 + place % 3)),
        ("S", (4 + place % 9).to_string()),
        ("AP", format!("-{}", place % 4)),
        ("D", ["1", "1", "2", "D3", "1", "D6"][place % 6].to_owned()),
        ("Keywords", keywords[place % keywords.len()].to_owned()),
    ];
    let name = format!("Gun {place}");
    json!({"name": name, "type": "upgrade", "number": count, "profiles": [profile(&name, "Ranged Weapons", &stats)]})
}

/// Squads, elites and vehicles in turn, each with three weapons.
fn unit(place: usize) -> Value {
    let (models, toughness, wounds) = [(10, 4, 1), (5, 5, 3), (1, 10, 12), (10, 3, 2), (3, 6, 4)][place % 5];
    let name = format!("Company {place}");
    let stats =
        [("T", (toughness + place % 2).to_string()), ("SV", format!("{}+", 2 + place % 4)), ("W", wounds.to_string())];
    let mut profiles = vec![profile(&name, "Unit", &stats)];
    for ability in 0..ABILITIES {
        let rule = RULES.get(ability).filter(|_| (place + ability).is_multiple_of(2));
        let text = rule.map_or_else(|| "Some rule that is told in prose. ".repeat(14), |rule| (*rule).to_owned());
        profiles.push(profile(&format!("Ability {ability}"), "Abilities", &[("Description", text)]));
    }
    let weapons = [weapon(3 * place, models), weapon(3 * place + 1, 1), weapon(3 * place + 2, 1)];
    json!({
        "name": name, "type": "unit", "number": 1, "profiles": profiles,
        "selections": [{"name": "Trooper", "type": "model", "number": models, "selections": weapons}],
        "costs": [{"name": "pts", "value": 135}],
    })
}

/// Writes a list in New Recruit's JSON, and imports it under `name`. No two of its units are alike.
fn import(binary: &Binary, name: &str, units: impl Iterator<Item = usize>) -> (usize, Run) {
    let forces = json!([{"name": "Army", "selections": units.map(unit).collect::<Value>()}]);
    let text =
        json!({"roster": {"name": name, "gameSystemId": "sys-352e-adc2-7639-d6a9", "forces": forces}}).to_string();
    let file = format!("{}/{name}.json", env!("CARGO_TARGET_TMPDIR"));
    fs::write(&file, &text).expect("the list is written");
    (text.len(), fastest(binary, &["army", "import", &file]))
}

fn fastest(binary: &Binary, arguments: &[&str]) -> Run {
    let runs: Vec<Run> = (0..RUNS).map(|_| binary.run_with(arguments)).collect();
    assert!(runs.iter().all(Run::is_answered), "{arguments:?} is not answered");
    runs.into_iter().min_by(|a, b| a.seconds.total_cmp(&b.seconds)).expect("it ran")
}

pub fn run(binary: &Binary) -> Vec<Target> {
    let (bytes, usual_import) = import(binary, "ours", 0..USUAL_UNITS);
    let (_, large_import) = import(binary, "horde", 0..10 * USUAL_UNITS);
    import(binary, "theirs", USUAL_UNITS..2 * USUAL_UNITS);
    let matchups = |output: &[&str]| {
        ["ours", "horde"].map(|attackers| fastest(binary, &[&["matchup", attackers, "theirs"], output].concat()))
    };
    let (pictured, with_kills) = (matchups(&["--chart", "matchup.png"]), matchups(&["--json"]));

    let led = fastest(binary, &["odds", "$ours.company-0 led by $ours.company-7 vs $theirs.company-16"]);

    let side = |list: &str, places: std::ops::Range<usize>| {
        Vec::from_iter(places.map(|it| format!("${list}.company-{it}"))).join("; ")
    };
    let plan = |attackers: usize, targets: usize| {
        fastest(binary, &["plan", &side("ours", 0..attackers), &side("theirs", 15..15 + targets)])
    };
    let plans = [("6 against 3", plan(6, 3)), ("8 against 4", plan(8, 4)), ("15 against 15", plan(15, 15))];
    table("Plans", &["Units", "Time", "Memory"]);
    plans.iter().for_each(|(units, run)| row(&[units, &time(run.seconds), &run.memory()]));

    table("Army lists", &["Command", "15 units", "150 units", "Growth"]);
    for (command, [usual, large]) in [
        (format!("`army import`, of {} kB at 15 units", bytes / 1_000), [usual_import, large_import]),
        ("`matchup --chart`, against 15 units".to_owned(), pictured),
        ("`matchup --json`, which adds the chances to kill".to_owned(), with_kills),
    ] {
        let [small_cost, large_cost] = [usual, large].map(|run| format!("{}, {}", time(run.seconds), run.memory()));
        row(&[&command, &small_cost, &large_cost, &times(large.seconds / usual.seconds)]);
    }
    vec![
        Target::time("Importing half a megabyte", 0.1, usual_import.seconds),
        Target::time("A led unit's answer, with its switches", 0.1, led.seconds),
        Target::time("A plan of 6 units against 3", 0.3, plans[0].1.seconds),
        Target::time("A matchup of 15 by 15, with abilities", 1.0, pictured[0].seconds),
        Target::time("The same with the chances to kill", 3.0, with_kills[0].seconds),
        Target::memory("Its memory", 200, with_kills[0].megabytes),
    ]
}
