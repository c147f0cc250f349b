//! Dice as emojis, short answers, and maps of advice.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use crate::stand_in::Bot;
use crate::{ANN, BOB, ask, assert_has};

const READY: &str = "the pictures of dice are ready";

#[tokio::test]
async fn missing_dice_are_uploaded_and_then_shown_in_rolls_and_on_buttons() {
    let mut bot = Bot::stopped().await;
    bot.state().emojis = Some(BTreeMap::from([("red_blank".to_owned(), "42".to_owned())]));
    bot.launch().await;
    bot.until_logged(READY).await;
    let waiting = ask(&bot, ANN, "roll", "armada red blank, blue hit, reroll 1").await;
    assert_has(&waiting.content, "Attack: <:red_blank:42><:blue_hit:");
    assert_eq!(waiting.controls()[0]["emoji"]["id"], "42");
    let rerolled = bot.click(ANN, &waiting, "Best move").await;
    let faded = bot.state().emojis.as_ref().unwrap()["red_blank_out"].clone();
    assert_has(&rerolled.content, &format!("<:red_blank_out:{faded}>↻<:red_"));

    let crowd = ask(&bot, ANN, "roll", "40k A200 BS3+ S4 vs T4 Sv3+").await;
    assert!(!crowd.content.contains("<:") && crowd.content.contains(" ×"), "{}", crowd.content);

    let uploaded = bot.state().emojis.clone();
    crate::restart(&mut bot).await;
    bot.until("the second listing", |_| bot.log().matches(READY).count() == 2).await;
    assert_has(&ask(&bot, ANN, "roll", "armada red blank").await.content, "<:red_blank:42>");
    assert_eq!(bot.state().emojis, uploaded);
}

#[tokio::test]
async fn dice_are_words_where_discord_will_not_take_their_pictures() {
    let mut bot = Bot::start().await;
    bot.until_logged("shown as words").await;
    let line = "armada red blank, reroll 1";
    assert_has(&ask(&bot, ANN, "roll", line).await.content, "Attack: red blank");

    bot.state().emojis = Some(BTreeMap::new());
    crate::restart(&mut bot).await;
    bot.until_logged(READY).await;
    bot.state().blocked = Some(("<:", 50_035));
    let waiting = ask(&bot, ANN, "roll", line).await;
    assert_has(&waiting.content, "Attack: red blank");
    assert!(!Value::from(waiting.controls()).to_string().contains("emoji"));
}

#[tokio::test]
async fn an_answer_is_short_and_the_rest_is_under_details() {
    let bot = Bot::start().await;
    assert_eq!(ask(&bot, ANN, "roll", "d20+5").await.content.lines().count(), 3);
    for (line, shown) in [
        ("40k A10 BS3+ S5 AP-1 D2 vs T4 Sv3+ W2, 5 models", "**2.21** models slain on average"),
        ("armada 3 red, 2 blue, leading shots, cf dial vs brace, evade, shields 2, hull 5", "at medium range"),
        ("40k A2 BS3+ S9 AP-4, damage d6, melta 2 vs T9 Sv3+ W10", "assumes half range"),
    ] {
        let odds = ask(&bot, ANN, "odds", line).await;
        assert_has(&odds.content, shown);
        assert!(odds.content.chars().count() <= 400 && odds.files.len() == 1, "{}", odds.content);
        assert_eq!(odds.buttons(), ["Roll it", "What helps", "Details", "Save", "Edit"]);
        let details = bot.click(BOB, &odds, "Details").await;
        assert!(details.private && details.id != odds.id && details.content.contains(" · median "));
    }
}

#[tokio::test]
async fn advice_over_ranges_maps_the_best_first_move() {
    let bot = Bot::start().await;
    let map = ask(&bot, ANN, "advise", "warmachine mat 6, pow 14, focus 3 vs def 10..18, arm 14..22").await;
    assert_has(&map.content, "A: Roll the attack unboosted");
    assert_has(&map.content, ": Boost the attack roll");
    assert_has(&map.files[0].alt, "Best first move");
}

#[tokio::test]
async fn uploads_go_on_after_discord_has_put_them_off() {
    let mut bot = Bot::stopped().await;
    bot.state().emojis = Some(BTreeMap::new());
    bot.state().faults.extend([("emojis", 429); 10]);
    bot.launch().await;
    bot.until_logged(READY).await;
    assert_has(&ask(&bot, ANN, "roll", "armada red blank").await.content, "<:red_blank:");
}

#[tokio::test]
async fn a_name_that_a_chart_cannot_draw_is_in_a_key() {
    let bot = Bot::start().await;
    let ranking = bot.slash(ANN, "compare", json!({"a": "d6 # 赤い艦隊", "b": "d8 # הצי הכחול"})).await;
    let key = ranking.embeds.last().unwrap();
    assert!(key.starts_with("In the picture: [1] ") && key.contains("赤い艦隊") && key.contains("הצי הכחול"), "{key}");
    assert!(ask(&bot, ANN, "odds", "d6 # Флот").await.embeds.is_empty());
}
