//! Ranges among tokens. Each stands as its first number, and remembers the others.

use std::sync::Arc;

use super::refusal::{Cause, Refusal};
use super::token::{Kind, Range, Token};

const MOST_RANGES: usize = 2;
const MOST_VALUES: u64 = 100;

/// `tokens` with each range at its number for one cell. `cell` has the place of that number on each axis.
pub fn at_cell(tokens: &[Token], cell: &[usize]) -> Vec<Token> {
    let mut filled = Vec::new();
    for run in tokens.chunk_by(|a, b| a.range.is_some() && a.range == b.range) {
        match &run[0].range {
            Some(range) => filled.extend(written(range, cell, &run[0])),
            None => filled.push(run[0].clone()),
        }
    }
    filled
}

impl Range {
    /// With no place for its axis, the first.
    pub fn at(&self, cell: &[usize]) -> i64 {
        self.values[cell.get(self.axis).copied().unwrap_or(0)]
    }
}

/// The sign, if one is needed, and the number. They take the place of `first`.
fn written(range: &Arc<Range>, cell: &[usize], first: &Token) -> Vec<Token> {
    let value = range.at(cell);
    let sign = if value < 0 { Some("-") } else { range.is_signed.then_some("+") };
    let mut tokens = Vec::from_iter(sign.map(|sign| first.becoming(Kind::Symbol, sign)));
    tokens.push(Token { glued: first.glued || sign.is_some(), ..first.with_number(value.abs()) });
    tokens.iter_mut().for_each(|token| (token.span, token.range) = (range.span, Some(range.clone())));
    tokens
}

/// Puts its first number in place of each range among `tokens`, and adds the range to `found`.
pub fn find(tokens: Vec<Token>, found: &mut Vec<Arc<Range>>) -> Result<Vec<Token>, Refusal> {
    if !tokens.iter().any(|token| token.is("..")) {
        return Ok(tokens);
    }
    let (mut resolved, mut rest) = (Vec::<Token>::new(), tokens.into_iter().peekable());
    // How many tokens there were when the latest range had been resolved.
    let mut range_end = None;
    while let Some(dots) = rest.next() {
        if !dots.is("..") {
            resolved.push(dots);
            continue;
        }
        let is_sign = |token: &Token| token.is("-") || token.is("+");
        let last_sign = rest.next_if(is_sign);
        let last = rest.next();
        // `Sv2+..6+` repeats its plus.
        if rest.peek().is_some_and(|next| next.is("+")) {
            resolved.pop_if(|plus| plus.is("+"));
        }
        if range_end == Some(resolved.len()) {
            return Err(Cause::Unreadable.at(dots.span, "A range has only two ends.", "Write it like `2..6`."));
        }
        let first = resolved.pop();
        let numbered = |end: Option<Token>| end.and_then(|end| Some((end.number()?, end)));
        let Some(((from, mut first), (to, last))) = numbered(first).zip(numbered(last)) else {
            return Err(Cause::Unreadable.at(
                dots.span,
                "A range needs a number on each side.",
                "Write it like `2..6`.",
            ));
        };

        // In `AP-1..3` and `d6-1..3` the minus stays put; in `-2..2` and `AP-1..-3` it is the number's own.
        let follows_value =
            |tokens: &[Token]| tokens.last().is_some_and(|t| t.number().is_some() || t.is(")") || t.is("}"));
        let is_own = match &resolved[..] {
            [before @ .., sign] if is_sign(sign) => {
                let joins_word = sign.glued && before.last().is_some_and(|word| word.kind == Kind::Word);
                last_sign.is_some() || (sign.is("-") && first.glued && !joins_word && !follows_value(before))
            }
            _ => false,
        };
        let first_sign = resolved.pop_if(|_| is_own);
        let signed =
            |sign: &Option<Token>, number: i64| if sign.as_ref().is_some_and(|s| s.is("-")) { -number } else { number };
        let (from, to) = (signed(&first_sign, from), signed(&last_sign, to));
        first = first_sign.clone().unwrap_or(first);
        let span = first.span.to(last.span);
        if from.abs_diff(to) >= MOST_VALUES {
            return Err(Cause::PastLimit.at(
                span,
                "This range is too long.",
                format!("Use at most {MOST_VALUES} numbers."),
            ));
        }
        if found.len() == MOST_RANGES {
            return Err(Cause::PastLimit.at(span, "A line has at most two ranges.", "Make this one a single number."));
        }
        let values: Vec<i64> = if from <= to { (from..=to).collect() } else { (to..=from).rev().collect() };
        let has_plus = [&first_sign, &last_sign].into_iter().flatten().any(|sign| sign.is("+"));
        let is_signed = has_plus || (first_sign.is_some() && follows_value(&resolved));
        let range = Arc::new(Range { axis: found.len(), values, span, is_signed });
        resolved.extend(written(&range, &[], &first));
        found.push(range);
        range_end = Some(resolved.len());
    }
    Ok(resolved)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::line::token::lex;

    /// The line at the first and the last number of its range.
    fn ends(line: &str) -> [String; 2] {
        let mut found = Vec::new();
        let tokens = find(lex(line).unwrap().tokens, &mut found).unwrap();
        assert_eq!(find(lex(&Token::spell(&tokens)).unwrap().tokens, &mut Vec::new()).unwrap().len(), tokens.len());
        [0, found[0].values.len() - 1].map(|place| Token::join(&at_cell(&tokens, &[place])))
    }

    #[test]
    fn a_sign_belongs_to_the_range_only_where_it_can() {
        for (line, first, last) in [
            ("2..4d6", "2d6", "4d6"),
            ("sv2+..6+", "sv2+", "sv6+"),
            ("t 12 .. 3", "t 12", "t 3"),
            ("ap-1..3", "ap-1", "ap-3"),
            ("ap0..-3", "ap0", "ap-3"),
            ("ap-1..-3", "ap-1", "ap-3"),
            ("d6-1..3", "d6-1", "d6-3"),
            ("d6+1..3", "d6+1", "d6+3"),
            ("d20-2..+2", "d20-2", "d20+2"),
            ("vs -2..2", "vs -2", "vs 2"),
            ("s4, -1..+1 to hit", "s4, -1 to hit", "s4, +1 to hit"),
        ] {
            assert_eq!(ends(line), [first, last]);
        }
    }
}
