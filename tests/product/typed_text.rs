//! Line breaks, direction overrides and terminal escapes in what a user types reach no reply, picture or file.

use serde_json::{Value, json};

use crate::stand_in::{Bot, Message};
use crate::terminal::Terminal;
use crate::{ANN, ask, assert_has};

const DISTURBING: [&str; 7] = ["\n", "\r", "\u{2028}", "\u{85}", "\u{202E}", "\u{2067}", "\u{1B}"];

/// Lines for each command, with `_` where the character goes.
const QUESTIONS: [(&str, &str); 9] = [
    ("odds", "2d6_for 7+ # one_two"),
    ("odds", "wm mat_6..7_pow 12 vs def_12..13, arm 15 # one_two"),
    ("odds", "2d6 # one_two, and so on_"),
    ("odds", "2d6_banana_split"),
    ("advise", "xwing 2 dice,_lock # one_two"),
    ("roll", "d1_+1 # one_two"),
    ("compare", "d6 # one_two; d8_+1"),
    ("compare", "1..2d6_for_4+; 1..2d8 for 4+ # one_two"),
    ("compare", "d6; d8_banana"),
];

/// The text, and each file with its alt text.
fn contents(message: &Message) -> (String, Vec<(String, Vec<u8>)>) {
    (message.content.clone(), message.files.iter().map(|file| (file.alt.clone(), file.bytes.clone())).collect())
}

#[tokio::test]
async fn in_discord_each_is_a_space() {
    let bot = Bot::start().await;
    for (command, line) in QUESTIONS {
        let options = |gap: &str| -> Value {
            let field = if command == "compare" { "a" } else { "dice" };
            json!({field: line.replace('_', gap)})
        };
        let spaced = bot.slash(ANN, command, options(" ")).await;
        for gap in ["\n", "\u{202E}"] {
            let reply = bot.slash(ANN, command, options(gap)).await;
            assert!(contents(&reply) == contents(&spaced), "{gap:?} in {line}:\n{}", reply.content);
        }
    }
}

#[test]
fn in_a_terminal_and_in_json_each_is_a_space() {
    let terminal = Terminal::new();
    for (verb, line) in QUESTIONS {
        let printed = |gap: &str| {
            let line = line.replace('_', gap);
            (terminal.try_run(&[verb, &line]), terminal.try_run(&[verb, &line, "--json"]))
        };
        let spaced = printed(" ");
        for gap in DISTURBING {
            assert_eq!(printed(gap), spaced, "{gap:?} in {line}");
        }
    }
}

#[tokio::test]
async fn one_that_is_already_stored_in_a_preset_is_a_space() {
    let bot = Bot::start().await;
    let insert = sqlx::query("INSERT INTO presets VALUES ('server', 100, 'old', 'd6 # one\u{202E}two', 11)");
    insert.execute(&mut bot.open_database().await).await.unwrap();
    assert_has(&ask(&bot, ANN, "odds", "$old").await.content, "`d6 # one two`");
    assert_has(&bot.slash(ANN, "preset show", json!({"name": "old"})).await.content, "`d6 # one two`");
    assert_has(&bot.slash(ANN, "preset list", json!({})).await.content, "`d6 # one two`");
    let export = bot.slash(ANN, "preset export", json!({})).await;
    assert_has(&String::from_utf8_lossy(&export.files[0].bytes), "\"d6 # one two\"");
}
