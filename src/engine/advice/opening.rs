//! The moves that come before any die is rolled.

use crate::engine::choice::{choice, move_text};
use crate::engine::narration::Narration;
use crate::engine::pool::Chooser;
use crate::engine::walk::{Prompt, Walk};
use crate::exact::{Budget, Exhausted, Fraction};
use crate::report::{Choice, Side};

/// The first choice, if no die is rolled before it, and in words the moves that follow its best.
pub fn opening<R: Narration>(
    mut walk: Walk<R>,
    elsewhere: &Fraction,
    budget: &Budget,
) -> Result<(Option<Choice>, Vec<String>), Exhausted> {
    let (mut first, mut later) = (None, Vec::new());
    walk.weighs_every_move = true;
    while let Prompt::Move(chooser, moves) = walk.prompt(budget)? {
        match chooser {
            Chooser::Player(side) if moves.len() > 1 && first.is_none() => {
                first = Some(choice(&walk, side, &moves, elsewhere, budget)?);
                walk.weighs_every_move = false;
            }
            Chooser::Player(side) if moves.len() > 1 => {
                let best = move_text(&walk, &moves[0].deed);
                if !best.passes {
                    let who = if side == Side::Attacker { "attacker" } else { "defender" };
                    later.push(format!("then, as {who}, {}", best.words));
                }
            }
            _ => {}
        }
        walk.make(&moves[0]);
    }
    Ok((first, later))
}
