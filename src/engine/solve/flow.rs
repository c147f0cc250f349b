//! The chance of reaching one position, split by the measure so far and by the events that have happened.

use crate::exact::{Rows, limbs};

/// Its weights are multiplied by the base once for each die by which the position lies below the start.
pub struct Flow {
    /// The measure that the first row stands for.
    pub lowest: i64,
    pub by_measure: Rows,
    /// By the number of an event, the weight of its having happened. Later events have not.
    pub with_event: Rows,
}

impl Flow {
    pub fn empty((lowest, highest): (i64, i64), width: usize) -> Self {
        Self {
            lowest,
            by_measure: Rows::zeros((highest - lowest + 1) as usize, width),
            with_event: Rows::zeros(0, width),
        }
    }

    /// Drops the rows of zeros at either end.
    pub fn trim(&mut self) {
        let is_used = |row: &usize| !limbs::is_zero(self.by_measure.row(*row));
        let first = (0..self.by_measure.len()).find(is_used).unwrap_or(0);
        let last = (first..self.by_measure.len()).rfind(is_used).unwrap_or(first);
        self.by_measure.keep(first..last + 1);
        self.lowest += first as i64;
    }

    pub fn total(&self, total: &mut Vec<u64>) {
        limbs::reset(total, self.by_measure.width());
        for row in self.by_measure.iter() {
            limbs::add_multiple(total, row, 1);
        }
    }

    /// Adds `earlier` times `factor`, with its measure raised by `gained`.
    pub fn receive(&mut self, earlier: &Self, gained: i64, factor: &[u64]) {
        let first = (earlier.lowest + gained - self.lowest) as usize;
        for (sum, weight) in self.by_measure.iter_mut().skip(first).zip(earlier.by_measure.iter()) {
            limbs::add_product(sum, weight, factor);
        }
        self.with_event.extend_to(earlier.with_event.len());
        for (sum, weight) in self.with_event.iter_mut().zip(earlier.with_event.iter()) {
            limbs::add_product(sum, weight, factor);
        }
    }

    /// Records that `event` happens to `factor` times what was received from `earlier`, whose whole weight is `total`.
    pub fn mark(&mut self, event: usize, (earlier, total): (&Self, &[u64]), factor: &[u64], spare: &mut Vec<u64>) {
        spare.clear();
        spare.extend_from_slice(total);
        if event < earlier.with_event.len() {
            limbs::subtract(spare, earlier.with_event.row(event));
        }
        self.with_event.extend_to(event + 1);
        limbs::add_product(self.with_event.row_mut(event), spare, factor);
    }
}
