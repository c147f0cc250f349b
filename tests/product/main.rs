//! Tests of the built program, as its users meet it. They share one binary so that it links once.

mod abilities;
mod answers;
mod armies;
mod best_play;
mod cases;
mod catalogued;
mod catalogues;
mod comparisons;
mod database;
mod editing;
mod finishing;
mod fleets;
mod games;
mod gateway;
mod imports;
mod keeping;
mod leagues;
mod lifecycle;
mod matchups;
mod names;
mod network;
mod oddities;
mod offers;
mod opponents;
mod pictures;
mod plans;
mod presets;
mod quick_rolls;
mod reading;
#[path = "../reference/mod.rs"]
mod reference;
mod refused_replies;
mod registration;
mod releases;
mod removal;
mod saving;
mod sharing;
mod squadrons;
#[path = "../stand_in/mod.rs"]
mod stand_in;
mod summaries;
mod switches;
mod symbols;
mod table;
mod terminal;
mod tls;
mod typed_text;
mod usual_game;

use serde_json::{Value, json};
use sqlx::Connection;

use self::stand_in::{Bot, Exchange, Message, Who};

const ANN: Who = Who::member(11, 100);
const BOB: Who = Who::member(12, 100);
const MANAGER: Who = Who { manages: true, ..Who::member(13, 100) };

/// Uses a command whose only option is the line.
async fn ask(bot: &Bot, who: Who, command: &str, line: &str) -> Exchange {
    bot.slash(who, command, json!({"dice": line})).await
}

async fn ask_in_private(bot: &Bot, who: Who, command: &str, line: &str) -> Exchange {
    bot.slash(who, command, json!({"dice": line, "private": true})).await
}

/// Presses one of the buttons that stand under Details.
async fn click_in_details(bot: &Bot, who: Who, answer: &Message, label: &str) -> Exchange {
    bot.click(who, &*bot.click(who, answer, "Details").await, label).await
}

/// A line of plain dice with the most characters that a line may have.
fn longest_line() -> String {
    let line = format!("{} # ", ["d2"; 300].join("+"));
    format!("{line}{}", "x".repeat(1_000 - line.len()))
}

async fn restart(bot: &mut Bot) {
    bot.stop("TERM").await;
    bot.launch().await;
}

async fn save(bot: &Bot, who: Who, name: &str, line: &str) -> Exchange {
    bot.slash(who, "preset save", json!({"name": name, "dice": line})).await
}

/// A save that the database holds up until it has been deferred, and `meanwhile` has run.
async fn deferred_save(bot: &Bot, who: Who, options: Value, meanwhile: impl AsyncFnOnce()) -> Exchange {
    let mut other_program = bot.open_database().await;
    let lock = other_program.begin_with("BEGIN IMMEDIATE").await.unwrap();
    let save = bot.send_slash(who, "preset save", options);
    bot.until("the save to be deferred", |_| save.borrow().deferred).await;
    meanwhile().await;
    lock.rollback().await.unwrap();
    bot.finish(save).await
}

#[track_caller]
fn assert_has(text: &str, wanted: &str) {
    assert!(text.contains(wanted), "{wanted:?} is not in:\n{text}");
}
