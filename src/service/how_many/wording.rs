//! A line that asks how many it takes, as one with a range in the place of that number.

use num_bigint::BigInt;

use crate::exact::Fraction;
use crate::line::{Span, Token, lex, number_named};

/// What may follow `how many` to count whole attacks. The longest come first.
const REPEATS: [&str; 14] = [
    "units of",
    "squads of",
    "volleys of",
    "lots of",
    "copies of",
    "rounds of",
    "turns of",
    "attacks of",
    "x",
    "times",
    "rounds",
    "turns",
    "volleys",
    "activations",
];
/// Before `to` or `for`, these say that a number is wanted, and nothing more.
const NEEDS: [&str; 24] = [
    "am i going to need",
    "is it going to take",
    "do i need to have",
    "should i fire",
    "must i fire",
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
const IDLE: [&str; 2] = ["on average", "reliably"];
/// These are what an attack does, and not what it is made of.
const RESULTS: [&str; 5] = ["models", "wounds", "hits", "kills", "casualties"];
/// After `to`, these say what the number is for, unless the line asks what something does.
const PURPOSES: [&str; 14] = [
    "kill", "destroy", "wipe", "slay", "down", "drop", "finish", "remove", "get", "roll", "deal", "do", "score",
    "reliably",
];
/// What is counted, where its stats may stand before it: `how many 2 damage shots`.
const COUNTED: [&str; 2] = ["shots", "attacks"];
const ASKS_A_RESULT: [&str; 12] =
    ["do", "does", "did", "will", "would", "can", "could", "should", "expect", "die", "likely", "going"];
const BEFORE_CHANCE: [&str; 9] = ["with", "for", "at", "least", "over", "a", "an", "and", ","];
const AFTER_CHANCE: [&str; 8] =
    ["of the time", "or better", "chance", "confidence", "certainty", "probability", "odds", "sure"];

pub struct Wording {
    /// The text on either side of the number.
    around: [String; 2],
    pub chance: Option<Fraction>,
}

/// How many of `tokens` one of `phrases` takes at their start.
fn opening(tokens: &[Token], phrases: &[&str]) -> Option<usize> {
    let fits = |phrase: &&&str| {
        let words = Vec::from_iter(phrase.split(' '));
        words.len() <= tokens.len() && words.iter().zip(tokens).all(|(word, token)| token.is(word))
    };
    phrases.iter().find(fits).map(|phrase| phrase.split(' ').count())
}

/// The first of `phrases` among `tokens` after which the rest `suits`.
fn found(tokens: &[Token], phrases: &[&str], suits: impl Fn(&[Token]) -> bool) -> Option<Span> {
    (0..tokens.len()).find_map(|at| {
        let end = at + opening(&tokens[at..], phrases)?;
        suits(&tokens[end..]).then(|| tokens[at].span.to(tokens[end - 1].span))
    })
}

/// `half the time` or `9 times out of 10`, and where that stands.
fn frequency(tokens: &[Token]) -> Option<(Fraction, Span)> {
    let half = found(tokens, &["at least half the time", "half of the time", "half the time"], |_| true);
    let count = |token: &Token| token.number().or(number_named(&token.text)).filter(|count| *count > 0);
    half.map(|span| (percent(50), span)).or_else(|| {
        (0..tokens.len()).find_map(|at| {
            let end = at + 1 + opening(&tokens[at + 1..], &["times out of", "times in"])?;
            let share = Fraction::new(count(&tokens[at])?.into(), count(tokens.get(end)?)?.into());
            Some((share, tokens[at].span.to(tokens[end].span)))
        })
    })
}

/// `with 90%` or `97.5% of the time`, and where that stands. `50% of 10 marines` is no chance.
fn chance(tokens: &[Token]) -> Option<(Fraction, Span)> {
    let sign = tokens.iter().rposition(|token| token.is_any(&["%", "percent"]))?;
    let end = sign + opening(&tokens[sign + 1..], &AFTER_CHANCE).unwrap_or(0);
    let (mut start, mut chance) = (sign.checked_sub(1)?, percent(tokens[sign - 1].number()?));
    if let [before @ .., point, decimals] = &tokens[..sign]
        && point.is(".")
        && decimals.glued
    {
        let whole = before.last().filter(|_| point.glued).and_then(Token::number);
        chance = chance / BigInt::from(10).pow((decimals.span.end - decimals.span.start) as u32)
            + percent(whole.unwrap_or(0));
        start = before.len() - usize::from(whole.is_some());
    }
    start -= tokens[..start].iter().rev().take_while(|token| token.is_any(&BEFORE_CHANCE)).count();
    (end > sign || opening(&tokens[sign + 1..], &["of"]).is_none())
        .then(|| (chance, tokens[start].span.to(tokens[end].span)))
}

pub fn percent(number: i64) -> Fraction {
    Fraction::new(number.into(), 100.into())
}

/// For `d6 to roll a 6`, which asks for one face and not for a total, the line after its number.
fn for_a_face(tokens: &[&Token]) -> Option<String> {
    let (sides, rest) = match tokens {
        [d, sides, rest @ ..] if d.is("d") => (sides.number()?, rest),
        [dice, rest @ ..] if dice.is("dice") => (6, rest),
        _ => return None,
    };
    let rest = &rest
        [rest.iter().take_while(|it| it.is_any(&["s", "to", "for", "roll", "get", "see", "at", "least"])).count()..];
    match rest {
        [a, face] if a.is_any(&["a", "an"]) => Some(format!("d{sides}cs={} for 1+", face.number()?)),
        [a, face, plus] if a.is_any(&["a", "an"]) && plus.is("+") => {
            Some(format!("d{sides}cs>={} for 1+", face.number()?))
        }
        _ => None,
    }
}

/// Where the `will` of `shots will kill it` stands, which says the same as `to`.
fn will_kill(tokens: &[Token]) -> Option<Span> {
    let says_so = |it: &&[Token]| {
        it[1].is_any(&["will", "would", "can", "could", "should"])
            && it[2].is_any(&["kill", "destroy", "wipe", "slay"])
            && !it[3].is_any(&["?", ".", ","])
    };
    tokens.windows(4).find(says_so).filter(|_| !tokens[0].is("of")).map(|it| it[1].span)
}

fn noun_after_stats<'a>(tokens: &[&'a Token]) -> Option<&'a Token> {
    let noun = tokens.iter().position(|token| token.is_any(&COUNTED) || token.is_any(&["to", "vs", "for"]))?;
    let has_stats = tokens[..noun].iter().any(|token| token.number().is_some());
    Some(tokens[noun]).filter(|token| has_stats && token.is_any(&COUNTED))
}

impl Wording {
    pub fn of(line: &str) -> Option<Self> {
        let tokens = lex(line).ok()?.tokens;
        let asks = (0..tokens.len()).find(|&at| opening(&tokens[at..], &["how many"]).is_some())?;
        let rest = &tokens[asks + 2..];
        let is_a_ship =
            rest.iter().skip(1).find(|token| !token.is("-")).is_some_and(|token| token.is_any(&["wing", "wings"]));
        let repeats = opening(rest, &REPEATS).filter(|_| !is_a_ship).unwrap_or(0);
        let need = found(rest, &NEEDS, |after| {
            after.is_empty() || opening(after, &["to", "for", "?", "on average"]).is_some()
        });
        let (chance, said_at) = chance(rest).or_else(|| frequency(rest)).unzip();
        let enough = will_kill(rest);
        let idle = Vec::from_iter([need, said_at, enough, found(rest, &IDLE, |_| true)].into_iter().flatten());
        let is_idle = |at: usize| idle.iter().any(|span| (span.start..span.end).contains(&at));
        let kept = Vec::from_iter(rest[repeats..].iter().filter(|token| !is_idle(token.span.start) && !token.is("?")));
        let is_purpose = |pair: &[&Token]| {
            (pair[0].is("to") && pair[1].is_any(&PURPOSES)) || (pair[0].is("for") && pair[1].is("kill"))
        };
        let asks_a_result = rest.first()?.is_any(&RESULTS)
            || (0..kept.len()).any(|at| kept[at].is_any(&ASKS_A_RESULT) && (at == 0 || !kept[at - 1].is("to")));
        let is_counted = (chance.is_some() || enough.is_some() || kept.windows(2).any(is_purpose)) && !asks_a_result;
        if !(is_counted || need.is_some() || (repeats > 0 && rest[0].is("x"))) {
            return None;
        }
        let text = |from: usize, to: usize| -> String {
            let kept = |(at, letter): (usize, char)| match enough {
                Some(verb) if verb.start == at => "to".to_owned(),
                _ => String::from_iter((!is_idle(at)).then_some(letter)),
            };
            line.chars().enumerate().take(to).skip(from).map(kept).collect()
        };
        let (before, start) = (text(0, tokens[asks].span.start), tokens[asks + 1 + repeats].span.end);
        let after = match (&kept[..], kept.iter().find(|token| token.is_any(&["with", "using"]))) {
            // `how many turns to kill X with A` counts A.
            ([to, ..], Some(with)) if repeats > 0 && to.is("to") => {
                format!("x {} {}", text(with.span.end, usize::MAX), text(start, with.span.start))
            }
            _ if repeats > 0 => format!("x {}", text(start, usize::MAX)),
            _ if let Some(face) = for_a_face(&kept) => face,
            // `d6` follows its number with no space.
            ([d, sides, ..], _) if d.is("d") && sides.glued => text(start, usize::MAX).trim_start().to_owned(),
            _ if let Some(noun) = noun_after_stats(&kept) => {
                format!(" {},{},{}", noun.text, text(start, noun.span.start), text(noun.span.end, usize::MAX))
            }
            _ => text(start, usize::MAX),
        };
        Some(Self { around: [before, after], chance })
    }

    pub fn with_range(&self, first: u32, last: u32) -> String {
        format!("{}{first}..{last}{}", self.around[0], self.around[1])
    }
}
