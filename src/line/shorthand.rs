//! Shorthand that several games spell out before their words are looked for.

use super::token::{Kind, Token};

/// Whether the token at `at` only joins a stat's name to its number. The sign of `for =7` and of `and =7` is a goal's.
pub fn is_label_mark(tokens: &[Token], at: usize) -> bool {
    let follows_name = at > 0 && tokens[at - 1].kind == Kind::Word && !tokens[at - 1].is_any(&["for", "and"]);
    follows_name && tokens[at].is_any(&[":", "="])
}

/// `Save: 3+` and `save=3+` as `Save 3+`.
pub fn without_label_marks(tokens: &[Token]) -> Vec<Token> {
    (0..tokens.len()).filter(|&at| !is_label_mark(tokens, at)).map(|at| tokens[at].clone()).collect()
}

/// `RRRUU` as `3 r 2 u`, where each of the `letters` is a colour of dice.
pub fn with_letters_counted(tokens: &[Token], letters: &str) -> Vec<Token> {
    let mut tidy = Vec::new();
    for token in tokens {
        if token.kind != Kind::Word || token.text.len() < 3 || !token.text.chars().all(|it| letters.contains(it)) {
            tidy.push(token.clone());
            continue;
        }
        for run in token.text.as_bytes().chunk_by(|a, b| a == b) {
            tidy.push(Token { glued: false, ..token.with_number(run.len() as i64) });
            tidy.push(Token::new(Kind::Word, &char::from(run[0]).to_string(), token.span));
        }
    }
    tidy
}

/// `first shot 3 dice, second shot 2 dice` as `3 dice, then 2 dice`.
pub fn with_attacks_in_turn(tokens: &[Token]) -> Vec<Token> {
    let is_named = |at: usize, places: &[&str]| {
        tokens[at].is_any(places) && tokens.get(at + 1).is_some_and(|it| it.is_any(&["shot", "attack"]))
    };
    let is_later = |at: usize| at > 0 && is_named(at, &["second", "third", "fourth", "another"]);
    let (mut tidy, mut at) = (Vec::<Token>::new(), 0);
    while let Some(token) = tokens.get(at) {
        if is_later(at) {
            while tidy.pop_if(|it| it.is_any(&["the", "my", "a", "and", "then", ",", "."])).is_some() {}
            tidy.push(token.becoming(Kind::Word, "then"));
            at += 2;
        } else if is_named(at, &["first"]) && (at..tokens.len()).any(is_later) {
            at += 2;
        } else {
            tidy.push(token.clone());
            at += 1;
        }
    }
    tidy
}

/// For a game whose dice show hits: `4 to hit` is another game's roll, and not four of them.
pub fn with_rolls_to_hit_kept(mut tokens: Vec<Token>) -> Vec<Token> {
    for at in 1..tokens.len() {
        if tokens[at].is("hit") && tokens[at - 1].is_any(&["to", "for"]) {
            tokens[at - 1].is_slight = false;
        }
    }
    tokens
}
