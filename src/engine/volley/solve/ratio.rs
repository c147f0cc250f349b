//! Exact numbers whose denominators are made of twos and threes, as all those of d3 and d6 are.
//! Sums then need no gcd: two denominators are aligned by their exponents.

use std::cmp::Ordering;
use std::rc::Rc;

use num_bigint::BigUint;
use num_traits::{One, ToPrimitive, Zero};

use crate::exact::{Budget, Dist, Exhausted, Fraction, cost, fraction};

/// The highest power of three that fits a machine word.
const THREES_PER_WORD: u64 = 40;

/// `2^twos · 3^threes`.
#[derive(Clone, Copy, Default, PartialEq)]
struct Denominator {
    twos: u64,
    threes: u64,
}

impl Denominator {
    /// `denominator` has no other primes.
    fn of(denominator: &BigUint) -> Self {
        let twos = denominator.trailing_zeros().unwrap_or(0);
        let (mut rest, mut threes) = (denominator >> twos, 0);
        while rest.bits() > 64 {
            rest /= 3u64.pow(THREES_PER_WORD as u32);
            threes += THREES_PER_WORD;
        }
        let last = rest.iter_u64_digits().next().unwrap_or(1);
        debug_assert_eq!(last, 3u64.pow(last.ilog(3)));
        Self { twos, threes: threes + u64::from(last.ilog(3)) }
    }

    fn bits(self) -> u64 {
        self.twos + self.threes * 8 / 5
    }

    fn lcm(self, other: Self) -> Self {
        Self { twos: self.twos.max(other.twos), threes: self.threes.max(other.threes) }
    }
}

/// A number that is not negative.
#[derive(Clone, Default)]
pub struct Ratio {
    weight: BigUint,
    scale: Denominator,
}

impl From<u32> for Ratio {
    fn from(whole: u32) -> Self {
        Self { weight: whole.into(), scale: Denominator::default() }
    }
}

impl Ratio {
    pub fn mean<T: Ord + Clone>(dist: &Dist<T>, value: impl Fn(&T) -> u32) -> Self {
        let weight = dist.iter().map(|(outcome, weight)| weight * value(outcome)).sum();
        Self { weight, scale: Denominator::of(dist.denominator()) }
    }

    pub fn is_zero(&self) -> bool {
        self.weight.is_zero()
    }

    /// For display only.
    pub fn approximately(&self) -> f64 {
        let dropped = self.weight.bits().saturating_sub(64);
        let leading = (&self.weight >> dropped).to_f64().unwrap_or(0.0);
        leading * (dropped as f64 - self.scale.twos as f64 - self.scale.threes as f64 * 3f64.log2()).exp2()
    }

    /// A copy that takes no more than [`Self::bytes`]. A sum that grew in place may hold twice that.
    pub fn compacted(&self) -> Self {
        self.clone()
    }

    /// With half as much again for the digits: long numbers of many lengths leave gaps in the heap.
    pub fn bytes(&self) -> u64 {
        cost::bytes(self.weight.bits() * 3 / 2)
    }

    /// The same number over `scale`, which its own divides.
    fn widen(&mut self, scale: Denominator, budget: &Budget) -> Result<(), Exhausted> {
        if self.scale != scale && !self.weight.is_zero() {
            let mut threes = scale.threes - self.scale.threes;
            budget.spend(2 + (threes / THREES_PER_WORD) as usize, cost::add(scale.bits()))?;
            while threes > 0 {
                let step = threes.min(THREES_PER_WORD);
                self.weight *= 3u64.pow(step as u32);
                threes -= step;
            }
            self.weight <<= scale.twos - self.scale.twos;
        }
        self.scale = scale;
        Ok(())
    }

    pub fn add(&mut self, mut other: Self, budget: &Budget) -> Result<(), Exhausted> {
        if self.weight.is_zero() {
            *self = other;
        } else if !other.weight.is_zero() {
            let scale = self.scale.lcm(other.scale);
            self.widen(scale, budget)?;
            other.widen(scale, budget)?;
            budget.spend(1, cost::add(scale.bits()))?;
            self.weight += other.weight;
        }
        Ok(())
    }

    pub fn times(&self, other: &Self, budget: &Budget) -> Result<Self, Exhausted> {
        budget.spend(1, cost::multiply(self.weight.bits(), other.weight.bits()))?;
        let scale =
            Denominator { twos: self.scale.twos + other.scale.twos, threes: self.scale.threes + other.scale.threes };
        Ok(Self { weight: &self.weight * &other.weight, scale })
    }

    pub fn add_product(&mut self, a: &Self, b: &Self, budget: &Budget) -> Result<(), Exhausted> {
        self.add(a.times(b, budget)?, budget)
    }

    pub fn compare(&self, other: &Self, budget: &Budget) -> Result<Ordering, Exhausted> {
        let scale = self.scale.lcm(other.scale);
        budget.spend(3, cost::add(scale.bits()))?;
        let (mut ours, mut theirs) = (self.clone(), other.clone());
        ours.widen(scale, budget)?;
        theirs.widen(scale, budget)?;
        Ok(ours.weight.cmp(&theirs.weight))
    }

    /// `self - less`, which is not negative.
    pub fn minus(mut self, mut less: Self, budget: &Budget) -> Result<Self, Exhausted> {
        let scale = self.scale.lcm(less.scale);
        self.widen(scale, budget)?;
        less.widen(scale, budget)?;
        self.weight -= less.weight;
        Ok(self)
    }

    pub fn fraction(&self, budget: &Budget) -> Result<Fraction, Exhausted> {
        budget.spend(16, cost::multiply(self.scale.bits(), self.scale.bits()))?;
        let mut one = Self { weight: BigUint::one(), scale: Denominator::default() };
        one.widen(self.scale, budget)?;
        Ok(fraction(self.weight.clone(), &one.weight))
    }

    /// `chances` sum to one.
    pub fn distribution(mut chances: Vec<(u32, Self)>, budget: &Budget) -> Result<Dist<u32>, Exhausted> {
        let scale = chances.iter().fold(Denominator::default(), |scale, (_, chance)| scale.lcm(chance.scale));
        budget.hold(chances.len(), cost::bytes(scale.bits()))?;
        chances.iter_mut().try_for_each(|(_, chance)| chance.widen(scale, budget))?;
        Ok(Dist::weighted(chances.into_iter().map(|(outcome, chance)| (outcome, chance.weight))))
    }
}

/// A distribution in the form in which many positions share it.
pub struct Chances<T> {
    pub outcomes: Vec<T>,
    pub chances: Rc<[Ratio]>,
}

impl<T: Ord + Clone> Chances<T> {
    pub fn of(dist: &Dist<T>, budget: &Budget) -> Result<Rc<Self>, Exhausted> {
        budget.spend(dist.len(), 3 * cost::add(dist.bits()))?;
        budget.spend(4, cost::multiply(dist.bits(), dist.bits()))?;
        budget.hold(dist.len(), cost::bytes(dist.bits()) + size_of::<T>() as u64)?;
        let scale = Denominator::of(dist.denominator());
        let chances = dist.iter().map(|(_, weight)| Ratio { weight: weight.clone(), scale }).collect();
        Ok(Rc::new(Self { outcomes: dist.outcomes().cloned().collect(), chances }))
    }
}
