//! Makes scores as short as they can be while they still rank and average exactly.
//!
//! The solver scales each lane of a score for every die of the line. Say that a lane holds 4,000, 7,200 or 10,400, and
//! that one d8 may be rerolled. Less the lowest, those are 0, 1 and 2 times 3,200. So 0, 8 and 16 serve as well, with
//! 400 as their unit: they come in the same order, and their means over a d8 are whole.

use indexmap::IndexSet;
use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::Zero;
use rustc_hash::FxBuildHasher;

use crate::exact::{Budget, Exhausted, Rows, cost, limbs};

/// A lane that is not the same in every ending.
struct Lane {
    /// Where it lies in a narrow score.
    first_bit: usize,
    bits: usize,
    /// What one of it adds to a wide score.
    unit: Vec<u64>,
}

pub struct Narrowing {
    lanes: Vec<Lane>,
    /// The wide score for which a narrow one is zero.
    floor: Vec<u64>,
}

/// The different values of one lane, and which of them each row has.
fn values_of(wide: &Rows, first_bit: usize, bits: usize) -> (Vec<BigUint>, Vec<usize>) {
    let (mut values, mut value) = (IndexSet::<Vec<u64>, FxBuildHasher>::default(), vec![0; bits.div_ceil(64)]);
    let place_of = |row| {
        limbs::extract(&mut value, row, first_bit, bits);
        values.get_index_of(&value).unwrap_or_else(|| values.insert_full(value.clone()).0)
    };
    let places = wide.iter().map(place_of).collect();
    (values.iter().map(|value| limbs::to_big(value)).collect(), places)
}

fn greatest_common_divisor(values: &[BigUint]) -> BigUint {
    let mut common = BigUint::ZERO;
    for value in values {
        // Most values leave it as it is, which one division shows.
        let rest = if common.is_zero() { value.clone() } else { value % &common };
        if !rest.is_zero() {
            common = common.gcd(&rest);
        }
    }
    common
}

impl Narrowing {
    /// `wide` has `lanes` of so many bits, the lowest first, each scaled for at least `rerolled` dice of so many
    /// `sides`. Gives the narrow scores too, with room to sum them over a die.
    pub fn new(
        wide: &Rows,
        lanes: &[usize],
        sides: u64,
        rerolled: u32,
        budget: &Budget,
    ) -> Result<(Self, Rows), Exhausted> {
        let scale = BigUint::from(sides).pow(rerolled);
        let mut narrowing = Self { lanes: Vec::new(), floor: vec![0; wide.width()] };
        let (mut columns, mut wide_bit, mut narrow_bit) = (Vec::new(), 0, 0);
        budget.spend(wide.len() * lanes.len(), 60 + 2 * wide.width() as u64)?;
        budget.hold(wide.len(), 16 * wide.width() as u64)?;
        for &bits in lanes {
            let (mut values, places) = values_of(wide, wide_bit, bits);
            budget.spend(values.len(), 300 + 4 * cost::multiply(bits as u64, bits as u64))?;
            let lowest = values.iter().min().cloned().unwrap_or_default();
            values.iter_mut().for_each(|value| *value -= &lowest);
            limbs::add_shifted(&mut narrowing.floor, &lowest.to_u64_digits(), wide_bit);
            let unit = greatest_common_divisor(&values) / &scale;
            if !unit.is_zero() {
                values.iter_mut().for_each(|value| *value /= &unit);
                let bits = values.iter().map(BigUint::bits).max().unwrap_or(0) as usize;
                narrowing.lanes.push(Lane { first_bit: narrow_bit, bits, unit: (unit << wide_bit).to_u64_digits() });
                columns.push((values.iter().map(BigUint::to_u64_digits).collect::<Vec<_>>(), places));
                narrow_bit += bits;
            }
            wide_bit += bits;
        }

        let spare_bits = sides.next_power_of_two().ilog2() as usize;
        let mut narrow = Rows::zeros(wide.len(), (narrow_bit + spare_bits).div_ceil(64).max(1));
        for (lane, (values, places)) in narrowing.lanes.iter().zip(columns) {
            for (row, place) in narrow.iter_mut().zip(places) {
                limbs::add_shifted(row, &values[place], lane.first_bit);
            }
        }
        Ok((narrowing, narrow))
    }

    pub fn widened(&self, narrow: &[u64]) -> Vec<u64> {
        let (mut wide, mut value) = (self.floor.clone(), Vec::new());
        for lane in &self.lanes {
            limbs::reset(&mut value, lane.bits.div_ceil(64));
            limbs::extract(&mut value, narrow, lane.first_bit, lane.bits);
            limbs::add_product(&mut wide, &value, &lane.unit);
        }
        wide
    }
}
