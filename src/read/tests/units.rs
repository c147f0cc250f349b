//! Lines that name the units of lists.

use proptest::prelude::*;

use crate::exact::Budget;
use crate::exact::testing::seeded;
use crate::line::PresetName;
use crate::muster::can_be_typed;
use crate::read::{Library, Reader};
use crate::service::fuzzing::{LIBRARY, line_from};
use crate::service::{Answer, answer, odds};
use crate::units::ability::{Grant, Role};
use crate::units::stored::Unit;

/// `A` is the attacker, `T` the target and `G` the game.
const PHRASINGS: [&str; 14] = [
    "A vs T",
    "A v T",
    "A, into T",
    "G A vs T",
    "my A shooting at their T",
    "A vs T to kill",
    "what are the odds A kills T?",
    "can A kill T",
    "T shot by A",
    "does T survive A",
    "chance to kill T with A",
    "how much damage does A do to T",
    "A then A vs T for 2+",
    "A against T # named",
];

fn line(typed: &str) -> String {
    odds(typed, &LIBRARY, &Budget::request())
        .unwrap_or_else(|refused| panic!("{typed}: {}", refused.refusal))
        .heading
        .line
}

/// Its first weapon by name, and that weapon's stats.
fn attack(unit: &Unit) -> Option<(String, String)> {
    let weapon = unit.ranged.first()?.first()?.first()?;
    let name =
        if unit.ranged.concat().len() > 1 { format!("{} with {}", unit.name, weapon.name) } else { unit.name.clone() };
    let effects = unit.abilities.iter().flat_map(|ability| &ability.effects);
    let mut words = vec![weapon.words.as_str()];
    for effect in effects.filter(|effect| effect.side == Role::Attacker && effect.when.is_empty()) {
        if let Grant::Word(word) = &effect.grant {
            words.push(word);
        }
    }
    Some((name, format!("{}x {}", weapon.count, words.join(", "))))
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn a_name_agrees_with_its_stats_under_every_phrasing(picks: [prop::sample::Index; 4]) {
        // The first list's units have abilities, and so are more than their stats.
        let army = &picks[0].get(&LIBRARY.lists()[1..]).roster.army;
        let attackers: Vec<(String, String)> = army.units.iter().filter_map(attack).collect();
        let ((name, stats), target, phrasing) = (picks[1].get(&attackers), picks[2].get(&army.units), picks[3].get(&PHRASINGS));
        let phrased = |attack: &str, target: &str| {
            let part = |word: &str| match word.trim_end_matches([',', '?']) {
                "A" => word.replace('A', attack),
                "T" => word.replace('T', target),
                "G" => army.game.split(' ').next().unwrap().to_owned(),
                _ => word.to_owned(),
            };
            phrasing.split(' ').map(part).collect::<Vec<_>>().join(" ")
        };
        let named = phrased(name, &target.name);
        let target_stats = [&[target.profiles.join(" plus ")], &target.traits[..]].concat().join(", ");
        let goal = match *phrasing {
            _ if phrasing.contains("kill") => " for kill",
            _ if phrasing.contains("survive") => " for target survives",
            _ => if phrasing.contains("2+") { " for 2+" } else { "" },
        };
        let attacks = if phrasing.contains("then") { format!("{stats} then {stats}") } else { stats.clone() };
        let written = format!("{} {attacks} vs {target_stats}{goal}", army.game);
        let [named_odds, written_odds] = [(&named, &*LIBRARY), (&written, &Library::default())].map(|(line, library)| {
            let odds = odds(line, library, &Budget::request()).unwrap_or_else(|refused| panic!("{line}: {}", refused.refusal));
            (odds.goal(), odds.mean())
        });
        prop_assert_eq!(named_odds, written_odds, "{} was {}", &named, line(&named));
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn any_query_prints_to_a_line_that_reads_back_to_it(bytes in prop::collection::vec(any::<u8>(), 3..13)) {
        let (typed, reader) = (line_from(&bytes), Reader { library: &LIBRARY, budget: &Budget::request() });
        if let Ok(reading) = reader.line(&typed) && can_be_typed(&reading.query.to_string()) {
            let printed = reading.query.to_string();
            let again = reader.line(&printed).unwrap_or_else(|refused| panic!("{typed} as {printed}: {}", refused.refusal));
            prop_assert_eq!(again.query.to_string(), printed, "{}", typed);
            prop_assert_eq!(reader.offer(&again.query).unwrap().line, reader.offer(&reading.query).unwrap().line, "{}", typed);
        }
    }
}

#[test]
fn a_count_before_a_unit_is_its_models() {
    assert_eq!(line("3 lanterns vs T4"), "40k 10e 3x A2 BS3+ S7 AP-2 D1 vs T4");
    assert_eq!(line("lanterns, 3 models vs T4"), line("3 lanterns vs T4"));
    assert!(line("A1 BS3+ S4 vs 2 wardens").contains("W3, 1 model"));
    assert!(line("3 y-wings vs cr90 corvette a").starts_with("armada 1.5 3x y-wing"));
}

#[test]
fn whoever_charges_is_the_attacker() {
    let meant = line("lanterns, reroll hits, charged vs wardens");
    for verb in ["charge", "charges", "charged", "charging"] {
        assert_eq!(line(&format!("lanterns {verb} wardens, reroll hits")), meant);
    }
    assert_eq!(line("wardens charged by lanterns"), line("lanterns charge wardens"));
}

#[test]
fn a_count_after_a_unit_of_several_models_is_offered_as_models_and_as_units() {
    let mut offered: Vec<String> = odds("lanterns x3 vs wardens", &LIBRARY, &Budget::request())
        .unwrap_err()
        .fix_lines()
        .iter()
        .map(|it| line(it))
        .collect();
    let mut meant = [line("3 lanterns vs wardens"), line("3x lanterns vs wardens")];
    offered.sort();
    meant.sort();
    assert_eq!(offered, meant);
    assert_eq!(line("marshal x3 vs wardens"), line("3x marshal vs wardens"));
}

#[test]
fn a_unit_with_no_target_is_asked_for_one() {
    let refused = odds("3 lanterns", &LIBRARY, &Budget::request()).unwrap_err();
    assert_eq!(refused.refusal.problem, "The target has no toughness.");
}

#[test]
fn melee_is_said_of_one_attack_or_after_the_target_of_all() {
    let (mixed, all) = (line("marshal then (marshal, melee) vs T4"), line("marshal then marshal vs T4 in melee"));
    assert_eq!([&mixed, &all].map(|line| (line.matches("BS").count(), line.matches("WS").count())), [(1, 1), (0, 2)]);
    assert_eq!(line("wardens charge lanterns"), line("wardens, charged vs lanterns in melee"));
}

#[test]
fn punctuation_and_the_games_name_do_not_decide_whether_a_list_is_used() {
    for typed in ["soontir focus vs vader", "xwing soontir focus v vader", "soontir fel with focus into darth vader"] {
        assert_eq!(line(typed), line("$soontir-fel, focus vs $darth-vader"), "{typed}");
    }
    assert_eq!(
        line("armada mc30c torpedo frigate vs cr90 corvette a"),
        line("mc30c torpedo frigate vs cr90 corvette a")
    );
    // A line that an answer ends with means the same to everyone.
    assert_eq!(line("armada 1.5 mc30c torpedo vs cr90 a"), "armada 1.5 mc30c torpedo vs cr90 a");
    assert!(line("wedge with focus vs x-wing").starts_with("xwing 2e wedge, focus vs 2 dice"));
}

#[test]
fn a_range_a_preset_and_many_units_read_beside_a_name() {
    let Ok(Answer::Table(grid)) = answer("1..4x lanterns vs wardens", &LIBRARY, &Budget::request()) else {
        panic!("no table")
    };
    assert_eq!(grid.cells.len(), 4);
    let name = PresetName::new("oath").unwrap();
    let library = LIBRARY.clone().with_shelf([(&name, "40k 10e reroll hits")]);
    assert_eq!(
        odds("lanterns $oath v T4", &library, &Budget::request()).unwrap().heading.line,
        line("lanterns, reroll hits vs T4")
    );
    assert!(!can_be_typed(&line(&format!("{} vs T4", ["lanterns"; 24].join(" then ")))));
}

#[test]
fn a_refusal_points_into_what_was_typed() {
    let refused = odds("lanterns, S0 v wardens", &LIBRARY, &Budget::request()).unwrap_err();
    assert_eq!(refused.refusal.span.unwrap().of(&refused.line), "S0");
    let late = odds("isd ii front then isd ii side vs mc80 assault front then side", &LIBRARY, &Budget::request());
    assert!(late.unwrap_err().refusal.to_string().contains("`then`"));
}

#[test]
fn a_count_of_shots_beside_a_unit_is_offered_as_its_total_and_as_each_models() {
    let offered = |typed: &str| {
        let refused = odds(typed, &LIBRARY, &Budget::request()).unwrap_err();
        Vec::from_iter(refused.fix_lines().iter().map(|it| line(it)))
    };
    assert_eq!(offered("lanterns 15 shots vs T4"), [line("lanterns A3 vs T4"), line("lanterns A15 vs T4")]);
    assert_eq!(offered("lanterns 7 shots vs T4"), [line("1 lantern A7 vs T4"), line("lanterns A7 vs T4")]);
    assert_eq!(line("lanterns 15 shots each vs T4"), line("lanterns A15 vs T4"));
    assert_eq!(line("lanterns 3 shots vs T4"), line("lanterns A3 vs T4"));
}

#[test]
fn a_unit_that_attacks_twice_keeps_its_cards_and_is_paid_for_once() {
    let points = |typed: &str| odds(typed, &LIBRARY, &Budget::request()).unwrap().points;
    assert_eq!(line("mc30 front then side"), line("mc30 front then mc30 side"));
    assert_eq!(line("marshal then melee vs T4"), line("marshal then (marshal, melee) vs T4"));
    assert_eq!(points("mc30 double arc"), points("mc30"));
    assert!(line("mc30 front then side").contains("one ship") && !line("mc30 then mc30").contains("one ship"));
    assert_eq!(points("marshal then marshal vs T4"), points("marshal vs T4").map(|each| 2 * each));
}

#[test]
fn two_targets_are_never_taken_for_one_unit() {
    let refused = odds("marshal vs lanterns and wardens", &LIBRARY, &Budget::request()).unwrap_err();
    assert_eq!(line(&refused.fix_lines()[0]), line("marshal vs lanterns"));
}

#[test]
fn an_unknown_name_beside_a_unit_is_named() {
    let refused = odds("lantrns vs wardens", &LIBRARY, &Budget::request()).unwrap_err();
    assert!(refused.refusal.problem.contains("`lantrns`"), "{}", refused.refusal);
}

#[test]
fn two_units_fight_each_other_as_their_stats_do() {
    let fight = line("fight wardens vs marshal");
    for typed in [
        "wardens and marshal fight each other",
        "my wardens vs the marshal, fighting one another",
        "wardens fight marshal and he strikes back",
    ] {
        assert_eq!(line(typed), fight, "{typed}");
    }
    let mean = |typed: &str| odds(typed, &LIBRARY, &Budget::request()).unwrap().mean();
    assert_eq!(mean(&fight), mean("wardens vs marshal in melee"));
    assert!(mean("fight wardens vs marshal, strikes first") < mean(&fight));
    // A word stays with the unit that it follows.
    assert_eq!(mean("wardens and marshal, +1 to hit, fight each other"), mean(&fight));
    assert_eq!(line("fight wardens vs lanterns, 3 models"), line("fight wardens vs 3 lanterns"));
}

#[test]
fn one_units_blows_offer_the_fight() {
    let blows = odds("wardens fight the marshal", &LIBRARY, &Budget::request()).unwrap().heading;
    assert_eq!(blows.line, line("wardens vs marshal in melee"));
    assert_eq!(line(&blows.alternative_lines()[0]), line("fight wardens vs marshal"));
}

#[test]
fn whose_a_unit_is_holds_whatever_follows() {
    let line = |typed: &str| odds(typed, &LIBRARY, &Budget::request()).unwrap().heading.line;
    assert_eq!(
        line("I have 3 lanterns and he has the wardens, what is the chance I do no damage at all?"),
        line("3 lanterns vs wardens for not 1+")
    );
}
