//! Arithmetic in place on whole numbers held as slices of 64-bit limbs, the lowest first.
//!
//! The solvers do millions of small sums, and an allocation for each would cost more than the sum. Callers choose a
//! length that no result overflows.

use std::cmp::Ordering;

use num_bigint::BigUint;
use smallvec::{SmallVec, smallvec};

/// Adds `number * factor` to `sum`, which may be the longer.
#[inline]
pub fn add_multiple(sum: &mut [u64], number: &[u64], factor: u64) {
    add_limbs(sum, number.iter().copied(), factor);
}

#[inline]
fn add_limbs(sum: &mut [u64], number: impl ExactSizeIterator<Item = u64>, factor: u64) {
    let (low, high) = sum.split_at_mut(number.len().min(sum.len()));
    let mut carry = 0;
    for (sum, limb) in low.iter_mut().zip(number) {
        let wide = u128::from(*sum) + u128::from(limb) * u128::from(factor) + u128::from(carry);
        (*sum, carry) = (wide as u64, (wide >> 64) as u64);
    }
    for sum in high {
        if carry == 0 {
            break;
        }
        let (low, overflows) = sum.overflowing_add(carry);
        (*sum, carry) = (low, overflows.into());
    }
}

/// Sets `sum` to that of the `numbers`, each cut to its length and times its factor. The factors add up to one limb.
#[inline]
pub fn set_weighted_sum<const N: usize>(sum: &mut [u64], numbers: [&[u64]; N], factors: [u64; N]) {
    let mut carry = 0;
    for (place, sum) in sum.iter_mut().enumerate() {
        let mut wide = 0;
        for term in 0..N {
            wide += u128::from(numbers[term][place]) * u128::from(factors[term]);
        }
        wide += u128::from(carry);
        (*sum, carry) = (wide as u64, (wide >> 64) as u64);
    }
}

/// Adds `number * factor` to `sum`. A limb of `factor` that is zero costs nothing.
#[inline]
pub fn add_product(sum: &mut [u64], number: &[u64], factor: &[u64]) {
    for (place, &limb) in factor.iter().enumerate().take(sum.len()) {
        if limb != 0 {
            add_multiple(&mut sum[place..], number, limb);
        }
    }
}

/// As [`add_product`], for a `number` that is not held as limbs.
#[inline]
pub fn add_big_product(sum: &mut [u64], number: &BigUint, factor: &[u64]) {
    for (place, &limb) in factor.iter().enumerate().take(sum.len()) {
        if limb != 0 {
            add_limbs(&mut sum[place..], number.iter_u64_digits(), limb);
        }
    }
}

/// Takes `number` from `total`, which must not go below zero.
#[inline]
pub fn subtract(total: &mut [u64], number: &[u64]) {
    let mut borrow = false;
    for (place, limb) in total.iter_mut().enumerate() {
        (*limb, borrow) = limb.borrowing_sub(number.get(place).copied().unwrap_or(0), borrow);
    }
}

/// Adds `number << bit` to `sum`.
pub fn add_shifted(sum: &mut [u64], number: &[u64], bit: usize) {
    add_multiple(&mut sum[bit / 64..], number, 1 << (bit % 64));
}

/// Sets `out` to the `length` bits of `number` that start at `bit`.
pub fn extract(out: &mut [u64], number: &[u64], bit: usize, length: usize) {
    let limb = |place: usize| u128::from(number.get(bit / 64 + place).copied().unwrap_or(0));
    for (place, out) in out.iter_mut().enumerate() {
        let bits = ((limb(place) | limb(place + 1) << 64) >> (bit % 64)) as u64;
        let wanted = length.saturating_sub(64 * place);
        *out = if wanted >= 64 { bits } else { bits & ((1 << wanted) - 1) };
    }
}

/// Divides `number` by `divisor`, which must go into it.
///
/// The twos are a shift. The odd part needs no division either: modulo 2^64, multiplying by the inverse of 3 undoes a
/// multiplication by 3, so each limb of the quotient follows from the lowest limb left.
pub fn divide_exactly(number: &mut [u64], divisor: u64) {
    let twos = divisor.trailing_zeros();
    if twos > 0 {
        let mut above = 0;
        for limb in number.iter_mut().rev() {
            (*limb, above) = (*limb >> twos | above << (64 - twos), *limb);
        }
    }
    let odd = divisor >> twos;
    if odd == 1 {
        return;
    }
    // Each round of Newton's method doubles the number of correct bits, from three.
    let mut inverse = odd;
    for _ in 0..5 {
        inverse = inverse.wrapping_mul(2u64.wrapping_sub(odd.wrapping_mul(inverse)));
    }
    let mut owed = 0;
    for limb in number {
        let (rest, borrows) = limb.overflowing_sub(owed);
        *limb = rest.wrapping_mul(inverse);
        owed = ((u128::from(*limb) * u128::from(odd)) >> 64) as u64 + u64::from(borrows);
    }
}

/// Both have the same length.
#[inline]
pub fn compare(a: &[u64], b: &[u64]) -> Ordering {
    a.iter().rev().zip(b.iter().rev()).find(|(a, b)| a != b).map_or(Ordering::Equal, |(a, b)| a.cmp(b))
}

#[inline]
pub fn is_zero(number: &[u64]) -> bool {
    number.iter().all(|&limb| limb == 0)
}

/// Without its highest limbs, as far as they are zero.
pub fn trimmed(number: &[u64]) -> &[u64] {
    &number[..number.iter().rposition(|&limb| limb != 0).map_or(0, |highest| highest + 1)]
}

/// Makes `number` a zero of `length` limbs.
pub fn reset(number: &mut Vec<u64>, length: usize) {
    number.clear();
    number.resize(length, 0);
}

pub fn to_big(number: &[u64]) -> BigUint {
    let number = trimmed(number);
    if let [only] = *number {
        return only.into();
    }
    let mut halves: SmallVec<[u32; 128]> = smallvec![0; 2 * number.len()];
    for (halves, &limb) in halves.chunks_exact_mut(2).zip(number) {
        halves.copy_from_slice(&[limb as u32, (limb >> 32) as u32]);
    }
    BigUint::from_slice(&halves)
}

pub fn set(out: &mut [u64], number: &BigUint) {
    let mut limbs = number.iter_u64_digits();
    out.fill_with(|| limbs.next().unwrap_or(0));
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::exact::testing::seeded;

    fn number() -> impl Strategy<Value = Vec<u64>> {
        prop::collection::vec(prop_oneof![Just(0), Just(u64::MAX), any::<u64>()], 1..4)
    }

    proptest! {
        #![proptest_config(seeded(300))]

        #[test]
        fn limbs_add_up_as_big_integers_do(a in number(), b in number(), divisor in 1..=120u64, bit in 0..130usize) {
            let (big_a, big_b) = (to_big(&a), to_big(&b));
            let mut sum = vec![0; 8];
            add_shifted(&mut sum, &a, bit);
            add_product(&mut sum, &a, &b);
            prop_assert_eq!(to_big(&sum), (&big_a << bit) + &big_a * &big_b);
            let mut part = vec![0; 2];
            extract(&mut part, &sum, bit, 70);
            prop_assert_eq!(to_big(&part), (to_big(&sum) >> bit) % (BigUint::from(1u8) << 70));
            let before = to_big(&sum);
            subtract(&mut sum, &a);
            prop_assert_eq!(to_big(&sum), before - &big_a);
            set(&mut sum, &(&big_b * divisor));
            divide_exactly(&mut sum, divisor);
            prop_assert_eq!(to_big(&sum), big_b);
        }
    }
}
