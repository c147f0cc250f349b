//! Dense polynomials with big coefficients: the working form of a distribution over numbers.

use num_bigint::BigUint;
use num_traits::{One, ToPrimitive, Zero};

use super::budget::{Budget, Exhausted, cost};
use super::dist::Dist;

/// `Σ coefficients[i] · x^(low + i)`.
#[derive(Debug, Clone, Default)]
pub struct Poly {
    pub low: i64,
    pub coefficients: Vec<BigUint>,
}

/// A stretch of equal coefficients. Multiplying by one is a sliding sum, whatever its length.
struct Plateau<'a> {
    start: usize,
    length: usize,
    weight: &'a BigUint,
}

impl Poly {
    pub fn from_dist(dist: &Dist, budget: &Budget) -> Result<Self, Exhausted> {
        budget.hold(dist.span(), cost::bytes(dist.bits()))?;
        budget.spend(dist.span(), 2 * cost::add(dist.bits()))?;
        let low = *dist.lowest();
        let mut coefficients = vec![BigUint::zero(); dist.span()];
        for (outcome, weight) in dist.iter() {
            coefficients[(outcome - low) as usize].clone_from(weight);
        }
        Ok(Self { low, coefficients })
    }

    pub fn into_dist(self) -> Dist {
        Dist::weighted((self.low..).zip(self.coefficients))
    }

    pub fn len(&self) -> usize {
        self.coefficients.len()
    }

    pub fn bits(&self) -> u64 {
        self.coefficients.iter().map(BigUint::bits).max().unwrap_or(0)
    }

    /// Makes room for the exponents `low..low + length` and returns their coefficients.
    fn cover(&mut self, low: i64, length: usize) -> &mut [BigUint] {
        if self.coefficients.is_empty() {
            self.low = low;
        }
        if low < self.low {
            let zeros = std::iter::repeat_n(BigUint::zero(), (self.low - low) as usize);
            self.coefficients.splice(..0, zeros);
            self.low = low;
        }
        let start = (low - self.low) as usize;
        if self.len() < start + length {
            self.coefficients.resize(start + length, BigUint::zero());
        }
        &mut self.coefficients[start..start + length]
    }

    pub fn add_term(&mut self, exponent: i64, weight: &BigUint) {
        self.cover(exponent, 1)[0] += weight;
    }

    /// Adds `other · factor · x^shift`.
    pub fn add_scaled(&mut self, other: &Self, shift: i64, factor: &BigUint) {
        if other.coefficients.is_empty() {
            return;
        }
        let mut scratch = BigUint::zero();
        let targets = self.cover(other.low + shift, other.len());
        for (target, weight) in targets.iter_mut().zip(&other.coefficients) {
            add_product(target, weight, factor, &mut scratch);
        }
    }

    /// No coefficient of `other` may pass this one's.
    pub fn minus(mut self, other: &Self) -> Self {
        if !other.coefficients.is_empty() {
            let targets = self.cover(other.low, other.len());
            targets.iter_mut().zip(&other.coefficients).for_each(|(target, weight)| *target -= weight);
        }
        self
    }

    fn runs(&self) -> Vec<Plateau<'_>> {
        let mut start = 0;
        let runs = self.coefficients.chunk_by(|a, b| a == b).map(|equal| {
            start += equal.len();
            Plateau { start: start - equal.len(), length: equal.len(), weight: &equal[0] }
        });
        runs.filter(|run| !run.weight.is_zero()).collect()
    }

    pub fn run_count(&self) -> usize {
        self.runs().len()
    }

    /// The product. It is quickest when `other` is the one with fewer runs.
    pub fn times(&self, other: &Self, budget: &Budget) -> Result<Self, Exhausted> {
        if self.coefficients.is_empty() || other.coefficients.is_empty() {
            return Ok(Self::default());
        }
        let (runs, length) = (other.runs(), self.len() + other.len() - 1);
        let (bits, other_bits) = (self.bits(), other.bits());
        let steps = runs.len().saturating_mul(self.len()) + other.len();
        budget.spend(steps, cost::multiply(bits, other_bits) + cost::add(bits))?;
        budget.scratch(|| budget.hold(length, cost::bytes(bits + other_bits)))?;

        let mut product = vec![BigUint::zero(); length];
        let mut scratch = BigUint::zero();
        for run in runs {
            let targets = &mut product[run.start..][..self.len() + run.length - 1];
            if run.length == 1 {
                for (target, weight) in targets.iter_mut().zip(&self.coefficients) {
                    add_product(target, weight, run.weight, &mut scratch);
                }
                continue;
            }
            let mut window = BigUint::zero();
            for (index, target) in targets.iter_mut().enumerate() {
                if let Some(entering) = self.coefficients.get(index) {
                    window += entering;
                }
                if let Some(leaving) = index.checked_sub(run.length) {
                    window -= &self.coefficients[leaving];
                }
                add_product(target, &window, run.weight, &mut scratch);
            }
        }
        Ok(Self { low: self.low + other.low, coefficients: product })
    }
}

/// `total += value · factor`, through `scratch` so that a small factor allocates nothing.
fn add_product(total: &mut BigUint, value: &BigUint, factor: &BigUint, scratch: &mut BigUint) {
    if factor.is_one() {
        *total += value;
    } else if let Some(small) = factor.to_u64() {
        scratch.clone_from(value);
        *scratch *= small;
        *total += &*scratch;
    } else {
        *total += value * factor;
    }
}
