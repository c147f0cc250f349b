//! The numbers that a line may give, and the words that an edition lacks.

use std::ops::RangeInclusive;

use crate::games::warmachine::data::edition::{EDITIONS, Edition};
use crate::line::{Cause, Item, Refusal, either};

pub const MOST_ATTACKS: u32 = 1_000;
/// The numbers that MAT, POW, DEF and their like may be.
pub const STATS: RangeInclusive<i32> = 0..=99;
pub const FOCUS: RangeInclusive<u8> = 0..=50;

/// The second number of `arm 18+2`, or 0.
pub fn addition<M>(item: &Item<M>) -> Result<i32, Refusal> {
    item.within(item.numbers().nth(1).unwrap_or(0), STATS)
}

/// Refuses a word that `edition` lacks, and names the editions that have it.
pub fn require<M>(item: &Item<M>, edition: &Edition, is_in: impl Fn(&Edition) -> bool) -> Result<(), Refusal> {
    if is_in(edition) {
        return Ok(());
    }
    let others = EDITIONS.iter().filter(|other| is_in(other)).map(|other| other.name.to_lowercase());
    let fix = format!("Remove it, or put {} after `warmachine`.", either(others));
    Err(item.refuse(Cause::Impossible, format!("is not a rule in {}.", edition.name), fix))
}
