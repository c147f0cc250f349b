//! What a release printed in a terminal: its lines, its presets and its flags.

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Output};

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};
use tempfile::TempDir;

use super::{FLAGS, LINES, PRESET_FILE, PRESET_USES, Release, THIS_BUILD, database, difference, replay_each};

/// JSON keys that must stay, but whose values are prose or depend on how much work a request may do.
const UNPINNED: [&str; 10] =
    ["reading", "notes", "measure", "plan", "rules", "move", "words", "axes", "better_than", "title"];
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

    /// With the release's database and its exported file.
    pub async fn with_data_of(self, release: &Release) -> Self {
        database::restore(release, self.folder.path()).await;
        fs::copy(release.path(PRESET_FILE), self.folder.path().join(PRESET_FILE)).unwrap();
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
        Ok(serde_json::from_slice(&output.stdout).map_or(json!(ANY_VALUE), without_wording))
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
            "steps" => dice_of(&value),
            _ => without_wording(value),
        };
        meaning.insert(key, kept);
    }
    meaning.into()
}

/// A roll's faces in order, however they are divided into steps, and the keys of a step and of a die.
fn dice_of(steps: &Value) -> Value {
    let steps = steps.as_array().unwrap();
    let dice: Vec<&Value> = steps.iter().flat_map(|step| step["dice"].as_array().unwrap()).collect();
    let faces: Vec<&str> = dice.iter().map(|die| die["face"].as_str().unwrap()).collect();
    let mut meaning = json!({"faces": faces.join(", ")});
    if let Some(die) = dice.first() {
        for key in [&steps[0], die].into_iter().flat_map(|object| object.as_object().unwrap().keys()) {
            meaning[key] = json!(ANY_VALUE);
        }
    }
    meaning
}

/// With `CORRECT='one text|another'`, the runs whose arguments hold any of those are pinned afresh from this build.
fn replay(program: &Program, release: &Release, file: &str) -> Vec<String> {
    let corrected = std::env::var("CORRECT").unwrap_or_default();
    let corrected: Vec<&str> = corrected.split('|').filter(|text| !text.is_empty()).collect();
    let (mut runs, mut differences) = (release.read_rows::<Run>(file), Vec::new());
    for (index, run) in runs.iter_mut().enumerate() {
        let subject = format!("row {}: {}", index + 1, run.arguments.join(" "));
        let now = match program.meaning(&run.arguments) {
            Ok(now) => now,
            Err(message) => {
                differences.push(format!("{subject}\n    now fails: {message}"));
                continue;
            }
        };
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
async fn lines_keep_their_odds_and_their_seeded_rolls() {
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
async fn verbs_keep_their_flags() {
    let program = Program::new(THIS_BUILD);
    replay_each(FLAGS, async |release| {
        let verbs: Map<String, Value> = serde_json::from_str(&release.read(FLAGS)).unwrap();
        verbs.iter().filter_map(|(verb, flags)| difference::between(verb, flags, &program.flags(verb))).collect()
    })
    .await;
}
