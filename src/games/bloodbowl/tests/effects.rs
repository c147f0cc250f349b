//! Fouls, traits, passes and falls: how they are typed, noted, refused, advised on and rolled.

use super::bb;
use crate::exact::Budget;
use crate::read::Library;
use crate::report::Side;
use crate::service;
use crate::testing::{figure, goal, moves, odds, read, refusal, rolled, rolls_match_odds};

#[test]
fn a_word_goes_to_the_step_that_it_is_about() {
    for (typed, canonical) in [
        ("rush, foul with 2 assists vs av 8", "rush then foul, 2 assists vs av 8+"),
        ("foul vs av 9+, 2 offensive assists, 1 defensive assist", "foul, 2 assists vs av 9+, 1 assist"),
        ("3+ dodge, 4+ dodge from diving tackle", "dodge 3+ then dodge 4+, from diving tackle"),
        ("3+ dodge, 4+ dodge from tackle", "dodge 3+ then dodge 4+, from tackle"),
        ("rush then dodge 3+ vs diving tackle", "rush then dodge 3+, from diving tackle"),
        ("4+ pass, 3+ catch, 6+ intercept", "pass 4+, intercept 6+ then catch 3+, new player"),
        ("bonehead then 2d block", "bone head then 2d block"),
        ("boneheaded 2d block", "bone head, 2d block"),
        ("2d block vs bone head", "2d block vs bone head"),
        ("dodge 4+ bt dt", "dodge 4+, break tackle, from diving tackle"),
        ("injury roll +1, stunty", "injury roll, +1 to injury vs stunty"),
        ("armour roll vs av 9+ with mb", "armour roll, mighty blow vs av 9+"),
        ("foul +2 vs av 9+", "foul, +2 to armour vs av 9+"),
        ("rush, foul +2 assists vs av 9+", "rush then foul, 2 assists vs av 9+"),
        ("armour roll 9+", "armour roll vs av 9+"),
        ("2d block vs av 9+ for kill", "2d block vs av 9+ for dead"),
        ("2d block for no turnover", "2d block for success"),
    ] {
        let answer = service::odds(&bb(typed), &Library::default(), &Budget::request()).unwrap();
        assert_eq!(answer.heading.line, bb(&format!("2025 {canonical}")));
    }
}

#[test]
fn two_ways_of_saying_a_thing_agree() {
    for (line, same) in [
        ("bone head, rush, pro, 1 reroll", "bone head, pro, 1 reroll then rush"),
        ("rush, 1 reroll then 2d block, animal savagery", "roll 2+, 1 reroll then rush then 2d block"),
        ("unchannelled fury, rush", "roll 4+ then rush"),
        ("take root, 2d block then rush", "2d block then roll 2+ then rush"),
        ("pass 3+ then new player, catch 3+, bone head", "pass 3+ then new player, catch 3+"),
        ("dodge 5+, break tackle, st 4", "dodge 3+"),
        ("dodge 5+, break tackle then st 5 vs st 3", "dodge 2+ then 2d block"),
        ("dodge 8+, break tackle +3", "dodge 5+"),
        ("st 3, dauntless, rolled pow, frenzy vs st 5 for down", "1d block, rolled pow for down"),
        ("armour roll vs av 9+", "armour roll vs av 9+ for break"),
        ("injury roll", "injury roll for removal"),
        ("foul, 3 assists, +1 to armour vs av 9+, iron hard skin for break", "foul vs av 9+ for break"),
        ("foul, 3 assists vs av 9+, 1 assist, iron hard skin for break", "foul vs av 10+ for break"),
        ("foul, dirty player vs av 9+, iron hard skin for cas", "foul, +1 to injury vs av 9+ for cas"),
        ("foul, pro, 3 rerolls, mighty blow, claws vs av 10+ for removal", "foul vs av 10+ for removal"),
    ] {
        assert_eq!(goal(&bb(line)), goal(&bb(same)), "{line}");
    }
}

#[test]
fn a_failed_trait_is_no_turnover_and_a_sending_off_is_one() {
    assert_eq!(figure(&bb("really stupid, rush"), "turnover"), "1/12");
    for key in ["turnover", "sent_off"] {
        assert_eq!(figure(&bb("foul vs av 9+"), key), "11/54");
    }
}

#[test]
fn a_word_that_cannot_apply_is_refused_with_its_fix() {
    for (line, place, fix) in [
        ("foul", "foul", "`vs av 9+`"),
        ("stab then rush vs av 9+", "stab", "`new player`"),
        ("2d block then armour roll vs av 9+", "armour roll", "Keep one"),
        ("foul vs av 9+ for down", "down", "something worse"),
        ("pass 3+, may scatter", "may scatter", "catch 3+"),
        ("rush, intercept 6+", "intercept 6+", "`pass 3+`"),
        ("dodge 3+ then dodge 4+ vs from diving tackle", "from diving tackle", "before `vs`"),
        ("-2d block, dauntless", "dauntless", "`st 3, dauntless vs st 5`"),
        ("st 2, 1 assist, dauntless, rolled pow/push vs st 4", "rolled pow/push", "`-2d block`"),
        ("dodge 4+, break tackle +2, failed", "failed", "`rolled 2`"),
        ("really stupid 3+, rush", "really stupid 3+", "2+ or 4+"),
        ("dodge 3+ for own removal", "own removal", "`own av 8+`"),
        ("2d block, own av 8+ for down and own break", "own break", "one at a time"),
    ] {
        let refusal = refusal(&bb(line));
        assert!(refusal.starts_with(&format!("[{place}] ")) && refusal.contains(fix), "{line}: {refusal}");
    }
}

#[test]
fn a_word_that_changes_nothing_is_noted() {
    for (line, word) in [
        ("foul, 2 assists vs av 9+, iron hard skin", "2 assists"),
        ("foul, pro vs av 9+", "pro"),
        ("foul, 1 reroll vs av 9+", "1 reroll"),
        ("stab, mighty blow vs av 9+", "mighty blow"),
        ("2d block, dirty player vs av 9+", "dirty player"),
        ("2d block, 2 assists", "2 assists"),
        ("2d block, juggernaut vs stand firm", "stand firm"),
        ("2d block vs av 9+, decay for casualty", "decay"),
        ("st 4, dauntless vs st 3", "dauntless"),
        ("take root, 2d block", "take root"),
        ("2d block vs really stupid", "really stupid"),
        ("bone head, 2d block, rolled pow/push", "bone head"),
        ("pickup 3+, steady footing", "steady footing"),
        ("rush, break tackle +1", "break tackle +1"),
        ("pass 4+, fumble on 2", "fumble on 2"),
    ] {
        let notes = read(&bb(line)).0.notes.join(" ");
        assert!(notes.contains(&format!("No effect here: `{word}`")), "{line}: {notes}");
    }
}

#[test]
fn a_dodge_that_passes_may_be_rerolled_against_diving_tackle() {
    assert_eq!(
        moves(&bb("dodge 3+, rolled 4, from diving tackle, dodge skill")),
        ["reroll it with Dodge: 1/3", "keep the roll: 0"]
    );
    let choice = odds(&bb("dodge 3+, rolled 4, from diving tackle")).analysis.choice.unwrap();
    assert_eq!((choice.side, choice.moves[0].words.as_str()), (Side::Defender, "use Diving Tackle"));
}

#[test]
fn a_mishap_is_asked_about_but_not_played_for() {
    assert_eq!(
        moves(&bb("dodge 3+, failed, 1 reroll, own av 8+ for own removal")),
        ["use a team reroll: 25/432", "keep the roll: 25/144"]
    );
}

#[test]
fn every_sequence_of_faces_gives_the_odds() {
    for line in [
        "foul, dirty player, sneaky git vs av 9+ for removal",
        "injury roll vs stunty, regeneration, decay for dead",
        "pass 6+, may scatter, fumble on 4 then new player, catch 3+",
        "dodge 4+, from diving tackle, break tackle +1, steady footing, 1 reroll",
        "dodge 2+, own av 12+, 1 reroll for own break",
        "st 3, dauntless, steady footing vs st 4, stand firm, steady footing for down",
    ] {
        assert!(rolls_match_odds(&bb(line), 20_000), "{line}");
    }
}

#[test]
fn a_roll_tells_a_foul_and_a_stray_pass() {
    insta::assert_snapshot!(rolled(&bb("foul, 2 assists, dirty player vs av 9+ for dead"), &[4, 4, 5, 4, 15]), @"
    🎲 Sent off, target dead · goal missed
    Armour +2: 4, 4 → armour broken, and the referee sees it
    Injury +1: 5, 4 → casualty
    Casualty roll: 15 → target dead
    ");
    let line = bb("pass 4+, may scatter, intercept 6+ then new player, catch 3+");
    insta::assert_snapshot!(rolled(&line, &[3, 4, 2, 7, 4, 8, 4]), @"
    🎲 Success · goal met
    Pass on 4+: 3 → inaccurate
    Interception on 5+: 4 → not intercepted
    Scatter: 2, 7, 4 → beside the receiver
    Bounce, to the receiver on 8: 8 → on the receiver
    Catch on 4+: 4 → passed
    ");
}
