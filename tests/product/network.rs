//! A Discord that fails, and the health check that tells of it.

use std::time::{Duration, Instant};

use serde_json::json;

use super::stand_in::{Bot, Cut, Exchange, Who};
use super::{ANN, BOB, ask, assert_has, deferred_save, save};

/// Starts a bot whose health check takes any free port, and points later verbs at that port.
async fn launch_with_health_check(bot: &mut Bot) {
    bot.settings = vec![("HEALTH_ADDRESS", "127.0.0.1:0".to_owned())];
    bot.launch().await;
    let log = bot.log();
    let address = log.lines().find_map(|line| line.split_once("the health check is at http://")).unwrap().1;
    bot.settings = vec![("HEALTH_ADDRESS", address.to_owned())];
}

/// What `dicewise health` says once it agrees with `healthy`.
async fn health_when(bot: &Bot, healthy: bool) -> String {
    for _ in 0..600 {
        match bot.verb(&["health"]).await {
            report if report.is_ok() == healthy => return report.unwrap_or_else(|report| report),
            _ => tokio::time::sleep(Duration::from_millis(100)).await,
        }
    }
    panic!("the health check never said {healthy}");
}

/// A deferred save, for whose later requests `faults` are in force.
async fn save_through_faults(bot: &Bot, who: Who, line: &str, faults: &[(&'static str, u16)]) -> Exchange {
    deferred_save(bot, who, json!({"name": "a", "dice": line}), async || bot.state().faults.extend(faults)).await
}

#[tokio::test]
async fn rate_limits_and_server_errors_are_tried_again() {
    let mut bot = Bot::stopped().await;
    bot.state().faults.extend([("gateway/bot", 503), ("commands", 429)]);
    bot.launch().await;
    bot.state().faults.extend([("callback", 429), ("callback", 500)]);
    assert_has(&ask(&bot, ANN, "roll", "d1+41").await.content, "🎲 **42**");

    bot.state().lost_receipts = 1;
    assert_has(&save_through_faults(&bot, ANN, "d4", &[("@original", 502), ("@original", 429)]).await.content, "Saved");
    let refused = save_through_faults(&bot, BOB, "d6", &[("@original", 500), ("webhooks", 429)]).await;
    assert!(refused.content.contains("another member") && refused.private && refused.original.is_none());
    assert!(bot.state().faults.is_empty());
}

#[tokio::test]
async fn an_expired_interaction_is_dropped_and_the_next_is_answered() {
    let bot = Bot::start().await;
    bot.state().faults.push_back(("callback", 404));
    let expired = bot.send_slash(ANN, "roll", json!({"dice": "d6"}));
    bot.until_logged("could not reply").await;
    assert_has(&save(&bot, ANN, "a", "d6").await.content, "Saved");
    assert_eq!(expired.borrow().acknowledged, None, "a second attempt would have got through");
}

#[tokio::test]
async fn a_reply_that_keeps_failing_is_given_up_after_a_few_attempts() {
    let bot = Bot::start().await;
    bot.state().faults.extend([("callback", 503); 100]);
    let _lost = bot.send_slash(ANN, "roll", json!({"dice": "d6"}));
    bot.until_logged("could not reply").await;
    let attempts = 100 - std::mem::take(&mut bot.state().faults).len();
    assert!((2..=5).contains(&attempts), "{attempts}");
    assert_has(&ask(&bot, ANN, "roll", "d1+41").await.content, "🎲 **42**");
}

#[tokio::test]
async fn a_gateway_that_keeps_hanging_up_is_tried_ever_more_slowly() {
    let mut bot = Bot::stopped().await;
    assert_has(&bot.verb(&["health"]).await.unwrap_err(), "The health check is off");
    launch_with_health_check(&mut bot).await;
    assert_eq!(health_when(&bot, true).await, "Shards connected: 1 of 1.\n");

    bot.state().hanging_up = true;
    bot.state().cut(Cut::Close(4000));
    bot.until("five attempts to resume", |state| state.handshakes.len() > 5).await;
    assert_has(&bot.verb(&["health"]).await.unwrap_err(), "A shard is reconnecting.");
    bot.state().hanging_up = false;
    bot.until("the session to resume", |state| state.is_connected()).await;
    let times: Vec<Instant> = bot.state().handshakes.iter().map(|(_, time)| *time).collect();
    // The pauses after the fourth and the fifth are one second and two. A slow machine only adds to the whole.
    assert!(times[6] - times[3] >= Duration::from_secs(3), "{times:?}");
    assert_has(&ask(&bot, ANN, "roll", "d1+41").await.content, "🎲 **42**");

    bot.stop("KILL").await;
    assert_has(&bot.verb(&["health"]).await.unwrap_err(), "No bot answers at 127.0.0.1:");
}

#[tokio::test]
async fn each_shard_answers_its_own_servers_and_counts_towards_health() {
    let mut bot = Bot::stopped().await;
    bot.state().shards = 2;
    launch_with_health_check(&mut bot).await;
    assert_eq!(health_when(&bot, true).await, "Shards connected: 2 of 2.\n");
    let on_second_shard = Who::member(ANN.user, 1 << 22);
    for who in [ANN, on_second_shard] {
        assert_has(&ask(&bot, who, "roll", "d1+41").await.content, "🎲 **42**");
    }
    bot.state().hanging_up = true;
    bot.state().cut(Cut::InvalidSession);
    assert_eq!(health_when(&bot, false).await, "Shards connected: 1 of 2.\n");
    assert_has(&ask(&bot, on_second_shard, "roll", "d1+41").await.content, "🎲 **42**");
}

#[tokio::test]
async fn a_bot_with_no_sessions_left_waits_for_more() {
    let (mut bot, start, wait) = (Bot::stopped().await, Instant::now(), Duration::from_secs(1));
    bot.state().out_of_sessions = Some(wait);
    bot.launch().await;
    assert_has(&bot.log(), "sessions are used up");
    assert!(bot.state().handshakes[0].1 - start >= wait);
}

#[tokio::test]
async fn a_failed_download_is_named_as_the_cause() {
    let bot = Bot::start().await;
    let file = bot.upload(br#"{"format": "dicewise-presets", "version": 1, "presets": [{"name": "a", "line": "d6"}]}"#);
    for (status, cause) in [(404, "it is no longer there (HTTP 404)"), (503, "its server answered with HTTP 503")] {
        bot.state().faults.push_back(("uploads", status));
        let refusal = bot.slash(ANN, "preset import", json!({"file": file})).await;
        assert_has(&refusal.content, &format!("I could not fetch the file from Discord: {cause}."));
    }
    assert_has(&bot.slash(ANN, "preset import", json!({"file": file})).await.content, "Imported 1 preset");
}
