//! Lines as players type them. `src/read/tests/corpus.rs` has the many that are in files.

use serde_json::{Value, json};

use crate::stand_in::Bot;
use crate::{ANN, BOB, ask, assert_has};

fn json_of(line: &str) -> Option<Value> {
    dicewise::odds(line).ok().map(|odds| serde_json::to_value(odds).unwrap())
}

#[test]
fn look_alikes_are_not_taken_for_each_other() {
    for (typed, means) in [
        ("[[1d8+1d6+4]]", "d8+d6+4"),
        ("chance of 7+ on 2d6", "2d6 for 7+"),
        ("xwing 3 dice, he has 2 agility and focus", "xwing 3 dice vs 2 dice, focus"),
        ("xwing chance of 3 hits on 3 dice with target lock", "xwing 3 dice, lock for 3+"),
        ("40k A8 2+ S6 vs T6 2+/4++", "40k A8 hit 2+ S6 vs T6 Sv2+ 4++"),
        ("40k A8 BS3+ S6 T6 5+", "40k A8 BS3+ S6 vs T6 Sv5+"),
        ("odds of at least two 6s on 5d6", "5d6cs6 for 2+"),
        ("odds of xwing 2 hits, 1 eye, lock", "xwing 2 hits, 1 eye, lock"),
        ("1d10x + 6", "d10! + 6"),
        ("armada counter 2 blue vs 3 hull", "armada counter 2 vs 3 hull"),
        ("armada 3 black hit crit chance", "armada 3 black for black crit"),
        ("xwing odds 3 dice vs 2", "xwing 3 dice vs 2 dice"),
        ("2 hits 1 crit vs 2 evades", "xwing 2 hits, 1 crit vs 2 evades"),
        ("/r armada 1 blue", "armada 1 blue"),
        ("xwing 2 dice, using zuckuss", "xwing 2 dice, zuckuss"),
        ("xwing can i one shot a 3 hull 3 agility ship with 4 dice", "xwing 4 dice vs 3 dice, 3 hull for kill"),
        ("xwing 4 reds how many hits", "xwing 4 dice"),
        ("40k t4 3+ 2w vs 15 shots bs3 s5", "40k A15 BS3+ S5 vs T4 Sv3+ W2"),
        ("40k 6 attacks 3+/3+/5+", "40k A6, hit 3+, wound 3+ vs Sv5+"),
        ("40k 3 dark lances bs3 s8 into t9", "40k A3 BS3+ S8 vs T9"),
        ("40k 11 saves 2+ rerolling 1s", "11d36cs<=1"),
        ("dba artillery shoots at blades", "dba artillery, shooting vs blades"),
        ("dba 3v3 quick kill, chance to kill", "d6-d6 for 1+"),
        ("armada 1.0 1 red, bomber, 2 bcc", "armada 1.0 1 red, bomber, bcc, bcc"),
        ("scape a3 d4 kill a squad figure", "heroscape 3 attack vs 4 defence, 1 life for kill"),
        ("40k 20 shots bs4 s5 shooting at t3 4+", "40k A20 BS4+ S5 vs T3 Sv4+"),
        ("heroscape 4 att 2 def 1 life", "heroscape 4 attack vs 2 defence, 1 life"),
        ("wm mat 7 vs def 13", "wm mat 7 vs def 13 for hit"),
    ] {
        let (answer, meant) = (json_of(typed).expect(typed), json_of(means).unwrap());
        let key = if meant["goal"].is_null() { "mean" } else { "goal" };
        assert_eq!((&answer[key], &answer["goal"]), (&meant[key], &meant["goal"]), "{typed}");
    }
    for line in ["40k A6 BS3+ S9 AP-1 D3 vs T9 Sv3+ W10", "2d6 +", "what are the odds", "20 shots hitting on 3s"] {
        assert_eq!(json_of(line), None, "{line}");
    }
}

#[test]
fn a_word_that_may_only_explain_another_is_offered_both_ways() {
    for (typed, other) in [
        ("armada 4 red ltt reroll 1 red", "armada 1.5 4 red, ltt"),
        ("armada 5 red side ackbar +2 red", "armada 1.5 5 red, side, ackbar"),
        ("armada 2 red 2 black apt for crit", "armada 1.5 2 red, 2 black, apt for black crit"),
        ("xwing 3 dice fcs reroll 1", "xwing 2e 3 dice, fcs"),
        ("xwing ion cannon for 2+", "xwing 2e ion cannon for ion"),
        ("dba 4 vs 3 quick kill", "dba 3.0 4 vs 3, quick killed"),
        ("dba cavalry +4 vs psiloi +2", "dba 3.0 cavalry, factor 4 vs psiloi, factor 2"),
    ] {
        assert_eq!(json_of(typed).expect(typed)["alternatives"], json!([other]), "{typed}");
    }
    assert_eq!(json_of("armada ackbar 3 red 2 blue").unwrap()["alternatives"], json!([]));
}

#[tokio::test]
async fn a_fix_is_a_button_that_answers_as_the_command_would_have() {
    let mut bot = Bot::start().await;
    let refusal = ask(&bot, ANN, "odds", "armada 3r 2b").await;
    assert!(refusal.private);
    assert_eq!(refusal.buttons(), ["Edit", "2 blue", "2 black"]);
    let in_private = bot.slash(ANN, "roll", json!({"dice": "armada 3r 2b", "private": true})).await;
    bot.stop("TERM").await;
    bot.launch().await;

    let answer = bot.click(ANN, &refusal, "2 black").await;
    assert!(!answer.private);
    assert_eq!(answer.content, ask(&bot, ANN, "odds", "armada 3 red, 2 black").await.content);
    let roll = bot.click(ANN, &in_private, "Roll 2 blue").await;
    assert!(roll.private);
    assert_has(&roll.content, "3 red, 2 blue");
}

#[tokio::test]
async fn another_reading_is_a_button_that_leaves_the_answer_alone() {
    let bot = Bot::start().await;
    let answer = ask(&bot, ANN, "odds", "2d6 to beat 7").await;
    assert_has(&answer.content, "5/12");
    let other = bot.click(BOB, &answer, answer.buttons().last().unwrap()).await;
    assert_has(&other.content, "7/12");
    assert_ne!(other.id, answer.id);
}
