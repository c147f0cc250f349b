//! Products of powers of polynomials in one pass, by J. C. P. Miller's recurrence.
//!
//! `Q = Pⁿ` satisfies `P·Q' = n·P'·Q`, which gives each coefficient of `Q` from those before it.
//! More generally any `U·Q' = V·Q` does, at one step for each term of `U` and `V`. Two facts keep
//! those terms few. Multiplying by `(1 - x)²` cancels runs of equal weights, which leaves three
//! terms for a fair die of any size. And two such equations combine into one for the product, so
//! `1000d6 + 1000d8` needs no convolution.

use std::collections::BTreeMap;

use num_bigint::{BigInt, BigUint, Sign};
use num_traits::{ToPrimitive, Zero};

use super::budget::{Budget, Exhausted, cost};
use super::dist::Dist;
use super::limbs;
use super::poly::Poly;

/// A sparse polynomial: exponent to non-zero coefficient.
type Sparse = BTreeMap<usize, BigInt>;

fn sum(terms: impl IntoIterator<Item = (usize, BigInt)>) -> Sparse {
    let mut sum = Sparse::new();
    for (exponent, coefficient) in terms {
        *sum.entry(exponent).or_default() += coefficient;
    }
    sum.retain(|_, coefficient| !coefficient.is_zero());
    sum
}

fn cross<'a>(a: &'a Sparse, b: &'a Sparse) -> impl Iterator<Item = (usize, BigInt)> + 'a {
    a.iter().flat_map(|(i, x)| b.iter().map(move |(j, y)| (i + j, x * y)))
}

/// Multiplies by `1 - x`.
fn differences(p: &Sparse) -> Sparse {
    sum(p.iter().flat_map(|(&i, c)| [(i, c.clone()), (i + 1, -c)]))
}

/// The equation `U·Q' = V·Q` of the sum of some dice, with what else fixes `Q`.
pub struct Recurrence {
    u: Sparse,
    v: Sparse,
    low: i64,
    /// The number of coefficients of `Q`.
    length: usize,
    /// The weight of each kind of die's lowest face, and how many such dice there are.
    lowest_weights: Vec<(BigUint, u32)>,
    /// A bound on the bit length of the coefficients.
    bits: u64,
    /// Whether `Q` reads the same backwards, so that half of it need not be computed.
    symmetric: bool,
}

impl Recurrence {
    pub fn new(die: &Dist, count: u32, budget: &Budget) -> Result<Self, Exhausted> {
        budget.spend(die.len(), 8 * (cost::LOOKUP + cost::add(die.bits())))?;
        budget.scratch(|| budget.hold(die.len(), 4 * cost::bytes(die.bits())))?;
        let (low, high) = (*die.lowest(), *die.highest());
        let p: Sparse = die.iter().map(|(face, w)| ((face - low) as usize, w.clone().into())).collect();
        let derivative = p.iter().skip(1).map(|(&i, c)| (i - 1, c * i * count));
        let v: Sparse = derivative.collect();
        let flattened = differences(&differences(&p));
        let (u, v) = if flattened.len() < p.len() { (flattened, differences(&differences(&v))) } else { (p, v) };
        let mirrored = die.iter().rev().map(|(face, weight)| (high - face, weight));
        Ok(Self {
            u,
            v,
            low: low * i64::from(count),
            length: (die.span() - 1).saturating_mul(count as usize).saturating_add(1),
            lowest_weights: vec![(die.weights[0].1.clone(), count)],
            bits: die.bits() * u64::from(count),
            symmetric: die.iter().map(|(face, weight)| (face - low, weight)).eq(mirrored),
        })
    }

    pub fn terms(&self) -> usize {
        self.u.len()
    }

    /// The recurrence for the sum of both groups of dice.
    pub fn and(&self, other: &Self) -> Self {
        Self {
            u: sum(cross(&self.u, &other.u)),
            v: sum(cross(&self.v, &other.u).chain(cross(&other.v, &self.u))),
            low: self.low + other.low,
            length: self.length.saturating_add(other.length - 1),
            lowest_weights: [&self.lowest_weights[..], &other.lowest_weights].concat(),
            bits: self.bits + other.bits,
            symmetric: self.symmetric && other.symmetric,
        }
    }

    /// Solves `U₀·k·q[k] = Σ (V[j-1] - U[j]·(k - j))·q[k-j]` for each `k` in turn.
    pub fn solve(&self, budget: &Budget) -> Result<Poly, Exhausted> {
        let steps = self.steps();
        let computed = if self.symmetric { self.length.div_ceil(2) } else { self.length };
        let factor_bits = self.u.values().map(BigInt::bits).max().unwrap_or(0) + 24;
        budget.scratch(|| budget.hold(self.length, cost::bytes(self.bits)))?;
        // The division costs about as much as three products.
        let each = cost::multiply(self.bits, factor_bits).saturating_mul(steps.len() as u64 + 3);
        budget.spend(computed, each)?;

        let mut q: Vec<BigUint> = Vec::with_capacity(self.length);
        q.push(self.lowest_weights.iter().map(|(weight, count)| weight.pow(*count)).product());
        let leading = self.u[&0].magnitude();
        // Only the difference has to fit, so either sum may wrap around.
        let width = (self.bits + leading.bits() + u64::from(computed.ilog2() + 1)).div_ceil(64) as usize;
        let (mut added, mut removed) = (vec![0; width], vec![0; width]);
        for k in 1..computed {
            added.fill(0);
            removed.fill(0);
            for step in steps.iter().take_while(|step| step.back <= k) {
                step.add_at(k, &q[k - step.back], &mut added, &mut removed);
            }
            limbs::subtract(&mut added, &removed);
            q.push(match leading.to_u64().and_then(|u| u.checked_mul(k as u64)) {
                Some(divisor) => {
                    limbs::divide_exactly(&mut added, divisor);
                    limbs::to_big(&added)
                }
                None => limbs::to_big(&added) / (leading * k),
            });
        }
        for k in computed..self.length {
            q.push(q[self.length - 1 - k].clone());
        }
        Ok(Poly { low: self.low, coefficients: q })
    }

    fn steps(&self) -> Vec<RecurrenceTerm> {
        let from_u = self.u.iter().skip(1).map(|(&j, u)| (j, u * j));
        let constants = sum(from_u.chain(self.v.iter().map(|(&j, v)| (j + 1, v.clone()))));
        let mut backs: Vec<usize> = constants.keys().chain(self.u.keys().skip(1)).copied().collect();
        backs.sort_unstable();
        backs.dedup();
        let at = |p: &Sparse, j: usize| p.get(&j).cloned().unwrap_or_default();
        let step = |back| {
            let (constant, slope) = (at(&constants, back), at(&self.u, back));
            RecurrenceTerm { back, small: constant.to_i64().zip(slope.to_i64()), constant, slope }
        };
        backs.into_iter().map(step).collect()
    }
}

/// One term of the recurrence: `(constant - slope·k)·q[k - back]`.
struct RecurrenceTerm {
    back: usize,
    constant: BigInt,
    slope: BigInt,
    /// The constant and the slope again, where machine words hold them.
    small: Option<(i64, i64)>,
}

impl RecurrenceTerm {
    /// Puts its size at `k` in one of the two sums, by its sign. `earlier` is its coefficient of `Q`.
    fn add_at(&self, k: usize, earlier: &BigUint, added: &mut [u64], removed: &mut [u64]) {
        if let Some((constant, slope)) = self.small {
            let factor = i128::from(constant) - i128::from(slope) * k as i128;
            let (sum, size) = (if factor < 0 { removed } else { added }, factor.unsigned_abs());
            return limbs::add_big_product(sum, earlier, &[size as u64, (size >> 64) as u64]);
        }
        let (sign, size) = (&self.constant - &self.slope * k).into_parts();
        limbs::add_big_product(if sign == Sign::Minus { removed } else { added }, earlier, &size.to_u64_digits());
    }
}
