//! What an idiom means. A template is pieces split by `;`, in which `$1` and `$2` are what filled the idiom's slots.
//! A piece is words in the manual's language for the idiom's own side, unless it opens with one of these:
//!
//! | Opening | Meaning |
//! |---|---|
//! | `by`, `vs`, `for` | The words are the attack's, the target's or the goal's. `vs` alone goes on to the target. |
//! | `then` | They are a further attack, in which `*` stands for the other words of this one. |
//! | `lead` | An attack has one such piece, so a second begins the next attack. |
//! | `x` | The attack is repeated so many times. |
//! | `dice` | The whole line is plain dice: `dice 2d6`, with perhaps `dice +1`, `dice for 9+` and `dice twice`. |
//! | `not` | The side has no word of that kind: `not 4++` denies any invulnerable save. `not vs` denies the target's. |
//! | `assume` | The rest of the piece was not typed, and the answer says so. |
//! | `if a/b`, `unless a/b` | The meaning holds only in a line that has one of those words, or none of them. `$` is any preset. |
//! | `first` | It holds only before the first stat of its side. |
//!
//! A game's own word wins over an idiom that is spelled alike, so such an idiom is a fallback for a line that does not
//! read otherwise: `overwatch` as `overwatch; assume hit 6+`.

use super::step::{Denial, Part, Piece, Step, WORD};
use super::tokens::Line;
use crate::line::idiom::Match;
use crate::line::refusal::quote;
use crate::line::token::Kind;

/// A step for each meaning of `found`, which starts at `at` and is one of `part`'s idioms.
pub fn steps(line: &Line, at: usize, found: &Match, part: Part) -> Vec<Step> {
    let Match { idiom, end, .. } = *found;
    // A slot that holds a range keeps it.
    let as_typed = |slot: &String| {
        let mut ranged = (at..end).filter(|&place| line.tokens[place].text == *slot && line.is_range(place));
        ranged.next().map_or_else(|| slot.clone(), |place| line.text(place, place + 1))
    };
    let found = Match { slots: found.slots.iter().map(as_typed).collect(), ..*found };
    let mut steps: Vec<Step> = Vec::new();
    for (filled, meaning) in found.filled().zip(&idiom.meanings) {
        let is_unlikely = idiom.has_likeliest && !steps.is_empty();
        let (is_unit, note) = (idiom.is_name, meaning.note.clone());
        let mut step = Step { end, cost: WORD, is_idiom: true, is_unit, is_unlikely, note, ..Step::default() };
        step.ambiguous = (!idiom.has_likeliest && idiom.meanings.len() > 1).then(|| line.verbatim(at, end));
        let mut pieces = filled.split(';').map(str::trim).filter(|piece| !piece.is_empty());
        if pieces.all(|piece| add(&mut step, piece, part, &line.verbatim(at, end), line)) {
            steps.push(step);
        }
    }
    if let ([likeliest, _, ..], true) = (&mut steps[..], idiom.has_likeliest) {
        let words: Vec<&str> = likeliest.pieces.iter().filter_map(Piece::words).map(|(_, words)| words).collect();
        if likeliest.note.is_none() && !words.is_empty() {
            likeliest.note = Some(format!("{} is read as {}.", quote(line.verbatim(at, end)), quote(words.join(", "))));
        }
    }
    steps
}

/// Adds one piece of a template to `step`. Says `false` if it is a condition that `line` does not meet.
fn add(step: &mut Step, piece: &str, part: Part, typed: &str, line: &Line) -> bool {
    let (opening, rest) = piece.split_once(' ').unwrap_or((piece, ""));
    let has = |word| line.whole.iter().any(|token| token.is(word) || (word == "$" && token.kind == Kind::Preset));
    let has_any = || rest.split('/').any(has);
    match (opening, rest.to_owned()) {
        ("if", _) => return has_any(),
        ("unless", _) => return !has_any(),
        ("first", _) => step.only_first = true,
        ("assume", words) => {
            step.assumes = true;
            step.note =
                Some(format!("{} is assumed.", quote(words.trim_start_matches("vs ").trim_start_matches("by "))));
            return add(step, &words, part, typed, line);
        }
        ("not", words) => {
            let (part, kind) = words.strip_prefix("vs ").map_or((part, &*words), |kind| (Part::Target, kind));
            step.pieces.push(Piece::Denial(Denial { part, kind: kind.to_owned(), typed: typed.to_owned() }));
        }
        ("vs", words) if words.is_empty() => step.goes_to = Some(Part::Target),
        ("by", words) => step.pieces.push(Piece::Words(Part::Attack, words)),
        ("vs", words) => step.pieces.push(Piece::Words(Part::Target, words)),
        ("for", words) => step.pieces.push(Piece::Words(Part::Goal, words)),
        ("then", words) => step.pieces.push(Piece::LaterAttack(words)),
        ("lead", words) => step.pieces.push(Piece::Lead(words)),
        ("x", times) => step.pieces.push(Piece::Repeat(times)),
        ("dice", dice) => step.pieces.push(Piece::Dice(dice)),
        _ if step.is_unit => step.pieces.push(Piece::Default(part, piece.to_owned())),
        _ => step.pieces.push(Piece::Words(part, piece.to_owned())),
    }
    true
}
