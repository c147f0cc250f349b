//! The moves, the plan and the tree say what the odds assume.

use num_traits::One;
use proptest::prelude::*;

use super::lines::duels;
use super::wm;
use crate::exact::testing::seeded;
use crate::exact::{Budget, Fraction};
use crate::report::{self, Branch, Side, Tone};
use crate::testing::{odds, read};

fn strategy(line: &str) -> report::Strategy {
    read(line).1.question.strategy(&Budget::request()).unwrap()
}

/// Checks each set of siblings, and counts the leaves.
fn sound_leaves(branches: &[Branch]) -> usize {
    if branches[0].chance.is_some() {
        assert!(branches.iter().map(|branch| branch.chance.clone().unwrap()).sum::<Fraction>().is_one());
    } else {
        assert_eq!(branches.iter().rposition(|branch| branch.tone == Tone::Best), Some(0));
    }
    assert!(branches.iter().all(|branch| (1..=32).contains(&branch.label.chars().count())), "{branches:?}");
    branches.iter().map(|branch| if branch.branches.is_empty() { 1 } else { sound_leaves(&branch.branches) }).sum()
}

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn the_best_move_is_worth_the_odds_and_the_tree_is_sound(duel in duels()) {
        let line = duel.to_string();
        let answer = odds(&line);
        let reported = answer.score();
        if let Some(first) = answer.analysis.choice {
            prop_assert_eq!(first.moves[0].value.as_ref(), Some(&reported), "{}", line);
            prop_assert!(first.moves.is_sorted_by(|a, b| a.value >= b.value), "{}", line);
        }
        if let Some(tree) = strategy(&line).tree {
            prop_assert!(sound_leaves(&tree.branches) <= 20, "{}", line);
        }
    }
}

fn moves(line: &str) -> Vec<String> {
    let moves = odds(&wm(line)).analysis.choice.into_iter().flat_map(|choice| choice.moves);
    moves.map(|each| format!("{} {}", each.words, each.value.as_ref().unwrap())).collect()
}

#[test]
fn the_first_choice_is_ranked() {
    // A boosted attack leaves no focus. Unboosted is 13/18 of a boosted damage roll, and else a second attack.
    assert_eq!(
        moves("mat 6, pow 12, focus 1 vs def 12, arm 18"),
        ["roll the attack unboosted 42133/11664", "boost the attack roll 721/486"]
    );
    // Unboosted damage is 14/9, and the bought attack adds 13/18 of that.
    assert_eq!(
        moves("mat 6, pow 12, has hit, focus 1 vs def 12, arm 18"),
        ["boost the damage roll 329/72", "roll damage unboosted 217/81"]
    );
    assert_eq!(
        moves("mat 6, pow 12, has missed, focus 1 vs def 12, arm 18"),
        ["buy an attack 91/81", "stop and keep the focus 0"]
    );
    assert_eq!(moves("p+s 12, focus 1 vs arm 18, knocked down")[0], "boost the damage roll 329/72");
    assert!(moves("mat 6, pow 12, boost attack, focus 1 vs def 12, arm 18").is_empty());
}

#[test]
fn the_defender_moves_once_the_damage_is_rolled() {
    let line = "pow 14, damage roll 9 vs arm 16, focus 1";
    assert_eq!(odds(&wm(line)).analysis.choice.unwrap().side, Side::Defender);
    assert_eq!(moves(line), ["spend 1 focus to take off 5 2", "take the damage 7"]);
}

#[test]
fn equal_moves_keep_the_focus() {
    let line = "pow 20, has hit, focus 1 vs arm 10, 5 boxes for kill";
    assert_eq!(moves(line), ["roll damage unboosted 1", "boost the damage roll 1"]);
}

#[test]
fn the_plan_is_in_words() {
    let plan = |line| odds(&wm(line)).analysis.plan.join("; ");
    assert_eq!(
        plan("2x mat 6, pow 16, focus 3 vs def 13, arm 18"),
        "do not boost to hit; boost damage if it hits; buy attacks with the rest"
    );
    assert_eq!(plan("rat 6, pow 14, reroll damage vs def 12, arm 16"), "reroll damage on dice of 6 or less");
    assert_eq!(
        plan("mat 9, pow 12 , focus 1 then mat 9, pow 20 vs def 10, arm 12"),
        "do not boost to hit; do not boost damage; buy attacks with the rest; buy with POW 20"
    );
    assert_eq!(plan("mat 6, pow 12 vs def 12, arm 18"), "");
}

fn outline(branches: &[Branch], depth: usize) -> String {
    let row = |Branch { label, chance, worth, tone, branches }: &Branch| {
        let chance = chance.as_ref().map(|chance| format!(" ({chance})")).unwrap_or_default();
        format!("{}{label}{chance} {worth} {tone:?}\n{}", "  ".repeat(depth), outline(branches, depth + 1))
    };
    branches.iter().map(row).collect()
}

#[test]
fn strategies_have_rules_of_thumb_and_a_tree() {
    let lines = [
        "mat 6, pow 12, focus 1 vs def 12, arm 18",
        "mat 7, pow 14, focus 6 vs def 15, arm 16, 17 boxes for kill",
        "2x rat 6, pow 14, focus 2, 1 reroll vs def 14, arm 16, 6 boxes, tough, focus 1 for kill",
    ];
    let page = |line| {
        let report::Strategy { rules, tree } = strategy(&wm(line));
        let tree = tree.unwrap();
        format!("{line}\n{}\n{}\n{}", rules.join("\n"), tree.title, outline(&tree.branches, 1))
    };
    insta::assert_snapshot!(lines.map(page).join("\n"));
    assert!(strategy(&wm("mat 6, pow 12 vs def 12, arm 18")).tree.is_none());
}
