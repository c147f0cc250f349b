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
    pub reach: Option<Reach>,
    /// Each is a fact that is assumed, and the word that says otherwise.
    pub movement: Option<[Word; 2]>,
    pub charge: Option<[Word; 2]>,
    pub hazard: Option<Hazard>,
    /// Of a target.
    pub models: Word,
    pub wounds: Word,
    pub wounds_left: Word,
    pub wounds_lost: Word,
    pub cover: Word,
    /// The keywords that a word of an attack needs in its target, or that a word of a target gives it.
    pub keywords_in: fn(&Word) -> Vec<&'static str>,
}

/// For a game whose weapons mind how far their target is.
pub struct Reach {
    /// Beside a unit, the distance to its target.
    pub distance: Word,
    /// Half range, which is assumed, and the word that says otherwise.
    pub range: [Word; 2],
}

pub struct Hazard {
    /// That of a weapon which may harm its bearer.
    pub word: Word,
    /// For an edition: the highest roll that fails its test, and what that costs.
    pub test: fn(usize) -> (u32, String),
}

impl Datasheet {
    pub fn is_distance(&self, word: &Word) -> bool {
        self.reach.as_ref().is_some_and(|reach| word.is_like(&reach.distance))
    }

    pub fn is_hazardous(&self, word: &Word) -> bool {
        self.hazard.as_ref().is_some_and(|hazard| *word == hazard.word)
    }

    pub fn is_melee(&self, words: &[Word]) -> bool {
        words.iter().any(|word| self.melee_signs.iter().any(|sign| sign.is_like(word)))
    }

    pub fn facts(&self) -> impl Iterator<Item = &[Word; 2]> {
        self.reach.iter().map(|reach| &reach.range).chain(&self.movement).chain(&self.charge)
    }

    pub fn is_fact(&self, word: &Word) -> bool {
        self.facts().any(|pair| pair.contains(word))
    }
}
