//! A place among pieces. Wherever it takes `words`, they are split by `|`.

use super::pieces::Piece;

#[derive(Clone, Copy)]
pub struct Cursor<'a> {
    pub pieces: &'a [Piece<'a>],
    pub at: usize,
}

impl<'a> Cursor<'a> {
    pub fn peek(self) -> Option<&'a Piece<'a>> {
        self.pieces.get(self.at)
    }

    pub fn ahead(self, pieces: usize) -> Self {
        Self { at: self.at + pieces, ..self }
    }

    pub fn last(self) -> Option<&'a Piece<'a>> {
        self.pieces.get(self.at.checked_sub(1)?)
    }

    /// Whether one of `words` comes just before.
    pub fn follows(self, words: &str) -> bool {
        self.last().is_some_and(|last| last.is(words))
    }

    /// A fact or a sum is no word, whatever it was made of.
    pub fn sees(self, words: &str) -> bool {
        self.peek().is_some_and(|piece| piece.is(words) && piece.fact().is_none() && piece.sum().is_none())
    }

    pub fn take(&mut self, words: &str) -> bool {
        let is_there = self.sees(words);
        self.at += usize::from(is_there);
        is_there
    }

    pub fn take_all(&mut self, words: &str) {
        while self.take(words) {}
    }

    /// The meaning that `table` gives to the word here.
    pub fn take_from<T: Copy>(&mut self, table: &[(&str, T)]) -> Option<T> {
        table.iter().find(|(words, _)| self.take(words)).map(|(_, meaning)| *meaning)
    }

    pub fn number(&mut self) -> Option<i64> {
        self.peek()?.number().inspect(|_| self.at += 1)
    }

    pub fn sees_number(self) -> bool {
        self.peek().is_some_and(|piece| piece.number().is_some())
    }

    pub fn sees_sum(self) -> bool {
        self.peek().is_some_and(|piece| piece.sum().is_some())
    }

    pub fn is_glued(self) -> bool {
        self.peek().is_some_and(|piece| piece.token.glued)
    }

    /// Whether no word was left out just before.
    pub fn is_adjacent(self) -> bool {
        self.peek().is_some_and(|piece| !piece.follows_gap)
    }

    /// Moves on only if `read` finds something.
    pub fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let mut ahead = *self;
        read(&mut ahead).inspect(|_| *self = ahead)
    }
}
