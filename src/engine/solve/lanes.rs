//! All that the players care about, as a score that orders positions.
//!
//! A score has a *lane* for the goal's chance, one for the mean of the measure still to come, and one for each
//! tie-break, the most important first. Each is a whole number at the height of its position. One d6 from the end of
//! `for 5+`, the goal's lane holds 2 and the measure's 21. A lane that the line never changes is left out, and one that
//! can fall starts from a bias, so that none goes below zero.

use std::cmp::Ordering;

use num_bigint::BigInt;

use super::graph::{GOAL_MET, Graph, NodeId, START};
use super::progress::GainId;
use super::scale::Scale;
use crate::engine::rules::{Rules, TieBreak};
use crate::exact::{Fraction, fraction, limbs};
use crate::report::Side;

/// The lanes of one position, side by side and equally wide.
#[derive(Debug, Clone, Default)]
pub struct Score {
    pub(super) height: u32,
    pub(super) limbs: Vec<u64>,
}

struct ScoreLane<C> {
    /// `None` for the goal.
    count: Option<C>,
    /// The one side that cares, if the other does not.
    minded_by: Option<Side>,
    bias: u32,
    /// The bits that it needs beyond those of the scale.
    bits: usize,
}

pub struct Lanes<C> {
    lanes: Vec<ScoreLane<C>>,
    /// What each gain adds to each lane. The attacker wants every lane high.
    increments: Vec<i32>,
    widest_bits: usize,
    /// How many of the first lanes neither side minds: the goal's, if it is only watched.
    unminded: usize,
}

impl<C: Copy + Ord> Lanes<C> {
    pub fn new<R: Rules<Count = C>>(rules: &R, graph: &Graph<R>) -> Self {
        let (mut lanes, mut columns) = (Vec::new(), Vec::new());
        if graph.nodes[GOAL_MET].parents > 0 {
            lanes.push(ScoreLane { count: None, minded_by: None, bias: 0, bits: 1 });
            columns.push(vec![0; graph.gains.iter().count()]);
        }
        let unminded = if rules.plays_for_goal() { 0 } else { lanes.len() };
        for wanted in std::iter::once(TieBreak::More(rules.measure())).chain(rules.tie_breaks()) {
            let (count, sign, minded_by) = match wanted {
                TieBreak::More(count) => (count, 1, None),
                TieBreak::Less(count) => (count, -1, None),
                TieBreak::Saves(Side::Attacker, count) => (count, -1, Some(Side::Attacker)),
                TieBreak::Saves(Side::Defender, count) => (count, 1, Some(Side::Defender)),
            };
            let column: Vec<i32> = graph.gains.iter().map(|gain| sign * gain.amount(count) as i32).collect();
            if column.iter().all(|&increment| increment == 0) {
                continue;
            }
            lanes.push(ScoreLane { count: Some(count), minded_by, bias: 0, bits: 1 });
            columns.push(column);
        }
        let first_count = lanes.iter().take_while(|lane| lane.count.is_none()).count();
        for (lane, (fall, rise)) in lanes[first_count..].iter_mut().zip(swings(graph, &columns[first_count..])) {
            (lane.bias, lane.bits) = (fall, (fall + rise).checked_ilog2().unwrap_or(0) as usize + 1);
        }
        let gains = 0..graph.gains.iter().count();
        let increments = gains.flat_map(|gain| columns.iter().map(move |column| column[gain])).collect();
        let widest_bits = lanes.iter().map(|lane| lane.bits).max().unwrap_or(1);
        Self { lanes, increments, widest_bits, unminded }
    }

    pub fn len(&self) -> usize {
        self.lanes.len()
    }

    /// The limbs of one lane at `height`.
    pub fn width(&self, scale: &Scale, height: u32) -> usize {
        (scale.bits(height) + self.widest_bits).div_ceil(64)
    }

    pub fn increments(&self, gain: GainId) -> &[i32] {
        &self.increments[gain as usize * self.len()..][..self.len()]
    }

    /// The score of one of the two ends, whose lanes are one limb each.
    pub fn of_end(&self, end: NodeId) -> Vec<u64> {
        let value =
            |lane: &ScoreLane<C>| if lane.count.is_none() { u64::from(end == GOAL_MET) } else { lane.bias.into() };
        self.lanes.iter().map(value).collect()
    }

    /// `Less` if `side` prefers the first of two scores of one height.
    pub fn preference(&self, side: Side, a: &[u64], b: &[u64]) -> Ordering {
        let width = (a.len() / self.len().max(1)).max(1);
        let pairs = self.lanes.iter().zip(a.chunks(width).zip(b.chunks(width))).skip(self.unminded);
        let minded = pairs.filter(|(lane, _)| lane.minded_by.is_none_or(|only| only == side));
        let order = minded.map(|(_, (a, b))| limbs::compare(a, b)).find(|order| order.is_ne());
        let order = order.unwrap_or(Ordering::Equal);
        if side == Side::Attacker { order.reverse() } else { order }
    }

    /// The mean still to come of a count that is the measure or a [`TieBreak::More`]; with none, the goal's chance.
    pub fn read(&self, scale: &Scale, score: &Score, count: Option<C>) -> Fraction {
        let Some(place) = self.lanes.iter().position(|lane| lane.count == count) else { return Fraction::default() };
        let width = score.limbs.len() / self.len();
        let whole = scale.big_power(score.height);
        let bias = BigInt::from(&whole * self.lanes[place].bias);
        fraction(BigInt::from(limbs::to_big(&score.limbs[place * width..][..width])) - bias, &whole)
    }

    /// The limbs of a score whose lanes are packed bit to bit, with `spare_bits` above them. A pool's kernel compares
    /// and adds such a score as one number, so there both sides mind every lane.
    pub fn packed_width(&self, scale: &Scale, height: u32, spare_bits: usize) -> usize {
        let bits: usize = self.lanes.iter().map(|lane| scale.bits(height) + lane.bits).sum();
        (bits + spare_bits).div_ceil(64).max(1)
    }

    /// The bits of each lane of a packed score, the lowest first.
    pub fn packed_bits(&self, scale: &Scale, height: u32) -> Vec<usize> {
        self.lanes.iter().rev().map(|lane| scale.bits(height) + lane.bits).collect()
    }

    /// Adds `score`, packed, to `row`.
    pub fn pack(&self, scale: &Scale, height: u32, score: &[u64], row: &mut [u64]) {
        let (width, mut bit) = (self.width(scale, height), 0);
        for (lane, value) in self.lanes.iter().zip(score.chunks(width)).rev() {
            limbs::add_shifted(row, value, bit);
            bit += scale.bits(height) + lane.bits;
        }
    }

    pub fn unpack(&self, scale: &Scale, height: u32, row: &[u64]) -> Score {
        let (width, mut bit) = (self.width(scale, height), 0);
        let mut score = Score { height, limbs: vec![0; self.len() * width] };
        for (lane, value) in self.lanes.iter().zip(score.limbs.chunks_mut(width)).rev() {
            let length = scale.bits(height) + lane.bits;
            limbs::extract(value, row, bit, length);
            bit += length;
        }
        score
    }
}

/// The most that each lane can fall, and rise, on any path. `columns` has each lane's increment for each gain.
fn swings<R: Rules>(graph: &Graph<R>, columns: &[Vec<i32>]) -> Vec<(u32, u32)> {
    // All lanes go in one pass, since finding an edge's end in memory is what takes the time.
    let lanes = columns.len();
    let mut swings = vec![(0, 0); graph.nodes.len() * lanes];
    for node in graph.order.iter().rev().map(|&node| node as NodeId) {
        for edge in graph.edges(node) {
            for (lane, column) in columns.iter().enumerate() {
                let ((later_fall, later_rise), increment) =
                    (swings[edge.to() * lanes + lane], column[edge.gain as usize]);
                let (fall, rise) = &mut swings[node * lanes + lane];
                *fall = (later_fall + increment.min(0).unsigned_abs()).max(*fall);
                *rise = (later_rise + increment.max(0).unsigned_abs()).max(*rise);
            }
        }
    }
    swings[START * lanes..][..lanes].to_vec()
}
