//! Writes the parts of a line out in the notation.

use super::draft::{Draft, Pool, Term, Written};
use super::notation::{glued, notation, number};
use super::part::{Dice, Part};
use crate::line::Token;

/// `choice` has the place of each part's meaning. `None` if one of those does not suit the dice.
pub fn write(parts: &[Part], choice: &[usize]) -> Option<Written> {
    let mut draft = Draft::default();
    // What needs the whole roll waits for it, as does a modifier that comes before its dice.
    let mut waiting: Vec<(&str, &[Token])> = Vec::new();
    // The `plus 1` of `d6 halved, plus 1` is not halved.
    let mut tail = Vec::new();
    for (place, (part, &chosen)) in parts.iter().zip(choice).enumerate() {
        // Without the word between them, the `4` and the `d6` of `d8+4 tops d6` would become `4d6`.
        let follows_word = matches!(parts[..place].last(), Some(Part::Idiom { .. } | Part::Label(_)));
        let is_whole = |(verb, _): &(&str, &[Token])| *verb == "whole";
        let is_done = !tail.is_empty() || (follows_word && draft.ends_in_operand() && waiting.iter().any(is_whole));
        match part {
            Part::Arithmetic(text) if is_done => tail.push(text.clone()),
            Part::Dice(_) | Part::Modifier(..) if !tail.is_empty() => return None,
            _ if follows_word && part.opens_operand() && draft.ends_in_operand() => return None,
            Part::Dice(_) if matches!(draft.terms.last(), Some(Term::Pool(_))) => return None,
            Part::Dice(dice) => draft.terms.push(Term::Pool(Pool { dice: dice.clone(), ..Pool::default() })),
            Part::Modifier(suffix, text) => draft.modify(*suffix, text)?,
            Part::Arithmetic(text) => draft.terms.push(Term::Arithmetic(text.clone())),
            Part::Or => draft.terms.push(Term::Or),
            Part::Label(_) => {}
            Part::WrittenGoal(goal) => waiting.push(("for", &goal[1..])),
            Part::Idiom { typed, meanings } => {
                for clause in &meanings[chosen] {
                    match (clause[0].text.as_str(), &clause[1..]) {
                        // `2d6 double` may be a critical's dice.
                        ("doubles", _) if typed.to_lowercase().ends_with("double") => return None,
                        ("pool", modifier) if draft.pools().next().is_some() => {
                            draft.nearest_pool()?.add(modifier.to_vec())
                        }
                        ("versus", _) => draft.terms.push(Term::Arithmetic(notation("vs"))),
                        piece => waiting.push(piece),
                    }
                }
            }
        }
    }
    if draft.pools().next().is_none() {
        draft.assume_d20(waiting.iter().any(|(verb, _)| *verb == "implied"))?;
    }
    waiting.sort_by_key(|(verb, _)| rank(verb));
    waiting.iter().try_for_each(|(verb, argument)| draft.apply(verb, argument))?;
    draft.wrappers.extend((!tail.is_empty()).then(|| [notation("@"), tail.concat()].concat()));
    draft.finish()
}

/// What shapes the dice comes first, then what counts them, and then the goal.
fn rank(verb: &str) -> u8 {
    match verb {
        "pool" | "twice" | "thrice" | "pick" => 0,
        "each" | "many" => 1,
        _ => 2,
    }
}

impl Draft {
    /// `+5 vs dc 15`.
    fn assume_d20(&mut self, is_implied: bool) -> Option<()> {
        let is_bonus = match self.terms.first() {
            Some(Term::Arithmetic(first)) if first[0].is_handle() => return Some(()),
            Some(Term::Arithmetic(first)) => first[0].is_any(&["+", "-"]),
            first => first.is_none(),
        };
        let die = glued(&[notation("d"), vec![number(20)]]);
        let dice = Dice { count: Some(number(1)), die, sides: Some(20) };
        (is_implied && is_bonus).then(|| self.terms.insert(0, Term::Pool(Pool { dice, ..Pool::default() })))
    }
}
