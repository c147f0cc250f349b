//! How large a search of one side's rerolls is, so that a game can tell beforehand what it can afford.

use rustc_hash::FxHashSet;

use super::dice::{Given, GradedDice};
use super::essence::Search;
use super::hand::Hand;

/// Counting stops here, which takes a few milliseconds.
const MOST_HANDS: usize = 20_000;

#[derive(Debug, Clone, Copy)]
pub struct Extent {
    pub hands: u64,
    /// Those that are searched, in all of the hands together.
    pub rerolls: u64,
}

impl Extent {
    pub fn of(dice: &GradedDice, search: Search) -> Self {
        let essence = |hand: Hand| if dice.can_reroll() { hand.essence(dice, search) } else { hand };
        let (mut known, mut rerolls) = (FxHashSet::default(), 0);
        let mut open: Vec<Hand> = first_hands(dice).into_iter().map(essence).collect();
        while let Some(hand) = open.pop() {
            if known.len() == MOST_HANDS || !known.insert(hand) {
                continue;
            }
            for (pick, source) in hand.rerolls() {
                let waiting = essence(hand.rerolling(pick, source, dice));
                open.extend([1, dice.needed, 6].map(|face| waiting.rerolled(face, dice)));
                rerolls += 1;
            }
        }
        Self { hands: known.len() as u64, rerolls }
    }
}

/// The hands before any reroll.
fn first_hands(dice: &GradedDice) -> Vec<Hand> {
    let unrolled = |count| Hand::before_the_roll(count, dice.has_command_reroll);
    match &dice.given {
        Some(Given::Retained(_)) => vec![Hand::default()],
        Some(Given::Rolled(faces)) => vec![unrolled(dice.sure).rolled(faces, dice)],
        None => {
            let mut sides = dice.first_toss(1).read_as.to_vec();
            sides.dedup();
            let mut hands = Vec::new();
            for count in 0..=dice.sure {
                if hands.len() > MOST_HANDS {
                    break;
                }
                each_fall(&mut Vec::new(), &sides, dice.dice - count, &mut |faces| {
                    hands.push(unrolled(count).rolled(faces, dice))
                });
            }
            hands
        }
    }
}

/// Calls `visit` with `faces` and each sorted way for `left` more dice to show these `sides`.
fn each_fall(faces: &mut Vec<u8>, sides: &[u8], left: u8, visit: &mut dyn FnMut(&[u8])) {
    if left == 0 {
        return visit(faces);
    }
    for (place, &side) in sides.iter().enumerate() {
        faces.push(side);
        each_fall(faces, &sides[place..], left - 1, visit);
        faces.pop();
    }
}
