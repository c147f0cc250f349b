//! A line may tell how the dice fell, beside its question: `3 red did 2 damage, what is the chance of 2 or less`. Or it may
//! open with small talk.
//!
//! Such a clause may also be dice that are still on the table, or a rule, so the line without it is only offered.

use std::ops::Range;

use super::input::Input;
use super::lattice::{Sign, has_sign};
use crate::line::{Kind, Token, number_named};

/// Each is a further reading of the whole line.
const MOST_CLAUSES: usize = 3;

#[rustfmt::skip]
const PAST: &[&str] = &[
    "got", "did", "didnt", "was", "wasnt", "were", "had", "rolled", "threw", "missed", "failed", "passed", "lived", "died",
    "survived", "killed", "lost", "won", "beat", "felt", "whiffed", "fumbled", "dropped", "tripped", "blew", "gave",
    "totalled", "again", "never", "always", "because", "since",
];

#[rustfmt::skip]
const SMALL_TALK: &[&str] = &[
    "sorry", "quick", "question", "hello", "hi", "hey", "morning", "evening", "thanks", "please", "ask", "asking", "wondering",
    "curious", "argument", "bet", "reckons", "says", "thinks", "last", "before", "tonight", "yesterday", "tomorrow",
];

/// `input` without each clause that tells what happened, then without them all, and then without its small talk.
pub fn left_out<'a>(input: &Input<'a>) -> Vec<Input<'a>> {
    let tokens = &input.text.tokens;
    let asks = |clause: &Range<usize>| {
        let has = |at: usize, sign| has_sign(&tokens[at..clause.end], sign).is_some();
        clause.clone().any(|at| has(at, Sign::Chance) || has(at, Sign::Average))
    };
    let (questions, mut told): (Vec<_>, Vec<_>) = clauses(tokens).into_iter().partition(asks);
    told.retain(|clause| tokens[clause.clone()].iter().any(|token| token.is_any(PAST)));
    if questions.is_empty() || told.len() > MOST_CLAUSES {
        told.clear();
    }
    let without = |clauses: &[Range<usize>]| {
        let kept = (0..tokens.len()).filter(|at| clauses.iter().all(|clause| !clause.contains(at)));
        let mut shorter = input.clone();
        shorter.text.tokens = kept.map(|at| tokens[at].clone()).collect();
        shorter
    };
    let (all, talk) = ((told.len() > 1).then_some(&told[..]), small_talk(tokens).map(|clause| [clause]));
    told.rchunks(1).chain(all).chain(talk.as_ref().map(|it| &it[..])).map(without).collect()
}

/// Whether the token at `at` is in a clause that recalls an earlier roll, after the question: `…, I did it twice`.
pub fn is_recollected(tokens: &[Token], at: usize) -> bool {
    let start = tokens[..at].iter().rposition(|token| token.is_any(&[",", "."]));
    start.is_some_and(|start| tokens[start..at].iter().any(|token| token.is_any(&["did", "happened", "done"])))
}

/// An opening clause of plain words, in which someone is spoken of or to: `sorry to ask again`, `quick one before work`.
fn small_talk(tokens: &[Token]) -> Option<Range<usize>> {
    let first = clauses(tokens).into_iter().next().filter(|first| first.end + 1 < tokens.len())?;
    let words = &tokens[first.clone()];
    let has_number =
        words.iter().any(|it| it.kind != Kind::Word || (number_named(&it.text).is_some() && !it.is("one")));
    (!has_number && words.iter().any(|it| it.is_any(SMALL_TALK))).then_some(0..first.end + 1)
}

/// A clause ends at a stop, and before `and I got`, `because` or a bare `did`.
fn clauses(tokens: &[Token]) -> Vec<Range<usize>> {
    let is_stop = |token: &Token| token.is_any(&[",", ".", "!"]) || token.kind == Kind::Mark;
    let (mut clauses, mut start) = (Vec::new(), 0);
    for (at, token) in tokens.iter().enumerate() {
        let tells = tokens[at + 1..].iter().take(4).take_while(|it| it.kind == Kind::Word).any(|it| it.is_any(PAST));
        let has_outcome = token.is("did") && tokens.get(at + 1).is_some_and(|next| next.number().is_some());
        if is_stop(token)
            || token.is_any(&["because", "since"])
            || has_outcome
            || (token.is_any(&["and", "but"]) && tells)
        {
            clauses.push(start..at);
            start = at + usize::from(is_stop(token));
        }
    }
    clauses.push(start..tokens.len());
    clauses
}
