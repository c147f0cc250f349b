//! One bot among many people: floods, and answers that are reused.

use serde_json::json;

use super::stand_in::{Bot, Who};
use super::{ANN, BOB, ask, assert_has, save};

/// Legal, close to a whole request's budget, and in an unoptimised build far longer than a stop waits.
const HEAVY: &str = "xwing 200x 3 dice, focus, lock vs 3 dice, focus, evade";

#[tokio::test]
async fn a_flood_is_turned_away_politely_and_nobody_is_left_waiting_at_a_stop() {
    let mut bot = Bot::start().await;
    let flood: Vec<_> =
        (0..20).map(|n| bot.send_slash(ANN, "odds", json!({"dice": format!("{HEAVY} # {n}")}))).collect();
    let unfinished = || flood.iter().filter(|line| line.borrow().finished.is_none());
    bot.until("all but two to be turned away", |_| unfinished().count() <= 2).await;
    for who in [BOB, ANN] {
        assert_has(&ask(&bot, who, "roll", "d1+41").await.content, "🎲 **42**");
    }
    assert_eq!(unfinished().count(), 2);

    assert!(bot.stop("TERM").await.success());
    let mut replies = Vec::new();
    for line in flood {
        replies.push(bot.finish(line).await);
    }
    let privately = |words| replies.iter().filter(|reply| reply.private && reply.content.contains(words)).count();
    assert_eq!(privately("still busy with your earlier lines"), 18);
    assert!(privately("I am shutting down") > 0);
}

#[tokio::test]
async fn an_answer_is_reused_only_for_the_same_line_and_presets() {
    let mut bot = Bot::stopped().await;
    bot.settings.push(("RUST_LOG", "dicewise=debug".to_owned()));
    bot.launch().await;
    let (reused, stranger) = (|| bot.log().matches("answered from the cache").count(), Who::member(21, 200));
    let (first, second) = (ask(&bot, ANN, "odds", "3d6").await, ask(&bot, stranger, "odds", "3d6").await);
    assert!(first.content == second.content && first.files[0].bytes == second.files[0].bytes);
    assert_eq!(reused(), 1);

    save(&bot, ANN, "a", "d4").await;
    assert_has(&ask(&bot, ANN, "odds", "$a").await.content, "**2.5**");
    assert_has(&ask(&bot, stranger, "odds", "$a").await.content, "There is no preset");
    assert_has(&ask(&bot, BOB, "odds", "$a").await.content, "**2.5**");
    save(&bot, ANN, "a", "d8").await;
    assert_has(&ask(&bot, BOB, "odds", "$a").await.content, "**4.5**");
    assert_ne!(ask(&bot, ANN, "roll", "20d100").await.content, ask(&bot, ANN, "roll", "20d100").await.content);
    assert_eq!(reused(), 2);
}

#[tokio::test]
async fn a_heavy_check_of_presets_needs_a_place_in_the_heavy_lane() {
    let bot = Bot::start().await;
    save(&bot, ANN, "base", "d6").await;
    let entries: Vec<_> = (0..10).map(|n| json!({"name": format!("p{n}"), "line": "$base/(d300*d300)"})).collect();
    let file = json!({"format": "dicewise-presets", "version": 1, "presets": entries});
    let import = json!({"file": bot.upload(file.to_string().as_bytes())});
    assert_has(&bot.slash(ANN, "preset import", import.clone()).await.content, "Imported 10 presets");

    let flood: Vec<_> =
        (0..3).map(|n| bot.send_slash(ANN, "odds", json!({"dice": format!("{HEAVY} # {n}")}))).collect();
    bot.until("her share to be used up", |_| flood.iter().any(|line| line.borrow().finished.is_some())).await;
    assert_has(&bot.slash(ANN, "preset import", import).await.content, "still busy with your earlier lines");
    // Changing it means checking the ten that use it.
    assert_has(&save(&bot, ANN, "base", "d8").await.content, "still busy with your earlier lines");
    assert_has(&ask(&bot, ANN, "odds", "$base").await.content, "**3.5**");
    let light = json!({"name": "light", "dice": "d6", "personal": true});
    assert_has(&bot.slash(ANN, "preset save", light).await.content, "Saved");
}
