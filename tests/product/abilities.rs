//! A unit as it is fielded: its abilities, its leader, its size and its range.

use serde_json::json;

use super::armies::{assert_means, import, units, with};
use super::assert_has;

pub const WATCH: &str = include_str!("../lists/watch.json");

const FOES: &str = "T4 Sv3+ W2, 10 models, infantry";
const TANK: &str = "T10 Sv3+ W20, 1 model, vehicle";
const RIFLE: &str = "BS3+ S4 AP-1 D1";
const CANNON: &str = "A2 BS4+ S9 AP-3, damage 3";
const PISTOL: &str = "A1 BS3+ S4 AP0 D1";
const SHOTS: &str = "A12 BS3+ S6 AP-2 D2";
const BLOWS: &str = "A12 WS3+ S6 AP-2 D2";

fn assert_all(terminal: &super::terminal::Terminal, cases: &[(&str, String)]) {
    for (named, stats) in cases {
        let named = named.replace("FOES", FOES).replace("TANK", TANK).replace("SHOTS", SHOTS).replace("BLOWS", BLOWS);
        assert_means(terminal, &named, &format!("40k 10e {stats}"));
    }
}

#[test]
fn what_always_holds_is_on_and_the_rest_goes_by_name() {
    let rifles = |words: &str| format!("A16 {RIFLE}{words} vs {FOES}");
    let lance = |words: &str| format!("A2 BS3+ S10 AP-4, damage d6+2{words} vs {TANK}");
    assert_all(
        &with(WATCH),
        &[
            ("lamplighters with glare rifle vs FOES", rifles(", reroll hit 1s")),
            ("lamplighters with glare rifle, steady hands vs FOES", rifles(", reroll hits")),
            ("lamplighters with glare rifle, no steady hands vs FOES", rifles("")),
            ("lamplighters with glare rifle, guiding beam vs FOES", rifles(", reroll hit 1s, +1 to wound")),
            ("lamplighters with glare rifle, dusk vs FOES", rifles(", reroll hit 1s, sustained hits 1")),
            // Of its modes, two more AP do most here.
            ("lamplighters with glare rifle, hours of the watch vs FOES", rifles(", reroll hit 1s, +2 AP")),
            ("beacon engine with sun lance vs TANK", lance(", reroll wound 1s")),
            ("beacon engine with sun lance, guiding beam vs TANK", lance(", reroll wound 1s")),
            ("beacon engine with sun lance, damaged vs TANK", lance(", reroll wound 1s, -1 to hit")),
            ("beacon engine with sun lance, 4 wounds left vs TANK", lance(", reroll wound 1s, -1 to hit")),
            ("beacon engine with sun lance, 5 wounds left vs TANK", lance(", reroll wound 1s")),
            ("beacon engine with spark thrower vs FOES", format!("A6 BS3+ S5 AP0 D1 vs {FOES}")),
        ],
    );
}

#[test]
fn a_leader_shares_only_what_is_for_its_unit() {
    let squad = |words: &str| format!("A18 WS4+ S3 AP0 D1{words} plus A3 WS3+ S5 AP-1 D2{words}");
    let led =
        |attacks: u32| format!("{} plus A{attacks} WS2+ S5 AP-2 D2, lethal hits vs {FOES}", squad(", lethal hits"));
    assert_all(
        &with(WATCH),
        &[
            ("night captain vs FOES in melee", format!("A5 WS2+ S5 AP-2 D2 vs {FOES}")),
            ("lamplighters led by night captain vs FOES in melee", led(5)),
            ("lamplighters led by night captain, last light vs FOES in melee", led(7)),
            (
                "night captain, thrown lantern vs FOES in melee",
                format!("mortal wounds by roll 0/0/2/2/2/d3+2 then A5 WS2+ S5 AP-2 D2 vs {FOES}"),
            ),
            ("night captain, thrown lantern, did not charge vs FOES in melee", format!("A5 WS2+ S5 AP-2 D2 vs {FOES}")),
            ("SHOTS vs lamplighters", format!("{SHOTS} vs T4 Sv4+ W1, 9 models plus T4 Sv4+ 5++ W3")),
            ("SHOTS vs lamplighters, no tin charm", format!("{SHOTS} vs T4 Sv4+ W1, 9 models plus T4 Sv4+ W3")),
            (
                "SHOTS vs 2 lamplighters led by night captain",
                format!("{SHOTS} vs T4 Sv4+ 6+++ W1, 1 model plus T4 Sv4+ 5++ 6+++ W3 led by T4 Sv3+ 6+++ W4"),
            ),
            ("SHOTS then BLOWS vs beacon engine", format!("{SHOTS}, -1 to hit then {BLOWS} vs T9 Sv3+ W10, 1 model")),
        ],
    );
}

#[test]
fn size_distance_and_named_weapons_decide_what_fires() {
    let ones = ", reroll hit 1s";
    assert_all(
        &with(WATCH),
        &[
            ("3 lamplighters vs FOES", format!("A2 {RIFLE}{ones} plus {CANNON}{ones} plus {PISTOL}{ones} vs {FOES}")),
            ("1 lamplighter vs FOES", format!("{PISTOL}{ones} vs {FOES}")),
            (
                "lamplighters at 12\" vs FOES",
                format!("A16 {RIFLE}{ones} plus {CANNON}{ones} plus {PISTOL}{ones} vs {FOES}"),
            ),
            ("lamplighters vs FOES at 13\"", format!("A8 {RIFLE}{ones} plus {CANNON}{ones} vs {FOES}")),
            ("lamplighters at 25\" vs TANK", format!("{CANNON}, anti-vehicle 4+{ones} vs {TANK}")),
            ("lamplighters at 25\" vs T10 Sv3+ W20, 1 model", format!("{CANNON}{ones} vs {TANK}")),
            ("lamplighters without flare cannon at 20\" vs FOES", format!("A8 {RIFLE}{ones} vs {FOES}")),
            (
                "lamplighters, devastating wounds on flare cannon at 20\" vs FOES",
                format!("A8 {RIFLE}{ones} plus {CANNON}, devastating wounds{ones} vs {FOES}"),
            ),
            (
                "lamplighters at 30\" then night captain in melee vs FOES",
                format!("{CANNON}{ones} then A5 WS2+ S5 AP-2 D2 vs {FOES}"),
            ),
        ],
    );
}

#[test]
fn what_cannot_be_counted_is_named_or_refused() {
    let terminal = with(WATCH);
    let shooting = terminal.run(&["odds", "beacon engine vs rhino"]);
    assert_has(&shooting, "On: `Wreck Hunter`.");
    assert_has(&shooting, "Not counted: `Borrowed Spark`.");
    assert!(!terminal.run(&["odds", "lamplighters vs beacon engine"]).contains("Not counted"));
    for (line, problem) in [
        ("beacon engine, borrowed spark vs rhino", "I cannot count `Borrowed Spark`"),
        ("lamplighters at 37\" vs rhino", "no weapon here that reaches 37\""),
    ] {
        assert_has(&terminal.try_run(&["odds", line]).unwrap_err().1, problem);
    }
    assert_has(&terminal.run(&["odds", "lamplighters, dusk vs meq in melee"]), "`Dusk` does nothing in this attack.");
}

#[test]
fn a_roll_makes_the_hazardous_tests() {
    let terminal = with(WATCH);
    let tests = |line: &str| {
        let roll = terminal.json(&["roll", line]);
        let step = roll["steps"].as_array().unwrap().iter().find(|step| step["title"] == "Hazardous 2+").cloned();
        step.map(|step| step["dice"].as_array().unwrap().len())
    };
    assert_eq!(tests("2x lamplighters vs meq"), Some(2));
    assert_eq!(tests("lamplighters without flare cannon vs meq"), None);
}

#[test]
fn an_adjustment_has_a_scope_and_replaces_an_earlier_value() {
    let terminal = with(WATCH);
    for (unit, words) in [
        ("lamplighters", "+3 attacks in melee, reroll wounds vs vehicles, lethal hits on flare cannon, 6+++"),
        ("lamplighters", "+1 attack in melee, 5+++, no steady hands"),
        ("night captain", "+1 damage alone"),
        ("mine", "dusk"),
    ] {
        terminal.run(&["army", "adjust", unit, words]);
    }
    assert_all(
        &terminal,
        &[
            ("lamplighters with glare rifle vs FOES", format!("A16 {RIFLE}, sustained hits 1 vs {FOES}")),
            (
                "lamplighters at 20\" vs TANK",
                format!(
                    "(A8 {RIFLE} plus {CANNON}, anti-vehicle 4+, lethal hits), sustained hits 1, reroll wounds vs {TANK}"
                ),
            ),
            ("lamplighters with glare rifle, no dusk vs FOES", format!("A16 {RIFLE} vs {FOES}")),
            (
                "lamplighters led by night captain, no follow my lamp vs FOES in melee",
                format!("A27 WS4+ S3 AP0 D1 plus A4 WS3+ S5 AP-1 D2 plus A6 WS2+ S5 AP-2, damage 3 vs {FOES}"),
            ),
        ],
    );
    assert_eq!(units(&terminal, "mine")[0]["adjustment"]["target"], json!(["5+++"]));
    let exported = terminal.run(&["army", "export", "mine"]);
    assert!(!exported.contains("shadow"), "no rules text is kept");
    import(&terminal, &exported, "mine").unwrap();
    assert_eq!(terminal.run(&["army", "export", "mine"]), exported);
}

#[test]
fn a_list_of_the_first_version_answers_as_it_did_until_it_is_imported_again() {
    let unit = json!({
        "name": "Lamplighters", "handle": "lamplighters", "models": 8, "profiles": ["T4 Sv4+ W1, 8 models"],
        "ranged": [[[{"name": "Glare rifle", "count": 8, "words": "A1 BS3+ S4 AP-1, damage 1, rapid fire 1"}]]],
        "ignored": ["Steady Hands"], "adjustment": {"attack": ["reroll hit 1s", "lethal hits"]},
    });
    let file = json!({"format": "dicewise-armies", "version": 1, "armies": [{"name": "old", "game": "40k 10e", "units": [unit]}]});
    let terminal = with(&file.to_string());
    assert_all(
        &terminal,
        &[("4 lamplighters at 30\" vs FOES", format!("A8 {RIFLE}, reroll hit 1s, lethal hits vs {FOES}"))],
    );
    let answer = terminal.run(&["odds", "lamplighters vs lamplighters"]);
    assert_eq!(answer.matches("Import `mine` again").count(), 1, "{answer}");

    assert_has(
        &import(&terminal, WATCH, "mine").unwrap(),
        "no longer needs reroll hit 1s, which Steady Hands gives it",
    );
    assert_eq!(units(&terminal, "mine")[0]["adjustment"]["attack"], json!(["lethal hits"]));
    assert!(!terminal.run(&["odds", "lamplighters vs meq"]).contains("Import"));
}

#[test]
fn a_matchup_takes_words_on_a_side_and_has_no_row_for_an_attached_leader() {
    let terminal = with(WATCH);
    terminal.run(&["army", "adjust", "lamplighters", "led by night captain"]);
    let matchup = terminal.json(&["matchup", "mine, dusk, at 20\"", "mine, cover"]);
    assert_eq!(matchup["rows"], json!(["Lamplighters + Night Captain", "Beacon Engine"]));
    let alone = terminal.json(&["odds", "lamplighters, dusk at 20\" vs beacon engine, cover"]);
    assert_eq!(matchup["cells"][1]["mean"], alone["mean"]);
    assert_has(&terminal.run(&["matchup", "mine"]), "Best target for each attacker, by points removed");
}

#[test]
fn a_leaders_defence_ends_with_its_bodyguard() {
    let (terminal, shot) = (with(WATCH), "40k 10e A1 torrent S20 AP-6, damage 4");
    let target = "1 lamplighters led by night captain, no tin charm";
    let chain = format!("{shot} then A1 torrent S20 AP-6, damage 4 vs {target}");
    assert_has(&terminal.run(&["odds", &chain]), "unit wiped out 60.3%");
    assert_has(&terminal.run(&["odds", &format!("{chain}, no follow my lamp")]), "unit wiped out 69.4%");
    // The first wounds and gets 3 of its 4 damage past a 6+; the second only has to wound.
    let plan = terminal.run(&["plan", &format!("{shot}; {shot}"), target, "--by", "all"]);
    assert_has(&plan, "60.3%");
}

#[test]
fn a_leader_strikes_back_without_its_gift_once_its_bodyguard_has_fallen() {
    let line =
        "40k 10e fight A1, torrent, auto wound, AP-6, damage 2, T9 Sv6+ W20 vs 1 lamplighters led by night captain";
    let answer: serde_json::Value = serde_json::from_str(&with(WATCH).run(&["odds", line, "--json"])).unwrap();
    let (attached, parted) = answer["line"].as_str().unwrap().rsplit_once(" plus ").unwrap();
    assert!(attached.split_once("led by").unwrap().1.contains("lethal hits"), "{attached}");
    assert!(parted.contains("once parted") && !parted.contains("lethal hits"), "{parted}");
}

#[test]
fn copies_of_a_unit_take_turns_at_a_defence_that_may_end() {
    let terminal = with(WATCH);
    let goal = |attackers: &str| {
        let line = format!("{attackers} vs 1 lamplighters led by night captain for kill");
        serde_json::from_str::<serde_json::Value>(&terminal.run(&["odds", &line, "--json"])).unwrap()["goal"].clone()
    };
    assert_eq!(goal("2x lamplighters"), goal("lamplighters then lamplighters"));
    assert_ne!(goal("2x lamplighters"), goal("lamplighters plus lamplighters"));
}
