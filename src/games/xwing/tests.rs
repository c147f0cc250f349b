mod cards;

use super::data::abilities::ABILITIES;
use crate::testing::{figure, goal, mean, moves, odds, read, refusal, rolled, rolls_match_odds};

/// An ability, a line with `@` where it goes, and the line's worth with it. Each value is worked out
/// by hand: an attack die hits with chance 1/2, and a defence die evades with chance 3/8.
const ABILITY_CASES: &[(&str, &str, &str)] = &[
    ("predator", "2 blanks@", "1/2"),
    ("predator", "1e 3 blanks@ vs 0 dice, pilot skill 2", "1"),
    ("howlrunner", "1 hit, 1 rerolled blank, 1 eye@", "3/2"),
    ("fcs", "3 blanks@", "1/2"),
    ("lone wolf", "2 eyes@", "1/2"),
    ("lone wolf", "1e 1 eye, 1 blank@ for 2+", "0"),
    ("lone wolf", "1e 2x 1 hit vs 1 die@", "31/32"),
    ("elusive", "1 hit vs 1 die@", "25/64"),
    ("heroic", "3 blanks@", "3/2"),
    ("heroic", "2 hits vs rolled 2 blank@", "5/4"),
    ("marksmanship", "1 die@ for crit", "1/2"),
    ("fenn rau", "1 die, range 1@", "3/2"),
    ("fenn rau", "2 hits, range 1 vs 0 dice@", "13/8"),
    ("fenn rau", "1 die@", "1/2"),
    ("intimidation", "2 hits@ vs 2 dice", "13/8"),
    ("-1 defence die", "2 hits@ vs 2 dice", "13/8"),
    ("extra die", "1 die@", "1"),
    ("reroll 1", "1 die@", "3/4"),
    ("reroll 2", "3 dice@", "35/16"),
    ("reroll 3", "3 dice@", "9/4"),
    ("fearless", "2 blanks@", "1"),
    ("fanatical", "2 eyes@", "1"),
    ("advanced optics", "1 blank, focus@", "1"),
    ("expertise", "1e 3 dice@", "9/4"),
    ("juke", "2 hits@ vs rolled 2 evade", "1"),
    ("crack shot", "1 hit@ vs rolled 1 eye, focus", "1"),
    ("outmaneuver", "2 hits@ vs 2 dice", "13/8"),
    ("wedge", "1 hit@ vs 1 die", "1"),
    ("trick shot", "2 dice@", "3/2"),
    ("deplete", "2 dice@", "1/2"),
    ("atc", "1 die@ for crit", "3/4"),
    ("finn", "1 hit, lock@", "3/2"),
    ("finn", "1 hit vs 0 dice, evade@", "0"),
    ("zuckuss", "2 hits@ vs rolled 2 evade", "5/8"),
    ("saturation salvo", "2 hits@ vs rolled 2 evade", "5/4"),
    // Three tries: the roll, Han's and the lock's.
    ("han solo", "1 die, lock@", "7/8"),
    ("han solo", "1 hit vs 1 die@", "25/64"),
    ("accuracy corrector", "1e 3 dice@", "17/8"),
    ("guidance chips", "1e 2 blanks@", "1"),
    ("guidance chips", "1e 1 blank, primary 3@ for crit", "1"),
    ("proton torpedoes", "range 1@ for crit", "15/16"),
    ("proton torpedoes", "1e 2 eyes, 1 blank, lock@", "1"),
    ("advanced proton torpedoes", "range 1@ for crit", "31/32"),
    ("plasma torpedoes", "1 hit, 1 crit@ vs rolled 1 evade for crit", "0"),
    ("plasma torpedoes", "1 hit@ vs 2 shields, 1 hull", "2"),
    ("proton rockets", "range 1@", "5/2"),
    ("concussion missiles", "1e 2 blanks, lock@", "1"),
    ("hlc", "range 1@", "5/2"),
    ("hlc", "2 crits@ for crit", "0"),
    ("hlc", "1e 1 crit, 1 blank, lock@ for crit", "15/64"),
    ("ion cannon", "range 2@", "7/8"),
    ("autoblasters", "1 hit, 1 crit@ vs rolled 2 evade", "1"),
    ("autoblasters", "no bullseye@", "1"),
    ("tlt", "1e range 1@", "7/4"),
    ("autothrusters", "1e 1 hit vs 1 die@", "1/4"),
    ("brilliant evasion", "3 hits vs rolled 3 eye, force@", "1"),
    ("concordia faceoff", "2 hits vs rolled 2 blank@", "1"),
    // 25/64 to hit two dice; after a hit, 5/8 to hit one.
    ("stealth device", "2x 1 hit vs 1 die@", "3575/4096"),
    ("c-3po", "1e 1 hit vs 1 die@", "0"),
    ("cloak", "1 hit vs 0 dice@", "25/64"),
    ("tractored", "1 hit vs 2 dice@", "5/8"),
];

#[test]
fn each_ability_gives_the_value_worked_out_by_hand() {
    let mut readings = String::from("R3 Astromech");
    for (ability, line, expected) in ABILITY_CASES {
        let answer = odds(&format!("xwing {}", line.replace('@', &format!(", {ability}"))));
        assert_eq!(answer.score().to_string(), *expected, "{ability}: {line}");
        readings += &answer.heading.reading;
    }
    readings += &cards::readings();
    for ability in ABILITIES.iter() {
        assert!(readings.contains(ability.name), "{} has no case", ability.name);
    }
}

#[test]
fn a_name_that_both_editions_printed_is_played_by_each_ones_card() {
    // A line, then its worth in 2e and in 1e.
    for (line, second, first) in [
        ("concussion missiles vs 0 dice", "3/2", "687/256"),
        ("1 blank, lock, concussion missiles", "1/2", "1"),
        ("3 blanks, fcs", "1/2", "0"),
        ("3 eyes, marksmanship", "0", "3"),
        ("1 blank, focus, advanced optics", "1", "0"),
        ("2 dice, atc", "3/2", "2"),
        ("2 blanks, lock, atc", "1", "1"),
        ("2 hits, zuckuss vs rolled 2 evade", "5/8", "5/4"),
        ("2 hits, saturation salvo vs rolled 2 evade", "5/4", "0"),
        ("1 die, lock, han solo", "7/8", "3/4"),
        ("1 hit vs 1 die, han solo", "25/64", "5/8"),
        ("4 blanks, focus, advanced proton torpedoes", "0", "3"),
        ("plasma torpedoes", "3/2", "2"),
        ("plasma torpedoes, 2 hits vs 2 shields, 3 hull", "3", "2"),
        ("plasma torpedoes, 2 hits vs 3 shields, 3 hull", "3", "3"),
        ("plasma torpedoes, 1 hit, 1 crit vs rolled 1 evade for crit", "0", "1"),
        ("ion cannon for ion", "1/2", "7/8"),
        ("3x ion cannon, 3 hits for 4 ion", "1", "0"),
        ("autoblaster, 2 hits, 1 crit vs rolled 3 evade", "1", "2"),
        ("1 hit vs 1 die, c-3po", "5/8", "0"),
        ("1 hit, range 3, wedge vs 0 dice", "1", "5/8"),
        ("1 hit, obstructed, outmaneuver vs 1 die, tractored", "1", "5/8"),
    ] {
        let worths = ["2e", "1e"].map(|edition| odds(&format!("xwing {edition} {line}")).score().to_string());
        assert_eq!(worths, [second, first], "{line}");
    }
}

#[test]
fn a_card_that_does_nothing_in_this_edition_has_no_figure() {
    for line in ["2e 1 eye, r3 astromech", "1e 1 blank, fcs", "1e 1 hit vs 1 die, han solo"] {
        let figures = odds(&format!("xwing {line}")).figures();
        assert!(figures.iter().all(|figure| !figure.key.ends_with("_used")), "{line}");
    }
}

#[test]
fn second_edition_c3po_guesses_for_a_calculate_in_every_attack() {
    // A guess of 1 stops both hits with chance 3/8, and the calculate alone stops one more with chance 1/4.
    assert_eq!(mean("xwing 2 hits vs 1 die, calculate, c-3po"), "5/4");
    assert_eq!(figure("xwing 2 hits vs 1 die, calculate, c-3po", "c3po_used"), "1");
    assert_eq!(mean("xwing 2x 2 hits vs 1 die, 4 calculate, c-3po"), "2");
}

#[test]
fn r3_takes_an_eye_only_when_that_costs_no_damage() {
    assert_eq!(figure("xwing 1e 2 dice, r3", "evade_gained"), "7/16");
    assert_eq!(figure("xwing 1e 2 dice, focus, r3", "evade_gained"), "0");
}

#[test]
fn range_and_limits_set_the_pools() {
    for (line, expected) in [
        ("6 dice, range 1", "3"),
        ("1e 6 dice, range 1", "7/2"),
        ("1 hit, range 3, obstructed vs 0 dice", "25/64"),
        ("2x 1 hit vs 0 dice, range 3, obstructed", "25/32"),
        ("1 hit, range 3, proton rockets vs 0 dice", "1"),
        ("1e 1 hit, range 3, hlc vs 0 dice", "1"),
        ("2 dice, focus, range 0", "1"),
        ("2x 1 hit vs 1 die, strain", "13/8"),
        ("3 hits vs 5 reinforce", "1"),
        ("1e 2 hits vs 2 reinforce", "0"),
        ("2x 3 hits vs 1 shield, 3 hull", "4"),
    ] {
        assert_eq!(mean(&format!("xwing {line}")), expected, "{line}");
    }
}

#[test]
fn a_token_is_kept_when_spending_it_gains_nothing() {
    assert_eq!(figure("xwing 1 hit, 1 eye, focus vs 1 hull", "focus_kept"), "1");
    assert_eq!(figure("xwing 1 hit vs 1 die, focus", "target_focus_spent"), "1/4");
    assert_eq!(figure("xwing 2 eyes, focus, 2 calculate", "calculate_spent"), "0");
    assert_eq!(figure("xwing 1 blank, lock, predator", "lock_spent"), "0");
    assert_eq!(figure("xwing 2x 1 die, focus", "focus_spent"), "7/16");
}

#[test]
fn a_free_crit_is_taken_even_when_the_mean_is_the_aim() {
    assert_eq!(figure("xwing 2 dice, marksmanship", "crit"), "3/4");
    assert_eq!(figure("xwing 1e 2 eyes, focus, proton torpedoes", "crit"), "1");
}

#[test]
fn the_defender_saves_a_token_for_the_attack_that_matters() {
    assert_eq!(goal("xwing 1 hit then 1 crit vs rolled 1 blank, evade for crit"), "0");
    assert_eq!(
        moves("xwing 3 hits vs rolled 1 evade/1 eye, focus"),
        ["turn 1 eye to evade (focus): 1", "keep the dice: 2"]
    );
}

#[test]
fn both_sides_spend_tokens_for_ion_tokens() {
    let defending = "xwing ion cannon, 3 hits vs rolled 1 evade/2 blank, evade";
    assert_eq!([figure(defending, "ion_tokens"), figure(defending, "target_evade_spent")], ["0", "1"]);
    let attacking = "xwing ion cannon, 1 hit, 2 eyes, focus";
    assert_eq!([figure(attacking, "ion_tokens"), figure(attacking, "ion")], ["2", "1"]);
    for (line, verdict) in [(defending, "1 (1 more ion token)"), (attacking, "1 (2 fewer ion tokens)")] {
        let choice = odds(line).analysis.choice.unwrap();
        assert_eq!(choice.appraisal(&choice.moves[1], false).unwrap(), verdict);
    }
}

#[test]
fn damage_comes_before_ion_tokens() {
    let line = "xwing ion cannon, 3 hits then 1 hit vs rolled 1 evade/2 blank, 1 die, evade";
    assert_eq!([mean(line), figure(line, "ion_tokens")], ["1", "1"]);
}

#[test]
fn ion_tokens_are_a_goal_and_add_up_over_the_attacks() {
    assert_eq!(goal("xwing ion cannon vs 0 dice for ion"), "1/2");
    // Each shot gives none with chance 1/2, and one with chance 3/8.
    assert_eq!(goal("xwing 2x ion cannon for 2 ion"), "3/8");
    assert_eq!(
        refusal("xwing 3 dice for ion"),
        "[ion] The line has no ion weapon. Add something like `xwing ion cannon`."
    );
}

#[test]
fn a_roll_counts_its_ion_tokens() {
    let shown = rolled("xwing 2x ion cannon", &[1, 2, 3, 2, 2, 8]);
    assert!(shown.starts_with("🎲 2 damage, 3 ion tokens\n"), "{shown}");
}

#[test]
fn a_roll_tells_each_step() {
    insta::assert_snapshot!(rolled("xwing 3 dice, focus, lock vs 2 dice, evade, 2 hull", &[1, 7, 8, 5, 2, 4, 6]));
}

#[test]
fn rolls_have_exactly_the_distribution_of_the_odds() {
    for line in [
        "1 die, lock, focus vs 1 die, evade",
        "2x 1 die, calculate vs 1 die, focus, 1 hull for kill",
        "1 die, lock then 1 blank, same ship, zuckuss vs 0 dice, finn, elusive",
        "1e 1 hit, 1 die, juke vs 2 dice, c-3po for crit",
        "ion cannon, 1 hit, 2 dice, focus vs 1 die, evade for ion",
        "2x 1 die, fifth brother vs 1 die, force, hate power",
        "2 dice, bossk",
    ] {
        assert!(rolls_match_odds(&format!("xwing {line}"), 10_000), "{line}");
    }
}

#[test]
fn a_word_without_effect_is_noted() {
    for (line, note) in [
        ("3 dice, range 2, fearless", "No effect here: `fearless` (it does not apply)."),
        ("3 dice, optics", "Advanced Optics needs a `focus` to spend."),
        ("3 dice vs 2 dice, autothrusters", "Autothrusters is played by its 1e text."),
        ("1e 3 dice, optics", "In 1e Advanced Optics changes no dice."),
        ("3 dice vs 2 dice, c-3po", "C-3PO needs a `calculate` to spend."),
        ("8 dice", "A pool has at most 6 dice."),
    ] {
        assert_eq!(read(&format!("xwing {line}")).0.notes, [note], "{line}");
    }
}

#[test]
fn refusals_point_at_the_place_and_offer_a_fix() {
    let lines = [
        "focus",
        "3 dice, 2 dice",
        "3 dice, range 4",
        "1e 3 dice, force",
        "3 dice vs 2 dice, lock",
        "3 dice vs rolled 1 evade",
        "3 dice vs 1 hit",
        "3 dice, autothrusters",
        "hlc, proton torpedoes",
        "3 dice, preditor",
        "3 dice vs 2 dice for kill",
    ];
    insta::assert_snapshot!(lines.map(|line| format!("{line}\n  {}", refusal(&format!("xwing {line}")))).join("\n"));
}
