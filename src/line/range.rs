//! `2..6`: a number that stands for each of several. A line is read once for every choice of them.

use super::refusal::{Cause, Refusal, Span};
use super::token::{Kind, Token};

const MOST_RANGES: usize = 2;
const MOST_VALUES: u64 = 100;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Range {
    /// In the order written, which may be downward.
    pub values: Vec<i64>,
    pub span: Span,
}

/// Replaces each range among `tokens` with one of its numbers, and adds it to `found`. `picks` has
/// the place of that number for each range in turn; without one it is the first.
pub fn resolve(tokens: Vec<Token>, picks: &[usize], found: &mut Vec<Range>) -> Result<Vec<Token>, Refusal> {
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
        let value = values[picks.get(found.len()).copied().unwrap_or(0)];
        found.push(Range { values, span });

        let has_plus = [&first_sign, &last_sign].into_iter().flatten().any(|sign| sign.is("+"));
        let needs_plus = has_plus || (first_sign.is_some() && follows_value(&resolved));
        let sign = if value < 0 { Some("-") } else { needs_plus.then_some("+") };
        resolved.extend(sign.map(|sign| Token { glued: first.glued, ..Token::new(Kind::Symbol, sign, span) }));
        let number = Token::new(Kind::Number(value.abs()), &value.abs().to_string(), span);
        resolved.push(Token { glued: first.glued || sign.is_some(), ..number });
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
        let at = |pick: usize| {
            let mut found = Vec::new();
            (Token::join(&resolve(lex(line).unwrap().tokens, &[pick], &mut found).unwrap()), found[0].values.len())
        };
        [at(0).0, at(at(0).1 - 1).0]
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
