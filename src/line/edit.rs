//! Changes to the words of a line, by which a game says what else the player may have meant.

use super::item::Item;
use super::refusal::quote;
use super::word::Word;

#[derive(Debug, Clone)]
pub struct Edit {
    pub old: Word,
    /// `None` takes the word out.
    pub new: Option<Word>,
    /// How many times as often its attack is then made.
    pub repeats: u32,
}

impl Edit {
    pub fn replacing(old: &Word, new: Word) -> Self {
        Self { old: old.clone(), new: Some(new), repeats: 1 }
    }

    pub fn removing(old: &Word) -> Self {
        Self { old: old.clone(), new: None, repeats: 1 }
    }

    /// Makes `old` a word like `example`, which is in the same table.
    pub fn into_like(old: &Word, example: &str) -> Self {
        Self::replacing(old, old.becoming(&old.lexicon().example(example)))
    }
}

/// Words that the manual's language takes in one way, and that a player may have meant in another.
#[derive(Debug, Clone)]
pub struct LookAlike {
    /// What makes the other meaning.
    pub edits: Vec<Edit>,
    /// Says which way they were taken, unless the answer does so anyway.
    pub note: Option<String>,
}

impl LookAlike {
    pub fn noted(edits: impl IntoIterator<Item = Edit>, note: impl Into<String>) -> Self {
        Self { edits: edits.into_iter().collect(), note: Some(note.into()) }
    }

    /// Players often follow a card with what it does, as in `ltt reroll 1 red`. `may_restate` is given the card's word
    /// and the next.
    pub fn glosses<M>(items: &[Item<M>], may_restate: impl Fn(&M, &M) -> bool) -> Vec<Self> {
        let pairs = items.windows(2).filter(|pair| may_restate(&pair[0].meaning, &pair[1].meaning));
        let gloss = |pair: &[Item<M>]| {
            let note =
                format!("{} is counted on top of what {} does.", quote(&pair[1].spelled), quote(&pair[0].spelled));
            Self::noted([Edit::removing(&pair[1])], note)
        };
        pairs.map(gloss).collect()
    }
}
