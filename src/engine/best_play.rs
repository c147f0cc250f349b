//! Answers a line in which the players may have choices, and no state leads back to itself.

use std::cell::OnceCell;
use std::sync::OnceLock;

use num_bigint::BigInt;

use super::advice::{self, Guide};
use super::analysis::{analysis, spread};
use super::forecast::Forecast;
use super::gain::Gain;
use super::leavings::{self, Leavings};
use super::narration::{Decision, Narration, Plan, Played};
use super::question::Question;
use super::roll::{Roller, Surroundings, outcome};
use super::rules::{Next, Position, PositionOf};
use super::solve::Solution;
use super::table::{Stop, Table};
use super::walk::Walk;
use crate::exact::{Budget, Exhausted, Fraction, MILLISECOND};
use crate::line::Refusal;
use crate::report::{Analysis, Exchange, Losses, Outcome, Step, Strategy};

/// The costly side figures are left out if the solve would take longer than this with them.
const DETAIL_WORK: u64 = 35 * MILLISECOND;
/// A line that can be played more simply is, if best play would take longer than this.
const BEST_PLAY_WORK: u64 = 2_000 * MILLISECOND;
/// Asking the game for one decision's move, and weighing it for a plan.
const DECISION_WORK: u64 = 700;
/// What a decision that is certain to come up weighs.
const CERTAIN: f64 = (1u128 << 90) as f64;

pub fn best_play<R: Narration>(rules: R) -> Box<dyn Question> {
    Box::new(BestPlay { rules, division: OnceLock::new() })
}

struct BestPlay<R: Narration> {
    rules: R,
    /// A roll and its luck share one solve, and so do the odds and the advice.
    division: OnceLock<Division<R>>,
}

/// A line as the parts that are solved one by one. Most lines are one part.
struct Division<R: Narration> {
    whole: R,
    is_coarse: bool,
    /// What to say, if moves are left out.
    simplification: Option<&'static str>,
    parts: Vec<Repeated<R>>,
    plan: OnceLock<Plan>,
}

struct Repeated<R: Narration> {
    rules: R,
    times: u32,
    solution: OnceLock<Solution<R>>,
}

impl<R: Narration> BestPlay<R> {
    /// With simpler play, if best play is too large.
    fn division(&self, budget: &Budget) -> Result<&Division<R>, Exhausted> {
        if let Some(known) = self.division.get() {
            return Ok(known);
        }
        let exhausted = match self.division_with_every_move(budget) {
            Ok(division) => return Ok(division),
            Err(exhausted) => exhausted,
        };
        let (simpler, note) = self.rules.simpler().ok_or(exhausted)?;
        let division = Division { simplification: Some(note), ..Division::new(simpler, false) };
        division.solve(budget)?;
        Ok(self.division.get_or_init(|| division))
    }

    fn division_with_every_move(&self, budget: &Budget) -> Result<&Division<R>, Exhausted> {
        if let Some(known) = self.division.get() {
            return if known.simplification.is_some() { Err(Exhausted::Work) } else { Ok(known) };
        }
        let mut division = Division::new(self.rules.clone(), false);
        // The detail must depend on the line alone, not on how much of the budget is left.
        if let Some(coarser) = self.rules.coarser().filter(|_| budget.foresee(1, DETAIL_WORK).is_ok())
            && budget.within(DETAIL_WORK, || division.solve(budget)).is_err()
        {
            division = Division::new(coarser, true);
        }
        // So must the play.
        if self.rules.simpler().is_some() && budget.foresee(1, BEST_PLAY_WORK).is_ok() {
            budget.attempt(BEST_PLAY_WORK, || division.solve(budget))?;
        }
        Ok(self.division.get_or_init(|| division))
    }
}

impl<R: Narration> Division<R> {
    fn new(whole: R, is_coarse: bool) -> Self {
        let parts = whole.independent_parts().unwrap_or_else(|| vec![(whole.clone(), 1)]);
        let parts = parts.into_iter().map(|(rules, times)| Repeated { rules, times, solution: OnceLock::new() });
        Self { whole, is_coarse, simplification: None, parts: parts.collect(), plan: OnceLock::new() }
    }

    fn solve(&self, budget: &Budget) -> Result<(), Exhausted> {
        self.parts.iter().try_for_each(|part| self.solution(part, budget).map(drop))
    }

    fn is_whole(&self) -> bool {
        matches!(self.parts[..], [Repeated { times: 1, .. }])
    }

    fn solution<'a>(&self, part: &'a Repeated<R>, budget: &Budget) -> Result<&'a Solution<R>, Exhausted> {
        if let Some(known) = part.solution.get() {
            return Ok(known);
        }
        let solution = Solution::new(&part.rules, &Position::at_start(part.rules.start()), !self.is_whole(), budget)?;
        Ok(part.solution.get_or_init(|| solution))
    }

    /// The mean of one playing of `part`. A line that is one part needs none, and is not solved for it.
    fn mean(&self, part: &Repeated<R>, budget: &Budget) -> Result<Fraction, Exhausted> {
        if self.is_whole() {
            return Ok(Fraction::default());
        }
        Walk::new(&part.rules, &|_| self.solution(part, budget)).value(budget)
    }

    fn whole_mean(&self, budget: &Budget) -> Result<Fraction, Exhausted> {
        self.parts.iter().map(|part| Ok(self.mean(part, budget)? * BigInt::from(part.times))).sum()
    }

    fn forecast(&self, budget: &Budget) -> Result<Forecast<R::Count, R::Event>, Exhausted> {
        let mut forecasts = Vec::new();
        for part in &self.parts {
            let solution = self.solution(part, budget)?;
            let forecast = budget.scratch(|| match R::HAS_PLAN && self.is_whole() {
                true => self.forecast_with_plan(solution, budget),
                false => solution.forecast(&part.rules, budget),
            })?;
            if self.is_whole() {
                return Ok(forecast);
            }
            forecast.joint.claim(budget)?;
            forecasts.push((forecast, part.times));
        }
        Forecast::of_all(forecasts, |measure| self.whole.goal().is_met(|_| measure, |_| false), budget)
    }

    fn forecast_with_plan(
        &self,
        solution: &Solution<R>,
        budget: &Budget,
    ) -> Result<Forecast<R::Count, R::Event>, Exhausted> {
        let (forecast, choices) = solution.forecast_with_choices(&self.whole, budget)?;
        budget.spend(choices.len(), DECISION_WORK)?;
        budget.hold(choices.len(), 4 * size_of::<Decision<R>>() as u64)?;
        let mut decisions = Vec::new();
        for (state, place, chance) in choices {
            let Next::Choose(_, mut options) = self.whole.next(state) else { unreachable!("it was a choice") };
            decisions.push(Decision {
                state,
                made: options.swap_remove(place).0,
                weight: (chance * CERTAIN) as u128 + 1,
            });
        }
        self.plan.get_or_init(|| self.whole.plan(&decisions));
        Ok(forecast)
    }

    /// Adds both sides' losses, if the attack is answered.
    fn with_exchange(&self, analysis: Analysis, budget: &Budget) -> Result<Analysis, Exhausted> {
        let Some(tolls) = self.whole.exchange() else { return Ok(analysis) };
        let solution = self.solution(&self.parts[0], budget)?;
        let losses = |count| {
            if count == self.whole.measure() {
                return Ok(Losses::of(analysis.measure.clone()));
            }
            let joint = budget.scratch(|| solution.joint_of(&self.whole, count, budget))?.held(budget)?;
            Ok(Losses::of(spread(&self.whole, "damage", joint)))
        };
        let exchange = Exchange { target: losses(tolls.dealt)?, attacker: losses(tolls.taken)? };
        Ok(analysis.with_exchange(exchange, tolls.net.is_some()))
    }

    /// How many attacks come before each part, if the line has several.
    fn attacks_before(&self, parts_before: usize) -> Option<usize> {
        (self.whole.attack_count() > 1).then_some(parts_before)
    }
}

impl<R: Narration> Question for BestPlay<R> {
    fn odds(&self, budget: &Budget) -> Result<Analysis, Refusal> {
        let division = self.division(budget)?;
        let mut analysis = analysis(&division.whole, division.forecast(budget)?);
        analysis = division.with_exchange(analysis, budget)?;
        if division.is_coarse {
            analysis.details.push("Some side figures are left out at this size; ask for one with `for`.".to_owned());
        }
        analysis.notes.extend(division.simplification.map(str::to_owned));
        let first = &division.parts[0];
        if let Some(caveat) = division.whole.goal().caveat()
            && division.solution(first, budget)?.offers_choice()
        {
            analysis.notes.push(caveat.to_owned());
        }
        let elsewhere = division.whole_mean(budget)? - division.mean(first, budget)?;
        let solver = |_: &PositionOf<R>| division.solution(first, budget);
        (analysis.choice, analysis.plan) = advice::opening(Walk::new(&first.rules, &solver), &elsewhere, budget)?;
        if let Some(plan) = division.plan.get() {
            analysis.plan.clone_from(&plan.clauses);
        }
        Ok(analysis)
    }

    fn roll(&self, table: &mut Table, budget: &Budget) -> Result<Outcome, Stop> {
        // A player is never denied a move.
        let divide = if table.is_live() { Self::division_with_every_move } else { Self::division };
        let division = match table.by_best_play(budget, || divide(self, budget)) {
            Some(division) => division,
            None => &Division::new(self.rules.clone(), false),
        };
        let mut played = Played {
            last: division.whole.start().1,
            totals: Gain::default(),
            history: Vec::new(),
            rounds: 0,
            is_stuck: false,
        };
        // Simple play values no move, and so needs no means.
        let mut to_come = table.by_best_play(budget, || division.whole_mean(budget)).unwrap_or_default();
        let mut parts_before = 0;
        table.steps.extend(division.simplification.map(|note| Step::new(note.trim_end_matches('.'), Vec::new(), "")));
        division.whole.tell_opening(&mut table.steps);
        for part in &division.parts {
            // Dice that come before the first choice leave less to solve, so the line is solved from there.
            let (start, later) = (Position::at_start(part.rules.start()), OnceCell::new());
            let solver = |at: &PositionOf<R>| match later.get() {
                Some(solution) => Ok(solution),
                None if *at == start || part.solution.get().is_some() => division.solution(part, budget),
                None => Solution::new(&part.rules, at, false, budget).map(|solution| later.get_or_init(|| solution)),
            };
            let mean = table.by_best_play(budget, || division.mean(part, budget)).unwrap_or_default();
            for _ in 0..part.times {
                to_come -= &mean;
                let elsewhere = &to_come + BigInt::from(played.totals.amount(part.rules.measure()));
                let place = Surroundings { elsewhere, attacks_before: division.attacks_before(parts_before) };
                let mut walk = Walk::new(&part.rules, &solver);
                walk.shortlists = !table.is_live();
                let mut roller = Roller { walk, table, budget, part: place, round: 0, history: Vec::new() };
                while roller.step()? {}
                played.totals.merge(&roller.walk.final_totals());
                played.last = roller.walk.at.state;
                played.history.extend(roller.history);
                parts_before += 1;
            }
        }
        Ok(outcome(&division.whole, &played))
    }

    fn leavings(&self, budget: &Budget) -> Result<Option<Leavings>, Refusal> {
        let division = self.division(budget)?;
        let whole = Repeated { rules: division.whole.clone(), times: 1, solution: OnceLock::new() };
        let whole = if division.is_whole() { &division.parts[0] } else { &whole };
        let solver = |_: &PositionOf<R>| division.solution(whole, budget);
        Ok(leavings::under_best_play(Walk::new(&whole.rules, &solver), budget)?)
    }

    fn strategy(&self, budget: &Budget) -> Result<Strategy, Refusal> {
        let division = self.division(budget)?;
        let mut strategy = Strategy::default();
        if R::HAS_PLAN && division.plan.get().is_none() {
            division.forecast(budget)?;
        }
        let (whole_mean, mut parts_before, mut advised) = (division.whole_mean(budget)?, 0, 0);
        for part in &division.parts {
            let solution = division.solution(part, budget)?;
            if solution.offers_choice() && advised < advice::MOST_POOL_ATTACKS {
                let solver = |_: &PositionOf<R>| Ok(solution);
                let mut guide = Guide::new(&whole_mean - division.mean(part, budget)?, budget);
                let start = Walk::new(&part.rules, &solver);
                strategy.rules.extend(match division.plan.get() {
                    Some(plan) => plan.rules.clone(),
                    None => {
                        guide.rules_of_thumb(&start, division.attacks_before(parts_before), solution.has_pools())?
                    }
                });
                strategy.tree = strategy.tree.or_else(|| guide.decision_tree(start));
                advised += 1;
            }
            parts_before += part.times as usize;
        }
        Ok(strategy)
    }
}
