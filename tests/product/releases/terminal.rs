//! What a release printed in a terminal: its lines, its presets and its flags.

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Output};

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};
use tempfile::TempDir;

use super::{
    ARMY_FILE, ARMY_USES, FLAGS, LINES, PRESET_FILE, PRESET_USES, Release, THIS_BUILD, database, difference,
    replay_each,
};

/// JSON keys that must stay, but whose values are prose or depend on how much work a request may do.
const UNPINNED: [&str; 15] = [
    "reading",
    "notes",
    "measure",
    "plan",
    "rules",
    "move",
    "words",
    "axes",
    "title",
    "alternatives",
    "refused",
    "ranged",
    "melee",
    "target",
    "adjustment",
];
const ANY_VALUE: &str = "…";
/// A longer distribution is pinned only by its mean, goal and figures.
const MOST_DISTRIBUTION_BYTES: usize = 400;

#[derive(Serialize, Deserialize)]
pub struct Run {
    pub arguments: Vec<String>,
    pub meaning: Value,
}

/// One build of the program, in a folder of its own.
pub struct Program {
    binary: PathBuf,
    folder: TempDir,
}

impl Program {
    pub fn new(binary: impl Into<PathBuf>) -> Self {
        Self { binary: binary.into(), folder: TempDir::new().unwrap() }
    }

    /// With the release's database and its exported files.
    pub async fn with_data_of(self, release: &Release) -> Self {
        database::restore(release, self.folder.path()).await;
        for file in [PRESET_FILE, ARMY_FILE].into_iter().filter(|file| release.path(file).exists()) {
            fs::copy(release.path(file), self.folder.path().join(file)).unwrap();
        }
        self
    }

    fn output(&self, arguments: &[String]) -> Output {
        Command::new(&self.binary).env_clear().current_dir(self.folder.path()).args(arguments).output().unwrap()
    }

    /// What the program's answer means, or else why it gave none.
    pub fn meaning(&self, arguments: &[String]) -> Result<Value, String> {
        let output = self.output(arguments);
        if !output.status.success() {
            return Err(String::from_utf8_lossy(&output.stderr).trim().to_owned());
        }
        Ok(match serde_json::from_slice(&output.stdout) {
            Ok(roll) if arguments[0] == "roll" => of_roll(&roll),
            Ok(answer) => without_wording(answer),
            Err(_) => json!(ANY_VALUE),
        })
    }

    pub fn run(&self, arguments: Vec<String>) -> Run {
        let meaning = self.meaning(&arguments).unwrap_or_else(|message| panic!("{arguments:?}: {message}"));
        Run { arguments, meaning }
    }

    /// Where a line is now spelled otherwise, takes the `pinned` spelling for it if that still gives the same odds.
    fn accept_old_spellings(&self, pinned: &Value, now: &mut Value) {
        match (pinned, now) {
            (Value::Array(pinned), Value::Array(now)) => {
                pinned.iter().zip(now).for_each(|(pinned, now)| self.accept_old_spellings(pinned, now));
            }
            (Value::Object(pinned), Value::Object(now)) => {
                for (key, pinned) in pinned {
                    match (key.as_str(), pinned.as_str(), now.get_mut(key)) {
                        ("line", Some(old), Some(Value::String(new))) if self.agree(old, new) => *new = old.to_owned(),
                        (.., Some(now)) => self.accept_old_spellings(pinned, now),
                        _ => {}
                    }
                }
            }
            _ => {}
        }
    }

    fn agree(&self, line: &str, other: &str) -> bool {
        let odds = |line: &str| {
            let odds = self.meaning(&["odds", line, "--json"].map(str::to_owned)).ok()?;
            Some(["mean", "goal", "distribution", "cells"].map(|key| odds[key].clone()))
        };
        line == other || odds(line).is_some_and(|own| Some(own) == odds(other))
    }

    /// The flags that `--help` lists for a verb such as `preset lock`.
    pub fn flags(&self, verb: &str) -> Value {
        let arguments: Vec<String> = verb.split(' ').chain(["--help"]).map(str::to_owned).collect();
        let help = String::from_utf8(self.output(&arguments).stdout).unwrap();
        help.split_whitespace().filter(|word| word.starts_with("--")).map(|flag| (flag, true)).collect()
    }
}

fn without_wording(json: Value) -> Value {
    let object = match json {
        Value::Object(object) => object,
        Value::Array(items) => return items.into_iter().map(without_wording).collect(),
        other => return other,
    };
    let mut meaning = Map::new();
    for (key, value) in object {
        let kept = match key.as_str() {
            key if UNPINNED.contains(&key) => json!(ANY_VALUE),
            "distribution" if value.to_string().len() > MOST_DISTRIBUTION_BYTES => json!(ANY_VALUE),
            "distribution" | "figures" => value,
            _ => without_wording(value),
        };
        meaning.insert(key, kept);
    }
    meaning.into()
}

/// The keys of a roll, and of its first step and die. A seed repeats its dice only within one release.
fn of_roll(roll: &Value) -> Value {
    let keys = |object: &Value| -> Value {
        object.as_object().into_iter().flat_map(Map::keys).map(|key| (key.as_str(), ANY_VALUE)).collect()
    };
    let steps = roll["steps"].as_array().unwrap();
    let die = steps.iter().find_map(|step| step["dice"].get(0)).unwrap_or_default();
    let mut meaning = keys(roll);
    meaning["steps"] = json!({"step": keys(&roll["steps"][0]), "die": keys(die)});
    meaning
}

/// With `CORRECT='one text|another'`, the runs whose arguments hold any of those are pinned afresh from this build.
fn replay(program: &Program, release: &Release, file: &str) -> Vec<String> {
    let corrected = std::env::var("CORRECT").unwrap_or_default();
    let corrected: Vec<&str> = corrected.split('|').filter(|text| !text.is_empty()).collect();
    let (mut runs, mut differences) = (release.read_rows::<Run>(file), Vec::new());
    for (index, run) in runs.iter_mut().enumerate() {
        let subject = format!("row {}: {}", index + 1, run.arguments.join(" "));
        let mut now = match program.meaning(&run.arguments) {
            Ok(now) => now,
            Err(message) => {
                differences.push(format!("{subject}\n    now fails: {message}"));
                continue;
            }
        };
        program.accept_old_spellings(&run.meaning, &mut now);
        let Some(difference) = difference::between(&subject, &run.meaning, &now) else { continue };
        if corrected.iter().any(|text| run.arguments.join(" ").contains(text)) {
            run.meaning = now;
        } else {
            differences.push(difference);
        }
    }
    if !corrected.is_empty() {
        release.write_rows(file, &runs);
    }
    differences
}

#[tokio::test]
async fn lines_keep_their_odds() {
    replay_each(LINES, async |release| replay(&Program::new(THIS_BUILD), release, LINES)).await;
}

#[tokio::test]
async fn stored_and_exported_presets_keep_their_meaning() {
    replay_each(PRESET_USES, async |release| {
        replay(&Program::new(THIS_BUILD).with_data_of(release).await, release, PRESET_USES)
    })
    .await;
}

#[tokio::test]
async fn stored_and_exported_lists_keep_their_meaning() {
    replay_each(ARMY_USES, async |release| {
        replay(&Program::new(THIS_BUILD).with_data_of(release).await, release, ARMY_USES)
    })
    .await;
}

#[tokio::test]
async fn verbs_keep_their_flags() {
    let program = Program::new(THIS_BUILD);
    replay_each(FLAGS, async |release| {
        let verbs: Map<String, Value> = serde_json::from_str(&release.read(FLAGS)).unwrap();
        verbs.iter().filter_map(|(verb, flags)| difference::between(verb, flags, &program.flags(verb))).collect()
    })
    .await;
}
