//! Helps a game to reword a line before its words are looked for.

use super::token::{Kind, Token};

/// Tokens that are being reworded. Words are given as one string, split by spaces.
pub struct Retelling(pub Vec<Token>);

impl Retelling {
    /// Whether the token at `at` is one of `words`, or stands for one.
    pub fn is(&self, at: usize, words: &str) -> bool {
        self.0.get(at).is_some_and(|token| is_among(token, words))
    }

    pub fn follows(&self, at: usize, words: &str) -> bool {
        at > 0 && self.is(at - 1, words)
    }

    pub fn has_number(&self, at: usize) -> bool {
        self.0.get(at).is_some_and(|token| token.number().is_some() || token.is_any(&["one", "single"]))
    }

    /// The places of `words`, the last first, so that a change at one leaves the others where they are.
    pub fn places(&self, words: &str) -> Vec<usize> {
        (0..self.0.len()).rev().filter(|&at| self.is(at, words)).collect()
    }

    /// The first place from `at` on that has none of `words`.
    pub fn past(&self, at: usize, words: &str) -> usize {
        (at..).find(|&at| !self.is(at, words)).unwrap_or(at)
    }

    /// The last place before `at` that has none of `words`.
    pub fn before(&self, at: usize, words: &str) -> Option<usize> {
        (0..at).rfind(|&at| !self.is(at, words))
    }

    /// The last of `words` before `at`, unless one of `stops` comes between.
    pub fn last(&self, at: usize, words: &str, stops: &str) -> Option<usize> {
        (0..at).rev().take_while(|&at| !self.is(at, stops)).find(|&at| self.is(at, words))
    }

    /// Puts `word` in place of the tokens from `start` to `end`.
    pub fn replace(&mut self, start: usize, end: usize, word: &str) {
        let span = self.0[start].span.to(self.0[end - 1].span);
        self.0.splice(start..end, [Token::new(Kind::Word, word, span)]);
    }

    /// Makes the token at `at` one that no spelling has, and that is never a name or a slip, so that its line is refused.
    pub fn bar(&mut self, at: usize) {
        self.0[at] = self.0[at].becoming(Kind::Symbol, "?");
    }

    /// Puts in a word that was not typed. It stands where its neighbour does.
    pub fn insert(&mut self, at: usize, word: &str) {
        let span = self.0[at.saturating_sub(1)].span;
        self.0.insert(
            at,
            Token::new(if word.starts_with(char::is_alphabetic) { Kind::Word } else { Kind::Symbol }, word, span),
        );
    }
}

fn is_among(token: &Token, words: &str) -> bool {
    words.split(' ').any(|word| token.means(word))
}
