//! Makes a release's fixtures from its binary.

mod armies;
mod lines;
mod messages;
mod presets;

use std::path::Path;
use std::time::Duration;
use std::{env, fs};

use serde_json::{Value, json};

use super::interactions::{Action, Interaction, memberships};
use super::terminal::Program;
use super::{
    ARMY_FILE, ARMY_USES, COMMANDS, DATABASE, FLAGS, INTERACTIONS, LINES, PRESET_FILE, PRESET_USES, Release, database,
};
use crate::ANN;
use crate::stand_in::{Bot, Who};

const VERBS: [&str; 22] = [
    "serve",
    "backup",
    "health",
    "odds",
    "advise",
    "roll",
    "compare",
    "matchup",
    "army import",
    "army list",
    "army show",
    "army adjust",
    "army delete",
    "army export",
    "preset save",
    "preset show",
    "preset list",
    "preset delete",
    "preset export",
    "preset import",
    "preset lock",
    "preset forget",
];

#[tokio::test]
#[ignore = "writes fixtures; see docs/releases.md"]
async fn pin_a_release() {
    let name = env::var("RELEASE").expect("set RELEASE to the release's version or commit");
    let binary = env::var("BINARY").expect("set BINARY to the path of the release's binary");
    let binary = fs::canonicalize(&binary).unwrap_or_else(|error| panic!("BINARY={binary}: {error}"));
    let (earlier, release) = (Release::all(), Release::named(&name));
    fs::create_dir(&release.0).unwrap_or_else(|error| panic!("cannot make {}: {error}", release.0.display()));

    pin_discord(&binary, &release).await;
    let program = Program::new(&binary);
    let flags: Value = VERBS.into_iter().map(|verb| (verb, program.flags(verb))).collect();
    release.write(FLAGS, &format!("{flags:#}\n"));
    release.write_rows(LINES, &lines::runs(&program, &earlier));
    release.write_rows(PRESET_USES, &presets::runs(&program.with_data_of(&release).await));
    release.write_rows(ARMY_USES, &armies::runs(&Program::new(&binary).with_data_of(&release).await));
}

/// Fills a database and collects messages, saves both, and only then records what each interaction does.
async fn pin_discord(binary: &Path, release: &Release) {
    let mut bot = Bot::stopped().await;
    bot.state().servers.extend(ANN.server);
    bot.launch_through(binary, &[]).await;
    release.write(COMMANDS, &format!("{:#}\n", json!(bot.state().commands)));

    let exported = presets::store(&bot).await;
    release.write(PRESET_FILE, &exported);
    release.write(ARMY_FILE, &armies::store(&bot).await);
    let mut actions: Vec<(Who, Action)> = messages::presses(&bot).await;
    actions.extend(presets::commands());
    actions.extend(armies::commands());
    while memberships(&bot).await.is_empty() {
        tokio::time::sleep(Duration::from_millis(20)).await;
    }
    release.write(DATABASE, &database::dump(bot.open_database().await).await);

    let mut interactions = Vec::new();
    for (who, action) in actions {
        let meaning = action.meaning(&bot, who).await;
        interactions.push(Interaction { who, action, meaning });
    }
    release.write_rows(INTERACTIONS, &interactions);
}
