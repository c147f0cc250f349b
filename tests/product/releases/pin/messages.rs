//! Messages with each kind of button and menu, and the presses to make on them later.

use serde_json::{Value, json};

use crate::releases::interactions::Action;
use crate::stand_in::{Bot, Message, Who};
use crate::{ANN, BOB, ask, click_in_details};

/// Each has a choice whatever the dice, and most have another after it.
const LIVE_LINES: [&str; 17] = [
    "armada red blank, reroll 1, reroll any",
    "armada 2 red blank, black hit, blue crit, cf dial, ordnance experts, trc vs evade, brace, medium",
    "armada 1.0 blue accuracy, red double, red blank, cf token then 2 black, reroll 1 vs brace, redirect, adjacent 1/1, hull 4 for kill",
    "armada 2 red, 1 black, obstructed, dtt vs scatter # Flotilla",
    MANY_MOVES,
    "xwing 1 hit, 1 eye, 1 blank, focus, lock vs 2 dice, focus, evade",
    "xwing 1e 2 blanks, 1 eye, predator, lock, focus then 2 dice, lock vs 2 dice, focus, 3 hull for kill",
    "xwing 2 hits, 1 eye, calculate, marksmanship, crack shot, juke vs 3 dice, force",
    "warmachine mat 6, pow 12, focus 3 vs def 12, arm 16",
    "warmachine 2x mat 7, pow 15, focus 2, 1 reroll vs def 13, arm 16, 9 boxes, tough, focus 1 for kill",
    "warmachine mk3 mat 6, pow 14, has hit, focus 2 vs def 14, arm 15, 12 boxes, fury 1",
    "warmachine rat 6, pow 12, signs and portents, focus 2 vs def 14, arm 15 # Caster",
    "40k BS3+ S4 AP-1, damage d3, command reroll, hit rolls 1/4/5 vs T4 Sv4+ W2, 3 models",
    "sigmar 12 attacks, hit 5+, wound 4+, reroll one hit vs save 5+, ward 6+",
    "kt rolled 6/4/2/1, hit 3+, damage 3/4, command reroll vs save 4+, 12 wounds",
    "legion 2 red hits, 2 white blanks, 2 aims, lethal 1 vs red defence, dodge",
    "bb 2d block, rolled push/skull, 1 reroll then dodge 4+",
];

/// Too many to list, so the player picks an effect and then ticks its dice.
const MANY_MOVES: &str =
    "armada 2 red blank, red crit, red hit, 2 black blank, blue hit, blue crit, leading shots, trc vs 2 brace";

/// Of a longer menu, this many options are pressed, evenly spread.
const MOST_OPTIONS: usize = 4;
/// A roll can end sooner than hoped, and is then started again.
const TRIES: usize = 20;

type Press = (String, Vec<String>);

pub async fn presses(bot: &Bot) -> Vec<(Who, Action)> {
    let mut presses: Vec<_> = stateless_presses(bot).await.into_iter().map(|press| (ANN, press)).collect();
    for (index, line) in LIVE_LINES.into_iter().enumerate() {
        // One person has only so many rolls waiting.
        let roller = Who { user: 1_000 + index as u64, ..ANN };
        for moves_made in [0, 1] {
            presses.extend(live_presses(bot, roller, line, moves_made).await.into_iter().map(|press| (roller, press)));
        }
    }
    let roller = Who { user: 2_000, ..ANN };
    presses.extend(open_group_presses(bot, roller).await.into_iter().map(|press| (roller, press)));

    let line = "armada 2 red double, blue crit vs brace, shields 1, hull 9";
    for place in 0..2 {
        let for_two = bot.slash(roller, "roll", json!({"dice": line, "opponent": BOB.user.to_string()})).await;
        let press = action(&for_two, possible_presses(&for_two).remove(place));
        presses.push((BOB, press));
    }

    let waiting = ask(bot, roller, "roll", LIVE_LINES[0]).await;
    presses.push((ANN, action(&waiting, possible_presses(&waiting).remove(0))));
    // This button is stale once the roll has moved on.
    bot.click(roller, &waiting, "Best move").await;
    presses.push((roller, action(&waiting, possible_presses(&waiting).remove(1))));
    presses
}

fn action(message: &Message, (custom_id, values): Press) -> Action {
    Action::Press { custom_id, values, message: message.saved() }
}

/// Every button of the messages that need nothing stored. The lines that they roll have one result.
async fn stateless_presses(bot: &Bot) -> Vec<Action> {
    let odds = ask(bot, ANN, "odds", "2d{3,3}+1 for 7+ # Certain").await;
    let help = bot.slash(ANN, "help", json!({"topic": "armada"})).await;
    let list = bot.slash(ANN, "preset list", json!({})).await;
    let messages = [
        bot.click(ANN, &odds, "Details").await,
        click_in_details(bot, ANN, &odds, "At least").await,
        bot.click(ANN, &help, "Next").await,
        bot.click(ANN, &list, "Next").await,
        bot.slash(ANN, "odds", json!({"dice": "armada 2 red hit vs brace", "private": true})).await,
        bot.slash(ANN, "roll", json!({"dice": "d1+41", "private": true})).await,
        ask(bot, ANN, "roll", "xwing 2 hits vs 0 dice").await,
        ask(bot, ANN, "advise", "heroscape 2 skulls vs 0 defence").await,
        ask(bot, ANN, "roll", "xwing 2 hits vs 0 dice, 5 hull").await,
        ask(bot, ANN, "odds", "armada 3 rde").await,
        bot.slash(ANN, "compare", json!({"a": "2d6", "b": "d12"})).await,
        bot.slash(ANN, "matchup", json!({"a": "xwing 3 dice; xwing 2 dice, focus"})).await,
        odds,
        help,
        list,
    ];
    let mut actions = Vec::new();
    for message in messages {
        actions.extend(possible_presses(&message).into_iter().map(|press| action(&message, press)));
    }
    let spread = bot.click(ANN, &*ask(bot, ANN, "odds", "2d4 for 6+").await, "Details").await;
    actions.push(action(&spread, ("table".to_owned(), Vec::new())));
    actions
}

/// A roll of its own for each press, so that none depends on another.
async fn live_presses(bot: &Bot, roller: Who, line: &str, moves_made: usize) -> Vec<Action> {
    let mut actions = Vec::new();
    while let Some(roll) = waiting_roll(bot, roller, line, moves_made).await {
        let mut moves = possible_presses(&roll).into_iter().filter(|(id, _)| id.starts_with("live:"));
        let Some(press) = moves.nth(actions.len()) else { break };
        actions.push(action(&roll, press));
    }
    actions
}

/// A roll that still waits after its player has made some moves, not all of them the best.
async fn waiting_roll(bot: &Bot, roller: Who, line: &str, moves_made: usize) -> Option<Message> {
    for attempt in 0..TRIES {
        let mut roll = ask(bot, roller, "roll", line).await;
        for _ in 0..moves_made {
            let mut moves = possible_presses(&roll);
            moves.retain(|(id, _)| id.ends_with(":move") || id.ends_with(":best"));
            if let Some((id, values)) = moves.iter().rev().cycle().nth(attempt + 1) {
                roll = bot.press(roller, &roll, id, values).await;
            }
        }
        if roll.buttons().contains(&"Best move") {
            return Some(Message::clone(&roll));
        }
    }
    None
}

/// Presses on the menu that opens once an effect is picked: a list of its moves, or its dice to tick.
async fn open_group_presses(bot: &Bot, roller: Who) -> Vec<Action> {
    let picks: [(&str, &[usize]); 8] = [
        ("Turbolaser Reroute Circuits", &[1]),
        ("Turbolaser Reroute Circuits", &[3]),
        ("Leading Shots", &[0, 2]),
        ("Leading Shots", &[1, 2, 3, 6, 7]),
        ("Leading Shots", &[0, 5, 8]),
        ("Leading Shots", &[1, 4, 9]),
        // These two are no moves: one spends nothing, and the other two dice.
        ("Leading Shots", &[6]),
        ("Leading Shots", &[0, 1, 2]),
    ];
    let mut actions = Vec::new();
    for (effect, places) in picks {
        let open = bot.select(roller, &*ask(bot, roller, "roll", MANY_MOVES).await, effect).await;
        let menu = open.controls().into_iter().rfind(|control| control["options"].is_array()).unwrap();
        let values = places.iter().map(|&place| text(&menu["options"][place]["value"]));
        actions.push(action(&open, (text(&menu["custom_id"]), values.collect())));
    }
    actions
}

fn possible_presses(message: &Message) -> Vec<Press> {
    let mut presses = Vec::new();
    for control in message.controls() {
        let id = text(&control["custom_id"]);
        match control["options"].as_array() {
            None => presses.push((id, Vec::new())),
            Some(options) => {
                let spread = options.iter().rev().step_by(options.len().div_ceil(MOST_OPTIONS));
                presses.extend(spread.map(|option| (id.clone(), vec![text(&option["value"])])));
            }
        }
    }
    presses
}

fn text(value: &Value) -> String {
    value.as_str().unwrap().to_owned()
}
