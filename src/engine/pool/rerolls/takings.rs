//! Which dice of a colour are worth taking for a reroll.
//!
//! Call a face *no better* than another if no ending scores more with it in the other's place. That is read off the
//! scores, so it holds whatever the rules and the goal may be, or is not used. Then no position scores more with it
//! either, in a die of the same colour: whoever has the other face can make the same moves with the same dice, and
//! meets the same falls, until that die is rerolled and the pools are equal, or the end comes.
//!
//! So a reroll that takes a hit and keeps a blank of its colour can be left out. Taking the blank puts the same dice in
//! the air, and leaves the hit on the table. The argument does not reach across colours, for the die that is kept
//! may be rerolled later, so every mix of colours is tried.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::Rerolls;
use super::bins::Bin;
use crate::engine::pool::dice::{Face, Pool, Tally};
use crate::exact::{Budget, Exhausted, Rows, limbs};

/// The rank of a bin's dice, and of those that stay on the table.
pub type Taking = (u32, u32);

pub struct Takings<'a> {
    bins: &'a [Bin],
    /// By bin, the pairs of faces of which the first is always taken before the second.
    precedences: Vec<Vec<(Face, Face)>>,
    /// By bin, its dice, and how many are taken.
    known: FxHashMap<(usize, u8, u8), Vec<Taking>>,
}

impl<'a> Takings<'a> {
    /// `endings` has the score of each.
    pub fn new(Rerolls { bins, tallies, .. }: &'a Rerolls, endings: &Rows, budget: &Budget) -> Result<Self, Exhausted> {
        let mut verdicts = FxHashMap::<(Tally, Tally), bool>::default();
        let mut is_no_better = |face: Face, other: Face| {
            let (own, theirs) = (tallies.worth[face.index()], tallies.worth[other.index()]);
            *verdicts.entry((own, theirs)).or_insert_with(|| {
                tallies.all.iter().enumerate().all(|(with_other, &tally)| {
                    let Some(with_face) = tallies.exchanged(tally, theirs, own) else { return true };
                    let mut phases = tallies.endings.iter().filter(|phase| !phase.is_empty());
                    phases.all(|at| limbs::compare(endings.row(at[with_face]), endings.row(at[with_other])).is_le())
                })
            })
        };
        budget.spend(bins.most_faces().pow(2), 30 * tallies.all.len() as u64 + 5 * endings.len() as u64)?;
        let mut precedences = vec![Vec::new(); bins.all.len()];
        for (bin, pairs) in bins.all.iter().zip(&mut precedences).filter(|(bin, _)| bin.colour.is_some()) {
            // The faces are put in one order that the pairs all follow, so that exchanging dice comes to an end.
            let mut faces = bin.multisets.faces.clone();
            let all = faces.clone();
            faces.sort_by_cached_key(|&face| all.iter().filter(|&&other| is_no_better(other, face)).count());
            for (place, &face) in faces.iter().enumerate() {
                pairs.extend(faces[place + 1..].iter().filter(|&&it| is_no_better(face, it)).map(|&it| (face, it)));
            }
        }
        Ok(Self { bins: &bins.all, precedences, known: FxHashMap::default() })
    }

    /// Every way to take so many of a bin's `dice` that no other way is sure to equal. Each rank has at least one.
    pub fn of(&mut self, place: usize, dice: u8, taken: u8, budget: &Budget) -> Result<&[Taking], Exhausted> {
        let unknown = match self.known.entry((place, dice, taken)) {
            Entry::Occupied(known) => return Ok(known.into_mut()),
            Entry::Vacant(unknown) => unknown,
        };
        let (bin, precedences) = (&self.bins[place], &self.precedences[place]);
        budget.spend(bin.size(dice - taken) * bin.size(taken), 60)?;
        let is_dominated = |kept: Pool, gone: Pool| {
            precedences.iter().any(|&(first, second)| kept.count(first) > 0 && gone.count(second) > 0)
        };
        let mut takings = Vec::new();
        for kept_rank in 0..bin.size(dice - taken) {
            let kept = bin.member(dice - taken, kept_rank);
            for gone in (0..bin.size(taken)).map(|rank| bin.member(taken, rank)) {
                if !is_dominated(kept, gone) {
                    let all = gone.iter().fold(kept, |all, (face, count)| all.with(face, count));
                    takings.push((bin.multisets.rank(all) as u32, kept_rank as u32));
                }
            }
        }
        budget.hold(takings.len(), 16)?;
        takings.sort_unstable();
        Ok(unknown.insert(takings))
    }
}
