//! Best play, and where it leads.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use indexmap::IndexMap;
use num_traits::One;
use rustc_hash::FxBuildHasher;

use super::graph::Graph;
use super::ledger::{Ledger, Pick, Summary};
use super::outlook::DamageRoll;
use super::point::{Beat, Moment, Pending, Point, Successors};
use super::ratio::Ratio;
use super::stakes::Stakes;
use crate::engine::volley::barrage::Barrage;
use crate::engine::volley::deal::{Act, Deal};
use crate::engine::volley::piles::Piles;
use crate::engine::volley::reroll::Offered;
use crate::engine::volley::salvo::{Courses, Turn};
use crate::engine::volley::stages::{Tactic, Volley};
use crate::exact::{Budget, Exhausted, Fraction, cost};
use crate::report::Side;

/// A position in a map that has room to grow.
const ENTRY_BYTES: u64 = size_of::<Point>() as u64 * 7 / 4;

/// What a position comes to under best play: the goal's chance first, then the mean.
#[derive(Clone, Default)]
struct Worth {
    goal: Ratio,
    mean: Ratio,
}

/// A choice of one thing to spend, or of none.
pub struct Review {
    at: Point,
    /// For a reroll: each die's roll among several of damage, and its face. At a stage, a face stands for all that
    /// yield the same.
    pub dice: Vec<(usize, u32)>,
}

impl Review {
    /// The choice of the attacker's die for the stage at `place` of `volley`, which starts with `piles`.
    pub fn before_stage(now: Moment, volley: &Volley, (place, tactic): (usize, Tactic), piles: Piles) -> Self {
        Self { at: now.at(Pending::stage(volley, place, Beat::Before, tactic, piles)), dice: Vec::new() }
    }

    /// The choice among what is offered at `deal`.
    pub fn in_deal(now: Moment, deal: Deal) -> Self {
        Self { at: now.at(Pending::Deal(deal)), dice: Vec::new() }
    }
}

pub struct Search<'a> {
    graph: Graph<'a>,
    /// Only for positions that follow a choice. The entries are kept in one dense list: a plain hash
    /// map holds over three times their size while it grows, which is more than they are charged.
    worths: IndexMap<Point, Worth, FxBuildHasher>,
    /// They stand in for the goal and the mean.
    stakes: Option<&'a dyn Stakes>,
}

impl<'a> Search<'a> {
    pub fn new(barrage: &'a Barrage, budget: &'a Budget) -> Self {
        Self { graph: Graph::new(barrage, budget), worths: IndexMap::default(), stakes: None }
    }

    pub fn with_stakes(self, stakes: &'a dyn Stakes) -> Self {
        Self { stakes: Some(stakes), ..self }
    }

    pub fn summary(mut self) -> Result<Summary, Exhausted> {
        let Graph { barrage, budget, .. } = self.graph;
        let start = Moment::at_start(barrage).at(Pending::Plan);
        let mut frontier = BTreeMap::from([(start, Ratio::from(1))]);
        let mut ledger = Ledger::default();
        while let Some((at, reached)) = frontier.pop_first() {
            budget.spend(4, cost::LOOKUP)?;
            let mut pass_on = |next: Point, chance: Ratio| {
                if !frontier.contains_key(&next) {
                    budget.hold(1, ENTRY_BYTES + chance.bytes())?;
                }
                frontier.entry(next).or_default().add(chance, budget)
            };
            match self.graph.node(at)? {
                Successors::End => ledger.end(at.lost, reached),
                Successors::Chance(chances, next) => {
                    ledger.visit(&mut self.graph, at, 0, &reached)?;
                    for (chance, next) in chances.iter().zip(next) {
                        pass_on(next, reached.times(chance, budget)?)?;
                    }
                }
                Successors::Choice(options) => {
                    let best = self.best_of(at, &options)?;
                    if at.turn.course.is_none() && !barrage.unit.is_destroyed(at.lost) {
                        budget.hold(2, size_of::<Pick>() as u64)?;
                        let (best, frequency) = (self.as_good_as(options[best], &options)?, reached.approximately());
                        ledger.picks.push(Pick { turn: at.turn, lost: at.lost, best, frequency });
                    }
                    ledger.visit(&mut self.graph, at, best, &reached)?;
                    pass_on(options[best], reached)?;
                }
            }
        }
        let mut summary = ledger.close(&mut self.graph)?;
        if !summary.picks.is_empty() && self.stakes.is_none() {
            summary.order_gain = Some(self.order_gain(start)?);
        }
        Ok(summary)
    }

    /// The courses of those `options` that are worth what `best` is.
    fn as_good_as(&self, best: Point, options: &[Point]) -> Result<Courses, Exhausted> {
        let mut courses = 0;
        for &option in options {
            if self.compare(option, best)?.is_eq() {
                courses |= option.turn.course.map_or(0, |course| 1 << course);
            }
        }
        Ok(courses)
    }

    /// Values the line again in the order typed, with the tables that it has by now.
    fn order_gain(mut self, start: Point) -> Result<Fraction, Exhausted> {
        let Graph { barrage, budget, .. } = self.graph;
        let mut worth = |keeps_order: bool| {
            self.graph.keeps_order = keeps_order;
            self.value(&[start])?;
            let Worth { goal, mean } = self.worths[&start].clone();
            self.worths.clear();
            Ok(if barrage.goal.is_set() { goal } else { mean })
        };
        worth(false)?.minus(worth(true)?, budget)?.fraction(budget)
    }

    /// The turn of `now`, with its course picked if it had none.
    pub fn picked(&mut self, now: Moment) -> Result<Turn, Exhausted> {
        if now.turn.course.is_some() {
            return Ok(now.turn);
        }
        let best = self.best_at(now.at(Pending::Plan))?;
        Ok(self.graph.barrage.options(now.turn).nth(best).unwrap_or(now.turn))
    }

    pub fn tactic(&mut self, now: Moment) -> Result<Tactic, Exhausted> {
        self.best_at(now.at(Pending::Plan))
    }

    /// The choice among the `offered` faces, when the stage at `place` has left `piles`. `is_first` says which of two
    /// rerolls would be spent.
    pub fn stage_review(
        &self,
        now: Moment,
        (place, tactic): (usize, Tactic),
        piles: Piles,
        offered: Offered,
        is_first: bool,
    ) -> Option<Review> {
        let volley = &self.graph.barrage.volleys[self.graph.barrage.volley_at(now.turn)?];
        let beat = if is_first { Beat::OwnReview(offered) } else { Beat::Review(offered.once) };
        let dice = offered.once.iter().map(|face| (0, face)).collect();
        Some(Review { at: now.at(Pending::stage(volley, place, beat, tactic, piles)), dice })
    }

    /// The choice among the damage dice of `throws`.
    pub fn damage_review(&mut self, now: Moment, throws: &[DamageRoll], mortals: u32) -> Result<Review, Exhausted> {
        let origin = self.graph.barrage.unit.origin(now.lost);
        let (outlook, mut dice) = (self.graph.outlooks.of(origin, throws)?, Vec::new());
        for (redo, prospect) in self.graph.outlooks.outlook(outlook).redone.clone() {
            dice.push((self.graph.outlooks.thrower(origin, throws, redo, prospect)?.unwrap_or(0), redo.face));
        }
        Ok(Review { at: now.at(Pending::Weigh { outlook, mortals }), dice })
    }

    /// The choice among the dice of `throw`, which is the damage of the wound that `deal` is at.
    pub fn deal_review(&mut self, now: Moment, deal: Deal, throw: &DamageRoll) -> Result<Option<Review>, Exhausted> {
        let volley = self.graph.barrage.volley_at(now.turn);
        let Some(wound) = volley.and_then(|volley| self.graph.barrage.wound(volley, &deal, now.lost)) else {
            return Ok(None);
        };
        let roll = self.graph.dealer.rolls(wound, deal.reroll)?.outcomes.binary_search(throw).ok();
        let dice = throw.redos.iter().map(|redo| (0, redo.face)).collect();
        Ok(roll.map(|roll| Review { at: now.at(Pending::Deal(deal.at(Act::Weigh(roll as u16)))), dice }))
    }

    /// The place among a review's dice or offers of the one to take, if any.
    pub fn best(&mut self, review: &Review) -> Result<Option<usize>, Exhausted> {
        Ok(self.best_at(review.at)?.checked_sub(1))
    }

    /// Each such place with what the line is then worth, the best first.
    pub fn ranked(&mut self, review: &Review) -> Result<Vec<(Option<usize>, Fraction)>, Exhausted> {
        let Graph { barrage, budget, .. } = self.graph;
        let Successors::Choice(mut options) = self.graph.node(review.at)? else { return Ok(Vec::new()) };
        self.value(&options)?;
        let (mut places, mut ranked) = (Vec::from_iter(0..options.len()), Vec::new());
        while !options.is_empty() {
            let best = self.best_valued(review.at, &options)?;
            let Worth { goal, mean } = &self.worths[&options.remove(best)];
            let value = match barrage.goal.is_set() {
                _ if let Some(stakes) = self.stakes => stakes.value(goal.fraction(budget)?),
                true if barrage.goal.is_opposite() => Fraction::one() - goal.fraction(budget)?,
                true => goal.fraction(budget)?,
                false => mean.fraction(budget)?,
            };
            ranked.push((places.remove(best).checked_sub(1), value));
        }
        Ok(ranked)
    }

    fn best_at(&mut self, at: Point) -> Result<usize, Exhausted> {
        match self.graph.node(at)? {
            Successors::Choice(options) => self.best_of(at, &options),
            Successors::End | Successors::Chance(..) => Ok(0),
        }
    }

    fn best_of(&mut self, at: Point, options: &[Point]) -> Result<usize, Exhausted> {
        if options.len() > 1 {
            self.value(options)?;
        }
        self.best_valued(at, options)
    }

    fn best_valued(&self, at: Point, options: &[Point]) -> Result<usize, Exhausted> {
        let better = if self.graph.chooser(at) == Side::Attacker { Ordering::Greater } else { Ordering::Less };
        let mut best = 0;
        for place in 1..options.len() {
            if self.compare(options[place], options[best])? == better {
                best = place;
            }
        }
        Ok(best)
    }

    /// Both have been valued.
    fn compare(&self, first: Point, second: Point) -> Result<Ordering, Exhausted> {
        let (first, second, budget) = (&self.worths[&first], &self.worths[&second], self.graph.budget);
        match first.goal.compare(&second.goal, budget)? {
            Ordering::Equal => first.mean.compare(&second.mean, budget),
            order => Ok(order),
        }
    }

    /// Finds the worth of `wanted` and of all that can follow. The stack is explicit since a line
    /// can be thousands of positions deep.
    fn value(&mut self, wanted: &[Point]) -> Result<(), Exhausted> {
        let budget = self.graph.budget;
        let mut stack: Vec<(Point, Option<Successors>)> = wanted.iter().map(|&at| (at, None)).collect();
        while let Some((at, node)) = stack.pop() {
            if let Some(node) = node {
                let worth = self.worth(at, &node)?;
                budget.hold(1, ENTRY_BYTES + worth.goal.bytes() + worth.mean.bytes())?;
                self.worths.insert(at, worth);
            } else if !self.worths.contains_key(&at) {
                budget.spend(6, cost::LOOKUP)?;
                let is_settled = self.graph.barrage.unit.is_destroyed(at.lost);
                let node = if is_settled { Successors::End } else { self.graph.node(at)? };
                let next = match &node {
                    Successors::End => &[][..],
                    Successors::Chance(_, next) | Successors::Choice(next) => next,
                };
                let unknown: Vec<_> =
                    next.iter().filter(|next| !self.worths.contains_key(*next)).map(|&next| (next, None)).collect();
                budget.scratch(|| budget.hold(stack.len() + unknown.len(), 2 * ENTRY_BYTES))?;
                stack.push((at, Some(node)));
                stack.extend(unknown);
            }
        }
        Ok(())
    }

    /// The worth of a position whose successors have theirs.
    fn worth(&self, at: Point, node: &Successors) -> Result<Worth, Exhausted> {
        let Graph { barrage, budget, .. } = self.graph;
        match node {
            Successors::End if let Some(stakes) = self.stakes => {
                let scores = stakes.scores(at.lost)?;
                Ok(Worth {
                    goal: Ratio::mean(&scores, |scores| scores[0]),
                    mean: Ratio::mean(&scores, |scores| scores[1]),
                })
            }
            Successors::End => Ok(Worth {
                goal: u32::from(barrage.meets_goal(at.lost)).into(),
                mean: barrage.unit.wounds_lost(at.lost).into(),
            }),
            Successors::Choice(options) => Ok(self.worths[&options[self.best_valued(at, options)?]].clone()),
            Successors::Chance(chances, next) => {
                let mut total = Worth::default();
                for (chance, next) in chances.iter().zip(next) {
                    let worth = &self.worths[next];
                    total.goal.add_product(chance, &worth.goal, budget)?;
                    total.mean.add_product(chance, &worth.mean, budget)?;
                }
                Ok(Worth { goal: total.goal.compacted(), mean: total.mean.compacted() })
            }
        }
    }
}
