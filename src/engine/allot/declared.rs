//! The best plan whose targets and order are all fixed beforehand.
//!
//! Targets then do not affect each other. So each set of attackers is valued on each target, in its best order, and the
//! attackers are shared out by those values. An attack that cannot be made is wasted.

use num_bigint::BigInt;
use num_traits::{One, Zero};
use rustc_hash::FxHashMap;

use super::estimate::kept_above_zero;
use super::field::{FRESH, GONE, Objective};
use super::table::{Shot, TINY, Table, Target};
use crate::exact::{Budget, Dist, Exhausted, Fraction, approximate, cost, fraction};
use crate::report::number::float;

/// So many attacks at the end of an order are valued once, for every order that ends so.
const ENDING: u32 = 3;

/// By set, for each order of it, the value from each state.
type Endings = Vec<Vec<Vec<f64>>>;

struct Sharing<'a> {
    table: &'a Table,
    budget: &'a Budget,
    /// By target and state, what an ending there counts.
    scores: Vec<Vec<Fraction>>,
    /// By target.
    endings: Vec<Endings>,
    /// By target and set: the value of the set on that target, and on that target and all later ones.
    alone: Vec<Vec<f64>>,
    onward: Vec<Vec<f64>>,
    exact_alone: FxHashMap<(usize, usize), Fraction>,
    exact_onward: FxHashMap<(usize, usize), Fraction>,
}

pub fn best_value(table: &Table, budget: &Budget) -> Result<Fraction, Exhausted> {
    let score = |target: &Target| match table.objective {
        Objective::Worth => target.worths.clone(),
        Objective::All => {
            (0..target.states.len()).map(|state| Fraction::from_integer(u8::from(state == GONE).into())).collect()
        }
    };
    let (scores, everyone) = (Vec::from_iter(table.targets.iter().map(score)), (1 << table.attackers) - 1);
    let endings = table.targets.iter().zip(&scores).map(|(target, scores)| endings(target, scores, everyone, budget));
    let endings = endings.collect::<Result<_, _>>()?;
    let (alone, onward, exact_alone, exact_onward) = Default::default();
    let mut sharing = Sharing { table, budget, scores, endings, alone, onward, exact_alone, exact_onward };
    for target in 0..table.targets.len() {
        let mut values = vec![0.0; everyone + 1];
        sharing.every_order(target, &Dist::certain(FRESH), everyone, &mut |left, value| {
            values[everyone ^ left] = value.max(values[everyone ^ left]);
        })?;
        // Like attackers are interchangeable, and only the first few of them have been tried.
        sharing.alone.push((0..=everyone).map(|set| values[first_of_each_kind(table, set)]).collect());
    }
    sharing.estimate_onward(everyone)?;
    sharing.exactly_onward(0, everyone)
}

/// Those of the sets among `everyone` that are small enough.
fn endings(target: &Target, scores: &[Fraction], everyone: usize, budget: &Budget) -> Result<Endings, Exhausted> {
    let mut endings = vec![Vec::new(); everyone + 1];
    endings[0].push(Vec::from_iter(scores.iter().map(float)));
    for set in (1..=everyone).filter(|set| set.count_ones() <= ENDING) {
        let mut own = Vec::new();
        for first in (0..usize::BITS as usize).filter(|first| set >> first & 1 == 1) {
            for after in &endings[set ^ 1 << first] {
                let value = |(state, shots): (usize, &Vec<Option<Shot>>)| match &shots[first] {
                    Some(shot) => kept_above_zero(shot.chances.iter().map(|&(to, chance)| chance * after[to]).sum()),
                    None => after[state],
                };
                budget.spend(after.len(), after.len() as u64)?;
                own.push(target.shots.iter().enumerate().map(value).collect());
            }
        }
        budget.hold(own.len(), size_of::<f64>() as u64 * scores.len() as u64)?;
        endings[set] = own;
    }
    Ok(endings)
}

/// The set with as many of each kind of attacker as `set` has, which takes the first ones.
fn first_of_each_kind(table: &Table, set: usize) -> usize {
    (0..table.attackers).filter(|attacker| set >> attacker & 1 == 1).fold(0, |firsts, attacker| {
        let free = (table.elders[attacker] | 1 << attacker) & !firsts;
        firsts | 1 << free.trailing_zeros()
    })
}

fn subsets(set: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(set), move |&subset| subset.checked_sub(1).map(|less| less & set))
}

impl Sharing<'_> {
    /// Tells `visit` the set that is left and the value so far, after each order of some of `left`.
    fn every_order(
        &self,
        target: usize,
        from: &Dist<usize>,
        left: usize,
        visit: &mut dyn FnMut(usize, f64),
    ) -> Result<(), Exhausted> {
        let mut chances = vec![0.0; self.scores[target].len()];
        for (&state, weight) in from.iter() {
            chances[state] = approximate(weight, from.denominator()).max(TINY);
        }
        self.orders(target, &chances, left, visit)
    }

    fn orders(
        &self,
        target: usize,
        chances: &[f64],
        left: usize,
        visit: &mut dyn FnMut(usize, f64),
    ) -> Result<(), Exhausted> {
        let is_ending = left.count_ones() <= ENDING;
        for set in subsets(if is_ending { left } else { 0 }) {
            let orders = &self.endings[target][set];
            let value = |values: &Vec<f64>| chances.iter().zip(values).map(|(chance, value)| chance * value).sum();
            self.budget.spend(orders.len() * chances.len(), 1)?;
            visit(left ^ set, orders.iter().map(value).fold(0.0, f64::max));
        }
        if is_ending {
            return Ok(());
        }
        let mut next = vec![0.0; chances.len()];
        for attacker in self.table.ready(left) {
            next.fill(0.0);
            let mut terms = 20 + 3 * chances.len();
            for (state, &chance) in chances.iter().enumerate().filter(|(_, chance)| **chance > 0.0) {
                let stays = [(state, 1.0)];
                let onward =
                    self.table.targets[target].shots[state][attacker].as_ref().map_or(&stays[..], |shot| &shot.chances);
                onward.iter().for_each(|&(to, share)| next[to] += chance * share);
                terms += onward.len();
            }
            self.budget.spend(terms, 1)?;
            next.iter_mut().for_each(|chance| *chance = kept_above_zero(*chance));
            self.orders(target, &next, left ^ 1 << attacker, visit)?;
        }
        Ok(())
    }

    fn joined(&self, own: f64, later: f64) -> f64 {
        if self.table.objective == Objective::All { kept_above_zero(own * later) } else { own + later }
    }

    fn estimate_onward(&mut self, everyone: usize) -> Result<(), Exhausted> {
        self.budget.spend(self.alone.len() * 3usize.pow(self.table.attackers as u32), 4)?;
        let mut onward = vec![vec![f64::from(self.table.objective == Objective::All); everyone + 1]];
        for alone in self.alone.iter().rev() {
            let best = |set| subsets(set).map(|own| self.joined(alone[own], onward[0][set ^ own])).fold(0.0, f64::max);
            onward.insert(0, (0..=everyone).map(best).collect());
        }
        self.onward = onward;
        Ok(())
    }

    fn exactly_onward(&mut self, target: usize, set: usize) -> Result<Fraction, Exhausted> {
        let (is_all, set) = (self.table.objective == Objective::All, first_of_each_kind(self.table, set));
        if self.onward[target][set] == 0.0 || target == self.alone.len() {
            return Ok(if self.onward[target][set] == 0.0 { Fraction::zero() } else { Fraction::one() });
        }
        if let Some(known) = self.exact_onward.get(&(target, set)) {
            return Ok(known.clone());
        }
        let (floor, mut best) = (self.table.floor(self.onward[target][set]), Fraction::zero());
        for own in subsets(set) {
            if self.joined(self.alone[target][own], self.onward[target + 1][set ^ own]) >= floor {
                let (own, later) = (self.exactly_alone(target, own)?, self.exactly_onward(target + 1, set ^ own)?);
                let bits = own.denom().bits() + later.denom().bits();
                self.budget.spend(bits as usize, cost::add(bits))?;
                best = best.max(if is_all { own * later } else { own + later });
            }
        }
        self.exact_onward.insert((target, set), best.clone());
        Ok(best)
    }

    /// Only the beginnings of orders that may be the best are followed, and those that come to the same only once.
    fn exactly_alone(&mut self, target: usize, set: usize) -> Result<Fraction, Exhausted> {
        let (estimate, set) = (self.alone[target][set], first_of_each_kind(self.table, set));
        if estimate == 0.0 || self.exact_alone.contains_key(&(target, set)) {
            return Ok(self.exact_alone.get(&(target, set)).cloned().unwrap_or_default());
        }
        let (shots, mut begun) = (&self.table.targets[target].shots, vec![(set, Dist::certain(FRESH))]);
        for _ in 0..set.count_ones() {
            let mut longer: Vec<(usize, Dist<usize>)> = Vec::new();
            for (left, dist) in &begun {
                for attacker in self.table.ready(*left) {
                    let next = |&state: &usize| {
                        shots[state][attacker].as_ref().map_or(Dist::certain(state), |it| it.next.clone())
                    };
                    let after =
                        (left ^ 1 << attacker, dist.and_then(self.budget, |state| Ok::<_, Exhausted>(next(state)))?);
                    self.budget.spend(longer.len(), 20)?;
                    if !longer.contains(&after) && self.may_be_best(target, &after, estimate)? {
                        longer.push(after);
                    }
                }
            }
            begun = longer;
        }
        let value = |(_, dist): &(usize, Dist<usize>)| mean_of(dist, |state| self.scores[target][state].clone());
        let best = begun.iter().map(value).max().unwrap_or_default();
        self.exact_alone.insert((target, set), best.clone());
        Ok(best)
    }

    fn may_be_best(
        &self,
        target: usize,
        (left, dist): &(usize, Dist<usize>),
        estimate: f64,
    ) -> Result<bool, Exhausted> {
        let mut best = 0f64;
        self.every_order(target, dist, *left, &mut |left, value| best = best.max(if left == 0 { value } else { 0.0 }))?;
        Ok(best >= self.table.floor(estimate))
    }
}

/// The scores have small denominators, so only the last division is costly.
pub fn mean_of(dist: &Dist<usize>, score: impl Fn(usize) -> Fraction) -> Fraction {
    let scale = dist.outcomes().fold(BigInt::one(), |all, &state| num_integer::lcm(all, score(state).denom().clone()));
    let weighted =
        dist.iter().map(|(&state, weight)| (score(state) * &scale).to_integer() * BigInt::from(weight.clone()));
    fraction(weighted.sum::<BigInt>(), &(dist.denominator() * scale.magnitude()))
}
