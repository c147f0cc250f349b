//! Catalogues of the real ones' size: their load, the memory that they keep, and the questions that name their units.

use std::fs;
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::stand_in::catalogues::{BLOOD_BOWL, ELEVENTH, Host, KILL_TEAM, SIGMAR, TENTH};
use crate::stand_in::catalogues::{costing, entry, file, profile, zipped};
use crate::stand_in::{Bot, Who};
use crate::{megabytes, verdict};

/// Each system of BSData, with about as many units as it has.
const SYSTEMS: [(&str, usize); 5] =
    [(TENTH, 1_500), (ELEVENTH, 1_500), (SIGMAR, 1_100), (KILL_TEAM, 530), (BLOOD_BOWL, 230)];
const LEGION_UNITS: usize = 180;
const UNITS_IN_A_FILE: usize = 35;
/// With so many of each, a catalogue of 1,500 units has over 40 MB.
const OPTIONS: usize = 16;
const ABILITIES: usize = 6;
const MODIFIERS: usize = 4;
pub const ASKED: usize = 100;
/// The allocator has returned what is free by then.
const REST: Duration = Duration::from_secs(12);

/// A name that no other number has.
fn word(number: usize) -> String {
    const SYLLABLES: [&str; 16] =
        ["ba", "kor", "zi", "mun", "tal", "vex", "du", "ry", "gho", "pel", "nar", "ju", "wen", "qua", "li", "fo"];
    (0..4).map(|place| SYLLABLES[(number >> (4 * place)) % 16]).collect()
}

fn name(place: usize) -> String {
    format!("{} {}", word(place), ["Wardens", "Riders", "Engine", "Lord", "Swarm"][place % 5])
}

/// It has the stats of every game, of which each reads its own.
fn unit(system: &str, place: usize) -> Value {
    let (kind, weapons, mark) = match system {
        SIGMAR => ("Unit", "Melee Weapon", ""),
        KILL_TEAM => ("Operative", "Weapons", "⌖ "),
        BLOOD_BOWL => ("Player", "Weapons", ""),
        _ => ("Unit", "Ranged Weapons", ""),
    };
    let weapon = |option: usize| {
        let (name, strength) =
            (format!("{} gun", word(40_000 + (7 * place + option) % 3_000)), (3 + (place + option) % 9).to_string());
        let damage = if system == KILL_TEAM { "3/4" } else { "1" };
        let stats = [
            ("A", "2"),
            ("BS", "3+"),
            ("S", &strength),
            ("AP", "-1"),
            ("D", "1"),
            ("Atk", "4"),
            ("Hit", "3+"),
            ("Wnd", "4+"),
            ("Dmg", damage),
        ];
        let mut own = entry(
            &name,
            "upgrade",
            [u32::from(option == 0), 1],
            &[profile(&format!("{mark}{name}"), weapons, &stats)],
            &[],
        );
        let when = json!([{"type": "atLeast", "value": 9, "field": "selections", "scope": "unit", "childId": "model", "includeChildSelections": true}]);
        own["modifiers"] = vec![
            json!({"type": "increment", "field": format!("{name} max"), "value": 1, "conditions": when});
            MODIFIERS
        ]
        .into();
        own
    };
    let stats = [
        ("T", "4"),
        ("SV", "3+"),
        ("W", "2"),
        ("Health", "2"),
        ("Wounds", "8"),
        ("Save", "4+"),
        ("ST", "3"),
        ("AG", "3+"),
        ("AV", "9+"),
    ];
    let mut profiles = vec![profile(&name(place), kind, &stats)];
    for ability in 0..ABILITIES {
        let text = match ability {
            0 => "Each time a model in this unit makes an attack, re-roll a Hit roll of 1.".to_owned(),
            _ => format!("Rule {place} is told in prose. ").repeat(14),
        };
        profiles.push(profile(&format!("Ability {ability}"), "Abilities", &[("Description", &text)]));
    }
    let options = Vec::from_iter((0..OPTIONS).map(weapon));
    let unit = match system {
        KILL_TEAM | BLOOD_BOWL => entry(&name(place), "model", [0, 1], &profiles, &options),
        _ => entry(&name(place), "unit", [0, 1], &profiles, &[entry("Trooper", "model", [5, 10], &[], &options)]),
    };
    costing(100, &["Infantry"], unit)
}

/// Its size unpacked, and its zip. Its units' names start at the number `first`.
fn archive(system: &str, first: usize, units: usize) -> (usize, Vec<u8>) {
    let places = Vec::from_iter(first..first + units);
    let faction = |places: &[usize]| {
        let (name, units) = (word(30_000 + places[0]), Vec::from_iter(places.iter().map(|&place| unit(system, place))));
        (format!("{name}.json"), file(system, &name, &units))
    };
    let files = Vec::from_iter(places.chunks(UNITS_IN_A_FILE).map(faction));
    (files.iter().map(|(_, text)| text.len()).sum(), zipped(&files))
}

fn legion_archive(units: usize) -> Vec<u8> {
    let card = |place: usize| {
        let weapons = json!([{"name": "Rifle", "range": [1, 3], "dice": {"b": 1}}]);
        let stats = json!({"minicount": 4, "hp": 1, "defense": "w"});
        (
            place.to_string(),
            json!({"cardName": name(60_000 + place), "cardType": "unit", "upgradeBar": [], "weapons": weapons, "stats": stats}),
        )
    };
    zipped(&[("cards.json", Value::from_iter((0..units).map(card)).to_string())])
}

/// Loads all six, with `growth` times their units.
pub async fn stock(bot: &Bot, growth: usize) {
    let mut first = 0;
    let of_system = |(system, units): (&str, usize)| {
        // Editions share their names.
        first += if system == TENTH || system == ELEVENTH { 0 } else { 1_500 * growth };
        archive(system, first, units * growth).1
    };
    for zip in SYSTEMS.map(of_system).into_iter().chain([legion_archive(LEGION_UNITS * growth)]) {
        fs::write(bot.folder.path().join("copy.zip"), zip).expect("the zip is written");
        bot.verb(&["catalogue", "load", "copy.zip"]).await.expect("it loads");
    }
}

/// The `number`th of an endless run of questions that name two units.
fn question(number: usize) -> String {
    format!("10 {} into {}", name(7 * number % 1_500), name(11 * number % 1_499))
}

pub async fn median(mut run: impl AsyncFnMut(usize)) -> Duration {
    let mut times = Vec::new();
    for number in 0..ASKED {
        let start = Instant::now();
        run(number).await;
        times.push(start.elapsed());
    }
    times.sort();
    times[ASKED / 2]
}

/// Says whether the targets are met, which hold only for a `growth` of 1.
pub async fn run(growth: usize) -> bool {
    let (bytes, zip) = archive(ELEVENTH, 0, SYSTEMS[1].1 * growth);
    println!("Catalogues, at {growth} times the real size: the largest has {} MB", bytes / 1_000_000);
    let (host, mut bot) = (Host::start(zip).await, Bot::stopped().await);
    let start_up = async |bot: &Bot| median(async |_| drop(bot.verb(&["odds", "2d6"]).await)).await;
    let bare_start = start_up(&bot).await;

    bot.settings.extend([("CATALOGUES", "40k-11e".to_owned()), ("CATALOGUE_BASE", host.base.clone())]);
    let start = Instant::now();
    bot.launch().await;
    while !bot.log().contains("40k-11e") {
        tokio::time::sleep(Duration::from_millis(20)).await;
    }
    assert!(bot.log().contains("loaded 40k-11e"), "{}", bot.log());
    let (loading, peak) = (start.elapsed(), megabytes(&bot, "VmHWM:").unwrap_or(0.0));
    println!("  the bot downloads and loads it in {loading:.2?}, with {peak:.0} MB at the peak");
    bot.stop("TERM").await;

    stock(&bot, growth).await;
    let loaded_start = start_up(&bot).await;
    bot.launch().await;
    tokio::time::sleep(REST).await;
    let resting = megabytes(&bot, "VmRSS:").unwrap_or(0.0);
    let who = |number: usize| Who::member(number as u64 + 1, 1);
    // A preset is read, checked and stored, and nothing is worked out.
    let save = async |number: usize, line: String| {
        let saved = bot.slash(who(number), "preset save", json!({"name": "own", "dice": line, "personal": true})).await;
        assert!(saved.content.contains("aved") || saved.content.contains("eplaced"), "{}", saved.content);
    };
    let plain_save = median(async |number| save(number, "40k A10 BS3+ S4 vs T4".to_owned()).await).await;
    let reading = median(async |number| save(number, question(number)).await).await.saturating_sub(plain_save);
    let odds = median(async |number| {
        let answer = bot.slash(who(number), "odds", json!({"dice": question(ASKED + number)})).await;
        assert!(!answer.private, "{}", answer.content);
    });
    let odds = odds.await;
    let keystroke = median(async |number| {
        let line = question(2 * ASKED + number);
        assert!(
            !bot.autocomplete(who(number), "odds", "dice", &line[..4 + number % (line.len() - 4)]).await.is_empty()
        );
    });
    let keystroke = keystroke.await;
    let used = megabytes(&bot, "VmRSS:").unwrap_or(0.0);
    println!(
        "  with all six: a line by name is read in {reading:.2?} and answered in {odds:.2?}; a keystroke in {keystroke:.2?}"
    );
    println!(
        "  the bot rests at {resting:.0} MB, and has {used:.0} MB after those; `odds 2d6` takes {loaded_start:.2?}, and {bare_start:.2?} with none"
    );
    growth > 1
        || verdict("a load in under 5 s and 400 MB", loading.as_secs() < 5 && peak < 400.0)
            & verdict("rest under 100 MB", resting < 100.0)
            & verdict(
                "a line read in under 5 ms, and a keystroke in under 10",
                reading.as_millis() < 5 && keystroke.as_millis() < 10,
            )
            & verdict("a start within a tenth of that with none", loaded_start < bare_start.mul_f64(1.1))
}
