//! The tokens of a line as players type it.

use std::cell::OnceCell;

use super::everyday::{Sign, has_sign, signs_at};
use crate::line::{FIGHT, Kind, Span, Token, with_digits};

/// `tokens` without the marks that mean nothing, and with numbers as digits.
pub fn loose_tokens(tokens: &[Token]) -> Vec<Token> {
    let (mut loose, mut follows_gap) = (Vec::new(), false);
    let is_word = |at: usize| tokens.get(at).is_some_and(|token| token.kind == Kind::Word && token.text.len() > 2);
    for (at, token) in tokens.iter().enumerate() {
        let is_mark = token.kind == Kind::Mark;
        let mut token = match token {
            _ if is_mark && ["→", "@"].contains(&token.text.as_str()) => token.becoming(Kind::Symbol, ">"),
            // A bar between words is a comma. Beside a number, it only lays out a row of stats.
            _ if token.is("|") && is_word(at.wrapping_sub(1)) && is_word(at + 1) => token.becoming(Kind::Symbol, ","),
            _ if is_mark || token.is("|") => {
                follows_gap = true;
                continue;
            }
            _ => token.clone(),
        };
        token.glued &= !std::mem::take(&mut follows_gap);
        loose.push(token);
    }
    with_digits(&loose)
}

/// Whether loose `tokens` have dice, and no word that a game could claim.
pub fn is_only_dice(tokens: &[Token]) -> bool {
    let is_plain = |(sign, _): &(Sign, usize)| {
        matches!(sign, Sign::Filler | Sign::NoExtras | Sign::Odds | Sign::Versus | Sign::Wanting)
    };
    tokens.iter().any(|token| token.is("d"))
        && tokens.iter().enumerate().all(|(at, token)| {
            let is_stat = tokens.get(at + 1).is_some_and(|next| next.glued && next.number().is_some());
            token.kind != Kind::Word || token.is("d") || (signs_at(tokens, at).iter().any(is_plain) && !is_stat)
        })
}

/// Makes signs of the words in `plus 1` and `minus 1`.
pub fn with_signs(mut tokens: Vec<Token>) -> Vec<Token> {
    for at in 1..tokens.len() {
        let sign = [("plus", "+"), ("minus", "-")].into_iter().find(|(word, _)| tokens[at - 1].is(word));
        if let Some((_, sign)) = sign.filter(|_| tokens[at].number().is_some() || tokens[at].is("one")) {
            tokens[at - 1] = tokens[at - 1].becoming(Kind::Symbol, sign);
            tokens[at] = Token { glued: true, ..as_digit(&tokens[at]) };
        }
    }
    tokens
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
    }
    tokens
}

fn as_digit(token: &Token) -> Token {
    if token.is_any(&["one", "single"]) { token.with_number(1) } else { token.clone() }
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

    pub fn span(&self, start: usize, end: usize) -> Span {
        self.tokens[start].span.to(self.tokens[end - 1].span)
    }

    /// The tokens as they were typed, letter for letter.
    pub fn verbatim(&self, start: usize, end: usize) -> String {
        let span = self.span(start, end);
        self.typed[span.start..span.end].iter().collect()
    }

    /// Whether a step from `start` to `end` would cut `2d6` in two, or take the `t` of `5 t3` or the `+` of `1 +2` from its number.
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
            && (last.kind == Kind::Word || last.is("+"))
            && !last.glued
            && next.is_some_and(|next| next.glued && next.number().is_some());
        splits_dice || splits_stat
    }
}
