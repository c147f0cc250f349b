//! A line may tell how the dice fell, beside its question: `3 red did 2 damage, what is the chance of 2 or less`.
//!
//! Such a clause may also be dice that are still on the table, so the line without it is only offered.

use std::ops::Range;

use super::input::Input;
use super::lattice::{Sign, has_sign};
use crate::line::{Kind, Token};

/// Each is a further reading of the whole line.
const MOST_CLAUSES: usize = 3;

#[rustfmt::skip]
const PAST: &[&str] = &[
    "got", "did", "didnt", "was", "wasnt", "were", "had", "rolled", "threw", "missed", "failed", "passed", "lived", "died",
    "survived", "killed", "lost", "won", "beat", "felt", "whiffed", "fumbled", "dropped", "tripped", "blew", "gave",
    "totalled", "again", "never", "always", "because", "since",
];

/// `input` without each clause that tells what happened, and then without them all.
pub fn left_out<'a>(input: &Input<'a>) -> Vec<Input<'a>> {
    let tokens = &input.text.tokens;
    let asks = |clause: &Range<usize>| {
        let has = |at: usize, sign| has_sign(&tokens[at..clause.end], sign).is_some();
        clause.clone().any(|at| has(at, Sign::Chance) || has(at, Sign::Average))
    };
    let (questions, mut told): (Vec<_>, Vec<_>) = clauses(tokens).into_iter().partition(asks);
    told.retain(|clause| tokens[clause.clone()].iter().any(|token| token.is_any(PAST)));
    if questions.is_empty() || told.len() > MOST_CLAUSES {
        return Vec::new();
    }
    let without = |clauses: &[Range<usize>]| {
        let kept = (0..tokens.len()).filter(|at| clauses.iter().all(|clause| !clause.contains(at)));
        let mut shorter = input.clone();
        shorter.text.tokens = kept.map(|at| tokens[at].clone()).collect();
        shorter
    };
    told.rchunks(1).chain((told.len() > 1).then_some(&told[..])).map(without).collect()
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
