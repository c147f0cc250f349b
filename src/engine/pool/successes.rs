//! Like dice that are rolled once, and of which only the number that succeed matters.

use std::hash::{Hash, Hasher};

use num_bigint::BigUint;
use num_integer::Integer;

use super::dice::{DiceSet, DieKind, Face, Pool};
use super::wording;
use crate::engine::throw::{Cast, Throw};
use crate::exact::{Budget, DiceSource, Dist, Exhausted, cost};

/// Rolling and showing one die.
const DIE_WORK: u64 = 400;
const DIE_BYTES: u64 = 150;

/// A throw that shows its dice as a pool does, and costs far less to solve. All those of a line are of one set.
#[derive(Clone)]
pub struct Successes {
    pub(super) set: &'static DiceSet,
    pub(super) kind: DieKind,
    pub(super) dice: u8,
    /// One die for each face that succeeds.
    pub(super) good_faces: Pool,
}

impl Successes {
    fn key(&self) -> (DieKind, u8, Pool) {
        (self.kind, self.dice, self.good_faces)
    }

    fn is_good(&self, face: Face) -> bool {
        self.good_faces.count(face) > 0
    }
}

impl PartialEq for Successes {
    fn eq(&self, other: &Self) -> bool {
        self.key() == other.key()
    }
}

impl Eq for Successes {}

impl Hash for Successes {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.key().hash(hasher);
    }
}

impl Throw for Successes {
    type Reading = u8;
    type Plain = Self;
    type Memo = ();
    const IS_PLAIN: bool = true;

    fn odds(&self, (): &mut (), budget: &Budget) -> Result<Dist<u8>, Exhausted> {
        let sides = self.set.sides(self.kind);
        let good = sides.iter().filter(|&&face| self.is_good(face)).count();
        let [good, bad] = [good, sides.len() - good].map(|count| BigUint::from(count / good.gcd(&sides.len())));
        budget.spend(usize::from(self.dice) + 1, 10 * cost::add(8 * u64::from(self.dice)))?;
        let (mut weights, mut orders) = (Vec::new(), BigUint::from(1u8));
        for successes in 0..=self.dice {
            let failures = self.dice - successes;
            weights.push((successes, &orders * good.pow(successes.into()) * bad.pow(failures.into())));
            orders = orders * failures / (u32::from(successes) + 1);
        }
        Ok(Dist::weighted(weights))
    }

    fn roll(&self, dice: &mut dyn DiceSource, casts: &mut Vec<Cast<Self>>, budget: &Budget) -> Result<u8, Exhausted> {
        budget.spend(usize::from(self.dice) + 1, DIE_WORK)?;
        budget.hold(usize::from(self.dice) + 1, DIE_BYTES)?;
        let (mut pool, mut values) = (Pool::default(), Vec::new());
        for _ in 0..self.dice {
            let face = *dice.pick(self.set.sides(self.kind));
            pool = pool.with(face, 1);
            values.push(u8::from(self.is_good(face)));
        }
        let successes = values.iter().sum();
        casts.push(Cast { throw: self.clone(), values, dice: wording::dice(self.set, pool) });
        Ok(successes)
    }
}
