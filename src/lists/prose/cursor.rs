//! A place among the words of a sentence.

use crate::line::number_named;

#[derive(Clone, Copy)]
pub struct Cursor<'a> {
    pub rest: &'a [String],
}

impl<'a> Cursor<'a> {
    pub fn peek(self) -> &'a str {
        self.rest.first().map_or("", String::as_str)
    }

    pub fn is_done(self) -> bool {
        self.rest.is_empty()
    }

    pub fn next_word(&mut self) -> Option<&'a str> {
        self.rest.split_off_first().map(String::as_str)
    }

    /// Moves on only if `read` finds something.
    pub fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let mut ahead = *self;
        read(&mut ahead).inspect(|_| *self = ahead)
    }

    /// Takes all of `pattern` or nothing. In it `a|b` are alternatives, `[a]` is optional, and `_` is a space in either.
    pub fn take(&mut self, pattern: &str) -> bool {
        let mut ahead = *self;
        for part in pattern.split(' ') {
            let optional = part.strip_prefix('[').and_then(|part| part.strip_suffix(']'));
            let is_there = optional.unwrap_or(part).split('|').any(|words| ahead.take_words(words));
            if !is_there && optional.is_none() {
                return false;
            }
        }
        *self = ahead;
        true
    }

    fn take_words(&mut self, words: &str) -> bool {
        self.attempt(|ahead| words.split('_').all(|word| ahead.next_word() == Some(word)).then_some(())).is_some()
    }

    /// The same, for a rule that cannot go on without it.
    pub fn need(&mut self, pattern: &str) -> Option<()> {
        self.take(pattern).then_some(())
    }

    pub fn sees(mut self, pattern: &str) -> bool {
        self.take(pattern)
    }

    /// This place and each later one.
    pub fn onwards(self) -> impl Iterator<Item = Self> {
        (0..self.rest.len()).map(move |at| Self { rest: &self.rest[at..] })
    }

    /// Whether `pattern` stands anywhere from here on.
    pub fn has(self, pattern: &str) -> bool {
        self.onwards().any(|place| place.sees(pattern))
    }

    /// The meaning that `table` gives to the first of its patterns that stands here.
    pub fn take_from<T: Clone>(&mut self, table: &[(&str, T)]) -> Option<T> {
        table.iter().find(|(pattern, _)| self.take(pattern)).map(|(_, meaning)| meaning.clone())
    }

    pub fn number(&mut self) -> Option<u32> {
        self.attempt(|ahead| {
            let word = ahead.next_word()?;
            word.parse::<u8>().ok().map(u32::from).or_else(|| u32::try_from(number_named(word)?).ok())
        })
    }

    /// The `4` of `4+`.
    pub fn roll(&mut self) -> Option<u32> {
        self.attempt(|ahead| ahead.number().filter(|roll| (2..=6).contains(roll) && ahead.take("+")))
    }

    /// `3` or `d3+3`.
    pub fn amount(&mut self) -> Option<String> {
        let is_dice = |word: &&str| {
            word.trim_start_matches(char::is_numeric).get(..2).is_some_and(|it| ["d3", "d6"].contains(&it))
        };
        let number = self.number().map(|number| number.to_string());
        number.or_else(|| self.attempt(|ahead| ahead.next_word().filter(is_dice)).map(str::to_owned))
    }

    pub fn inches(&mut self) -> Option<u32> {
        self.attempt(|ahead| ahead.number().filter(|_| ahead.take("\"")))
    }

    /// What stands in square brackets, which is one word.
    pub fn bracketed(&mut self) -> Option<&'a str> {
        self.attempt(|ahead| ahead.next_word()?.strip_prefix('['))
    }

    /// One or more things, as in `a, b and c`. `joints` is the pattern of what stands between two.
    pub fn list<T>(&mut self, joints: &str, mut read: impl FnMut(&mut Self) -> Option<T>) -> Option<Vec<T>> {
        let mut found = vec![self.attempt(&mut read)?];
        while let Some(next) = self.attempt(|ahead| ahead.need(joints).and_then(|()| read(ahead))) {
            found.push(next);
        }
        Some(found)
    }

    /// Takes the words before the first place outside brackets where `ends` stands, or else all of them.
    pub fn up_to(&mut self, ends: &str) -> Self {
        let (start, mut depth) = (*self, 0u32);
        while !self.is_done() && (depth > 0 || !self.sees(ends)) {
            depth = (depth + u32::from(self.peek() == "(")).saturating_sub(u32::from(self.peek() == ")"));
            self.next_word();
        }
        self.since(start)
    }

    /// The words that it has passed since it stood at `start`.
    pub fn since(self, start: Self) -> Self {
        Self { rest: &start.rest[..start.rest.len() - self.rest.len()] }
    }
}
