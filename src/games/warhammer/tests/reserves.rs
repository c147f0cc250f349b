//! What works once, and Devastating Wounds that wait, as players type and roll them.

use crate::testing::{figure, mean, moves, odds, read, refusal, rolled, rolls_match_odds};

#[test]
fn rolls_match_their_odds() {
    let lines = [
        "A2 torrent, auto wound, damage d3 vs Sv4+ W3, 2 models, first failed save to 0",
        "A2 torrent, auto wound then A1 torrent, auto wound, D2 vs Sv4+, one failed save to 0",
        "10e A2 torrent, auto wound, damage d3 vs Sv4+ W2, 2 models, one attack to 0, command reroll",
        "A2 hit 4+, wound 5+, miracle die 5 for 1+",
        "A1 hit 3+, auto wound, damage 2d3, miracle die 6, command reroll for 5+",
        "A2 torrent, auto wound then A1 torrent, auto wound, D2 vs Sv4+, miracle die 4",
        "A3 torrent, auto wound vs Sv5+ W1, 1 model led by Sv3+ W2, miracle die 4, first failed save to 0",
        "10e A1 torrent, wound 4+, D2, devastating wounds plus A2 torrent, wound 4+ vs W2, 2 models",
        "10e A1 torrent, wound 5+, damage d3, devastating wounds, command reroll plus A1 torrent, auto wound vs W2",
        "10e A2 torrent, wound 6+, damage d3, devastating wounds, reroll one damage plus A1 torrent, auto wound vs W2",
        "10e wound 4+, D2, devastating wounds, wound rolls 6/4 plus A1 torrent, wound 4+ vs Sv4+ W2, one attack to 0",
    ];
    lines.iter().for_each(|line| assert!(rolls_match_odds(&format!("40k {line}"), 5_000), "{line}"));
}

#[test]
fn held_wounds_come_after_the_other_weapons() {
    let line = "40k 10e A1 torrent, wound 4+, D2, devastating wounds, wound rolls 6 plus A1 torrent, auto wound vs W2";
    assert_eq!((mean(line), mean(&line.replace("10e", "11e"))), ("2".to_owned(), "3".to_owned()));
    let shown = rolled(line, &[]);
    assert!(shown.contains("Held until the unit has finished → 1 devastating\nWeapon 2"), "{shown}");
    assert!(shown.ends_with("Devastating damage 2 → 1 wound lost, 1 model slain, 1 wasted"), "{shown}");
    assert_eq!([figure(line, "unsaved"), figure(line, "damage_wasted")], ["2", "1"]);
}

#[test]
fn a_unit_with_too_many_to_hold_says_so() {
    let gun = |damage| format!("A1 hit 3+, wound 3+, damage {damage}, devastating wounds");
    let line = format!("40k 10e {} vs Sv4+ W7, 4 models", Vec::from_iter((1..=7).map(gun)).join(" plus "));
    assert_eq!(mean(&line), mean(&line.replace("10e", "11e")));
    assert!(read(&line).0.notes.iter().any(|note| note.contains("too many Devastating Wounds")));
}

#[test]
fn too_many_damage_dice_to_weigh_together_are_rolled_singly() {
    let (gun, profile) = ("40k A10 BS3+ S9 AP-4, damage d6, command reroll", "T6 Sv2+ 4++ 5+++ W4");
    let line = format!("{gun} vs {profile}, 5 models");
    assert_eq!(mean(&line), mean(&format!("{gun} vs {profile}, 4 models plus {profile}")));
    let says_so = |line: &str| read(line).0.notes.iter().any(|note| note.contains("one attack at a time"));
    assert!(says_so(&line) && !says_so(&line.replace("A10", "A5")));
}

#[test]
fn an_attack_that_is_stopped_is_unsaved_but_does_no_damage() {
    for edition in ["10e", "11e"] {
        let line = format!("40k {edition} A2 torrent, auto wound, D2 vs Sv4+, first failed save to 0");
        assert_eq!(["wounds", "unsaved", "damage"].map(|key| figure(&line, key)), ["2", "1", "1/2"]);
    }
}

#[test]
fn the_funnel_counts_a_miracle_die() {
    let line = "40k A2 hit 6+, auto wound, miracle die 6";
    assert_eq!(["attacks", "hits"].map(|key| figure(line, key)), ["2", "7/6"]);
    assert_eq!(odds(line).analysis.plan, ["spend the miracle die 6 on a hit roll"]);
}

#[test]
fn dice_on_the_table_lead_to_the_choice() {
    assert_eq!(
        moves("40k BS3+ wound 4+, hit rolls 2/5, miracle die 4"),
        ["spend miracle die 4 on a wound roll: 1", "keep it for later: 1/2"]
    );
    assert_eq!(
        moves(
            "40k A1 torrent, auto wound then A1 torrent, auto wound, damage 3 vs Sv3+, save rolls 1, one failed save to 0"
        ),
        ["keep it for later: 1", "spend one failed save to 0 on a failed save: 1"]
    );
}

#[test]
fn a_miracle_die_that_can_pass_nothing_is_idle() {
    for line in ["40k A2 BS4+ wound 4+, miracle die 3", "40k A2 BS4+ wound 4+ vs Sv4+, miracle die 3"] {
        assert_eq!(Vec::from_iter(read(line).1.idle_words.iter().map(|word| &word.spelled)), ["miracle die 3"]);
    }
    assert!(refusal("40k A2 BS4+ wound 4+, miracle die 4, miracle die 6").contains("second Miracle die"));
}
