//! A forecast as an answer.

use super::forecast::Forecast;
use super::narration::Narration;
use crate::exact::Dist;
use crate::line::Goal;
use crate::report::number::listed;
use crate::report::{Analysis, GoalWords, Side, Spread};

pub fn analysis<R: Narration>(rules: &R, forecast: Forecast<R::Count, R::Event>) -> Analysis {
    let (goal, figures, naming) = (rules.goal(), rules.figures(&forecast), rules.naming(&forecast));
    let steps = rules.steps(&forecast);
    let mut measure = spread(rules, rules.measure_name(), forecast.joint);
    measure.naming = naming;
    let words = || GoalWords {
        words: goal_words(rules),
        wants_low: goal.wants_low(rules.measure()) || (goal.is_opposite() && goal.counts(rules.measure())),
    };
    Analysis {
        // What the attacker does not play for is a mishap.
        wanted_by: if rules.plays_for_goal() { wanted_by(goal) } else { Side::Defender },
        steps,
        capacity: rules.capacity(),
        ..Analysis::new(measure, goal.is_set().then(words), figures)
    }
}

/// `joint` pairs a quantity with whether the attacker has what it plays for.
pub fn spread<R: Narration>(rules: &R, name: &str, joint: Dist<(i64, bool)>) -> Spread {
    match rules.goal().is_opposite() {
        true => Spread::new(name, joint.map(|&(amount, is_met)| (amount, !is_met))),
        false => Spread::new(name, joint),
    }
}

/// The whole goal, to follow a percentage.
fn goal_words<R: Narration>(rules: &R) -> String {
    let (goal, limit) = (rules.goal(), rules.goal_limit());
    if goal.is_survival() {
        return format!("that the target survives{limit}");
    }
    format!("{} {}{limit}", goal.lead(), listed(goal.each_in_words(|demand| rules.demand_words(demand))))
}

pub fn wanted_by<C: Copy + PartialEq, E: Copy + PartialEq>(goal: &Goal<C, E>) -> Side {
    if goal.is_opposite() { Side::Defender } else { Side::Attacker }
}
