//! Values the moves of one position, each as a mean over the falls of its dice.

use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};

use super::backward::Decisions;
use super::bins::{Counts, Digits};
use super::landing::first_die;
use super::{Rerolls, Solved};
use crate::engine::pool::moves::{PoolMove, PoolPosition};
use crate::exact::{Budget, Exhausted, limbs};

/// Finding or working out the score of one position.
const POSITION_WORK: u64 = 150;

/// A phase, the dice on the table, and those in the air.
type Position = (usize, Digits, Counts);

struct Appraisal<'a> {
    rerolls: &'a Rerolls,
    decisions: &'a Decisions,
    budget: &'a Budget,
    /// Where in `limbs` the narrow score of each position starts.
    known: FxHashMap<Position, usize>,
    limbs: Vec<u64>,
}

impl Rerolls {
    fn position(&self, at: &PoolPosition) -> Position {
        (at.phase(), self.bins.digits(self.bins.merge(at.pool)), self.bins.handful(at.rolling))
    }

    /// The place of the makeup of a pool, and its row.
    fn address(&self, pool: Digits) -> (usize, usize) {
        (self.bins.place_of(pool.dice), self.bins.row(pool))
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

impl<'a> Appraisal<'a> {
    fn score(&self, start: usize) -> &[u64] {
        &self.limbs[start..][..self.decisions.endings.width()]
    }

    /// With no dice in the air.
    fn landed_score(&self, phase: usize, pool: Digits) -> &'a [u64] {
        let (Rerolls { tallies, plan, .. }, (place, row)) = (self.rerolls, self.rerolls.address(pool));
        if plan.courses[phase].is_empty() {
            return self.decisions.endings.row(tallies.endings[phase][tallies.places[place][row] as usize]);
        }
        self.decisions.scores[phase][place].row(row)
    }

    fn start_of(&mut self, position @ (phase, pool, rolling): Position) -> Result<usize, Exhausted> {
        if let Some(&known) = self.known.get(&position) {
            return Ok(known);
        }
        let (bins, width) = (&self.rerolls.bins, self.decisions.endings.width());
        self.budget.spend(1, POSITION_WORK + 8 * width as u64)?;
        let mut score: SmallVec<[u64; 8]> = smallvec![0; width];
        if let Some((bin, rest)) = first_die(rolling) {
            for &(face, sides) in &bins.all[bin].falls {
                let pool = bins.with(pool, face);
                if rest == Counts::default() {
                    limbs::add_multiple(&mut score, self.landed_score(phase, pool), sides);
                } else {
                    let start = self.start_of((phase, pool, rest))?;
                    limbs::add_multiple(&mut score, self.score(start), sides);
                }
            }
            limbs::divide_exactly(&mut score, bins.sides);
        } else {
            score.copy_from_slice(self.landed_score(phase, pool));
        }
        let start = self.limbs.len();
        self.limbs.extend_from_slice(&score);
        self.known.insert(position, start);
        Ok(start)
    }
}
