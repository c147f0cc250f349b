//! A place among tokens. Words match letter for letter here, since `odd` is not `odds` and `double` is not `doubles`.

use crate::line::Token;

#[derive(Clone, Copy)]
pub struct Cursor<'a> {
    pub tokens: &'a [Token],
    pub at: usize,
}

impl<'a> Cursor<'a> {
    pub fn peek(self) -> Option<&'a Token> {
        self.tokens.get(self.at)
    }

    pub fn ahead(self, tokens: usize) -> Self {
        Self { at: self.at + tokens, ..self }
    }

    pub fn behind(self) -> Option<Self> {
        Some(Self { at: self.at.checked_sub(1)?, ..self })
    }

    /// Whether one of `words` comes just before.
    pub fn follows(self, words: &str) -> bool {
        self.behind().is_some_and(|last| last.sees(words))
    }

    /// How many tokens the longest of `phrases` takes here. They are split by `|`.
    fn length(self, phrases: &str) -> Option<usize> {
        let first = self.peek()?.text.as_str();
        let fit = |phrase: &str| {
            let mut words = phrase.split(' ').zip(self.at..);
            let fits =
                words.all(|(word, at)| self.tokens.get(at).is_some_and(|it| it.text == word && it.range.is_none()));
            fits.then(|| phrase.split(' ').count())
        };
        phrases.split('|').filter(|phrase| phrase.starts_with(first)).filter_map(fit).max()
    }

    pub fn sees(self, phrases: &str) -> bool {
        self.length(phrases).is_some()
    }

    pub fn take(&mut self, phrases: &str) -> bool {
        self.length(phrases).inspect(|length| self.at += length).is_some()
    }

    pub fn take_all(&mut self, phrases: &str) {
        while self.take(phrases) {}
    }

    /// The meaning of the longest phrase of `table` that stands here.
    pub fn take_from<T: Copy>(&mut self, table: &[(&str, T)]) -> Option<T> {
        let found = table.iter().filter_map(|(phrases, meaning)| Some((self.length(phrases)?, *meaning)));
        let (length, meaning) = found.max_by_key(|(length, _)| *length)?;
        self.at += length;
        Some(meaning)
    }

    /// A range is no one number.
    pub fn number(&mut self) -> Option<i64> {
        self.peek().filter(|token| token.range.is_none())?.number().inspect(|_| self.at += 1)
    }

    pub fn sees_number(self) -> bool {
        self.peek().is_some_and(|token| token.number().is_some())
    }

    pub fn is_glued(self) -> bool {
        self.peek().is_some_and(|token| token.glued)
    }

    /// Moves on only if `read` finds something.
    pub fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let mut ahead = *self;
        read(&mut ahead).inspect(|_| *self = ahead)
    }
}
