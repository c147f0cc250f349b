use super::*;
use crate::engine::Table;
use crate::exact::testing::every_roll;
use crate::exact::{Dist, Fraction};
use crate::report::Side;
use crate::testing::{goal, odds, read};

fn planned(attackers: &str, targets: &str, by: PlanBy) -> Result<FirePlan, String> {
    let orders = Orders::new(attackers, targets, by, false);
    plan(&orders, &Library::default(), &Budget::request()).map_err(|refused| refused.refusal.problem)
}

#[test]
fn what_a_line_leaves_is_what_its_rolls_leave() {
    let lines = [
        "40k A2 BS3+ S4 AP0, damage d3 vs T4 W2, 2 models",
        "sigmar 2 attacks, hit 3+, wound 4+, damage 2 vs health 3, 1 model",
        "armada red, blue vs brace, redirect, evade, shields 1, adjacent 1/2, hull 2",
        "armada 2 black, apt vs cr90 a, side",
        "armada blue, blue vs x-wing",
        "xwing 2 dice, focus vs 1 die, focus, evade, 1 shield, 1 hull",
        "legion 2 black vs red defence, dodge, 2 minis",
        "killteam 2 attacks, hit 4+, damage 2/3 vs save 4+, 4 wounds, just a scratch",
        "warmachine mat 6, pow 12 vs def 12, arm 16, 5 boxes, focus 1",
        "heroscape 2 attack vs 1 defence, 2 life",
    ];
    for line in lines {
        let question = read(line).1.question;
        let leavings = question.leavings(&Budget::request()).unwrap().unwrap_or_else(|| panic!("{line}"));
        let told = |damage: i64, left: &Option<Vec<String>>, remains: &crate::report::Remains| {
            left.as_ref().map(|left| format!("{damage} {left:?} {remains:?}"))
        };
        let found: Dist<_> = leavings.dist.mapped(|&place| {
            let leaving = &leavings.all[place];
            told(leaving.damage, &leaving.left, &leaving.remains)
        });
        let rolled = every_roll(|dice| {
            let outcome = question.roll(&mut Table::with_best_play(dice), &Budget::request()).ok().unwrap();
            told(outcome.result, &outcome.aftermath.unwrap().left, &outcome.remains[Side::Defender as usize])
        });
        assert!(found == rolled, "{line}: {:?} {:?}", Vec::from_iter(found.iter()), Vec::from_iter(rolled.iter()));
    }
}

/// With one target and no choice for it to make, a plan is a line of attacks in turn.
#[test]
fn a_plan_at_one_target_is_its_best_line() {
    let cases = [
        ("40k A3 BS3+ S8 AP-2, damage d3", "A4 BS3+ S4 AP-1, damage 1", "T4 Sv3+ W2, 2 models, 4++, 6+++"),
        ("sigmar 4 attacks, hit 3+, wound 4+, damage 2", "3 attacks, hit 3+, wound 3+", "save 4+, health 3, 2 models"),
        ("xwing 3 dice, focus", "2 dice", "2 dice, 1 shield, 2 hull"),
        ("armada 2 red, blue", "2 black", "shields 1, hull 3"),
        ("legion 4 black", "3 red", "white defence, 3 minis"),
        ("killteam 4 attacks, hit 3+, damage 3/4", "3 attacks, hit 4+, damage 2/3", "save 4+, 8 wounds"),
        ("warmachine mat 6, pow 12", "mat 7, pow 14", "def 12, arm 16, 8 boxes"),
        ("heroscape 3 attack", "4 attack", "3 defence, 2 life"),
    ];
    for (first, second, target) in cases {
        let (game, own) = first.split_once(' ').unwrap();
        let plan = planned(&format!("{first}; {game} {second}"), target, PlanBy::All).unwrap();
        let in_order = |a: &str, b: &str| odds(&format!("{game} {a} then {b} vs {target} for kill")).goal().unwrap();
        assert_eq!(plan.value, in_order(own, second).max(in_order(second, own)), "{first}");
        assert_eq!((&plan.declared_value, &plan.targets[0].destroyed), (&plan.value, &plan.value));
    }
}

#[test]
fn a_token_that_one_attack_strips_is_gone_for_the_next() {
    let plan = planned("xwing 1 hit; xwing 1 hit", "1 die, evade, 1 hull", PlanBy::Kills).unwrap();
    assert_eq!(plan.value.to_string(), "25/64");
}

#[test]
fn an_attacker_keeps_to_what_it_can_reach() {
    let (gun, targets) = ("40k A2 BS3+ S8 AP-3, damage 3", "T4 W1, 1 model # scout; T9 Sv3+ W3, 1 model # light tank");
    let alone = |target| goal(&format!("{gun} vs {target} for kill")).parse::<Fraction>().unwrap();
    for (limit, target) in
        [("", "T4 W1, 1 model"), (" vs tank", "T9 Sv3+ W3, 1 model"), (" vs 2 or scout", "T4 W1, 1 model")]
    {
        assert_eq!(planned(&format!("{gun}{limit} # gun"), targets, PlanBy::Kills).unwrap().value, alone(target));
    }
    assert!(planned(&format!("{gun} vs rhino"), targets, PlanBy::Kills).err().unwrap().contains("none of the targets"));
}

#[test]
fn what_a_plan_cannot_weigh_is_refused() {
    let cases = [
        ("T4 W2", "what would destroy"),
        ("T4 W2, 2 models, 40 points; T3 W1, 5 models", "has no cost"),
        ("T4 W2, 2 models for 2+", "its own goal"),
        ("T4 Sv3+ W2, 2 models, command reroll", "command reroll"),
    ];
    for (targets, wanted) in cases {
        let problem = planned("40k A4 BS3+ S4 AP-1, damage 1", targets, PlanBy::Kills).err().unwrap();
        assert!(problem.contains(wanted), "{problem}");
    }
}
