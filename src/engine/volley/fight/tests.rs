//! A second statement of a fight that follows one attack and one model at a time, and checks of its words.

use std::collections::HashMap;

use proptest::prelude::*;

use crate::engine::{Side, Table};
use crate::exact::testing::{Scripted, every_roll, seeded};
use crate::exact::{Budget, Fraction};
use crate::report::Choice;
use crate::testing::{figure, mean, odds, read, refusal, rolls_match_odds, whole};

/// Models with one weapon, which hits on `hit` and always wounds.
#[derive(Debug, Clone)]
struct Group {
    models: usize,
    attacks: usize,
    hit: i64,
    damage: i64,
    save: i64,
    wounds: i64,
}

#[derive(Debug, Clone)]
struct Twin {
    sides: [Vec<Group>; 2],
    has_leaders: bool,
    /// In Age of Sigmar, each side has the save and the wounds of its first group, and damage carries over.
    is_sigmar: bool,
    first: usize,
    is_net: bool,
    goal: &'static str,
}

/// The wounds that each model of each side has left.
type Field = [Vec<i64>; 2];

/// The means of the line's own number, and of the damage that each side counts as its own.
type Worth = [Fraction; 3];

/// The side that strikes, the groups that have yet to, and the group that is striking with the attacks that it has left.
type Turn = (usize, Vec<usize>, Option<(usize, usize)>);

impl Twin {
    fn line(&self) -> String {
        let group = |it: &Group| {
            let Group { models, attacks, hit, damage, save, wounds } = it;
            format!("{models} models, A{attacks}, hit {hit}+, auto wound, damage {damage}, Sv{save}+ W{wounds}")
        };
        let joint = if self.has_leaders && !self.is_sigmar { " led by " } else { " plus " };
        let [left, right] = self.sides.each_ref().map(|side| side.iter().map(group).collect::<Vec<_>>().join(joint));
        let (net, first) = (if self.is_net { ", net" } else { "" }, ["", ", strikes first"][self.first]);
        let game = if self.is_sigmar { "sigmar" } else { "40k 10e" };
        format!("{game} fight {left}{net} vs {right}{first}{}", self.goal)
    }

    fn models(&self, side: usize) -> Vec<&Group> {
        self.sides[side].iter().flat_map(|group| std::iter::repeat_n(group, group.models)).collect()
    }

    fn start(&self) -> Field {
        [0, 1].map(|side| self.models(side).iter().map(|model| model.wounds).collect())
    }

    fn ending(&self, field: &Field) -> Worth {
        let left = |field: &Field, side: usize| field[side].iter().sum::<i64>();
        let [taken, dealt] = [0, 1].map(|side| left(&self.start(), side) - left(field, side));
        let own = if self.is_net { [dealt - taken, taken - dealt] } else { [dealt, taken] };
        let asked = match self.goal {
            " for kill" => (left(field, 1) == 0).into(),
            " for survive" => (left(field, 0) > 0).into(),
            " for 2+ and survive" => (own[0] >= 2 && left(field, 0) > 0).into(),
            " for <2" => (own[0] < 2).into(),
            _ => own[0],
        };
        [asked, own[0], own[1]].map(whole)
    }

    fn whole_turn(&self, side: usize) -> Turn {
        (side, (0..self.sides[side].len()).collect(), None)
    }

    fn worth(&self, field: &Field, turn: &Turn, known: &mut HashMap<(Field, Turn), Worth>) -> Worth {
        if let Some(worth) = known.get(&(field.clone(), turn.clone())) {
            return worth.clone();
        }
        let (side, waiting, striking) = turn.clone();
        let worth = match striking {
            Some((group, attacks @ 1..)) => {
                let (weapon, rest) = (&self.sides[side][group], (side, waiting, Some((group, attacks - 1))));
                let (mut struck, mut chance) = (field.clone(), whole(0));
                if let Some(victim) = field[1 - side].iter().position(|&wounds| wounds > 0) {
                    let mut damage = weapon.damage;
                    for wounds in struck[1 - side].iter_mut().skip(victim).take(if self.is_sigmar { 9 } else { 1 }) {
                        (*wounds, damage) = ((*wounds - damage).max(0), (damage - *wounds).max(0));
                    }
                    chance = whole((7 - weapon.hit) * (self.models(1 - side)[victim].save - 1)) / whole(36);
                }
                let (hurt, unhurt) = (self.worth(&struck, &rest, known), self.worth(field, &rest, known));
                [0, 1, 2].map(|at| &hurt[at] * &chance + &unhurt[at] * (whole(1) - &chance))
            }
            _ if waiting.is_empty() && side == self.first => self.worth(field, &self.whole_turn(1 - side), known),
            _ if waiting.is_empty() => self.ending(field),
            _ => {
                let options = waiting.iter().map(|&group| {
                    let before: usize = self.sides[side][..group].iter().map(|it| it.models).sum();
                    let Group { models, attacks, .. } = self.sides[side][group];
                    let alive = field[side][before..before + models].iter().filter(|&&wounds| wounds > 0).count();
                    let others = waiting.iter().copied().filter(|&other| other != group).collect();
                    self.worth(field, &(side, others, Some((group, alive * attacks))), known)
                });
                let rank = |worth: &Worth| (&worth[0] * whole([1, -1][side]), worth[1 + side].clone());
                options.reduce(|best, other| if rank(&other) > rank(&best) { other } else { best }).unwrap()
            }
        };
        known.insert((field.clone(), turn.clone()), worth.clone());
        worth
    }
}

fn any_fight() -> impl Strategy<Value = Twin> {
    let group = (1..3usize, 1..3usize, 2..6i64, 3..7i64, 1..4i64);
    let side = prop::collection::vec(group, 1..3).prop_map(|groups| {
        // Weapons that differ in their damage never strike as one batch.
        let each = groups.into_iter().zip(1..);
        each.map(|((models, attacks, hit, save, wounds), damage)| Group { models, attacks, hit, damage, save, wounds })
            .collect::<Vec<_>>()
    });
    let goal = prop::sample::select(&["", " for kill", " for survive", " for 2+ and survive", " for <2"][..]);
    ([side.clone(), side], any::<[bool; 3]>(), 0..2usize, goal).prop_map(
        |(mut sides, [has_leaders, is_sigmar, is_net], first, goal)| {
            for side in sides.iter_mut().filter(|_| is_sigmar) {
                let Group { save, wounds, .. } = side[0];
                side.iter_mut().for_each(|group| (group.save, group.wounds) = (save, wounds));
            }
            Twin { sides, has_leaders, is_sigmar, first, is_net, goal }
        },
    )
}

proptest! {
    #![proptest_config(seeded(80))]

    #[test]
    fn fights_equal_the_twin(twin in any_fight()) {
        let [asked, ..] = twin.worth(&twin.start(), &twin.whole_turn(twin.first), &mut HashMap::new());
        prop_assert_eq!(odds(&twin.line()).score(), asked, "{}", twin.line());
    }
}

const SURE: &str = "A1 torrent, auto wound";
const DUEL: &str = "40k fight A1 WS4+, auto wound, command reroll, T4 W1 vs A1 WS5+, auto wound, command reroll, T4 W1";

#[test]
fn the_first_to_strike_kills_before_it_can_be_killed() {
    for (left, right, taken) in [
        ("", "", "0"),
        ("", ", strikes first", "1"),
        (", strikes last", "", "1"),
        (", strikes first", ", strikes first", "0"),
    ] {
        assert_eq!(figure(&format!("40k fight {SURE}, T4 W1{left} vs {SURE}, T4 W1{right}"), "damage_taken"), taken);
    }
}

#[test]
fn a_charge_strikes_first_unless_the_edition_lets_fights_first_beat_it() {
    for (edition, left, taken) in [("10e", "", "1"), ("10e", ", fights first", "0"), ("11e", ", fights first", "1")] {
        let line = format!("40k {edition} fight {SURE}, T4 W1{left} vs {SURE}, charged, T4 W1");
        assert_eq!(figure(&line, "damage_taken"), taken, "{line}");
    }
}

#[test]
fn weapons_fall_with_the_models_that_carry_them() {
    let unit = format!("2 models, {SURE}, T4 W1 plus 1 model, {SURE}, D2 plus {SURE}, D4 led by {SURE}, D8, T4 W1");
    for (attack, dealt) in [("A1", "15"), ("A2", "14"), ("A3", "8"), ("A4", "0"), ("A1, precision", "8")] {
        let line = format!("40k fight {unit} vs {attack}, torrent, auto wound, T4 W100, strikes first");
        assert_eq!(mean(&line), dealt, "{attack}");
    }
}

#[test]
fn a_units_command_reroll_outlives_the_model_that_it_was_typed_with() {
    let unit = "1 model, A1 WS4+, auto wound, command reroll, T4 W1 plus 1 model, A1 WS4+, auto wound";
    assert_eq!(mean(&format!("40k fight {unit} vs {SURE}, T4 W1, strikes first")), "3/4");
}

#[test]
fn a_word_of_both_tables_goes_with_what_it_follows() {
    let losses = |right: &str| {
        let line = format!("40k fight A6 WS4+, auto wound, T4 W100 vs {right}");
        [mean(&line), figure(&line, "damage_taken")]
    };
    assert_eq!(losses("A6 WS4+, auto wound, -1 to hit, T4 W100"), ["3", "2"]);
    assert_eq!(losses("A6 WS4+, auto wound, T4 W100, -1 to hit"), ["2", "3"]);
    assert_eq!(losses("A6 WS4+, auto wound, T4 W100, +1 to hit"), ["3", "4"]);
    assert_eq!(losses("A6 hit 4+, auto wound, T4 W100, stealth"), ["3", "3"]);
}

#[test]
fn rolls_give_the_odds_whichever_side_has_the_choices() {
    for ending in ["", ", net", ", strikes first", ", strikes first for survive", " for target survives"] {
        assert!(rolls_match_odds(&format!("{DUEL}{ending}"), 5_000), "{ending}");
    }
}

#[test]
fn each_side_makes_its_own_choices_and_is_told_the_lines_value() {
    let question = read(&format!("{DUEL} for survive")).1.question;
    let mut asked = Vec::new();
    let mut player = |choice: &Choice| {
        asked.push((choice.side, choice.moves.iter().map(|it| it.value.as_ref().unwrap().to_string()).collect()));
        Some(0)
    };
    let mut dice = Scripted(&[1, 1, 1, 1]);
    question.roll(&mut Table::live(&mut dice, &mut player).with_defender(), &Budget::request()).unwrap();
    let expected = [(Side::Attacker, ["13/18", "4/9"]), (Side::Defender, ["2/3", "1"])];
    assert_eq!(asked, expected.map(|(side, values)| (side, Vec::from(values.map(String::from)))));

    // With no opponent, the right side's choices are best play's.
    let survives = every_roll(|dice| {
        let mut keeps = |choice: &Choice| choice.moves.iter().position(|it| it.passes);
        i64::from(question.roll(&mut Table::live(dice, &mut keeps), &Budget::request()).unwrap().goal_met.unwrap())
    });
    assert_eq!(survives.mean().to_string(), "13/18");
}

#[test]
fn what_a_fight_cannot_have_is_refused() {
    let side = "A1 WS4+ S4, T4 W1";
    for (line, expected) in [
        (format!("40k fight {side} vs T4 W1"), "The target has no weapon."),
        (format!("40k fight A1 WS4+ S4 vs {side}"), "The attacker has no stats."),
        (format!("40k fight A1 WS4+ S4, T4 vs {side}"), "The attacker has no wounds."),
        (format!("40k fight {side} then {side} vs {side}"), "one unit against another"),
        (format!("40k fight {side} plus 2x A1 WS4+ S4 vs {side}"), "Count the models"),
        (format!("40k fight {side} vs A1 BS4+ S4, T4 W1"), "`BS4+` is not for a fight."),
        (format!("40k fight {side} vs {side}, hit rolls 1"), "every die is still to roll"),
        (format!("40k fight {side} vs {side} for survive and target survives"), "cannot be joined"),
        ("40k A1 WS4+ S4, net vs T4 W1".to_owned(), "`net` is for a fight."),
    ] {
        assert!(refusal(&line).contains(expected), "{line}: {}", refusal(&line));
    }
}
