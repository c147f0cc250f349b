//! Pilots and upgrades against the general words that they come to, and those words against values worked out by hand.

use crate::games::xwing::data::abilities::ABILITIES;
use crate::games::xwing::data::ships::PILOTS;
use crate::testing::{goal, joint, mean, odds, read, refusal, rolls_match_odds};

/// Abilities, a line with `@` where each goes, and what does the same there.
const EQUALS: &[(&str, &str, &str)] = &[
    (
        "punishing one; sf gunner; wullffwarro; blount; scourge; hask; wampa; sabacc; graz; ahhav",
        "2 dice@",
        "+1 attack die",
    ),
    ("lulo; kazuda; cova; scorch; dt-798; backdraft; ric; sun fac", "2 dice@", "+1 attack die"),
    ("mauler; talonbane", "2 dice, range 1@", "+1 attack die"),
    ("longshot", "2 dice, range 3@", "+1 attack die"),
    ("kavil", "dorsal turret@", "+1 attack die"),
    ("linked battery", "hlc@", "+1 attack die"),
    ("pops krail", "dorsal turret@", "reroll 2"),
    ("krassis", "hlc@", "reroll 1"),
    ("closed foils", "3 dice@", "-1 attack die"),
    ("vynder; graz; ahhav; kazuda; cova; ric", "3 dice vs 1 die@", "+1 defence die"),
    ("talonbane", "3 dice, range 3 vs 1 die@", "+1 defence die"),
    ("tactical scrambler", "3 dice, obstructed vs 1 die@", "+1 defence die"),
    ("lulo", "3 dice vs 2 dice@", "-1 defence die"),
    ("blackout", "3 dice, obstructed@ vs 2 dice", "-2 defence dice"),
    ("synced lasers", "3 dice, calculate, range 3@ vs 2 dice", "-1 defence die"),
    ("sloane; apex predator; marauder; m9-g8; horton; boba; koshka; jess; wolffe", "3 dice@", "reroll 1"),
    ("fire convergence; braylen; grievous; chertek", "3 dice@", "reroll 2"),
    ("jonus", "cluster missiles@", "reroll 2"),
    ("vessery; barrage rockets", "3 dice, bullseye@", "reroll any"),
    ("notorious; no escape", "3 dice@", "reroll 1 blank"),
    (
        "soulless one; falcon title; gravitic deflection; del meeko; serissu; boba; koshka; jess",
        "3 dice vs 2 dice@",
        "reroll 1",
    ),
    ("braylen", "3 dice vs 3 dice@", "reroll 2"),
    ("dedicated", "3 dice vs 2 dice@", "reroll 1 blank"),
    ("m9-g8", "3 dice vs 1 die@", "reroll 1 attack die"),
    ("agent kallus; palpatine", "3 dice@", "change 1 eye to hit"),
    ("ten numb", "3 dice@", "change all eyes to hits"),
    ("ten numb", "3 dice vs 3 dice@", "change all eyes to evades"),
    ("ezra", "3 dice@", "change 2 eyes to hits"),
    ("ezra", "3 dice vs 3 dice@", "change 2 eyes to evades"),
    ("palpatine; blank signature", "3 dice vs 2 dice@", "change 1 eye to evade"),
    ("ruthless; vermeil", "3 dice@", "change 1 blank/eye to hit"),
    ("feroph", "3 dice vs 2 dice@", "change 1 blank/eye to evade"),
    ("rey; vader tie defender", "2 blanks, 1 force@", "change 1 blank to hit"),
    ("rey", "3 hits vs rolled 3 blank@", "change 1 blank to evade"),
    ("besh", "2 rerolled blank, lock@", "change 1 blank to hit"),
    ("broadside", "dorsal turret, focus@", "change 1 blank to eye"),
    ("chiraneau", "3 dice@ for crit", "change 1 eye to crit"),
    ("fifth brother gunner", "1 eye, 1 blank, force@ for crit", "change 1 eye to crit"),
    ("energy shells", "1 eye, 1 blank, calculate@ for crit", "change 1 eye to crit"),
    ("malice", "1 hit, 1 blank, force@ for crit", "change 1 hit to crit"),
    ("r7-a7", "3 dice@ for crit", "change 1 hit to crit"),
    ("proton cannons", "4 dice@ for crit", "change 1 eye/hit to crit"),
    ("plated hull", "3 dice vs 0 dice@ for crit", "change 1 crit to hit"),
    ("sensor jammer", "3 dice vs 1 die@", "change 1 hit to eye"),
    ("jango", "3 dice, focus vs 1 die@", "change 1 eye to blank"),
    ("jango", "3 dice@ vs 2 dice, focus", "change 1 eye to blank"),
    ("clt", "2 dice, focus@", "add 1 eye"),
    ("shattering shot", "1 hit, focus, force@", "add 1 eye"),
    ("shara", "2 hits, focus, lock@", "add 1 eye"),
    ("norra", "3 dice vs 1 die@", "add 1 evade"),
    ("selfless", "3 dice vs 1 die@", "cancel 1 crit"),
    ("scythe 6; hask nearby; gar saxon gunner; seventh fleet gunner", "2 dice@", "+1 attack die"),
    ("dbs-404; gar saxon gunner", "2 dice, range 1@", "+1 attack die"),
    ("outrider title", "2 dice, range 3@", "+1 attack die"),
    ("outrider title", "2 dice, obstructed@ vs 1 die", "change 1 evade to eye"),
    ("scum han solo", "2 dice, obstructed@", "+1 attack die"),
    ("scum han solo", "3 dice, obstructed vs 1 die@", "+1 defence die"),
    ("mandalorian optics", "2 dice, obstructed@ vs 1 die", "-1 defence die"),
    ("sensor blindspot", "4 dice, range 1@", "-2 attack dice"),
    ("sensor blindspot; sensor blackout", "3 dice, range 0@", "-1 attack die"),
    ("sensor blackout", "3 dice, range 1@", "-1 attack die"),
    ("sensor blackout", "3 dice, range 1 vs 2 dice@", "-1 defence die"),
    ("bo-katan crew", "2 dice, range 1@", "reroll 1"),
    ("republic c-3po", "3 dice vs 2 dice, calculate@", "reroll 1"),
    ("falcon title", "3 dice vs 2 dice, evade@", "reroll 1"),
    ("borrowed token; barriss nearby", "3 dice@", "change 1 eye to hit"),
    ("borrowed token", "3 dice vs 2 dice@", "change 1 eye to evade"),
    ("yavin vader; rey gunner", "2 blanks, 1 force@", "change 1 blank to hit"),
    ("rey gunner", "3 hits vs rolled 3 blank, force@", "change 1 blank to evade"),
    ("greedo; barriss nearby", "1 hit, 1 blank@ for crit", "change 1 hit to crit"),
    ("greedo", "3 dice vs 1 die@ for crit", "change 1 hit to crit"),
    ("tristan wren", "cluster missiles@ for crit", "change 1 hit to crit"),
    ("seventh sister", "2 hits, 2 force@ vs 2 dice", "cancel 1 evade"),
    ("sear nearby", "2 hits, calculate@ vs 2 dice", "cancel 1 evade"),
];

/// A line with an ability that no general word stands for, and its worth.
const OTHERS: &[(&str, &str)] = &[
    ("3 dice, focus, lock vs 0 dice, dark curse", "3/2"),
    ("3 dice, focus vs 0 dice, midnight", "3/2"),
    ("1 hit, midnight vs 1 die, focus, evade", "5/8"),
    ("snap shot, focus, range 1", "1"),
    ("1 hit, dead to rights vs 1 die, evade, force", "3/8"),
    ("1 hit vs 1 die, vader tie defender", "5/8"),
    ("1 hit, 1 crit vs rolled 1 evade, zeb for crit", "0"),
    ("1 hit, 1 crit vs rolled 1 evade, enduring for crit", "0"),
    ("1 hit, 1 crit, bullseye vs rolled 1 evade, enduring for crit", "1"),
    // The first shot is rolled, so it is too late for that one. The others get through only on a blank.
    ("3x 1 hit vs 1 die, 0 force, luke", "11/8"),
    ("diamond-boron missiles, range 1", "3/2"),
    ("ion missiles for ion", "1/2"),
    ("ion torpedoes for ion", "11/16"),
    ("1 blank, lock, midnight", "0"),
    ("1 hit, denies modifications vs 1 die, focus, force", "5/8"),
    ("3 dice, focus vs 0 dice, denies modifications", "3/2"),
    ("1 hit, 1 blank, lock, tracking fob vs 1 die, focus, evade", "5/8"),
    ("3 blanks, lock, networked aim", "1/2"),
    ("3 blanks, networked aim", "0"),
    ("2 blanks, 1 eye, scum lando", "1"),
    // There is one reroll. Both hits land on (5/8)², and on (5/8)³ if there were two.
    ("1 hit then 1 hit vs rolled 1 blank, 1 die, scum lando for 2+", "25/64"),
    ("2x 1 hit vs 0 dice, 2 focus, shara in defence", "1"),
    ("2 dice, force, inquisitor bonus", "3/2"),
    ("2 dice, inquisitor bonus", "1"),
    ("0 dice, force, range 1, inquisitor bonus", "3/4"),
    ("2 hits, ember ability vs rolled 2 eye, focus, calculate, evade", "1"),
    ("2 hits, focus, kestal vs rolled 1 eye/1 blank, focus, evade", "2"),
    ("3 dice, range 1, gar saxon gunner", "2"),
    ("2 dice, gar saxon gunner, hask nearby", "2"),
    ("3 dice, hask nearby", "3/2"),
    ("2 dice, range 3, scythe 6", "1"),
    ("3 hits, bullseye vs rolled 3 eye, force, brilliant evasion", "2"),
    ("cluster missiles, 1 hit, 1 crit, devastating barrage vs rolled 2 evade", "1"),
    ("1 hit, 1 crit, devastating barrage vs rolled 2 evade", "0"),
    ("bare autoblasters", "1"),
    ("bare autoblasters, bullseye", "3/2"),
    ("bare autoblasters, 1 crit vs rolled 1 evade", "0"),
    ("bare autoblasters, 1 crit, out of arc vs rolled 1 evade", "1"),
    ("flechette cannons, range 1", "2"),
    ("precision-tuned cannons, focus, bullseye", "5/2"),
    ("multi-missile pods, range 1", "1"),
    ("seeker missiles, range 1", "3/2"),
    ("tractor beam cannon then jamming beam then thread tracers", "0"),
    ("thread tracers, range 1 for hit", "7/8"),
    ("mag-pulse warheads", "7/8"),
    ("mag-pulse warheads for crit", "7/8"),
    // With 2 Force a hit is worth 2, and an eye only 1, since turning it leaves too little.
    ("1 die, fifth brother", "5/4"),
    ("1 hit, fifth brother vs 1 die", "5/4"),
    ("1 hit, 1 force, fifth brother vs 0 dice", "1"),
    ("1 hit, fifth brother then 1 hit, same ship, fifth brother vs 0 dice", "3"),
    ("1 hit, fifth brother vs 0 dice, dark curse", "1"),
    ("1 die, second sister vs 0 dice for crit", "1/2"),
    ("1 die, bossk", "5/8"),
    ("1 hit, 1 crit, bossk vs rolled 1 evade", "2"),
    ("2 crits, bossk vs 0 dice, reinforce", "2"),
    ("1 crit, bossk vs 0 dice for crit", "1"),
    // The first shot deals 1 on an evade or an eye and 2 on a blank. The Force is back for the second.
    ("2x 2 hits vs 1 die, force, hate power", "11/4"),
    ("2x 2 hits vs 1 die, force, grogu", "11/4"),
    // Two Force stop two of the first four. Hate recovers both, and the Child one.
    ("4 hits then 2 hits vs rolled 2 eye, 2 dice, 2 force, hate power", "11/4"),
    ("4 hits then 2 hits vs rolled 2 eye, 2 dice, 2 force, grogu", "45/16"),
    // The token must stop the first hit, so there is no reroll against the next two.
    ("1 hit then 2 hits vs rolled 1 rerolled blank, 1 die, evade, falcon title for 2+", "5/8"),
];

fn lines_with_abilities() -> impl Iterator<Item = (String, &'static str, &'static str)> {
    EQUALS.iter().flat_map(|&(abilities, line, same)| {
        abilities.split("; ").map(move |ability| (filled(line, &format!(", {ability}")), line, same))
    })
}

fn filled(line: &str, words: &str) -> String {
    format!("xwing {}", line.replace('@', words))
}

/// Of every line here, which between them name the abilities that are tested.
pub fn readings() -> String {
    let others = OTHERS.iter().map(|(line, _)| filled(line, ""));
    lines_with_abilities().map(|(line, ..)| line).chain(others).map(|line| read(&line).0.reading).collect()
}

#[test]
fn an_ability_does_what_its_general_words_do() {
    let result = |line: &str| joint(&odds(line).analysis);
    for (named, line, same) in lines_with_abilities() {
        assert_eq!(result(&named), result(&filled(line, &format!(", {same}"))), "{named}");
        assert_ne!(result(&named), result(&filled(line, "")), "{named}");
    }
    for (line, expected) in OTHERS {
        assert_eq!(odds(&filled(line, "")).score().to_string(), *expected, "{line}");
    }
}

#[test]
fn general_words_give_the_values_worked_out_by_hand() {
    for (line, expected) in [
        ("2 dice +2 dice", "2"),
        ("2 dice + 1 attack die", "3/2"),
        ("focus + 3 attack dice", "9/4"),
        ("2 hits + 1 die", "5/2"),
        ("hlc + 3 dice", "3/2"),
        ("3 dice vs 0 dice, -1 attack die", "1"),
        ("1 hit, +1 defence die vs 0 dice", "5/8"),
        ("1 blank, 1 eye, reroll blanks", "1/2"),
        ("3 blanks, +1 reroll, +1 reroll", "1"),
        ("1 hit vs 1 die, +1 reroll", "25/64"),
        ("1 die add 1 hit focus", "7/4"),
        ("1 die change 1 blank to hit focus", "1"),
        ("2 hits, reroll 1 defence die vs rolled 2 evade", "5/8"),
        ("2 hits, cancel 1 hit then 2 hits", "3"),
        ("2 hits then 2 hits vs cancel 1 hit", "2"),
        ("3 hits vs 1 evade, cancel 1 hit", "1"),
        ("2 hits, cancel 1 evade vs rolled 2 evade", "1"),
        ("2 dice, minimum damage 1", "5/4"),
        ("2 dice vs maximum damage 1", "3/4"),
    ] {
        assert_eq!(mean(&filled(line, "")), expected, "{line}");
    }
    assert!(refusal("xwing 3 dice, change 1 hit to evade").contains("mixes the results of both dice"));
    assert!(refusal("xwing 3 dice, min damage 3, max damage 2").contains("above the maximum"));
    assert!(rolls_match_odds("xwing 1 die, lock vs 1 die, reroll 1 attack die, cancel 1 crit", 10_000));
}

#[test]
fn a_pilot_with_no_dice_brings_its_ship() {
    assert_eq!(mean("xwing boba fett"), mean("xwing 3 dice, reroll 1"));
    assert_eq!(mean("xwing 3 dice vs mauler"), mean("xwing 3 dice vs 3 dice, 3 hull"));
    assert_eq!(
        goal("xwing 4 dice vs luke, 0 shields for kill"),
        goal("xwing 4 dice vs 2 dice, 2 force, 4 hull for kill")
    );
    let notes = read("xwing braylen").0.notes;
    assert!(notes[0].contains("A/SF-01 B-wing") && notes[1].ends_with("assumes that he is stressed."), "{notes:?}");
}

#[test]
fn every_pilots_ability_has_its_cards_and_every_charge_a_bit() {
    for ability in ABILITIES.iter() {
        for ship in ability.ships {
            assert!(
                PILOTS.iter().any(|pilot| pilot.ship.id == *ship && pilot.has(ability)),
                "{} in {ship}",
                ability.name
            );
        }
    }
    assert!(ABILITIES.len() <= u8::MAX.into() && ABILITIES.iter().filter(|it| it.is_drained()).count() <= 64);
}
