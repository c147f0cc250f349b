//! A ship that attacks twice, and ignition.

use super::as_typed;
use crate::testing::{mean, read, refusal, rolls_match_odds};

#[test]
fn a_card_that_is_spent_serves_one_of_a_ships_attacks() {
    for (attacks, two_ships, one_ship) in [
        ("2x red blank, trc", "4", "2"),
        ("2x 2 black blank, screed", "4", "2"),
        ("2x red hit, external racks", "6", "4"),
        ("2x black hit+crit, apt", "6", "5"),
        ("1.0 2x black hit+crit, apt", "6", "6"),
        ("2x red blank, ltt", "3/2", "3/2"),
        ("2x red hit, paragon", "4", "3"),
        ("2x red hit, opening salvo", "5", "7/2"),
        ("(red hit, front then red hit, side), ackbar", "7/2", "2"),
        // The dial and the token are one command.
        ("(black hit, cf dial then red blank, cf token)", "11/4", "2"),
    ] {
        let means = ["", ", one ship"].map(|word| mean(&format!("armada {attacks}{word}")));
        assert_eq!(means, [two_ships, one_ship], "{attacks}");
    }
}

#[test]
fn a_card_that_limits_tokens_is_saved_for_the_attack_that_needs_it() {
    let line = |word| {
        format!("armada (red hit then 3 red double), avenger{word} vs exhausted brace, exhausted evade, discards")
    };
    assert_eq!(mean(&line(", one ship")), mean(&line("")));
    let line = |word| format!("armada 2x 3 red double, mon karren{word} vs 2 brace, 2 evade");
    assert_eq!([mean(&line("")), mean(&line(", one ship"))], ["6", "5"]);
}

#[test]
fn one_ship_joins_a_neighbour_and_long_runs_pair_off() {
    for (line, expected) in [
        ("red blank, trc then red blank, trc, same ship", "2"),
        ("red blank, trc, one ship then red blank, trc", "2"),
        ("3x red blank, trc, one ship", "2"),
        ("2x (2x red blank, trc, one ship)", "4"),
    ] {
        assert_eq!(mean(&format!("armada {line}")), expected, "{line}");
    }
    assert!(refusal("armada 5x 1 red, one ship").contains("do not pair off"));
    assert!(refusal("armada (cr90 a then cr90 b), one ship").contains("is a second ship"));
}

#[test]
fn a_double_arc_is_one_ship_and_is_charged_once() {
    for (idiom, plain, points) in [
        ("cr90a double arc trc", "(2 red, 1 blue then 1 red, 1 blue), one ship, trc", 51),
        ("2x cr90a double arc trc", "2x ((2 red, 1 blue then 1 red, 1 blue), one ship, trc)", 102),
        ("cr90a double arc then cr90b", "2 red, 1 blue then 1 red, 1 blue then 3 blue", 83),
    ] {
        let [idiom, plain] = [idiom, plain].map(|line| as_typed(&format!("armada {line} vs brace")));
        assert_eq!((&idiom.analysis.measure.dist, idiom.points), (&plain.analysis.measure.dist, Some(points)));
    }
}

#[test]
fn ignition_picks_the_dice_and_the_true_range_does_the_rest() {
    for (line, expected) in [
        ("1 red, 1 blue, 1 black, ignition medium, extreme", "3/2"),
        ("3 red double, ignition close, extreme vs evade", "2"),
        ("1 black, ignition close, long, external racks", "1"),
        ("onager testbed, ignition close, long, spinal armament", "6"),
        ("onager sd, ignition medium, long", "15/4"),
    ] {
        assert_eq!(mean(&format!("armada {line}")), expected, "{line}");
    }
    assert!(read("armada 2 red, ignition long vs evade").0.notes[0].starts_with("The true range is taken to be long"));
    for line in ["2 red, ignition extreme", "2 red, ignition vs squadron", "isd ii, ignition"] {
        assert!(refusal(&format!("armada {line}")).contains("`ignition"), "{line}");
    }
}

#[test]
fn rolls_have_exactly_the_distribution_of_the_odds() {
    for line in ["2x 1 red, one ship, cf token, trc vs brace", "2x 1 black, one ship, apt, mon karren vs brace, evade"]
    {
        assert!(rolls_match_odds(&format!("armada {line}"), 10_000), "{line}");
    }
}
