//! Numbers from zero the ways in which like dice can show their faces.

use super::dice::{Face, MOST_FACES, Pool};
use crate::exact::{Budget, Exhausted};

/// The multisets of some faces. A rank ignores how many dice show the first face, so those of
/// fewer dice are a prefix of those of more.
#[derive(Default)]
pub struct Multisets {
    pub faces: Vec<Face>,
    /// By rank, the dice that show any other face.
    pub members: Vec<Pool>,
    /// For each face and rank, the rank with one more such die.
    pub raised: Vec<Vec<u32>>,
}

/// By the number of faces, less one, and the number of dice. Every step between layers looks up several.
static COUNTS: [[usize; 256]; MOST_FACES] = {
    let mut counts = [[1usize; 256]; MOST_FACES];
    let mut cell = 256;
    while cell < 256 * MOST_FACES {
        let (faces, dice) = (cell / 256, cell % 256);
        if dice > 0 {
            // Either a die shows the last face, or none does.
            counts[faces][dice] = counts[faces][dice - 1].saturating_add(counts[faces - 1][dice]);
        }
        cell += 1;
    }
    counts
};

/// How many multisets of `dice` dice there are over `faces` faces.
pub fn multisets(dice: usize, faces: usize) -> usize {
    COUNTS[faces.saturating_sub(1)][dice]
}

impl Multisets {
    pub fn of(faces: Vec<Face>) -> Self {
        Self { faces, ..Self::default() }
    }

    pub fn rank(&self, pool: Pool) -> usize {
        let (mut rank, mut dice) = (0, 0);
        for (later, &face) in self.faces[1..].iter().rev().enumerate() {
            dice += usize::from(pool.count(face));
            rank += dice.checked_sub(1).map_or(0, |fewer| multisets(fewer, later + 2));
        }
        rank
    }

    pub fn extend_to(&mut self, dice: usize, budget: &Budget) -> Result<(), Exhausted> {
        let size = multisets(dice, self.faces.len());
        budget.spend(size.saturating_mul(self.faces.len()), 30)?;
        budget.hold(size, 40)?;
        self.members = vec![Pool::default(); size];
        self.raised = vec![Vec::new(); self.faces.len()];
        for rank in 0..dice.checked_sub(1).map_or(0, |fewer| multisets(fewer, self.faces.len())) {
            self.raised[0].push(rank as u32);
            for place in 1..self.faces.len() {
                let larger = self.members[rank].with(self.faces[place], 1);
                let raised = self.rank(larger);
                self.members[raised] = larger;
                self.raised[place].push(raised as u32);
            }
        }
        Ok(())
    }
}
