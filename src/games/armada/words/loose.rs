//! Shorthand that only players' idiom has.

use crate::line::shorthand::{self, with_attacks_in_turn, with_rolls_to_hit_kept};
use crate::line::{Kind, Token, is_harmless, stem};

pub fn spelled_out(tokens: &[Token]) -> Vec<Token> {
    let tokens = with_letters_counted(&with_rolls_to_hit_kept(with_attacks_in_turn(tokens)));
    with_if_as_card(with_pools_apart(without_total(tokens)))
}

/// `IF` is Intensify Firepower, unless it stands in a sentence: `what if he has a brace`.
fn with_if_as_card(mut tokens: Vec<Token>) -> Vec<Token> {
    let has_lower_case = tokens.iter().any(|token| token.kind == Kind::Word && token.capitals == 0);
    for at in 1..tokens.len() {
        let is_condition = |next: &Token| is_harmless(next) || next.is_any(&["obstructed", "no", "not"]);
        let has_verb = tokens[at + 1..].iter().take(4).any(|it| it.is_any(&["is", "are", "has", "have"]));
        let is_in_sentence = has_verb || is_harmless(&tokens[at - 1]) || tokens.get(at + 1).is_some_and(is_condition);
        if tokens[at].is("if") && (!is_in_sentence || (tokens[at].capitals > 1 && has_lower_case)) {
            tokens[at] = tokens[at].becoming(Kind::Word, "intensify");
        }
    }
    tokens
}

/// `3 red 1 blue and 2 red 2 blue` is two attacks: each has several colours, and the second opens with one of the first's.
fn with_pools_apart(mut tokens: Vec<Token>) -> Vec<Token> {
    let colour = |pair: &[Token]| {
        let colour = ["red", "blue", "black"].into_iter().find(|colour| stem(&pair[1].text) == *colour);
        pair[0].number().and(colour)
    };
    for at in 0..tokens.len() {
        if tokens[at].is_any(&["and", ","]) {
            let before: Vec<&str> = tokens[..at].rchunks_exact(2).map_while(colour).collect();
            let after: Vec<&str> = tokens[at + 1..].chunks_exact(2).map_while(colour).collect();
            if before.len() > 1 && after.len() > 1 && before.contains(&after[0]) {
                tokens[at] = tokens[at].becoming(Kind::Word, "then");
            }
        }
    }
    tokens
}

/// Leaves out the `7 dice` of `7 dice, 3 red 4 blue`, if that is what the colours come to.
fn without_total(mut tokens: Vec<Token>) -> Vec<Token> {
    let count_of = |pair: &[Token], words: &[&str]| {
        pair[0].number().filter(|_| words.iter().any(|word| pair[1].text.trim_end_matches('s') == *word))
    };
    let colours: i64 =
        tokens.windows(2).filter_map(|pair| count_of(pair, &["red", "blue", "black", "r", "u", "k", "b"])).sum();
    if let Some(at) = tokens.windows(2).position(|pair| count_of(pair, &["dice"]) == Some(colours)) {
        let total = tokens[at + 2..].iter().take_while(|it| it.is_any(&["in", "total", "all", "altogether"])).count();
        tokens.drain(at..at + 2 + total);
    }
    tokens
}

/// Counts the dice of `RRRUU`. Beside a `K`, which is black, a `B` is blue; and beside a `U` it is black.
fn with_letters_counted(tokens: &[Token]) -> Vec<Token> {
    let mut tidy = shorthand::with_letters_counted(tokens, "rubk");
    let has = |words: [&str; 2]| tidy.iter().any(|token| words.iter().any(|word| token.is(word)));
    let meant = match (has(["u", "blue"]), has(["k", "black"])) {
        (false, true) => "blue",
        (true, false) => "black",
        _ => "b",
    };
    for at in 1..tidy.len() {
        if tidy[at].is("b") && tidy[at - 1].number().is_some_and(|count| count < 20) {
            meant.clone_into(&mut tidy[at].text);
        }
    }
    tidy
}
