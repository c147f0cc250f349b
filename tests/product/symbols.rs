//! The dice of a game that the bot does not know, saved as presets.

use super::stand_in::Bot;
use super::{ANN, BOB, ask, assert_has, click_in_details, save};

#[tokio::test]
async fn saved_symbol_dice_mix_roll_and_give_odds() {
    let bot = Bot::start().await;
    assert_has(&save(&bot, ANN, "red", "d{hit, 2 hits, hit+crit, blank}").await.content, "`$red`");
    assert_has(&save(&bot, ANN, "white", "d{everyone, crit}").await.content, "`$white`");

    let mean = ask(&bot, BOB, "odds", "2$red + 1$white").await;
    assert!(
        mean.content.starts_with("**2** hit on average\n-# Plain dice: counting `hit`, the first symbol,"),
        "{}",
        mean.content
    );
    assert_has(&bot.click(BOB, &mean, "Details").await.content, "Mean hit 2 · mean crit 1 · mean everyone 0.5");
    assert!(mean.files[0].bytes.starts_with(b"\x89PNG"));

    let odds = ask(&bot, BOB, "odds", "2$red + 1$white for 3+ hits and crit").await;
    assert_has(&odds.content, "**21.9%** to roll 3 or more hit and 1 or more crit (7/32)");
    let table = click_in_details(&bot, BOB, &odds, "Table (CSV)").await;
    assert!(table.files[0].bytes.ends_with(b"\n3,0.25,0.3125,8,32,6\n4,0.0625,0.0625,2,32,1\n"));

    for roll in [ask(&bot, BOB, "roll", "2$red + 1$white").await, bot.click(BOB, &mean, "Roll it").await] {
        let shown = |dice: &str| -> Vec<&str> {
            let step = roll
                .content
                .split(['\n', '·'])
                .find_map(|step| step.trim_start().strip_prefix(dice))
                .expect("each kind has a step");
            step.split(" → ").next().unwrap().split(", ").collect()
        };
        let faces = [shown("2d{hit,2 hit,hit+crit,blank}: "), shown("d{everyone,crit}: ")].concat();
        let tally = |name: &str| {
            let count: usize = faces.iter().map(|face| face.matches(name).count() << face.matches('2').count()).sum();
            (count > 0).then(|| format!("{count} {name}"))
        };
        let tallies: Vec<String> = ["hit", "crit", "everyone"].into_iter().filter_map(tally).collect();
        assert_eq!(faces.len(), 3);
        assert_has(&roll.content, &format!("🎲 **{}**", tallies.join(", ")));
    }

    for (line, refusal) in [
        ("$red + d6", "A numbered die cannot be mixed"),
        ("d{hit, 2 points}", "`point` already has a meaning"),
        ("d{**hit**}", "I cannot read `*` here"),
    ] {
        let refused = ask(&bot, BOB, "roll", line).await;
        assert!(refused.private);
        assert_has(&refused.content, refusal);
    }
}
