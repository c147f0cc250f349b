//! Many whole numbers of one width in one allocation.

use std::ops::Range;

/// Rows of `width` limbs, the lowest limb first. Callers choose a width that no row overflows, so
/// neighbouring rows can be added and divided as one long number.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Rows {
    width: usize,
    limbs: Vec<u64>,
}

impl Default for Rows {
    fn default() -> Self {
        Self::zeros(0, 1)
    }
}

impl Rows {
    /// `width` is at least 1.
    pub fn zeros(rows: usize, width: usize) -> Self {
        Self { width, limbs: vec![0; rows * width] }
    }

    pub fn width(&self) -> usize {
        self.width
    }

    pub fn len(&self) -> usize {
        self.limbs.len() / self.width
    }

    pub fn is_empty(&self) -> bool {
        self.limbs.is_empty()
    }

    pub fn row(&self, row: usize) -> &[u64] {
        self.rows(row..row + 1)
    }

    pub fn row_mut(&mut self, row: usize) -> &mut [u64] {
        self.rows_mut(row..row + 1)
    }

    pub fn rows(&self, rows: Range<usize>) -> &[u64] {
        &self.limbs[rows.start * self.width..rows.end * self.width]
    }

    pub fn rows_mut(&mut self, rows: Range<usize>) -> &mut [u64] {
        &mut self.limbs[rows.start * self.width..rows.end * self.width]
    }

    /// As one long number.
    pub fn all(&self) -> &[u64] {
        &self.limbs
    }

    pub fn all_mut(&mut self) -> &mut [u64] {
        &mut self.limbs
    }

    pub fn iter(&self) -> impl Iterator<Item = &[u64]> {
        self.limbs.chunks_exact(self.width)
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut [u64]> {
        self.limbs.chunks_exact_mut(self.width)
    }

    /// Adds rows of zeros until there are at least so many.
    pub fn extend_to(&mut self, rows: usize) {
        self.limbs.resize(self.limbs.len().max(rows * self.width), 0);
    }

    /// Drops all but these rows.
    pub fn keep(&mut self, rows: Range<usize>) {
        self.limbs.truncate(rows.end * self.width);
        self.limbs.drain(..rows.start * self.width);
    }

    /// Divides every row by `divisor`, which must go into it.
    pub fn divide_exactly(&mut self, divisor: u64) {
        super::limbs::divide_exactly(&mut self.limbs, divisor);
    }
}
