//! A stage laid out as layers, each of which has one row for every pool of one makeup.
//!
//! Every step between layers takes, puts or rolls a single die. A reroll is thus a run of layers that
//! take dice, each keeping the better of stopping and taking more, and then a run that roll them.

use std::ops::RangeInclusive;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::act::Chooser;
use super::dice::{DiceSet, DieKind, Face, Makeup, Tally};
use super::moves::{PoolPosition, Spot};
use super::numbering::Numbering;

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Edit {
    Stay,
    /// Stays, if so many dice show these faces.
    If(Vec<Face>, RangeInclusive<u8>),
    Take(Face),
    Put(Face),
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Link {
    pub edit: Edit,
    pub to: usize,
    /// Between equal scores, the least effort until the next roll wins.
    pub effort: u16,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Body {
    /// The dice are final, in this phase.
    End(usize),
    /// One more die is rolled, which leads to that layer.
    Roll(DieKind, usize),
    Choose(Chooser, Vec<Link>),
}

impl Body {
    pub fn children(&self) -> impl Iterator<Item = usize> {
        let (rolled, links) = match self {
            Self::End(_) => (None, &[][..]),
            Self::Roll(_, to) => (Some(*to), &[][..]),
            Self::Choose(_, links) => (None, &links[..]),
        };
        rolled.into_iter().chain(links.iter().map(|link| link.to))
    }
}

#[derive(PartialEq, Eq, Hash)]
pub struct Layer {
    pub makeup: Makeup,
    pub rows: usize,
    pub body: Body,
    /// The most dice that can still be rolled.
    pub rolls: usize,
    /// The last layer that is scored from this one.
    pub last_use: usize,
    /// Whether a move can lead to it, and so be valued from its scores.
    pub is_entrance: bool,
}

/// What the rows of a final layer add up to.
#[derive(PartialEq, Eq, Hash)]
pub struct Finals {
    /// For each row, its place among `outcomes`.
    pub places: Arc<[u32]>,
    /// An ending and a tally.
    pub outcomes: Vec<(usize, Tally)>,
}

/// A layer and a row.
pub type Address = (usize, usize);

pub struct Layers {
    pub numbering: Numbering,
    /// Each leads only to earlier ones.
    pub all: Vec<Layer>,
    pub finals: FxHashMap<usize, Finals>,
    /// The layer for a spot, a pool's makeup and the dice about to be rolled.
    pub entrances: FxHashMap<(Spot, Makeup, Makeup), Option<usize>>,
    pub load: Load,
}

/// All that best play depends on, beside the scores of the endings. Stages that differ only in words have the same.
#[derive(PartialEq, Eq, Hash)]
pub struct Outline<'a> {
    dice: *const DiceSet,
    merged: Vec<Face>,
    layers: &'a [Layer],
    finals: Vec<&'a Finals>,
    start: Address,
}

/// What solving the layers once takes.
#[derive(Default)]
pub struct Load {
    /// Pairs of rows that are compared, added or copied.
    pub steps: u64,
    pub links: u64,
    pub rows: u64,
    /// The most rows whose scores are held at once.
    pub peak_rows: u64,
}

/// Comparing, adding or copying a pair of rows.
pub fn step_work(width: usize) -> u64 {
    3 + width as u64
}

impl Load {
    pub fn work(&self, width: usize) -> u64 {
        self.steps.saturating_mul(step_work(width)).saturating_add(self.links * 90)
    }
}

impl Layers {
    pub fn rolls(&self) -> usize {
        self.all.iter().map(|layer| layer.rolls).max().unwrap_or(0)
    }

    pub fn work(&self, width: usize) -> u64 {
        self.load.work(width)
    }

    pub fn bytes(&self, width: usize) -> u64 {
        self.load.peak_rows * 8 * width as u64 + self.load.rows * 4
    }

    pub fn outline(&self, opening: &PoolPosition) -> Outline<'_> {
        let dice = self.numbering.dice();
        Outline {
            dice,
            merged: dice.faces().map(|face| self.numbering.merge(face)).collect(),
            layers: &self.all,
            finals: (0..self.all.len()).filter_map(|layer| self.finals.get(&layer)).collect(),
            start: self.place(opening),
        }
    }

    /// Where a position that can arise lies.
    pub fn place(&self, position: &PoolPosition) -> Address {
        let pool = self.numbering.merge_pool(position.pool);
        let layer = self.entrances[&(position.spot, self.numbering.makeup(pool), position.rolling)];
        (layer.expect("a turn always has a possible use"), self.numbering.row(pool))
    }

    /// Calls `visit` with each run of rows of `layer` that can take `edit`: its first row, the first
    /// row that it leads to, and its length.
    #[inline]
    pub fn runs(&self, layer: &Layer, edit: &Edit, mut visit: impl FnMut(usize, usize, usize)) {
        match edit {
            Edit::Stay => visit(0, 0, layer.rows),
            Edit::If(faces, dice) => {
                let add = |sum: u8, face, count| if faces.contains(&face) { sum + count } else { sum };
                let counts = self.numbering.sums(layer.makeup, add).into_iter().enumerate();
                counts.filter(|(_, count)| dice.contains(count)).for_each(|(row, _)| visit(row, row, 1));
            }
            Edit::Take(face) => {
                let smaller = layer.makeup.without(self.numbering.kind(*face));
                self.numbering.runs(smaller, *face, |to, from, length| visit(from, to, length));
            }
            Edit::Put(face) => self.numbering.runs(layer.makeup, *face, visit),
        }
    }
}
