//! Answers a trial.

use super::answer::{self, Verdict};
use super::plan::Habits;
use super::roll;
use super::rules::{Passed, Record, Trial};
use super::solve::{Sequel, Solver};
use crate::engine::question::Question;
use crate::engine::table::{Stop, Table};
use crate::exact::Budget;
use crate::line::Refusal;
use crate::report::number::capitalised;
use crate::report::{Analysis, Outcome, Strategy};

pub fn trial(trial: Trial, sequel: Option<Sequel>) -> Box<dyn Question> {
    Box::new(Tried { trial, sequel })
}

struct Tried {
    trial: Trial,
    sequel: Option<Sequel>,
}

impl Tried {
    fn solver<'a>(&'a self, budget: &'a Budget) -> Solver<'a> {
        Solver::new(&self.trial, self.sequel.as_ref(), budget)
    }

    fn verdict(&self, record: Record) -> String {
        match &self.trial.tests[..] {
            [only] => capitalised(Verdict::of(record).name(only)),
            tests => format!("{} of {} tests passed", record.passed.count(), tests.len()),
        }
    }

    fn roll_sequel(&self, sequel: &dyn Question, table: &mut Table, budget: &Budget) -> Result<Outcome, Stop> {
        table.leaves_defence = false;
        if !self.trial.goal.is_set() {
            return sequel.roll(table, budget);
        }
        // Its moves are not valued by the line's goal, so they are left to best play.
        let mut aside = Table::with_best_play(table.dice);
        let outcome = sequel.roll(&mut aside, budget)?;
        let steps = aside.steps;
        table.steps.extend(steps);
        Ok(outcome)
    }
}

impl Question for Tried {
    fn odds(&self, budget: &Budget) -> Result<Analysis, Refusal> {
        let mut solver = self.solver(budget);
        let mut analysis = answer::analysis(&self.trial, &mut solver, budget)?;
        let steps = Habits::of(&self.trial, &solver).steps();
        if self.trial.goal.is_mishap() && !steps.is_empty() {
            analysis.notes.push("The rerolls are still played for success.".to_owned());
        }
        analysis.plan.splice(..0, steps);
        Ok(analysis)
    }

    fn roll(&self, table: &mut Table, budget: &Budget) -> Result<Outcome, Stop> {
        let record = roll::play(&self.trial, &mut self.solver(budget), table, budget)?;
        let (verdict, holds) = (self.verdict(record), self.trial.goal.holds(record));
        let Some(sequel) = &self.sequel else {
            let result = answer::own_measure(&self.trial, record);
            return Ok(Outcome { result, words: verdict, goal_met: Some(holds), ..Outcome::default() });
        };
        let outcome = self.roll_sequel(&*sequel(record.passed), table, budget)?;
        let goal_met = Some(holds && outcome.goal_met != Some(false));
        Ok(Outcome { words: format!("{verdict} · {}", outcome.words), goal_met, ..outcome })
    }

    fn strategy(&self, budget: &Budget) -> Result<Strategy, Refusal> {
        let mut solver = self.solver(budget);
        solver.records(self.trial.start())?;
        let mut rules = Habits::of(&self.trial, &solver).rules_of_thumb();
        if let Some(sequel) = &self.sequel {
            rules.extend(sequel(Passed::all(self.trial.tests.len())).strategy(budget)?.rules);
        }
        Ok(Strategy { rules, ..Strategy::default() })
    }
}
