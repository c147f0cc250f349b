//! What is still to be gained from each position under best play, as a float.

use rustc_hash::FxHashMap;

use super::field::{GONE, Objective};
use super::table::{Shot, TINY, Table};
use crate::exact::{Budget, Exhausted};

/// Looking a position up takes about as long as this many are worked out in a row.
const LOOKUP_RATIO: f64 = 60.0;
const LOOKUP_WORK: u64 = 30;
const ENTRY_BYTES: u64 = 64;

/// The attackers that are left, as a set, and the targets' states as the digits of one number.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Place {
    pub left: usize,
    pub states: u128,
}

enum Values {
    /// By set and by states. It is the quicker if most positions can be reached.
    Every(Vec<Vec<f64>>),
    /// As they are asked for, where few attackers have many targets.
    Reached(FxHashMap<Place, f64>),
}

pub struct Estimates<'a> {
    pub table: &'a Table,
    /// What one of each target's digit is worth.
    strides: Vec<u128>,
    /// The states in which every target is gone.
    all_gone: u128,
    values: Values,
    budget: &'a Budget,
}

/// An attacker, a target, and the state that the target is in.
pub type Choice<'a> = (usize, usize, usize, &'a Shot);

impl<'a> Estimates<'a> {
    pub fn new(table: &'a Table, budget: &'a Budget) -> Result<Self, Exhausted> {
        let (mut strides, mut count) = (Vec::new(), 1u128);
        for target in &table.targets {
            strides.push(count);
            count = count.checked_mul(target.states.len() as u128).ok_or(Exhausted::Work)?;
        }
        let all_gone = strides.iter().sum::<u128>() * GONE as u128;
        let mut estimates = Self { table, strides, all_gone, values: Values::Reached(FxHashMap::default()), budget };
        if table.size().all < LOOKUP_RATIO * table.size().reachable {
            estimates.values = Values::Every(estimates.every(count as usize)?);
        }
        Ok(estimates)
    }

    pub fn place(&self, left: usize, states: impl Iterator<Item = usize>) -> Place {
        Place { left, states: states.zip(&self.strides).map(|(state, stride)| state as u128 * stride).sum() }
    }

    pub fn after(&self, at: Place, (attacker, target, from, _): Choice, to: usize) -> Place {
        let stride = self.strides[target];
        Place { left: at.left ^ 1 << attacker, states: at.states - from as u128 * stride + to as u128 * stride }
    }

    /// Whether the whole of what is played for has been won.
    pub fn is_won(&self, at: Place) -> bool {
        self.table.objective == Objective::All && at.states == self.all_gone
    }

    pub fn choices(&self, at: Place) -> Vec<Choice<'a>> {
        let (table, mut choices) = (self.table, Vec::new());
        for (place, (target, stride)) in table.targets.iter().zip(&self.strides).enumerate() {
            let state = (at.states / stride % target.states.len() as u128) as usize;
            let shots =
                table.ready(at.left).filter_map(|attacker| Some((attacker, target.shots[state][attacker].as_ref()?)));
            choices.extend(shots.map(|(attacker, shot)| (attacker, place, state, shot)));
        }
        choices
    }

    pub fn of_choice(&mut self, at: Place, choice @ (.., shot): Choice) -> Result<f64, Exhausted> {
        self.budget.spend(shot.chances.len(), LOOKUP_WORK)?;
        let mut value = shot.gain;
        for &(to, chance) in &shot.chances {
            value += chance * self.of(self.after(at, choice, to))?;
        }
        Ok(value)
    }

    fn of(&mut self, at: Place) -> Result<f64, Exhausted> {
        match &self.values {
            _ if at.left == 0 || self.is_won(at) => return Ok(f64::from(self.is_won(at))),
            Values::Every(values) => return Ok(values[at.left][at.states as usize]),
            Values::Reached(values) if let Some(&value) = values.get(&at) => return Ok(value),
            Values::Reached(_) => self.budget.hold(1, ENTRY_BYTES)?,
        }
        let mut best = 0f64;
        for choice in self.choices(at) {
            best = best.max(kept_above_zero(self.of_choice(at, choice)?));
        }
        if let Values::Reached(values) = &mut self.values {
            values.insert(at, best);
        }
        Ok(best)
    }

    /// Each set comes after its subsets. One that skips the last of some like attackers is never met.
    fn every(&self, count: usize) -> Result<Vec<Vec<f64>>, Exhausted> {
        let table = self.table;
        let can_be_left =
            |left: usize| (0..table.attackers).all(|it| left >> it & 1 == 1 || left & table.elders[it] == 0);
        let (mut values, mut sums) = (Vec::<Vec<f64>>::new(), Vec::new());
        for left in 0..1 << table.attackers {
            let mut best = vec![0.0; if can_be_left(left) { count } else { 0 }];
            self.budget.hold(best.len(), size_of::<f64>() as u64)?;
            for attacker in table.ready(left).filter(|_| can_be_left(left)) {
                for (target, &stride) in table.targets.iter().zip(&self.strides) {
                    let shots = Vec::from_iter(target.shots.iter().map(|shots| shots[attacker].as_ref()));
                    let terms: usize = shots.iter().flatten().map(|shot| shot.chances.len() + 2).sum();
                    self.budget.spend(count / shots.len() * terms / 2, 1)?;
                    improve(&mut best, &values[left ^ 1 << attacker], &shots, stride as usize, &mut sums);
                }
            }
            best.iter_mut().for_each(|value| *value = kept_above_zero(*value));
            if let (Some(won), Objective::All) = (best.get_mut(self.all_gone as usize), table.objective) {
                *won = 1.0;
            }
            values.push(best);
        }
        Ok(values)
    }
}

pub fn kept_above_zero(value: f64) -> f64 {
    if value > 0.0 { value.max(TINY) } else { value }
}

/// Raises each of `best` to what one attacker's `shots`, by its target's state, are worth with the values `after` them.
fn improve(best: &mut [f64], after: &[f64], shots: &[Option<&Shot>], stride: usize, sums: &mut Vec<f64>) {
    sums.resize(stride, 0.0);
    for (best, after) in best.chunks_exact_mut(stride * shots.len()).zip(after.chunks_exact(stride * shots.len())) {
        for (best, shot) in best.chunks_exact_mut(stride).zip(shots) {
            let Some(shot) = shot else { continue };
            if let [best] = best {
                *best = best.max(shot.chances.iter().fold(shot.gain, |sum, &(to, chance)| sum + chance * after[to]));
                continue;
            }
            sums.fill(shot.gain);
            for &(to, chance) in &shot.chances {
                sums.iter_mut().zip(&after[to * stride..]).for_each(|(sum, value)| *sum += chance * value);
            }
            best.iter_mut().zip(&*sums).for_each(|(best, sum)| *best = best.max(*sum));
        }
    }
}
