//! `/odds`, `/roll`, `/compare` and `/help`, with their buttons.

use serde_json::json;

use super::stand_in::{Bot, Who};
use super::{ANN, BOB, ask, assert_has, click_in_details};

#[tokio::test]
async fn odds_come_with_a_chart_and_working_buttons() {
    let bot = Bot::start().await;
    let odds = ask(&bot, ANN, "odds", "armada 3 red, 2 blue, 3 black").await;
    assert!(odds.content.starts_with("**6.75** damage on average (27/4)\n") && !odds.private, "{}", odds.content);
    assert_eq!(odds.buttons(), ["Roll it", "What helps", "Details", "Save", "Edit"]);
    assert!(odds.content.chars().count() < 300, "{}", odds.content);
    assert!(odds.files[0].bytes.starts_with(b"\x89PNG") && odds.files[0].name == "chart.png");
    assert_has(&odds.files[0].alt, "6.75 damage on average");

    let details = bot.click(BOB, &odds, "Details").await;
    assert_has(&details.content, "Mean 6.75 · SD 1.79 · median 7 · likely 4 to 9");
    let at_least = bot.click(BOB, &details, "At least").await;
    assert_eq!((&at_least.id, &at_least.content, at_least.files.len()), (&details.id, &details.content, 1));
    assert_ne!(at_least.files[0].bytes, odds.files[0].bytes);
    assert_eq!(bot.click(BOB, &at_least, "Exactly").await.files[0].bytes, odds.files[0].bytes);

    let roll = bot.click(BOB, &odds, "Roll it").await;
    assert!(roll.id != odds.id && roll.content.starts_with("-# user\\_12 rolled\n🎲 **"), "{}", roll.content);
}

#[tokio::test]
async fn the_table_is_exact_or_declined() {
    let bot = Bot::start().await;
    let table = click_in_details(&bot, ANN, &*ask(&bot, ANN, "odds", "2d2 for 3+ # =1+1").await, "Table (CSV)").await;
    let expected = "outcome,chance,at_least,weight,denominator,goal_weight\n2,0.25,1.0,1,4,0\n3,0.5,0.75,2,4,2\n4,0.25,0.25,1,4,1\n";
    assert_eq!(String::from_utf8_lossy(&table.files[0].bytes), expected);
    let declined = click_in_details(&bot, ANN, &*ask(&bot, ANN, "odds", "1000d30").await, "Table (CSV)").await;
    assert!(declined.private && declined.files.is_empty());
    assert_has(&declined.content, "too large for a file");
}

#[tokio::test]
async fn a_roll_shows_its_luck_and_rolls_again() {
    let bot = Bot::start().await;
    let roll = bot.slash(Who { server: None, ..ANN }, "roll", json!({"dice": "20d1000kh19", "private": true})).await;
    assert_has(&roll.content, "~~");
    let again = bot.click(ANN, &roll, "Roll again").await;
    assert!(roll.private && again.private);
    let dice = |content: &str| content.lines().find(|line| line.contains("~~")).map(str::to_owned);
    assert_ne!(dice(&again.content), dice(&roll.content));
    assert_has(&ask(&bot, ANN, "roll", "100d6").await.content, "better than");
}

#[tokio::test]
async fn no_line_overflows_a_message() {
    let bot = Bot::start().await;
    let sum = ["9d9r1"; 140].join("+");
    for line in
        ["10000d6!", "10000d1000000", "1000x 4d6kh3", "20x 40d100", &sum, &format!("{sum} # {}", "_".repeat(100))]
    {
        let roll = ask(&bot, ANN, "roll", line).await;
        assert_has(&bot.click(ANN, &roll, "Roll again").await.content, "🎲 **");
    }
    let odds = ask(
        &bot,
        ANN,
        "odds",
        &format!("{} # {}", ["d2r1"; 175].join("*").replace("*d2r1*", "+d2r1+"), "🎲".repeat(100)),
    )
    .await;
    assert_has(&bot.click(ANN, &odds, "Details").await.content, "median");
}

#[tokio::test]
async fn a_refusal_is_private_and_points_at_the_place() {
    let bot = Bot::start().await;
    let refusal = ask(&bot, ANN, "odds", "armada 3 bleck").await;
    assert!(refusal.private);
    assert_eq!(refusal.buttons(), ["Edit", "3 black"]);
    let told = "I do not know `bleck`.\n```\narmada 3 bleck\n         ^^^^^\n```\nDid you mean `black`?\nTry `armada 1.5 3 black`\n-# `armada 3 bleck`";
    assert_eq!(refusal.content, told);
    assert!(ask(&bot, ANN, "roll", &"`".repeat(6000)).await.private);
}

#[tokio::test]
async fn a_label_stays_text() {
    let bot = Bot::start().await;
    let odds = ask(&bot, ANN, "odds", "d6 # @everyone **`x`** <@11>").await;
    assert!(odds.content.starts_with(r"▸ \@everyone \*\*\`x\`\*\* \<\@11\>"), "{}", odds.content);
    assert_has(&bot.click(ANN, &odds, "Roll it").await.content, r"\@everyone");
}

#[tokio::test]
async fn comparisons_rank_up_to_24_lines() {
    let bot = Bot::start().await;
    let two = bot.slash(ANN, "compare", json!({"a": "d12", "b": "2d6 # pair"})).await;
    assert_has(&two.content, "#1 **7** `pair` (+0.5 on the first, +7.7%)");
    let lines = |count: usize| {
        (1..=count).map(|n| format!("{n}d6 # {}", n.to_string().repeat(45))).collect::<Vec<_>>().join(";")
    };
    let many = bot.slash(ANN, "compare", json!({"a": lines(24)})).await;
    assert!(many.content.starts_with("`242424") && many.content.matches("\n#").count() == 24 && many.files.len() == 1);
    assert_has(&bot.slash(ANN, "compare", json!({"a": lines(24), "f": "d6"})).await.content, "2 to 24 lines, not 25");
    assert_has(
        &bot.slash(ANN, "compare", json!({"a": "d6", "b": "d0"})).await.content,
        "Line B: A die cannot have 0 faces.",
    );
}

#[tokio::test]
async fn every_page_of_help_can_be_reached() {
    let bot = Bot::start().await;
    assert_has(&bot.slash(ANN, "help", json!({})).await.content, "`/odds chance of 7+ on 2d6`");
    let topics = bot.autocomplete(ANN, "help", "topic", "").await;
    assert!(topics.contains(&"armada".to_owned()));
    for topic in topics {
        let (mut page, mut number) = (bot.slash(ANN, "help", json!({"topic": topic})).await, 1);
        assert!(page.content.starts_with("**"), "{}", page.content);
        while page.buttons().contains(&"Next") {
            (page, number) = (bot.click(ANN, &page, "Next").await, number + 1);
            assert_has(&page.content, &format!("Page {number} of"));
            assert!(!page.content.contains("does not fit"));
        }
    }
    assert_has(&bot.slash(ANN, "help", json!({"topic": "chess"})).await.content, "There is no help on `chess`.");
}
