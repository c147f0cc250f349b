//! What a comparison is ranked by.

use serde_json::json;

use crate::stand_in::Bot;
use crate::terminal::Terminal;
use crate::{ANN, ask, assert_has};

/// Both have a cost, since the ship is named. Vader makes the crit likelier.
const PLAIN: &str = "armada gladiator i side for black crit";
const WITH_VADER: &str = "armada gladiator i side, vader for black crit";

#[test]
fn a_goal_ranks_first_unless_the_flag_says_otherwise() {
    let terminal = Terminal::new();
    let by_goal = terminal.json(&["compare", PLAIN, WITH_VADER]);
    // At least one of four black dice, each with a crit on two faces of eight, with and without a second try.
    let values = [0, 1].map(|place| by_goal["ranking"][place]["value"].as_str().unwrap());
    assert_eq!((&by_goal["ranked_by"], values), (&json!("goal"), ["58975/65536", "175/256"]));

    let lines = "d12 for 12+, 10 points; 3d4 for 12+, 10 points; d4 for 12+, 1 point";
    for (by, basis, best, value) in
        [("goal", "goal", 0, "1/12"), ("mean", "mean", 1, "15/2"), ("points", "per_10_points", 2, "25")]
    {
        let ranking = terminal.json(&["compare", lines, "--by", by]);
        let first = &ranking["ranking"][0];
        assert_eq!(json!([ranking["ranked_by"], first["index"], first["value"]]), json!([basis, best, value]));
    }
    let table = terminal.json(&["compare", "d4..5 for 4+", "d6 for 4+", "--by", "mean"]);
    assert_eq!(table["cells"][0]["values"], json!(["5/2", "7/2"]));
}

#[test]
fn the_flags_give_one_target_and_the_defenders_side_in_either_spelling() {
    for by in ["defence", "defense"] {
        let ranking = Terminal::new().json(&["compare", "xwing 3 hits; xwing 2 hits", "--target", "1 die", "--by", by]);
        assert_eq!(json!([ranking["best_for"], ranking["ranking"][0]["value"]]), json!(["defender", "13/8"]));
    }
}

#[tokio::test]
async fn the_target_is_part_of_what_is_cached() {
    let bot = Bot::start().await;
    for (target, best) in [("1 die", "**2.63**"), ("2 dice", "**2.25**")] {
        let reply = bot.slash(ANN, "compare", json!({"a": "xwing 3 hits; xwing 2 hits", "target": target})).await;
        assert_has(&reply.content, &format!("Against `{target}`\n"));
        assert_has(&reply.content, best);
    }
}

#[tokio::test]
async fn the_option_picks_the_ranking_and_is_part_of_what_is_cached() {
    let bot = Bot::start().await;
    let mut options = json!({"a": format!("{PLAIN}, 56 points"), "b": format!("{WITH_VADER}, 92 points")});
    assert_has(
        &bot.slash(ANN, "compare", options.clone()).await.content,
        "92 points` **is best** for the attacker, by chance of the goal",
    );

    let command = bot.state().commands.iter().find(|command| command["name"] == "compare").unwrap().clone();
    let by = command["options"].as_array().unwrap().iter().find(|option| option["name"] == "by").unwrap();
    let choices = by["choices"].as_array().unwrap();
    assert_eq!(choices.iter().map(|choice| &choice["name"]).collect::<Vec<_>>(), ["goal", "mean", "points", "defence"]);
    let headlines = [
        "92 points` **is best** for the attacker, by chance",
        "92 points` **is best** for the attacker, by mean damage\n",
        "56 points` **is best** for the attacker, by mean damage per 10",
        "56 points` **is best** for the defender, by chance of the goal (lowest wins)",
    ];
    for (choice, headline) in choices.iter().zip(headlines) {
        options["by"] = choice["value"].clone();
        assert_has(&bot.slash(ANN, "compare", options.clone()).await.content, headline);
    }
}

#[tokio::test]
async fn a_comparison_of_many_lines_keeps_their_notes() {
    let bot = Bot::start().await;
    for target in ["T4", "T3..5"] {
        let lines = Vec::from_iter((1..=6).map(|attacks| format!("40k A{attacks} BS3+ S4, lance vs {target}")));
        let ranking = bot.slash(ANN, "compare", json!({"a": lines[0], "b": lines[1..].join("; ")})).await;
        assert_has(&ranking.content, "`lance` assumes a charge");
    }
}

#[tokio::test]
async fn odds_that_ask_which_is_better_are_a_comparison() {
    let (bot, question) = (Bot::start().await, "which is better, d12 or 2d6 for 7 or more?");
    let answer = ask(&bot, ANN, "odds", question).await;
    assert!(answer.content.contains("` **is best** for the roller, by chance of the goal"), "{}", answer.content);
    assert_has(&bot.click(ANN, &answer, "Details").await.content, "#1 **58.3%** `2d6 for 7+`");
    let terminal = Terminal::new();
    assert_eq!(terminal.json(&["odds", question]), terminal.json(&["compare", "d12 for 7+", "2d6 for 7+"]));

    let unsplit = "which is better, 2d6 for 7 or 11";
    let refusal = ask(&bot, ANN, "odds", unsplit).await;
    assert!(refusal.private && refusal.buttons() == ["Edit"]);
    assert_has(&refusal.content, "Give `compare` each line in full.");
    assert_has(&terminal.try_run(&["odds", unsplit]).unwrap_err().1, "each line in full.");
}
