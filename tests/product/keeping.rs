//! Nothing that a player stored is lost by accident, and nothing that they deleted lingers.

use serde_json::{Value, json};
use sqlx::Connection;

use super::armies::{FLEET, ROSTER, upload};
use super::stand_in::{Bot, Message};
use super::{ANN, BOB, ask, ask_in_private, assert_has, restart, save};

fn untitled(pilot: &str) -> String {
    json!({"pilots": [{"id": pilot}]}).to_string()
}

#[tokio::test]
async fn another_list_gets_a_fresh_name_and_a_replaced_one_comes_back() {
    let bot = Bot::start().await;
    let long = |ending: &str| FLEET.replace("Picket", &format!("The long patrol of the outer marches {ending}"));
    for (first, second) in [(untitled("academypilot"), untitled("bluesquadronescort")), (long("one"), long("two"))] {
        upload(&bot, ANN, &first, false).await;
        let imported = upload(&bot, ANN, &second, false).await;
        assert!(imported.content.starts_with("Imported") && imported.content.contains("-2`"), "{}", imported.content);
    }
    let replaced =
        upload(&bot, ANN, &long("two").replace("Turbolaser Reroute Circuits", "Enhanced Armament"), false).await;
    assert!(replaced.content.starts_with("Replaced") && replaced.content.contains("-2`"), "{}", replaced.content);
    assert_has(&String::from_utf8_lossy(&replaced.files[0].bytes), "Turbolaser Reroute Circuits");
}

/// A list of ours whose units have `notes` short things that are not applied.
fn wordy_list(name: &str, notes: usize) -> String {
    let unit = |number: u32| json!({"name": "a", "handle": format!("u{number}"), "ignored": vec!["a"; notes]});
    let army = json!({"name": name, "game": "40k 10e", "units": Vec::from_iter((0..100).map(unit))});
    json!({"format": "dicewise-armies", "version": 1, "armies": [army]}).to_string()
}

#[tokio::test]
async fn the_last_copy_of_large_lists_imports_again() {
    let bot = Bot::start().await;
    for number in 0..12 {
        assert_has(&upload(&bot, ANN, &wordy_list(&format!("l{number}"), 500), false).await.content, "Imported");
    }
    let before = bot.slash(ANN, "army list", json!({})).await;
    for file in &bot.slash(ANN, "preset forget", json!({})).await.files {
        assert_has(&bot.slash(ANN, "army import", json!({"file": bot.upload(&file.bytes)})).await.content, "Imported");
    }
    assert_eq!(bot.slash(ANN, "army list", json!({})).await.content, before.content);
}

#[tokio::test]
async fn two_adjustments_at_once_are_both_kept() {
    let bot = Bot::start().await;
    upload(&bot, ANN, ROSTER, false).await;
    let mut other_program = bot.open_database().await;
    let lock = other_program.begin_with("BEGIN IMMEDIATE").await.unwrap();
    let sent = ["reroll hits", "lethal hits"]
        .map(|words| bot.send_slash(ANN, "army adjust", json!({"unit": "lanterns", "words": words})));
    bot.until("both to wait", |_| sent.iter().all(|exchange| exchange.borrow().deferred)).await;
    lock.rollback().await.unwrap();
    for exchange in sent {
        assert_has(&bot.finish(exchange).await.content, "is adjusted");
    }
    let shown = bot.slash(ANN, "army show", json!({"name": "dawn-patrol"})).await;
    assert!(shown.content.contains("reroll hits") && shown.content.contains("lethal hits"), "{}", shown.content);
}

#[tokio::test]
async fn forgetting_does_not_hide_private_tries_from_reveal() {
    let bot = Bot::start().await;
    for _ in 0..3 {
        ask_in_private(&bot, ANN, "roll", "d6").await;
    }
    bot.slash(ANN, "preset forget", json!({})).await;
    let lucky = ask_in_private(&bot, ANN, "roll", "d6").await;
    assert_has(&bot.click(ANN, &lucky, "Reveal").await.content, "Their other private rolls: no longer known");
    let other = ask_in_private(&bot, BOB, "roll", "d6").await;
    assert_has(&bot.click(BOB, &other, "Reveal").await.content, "Their other private rolls: 0 in the");
}

#[tokio::test]
async fn deleted_text_leaves_the_files_while_the_bot_runs() {
    let mut bot = Bot::start().await;
    save(&bot, ANN, "a", "d6 # quiet-words").await;
    upload(&bot, ANN, ROSTER, false).await;
    restart(&mut bot).await;
    let on_disk = |words: &str| {
        let files = ["db", "db-wal"].map(|ending| std::fs::read(bot.database().with_extension(ending)));
        files.into_iter().flatten().any(|bytes| String::from_utf8_lossy(&bytes).contains(words))
    };
    for (command, name, words) in [("preset delete", "a", "quiet-words"), ("army delete", "dawn-patrol", "Sun gun")] {
        assert!(on_disk(words));
        bot.slash(ANN, command, json!({"name": name})).await;
        assert!(!on_disk(words), "{words}");
    }
}

#[tokio::test]
async fn a_members_list_is_within_reach_beside_the_servers_of_that_name() {
    let bot = Bot::start().await;
    upload(&bot, BOB, ROSTER, true).await;
    let own = upload(&bot, ANN, &ROSTER.replace(">7<", ">9<"), false).await;
    assert_has(&own.content, "so here yours is `my-dawn-patrol`");
    assert_has(&ask(&bot, ANN, "odds", "$my-dawn-patrol.lantern vs T4").await.content, "5.56");
    assert_has(&ask(&bot, ANN, "odds", "$dawn-patrol.lantern vs T4").await.content, "4.44");
}

#[tokio::test]
async fn finished_rolls_do_not_push_out_one_that_waits() {
    let bot = Bot::start().await;
    let line = "armada red blank, reroll 1";
    let waiting = ask(&bot, ANN, "roll", line).await;
    let age = sqlx::query("UPDATE live_rolls SET touched_at = touched_at - 60");
    age.execute(&mut bot.open_database().await).await.unwrap();
    for _ in 0..51 {
        bot.click(ANN, &*ask(&bot, ANN, "roll", line).await, "Keep").await;
    }
    assert_has(&bot.click(ANN, &waiting, "Keep").await.content, "🎲 **0 damage");
}

#[tokio::test]
async fn a_control_that_no_longer_fits_plays_no_move() {
    let bot = Bot::start().await;
    let waiting = ask(&bot, ANN, "roll", "armada red blank, reroll 1").await;
    let changed = |old: &str, new: &str| {
        Message::restored(&serde_json::from_str::<Value>(&waiting.saved().to_string().replace(old, new)).unwrap())
    };
    let refused = bot.select(ANN, &changed("Reroll 1 red blank (reroll 1)", "Add a die"), "Add a die").await;
    assert!(refused.private && refused.content.contains("no longer fits"), "{}", refused.content);

    let save = waiting.controls().into_iter().find(|it| it["label"] == "Save").unwrap()["custom_id"].to_string();
    let refused = bot.click(ANN, &changed(&format!("\"custom_id\":{save}"), "\"custom_id\":\"reveal\""), "Save").await;
    assert!(refused.private && refused.content.contains("cannot read this button"), "{}", refused.content);
    assert_has(&bot.click(ANN, &waiting, "Keep").await.content, "🎲 **0 damage");
}
