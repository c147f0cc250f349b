//! What the engine needs of any throw. A game implements `PlainThrow` or `Sequence`, never this.

use std::hash::Hash;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use crate::exact::{Budget, DiceSource, Dist, Exhausted};
use crate::report::RolledDie;

pub trait Throw: Clone + Eq + Hash + Send + Sync {
    /// All that the rules take from the dice.
    type Reading: Clone + Ord + Send + Sync;
    /// The plain throws that it is made of.
    type Plain;
    /// What is worth remembering from one throw's odds for the next.
    type Memo: Default;
    const IS_PLAIN: bool;

    fn odds(&self, memo: &mut Self::Memo, budget: &Budget) -> Result<Dist<Self::Reading>, Exhausted>;

    /// Rolls it, and adds each plain throw to `casts`.
    fn roll(
        &self,
        dice: &mut dyn DiceSource,
        casts: &mut Vec<Cast<Self::Plain>>,
        budget: &Budget,
    ) -> Result<Self::Reading, Exhausted>;
}

/// One plain throw as it fell.
pub struct Cast<T> {
    pub throw: T,
    /// What each die came to, in the order rolled.
    pub values: Vec<u8>,
    /// The dice to show, those that were rerolled included.
    pub dice: Vec<RolledDie>,
}

/// The odds of throws, each worked out once.
pub struct KnownOdds<T: Throw> {
    odds: IndexMap<T, Dist<T::Reading>, FxBuildHasher>,
    memo: T::Memo,
}

impl<T: Throw> Default for KnownOdds<T> {
    fn default() -> Self {
        Self { odds: IndexMap::default(), memo: T::Memo::default() }
    }
}

impl<T: Throw> KnownOdds<T> {
    /// The odds of `throw`, with its place among the throws met so far.
    pub fn find(&mut self, throw: &T, budget: &Budget) -> Result<(usize, &Dist<T::Reading>), Exhausted> {
        let place = match self.odds.get_index_of(throw) {
            Some(place) => place,
            None => {
                let odds = throw.odds(&mut self.memo, budget)?;
                let bytes = odds.bytes() + (odds.len() * size_of::<T::Reading>() + 2 * size_of::<T>()) as u64;
                budget.hold(1, bytes)?;
                self.odds.insert_full(throw.clone(), odds).0
            }
        };
        Ok((place, &self.odds[place]))
    }

    /// In the order of their places.
    pub fn all(&self) -> impl Iterator<Item = &Dist<T::Reading>> {
        self.odds.values()
    }
}
