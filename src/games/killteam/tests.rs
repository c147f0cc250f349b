//! A second statement of the rules that keeps every die's number and tries every move, and checks of the game's words.

use std::collections::BTreeMap;

use proptest::prelude::*;

use crate::exact::Fraction;
use crate::exact::testing::seeded;
use crate::testing::{moves, odds, over_every_fall, read, refusal, rolled, whole};

const D6: [u8; 6] = [1, 2, 3, 4, 5, 6];

#[derive(Debug, Clone)]
struct Operative {
    dice: usize,
    needed: u8,
    damage: [i64; 2],
    wounds: i64,
    rules: Vec<&'static str>,
}

#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Hand {
    /// Each face, and whether it was rerolled.
    dice: Vec<(u8, bool)>,
    unrolled: usize,
    has_used_balanced: bool,
    ceaseless_number: Option<u8>,
}

/// Normal and critical.
type Successes = [usize; 2];

impl Operative {
    fn has(&self, rule: &str) -> bool {
        self.rules.contains(&rule)
    }

    fn words(&self, is_weapon: bool) -> String {
        let Self { dice, needed, damage: [normal, critical], wounds, .. } = *self;
        let stats = if is_weapon {
            format!("{dice} attacks, hit {needed}+, damage {normal}/{critical}")
        } else {
            format!("save {needed}+")
        };
        self.rules.iter().fold(format!("{stats}, {wounds} wounds"), |words, rule| format!("{words}, {rule}"))
    }

    /// Each hand that lacks a die which is being rerolled.
    fn rerolls(&self, hand: &Hand) -> Vec<Hand> {
        let mut hands = Vec::new();
        for (place, &(face, _)) in hand.dice.iter().enumerate().filter(|(_, die)| !die.1) {
            let mut rest = hand.clone();
            rest.dice.remove(place);
            hands.extend(self.has("relentless").then(|| rest.clone()));
            if (self.has("balanced") || self.has("command reroll")) && !hand.has_used_balanced {
                hands.push(Hand { has_used_balanced: true, ..rest.clone() });
            }
            if self.has("ceaseless") && hand.ceaseless_number.is_none_or(|number| number == face) {
                hands.push(Hand { ceaseless_number: Some(face), ..rest });
            }
        }
        hands
    }

    fn retained(&self, hand: &Hand) -> Successes {
        let lethal = if self.has("lethal 5+") { 5 } else { 6 };
        let passed = hand.dice.iter().filter(|die| die.0 >= self.needed);
        let crits = passed.clone().filter(|die| die.0 >= lethal).count();
        let (rolled, has_failure) = (passed.clone().count() - crits, passed.count() < hand.dice.len());
        let normals = rolled + hand.unrolled;
        if crits == 0 {
            return if self.has("severe") && normals > 0 { [normals - 1, 1] } else { [normals, 0] };
        }
        let raised = usize::from(self.has("rending") && rolled > 0);
        [normals - raised + usize::from(self.has("punishing") && has_failure), crits + raised]
    }
}

fn best(side: usize, values: Vec<Fraction>) -> Fraction {
    if side == 0 { values.into_iter().max() } else { values.into_iter().min() }.unwrap()
}

fn rolling(hand: &Hand, dice: usize, is_reroll: bool, then: &mut dyn FnMut(Hand) -> Fraction) -> Fraction {
    over_every_fall(dice, &D6, &mut |faces| {
        let mut hand = hand.clone();
        hand.dice.extend(faces.iter().map(|&face| (face, is_reroll)));
        hand.dice.sort_unstable();
        then(hand)
    })
}

struct Twin {
    sides: [Operative; 2],
    /// `kill`, `survive`, `net` or nothing.
    aim: &'static str,
    rerolling: BTreeMap<([Hand; 2], usize, bool), Fraction>,
    defending: BTreeMap<Successes, Fraction>,
}

impl Twin {
    fn worth(&self, [own, theirs]: [i64; 2]) -> Fraction {
        let [taken, dealt] = [self.sides[0].wounds - own.max(0), self.sides[1].wounds - theirs.max(0)];
        whole(match self.aim {
            "kill" => (theirs <= 0).into(),
            "survive" => (own > 0).into(),
            "net" => dealt - taken,
            _ => dealt,
        })
    }

    /// One side's roll and rerolls in a shot.
    fn alone(
        side: usize,
        own: &Operative,
        dice: usize,
        sure: bool,
        then: &mut dyn FnMut(Successes) -> Fraction,
    ) -> Fraction {
        type Known = BTreeMap<Hand, Fraction>;
        fn weigh(
            side: usize,
            own: &Operative,
            hand: Hand,
            known: &mut Known,
            then: &mut dyn FnMut(Successes) -> Fraction,
        ) -> Fraction {
            if !known.contains_key(&hand) {
                let mut values = vec![then(own.retained(&hand))];
                values.extend(
                    own.rerolls(&hand)
                        .iter()
                        .map(|rest| rolling(rest, 1, true, &mut |it| weigh(side, own, it, known, then))),
                );
                known.insert(hand.clone(), best(side, values));
            }
            known[&hand].clone()
        }
        let mut known = Known::new();
        let spare = |unrolled| {
            rolling(&Hand { unrolled, ..Hand::default() }, dice - unrolled, false, &mut |hand| {
                weigh(side, own, hand, &mut known, then)
            })
        };
        best(side, (0..=usize::from(sure)).map(spare).collect())
    }

    fn shot(&mut self) -> Fraction {
        let shooter = self.sides[0].clone();
        Self::alone(0, &shooter, shooter.dice, shooter.has("accurate 1"), &mut |hits| self.defence(hits))
    }

    fn defence(&mut self, hits: Successes) -> Fraction {
        if !self.defending.contains_key(&hits) {
            let [shooter, target] = &self.sides;
            let is_pierced = shooter.has("piercing 1") || (shooter.has("piercing crits 1") && hits[1] > 0);
            let left = target.wounds - if shooter.has("devastating 2") { 2 * hits[1] as i64 } else { 0 };
            let mut suffer = |saves| self.worth([shooter.wounds, left - self.least_damage(hits, saves)]);
            let value = Self::alone(1, target, 3 - usize::from(is_pierced), target.has("cover"), &mut suffer);
            self.defending.insert(hits, value);
        }
        self.defending[&hits].clone()
    }

    fn least_damage(&self, hits: Successes, saves: Successes) -> i64 {
        let ways = [([1, 0], [1, 0]), ([1, 0], [0, 1]), ([0, 1], [0, 1]), ([0, 1], [2, 0])];
        let less =
            |from: Successes, taken: Successes| Some([from[0].checked_sub(taken[0])?, from[1].checked_sub(taken[1])?]);
        let saved =
            ways.into_iter().filter_map(|(hit, save)| Some(self.least_damage(less(hits, hit)?, less(saves, save)?)));
        saved.fold(hits[0] as i64 * self.sides[0].damage[0] + hits[1] as i64 * self.sides[0].damage[1], i64::min)
    }

    fn fight(&mut self) -> Fraction {
        let ([own, theirs], first) = (self.sides.each_ref().map(|it| it.dice), self.sides[1].has("initiative").into());
        rolling(&Hand::default(), own, false, &mut |left| {
            rolling(&Hand::default(), theirs, false, &mut |right| self.weigh([left.clone(), right], first, false))
        })
    }

    fn weigh(&mut self, hands: [Hand; 2], side: usize, has_other_passed: bool) -> Fraction {
        let key = (hands.clone(), side, has_other_passed);
        if !self.rerolling.contains_key(&key) {
            let mut values = vec![if has_other_passed {
                let (dice, sides) = ([0, 1].map(|it| self.sides[it].retained(&hands[it])), self.sides.each_ref());
                self.blows(dice, sides.map(|it| it.wounds), sides.map(|it| it.has("shock")), 0)
            } else {
                self.weigh(hands.clone(), 1 - side, true)
            }];
            for rest in self.sides[side].rerolls(&hands[side]) {
                values.push(rolling(&rest, 1, true, &mut |hand| {
                    let mut hands = hands.clone();
                    hands[side] = hand;
                    self.weigh(hands, 1 - side, false)
                }));
            }
            self.rerolling.insert(key.clone(), best(side, values));
        }
        self.rerolling[&key].clone()
    }

    fn blows(&self, dice: [Successes; 2], wounds: [i64; 2], shock: [bool; 2], side: usize) -> Fraction {
        let other = 1 - side;
        if dice == [[0; 2]; 2] || wounds.iter().any(|&left| left <= 0) {
            return self.worth(wounds);
        } else if dice[side] == [0; 2] {
            return self.blows(dice, wounds, shock, other);
        }
        let mut values = Vec::new();
        for grade in (0..2).filter(|&grade| dice[side][grade] > 0) {
            let mut spent = dice;
            spent[side][grade] -= 1;
            let (mut struck, mut hurt, mut shocked) = (spent, wounds, shock);
            hurt[other] -= self.sides[side].damage[grade];
            if grade == 1 && std::mem::take(&mut shocked[side]) {
                struck[other].iter_mut().find(|count| **count > 0).into_iter().for_each(|count| *count -= 1);
            }
            values.push(self.blows(struck, hurt, shocked, other));
            if grade == 1 || !self.sides[other].has("brutal") {
                values.push(self.blows(spent, wounds, shock, other));
                for theirs in (0..=grade).filter(|&theirs| spent[other][theirs] > 0) {
                    let mut blocked = spent;
                    blocked[other][theirs] -= 1;
                    values.push(self.blows(blocked, wounds, shock, other));
                }
            }
        }
        best(side, values)
    }
}

fn operative(most_dice: usize, rules: &[&'static str], most_rules: usize) -> impl Strategy<Value = Operative> + use<> {
    (1..=most_dice, 2..7u8, 1..4i64, 0..3i64, 1..8i64, prop::sample::subsequence(rules.to_vec(), 0..=most_rules))
        .prop_map(|(dice, needed, normal, more, wounds, rules)| Operative {
            dice,
            needed,
            damage: [normal, normal + more],
            wounds,
            rules,
        })
}

const EITHER: [&str; 7] = ["balanced", "ceaseless", "relentless", "lethal 5+", "punishing", "rending", "severe"];

fn twin(sides: [Operative; 2], aim: &'static str) -> Twin {
    Twin { sides, aim, rerolling: BTreeMap::new(), defending: BTreeMap::new() }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn shots_equal_the_twin(
        shooter in operative(3, &[&EITHER[..], &["accurate 1", "piercing 1", "piercing crits 1", "devastating 2"]].concat(), 5),
        target in operative(3, &["cover", "command reroll"], 2),
        aim in prop::sample::select(vec!["", "kill"]),
    ) {
        let line = format!("killteam {} vs {}{}", shooter.words(true), target.words(false), aim.replace("kill", " for kill"));
        prop_assert_eq!(odds(&line).score(), twin([shooter, target], aim).shot(), "{}", line);
    }

    #[test]
    fn fights_equal_the_twin(
        left in operative(2, &[&EITHER[..], &["brutal", "shock"]].concat(), 3),
        right in operative(2, &[&EITHER[..], &["brutal", "shock", "initiative"]].concat(), 3),
        (aim, words) in prop::sample::select(vec![("", ""), ("kill", " for kill"), ("survive", " for survive"), ("net", ", net")]),
    ) {
        let line = format!("killteam fight {} vs {}{words}", left.words(true), right.words(true));
        prop_assert_eq!(odds(&line).score(), twin([left, right], aim).fight(), "{}", line);
    }
}

#[test]
fn a_fighter_who_would_fall_first_blocks() {
    let line = "killteam 2 hits, damage 3/4, 3 wounds vs 1 hit, damage 3/4, 7 wounds for survive";
    assert_eq!(moves(line), ["block a normal with a normal: 1", "strike with a normal: 0"]);
}

#[test]
fn a_fight_gives_both_sides_losses() {
    // Each side's one die lands on a 6, and the attacker's crit leaves the target alive to strike back.
    let answer = odds("killteam 1 attack, hit 6+, damage 1/3, net vs 1 attack, hit 6+, damage 1/2");
    let json = serde_json::to_value(&answer).unwrap();
    let side = |mean, damage: &str| serde_json::json!({"mean": mean, "distribution": {"0": "5/6", damage: "1/6"}});
    assert_eq!(json["losses"], serde_json::json!({"target": side("1/2", "3"), "attacker": side("1/3", "2")}));
    assert_eq!(json["mean"], "1/6");
}

#[test]
fn a_shot_is_told_from_its_dice_to_its_damage() {
    let told = [
        "🎲 8 damage, target killed",
        "Attack on 3+: 6✓, 4✓, 1✗ → 1 crit and 1 normal",
        "Attacker has 2 crits",
        "Defence on 4+: 5✓, 2✗, 2✗ → 1 normal",
        "Unsaved: 2 crits → 8 damage",
    ];
    let line = "killteam 3 attacks, hit 3+, damage 3/4, rending vs save 4+, 8 wounds";
    assert_eq!(rolled(line, &[6, 4, 1, 5, 2, 2]), told.join("\n"));
}

#[test]
fn a_cancelled_rule_is_noted_and_an_unsettled_one_refused() {
    let notes = read("killteam 4 attacks, hit 3+, damage 3/4, rending, saturate vs save 4+, cover, obscured").0.notes;
    assert_eq!(notes, ["No effect here: `rending` and `cover`."]);
    let fight = "killteam 4 attacks, hit 3+, damage 3/4, devastating 2 vs 4 attacks, hit 3+, damage 3/4";
    assert!(refusal(fight).starts_with("[devastating 2] `devastating 2` is not settled"));
}
