//! Checks that a sum suits its rerolls, and hands it to the solver.

use std::sync::Arc;

use super::read::Clause;
use super::rules::RerolledSum;
use crate::engine::sums::{Fall, Pools, Rerollable, Rerolling};
use crate::engine::{Question, Stop, Table, best_play};
use crate::exact::Budget;
use crate::games::dice::goal::{DiceGoal, Quantity};
use crate::games::dice::rules::contest_figures;
use crate::games::dice::sum::{Measure, Sum};
use crate::line::{Cause, Comparison, Refusal, Relation, quote};
use crate::report::{Analysis, GoalWords, Outcome, Strategy};

const PURPOSE: &str = "A choice of rerolls";
const MAX_POOLS: usize = 12;
/// The solver keeps a total in 32 bits, and has a place for each.
const MAX_REACH: i64 = 100_000;
/// The ways to pick dice from one roll.
const MAX_CHOICES: f64 = 20_000.0;

/// Best play, with the goal and the figures of a sum.
struct Answer {
    play: Box<dyn Question>,
    goal: Option<GoalWords>,
    measure: Measure,
}

pub fn question(sum: &Sum, clause: &Clause, goal: Option<DiceGoal>) -> Result<Box<dyn Question>, Refusal> {
    let rerolling =
        rerolling(sum, clause, goal.as_ref()).map_err(|refusal| Refusal { span: Some(clause.span), ..refusal })?;
    let showing = if clause.showing.is_empty() { None } else { Some(fall_of(clause, &rerolling)?) };
    let (measure, words) = (sum.measure(), goal.as_ref().map(|goal| goal.words(sum.measure())));
    let play = best_play(RerolledSum::new(Arc::new(rerolling), goal, measure, showing));
    Ok(Box::new(Answer { play, goal: words, measure }))
}

fn rerolling(sum: &Sum, clause: &Clause, goal: Option<&DiceGoal>) -> Result<Rerolling, Refusal> {
    let Some(expr) = sum.only_roll() else {
        let fix = "Put the dice in one sum, as in `3d6+2d8`, with no `then` or repeat.";
        return Err(Cause::Ambiguous.because("Several rolls may or may not share these rerolls.", fix));
    };
    let own = Pools::of(expr, PURPOSE)?;
    let opposing = sum.opponent.as_ref().map(|opponent| Pools::of(opponent, PURPOSE)).transpose()?;
    if own.each.len() + opposing.iter().map(|pools| pools.each.len()).sum::<usize>() > MAX_POOLS
        || own.reach + opposing.iter().map(|pools| pools.reach).sum::<i64>() > MAX_REACH
    {
        let problem = format!("{PURPOSE} takes at most {MAX_POOLS} pools, and totals up to {MAX_REACH}.");
        return Err(Cause::PastLimit.because(problem, "Use fewer dice, or smaller ones."));
    }
    if own.kept_dice() == 0 {
        return Err(Cause::Impossible.because("There are no dice to reroll.", "Write some, such as `3d6`."));
    }
    if clause.rerolls.which == Rerollable::Misses && !own.each.iter().any(|pool| pool.term.counts()) {
        let fix = "Say what hits, as in `6d6 5+, reroll up to 2 misses`, or leave out `misses`.";
        return Err(Cause::Impossible.because("No dice are counted, so none is a miss.", fix));
    }
    let reads_faces = goal.is_some_and(|goal| !goal.features().is_empty());
    let wants_high = goal.map_or(Some(true), |goal| goal.wants_high(Quantity::Result));
    let rerolling = Rerolling::new(own, opposing, clause.rerolls, wants_high, reads_faces);
    if clause.rerolls.which != Rerollable::All && rerolling.most_choices() > MAX_CHOICES {
        let fix = "Use fewer dice, or reroll fewer.";
        return Err(Cause::PastLimit.because("There are too many ways to pick the dice to reroll.", fix));
    }
    Ok(rerolling)
}

/// The dice after `showing`, which go to the pools in the order written.
fn fall_of(clause: &Clause, rerolling: &Rerolling) -> Result<Fall, Refusal> {
    let own = rerolling.pools[..rerolling.own_pools].iter().enumerate();
    let dice: Vec<_> = own.flat_map(|(place, pool)| std::iter::repeat_n((place, pool), pool.count as usize)).collect();
    if dice.len() != clause.showing.len() {
        let problem = format!("The roll has {} dice, and `showing` has {}.", dice.len(), clause.showing.len());
        return Err(Cause::Impossible.at(clause.span, problem, "Give one face for each die."));
    }
    let mut fall = Fall::default();
    for ((place, pool), &face) in dice.into_iter().zip(&clause.showing) {
        if pool.faces().passing(Comparison::new(Relation::Exactly, face)) == 0 {
            let problem = format!("A die of {} has no face {face}.", quote(&pool.term));
            return Err(Cause::Impossible.at(clause.span, problem, "Give the faces in the order of the dice."));
        }
        fall.join(&rerolling.showing(place, pool.limited(face)));
    }
    rerolling.settle(&mut fall, rerolling.rerolls.times);
    Ok(fall)
}

impl Question for Answer {
    fn odds(&self, budget: &Budget) -> Result<Analysis, Refusal> {
        let mut analysis = self.play.odds(budget)?;
        analysis.goal.clone_from(&self.goal);
        if self.measure == Measure::Margin {
            analysis.figures = contest_figures(&analysis.measure.dist);
        }
        Ok(analysis)
    }

    fn roll(&self, table: &mut Table, budget: &Budget) -> Result<Outcome, Stop> {
        self.play.roll(table, budget)
    }

    fn strategy(&self, budget: &Budget) -> Result<Strategy, Refusal> {
        self.play.strategy(budget)
    }
}
