//! Keeps from a few small dice, by listing the ways in which they can be ranked. Its numbers fit machine words, which
//! makes `4d6kh3` several times quicker than the methods of `keep.rs` do.

use std::ops::Range;

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::dist::Dist;

const MOST_FACES: usize = 10;
const MOST_RANKS: u32 = 4;
const MOST_DICE: u32 = 20;
const MOST_SPAN: i64 = 100;
/// Listing every ranking within those limits.
pub const WORK: u64 = 10_000;

struct Ranking {
    /// Each face's score above the lowest, with its weight.
    faces: Vec<(usize, u64)>,
    /// For each face, and then for none, the ways in which 0 to `count` dice show it or a later one.
    at_most: Vec<u64>,
    count: u32,
    ranks: Range<u32>,
    /// By the total of those scores.
    ways: Vec<u64>,
}

/// As [`super::keep::keep_sum`], for each face's score and weight; `None` if the pool is too large.
pub fn keep_sum<'a>(
    faces: impl ExactSizeIterator<Item = (i64, &'a BigUint)> + Clone,
    count: u32,
    ranks: Range<u32>,
) -> Option<Dist> {
    let scores = faces.clone().map(|(score, _)| score);
    let (lowest, highest) = (scores.clone().min()?, scores.max()?);
    if ranks.is_empty()
        || faces.len() > MOST_FACES
        || ranks.end > MOST_RANKS
        || count > MOST_DICE
        || highest - lowest > MOST_SPAN
    {
        return None;
    }
    let small = |(score, weight): (i64, &BigUint)| Some(((score - lowest) as usize, weight.to_u32()?.into()));
    let faces: Vec<(usize, u64)> = faces.map(small).collect::<Option<_>>()?;
    let all: u64 = faces.iter().map(|(_, weight)| weight).sum();
    // A count of ways is multiplied by up to `count` before it is divided.
    all.checked_pow(count + 1)?.checked_mul(count.into())?;

    let (mut at_most, mut rest) = (Vec::with_capacity((faces.len() + 1) * (count as usize + 1)), all);
    for weight in faces.iter().map(|(_, weight)| *weight).chain([0]) {
        let mut power = 1;
        for _ in 0..=count {
            at_most.push(power);
            power *= rest;
        }
        rest -= weight;
    }

    let kept = ranks.len();
    let mut ranking = Ranking { faces, at_most, count, ranks, ways: vec![0; kept * (highest - lowest) as usize + 1] };
    ranking.place(0, 0, 0, 1);
    Some(Dist::weighted((lowest * kept as i64..).zip(ranking.ways)))
}

impl Ranking {
    /// The best `placed` dice show faces before this one, in so many `ways`, and those that are kept come to `total`.
    fn place(&mut self, face: usize, placed: u32, mut total: usize, mut ways: u64) {
        let (score, weight) = self.faces[face];
        let (left, row) = ((self.count - placed) as usize, self.count as usize + 1);
        // The ways in which this face fills every rank that is still open.
        let mut filling = ways * self.at_most[face * row + left];
        for (on_face, rank) in (placed..self.ranks.end).enumerate() {
            if on_face > 0 {
                ways = ways * weight * (left + 1 - on_face) as u64 / on_face as u64;
            }
            filling -= ways * self.at_most[(face + 1) * row + left - on_face];
            if face + 1 < self.faces.len() {
                self.place(face + 1, rank, total, ways);
            }
            total += if self.ranks.contains(&rank) { score } else { 0 };
        }
        self.ways[total] += filling;
    }
}
