//! What is deleted in time, and what never is.

use serde_json::json;
use sqlx::Connection;

use super::save;
use super::stand_in::{Bot, Who};

const DAY: i64 = 24 * 60 * 60;

async fn numbers(bot: &Bot, query: &'static str) -> Vec<i64> {
    let mut database = bot.open_database().await;
    let numbers = sqlx::query_scalar(query).fetch_all(&mut database).await.unwrap();
    database.close().await.unwrap();
    numbers
}

async fn until_found(bot: &Bot, query: &'static str, wanted: &[i64]) {
    for _ in 0..1_500 {
        if numbers(bot, query).await == wanted {
            return;
        }
        tokio::time::sleep(std::time::Duration::from_millis(20)).await;
    }
    assert_eq!(numbers(bot, query).await, wanted, "{query}");
}

async fn pass_time(bot: &Bot, seconds: i64) {
    let query = sqlx::query("UPDATE memberships SET removed_at = removed_at - ?").bind(seconds);
    query.execute(&mut bot.open_database().await).await.unwrap();
}

const REMOVED: &str = "SELECT server_id FROM memberships WHERE removed_at IS NOT NULL ORDER BY 1";
const KNOWN: &str = "SELECT server_id FROM memberships ORDER BY 1";
const WITH_PRESETS: &str = "SELECT owner_id FROM presets ORDER BY 1";

#[tokio::test]
async fn a_servers_data_goes_30_days_after_removal_and_at_no_other_time() {
    let (removed, added_again, in_outage, removed_unseen, added_again_unseen, never_joined) = (1, 2, 3, 4, 5, 6);
    let mut bot = Bot::stopped().await;
    bot.state().servers.extend([removed, added_again, in_outage, removed_unseen, added_again_unseen]);
    bot.launch().await;
    for server in removed..=never_joined {
        save(&bot, Who::member(11, server), "a", &format!("d6 # words-of-{server}")).await;
        bot.slash(Who { manages: true, ..Who::member(11, server) }, "settings", json!({"game": "armada"})).await;
        let fleet = bot.upload(format!("words-of-{server}\nCR90 Corvette A (44)").as_bytes());
        bot.slash(Who::member(11, server), "army import", json!({"file": fleet, "server": true, "name": "fleet"}))
            .await;
        bot.slash(Who { channel: server, ..Who::member(11, server) }, "game start", json!({"list": "fleet"})).await;
    }
    // This person has the same number as the removed server.
    save(&bot, Who { server: None, ..Who::member(removed, 0) }, "a", "d6").await;
    until_found(&bot, KNOWN, &[1, 2, 3, 4, 5]).await;

    bot.state().start_outage(in_outage);
    [removed, added_again, added_again_unseen].into_iter().for_each(|server| bot.state().remove_from(server));
    until_found(&bot, REMOVED, &[1, 2, 5]).await;
    pass_time(&bot, 30 * DAY - 600).await;
    bot.state().add_to(added_again);
    until_found(&bot, REMOVED, &[1, 5]).await;
    bot.stop("TERM").await;
    assert_eq!(numbers(&bot, WITH_PRESETS).await, [1, 1, 2, 3, 4, 5, 6]);

    pass_time(&bot, 600).await;
    bot.state().servers.remove(&removed_unseen);
    bot.state().servers.insert(added_again_unseen);
    bot.launch().await;
    bot.until_logged("deleted the data of a server").await;
    assert_eq!(numbers(&bot, REMOVED).await, [4]);
    assert_eq!(numbers(&bot, WITH_PRESETS).await, [1, 2, 3, 4, 5, 6]);
    assert_eq!(numbers(&bot, "SELECT id FROM servers WHERE game = 'armada' ORDER BY 1").await, [2, 3, 4, 5, 6]);
    assert_eq!(numbers(&bot, "SELECT server_id FROM battles ORDER BY 1").await, [2, 3, 4, 5, 6]);
    bot.stop("TERM").await;
    let file = String::from_utf8_lossy(&std::fs::read(bot.database()).unwrap()).into_owned();
    assert!(!file.contains("words-of-1") && file.contains("words-of-2"));
}

#[tokio::test]
async fn nothing_is_deleted_unless_discord_confirms_the_removal() {
    let mut bot = Bot::stopped().await;
    bot.state().servers.insert(1);
    bot.launch().await;
    save(&bot, Who::member(11, 1), "a", "d6").await;
    until_found(&bot, KNOWN, &[1]).await;
    bot.state().remove_from(1);
    until_found(&bot, REMOVED, &[1]).await;
    bot.state().faults.push_back(("guilds/1", 503));
    // The bot is added again, and never hears of it.
    bot.state().servers.insert(1);
    pass_time(&bot, 31 * DAY).await;

    // Joining any server starts a round of housekeeping.
    bot.state().add_to(2);
    bot.until_logged("could not confirm").await;
    bot.state().add_to(3);
    until_found(&bot, REMOVED, &[]).await;
    assert_eq!(numbers(&bot, WITH_PRESETS).await, [1]);
}

#[tokio::test]
async fn a_live_roll_goes_after_a_day() {
    let mut bot = Bot::stopped().await;
    bot.verb(&["preset", "list"]).await.unwrap();
    for (id, age) in [(1, DAY), (2, DAY - 600)] {
        let insert = sqlx::query(
            "INSERT INTO live_rolls (id, user_id, line, seed, moves, touched_at)
             VALUES (?, 11, 'd6', zeroblob(32), '[]', unixepoch() - ?)",
        );
        insert.bind(id).bind(age).execute(&mut bot.open_database().await).await.unwrap();
    }
    bot.launch().await;
    until_found(&bot, "SELECT id FROM live_rolls", &[2]).await;
}

#[tokio::test]
async fn servers_are_noted_even_from_events_that_serenity_cannot_read() {
    let mut bot = Bot::stopped().await;
    bot.state().servers.insert(1);
    bot.state().oddities.insert("READY", json!({"user": {"flags": 1_u64 << 44}}));
    bot.state().oddities.insert("GUILD_CREATE", json!({"roles": 0}));
    bot.launch().await;
    until_found(&bot, KNOWN, &[1]).await;
    bot.state().add_to(2);
    until_found(&bot, KNOWN, &[1, 2]).await;
}
