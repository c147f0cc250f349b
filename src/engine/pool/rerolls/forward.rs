//! Pours the chance of the opening along the best moves, and every fall of the dice.

use std::collections::BTreeMap;

use num_bigint::BigUint;

use super::Rerolls;
use super::backward::{Decision, Decisions, Tables};
use super::bins::{Counts, dice_in, less};
use super::landing::{Landing, last_die};
use super::plan::Course;
use crate::engine::pool::dice::Tally;
use crate::exact::{Budget, Dist, Exhausted, Rows, limbs};

/// The weights on their way to one phase, by the dice in the air: their number, and which. A table that nothing has
/// reached is empty.
type Arriving = BTreeMap<(u8, Counts), Tables>;

impl Rerolls {
    /// The weight of the opening, which every die can divide.
    fn whole(&self) -> BigUint {
        BigUint::from(self.bins.sides).pow(self.rolls())
    }

    pub(super) fn weight_width(&self) -> usize {
        self.whole().bits().div_ceil(64) as usize
    }

    /// The chance of each ending and tally.
    pub(super) fn follow(&self, decisions: &Decisions, budget: &Budget) -> Result<Dist<(usize, Tally)>, Exhausted> {
        let (bins, plan, width) = (&self.bins, &self.plan, self.weight_width());
        let mut weights = Weights { rerolls: self, width, phases: vec![Arriving::new(); plan.courses.len()] };
        let (showing, rolling) = bins.opening;
        let opening = weights.table(plan.order[0], rolling, bins.place_of(bins.makeup(showing, rolling)));
        limbs::set(opening.row_mut(bins.row(bins.digits(showing))), &self.whole());

        let mut outcomes = Vec::new();
        for &phase in &plan.order {
            let landed = weights.land(phase);
            if plan.courses[phase].is_empty() {
                budget.spend(self.tallies.all.len(), 250)?;
                outcomes.extend(self.outcomes(phase, &landed, width));
                continue;
            }
            for (place, table) in landed.iter().enumerate().filter(|(_, table)| !table.is_empty()) {
                weights.pour(place, table, &plan.courses[phase], &decisions.best[phase][place]);
            }
        }
        Ok(Dist::weighted(outcomes))
    }

    /// The weight of each ending and tally of a last phase.
    fn outcomes(&self, phase: usize, landed: &Tables, width: usize) -> Vec<((usize, Tally), BigUint)> {
        let mut sums = Rows::zeros(self.tallies.all.len(), width);
        for (table, places) in landed.iter().zip(&self.tallies.places) {
            for (weight, &tally) in table.iter().zip(places).filter(|(weight, _)| !limbs::is_zero(weight)) {
                limbs::add_multiple(sums.row_mut(tally as usize), weight, 1);
            }
        }
        let outcomes = self.tallies.endings[phase].iter().copied().zip(self.tallies.all.iter().copied());
        let reached = outcomes.zip(sums.iter()).filter(|(_, sum)| !limbs::is_zero(sum));
        reached.map(|(outcome, sum)| (outcome, limbs::to_big(sum))).collect()
    }
}

struct Weights<'a> {
    rerolls: &'a Rerolls,
    width: usize,
    phases: Vec<Arriving>,
}

impl Weights<'_> {
    fn tables(&mut self, phase: usize, rolling: Counts) -> &mut Tables {
        let tables = self.phases[phase].entry((dice_in(rolling), rolling));
        tables.or_insert_with(|| vec![Rows::default(); self.rerolls.bins.makeups.len()])
    }

    /// The table of the makeup at `place`, with `rolling` in the air.
    fn table(&mut self, phase: usize, rolling: Counts, place: usize) -> &mut Rows {
        let (bins, width) = (&self.rerolls.bins, self.width);
        let table = &mut self.tables(phase, rolling)[place];
        if table.is_empty() {
            *table = Rows::zeros(bins.rows(less(bins.makeups[place], rolling)), width);
        }
        table
    }

    /// Passes each of `weights` on as its pool's decision has it.
    fn pour(&mut self, place: usize, weights: &Rows, courses: &[Course], best: &[Decision]) {
        // Looking a table up for each row would take longer than all the rest.
        let mut moves = vec![Vec::new(); courses.len()];
        for (row, (_, decision)) in weights.iter().zip(best).enumerate().filter(|(_, it)| !limbs::is_zero(it.0)) {
            moves[decision.course as usize].push((row as u32, decision.kept));
        }
        for (course, rows) in courses.iter().zip(moves).filter(|(_, rows)| !rows.is_empty()) {
            let table = self.table(course.next, course.rolling, place);
            for (row, kept) in rows {
                limbs::add_multiple(table.row_mut(kept as usize), weights.row(row as usize), 1);
            }
        }
    }

    /// Lands all that is on its way to `phase`, one die at a time.
    fn land(&mut self, phase: usize) -> Tables {
        while let Some(((_, rolling), tables)) = self.phases[phase].pop_last() {
            let Some((bin, rest)) = last_die(rolling) else { return tables };
            for (place, table) in tables.into_iter().enumerate().filter(|(_, table)| !table.is_empty()) {
                let landing = Landing::new(&self.rerolls.bins, place, rolling, bin);
                for place in landing.places() {
                    self.table(phase, rest, place);
                }
                landing.spread(table, self.tables(phase, rest));
            }
        }
        Tables::new()
    }
}
