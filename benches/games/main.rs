//! The figures of `docs/performance.md`, as Markdown: `cargo bench --bench games`.

mod edge;
mod field;
mod heavy;
mod limits;
mod lines;
mod lists;
mod measure;
mod peers;
mod process;
mod reading;
#[expect(dead_code, reason = "the tests use the rest")]
#[path = "../../tests/reference/mod.rs"]
mod reference;
mod release;
mod report;
mod scope;
mod table_sized;

use std::path::PathBuf;

use clap::{Parser, ValueEnum};

use crate::process::Binary;
use crate::scope::{Game, Scope};

/// The program's own. The xdy peer has it too.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Part {
    /// Beside icepool and xdy, in one process and as whole processes.
    Field,
    /// The games' hard questions.
    Games,
    /// Heavy questions from real tables, as whole processes.
    Tables,
    /// Lines as players type them, and refusals with their fixes.
    Reading,
    /// Ten times the usual size.
    Growth,
    /// Imports and matchups.
    Lists,
    /// Odds, rolls and advice at the edge of the work budget.
    Limits,
}

#[derive(Parser)]
struct Arguments {
    /// The parts to run; by default all.
    parts: Vec<Part>,
    /// Leave out the two cases on which icepool takes about a minute, and most lines at the edge.
    #[arg(long)]
    quick: bool,
    /// Keep `tables`, `limits` and `--against` to these games.
    #[arg(long, value_delimiter = ',')]
    game: Vec<Game>,
    /// In place of the parts, run every line on this earlier release's binary too, and flag what got worse.
    #[arg(long, value_name = "BINARY", conflicts_with = "parts")]
    against: Option<PathBuf>,
    /// The binary that `tables`, `lists`, `limits`, `--against` and `--line` measure.
    #[arg(long, default_value = env!("CARGO_BIN_EXE_dicewise"), hide_default_value = true)]
    binary: PathBuf,
    /// Run this one line with each verb, and print the time and peak memory.
    #[arg(long)]
    line: Option<String>,
    /// Cargo passes it.
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() {
    let arguments = Arguments::parse();
    // `cargo test --all-targets` runs this too, unoptimised.
    if !arguments.bench {
        return;
    }
    let (binary, scope) = (Binary::at(&arguments.binary), Scope { games: arguments.game, is_quick: arguments.quick });
    if let Some(line) = &arguments.line {
        return limits::report_on(&binary, line);
    }
    if let Some(earlier) = &arguments.against {
        return report::targets(&release::run(&Binary::at(earlier), &binary, &scope));
    }
    let parts = if arguments.parts.is_empty() { Part::value_variants() } else { &arguments.parts };
    let mut targets = Vec::new();
    for part in parts {
        targets.extend(match part {
            Part::Field => field::run(arguments.quick),
            Part::Games => lines::games(),
            Part::Tables => table_sized::run(&binary, &scope),
            Part::Reading => reading::run(),
            Part::Growth => lines::growth(),
            Part::Lists => lists::run(&binary),
            Part::Limits => limits::run(&binary, &scope),
        });
    }
    report::targets(&targets);
}
