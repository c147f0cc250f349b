//! A pool of dice that one figure splits into attacks as it goes, each of the size that serves the goal best.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::rc::Rc;

use super::aim::{Aims, Tally};
use super::profile::Profile;
use super::squad::Squad;
use super::strike::{Action, Harm, Strike};
use crate::exact::{Budget, Dist, Exhausted, Fraction, cost};
use crate::games::{Stop, Table};
use crate::report::number::counted;
use crate::report::{Choice, Move, Side};

const LARGEST_ATTACK: u32 = 3;
/// Reducing and comparing one plan's two fractions.
const RANKING_WORK: u64 = 20_000;

/// One size for the next attack, and where best play then ends.
struct Plan {
    dice: u32,
    ends: Dist<Squad>,
    /// The goal's chance if there is one, then the mean wounds.
    worth: (Option<Fraction>, Fraction),
}

pub struct Split<'a> {
    profile: &'a Profile,
    target: &'a Squad,
    aims: &'a Aims,
    harms: BTreeMap<u32, Dist<Harm>>,
    /// By the dice left and the target; best first, and the larger attack on a tie.
    plans: BTreeMap<(u32, Squad), Rc<[Plan]>>,
}

fn hit(mut target: Squad, harm: Harm) -> Squad {
    target.wound(harm.on_target());
    target
}

impl<'a> Split<'a> {
    pub fn new(profile: &'a Profile, target: &'a Squad, aims: &'a Aims) -> Self {
        Self { profile, target, aims, harms: BTreeMap::new(), plans: BTreeMap::new() }
    }

    fn strike(&self, dice: u32) -> Strike<'a> {
        Strike { profile: self.profile, action: Action::Attack { extra_dice: dice } }
    }

    /// Empty when there is nothing left to roll, or to roll at.
    fn plans(&mut self, dice_left: u32, target: &Squad, budget: &Budget) -> Result<Rc<[Plan]>, Exhausted> {
        if let Some(known) = self.plans.get(&(dice_left, target.clone())) {
            return Ok(known.clone());
        }
        let mut plans = Vec::new();
        for dice in (1..=dice_left.min(LARGEST_ATTACK)).filter(|_| !target.is_destroyed()) {
            let harms = match self.harms.get(&dice) {
                Some(known) => known.clone(),
                None => self.strike(dice).odds(budget)?,
            };
            let ends =
                harms.and_then(budget, |&harm| self.ends(dice_left - dice, &hit(target.clone(), harm), budget))?;
            self.harms.insert(dice, harms);
            budget.spend(1, RANKING_WORK + ends.len() as u64 * cost::multiply(ends.bits(), ends.bits()))?;
            let met = |end: &Squad| self.aims.met(&Tally::of(self.target, end)) == Some(true);
            let worth = ((!self.aims.0.is_empty()).then(|| ends.chance(met)), ends.mean_of(|end| end.wounds.into()));
            plans.push(Plan { dice, ends: ends.held(budget)?, worth });
        }
        plans.sort_by_cached_key(|plan| Reverse((plan.worth.clone(), plan.dice)));
        Ok(self.plans.entry((dice_left, target.clone())).or_insert(plans.into()).clone())
    }

    /// What best play leaves of `target`.
    pub fn ends(&mut self, dice_left: u32, target: &Squad, budget: &Budget) -> Result<Dist<Squad>, Exhausted> {
        let plans = self.plans(dice_left, target, budget)?;
        Ok(plans.first().map_or_else(|| Dist::certain(target.clone()), |best| best.ends.clone()))
    }

    /// `None` where there is only one size to pick.
    pub fn choice(&mut self, dice_left: u32, target: &Squad, budget: &Budget) -> Result<Option<Choice>, Exhausted> {
        let plans = self.plans(dice_left, target, budget)?;
        let moves = plans.iter().map(|Plan { dice, worth: (goal, mean), .. }| Move {
            dice: Vec::new(),
            group: "Attack".to_owned(),
            words: format!("attack with {}", counted(*dice, "die", "dice")),
            value: goal.as_ref().unwrap_or(mean).clone(),
            tie_break: None,
            passes: false,
        });
        let position = format!("{} dealt; {dice_left} dice left", counted(target.wounds, "wound", "wounds"));
        Ok((plans.len() > 1).then(|| Choice { side: Side::Attacker, position, moves: moves.collect() }))
    }

    pub fn roll(&mut self, mut dice_left: u32, table: &mut Table, budget: &Budget) -> Result<Squad, Stop> {
        let mut target = self.target.clone();
        loop {
            let place = self.choice(dice_left, &target, budget)?.map_or(Ok(0), |choice| table.choose(|| choice))?;
            let Some(dice) = self.plans(dice_left, &target, budget)?.get(place).map(|plan| plan.dice) else {
                return Ok(target);
            };
            let whose = format!("{dice} of {dice_left} dice · ");
            target = hit(target, self.strike(dice).roll(&whose, table, budget)?);
            dice_left -= dice;
        }
    }
}
