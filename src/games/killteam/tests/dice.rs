//! One side's dice, for the twin.

use std::collections::BTreeMap;

use crate::exact::Fraction;
use crate::testing::over_every_fall;

const D6: [u8; 6] = [1, 2, 3, 4, 5, 6];

/// A weapon, or a target's defence dice.
#[derive(Debug, Clone)]
pub struct Dice {
    pub count: usize,
    pub needed: u8,
    pub damage: [i64; 2],
    pub rules: Vec<&'static str>,
}

#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Hand {
    /// Each face, and whether it was rerolled.
    dice: Vec<(u8, bool)>,
    unrolled: Successes,
    has_balanced: bool,
    has_command_reroll: bool,
    ceaseless_number: Option<u8>,
}

/// Normal and critical.
pub type Successes = [usize; 2];

impl Dice {
    pub fn has(&self, rule: &str) -> bool {
        self.rules.contains(&rule)
    }

    pub fn hand(&self, unrolled: Successes, has_command_reroll: bool) -> Hand {
        Hand { unrolled, has_balanced: self.has("balanced"), has_command_reroll, ..Hand::default() }
    }

    /// Each hand that lacks a die which is being rerolled.
    pub fn rerolls(&self, hand: &Hand) -> Vec<Hand> {
        let mut hands = Vec::new();
        for (place, &(face, _)) in hand.dice.iter().enumerate().filter(|(_, die)| !die.1) {
            let mut rest = hand.clone();
            rest.dice.remove(place);
            hands.extend(self.has("relentless").then(|| rest.clone()));
            hands.extend(hand.has_balanced.then(|| Hand { has_balanced: false, ..rest.clone() }));
            hands.extend(hand.has_command_reroll.then(|| Hand { has_command_reroll: false, ..rest.clone() }));
            if self.has("ceaseless") && hand.ceaseless_number.is_none_or(|number| number == face) {
                hands.push(Hand { ceaseless_number: Some(face), ..rest });
            }
        }
        hands
    }

    /// Every way to retain the hand.
    pub fn retentions(&self, hand: &Hand) -> Vec<Successes> {
        let is_critical = |face: u8| {
            face == 6 || (face == 5 && (self.has("critical saves 5+") || (self.has("lethal 5+") && self.needed <= 5)))
        };
        let crits = hand.dice.iter().filter(|die| is_critical(die.0)).count();
        let normals = hand.dice.iter().filter(|die| die.0 >= self.needed && !is_critical(die.0)).count();
        let fails = hand.dice.len() - crits - normals;
        let mut ways = Vec::new();
        for raised in 0..=normals.min(self.has("retain 1 normal as crit").into()) {
            for rescued in 0..=fails.min(self.has("retain 1 fail as normal").into()) {
                let mut kept = [normals - raised + rescued + hand.unrolled[0], crits + raised + hand.unrolled[1]];
                if kept[1] > 0 {
                    let rent = usize::from(self.has("rending") && normals > raised);
                    kept = [kept[0] - rent + usize::from(self.has("punishing") && fails > rescued), kept[1] + rent];
                } else if self.has("severe") && kept[0] > 0 {
                    kept = [kept[0] - 1, 1];
                }
                ways.push(kept);
            }
        }
        ways
    }

    /// The value for `side` of rolling one of `starts`, and rerolling with nobody to wait for.
    pub fn alone(&self, side: usize, count: usize, starts: Vec<Hand>, then: &mut Then) -> Fraction {
        let (mut known, mut values) = (BTreeMap::new(), Vec::new());
        for start in starts {
            if let Some(dice) = count.checked_sub(start.unrolled[0] + start.unrolled[1]) {
                values.push(rolling(&start, dice, false, &mut |hand| self.weigh(side, hand, &mut known, then)));
            }
        }
        best(side, values)
    }

    fn weigh(&self, side: usize, hand: Hand, known: &mut BTreeMap<Hand, Fraction>, then: &mut Then) -> Fraction {
        if !known.contains_key(&hand) {
            let mut values: Vec<_> =
                self.retentions(&hand).into_iter().map(|it| then(it, hand.has_command_reroll)).collect();
            for rest in self.rerolls(&hand) {
                values.push(rolling(&rest, 1, true, &mut |hand| self.weigh(side, hand, known, then)));
            }
            known.insert(hand.clone(), best(side, values));
        }
        known[&hand].clone()
    }
}

/// The value of retaining some successes, with or without the command reroll left.
pub type Then<'a> = dyn FnMut(Successes, bool) -> Fraction + 'a;

pub fn best(side: usize, values: Vec<Fraction>) -> Fraction {
    // Comparing by cross-multiplication is far quicker than the fractions' own way.
    let order = |a: &Fraction, b: &Fraction| (a.numer() * b.denom()).cmp(&(b.numer() * a.denom()));
    if side == 0 { values.into_iter().max_by(order) } else { values.into_iter().min_by(order) }.unwrap()
}

pub fn rolling(hand: &Hand, dice: usize, is_reroll: bool, then: &mut dyn FnMut(Hand) -> Fraction) -> Fraction {
    over_every_fall(dice, &D6, &mut |faces| {
        let mut hand = hand.clone();
        hand.dice.extend(faces.iter().map(|&face| (face, is_reroll)));
        hand.dice.sort_unstable();
        then(hand)
    })
}
