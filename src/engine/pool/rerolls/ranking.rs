//! Values the moves of one position, each as a mean over the falls of its dice.

use rustc_hash::FxHashMap;

use super::backward::Decisions;
use super::bins::{Counts, next_to_land};
use super::{Rerolls, Solved};
use crate::engine::pool::dice::Pool;
use crate::engine::pool::moves::{PoolMove, PoolPosition};
use crate::exact::{Budget, Exhausted, limbs};

/// Finding or working out the score of one position.
const POSITION_WORK: u64 = 150;

/// A phase, the merged dice on the table, and those in the air.
type Position = (usize, Pool, Counts);

struct Appraisal<'a> {
    rerolls: &'a Rerolls,
    decisions: &'a Decisions,
    budget: &'a Budget,
    /// Where in `limbs` each narrow score starts.
    known: FxHashMap<Position, usize>,
    limbs: Vec<u64>,
}

impl Rerolls {
    fn position(&self, at: &PoolPosition) -> Position {
        (at.phase(), self.bins.merge(at.pool), self.bins.handful(at.rolling))
    }

    /// The place of the makeup of a merged pool, and its row.
    fn address(&self, pool: Pool) -> (usize, usize) {
        (self.bins.place_of(self.bins.makeup(pool, Counts::default())), self.bins.row(pool))
    }

    /// Sorts `moves` best first, with their scores. Of equal ones the policy's leads, so that play follows the odds.
    pub fn rank(
        &self,
        moves: Vec<PoolMove>,
        from: &PoolPosition,
        Solved { narrowing, decisions, .. }: &Solved,
        budget: &Budget,
    ) -> Result<Vec<(PoolMove, Vec<u64>)>, Exhausted> {
        let (phase, pool, _) = self.position(from);
        let (place, row) = self.address(pool);
        let best = decisions.best[phase][place][row];
        let course = self.plan.courses[phase][best.course as usize];

        let mut appraisal =
            Appraisal { rerolls: self, decisions, budget, known: FxHashMap::default(), limbs: Vec::new() };
        let mut appraised = Vec::new();
        for each in moves {
            let to @ (_, kept, rolling) = self.position(&each.to);
            let is_policy =
                (each.choice, rolling) == (course.choice, course.rolling) && self.bins.row(kept) == best.kept as usize;
            appraised.push((appraisal.start_of(to)?, (!is_policy, each.effort), each));
        }
        appraised.sort_by(|(a, a_tie, _), (b, b_tie, _)| {
            limbs::compare(appraisal.score(*b), appraisal.score(*a)).then(a_tie.cmp(b_tie))
        });
        Ok(appraised.into_iter().map(|(start, _, each)| (each, narrowing.widened(appraisal.score(start)))).collect())
    }
}

impl Appraisal<'_> {
    fn score(&self, start: usize) -> &[u64] {
        &self.limbs[start..][..self.decisions.endings.width()]
    }

    fn start_of(&mut self, position @ (phase, pool, rolling): Position) -> Result<usize, Exhausted> {
        if let Some(&known) = self.known.get(&position) {
            return Ok(known);
        }
        let (Rerolls { bins, tallies, plan }, width) = (self.rerolls, self.decisions.endings.width());
        self.budget.spend(1, POSITION_WORK + 8 * width as u64)?;
        let start = self.limbs.len();
        if let Some((bin, rest)) = next_to_land(rolling) {
            self.limbs.resize(start + width, 0);
            let mut sum = vec![0; width];
            for &(face, sides) in &bins.all[bin].falls {
                let landed = self.start_of((phase, pool.with(face, 1), rest))?;
                limbs::add_multiple(&mut sum, self.score(landed), sides);
            }
            limbs::divide_exactly(&mut sum, bins.sides);
            self.limbs[start..][..width].copy_from_slice(&sum);
        } else {
            let (place, row) = self.rerolls.address(pool);
            self.limbs.extend_from_slice(match plan.courses[phase].is_empty() {
                true => self.decisions.endings.row(tallies.endings[phase][tallies.places[place][row] as usize]),
                false => self.decisions.scores[phase][place].row(row),
            });
        }
        self.known.insert(position, start);
        Ok(start)
    }
}
