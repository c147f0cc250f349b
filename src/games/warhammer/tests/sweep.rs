//! The solver against its twin, on seeded random lines.

use num_traits::{Signed, Zero};
use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

use super::case::{Case, abilities, case};
use super::twin::Twin;
use crate::exact::Budget;
use crate::exact::testing::seeded;
use crate::testing::try_read;

fn assert_agrees(case: &Case) {
    let line = case.line();
    let question = try_read(&line).unwrap_or_else(|refusal| panic!("{line}: {refusal}")).1.question;
    let analysis = question.odds(&Budget::request()).unwrap();
    let wasted = &analysis.figures.iter().find(|figure| figure.key == "damage_wasted").unwrap().value;
    assert!(if case.unit.is_some() { !wasted.is_negative() } else { wasted.is_zero() }, "{line} wastes {wasted}");
    let (fast, slow) = (analysis.measure.dist, Twin::losses(case));
    if analysis.plan.is_empty() {
        assert_eq!(fast, slow, "{line}");
    }
    // Choices of equal worth may spread the result differently.
    let (fewest, most) = case.goal.unwrap_or((0, 0));
    let wanted = |&lost: &i64| case.goal.is_some() && (fewest..=most).contains(&(lost as i32));
    assert_eq!((fast.chance(wanted), fast.mean()), (slow.chance(wanted), slow.mean()), "{line}");
}

/// Keeps the twin's hands small where abilities multiply them.
fn trimmed(mut case: Case) -> Case {
    let multiplying =
        ["sustained hits 1", "sustained hits d3", "1 extra hit on 6+", "rapid fire 1", "blast", "cleave 1"];
    let count = multiplying.iter().filter(|word| case.has(word)).count();
    if count > 1 || (count > 0 && case.has("command reroll")) {
        case.guns.iter_mut().for_each(|gun| gun.attacks = Some(1));
    }
    case
}

/// Gives each word something to act on.
fn suited(mut case: Case) -> Case {
    if case.has("reroll attacks") {
        case.guns[0].attacks = None;
    }
    if case.has("reroll damage") || case.has("melta") || case.has("half damage") || case.has("-1 damage") {
        case.guns[0].damage = None;
    }
    if case.has("blast") || case.has("cleave 1") {
        case.unit = Some((2, Some(5)));
    }
    case
}

fn every_pair_agrees(edition: u32) {
    let (words, cases, mut runner) = (abilities(edition), case(edition, 1, 0), TestRunner::new(seeded(1)));
    for (place, first) in words.iter().enumerate() {
        for second in &words[place + 1..] {
            let case = cases.new_tree(&mut runner).unwrap().current();
            assert_agrees(&suited(trimmed(Case { words: vec![first, second], ..case })));
        }
    }
}

#[test]
fn every_pair_of_abilities_in_11th_edition() {
    every_pair_agrees(11);
}

#[test]
fn every_pair_of_abilities_in_10th_edition() {
    every_pair_agrees(10);
}

#[test]
fn every_pair_of_abilities_in_8th_edition() {
    every_pair_agrees(8);
}

fn any_case(most_guns: usize, most_words: usize) -> impl Strategy<Value = Case> {
    prop_oneof![case(11, most_guns, most_words), case(10, most_guns, most_words), case(8, most_guns, most_words)]
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn several_weapons_with_many_abilities(case in any_case(2, 8)) {
        assert_agrees(&trimmed(case));
    }

    #[test]
    fn copies_of_a_weapon(
        mut case in any_case(1, 2),
        mortals in select(vec![vec![], vec!["1 mortal wound on 6+"], vec!["devastating wounds", "fnp 4+ on mortals"]]),
        choices in subsequence(vec!["command reroll", "reroll attacks"], 0..=2),
    ) {
        let offered = abilities(case.edition);
        let added = mortals.into_iter().chain(choices).filter(|word| offered.contains(word) && !case.has(word));
        case.words.extend(added.collect::<Vec<_>>());
        let gun = &mut case.guns[0];
        (gun.copies, gun.attacks) = (2, gun.attacks.map(|_| 1));
        if case.guns[0].attacks.is_none() {
            case.guns[0].damage = Some(2);
        }
        assert_agrees(&trimmed(case));
    }

    #[test]
    fn a_command_reroll_shared_by_several_weapons(mut case in any_case(2, 3)) {
        case.words.push("command reroll");
        assert_agrees(&trimmed(case));
    }
}
