//! A rough measure of a pool, for play that cannot afford the true one.

use std::cmp::Reverse;

use super::act::{Act, Chooser, Fate};
use super::dice::{DiceSet, Face, Pool, Tallying};
use super::moves::{Change, PoolPosition};
use crate::report::Side;

/// What each face is worth to whoever chooses. To a habit they are all alike.
pub struct Merits {
    dice: &'static DiceSet,
    /// Scaled by the dice's base, so that the mean of a die is whole.
    faces: Vec<i64>,
}

impl Merits {
    pub fn new(tallying: &Tallying, chooser: Chooser) -> Self {
        let sign = match chooser {
            Chooser::Player(Side::Attacker) => 1,
            Chooser::Player(Side::Defender) => -1,
            Chooser::Habit => 0,
        };
        let scale = sign * tallying.dice.base() as i64;
        let faces = tallying.worth.iter().map(|tally| {
            let lanes = tally.0.iter().zip(tallying.merits);
            scale * lanes.map(|(&count, merit)| i64::from(count) * i64::from(merit)).sum::<i64>()
        });
        Self { dice: tallying.dice, faces: faces.collect() }
    }

    fn of_fate(&self, fate: Fate) -> i64 {
        match fate {
            Fate::Spent | Fate::Cancelled => 0,
            Fate::Shows(face) => self.faces[face.index()],
            Fate::Rolled(kind) => {
                let sides = self.dice.sides(kind);
                sides.iter().map(|side| self.faces[side.index()]).sum::<i64>() / sides.len() as i64
            }
        }
    }

    /// With the dice that are still rolling at their mean.
    pub fn of(&self, position: &PoolPosition) -> i64 {
        let shown = position.pool.iter().map(|(face, count)| self.faces[face.index()] * i64::from(count));
        shown.chain(position.rolling().into_iter().map(|kind| self.of_fate(Fate::Rolled(kind)))).sum()
    }

    /// The one way of doing `act` that takes each die that gains by it, the greatest gain first, and no more of the
    /// others than it must. `None` for an act that offers no choice of dice.
    pub(super) fn greedy_way(&self, act: &Act, mut pool: Pool) -> Option<Vec<Vec<Change>>> {
        let (mut options, dice) = act.options()?;
        let gain =
            |&(face, fate): &(Option<Face>, Fate)| self.of_fate(fate) - face.map_or(0, |face| self.faces[face.index()]);
        options.sort_by_key(|option| Reverse(gain(option)));
        let (mut changes, mut taken) = (Vec::new(), 0);
        for (face, fate) in options {
            let wanted = if gain(&(face, fate)) < 0 { *dice.start() } else { *dice.end() };
            let count = face.map_or(u8::MAX, |face| pool.count(face)).min(wanted.saturating_sub(taken));
            if count > 0 {
                changes.push(Change { face, fate, count });
                pool = face.map_or(pool, |face| pool.without(face, count));
                taken += count;
            }
        }
        Some(if dice.contains(&taken) { vec![changes] } else { Vec::new() })
    }
}
