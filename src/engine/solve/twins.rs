//! Pools that need to be solved only once.
//!
//! Many positions open the same pool, and differ in what its endings do not care about: in the last attack of a line,
//! whether a token is ready or exhausted, say. If the endings score the same, so does the pool, by the same play. Such
//! positions are *twins*.

use std::hash::Hash;

use rustc_hash::FxHashMap;

use crate::engine::pool::Stage;
use crate::exact::{Budget, Exhausted, MILLISECOND};

/// Twins lie close together in a line, so little is lost by forgetting.
const MOST_BYTES: u64 = 8 << 20;
const ENTRY_BYTES: u64 = 150;
const MOST_OPTIONAL_WORK: u64 = 100 * MILLISECOND;

/// How much of the work on a line's pools is foreseen. Twins may save half, but optional work is not begun in that hope.
pub fn least_of(pool_work: u64) -> u64 {
    pool_work - pool_work.saturating_sub(MOST_OPTIONAL_WORK) / 2
}

/// For each stage, the place of the first that is played alike.
pub fn first_alike<'a>(stages: impl Iterator<Item = &'a Stage>) -> Vec<usize> {
    let mut firsts = FxHashMap::default();
    let first = |(place, stage): (usize, &'a Stage)| match stage.outline() {
        Some(outline) => *firsts.entry(outline).or_insert(place),
        None => place,
    };
    stages.enumerate().map(first).collect()
}

/// What was worked out lately.
pub struct Recent<K, V> {
    known: FxHashMap<K, V>,
    bytes: u64,
    bytes_claimed: u64,
}

impl<K: Eq + Hash, V> Recent<K, V> {
    pub fn new() -> Self {
        Self { known: FxHashMap::default(), bytes: 0, bytes_claimed: 0 }
    }

    pub fn get(&self, key: &K) -> Option<&V> {
        self.known.get(key)
    }

    /// Remembers an entry that takes so many `bytes`.
    pub fn insert(&mut self, key: K, value: V, bytes: u64, budget: &Budget) -> Result<(), Exhausted> {
        if self.bytes > MOST_BYTES {
            self.known.clear();
            self.bytes = 0;
        }
        self.bytes += ENTRY_BYTES + bytes;
        if self.bytes > self.bytes_claimed {
            budget.hold(1, self.bytes - self.bytes_claimed)?;
            self.bytes_claimed = self.bytes;
        }
        self.known.insert(key, value);
        Ok(())
    }
}
