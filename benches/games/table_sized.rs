//! Heavy questions that come up at real tables, with each verb.

use crate::process::{Binary, Verb};
use crate::report::{Target, code, row, table, time};
use crate::scope::Scope;

const LINES: &str = include_str!("table_sized.txt");
const TRIALS: usize = 3;
const MOST_MEDIAN_SECONDS: f64 = 0.3;
const MOST_SECONDS: f64 = 2.0;

pub fn run(binary: &Binary, scope: &Scope) -> Vec<Target> {
    table("Table-sized questions", &["Line", "Odds", "Roll", "Advice"]);
    let (mut times, mut refused) = (Vec::new(), Vec::new());
    for line in LINES.lines().filter(|line| scope.covers(line)) {
        let cells = Verb::EACH.map(|verb| {
            let first = binary.run(verb, line);
            if !first.is_answered() {
                refused.push(code(&format!("{} '{line}'", verb.name())));
                return first.to_string();
            }
            let seconds = (1..TRIALS).map(|_| binary.seconds(verb, line)).fold(first.seconds, f64::min);
            times.push(seconds);
            time(seconds)
        });
        row(&[&code(line), &cells[0], &cells[1], &cells[2]]);
    }
    times.sort_by(f64::total_cmp);
    let mut targets = vec![Target::none("Table-sized questions that get no answer", refused)];
    if let Some(&slowest) = times.last() {
        targets.push(Target::time("The median table-sized question", MOST_MEDIAN_SECONDS, times[times.len() / 2]));
        targets.push(Target::time("The slowest table-sized question", MOST_SECONDS, slowest));
    }
    targets
}
