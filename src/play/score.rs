//! All that the players care about, packed into one whole number that orders positions.
//!
//! From the top down a score holds the goal's chance, the measure and the tie-breaks. Each is
//! scaled by the sides of every die that the line can roll, so each mean is whole and they never mix.

use std::cmp::Ordering;

use num_bigint::{BigInt, BigUint};
use num_traits::One;

use super::column::{add_at, compare, to_big};
use super::dice::SIDE_BITS;
use super::{Gain, Side};
use crate::exact::{Fraction, fraction};

const FIRST_TIE: usize = 2;
const MEASURE: usize = 3;
const GOAL: usize = 4;

/// `Less` if `side` prefers the first score.
#[inline]
pub fn preference(side: Side, a: &[u64], b: &[u64]) -> Ordering {
    match side {
        Side::Attacker => compare(b, a),
        Side::Defender => compare(a, b),
    }
}

/// What a gain adds to each lane, the lowest first.
fn lanes(gain: &Gain) -> [i64; 5] {
    [gain.ties[2].into(), gain.ties[1].into(), gain.ties[0].into(), gain.measure.into(), 0]
}

/// The most that any path from a state can come to.
#[derive(Debug, Clone, Copy, Default)]
pub struct Reach {
    pub rolls: usize,
    /// For each lane, how far it can fall and how far rise.
    swings: [(i64, i64); 5],
}

impl Reach {
    pub fn of_ending(goal_met: bool) -> Self {
        let mut reach = Self::default();
        reach.swings[GOAL].1 = goal_met.into();
        reach
    }

    /// Widens this to cover a step with `gain` that is followed by `after`.
    pub fn cover(&mut self, gain: &Gain, after: Self) {
        self.rolls = self.rolls.max(after.rolls);
        for (((fall, rise), (later_fall, later_rise)), step) in
            self.swings.iter_mut().zip(after.swings).zip(lanes(gain))
        {
            (*fall, *rise) = ((*fall).max(later_fall + (-step).max(0)), (*rise).max(later_rise + step.max(0)));
        }
    }
}

#[derive(Debug, Clone, Copy)]
pub struct Scoring {
    /// The bit length of the scale.
    pub scale: usize,
    /// The bit at which each lane starts, and where the last one ends.
    starts: [usize; 6],
    /// What every ending starts with, so that no lane goes below zero.
    biases: [i64; 5],
}

impl Scoring {
    pub fn new(Reach { rolls, swings }: Reach) -> Self {
        let (scale, mut starts) = (rolls * SIDE_BITS, [0; 6]);
        for (lane, (fall, rise)) in swings.into_iter().enumerate() {
            starts[lane + 1] = starts[lane] + (fall + rise).checked_ilog2().map_or(0, |top| scale + top as usize + 1);
        }
        Self { scale, starts, biases: swings.map(|(fall, _)| fall) }
    }

    /// Limbs in a score, with room to sum one over a die's sides.
    pub fn width(&self) -> usize {
        (self.starts[GOAL + 1] + SIDE_BITS).div_ceil(64)
    }

    fn add_lanes(&self, score: &mut [u64], amounts: [i64; 5]) {
        for (start, amount) in self.starts.into_iter().zip(amounts) {
            add_at(score, start + self.scale, amount);
        }
    }

    /// Makes a score of zero into that of an ending.
    pub fn end(&self, score: &mut [u64], goal_met: bool) {
        let mut amounts = self.biases;
        amounts[GOAL] = goal_met.into();
        self.add_lanes(score, amounts);
    }

    pub fn add(&self, score: &mut [u64], gain: &Gain) {
        self.add_lanes(score, lanes(gain));
    }

    fn read(&self, score: &[u64], lane: usize) -> Fraction {
        let mask = (BigUint::one() << (self.starts[lane + 1] - self.starts[lane])) - 1u8;
        fraction((to_big(score) >> self.starts[lane]) & mask, &(BigUint::one() << self.scale))
    }

    pub fn goal(&self, score: &[u64]) -> Fraction {
        self.read(score, GOAL)
    }

    pub fn mean(&self, score: &[u64]) -> Fraction {
        self.read(score, MEASURE)
    }

    pub fn first_tie(&self, score: &[u64]) -> Fraction {
        self.read(score, FIRST_TIE) - BigInt::from(self.biases[FIRST_TIE])
    }
}
