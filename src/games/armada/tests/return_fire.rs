//! Salvo and Counter.

use super::as_typed;
use crate::testing::{figure, goal, mean, odds, read, refusal, rolled, rolls_match_odds};

fn taken(line: &str) -> String {
    figure(&format!("armada {line}"), "damage_taken")
}

#[test]
fn a_named_target_fires_back_only_when_the_line_asks() {
    for line in ["armada 2 red vs venator i", "armada x-wing vs a-wing"] {
        assert!(odds(line).analysis.figures.iter().all(|figure| figure.key != "damage_taken"), "{line}");
        assert!(read(line).0.notes.iter().any(|note| note.contains("is not counted")), "{line}");
        assert!(read(&format!("{line} for survive")).0.line.ends_with("for target survives"), "{line}");
    }
    for (line, expected) in [
        ("black hit vs venator i, return fire", "5/2"),
        ("red hit, long vs venator i, return fire", "3/4"),
        ("black hit, bomber vs venator i, return fire", "1"),
        ("x-wing vs a-wing, return fire", "1"),
        ("x-wing vs a-wing, counter 4", "2"),
    ] {
        assert_eq!(taken(line), expected, "{line}");
    }
}

#[test]
fn a_salvo_adds_no_dice_and_has_the_attacks_range_and_obstruction() {
    for (line, expected) in [
        ("black hit, obstructed vs salvo 1 red 1 black", "1"),
        ("2 black vs salvo 1 red 1 black, ews", "7/4"),
        ("black hit vs salvo 1 black, their external racks, their dtt", "1"),
        ("black hit vs salvo 1 black, their dby-827", "2"),
        ("black hit, own brace vs salvo 2 black, their set 2 black to hit+crit", "2"),
        ("2x black hit vs salvo 1 black", "1"),
        ("2x black hit vs salvo 1 black, discards", "2"),
        ("black hit, blue accuracy vs salvo 1 black", "0"),
        ("black hit, blue accuracy vs salvo 1 black, ecm", "1"),
        ("black hit, blue accuracy vs salvo 1 black, brace, greedy", "1"),
    ] {
        assert_eq!(taken(line), expected, "{line}");
    }
    assert_eq!(mean("armada 3 red double, close, htt, net vs brace, salvo 1 black"), "3");
}

#[test]
fn some_attacks_cannot_be_answered() {
    for line in [
        "1 red, ignition long, net vs salvo 2 red",
        "counter 1, net vs ship, salvo 2 blue",
        "snipe 1, net vs counter 2",
        "counter 1, net vs counter 2",
        "1 blue, ship, net vs counter 2",
        "1 red, net vs salvo 2 black",
        "1 red, net vs salvo 2 red, speed 0",
    ] {
        let line = format!("armada {line}");
        assert_eq!(odds(&line).analysis.measure.name, "damage", "{line}");
        assert!(read(&line).0.notes.iter().any(|note| note.contains("nothing fires back")), "{line}");
    }
}

#[test]
fn a_ship_fires_as_it_is_destroyed_and_never_after() {
    assert_eq!(taken("3x blue hit, squadron vs counter 2, hull 2"), "2");
    let line = "armada 2x black hit, one ship, own hull 2 vs salvo 1 black, their dby-827";
    assert_eq!([mean(line), figure(line, "attacker_destroyed")], ["1", "1"]);
}

#[test]
fn a_named_attacker_defends_with_its_own_numbers() {
    let named = odds("armada cr90 a rear, close vs salvo 4 black, return fire for survive");
    let own = "2 evades, own redirect, own shields 1, own adjacent 2/2, own hull 4";
    assert_eq!(
        named.score().to_string(),
        goal(&format!("armada 1 red, close, own {own} vs salvo 4 black for survive"))
    );
}

#[test]
fn what_return_fire_lacks_is_asked_for() {
    assert!(refusal("armada 2 red, net vs salvo").contains("The salvo has no dice"));
    assert!(refusal("armada 2 red vs salvo 2 red for survive").contains("The attacker has no hull"));
}

#[test]
fn a_card_after_vs_is_the_targets_only_if_that_fires_back() {
    assert_eq!(as_typed("armada 4 blue vs squadron, swarm").heading.line, "armada 1.5 4 blue, swarm vs squadron");
    assert_eq!(
        as_typed("armada 4 blue vs counter 2, swarm").heading.line,
        "armada 1.5 4 blue vs counter 2, their swarm"
    );
}

#[test]
fn a_roll_tells_the_salvo() {
    let told = rolled("armada 1 red, own brace, net vs salvo 1 red, hull 4", &[2, 1]);
    assert!(
        told.contains("spend salvo") && told.contains("Salvo: red double") && told.contains("Spend brace"),
        "{told}"
    );
}

#[test]
fn rolls_have_exactly_the_distribution_of_the_odds() {
    for line in [
        "1 red, own evade, net vs medium, salvo 1 blue, brace",
        "2x 1 black, one ship, own hull 1 vs salvo 1 red, discards for survive",
        "1 blue, squadron, net vs counter 1, their swarm for 1+",
    ] {
        assert!(rolls_match_odds(&format!("armada {line}"), 10_000), "{line}");
    }
}

#[test]
fn a_second_salvo_meets_the_shields_that_the_first_has_left() {
    let arcs = "(cr90 b front, 1 black then cr90 b side, 1 black), one ship, own no evade, own extra redirect, net";
    let line = format!("armada {arcs} vs salvo 4 blue, 2 salvo, their set 4 to hit for hull");
    // The front and the far side take the first four. The near side and the rear then have only three shields.
    assert_eq!(figure(&line, "damage_taken"), "1");
}

#[test]
fn a_card_spends_the_token_that_would_have_met_the_salvo() {
    let taken = |own: &str| figure(&format!("armada red blank, {own}, net vs salvo 1 red"), "damage_taken");
    // Two damage are worth more than anything that one evade can stop.
    assert_eq!(taken("trc, own evade"), taken("trc"));
    assert_eq!(taken("trc, own 2 evades"), taken("own evade"));
    assert_ne!(taken("trc"), taken("own evade"));
}
