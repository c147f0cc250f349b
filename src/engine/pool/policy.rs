//! Runs the layers backward to find the best play.
//!
//! With one red die, a reroll and damage as the score, the last layer holds 16 for a double, 8 for a hit or a crit and
//! 0 for the rest (damage times the eight sides). The `Roll` layer before it sums those over the sides and divides by
//! eight: 6. The `Choose` layer keeps the better of each row and that 6, and records that blanks and accuracies take
//! the reroll.

use std::cmp::Ordering;
use std::sync::OnceLock;

use super::act::Chooser;
use super::dice::DieKind;
use super::layers::{Address, Body, Edit, Layer, Layers, Link, step_work};
use crate::exact::limbs::{self, add_multiple};
use crate::exact::{Budget, Exhausted, Rows};
use crate::report::Side;

/// The link that a row takes, and the effort that it starts.
#[derive(Clone, Copy)]
pub struct TakenLink {
    pub link: u16,
    effort: u16,
}

/// Marks a row that can take no link.
const STUCK: u16 = u16::MAX;
const ANY_WIDTH: usize = 0;
/// With more rows than this, a stage keeps no scores of its rolls. They are most of its memory, which is slow to get,
/// and the few that a player asks about are soon worked out again.
const MOST_ROWS_KEPT: u64 = if cfg!(test) { 500 } else { 200_000 };

/// Each layer's scores, where they are kept, and decisions, where it has any.
#[derive(Default)]
pub struct Decided {
    scores: Vec<OnceLock<Rows>>,
    pub(super) decisions: Vec<Vec<TakenLink>>,
}

impl Decided {
    fn kept(&self, layer: usize) -> &Rows {
        self.scores[layer].get().expect("a layer's scores are kept until its last use")
    }
}

/// A layer of choices, with the best that its rows have been offered so far.
struct Choosing<'a> {
    layer: &'a Layer,
    chooser: Chooser,
    scores: Rows,
    decisions: Vec<TakenLink>,
}

/// One of its links, with what lies at the other end.
struct Offer<'a> {
    place: u16,
    link: &'a Link,
    scores: &'a Rows,
    /// Empty if that layer has no choices.
    decisions: &'a [TakenLink],
    /// Whether the effort that they start is the same player's.
    adds_effort: bool,
}

impl Offer<'_> {
    /// What it is to take this link to `row`.
    #[inline(always)]
    fn taken_to(&self, row: usize) -> TakenLink {
        match self.decisions.get(row) {
            Some(stuck @ TakenLink { link: STUCK, .. }) => *stuck,
            Some(next) if self.adds_effort => {
                TakenLink { link: self.place, effort: self.link.effort.saturating_add(next.effort) }
            }
            _ => TakenLink { link: self.place, effort: self.link.effort },
        }
    }
}

/// `Less` if `chooser` prefers the first score.
#[inline(always)]
pub fn preference(chooser: Chooser, a: &[u64], b: &[u64]) -> Ordering {
    match chooser {
        Chooser::Player(Side::Attacker) => limbs::compare(b, a),
        Chooser::Player(Side::Defender) => limbs::compare(a, b),
        Chooser::Habit => Ordering::Equal,
    }
}

impl Layers {
    /// `endings` has the score of each ending.
    pub fn decide(&self, endings: &Rows) -> Decided {
        let count = self.all.len();
        let mut decided = Decided { scores: Vec::with_capacity(count), decisions: Vec::with_capacity(count) };
        let keeps_rolls = self.load.rows <= MOST_ROWS_KEPT;
        for (index, layer) in self.all.iter().enumerate() {
            let (scores, decisions) = match &layer.body {
                Body::End(_) => (self.ended(index, endings), Vec::new()),
                Body::Roll(kind, to) => (self.rolled(layer, *kind, decided.kept(*to)), Vec::new()),
                Body::Choose(chooser, links) => self.chosen(layer, *chooser, links, &decided),
            };
            decided.scores.push(scores.into());
            decided.decisions.push(decisions);
            for child in layer.body.children() {
                let Layer { last_use, is_entrance, body, .. } = &self.all[child];
                let is_kept = *is_entrance && (keeps_rolls || !matches!(body, Body::Roll(..)));
                if *last_use == index && !is_kept {
                    decided.scores[child].take();
                }
            }
        }
        decided
    }

    /// The score of a place that a move can lead to.
    pub fn score<'a>(
        &self,
        decided: &'a Decided,
        (layer, row): Address,
        budget: &Budget,
    ) -> Result<&'a [u64], Exhausted> {
        Ok(self.restored(decided, layer, budget)?.row(row))
    }

    fn restored<'a>(&self, decided: &'a Decided, index: usize, budget: &Budget) -> Result<&'a Rows, Exhausted> {
        let layer = &self.all[index];
        let (None, &Body::Roll(kind, to)) = (decided.scores[index].get(), &layer.body) else {
            return Ok(decided.kept(index));
        };
        let after = self.restored(decided, to, budget)?;
        budget.spend(layer.rows * (self.numbering.faces(kind).len() + 1), step_work(after.width()))?;
        Ok(decided.scores[index].get_or_init(|| self.rolled(layer, kind, after)))
    }

    fn ended(&self, index: usize, endings: &Rows) -> Rows {
        let finals = &self.finals[&index];
        let mut scores = Rows::zeros(finals.places.len(), endings.width());
        for (score, &place) in scores.iter_mut().zip(finals.places.iter()) {
            score.copy_from_slice(endings.row(finals.outcomes[place as usize].0));
        }
        scores
    }

    fn rolled(&self, layer: &Layer, kind: DieKind, after: &Rows) -> Rows {
        let mut scores = Rows::zeros(layer.rows, after.width());
        for (face, sides) in self.numbering.sides(kind) {
            self.numbering.runs(layer.makeup, face, |from, to, length| {
                add_multiple(scores.rows_mut(from..from + length), after.rows(to..to + length), sides);
            });
        }
        scores.divide_exactly(self.numbering.dice().sides(kind).len() as u64);
        scores
    }

    fn chosen(&self, layer: &Layer, chooser: Chooser, links: &[Link], decided: &Decided) -> (Rows, Vec<TakenLink>) {
        let mut offers = links.iter().zip(0..).map(|(link, place)| Offer {
            place,
            link,
            scores: decided.kept(link.to),
            decisions: &decided.decisions[link.to],
            adds_effort: !matches!(self.all[link.to].body, Body::Choose(next @ Chooser::Player(_), _) if next != chooser),
        }).peekable();
        let width = decided.kept(links[0].to).width();
        let (scores, decisions) = match offers.next_if(|first| first.link.edit == Edit::Stay) {
            Some(stay) => (stay.scores.clone(), (0..layer.rows).map(|row| stay.taken_to(row)).collect()),
            None => (Rows::zeros(layer.rows, width), vec![TakenLink { link: STUCK, effort: 0 }; layer.rows]),
        };
        let weigh = match width {
            1 => Self::weigh::<1>,
            2 => Self::weigh::<2>,
            3 => Self::weigh::<3>,
            4 => Self::weigh::<4>,
            5 => Self::weigh::<5>,
            6 => Self::weigh::<6>,
            7 => Self::weigh::<7>,
            8 => Self::weigh::<8>,
            _ => Self::weigh::<ANY_WIDTH>,
        };
        let mut choosing = Choosing { layer, chooser, scores, decisions };
        for offer in offers {
            weigh(self, &offer, &mut choosing);
        }
        (choosing.scores, choosing.decisions)
    }

    /// Makes each row take the link of `offer` where that beats what it has. A `WIDTH` that is known beforehand
    /// turns the comparing and copying of a score into a few instructions.
    fn weigh<const WIDTH: usize>(&self, offer: &Offer, choosing: &mut Choosing) {
        let Choosing { layer, chooser, scores, decisions } = choosing;
        let (chooser, decisions) = (*chooser, &mut decisions[..]);
        self.runs(layer, &offer.link.edit, |from, to, length| {
            let width = if WIDTH == ANY_WIDTH { scores.width() } else { WIDTH };
            let ours = scores.rows_mut(from..from + length).chunks_exact_mut(width);
            let theirs = offer.scores.rows(to..to + length).chunks_exact(width);
            for (((best, score), decision), row) in ours.zip(theirs).zip(&mut decisions[from..]).zip(to..) {
                let order = if decision.link == STUCK { Ordering::Less } else { preference(chooser, score, best) };
                if order.is_gt() {
                    continue;
                }
                let taken = offer.taken_to(row);
                let saves_effort = chooser != Chooser::Habit && taken.effort < decision.effort;
                if taken.link != STUCK && (order.is_lt() || saves_effort) {
                    best.copy_from_slice(score);
                    *decision = taken;
                }
            }
        });
    }
}
