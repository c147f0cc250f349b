//! Numbers the pools, so that values over them are dense tables.
//!
//! Each colour has a *bin* for its dice that may be rerolled, and one more bin takes the dice of every colour that may
//! not. Within a bin, faces of equal worth are one. A *makeup* says how many dice are in each bin, and has a table with
//! a row for each pool: one digit for each bin, the rank of its multiset of faces. Where any die may be rerolled there
//! is only one makeup.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use crate::engine::pool::dice::{DieKind, Face, Makeup, Pool, Tallying};
use crate::engine::pool::multisets::{Multisets, multisets};
use crate::exact::{Budget, Exhausted};

const MOST_BINS: usize = 4;
/// That one die can land on.
pub const MOST_FACES: usize = 4;
const MOST_MAKEUPS: usize = 2_000;

/// A number of dice for each bin.
pub type Counts = [u8; MOST_BINS];

pub fn dice_in(counts: Counts) -> u8 {
    counts.iter().sum()
}

/// A pool: how many dice each bin has, and the rank of their faces.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Digits {
    pub dice: Counts,
    ranks: [u32; MOST_BINS],
}

/// The dice of a stage as it opens.
#[derive(Default)]
pub struct Dice {
    pub showing: Pool,
    pub rolling: Makeup,
    pub rerollable: Vec<Face>,
}

pub struct Bin {
    /// `None` for the dice that stay as they are.
    pub colour: Option<DieKind>,
    pub multisets: Multisets,
    /// Each face that a die of its colour can land on, with its number of sides.
    pub falls: Vec<(Face, u64)>,
    most_dice: u8,
    /// By the number of dice, how many multisets there are.
    sizes: Vec<usize>,
}

pub struct Bins {
    /// The largest comes last, for long runs of rows.
    pub all: Vec<Bin>,
    /// Of the whole pool.
    pub makeups: IndexSet<Counts, FxBuildHasher>,
    /// Of every die.
    pub sides: u64,
    /// The dice that show, merged, and those that are to be rolled, as the stage opens.
    pub opening: (Pool, Counts),
    /// By face: the one that stands for it, with its bin.
    merged: Vec<(Face, usize)>,
}

impl Bin {
    fn new(colour: Option<DieKind>, faces: Vec<Face>, most_dice: u8) -> Self {
        let sizes = (0..=most_dice.into()).map(|dice| multisets(dice, faces.len())).collect();
        Self { colour, multisets: Multisets::of(faces), falls: Vec::new(), most_dice, sizes }
    }

    pub fn size(&self, dice: u8) -> usize {
        self.sizes[usize::from(dice)]
    }

    pub fn member(&self, dice: u8, rank: usize) -> Pool {
        let others = self.multisets.members[rank];
        others.with(self.multisets.faces[0], dice - others.size())
    }
}

/// A bin for each colour that has a die to reroll, and one for the faces of those colours that stay.
fn bins_for(tallying: &Tallying, dice: &Dice) -> Option<Vec<Bin>> {
    let set = tallying.dice;
    let distinct = |mut faces: Vec<Face>| {
        let worth = |face: &Face| tallying.worth[face.index()];
        let all = faces.clone();
        faces.retain(|face| all.iter().find(|other| worth(other) == worth(face)) == Some(face));
        faces
    };
    let (mut bins, mut staying, mut all_dice) = (Vec::new(), Vec::new(), 0);
    for kind in set.kinds() {
        let (live, rest): (Vec<Face>, Vec<Face>) =
            set.faces().filter(|&face| set.kind(face) == kind).partition(|face| dice.rerollable.contains(face));
        let showing = |faces: &[Face]| faces.iter().map(|&face| dice.showing.count(face)).sum::<u8>();
        let most_dice = dice.rolling.0[kind.0] + showing(&live);
        all_dice += most_dice + showing(&rest);
        if most_dice + showing(&rest) > 0 {
            staying.extend(rest);
        }
        match (most_dice, live.is_empty()) {
            (0, _) => {}
            (_, true) => return None,
            _ => bins.push(Bin::new(Some(kind), distinct(live), most_dice)),
        }
    }
    bins.sort_by_key(|bin| bin.size(bin.most_dice));
    if !staying.is_empty() {
        bins.push(Bin::new(None, distinct(staying), all_dice));
    }
    Some(bins)
}

impl Bins {
    /// `None` if there are too many colours or faces, or the dice differ in their number of sides.
    pub fn new(tallying: &Tallying, dice: &Dice) -> Option<Self> {
        let (set, mut all) = (tallying.dice, bins_for(tallying, dice)?);
        let sides = set.base();
        let is_whole_die = |bin: &Bin| bin.colour.is_none_or(|kind| set.sides(kind).len() as u64 == sides);
        if all.len() > MOST_BINS || all.first()?.colour.is_none() || !all.iter().all(is_whole_die) {
            return None;
        }
        // A face that no die here can show stands for itself.
        let merge = |face: Face| {
            let colour = dice.rerollable.contains(&face).then(|| set.kind(face));
            let bin = all.iter().position(|bin| bin.colour == colour)?;
            let is_alike = |other: &&Face| tallying.worth[other.index()] == tallying.worth[face.index()];
            Some((*all[bin].multisets.faces.iter().find(is_alike)?, bin))
        };
        let merged: Vec<_> = set.faces().map(|face| merge(face).unwrap_or((face, 0))).collect();
        for bin in &mut all {
            let Some(kind) = bin.colour else { continue };
            let fall = set.sides(kind).iter().fold(Pool::default(), |fall, side| fall.with(merged[side.index()].0, 1));
            bin.falls = fall.iter().map(|(face, sides)| (face, sides.into())).collect();
        }
        if all.iter().any(|bin| bin.falls.len() > MOST_FACES) {
            return None;
        }
        let (makeups, opening) = Default::default();
        let mut bins = Self { all, makeups, sides, opening, merged };
        bins.opening = (bins.merge(dice.showing), bins.handful(dice.rolling));
        bins.makeups = bins.every_makeup()?;
        Some(bins)
    }

    fn every_makeup(&self) -> Option<IndexSet<Counts, FxBuildHasher>> {
        let mut makeups = IndexSet::from_iter([self.makeup(self.opening.0, self.opening.1)]);
        let mut done = 0;
        while let Some(&makeup) = makeups.get_index(done) {
            for (place, bin) in self.all.iter().enumerate().filter(|&(place, _)| makeup[place] > 0) {
                makeups.extend(bin.falls.iter().map(|&(face, _)| self.once_landed(makeup, place, face)));
            }
            done += 1;
            if done > MOST_MAKEUPS {
                return None;
            }
        }
        Some(makeups)
    }

    /// Makes the tables that [`Self::raised`] and [`Bin::member`] need.
    pub fn prepare(&mut self, budget: &Budget) -> Result<(), Exhausted> {
        self.all.iter_mut().try_for_each(|bin| bin.multisets.extend_to(bin.most_dice.into(), budget))
    }

    /// The bin of a merged `face`, and what each of its ranks becomes with one more die that shows it.
    pub fn raised(&self, face: Face) -> (usize, &[u32]) {
        let bin = self.merged[face.index()].1;
        let Multisets { faces, raised, .. } = &self.all[bin].multisets;
        (bin, &raised[faces.partition_point(|&other| other < face)])
    }

    pub fn merge(&self, pool: Pool) -> Pool {
        pool.iter().fold(Pool::default(), |merged, (face, count)| merged.with(self.merged[face.index()].0, count))
    }

    /// Dice in the air, each in the bin of its colour.
    pub fn handful(&self, rolling: Makeup) -> Counts {
        std::array::from_fn(|place| self.all.get(place).and_then(|bin| bin.colour).map_or(0, |kind| rolling.0[kind.0]))
    }

    pub fn by_colour(&self, handful: Counts) -> Makeup {
        let colours = self.all.iter().zip(handful).filter_map(|(bin, dice)| Some((bin.colour?, dice)));
        colours.fold(Makeup::default(), |makeup, (kind, dice)| makeup.with(kind, dice))
    }

    /// Every way to have so many dice in the air.
    pub fn handfuls(&self, dice: u8) -> Vec<Counts> {
        let mut handfuls = vec![Counts::default()];
        for (place, bin) in self.all.iter().enumerate().filter(|(_, bin)| bin.colour.is_some()) {
            for mut handful in std::mem::take(&mut handfuls) {
                for count in 0..=bin.most_dice.min(dice - dice_in(handful)) {
                    handful[place] = count;
                    handfuls.push(handful);
                }
            }
        }
        handfuls.retain(|&handful| dice_in(handful) == dice);
        handfuls
    }

    /// The makeup of a `pool` on the table together with dice in the air.
    pub fn makeup(&self, pool: Pool, mut rolling: Counts) -> Counts {
        pool.iter().for_each(|(face, count)| rolling[self.merged[face.index()].1] += count);
        rolling
    }

    /// What `makeup` becomes when a die of the bin `from` lands on `face`.
    pub fn once_landed(&self, mut makeup: Counts, from: usize, face: Face) -> Counts {
        makeup[from] -= 1;
        makeup[self.merged[face.index()].1] += 1;
        makeup
    }

    pub fn place_of(&self, makeup: Counts) -> usize {
        self.makeups.get_index_of(&makeup).expect("every makeup is listed")
    }

    /// The place of each makeup that has the dice for `rolling`, with what that leaves on the table.
    pub fn kept(&self, rolling: Counts) -> impl Iterator<Item = (usize, Counts)> {
        let has_them = move |(_, makeup): &(usize, &Counts)| makeup.iter().zip(rolling).all(|(&has, dice)| has >= dice);
        let left = move |(place, &makeup)| (place, less(makeup, rolling));
        self.makeups.iter().enumerate().filter(has_them).map(left)
    }

    pub fn rows(&self, makeup: Counts) -> usize {
        self.all.iter().zip(makeup).map(|(bin, dice)| bin.size(dice)).product()
    }

    /// Of a merged pool.
    pub fn digits(&self, pool: Pool) -> Digits {
        let rank = |place: usize| self.all.get(place).map_or(0, |bin| bin.multisets.rank(pool) as u32);
        Digits { dice: self.makeup(pool, Counts::default()), ranks: std::array::from_fn(rank) }
    }

    /// In the table of its makeup.
    pub fn row(&self, Digits { dice, ranks }: Digits) -> usize {
        let digits = self.all.iter().zip(dice).zip(ranks);
        digits.fold(0, |row, ((bin, dice), rank)| row * bin.size(dice) + rank as usize)
    }

    /// With one more die, which shows the merged `face`.
    pub fn with(&self, mut digits: Digits, face: Face) -> Digits {
        let (bin, raised) = self.raised(face);
        digits.dice[bin] += 1;
        digits.ranks[bin] = raised[digits.ranks[bin] as usize];
        digits
    }

    pub fn pools(&self) -> usize {
        self.makeups.iter().map(|&makeup| self.rows(makeup)).sum()
    }

    pub fn most_faces(&self) -> usize {
        self.all.iter().map(|bin| bin.falls.len()).max().unwrap_or(0)
    }

    pub fn dice_to_roll(&self) -> u32 {
        dice_in(self.opening.1).into()
    }
}

pub fn less(all: Counts, some: Counts) -> Counts {
    std::array::from_fn(|bin| all[bin] - some[bin])
}
