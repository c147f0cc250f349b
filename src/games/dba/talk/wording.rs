//! Says who wins or loses from the attacker's side. The line is told by the attacker.

use super::factors::troop_among;
use crate::games::dba::words::GRAMMAR;
use crate::line::{Retelling, Token};

/// What no goal asks, so that a line with it is refused.
const NO_GOAL: &str = "";

/// Words that may be followed by what they add, with that.
const SIZES: &[(&str, &str, &[i64])] =
    &[("general uphill", "+", &[1]), ("support supported", "+", &[1, 3]), ("overlap overlapped", "-", &[1])];

/// Verbs, with the goal that each is if the attacker is its subject, and if the target is.
#[rustfmt::skip]
const RESULTS: &[(&str, &str, &str)] = &[
    ("win wins winning beat beats beating outscore outscores", "win", "lose"),
    ("lose loses losing beaten", "lose", "win"),
    ("double doubles doubling", "doubles", "doubled"),
    ("doubled", "doubled", "doubles"),
    ("kill kills destroys", "kill", "attackerdestroyed"),
    ("die dies", "attackerdestroyed", "kill"),
    ("survive survives", "survive", "targetsurvives"),
    ("recoil recoils recoiled recoiling pushed", NO_GOAL, "recoil"),
    ("flee flees fleeing", NO_GOAL, "flee"),
];

/// What may stand between a subject and its verb.
const HELPING: &str = "is are am be being get gets getting got will would can could must has have to just actually element \
    unit guy model side lot";

pub fn reworded(tokens: &[Token]) -> Vec<Token> {
    let mut line = Retelling(tokens.to_vec());
    // `5-3` is two factors.
    if line.has_number(0) && line.is(1, "-") && line.0[1].glued && line.places("vs v versus against he his").is_empty()
    {
        line.replace(1, 2, "vs");
    }
    // `my element at factor 4` has no target in it.
    for at in line.places("at") {
        if line.has_number(at + 1) || line.is(at + 1, "factor combat cf") {
            line.replace(at, at + 1, "on");
        }
    }
    name_sides_by_person(&mut line);
    for at in (0..line.0.len()).rev() {
        say_result_for_attacker(&mut line, at);
    }
    drop_sizes(&mut line);
    // The `+3` of `overlapped so +3` is the factor that is left, but that of `rear support so +3` is what it adds.
    for plus in line.places("+") {
        let is_large = line.0.get(plus + 1).and_then(Token::number) >= Some(3);
        let cause = line.before(plus, "so thats its i he am is on at ,");
        let is_result =
            cause.is_some_and(|it| (it..plus).any(|at| line.is(at, "so")) && !line.is(it, "support supported rank"));
        if is_large && is_result {
            line.0.remove(plus);
        }
    }
    line.0
}

/// The `+1` of `general +1` is the general's, and the `+2` of `the +2 is overlapped` only names the last side again.
fn drop_sizes(line: &mut Retelling) {
    for sign in line.places("+ -") {
        let Some(number) = line.0.get(sign + 1).filter(|it| it.range.is_none()).and_then(Token::number) else {
            continue;
        };
        let is_size = SIZES
            .iter()
            .any(|(words, own, sizes)| line.follows(sign, words) && line.is(sign, own) && sizes.contains(&number));
        let is_said_again =
            line.follows(sign, "the") && line.0[..sign].iter().rev().find_map(Token::number) == Some(number);
        if (is_size && !line.is(sign + 2, "for from")) || is_said_again {
            line.0.drain(sign..sign + 2);
        }
    }
}

/// Once both troop types have been named, `the spears` is only a way to say which side.
fn name_sides_by_person(line: &mut Retelling) {
    let (mut named, mut at) = (Vec::new(), 0);
    while at < line.0.len() && !line.is(at, "then") {
        let words = GRAMMAR.attack.lexicon.words_at(&line.0, at);
        let Some((end, troop)) = words.iter().find_map(|(end, word)| Some((*end, troop_among([word])?))) else {
            at += 1;
            continue;
        };
        let person = line.last(at, "i my he his", "vs against").map(|it| line.is(it, "i my"));
        match named[..] {
            [] => named.push((troop, person.unwrap_or(true))),
            [(first, attacks)] if first != troop => named.push((troop, !attacks)),
            [first, second] if !line.is(end, "support supported backed behind") => {
                if let Some((_, attacks)) = [first, second].into_iter().find(|(own, _)| *own == troop) {
                    at -= usize::from(line.follows(at, "the my his"));
                    line.replace(at, end, if attacks { "i" } else { "he" });
                }
            }
            _ => {}
        }
        at += 1;
    }
}

fn say_result_for_attacker(line: &mut Retelling, at: usize) {
    let Some(&(_, ours, theirs)) = RESULTS.iter().find(|(verbs, ..)| line.is(at, verbs)) else { return };
    let subject = line.before(at, HELPING).filter(|&it| line.is(it, "i me my attacker he him his defender target"));
    let has_object = line.is(at + 1, "me him");
    let is_of_a_rank = line.is(at + 1, "overlap overlaps overlapped ranked ranks element based deep");
    let attacks = match subject {
        _ if is_of_a_rank || line.follows(at, "quick my his") => return,
        _ if has_object => line.is(at + 1, "him"),
        Some(subject) => line.is(subject, "i me my attacker"),
        None if line.follows(at, "being getting get be") => true,
        None => return,
    };
    // `I recoil him` is what `he recoils` is, and `I killed him` no more than `I kill him`.
    let is_caused = has_object && (ours == NO_GOAL || line.is(at, "die doubled"));
    match if attacks != is_caused { ours } else { theirs } {
        NO_GOAL => line.bar(at),
        goal => line.replace(at, line.past(at + 1 + usize::from(has_object), "back"), goal),
    }
}
