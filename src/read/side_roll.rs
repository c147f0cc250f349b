//! A roll of plain dice in a game's words, such as a charge.

use super::lattice::Piece;
use crate::games::GAMES;
use crate::line::{Kind, Token, lex};
use crate::query::{Attack, Element, Query, Section};

/// The query that `pieces` come to, if they are all parts of one such roll.
pub fn query<'a>(pieces: impl Iterator<Item = &'a Piece>) -> Option<Query> {
    let (mut dice, mut bonus, mut goal, mut is_rerolled) = (None, Vec::new(), None, false);
    for piece in pieces {
        let (slot, part): (&mut Option<&[Token]>, &[Token]) = match piece {
            Piece::Dice(part) => match &part[..] {
                [] => continue,
                [twice] if twice.is("twice") => {
                    is_rerolled = true;
                    continue;
                }
                [sign, ..] if sign.is_any(&["+", "-"]) => {
                    bonus.extend_from_slice(part);
                    continue;
                }
                [keyword, wanted @ ..] if keyword.is("for") => (&mut goal, wanted),
                _ => (&mut dice, part),
            },
            Piece::Joint(..) | Piece::Condition(_) | Piece::Element(_, Element::Denial(_)) => continue,
            _ => return None,
        };
        if slot.replace(part).is_some_and(|earlier| Token::join(earlier) != Token::join(part)) {
            return None;
        }
    }
    let mut roll = [dice?, &bonus].concat();
    let every_die = [roll[0].clone(), roll[0].becoming(Kind::Symbol, "+")];
    if goal.is_some_and(|goal| goal[0].is("all")) {
        goal = Some(&every_die);
    }
    // The better of two rolls passes a test as often as a roll that is repeated if it fails.
    if is_rerolled {
        let [max, comma, close] = ["max(", ",", ")"].map(|text| lex(text).expect("it is notation").tokens);
        roll = goal.map(|_| [max, roll.clone(), comma, roll, close].concat())?;
    }
    let section = |tokens: &[Token]| Section::of(tokens.iter().cloned().map(Element::Notation));
    let attacks = vec![Attack { section: section(&roll), ..Attack::default() }];
    Some(Query { attacks, goal: goal.map(section), ..Query::empty(&GAMES[0].dialect, 0) })
}
