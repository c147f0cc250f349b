//! What players type for the words of the tables.

use crate::line::{Idiom, Kind, Token};

#[rustfmt::skip]
const ATTACK: &[(&str, &str)] = &[
    ("cf|confire|con_fire|concentrate_fire|conc_fire [command]", "cf dial | cf token"),
    ("confire|conc_fire dial", "cf dial"),
    ("confire|conc_fire token", "cf token"),
    ("cf|confire|con_fire dial +|and token", "cf dial; cf token"),
    ("if", "intensify firepower"),
    ("vader reroll|rerolls", "vader"),
    ("oe|ordnance_experts reroll", "oe"),
    ("swarm reroll", "swarm"),
    ("double arc|arcing|arced", "front; then side"),
    ("counter {n} blue", "counter $1"),
    ("bcc reroll", "bcc"),
    ("2 bcc|bccs", "bcc; bcc"),
    ("mc30|mc30c torp", "mc30c torpedo"),
    ("hammerhead torp", "hammerhead torpedo"),
    ("rerolling {face}; rr {face}", "reroll $1"),
    ("{n} reroll; rr {n}", "reroll $1"),
    ("dice|shot|arc", ""),
];

const TARGET: &[(&str, &str)] = &[
    ("mc30|mc30c torp", "mc30c torpedo"),
    ("hammerhead torp", "hammerhead torpedo"),
    ("redir", "redirect"),
    ("double {token}", "2 $1"),
    ("{n} hull left|remaining; {n} hp", "hull $1"),
    ("no shields; shields down", "shields 0"),
    ("no defence tokens", ""),
];

const GOAL: &[(&str, &str)] = &[
    ("at least {n} accuracy|acc", "$1 accuracy"),
    ("at least one accuracy|acc; [an] acc", "accuracy"),
    ("hit/crit; hit+crit; hit crit; at least 1|one black crit", "black crit"),
    ("at least 1|one crit", "crit"),
    ("{n} damage|dmg", "$1+"),
    ("{cmp} dmg", "$1"),
    ("killing|dead|dies|one-shot|oneshot|finish", "kill"),
];

pub fn of_attack() -> Vec<Idiom> {
    Idiom::all(ATTACK)
}

pub fn of_target() -> Vec<Idiom> {
    Idiom::all(TARGET)
}

pub fn of_goal() -> Vec<Idiom> {
    Idiom::all(GOAL)
}

/// Counts the dice of `RRRUU`.
pub fn with_letters_counted(tokens: &[Token]) -> Vec<Token> {
    let mut tidy = Vec::new();
    for token in tokens {
        if token.kind != Kind::Word || token.text.len() < 3 || !token.text.chars().all(|letter| "rubk".contains(letter))
        {
            tidy.push(token.clone());
            continue;
        }
        for run in token.text.as_bytes().chunk_by(|a, b| a == b) {
            tidy.push(Token::new(Kind::Number(run.len() as i64), &run.len().to_string(), token.span));
            tidy.push(Token::new(Kind::Word, &char::from(run[0]).to_string(), token.span));
        }
    }
    tidy
}
