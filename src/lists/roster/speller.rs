//! Checks an importer's words against its game, each only once.

use std::collections::HashMap;

use crate::engine::Listing;
use crate::exact::Budget;
use crate::line::{Cause, Part, lex};
use crate::query::{Element, LinedUp, Lineup, Section};
use crate::units::ability::Role;

pub struct Speller<'a> {
    game: &'static Listing,
    edition: usize,
    budget: &'a Budget,
    verdicts: HashMap<(Role, String), bool>,
    spellings: HashMap<(Role, String), Option<String>>,
}

/// Whether the words of an attack and of a target are sound in `game`, though they may be only half a question. Either
/// may be empty.
fn is_sound(game: &'static Listing, edition: usize, sides: [&str; 2], budget: &Budget) -> bool {
    let Some(lexicons) = game.tables() else { return false };
    let read = |side: usize| {
        let words = lexicons[side].words(&(lexicons[0].shorthand)(&lex(sides[side]).ok()?.tokens, edition)).ok()?;
        Some((!words.is_empty()).then(|| Section::of(words.into_iter().map(Element::Word))))
    };
    let Some((attack, target)) = read(0).zip(read(1)) else { return false };
    let lineup =
        Lineup { attacks: Vec::from_iter(attack.map(LinedUp::of)), target, ..Lineup::empty(&game.dialect, edition) };
    (game.check)(&lineup, budget).err().is_none_or(|refusal| refusal.cause == Cause::Incomplete)
}

impl<'a> Speller<'a> {
    /// `stored` is the game and edition, as a list has them.
    pub fn new(game: &'static Listing, stored: &str, budget: &'a Budget) -> Self {
        let edition = game.dialect.edition_in(stored).unwrap_or(0);
        Self { game, edition, budget, verdicts: HashMap::new(), spellings: HashMap::new() }
    }

    /// Whether `words` are sound on one side.
    pub fn reads(&mut self, role: Role, words: &str) -> bool {
        let is_plain = words.chars().all(|c| c.is_ascii_alphanumeric() || " ,+-/".contains(c));
        let sides = if role == Role::Attacker { [words, ""] } else { ["", words] };
        let verdict = || is_plain && is_sound(self.game, self.edition, sides, self.budget);
        *self.verdicts.entry((role, words.to_owned())).or_insert_with(verdict)
    }

    /// How one side's `word` is stored, if the edition has it.
    pub fn spelling(&mut self, role: Role, word: &str) -> Option<String> {
        let key = (role, word.to_owned());
        if let Some(known) = self.spellings.get(&key) {
            return known.clone();
        }
        let part = if role == Role::Attacker { Part::Attack } else { Part::Target };
        let spelled = self.game.word(part, word).map(|word| word.to_string());
        let spelled = spelled.filter(|spelled| role == Role::Target || self.reads(role, spelled));
        self.spellings.entry(key).or_insert(spelled).clone()
    }
}
