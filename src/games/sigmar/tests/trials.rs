//! A second statement of casting, chanting and charging that follows every die, and checks of their words.

use std::collections::HashMap;

use proptest::prelude::*;

use crate::engine::{Stop, Table};
use crate::exact::testing::{Scripted, seeded};
use crate::exact::{Budget, Fraction};
use crate::report::Choice;
use crate::testing::{figure, goal, mean, odds, over_every_fall, read, refusal, rolls_match_odds, whole};

const D6: [i64; 6] = [1, 2, 3, 4, 5, 6];

#[derive(Debug, Clone)]
struct Test {
    kind: &'static str,
    needed: i64,
    bonus: i64,
    rerolls: bool,
    /// These two are for a chant.
    points: i64,
    attempts: i64,
    damage: i64,
}

#[derive(Debug, Clone)]
struct Twin {
    tests: Vec<Test>,
    /// Its bonus, and whether it is rerolled.
    unbind: Option<(i64, bool)>,
    /// With none, the goal is success.
    wanted_damage: Option<i64>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Now {
    test: usize,
    failures: i64,
    points_gained: i64,
    has_miscast: bool,
    passed: usize,
    damage: i64,
}

impl Twin {
    fn line(&self) -> String {
        let test = |it: &Test| {
            let mut words =
                format!("{0} {1}+, {2:+} to {0}, {3} mortal damage", it.kind, it.needed, it.bonus, it.damage);
            words.extend(it.rerolls.then(|| format!(", reroll {}", it.kind)));
            words.extend(
                (it.kind == "chant").then(|| format!(", {} ritual points, {} attempts", it.points, it.attempts)),
            );
            words
        };
        let mut line = format!("sigmar {}", self.tests.iter().map(test).collect::<Vec<_>>().join(" then "));
        if let Some((bonus, rerolls)) = self.unbind {
            line += &format!(" vs {bonus:+} to unbind{}", if rerolls { ", reroll unbind" } else { "" });
        }
        line.extend(self.wanted_damage.map(|damage| format!(" for {damage}+")));
        line
    }

    fn value(&self, now: Now, known: &mut HashMap<Now, Fraction>) -> Fraction {
        let Some(test) = self.tests.get(now.test) else {
            return whole(
                self.wanted_damage.map_or(now.passed == self.tests.len(), |least| now.damage >= least).into(),
            );
        };
        if let Some(value) = known.get(&now) {
            return value.clone();
        }
        let dice = if test.kind == "chant" { 1 } else { 2 };
        let mut value = over_every_fall(dice, &D6, &mut |faces| self.standing(now, faces, known));
        if test.rerolls {
            let again = value;
            value = over_every_fall(dice, &D6, &mut |faces| self.standing(now, faces, known).max(again.clone()));
        }
        known.insert(now, value.clone());
        value
    }

    /// The value once the dice of the test stand at `faces`.
    fn standing(&self, now: Now, faces: &[i64], known: &mut HashMap<Now, Fraction>) -> Fraction {
        let test = &self.tests[now.test];
        let roll = faces.iter().sum::<i64>() + test.bonus;
        let failed = Now { test: now.test + 1, failures: 0, points_gained: 0, ..now };
        let passed = Now { passed: now.passed + 1, damage: now.damage + test.damage, ..failed };
        let points = test.points + now.points_gained;
        let retry = |points: i64| match now.failures + 1 {
            failures if failures < test.attempts => Now { failures, points_gained: points - test.points, ..now },
            _ => failed,
        };
        match (test.kind, faces, self.unbind) {
            ("cast", ..) if now.has_miscast || faces == [1, 1] => {
                self.value(Now { has_miscast: true, ..failed }, known)
            }
            ("chant", [1], _) => {
                over_every_fall(1, &[1, 2, 3], &mut |d3| self.value(retry((points - d3[0]).max(0)), known))
            }
            ("chant", ..) => {
                self.value(if points + roll >= test.needed { passed } else { retry(points + roll) }, known)
            }
            _ if roll < test.needed => self.value(failed, known),
            ("cast", _, Some((bonus, rerolls))) => {
                let once = over_every_fall(2, &D6, &mut |dice| whole((dice[0] + dice[1] + bonus <= roll).into()));
                let holds = if rerolls { &once * &once } else { once };
                self.value(passed, known) * &holds + self.value(failed, known) * (whole(1) - holds)
            }
            _ => self.value(passed, known),
        }
    }
}

fn any_line() -> impl Strategy<Value = Twin> {
    let kind = prop::sample::select(&["cast", "cast", "chant", "charge"][..]);
    let test = (kind, 3..11i64, -1..3i64, any::<bool>(), 0..4i64, 1..4i64, 1..4i64).prop_map(
        |(kind, needed, bonus, rerolls, points, attempts, damage)| Test {
            kind,
            needed,
            bonus,
            rerolls,
            points,
            attempts,
            damage,
        },
    );
    (prop::collection::vec(test, 1..4), prop::option::of((-1..2i64, any::<bool>())), prop::option::of(1..5i64))
        .prop_map(|(tests, unbind, wanted_damage)| Twin { tests, unbind, wanted_damage })
}

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn tests_equal_the_twin(twin in any_line()) {
        prop_assert_eq!(odds(&twin.line()).score(), twin.value(Now::default(), &mut HashMap::new()), "{}", twin.line());
    }
}

#[test]
fn rolls_give_the_odds() {
    for line in [
        "cast 6+, d3 mortal damage, 1s fail vs unbind",
        "cast 8+, reroll cast for miscast",
        "2x cast 6+ for 1+ successes",
        "chant 7+, 2 ritual points, 2 attempts, reroll chant",
        "charge 8+ then 1 attack, hit 4+, auto wound, reroll one hit vs health 1 for target survives",
        "charge 8+ then 1 attack, hit 4+, auto wound, reroll one hit",
    ] {
        assert!(rolls_match_odds(&format!("sigmar {line}"), 10_000), "{line}");
    }
}

#[test]
fn damage_needs_the_test_that_it_stands_with() {
    // Each test is passed with chance 1/6.
    for (line, expected) in [
        ("cast 10+, 6 mortal damage", "1"),
        ("cast 10+ then 6 mortal damage", "1"),
        ("6 mortal damage plus charge 10+", "1"),
        ("6 mortal damage then charge 10+", "6"),
        ("cast 10+, 6 mortal damage plus 6 mortal damage", "7"),
        ("charge 10+, 6 mortal damage then 6 mortal damage", "2"),
        ("2x charge 10+, 6 mortal damage", "2"),
    ] {
        assert_eq!(mean(&format!("sigmar {line}")), expected, "{line}");
    }
    assert_eq!(goal("sigmar 6x 1 mortal damage on 4+, cast 10+ for 6+"), "1/384");
    assert_eq!(figure("sigmar cast 10+, 4 mortal damage vs health 2, 3 models", "models_slain"), "1/3");
}

#[test]
fn a_miscast_harms_the_caster_and_is_never_played_for() {
    assert_eq!(figure("sigmar cast 6+, +5 to cast", "damage_taken"), "1/18");
    assert_eq!(goal("sigmar cast 5+, reroll cast for miscast"), "1/216");
}

#[test]
fn a_test_is_never_rerolled_in_order_to_fail() {
    assert_eq!(goal("sigmar charge 5+, reroll charge for =0 successes"), "1/36");
}

#[test]
fn a_live_roll_values_the_reroll_by_the_damage_that_follows() {
    let question = read("sigmar cast 7+, reroll cast, d3 mortal damage for 3+").1.question;
    let rolled = question.roll(&mut Table::live(&mut Scripted(&[3, 4]), &mut |_: &Choice| None), &Budget::request());
    let Err(Stop::Waiting(choice)) = rolled else { panic!("{rolled:?}") };
    let moves = choice.moves.iter().map(|each| format!("{} {}", each.id, each.value.as_ref().unwrap()));
    assert_eq!(Vec::from_iter(moves), ["keep the dice 1/3", "reroll the dice 7/36"]);
}

#[test]
fn a_word_without_its_test_is_refused() {
    for (line, expected) in [
        ("+1 to cast", "This spell has no number."),
        ("cast 6+, reroll charge", "is for a charge, not a spell."),
        ("charge 9+ for miscast", "needs a spell."),
        ("d3 mortal damage for success", "needs a test."),
        ("cast 6+ for 2+", "needs damage."),
        ("7x cast 6+", "at most 6"),
        ("fight cast 6+, d3 mortal damage, health 2 vs d3 mortal damage, health 2", "is not for a fight."),
    ] {
        let refused = refusal(&format!("sigmar {line}"));
        assert!(refused.contains(expected), "{line}: {refused}");
    }
}
