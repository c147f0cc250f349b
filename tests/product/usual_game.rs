//! A server's usual game, for lines that fit several.

use serde_json::json;

use crate::stand_in::{Bot, Exchange, Who};
use crate::{ANN, BOB, MANAGER, ask, assert_has, restart, save};

/// It fits X-Wing first, and HeroScape too.
const EITHER: &str = "3 attack vs 2 defence";

async fn set_game(bot: &Bot, who: Who, game: &str) -> Exchange {
    bot.slash(who, "settings", json!({"game": game})).await
}

#[tokio::test]
async fn a_manager_sets_it_and_takes_it_away() {
    let mut bot = Bot::start().await;
    assert_has(&set_game(&bot, ANN, "heroscape").await.content, "takes the Manage Server permission");
    assert_has(&set_game(&bot, MANAGER, "chess").await.content, "`chess` is not a game.");
    assert_has(&set_game(&bot, MANAGER, "heroscape 3 attack").await.content, "is not a game.");
    assert_has(&ask(&bot, ANN, "odds", EITHER).await.content, "-# X-Wing");

    assert_eq!(bot.autocomplete(MANAGER, "settings", "game", "Hero").await, ["heroscape"]);
    set_game(&bot, MANAGER, "HeroScape").await;
    bot.slash(MANAGER, "settings", json!({"reveal": false})).await;
    restart(&mut bot).await;
    assert_has(&bot.slash(ANN, "settings", json!({})).await.content, "where a line fits several: HeroScape");
    assert_has(&ask(&bot, ANN, "odds", EITHER).await.content, "-# HeroScape");

    for none in ["none", "dice"] {
        assert_has(&set_game(&bot, MANAGER, "40k 10e").await.content, "`40k 10e`");
        assert_has(&set_game(&bot, MANAGER, none).await.content, "where a line fits several: none");
        assert_has(&ask(&bot, ANN, "odds", EITHER).await.content, "-# X-Wing");
    }
    for name in bot.autocomplete(MANAGER, "settings", "game", "").await {
        assert_has(&set_game(&bot, MANAGER, &name).await.content, "This server's settings");
    }
}

#[tokio::test]
async fn it_holds_for_every_verb_on_its_own_server() {
    let bot = Bot::start().await;
    set_game(&bot, MANAGER, "heroscape").await;
    for verb in ["odds", "advise", "roll"] {
        assert_has(&ask(&bot, ANN, verb, EITHER).await.content, "-# HeroScape");
    }
    let ranking = bot.slash(ANN, "compare", json!({"a": EITHER, "b": "4 attack vs 2 defence"})).await;
    assert_eq!(ranking.content.matches("-# HeroScape").count(), 2, "{}", ranking.content);
    let suggested = bot.autocomplete(ANN, "odds", "dice", "3 attack vs 2 defence, hei").await;
    assert!(suggested.iter().any(|line| line.ends_with("height")), "{suggested:?}");
    let examples = bot.autocomplete(BOB, "odds", "dice", "").await;
    assert!(examples[0].starts_with("heroscape "), "{examples:?}");
    let in_terminal = bot.verb(&["odds", EITHER, "--server", &ANN.server.unwrap().to_string()]).await.unwrap();
    assert_has(&in_terminal, "\nHeroScape: ");

    for (who, line, game) in [
        (Who::member(ANN.user, 200), EITHER, "-# X-Wing"),
        (ANN, "xwing 3 attack vs 2 defence", "-# X-Wing"),
        (ANN, "A1 BS3+ S4 vs T4", "-# 40k"),
        (ANN, "3d6 vs 2d6", "-# Plain dice"),
    ] {
        assert_has(&ask(&bot, who, "odds", line).await.content, game);
    }
}

#[tokio::test]
async fn a_change_leaves_presets_and_earlier_answers_as_they_were() {
    let bot = Bot::start().await;
    let compare = async || bot.slash(ANN, "compare", json!({"a": EITHER, "b": "4 attack vs 2 defence"})).await;
    let before = compare().await;
    set_game(&bot, MANAGER, "heroscape").await;
    let (during, odds) = (compare().await, ask(&bot, ANN, "odds", EITHER).await);
    save(&bot, ANN, "strike", EITHER).await;
    assert_has(&bot.click(BOB, &before, "Details").await.content, "-# X-Wing");

    set_game(&bot, MANAGER, "xwing").await;
    for (message, button) in [(&during, "Details"), (&odds, "Details"), (&odds, "Roll it")] {
        assert_has(&bot.click(BOB, message, button).await.content, "-# HeroScape");
    }
    assert_has(&ask(&bot, ANN, "odds", "$strike").await.content, "-# HeroScape");
    bot.submit(&bot.open(ANN, &during, "Save").await, &["best"]).await;
    assert_has(&ask(&bot, ANN, "odds", "$best").await.content, "-# HeroScape: 4 attack dice");
    let lines = format!("{EITHER}\n5 attack vs 2 defence");
    let edited = bot.submit(&bot.open(ANN, &during, "Edit").await, &[&lines, ""]).await;
    assert_has(&edited.content, "-# HeroScape: 5 attack dice");
}
