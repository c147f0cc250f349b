//! The likeliest ways for some dice to fall, found without listing them all.
//!
//! A fall of red and black dice is among the likeliest only if its red dice are among the likeliest falls of those, and
//! its black dice too. So the kinds are joined one at a time, and only the likeliest are kept.

use num_bigint::BigUint;
use num_traits::One;

use crate::engine::pool::{Face, Pool};
use crate::exact::{Budget, Exhausted, Fraction, fraction};

/// How many are looked at one by one.
pub const MOST_FALLS: usize = 120;
/// Weighing and sorting one.
const FALL_WORK: u64 = 300;

type Falls = Vec<(Pool, BigUint)>;

/// `dice` has the sides of each die, with like dice together. The likeliest fall comes first.
pub fn likeliest_falls(dice: &[&[Face]], most: usize, budget: &Budget) -> Result<Vec<(Pool, Fraction)>, Exhausted> {
    let (mut falls, mut whole) = (vec![(Pool::default(), BigUint::one())], BigUint::one());
    for alike in dice.chunk_by(|a, b| a == b) {
        let own = likeliest(of_one_kind(alike[0], alike.len() as u8, budget)?, most);
        let mut joined = Falls::new();
        for (place, (pool, weight)) in falls.iter().enumerate() {
            // Joining the 3rd and the 5th gives a fall that 14 others are ahead of.
            let others = &own[..own.len().min(most / (place + 1))];
            budget.spend(others.len(), FALL_WORK)?;
            for (other, other_weight) in others {
                joined.push((
                    other.iter().fold(*pool, |all, (face, count)| all.with(face, count)),
                    weight * other_weight,
                ));
            }
        }
        falls = likeliest(joined, most);
        whole *= BigUint::from(alike[0].len()).pow(alike.len() as u32);
    }
    Ok(falls.into_iter().map(|(pool, weight)| (pool, fraction(weight, &whole))).collect())
}

fn likeliest(mut falls: Falls, most: usize) -> Falls {
    falls.sort_unstable_by(|(a, a_weight), (b, b_weight)| b_weight.cmp(a_weight).then(a.cmp(b)));
    falls.truncate(most);
    falls
}

/// Every fall of so many dice with these `sides`.
fn of_one_kind(sides: &[Face], dice: u8, budget: &Budget) -> Result<Falls, Exhausted> {
    let faces: Vec<(Face, u8)> = sides.iter().fold(Pool::default(), |all, &face| all.with(face, 1)).iter().collect();
    let mut falls = vec![(Pool::default(), BigUint::one())];
    for (place, &(face, sides)) in faces.iter().enumerate() {
        for (pool, mut weight) in std::mem::take(&mut falls) {
            let left = dice - pool.size();
            budget.spend(1, FALL_WORK * if place + 1 < faces.len() { u64::from(left) + 1 } else { 1 })?;
            if place + 1 == faces.len() {
                falls.push((pool.with(face, left), weight * BigUint::from(sides).pow(left.into())));
                continue;
            }
            for count in 0..=left {
                falls.push((pool.with(face, count), weight.clone()));
                weight = weight * (u32::from(sides) * u32::from(left - count)) / (u32::from(count) + 1);
            }
        }
    }
    Ok(falls)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::pool::DiceSet;
    use crate::exact::Dist;

    #[test]
    fn they_are_the_first_of_all_falls() {
        let (mut set, budget) = (DiceSet::default(), Budget::request());
        let kinds = ["aabbbcd", "abc", "aaab"]
            .map(|sides| set.add(Default::default(), sides.chars().map(|side| [side.to_string(), String::new()])));
        let dice = [0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 2, 2].map(|kind| set.sides(kinds[kind]));
        let mut all = Dist::certain(Pool::default());
        for sides in dice {
            all =
                all.combine(&Dist::uniform(sides.iter().copied()), &budget, |pool, &face| pool.with(face, 1)).unwrap();
        }
        let mut expected = Vec::from_iter(all.iter().map(|(&pool, weight)| (pool, weight.clone())));
        expected.sort_by(|a, b| b.1.cmp(&a.1));
        let expected = expected.into_iter().map(|(pool, weight)| (pool, fraction(weight, all.denominator())));
        assert_eq!(likeliest_falls(&dice, MOST_FALLS, &budget).unwrap(), Vec::from_iter(expected.take(MOST_FALLS)));
    }
}
