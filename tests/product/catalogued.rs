//! A catalogue's units by name, and lists that take their stats from one.

use std::fs;

use serde_json::{Value, json};

use crate::catalogues::FOLDER;
use crate::stand_in::Bot;
use crate::stand_in::catalogues::{BLOOD_BOWL, KILL_TEAM, SIGMAR, TENTH, costing, entry, file, profile, zipped};
use crate::terminal::Terminal;
use crate::{ANN, assert_has};

const TIDE: &str = include_str!("../lists/tide.txt");
const CARBINE: &str = "A2 BS3+ S4 AP-1 D1, reroll hit 1s";
const HARPOON: &str = "A1 BS4+ S9 AP-2, damage 3";
const DREDGER: &str = "T10 Sv2+ W12, 1 model, -1 damage";

fn on_the_coast() -> Terminal {
    let terminal = Terminal::new();
    terminal.run(&["catalogue", "load", FOLDER]);
    terminal
}

fn with_file(text: String) -> Terminal {
    let terminal = Terminal::new();
    terminal.try_load(&zipped(&[("a.json", text)])).unwrap();
    terminal
}

impl Terminal {
    /// Each row is a line, and a line in plain stats that has the same odds.
    #[track_caller]
    fn assert_means(&self, rows: &[(&str, impl AsRef<str>)]) {
        for (typed, means) in rows {
            let [ours, theirs] = [typed, means.as_ref()].map(|line| self.json(&["odds", line]));
            assert_eq!(
                [&ours["distribution"], &ours["goal"]],
                [&theirs["distribution"], &theirs["goal"]],
                "{typed}: {}",
                ours["line"]
            );
        }
    }

    /// The reply, and each unit's name, points and models.
    fn import_text(&self, text: &str) -> (String, Value) {
        fs::write(self.0.path().join("list.txt"), text).unwrap();
        let reply = self.run(&["army", "import", "list.txt", "--name", "own"]);
        let units = self.json(&["army", "show", "own"])["units"].as_array().unwrap().clone();
        (reply, units.iter().map(|unit| json!([unit["name"], unit["points"], unit["models"]])).collect())
    }
}

#[test]
fn a_name_is_the_unit_at_its_size_with_its_wargear_and_abilities() {
    let guard = "T4 Sv3+ W2";
    on_the_coast().assert_means(&[
        ("harbour guard into the dredger", format!("40k 10e 5x {CARBINE} vs {DREDGER}")),
        ("8 deckhands vs 10 harbour guard", format!("40k 10e 8x {CARBINE} vs {guard}, 10 models")),
        ("heavy harbour guard vs rusty dredger", format!("40k 10e 3x {HARPOON} vs T8 Sv4+ W9, 1 model")),
        ("harbour guard, high tide vs dredger", format!("40k 10e 5x {CARBINE}, lethal hits vs {DREDGER}")),
        ("10 harbour guard with harpoon guns vs dredger", format!("40k 10e 2x {HARPOON}, reroll hit 1s vs {DREDGER}")),
        (
            "harbour guard, swap in harpoon gun vs T4",
            format!("40k 10e 4x {CARBINE} plus {HARPOON}, reroll hit 1s vs T4"),
        ),
        ("10 harbour guard with 1 harpoon gun vs T4", format!("40k 10e {HARPOON}, reroll hit 1s vs T4")),
        (
            "10 harbour guard with 1 harpoon gun and brine carbines vs T4",
            format!("40k 10e 9x {CARBINE} plus {HARPOON}, reroll hit 1s vs T4"),
        ),
        ("harbour guard charge T4 Sv3+", "40k 10e 5x A3 WS3+ S4 AP0 D1 vs T4 Sv3+".to_owned()),
        ("harbour guard led by harbour master vs T4", format!("40k 10e 5x {CARBINE}, +1 to wound vs T4")),
        ("dredger with steam hose vs T4", "40k 10e d6 attacks, S5 AP0 D1, torrent vs T4".to_owned()),
        ("2 tide lances vs dredger", format!("40k 10e 2x A2 BS3+ S12 AP-3, damage d6+1 vs {DREDGER}")),
        ("5 tide lance shots vs dredger", format!("40k 10e A5 BS3+ S12 AP-3, damage d6+1 vs {DREDGER}")),
        (
            "A6 BS3+ S9 AP-3 D4 vs dredger, T9",
            "40k 10e A6 BS3+ S9 AP-3 D4 vs T9 Sv2+ W12, 1 model, -1 damage".to_owned(),
        ),
        (
            "harbour guard into t4 3+ 2w vehicle, 1 model, to kill",
            format!("40k 10e 5x {CARBINE} vs {guard}, 1 model for kill"),
        ),
    ]);
}

#[test]
fn beside_stats_that_are_typed_out_a_name_is_a_label() {
    let (plain, loaded) = (Terminal::new(), on_the_coast());
    for line in [
        "3 shots 2+ s14 ap4 d6+2 vs dredger t12 3+ 5++ 22w",
        "40k Tide lance 48\" 1 4+ 12 -3 D6+1 vs T10 Sv3+ W11",
        "my 5 deckhands have 2 attacks each, 3+ to hit, strength 4, ap 1, damage 1. He has toughness 4 and a 5+ save.",
        "A10 BS3+ S4 AP-1 D1 vs marines",
    ] {
        assert_eq!(loaded.json(&["odds", line])["line"], plain.json(&["odds", line])["line"]);
    }
    loaded.assert_means(&[(
        "harpoon gun 4 shots bs2 s5 ap0 d2 into the dredger",
        format!("40k 10e A4 BS2+ S5 AP0 D2 vs {DREDGER}"),
    )]);
}

#[test]
fn a_unit_that_did_not_charge_after_all_still_fights() {
    let weapon = |name: &str, kind: &str, keywords: &str| {
        let stats =
            [("A", "2"), ("WS", "3+"), ("BS", "3+"), ("S", "4"), ("AP", "0"), ("D", "1"), ("Keywords", keywords)];
        entry(name, "upgrade", [1, 1], &[profile(name, kind, &stats)], &[])
    };
    let arms = [weapon("Pike", "Melee Weapons", "Lance"), weapon("Dart", "Ranged Weapons", "Torrent")];
    let rider = entry(
        "Reef Rider",
        "model",
        [0, 1],
        &[profile("Reef Rider", "Unit", &[("T", "4"), ("SV", "4+"), ("W", "2")])],
        &arms,
    );
    let answer = with_file(file(TENTH, "Reef", &[rider])).json(&["odds", "reef rider charged vs T4"]);
    let switch = answer["switches"].as_array().unwrap().iter().find(|it| it["name"] == "Did not charge").unwrap();
    assert_eq!([&answer["mean"], &switch["value"]], ["8/9", "2/3"]);
}

#[test]
fn loadouts_are_compared_for_their_points_and_a_faction_is_ranked() {
    let terminal = on_the_coast();
    let lines = ["dredger vs harbour guard", "dredger, swap in tide lance vs harbour guard"];
    for (line, points) in lines.into_iter().zip([150, 170]) {
        assert_has(&terminal.run(&["odds", line]), &format!("of its {points} points"));
    }
    let refused = terminal.try_run(&["odds", "harbour guard with 2 harpoon guns vs T4"]).unwrap_err().1;
    assert_has(&refused, "has 1 × `Harpoon gun` here, and not 2");
    assert_has(&terminal.run(&["compare", lines[0], lines[1], "--by", "points"]), "per 10 points");

    let ranked = terminal.json(&["matchup", "salt coast", "iron dredger"]);
    assert_eq!(ranked["rows"], json!(["Harbour Guard Squad", "Heavy Harbour Guard", "Iron Dredger", "Harbour Master"]));
    assert_has(&terminal.run(&["matchup", "salt coast", "iron dredger"]), "2. Heavy Harbour Guard (100 pts) 4%");
    assert_has(&terminal.run(&["matchup", "2 tide lances", "salt coast"]), "Best targets of 4 units");
    assert_has(&terminal.try_run(&["matchup", "salt coast", "salt coast"]).unwrap_err().1, "Only one side");
}

#[test]
fn every_form_of_a_pasted_list_gives_the_same_units() {
    let terminal = on_the_coast();
    let header = "+++++\n+ FACTION KEYWORD: Realm - Salt Coast\n+ TOTAL ARMY POINTS: 420pts\n+++++\n\n";
    let compact = format!(
        "{header}Char1: 1x Harbour Master (90 pts): Warlord, Anchor\nEnhancement: Lucky Charm (+20 pts)\n\n\
        10x Harbour Guard Squad (160 pts)\n• 1x Bosun: Brine carbine, Anchor\n\
        • 9x Deckhand: 7 with Brine carbine, Cutlass, 2 with Harpoon gun, Cutlass\n1x Iron Dredger (170 pts): Tide lance\n"
    );
    let flat = Vec::from_iter(TIDE.lines().map(|row| row.trim().replace('◦', "•"))).join("\r\n");
    for text in [TIDE, &compact, &flat] {
        let (reply, units) = terminal.import_text(text);
        assert_eq!(
            units,
            json!([["Harbour Master", 90, 1], ["Harbour Guard Squad", 160, 10], ["Iron Dredger", 170, 1]]),
            "{text}"
        );
        assert!(!reply.contains("not find") && !reply.contains("no stats"), "{reply}");
        terminal.assert_means(&[
            ("$own.harbour-guard vs T4", format!("40k 10e 8x {CARBINE} plus 2x {HARPOON}, reroll hit 1s vs T4")),
            (
                "dredger vs harbour master",
                "40k 10e A2 BS3+ S12 AP-3, damage d6+1 vs T4 Sv3+ 5+++ W5, 1 model".to_owned(),
            ),
        ]);
    }
    terminal.run(&["catalogue", "remove", "all"]);
    assert_has(&terminal.run(&["army", "show", "own"]), "Its stats are from 40k-10e of 20");
    assert_has(&terminal.try_run(&["army", "import", "list.txt"]).unwrap_err().1, "no catalogue is loaded");
}

#[test]
fn what_a_list_names_and_the_catalogue_lacks_is_told() {
    let text = TIDE.replace("Iron Dredger", "Glass Kraken").replace("2x Harpoon gun", "2x Net thrower");
    let (reply, _) = on_the_coast().import_text(&text);
    assert_has(&reply, "I found no stats for `Glass Kraken`.");
    assert_has(&reply, "`Harbour Guard Squad` has `Net thrower`, which I did not find.");
    assert_has(&on_the_coast().import_text(TIDE.split("OTHER").next().unwrap()).0, "250 points of the 420");
}

#[tokio::test]
async fn a_paste_that_fills_its_box_is_taken_to_be_cut_off() {
    let bot = Bot::start().await;
    bot.verb(&["catalogue", "load", FOLDER]).await.unwrap();
    let paste = async |text: String| bot.submit(&bot.open_by(ANN, "army import", json!({})).await, &[&text]).await;
    assert_has(&paste(TIDE.to_owned()).await.content, "3 units, 420 points");
    assert_has(&paste(TIDE.chars().cycle().take(4_000).collect()).await.content, "cuts a paste off");
}

#[test]
fn age_of_sigmar_has_champions_wards_and_reinforcement() {
    let weapon = |name: &str, kind: &str, ability: &str| {
        let stats = [("Atk", "2"), ("Hit", "3+"), ("Wnd", "4+"), ("Rnd", "1"), ("Dmg", "1"), ("Ability", ability)];
        entry(name, "upgrade", [1, 1], &[profile(name, kind, &stats)], &[])
    };
    let arms = [weapon("Reed Spear", "Melee Weapon", "Crit (Mortal)"), weapon("Sling", "Ranged Weapon", "-")];
    let mut model = entry("Fen Warden", "model", [5, 5], &[], &arms);
    let is_reinforced =
        json!([{"type": "atLeast", "value": 1, "field": "selections", "scope": "parent", "childId": "Reinforced"}]);
    let doubled = |limit| json!({"type": "set", "field": format!("Fen Warden {limit}"), "value": 10, "conditions": is_reinforced});
    model["modifiers"] = json!([doubled("min"), doubled("max")]);
    let stats = [profile("Fen Wardens", "Unit", &[("Health", "2"), ("Save", "4+")])];
    let unit = entry("Fen Wardens", "unit", [0, 1], &stats, &[model, entry("Reinforced", "upgrade", [0, 1], &[], &[])]);
    let terminal = with_file(file(SIGMAR, "Fenfolk", &[costing(110, &["INFANTRY", "CHAMPION", "WARD (6+)"], unit)]));

    let arms = "2 attacks, hit 3+, wound 4+, rend 1, damage 1, champion";
    terminal.assert_means(&[
        (
            "10 fen wardens vs fen wardens",
            format!("sigmar 10 models, {arms}, crit mortal vs save 4+, ward 6+, health 2, 5 models"),
        ),
        (
            "5 fen wardens charge the reinforced fen wardens",
            format!("sigmar 5 models, {arms}, crit mortal vs save 4+, ward 6+, health 2, 10 models"),
        ),
        ("fen wardens shoot save 5+", format!("sigmar 5 models, {arms} vs save 5+")),
    ]);
    let list = "Mire 330/2000 pts\n\nFenfolk\nGeneral's Regiment\nFen Wardens (220)\n• Reinforced\nFen Wardens (110)\n";
    assert_eq!(terminal.import_text(list).1, json!([["Fen Wardens", 220, 10], ["Fen Wardens", 110, 5]]));
}

#[test]
fn a_kill_team_operative_shoots_and_fights_by_catalogue_or_roster() {
    let weapon = |name: &str, damage: &str, rules: &str| {
        let stats = [("ATK", "4"), ("HIT", "3+"), ("DMG", damage), ("WR", rules)];
        entry(name.split_once(' ').unwrap().1, "upgrade", [1, 1], &[profile(name, "Weapons", &stats)], &[])
    };
    let stats = [profile("Mole Sapper", "Operative", &[("Save", "4+"), ("Wounds", "9")])];
    let arms = [weapon("⌖ Rivet gun", "3/4", "Range 8\", Piercing 1"), weapon("⚔ Spade", "2/5", "Brutal")];
    let operative = entry("Mole Sapper", "model", [0, 1], &stats, &arms);
    let (from_roster, force) = (Terminal::new(), json!({"selections": [operative]}));
    let roster = json!({"roster": {"name": "Dig", "gameSystemId": KILL_TEAM, "forces": [force]}});
    from_roster.import_text(&roster.to_string().replace("selectionEntries", "selections"));
    let spade = "4 attacks, hit 3+, damage 2/5, brutal, 9 wounds";
    for terminal in [with_file(file(KILL_TEAM, "2024 - Moles", &[operative])), from_roster] {
        terminal.assert_means(&[
            (
                "kt mole sapper vs mole sapper",
                "killteam 4 attacks, hit 3+, damage 3/4, piercing 1 vs save 4+, 9 wounds".to_owned(),
            ),
            ("kt fight mole sapper vs mole sapper", format!("killteam fight, {spade} vs {spade}")),
        ]);
    }
}

#[test]
fn a_blood_bowl_player_brings_strength_armour_and_skills() {
    let player = |name: &str, kind: &str, strength: &str, skills: &str| {
        let stats = [("ST", strength), ("AG", "2+"), ("PA", "-"), ("AV", "8+"), ("Skills & Traits", skills)];
        entry(name, kind, [0, 2], &[profile(name, "Player", &stats)], &[])
    };
    let team = [player("Mummy", "model", "5", "Mighty Blow"), player("Marsh Hopper", "upgrade", "2", "Dodge, Stunty")];
    with_file(file(BLOOD_BOWL, "Bog", &team)).assert_means(&[
        (
            "bb mummy blocks marsh hopper for removal",
            "bloodbowl 3d block, mighty blow vs av 8+, dodge skill, stunty for removal",
        ),
        ("bb marsh hopper blocks mummy with 4 assists", "bloodbowl st 2, 4 assists, dodge skill vs st 5, av 8+"),
        ("bb marsh hopper dodges", "bloodbowl dodge 2+, dodge skill"),
    ]);
}

#[test]
fn legion_has_its_own_cards_and_lists() {
    let gun = |name: &str, range: Value, [r, b, w]: [u8; 3]| json!({"name": name, "range": range, "dice": {"r": r, "b": b, "w": w}, "keywords": []});
    let cards = json!({
        "a": {"cardName": "B7 Sentry Droids", "cardType": "unit", "faction": "league", "cost": 40, "upgradeBar": ["heavy weapon"],
            "keywords": [{"name": "Precise", "value": 1}], "weapons": [gun("Fists", json!([0]), [0, 0, 1]), gun("E-9 Rifle", json!([1, 3]), [0, 1, 0])],
            "stats": {"minicount": 4, "hp": 1, "defense": "w", "hitsurge": "h", "defsurge": "b"}},
        "b": {"cardName": "Z-6 Gunner", "cardType": "upgrade", "cardSubtype": "heavy weapon", "cost": 20, "requirements": [],
            "weapons": [gun("Rotary Gun", json!([1, 3]), [0, 0, 6])]},
        "c": {"cardName": "Black Moon Raider", "cardType": "upgrade", "cardSubtype": "heavy weapon", "cost": 25, "requirements": [],
            "weapons": [gun("Scatter Gun", json!([1, 2]), [2, 0, 0])]},
    });
    let terminal = with_file(cards.to_string());
    let target = "white defence, surge to block";
    terminal.assert_means(&[
        (
            "legion b7 sentry droids, aim vs b7 sentry droids",
            format!("legion 4 black, surge to hit, precise 1, aim vs {target}, 4 minis"),
        ),
        (
            "$legion.b7-sentry-droids with z-6 gunner vs $legion.b7-sentry-droids",
            format!("legion 4 black, 6 white, surge to hit vs {target}, 4 minis"),
        ),
        ("legion 6 black vs b7 sentry droids", format!("legion 6 black vs {target}, 4 minis")),
        ("legion my 6 droids roll 6 white dice against red defence", "legion 6 white vs red defence".to_owned()),
        (
            "sentry droids with z-6 gunner vs red defence",
            "legion 4 black, 6 white, surge to hit vs red defence".to_owned(),
        ),
    ]);
    assert!(terminal.try_run(&["odds", "legion sentry droids with dlt-19 vs red defence"]).is_err());
    for (rows, points) in [
        ("Corps:\n - 2× B7 Sentry Droids (40): Z-6 Gunner (20) = 120", 60),
        ("B7 Sentry Droids (60)\n - Z-6 Gunner (20)\nB7 Sentry Droids (60)\n - Z-6 Gunner (20)", 60),
        ("2× B7 Sentry Droids (Z-6 Gunner)", 60),
    ] {
        let (unit, text) =
            (json!(["B7 Sentry Droids", points, 5]), format!("120/1000 (2 activations)\n{rows}\nCommands: Wait"));
        assert_eq!(terminal.import_text(&text).1, json!([unit, unit]), "{rows}");
    }
}
