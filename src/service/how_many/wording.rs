//! A line that asks how many it takes, as one with a range in the place of that number.

use crate::exact::Fraction;
use crate::line::{Kind, Span, Token, lex};

/// What may follow `how many` to count whole attacks.
const REPEATS: [&str; 7] = ["x", "times", "units of", "squads of", "volleys of", "lots of", "copies of"];
/// These say that a number is wanted, and nothing more. The longest come first.
const NEEDS: [&str; 22] = [
    "am i going to need",
    "is it going to take",
    "do i need to have",
    "do i need",
    "do we need",
    "do you need",
    "does he need",
    "would i need",
    "will i need",
    "would we need",
    "does it take",
    "would it take",
    "will it take",
    "it takes",
    "are needed",
    "are required",
    "is needed",
    "is required",
    "i need",
    "needed",
    "required",
    "need",
];
/// After `to`, these say what the number is for, unless the line asks what something does.
const PURPOSES: [&str; 13] =
    ["kill", "destroy", "wipe", "slay", "down", "drop", "finish", "remove", "get", "roll", "deal", "score", "reliably"];
const ASKS_A_RESULT: [&str; 10] = ["do", "does", "did", "will", "would", "can", "should", "expect", "average", "die"];
const BEFORE_CHANCE: [&str; 8] = ["with", "for", "at", "least", "a", "an", "and", ","];
const AFTER_CHANCE: [&str; 11] =
    ["chance", "confidence", "certainty", "probability", "odds", "sure", "of", "the", "time", "or", "better"];

pub struct Wording {
    /// The text on either side of the number.
    around: [String; 2],
    pub chance: Option<Fraction>,
    /// Whether it can be no other question.
    pub is_plain: bool,
}

/// How many of `tokens` one of `phrases` takes at their start.
fn opening(tokens: &[Token], phrases: &[&str]) -> Option<usize> {
    let fits = |phrase: &&&str| {
        let words = Vec::from_iter(phrase.split(' '));
        words.len() <= tokens.len() && words.iter().zip(tokens).all(|(word, token)| token.is(word))
    };
    phrases.iter().find(fits).map(|phrase| phrase.split(' ').count())
}

/// `with 90%` or `97.5% of the time`, and where that stands.
fn chance(tokens: &[Token]) -> Option<(Fraction, Span)> {
    let sign = tokens.iter().rposition(|token| token.is_any(&["%", "percent"]))?;
    let (mut start, mut chance) = (sign.checked_sub(1)?, Fraction::new(tokens[sign - 1].number()?.into(), 100.into()));
    if let [.., whole, point, decimals] = &tokens[..sign]
        && let (Kind::Number(whole), true) = (whole.kind, point.is(".") && point.glued && decimals.glued)
    {
        let places = num_bigint::BigInt::from(10).pow((decimals.span.end - decimals.span.start) as u32);
        (start, chance) = (sign - 3, chance / places + Fraction::new(whole.into(), 100.into()));
    }
    start -= tokens[..start].iter().rev().take_while(|token| token.is_any(&BEFORE_CHANCE)).count();
    let end = sign + tokens[sign + 1..].iter().take_while(|token| token.is_any(&AFTER_CHANCE)).count();
    Some((chance, tokens[start].span.to(tokens[end].span)))
}

impl Wording {
    pub fn of(line: &str) -> Option<Self> {
        let tokens = lex(line).ok()?.tokens;
        let asks = (0..tokens.len()).find(|&at| opening(&tokens[at..], &["how many"]).is_some())?;
        let rest = &tokens[asks + 2..];
        let is_a_ship =
            rest.iter().skip(1).find(|token| !token.is("-")).is_some_and(|token| token.is_any(&["wing", "wings"]));
        let repeats = opening(rest, &REPEATS).filter(|_| !is_a_ship);
        let need =
            (0..rest.len()).find_map(|at| Some(rest[at].span.to(rest[at + opening(&rest[at..], &NEEDS)? - 1].span)));
        let (chance, said_at) = chance(rest).unzip();
        let has_purpose = rest
            .windows(2)
            .any(|pair| pair[0].is("to") && pair[1].is_any(&PURPOSES) || pair[0].is("for") && pair[1].is("kill"))
            && !rest.iter().any(|token| token.is_any(&ASKS_A_RESULT));
        let is_plain = (rest.first()?.is("x") && !is_a_ship) || chance.is_some();
        if !(is_plain || has_purpose || need.is_some()) {
            return None;
        }
        let number = tokens[asks].span.to(tokens[asks + 1 + repeats.unwrap_or(0)].span);
        let idle =
            Vec::from_iter(rest.iter().filter(|it| it.is("reliably")).map(|it| it.span).chain(need).chain(said_at));
        let is_kept = |&(at, _): &(usize, char)| idle.iter().all(|span| !(span.start..span.end).contains(&at));
        let after: String = line.chars().enumerate().skip(number.end).filter(is_kept).map(|(_, c)| c).collect();
        // `d6` follows its number with no space.
        let is_die = matches!(rest, [d, sides, ..] if d.is("d") && sides.glued && sides.number().is_some());
        let after = if repeats.is_some() {
            format!("x {after}")
        } else if is_die {
            after.trim_start().to_owned()
        } else {
            after
        };
        Some(Self { around: [Span { start: 0, end: number.start }.of(line), after], chance, is_plain })
    }

    pub fn with_range(&self, first: u32, last: u32) -> String {
        format!("{}{first}..{last}{}", self.around[0], self.around[1])
    }
}
