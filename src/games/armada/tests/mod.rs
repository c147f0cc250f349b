mod aces;
mod activation;
mod return_fire;

use super::data::cards::CARDS;
use super::data::defences::DEFENCES;
use super::data::units::UNITS;
use super::read::resolve;
use super::rules::Firefight;
use super::words::GRAMMAR;
use crate::engine::{Rules, best_play};
use crate::exact::Budget;
use crate::read::{Library, Reader};
use crate::report::Odds;
use crate::testing::{figure, goal, mean, moves, odds, read, refusal, rolled, rolls_match_odds};

/// The odds of a line in a player's own words.
fn as_typed(line: &str) -> Odds {
    crate::odds(line).unwrap_or_else(|refusal| panic!("{line}: {refusal}"))
}

/// A card, a line with `@` where it goes, and the line's worth without it and with it. Each value is
/// worked out by hand: a red or blue die averages 3/4 against a ship, and a black one 1.
const CARD_CASES: &[(&str, &str, &str, &str)] = &[
    ("cf dial", "red hit, black hit@", "2", "3"),
    ("slaved turrets", "red hit@", "1", "7/4"),
    ("sw-7", "2 blue accuracy, red accuracy@", "0", "2"),
    ("sw-7", "3 blue accuracy, 2 blue hit@ vs brace", "2", "4"),
    ("hcit", "1 red, side, medium@", "3/4", "3/2"),
    ("disposable capacitors", "1 red, 1 blue, long@", "3/4", "3/2"),
    ("dby", "black blank@", "0", "2"),
    ("defiance", "red hit@", "1", "2"),
    ("dominator", "red hit@", "1", "5/2"),
    ("dominator", "red hit, long@", "1", "1"),
    ("patriot fist", "red hit@", "1", "5/2"),
    ("patriot fist", "red hit, close@", "1", "1"),
    ("annihilator", "2 blue crit@ vs squadron", "0", "1/2"),
    ("jaina's light", "2 red, obstructed@", "3/4", "3/2"),
    ("ravager", "black hit@", "1", "2"),
    ("unity", "2 blue crit@ vs squadron", "0", "1/2"),
    ("rocket troopers", "blue hit@ vs squadron", "1", "3/2"),
    ("overload pulse", "blue crit@ then 4 blue hit vs brace", "3", "5"),
    ("tfa", "2x 2 red hit vs ship@", "4", "3"),
    ("tfo", "3 red blank@", "0", "3/2"),
    ("krennic", "3 red blank, blue accuracy@", "0", "9/4"),
    ("shu mai", "4 red blank@", "0", "9/4"),
    ("zak", "red hit, side@", "1", "7/4"),
    ("clone gunners", "2 red hit@ vs brace", "1", "2"),
    ("kallus", "red hit@ vs squadron", "1", "7/4"),
    ("draven", "red hit@ vs squadron", "1", "7/4"),
    ("anakin", "4 red blank@", "0", "9/4"),
    ("mar tuuk", "red hit@", "1", "7/4"),
    ("jonus", "2 red hit, red blank@ vs brace", "1", "2"),
    ("malee", "2 black blank@", "0", "2"),
    ("howlrunner", "blue hit@ vs squadron", "1", "3/2"),
    ("blount", "2 blue crit@ vs squadron", "0", "1/2"),
    ("woldar", "2 blue crit@ vs squadron", "0", "1/2"),
    ("flight controllers", "x-wing@ vs squadron", "2", "5/2"),
    ("yavaris", "y-wing@", "1", "2"),
    ("nevoota bee", "squadron, blue crit@", "0", "1/2"),
    ("most wanted", "black hit@", "1", "2"),
    ("opening salvo", "red hit@", "1", "5/2"),
    ("targeting beacons", "3 red blank@", "0", "3/2"),
    ("targeting scrambler", "5 blue hit then 1 blue hit vs close@", "6", "5"),
    ("targeting scrambler", "3 blue hit vs medium@", "3", "3"),
    ("expert shield tech", "5 blue hit vs brace, redirect@", "3", "2"),
    ("expert shield tech", "3 blue hit vs redirect, adjacent 2/2@ for hull", "1", "1"),
    ("obi-wan", "3 blue hit vs redirect, adjacent 1/1@ for hull", "2", "1"),
    ("obi-wan", "3 blue hit vs exhausted redirect, discards@", "3", "3"),
    ("obi-wan", "3 blue hit vs redirect, est@", "2", "1"),
    ("iden", "2 black hit vs evade@", "2", "1"),
    ("bright hope", "2x 2 red hit vs front@", "4", "2"),
    ("bright hope", "2 red hit vs rear@", "2", "2"),
    ("gallant haven", "3 blue hit then blue hit vs squadron@", "4", "3"),
    ("foreman's labor", "2x 2 red hit vs shields 1@", "4", "3"),
    ("seventh fleet", "2x 2 red hit vs derlin@", "3", "2"),
    ("ews", "2 red vs ship@", "3/2", "3/4"),
    ("cracken", "2 red vs ship@", "3/2", "3/4"),
    ("montferrat", "2 red then y-wing vs ship@", "5/2", "7/4"),
    ("cf token", "2 red blank@", "0", "3/4"),
    ("swarm", "2 blue crit@ vs squadron", "0", "1/2"),
    ("ordnance experts", "3 black blank, red blank@", "0", "2"),
    ("ordnance experts", "1.0 3 black blank, red blank@", "0", "3"),
    ("leading shots", "3 black blank, blue hit@", "1", "3"),
    ("vader", "red blank, blue accuracy, black blank@", "0", "5/2"),
    ("screed", "red blank, black blank@", "0", "2"),
    ("ackbar", "red hit@", "1", "5/2"),
    ("sato", "3 red@", "9/4", "11/4"),
    ("romodi", "2 red, obstructed@", "3/4", "9/4"),
    ("sloane", "red crit, squadron@", "0", "1/2"),
    ("sloane", "red accuracy, red double, bomber@ then red double, bomber vs scatter", "2", "4"),
    ("kraken", "black blank@", "0", "1"),
    ("intensify firepower", "red blank@ for 1+", "0", "1"),
    ("trc", "red blank, blue accuracy@", "0", "2"),
    ("ltt", "2 red blank, black blank@", "0", "3/4"),
    // A black at 3/4, and a red that the reroll brings to 13/16.
    ("ltt", "blue hit@ vs squadron", "1", "41/16"),
    // The added red replaces the hit only if it is a double.
    ("dtt", "red hit@", "1", "9/8"),
    ("veteran gunners", "red hit, 2 red blank@", "1", "9/4"),
    ("caitken and shollan", "2 red blank, black blank@", "0", "3/2"),
    ("h9", "2 red double, red hit@ vs scatter", "0", "4"),
    ("sensor team", "2 red blank, red double@ vs scatter", "0", "2"),
    ("home one", "red blank, red double@ vs brace", "1", "2"),
    ("qtc", "red accuracy@ for 2 accuracies", "0", "1"),
    ("wbt", "blue accuracy@ for blue crit", "0", "1"),
    ("warlord", "red accuracy@", "0", "2"),
    ("external racks", "red hit@", "1", "3"),
    ("spinal armament", "1 blue@", "3/4", "3/2"),
    ("enhanced armament", "1 black@", "1", "7/4"),
    ("expanded launchers", "1 red@", "3/4", "11/4"),
    ("rapid reload", "1 red@", "3/4", "7/4"),
    ("qbt", "red hit@", "1", "7/4"),
    ("salvation", "1 red@", "3/4", "1"),
    ("paragon", "red hit@", "1", "2"),
    ("toryn", "blue accuracy, red blank@", "0", "3/4"),
    ("keyan", "2 black, bomber@", "2", "5/2"),
    ("bcc", "1 red, bomber@", "3/4", "33/32"),
    ("apt", "black hit+crit@ vs shields 3 for hull", "0", "1"),
    ("acm", "black hit+crit@ vs brace, shields 3, adjacent 1/0", "1", "3"),
    ("hie", "blue crit@ vs shields 1, adjacent 0/0 for hull", "0", "1"),
    ("xx-9", "red crit@ vs contain for crit", "0", "1"),
    ("xi7", "2 red double@ vs redirect, adjacent 3/3 for hull", "1", "3"),
    ("xi7", "2 red double@ vs redirect, adjacent 3/3, foresight for hull", "0", "2"),
    ("xi7", "1.0 2 red double@ vs redirect, adjacent 3/3, foresight for hull", "0", "3"),
    ("htt", "3 red double@ vs brace, redirect, adjacent 1/1 for hull", "2", "3"),
    ("intel officer", "2 red double@ then 2 red double vs brace, discards", "4", "6"),
    ("avenger", "3 red double@ vs exhausted brace, exhausted evade, discards", "2", "3"),
    ("avenger", "1.0 3 red double@ vs exhausted brace, discards", "3", "6"),
    ("mon karren", "3 red double@ vs brace, evade", "2", "3"),
    ("ecm", "2 red double, red accuracy vs brace@", "4", "2"),
    ("brunson", "2x red double, red hit vs ship@", "6", "4"),
    ("lando", "2 red double vs ship@", "4", "3/2"),
    ("derlin", "2x red double vs ship@", "4", "3"),
    ("admonition", "3x red double vs 2 contain@", "6", "2"),
    ("pdic", "2x black hit+crit vs ship@", "4", "2"),
    ("dodge 1", "2 blue hit, squadron vs squadron@", "2", "3/2"),
    ("thermal shields", "2 black vs brace@ for 1+", "15/16", "3/4"),
    ("advanced projectors", "3 red double vs redirect, adjacent 1/1/2@ for hull", "5", "2"),
    ("mon mothma", "red double, medium vs evade@", "3/4", "0"),
    ("mon mothma", "2 red double, close vs evade@", "11/4", "3/2"),
    ("mon mothma", "1.0 red double, close vs evade@", "2", "3/4"),
    ("foresight", "3 red double vs evade@", "4", "2"),
    ("motti", "2 red double vs small ship, hull 4@ for kill", "1", "0"),
    ("motti", "2 red double vs huge ship, hull 4@ for kill", "1", "1"),
    ("kallus", "red hit@ vs x-wing", "1", "1"),
    ("kallus", "red hit@ vs rogue squadron", "1", "7/4"),
    ("draven", "red hit@ vs x-wing", "1", "1"),
    ("draven", "red hit@ vs jumpmaster", "1", "7/4"),
    ("annihilator", "cr90 b@", "9/4", "9/4"),
    // The first attack takes the only shield.
    ("mar tuuk", "2x red hit@ vs shields 1", "2", "11/4"),
    ("norra", "red crit, bomber@ vs shields 1 for hull", "0", "1"),
    ("norra", "red crit, bomber@ vs hull 3", "1", "1"),
    ("plo koon", "red double, bomber@ vs brace", "1", "2"),
    // The accuracy is not there to be rerolled.
    ("plo koon", "red hit, bomber, bcc@ vs ship for accuracy", "1/8", "1"),
    ("plo koon", "red hit, bomber, bcc@", "1", "1"),
    ("jamming field", "x-wing@ vs squadron", "2", "3/2"),
    ("jamming field", "x-wing, net vs a-wing@", "1", "1"),
    ("jamming field", "x-wing vs a-wing@", "2", "3/2"),
    ("jamming field", "2 blue, ship vs a-wing@", "1", "1"),
    ("devastator x2", "red hit@", "1", "5/2"),
    ("devastator", "red hit, side@", "1", "1"),
    ("tf-1726 x2", "red hit@", "1", "3"),
    ("pryce", "red blank, black hit@", "1", "3"),
    ("pryce", "red blank, red double@ vs scatter", "0", "0"),
    ("varnillian", "blue accuracy, blue hit@", "1", "3"),
    ("krennic's token", "3 red blank@", "0", "3/2"),
    ("pdr", "2 blue crit, blue accuracy, close@ vs squadron", "0", "1"),
    ("pdr", "2 blue crit, medium@ vs squadron", "0", "0"),
    ("ruthless strategists", "2 blue hit@ vs squadron, scatter", "0", "1"),
    ("ruthless strategists", "1 blue, long@ vs squadron", "0", "0"),
    ("heavy fire zone", "2 blue, long@ vs squadron", "0", "1"),
    ("flak guns", "1 red, 1 blue@ vs squadron", "1", "3/2"),
    ("their flak guns", "red hit, medium, net vs salvo 1 black@", "1", "0"),
    ("lucid voice", "providence carrier, rear, long@", "3/4", "9/4"),
    ("lucid voice", "providence carrier, side@", "5", "21/4"),
    ("lucid voice", "red hit, net vs providence carrier, no brace, no evade@", "1/4", "-5/4"),
    ("insidious", "2 black, medium@ vs rear", "0", "2"),
    ("insidious", "2 black, medium@ vs ship", "0", "0"),
    ("icb", "blue crit@ vs shields 2", "1", "2"),
    // With a contain to lose, the defender keeps its brace.
    ("nk-7", "blue crit@ then 4 blue hit vs brace", "3", "5"),
    ("nk-7", "blue crit@ then 4 blue hit vs brace, contain", "3", "3"),
    ("dodonna's pride", "blue crit, 2 blue hit@ vs shields 3 for hull", "0", "1"),
    ("dodonna's pride", "blue crit, 2 blue hit@ vs shields 3", "3", "3"),
    // 2 from the die, 2 from the missiles and 1 from the torpedoes.
    ("fct", "black hit+crit, apt, acm@", "4", "5"),
    ("fct", "black hit+crit, apt@", "3", "3"),
    // In the first printing neither card is exhausted, but the team is.
    ("fct", "1.0 2x black hit+crit, apt, acm, one ship@", "8", "9"),
    ("dco", "black hit+crit, apt vs contain@", "3", "2"),
    ("dco", "black hit+crit, blue accuracy, apt vs contain@", "3", "3"),
    ("gherant", "black hit+crit, acm vs ship@", "4", "2"),
    ("gherant", "red crit vs ship@ for crit", "1", "0"),
    ("qlt", "red hit, squadron, net vs ship@", "1", "1/2"),
    ("goran", "x-wing, net vs a-wing@", "1", "1/2"),
    ("near dengar", "x-wing, net vs x-wing@", "2", "3/2"),
    ("ti-99", "x-wing, net vs x-wing@", "2", "1/2"),
    ("ti-99", "x-wing, net vs a-wing@", "1", "1/2"),
    ("near plo koon", "x-wing, net vs x-wing@", "2", "3/2"),
    ("near plo koon", "x-wing, net vs a-wing@", "1", "1"),
    ("stronghold", "2 blue vs squadron@", "1", "1/2"),
    ("near luminara", "2 blue then x-wing vs squadron@", "3", "5/2"),
    ("jan's tokens", "2 blue hit, blue accuracy vs squadron, brace@", "2", "1"),
    ("ciena's ability", "2 blue vs squadron@", "1", "1/2"),
    ("dfs-311 ability", "2 blue, obstructed vs squadron@", "1/2", "1/4"),
    ("fisto's ability", "5 blue hit vs squadron, brace@", "3", "2"),
    ("lando's gambit", "blue hit vs squadron, brace@", "1", "1/2"),
    ("range as read", "red double vs pdic@", "3/4", "2"),
    ("range as read", "black hit+crit vs pdic@", "1", "1"),
    ("extra evade", "red double vs isd i@", "1", "0"),
];

#[test]
fn each_card_changes_the_answer_as_worked_out_by_hand() {
    let worth = |line: &str, card: &str| odds(&format!("armada {}", line.replace('@', card))).score().to_string();
    for (card, line, without, with) in CARD_CASES {
        assert_eq!([worth(line, ""), worth(line, &format!(", {card}"))], [*without, *with], "{card}: {line}");
    }
    let changed = CARD_CASES.iter().filter(|case| case.2 != case.3);
    let readings: String = changed
        .map(|(card, line, ..)| read(&format!("armada {}", line.replace('@', &format!(", {card}")))).0.reading)
        .collect();
    for name in CARDS.iter().map(|card| card.name).chain(DEFENCES.iter().map(|card| card.1)) {
        assert!(readings.contains(name), "{name} has no case");
    }
}

#[test]
fn general_effects_and_keywords() {
    for (line, expected) in [
        ("3 red blank, reroll 2", "3/2"),
        ("1 red, 1 black, +2 attack dice", "15/4"),
        ("2 red, 1 black, -1 attack die", "7/4"),
        ("2 red, 1 black, obstructed vs -1 attack die", "1"),
        ("2 red, 1 black, -1 black", "3/2"),
        ("1 red, -5 dice, minimum damage 1", "0"),
        ("2 red hit, +1 damage vs brace", "2"),
        ("1 red, minimum damage 1 vs scatter", "1"),
        ("2x 5 blue hit vs brace, -1 damage", "6"),
        ("3 red hit vs maximum damage 2", "2"),
        ("red hit vs ship, defiance", "1"),
        ("red double, red hit vs cancel 1 hit", "2"),
        ("red double, red hit vs cancel 1 die", "1"),
        ("2 red double vs reroll 1 attack die", "11/4"),
        ("red hit, blue hit vs change 2 dice to blank", "1"),
        ("red blank, black blank, reroll any black", "1"),
        ("red blank, red accuracy, reroll blanks", "3/4"),
        ("red blank, red double, reroll all", "2"),
        ("red blank, add 2", "2"),
        ("red blank, add 1 red double", "2"),
        ("2 red blank, set 1 red to double", "2"),
        ("red blank, red accuracy, set 2 accuracy to hit", "1"),
        ("2 red blank, blue accuracy, spend blue to reroll any", "3/2"),
        ("3 blue crit, adept 1, adept 1 vs squadron", "1"),
        ("hyena, ai", "3/2"),
        ("a-wing, counter vs squadron", "1"),
        ("1 red, obstructed, add 1 red", "0"),
        ("1 red, 1 black, obstructed", "1"),
        ("2 red, 2 blue, 2 black, medium", "3"),
    ] {
        assert_eq!(mean(&format!("armada {line}")), expected, "{line}");
    }
}

#[test]
fn evade_depends_on_range_edition_and_size() {
    for (line, expected) in [
        ("3 red double, extreme vs evade", "2"),
        ("3 red double, long vs evade", "4"),
        ("3 red double, close vs evade", "19/4"),
        ("3 red double vs evade, close range", "19/4"),
        ("1.0 3 red double, close vs evade", "6"),
        ("3 red double, long, large ship vs small ship, evade", "2"),
        ("1.0 3 red double, long, large ship vs small ship, evade", "4"),
        ("3 red double, long vs evade, speed 0", "6"),
    ] {
        assert_eq!(mean(&format!("armada {line}")), expected, "{line}");
    }
}

#[test]
fn a_token_is_spent_again_only_by_a_defender_that_discards() {
    assert_eq!(mean("armada 3x red double vs brace"), "5");
    assert_eq!(mean("armada 3x red double vs brace, discards"), "4");
    assert_eq!(mean("armada red double vs exhausted brace"), "2");
    assert_eq!(goal("armada red double vs exhausted brace, hull 2 for kill"), "0");
    assert_eq!(mean("armada red double then red double vs locked brace"), "3");
}

#[test]
fn accuracies_are_counted_before_the_defender_touches_the_dice() {
    assert_eq!(figure("armada 1 blue vs evade", "accuracy"), "1/4");
    assert_eq!(goal("armada 2 red vs evade, scatter for 2 accuracies"), "1/64");
    assert_eq!(figure("armada 2 red, 2 blue vs brace", "accuracies"), "3/4");
}

#[test]
fn an_accuracy_can_be_spent_before_the_whole_pool_is_rerolled() {
    assert_eq!(mean("armada red accuracy, red blank, veteran gunners vs scatter"), "3/4");
}

#[test]
fn a_named_unit_is_its_numbers() {
    let named = odds("armada vsd 1 side, medium vs mc80 assault rear for hull");
    let typed = odds("armada 2 red, medium vs brace, 2 redirect, contain, shields 3, adjacent 4/4, hull 8 for hull");
    assert_eq!(named.analysis.measure.dist, typed.analysis.measure.dist);
    assert_eq!(mean("armada isd ii vs x-wing"), "1");
    assert_eq!(figure("armada 3 tie fighters vs squadron, hull 9", "kill"), "1/512");
    assert_eq!(odds("armada 2x cr90 a, trc").points, Some(2 * (44 + 7)));
    assert_eq!(odds("armada isd ii then 2 red").points, None);
}

#[test]
fn a_card_that_serves_the_fleet_is_not_charged() {
    for card in ["vader", "screed", "ackbar", "sato", "romodi", "sloane", "kraken", "intensify", "home one", "toryn"] {
        let (heading, interpretation) = read(&format!("armada 2x cr90 a, side, {card}"));
        assert_eq!(interpretation.description.points, Some(2 * 44), "{card}");
        assert!(heading.notes.iter().any(|note| note.contains("serves the whole fleet")), "{card}");
    }
    let bombers = odds("armada 13x y-wing, bcc");
    let note = "Bomber Command Center serves the whole fleet, so it is not charged; `+8 points` would count it.";
    assert_eq!((bombers.points, bombers.heading.notes), (Some(13 * 10), vec![note.to_owned()]));
}

#[test]
fn a_card_costs_what_its_edition_printed() {
    for (card, revised, first) in
        [("dtt", 4, 5), ("expanded launchers", 8, 13), ("rapid reload", 4, 8), ("xx-9", 2, 5), ("mon karren", 6, 8)]
    {
        let costs =
            ["1.5", "1.0"].map(|edition| read(&format!("armada {edition} cr90 a, {card}")).1.description.points);
        assert_eq!(costs, [Some(44 + revised), Some(44 + first)], "{card}");
    }
}

#[test]
fn every_unit_is_read_by_its_full_name_on_both_sides() {
    for unit in UNITS.iter() {
        let mut name = unit.name.replace(['(', ')'], "").replace("Ten ", "");
        if unit.ace().is_some() && !name.ends_with("Squadron") {
            name += " squadron";
        }
        let reading = read(&format!("armada {name} vs {name}")).0.reading;
        let (attacker, target) = reading.split_once(", against ").unwrap();
        assert!(attacker.contains(&unit.title()) && target.contains(&unit.title()), "{reading}");
    }
}

#[test]
fn a_huge_ship_has_auxiliary_zones_between_its_sides_and_its_rear() {
    // 2 red, 2 blue and 1 black.
    assert_eq!(mean("armada ssd assault, auxiliary"), "4");
    // Of 12 damage, the zone's shields take their part, and the stronger neighbour's take theirs.
    for (zone, to_hull) in [("front", "3"), ("side", "3"), ("auxiliary", "6"), ("rear", "7")] {
        let line = format!("armada 6 red double vs ssd command, {zone}, no brace for hull");
        assert_eq!(mean(&line), to_hull, "{zone}");
    }
    for line in ["armada isd ii, auxiliary", "armada 2 red vs cr90 a, auxiliary"] {
        assert!(refusal(line).contains("Only a huge ship"), "{line}");
    }
}

#[test]
fn moves_are_ranked_for_whoever_is_next() {
    assert_eq!(
        moves("armada red blank, blue hit, leading shots"),
        [
            "keep the dice: 1",
            "spend 1 blue hit, reroll 1 red blank (Leading Shots): 3/4",
            "spend 1 blue hit (Leading Shots): 0"
        ]
    );
    assert_eq!(
        moves("armada 3 red double vs brace, redirect, adjacent 2/2, mon mothma for hull"),
        ["spend brace and redirect: 1", "spend brace: 3", "spend redirect: 4", "neither brace nor redirect: 6"]
    );
    assert_eq!(moves("armada red blank, reroll 1 then 2x 1 black")[0], "reroll 1 red blank (reroll 1): 11/4");
    assert!(moves("armada 2 red, reroll 1").is_empty());
}

#[test]
fn a_roll_tells_each_step() {
    insta::assert_snapshot!(rolled(
        "armada 2 red, 2 blue, leading shots vs brace, redirect, shields 1, adjacent 1/1",
        &[7, 8, 7, 7, 1, 4, 3]
    ));
}

#[test]
fn rolls_have_exactly_the_distribution_of_the_odds() {
    for line in [
        "1 red, 1 black, reroll 1, trc for black crit",
        "1 red, 1 blue, leading shots vs brace, evade",
        "1 black, always reroll blank then 1 blue",
        "2x 1 red, dtt vs scatter, hull 2 for kill",
        "1 red, 1 blue, obstructed, cf dial vs evade, greedy",
        "2 black, acm, apt, fct vs contain, dco, shields 1, adjacent 1/0 for 2+ hull",
        "1 blue, nk-7, dodonna's pride then 1 red vs brace, evade, shields 1",
        "1 red, bomber, plo koon, bcc vs brace, evade",
        "black hit+crit, 1 black, acm, apt vs redirect, shields 1, adjacent 1/0 for 2+ hull",
    ] {
        assert!(rolls_match_odds(&format!("armada {line}"), 10_000), "{line}");
    }
}

#[test]
fn a_word_without_effect_is_noted() {
    for (line, note) in [
        ("2 blue, trc", "No effect here: `trc` (it does not apply to this attack, or has no die to work on)."),
        (
            "2 red, vader vs squadron",
            "No effect here: `vader` (it does not apply to this attack, or has no die to work on).",
        ),
        (
            "2 red, long, external racks",
            "No effect here: `external racks` (it does not apply to this attack, or has no die to work on).",
        ),
        ("2 red, 1 black, long", "The black dice do not reach long range."),
        ("2 red vs redirect", "No effect here: `redirect` (it needs shields to move damage to, as in `adjacent 2/2`)."),
        ("2 red, long vs pdic", "No effect here: `pdic`."),
    ] {
        assert_eq!(read(&format!("armada {line}")).0.notes, [note], "{line}");
    }
}

#[test]
fn refusals_point_at_the_place_and_offer_a_fix() {
    let lines = [
        "3b",
        "isd front",
        "2 hits",
        "blue blank",
        "2 red, long, close",
        "1 red, bomber, bcc, bcc",
        "x-wing front",
        "3 red, leeding shots",
        "3 red for kill",
        "3 red vs squadron, shields 2",
        "3 red vs cr90 a, exhausted brace",
        "3 red vs 7 brace, brace",
        "3 red vs motti",
        "100 red, 100 blue",
        "leading shots",
        "40 red, 40 blue, 40 black, vader, leading shots",
    ];
    insta::assert_snapshot!(lines.map(|line| format!("{line}\n  {}", refusal(&format!("armada {line}")))).join("\n"));
}

fn firefight(line: &str) -> Firefight {
    let query = Reader { library: &Library::default(), budget: &Budget::request() }.exact(line).unwrap().query;
    Firefight::of(resolve(&query.lineup(&[]).unwrap().words(&*GRAMMAR).unwrap()).unwrap().0)
}

#[test]
fn leaving_out_side_figures_changes_no_odds_where_contain_may_be_spent() {
    for line in [
        "armada 2x 2 red, 1 black, cf token vs brace, contain, any token",
        "armada 2x 2 red, 1 black, cf token vs brace, contain, admonition, any token",
        "armada 2 red, 1 black, cf token vs contain, any token for crit",
    ] {
        let [fine, coarse] = [firefight(line), firefight(line).coarser().unwrap()]
            .map(|firefight| best_play(firefight).odds(&Budget::request()).unwrap().measure);
        assert_eq!((fine.dist.mean(), fine.goal_chance()), (coarse.dist.mean(), coarse.goal_chance()), "{line}");
    }
}

#[test]
fn simpler_play_has_dice_added_then_rerolled_then_turned() {
    let means = |line: &str| {
        let (best, budget) = (firefight(line), Budget::request());
        let (simpler, _) = best.simpler().unwrap();
        [best, simpler].map(|firefight| best_play(firefight).odds(&budget).unwrap().measure.dist.mean().to_string())
    };
    assert_eq!(means("armada 2 red blank, trc, cf token"), ["11/4", "11/4"]);
    // Warlord needs the accuracy that Home One makes, but of two alike the first typed comes first.
    assert_eq!(means("armada red blank, warlord, home one"), ["2", "0"]);
}

#[test]
fn fourteen_dice_with_three_effects_fit_the_budget() {
    let answer = odds("armada 5 red, 5 blue, 4 black, vader, leading shots, cf token");
    assert!(answer.mean() > odds("armada 5 red, 5 blue, 4 black, vader").mean());
}

#[test]
fn the_tree_of_a_large_pool_covers_most_of_its_falls() {
    let question = crate::testing::read("armada isd ii, leading shots, vader").1.question;
    let tree = question.strategy(&crate::exact::Budget::request()).unwrap().tree.unwrap();
    let moves = tree.branches.iter().filter(|branch| branch.tone == crate::report::Tone::Best);
    assert!(moves.map(|branch| crate::report::number::float(branch.chance.as_ref().unwrap())).sum::<f64>() > 0.9);
}

#[test]
fn linked_turbolaser_towers_need_the_bombard_tag_against_a_ship() {
    let helps = |ship: &str| mean(&format!("armada {ship}, ltt")) != mean(&format!("armada {ship}"));
    assert_eq!(
        ["venator ii", "3 red", "1.0 cr90 a", "venator i", "cr90 a"].map(helps),
        [true, true, true, false, false]
    );
}
