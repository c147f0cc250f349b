//! The game against its twin, and checks of its words.

mod dice;
mod twin;

use proptest::prelude::*;
use proptest::sample::{select, subsequence};

use self::dice::Dice;
use self::twin::{Line, Twin};
use super::read::resolve;
use super::rules::Setup;
use super::words::GRAMMAR;
use crate::engine::best_play;
use crate::engine::graded::Search;
use crate::exact::Budget;
use crate::exact::testing::seeded;
use crate::line::{AttackWords, Span, Words, lex};
use crate::testing::{figure, goal, joint, mean, moves, odds, read, refusal, rolled};

const REROLLS: [&str; 4] = ["balanced", "ceaseless", "relentless", "command reroll"];
const RETAINS: [&str; 2] = ["retain 1 normal as crit", "retain 1 fail as normal"];
const RAISES: [&str; 4] = ["lethal 5+", "punishing", "rending", "severe"];
const SHOOTING: [&str; 4] = ["accurate 1", "piercing 2", "piercing crits 1", "devastating 2"];
const DEFENCE: [&str; 6] =
    ["cover", "critical cover", "improved cover", "critical saves 5+", "ignore piercing", "-1 piercing"];
const MELEE: [&str; 2] = ["brutal", "shock"];
const TOUGH: [&str; 4] = ["-1 damage to minimum 3", "-1 normal damage", "-1 damage on 4+", "just a scratch"];

type Rules = Vec<&'static str>;

fn some_of(lists: &[&[&'static str]], most: usize) -> impl Strategy<Value = Rules> + use<> {
    subsequence(lists.concat(), 0..=most)
}

fn dice(most: usize, rules: impl Strategy<Value = Rules>) -> impl Strategy<Value = Dice> {
    (1..=most, 2..7u8, 1..5i64, -1..3i64, rules).prop_map(|(count, needed, normal, more, rules)| Dice {
        count,
        needed,
        damage: [normal, normal + more],
        rules,
    })
}

/// Each side has at most one of `rerolls`. The target's command reroll is among its traits, since it lasts for the line.
fn fight(rerolls: &[&'static str], rules: &[&'static str]) -> impl Strategy<Value = [Dice; 2]> + use<> {
    let side = |rerolls: &[&'static str]| {
        dice(2, (some_of(&[rerolls], 1), some_of(&[rules], 3)).prop_map(|(rerolls, rules)| [rerolls, rules].concat()))
    };
    let theirs: Rules = rerolls.iter().copied().filter(|&rule| rule != "command reroll").collect();
    (side(rerolls), side(&theirs)).prop_map(<[Dice; 2]>::from)
}

fn line(
    (shots, defence): (Vec<Dice>, Dice),
    fight: Option<[Dice; 2]>,
    (own, theirs, hurt): (i64, i64, i64),
    traits: [Rules; 2],
    aim: &'static str,
) -> Line {
    Line { shots, defence, fight, wounds: [own, theirs], full_wounds: theirs + hurt, traits, aim }
}

fn wounds() -> impl Strategy<Value = (i64, i64, i64)> {
    (1..9i64, 1..10i64, 0..5i64)
}

fn assert_equals_twin(line: &Line) {
    let weapon = |Dice { count, needed, damage: [normal, critical], rules }: &Dice| {
        format!("{count} attacks, hit {needed}+, damage {normal}/{critical}, {}", rules.join(", "))
    };
    let mut attacks: Vec<String> = line.shots.iter().map(weapon).collect();
    let mut target = format!("{} wounds of {}, {}", line.wounds[1], line.full_wounds, line.traits[1].join(", "));
    if !line.shots.is_empty() {
        target += &format!(", save {}+, {}", line.defence.needed, line.defence.rules.join(", "));
    }
    if let Some([own, theirs]) = &line.fight {
        attacks.push(format!("fight {}, {} wounds, {}", weapon(own), line.wounds[0], line.traits[0].join(", ")));
        target += &format!(", {}", weapon(theirs));
    }
    let joiner = if matches!(line.aim, "" | "net") { ", " } else { " for " };
    let text = format!("killteam {} vs {target}{joiner}{}", attacks.join(" then "), line.aim);
    assert_eq!(odds(&text).score(), Twin::value(line), "{text}");
}

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn shots_equal_the_twin(
        shots in prop::collection::vec(dice(2, some_of(&[&REROLLS, &RETAINS, &RAISES, &SHOOTING], 6)), 1..=2),
        defence in dice(1, some_of(&[&DEFENCE, &RETAINS], 3)),
        traits in some_of(&[&TOUGH, &["command reroll"]], 2),
        wounds in wounds(),
        aim in select(vec!["", "kill", "injured"]),
    ) {
        assert_equals_twin(&line((shots, defence), None, wounds, [Vec::new(), traits], aim));
    }

    #[test]
    fn fights_equal_the_twin(
        weapons in fight(&REROLLS, &[&RETAINS[..], &RAISES, &MELEE].concat()),
        own in some_of(&[&TOUGH, &["early block"]], 2),
        theirs in some_of(&[&TOUGH, &["early block", "strikes first", "initiative", "command reroll"]], 4),
        wounds in wounds(),
        aim in select(vec!["", "kill", "injured", "survive", "net"]),
    ) {
        let no_shots = (Vec::new(), weapons[1].clone());
        assert_equals_twin(&line(no_shots, Some(weapons), wounds, [own, theirs], aim));
    }

    #[test]
    fn a_shot_and_then_a_fight_equal_the_twin(
        shot in dice(2, some_of(&[&SHOOTING], 2)),
        defence in dice(1, some_of(&[&DEFENCE], 1)),
        weapons in fight(&["balanced"], &[&RAISES[..], &MELEE].concat()),
        theirs in some_of(&[&TOUGH, &["strikes first", "command reroll"]], 2),
        wounds in wounds(),
        aim in select(vec!["", "kill", "survive", "net"]),
    ) {
        assert_equals_twin(&line((vec![shot], defence), Some(weapons), wounds, [Vec::new(), theirs], aim));
    }
}

fn setup(attack: &str, target: &str) -> Setup {
    let span = Span::default();
    let items = GRAMMAR.attack.read(&lex(attack).unwrap().tokens, span).unwrap();
    let attacks = vec![AttackWords { repeat: 1, is_joined: false, name: None, span, items }];
    let target = GRAMMAR.target.read(&lex(target).unwrap().tokens, span).unwrap();
    let (setup, _) =
        resolve(&Words { edition: 0, attacks, target, goal: Vec::new(), has_points: false, has_added_points: false })
            .unwrap();
    setup.planned()
}

/// The twin is too slow for hands in which Ceaseless has a real dilemma.
#[test]
fn searching_the_worst_dice_first_is_as_good_as_searching_all() {
    for (own, theirs) in [
        (
            "4 attacks, hit 2+, damage 1/5, ceaseless, balanced, command reroll",
            "2 attacks, hit 3+, damage 3/4, balanced",
        ),
        ("5 attacks, hit 3+, damage 2/6, ceaseless, command reroll, rending", "2 attacks, hit 4+, damage 3/4"),
        (
            "3 attacks, hit 3+, damage 2/5, relentless, punishing",
            "3 attacks, hit 2+, damage 1/5, ceaseless, initiative",
        ),
        ("5 attacks, hit 3+, damage 1/6, ceaseless, reroll 2", "1 attack, hit 4+, damage 3/4, balanced"),
        ("4 attacks, hit 4+, damage 2/5, reroll 1s, reroll 2", "2 attacks, hit 3+, damage 3/4, brutal, command reroll"),
    ] {
        let mut setup = setup(&format!("{own}, 7 wounds, net"), &format!("{theirs}, 11 wounds"));
        let outcomes = |setup: &Setup| joint(&best_play(setup.clone()).odds(&Budget::request()).unwrap());
        let worst_first = outcomes(&setup);
        assert_eq!(std::mem::take(&mut setup.fight.as_mut().unwrap().search), [Search::WorstFirst; 2]);
        assert_eq!(worst_first, outcomes(&setup), "{own}");
    }
}

#[test]
fn a_move_that_is_not_searched_still_has_its_value() {
    // Only a crit kills, and a die is one a sixth of the time.
    let line = "killteam fight, rolled 6, hit 3+, damage 3/4, balanced vs 0 hits, damage 1/1, 4 wounds for kill";
    assert_eq!(moves(line), ["keep the dice: 1", "reroll a crit (Balanced): 1/6"]);
    assert_eq!(moves(&line.replace("rolled 6", "rolled 1/4")).len(), 3);
}

#[test]
fn only_a_fight_too_large_for_best_play_has_a_policy_and_it_is_stated() {
    let heaviest = "6 attacks, hit 3+, damage 4/5, ceaseless, balanced, command reroll, 20 wounds";
    assert_eq!(setup(heaviest, heaviest).simpler_policy(), None);
    let side = "7 attacks, hit 3+, damage 4/5, ceaseless, balanced, command reroll, shock, 20 wounds";
    let notes = read(&format!("killteam fight, {side} vs {side}")).0.notes;
    assert!(notes[0].starts_with("Best play is too large here, so each side rerolls"), "{notes:?}");
}

#[test]
fn damage_is_lessened_die_by_die_but_devastating_never() {
    let against = |words: &str| mean(&format!("killteam 1 crit, 2 hits, damage 3/5, devastating 3 vs {words}"));
    let words = ["-1 damage", "-1 normal damage", "-1 damage to minimum 3", "-1 damage on 4+", "just a scratch"];
    assert_eq!(words.map(against), ["11", "12", "13", "25/2", "11"]);
}

#[test]
fn injury_is_below_half_of_the_starting_wounds() {
    let against = |wounds: &str| goal(&format!("killteam 1 hit, damage 4/5 vs {wounds} for injured"));
    assert_eq!(["7 wounds", "8 wounds", "10 wounds of 14", "11 wounds of 14"].map(against), ["1", "0", "1", "0"]);
}

#[test]
fn wounds_below_half_worsen_hit_and_say_so() {
    let fight = |wounds: &str| {
        format!("killteam fight, 1 attack, hit 3+, damage 3/3 vs 1 attack, hit 3+, damage 3/3, {wounds}")
    };
    assert_eq!(figure(&fight("6 wounds of 14"), "damage_taken"), figure(&fight("6 wounds, injured"), "damage_taken"));
    assert_ne!(figure(&fight("6 wounds of 14"), "damage_taken"), figure(&fight("6 wounds of 12"), "damage_taken"));
    assert!(read(&fight("6 wounds of 14")).0.notes[0].starts_with("Below half"));
}

#[test]
fn a_word_that_cannot_apply_is_refused_with_its_fix() {
    let shot = "4 attacks, hit 3+, damage 3/4";
    for (line, start) in [
        (format!("{shot}, -1 damage vs save 4+"), "[-1 damage] `-1 damage` describes the target"),
        (format!("fight, {shot} then {shot} vs {shot}"), "[fight] `fight` must be the line's last attack"),
        (format!("{shot} then {shot} vs {shot}"), "[4 attacks, hit 3+, damage 3/4] The target fights back"),
        (format!("{shot} vs 9 wounds of 8"), "[9 wounds of 8] `9 wounds of 8` is out of range"),
    ] {
        let refusal = refusal(&format!("killteam {line}"));
        assert!(refusal.starts_with(start), "{refusal}");
    }
}

#[test]
fn a_fighter_who_would_fall_first_blocks() {
    let line = "killteam 2 hits, damage 3/4, 3 wounds vs 1 hit, damage 3/4, 7 wounds for survive";
    assert_eq!(moves(line), ["block a normal with a normal: 1", "strike with a normal: 0"]);
}

#[test]
fn a_fight_gives_both_sides_losses() {
    // Each side's one die lands on a 6, and the attacker's crit leaves the target alive to strike back.
    let answer = odds("killteam 1 attack, hit 6+, damage 1/3, net vs 1 attack, hit 6+, damage 1/2");
    let json = serde_json::to_value(&answer).unwrap();
    let side = |mean, damage: &str| serde_json::json!({"mean": mean, "distribution": {"0": "5/6", damage: "1/6"}});
    assert_eq!(json["losses"], serde_json::json!({"target": side("1/2", "3"), "attacker": side("1/3", "2")}));
    assert_eq!(json["mean"], "1/6");
}

#[test]
fn a_shot_is_told_from_its_dice_to_its_damage() {
    let told = [
        "🎲 8 damage, target killed",
        "Attack on 3+: 6✓, 4✓, 1✗ → 1 crit and 1 normal",
        "Attacker has 2 crits",
        "Defence on 4+: 5✓, 2✗, 2✗ → 1 normal",
        "Unsaved: 2 crits → 8 damage",
    ];
    let line = "killteam 3 attacks, hit 3+, damage 3/4, rending vs save 4+, 8 wounds";
    assert_eq!(rolled(line, &[6, 4, 1, 5, 2, 2]), told.join("\n"));
}

#[test]
fn a_cancelled_rule_is_noted_and_an_unsettled_one_refused() {
    let notes = read("killteam 4 attacks, hit 3+, damage 3/4, rending, saturate vs save 4+, cover, obscured").0.notes;
    assert_eq!(notes, ["No effect here: `rending` and `cover`."]);
    let fight = "killteam 4 attacks, hit 3+, damage 3/4, devastating 2 vs 4 attacks, hit 3+, damage 3/4";
    assert!(refusal(fight).starts_with("[devastating 2] `devastating 2` is not settled"));
}
