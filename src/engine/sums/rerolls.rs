//! Dice of which the player may reroll some, once they have seen them all.
//!
//! A [`Fall`] holds only the dice that may yet be rerolled or ranked, and adds up the others. With `10d6, reroll up to 2`
//! and a goal that a higher total can only help, that is the two lowest dice and the sum of eight.

use std::cmp::Reverse;

use super::pools::{Pool, Pools};
use super::syntax::Sign;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Rerollable {
    Any,
    /// Dice that are counted, and are no success.
    Misses,
    Face(i64),
    /// Every die or none.
    All,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Rerolls {
    pub which: Rerollable,
    /// How many dice at once, if there is a limit.
    pub most: Option<u32>,
    pub times: u32,
}

/// A die in a fall.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Held {
    pub pool: usize,
    /// Its score if its pool [`Rerolling::adds_up`], and otherwise its face.
    pub value: i64,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Fall {
    /// In order, each with how many there are.
    pub held: Vec<(Held, u32)>,
    /// What the other dice add to the total.
    settled: i64,
}

/// Some pools, and how the player may reroll them.
#[derive(Debug)]
pub struct Rerolling {
    /// The player's, and then any opponent's.
    pub pools: Vec<Pool>,
    pub own_pools: usize,
    pub constant: i64,
    pub rerolls: Rerolls,
    /// Whether a higher total can only help, or only harm. Then the worst dice are the ones to reroll.
    pub wants_high: Option<bool>,
    /// Whether the goal looks at faces, and not only at the total.
    pub reads_faces: bool,
}

impl Fall {
    pub fn join(&mut self, other: &Self) {
        self.settled += other.settled;
        for &(die, count) in &other.held {
            match self.held.binary_search_by_key(&die, |(known, _)| *known) {
                Ok(place) => self.held[place].1 += count,
                Err(place) => self.held.insert(place, (die, count)),
            }
        }
    }

    pub fn without(&self, dice: &[(Held, u32)]) -> Self {
        let mut fall = self.clone();
        for (die, count) in &mut fall.held {
            *count -= dice.iter().find(|(taken, _)| taken == die).map_or(0, |(_, taken)| *taken);
        }
        fall.held.retain(|(_, count)| *count > 0);
        fall
    }
}

impl Rerolling {
    pub fn new(
        own: Pools,
        opposing: Option<Pools>,
        rerolls: Rerolls,
        wants_high: Option<bool>,
        reads_faces: bool,
    ) -> Self {
        let (mut pools, mut constant) = (own.each, own.constant);
        let own_pools = pools.len();
        // Among dice that are kept by their faces and then counted, no die is plainly the worst.
        let has_worst = !reads_faces && pools.iter().all(|pool| pool.keeps_all() || !pool.term.counts());
        if let Some(opposing) = opposing {
            constant -= opposing.constant;
            pools.extend(opposing.each.into_iter().map(|pool| Pool { sign: pool.sign.times(Sign::Minus), ..pool }));
        }
        Self { pools, own_pools, constant, rerolls, wants_high: if has_worst { wants_high } else { None }, reads_faces }
    }

    /// Whether nothing matters of the pool's dice but their scores.
    pub fn adds_up(&self, pool: usize) -> bool {
        !self.reads_faces && self.pools[pool].keeps_all()
    }

    fn may_reroll(&self, pool: usize, face: i64) -> bool {
        match self.rerolls.which {
            Rerollable::Any | Rerollable::All => true,
            Rerollable::Misses => self.pools[pool].term.counts() && self.pools[pool].term.score(face) <= 0,
            Rerollable::Face(allowed) => face == allowed,
        }
    }

    /// The fall of one die.
    pub fn showing(&self, pool: usize, face: i64) -> Fall {
        let held = |value| Fall { held: vec![(Held { pool, value }, 1)], settled: 0 };
        if !self.adds_up(pool) {
            held(face)
        } else if self.may_reroll(pool, face) {
            held(self.pools[pool].term.score(face))
        } else {
            Fall { held: Vec::new(), settled: self.pools[pool].worth(face) }
        }
    }

    /// The dice of each pool, the first to be rerolled first.
    fn worst_first(&self, dice: &mut [(Held, u32)]) {
        let worth = |die: &Held| self.pools[die.pool].sign.of(die.value);
        match self.wants_high {
            Some(true) => dice.sort_by_key(|(die, _)| (die.pool, worth(die))),
            Some(false) => dice.sort_by_key(|(die, _)| (die.pool, Reverse(worth(die)))),
            None => {}
        }
    }

    /// Adds up the dice that best play will not touch in the rerolls that are `left`.
    pub fn settle(&self, fall: &mut Fall, left: u32) {
        let in_reach = match self.rerolls.most {
            _ if left == 0 || self.rerolls.which == Rerollable::All => 0,
            Some(most) if self.wants_high.is_some() => most * left,
            _ => return,
        };
        self.worst_first(&mut fall.held);
        for dice in fall.held.chunk_by_mut(|a, b| a.0.pool == b.0.pool).filter(|dice| self.adds_up(dice[0].0.pool)) {
            let mut room = in_reach;
            for (die, count) in dice {
                let staying = room.min(*count);
                fall.settled += self.pools[die.pool].sign.of(die.value) * i64::from(*count - staying);
                (room, *count) = (room - staying, staying);
            }
        }
        fall.held.retain(|(_, count)| *count > 0);
        fall.held.sort_unstable();
    }

    /// Each set of dice that is worth weighing for a reroll, the smallest first. The empty set is one.
    pub fn choices(&self, fall: &Fall) -> Vec<Vec<(Held, u32)>> {
        let is_open = |(die, _): &(Held, u32)| self.adds_up(die.pool) || self.may_reroll(die.pool, die.value);
        let mut open: Vec<(Held, u32)> = fall.held.iter().copied().filter(is_open).collect();
        self.worst_first(&mut open);
        let size = |dice: &[(Held, u32)]| dice.iter().map(|(_, count)| count).sum::<u32>();
        let mut choices = vec![Vec::new()];
        for (place, &(die, count)) in open.iter().enumerate() {
            let worse = open[..place].last().filter(|(other, _)| other.pool == die.pool && self.wants_high.is_some());
            for known in 0..choices.len() {
                if worse.is_none_or(|worse| choices[known].last() == Some(worse)) {
                    let room = self.rerolls.most.map_or(count, |most| count.min(most - size(&choices[known])));
                    for taken in 1..=room {
                        choices.push([&choices[known][..], &[(die, taken)]].concat());
                    }
                }
            }
        }
        choices.sort_by_key(|dice| size(dice));
        choices
    }

    /// No fall has more [`Self::choices`], though it may have far fewer.
    pub fn most_choices(&self) -> f64 {
        let own = &self.pools[..self.own_pools];
        let dice: u32 = own.iter().map(|pool| pool.count).sum();
        let kinds = |(place, pool): (usize, &Pool)| match pool.term.sides() {
            _ if self.wants_high.is_some() => 1,
            _ if self.adds_up(place) && pool.term.counts() => pool.term.successes.len() as u32 + 2,
            Some(sides) if pool.term.modifiers.is_empty() => pool.count.min(sides as u32),
            _ => pool.count,
        };
        let kinds: u32 = own.iter().enumerate().map(kinds).sum();
        let most = f64::from(self.rerolls.most.unwrap_or(dice).min(dice));
        let by_size: f64 = (1..=kinds).map(|kind| (most + f64::from(kind)) / f64::from(kind)).product();
        let by_kind = (f64::from(dice) / f64::from(kinds) + 1.0).powf(kinds.into());
        by_size.min(by_kind)
    }

    /// The held dice that count, each with how many there are.
    fn kept(&self, fall: &Fall) -> Vec<(Held, u32)> {
        let mut kept = Vec::new();
        for dice in fall.held.chunk_by(|a, b| a.0.pool == b.0.pool) {
            let mut rank = 0;
            for &(die, count) in dice.iter().rev() {
                kept.push((die, self.pools[die.pool].kept_among(rank..rank + count)));
                rank += count;
            }
        }
        kept
    }

    /// What the dice come to, without the constant.
    pub fn total(&self, fall: &Fall) -> i64 {
        let worth = |Held { pool, value }| match self.adds_up(pool) {
            true => self.pools[pool].sign.of(value),
            false => self.pools[pool].worth(value),
        };
        fall.settled + self.kept(fall).into_iter().map(|(die, count)| worth(die) * i64::from(count)).sum::<i64>()
    }

    /// The faces that count, where the goal reads them.
    pub fn faces(&self, fall: &Fall) -> Vec<i64> {
        let kept = if self.reads_faces { self.kept(fall) } else { Vec::new() };
        kept.into_iter().flat_map(|(die, count)| std::iter::repeat_n(die.value, count as usize)).collect()
    }
}
