//! The Edit button.

use serde_json::json;

use crate::stand_in::{Bot, Exchange, Message, Who};
use crate::{ANN, BOB, ask, ask_in_private, assert_has, click_in_details, longest_line, restart};

async fn edit(bot: &Bot, who: Who, message: &Message, line: &str) -> Exchange {
    bot.submit(&bot.open(who, message, "Edit").await, &[line]).await
}

#[tokio::test]
async fn every_kind_of_answer_and_refusal_opens_its_line_after_a_restart() {
    let mut bot = Bot::start().await;
    let (odds, hidden) = (ask(&bot, ANN, "odds", "2D6").await, ask_in_private(&bot, ANN, "roll", "d8").await);
    let waiting = ask(&bot, ANN, "roll", "armada red blank, reroll 1").await;
    let messages = [
        (click_in_details(&bot, ANN, &odds, "At least").await, "2d6"),
        (click_in_details(&bot, ANN, &odds, "Table (CSV)").await, "2d6"),
        (bot.click(BOB, &odds, "Roll it").await, "2d6"),
        (bot.click(ANN, &hidden, "Reveal").await, "d8"),
        (bot.click(ANN, &waiting, "Keep").await, "armada 1.5 red blank, reroll 1"),
        (edit(&bot, BOB, &odds, "3d6").await, "3d6"),
        (ask(&bot, ANN, "odds", "1..3d6").await, "1..3d6"),
        (ask(&bot, ANN, "roll", "d20+5;2d6").await, "d20+5; 2d6"),
        (ask(&bot, ANN, "advise", "xwing 3 dice, lock").await, "xwing 2e 3 dice, lock"),
        (bot.slash(ANN, "dba", json!({"attack": "4", "target": "3"})).await, "dba 3.0 4 vs 3"),
        (bot.slash(ANN, "dba", json!({"attack": "4", "target": "%"})).await, "dba 4 vs %"),
        (ask(&bot, ANN, "odds", "2D0  +1").await, "2D0 +1"),
        (ask(&bot, ANN, "advise", "40k A10").await, "40k A10"),
        (ask(&bot, ANN, "roll", "1..2d6").await, "1..2d6"),
        (ask(&bot, ANN, "odds", " ").await, ""),
        (odds, "2d6"),
        (waiting, "armada 1.5 red blank, reroll 1"),
    ];
    restart(&mut bot).await;
    for (message, line) in &messages {
        assert_eq!(bot.open(ANN, message, "Edit").await.texts(), [*line], "{}", message.content);
    }
}

#[tokio::test]
async fn an_edit_replaces_ones_own_answer_and_nobody_elses() {
    let mut bot = Bot::start().await;
    let anns = ask(&bot, ANN, "odds", "2d6").await;
    let (own, others) = (bot.open(ANN, &anns, "Edit").await, bot.open(BOB, &anns, "Edit").await);
    restart(&mut bot).await;

    let edited = bot.submit(&own, &["3d6\nfor 10+"]).await;
    let fresh = ask(&bot, ANN, "odds", "3d6 for 10+").await;
    assert_eq!((&edited.id, &edited.content, edited.buttons()), (&anns.id, &fresh.content, fresh.buttons()));
    assert!(edited.files.len() == 1 && edited.files[0].bytes == fresh.files[0].bytes);

    let bobs = bot.submit(&others, &["4d6"]).await;
    assert!(bobs.id != anns.id && !bobs.private && bobs.content.starts_with("**14**"));
    assert_ne!(edit(&bot, ANN, &bobs, "5d6").await.id, bobs.id);
    assert_eq!(edit(&bot, BOB, &bobs, "5d6").await.id, bobs.id);

    let pressed = bot.click(BOB, &*ask(&bot, ANN, "odds", "d66").await, "d6*10+d6").await;
    assert_ne!(edit(&bot, ANN, &pressed, "d6").await.id, pressed.id);
    assert_eq!(edit(&bot, BOB, &pressed, "d6").await.id, pressed.id);
}

#[tokio::test]
async fn an_edit_keeps_its_verb_and_a_slow_one_still_lands() {
    let bot = Bot::start().await;
    let advice = edit(&bot, ANN, &*ask(&bot, ANN, "advise", "2d6").await, "xwing 3 dice, lock").await;
    assert_has(&advice.content, "**The plan**");
    let odds = ask(&bot, ANN, "odds", "2d6").await;
    let table = edit(&bot, ANN, &odds, "xwing 1..20x 1..4 dice, focus, lock vs 2 dice, evade").await;
    assert!(table.id == odds.id && table.files.len() == 2 && table.buttons() == ["Details", "Save", "Edit"]);
}

#[tokio::test]
async fn editing_a_roll_makes_a_new_one() {
    let bot = Bot::start().await;
    let roll = ask(&bot, ANN, "roll", "d20").await;
    let again = edit(&bot, ANN, &roll, "d1+6").await;
    assert_ne!(again.id, roll.id);
    let result = "🎲 **7** · d1+6: 1 → 7 · user\\_11 rolled · **attempt 2**";
    assert_eq!(again.content, format!("{result}\n-# Plain dice: the total of d1 plus 6.\n-# `d1+6`"));

    let waiting = ask(&bot, ANN, "roll", "armada red blank, reroll 1").await;
    assert_ne!(edit(&bot, ANN, &waiting, "armada black blank, reroll 1").await.id, waiting.id);
    assert_has(&bot.click(ANN, &waiting, "Keep").await.content, "red blank");
}

#[tokio::test]
async fn an_edit_is_as_private_as_its_command_and_a_refused_one_changes_nothing() {
    let bot = Bot::start().await;
    for command in ["odds", "advise", "roll"] {
        for (first, private) in [("d6", false), ("d0", false), ("d6", true), ("d0", true)] {
            let message = bot.slash(ANN, command, json!({"dice": first, "private": private})).await;
            let refused = edit(&bot, ANN, &message, "2d0").await;
            assert!(refused.private && refused.id != message.id);
            for from in [&message, &refused] {
                let answer = edit(&bot, ANN, from, "2d6").await;
                assert!(answer.private == private && answer.content.ends_with("`2d6`"), "/{command} {first} {private}");
            }
        }
    }
}

#[tokio::test]
async fn the_longest_lines_and_the_oddest_come_back_whole() {
    let bot = Bot::start().await;
    let markup = "# `a` ``` **b** ||c|| @everyone <@11> \\";
    let lines = [
        longest_line(),
        longest_line().replacen("d2", "d0", 1),
        format!("{}+{}", longest_line(), longest_line()),
        format!("d6 {markup}"),
        format!("`d0` <@12> {markup}"),
        "Try `d6`".to_owned() + &"🀄".repeat(990),
    ];
    for command in ["odds", "roll"] {
        for line in &lines {
            let message = ask(&bot, ANN, command, line).await;
            let modal = bot.open(ANN, &message, "Edit").await;
            assert_eq!(modal.texts(), [line], "{}", message.content);
            let again = bot.submit(&modal, &[]).await;
            assert_eq!(bot.open(ANN, &again, "Edit").await.texts(), [line]);
            assert!(edit(&bot, ANN, &again, "d6").await.embeds.is_empty());
        }
    }
    let endless = ask(&bot, ANN, "odds", &"🎲".repeat(3_000)).await;
    assert_eq!(bot.open(ANN, &endless, "Edit").await.texts(), ["🎲".repeat(2_000)]);
}

#[tokio::test]
async fn a_comparison_is_edited_a_line_to_a_row_and_keeps_its_options() {
    let mut bot = Bot::start().await;
    let options = |a| json!({"a": a, "b": "xwing 3 dice # three", "target": "2 dice", "by": "defence"});
    let ranking = bot.slash(ANN, "compare", options("xwing 2 dice; xwing 1 die")).await;
    restart(&mut bot).await;
    let modal = bot.open(ANN, &ranking, "Edit").await;
    assert_eq!(modal.texts(), ["xwing 2 dice\nxwing 1 die\nxwing 3 dice # three", "2 dice"]);
    let edited = bot.submit(&modal, &["xwing 4 dice\n\nxwing 3 dice # three"]).await;
    assert_eq!(edited.id, ranking.id);
    assert_eq!(edited.content, bot.slash(ANN, "compare", options("xwing 4 dice")).await.content);

    let refused = bot.submit(&modal, &["d6", ""]).await;
    assert_eq!(bot.open(ANN, &refused, "Edit").await.texts(), ["d6", ""]);
}

#[tokio::test]
async fn a_long_comparison_is_edited_whole() {
    let bot = Bot::start().await;
    let compared = async |count| bot.slash(ANN, "compare", json!({"a": vec![longest_line(); count].join(";")})).await;
    let five = compared(5).await;
    let modal = bot.open(ANN, &five, "Edit").await;
    assert_eq!(modal.texts().join("\n").lines().collect::<Vec<_>>(), vec![longest_line(); 5]);
    assert_eq!(bot.submit(&modal, &[]).await.content, five.content);
    let modal = bot.open(ANN, &*compared(6).await, "Edit").await;
    assert_eq!(modal.texts().join("\n").trim_end().lines().collect::<Vec<_>>(), vec![longest_line(); 6]);
}
