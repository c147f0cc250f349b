//! A gateway that stalls, or closes the connection for a reason.

use super::stand_in::{Bot, Cut, Stall};
use super::{ANN, ask, assert_has};

async fn assert_answers(bot: &Bot) {
    assert_has(&ask(bot, ANN, "roll", "d1+41").await.content, "🎲 **42**");
}

fn handshakes(bot: &Bot) -> Vec<&'static str> {
    bot.state().handshakes.iter().map(|(kind, _)| *kind).collect()
}

#[tokio::test]
async fn a_stalled_handshake_is_tried_again_wherever_it_stops() {
    let at_the_start = async |stall| {
        let mut bot = Bot::stopped().await;
        bot.state().stalls.push_back(stall);
        bot.launch().await;
        assert_answers(&bot).await;
        assert_eq!(bot.state().connections, ["/gateway", "/gateway"], "{stall:?}");
        assert_has(&bot.log(), "the gateway did not finish its handshake in 10s");
    };
    let on_resuming = async |stall| {
        let bot = Bot::start().await;
        bot.state().stalls.push_back(stall);
        bot.state().cut(Cut::Close(4000));
        bot.until("a new session", |state| state.is_connected()).await;
        assert_answers(&bot).await;
        assert_eq!(bot.state().connections, ["/gateway", "/resume", "/gateway"], "{stall:?}");
        assert_has(&bot.log(), "the gateway did not finish its handshake in 10s");
    };
    // Each waits ten seconds, so they wait together.
    tokio::join!(
        at_the_start(Stall::NoUpgrade),
        at_the_start(Stall::Mute),
        at_the_start(Stall::NoSession),
        on_resuming(Stall::NoUpgrade),
        on_resuming(Stall::Mute),
        on_resuming(Stall::NoSession),
    );
}

#[tokio::test]
async fn a_close_that_serenity_overlooks_brings_a_new_session_even_on_one_thread() {
    let after = async |cut, logged| {
        let mut bot = Bot::stopped().await;
        bot.settings.push(("TOKIO_WORKER_THREADS", "1".to_owned()));
        bot.launch().await;
        bot.state().cut(cut);
        bot.until("a new session", |state| state.is_connected()).await;
        assert_answers(&bot).await;
        assert_eq!(handshakes(&bot), ["identify", "identify"]);
        assert_has(&bot.log(), logged);
        assert!(!bot.log().contains("heartbeat"), "it noticed only at the next heartbeat");
    };
    tokio::join!(
        after(Cut::Close(4003), "closed the connection with code 4003; opening a new session"),
        after(Cut::Wordlessly, "the session ended and cannot be resumed; opening a new session"),
    );
}

#[tokio::test]
async fn a_close_that_must_not_be_retried_stops_the_bot_with_its_cause() {
    for (code, cause) in [
        (4004, "rejected DISCORD_TOKEN"),
        (4010, "rejected a shard as invalid"),
        (4011, "requires more shards"),
        (4012, "no longer takes this version"),
        (4013, "intents as invalid"),
        (4014, "does not allow the bot's intents"),
    ] {
        let mut bot = Bot::stopped().await;
        bot.settings.push(("RUST_LOG", "off".to_owned()));
        bot.launch().await;
        bot.state().cut(Cut::Close(code));
        assert_eq!(bot.exit().await.code(), Some(1));
        assert_has(&bot.log(), cause);
        assert_has(&bot.log(), &format!("(close code {code})"));
        assert_eq!(bot.state().connections, ["/gateway"]);
    }
}

#[tokio::test]
async fn a_session_is_resumed_at_its_own_address_and_logged_off_at_a_stop() {
    let mut bot = Bot::start().await;
    for cut in [Cut::Close(4000), Cut::Abruptly] {
        bot.state().cut(cut);
        assert_answers(&bot).await;
    }
    assert_eq!(bot.state().connections, ["/gateway", "/resume", "/resume"]);
    assert_eq!(handshakes(&bot), ["identify", "resume", "resume"]);
    assert!(bot.stop("TERM").await.success());
    bot.until("the bot to log off", |state| state.closed_by_bot == Some(1000)).await;
}
