//! Checks of the game's words, and of what its answers say.

mod twin;

use crate::engine::{Stop, Table};
use crate::exact::Budget;
use crate::exact::testing::Seeded;
use crate::testing::{figure, goal, mean, moves, odds, picking, read, refusal, rolled};

#[test]
fn figures_and_general_words_give_the_values_worked_out_by_hand() {
    assert_eq!(figure("legion 3 hits vs 3 minis, 2 wounds each, 1 wound taken", "minis_defeated"), "2");
    // The aim is spent on a surge or a blank, and the dodge on a hit.
    assert_eq!(figure("legion 1 red, aim", "aims_spent"), "1/4");
    assert_eq!(figure("legion 1 red vs dodge", "dodges_spent"), "5/8");
    assert_eq!(figure("legion 2 hits vs red defence, deflect", "attacker_wounded"), "11/36");
    for (line, expected) in [
        ("1 white, reroll 1", "7/16"),
        ("2 white, change 1 blank to hit", "23/16"),
        ("2 hits, 1 crit, impact 2 vs cancel 5 hits", "1"),
        ("2 hits vs red defence, -1 defence die", "3/2"),
        ("1 white, minimum damage 1 vs red defence", "1"),
        ("3 hits vs maximum damage 2", "2"),
    ] {
        assert_eq!(mean(&format!("legion {line}")), expected, "{line}");
    }
}

#[test]
fn an_aim_is_saved_where_lethal_does_more() {
    let moves = moves("legion 3 red hits, 1 white blank, aim, lethal 1 vs red defence");
    assert_eq!(moves[..2], ["keep the dice: 19/8", "reroll 1 white blank (aim): 13/8"]);
}

#[test]
fn the_plan_follows_attack_dice_and_defence_dice_alike() {
    let question = read("legion 2 red, aim vs red defence, uncanny luck 1").1.question;
    assert!(question.strategy(&Budget::request()).is_ok());
}

#[test]
fn a_roll_is_told_step_by_step() {
    let line = "legion 3 red, pierce 1, impact 1 vs red defence, light cover, dodge, armor 1, 2 minis";
    let told = [
        "🎲 1 wound",
        "Attack: red hit, red hit, red hit → 3 hits",
        "Cover: white blank, white blank, white blank → 3 hits left",
        "Defender, by best play: dodge 1 hit",
        "Make 1 hit critical (Impact)",
        "Cancel 1 hit",
        "Defence: red block → 1 block against 1 hit",
        "Cancel 1 block (Pierce)",
    ];
    assert_eq!(rolled(line, &[2, 2, 2, 6, 6, 6, 1]), told.join("\n"));
}

#[test]
fn an_idle_keyword_is_noted_and_an_unclear_one_refused() {
    assert_eq!(
        read("legion 2 red, impact 2, blast vs red defence, heavy cover").0.notes,
        ["No effect here: `impact 2` and `heavy cover`."]
    );
    assert!(odds("legion 2 red, aim, duelist vs red defence").heading.notes[0].contains("needs `melee`"));
    assert!(refusal("legion 2 red vs red defence, impervious, impervious 2025").contains("conflicts with"));
    assert!(refusal("legion 2 red vs 2 minis, 2 wounds").starts_with("[2 wounds] `2 wounds` could be"));
    assert!(refusal("legion 6 white, 3 black crit").contains("conflicts with `6 white`"));
    assert!(refusal("legion 2 blanks, aim").starts_with("[2 blanks] `2 blank` needs a colour"));
}

#[test]
fn guardians_step_in_one_after_another_and_never_for_crits() {
    let line = "legion 3 hits, 1 crit vs guardian 2 red, guardian 2 white surge";
    assert_eq!((mean(line), figure(line, "guardian_wounds")), ("1".into(), "5/3".into()));
    // Pierce that is of no use against the target goes to the guardian.
    assert_eq!(figure("legion 1 hit, pierce 1 vs red defence, immune pierce, guardian 1 red", "guardian_wounds"), "1");
    assert!(refusal("legion 2 red vs red defence, guardian 2").contains("needs the guardian's own defence die"));
    assert!(refusal("legion 2 red vs red defence, guardian 2 black").contains("red or white"));
}

#[test]
fn a_duelist_may_spend_a_token_on_nothing() {
    let moves = moves("legion 2 red hits, melee, aim, duelist vs red defence");
    assert_eq!(moves[0], "spend an aim on no dice (Duelist): 7/4");
    assert_eq!(mean("legion 2 crits, melee, pierce 2 vs red defence, dodge, duelist"), "1");
}

#[test]
fn wounds_pass_through_unlike_minis_in_the_order_typed() {
    let (troopers, leader) = ("2 minis", "1 mini, 3 wounds each");
    assert_eq!(figure(&format!("legion 2 hits vs {troopers} plus {leader}"), "minis_defeated"), "2");
    assert_eq!(figure(&format!("legion 2 hits vs {leader} plus {troopers}"), "minis_defeated"), "0");
    assert_eq!(goal(&format!("legion 4 hits vs {leader}, 1 wound taken plus {troopers} for kill")), "1");
    assert!(refusal("legion 2 red vs 3 minis plus 2 wounds").contains("needs its minis"));
}

#[test]
fn suppression_is_counted_and_its_figures_follow() {
    let line = "legion 1 white, suppressive vs courage 2";
    assert_eq!((figure(line, "suppression"), figure(line, "suppressed")), ("5/4".into(), "1/4".into()));
    assert_eq!(goal(&format!("{line} for suppressed")), "1/4");
    assert_eq!(mean("legion 3 hits vs 2 suppression, courage 2"), mean("legion 3 hits vs suppressed"));
}

#[test]
fn a_roll_leaves_minis_dodges_and_suppression_to_the_next_attack() {
    let line =
        "legion 4 hits, suppressive vs 2 dodges, nimble, courage 3, 1 suppression, 1 mini plus 2 minis, 2 wounds each";
    let (mut dice, budget) = (Seeded::new(0), Budget::request());
    let outcome = read(line).1.question.roll(&mut Table::with_best_play(&mut dice), &budget).unwrap();
    let left = outcome.aftermath.unwrap().left.unwrap().join(", ");
    assert_eq!(left, "2 minis, 2 wounds each, 1 wound taken, 1 dodge, 3 suppression");
}

#[test]
fn a_pool_too_large_for_best_play_rerolls_only_blanks_but_a_player_keeps_every_move() {
    let attack = "legion 10 red hits, 10 black hits, 9 white hits, 1 white blank, critical 1, 2 aims";
    let line = format!("{attack} vs armor 29");
    let (answer, restricted) = (odds(&line), odds(&format!("{attack}, only blanks rerolled vs armor 29")));
    assert_eq!(answer.score(), restricted.score());
    assert!(answer.analysis.notes[0].contains("only its blanks") && restricted.analysis.notes.is_empty());
    assert!(rolled(&line, &[1]).contains("only its blanks"));

    let (mut dice, mut player) = (Seeded::new(0), picking(&[]));
    let waiting = read(&line).1.question.roll(&mut Table::live(&mut dice, &mut player), &Budget::request());
    let Err(Stop::Waiting(choice)) = waiting else { panic!("the player has a choice") };
    assert!(choice.moves.iter().any(|each| each.id == "reroll 2 red hits (aim)"));
}
