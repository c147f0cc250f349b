//! Runs the layers backward to find the best play, and forward to find where it leads.
//!
//! With one red die, a reroll and damage as the score, the last layer holds 16 for a double, 8 for a hit or a crit and
//! 0 for the rest (damage times the eight sides). The `Roll` layer before it sums those over the sides and divides by
//! eight: 6. The `Choose` layer keeps the better of each row and that 6, and records that blanks and accuracies take
//! the reroll. Going forward, each row's weight is poured along its recorded link.

use std::cmp::Ordering;

use num_bigint::BigUint;

use super::act::Chooser;
use super::dice::Tally;
use super::layers::{Address, Body, Edit, Layer, Layers, Link};
use super::moves::{PoolMove, PoolPosition};
use crate::exact::limbs::{self, add_multiple, to_big};
use crate::exact::{Budget, Dist, Exhausted, Rows};
use crate::report::Side;

/// The link that a row takes, and the effort that it starts.
#[derive(Clone, Copy)]
struct TakenLink {
    link: u16,
    effort: u16,
}

/// Marks a row that can take no link.
const STUCK: u16 = u16::MAX;
const ANY_WIDTH: usize = 0;

/// Each layer's scores, where they are kept, and decisions, where it has any.
#[derive(Default)]
pub struct Decided {
    scores: Vec<Rows>,
    decisions: Vec<Vec<TakenLink>>,
}

impl Decided {
    pub fn score(&self, (layer, row): Address) -> &[u64] {
        self.scores[layer].row(row)
    }
}

/// `Less` if `chooser` prefers the first score.
#[inline]
fn preference(chooser: Chooser, a: &[u64], b: &[u64]) -> Ordering {
    match chooser {
        Chooser::Player(Side::Attacker) => limbs::compare(b, a),
        Chooser::Player(Side::Defender) => limbs::compare(a, b),
        Chooser::Habit => Ordering::Equal,
    }
}

impl Layers {
    /// `endings` has the score of each ending.
    pub fn decide(&self, endings: &Rows) -> Decided {
        let offer = match endings.width() {
            1 => Self::offer::<1>,
            2 => Self::offer::<2>,
            3 => Self::offer::<3>,
            4 => Self::offer::<4>,
            5 => Self::offer::<5>,
            6 => Self::offer::<6>,
            _ => Self::offer::<ANY_WIDTH>,
        };
        let mut decided = Decided::default();
        for (index, layer) in self.all.iter().enumerate() {
            let (mut scores, mut decisions) = (Rows::zeros(layer.rows, endings.width()), Vec::new());
            match &layer.body {
                Body::End(_) => {
                    let finals = &self.finals[&index];
                    for (row, &place) in finals.places.iter().enumerate() {
                        scores.row_mut(row).copy_from_slice(endings.row(finals.outcomes[place as usize].0));
                    }
                }
                Body::Roll(kind, to) => {
                    let after = &decided.scores[*to];
                    for (face, sides) in self.numbering.sides(*kind) {
                        self.numbering.runs(layer.makeup, face, |from, to, length| {
                            add_multiple(scores.rows_mut(from..from + length), after.rows(to..to + length), sides);
                        });
                    }
                    scores.divide_exactly(self.numbering.dice().sides(*kind).len() as u64);
                }
                Body::Choose(chooser, links) => {
                    decisions = vec![TakenLink { link: STUCK, effort: 0 }; layer.rows];
                    for (place, link) in links.iter().enumerate() {
                        offer(self, layer, *chooser, (place as u16, link), &decided, &mut scores, &mut decisions);
                    }
                }
            }
            decided.scores.push(scores);
            decided.decisions.push(decisions);
            for child in layer.body.children().filter(|&child| self.all[child].needed_until == Some(index)) {
                decided.scores[child] = Rows::default();
            }
        }
        decided
    }

    /// Makes each row of `layer` take `link` where that beats what it has. A `WIDTH` that is known beforehand
    /// turns the comparing and copying of a score into a few instructions.
    fn offer<const WIDTH: usize>(
        &self,
        layer: &Layer,
        chooser: Chooser,
        (place, link): (u16, &Link),
        decided: &Decided,
        scores: &mut Rows,
        decisions: &mut [TakenLink],
    ) {
        let (after, later) = (&decided.scores[link.to], &decided.decisions[link.to]);
        let opponent = matches!(self.all[link.to].body, Body::Choose(next @ Chooser::Player(_), _) if next != chooser);
        self.runs(layer, &link.edit, |from, to, length| {
            let width = if WIDTH == ANY_WIDTH { scores.width() } else { WIDTH };
            let ours = scores.rows_mut(from..from + length).chunks_exact_mut(width);
            let theirs = after.rows(to..to + length).chunks_exact(width);
            for (offset, ((best, score), decision)) in ours.zip(theirs).zip(&mut decisions[from..]).enumerate() {
                let effort = match later.get(to + offset) {
                    Some(TakenLink { link: STUCK, .. }) => continue,
                    Some(next) if !opponent => link.effort.saturating_add(next.effort),
                    _ => link.effort,
                };
                let is_better = || preference(chooser, score, best).then(effort.cmp(&decision.effort)).is_lt();
                if decision.link == STUCK || (chooser != Chooser::Habit && is_better()) {
                    best.copy_from_slice(score);
                    *decision = TakenLink { link: place, effort };
                }
            }
        });
    }

    /// The chance of each ending and tally when play starts at `start`.
    pub fn flow(&self, decided: &Decided, start: Address, budget: &Budget) -> Result<Dist<(usize, Tally)>, Exhausted> {
        let whole = BigUint::from(self.numbering.dice().base()).pow(self.all[start.0].rolls as u32);
        let width = whole.bits().div_ceil(64) as usize;
        let mut weights = vec![Rows::default(); start.0 + 1];
        weights[start.0] = Rows::zeros(self.all[start.0].rows, width);
        limbs::set(weights[start.0].row_mut(start.1), &whole);
        budget.spend(1, self.work(width) / 2)?;
        budget.hold(self.load.peak_rows as usize / 2, 8 * width as u64)?;

        let mut outcomes = Vec::new();
        while let Some(mut here) = weights.pop() {
            let (index, layer) = (weights.len(), &self.all[weights.len()]);
            if here.is_empty() {
                continue;
            }
            let mut pour = |here: &Rows, layer: usize, (from, to, length): (usize, usize, usize), times: u64| {
                let rows = here.rows(from..from + length);
                if rows.iter().any(|&limb| limb != 0) {
                    if weights[layer].is_empty() {
                        weights[layer] = Rows::zeros(self.all[layer].rows, width);
                    }
                    add_multiple(weights[layer].rows_mut(to..to + length), rows, times);
                }
            };
            match &layer.body {
                Body::End(_) => {
                    let finals = &self.finals[&index];
                    let mut sums = Rows::zeros(finals.outcomes.len(), width);
                    for (row, &place) in finals.places.iter().enumerate() {
                        add_multiple(sums.row_mut(place as usize), here.row(row), 1);
                    }
                    let rows = finals.outcomes.iter().enumerate().map(|(row, outcome)| (*outcome, sums.row(row)));
                    let reached = rows.filter(|(_, sum)| sum.iter().any(|&limb| limb != 0));
                    outcomes.extend(reached.map(|(outcome, sum)| (outcome, to_big(sum))));
                }
                Body::Roll(kind, next) => {
                    here.divide_exactly(self.numbering.dice().sides(*kind).len() as u64);
                    for (face, sides) in self.numbering.sides(*kind) {
                        self.numbering.runs(layer.makeup, face, |from, to, n| pour(&here, *next, (from, to, n), sides));
                    }
                }
                Body::Choose(_, links) => {
                    for (place, link) in links.iter().enumerate() {
                        self.runs(layer, &link.edit, |from, to, length| {
                            let rows = decided.decisions[index][from..from + length].iter().enumerate();
                            for (offset, _) in rows.filter(|(_, decision)| usize::from(decision.link) == place) {
                                pour(&here, link.to, (from + offset, to + offset, 1), 1);
                            }
                        });
                    }
                }
            }
        }
        budget.spend(outcomes.len(), 250)?;
        Ok(Dist::weighted(outcomes))
    }

    /// The places that the policy passes through from `position` until the next roll or the end.
    fn path(&self, position: &PoolPosition, decided: &Decided) -> Vec<Address> {
        let (mut path, mut pool) = (vec![self.place(position)], self.numbering.merge_pool(position.pool));
        while let Some(&(layer, row)) = path.last()
            && let Body::Choose(_, links) = &self.all[layer].body
        {
            let link = &links[usize::from(decided.decisions[layer][row].link)];
            pool = match link.edit {
                Edit::Stay | Edit::If(..) => pool,
                Edit::Take(face) => pool.without(face, 1),
                Edit::Put(face) => pool.with(face, 1),
            };
            path.push((link.to, self.numbering.row(pool)));
        }
        path
    }

    /// Sorts `moves` best first. Of equal ones the policy's leads, so that play follows the odds.
    pub fn rank(
        &self,
        moves: Vec<PoolMove>,
        from: &PoolPosition,
        by: Chooser,
        decided: &Decided,
    ) -> Vec<(PoolMove, Vec<u64>)> {
        let path = self.path(from, decided);
        let mut placed: Vec<(Address, PoolMove)> = moves.into_iter().map(|each| (self.place(&each.to), each)).collect();
        placed.sort_by(|(a, a_move), (b, b_move)| {
            let tie = |place: &Address, each: &PoolMove| (!path.contains(place), each.effort);
            preference(by, decided.score(*a), decided.score(*b)).then_with(|| tie(a, a_move).cmp(&tie(b, b_move)))
        });
        placed.into_iter().map(|(place, each)| (each, decided.score(place).to_vec())).collect()
    }
}
