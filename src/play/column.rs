//! Many whole numbers of one width in one allocation.

use std::cmp::Ordering;
use std::ops::Range;

use num_bigint::BigUint;

use super::dice::SIDE_BITS;

/// Rows of `width` limbs, the lowest limb first. Callers choose a width that no row overflows, so
/// neighbouring rows can be added and shifted as one long number.
#[derive(Debug, Clone, Default)]
pub struct Column {
    width: usize,
    limbs: Vec<u64>,
}

impl Column {
    pub fn zeros(rows: usize, width: usize) -> Self {
        Self { width, limbs: vec![0; rows * width] }
    }

    pub fn width(&self) -> usize {
        self.width
    }

    pub fn is_empty(&self) -> bool {
        self.limbs.is_empty()
    }

    pub fn row(&self, row: usize) -> &[u64] {
        self.rows(row..row + 1)
    }

    pub fn row_mut(&mut self, row: usize) -> &mut [u64] {
        self.rows_mut(row..row + 1)
    }

    pub fn rows(&self, rows: Range<usize>) -> &[u64] {
        &self.limbs[rows.start * self.width..rows.end * self.width]
    }

    pub fn rows_mut(&mut self, rows: Range<usize>) -> &mut [u64] {
        &mut self.limbs[rows.start * self.width..rows.end * self.width]
    }

    /// Divides every row by a die's number of sides, which must go into it.
    pub fn divide_by_sides(&mut self) {
        let mut above = 0;
        for limb in self.limbs.iter_mut().rev() {
            (*limb, above) = (*limb >> SIDE_BITS | above << (64 - SIDE_BITS), *limb);
        }
    }
}

#[inline]
pub fn add_times(sum: &mut [u64], number: &[u64], times: u8) {
    let mut carry = 0;
    for (sum, &limb) in sum.iter_mut().zip(number) {
        let wide = u128::from(*sum) + u128::from(limb) * u128::from(times) + carry;
        (*sum, carry) = (wide as u64, wide >> 64);
    }
}

/// Adds `amount << bit` to a row, which must not go below zero.
pub fn add_at(row: &mut [u64], bit: usize, amount: i64) {
    let mut carry = i128::from(amount) << (bit % 64);
    for limb in row.iter_mut().skip(bit / 64) {
        if carry == 0 {
            return;
        }
        carry += i128::from(*limb);
        (*limb, carry) = (carry as u64, carry >> 64);
    }
}

#[inline]
pub fn compare(a: &[u64], b: &[u64]) -> Ordering {
    a.iter().rev().zip(b.iter().rev()).find(|(a, b)| a != b).map_or(Ordering::Equal, |(a, b)| a.cmp(b))
}

pub fn to_big(row: &[u64]) -> BigUint {
    BigUint::new(row.iter().flat_map(|&limb| [limb as u32, (limb >> 32) as u32]).collect())
}

pub fn set(row: &mut [u64], number: &BigUint) {
    let mut limbs = number.iter_u64_digits();
    row.fill_with(|| limbs.next().unwrap_or(0));
}
