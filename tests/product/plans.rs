//! Plans, how many, what helps, and tables to publish.

use num_rational::BigRational;
use num_traits::ToPrimitive;
use serde_json::json;

use crate::games::{PATROL, WATCH, begin, plain};
use crate::stand_in::Bot;
use crate::terminal::{Terminal, arguments_of};
use crate::{ANN, BOB, ask, assert_has};

#[tokio::test]
async fn a_plan_in_a_game_is_followed_to_its_end() {
    let bot = Bot::start().await;
    begin(&bot, WATCH, PATROL).await;
    bot.slash(ANN, "game set", json!({"unit": "marshal", "to": "destroyed"})).await;
    let mut plan = bot.slash(ANN, "plan", json!({"attackers": "ours", "targets": "theirs", "private": true})).await;
    assert!(!plan.content.contains("Marshal") && plan.files.len() == 1);
    let mut attackers = Vec::new();
    while plan.buttons().contains(&"Roll the first") {
        let first = plain(&plan).lines().next().unwrap().strip_prefix("**First**: ").unwrap().to_owned();
        let roll = bot.click(ANN, &plan, "Roll the first").await;
        assert!(!roll.private && plain(&roll).contains(&first), "{}", roll.content);
        assert_has(&bot.click(ANN, &plan, "Roll the first").await.content, "The game has changed");
        attackers.push(first.split(" →").next().unwrap().to_owned());
        plan = bot.click(ANN, &plan, "Plan the rest").await;
        assert!(plan.private);
    }
    attackers.sort();
    assert_eq!(attackers, ["Beacon Engine", "Lamplighters"]);
    assert_has(&plan.content, "No attack can be made");
}

#[tokio::test]
async fn a_plan_can_be_edited() {
    let bot = Bot::start().await;
    let sides =
        json!({"attackers": "xwing 3 dice # a; xwing 2 dice # b", "targets": "2 dice, 2 hull # x; 1 die, 3 hull # y"});
    let plan = bot.slash(ANN, "plan", sides).await;
    assert_has(&plan.content, "targets destroyed on average");
    let edited = bot.submit(&bot.open(ANN, &plan, "Edit").await, &["xwing 3 hits # a", "0 dice, 3 hull # x"]).await;
    assert!(edited.id == plan.id && edited.content.contains("**1** targets destroyed"), "{}", edited.content);
}

#[tokio::test]
async fn how_many_and_what_helps_have_charts() {
    let bot = Bot::start().await;
    let needed = ask(&bot, ANN, "odds", "how many d6 for 20+ with 80%").await;
    assert!(needed.content.starts_with("**7 needed**") && needed.files.len() == 1, "{}", needed.content);
    assert_eq!(bot.open(ANN, &needed, "Edit").await.texts(), ["how many d6 for 20+ with 80%"]);
    let helps = bot.click(BOB, &*ask(&bot, ANN, "odds", "xwing 2 dice vs 1 die").await, "What helps").await;
    assert!(helps.content.contains("• Focus: **+") && helps.files.len() == 1, "{}", helps.content);
}

#[tokio::test]
async fn comparisons_and_matchups_are_files_whose_text_stays_text() {
    let bot = Bot::start().await;
    let lines = "xwing 2 hits, 20 points # =SUM(1); xwing 3 hits, 40 points # more";
    let table = bot.slash(ANN, "compare", json!({"a": lines, "target": "0 dice # bare; 0 dice, 1 hull # frail"})).await;
    assert_has(&table.content, "bare: `=SUM(1)` **1** · mean 2 · 20 pts");
    let matchup = bot.slash(ANN, "matchup", json!({"a": lines, "b": "0 dice, 4 hull # bare"})).await;
    for (answer, row, rows) in
        [(table, "'=SUM(1),bare,1,20,2.0,1.0,", 5), (matchup, "'=SUM(1),bare,20,,2.0,0.5,0.0,,1.0,2,", 3)]
    {
        let file = String::from_utf8(bot.click(BOB, &answer, "Table (CSV)").await.files[0].bytes.clone()).unwrap();
        assert!(file.contains(row) && file.lines().count() == rows, "{file}");
    }
}

/// Each row has a command, a field of its JSON, and that field's value as it was computed apart from the product.
#[test]
fn every_case_has_its_value() {
    let terminal = Terminal::new();
    for row in include_str!("../plans.tsv").lines().skip(1) {
        let [command, field, expected] = row.split('\t').collect::<Vec<_>>()[..] else { panic!("{row}") };
        let value = &terminal.json(&arguments_of(command))[field];
        let value =
            value.as_f64().unwrap_or_else(|| value.as_str().unwrap().parse::<BigRational>().unwrap().to_f64().unwrap());
        assert!((value - expected.trim_start_matches('~').parse::<f64>().unwrap()).abs() < 1e-11, "{row}: {value}");
    }
}
