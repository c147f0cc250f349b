//! What a barrage is played for, when that is more than its own goal.

use crate::exact::{Dist, Exhausted, Fraction};

pub trait Stakes {
    /// What comes of leaving the unit at `lost`. The barrage's attacker wants the most of the first score on average, and
    /// then of the second. Only d3s and d6s decide them.
    fn scores(&self, lost: u32) -> Result<Dist<[u32; 2]>, Exhausted>;

    /// What a player is told that a mean of the first score is worth.
    fn value(&self, score: Fraction) -> Fraction;
}
