//! The line under each headline, which says what was computed.

use serde_json::json;

use super::stand_in::Bot;
use super::terminal::Terminal;
use super::{ANN, ask, assert_has};

/// A line of each game, and what it computes.
const SUMMARIES: [(&str, &str); 12] = [
    ("2d6+3 for 10+", "Plain dice: the total of 2d6 plus 3. Goal: to roll 10 or more."),
    (
        "40k A2 BS3+ S4 vs T4 Sv3+ W2, 1 model for kill",
        "40k 11th edition: 2 attacks, hitting on 3+, wounding on 4+, saved on 3+, 1 damage each. Target: 1 model of 2 \
         wounds. Goal: to destroy the target.",
    ),
    (
        "40k fight A3 WS3+ S4, T4 Sv3+ W2 vs A5 WS4+ S4, T4 Sv3+ W6",
        "40k 11th edition, a fight: first the attacker (1 model of 2 wounds) with 3 attacks on 3+; then the target (1 \
         model of 6 wounds) with 5 attacks on 4+.",
    ),
    (
        "sigmar 4 attacks, hit 3+, wound 4+ vs save 4+, health 2, 5 models",
        "Age of Sigmar: 4 attacks, hitting on 3+, wounding on 4+, saved on 4+, 1 damage each. Target: 5 models of 2 \
         health.",
    ),
    (
        "killteam 4 attacks, hit 3+, damage 3/4 vs save 5+, 10 wounds",
        "Kill Team. Shooting: 4 dice on 3+ for 3/4 damage against 3 dice on 5+, 10 wounds.",
    ),
    ("bb dodge 3+ then rush", "Blood Bowl: dodge on 3+, then rush on 2+; 0 team rerolls. Goal: to pass every step."),
    (
        "armada 2 blue vs brace",
        "Armada 1.5: a ship rolls 2 blue at medium range, against a ship with shields 0 and brace.",
    ),
    ("xwing 3 dice vs 2 dice", "X-Wing 2e: 3 dice at range 2, against agility 2."),
    (
        "legion 4 red vs white defence",
        "Legion: 4 red dice, no surge, into no cover. Target: white defence dice, no surge.",
    ),
    (
        "warmachine mat 6, pow 14 vs def 13, arm 18, 20 boxes",
        "Warmachine Mk4: 1 melee attack at MAT 6, POW 14 (7+ on 2d6; damage 2d6−4) against DEF 13, ARM 18, 20 boxes.",
    ),
    ("dba blades vs warband", "DBA 3.0: solid blades +5 against solid warband +3 in close combat, in good going."),
    ("heroscape 3 attack vs 4 defence", "HeroScape: 3 attack dice against 4 defence dice."),
];

fn second_line(answer: &str) -> &str {
    answer.lines().nth(1).unwrap_or_default()
}

#[tokio::test]
async fn every_verb_of_every_game_says_what_it_computed_under_its_headline() {
    let (bot, terminal) = (Bot::start().await, Terminal::new());
    for (line, summary) in SUMMARIES {
        for verb in ["odds", "advise", "roll"] {
            assert_eq!(second_line(&terminal.run(&[verb, line])), summary, "{verb}");
            assert_eq!(second_line(&ask(&bot, ANN, verb, line).await.content), format!("-# {summary}"), "{verb}");
        }
    }
}

#[tokio::test]
async fn so_do_a_waiting_roll_a_table_and_each_line_of_a_comparison() {
    let bot = Bot::start().await;
    let waiting = ask(&bot, ANN, "roll", "armada red blank, reroll 1 for 2+").await;
    assert!(waiting.content.starts_with("🎲 **Your move**\n-# Armada 1.5: a ship has rolled 1 red blank"));
    assert!(second_line(&waiting.content).ends_with("Goal: `2+`."), "{}", waiting.content);

    let table = ask(&bot, ANN, "odds", "xwing 2..4 dice vs 2 dice").await;
    assert_eq!(second_line(&table.content), "-# First cell · X-Wing 2e: 2 dice at range 2, against agility 2.");

    let ranking = bot.slash(ANN, "compare", json!({"a": "d6", "b": "xwing 1 die"})).await;
    assert_has(&ranking.content, " `d6`\n-# Plain dice: the total of d6.\n");
    assert_has(&ranking.content, "\n-# X-Wing 2e: 1 die at range 2, against no defence.");
}

#[tokio::test]
async fn a_long_reading_is_cut_short_but_keeps_its_target_and_is_whole_in_details() {
    let bot = Bot::start().await;
    let shots: Vec<String> = (1..=6).map(|dice| format!("{dice} dice, obstructed")).collect();
    let odds = ask(&bot, ANN, "odds", &format!("xwing {} vs 1 die", shots.join(" then "))).await;
    let summary = second_line(&odds.content);
    assert!(summary.starts_with("-# X-Wing 2e: 1 die at") && summary.ends_with(" …, against agility 1."), "{summary}");
    assert!(summary.chars().count() < 230, "{summary}");
    assert_has(
        &bot.click(ANN, &odds, "Details").await.content,
        "then 6 dice at range 2, obstructed, against agility 1.",
    );
}

#[tokio::test]
async fn a_remark_that_leaves_the_number_as_it_is_waits_behind_details() {
    let (bot, line) = (Bot::start().await, "40k A2 BS3+ S4, melta 2 vs T4, 5 models");
    let (assumption, remark) = ("assumes half range", "To count models slain");
    let odds = ask(&bot, ANN, "odds", line).await;
    assert!(odds.content.contains(assumption) && !odds.content.contains(remark), "{}", odds.content);
    let notes = Terminal::new().json(&["odds", line])["notes"].to_string();
    for whole in [&bot.click(ANN, &odds, "Details").await.content, &notes] {
        assert!(whole.contains(assumption) && whole.contains(remark), "{whole}");
    }
}

#[tokio::test]
async fn a_refusal_says_what_was_understood_and_still_ends_with_what_was_typed() {
    let (bot, line) = (Bot::start().await, "xwing 3 dice vs 2 dice 17 grandson no");
    let refusal = ask(&bot, ANN, "odds", line).await;
    let understood = refusal.content.lines().find(|told| told.starts_with("I understood `"));
    assert!(understood.is_some_and(|words| words.contains("3 dice vs 2 dice")), "{}", refusal.content);
    assert!(refusal.content.ends_with(&format!("\n-# `{line}`")), "{}", refusal.content);
    assert_has(&Terminal::new().try_run(&["odds", line]).unwrap_err().1, "\nI understood ");
}
