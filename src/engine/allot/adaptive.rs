//! The best move in a position. Floats prove most; the rest are settled in whole numbers.

use std::rc::Rc;

use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::{One, Zero};
use rustc_hash::FxHashMap;

use super::estimate::{Choice, Estimates, Place};
use super::follow::Position;
use super::table::Table;
use crate::exact::{Budget, Exhausted, Fraction, cost};

/// One attack with its weights over its attacker's scale, and its gain over that times the scale of worths.
struct Scaled {
    weights: Vec<(usize, BigUint)>,
    gain: BigUint,
}

/// An exact value is kept times the scale of worths, and times that of each attacker that is left.
pub struct Adaptive<'a> {
    estimates: Estimates<'a>,
    /// By attacker, a multiple of the denominators of all its attacks.
    scales: Vec<BigUint>,
    /// The product of those, for each set.
    set_scales: Vec<BigUint>,
    /// By target and state.
    worths: Vec<Vec<BigUint>>,
    /// By attacker, target and state.
    scaled: FxHashMap<[usize; 3], Rc<Scaled>>,
    values: FxHashMap<Place, Rc<BigUint>>,
    budget: &'a Budget,
}

fn common_multiple<'a>(numbers: impl Iterator<Item = &'a BigUint>) -> BigUint {
    numbers.fold(BigUint::one(), |all, number| if (&all % number).is_zero() { all } else { all.lcm(number) })
}

impl<'a> Adaptive<'a> {
    pub fn new(table: &'a Table, budget: &'a Budget) -> Result<Self, Exhausted> {
        let shots =
            |attacker: usize| table.targets.iter().flat_map(|it| &it.shots).filter_map(move |it| it[attacker].as_ref());
        let scales =
            Vec::from_iter((0..table.attackers).map(|it| common_multiple(shots(it).map(|it| it.next.denominator()))));
        let mut set_scales = vec![BigUint::one()];
        for scale in &scales {
            budget.spend(set_scales.len(), cost::multiply(set_scales[set_scales.len() - 1].bits(), scale.bits()))?;
            set_scales.extend(Vec::from_iter(set_scales.iter().map(|others| others * scale)));
        }
        let worths = table.targets.iter().map(|target| &target.worths);
        let scale = common_multiple(worths.clone().flatten().map(|worth| worth.denom().magnitude()));
        let scaled = |worths: &Vec<Fraction>| {
            worths.iter().map(|worth| worth.numer().magnitude() * &scale / worth.denom().magnitude()).collect()
        };
        let (estimates, worths) = (Estimates::new(table, budget)?, worths.map(scaled).collect());
        Ok(Self {
            estimates,
            scales,
            set_scales,
            worths,
            scaled: FxHashMap::default(),
            values: FxHashMap::default(),
            budget,
        })
    }

    /// An attacker and a target, by their places in the group.
    pub fn best_move(&mut self, position: &Position) -> Result<Option<(usize, usize)>, Exhausted> {
        let states = self.estimates.table.targets.iter().zip(&position.states);
        let states = states.map(|(target, state)| target.states.get_index_of(state).expect("it was explored"));
        let at = self.estimates.place(position.left as usize, states);
        let best = match self.contenders(at)? {
            (contenders, true) if contenders.len() > 1 => self.settled(at, contenders)?.map(|(choice, _)| choice),
            (contenders, _) => contenders.first().copied(),
        };
        Ok(best.map(|(attacker, target, ..)| (attacker, target)))
    }

    /// The choices that may be the best, the most harmful first, and whether they can gain anything.
    fn contenders(&mut self, at: Place) -> Result<(Vec<Choice<'a>>, bool), Exhausted> {
        let mut valued = Vec::new();
        for choice in self.estimates.choices(at) {
            valued.push((choice, self.estimates.of_choice(at, choice)?));
        }
        let best = valued.iter().map(|(_, value)| *value).fold(0.0, f64::max);
        let floor = self.estimates.table.floor(best);
        valued.retain(|(_, value)| *value >= floor);
        valued.sort_by(|((.., a), _), ((.., b), _)| b.harm.total_cmp(&a.harm));
        Ok((valued.into_iter().map(|(choice, _)| choice).collect(), best > 0.0))
    }

    /// The first of the best of `contenders`, with its value.
    fn settled(&mut self, at: Place, contenders: Vec<Choice<'a>>) -> Result<Option<(Choice<'a>, BigUint)>, Exhausted> {
        let mut best: Option<(Choice, BigUint)> = None;
        for choice in contenders {
            let (shot, rest) = (self.scaled(choice), at.left ^ 1 << choice.0);
            let work = cost::LOOKUP + cost::multiply(self.scales[choice.0].bits(), self.set_scales[rest].bits());
            self.budget.spend(shot.weights.len() + 1, work)?;
            let mut value = &shot.gain * &self.set_scales[rest];
            for (to, weight) in &shot.weights {
                if let Some(after) = self.value(self.estimates.after(at, choice, *to))? {
                    value += weight * &*after;
                }
            }
            best = best.filter(|(_, known)| *known >= value).or(Some((choice, value)));
        }
        Ok(best)
    }

    /// `None` for zero.
    fn value(&mut self, at: Place) -> Result<Option<Rc<BigUint>>, Exhausted> {
        if self.estimates.is_won(at) {
            return Ok(Some(Rc::new(self.set_scales[at.left].clone())));
        }
        if at.left == 0 || self.values.contains_key(&at) {
            return Ok(self.values.get(&at).cloned());
        }
        let (contenders, true) = self.contenders(at)? else { return Ok(None) };
        let value = Rc::new(self.settled(at, contenders)?.map(|(_, value)| value).unwrap_or_default());
        self.budget.hold(1, 100 + cost::bytes(value.bits()))?;
        self.values.insert(at, value.clone());
        Ok(Some(value))
    }

    fn scaled(&mut self, (attacker, target, from, shot): Choice) -> Rc<Scaled> {
        let scaled = || {
            let (factor, worths) = (&self.scales[attacker] / shot.next.denominator(), &self.worths[target]);
            let weights = Vec::from_iter(shot.next.iter().map(|(&to, weight)| (to, weight * &factor)));
            let gain = weights.iter().map(|(to, weight)| weight * (&worths[*to] - &worths[from])).sum();
            Rc::new(Scaled { weights, gain })
        };
        self.scaled.entry([attacker, target, from]).or_insert_with(scaled).clone()
    }
}
