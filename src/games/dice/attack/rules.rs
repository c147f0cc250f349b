//! The odds and the roll of some attacks.

use num_traits::{One, Pow};

use super::text;
use crate::engine::sums::{Attacks, Tally};
use crate::engine::{Question, Stop, Table};
use crate::exact::{Budget, Dist, Exhausted, Fraction, Marked, marked_sum};
use crate::games::dice::goal::{DiceGoal, Quantity};
use crate::line::Refusal;
use crate::report::{Analysis, Figure, Outcome, Spread};

pub struct AttackRoll {
    pub attacks: Attacks,
    pub goal: Option<DiceGoal>,
}

/// One attack's odds, and how often it is made.
type Repeated = (Dist<Tally>, u32);

fn value(tally: Tally, quantity: Quantity) -> i64 {
    match quantity {
        Quantity::Hits => tally.hits.into(),
        Quantity::Crits => tally.crits.into(),
        _ => tally.damage,
    }
}

impl AttackRoll {
    /// What the answer's mean and chart are of, and its name.
    fn measured(&self) -> (Quantity, &'static str) {
        if self.attacks.have_damage() { (Quantity::Result, "damage") } else { (Quantity::Hits, "hits") }
    }

    /// Follows the measure in full, and hits and criticals only as far as the goal can tell.
    fn spread(&self, each: &[Repeated], budget: &Budget) -> Result<Spread, Exhausted> {
        let (measured, name) = self.measured();
        let cap = |quantity| match &self.goal {
            Some(goal) if quantity != measured => goal.settled_at(quantity),
            _ => 0,
        };
        let is_met = |score: i64, marks: &[u32]| {
            let tally = Tally { damage: score, hits: marks[0], crits: marks[1] };
            let value = |quantity| if quantity == measured { score } else { value(tally, quantity) };
            self.goal.iter().any(|goal| goal.is_met(value))
        };
        let caps = [Quantity::Hits, Quantity::Crits].map(cap);
        if caps == [0, 0] {
            let scores =
                each.iter().map(|(odds, times)| (odds.mapped(|&tally| value(tally, measured)).simplified(), *times));
            return Ok(Spread::with_goal(name, Dist::sum_of(scores.collect(), budget)?, |score| is_met(score, &caps)));
        }
        let marked = |&tally: &Tally| Marked { marks: vec![tally.hits, tally.crits], score: value(tally, measured) };
        let groups: Vec<_> = each.iter().map(|(odds, times)| (odds.mapped(marked), *times)).collect();
        Ok(Spread::new(name, marked_sum(&groups, &caps, is_met, budget)?))
    }

    fn figures(&self, each: &[Repeated]) -> Vec<Figure> {
        let chance_of_any = |quantity| {
            let none = |(odds, times): &Repeated| Pow::pow(odds.chance(|&tally| value(tally, quantity) == 0), *times);
            Fraction::one() - each.iter().map(none).product::<Fraction>()
        };
        let mean_hits = each.iter().map(|(odds, times)| odds.mean_of(|tally| (tally.hits * times).into())).sum();
        let is_one = self.attacks.count() == 1;
        let [hit, crit] = if is_one { ["hit", "critical"] } else { ["at least one hit", "at least one critical"] };
        let shows_mean = !is_one && self.attacks.have_damage();
        vec![
            Figure::chance("hit", hit, chance_of_any(Quantity::Hits)).prominent(),
            Figure::chance("crit", crit, chance_of_any(Quantity::Crits)),
            Figure::amount("hits", if shows_mean { "mean hits" } else { "" }, mean_hits),
        ]
    }
}

impl Question for AttackRoll {
    fn odds(&self, budget: &Budget) -> Result<Analysis, Refusal> {
        let mut each = Vec::new();
        for (attack, times) in &self.attacks.each {
            each.push((attack.odds(self.attacks.armour_class, budget)?.held(budget)?, *times));
        }
        let words = self.goal.as_ref().map(|goal| goal.attack_words(self.measured().0));
        Ok(Analysis::new(self.spread(&each, budget)?, words, self.figures(&each)))
    }

    fn roll(&self, table: &mut Table, budget: &Budget) -> Result<Outcome, Stop> {
        let (steps, tally) = self.attacks.roll(table.dice, budget)?;
        table.steps = steps;
        Ok(Outcome {
            result: value(tally, self.measured().0),
            words: text::result(&self.attacks, tally),
            goal_met: self.goal.as_ref().map(|goal| goal.is_met(|quantity| value(tally, quantity))),
            ..Outcome::default()
        })
    }
}
