//! Registering the commands, when Discord will not simply take them.

use serde_json::json;

use super::stand_in::Bot;
use super::{ANN, ask, assert_has};

const TICK_BOTH: &str = "Under Installation in the developer portal, tick both User Install and Guild Install";

#[tokio::test]
async fn without_user_install_the_operator_is_told_what_to_tick() {
    let bot = Bot::stopped().await;
    bot.state().user_install_is_off = true;
    let message = bot.verb(&[]).await.unwrap_err();
    assert_has(&message, "Discord refused to register the commands, saying: Invalid Form Body.");
    assert_has(&message, TICK_BOTH);
}

#[tokio::test]
async fn an_entry_point_command_is_kept_and_other_old_ones_are_not() {
    let mut bot = Bot::stopped().await;
    let launch = json!({"id": "7", "type": 4, "name": "launch", "description": "Launch it", "handler": 2});
    bot.state().commands = vec![json!({"id": "8", "type": 1, "name": "old", "description": "Gone"}), launch.clone()];
    bot.launch().await;
    assert!(bot.state().commands.contains(&launch));
    assert!(bot.state().commands.iter().all(|command| command["name"] != "old"));
    assert_has(&ask(&bot, ANN, "roll", "d1+41").await.content, "🎲 **42**");
}

#[tokio::test]
async fn a_team_that_serenity_cannot_read_is_no_obstacle() {
    let mut bot = Bot::stopped().await;
    let user = json!({"id": "1", "username": "owner"});
    let without_permissions = json!({"membership_state": 2, "team_id": "2", "user": user, "role": "admin"});
    bot.state().team = json!({"id": "2", "name": "A team", "owner_user_id": "1", "members": [without_permissions]});
    bot.launch().await;
    assert_has(&ask(&bot, ANN, "roll", "d1+41").await.content, "🎲 **42**");
}

/// A bot that is connected, though Discord answers its every registration with `status`.
async fn unregistered(status: u16) -> Bot {
    let mut bot = Bot::stopped().await;
    bot.state().faults.extend([("commands", status); 1_000]);
    bot.launch().await;
    assert!(bot.state().commands.is_empty());
    assert_has(&bot.log(), "the commands are not registered yet");
    bot
}

#[tokio::test]
async fn a_busy_discord_is_asked_again_while_the_bot_runs() {
    let recovers_from = async |status| {
        let bot = unregistered(status).await;
        bot.state().faults.clear();
        bot.until_logged("the commands are registered").await;
        assert_has(&ask(&bot, ANN, "roll", "d1+41").await.content, "🎲 **42**");
    };
    let refused_later = async {
        let mut bot = unregistered(503).await;
        bot.state().user_install_is_off = true;
        bot.state().faults.clear();
        assert_eq!(bot.exit().await.code(), Some(1));
        assert_has(&bot.log(), TICK_BOTH);
    };
    tokio::join!(recovers_from(429), recovers_from(503), refused_later);
}
