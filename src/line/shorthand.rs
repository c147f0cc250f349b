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
