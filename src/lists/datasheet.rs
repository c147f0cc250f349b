//! The words by which a game of squads says how a unit stands. Each stands for any that is like it.

use crate::line::Word;

pub struct Datasheet {
    /// Of an attack: how many it makes, and the other numbers that each copy of a weapon adds to that.
    pub attacks: Word,
    pub more_attacks: Vec<Word>,
    /// Those that add attacks to each copy by the size of the target.
    pub scaled_attacks: Vec<Word>,
    /// Any of these makes it a melee attack.
    pub melee_signs: Vec<Word>,
    /// Beside a unit, the distance to its target.
    pub distance: Word,
    /// Each is a fact that is assumed, and the word that says otherwise.
    pub range: [Word; 2],
    pub movement: [Word; 2],
    pub charge: [Word; 2],
    /// A weapon that may harm its bearer; and for an edition, the highest roll that fails its test, and what that costs.
    pub hazardous: Word,
    pub hazard: fn(usize) -> (u32, String),
    /// Of a target.
    pub models: Word,
    pub wounds: Word,
    pub wounds_left: Word,
    pub wounds_lost: Word,
    pub cover: Word,
    /// The keywords that a word of an attack needs in its target, or that a word of a target gives it.
    pub keywords_in: fn(&Word) -> Vec<&'static str>,
}

impl Datasheet {
    pub fn is_melee(&self, words: &[Word]) -> bool {
        words.iter().any(|word| self.melee_signs.iter().any(|sign| sign.is_like(word)))
    }

    pub fn facts(&self) -> [&[Word; 2]; 3] {
        [&self.range, &self.movement, &self.charge]
    }

    pub fn is_fact(&self, word: &Word) -> bool {
        self.facts().iter().any(|pair| pair.contains(word))
    }
}
