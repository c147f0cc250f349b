//! Runs the layers forward, to find where best play leads. Each row's weight is poured along the link that it takes, or
//! over the sides of the die that it rolls.

use num_bigint::BigUint;

use super::dice::Tally;
use super::layers::{Address, Body, Layers};
use super::policy::Decided;
use crate::exact::limbs::{self, add_multiple, to_big};
use crate::exact::{Budget, Dist, Exhausted, Rows};

impl Layers {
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
                    let decisions = &decided.decisions[index];
                    // Few rows are ever reached, and most links are taken by none of them.
                    let mut is_taken = vec![false; links.len()];
                    for (decision, weight) in decisions.iter().zip(here.iter()) {
                        if !limbs::is_zero(weight) {
                            is_taken[usize::from(decision.link)] = true;
                        }
                    }
                    for (place, link) in links.iter().enumerate().filter(|(place, _)| is_taken[*place]) {
                        self.runs(layer, &link.edit, |mut from, mut to, length| {
                            for alike in decisions[from..from + length].chunk_by(|a, b| a.link == b.link) {
                                if usize::from(alike[0].link) == place {
                                    pour(&here, link.to, (from, to, alike.len()), 1);
                                }
                                (from, to) = (from + alike.len(), to + alike.len());
                            }
                        });
                    }
                }
            }
        }
        budget.spend(outcomes.len(), 250)?;
        Ok(Dist::weighted(outcomes))
    }
}
