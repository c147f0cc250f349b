//! Attacks that two people play, and the attack after them.

use serde_json::json;
use sqlx::Connection;

use crate::stand_in::{Bot, Exchange, Message, Who};
use crate::{ANN, BOB, MANAGER, ask, assert_has, restart};

/// Whatever is chosen, each side has a choice.
const EXCHANGE_OF_FIRE: &str = "armada 2 red double, blue crit, red blank, trc vs brace, shields 1, hull 9";

async fn attack(bot: &Bot, line: &str) -> Exchange {
    bot.slash(ANN, "roll", json!({"dice": line, "opponent": BOB.user.to_string()})).await
}

async fn assert_cannot_press(bot: &Bot, who: Who, roll: &Exchange, why: &str) {
    for button in ["Best move", "Best to the end"] {
        let refused = bot.click(who, roll, button).await;
        assert!(refused.private && refused.id != roll.id);
        assert_has(&refused.content, why);
    }
}

#[tokio::test]
async fn two_users_play_one_attack_across_a_restart() {
    let mut bot = Bot::start().await;
    let first = attack(&bot, EXCHANGE_OF_FIRE).await;
    assert_has(&first.content, "**Attacker's move**: <@11>");
    assert_eq!(first.pinged, ["12"]);
    assert_cannot_press(&bot, BOB, &first, "the other player's move").await;
    assert_cannot_press(&bot, MANAGER, &first, "and their opponent").await;

    let second = bot.click(ANN, &first, "Best to the end").await;
    assert_has(&second.content, "**Defender's move**: <@12>");
    assert!(second.id == first.id && second.pinged.is_empty());
    restart(&mut bot).await;
    assert_cannot_press(&bot, ANN, &second, "the other player's move").await;
    assert_eq!(bot.click(BOB, &first, "Keep").await.content, second.content, "a stale button makes no move");

    let (one, other) = (bot.send_click(BOB, &second, "Keep"), bot.send_click(BOB, &second, "Keep"));
    let (done, again) = (bot.finish(one).await, bot.finish(other).await);
    assert_eq!(done.content, again.content);
    assert_has(&done.content, "🎲 **7 damage");
    assert_has(&done.content, "**Target**: lose 1 shield, 1 face-up card, 5 face-down cards, 3 hull left");
    assert!(!done.content.contains("best play"), "{}", done.content);
    assert_eq!(done.buttons(), ["Next attack", "Roll again", "Details", "Save", "Edit"]);
}

#[tokio::test]
async fn only_the_defender_hands_the_defence_to_best_play() {
    let bot = Bot::start().await;
    let waiting = bot.click(ANN, &*attack(&bot, EXCHANGE_OF_FIRE).await, "Best move").await;
    let done = bot.click(BOB, &waiting, "Best to the end").await;
    assert_has(&done.content, "🎲 **4 damage");
    assert_has(&done.content, "Defender, by best play: ");

    let alone = bot.click(ANN, &*ask(&bot, ANN, "roll", EXCHANGE_OF_FIRE).await, "Best move").await;
    assert_has(&alone.content, "Defender, by best play: ");
    assert!(alone.pinged.is_empty());
    let unseen = bot.slash(ANN, "roll", json!({"dice": "d6", "opponent": "12", "private": true})).await;
    assert_has(&unseen.content, "could not see a private roll");
}

#[tokio::test]
async fn every_game_waits_for_a_defender_who_has_something_to_spend() {
    let bot = Bot::start().await;
    for (line, choice) in [
        ("armada 2 red double vs brace, hull 6", "Spend brace"),
        ("40k A2 torrent, auto wound vs Sv3+, save rolls 1/4, command reroll", "Reroll a 1 (command reroll)"),
        ("40k A2 torrent, auto wound vs Sv3+, save rolls 1/4, reroll one save", "Reroll a 1 (reroll one save)"),
        ("warmachine mat 6, pow 30, has hit vs def 12, arm 10, 40 boxes, focus 1", "focus"),
    ] {
        let waiting = attack(&bot, line).await;
        assert_has(&waiting.content, "**Defender's move**: <@12>");
        assert_has(&waiting.options().join("\n"), choice);
        assert!(bot.click(BOB, &waiting, "Best to the end").await.buttons().contains(&"Details"));
    }
}

#[tokio::test]
async fn a_command_point_is_spent_only_by_its_player() {
    let bot = Bot::start().await;
    let line = "40k BS3+ auto wound, command reroll, hit rolls 1/5 vs W1, 5 models";
    let waiting = ask(&bot, ANN, "roll", line).await;
    assert_eq!(waiting.options(), ["Reroll a 1 (command reroll)", "Keep the dice"]);
    let kept = bot.click(ANN, &waiting, "Keep").await;
    assert_has(&kept.content, "🎲 **1 model slain");
    assert!(!kept.content.contains("Command reroll"), "{}", kept.content);
    assert_has(&ask(&bot, ANN, "advise", line).await.content, "Best move: **reroll a 1 (command reroll)**");
}

#[tokio::test]
async fn either_side_rolls_alone() {
    let bot = Bot::start().await;
    for (line, shown, absent) in [
        ("xwing 3 green", "\nDefence: ", "Attack"),
        ("40k 7 saves at 3+", "\nSave on 3+: ", "Hit on"),
        ("40k A6 hit 3+, wound 4+, AP-1 D2", "\nHit on 3+: ", "Damage"),
    ] {
        let roll = ask(&bot, ANN, "roll", line).await;
        assert_has(&roll.content, shown);
        assert!(!roll.content.contains(absent), "{}", roll.content);
    }
}

#[tokio::test]
async fn the_next_attack_starts_from_what_the_target_has_left() {
    let mut bot = Bot::start().await;
    let mut rolls = Vec::new();
    for (line, changes, left) in [
        (
            "armada 2 red double, blue crit, red hit vs brace, shields 1, hull 4",
            "exhaust brace, lose 1 shield, 1 face-up card, 1 face-down card, 2 hull left",
            "shields 0, hull 2, exhausted brace",
        ),
        ("xwing 2 hits vs 0 dice, 1 shield, 3 hull", "lose 1 shield, 1 face-down card, 2 hull left", "0 dice, 2 hull"),
        ("40k A3 torrent, auto wound vs W2, 5 models", "remove 1 model", "W2, 4 models, 1 wound left"),
        ("heroscape 2 skulls vs 0 defence, 5 life", "3 life left", "2 wounds, 0 defence, 5 life"),
    ] {
        let roll = ask(&bot, ANN, "roll", line).await;
        assert_has(&roll.content, changes);
        rolls.push((roll, left));
    }
    restart(&mut bot).await;
    for (roll, left) in rolls {
        let next = bot.open(ANN, &roll, "Next attack").await;
        assert_eq!(next.texts()[0].split_once(" vs ").unwrap().1, left);
        let rolled = bot.submit(&next, &[]).await;
        assert!(rolled.id != roll.id && rolled.content.contains("🎲 **") && !rolled.content.contains("attempt"));
    }
    assert!(!ask(&bot, ANN, "roll", "xwing 3 hits vs 0 dice, 3 hull").await.buttons().contains(&"Next attack"));
}

#[tokio::test]
async fn the_opponent_is_pinged_when_the_reply_was_deferred() {
    let bot = Bot::start().await;
    let mut other_program = bot.open_database().await;
    let lock = other_program.begin_with("BEGIN IMMEDIATE").await.unwrap();
    let roll = bot.send_slash(ANN, "roll", json!({"dice": EXCHANGE_OF_FIRE, "opponent": "12"}));
    bot.until("the roll to be deferred", |_| roll.borrow().deferred).await;
    lock.rollback().await.unwrap();
    bot.until("the ping", |_| !roll.borrow().followups.is_empty()).await;
    let ping = bot.finish(roll).await;
    assert!(!ping.private && ping.pinged == ["12"]);
}

#[tokio::test]
async fn a_roll_for_two_never_waits_for_an_opponent_who_cannot_see_it() {
    let bot = Bot::start().await;
    let mut hidden = Message::clone(&*bot.click(ANN, &*attack(&bot, EXCHANGE_OF_FIRE).await, "Best to the end").await);
    hidden.private = true;
    assert_has(&bot.click(ANN, &hidden, "Best move").await.content, "🎲 **4 damage");

    let own_app = json!({"authorizing_integration_owners": {"1": "11"}});
    bot.state().oddities.insert("INTERACTION_CREATE", own_app);
    assert_has(&attack(&bot, EXCHANGE_OF_FIRE).await.content, "Discord shows my replies only to you");
}
