//! Values that remember the word which gave them.

use std::ops::RangeInclusive;

use crate::games::warmachine::edition::{EDITIONS, Edition};
use crate::line::{Cause, Item, Refusal, Span, either, quote};

/// The numbers that MAT, POW, DEF and their like may be.
pub const STATS: RangeInclusive<i32> = 0..=99;
pub const FOCUS: RangeInclusive<u8> = 0..=50;

#[derive(Debug, Clone)]
pub struct Given<T> {
    pub value: T,
    pub span: Span,
    pub spelled: String,
}

impl<T> Given<T> {
    pub fn by<M>(item: &Item<M>, value: T) -> Self {
        Self { value, span: item.span, spelled: item.spelled.clone() }
    }

    pub fn refuse(&self, cause: Cause, problem: impl AsRef<str>, fix: impl Into<String>) -> Refusal {
        cause.at(self.span, format!("{} {}", quote(&self.spelled), problem.as_ref()), fix)
    }

    pub fn conflict<U>(&self, earlier: &Given<U>) -> Refusal {
        if self.spelled == earlier.spelled {
            return self.refuse(Cause::Impossible, "is given twice.", "Keep one.");
        }
        self.refuse(Cause::Impossible, format!("conflicts with {}.", quote(&earlier.spelled)), "Keep one of them.")
    }
}

/// Fills a slot that only one word may fill.
pub fn give<T, M>(slot: &mut Option<Given<T>>, item: &Item<M>, value: T) -> Result<(), Refusal> {
    let given = Given::by(item, value);
    if let Some(earlier) = slot {
        return Err(given.conflict(earlier));
    }
    *slot = Some(given);
    Ok(())
}

pub fn value<T: Copy>(slot: &Option<Given<T>>) -> Option<T> {
    slot.as_ref().map(|given| given.value)
}

/// The item's first number, or 1 if it has none; refused outside `allowed`.
pub fn number<N, M>(item: &Item<M>, allowed: RangeInclusive<N>) -> Result<N, Refusal>
where
    N: TryFrom<i64> + PartialOrd + std::fmt::Display,
{
    item.within(item.numbers().next().unwrap_or(1), allowed)
}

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
