use proptest::prelude::*;
use proptest::sample::{select, subsequence};

use crate::engine::Table;
use crate::exact::testing::{every_roll_up_to, seeded};
use crate::exact::{Budget, Fraction};
use crate::report::{Choice, Side};
use crate::testing::{odds, read};

/// What the line comes to when the first move is the one at `first` and all others are as advised.
fn followed(line: &str, first: usize) -> Option<Fraction> {
    let question = read(line).1.question;
    let rolls = every_roll_up_to(1_500, |dice| {
        let mut place = first;
        let mut player = |_: &Choice| Some(std::mem::take(&mut place));
        let outcome = question.roll(&mut Table::live(dice, &mut player), &Budget::request()).unwrap();
        outcome.goal_met.map_or(outcome.result, i64::from)
    });
    rolls.map(|results| results.mean())
}

fn line(
    starts: &'static [&'static str],
    effects: &'static [&'static str],
    endings: &'static [&'static str],
) -> impl Strategy<Value = String> {
    (select(starts), subsequence(effects, 1..=2), select(endings))
        .prop_map(|(start, effects, ending)| format!("{start}, {} {ending}", effects.join(", ")))
}

fn small_lines() -> impl Strategy<Value = String> {
    prop_oneof![
        line(
            &["armada 1 red", "armada red blank, blue accuracy", "armada black hit, red accuracy"],
            &["reroll 1", "leading shots", "screed", "cf dial", "trc", "dtt", "home one"],
            &["", "for 2+", "vs brace, evade", "then red double vs scatter, hull 3 for kill"],
        ),
        line(
            &["xwing 1 die", "xwing 1 hit, 1 eye", "xwing 1 blank, 1 eye"],
            &["focus", "lock", "calculate", "predator", "juke", "crack shot"],
            &["", "for crit", "vs 1 die, focus", "then 1 eye, same ship vs 0 dice, reinforce"],
        ),
    ]
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn following_the_advice_yields_the_value_of_the_odds(line in small_lines(), pick in 0..50usize) {
        let answer = odds(&line);
        let advised = followed(&line, 0);
        prop_assume!(advised.is_some());
        prop_assert_eq!(advised, Some(answer.score()));
        if let Some(choice) = answer.analysis.choice.filter(|choice| choice.side == Side::Attacker) {
            let place = pick % choice.moves.len();
            prop_assert!(followed(&line, place).is_none_or(|value| Some(value) == choice.moves[place].value), "{line}");
        }
    }
}

fn rules(line: &str) -> Vec<String> {
    read(line).1.question.strategy(&Budget::request()).unwrap().rules
}

#[test]
fn rules_of_thumb_come_from_the_policy() {
    assert_eq!(
        rules("armada 1 red, reroll any, reroll any"),
        [
            "Reroll any, first time: reroll anything but red doubles",
            "Reroll any, second time: reroll red accuracies and red blanks"
        ]
    );
    assert_eq!(
        rules("xwing 1 die, focus vs 1 die, focus"),
        ["Focus: turn eyes to hits", "Defender · Focus: turn eyes to evades"]
    );
    assert_eq!(rules("armada 3 red, always reroll blank"), [""; 0]);
}
