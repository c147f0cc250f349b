//! Crashes, races, backups, and databases that cannot be used.

use std::collections::BTreeMap;
use std::fs;

use serde_json::{Value, json};
use sqlx::Connection;

use super::stand_in::{Bot, Who};
use super::{ANN, BOB, MANAGER, ask, assert_has, save};

/// The presets of Ann's server, by name.
async fn shelf(bot: &Bot) -> BTreeMap<String, String> {
    let export = bot.verb(&["preset", "export", "--server", &ANN.server.unwrap().to_string()]).await.unwrap();
    let text = |value: &Value| value.as_str().unwrap().to_owned();
    let file: Value = serde_json::from_str(&export).unwrap();
    file["presets"].as_array().unwrap().iter().map(|entry| (text(&entry["name"]), text(&entry["line"]))).collect()
}

/// A stopped bot whose database, all in its one file, holds `$kept`.
async fn with_one_preset() -> Bot {
    let bot = Bot::stopped().await;
    bot.verb(&["preset", "save", "kept", "d4", "--server", &ANN.server.unwrap().to_string()]).await.unwrap();
    bot
}

async fn still_answers(bot: &Bot) {
    assert_has(&ask(bot, BOB, "roll", "d1+41").await.content, "🎲 **42**");
    assert_has(&ask(bot, BOB, "odds", "2d6").await.content, "**7**");
}

/// Neither the bot nor the terminal will use the database, and both leave it as it is.
async fn is_refused_untouched(bot: &Bot, message: &str) {
    let before = fs::read(bot.database()).unwrap();
    for verb in [&["preset", "save", "new", "d6"][..], &["serve"]] {
        assert_has(&bot.verb(verb).await.unwrap_err(), message);
    }
    assert!(fs::read(bot.database()).unwrap() == before);
}

/// Overwrites the page at which the presets start.
async fn damage_presets(bot: &Bot) {
    let mut database = bot.open_database().await;
    let query = "SELECT rootpage, page_size FROM sqlite_schema, pragma_page_size WHERE name = 'presets'";
    let (page, size): (u32, u32) = sqlx::query_as(query).fetch_one(&mut database).await.unwrap();
    database.close().await.unwrap();
    let mut bytes = fs::read(bot.database()).unwrap();
    bytes[((page - 1) * size) as usize..][..size as usize].fill(0xA5);
    fs::write(bot.database(), bytes).unwrap();
}

#[tokio::test]
async fn every_confirmed_save_outlives_kill_9() {
    let (mut bot, mut confirmed, mut cut_off) = (Bot::stopped().await, BTreeMap::new(), 0);
    for round in 0..6 {
        bot.launch().await;
        let send = |user: u64| {
            let (name, line) = (format!("p{round}-{user}"), format!("d6+{user} # round {round}"));
            let who = Who { user, ..ANN };
            (bot.send_slash(who, "preset save", json!({"name": name, "dice": line})), name, line)
        };
        let mut saves: Vec<_> = (1..=60).map(send).collect();
        saves[3 * round].0.wait_for(|save| save.finished.is_some()).await.unwrap();
        bot.stop("KILL").await;
        for (save, name, line) in saves {
            let save = save.borrow();
            match save.finished {
                Some(_) => {
                    assert_has(&save.content, "Saved");
                    confirmed.insert(name, line);
                }
                None => cut_off += 1,
            }
        }
    }
    let stored = shelf(&bot).await;
    assert!(cut_off > 0, "no kill came in the middle of the saves");
    assert!(confirmed.iter().all(|(name, line)| stored.get(name) == Some(line)), "{confirmed:?}\n{stored:?}");
}

#[tokio::test]
async fn two_people_saving_one_name_leave_one_whole_winner() {
    let bot = Bot::start().await;
    for round in 0..10 {
        let (name, rivals) = (format!("p{round}"), [(ANN, "d4"), (BOB, "d8")]);
        let replies = tokio::join!(save(&bot, ANN, &name, "d4"), save(&bot, BOB, &name, "d8"));
        let (replies, winner) = ([&replies.0, &replies.1], usize::from(replies.1.content.starts_with("Saved")));
        assert_has(&replies[winner].content, "Saved");
        assert_has(&replies[1 - winner].content, "belongs to another member");
        let (author, line) = rivals[winner];
        assert_has(&save(&bot, author, &name, "d20").await.content, &format!("It was `{line}`"));
    }
}

#[tokio::test]
async fn a_locked_database_stops_only_changes() {
    let mut bot = with_one_preset().await;
    bot.launch().await;
    save(&bot, ANN, "other", "d6").await;
    let mut other_program = bot.open_database().await;
    let lock = other_program.begin_with("BEGIN EXCLUSIVE").await.unwrap();
    let (refused, in_terminal, ()) =
        tokio::join!(save(&bot, ANN, "new", "d6"), bot.verb(&["preset", "forget"]), async {
            still_answers(&bot).await;
            assert_has(&ask(&bot, BOB, "odds", "$kept").await.content, "**2.5**");
        });
    assert_has(&refused.content, "is locked by another program");
    assert_has(&in_terminal.unwrap_err(), "is locked by another program");
    lock.rollback().await.unwrap();
    assert!(!shelf(&bot).await.contains_key("new"));
    assert_has(&save(&bot, ANN, "new", "d6").await.content, "Saved");
}

#[tokio::test]
async fn a_database_that_cannot_grow_loses_nothing() {
    let mut bot = with_one_preset().await;
    // No file may pass this many blocks, and a write that would is an error and not a signal.
    let script = r#"trap "" XFSZ; ulimit -f 160; exec "$0""#;
    bot.launch_through("/bin/sh", &["-c", script, env!("CARGO_BIN_EXE_dicewise")]).await;
    let mut saved = 0;
    let refusal = loop {
        let reply = save(&bot, ANN, &format!("p{saved}"), "d6").await;
        if !reply.content.starts_with("Saved") {
            break reply;
        }
        saved += 1;
    };
    assert!(refusal.private && saved > 0);
    assert_has(&refusal.content, "its free space and any quota");
    still_answers(&bot).await;
    bot.stop("TERM").await;
    assert_eq!(shelf(&bot).await.len(), 1 + saved);
}

#[tokio::test]
async fn a_database_damaged_under_a_running_bot_stops_only_presets() {
    let mut bot = with_one_preset().await;
    bot.launch().await;
    damage_presets(&bot).await;
    let damaged = fs::read(bot.database()).unwrap();
    assert_has(&ask(&bot, ANN, "odds", "$kept").await.content, "restore it from a backup");
    assert_has(&save(&bot, ANN, "new", "d6").await.content, "restore it from a backup");
    still_answers(&bot).await;
    bot.stop("TERM").await;
    assert!(fs::read(bot.database()).unwrap() == damaged);
}

#[tokio::test]
async fn a_damaged_database_is_refused_untouched() {
    let bot = with_one_preset().await;
    let whole = fs::read(bot.database()).unwrap();
    damage_presets(&bot).await;
    is_refused_untouched(&bot, "is damaged").await;
    assert_has(&bot.verb(&["backup", "copy.db"]).await.unwrap_err(), "is damaged");
    let mut names = fs::read_dir(bot.folder.path()).unwrap().map(|entry| entry.unwrap().file_name());
    assert!(names.all(|name| !name.to_string_lossy().starts_with("copy")));
    for bytes in [&whole[..whole.len() / 2], b"My army list, saved under the wrong name.\n"] {
        fs::write(bot.database(), bytes).unwrap();
        is_refused_untouched(&bot, "is damaged or is not a SQLite file").await;
    }
}

#[tokio::test]
async fn a_read_only_database_is_refused_untouched() {
    let mut bot = with_one_preset().await;
    // Permissions would not stop root. SQLite falls back to this mode when they do.
    bot.settings.push(("DATABASE_URL", "sqlite://dicewise.db?mode=ro".to_owned()));
    is_refused_untouched(&bot, "is read-only").await;
}

#[tokio::test]
async fn a_newer_or_foreign_database_is_refused_untouched() {
    let bot = with_one_preset().await;
    for (change, message) in [
        ("INSERT INTO _sqlx_migrations VALUES (9999, 'later', 0, true, x'00', 0)", "written by a newer Dicewise"),
        ("UPDATE _sqlx_migrations SET checksum = x'00'", "belongs to another program"),
        ("DROP TABLE _sqlx_migrations", "belongs to another program"),
    ] {
        let mut database = bot.open_database().await;
        // A backup is in this mode too, and leaving it rewrites the file's header.
        sqlx::query("PRAGMA journal_mode = DELETE").execute(&mut database).await.unwrap();
        sqlx::query(change).execute(&mut database).await.unwrap();
        database.close().await.unwrap();
        is_refused_untouched(&bot, message).await;
    }
}

#[tokio::test]
async fn a_backup_of_a_busy_database_holds_every_save_before_it() {
    let mut bot = Bot::stopped().await;
    assert_has(&bot.verb(&["backup", "copy.db"]).await.unwrap_err(), "there is no database there");
    bot.launch().await;
    save(&bot, ANN, "before", "d4").await;
    bot.slash(MANAGER, "settings", json!({"game": "heroscape"})).await;
    let stream = async {
        for n in 0..30 {
            assert_has(&save(&bot, BOB, &format!("p{n:02}"), "d6").await.content, "Saved");
        }
    };
    let (copied, ()) = tokio::join!(bot.verb(&["backup", "copy.db"]), stream);
    assert_eq!(copied.unwrap(), "Copied dicewise.db to copy.db.\n");
    for existing in ["copy.db", "dicewise.db"] {
        assert_has(&bot.verb(&["backup", existing]).await.unwrap_err(), "exists already");
    }
    assert_has(&bot.verb(&["backup", "nowhere/copy.db"]).await.unwrap_err(), "the copy cannot be written");

    let live = shelf(&bot).await;
    bot.settings.push(("DATABASE_URL", "copy.db".to_owned()));
    let copy = shelf(&bot).await;
    assert_eq!((live.len(), &*copy["before"]), (31, "d4"));
    assert!(copy.iter().eq(live.iter().take(copy.len())), "{copy:?}");
    let odds = bot.verb(&["odds", "3 attack vs 2 defence", "--server", &ANN.server.unwrap().to_string()]).await;
    assert_has(&odds.unwrap(), "\nHeroScape: ");
}
