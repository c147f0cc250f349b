//! Numbers the pools of each makeup from zero, so that values over them are dense arrays.
//!
//! Faces that neither the tallying nor any act tells apart are merged, and the first stands for all.
//! A pool's row is mixed-radix: one digit for each kind, the rank of that kind's multiset of faces. The last
//! kind has the highest digit: most steps take or roll one of its dice, and so move long runs of rows.

use super::act::{Act, Fate};
use super::dice::{DiceSet, DieKind, Face, MOST_KINDS, Makeup, Pool};
use super::multisets::{Multisets, multisets};
use super::phases::Phases;
use crate::exact::{Budget, Exhausted};

pub struct Numbering {
    dice: &'static DiceSet,
    /// The face that stands for each face.
    merged: Vec<Face>,
    axes: Vec<Multisets>,
}

impl Numbering {
    pub fn new(phases: &Phases) -> Self {
        let (dice, tallying) = (phases.tallying.dice, &phases.tallying);
        let mut acts: Vec<&Act> = Vec::new();
        for act in phases.acts() {
            if !acts.contains(&act) {
                acts.push(act);
            }
        }
        let look = |face: Face| (dice.kind(face), tallying.worth[face.0].capped(tallying.figure_caps));
        let first_like = |alike: &dyn Fn(Face, Face) -> bool| -> Vec<Face> {
            dice.faces().map(|face| dice.faces().find(|&other| alike(face, other)).unwrap_or(face)).collect()
        };
        let mut numbering = Self { dice, merged: first_like(&|a, b| look(a) == look(b)), axes: Vec::new() };
        loop {
            let treatment = |face: Face| -> Vec<(bool, Vec<Fate>)> {
                let by = |act: &&Act| {
                    let mut fates: Vec<Fate> = act.fates_of(face).map(|fate| numbering.merge_fate(fate)).collect();
                    fates.sort();
                    fates.dedup();
                    (matches!(act, Act::Need { faces, .. } if faces.contains(&face)), fates)
                };
                acts.iter().map(by).collect()
            };
            let treatments: Vec<_> = dice.faces().map(|face| (numbering.merge(face), treatment(face))).collect();
            let finer = first_like(&|a, b| treatments[a.0] == treatments[b.0]);
            if finer == numbering.merged {
                break;
            }
            numbering.merged = finer;
        }
        let faces_of =
            |kind| dice.faces().filter(|&face| dice.kind(face) == kind && numbering.merge(face) == face).collect();
        numbering.axes = dice.kinds().map(|kind| Multisets::of(faces_of(kind))).collect();
        numbering
    }

    /// Makes the tables for makeups up to `largest`, which [`Self::runs`] and [`Self::sums`] need.
    pub fn prepare(&mut self, largest: Makeup, budget: &Budget) -> Result<(), Exhausted> {
        self.axes.iter_mut().zip(largest.0).try_for_each(|(axis, dice)| axis.extend_to(dice.into(), budget))
    }

    pub fn merge(&self, face: Face) -> Face {
        self.merged[face.0]
    }

    pub fn merge_fate(&self, fate: Fate) -> Fate {
        match fate {
            Fate::Shows(face) => Fate::Shows(self.merge(face)),
            other => other,
        }
    }

    pub fn merge_pool(&self, pool: Pool) -> Pool {
        pool.iter().fold(Pool::default(), |merged, (face, count)| merged.with(self.merge(face), count))
    }

    pub fn kind(&self, face: Face) -> DieKind {
        self.dice.kind(face)
    }

    pub fn faces(&self, kind: DieKind) -> &[Face] {
        &self.axes[kind.0].faces
    }

    /// Each merged face of `kind` with how many sides show it.
    pub fn sides(&self, kind: DieKind) -> impl Iterator<Item = (Face, u64)> {
        let sides = move |face| self.dice.sides(kind).iter().filter(|&&side| self.merge(side) == face).count();
        self.faces(kind).iter().map(move |&face| (face, sides(face) as u64))
    }

    pub fn dice(&self) -> &'static DiceSet {
        self.dice
    }

    pub fn makeup(&self, pool: Pool) -> Makeup {
        pool.iter().fold(Makeup::default(), |makeup, (face, count)| makeup.with(self.kind(face), count))
    }

    fn radices(&self, makeup: Makeup) -> [usize; MOST_KINDS] {
        std::array::from_fn(|kind| match makeup.0[kind] {
            0 => 1,
            dice => multisets(dice.into(), self.axes[kind].faces.len()),
        })
    }

    pub fn rows(&self, makeup: Makeup) -> usize {
        self.radices(makeup).into_iter().fold(1, usize::saturating_mul)
    }

    /// The row of a merged pool among those of its makeup.
    pub fn row(&self, pool: Pool) -> usize {
        let digits = self.axes.iter().zip(self.radices(self.makeup(pool))).rev();
        digits.fold(0, |row, (axis, radix)| row * radix + axis.rank(pool))
    }

    /// Pairs each pool of the makeup `smaller` with the one that also has a die showing `face`. Calls
    /// `visit` with the first row of a run of the former, of the latter, and the length of the run.
    #[inline]
    pub fn runs(&self, smaller: Makeup, face: Face, mut visit: impl FnMut(usize, usize, usize)) {
        let (kind, radices) = (self.kind(face).0, self.radices(smaller));
        let axis = &self.axes[kind];
        let (length, outer): (usize, usize) = (radices[..kind].iter().product(), radices[kind + 1..].iter().product());
        let (few, many) = (radices[kind], multisets(usize::from(smaller.0[kind]) + 1, axis.faces.len()));
        let raised = &axis.raised[axis.faces.partition_point(|&other| other < face)][..few];
        for block in 0..outer {
            for (rank, &raised) in raised.iter().enumerate() {
                visit((block * few + rank) * length, (block * many + raised as usize) * length, length);
            }
        }
    }

    /// A sum over the dice of each pool of `makeup`, by row. `add` takes a face and how many show it.
    pub fn sums<T: Copy + Default>(&self, makeup: Makeup, add: impl Fn(T, Face, u8) -> T) -> Vec<T> {
        let mut sums = vec![T::default()];
        for ((axis, radix), dice) in self.axes.iter().zip(self.radices(makeup)).zip(makeup.0).rev() {
            let with = |sum: T, member: &Pool| {
                let tail = axis.faces[1..].iter().map(|&face| (face, member.count(face)));
                let (sum, left) = tail.fold((sum, dice), |(sum, left), (face, n)| (add(sum, face, n), left - n));
                add(sum, axis.faces[0], left)
            };
            if dice > 0 {
                let members = &axis.members[..radix];
                sums = sums.iter().flat_map(|&sum| members.iter().map(move |member| with(sum, member))).collect();
            }
        }
        sums
    }
}
