//! A word with what it means to its game.

use std::fmt::Display;
use std::ops::{Deref, RangeInclusive};

use super::refusal::{Cause, Refusal, Remedy, quote};
use super::word::Word;

const MOST_LOST: i64 = 100;

#[derive(Debug, Clone)]
pub struct Item<M> {
    pub meaning: M,
    pub word: Word,
    /// Its canonical spelling.
    pub spelled: String,
    /// How many words of the line come before it.
    pub place: usize,
}

impl<M> Deref for Item<M> {
    type Target = Word;

    fn deref(&self) -> &Word {
        &self.word
    }
}

impl<M> Item<M> {
    /// The same typed word, as another vocabulary means it.
    pub fn meaning_instead<N>(&self, meaning: N) -> Item<N> {
        Item { meaning, word: self.word.clone(), spelled: self.spelled.clone(), place: self.place }
    }

    /// The item's first number, or 1 if it has none; refused outside `allowed`.
    pub fn number<N>(&self, allowed: RangeInclusive<N>) -> Result<N, Refusal>
    where
        N: TryFrom<i64> + TryInto<i64> + Copy + PartialOrd + Display,
    {
        self.within(self.numbers().next().unwrap_or(1), allowed)
    }

    /// `number`, which is one of this item's; refused outside `allowed`.
    pub fn within<N>(&self, number: i64, allowed: RangeInclusive<N>) -> Result<N, Refusal>
    where
        N: TryFrom<i64> + TryInto<i64> + Copy + PartialOrd + Display,
    {
        N::try_from(number).ok().filter(|number| allowed.contains(number)).ok_or_else(|| {
            let fix = format!("Use a number from {} to {}.", allowed.start(), allowed.end());
            let [least, most] = [*allowed.start(), *allowed.end()].map(|end| end.try_into().unwrap_or(i64::MAX));
            let nearest = if number > most { most } else { least };
            self.refuse(Cause::PastLimit, "is out of range.", fix).remedied_by(Remedy::Renumber(number, nearest))
        })
    }

    /// The 1 of `2 hull of 3`, or 0 for a word with one number.
    pub fn lost_of_full(&self) -> Result<u8, Refusal> {
        let [left, full] = self.numbers().collect::<Vec<_>>()[..] else { return Ok(0) };
        Ok((self.within(full, left..=left + MOST_LOST)? - left) as u8)
    }

    /// A refusal that points at this item and opens with it: "`trc` {problem}".
    pub fn refuse(&self, cause: Cause, problem: impl AsRef<str>, fix: impl Into<String>) -> Refusal {
        cause.at(self.span, format!("{} {}", quote(&self.spelled), problem.as_ref()), fix)
    }
}
