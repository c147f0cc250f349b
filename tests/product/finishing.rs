//! A roll that has begun is finished, however its dice fall, and dice that were typed are not passed off as rolled.

use serde_json::json;

use super::stand_in::Bot;
use super::terminal::Terminal;
use super::{ANN, BOB, ask, assert_has};

/// Its damage dice are too many to weigh together for the reroll.
const HEAVY: &str = "40k A20 BS3+ S9 AP-4, damage 4d6, command reroll vs T6 Sv2+ W30, 5 models";

#[test]
fn simple_play_finishes_a_roll_that_is_too_large_for_best_play() {
    let terminal = Terminal::new();
    let rolls = ["1", "2"].map(|seed| terminal.run(&["roll", HEAVY, "--seed", seed]));
    assert!(rolls.iter().all(|roll| roll.starts_with("🎲 ")), "{rolls:?}");
    assert!(rolls.iter().any(|roll| roll.contains("Best play is too large from here. In simple play, ")), "{rolls:?}");
}

#[tokio::test]
async fn two_players_finish_a_roll_whose_best_play_is_too_large() {
    let bot = Bot::start().await;
    let line = "warmachine 40x mat 6, pow 14, focus 7 vs def 13, arm 18, 200 boxes, focus 7";
    let mut roll = bot.slash(ANN, "roll", json!({"dice": line, "opponent": BOB.user.to_string()})).await;
    assert_has(&roll.content, "In simple play, ");
    while roll.buttons().contains(&"Simple to the end") {
        let player = if roll.content.contains("Defender's move") { BOB } else { ANN };
        roll = bot.click(player, &roll, "Simple to the end").await;
    }
    assert_has(&roll.content, "🎲 **");
}

#[tokio::test]
async fn typed_dice_are_marked_as_typed() {
    let bot = Bot::start().await;
    for (line, typed) in [
        ("xwing 3 crits vs 2 dice", "3 crit"),
        ("armada 2 red double, 1 blue", "2 red double"),
        ("40k BS3+ auto wound, hit rolls 6/6 vs W1", "hit rolls 6/6"),
        ("heroscape 2 skulls vs 1 defence", "2 skulls"),
        ("legion 2 red crit vs red defence", "2 red crit"),
    ] {
        assert_has(&ask(&bot, ANN, "roll", line).await.content, &format!("**Typed, not rolled**: {typed}"));
    }
    assert!(!ask(&bot, ANN, "roll", "xwing 3 dice vs 2 dice").await.content.contains("Typed"));
}
