//! The words that stand for a skill that is not listed.

use crate::games::bloodbowl::data::{BlockFace, MOST_DICE};
use crate::games::bloodbowl::setup::{Action, Change, Step};
use crate::games::bloodbowl::words::TurnWord as Word;
use crate::line::{Item, Refusal};

/// Applies `item` if it is such a word.
pub fn add(step: &mut Step, item: &Item<Word>) -> Result<(), Refusal> {
    let target = &mut step.target;
    match item.meaning {
        Word::MoreDice(sign) => {
            let rungs = sign * item.number(1..=4)?;
            let Action::Block(block) = &mut step.action else { return Ok(()) };
            for dice in std::iter::once(&mut block.dice).chain(&mut block.frenzy) {
                climb(&mut dice.usual, rungs);
                dice.dauntless.iter_mut().for_each(|dauntless| climb(&mut dauntless.dice, rungs));
            }
        }
        Word::ArmourRoll(sign) => {
            let total = if sign > 0 { &mut target.armour_bonus } else { &mut target.armour_penalty };
            *total = item.within(i64::from(*total + item.number(1..=6)?), 1..=6)?;
        }
        Word::InjuryRoll(sign) => {
            target.to_injury = item.within(i64::from(target.to_injury + sign * item.number(1..=6)?), -6..=6)?;
        }
        Word::FreeReroll => step.free_rerolls = step.free_rerolls.max(dice_or_all(item)?),
        Word::Change => {
            let most = dice_or_all(item)?;
            if let (Action::Block(block), &[BlockFace(from), BlockFace(to)]) =
                (&mut step.action, &item.terms().collect::<Vec<_>>()[..])
                && from != to
            {
                block.changes.push(Change { most, from, to });
            }
        }
        _ => {}
    }
    Ok(())
}

fn dice_or_all(item: &Item<Word>) -> Result<u8, Refusal> {
    item.within(item.numbers().next().unwrap_or(MOST_DICE.into()), 1..=MOST_DICE)
}

fn climb(dice: &mut i8, rungs: i8) {
    /// From three dice uphill to three for the attacker.
    const LADDER: [i8; 5] = [-3, -2, 1, 2, 3];
    let rung = LADDER.partition_point(|lower| lower < dice).saturating_add_signed(rungs.into());
    *dice = LADDER[rung.min(LADDER.len() - 1)];
}
