//! The roller against the odds, and what it shows.

use super::wm;
use crate::engine::{Stop, Table};
use crate::exact::Budget;
use crate::exact::testing::{Scripted, every_roll};
use crate::testing::{odds, picking, read, rolled, rolls_match_odds};

#[test]
fn every_sequence_of_faces_gives_the_odds() {
    for line in [
        "mat 6, pow 12 vs def 13, arm 18, 3 boxes, tough for kill",
        "mat 6, signs and portents vs def 15 for crit",
        "mat 6, signs and portents, star-crossed vs def 13 for crit",
        "d3+1 attacks, rat 6, crippled vs def 10 for 2 hits",
        "mat 6, pow 14, crippled, has hit, focus 1 vs def 10, arm 16",
        "pow 12, auto hit, crippled, reroll damage vs arm 12, focus 1 for 1+",
    ] {
        assert!(rolls_match_odds(&wm(line), 5_000), "{line}");
    }
}

#[test]
fn longer_fights_give_the_odds_too() {
    for line in [
        "2x mat 6, pow 14, crippled, sustained attack, focus 1 vs def 10, arm 15, 6 boxes for kill",
        "rat 6, pow 14, crippled, knockdown, 1 reroll then p+s 14, mat 5, crippled vs def 10, arm 15, fury 1",
    ] {
        assert!(rolls_match_odds(&wm(line), usize::MAX), "{line}");
    }
}

#[test]
fn any_ranked_move_can_be_played_and_is_worth_what_it_says() {
    let line = wm("mat 6, pow 14, crippled, focus 1 vs def 10, arm 16");
    let question = read(&line).1.question;
    for (place, each) in odds(&line).analysis.choice.unwrap().moves.iter().enumerate() {
        let picks = [place, 0, 0, 0];
        let results = every_roll(|dice| {
            question.roll(&mut Table::live(dice, &mut picking(&picks)), &Budget::request()).unwrap().result
        });
        assert_eq!(Some(results.mean()), each.value, "{}", each.words);
    }
}

#[test]
fn a_live_roll_waits_for_the_attacker_only() {
    let question = read(&wm("mat 6, pow 14, focus 2 vs def 12, arm 16, 20 boxes, focus 1")).1.question;
    let waits_at = |faces: &[u32], picks: &[usize]| match question
        .roll(&mut Table::live(&mut Scripted(faces), &mut picking(picks)), &Budget::request())
    {
        Err(Stop::Waiting(choice)) => choice.position,
        other => panic!("{other:?}"),
    };
    assert_eq!(waits_at(&[], &[]), "Attack; 2 focus left; the target has 20 boxes and 1 focus");
    assert_eq!(waits_at(&[3, 4], &[0]), "Hit; 2 focus left; the target has 20 boxes and 1 focus");
    assert_eq!(waits_at(&[3, 4, 6, 6, 6], &[0, 1]), "No attack left; 1 focus left; the target has 9 boxes");
}

#[test]
fn a_roll_shows_each_step() {
    let rolls = [
        ("mat 6, pow 12, focus 1 vs def 12, arm 18", &[1, 2, 3, 3, 4, 5][..]),
        ("rat 6, pow 12, signs and portents, reroll misses vs def 14, arm 15", &[2, 2, 5, 6, 1, 4, 3, 3, 6]),
        ("2x mat 7, pow 16, charge, focus 0 vs def 12, arm 16, 6 boxes, tough, focus 1", &[3, 4, 6, 5, 1, 5, 1, 1]),
        ("mat 6, pow 12, has crit, critical shred vs def 12, arm 12", &[1, 2, 1, 1]),
    ];
    insta::assert_snapshot!(rolls.map(|(line, faces)| format!("{line}\n{}\n", rolled(&wm(line), faces))).join("\n"));
}
