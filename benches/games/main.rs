//! The figures of `docs/performance.md`, as Markdown: `cargo bench --bench games`.

mod field;
mod limits;
mod lines;
mod measure;
mod peers;
#[expect(dead_code, reason = "the tests use the rest")]
#[path = "../../tests/reference/mod.rs"]
mod reference;
mod report;

use clap::{Parser, ValueEnum};

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Part {
    /// Beside icepool and xdy, in one process and as whole processes.
    Field,
    /// The games' hard questions.
    Games,
    /// Ten times the usual size.
    Growth,
    /// The heaviest answers and the slowest refusals.
    Limits,
}

#[derive(Parser)]
struct Arguments {
    /// The parts to run; by default all.
    parts: Vec<Part>,
    /// Leave out the two cases on which icepool takes about a minute.
    #[arg(long)]
    quick: bool,
    /// Answer this one line, and print its time and peak memory.
    #[arg(long)]
    line: Option<String>,
    /// Cargo passes it.
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() {
    let arguments = Arguments::parse();
    if let Some(line) = &arguments.line {
        return limits::report_on(line);
    }
    // `cargo test --all-targets` runs this too, unoptimised.
    if !arguments.bench {
        return;
    }
    let parts = if arguments.parts.is_empty() { Part::value_variants() } else { &arguments.parts };
    let mut targets = Vec::new();
    for part in parts {
        targets.extend(match part {
            Part::Field => field::run(arguments.quick),
            Part::Games => lines::games(),
            Part::Growth => lines::growth(),
            Part::Limits => limits::run(),
        });
    }
    report::targets(&targets);
}
