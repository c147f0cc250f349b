//! What each release did, replayed against this build. `docs/releases.md` describes the fixtures.

mod commands;
mod database;
mod difference;
mod interactions;
mod pin;
mod terminal;

use std::fs;
use std::path::{Path, PathBuf};

use serde::Serialize;
use serde::de::DeserializeOwned;

const ARMY_FILE: &str = "armies.json";
const ARMY_USES: &str = "armies.jsonl";
const COMMANDS: &str = "commands.json";
const DATABASE: &str = "database.sql";
const FLAGS: &str = "flags.json";
const INTERACTIONS: &str = "interactions.jsonl";
const LINES: &str = "lines.jsonl";
const PRESET_FILE: &str = "presets.json";
const PRESET_USES: &str = "presets.jsonl";

const THIS_BUILD: &str = env!("CARGO_BIN_EXE_dicewise");
const PROJECT: &str = env!("CARGO_MANIFEST_DIR");

/// The folder of one release's fixtures.
struct Release(PathBuf);

impl Release {
    fn named(name: &str) -> Self {
        Self(Path::new(PROJECT).join("tests/releases").join(name))
    }

    fn all() -> Vec<Self> {
        let folders = fs::read_dir(Path::new(PROJECT).join("tests/releases")).unwrap();
        folders.map(|folder| Self(folder.unwrap().path())).collect()
    }

    fn path(&self, file: &str) -> PathBuf {
        self.0.join(file)
    }

    fn read(&self, file: &str) -> String {
        fs::read_to_string(self.path(file)).unwrap_or_else(|error| panic!("{}: {error}", self.path(file).display()))
    }

    fn write(&self, file: &str, text: &str) {
        fs::write(self.path(file), text).unwrap();
    }

    /// Reads a file that has one JSON object a line.
    fn read_rows<T: DeserializeOwned>(&self, file: &str) -> Vec<T> {
        self.read(file).lines().map(|row| serde_json::from_str(row).unwrap()).collect()
    }

    fn write_rows<T: Serialize>(&self, file: &str, rows: &[T]) {
        let rows: String = rows.iter().map(|row| serde_json::to_string(row).unwrap() + "\n").collect();
        self.write(file, &rows);
    }
}

/// Replays every release that has `file`, and fails with all the differences at once.
async fn replay_each(file: &str, replay: impl AsyncFn(&Release) -> Vec<String>) {
    let (mut releases, mut report) = (Release::all(), String::new());
    releases.retain(|release| release.path(file).exists());
    assert!(!releases.is_empty());
    for release in &releases {
        let differences = replay(release).await;
        if !differences.is_empty() {
            report += &format!("\n{}\n{}\n", release.path(file).display(), differences.join("\n"));
        }
    }
    assert!(report.is_empty(), "This build departs from a release (see docs/releases.md).\n{report}");
}
