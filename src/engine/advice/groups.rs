//! The falls of a pool that are too many to list, in groups that share a best move.

use indexmap::IndexMap;
use num_traits::{One, Zero};

use super::falls::likeliest_falls;
use super::guide::{Guide, Halt};
use crate::engine::Narration;
use crate::engine::choice::move_text;
use crate::engine::pool::{Pool, wording};
use crate::engine::walk::{Deed, Walk};
use crate::exact::{Exhausted, Fraction};
use crate::report::Side;

const MOST_FALLS: usize = 1_500;
const MOST_GROUPS: usize = 12;

/// Falls after which the same kind of move is best.
pub(super) struct FallGroup {
    pub best_move: String,
    /// The likeliest of them, unless the move names their dice.
    pub example: Option<Pool>,
    pub chance: Fraction,
    /// What the line is worth once one of them has come up, unless nothing is left to choose.
    pub value: Option<Fraction>,
}

impl<R: Narration> Guide<'_, R> {
    /// The likeliest groups of the dice that `walk` is rolling, first to last.
    pub(super) fn fall_groups(&self, walk: &Walk<R>) -> Result<Vec<FallGroup>, Exhausted> {
        let Some((dice, ..)) = walk.pool() else { return Ok(Vec::new()) };
        let rolling = Vec::from_iter(walk.rolling().into_iter().map(|kind| dice.sides(kind)));
        let mut groups = IndexMap::<String, FallGroup>::new();
        for (example, chance) in likeliest_falls(&rolling, MOST_FALLS, self.budget)? {
            let mut walk = walk.clone();
            walk.shortlists = true;
            walk.land(example);
            let (best_move, names_dice, value) = self.next_kind_of_move(walk)?;
            let example = (!names_dice).then_some(example);
            let new = FallGroup {
                best_move: best_move.clone(),
                example,
                chance: Fraction::zero(),
                value: Some(Fraction::zero()),
            };
            let group = groups.entry(best_move).or_insert(new);
            group.value = group.value.take().zip(value).map(|(sum, value)| sum + value * &chance);
            group.chance += chance;
        }
        let mut groups = Vec::from_iter(groups.into_values());
        groups.sort_by(|a, b| b.chance.cmp(&a.chance));
        groups.truncate(MOST_GROUPS);
        for group in groups.iter_mut().filter(|group| !group.chance.is_one()) {
            group.value = group.value.take().map(|sum| sum / &group.chance);
        }
        Ok(groups)
    }

    /// The attacker's first move that does anything, in general words, whether those name dice, and what the line is worth.
    fn next_kind_of_move(&self, mut walk: Walk<R>) -> Result<(String, bool, Option<Fraction>), Exhausted> {
        let mut value = None;
        while let Halt::Choice(side, moves) = self.advance(&mut walk)? {
            if value.is_none() && moves[0].has_value() {
                value = Some(walk.value_after(&moves[0], self.budget)?);
            }
            let text = move_text(&walk, &moves[0].deed);
            match (&moves[0].deed, walk.pool()) {
                _ if side == Side::Defender => break,
                _ if text.passes => walk.make(&moves[0]),
                (Deed::Use(each, changes, _), Some((dice, ..)))
                    if let (Some(card), false) = (&each.card, changes.is_empty()) =>
                {
                    return Ok((format!("{card}: {}", wording::in_general(dice, changes)), true, value));
                }
                _ => return Ok((text.brief, false, value)),
            }
        }
        Ok(("keep the dice".to_owned(), false, value))
    }
}
