//! Shorthand that only players' idiom has.

use super::faces::{is_face, is_one_of, with_last_face_told};
use crate::line::shorthand::{with_attacks_in_turn, with_rolls_to_hit_kept};
use crate::line::{Kind, Token};

pub fn spelled_out(tokens: &[Token]) -> Vec<Token> {
    let tokens = with_rolls_to_hit_kept(with_attacks_in_turn(tokens));
    with_bare_numbers_as_dice(&with_last_face_told(&with_links_spelled(&tokens)))
}

/// `and another 3 dice` is `then 3 dice`, `both focused` is `both with focused`, and `need 2 evades` is `need 2+ evades`.
fn with_links_spelled(tokens: &[Token]) -> Vec<Token> {
    let mut spelled: Vec<Token> = Vec::new();
    for (at, token) in tokens.iter().enumerate() {
        let follows = |words: &[&str]| at > 0 && tokens[at - 1].is_any(words);
        let is_pool = tokens.get(at + 1).and_then(Token::number).is_some_and(|dice| dice > 1);
        if token.is("another") && follows(&["and", ","]) && is_pool {
            spelled.pop();
            spelled.push(token.becoming(Kind::Word, "then"));
            continue;
        }
        // In `3 dice with focus plus 2 dice with lock`, the second pool has tokens of its own.
        let has_own_tokens =
            matches!(&tokens[at..], [_, _, dice, with, ..] if is_one_of(dice, &["dice", "red"]) && with.is("with"));
        if token.is("+") && at > 0 && is_pool && has_own_tokens {
            spelled.push(token.becoming(Kind::Word, "then"));
            continue;
        }
        let is_state = token.is_any(&["focus", "focused", "focussed", "focusing", "locked", "calculating", "evading"]);
        if is_state && follows(&["both", "all"]) {
            spelled.push(token.becoming(Kind::Word, "with"));
        }
        spelled.push(token.clone());
        let is_counting_evades =
            token.number().is_some() && tokens.get(at + 1).is_some_and(|it| is_one_of(it, &["evade"]));
        let is_of_tokens = tokens.get(at + 2).is_some_and(|it| is_one_of(it, &["token", "dice", "die"]));
        if is_counting_evades && !is_of_tokens && follows(&["need", "needs", "needing", "of"]) {
            spelled.push(Token { glued: true, ..token.becoming(Kind::Symbol, "+") });
        }
    }
    spelled
}

/// In `3 focus v 2 focus`, the numbers are dice.
fn with_bare_numbers_as_dice(tokens: &[Token]) -> Vec<Token> {
    let opens_with_dice = |side: &[Token]| match side {
        [number, next, rest @ ..] => {
            let has_stats = rest.iter().take_while(|token| !is_versus(token)).any(|token| {
                is_face(token) || is_one_of(token, &["die", "dice", "red", "green", "attack", "agility", "agi"])
            });
            let is_token =
                is_one_of(next, &["focus", "f", "lock", "tl", "evade", "e", "force", "calc", "w", "with", ","]);
            number.number().is_some() && is_token && !has_stats
        }
        _ => false,
    };
    let mut tokens = tokens.to_vec();
    if opens_with_dice(&tokens) {
        let target = tokens.iter().position(is_versus).map(|versus| versus + 1);
        for side in target.filter(|&target| opens_with_dice(&tokens[target..])).into_iter().chain([0]) {
            tokens.insert(side + 1, Token::new(Kind::Word, "dice", tokens[side].span));
        }
    }
    tokens
}

fn is_versus(token: &Token) -> bool {
    token.is_versus() || token.is_any(&["v", "into"])
}
