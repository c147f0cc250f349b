//! What a handful of dice yield when one stage rolls them together.

use super::super::rules::{FaceSet, Pile, Reroll, Tally, Way};
use crate::exact::{Budget, Dist, Exhausted, cost};

/// What some dice yield, and the faces that they offer the command reroll.
pub type Fall = (Tally, FaceSet);

/// The falls of any number of one stage's dice, each worked out from the one before.
pub struct Batches<'a> {
    way: &'a Way,
    die: Dist<Fall>,
    by_count: Vec<Dist<Fall>>,
}

impl<'a> Batches<'a> {
    /// `offer` is asked only about dice that have not been rerolled.
    pub fn new(way: &'a Way, offer: impl Fn(u32) -> FaceSet) -> Self {
        let faces = || 1..=way.sides();
        let fall = |first: u32| match way.rerolls_face(first) {
            true => faces().map(|second| ((way.yields(second), FaceSet::default()), 1)).collect(),
            false => vec![((way.yields(first), offer(first)), way.sides())],
        };
        let die = Dist::weighted(faces().flat_map(fall)).simplified();
        Self { way, die, by_count: vec![Dist::certain(Fall::default())] }
    }

    pub fn of(&mut self, count: u32, budget: &Budget) -> Result<Dist<Fall>, Exhausted> {
        for fewer in self.by_count.len() - 1..count as usize {
            let before = &self.by_count[fewer];
            let next = together(before, &self.die, budget)?;
            budget.hold(next.len(), cost::bytes(next.bits()) + size_of::<Fall>() as u64)?;
            self.by_count.push(next);
        }
        let first = &self.by_count[count as usize];
        budget.spend(first.len(), cost::LOOKUP + cost::add(first.bits()))?;
        if !matches!(self.way.reroll, Reroll::UpTo(_)) {
            return Ok(first.clone());
        }
        let second = first.clone().map(|(tally, _)| (*tally, FaceSet::default()));
        let kept =
            first.clone().map(|fall| Some(*fall).filter(|(tally, _)| !self.way.rerolls_attacks(tally[Pile::Attacks])));
        kept.and_then(budget, |kept| Ok(kept.map_or_else(|| second.clone(), Dist::certain)))
    }

    /// The falls of some copies of a weapon, each of which keeps or rerolls its own `count` dice as a whole.
    pub fn of_each_copy(&mut self, count: u32, copies: u32, budget: &Budget) -> Result<Dist<Fall>, Exhausted> {
        let one = self.of(count, budget)?;
        let mut all = one.clone();
        for _ in 1..copies {
            all = together(&all, &one, budget)?;
        }
        Ok(all)
    }
}

fn together(first: &Dist<Fall>, second: &Dist<Fall>, budget: &Budget) -> Result<Dist<Fall>, Exhausted> {
    budget.spend(first.len() * second.len(), cost::LOOKUP)?;
    first.combine(second, budget, |a, b| (a.0 + b.0, a.1.union(b.1)))
}
