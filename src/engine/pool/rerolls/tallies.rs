//! What each pool adds up to, and the ending that this is in each last phase.

use std::collections::hash_map::Entry;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::bins::Bins;
use crate::engine::pool::dice::Tally;
use crate::engine::pool::phases::{Phases, StageEndings};
use crate::exact::{Budget, Exhausted};

/// Adding up and finding one tally.
const TALLY_WORK: u64 = 50;

pub struct Tallies {
    pub all: IndexSet<Tally, FxBuildHasher>,
    /// By makeup and row, a place in `all`.
    pub places: Vec<Vec<u32>>,
    /// By phase and tally. Only a last phase has any.
    pub endings: Vec<Vec<usize>>,
    /// By face.
    pub worth: Vec<Tally>,
}

impl Tallies {
    pub fn new(phases: &Phases, bins: &Bins, endings: &mut StageEndings, budget: &Budget) -> Result<Self, Exhausted> {
        let worth = phases.tallying.worth.clone();
        let (mut all, mut places) = (IndexSet::default(), Vec::new());
        budget.spend(bins.pools(), 2)?;
        budget.hold(bins.pools(), 8)?;
        // Many rows differ only in which colour shows what, so those of the last bin are found once for each tally.
        let mut known = FxHashMap::<(Tally, u8), Vec<u32>>::default();
        let last = bins.all.len() - 1;
        for &makeup in &bins.makeups {
            let of_bin = |bin: usize| {
                let (bin, dice, worth) = (&bins.all[bin], makeup[bin], &worth);
                (0..bin.size(dice)).map(move |rank| bin.member(dice, rank).tally(worth))
            };
            let mut outer = vec![Tally::default()];
            for bin in 0..last {
                let own: Vec<Tally> = of_bin(bin).collect();
                budget.spend(outer.len() * own.len(), TALLY_WORK)?;
                outer = outer.iter().flat_map(|sum| own.iter().map(|&tally| sum.plus(tally, 1))).collect();
            }
            let mut rows = Vec::with_capacity(bins.rows(makeup));
            for sum in outer {
                let inner = match known.entry((sum, makeup[last])) {
                    Entry::Occupied(inner) => inner.into_mut(),
                    Entry::Vacant(place) => {
                        budget.spend(bins.all[last].size(makeup[last]), TALLY_WORK)?;
                        place.insert(of_bin(last).map(|tally| all.insert_full(sum.plus(tally, 1)).0 as u32).collect())
                    }
                };
                rows.extend_from_slice(inner);
            }
            places.push(rows);
        }

        let mut by_phase = vec![Vec::new(); phases.turns.len()];
        for phase in (0..phases.turns.len()).filter(|&phase| phases.turns[phase].is_none()) {
            budget.spend(all.len(), TALLY_WORK)?;
            budget.hold(all.len(), 80)?;
            by_phase[phase] = all.iter().map(|&tally| endings.add(phase, tally, &phases.tallying)).collect();
        }
        Ok(Self { all, places, endings: by_phase, worth })
    }

    /// The place of `tally` once a die that is worth `old` is worth `new` instead, if any pool has that tally.
    pub fn exchanged(&self, tally: Tally, old: Tally, new: Tally) -> Option<usize> {
        let mut exchanged = tally.plus(new, 1);
        for (count, old) in exchanged.0.iter_mut().zip(old.0) {
            *count = count.checked_sub(old)?;
        }
        self.all.get_index_of(&exchanged)
    }
}
