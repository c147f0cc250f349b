//! Pours the chance of the opening along the best moves, and every fall of the dice.

use std::collections::BTreeMap;

use num_bigint::BigUint;

use super::Rerolls;
use super::backward::{Decisions, Tables};
use super::bins::{Counts, dice_in, less, next_to_land};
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
        limbs::set(opening.row_mut(bins.row(showing)), &self.whole());

        let mut outcomes = Vec::new();
        for &phase in &plan.order {
            let landed = weights.land(phase);
            if plan.courses[phase].is_empty() {
                budget.spend(self.tallies.all.len(), 250)?;
                outcomes.extend(self.outcomes(phase, &landed, width));
                continue;
            }
            for (place, table) in landed.iter().enumerate().filter(|(_, table)| !table.is_empty()) {
                // Looking a table up for each row would take longer than all the rest.
                let mut poured = vec![Rows::default(); plan.courses[phase].len()];
                for (weight, best) in table.iter().zip(&decisions.best[phase][place]) {
                    if limbs::is_zero(weight) {
                        continue;
                    }
                    let (course, target) =
                        (plan.courses[phase][best.course as usize], &mut poured[best.course as usize]);
                    if target.is_empty() {
                        *target = Rows::zeros(bins.rows(less(bins.makeups[place], course.rolling)), width);
                    }
                    limbs::add_multiple(target.row_mut(best.kept as usize), weight, 1);
                }
                for (course, table) in plan.courses[phase].iter().zip(poured).filter(|(_, table)| !table.is_empty()) {
                    weights.add(course.next, course.rolling, place, table);
                }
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
    fn slot(&mut self, phase: usize, rolling: Counts, place: usize) -> &mut Rows {
        let tables = self.phases[phase].entry((dice_in(rolling), rolling));
        &mut tables.or_insert_with(|| vec![Rows::default(); self.rerolls.bins.makeups.len()])[place]
    }

    /// The table of the makeup at `place`, with `rolling` in the air.
    fn table(&mut self, phase: usize, rolling: Counts, place: usize) -> &mut Rows {
        let (bins, width) = (&self.rerolls.bins, self.width);
        let table = self.slot(phase, rolling, place);
        if table.is_empty() {
            *table = Rows::zeros(bins.rows(less(bins.makeups[place], rolling)), width);
        }
        table
    }

    fn add(&mut self, phase: usize, rolling: Counts, place: usize, more: Rows) {
        let (table, all) = (self.slot(phase, rolling, place), 0..more.len());
        if table.is_empty() {
            *table = more;
        } else {
            limbs::add_multiple(table.rows_mut(all.clone()), more.rows(all), 1);
        }
    }

    /// Lands all that is on its way to `phase`, one die at a time.
    fn land(&mut self, phase: usize) -> Tables {
        let bins = &self.rerolls.bins;
        while let Some(((_, rolling), tables)) = self.phases[phase].pop_last() {
            let Some((bin, rest)) = next_to_land(rolling) else { return tables };
            for (place, mut table) in tables.into_iter().enumerate().filter(|(_, table)| !table.is_empty()) {
                let makeup = bins.makeups[place];
                table.divide_exactly(bins.sides);
                for &(face, sides) in &bins.all[bin].falls {
                    let landed = self.table(phase, rest, bins.place_of(bins.once_landed(makeup, bin, face)));
                    bins.runs(less(makeup, rolling), face, |from, to, length| {
                        limbs::add_multiple(landed.rows_mut(to..to + length), table.rows(from..from + length), sides);
                    });
                }
            }
        }
        Tables::new()
    }
}
