//! `/r`, and what plain dice need so that a server has no use for a second bot.

use serde_json::json;

use crate::stand_in::Bot;
use crate::terminal::Terminal;
use crate::{ANN, BOB, MANAGER, ask, assert_has, restart, save};

#[tokio::test]
async fn a_plain_roll_has_two_buttons_and_a_repeat_leads_with_its_results() {
    let bot = Bot::start().await;
    let rolled = ask(&bot, ANN, "r", "3x d1+5").await;
    assert_has(rolled.content.lines().next().unwrap(), "**6, 6, 6 (18 in all)**");
    assert_eq!(rolled.buttons(), ["Roll again", "Edit"]);
    assert_eq!(Terminal::new().json(&["roll", "3x d1+5"])["result"], 18);
}

#[tokio::test]
async fn a_sentence_keeps_its_words_as_text() {
    let bot = Bot::start().await;
    let rolled = ask(&bot, ANN, "r", "I *swing*; #1 [[d1+5]] at @everyone for [[2d1+3 crit]]").await;
    let again = bot.click(ANN, &rolled, "Roll again").await;
    for message in [rolled, again] {
        assert_has(&message.content, "**6**");
        assert_has(&message.content, " for **7**");
        assert!(message.content.contains("I \\*swing\\*") && message.pinged.is_empty(), "{}", message.content);
    }
    assert_has(&ask(&bot, ANN, "r", "I swing [[d20+]] twice [[d8]]").await.content, "Roll 1");
    assert_has(&ask(&bot, ANN, "r", "I swing [[d20]] for [[d8").await.content, "no `]]`");
}

#[tokio::test]
async fn a_secret_roll_opens_alike_for_its_roller_and_their_master_and_for_nobody_else() {
    let mut bot = Bot::start().await;
    let secret = bot.slash(ANN, "r", json!({"dice": "d1000000 # poison", "gm": BOB.user.to_string()})).await;
    assert_eq!((secret.private, &*secret.content), (false, "🎲 A secret roll by <@11>, for <@12>"));
    restart(&mut bot).await;
    let [own, masters] = [bot.click(ANN, &secret, "Open").await, bot.click(BOB, &secret, "Open").await];
    assert!(own.private && masters.private && own.content == masters.content);
    assert_has(&own.content, "poison");
    assert_has(&bot.click(MANAGER, &secret, "Open").await.content, "Only whoever made this roll");

    bot.verb(&["preset", "forget", "--user", "11"]).await.unwrap();
    assert_has(&bot.click(BOB, &secret, "Open").await.content, "no longer kept");
}

#[tokio::test]
async fn one_preset_holds_several_rolls() {
    let bot = Bot::start().await;
    save(&bot, ANN, "bonus", "d1+1").await;
    assert_has(&save(&bot, ANN, "axe", "d1+$bonus; 2d1+3 crit # Axe").await.content, "4d1+3 # Axe");
    for (line, results) in [("$axe", "**3; 7**"), ("axe", "**3; 7**"), ("$axe; d1", "**3; 7; 1**")] {
        assert_has(&ask(&bot, BOB, "r", line).await.content, results);
    }
    assert_has(&ask(&bot, BOB, "r", "$axe + 2").await.content, "is several rolls");

    let terminal = Terminal::new();
    terminal.run(&["preset", "save", "axe", "d20+5; 2d6+3"]);
    terminal.run(&["preset", "export", "own.json"]);
    terminal.run(&["preset", "delete", "axe"]);
    terminal.run(&["preset", "import", "own.json"]);
    assert_eq!(terminal.json(&["odds", "$axe"])["figures"]["mean_2"], "10");
}

#[test]
fn a_critical_doubles_the_dice_and_not_the_numbers() {
    let terminal = Terminal::new();
    for (typed, means) in [
        ("2d6+3 crit", "4d6+3"),
        ("crit 1d8+2d6+4", "2d8+4d6+4"),
        ("2d6+3 reroll 1s, critical hit", "4d6r1+3"),
        ("d20 crit chance", "d20 for =20"),
    ] {
        assert_eq!(terminal.json(&["odds", typed])["line"], means, "{typed}");
    }
    for unsure in ["4d6kh3 crit", "d20+5 crit"] {
        assert!(
            terminal
                .try_run(&["odds", unsure])
                .ok()
                .is_none_or(|answer| !answer.contains("2d20") && !answer.contains("8d6"))
        );
    }
}

#[test]
fn a_common_result_is_not_called_as_bad_as_it_gets() {
    let terminal = Terminal::new();
    let told_of = |line: &str, result: i64| {
        let seed = (1..200)
            .map(|seed| seed.to_string())
            .find(|seed| terminal.json(&["roll", line, "--seed", seed])["result"] == result);
        terminal.run(&["roll", line, "--seed", &seed.unwrap()])
    };
    assert_has(&told_of("2d6t6", 0), "the likeliest result, at 69%");
    assert_has(&told_of("d4", 1), "the worst, as are 25% of rolls");
    assert_has(&told_of("d20", 1), "as bad as it gets");
}
