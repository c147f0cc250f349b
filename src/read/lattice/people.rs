//! Whose a word is. `I`, `my`, `he` and `their` turn to that person's side, wherever they stand.
//!
//! The first of them may be either side's, and the words that only one side can have settle which. Other things being
//! equal, the asker attacks.

use super::everyday::Sign;
use super::step::{Footing, SIGNPOST, SLIGHT, Step};
use super::survey::Survey;
use crate::line::{Part, Token};

/// For taking `he` or `they` for the side that the asker is on: `I have 20 shots and they hit on 3s`.
const UNLIKELY: u32 = 4;

fn other(side: Part) -> Part {
    if side == Part::Attack { Part::Target } else { Part::Attack }
}

/// The steps over a `sign` for a person, from `at` to `end`.
pub fn steps(survey: &Survey, sign: Sign, at: usize, end: usize, footing: Footing) -> Vec<Step> {
    let tokens = &survey.line.tokens;
    let to = |side: Part, cost: u32| Step { turns_to: Some(side), ..Step::passing(end, SLIGHT + cost) };
    let is_asker = sign == Sign::Asker;
    match sign {
        Sign::Attacker => return vec![to(Part::Attack, 0)],
        Sign::Defender => return vec![to(Part::Target, 0)],
        _ => {}
    }
    if is_object(tokens, at) {
        // Whoever is shot at is the target, but the words that follow may still be the attack's.
        let asker = if is_asker { Part::Target } else { Part::Attack };
        let cost = if footing.asker.is_none_or(|known| known == asker) { SIGNPOST } else { UNLIKELY };
        return vec![Step { asker: footing.asker.or(Some(asker)), ..Step::passing(end, cost) }];
    }
    // `my` before a person is no word about the asker.
    if is_asker && survey.line.has_at(Sign::Other, at) {
        return Vec::new();
    }
    let side_of = |asker: Part| if is_asker { asker } else { other(asker) };
    match footing.asker {
        Some(asker) => vec![to(side_of(asker), 0), to(other(side_of(asker)), UNLIKELY)],
        None => [(Part::Attack, 0), (Part::Target, SIGNPOST)]
            .map(|(asker, cost)| Step { asker: Some(asker), ..to(side_of(asker), cost) })
            .into(),
    }
}

/// Whether the word at `at` is that of `shoots me`, and not that of `me 4 dice, him 3 dice`.
fn is_object(tokens: &[Token], at: usize) -> bool {
    let opens_clause = at == 0 || tokens[at - 1].is_any(&[",", ".", ":", "and", "vs", "melee"]);
    tokens[at].is_any(&["me", "him"]) && !opens_clause
}
