//! `A vs X or Y`, which limits an attacker to the targets that it can reach.

use crate::line::{Cause, Refusal, Span, either, folded, lex, quote};
use crate::service::side::Member;
use crate::units::names::stems;

/// One piece of the attackers' side, with its label but without any `vs`, and the names that follow that.
pub fn cut(piece: &str) -> (String, Option<Vec<String>>) {
    let Ok(lexed) = lex(piece) else { return (piece.to_owned(), None) };
    let Some(versus) = lexed.tokens.iter().position(|token| token.is_any(&["vs", "versus"])) else {
        return (piece.to_owned(), None);
    };
    let attacker = Span { start: 0, end: lexed.tokens[versus].span.start }.of(piece);
    let names = lexed.tokens[versus + 1..].split(|token| token.is("or"));
    let names = names.filter_map(|name| Some(name.first()?.span.to(name.last()?.span).of(piece))).collect();
    (lexed.label.iter().fold(attacker, |attacker, label| format!("{attacker} # {label}")), Some(names))
}

/// Whether each of `targets`, which are called `titles`, is among `names`. A name is a title or a part of one, a target as it
/// was typed, or its place from 1.
pub fn among(names: &[String], targets: &[Member], titles: &[String]) -> Result<Vec<bool>, Refusal> {
    let mut is_reached = vec![false; targets.len()];
    for name in names {
        let (wanted, name_stems) = (folded(name), stems(name));
        let is_whole = |&place: &usize| {
            let spellings = [
                Some(titles[place].clone()),
                targets[place].typed.clone(),
                targets[place].handles().into_iter().next(),
                Some((place + 1).to_string()),
            ];
            spellings.into_iter().flatten().any(|spelling| folded(&spelling) == wanted)
        };
        let is_part =
            |&place: &usize| !name_stems.is_empty() && name_stems.iter().all(|it| stems(&titles[place]).contains(it));
        let mut found = Vec::from_iter((0..targets.len()).filter(is_whole));
        if found.is_empty() {
            found.extend((0..targets.len()).filter(is_part));
        }
        // Units of one name are all meant by it.
        if found.is_empty() || found.iter().any(|&place| targets[place].name != targets[found[0]].name) {
            let problem = if found.is_empty() { "is none of the targets." } else { "fits several of the targets." };
            let fix = format!("After `vs`, write such as {}.", either(titles.iter().take(4)));
            return Err(Cause::Unreadable.because(format!("{} {problem}", quote(name)), fix));
        }
        found.into_iter().for_each(|place| is_reached[place] = true);
    }
    Ok(is_reached)
}
