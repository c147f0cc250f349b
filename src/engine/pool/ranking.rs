//! Puts the moves of a position in order, by the scores of the layers that they lead to.

use super::act::Chooser;
use super::dice::Pool;
use super::layers::{Address, Body, Edit, Layers};
use super::moves::{PoolMove, PoolPosition};
use super::policy::{Decided, preference};
use crate::exact::{Budget, Exhausted};

/// What the policy does from a position until the next roll or the end.
pub struct Path {
    places: Vec<Address>,
    /// The dice that it takes, as merged faces.
    taken: Pool,
}

impl Layers {
    pub fn path(&self, position: &PoolPosition, decided: &Decided) -> Path {
        let (mut places, mut taken) = (vec![self.place(position)], Pool::default());
        let mut pool = self.numbering.merge_pool(position.pool);
        while let Some(&(layer, row)) = places.last()
            && let Body::Choose(_, links) = &self.all[layer].body
        {
            let link = &links[usize::from(decided.decisions[layer][row].link)];
            match link.edit {
                Edit::Stay | Edit::If(..) => {}
                Edit::Take(face) => (pool, taken) = (pool.without(face, 1), taken.with(face, 1)),
                Edit::Put(face) => pool = pool.with(face, 1),
            }
            places.push((link.to, self.numbering.row(pool)));
        }
        Path { places, taken }
    }

    /// The dice of `pool` that can be among those which are taken along `path`.
    pub fn taken_along(&self, path: &Path, pool: Pool) -> Pool {
        let taken = |face| path.taken.count(self.numbering.merge(face));
        pool.iter().fold(Pool::default(), |some, (face, count)| some.with(face, count.min(taken(face))))
    }

    /// Sorts `moves` best first. Of equal ones that on the policy's `path` leads, so that play follows the odds.
    pub fn rank(
        &self,
        moves: Vec<PoolMove>,
        (by, path): (Chooser, &Path),
        decided: &Decided,
        budget: &Budget,
    ) -> Result<Vec<(PoolMove, Vec<u64>)>, Exhausted> {
        let mut scored = Vec::with_capacity(moves.len());
        for each in moves {
            let place = self.place(&each.to);
            let tie_break = (!path.places.contains(&place), each.effort);
            scored.push((self.score(decided, place, budget)?, tie_break, each));
        }
        scored.sort_by(|(a, a_tie, _), (b, b_tie, _)| preference(by, a, b).then(a_tie.cmp(b_tie)));
        Ok(scored.into_iter().map(|(score, _, each)| (each, score.to_vec())).collect())
    }
}
