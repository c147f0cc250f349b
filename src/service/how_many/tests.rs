use super::*;
use crate::report::number::float;
use crate::testing::odds;

const RHINO: &str = "40k N attacks, BS3+ S8 AP-2 D2 vs T9 Sv3+ W10, 1 model for kill";

fn asked(line: &str) -> Result<Option<HowMany>, String> {
    how_many(line, &Library::default(), &Budget::request()).map_err(|refused| refused.refusal.problem)
}

#[test]
fn each_count_is_the_least_whose_line_has_the_chance() {
    let cases = [
        (
            "how many shots bs3 s4 ap1 to kill 2 marines with 90%",
            "40k AN BS3+ S4 AP-1 vs T4 Sv3+ W2, 2 models for kill",
        ),
        (
            "how many x 3 dice, focus vs 2 dice, evade, 4 hull for kill",
            "xwing Nx 3 dice, focus vs 2 dice, evade, 4 hull for kill",
        ),
        (
            "armada how many x 2 red vs shields 1, hull 3 for kill with 97.5%",
            "armada Nx 2 red vs shields 1, hull 3 for kill",
        ),
        ("armada how many red do I need for 4+", "armada N red for 4+"),
        (
            "legion how many x 4 black vs red defence, 3 minis for kill",
            "legion Nx 4 black vs red defence, 3 minis for kill",
        ),
        (
            "how many x mat 6, pow 12 vs def 13, arm 16, 9 boxes for kill",
            "wm Nx mat 6, pow 12 vs def 13, arm 16, 9 boxes for kill",
        ),
        (
            "heroscape how many x 3 attack vs 3 defence, 3 life for kill",
            "heroscape Nx 3 attack vs 3 defence, 3 life for kill",
        ),
        ("xwing how many x-wings to kill a tie fighter", "xwing Nx 3 dice vs 3 dice, 3 hull for kill"),
        ("how many d6 to roll a 6", "Nd6cs=6 for 1+"),
        ("how many x d20+5 for 15+", "Nx d20+5 for 15+"),
        (
            "how many turns to kill 2 marines with 10 shots bs3 s4 ap1",
            "40k Nx A10 BS3+ S4 AP-1 vs T4 Sv3+ W2, 2 models for kill",
        ),
        ("how many shots bs3 s8 ap2 d2 will kill a rhino half the time", RHINO),
        ("how many S8 AP2 D2 shots hitting on 3s to kill a rhino 9 times out of 10", RHINO),
        ("how many 2 damage shots bs3 s8 ap2 to kill a rhino", RHINO),
        ("dba how many x 4 vs 3 for kill", "dba Nx 4 vs 3 for kill"),
        ("how many d6 for 20+ with 90%", "Nd6 for 20+"),
    ];
    for (line, pattern) in cases {
        let answer = asked(line).unwrap().unwrap_or_else(|| panic!("{line}"));
        let chance = |count: u32| odds(&pattern.replace('N', &count.to_string())).goal().unwrap();
        for Count { wanted, found } in answer.counts {
            let (count, found) = found.unwrap_or_else(|| panic!("{line}"));
            assert!(found == chance(count) && found >= wanted && (count == 1 || chance(count - 1) < wanted), "{line}");
        }
        assert!(answer.mean.is_some(), "{line}");
    }
}

#[test]
fn the_mean_is_the_sum_of_the_chances_of_needing_more() {
    for (attack, goal) in [
        ("40k x A3 BS3+ S8 AP-3, damage d3 vs T4 W2, 3 models", "2+ kills"),
        ("xwing x 3 dice vs 1 die, 3 hull", "kill"),
    ] {
        let line = |count: &str| format!("{} for {goal}", attack.replace(" x ", &format!(" {count}x ")));
        let tail: f64 = (1..40).map(|count| 1.0 - float(&odds(&line(&count.to_string())).goal().unwrap())).sum();
        let mean = asked(&line("how many ")).unwrap().unwrap().mean.unwrap();
        assert!((float(&mean) - 1.0 - tail).abs() < 1e-9, "{attack}");
    }
    assert_eq!(asked("how many d6 for 2+ with 90%").unwrap().unwrap().mean.unwrap().to_string(), "7/6");
}

#[test]
fn a_goal_that_cannot_be_reached_is_said_to_be_so() {
    let hopeless = asked("xwing how many x 2 blanks vs 1 die, 3 hull for kill").unwrap().unwrap();
    assert!(hopeless.counts.iter().all(|count| count.found.is_none()) && hopeless.mean.is_none());
    assert!(
        asked("40k how many x A1 BS3+ S4 vs T4 W1, 3 models for target survives")
            .err()
            .unwrap()
            .contains("do not always")
    );
    assert!(asked("40k how many x A1 BS3+ S4 vs T4 W1").err().unwrap().contains("what they are for"));
}

#[test]
fn a_question_about_a_mean_is_left_alone() {
    for line in [
        "10d6 how many 5+",
        "20 shots bs3 s4 into 5 marines, how many will drop",
        "20 shots bs3 s4 into 5 marines, how many of them will kill",
        "20 shots bs3 s4 into meq, how many can I expect to kill",
        "8 saves on 3s how many do I fail",
        "how many models am I likely to kill with 20 shots bs3 s4 vs 5 marines",
        "how many models can 20 shots bs3 s4 kill vs 5 marines with 90%",
        "10 dice, how many hits if I need 4s",
    ] {
        assert!(asked(line).unwrap().is_none(), "{line}");
    }
}
