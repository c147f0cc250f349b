use super::*;
use crate::service::{Answer, compare};

fn contest(line: &str) -> Result<Option<Contest>, RefusedLine> {
    contest_in(line, &Library::default(), &Budget::request())
}

fn lines(line: &str) -> String {
    let contest = contest(line).unwrap_or_else(|refused| panic!("{line}: {}", refused.refusal));
    contest.unwrap_or_else(|| panic!("{line} asks for no comparison")).lines.join("; ")
}

#[test]
fn each_way_of_asking_gives_the_same_lines() {
    for line in [
        "which is better, 2d6 or d12",
        "Which one is better: 2d6 or d12?",
        "what's better 2d6 or d12",
        "is 2d6 better than d12?",
        "should I use 2d6 or d12",
        "2d6 or d12, which is better?",
        "compare 2d6 and d12",
        "compare 2d6 with d12",
        "which is better, 2d6 vs d12",
    ] {
        assert_eq!(lines(line), "2d6; d12", "{line}");
    }
    assert_eq!(lines("which is best, d4 or d6! or 2d8-1"), "d4; d6!; 2d8-1");
}

#[test]
fn what_is_said_once_belongs_to_each_line() {
    let shots = "40k 11e A10 BS3+ S4 AP-1 vs T4 Sv3+ W2; 40k 11e A5 BS3+ S8 AP-2 vs T4 Sv3+ W2";
    let shields = "heroscape 3 attack vs 2 defence; heroscape 4 attack vs 2 defence";
    for (line, expected) in [
        ("which is better, 10 shots bs3 s4 ap1 or 5 shots bs3 s8 ap2 into t4 3+ 2w", shots),
        ("which is better, 10 shots bs3 s4 ap1 into t4 3+ 2w or 5 shots bs3 s8 ap2", shots),
        ("against t4 3+ 2w should i use 10 shots bs3 s4 ap1 or 5 shots bs3 s8 ap2", shots),
        ("10 shots bs3 s4 ap1 or 5 shots bs3 s8 ap2, which is better against t4 3+ 2w?", shots),
        ("which is better, 2d6 or d12 for 8+", "2d6 for 8+; d12 for 8+"),
        ("which is better, 2d6 or d12 for 8 or more", "2d6 for 8+; d12 for 8+"),
        ("which is more likely, 2d6 for 8+ or 3d6 for 12+", "2d6 for 8+; 3d6 for 12+"),
        ("heroscape: which is better, 3 attack or 4 attack vs 2 defence", shields),
        ("which is better, 3 attack or 4 attack vs 2 defence in heroscape", shields),
        ("40k 10e compare A2 BS3+ S4 and A1 BS3+ S8 vs T4", "40k 10e A2 BS3+ S4 vs T4; 40k 10e A1 BS3+ S8 vs T4"),
        ("which is better, A1 BS3+ S4 vs T4 or A1 BS3+ S4 vs T8", "40k 11e A1 BS3+ S4 vs T4; 40k 11e A1 BS3+ S4 vs T8"),
    ] {
        assert_eq!(lines(line), expected, "{line}");
    }
}

#[test]
fn the_or_of_a_goal_asks_for_no_comparison() {
    for line in [
        "2d6 for 7 or 11",
        "10d6 4 or more",
        "chance that my d20 is better than his d20",
        "should i roll 2d6 for 8 or more",
        "should i use my reroll or not",
        "is 2d6 at least 7",
    ] {
        assert!(!asks_to_compare(line) && contest(line).unwrap().is_none(), "{line}");
    }
}

#[test]
fn what_cannot_be_cut_into_whole_lines_is_sent_to_compare() {
    for (line, reason) in [
        ("which is better, 2d6 for 7 or 11", "`11` is no line of its own"),
        ("which is more likely, 7 or 11 on 2d6", "`7` is no line of its own"),
        ("which is better, 2 or 3 dice", "`2` is no line of its own"),
        ("which is better, xwing 3 dice vs 2 dice or 3 dice", "could be an attack or a target"),
        ("which is better, xwing 3 dice or armada 3 red", "different games"),
        ("which is better, A10 BS3+ S4, lethal hits or twin-linked vs T4", "In `twin-linked vs T4`"),
        ("compare armada 2 red and 1 blue with 3 black", "where one line ends"),
        ("which is best, d6 for 4+ or d8 for 5+ or d10", ""),
        ("which is better, 10 shots s4 or 5 shots bs3 s8 into t4", "no roll to hit. Add something like `BS3+`"),
        ("which is better, tea or coffee", "In `tea`"),
    ] {
        let refused = contest(line).map(|it| it.map(|contest| contest.lines)).expect_err(line);
        assert!(refused.refusal.problem.contains(reason), "{line}: {}", refused.refusal.problem);
        assert!(refused.refusal.fix.contains("`compare`") && refused.fixes.is_empty(), "{line}");
    }
}

#[test]
fn what_was_assumed_of_a_line_is_still_noted() {
    let contest = contest("which is better, Bolt rifle A2 BS3+ S4 or A1 BS3+ S8 vs T4").unwrap().unwrap();
    let Ok(Answer::Single(ranking)) = compare(&contest, &Library::default(), &Budget::request()) else { panic!() };
    let notes: Vec<String> = ranking.entrants.iter().map(|entrant| entrant.odds.heading.notes.concat()).collect();
    assert!(notes[0].contains("Bolt rifle") && notes[1].is_empty(), "{notes:?}");
}
