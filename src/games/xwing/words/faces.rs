//! Tells a `focus` or an `evade` that was rolled from the token of that name.

use crate::line::{Kind, Token};

pub fn is_one_of(token: &Token, words: &[&str]) -> bool {
    words.iter().any(|word| token.is(word) || token.text.strip_suffix('s') == Some(word))
}

/// In a run of rolled faces, `focus` and `evade` are faces too: `hit focus blank, lock`.
pub fn with_runs_as_faces(tokens: &[Token]) -> Vec<Token> {
    let is_in_run = |token: &Token| is_face(token) || is_either(token) || token.number().is_some();
    let (mut tidy, mut is_effect) = (Vec::new(), false);
    for run in tokens.chunk_by(|a, b| is_in_run(a) && is_in_run(b)) {
        // The faces of `add 1 hit` are not on the table, so a `focus` after them is the token.
        let (start, has_face) = (tidy.len(), !is_effect && run.iter().any(is_face));
        let goes_on = is_in_run(&run[0]) || is_one_of(&run[0], &["/", "a", "an", "all"]);
        is_effect = (is_effect && goes_on) || opens_an_effect(&run[0]);
        tidy.extend(run.iter().map(|token| (token.clone(), has_face && is_either(token))));
        // The first face after `rolled` is read as one already.
        if start > 0 && (tidy[start - 1].0.is("rolled") || tidy[start - 1].0.is("/")) {
            tidy[start..].iter_mut().filter(|(token, _)| token.kind == Kind::Word).take(1).for_each(|it| it.1 = false);
        }
    }
    as_faces(tokens, |at| tidy[at].1 || is_between_faces(tokens, at))
}

/// The `focus` of `hit, focus, blank` is a face, though commas part them.
fn is_between_faces(tokens: &[Token], at: usize) -> bool {
    if !is_focus(&tokens[at]) {
        return false;
    }
    let is_passed = |token: &&Token| is_in_list(token) || is_focus(token);
    let listed = |token: &&Token| is_passed(token) || is_face(token) || token.is("/");
    let opening = tokens[..at].iter().rev().find(|token| !listed(token));
    tokens[..at].iter().rev().find(|token| !is_passed(token)).is_some_and(is_face)
        && tokens[at..].iter().find(|token| !is_passed(token)).is_some_and(is_face)
        && !opening.is_some_and(opens_an_effect)
}

/// So is the last of `rolled 2 hits and a focus`.
pub fn with_last_face_told(tokens: &[Token]) -> Vec<Token> {
    as_faces(tokens, |at| {
        let [list @ .., face, and, count] = &tokens[..at] else { return false };
        let opening = list.iter().rfind(|token| !is_in_list(token) && !is_face(token) && !is_either(token));
        let is_rolled = opening.is_some_and(|it| it.is_any(&["rolled", "roll", "rolls", "threw", "showing"]));
        is_rolled && is_face(face) && and.is_any(&["and", ","]) && is_in_list(count)
    })
}

fn is_in_list(token: &Token) -> bool {
    token.number().is_some() || token.is_any(&[",", "and", "a", "an", "one"])
}

fn opens_an_effect(token: &Token) -> bool {
    is_one_of(token, &["reroll", "add", "cancel", "to"])
}

fn is_focus(token: &Token) -> bool {
    token.is_any(&["focus", "focuses"])
}

pub fn is_face(token: &Token) -> bool {
    is_one_of(token, &["hit", "crit", "eye", "eyeball", "blank"])
}

fn is_either(token: &Token) -> bool {
    is_focus(token) || is_one_of(token, &["evade"])
}

/// Writes `result` after each `focus` or `evade` at a place that `is_face`, unless the line says which it is.
fn as_faces(tokens: &[Token], is_face: impl Fn(usize) -> bool) -> Vec<Token> {
    let mut tidy = Vec::new();
    for (at, token) in tokens.iter().enumerate() {
        tidy.push(token.clone());
        let is_told = tokens.get(at + 1).is_some_and(|next| is_one_of(next, &["token", "result"]));
        if is_face(at) && is_either(token) && !is_told {
            tidy.push(Token { depth: token.depth, ..Token::new(Kind::Word, "result", token.span) });
        }
    }
    tidy
}
