//! The goals that games share: the defender's question, and halves.

use num_traits::One;

use crate::exact::Fraction;
use crate::report::Side;
use crate::testing::{goal, odds, refusal, rolls_match_odds};

/// Small lines in which `kill` can go either way, and all but DBA's have a choice.
const MORTAL: [&str; 9] = [
    "armada red blank, red hit, reroll 1 then 1 blue vs brace, hull 2",
    "xwing 1 hit, 1 blank, lock vs 1 die, focus, 1 hull",
    "40k 1 attack, hit 4+, wound 4+, command reroll vs W1, 1 model",
    "warmachine mat 6, pow 12, auto hit, 1 focus vs def 13, arm 16, 5 boxes",
    "heroscape queglix gun 2 vs 1 defence, 1 life",
    "sigmar 1 attack, hit 4+, wound 4+, crit mortal, crit 2 hits vs health 1",
    "legion 1 black, aim vs white defence, 1 wound",
    "killteam 1 attack, hit 4+, damage 3/4, balanced vs 3 wounds",
    "dba 5 vs 2",
];

#[test]
fn the_target_survives_whenever_the_same_play_fails_to_kill() {
    for line in MORTAL {
        let (kill, survives) = (odds(&format!("{line} for kill")), odds(&format!("{line} for target survives")));
        assert_eq!(kill.score() + survives.score(), Fraction::one(), "{line}");
        assert_eq!(kill.analysis.measure.dist, survives.analysis.measure.dist, "{line}");
        assert_eq!(kill.analysis.plan, survives.analysis.plan, "{line}");
        assert_eq!((kill.analysis.wanted_by, survives.analysis.wanted_by), (Side::Attacker, Side::Defender));
        let moves = [kill, survives].map(|odds| odds.analysis.choice.map(|choice| choice.moves).unwrap_or_default());
        for (to_kill, to_survive) in moves[0].iter().zip(&moves[1]) {
            let together = to_kill.value.clone().unwrap() + to_survive.value.clone().unwrap();
            assert_eq!((&to_kill.id, together), (&to_survive.id, Fraction::one()), "{line}");
        }
    }
}

#[test]
fn an_attack_falls_short_whenever_the_same_play_misses_the_floor() {
    for line in &MORTAL[..8] {
        let (floor, short) = (odds(&format!("{line} for 1+")), odds(&format!("{line} for not 1+")));
        assert_eq!(floor.score() + short.score(), Fraction::one(), "{line}");
        assert_eq!((floor.analysis.plan, Side::Defender), (short.analysis.plan, short.analysis.wanted_by), "{line}");
        assert!(short.analysis.goal.unwrap().words.starts_with("not to "), "{line}");
        assert!(refusal(&format!("{line} for not <2")).contains("no floor"), "{line}");
        assert!(refusal(&format!("{line} for not 2+ and 1+")).contains("cannot be joined"), "{line}");
    }
    for line in ["kt A2, hit 3+, 3/4, net vs A2, hit 3+, 3/4", "armada 2 blue, net vs counter 2"] {
        let [floor, short] = ["1+", "not 1+"].map(|goal| odds(&format!("{line} for {goal}")).score());
        assert_eq!(floor + short, Fraction::one(), "{line}");
    }
    assert!(rolls_match_odds(&format!("{} for not 1+", MORTAL[1]), 20_000));
}

#[test]
fn a_roll_meets_the_goal_when_the_target_survives() {
    for line in [0, 1, 2, 4, 5, 6, 7, 8].map(|place| MORTAL[place]) {
        assert!(rolls_match_odds(&format!("{line} for target survives"), 20_000), "{line}");
    }
}

#[test]
fn plain_survive_is_the_targets_unless_the_attacker_can_be_harmed() {
    for line in &MORTAL[..8] {
        let [plain, full] = ["survive", "target survives"].map(|goal| odds(&format!("{line} for {goal}")));
        assert_eq!((plain.score(), plain.analysis.wanted_by), (full.score(), Side::Defender), "{line}");
    }
    for line in ["dba 5 vs 2", "heroscape a3 d3 l1 vs a3 d3 l1"] {
        assert_eq!(odds(&format!("{line} for survive")).analysis.wanted_by, Side::Attacker, "{line}");
    }
    assert!(refusal("xwing 3 dice vs 2 hull for survive and crit").starts_with("[crit] `crit` cannot be joined"));
}

#[test]
fn a_ceiling_is_noted_only_where_there_is_a_choice_to_make() {
    let is_noted = |line: &str| odds(line).analysis.notes.iter().any(|note| note.contains("against itself"));
    for line in &MORTAL[..8] {
        assert!(is_noted(&format!("{line} for <1")), "{line}");
        assert!(!is_noted(&format!("{line} for 1+")), "{line}");
    }
    for line in ["armada 3 red", "xwing 3 dice vs 2 dice", "40k A3 hit 3+, wound 4+", "heroscape 3 attack vs 2 defence"]
    {
        assert!(!is_noted(&format!("{line} for <2")), "{line}");
    }
}

#[test]
fn halves_come_to_each_games_own_threshold() {
    let guns = "40k A12 hit 3+, wound 3+ vs";
    for (line, typed, plain) in [
        ("xwing 4 dice vs 2 shields, 3 hull", "half points", "3+"),
        ("xwing 4 dice vs 2 shields, 4 hull", "half points", "3+"),
        ("xwing 4 dice vs 4 hull", "half points of 6", "1+"),
        ("xwing 4 dice vs 2 shields", "1+ hull", "3+"),
        ("armada 5 red vs shields 1, hull 5", "half points", "4+"),
        ("armada 5 red vs shields 1", "4+ and 1+ hull", "4+"),
        (&format!("{guns} W1, 10 models"), "below half strength", "6+ kills"),
        (&format!("{guns} W1, 10 models"), "half strength", "5+ kills"),
        (&format!("{guns} W2, 5 models"), "below half strength", "3+ kills"),
        (&format!("{guns} W1, 7 models"), "below half strength of 10", "3+ kills"),
        (&format!("{guns} W12"), "below half strength", "7+"),
        (&format!("{guns} W13, 9 wounds left, 1 model"), "below half strength", "3+"),
    ] {
        assert_eq!(goal(&format!("{line} for {typed}")), goal(&format!("{line} for {plain}")), "{line} for {typed}");
    }
}
