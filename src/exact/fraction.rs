//! The edge between integer weights and the numbers that people see.

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_rational::BigRational;
use num_traits::{One, ToPrimitive, Zero};

pub type Fraction = BigRational;

/// Dice have few sides, so a denominator's primes are nearly always below this.
const LARGEST_TRIAL_DIVISOR: u64 = 1_000;

/// `numerator / denominator` in lowest terms.
pub fn fraction(numerator: impl Into<BigInt>, denominator: &BigUint) -> Fraction {
    let (sign, magnitude) = numerator.into().into_parts();
    let (top, bottom) = Reducer::new(denominator).reduce(magnitude);
    Fraction::new_raw(BigInt::from_biguint(sign, top), bottom.into())
}

/// Reduces weights over one denominator by dividing out its primes, which beats a gcd.
pub struct Reducer<'a> {
    denominator: &'a BigUint,
    /// The denominator's small primes with their exponents.
    primes: Vec<(u64, u64)>,
    /// What is left of the denominator without those.
    cofactor: BigUint,
}

impl<'a> Reducer<'a> {
    pub fn new(denominator: &'a BigUint) -> Self {
        let mut cofactor = denominator.clone();
        let mut primes = Vec::new();
        for divisor in std::iter::once(2).chain((3..LARGEST_TRIAL_DIVISOR).step_by(2)) {
            if cofactor.is_one() {
                break;
            }
            let exponent = divide_out(&mut cofactor, divisor, u64::MAX);
            if exponent > 0 {
                primes.push((divisor, exponent));
            }
        }
        Self { denominator, primes, cofactor }
    }

    /// The numerator and denominator of `weight / denominator` in lowest terms.
    pub fn reduce(&self, mut weight: BigUint) -> (BigUint, BigUint) {
        if weight.is_zero() {
            return (weight, BigUint::one());
        }
        let mut common = BigUint::one();
        if !self.cofactor.is_one() {
            common = (&weight % &self.cofactor).gcd(&self.cofactor);
            weight /= &common;
        }
        for &(prime, most) in &self.primes {
            let exponent = divide_out(&mut weight, prime, most);
            if exponent > 0 {
                common *= num_traits::Pow::pow(BigUint::from(prime), exponent);
            }
        }
        (weight, self.denominator / common)
    }
}

/// Divides non-zero `value` by `prime` as often as it goes, `most` times at most, and says how often.
fn divide_out(value: &mut BigUint, prime: u64, most: u64) -> u64 {
    if prime == 2 {
        let twos = value.trailing_zeros().unwrap_or(0).min(most);
        *value >>= twos;
        return twos;
    }
    let per_word = u64::MAX.ilog(prime);
    let mut removed = 0;
    loop {
        let mut remainder = (&*value % prime.pow(per_word)).to_u64().unwrap_or(1);
        let mut step = 0;
        while step < per_word && removed < most && remainder.is_multiple_of(prime) {
            remainder /= prime;
            step += 1;
            removed += 1;
        }
        if step > 0 {
            *value /= prime.pow(step);
        }
        if step < per_word {
            return removed;
        }
    }
}

/// `weight / denominator` for display, from the leading digits alone.
pub fn approximate(weight: &BigUint, denominator: &BigUint) -> f64 {
    let leading = |value: &BigUint| {
        let mut digits = value.iter_u64_digits().rev();
        let exponent = 64 * digits.len() as i32;
        let mut next = || digits.next().unwrap_or(0) as f64;
        (next() + next() / 2f64.powi(64), exponent)
    };
    let ((top, top_exponent), (bottom, bottom_exponent)) = (leading(weight), leading(denominator));
    top / bottom * 2f64.powi(top_exponent - bottom_exponent)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::exact::testing::seeded;
    use proptest::prelude::*;

    fn product(exponents: &[u32]) -> BigUint {
        let primes = [2u32, 3, 5, 997, 1009].map(BigUint::from);
        primes.iter().zip(exponents).map(|(p, &e)| p.pow(e)).product()
    }

    proptest! {
        #![proptest_config(seeded(200))]

        #[test]
        fn reducing_equals_a_gcd(
            factor in -50i64..50,
            top in prop::collection::vec(0u32..90, 5),
            bottom in prop::collection::vec(0u32..90, 5),
        ) {
            let (top, bottom) = (BigInt::from(product(&top)) * factor, product(&bottom));
            let slow = Fraction::new(top.clone(), bottom.clone().into());
            prop_assert_eq!(fraction(top, &bottom).into_raw(), slow.into_raw());
        }
    }

    #[test]
    fn approximates_numbers_too_large_for_a_float() {
        let huge = BigUint::from(6u8).pow(2000);
        assert!((approximate(&(&huge * 3u8), &(&huge * 8u8)) - 0.375).abs() < 1e-12);
        assert_eq!(approximate(&BigUint::zero(), &huge), 0.0);
    }
}
