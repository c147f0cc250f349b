//! A forecast as an answer.

use super::forecast::Forecast;
use super::narration::Narration;
use crate::report::{Analysis, GoalWords, Spread};

pub fn analysis<R: Narration>(rules: &R, forecast: Forecast<R::Count, R::Event>) -> Analysis {
    let (figures, naming) = (rules.figures(&forecast), rules.naming(&forecast));
    let mut measure = Spread::new(rules.measure_name(), forecast.joint);
    measure.naming = naming;
    let words = || GoalWords { words: rules.goal_words(), wants_low: rules.goal().wants_low(rules.measure()) };
    Analysis::new(measure, rules.goal().is_set().then(words), figures)
}
