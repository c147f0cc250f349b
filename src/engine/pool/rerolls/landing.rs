//! One die lands: how the rows of a table lead to those of the tables with that die in them.
//!
//! Rows that differ only in later bins than the die's stay side by side. Such a *stretch* of rows is added up as one
//! long number.

use super::bins::{Bins, Counts, MOST_FACES, less};
use crate::exact::{Rows, limbs};

/// One face that the die can land on.
struct Fall {
    sides: u64,
    /// The place of the makeup that it gives, and there the first row of each stretch.
    place: usize,
    starts: Vec<u32>,
}

pub struct Landing {
    rows: usize,
    stretch: usize,
    sides: u64,
    falls: Vec<Fall>,
}

/// The bin of a die in the air, and the dice that stay in the air once it has landed. `None` if there are none.
pub fn first_die(mut rolling: Counts) -> Option<(usize, Counts)> {
    let bin = rolling.iter().position(|&dice| dice > 0)?;
    rolling[bin] -= 1;
    Some((bin, rolling))
}

/// Likewise, but of the last bin. Stretches are then shortest while the tables are smallest.
pub fn last_die(mut rolling: Counts) -> Option<(usize, Counts)> {
    let bin = rolling.iter().rposition(|&dice| dice > 0)?;
    rolling[bin] -= 1;
    Some((bin, rolling))
}

impl Landing {
    /// For a die of `bin` among those that are `rolling`, in the makeup at `place`.
    pub fn new(bins: &Bins, place: usize, rolling: Counts, bin: usize) -> Self {
        let (makeup, faces) = (bins.makeups[place], &bins.all[bin].falls);
        let kept = less(makeup, rolling);
        let rows_after =
            |bin: usize| (bin + 1..bins.all.len()).map(|it| bins.all[it].size(kept[it])).product::<usize>();
        let rows = bins.rows(kept);
        let stretch = faces.iter().map(|&(face, _)| rows_after(bins.raised(face).0)).min().unwrap_or(rows);

        let mut falls = Vec::new();
        for &(face, sides) in faces {
            let (into, raised) = bins.raised(face);
            let (few, many, inner) =
                (bins.all[into].size(kept[into]), bins.all[into].size(kept[into] + 1), rows_after(into));
            let mut starts = Vec::with_capacity(rows / stretch);
            for block in 0..rows / (few * inner) {
                let firsts = raised[..few].iter().map(|&rank| ((block * many + rank as usize) * inner) as u32);
                if inner == stretch {
                    starts.extend(firsts);
                } else {
                    firsts.for_each(|first| starts.extend((first..first + inner as u32).step_by(stretch)));
                }
            }
            falls.push(Fall { sides, place: bins.place_of(bins.once_landed(makeup, bin, face)), starts });
        }
        Self { rows, stretch, sides: bins.sides, falls }
    }

    /// The places of the makeups that the die can give.
    pub fn places(&self) -> impl Iterator<Item = usize> {
        self.falls.iter().map(|fall| fall.place)
    }

    /// For each row, the mean of the scores in the `landed` tables that it leads to.
    pub fn means(&self, landed: &[Rows]) -> Rows {
        if self.falls.len() < MOST_FACES { self.means_over::<3>(landed) } else { self.means_over::<MOST_FACES>(landed) }
    }

    /// Adding all the faces in one pass is twice as quick. Those that are made up to fill `FACES` weigh nothing.
    fn means_over<const FACES: usize>(&self, landed: &[Rows]) -> Rows {
        let falls: [&Fall; FACES] = std::array::from_fn(|face| self.falls.get(face).unwrap_or(&self.falls[0]));
        let sides: [u64; FACES] = std::array::from_fn(|face| self.falls.get(face).map_or(0, |fall| fall.sides));
        let (tables, width) = (falls.map(|fall| landed[fall.place].all()), landed[falls[0].place].width());
        let mut means = Rows::zeros(self.rows, width);
        for (stretch, sums) in means.all_mut().chunks_exact_mut(self.stretch * width).enumerate() {
            let mut scores = tables;
            for face in 0..FACES {
                scores[face] = &tables[face][falls[face].starts[stretch] as usize * width..][..sums.len()];
            }
            limbs::set_weighted_sum(sums, scores, sides);
        }
        means.divide_exactly(self.sides);
        means
    }

    /// Shares the `weights` out among the rows of the `landed` tables that they lead to.
    pub fn spread(&self, mut weights: Rows, landed: &mut [Rows]) {
        let width = weights.width();
        weights.divide_exactly(self.sides);
        for (stretch, weights) in weights.all().chunks_exact(self.stretch * width).enumerate() {
            // Best play leaves most rows without any.
            let Some(first) = weights.iter().position(|&limb| limb != 0) else { continue };
            let last = weights.iter().rposition(|&limb| limb != 0).unwrap_or(first);
            for fall in &self.falls {
                let sums = &mut landed[fall.place].all_mut()[fall.starts[stretch] as usize * width + first..];
                limbs::add_multiple(sums, &weights[first..=last], fall.sides);
            }
        }
    }
}
