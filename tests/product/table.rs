//! What a player uses at the table: advice, live rolls, tables, guided commands and autocomplete.

use serde_json::json;

use crate::stand_in::Bot;
use crate::{ANN, BOB, ask, assert_has, save};

/// Two rerolls of a certain blank: there is a choice at once, and another after it.
const TWO_CHOICES: &str = "armada red blank, reroll 1, reroll any";

#[tokio::test]
async fn advice_names_the_best_move_or_the_plan_or_that_there_is_none() {
    let bot = Bot::start().await;
    let rolled = ask(&bot, ANN, "advise", "armada 2 red blank, blue hit, leading shots").await;
    assert_has(&rolled.content, "Best move: **spend 1 blue hit, reroll 2 red blanks (Leading Shots)**");
    assert_has(&rolled.content, "• Keep the dice: 1 (costs 0.5)");
    assert_has(&ask(&bot, ANN, "advise", "armada black hit, reroll 1").await.content, "(reroll 1): 1 (equal)");
    let defending = ask(&bot, ANN, "advise", "armada 3 red double vs brace, redirect, adjacent 2/2 for hull").await;
    assert_has(&defending.content, "Defender's best move: **spend brace and redirect**");

    for (line, words) in [
        ("xwing 3 dice, focus, lock", "Lock: reroll blanks"),
        ("warmachine mat 6, pow 14, focus 3 vs def 13, arm 18", "Boost damage if it hits"),
    ] {
        let plan = ask(&bot, ANN, "advise", line).await;
        assert_has(&plan.content, words);
        assert_has(&plan.files[0].alt, "best:");
    }
    assert_has(&ask(&bot, ANN, "advise", "40k A10 BS3+ S4, reroll hits vs T4").await.content, "failed hits");
    let none = ask(&bot, ANN, "advise", "2d6").await;
    assert!(none.content.starts_with("**There is no choice to make**") && none.files.is_empty());
}

#[tokio::test]
async fn a_live_roll_is_played_once_by_its_roller_across_a_restart() {
    let mut bot = Bot::start().await;
    let first = ask(&bot, ANN, "roll", TWO_CHOICES).await;
    assert_eq!(first.buttons(), ["Best move", "Keep", "Best to the end", "Save", "Edit"]);
    let stranger = bot.click(BOB, &first, "Best move").await;
    assert!(stranger.private && stranger.content.starts_with("Only whoever started"));

    let second = bot.select(ANN, &first, "Reroll 1 red blank (reroll 1)").await;
    assert_has(&second.content, "Attack: red blank → 0 damage\nReroll 1 red blank (reroll 1): red ");
    assert_eq!(bot.click(ANN, &first, "Keep").await.content, second.content, "a stale button changes nothing");

    bot.stop("TERM").await;
    bot.launch().await;
    let (one, other) = (bot.send_click(ANN, &second, "Keep"), bot.send_click(ANN, &second, "Best move"));
    let (one, other) = (bot.finish(one).await, bot.finish(other).await);
    assert_eq!(one.content, other.content, "two clicks at once make one move");
    assert_has(&one.content, "Any defence is your opponent's to play.");
    assert_eq!(one.buttons(), ["Roll again", "Details", "Save", "Edit"]);
    assert_has(&bot.click(BOB, &one, "Roll again").await.content, "user\\_12 is rolling");
}

#[tokio::test]
async fn among_many_moves_the_player_picks_the_effect_and_ticks_its_dice() {
    let bot = Bot::start().await;
    let line =
        "armada 2 red blank, red crit, red hit, 2 black blank, blue hit, blue crit, leading shots, trc vs 2 brace";
    let first = ask(&bot, ANN, "roll", line).await;
    assert_eq!(first.options(), ["Leading Shots", "Turbolaser Reroute Circuits"]);
    let open = bot.select(ANN, &first, "Leading Shots").await;
    assert!(bot.tick(ANN, &open, &["Reroll red hit"]).await.content.starts_with("That is not one of the moves"));
    let made = bot.tick(ANN, &open, &["Spend blue crit", "Reroll red hit", "Reroll black blank"]).await;
    assert_has(&made.content, "Spend 1 blue crit, reroll 1 red hit and 1 black blank (Leading Shots): ");
    assert_has(&bot.click(ANN, &made, "Best to the end").await.content, "Defender, by best play: spend brace");
}

#[tokio::test]
async fn every_game_with_choices_stops_for_them() {
    let bot = Bot::start().await;
    for line in ["xwing 1 hit, 1 eye, focus vs 1 die", "warmachine mat 6, pow 12, focus 2 vs def 12, arm 16"] {
        let mut roll = ask(&bot, ANN, "roll", line).await;
        assert_has(&roll.content, "Your move");
        while roll.buttons().contains(&"Best move") {
            roll = bot.click(ANN, &roll, "Best move").await;
        }
        assert_has(&roll.content, " damage");
    }
}

#[tokio::test]
async fn an_old_or_forgotten_roll_has_expired() {
    let bot = Bot::start().await;
    let (old, forgotten) = (ask(&bot, ANN, "roll", TWO_CHOICES).await, ask(&bot, BOB, "roll", TWO_CHOICES).await);
    let database = sqlx::SqlitePool::connect(&format!("sqlite://{}", bot.database().display())).await.unwrap();
    sqlx::query("UPDATE live_rolls SET touched_at = touched_at - 86400 WHERE user_id = 11")
        .execute(&database)
        .await
        .unwrap();
    bot.slash(BOB, "preset forget", json!({})).await;
    for (who, roll) in [(ANN, old), (BOB, forgotten)] {
        assert!(bot.click(who, &roll, "Keep").await.content.starts_with("This roll has expired."));
    }
}

#[tokio::test]
async fn a_private_roll_can_be_revealed() {
    let bot = Bot::start().await;
    let roll = bot.slash(ANN, "roll", json!({"dice": "400d100 # @everyone", "private": true})).await;
    let shown = bot.click(ANN, &roll, "Reveal").await;
    assert!(roll.private && !shown.private);
    let (heading, rest) = shown.content.split_once('\n').unwrap();
    assert!(heading.starts_with("-# user\\_11 reveals a private roll") && rest == roll.content, "{}", shown.content);
    assert_eq!(ask(&bot, ANN, "roll", "d6").await.buttons(), ["Roll again", "Edit"]);
}

#[tokio::test]
async fn ranges_give_a_heat_map_with_its_csv() {
    let bot = Bot::start().await;
    let table = ask(&bot, ANN, "odds", "dba 0..6 vs 0..6 for kill").await;
    assert_has(&table.content, "\n6: 75 58 42 25 11 3 0\n");
    assert_eq!(table.files.iter().map(|file| &file.name).collect::<Vec<_>>(), ["chart.png", "table.csv"]);
    assert_has(&String::from_utf8_lossy(&table.files[1].bytes), "\n6,0,0.75,3,4\n");
    assert_has(&ask(&bot, ANN, "odds", "1..30+1..30").await.content, "The chart has every cell.");

    let lines =
        ["boost attack", "boost damage"].map(|boost| format!("wm mat 6, pow 14, {boost} vs def 10..16, arm 18"));
    let map = bot.slash(ANN, "compare", json!({"a": lines[0], "b": lines[1]})).await;
    assert_has(&map.content, "14: B +.10 (2.7)\n15: A +.50 (2.3)\n");
    assert!(ask(&bot, ANN, "roll", "1..2d6").await.private);
}

#[tokio::test]
async fn a_long_table_shows_its_progress() {
    let bot = Bot::start().await;
    let table = ask(&bot, ANN, "odds", "xwing 1..20x 1..4 dice, focus, lock vs 2 dice, evade").await;
    assert_has(&table.progress[0], " of 80 cells done");
    assert!(table.content.starts_with("**Mean damage**") && table.files.len() == 2);
}

#[tokio::test]
async fn each_game_has_a_command_whose_answer_shows_its_line() {
    let bot = Bot::start().await;
    for (command, [attack, target, goal], line) in [
        ("armada", ["3r 2u", "brace", "3+"], "armada 1.5 3 red, 2 blue vs brace for 3+"),
        ("xwing", ["1e 3 dice # Wedge", "2 dice", "hit"], "xwing 1e 3 dice vs 2 dice for hit # Wedge"),
        ("40k", ["A10 BS3+ S4", "T4", "3+"], "40k 11e A10 BS3+ S4 vs T4 for 3+"),
        ("warmachine", ["mat 6", "def 12", "hit"], "warmachine mk4 mat 6 vs def 12 for hit"),
        ("dba", ["4", "3", "win"], "dba 3.0 4 vs 3 for win"),
        ("heroscape", ["3 attack", "vs 2 defence", "1+"], "heroscape 3 attack vs 2 defence for 1+"),
    ] {
        let answer = bot.slash(ANN, command, json!({"attack": attack, "target": target, "goal": goal})).await;
        assert!(answer.content.ends_with(&format!("`{line}`")) && answer.files.len() == 1, "{}", answer.content);
    }
    let refused = bot.slash(ANN, "xwing", json!({"attack": "3 dice, foccus"})).await;
    assert!(refused.private && refused.content.contains("Did you mean `focus`?"));
}

#[tokio::test]
async fn every_line_field_completes_the_word_being_typed() {
    let bot = Bot::start().await;
    save(&bot, ANN, "isd-front", "armada 4 red, 4 blue").await;
    for (command, field) in
        [("odds", "dice"), ("roll", "dice"), ("advise", "dice"), ("compare", "f"), ("preset save", "dice")]
    {
        let found = bot.autocomplete(ANN, command, field, "$isd-front, leading s").await;
        assert_eq!(found[..2], ["$isd-front, leading s", "$isd-front, leading shots"]);
    }
    assert_eq!(bot.autocomplete(ANN, "odds", "dice", "$is").await, ["$is", "$isd-front"]);
    assert_eq!(bot.autocomplete(ANN, "xwing", "target", "2 dice, autot").await[1], "2 dice, autothrusters");
    assert_eq!(bot.autocomplete(ANN, "compare", "target", "$is").await[0], "$is");
    assert!(bot.autocomplete(ANN, "armada", "goal", "").await.contains(&"kill".to_owned()));
    assert!(bot.autocomplete(ANN, "odds", "dice", "").await.len() > 6);

    let long = format!("armada {}lead", "1 red, ".repeat(12));
    assert_eq!(bot.autocomplete(ANN, "odds", "dice", &long).await, [long.as_str()]);
    assert_eq!(bot.autocomplete(ANN, "odds", "dice", &format!("{long}ing shots")).await, [""; 0]);
}

#[tokio::test]
async fn recent_lines_are_suggested_to_their_asker_alone_and_never_stored() {
    let mut bot = Bot::start().await;
    let is_suggested = async |bot: &Bot, who| {
        bot.autocomplete(who, "roll", "dice", "").await.contains(&"3d7 for 19+ # secret".to_owned())
    };
    ask(&bot, ANN, "odds", "3d7 for 19+ # secret").await;
    ask(&bot, ANN, "odds", "3d0").await;
    assert_eq!(bot.autocomplete(ANN, "odds", "dice", "3d").await, ["3d", "3d7 for 19+ # secret"]);
    assert!(is_suggested(&bot, ANN).await && !is_suggested(&bot, BOB).await);
    bot.slash(ANN, "preset forget", json!({})).await;
    assert!(!is_suggested(&bot, ANN).await);

    ask(&bot, ANN, "roll", "3d7 for 19+ # secret").await;
    assert!(is_suggested(&bot, ANN).await);
    crate::restart(&mut bot).await;
    assert!(!is_suggested(&bot, ANN).await);
    assert_eq!(bot.autocomplete(ANN, "odds", "dice", "40k A10 BS3+").await[1], "40k A10 BS3+ S4");
}
