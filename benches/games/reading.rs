//! How long a line takes to read as players type it, or to refuse with its fixes, up to the longest that is allowed.

use std::hint::black_box;

use crate::measure;
use crate::report::{Target, code, row, table, time};

const LONGEST: usize = 1_000;

/// A line's start, what is repeated to make it long, and its end. Each is quick to answer, so its time is the reader's.
const READ: &[[&str; 3]] = &[
    ["40k bolters 2 shots 3+ s4 -1 1 ", "the ", "into meq, chance to kill?"],
    ["40k ", "A1 hit on 3+ w/ s4 then ", "1 shot 3+ s4 into t4 3+ 1w x1"],
    ["xwing wedge w/ focus ", "please ", "v tie fighter"],
    ["what are the odds ", "of ", "RRU into brace"],
    ["", "he has ", "mat 7 def 13"],
    ["d20+5 ", "with ", "adv vs AC 15"],
];

const REFUSED: &[[&str; 3]] = &[
    ["40k 10 shots 3+ s4 d3 ", "the ", "7 into meq"],
    ["40k A10 ", "leathal sustaned ", "BS9+ S4"],
    ["40k ", "3 4+ -1 d6 ", "vs"],
    ["xwing ", "luke r1 2 f then ", "blorp v vader"],
    ["armada ", "3b mc80 then ", "cf"],
    ["", "3 dice 2 attack 4 ", "nonsense"],
    ["", "lorem ipsum dolor ", "amet"],
];

pub fn run() -> Vec<Target> {
    table("Reading", &["Line", "Result", "Time", "At 1,000 characters"]);
    let mut targets = Vec::new();
    for (lines, is_read, what, most) in [(READ, true, "read", 5e-3), (REFUSED, false, "refused", 50e-3)] {
        let mut slowest: f64 = 0.0;
        for [start, repeated, end] in lines {
            let most_repeats = (LONGEST - start.len() - end.len()) / repeated.len();
            let [short, long] = [1, most_repeats].map(|repeats| format!("{start}{}{end}", repeated.repeat(repeats)));
            let seconds = [&short, &long].map(|line| {
                assert_eq!(dicewise::odds(line).is_ok(), is_read, "{line}");
                measure::fastest(|| dicewise::odds(black_box(line)).is_ok())
            });
            row(&[&code(&short), what, &time(seconds[0]), &time(seconds[1])]);
            slowest = seconds.into_iter().fold(slowest, f64::max);
        }
        targets.push(Target::time(format!("Slowest line that is {what}"), most, slowest));
    }
    targets
}
