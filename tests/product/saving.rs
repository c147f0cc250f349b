//! The Save button.

use serde_json::json;

use crate::stand_in::{Bot, Exchange, Message, Who};
use crate::{ANN, BOB, MANAGER, ask, ask_in_private, assert_has, longest_line, restart};

async fn save_as(bot: &Bot, who: Who, message: &Message, name: &str) -> Exchange {
    let modal = bot.open(who, message, "Save").await;
    assert_eq!(modal.texts(), [""], "it asks only for a name");
    bot.submit(&modal, &[name]).await
}

#[tokio::test]
async fn every_kind_of_answer_is_saved_after_a_restart() {
    let mut bot = Bot::start().await;
    let comparison = json!({"a": "xwing 2 dice; xwing 3 dice # best", "target": "2 dice"});
    let answers = [
        (ask(&bot, ANN, "odds", "3 red 2 blue").await, "armada 1.5 3 red, 2 blue".to_owned()),
        (ask(&bot, ANN, "odds", "1..3d6").await, "1..3d6".to_owned()),
        (ask(&bot, ANN, "advise", "xwing 3 dice, lock").await, "xwing 2e 3 dice, lock".to_owned()),
        (ask(&bot, ANN, "odds", "d6 # `a` **b** @everyone").await, "d6 # `a` **b** @everyone".to_owned()),
        (ask(&bot, ANN, "roll", "heroscape 3 attack vs 2 defence").await, "heroscape 3 attack vs 2 defence".to_owned()),
        (ask(&bot, ANN, "odds", &longest_line()).await, longest_line()),
        (bot.slash(ANN, "compare", comparison).await, "xwing 2e 3 dice vs 2 dice # best".to_owned()),
        (bot.slash(ANN, "compare", json!({"a": "1..2d6; 1..2d8"})).await, "1..2d8".to_owned()),
    ];
    let open = bot.open(BOB, &answers[0].0, "Save").await;
    restart(&mut bot).await;
    assert_has(&bot.submit(&open, &["$Pool"]).await.content, "Saved `$pool` in this server's presets");
    assert_has(&ask(&bot, ANN, "odds", "$pool vs brace").await.content, "3 red, 2 blue vs brace`");

    for (answer, line) in &answers {
        let saved = save_as(&bot, BOB, answer, "it").await;
        assert!(saved.id != answer.id && !saved.private, "{}", saved.content);
        let file = bot.slash(ANN, "preset export", json!({})).await;
        let file: serde_json::Value = serde_json::from_slice(&file.files[0].bytes).unwrap();
        assert_eq!(file["presets"][0], json!({"name": "it", "line": line}));
    }
}

#[tokio::test]
async fn the_usual_rules_hold_and_a_refused_name_can_be_edited() {
    let bot = Bot::start().await;
    let answer = ask(&bot, ANN, "odds", "2d6").await;
    save_as(&bot, ANN, &answer, "pair").await;
    let taken = save_as(&bot, BOB, &*ask(&bot, ANN, "odds", "2d8").await, "pair").await;
    assert!(taken.private && taken.content.contains("belongs to another member"));

    let refused = save_as(&bot, BOB, &answer, "my `pair`").await;
    assert!(refused.private && refused.content.contains("cannot be a preset's name"));
    let modal = bot.open(BOB, &refused, "Edit").await;
    assert_eq!(modal.texts(), ["2d6", "my `pair`"]);
    assert_has(&bot.submit(&modal, &["2d6", "mine"]).await.content, "Saved `$mine` in this server's presets");

    bot.slash(MANAGER, "preset lock", json!({})).await;
    assert_has(&save_as(&bot, BOB, &answer, "other").await.content, "are locked");
    assert_has(&save_as(&bot, MANAGER, &answer, "other").await.content, "Saved");
}

#[tokio::test]
async fn a_private_answer_makes_a_personal_preset() {
    let bot = Bot::start().await;
    let modal = bot.open(ANN, &*ask_in_private(&bot, ANN, "odds", "2d6").await, "Save").await;
    assert_eq!(modal.title(), "Save the line for yourself");
    let saved = bot.submit(&modal, &["secret"]).await;
    assert!(saved.private && saved.content.contains("your personal presets"));
    assert_has(&ask(&bot, BOB, "odds", "$secret").await.content, "There is no preset");
}
