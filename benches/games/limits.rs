//! The time and memory of lines at the edge of the work budget, each in a process of its own.

use std::process::Command;

use crate::measure;
use crate::report::{Target, code, row, table, time};

const MOST_SECONDS: f64 = 5.0;
const MOST_MEGABYTES: u64 = 512;

/// For each game, the heaviest answers and the slowest refusals that were found.
const LINES: &[&str] = &[
    "1000d20kh500",
    "d2000*d2000",
    "20d10kh10r1",
    "500d6*500d6",
    "650d{hit,crit,blank} for 100+ hit and 100+ crit",
    "armada 6x 4r 4u, leading shots, cf token vs isd ii for kill",
    "armada 7x 4r 4u, leading shots, cf token vs isd ii for kill",
    "armada 30x 2r 2u, cf token vs isd ii for kill",
    "xwing 200x 3 dice, focus, lock vs 3 dice, focus, evade",
    "xwing 1000x 3 dice, focus vs 2 dice, evade",
    "40k A60 BS3+ S4 AP-1, damage d3, sustained hits 1, lethal hits, devastating wounds, command reroll \
     vs T4 Sv3+ W2, 20 models",
    "40k 8e A200 BS3+ S4 AP-1, damage d6, 1 mortal wound on 6s, AP-3 on 6s vs T4 Sv3+ 5+++ W3, 100 models",
    "warmachine 140x mat 7, pow 14, focus 50 vs def 15, arm 18",
    "warmachine 30x mat 7, pow 14, focus 50 vs def 15, arm 18, 200 boxes for kill",
    "dba 1000x 4 vs 3",
    "heroscape 5 attack, 5 defence, 100 life vs 5 attack, 4 defence, 100 life for win",
    "heroscape 30 figures, 3 attack, 3 defence vs 30 figures, 3 attack, 3 defence for win",
    "heroscape 6 figures, 3 life, 3 attack, 3 defence vs 6 figures, 3 life, 3 attack, 3 defence, counter strike \
     for win in 100 rounds",
];

/// Prints the seconds, the peak kilobytes (0 where the system does not tell) and the verdict.
pub fn report_on(line: &str) {
    let (seconds, is_answered) = measure::once(|| dicewise::odds(line).is_ok());
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.split_whitespace().next());
    println!("{seconds} s {} kB {}", peak.unwrap_or("0"), if is_answered { "answered" } else { "refused" });
}

pub fn run() -> Vec<Target> {
    table("At the edge of the budget", &["Line", "Result", "Time", "Peak memory"]);
    let (mut slowest, mut largest) = (0f64, 0);
    for line in LINES {
        let this_program = std::env::current_exe().expect("a program has a path");
        let printed = measure::output(Command::new(this_program).args(["--line", line]));
        let [seconds, _, kilobytes, _, verdict] = printed.split_whitespace().collect::<Vec<_>>()[..] else {
            panic!("{line} printed {printed}")
        };
        let seconds = seconds.parse().expect("a time");
        let megabytes = kilobytes.parse::<u64>().expect("a size").div_ceil(1024);
        row(&[
            &code(line),
            verdict,
            &time(seconds),
            &if megabytes > 0 { format!("{megabytes} MB") } else { "unknown".into() },
        ]);
        (slowest, largest) = (slowest.max(seconds), largest.max(megabytes));
    }
    let memory = (largest > 0).then(|| Target {
        what: "Most memory at the edge of the budget".to_owned(),
        wanted: format!("under {MOST_MEGABYTES} MB"),
        measured: format!("{largest} MB"),
        is_met: largest < MOST_MEGABYTES,
    });
    [Target::time("Slowest line at the edge of the budget", MOST_SECONDS, slowest)].into_iter().chain(memory).collect()
}
