//! Installs and runs the programs in `benches/peers`, and checks their answers against ours.
//!
//! A peer prints `seconds S`, then `PATH FRACTION` for each value, where the path is into our JSON.

use std::path::{Path, PathBuf};
use std::process::Command;

use dicewise::Odds;
use num_bigint::BigUint;

use crate::measure::output;

const ICEPOOL: &str = "icepool==2.1.3";
/// icepool runs in fresh processes this often, or until it has taken so many seconds.
const ICEPOOL_RUNS: usize = 5;
const ICEPOOL_PATIENCE: f64 = 2.0;

pub struct Peers {
    python: PathBuf,
    xdy: PathBuf,
}

fn source(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/peers").join(name)
}

impl Peers {
    /// Puts both under Cargo's target directory, if they are not there yet.
    pub fn install() -> Self {
        eprintln!("Installing icepool and building xdy…");
        let [icepool, xdy] = ["icepool", "xdy"].map(|name| Path::new(env!("CARGO_TARGET_TMPDIR")).join(name));
        let python = icepool.join(if cfg!(windows) { "Scripts/python.exe" } else { "bin/python" });
        if !python.exists() {
            output(Command::new("python3").args(["-m", "venv"]).arg(&icepool));
        }
        output(Command::new(&python).args(["-m", "pip", "install", "--quiet", ICEPOOL]));
        let build = ["build", "--release", "--locked", "--target-dir"];
        output(Command::new(env!("CARGO")).args(build).arg(&xdy).current_dir(source("xdy")));
        Self { python, xdy: xdy.join("release/xdy-peer") }
    }

    /// icepool's seconds on the case called `name`, whose answer must be `ours`.
    pub fn icepool(&self, name: &str, ours: &Odds) -> f64 {
        let mut runs = Vec::new();
        while runs.len() < ICEPOOL_RUNS && runs.iter().sum::<f64>() < ICEPOOL_PATIENCE {
            runs.push(checked(Command::new(&self.python).arg(source("icepool_cases.py")).arg(name), ours));
        }
        runs.into_iter().fold(f64::INFINITY, f64::min)
    }

    /// xdy's seconds on `expression`, whose answer must be `ours`.
    pub fn xdy(&self, expression: &str, ours: &Odds) -> f64 {
        checked(Command::new(&self.xdy).arg(expression), ours)
    }
}

/// The seconds that `peer` reports. Panics unless it has just our outcomes, and each value equals ours.
fn checked(peer: &mut Command, ours: &Odds) -> f64 {
    let (printed, ours) = (output(peer), serde_json::to_value(ours).expect("odds serialise"));
    let mut lines = printed.lines().map(|line| line.split_once(' ').expect("a line is a name and a value"));
    let seconds = lines.next().and_then(|(_, seconds)| seconds.parse().ok()).expect("the time comes first");
    let mut outcomes = 0;
    for (path, theirs) in lines {
        let ours = ours.pointer(&format!("/{path}")).and_then(|value| value.as_str()).unwrap_or("0");
        let ([our_top, our_bottom], [their_top, their_bottom]) = (fraction(ours), fraction(theirs));
        assert!(our_top * their_bottom == their_top * our_bottom, "{peer:?} has {path} at {theirs}, not {ours}");
        outcomes += usize::from(path.starts_with("distribution/"));
    }
    assert_eq!(ours["distribution"].as_object().map(|all| all.len()), Some(outcomes), "the outcomes of {peer:?}");
    seconds
}

fn fraction(text: &str) -> [BigUint; 2] {
    <[&str; 2]>::from(text.split_once('/').unwrap_or((text, "1"))).map(|digits| digits.parse().expect("a fraction"))
}
