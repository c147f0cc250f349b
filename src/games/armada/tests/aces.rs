//! Unique squadrons. Against a squadron a blue die averages 1/2, a black one 3/4 and a red one 1/2.

use super::as_typed;
use crate::games::armada::data::aces::{ACE_CARDS, PRINTED, Printed, card_named};
use crate::games::armada::data::units::UNITS;
use crate::line::first_spelling;
use crate::testing::{figure, goal, mean, odds, read, rolled, rolls_match_odds};

/// Each line with its mean, which is worked out by hand.
const CASES: &[(&str, &str)] = &[
    // An accuracy locks the brace, so both hits count.
    ("baktoid squadron, baktoid's ability, 2 red hit, red blank vs ship, brace", "2"),
    ("bossk squadron, bossk's ability, 2 black hit vs squadron, scatter", "2"),
    ("bossk squadron, 2 black hit vs squadron, scatter", "0"),
    ("dash squadron, 4 blue crit vs squadron", "1/2"),
    ("dash squadron, 4 blue crit, dash's ability x3 vs squadron", "3/2"),
    ("dbs-404 squadron, dbs-404 ability", "3/2"),
    ("dis-t81 squadron, obstructed vs squadron", "7/4"),
    // 3/2, and one more in the 7/8 of rolls that have a hit.
    ("dutch squadron, dutch's ability vs squadron", "19/8"),
    ("dutch squadron, dutch's ability, 3 blue hit vs squadron, brace", "3"),
    ("dutch squadron, dutch's ability, 3 blue hit vs squadron, scatter", "0"),
    // 2 blue at 3/4 and 2 black at 1.
    ("grievous squadron vs x-wing", "7/2"),
    ("grievous squadron, 2 blue crit vs squadron, exhausted brace", "2"),
    ("grievous squadron, 2 blue crit vs squadron, brace", "0"),
    ("ig-88 squadron, own no scatter, net vs a-wing", "2"),
    ("ig-88b squadron, own no scatter, net vs a-wing", "3/2"),
    ("jango squadron, jango's ability, red blank vs rogue squadron", "2"),
    ("jango squadron, jango's ability, red blank vs x-wing", "0"),
    // A blank is rerolled: 1 + 1/4 each.
    ("keyan squadron vs hull 5", "5/2"),
    ("keyan squadron, keyan vs hull 5", "5/2"),
    ("keyan squadron vs shields 1", "2"),
    ("keyan vs cr90 a, speed 0", "2"),
    ("keyan vs x-wing", "3/2"),
    ("red hit then keyan squadron vs shields 1", "7/2"),
    ("lando squadron, lando's ability, red blank, blue hit", "3"),
    ("luke squadron vs shields 4, adjacent 3/3, redirect for hull", "1"),
    ("luke squadron, norra, black hit+crit vs shields 1", "2"),
    ("luke squadron, black hit vs shields 1, foreman's labor", "1"),
    ("luke squadron, black hit then red hit vs shields 1 for hull", "1"),
    ("maarek squadron, black blank vs squadron", "1"),
    // 3/2, and one more in the 7/16 of rolls that have an accuracy.
    ("maarek squadron", "31/16"),
    // Each of 3 black misses twice in 1/16.
    ("morna squadron, morna's ability vs squadron", "45/16"),
    ("norra squadron, black hit+crit vs shields 3", "3"),
    ("nym squadron, blue crit then 4 blue hit vs ship, brace, contain", "5"),
    ("nym squadron, blue hit then 4 blue hit vs ship, brace, contain", "3"),
    ("odd ball squadron, odd ball's ability, 3 blue crit vs squadron", "1"),
    ("shara squadron, counter vs squadron", "9/4"),
    ("shara squadron vs squadron", "3/2"),
    ("blue hit, squadron, net vs shara squadron, no scatter", "-5/4"),
    ("vader tie advanced vs squadron", "13/4"),
    ("vader tie advanced", "1"),
    ("vader tie defender, black hit+crit vs rogue squadron", "2"),
    ("vader tie defender, black hit+crit vs x-wing", "1"),
    ("wedge squadron, wedge's ability vs x-wing", "3"),
    ("wedge squadron, wedge's ability", "1"),
    // A red that does nothing, in 5/8, is rolled again: 1/2 + 5/16 each.
    ("zertik squadron, zertik's ability vs squadron", "39/16"),
    ("x-wing vs ciena squadron, no brace, no scatter", "3/2"),
    ("2 blue hit, obstructed vs dfs-311 squadron, no brace, no scatter", "3/2"),
    ("2 blue hit vs dfs-311 squadron, no brace, no scatter", "2"),
    ("4 blue hit vs kit fisto squadron", "1"),
    ("blue hit vs kit fisto squadron", "0"),
    ("3x blue hit vs kit fisto squadron", "1"),
    // Brace would leave both; the reroll leaves 1/2.
    ("red double vs lando squadron", "1/2"),
    ("4 black hit vs lando squadron", "2"),
];

#[test]
fn each_ability_gives_what_is_worked_out_by_hand() {
    let mut readings = String::new();
    for (line, expected) in CASES {
        let line = format!("armada {line}");
        assert_eq!(mean(&line), *expected, "{line}");
        readings += &read(&line).0.reading;
    }
    for card in ACE_CARDS {
        assert!(readings.contains(card.name), "{} has no case", card.name);
    }
}

#[test]
fn each_printed_ability_belongs_to_a_squadron() {
    for (name, printed) in PRINTED {
        assert!(UNITS.iter().any(|unit| unit.name == *name && unit.ace().is_some()), "{name}");
        if let Printed::Given { card, .. } = printed {
            assert_eq!(card_named(card).name, *card);
        }
    }
}

#[test]
fn a_unique_squadron_is_its_numbers() {
    let named = odds("armada boba squadron vs tycho squadron for kill");
    let typed = odds("armada 4 blue, squadron vs squadron, hull 4, brace, scatter for kill");
    assert_eq!(named.score(), typed.score());
    assert_eq!(named.points, Some(24));
    assert_eq!(goal("armada 3 blue hit vs tycho squadron, no scatter, hull 2 for kill"), "1");
}

#[test]
fn a_unique_squadron_goes_by_its_short_name() {
    // `keyan` is a word of its own, with his dice.
    for unit in UNITS.iter().filter(|unit| unit.name != "Keyan Farlander") {
        let Some(names) = unit.ace().and_then(|ace| ace.short_names) else { continue };
        let (short, whole) = (first_spelling(names), first_spelling(unit.spellings));
        assert_eq!(
            as_typed(&format!("armada {short} vs x-wing")).heading.line,
            format!("armada 1.5 {whole} vs x-wing")
        );
    }
    for (typed, meant) in [
        ("luke skywalker x-wing into isd 2", "luke squadron vs isd ii"),
        ("x-wing vs howlrunner", "x-wing vs howlrunner squadron"),
        ("ten numb vs darth vader", "numb squadron vs vader tie advanced"),
        ("tie fighter with howlrunner vs soontir fel", "tie fighter, howlrunner vs soontir squadron"),
        ("3 blue vs squadron, howlrunner", "3 blue, howlrunner vs squadron"),
        ("2 black squadron", "2 black, squadron"),
        ("tie fighter vs x-wing near jan", "tie fighter vs x-wing, 2 brace, jan's tokens"),
    ] {
        assert_eq!(as_typed(&format!("armada {typed}")).heading.line, format!("armada 1.5 {meant}"), "{typed}");
    }
}

#[test]
fn an_answer_says_what_it_leaves_out_of_an_ability() {
    for (line, note) in [
        ("wedge squadron vs x-wing", Some("Add `wedge's ability` if the target has activated.")),
        ("wedge squadron, wedge's ability vs x-wing", None),
        ("wedge squadron vs cr90 a, no evade", None),
        ("boba squadron vs x-wing", Some("The ability of Boba Fett is not counted.")),
        ("x-wing vs tel trevura squadron", Some("The ability of Tel Trevura is not counted.")),
        ("grievous squadron vs luke squadron", Some("Grievous's crits are not counted")),
    ] {
        let notes = read(&format!("armada {line}")).0.notes;
        assert_eq!(notes.len(), usize::from(note.is_some()), "{line}: {notes:?}");
        assert!(note.is_none_or(|note| notes[0].starts_with(note)), "{line}: {notes:?}");
    }
}

#[test]
fn vaders_crits_are_damage_but_no_critical() {
    assert_eq!(figure("armada vader tie advanced", "crit"), "0");
}

#[test]
fn a_roll_tells_the_token_that_is_given_up() {
    assert!(rolled("armada 4 blue hit vs kit fisto squadron", &[]).contains("discard brace"));
    let taken = rolled("armada nym squadron, blue crit then 4 blue hit vs brace", &[]);
    assert!(taken.to_lowercase().contains("discard brace"), "{taken}");
}

#[test]
fn rolls_match_the_odds() {
    for line in [
        "luke squadron then keyan squadron vs shields 1, adjacent 1/1, redirect, hull 3 for kill",
        "nym squadron then y-wing vs brace, evade",
        "2 blue, squadron vs lando squadron",
        "2x 2 blue, squadron vs kit fisto squadron",
        "dutch squadron, dutch's ability vs dengar squadron",
    ] {
        assert!(rolls_match_odds(&format!("armada {line}"), 100_000), "{line}");
    }
}
