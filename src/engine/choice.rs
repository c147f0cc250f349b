//! A walk's moves, as a player is shown them.

use super::narration::{MoveText, Narration};
use super::pool::{Change, DiceSet, Use, wording};
use super::rules::TieBreak;
use super::walk::{Deed, Ranked, Walk};
use crate::exact::{Budget, Exhausted, Fraction};
use crate::report::number::capitalised;
use crate::report::{Choice, Move, Side, TieBreakMean};

/// Putting one move into words, and holding them.
const MOVE_WORK: u64 = 4_000;
const MOVE_BYTES: u64 = 700;

pub fn move_text<R: Narration>(walk: &Walk<R>, deed: &Deed<R>) -> MoveText {
    match (deed, walk.pool()) {
        (Deed::Move(made, _), _) => walk.rules.move_text(&walk.at.state, made),
        (Deed::Use(each, changes, _), Some((dice, ..))) => use_text(dice, each, changes),
        (Deed::Use(..), None) => unreachable!("a use is made in a pool"),
    }
}

fn use_text(dice: &DiceSet, each: &Use<usize>, changes: &[Change]) -> MoveText {
    let words = wording::of_use(dice, each, changes);
    let group = each.card.clone().unwrap_or_else(|| capitalised(&words));
    MoveText { passes: each.card.is_none() && changes.is_empty(), ..MoveText::new(group, words) }
}

/// The choice with what each move is worth. `elsewhere` is the mean of the measure in the line's other parts.
pub fn choice<R: Narration>(
    walk: &Walk<R>,
    side: Side,
    ranked: &[Ranked<R>],
    elsewhere: &Fraction,
    budget: &Budget,
) -> Result<Choice, Exhausted> {
    budget.spend(ranked.len(), MOVE_WORK)?;
    let mut moves = Vec::new();
    for each in ranked {
        let mut shown = unvalued_move(walk, &each.deed);
        budget.spend(shown.dice.len(), 40)?;
        budget.hold(1, MOVE_BYTES + 60 * shown.dice.len() as u64)?;
        if let (Some(names), Some(&TieBreak::More(count))) =
            (walk.rules.tie_break_names(), walk.rules.tie_breaks().first())
        {
            shown.tie_break = Some(TieBreakMean { names, mean: each.mean(count) });
        }
        shown.value = Some(walk.value_after(each, budget)? + elsewhere);
        moves.push(shown);
    }
    Ok(among(walk, side, moves))
}

/// The choice as simple play has it.
pub fn unvalued_choice<R: Narration>(walk: &Walk<R>, side: Side, ranked: &[Ranked<R>]) -> Choice {
    among(walk, side, ranked.iter().map(|each| unvalued_move(walk, &each.deed)).collect())
}

fn unvalued_move<R: Narration>(walk: &Walk<R>, deed: &Deed<R>) -> Move {
    let MoveText { id, words, group, passes, .. } = move_text(walk, deed);
    let dice = match (deed, walk.pool()) {
        (Deed::Use(_, changes, _), Some((dice, ..))) => wording::each_die(dice, changes),
        _ => Vec::new(),
    };
    let picture = dice.iter().rev().find_map(|die| die.picture);
    Move { id, group, words, value: None, passes, dice, picture, tie_break: None }
}

fn among<R: Narration>(walk: &Walk<R>, side: Side, moves: Vec<Move>) -> Choice {
    let (dice, dice_words) =
        walk.pool().map(|(set, _, pool)| (wording::dice(set, pool), wording::of_pool(set, pool))).unwrap_or_default();
    let (position, values_mishap) = (walk.rules.situation(&walk.at.state), !walk.rules.plays_for_goal());
    Choice { side, dice, dice_words, position, moves, values_mishap }
}
