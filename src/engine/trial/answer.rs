//! The figures of a trial, with those of its sequels mixed in.

use num_traits::Zero;

use super::rules::{Fumble, Passed, Record, Test, Trial};
use super::solve::{Solver, weighing_work};
use crate::exact::{Budget, Dist, Fraction, fraction};
use crate::line::{Comparison, Refusal, Relation};
use crate::report::number::listed;
use crate::report::{Analysis, Figure, GoalWords, NamedOutcome, Naming, Spread};

/// How a line of one test ends, the worst first.
#[derive(Clone, Copy)]
pub enum Verdict {
    Fumbled,
    Failed,
    Foiled,
    Passed,
}

impl Verdict {
    pub fn of(record: Record) -> Self {
        match record {
            _ if record.passed.has(0) => Self::Passed,
            _ if record.is_any_foiled => Self::Foiled,
            _ if record.has_backfired() => Self::Fumbled,
            _ => Self::Failed,
        }
    }

    /// Empty for one that no test of that kind can come to.
    pub fn name(self, Test { names, .. }: &Test) -> &'static str {
        [names.fumbled, "failed", names.foiled, names.passed][self as usize]
    }
}

/// The measure of a line with no sequel: the rank of its one test's verdict, or how many of several were passed.
pub fn own_measure(trial: &Trial, record: Record) -> i64 {
    if trial.tests.len() == 1 { Verdict::of(record) as i64 } else { record.passed.count() }
}

pub fn analysis(trial: &Trial, solver: &mut Solver, budget: &Budget) -> Result<Analysis, Refusal> {
    let records = solver.records(trial.start())?;
    let own_figures = figures(trial, &records);
    let Some(whole) = solver.answer(Passed::all(trial.tests.len()))? else {
        let joint = records.mapped(|&record| (own_measure(trial, record), trial.goal.holds(record)));
        let mut measure = Spread::new(if trial.tests.len() == 1 { "outcome" } else { "successes" }, joint);
        measure.naming = naming(trial, &records);
        return Ok(Analysis::new(measure, Some(goal_words(trial, None)), own_figures));
    };

    // Each figure is a mean, so the line's is the mean of its sequels'. One that a sequel lacks is zero there.
    let mut figures = whole.figures.clone();
    figures.iter_mut().for_each(|figure| figure.value.set_zero());
    let passes = records.mapped(|record| record.passed);
    for (&passed, weight) in passes.iter() {
        let chance = fraction(weight.clone(), passes.denominator());
        for part in solver.answer(passed)?.iter().flat_map(|answer| &answer.figures) {
            let bits = whole.measure.dist.bits() + passes.bits();
            budget.spend(1, weighing_work(bits))?;
            if let Some(figure) = figures.iter_mut().find(|figure| figure.key == part.key) {
                figure.value += &part.value * &chance;
            }
        }
    }
    let mut mixed = |name: &str, spread: fn(&Analysis) -> &Spread| {
        let joint = records.and_then(budget, |&record| {
            let answer = solver.answer(record.passed)?.unwrap_or_else(|| whole.clone());
            let is_as_asked = |is_met| (is_met || answer.goal.is_none()) && trial.goal.holds(record);
            Ok::<_, Refusal>(spread(&answer).joint().map(|&(outcome, is_met)| (outcome, is_as_asked(is_met))))
        });
        joint.map(|joint| Spread::new(name, joint))
    };
    let measure = mixed(&whole.measure.name, |answer| &answer.measure)?;
    let charted = whole.charted.as_ref().map(|it| mixed(&it.name, |it| it.charted.as_ref().unwrap_or(&it.measure)));
    Ok(Analysis {
        wanted_by: whole.wanted_by,
        capacity: whole.capacity,
        notes: whole.notes.clone(),
        charted: charted.transpose()?,
        plan: whole.plan.clone(),
        ..Analysis::new(measure, Some(goal_words(trial, whole.goal.as_ref())), [own_figures, figures].concat())
    })
}

fn every_test(trial: &Trial) -> Comparison {
    Comparison::new(Relation::AtLeast, trial.tests.len() as i64)
}

fn backfiring(trial: &Trial) -> Option<&Test> {
    trial.tests.iter().find(|test| test.fumble == Some(Fumble::Backfires))
}

fn figures(trial: &Trial, records: &Dist<Record>) -> Vec<Figure> {
    let all = Passed::all(trial.tests.len());
    let label = match &trial.tests[..] {
        // The headline has it.
        _ if !trial.goal.backfire && trial.goal.passes == [every_test(trial)] => "",
        [only] => only.names.passed,
        _ => "all succeed",
    };
    let mut figures = vec![Figure::chance("success", label, records.chance(|it| it.passed == all)).prominent()];
    if trial.tests.len() > 1 {
        figures.push(Figure::amount("successes", "successes", records.mean_of(|it| it.passed.count())));
    }
    if let Some(Test { names, .. }) = trial.tests.iter().find(|test| test.opposition.is_some()) {
        figures.push(Figure::chance(names.foiled, names.foiled, records.chance(|it| it.is_any_foiled)).prominent());
    }
    if let Some(Test { names, .. }) = backfiring(trial) {
        figures.push(Figure::chance(names.fumbled, names.fumbled, records.chance(|it| it.has_backfired())));
        figures.push(Figure::amount("damage_taken", "", records.mean_of(|it| it.harm.into())));
    }
    figures
}

fn naming(trial: &Trial, records: &Dist<Record>) -> Option<Naming> {
    let [test] = &trial.tests[..] else { return None };
    let named =
        |verdict: Verdict| NamedOutcome { rank: verdict as i64, name: verdict.name(test), meaning: String::new() };
    let mut outcomes = Vec::from([Verdict::Passed, Verdict::Foiled, Verdict::Failed, Verdict::Fumbled].map(named));
    outcomes.retain(|outcome| !outcome.name.is_empty());
    let lead_chance: Fraction = records.chance(|record| record.passed.has(0));
    Some(Naming { outcomes, lead_chance, lead_words: format!("to {}", test.names.aim) })
}

fn goal_words(trial: &Trial, of_sequel: Option<&GoalWords>) -> GoalWords {
    let (count, goal) = (trial.tests.len(), &trial.goal);
    let passes = |&wanted: &Comparison| match &trial.tests[..] {
        [only] if wanted.holds(0) && !wanted.holds(1) => format!("not to {}", only.names.aim),
        _ if wanted != every_test(trial) => {
            format!("to pass {} of the {count} tests", wanted.words())
        }
        [only] => format!("to {}", only.names.aim),
        [_, _] => "to pass both tests".to_owned(),
        _ => format!("to pass all {count} tests"),
    };
    let mut parts = Vec::from_iter(goal.passes.iter().map(passes));
    if let Some(test) = backfiring(trial).filter(|_| goal.backfire) {
        parts.push(format!("to {}", test.names.fumbled));
    }
    parts.extend(of_sequel.map(|goal| goal.words.clone()));
    let wants_low =
        goal.asks_for_failure() || (goal.passes.is_empty() && of_sequel.map_or(goal.backfire, |goal| goal.wants_low));
    GoalWords { words: listed(parts), wants_low }
}
