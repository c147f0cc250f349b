//! All the abilities of a list, as words, ready to be found by name.

use super::ability::Ability;
use super::index::{Fit, NameIndex};
use super::stored::{Adjustment, Army};
use super::unit::Speller;
use crate::line::{Lexicons, Refusal, Token, Word};

/// What an answer calls the words that a player has added for one phase or one kind of target.
pub const ADJUSTMENT: &str = "its adjustment";

#[derive(Debug)]
pub struct Rulebook {
    pub entries: Vec<Entry>,
    /// The names of the abilities, and of those that have modes.
    names: Vec<String>,
    index: NameIndex,
}

#[derive(Debug)]
pub struct Entry {
    /// The place of the unit that has it. A rule of the army has none.
    pub owner: Option<usize>,
    pub ability: Ability<Word>,
}

impl Rulebook {
    pub fn read(army: &Army, lexicons: Lexicons, edition: usize) -> Result<Self, Refusal> {
        let speller = Speller { owner: &army.name, lexicons, edition };
        let scoped = |adjustments: [&Adjustment; 2]| {
            Ability::new(ADJUSTMENT, adjustments.into_iter().flat_map(|it| it.scoped.clone()).collect())
        };
        let mut entries = Vec::new();
        let mut enter =
            |owner: Option<usize>, Ability { name, mode_of, effects, is_once_a_battle }: &Ability<String>| {
                let effects: Vec<_> = effects.iter().map(|effect| speller.effect(effect)).collect::<Result<_, _>>()?;
                let ability = Ability {
                    mode_of: mode_of.clone(),
                    is_once_a_battle: *is_once_a_battle,
                    ..Ability::new(name, effects)
                };
                entries.push(Entry { owner, ability });
                Ok::<_, Refusal>(())
            };
        for (place, unit) in army.units.iter().enumerate() {
            unit.abilities.iter().try_for_each(|ability| enter(Some(place), ability))?;
            enter(Some(place), &scoped([&army.adjustment, &unit.adjustment]))?;
        }
        army.abilities.iter().try_for_each(|ability| enter(None, ability))?;

        let mut names: Vec<String> = Vec::new();
        for name in entries.iter().flat_map(|entry| [&entry.ability.name, &entry.ability.mode_of]) {
            names.extend((!name.is_empty() && name != ADJUSTMENT && !names.contains(name)).then(|| name.clone()));
        }
        let index = NameIndex::with_parts(names.iter().map(String::as_str).zip(0..));
        Ok(Self { entries, names, index })
    }

    /// Those that the unit at `place` has, or can gain by.
    pub fn within_reach(&self, place: usize) -> impl Iterator<Item = &Entry> {
        self.entries.iter().filter(move |entry| entry.owner == Some(place) || entry.ability.is_shared())
    }

    /// Each name that stands from `at` on, whole or by its start or its end: where it ends, and how well it fits.
    pub fn named_at(&self, tokens: &[Token], at: usize) -> impl Iterator<Item = (usize, Fit, &str)> {
        let named = self.index.at(tokens, at).into_iter().filter(|named| named.fit != Fit::Middle);
        named.map(|named| (named.end, named.fit, self.names[named.place].as_str()))
    }
}
