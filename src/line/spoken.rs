//! Numbers as they are said, for every game: `sixteen`, `twenty-two`, `a hundred and five`, `on threes`.

use super::token::{Kind, Token};

const UP_TO_NINETEEN: [&str; 20] = [
    "zero",
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
    "thirteen",
    "fourteen",
    "fifteen",
    "sixteen",
    "seventeen",
    "eighteen",
    "nineteen",
];
const TENS: [&str; 8] = ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"];

/// The number that one word is.
pub fn number_named(word: &str) -> Option<i64> {
    let mut names = UP_TO_NINETEEN.into_iter().zip(0..).chain(TENS.into_iter().zip((20..).step_by(10)));
    names.find(|(name, _)| *name == word).map(|(_, number)| number)
}

/// `tokens` with digits for their numbers, and `3s` for `threes`. A lone `one` is left, as it is also part of such words
/// as `one-shot` and `each one`.
pub fn with_digits(tokens: &[Token]) -> Vec<Token> {
    let (mut plain, mut at) = (Vec::<Token>::new(), 0);
    while let Some(token) = tokens.get(at) {
        let Some((number, end)) = number_at(tokens, at).filter(|&(_, end)| end > at + 1 || !token.is("one")) else {
            match face_named(token) {
                Some(face) => {
                    plain.extend([token.with_number(face), Token { glued: true, ..token.becoming(Kind::Word, "s") }])
                }
                None => plain.push(token.clone()),
            }
            at += 1;
            continue;
        };
        let span = token.span.to(tokens[end - 1].span);
        let is_sides = plain.last().is_some_and(|die| die.is("d"));
        plain.push(Token { span, glued: token.glued || is_sides, ..token.with_number(number) });
        at = end;
    }
    plain
}

/// The face that `threes` or `sixes` names.
fn face_named(token: &Token) -> Option<i64> {
    let singular = token.text.strip_suffix('s').filter(|_| token.kind == Kind::Word)?;
    number_named(if singular == "sixe" { "six" } else { singular })
}

/// The number that is said from `at` on, and where it ends.
fn number_at(tokens: &[Token], at: usize) -> Option<(i64, usize)> {
    let says = |words: &[&str]| words.iter().zip(at..).all(|(word, at)| tokens.get(at).is_some_and(|it| it.is(word)));
    let fixed: [(&[&str], i64); 4] =
        [(&["half", "a", "dozen"], 6), (&["a", "dozen"], 12), (&["a", "couple", "of"], 2), (&["a", "couple"], 2)];
    if let Some((words, number)) = fixed.into_iter().find(|(words, _)| says(words)) {
        return Some((number, at + words.len()));
    }
    let (count, end) = if says(&["a", "hundred"]) { (1, at + 1) } else { below_a_hundred(tokens, at)? };
    match tokens.get(end) {
        Some(dozen) if dozen.is("dozen") => Some((12 * count, end + 1)),
        Some(hundred) if hundred.is("hundred") => {
            let start = end + 1 + usize::from(tokens.get(end + 1).is_some_and(|and| and.is("and")));
            let (rest, end) = below_a_hundred(tokens, start).unwrap_or((0, end + 1));
            Some((100 * count + rest, end))
        }
        _ => Some((count, end)),
    }
}

/// The `six` of `twenty six-sided dice` is no part of the twenty.
fn below_a_hundred(tokens: &[Token], at: usize) -> Option<(i64, usize)> {
    let named = |at: usize| tokens.get(at).filter(|it| it.kind == Kind::Word).and_then(|it| number_named(&it.text));
    let past_hyphen = |at: usize| at + usize::from(tokens.get(at).is_some_and(|it| it.is("-") && it.glued));
    let number = named(at)?;
    let units_at = past_hyphen(at + 1);
    let is_sides = tokens.get(past_hyphen(units_at + 1)).is_some_and(|it| it.is("sided"));
    match named(units_at) {
        Some(units @ 1..=9) if number >= 20 && !is_sides => Some((number + units, units_at + 1)),
        _ => Some((number, at + 1)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::line::lex;

    #[test]
    fn a_number_of_any_size_becomes_its_digits() {
        for (said, digits) in [
            ("sixteen shots on threes", "16 shots on 3s"),
            ("twenty-two or forty one", "22 or 41"),
            ("a hundred and five, two hundred", "105, 200"),
            ("half a dozen, two dozen", "6, 24"),
            ("twenty six-sided dice", "20 6-sided dice"),
            ("two D six", "2 d6"),
            ("one shot, ones and sixes", "one shot, 1s and 6s"),
        ] {
            assert_eq!(Token::join(&with_digits(&lex(said).unwrap().tokens)), digits);
        }
    }
}
