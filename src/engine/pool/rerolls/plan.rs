//! Recognises a stage that only rerolls, and lists what can be done in each of its phases.

use std::cmp::Reverse;

use super::bins::{Bins, Counts, Dice, dice_in};
use crate::engine::pool::act::{Act, Chooser, Fate, Use};
use crate::engine::pool::dice::{Face, Pool};
use crate::engine::pool::moves::USE_EFFORT;
use crate::engine::pool::phases::Phases;
use crate::exact::{Budget, Exhausted};
use crate::report::Side;

/// Weighing one row against another, beside its limbs.
pub const OFFER_WORK: u64 = 3;
/// Finding and making one table, beside its rows.
const TABLE_WORK: u64 = 250;
const TABLE_BYTES: u64 = 80;

pub struct Shape {
    pub dice: Dice,
    /// The phase that follows the roll.
    pub first_phase: usize,
}

/// `None` unless the stage rolls its dice, and from then on offers the attacker only to pass, or to reroll one or more
/// dice of some faces that are the same throughout.
pub fn shape(phases: &Phases, pool: Pool) -> Option<Shape> {
    let (set, [Some(opening), later @ ..]) = (phases.tallying.dice, &phases.turns[..]) else { return None };
    let [Use { acts, next, .. }] = &opening.uses[..] else { return None };
    let [roll @ Act::Every(_)] = &acts[..] else { return None };
    if phases.tallying.caps.0 != [u16::MAX; 6] {
        return None;
    }

    let mut rerollable: Option<&[(Face, Fate)]> = None;
    for turn in later.iter().flatten() {
        if turn.chooser != Chooser::Player(Side::Attacker) || !turn.uses.iter().any(|each| each.acts.is_empty()) {
            return None;
        }
        for each in &turn.uses {
            match &each.acts[..] {
                [] => {}
                [Act::Pick { fates, dice }] if *dice.start() == 1 && rerollable.get_or_insert(fates) == fates => {}
                _ => return None,
            }
        }
    }
    let mut dice = Dice::default();
    for &(face, fate) in rerollable? {
        if fate != Fate::Rolled(set.kind(face)) {
            return None;
        }
        dice.rerollable.push(face);
    }
    for (face, count) in pool.iter() {
        match roll.fates_of(face).next() {
            None => dice.showing = dice.showing.with(face, count),
            Some(Fate::Rolled(kind)) => dice.rolling = dice.rolling.with(kind, count),
            Some(_) => return None,
        }
    }
    Some(Shape { dice, first_phase: *next })
}

/// A use, with how many dice of each colour it rerolls.
#[derive(Clone, Copy)]
pub struct Course {
    pub choice: usize,
    pub rolling: Counts,
    pub next: usize,
}

pub struct Plan {
    /// For each phase, with those first that are taken on equal scores. A last phase has none.
    pub courses: Vec<Vec<Course>>,
    /// The phases after the roll, each before all that it leads to.
    pub order: Vec<usize>,
    pub most_rerolled: u32,
    pub load: Load,
}

/// What solving takes.
#[derive(Default)]
pub struct Load {
    tables: u64,
    /// Rows that are weighed against another, and rows that are added to another for a die's face.
    offers: u64,
    sums: u64,
    /// Rows that are kept with their decisions, and the most that are needed for a while beside those.
    kept_rows: u64,
    passing_rows: u64,
}

impl Load {
    /// With scores and weights of so many limbs.
    pub fn work(&self, score_width: usize, weight_width: usize) -> u64 {
        let (score, weight) = (score_width as u64, weight_width as u64);
        let rows = self.offers * (OFFER_WORK + score)
            + self.sums * (2 * score + weight) / 2
            + self.kept_rows * (4 + 4 * score);
        rows + self.tables * TABLE_WORK
    }

    pub fn bytes(&self, score_width: usize) -> u64 {
        let row = 8 * score_width as u64;
        self.kept_rows * (row + 8) + self.passing_rows * row + self.tables * TABLE_BYTES / 4
    }
}

fn most_dice(each: &Use<usize>) -> u8 {
    match &each.acts[..] {
        [Act::Pick { dice, .. }] => *dice.end(),
        _ => 0,
    }
}

impl Plan {
    pub fn new(phases: &Phases, first_phase: usize, bins: &Bins, budget: &Budget) -> Result<Self, Exhausted> {
        let (mut courses, mut offers) = (vec![Vec::new(); phases.turns.len()], 0);
        let pools = bins.pools();
        for (phase, turn) in phases.turns.iter().enumerate().skip(1) {
            let Some(turn) = turn else { continue };
            for (choice, each) in turn.uses.iter().enumerate() {
                for dice in u8::from(!each.acts.is_empty())..=most_dice(each) {
                    let handfuls = bins.handfuls(dice);
                    budget.spend(handfuls.len() + 1, TABLE_WORK)?;
                    budget.hold(handfuls.len(), size_of::<Course>() as u64)?;
                    courses[phase].extend(handfuls.iter().map(|&rolling| Course { choice, rolling, next: each.next }));
                }
            }
            offers += courses[phase].len() * pools;
            budget.foresee(offers, OFFER_WORK)?;
            // As the general layers have it: the least effort, the first use, and then dice of the first colours.
            courses[phase].sort_by_cached_key(|course| {
                let spending = if turn.uses[course.choice].card.is_some() { USE_EFFORT } else { 0 };
                (spending + u16::from(dice_in(course.rolling)), course.choice, Reverse(bins.by_colour(course.rolling)))
            });
        }

        let mut plan = Self { courses, order: Vec::new(), most_rerolled: 0, load: Load::default() };
        plan.most_rerolled = plan.visit(first_phase, &mut vec![None; phases.turns.len()]);
        plan.order.reverse();
        plan.load = plan.load(bins, budget)?;
        Ok(plan)
    }

    /// Puts `phase` in the order after all that it leads to, and gives the most dice that can be rerolled from it.
    fn visit(&mut self, phase: usize, rerolled: &mut [Option<u32>]) -> u32 {
        if let Some(known) = rerolled[phase] {
            return known;
        }
        let mut most = 0;
        for place in 0..self.courses[phase].len() {
            let Course { rolling, next, .. } = self.courses[phase][place];
            most = most.max(u32::from(dice_in(rolling)) + self.visit(next, rerolled));
        }
        self.order.push(phase);
        rerolled[phase] = Some(most);
        most
    }

    /// For each phase, the most dice of a reroll that leads to it.
    pub fn deepest(&self) -> Vec<u8> {
        let mut deepest = vec![0; self.courses.len()];
        for course in self.courses.iter().flatten() {
            deepest[course.next] = deepest[course.next].max(dice_in(course.rolling));
        }
        deepest
    }

    fn load(&self, bins: &Bins, budget: &Budget) -> Result<Load, Exhausted> {
        let (deepest, pools, makeups) = (self.deepest(), bins.pools() as u64, bins.makeups.len() as u64);
        // For each number of dice in the air, the rows of all that is left on the table, and the tables for those.
        let mut levels = Vec::new();
        for dice in 0..=deepest.iter().copied().max().unwrap_or(0) {
            let handfuls = bins.handfuls(dice);
            budget.spend(handfuls.len() * bins.makeups.len(), 30)?;
            let rows = handfuls.iter().flat_map(|&rolling| bins.kept(rolling)).map(|(_, kept)| bins.rows(kept) as u64);
            levels.push((rows.sum::<u64>(), handfuls.len() as u64 * makeups));
        }
        let passing_rows = levels.windows(2).map(|pair| pair[0].0 + pair[1].0).max().unwrap_or(pools);
        let mut load = Load { passing_rows, ..Load::default() };
        for &phase in &self.order {
            let courses = self.courses[phase].len() as u64;
            load.offers += courses * pools;
            load.tables += (courses + 1) * makeups;
            load.kept_rows += if courses > 0 { pools } else { 0 };
            for &(rows, tables) in &levels[1..=deepest[phase].into()] {
                load.sums += rows * bins.most_faces() as u64;
                load.tables += tables;
            }
        }
        Ok(load)
    }
}
