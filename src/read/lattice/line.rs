//! The tokens of a line as players type it.

use std::cell::OnceCell;

use super::everyday::{Sign, has_sign, signs_at};
use super::forms::as_spoken;
use super::spelling::without_slip;
use super::step::{Stray, Taken};
use super::wording::as_digit;
use crate::line::{FIGHT, Kind, Span, Token, is_harmless, with_digits};

/// `tokens` without the marks that mean nothing, and with numbers as digits.
pub fn loose_tokens(tokens: &[Token]) -> Vec<Token> {
    let (mut loose, mut follows_gap) = (Vec::new(), false);
    let is_word = |at: usize| tokens.get(at).is_some_and(|token| token.kind == Kind::Word && token.text.len() > 2);
    for (at, token) in tokens.iter().enumerate() {
        let is_mark = token.kind == Kind::Mark;
        let mut token = match token {
            _ if is_mark && ["→", "@"].contains(&token.text.as_str()) => token.becoming(Kind::Symbol, ">"),
            _ if is_mark && ["?", ";"].contains(&token.text.as_str()) && at + 1 < tokens.len() => {
                token.becoming(Kind::Symbol, ",")
            }
            // `40k - 18 attacks` has no minus.
            _ if token.is("-") && !token.glued && tokens.get(at + 1).is_some_and(|next| !next.glued) && at == 0 => {
                token.becoming(Kind::Symbol, ",")
            }
            // A bar between words is a comma. Beside a number, it only lays out a row of stats.
            _ if token.is("|") && is_word(at.wrapping_sub(1)) && is_word(at + 1) => token.becoming(Kind::Symbol, ","),
            _ if is_mark || token.is("|") => {
                follows_gap = true;
                continue;
            }
            // `Obi-Wan` is no dialect.
            _ if token.glued => token.clone(),
            _ => without_slip(token).unwrap_or_else(|| token.clone()),
        };
        token.glued &= !std::mem::take(&mut follows_gap);
        loose.push(token);
    }
    as_spoken(with_digits(&loose))
}

/// Where `tokens` say that two units fight each other, opens them with `fight` in place of that, as the manual does.
pub fn with_fight_first(mut tokens: Vec<Token>) -> Vec<Token> {
    let said = (0..tokens.len()).find_map(|at| Some(at..at + has_sign(&tokens[at..], Sign::EachOther)?));
    if let Some(said) = said {
        let span = tokens[said.start].span.to(tokens[said.end - 1].span);
        tokens.drain(said);
        if !tokens.first().is_some_and(|first| first.is(FIGHT)) {
            tokens.insert(0, Token::new(Kind::Word, FIGHT, span));
        }
    } else if let Some(at) = fight_after_greeting(&tokens) {
        tokens[..=at].rotate_right(1);
    }
    tokens
}

/// The place of the manual's word in `hello, fight 2 models … vs …`. That of `I fight 2 models` is only a verb.
fn fight_after_greeting(tokens: &[Token]) -> Option<usize> {
    let at = tokens.iter().position(|token| token.is(FIGHT))?;
    let is_greeting = |token: &Token| {
        (is_harmless(token) || token.is_any(&[",", ".", ":", "!"]))
            && !token.is_any(&["i", "we", "he", "she", "they", "to"])
    };
    let counts_models =
        matches!(&tokens[at + 1..], [count, noun, ..] if count.number().is_some() && noun.is_any(&["model", "models"]));
    (counts_models && tokens[..at].iter().all(is_greeting) && tokens[at..].iter().any(|it| it.is("vs"))).then_some(at)
}

/// Some tokens, with the text that they came from.
pub struct Line<'a> {
    pub tokens: Vec<Token>,
    typed: &'a [char],
    signs: Vec<OnceCell<Vec<(Sign, usize)>>>,
}

impl<'a> Line<'a> {
    pub fn of(tokens: Vec<Token>, typed: &'a [char]) -> Self {
        Self { signs: vec![OnceCell::new(); tokens.len()], tokens, typed }
    }

    /// Other tokens from the same text.
    pub fn with(&self, tokens: Vec<Token>) -> Self {
        Self::of(tokens, self.typed)
    }

    /// The line with `one` as a number, if it has that word. It is also part of others, such as `one-shot`.
    pub fn with_ones_as_digits(&self) -> Option<Self> {
        let has_one = self.tokens.iter().any(|token| token.is_any(&["one", "single"]));
        has_one.then(|| self.with(self.tokens.iter().map(as_digit).collect()))
    }

    /// Each sign that starts at `at`, with where it ends.
    pub fn signs(&self, at: usize) -> &[(Sign, usize)] {
        self.signs.get(at).map_or(&[], |signs| signs.get_or_init(|| signs_at(&self.tokens, at)))
    }

    pub fn ends(&self, sign: Sign, at: usize) -> impl Iterator<Item = usize> {
        self.signs(at).iter().filter(move |(found, _)| *found == sign).map(|(_, end)| *end)
    }

    pub fn has_at(&self, sign: Sign, at: usize) -> bool {
        self.ends(sign, at).next().is_some()
    }

    /// Where the last `sign` starts.
    pub fn last(&self, sign: Sign) -> Option<usize> {
        (0..self.tokens.len()).rfind(|&at| self.has_at(sign, at))
    }

    /// Whether a `sign` comes before `at`, with no number and no stop between them.
    pub fn is_in_clause_of(&self, sign: Sign, at: usize) -> bool {
        let goes_on =
            |before: &usize| self.tokens[*before].number().is_none() && !self.tokens[*before].is_any(&[",", "."]);
        (0..at).rev().take_while(goes_on).any(|before| self.has_at(sign, before))
    }

    /// How many slight tokens there are from `start` to `end`.
    pub fn slight_between(&self, start: usize, end: usize) -> u32 {
        self.tokens[start..end].iter().map(|token| u32::from(token.is_slight)).sum()
    }

    pub fn span(&self, start: usize, end: usize) -> Span {
        self.tokens[start].span.to(self.tokens[end - 1].span)
    }

    pub fn stray(&self, start: usize, end: usize, taken: Taken) -> Stray {
        Stray { typed: self.verbatim(start, end), span: self.span(start, end), taken }
    }

    /// The tokens as they were typed, letter for letter.
    pub fn verbatim(&self, start: usize, end: usize) -> String {
        let span = self.span(start, end);
        self.typed[span.start..span.end].iter().collect()
    }

    /// Whether the number before `end` is that of `3 times`, and not that of `3 times 2`.
    pub fn ends_in_times(&self, end: usize) -> bool {
        let is_number = |at: usize| self.tokens.get(at).is_some_and(|token| token.number().is_some());
        is_number(end - 1) && self.tokens.get(end).is_some_and(|next| next.is("times")) && !is_number(end + 1)
    }

    /// Whether a step from `start` to `end` would cut `2d6` in two, or take the `t` of `5 t3`, the `+` of `1 +2` or the
    /// `x` of `4x 3` from its number.
    pub fn is_cut_badly(&self, start: usize, end: usize) -> bool {
        let tokens = &self.tokens;
        let splits_dice = (end.saturating_sub(2)..end).any(|at| match &tokens[at..] {
            [count, d, sides, ..] => {
                // `A3D4` has no dice.
                let follows_word = count.glued && at > 0 && tokens[at - 1].kind == Kind::Word;
                count.number().and(sides.number()).is_some() && d.is("d") && d.glued && sides.glued && !follows_word
            }
            _ => false,
        });
        let (last, next) = (&tokens[end - 1], tokens.get(end));
        let splits_stat = end > start + 1
            && (last.is("-") || (!last.glued && (last.kind == Kind::Word || last.is("+"))))
            && next.is_some_and(|next| next.glued && next.number().is_some());
        let splits_count = start > 0
            && matches!(&tokens[start - 1..end], [count, x, next, ..] if count.number().is_some() && x.is("x") && x.glued && !next.glued);
        splits_dice || splits_stat || splits_count
    }
}
