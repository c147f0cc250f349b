//! What a line may say only once: a stat, and an ability that does not stack.
//!
//! The rule is the same in every game. A word that comes from a preset or a unit gives way to one that is typed beside it.
//! Otherwise a stat may be said again only with the same value, and an ability not at all.

use std::fmt::Display;
use std::ops::RangeInclusive;

use super::item::Item;
use super::refusal::{Cause, Refusal, Remedy, quote};
use super::span::Span;
use super::word::Source;

/// A value with the word that gave it.
#[derive(Debug, Clone)]
pub struct Given<T> {
    pub value: T,
    pub span: Span,
    pub spelled: String,
    source: Source,
    place: usize,
}

impl<T> Given<T> {
    pub fn by<M>(item: &Item<M>, value: T) -> Self {
        Self { value, span: item.span, spelled: item.spelled.clone(), source: item.source, place: item.place }
    }

    /// The word alone.
    pub fn word(&self) -> Given<()> {
        Given { value: (), span: self.span, spelled: self.spelled.clone(), source: self.source, place: self.place }
    }

    /// A refusal that points at the word and opens with it: "`trc` {problem}".
    pub fn refuse(&self, cause: Cause, problem: impl AsRef<str>, fix: impl Into<String>) -> Refusal {
        cause.at(self.span, format!("{} {}", quote(&self.spelled), problem.as_ref()), fix)
    }

    /// The refusal of two words that cannot both stand. If they have different sources, the one that gives way is dropped
    /// and the line is resolved again.
    pub fn conflict<U>(&self, earlier: &Given<U>) -> Refusal {
        let mut refusal = if self.spelled == earlier.spelled {
            self.refuse(Cause::Impossible, "is there twice, and does not stack.", "Keep one.")
        } else {
            let fix = "Keep one of them; `then` goes between attacks, and `vs` before the target.";
            self.refuse(Cause::Impossible, format!("conflicts with {}.", quote(&earlier.spelled)), fix)
        };
        if self.source != earlier.source {
            refusal.overridden = Some(if self.source > earlier.source { self.place } else { earlier.place });
        }
        refusal
    }
}

/// A stat that a line may give, such as a target's hull.
#[derive(Debug, Clone)]
pub struct Stat<T>(Option<Given<T>>);

impl<T> Default for Stat<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T: Copy + PartialEq> Stat<T> {
    pub fn give<M>(&mut self, item: &Item<M>, value: T) -> Result<(), Refusal> {
        match &self.0 {
            None => self.0 = Some(Given::by(item, value)),
            Some(earlier) if earlier.value == value => {}
            Some(earlier) => return Err(Given::by(item, value).conflict(earlier)),
        }
        Ok(())
    }

    /// Gives it the item's number, which is refused outside `allowed`.
    pub fn give_number<M>(&mut self, item: &Item<M>, allowed: RangeInclusive<T>) -> Result<(), Refusal>
    where
        T: TryFrom<i64> + TryInto<i64> + PartialOrd + Display,
    {
        self.give(item, item.number(allowed)?)
    }

    pub fn get(&self) -> Option<T> {
        self.0.as_ref().map(|given| given.value)
    }

    pub fn given(&self) -> Option<&Given<T>> {
        self.0.as_ref()
    }

    pub fn is_given(&self) -> bool {
        self.0.is_some()
    }
}

/// The number of each word that a section gives, for a game most of whose words are stats. A word with none has 1.
pub struct Stats<W>(Vec<(W, Stat<u8>)>);

impl<W> Default for Stats<W> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<W: Copy + PartialEq> Stats<W> {
    pub fn give(&mut self, item: &Item<W>, allowed: RangeInclusive<u8>) -> Result<(), Refusal> {
        let place = self.0.iter().position(|(word, _)| *word == item.meaning).unwrap_or_else(|| {
            self.0.push((item.meaning, Stat::default()));
            self.0.len() - 1
        });
        self.0[place].1.give_number(item, allowed)
    }

    pub fn given(&self, wanted: W) -> Option<&Given<u8>> {
        self.0.iter().find(|(word, _)| *word == wanted)?.1.given()
    }

    pub fn get(&self, word: W) -> Option<u8> {
        self.given(word).map(|given| given.value)
    }

    pub fn has(&self, word: W) -> bool {
        self.given(word).is_some()
    }

    /// Zero if the word is not given.
    pub fn count(&self, word: W) -> u8 {
        self.get(word).unwrap_or(0)
    }
}

/// Cards, skills or powers, none of which may be there twice.
#[derive(Debug, Clone)]
pub struct Abilities<T>(Vec<Given<T>>);

impl<T> Default for Abilities<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T: Copy> Abilities<T> {
    pub fn add<M>(&mut self, item: &Item<M>, ability: T) -> Result<(), Refusal>
    where
        T: PartialEq,
    {
        self.add_unless(item, ability, |earlier| earlier == ability)
    }

    /// As [`Self::add`], where the game says which earlier abilities this one repeats.
    pub fn add_unless<M>(&mut self, item: &Item<M>, ability: T, repeats: impl Fn(T) -> bool) -> Result<(), Refusal> {
        let given = Given::by(item, ability);
        if let Some(earlier) = self.0.iter().find(|earlier| repeats(earlier.value)) {
            return Err(given.conflict(earlier));
        }
        self.0.push(given);
        Ok(())
    }

    /// In the order typed.
    pub fn given(&self) -> &[Given<T>] {
        &self.0
    }

    pub fn values(&self) -> impl Iterator<Item = T> + Clone {
        self.0.iter().map(|given| given.value)
    }
}

/// The refusal of a line that lacks a stat: "The target has no DEF. Add something like `vs def 13`." Such a line can still
/// be saved as a preset.
pub fn missing(span: Span, owner: &str, stat: &str, example: &str) -> Refusal {
    let refusal =
        Cause::Incomplete.at(span, format!("{owner} has no {stat}."), format!("Add something like `{example}`."));
    refusal.remedied_by(Remedy::Add(example.to_owned()))
}
