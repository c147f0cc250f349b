//! Starting, losing the gateway, stopping and starting again.

use serde_json::json;

use super::stand_in::{Bot, Cut, TOKEN};
use super::{ANN, ask, assert_has, save};

/// The one line with which the bot refuses to start.
async fn failure_to_start(bot: &mut Bot, setting: &'static str, value: &str) -> String {
    bot.settings = vec![(setting, value.to_owned())];
    let output = tokio::process::Command::from(bot.command()).output().await.unwrap();
    let message = String::from_utf8(output.stderr).unwrap();
    assert_eq!((output.status.code(), message.lines().count()), (Some(1), 1), "{message}");
    message
}

#[tokio::test]
async fn a_bad_setting_gives_one_sentence() {
    let mut bot = Bot::stopped().await;
    assert_has(&failure_to_start(&mut bot, "DISCORD_TOKEN", "").await, "DISCORD_TOKEN is not set");
    assert_has(&failure_to_start(&mut bot, "DISCORD_TOKEN", "wrong").await, "Discord rejected DISCORD_TOKEN");
    assert_has(&failure_to_start(&mut bot, "DISCORD_TOKEN", "two words").await, "DISCORD_TOKEN holds a space");
    assert_has(
        &failure_to_start(&mut bot, "DATABASE_URL", "sqlite://nowhere/x.db").await,
        "nowhere/x.db cannot be opened",
    );
    assert_has(&failure_to_start(&mut bot, "DATABASE_URL", "postgres://db").await, "set DATABASE_URL to sqlite://PATH");
    assert_has(&failure_to_start(&mut bot, "DISCORD_API_BASE", "127.0.0.1:1").await, "is not a web address");
    assert_has(&failure_to_start(&mut bot, "HEALTH_ADDRESS", "8080").await, "write it as in 127.0.0.1:8080");
    let taken = bot.base().replace("http://", "");
    assert_has(&failure_to_start(&mut bot, "HEALTH_ADDRESS", &taken).await, "set HEALTH_ADDRESS to a free port");
    assert!(bot.state().handshakes.is_empty());
}

#[tokio::test]
async fn commands_install_on_servers_and_users() {
    let bot = Bot::start().await;
    assert_has(&bot.log(), "/oauth2/authorize?client_id=1000&scope=bot");
    let commands = bot.state().commands.clone();
    assert!(!commands.is_empty());
    assert!(
        commands
            .iter()
            .all(|command| command["integration_types"] == json!([0, 1]) && command["contexts"] == json!([0, 1, 2]))
    );
}

#[tokio::test]
async fn a_command_sent_while_the_gateway_is_down_is_answered() {
    let bot = Bot::start().await;
    for how in [Cut::Close(4000), Cut::Abruptly] {
        bot.state().cut(how);
        assert_has(&ask(&bot, ANN, "odds", "2d6").await.content, "**7**");
        assert_eq!(bot.state().handshakes.last().unwrap().0, "resume");
    }
    bot.state().cut(Cut::InvalidSession);
    bot.until("a new session", |state| state.is_connected()).await;
    assert_has(&ask(&bot, ANN, "odds", "2d6").await.content, "**7**");
}

#[tokio::test]
async fn presets_and_buttons_outlive_a_restart() {
    let mut bot = Bot::start().await;
    save(&bot, ANN, "kept", "d4").await;
    save(&bot, ANN, "gone", "d1+41").await;
    let odds = ask(&bot, ANN, "odds", "$gone").await;
    bot.slash(ANN, "preset delete", json!({"name": "gone"})).await;
    assert!(bot.stop("TERM").await.success());
    bot.launch().await;
    assert_has(&ask(&bot, ANN, "odds", "kept").await.content, "**2.5**");
    assert_has(&bot.click(ANN, &odds, "Roll it").await.content, "🎲 **42**");
}

#[tokio::test]
async fn the_token_stays_out_of_the_most_talkative_log() {
    let mut bot = Bot::stopped().await;
    bot.settings.push(("RUST_LOG", "trace".to_owned()));
    bot.launch().await;
    bot.state().cut(Cut::Abruptly);
    bot.state().faults.push_back(("callback", 500));
    ask(&bot, ANN, "roll", "d6").await;
    // serenity logs whatever it cannot read, so this puts the token in the logger's hands for certain.
    bot.state().garble(&format!("an echo of {TOKEN}"));
    bot.until_logged("an echo of").await;
    bot.stop("TERM").await;
    let log = bot.log();
    assert!(log.contains("an echo of [token]") && !log.contains(TOKEN));
}
