//! One thing that a player says of a unit, between commas.

use crate::line::{Cause, Refusal, Token, quote};
use crate::lists::tracking::Gauge;
use crate::report::Adjust;
use crate::units::names::stems;

const GAINS: [&str; 9] = ["+", "gain", "add", "repair", "heal", "recover", "regain", "restore", "return"];
const LOSSES: [&str; 9] = ["-", "lose", "lost", "take", "took", "taken", "suffer", "spend", "remove"];
/// Before `damage`, these undo it.
const HEALING: [&str; 4] = ["remove", "repair", "heal", "recover"];
const FILLER: [&str; 11] = ["a", "the", "to", "at", "of", "has", "is", "token", "point", "zone", "team"];

pub struct Clause {
    pub typed: String,
    pub subject: Subject,
    /// With no number and no sign, it is one more.
    pub adjust: Adjust,
    /// Whether it adds or takes away in so many words.
    pub is_signed: bool,
    /// The stems of the words that name its subject.
    pub nouns: Vec<String>,
    pub readiness: Option<Readiness>,
    /// What follows `on`, an opening `no`, and an opening `vs`.
    pub enemy: Option<String>,
    pub denied: Option<String>,
    pub after_vs: Option<String>,
}

#[derive(Clone, Copy)]
pub enum Subject {
    Destroyed,
    Fresh,
    Models,
    Wounds,
    /// A word of an attack, such as `-1 to wound`, and no harm that has been done.
    Modifier,
    /// A gauge, a weapon, an ability or a word, which only the unit can tell apart.
    Named,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Readiness {
    Ready,
    Spent,
}

/// The sign, the number and the nouns of some tokens.
#[derive(Default)]
struct Count {
    sign: Option<i64>,
    number: Option<u32>,
    nouns: Vec<String>,
}

impl Readiness {
    /// What a word at either end of `tokens` says, and the others.
    fn split(tokens: &[Token]) -> (Option<Self>, &[Token]) {
        let of = |token: &Token| match &*token.text {
            "ready" | "reload" => Some(Self::Ready),
            "spent" | "used" | "fired" => Some(Self::Spent),
            _ => None,
        };
        match tokens {
            [first, rest @ ..] if of(first).is_some() && !Count::of(rest).nouns.is_empty() => (of(first), rest),
            [rest @ .., last] if of(last).is_some() && !Count::of(rest).nouns.is_empty() => (of(last), rest),
            _ => (None, tokens),
        }
    }
}

impl Count {
    fn of(tokens: &[Token]) -> Self {
        let mut count = Self::default();
        for (place, token) in tokens.iter().enumerate() {
            let stem = stems(&token.text).pop().unwrap_or_else(|| token.text.clone());
            let is_one_of =
                |words: &[&str]| words.iter().any(|word| *word == token.text || stems(word).contains(&stem));
            match token.number().and_then(|number| u32::try_from(number).ok()) {
                Some(number) if count.number.is_none() => count.number = Some(number),
                _ if is_one_of(&GAINS) => count.sign = Some(1),
                _ if is_one_of(&LOSSES) => count.sign = Some(-1),
                _ if place == 0 && token.is("no") => count.number = Some(0),
                _ if is_one_of(&FILLER) || (place + 1 == tokens.len() && token.is_any(&["left", "remaining"])) => {}
                _ if is_one_of(&["exhaust", "discard"]) => count.nouns.extend(stems(&format!("{}ed", token.text))),
                _ => count.nouns.push(stem),
            }
        }
        count
    }

    fn is(&self, phrases: &[&str]) -> bool {
        phrases.iter().any(|phrase| stems(phrase) == self.nouns)
    }

    /// What `tokens`, which it was counted from, are about, and how they change that.
    fn subject(&self, tokens: &[Token]) -> (Subject, Adjust) {
        let amount = i64::from(self.number.unwrap_or(1));
        let adjust = match (self.sign, self.number) {
            (None, Some(number)) => Adjust::To(number),
            (sign, _) => Adjust::By(sign.unwrap_or(1) * amount),
        };
        let is_bare = self.sign.is_none() && self.number.is_none();
        let subject = match is_bare {
            _ if tokens[0].is_any(&["+", "-"]) && (tokens.iter().any(|it| it.is("to")) || self.is(&["damage"])) => {
                Subject::Modifier
            }
            true if self.is(&["destroyed", "dead", "killed", "slain", "gone", "removed", "wiped out"]) => {
                Subject::Destroyed
            }
            true if self.is(&["fresh", "reset", "full strength", "unhurt", "alive"]) => Subject::Fresh,
            false if self.is(&["models", "minis", "miniatures"]) => Subject::Models,
            false if self.is(&["damage", "mortal wounds", "mortals", "mortal damage"]) => {
                let heals = HEALING.iter().any(|verb| tokens[0].text.starts_with(verb));
                return (Subject::Wounds, Adjust::By(if heals { amount } else { -amount }));
            }
            false if self.is(&["wounds", "health", "hp"]) || self.nouns.is_empty() => Subject::Wounds,
            _ => Subject::Named,
        };
        (subject, adjust)
    }
}

impl Clause {
    /// `tokens` are some of those of `line`, and at least one.
    pub fn of(tokens: &[Token], line: &str) -> Self {
        let text = |tokens: &[Token]| Some(tokens.first()?.span.to(tokens.last()?.span).of(line).to_lowercase());
        let after = |opening: &str| text(&tokens[1..]).filter(|_| tokens[0].is(opening));
        let (readiness, rest) = Readiness::split(tokens);
        let on = (1..rest.len() - 1).find(|&place| rest[place].is("on"));
        let own = &rest[..on.unwrap_or(rest.len())];
        let count = Count::of(own);
        let (subject, adjust) = count.subject(own);
        Self {
            typed: text(tokens).unwrap_or_default(),
            subject: if readiness.is_some() || on.is_some() { Subject::Named } else { subject },
            adjust,
            is_signed: count.sign.is_some(),
            nouns: count.nouns,
            readiness,
            enemy: on.and_then(|on| text(&rest[on + 1..])),
            denied: after("no"),
            after_vs: after("vs"),
        }
    }

    /// Those of `gauges` whose names have all of its nouns, or the one that is called just that. To ready a token is
    /// about the exhausted ones.
    pub fn gauges(&self, gauges: &'static [Gauge]) -> Vec<&'static Gauge> {
        let nouns = match self.readiness {
            Some(Readiness::Spent) => return Vec::new(),
            Some(Readiness::Ready) => [stems("exhausted"), self.nouns.clone()].concat(),
            None => self.nouns.clone(),
        };
        let name =
            |gauge: &Gauge| Vec::from_iter(stems(gauge.name).into_iter().filter(|it| !FILLER.contains(&it.as_str())));
        let fits = |gauge: &&Gauge| !nouns.is_empty() && nouns.iter().all(|noun| name(gauge).contains(noun));
        let mut found = Vec::from_iter(gauges.iter().filter(fits));
        let shortest = found.iter().map(|gauge| name(gauge).len()).min();
        found.retain(|gauge| Some(name(gauge).len()) == shortest);
        found
    }

    pub fn refuse(&self, problem: &str, fix: impl Into<String>) -> Refusal {
        Cause::Impossible.because(format!("{} {problem}", quote(&self.typed)), fix)
    }
}
