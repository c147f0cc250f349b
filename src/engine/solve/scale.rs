//! Keeps every chance a whole number.
//!
//! A state's *height* is the most dice that can still be rolled from it, and all that is known about it is multiplied
//! by the *base* to that power. With d6s the base is 6, so a state two dice from the end holds a chance of 7/12 as 21.
//! Numbers are thus short near the end of a line, where most of them are. Mixed dice share a base that all of their
//! sides go into.

use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::{One, Zero};

use crate::exact::{Budget, Exhausted, Rows, limbs};

/// The smallest multiple of `base` that some power of which `denominator` goes into. Its primes are those of dice.
pub fn widened_base(mut base: u64, denominator: &BigUint) -> u64 {
    let mut rest = denominator.clone();
    for divisor in 2u64.. {
        if rest.is_one() {
            break;
        }
        while (&rest % divisor).is_zero() {
            rest /= divisor;
            base = base.lcm(&divisor);
        }
    }
    base
}

/// A throw's odds over a power of the base.
pub struct Weights {
    /// That power.
    pub dice: u32,
    /// For each number of readings, the weight of that many first ones.
    running: Rows,
}

impl Weights {
    pub fn new<'a>(base: u64, denominator: &BigUint, weights: impl ExactSizeIterator<Item = &'a BigUint>) -> Self {
        let (mut dice, mut whole) = (0, BigUint::one());
        while !(&whole % denominator).is_zero() {
            (dice, whole) = (dice + 1, whole * base);
        }
        let mut running = Rows::zeros(weights.len() + 1, whole.bits().div_ceil(64) as usize);
        let (factor, mut sum) = (whole / denominator, BigUint::ZERO);
        for (place, weight) in weights.enumerate() {
            sum += weight * &factor;
            limbs::set(running.row_mut(place + 1), &sum);
        }
        Self { dice, running }
    }

    /// Sets `weight` to that of the readings from `first` up to `end`.
    pub fn of_readings(&self, first: u32, end: u32, weight: &mut Vec<u64>) {
        weight.clear();
        weight.extend_from_slice(self.running.row(end as usize));
        limbs::subtract(weight, self.running.row(first as usize));
    }

    pub fn width(&self) -> usize {
        self.running.width()
    }
}

/// The powers of the base.
pub struct Scale {
    powers: Vec<Vec<u64>>,
    /// Whether multiplying by a power is a shift, and so takes no longer for a high one.
    is_binary: bool,
}

impl Scale {
    pub fn new(base: u64, greatest_height: u32, budget: &Budget) -> Result<Self, Exhausted> {
        let mean_limbs = u64::from(greatest_height) * u64::from((base - 1).ilog2() + 1) / 128 + 1;
        budget.spend(greatest_height as usize, 60 + 6 * mean_limbs)?;
        budget.hold(greatest_height as usize, 48 + 8 * mean_limbs)?;
        let mut powers = vec![vec![1]];
        for height in 0..greatest_height as usize {
            let mut next = vec![0; powers[height].len() + 1];
            limbs::add_multiple(&mut next, &powers[height], base);
            next.pop_if(|top| *top == 0);
            powers.push(next);
        }
        Ok(Self { powers, is_binary: base.is_power_of_two() })
    }

    pub fn power(&self, height: u32) -> &[u64] {
        &self.powers[height as usize]
    }

    pub fn big_power(&self, height: u32) -> BigUint {
        limbs::to_big(self.power(height))
    }

    /// The fewest bits for which `1 << bits` is at least the power.
    pub fn bits(&self, height: u32) -> usize {
        let power = self.power(height);
        let length = 64 * power.len() - power[power.len() - 1].leading_zeros() as usize;
        length - usize::from(self.is_binary || height == 0)
    }

    /// Sets `factor` to `weight` times the power.
    pub fn raise(&self, weight: &[u64], height: u32, factor: &mut Vec<u64>) {
        let power = self.power(height);
        limbs::reset(factor, power.len() + weight.len());
        limbs::add_product(factor, weight, power);
        while factor.len() > 1 && factor.pop_if(|top| *top == 0).is_some() {}
    }

    /// The work of adding a number of `width` limbs, times a weight of `weight_width` and the power, to a sum.
    pub fn product_work(&self, width: usize, weight_width: usize, height: u32) -> u64 {
        let power_width = self.power(height).len();
        let factor_width = weight_width + if self.is_binary { 0 } else { power_width - 1 };
        (8 + power_width + (4 + width) * factor_width * 5 / 4) as u64
    }
}
