//! A second statement of a fight that shares no code with the game: every figure's life in a list, plain
//! fractions, and each turn's value solved backwards from the end.

use std::collections::BTreeMap;

use num_integer::binomial;
use num_traits::{One, Zero};
use proptest::prelude::*;

use crate::exact::Fraction;
use crate::exact::testing::seeded;
use crate::testing::figure;

#[derive(Debug, Clone)]
struct Card {
    figures: usize,
    attack: i64,
    defence: i64,
    life: i64,
    counter: bool,
    double: bool,
    smash: bool,
}

impl Card {
    fn words(&self) -> String {
        let powers =
            [(self.counter, ", counter strike"), (self.double, ", double attack"), (self.smash, ", wounded smash")];
        let powers: String = powers.iter().filter(|power| power.0).map(|power| power.1).collect();
        format!(
            "{} figures, {} attack, {} defence, {} life{powers}",
            self.figures, self.attack, self.defence, self.life
        )
    }
}

/// Each side's living figures, by the life that they have left.
type Lives = [Vec<i64>; 2];
type Chances = BTreeMap<Lives, Fraction>;
/// The chance that the left side wins, its mean life left, and the mean number of rounds.
type Value = [Fraction; 3];

fn successes(dice: i64, one_in: i64) -> impl Iterator<Item = (i64, Fraction)> {
    let ways = move |count: i64| binomial(dice, count) * (one_in - 1).pow((dice - count) as u32);
    (0..=dice).map(move |count| (count, Fraction::new(ways(count).into(), one_in.pow(dice as u32).into())))
}

fn turn(cards: &[Card; 2], side: usize, lives: &Lives) -> Chances {
    let (own, enemy) = (&cards[side], &cards[1 - side]);
    let mut chances = Chances::from([(lives.clone(), Fraction::one())]);
    for figure in (0..lives[side].len()).flat_map(|figure| vec![figure; 1 + usize::from(own.double)]) {
        for (lives, chance) in std::mem::take(&mut chances) {
            let victim = lives[1 - side].iter().position(|&life| life > 0).filter(|_| lives[side][figure] > 0);
            let Some(victim) = victim else {
                *chances.entry(lives).or_default() += chance;
                continue;
            };
            let dice = own.attack + if own.smash { own.life - lives[side][figure] } else { 0 };
            for (skulls, of_skulls) in successes(dice, 2) {
                for (shields, of_shields) in successes(enemy.defence, 3) {
                    let mut next = lives.clone();
                    next[1 - side][victim] = (next[1 - side][victim] - (skulls - shields).max(0)).max(0);
                    if enemy.counter {
                        next[side][figure] = (next[side][figure] - (shields - skulls).max(0)).max(0);
                    }
                    *chances.entry(next).or_default() += &chance * &of_skulls * of_shields;
                }
            }
        }
    }
    let mut tidy = Chances::new();
    for (mut lives, chance) in chances {
        for side in &mut lives {
            side.retain(|&life| life > 0);
            side.sort();
        }
        *tidy.entry(lives).or_default() += chance;
    }
    tidy
}

struct Reference {
    cards: [Card; 2],
    first: usize,
    known: BTreeMap<(Lives, Option<u32>), Value>,
}

impl Reference {
    fn value(&mut self, lives: &Lives, rounds: Option<u32>) -> Value {
        if lives.iter().any(Vec::is_empty) || rounds == Some(0) {
            return [lives[1].is_empty().into(), lives[0].iter().sum(), 0]
                .map(|n: i64| Fraction::from_integer(n.into()));
        }
        if let Some(known) = self.known.get(&(lives.clone(), rounds)) {
            return known.clone();
        }
        let (mut total, mut moves) = ([Fraction::zero(), Fraction::zero(), Fraction::one()], Fraction::one());
        for (midway, of_midway) in turn(&self.cards, self.first, lives) {
            for (next, of_next) in turn(&self.cards, 1 - self.first, &midway) {
                let chance = &of_midway * of_next;
                if rounds.is_none() && next == *lives {
                    moves -= chance;
                    continue;
                }
                let onward = self.value(&next, rounds.map(|left| left - 1));
                total.iter_mut().zip(onward).for_each(|(sum, value)| *sum += &chance * value);
            }
        }
        let value = total.map(|sum| sum / &moves);
        self.known.insert((lives.clone(), rounds), value.clone());
        value
    }
}

fn any_card() -> impl Strategy<Value = Card> {
    let powers = prop::array::uniform3(prop::bool::weighted(0.4));
    (1..3usize, 1..3i64, 0..3i64, 1..3i64, powers).prop_map(
        |(figures, attack, defence, life, [counter, double, smash])| Card {
            figures,
            attack,
            defence,
            life,
            counter,
            double,
            smash,
        },
    )
}

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn fights_equal_the_reference(cards in [any_card(), any_card()], first in 0..2usize, rounds in prop::option::weighted(0.3, 1..3u32)) {
        let order = ["strikes first", "strikes second"][first];
        let limit = rounds.map(|rounds| format!(" in {rounds} rounds")).unwrap_or_default();
        let line = format!("heroscape {}, {order} vs {} for win{limit}", cards[0].words(), cards[1].words());
        let start = cards.each_ref().map(|card| vec![card.life; card.figures]);
        let expected = Reference { cards, first, known: BTreeMap::new() }.value(&start, rounds);
        prop_assert_eq!(["win", "life_left", "rounds"].map(|key| figure(&line, key)), expected.map(|value| value.to_string()), "{}", line);
    }
}
