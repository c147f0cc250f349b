//! Games that two people play in a channel.

use serde_json::json;
use sqlx::Connection;

use crate::stand_in::{Bot, Exchange, Message, Who};
use crate::{ANN, BOB, MANAGER, ask, assert_has, restart};

pub const PATROL: &str = include_str!("../lists/patrol.ros");
pub const WATCH: &str = include_str!("../lists/watch.json");
const FLEET: &str = include_str!("../lists/fleet.txt");
const SQUAD: &str = include_str!("../lists/squad.json");
const CAROL: Who = Who::member(14, 100);
/// The dice are given, so it always takes 2 of the front's 3 shields unless the defender acts.
const SURE_HIT: &str = "armada blue hit, blue hit vs mc30c, front";

async fn import(bot: &Bot, who: Who, name: &str, list: &str) {
    bot.slash(who, "army import", json!({"file": bot.upload(list.as_bytes()), "name": name})).await;
}

async fn game(bot: &Bot, who: Who, verb: &str) -> Exchange {
    bot.slash(who, &format!("game {verb}"), json!({})).await
}

async fn set(bot: &Bot, who: Who, unit: &str, to: &str) -> Exchange {
    bot.slash(who, "game set", json!({"unit": unit, "to": to})).await
}

/// Ann's list is `ours`, and Bob's `theirs`.
pub async fn begin(bot: &Bot, ours: &str, theirs: &str) -> Exchange {
    import(bot, ANN, "ours", ours).await;
    import(bot, BOB, "theirs", theirs).await;
    let opened = bot.slash(ANN, "game start", json!({"list": "ours", "opponent": "12"})).await;
    assert_eq!(opened.pinged, ["12"]);
    assert_has(&bot.click(CAROL, &opened, "Join").await.content, "Only the opponent who was named");
    bot.click(BOB, &opened, "Join").await
}

pub fn plain(message: &Message) -> String {
    message.content.replace('\\', "")
}

async fn status(bot: &Bot) -> String {
    plain(&*game(bot, CAROL, "status").await)
}

/// The number after the die in a roll's headline.
fn result(roll: &Message) -> i64 {
    roll.content.split("🎲 **").nth(1).and_then(|rest| rest.split(' ').next()?.parse().ok()).expect(&roll.content)
}

async fn count(bot: &Bot, query: &'static str) -> i64 {
    let mut database = bot.open_database().await;
    let count = sqlx::query_scalar(query).fetch_one(&mut database).await.unwrap();
    database.close().await.unwrap();
    count
}

#[tokio::test]
async fn a_game_is_played_from_menus_across_a_restart_and_a_kill() {
    let mut bot = Bot::start().await;
    let first = begin(&bot, PATROL, WATCH).await;
    assert_has(&bot.select(BOB, &first, "Lantern Squad").await.content, "your opponent's units");
    let picked = bot.select(ANN, &first, "Marshal Éda").await;
    restart(&mut bot).await;
    let panel = bot.select(ANN, &picked, "Beacon Engine").await;
    assert!(panel.private && panel.id == picked.id);
    let melee = panel.buttons().into_iter().find(|label| label.contains("Melee")).unwrap();
    let presses = [(); 2].map(|()| bot.send_click(ANN, &panel, melee));
    let mut replies = Vec::new();
    for press in presses {
        replies.push(bot.finish(press).await);
    }
    replies.sort_by_key(|reply| reply.private);
    assert!(!replies[0].private);
    assert_has(&replies[1].content, "nothing was rolled");
    let left = 10 - result(&replies[0]);

    bot.stop("KILL").await;
    bot.launch().await;
    import(&bot, BOB, "theirs", PATROL).await;
    set(&bot, BOB, "beacon engine", "1 damage").await;
    assert_has(&status(&bot).await, &format!("Beacon Engine: {}/10 wounds", left - 1));
    assert_has(&ask(&bot, ANN, "odds", "lanterns vs beacon engine").await.content, &format!("with {} left", left - 1));
    assert_has(&set(&bot, CAROL, "lanterns", "destroyed").await.content, "Only its two players");

    game(&bot, ANN, "undo").await;
    assert_has(&game(&bot, BOB, "undo").await.content, "**Taken back**: Marshal Éda → Beacon Engine");
    let again = ask(&bot, ANN, "roll", "marshal melee vs beacon engine").await;
    assert_has(&again.content, "**attempt 2**");
    assert_has(&game(&bot, CAROL, "end").await.content, "Only its two players, or someone with Manage Server");
    let report = game(&bot, MANAGER, "end").await;
    assert_has(&report.content, &format!("<@11>: 1 attack, {} damage", result(&again)));
    assert_eq!(Vec::from_iter(report.files.iter().map(|file| file.name.as_str())), ["chart.png", "game.csv"]);
    let log = String::from_utf8(report.files[1].bytes.clone()).unwrap();
    let kinds = Vec::from_iter(log.lines().skip(1).map(|row| row.split(',').nth(3).unwrap()));
    assert_eq!(kinds, ["join", "join", "roll", "set", "undo", "undo", "roll", "end"]);
    assert_has(&bot.select(ANN, &first, "Lantern Squad").await.content, "That game has ended");
}

#[tokio::test]
async fn a_roll_waits_in_the_game_and_counts_once() {
    let mut bot = Bot::start().await;
    begin(&bot, FLEET, FLEET).await;
    let waiting = ask(&bot, ANN, "roll", SURE_HIT).await;
    assert_has(&waiting.content, "**Defender's move**: <@12>");
    assert_has(&ask(&bot, ANN, "roll", SURE_HIT).await.content, "is waiting for a move");
    assert_has(&bot.click(ANN, &waiting, "Keep").await.content, "the other player's move");

    bot.stop("KILL").await;
    bot.launch().await;
    let mut shown = bot.click(BOB, &*game(&bot, BOB, "status").await, "Show the roll that waits").await;
    while shown.buttons().contains(&"Keep") {
        let (one, other) = (bot.send_click(BOB, &shown, "Keep"), bot.send_click(BOB, &shown, "Keep"));
        (shown, _) = (bot.finish(one).await, bot.finish(other).await);
    }
    assert_eq!(result(&*bot.click(BOB, &waiting, "Keep").await), 2, "a stale button shows the result");
    assert_has(&status(&bot).await, "MC30c Torpedo Frigate: front shields 1/3\n");
}

#[tokio::test]
async fn changes_that_come_at_once_all_count() {
    let bot = Bot::start().await;
    begin(&bot, PATROL, WATCH).await;
    let damage = |who| bot.send_slash(who, "game set", json!({"unit": "beacon engine", "to": "1 damage"}));
    let roll = || bot.send_slash(ANN, "roll", json!({"dice": "2 shots bs2 s20 ap6 d1 vs beacon engine"}));
    let (sets, rolls, mut left) = ([ANN, BOB, BOB].map(damage), [roll(), roll(), roll()], 7);
    for roll in rolls {
        left -= result(&*bot.finish(roll).await);
    }
    for set in sets {
        bot.finish(set).await;
    }
    assert_has(&status(&bot).await, &format!("Beacon Engine: {left}/10 wounds"));
}

#[tokio::test]
async fn the_defender_picks_the_casualty() {
    let bot = Bot::start().await;
    begin(&bot, PATROL, WATCH).await;
    let mut roll = ask(&bot, ANN, "roll", "1 shot bs2 s20 ap6 d1 vs lamplighters").await;
    while result(&roll) == 0 {
        roll = ask(&bot, ANN, "roll", "1 shot bs2 s20 ap6 d1 vs lamplighters").await;
    }
    let cannon = roll.options().into_iter().find(|label| label.contains("Flare cannon")).unwrap();
    assert_has(&bot.select(ANN, &roll, cannon).await.content, "Only its own player");
    let before = ask(&bot, BOB, "odds", "lamplighters vs lanterns").await;
    assert_has(&plain(&*bot.select(BOB, &roll, cannon).await), "Lamplighters: 9/10 models");
    assert_has(&bot.select(BOB, &roll, cannon).await.content, "The game has changed");
    let after = ask(&bot, BOB, "odds", "lamplighters vs lanterns").await;
    assert!(before.content.contains("Flare cannon") && !after.content.contains("of Flare cannon"), "{}", after.content);
}

#[tokio::test]
async fn a_game_is_its_players_own_and_its_channels() {
    let bot = Bot::start().await;
    begin(&bot, PATROL, WATCH).await;
    let line = "lanterns vs beacon engine";
    for outsider in [CAROL, Who { channel: 1, ..ANN }] {
        assert!(ask(&bot, outsider, "odds", line).await.private, "Bob's list is shared with the game only");
    }
    assert_has(&crate::ask_in_private(&bot, ANN, "roll", line).await.content, "Not entered in the game");
    assert_has(&ask(&bot, BOB, "roll", "$ours.lantern vs $theirs.beacon-engine").await.content, "opponent's unit");
    assert_eq!(count(&bot, "SELECT count(*) FROM battle_entries").await, 2);
    assert_eq!(bot.autocomplete(ANN, "game set", "unit", "beac").await, ["$theirs.beacon-engine"]);
    assert_has(&bot.slash(ANN, "game start", json!({"list": "ours"})).await.content, "A game is going on here");
    for channel in 1..=10 {
        let started = bot.slash(Who { channel, ..ANN }, "game start", json!({"list": "ours"})).await;
        assert_eq!(started.content.contains("which is the most"), channel == 10);
    }
}

#[tokio::test]
async fn without_hints_luck_waits_for_the_end() {
    let bot = Bot::start().await;
    import(&bot, ANN, "ours", FLEET).await;
    bot.slash(ANN, "game start", json!({"list": "ours", "hints": false})).await;
    game(&bot, ANN, "join").await;
    let mut roll = ask(&bot, ANN, "roll", SURE_HIT).await;
    assert_eq!(roll.buttons(), ["Keep"]);
    while roll.buttons().contains(&"Keep") {
        roll = bot.click(ANN, &roll, "Keep").await;
    }
    assert_has(&game(&bot, ANN, "luck").await.content, "This game has no hints");
    assert_has(&game(&bot, ANN, "end").await.content, "Better: ");
}

#[tokio::test]
async fn each_change_that_the_manual_shows_suits_some_unit() {
    let table = include_str!("../../docs/games.md").split("| `to` | Means |").nth(1).unwrap().split("\n\n").next();
    let mut untaken = Vec::from_iter(table.unwrap().split('`').skip(1).step_by(2));
    assert!(untaken.len() > 20);
    let games = [
        (WATCH, &["lamplighters", "night captain", "beacon engine"][..]),
        (SQUAD, &["rhymer", "vader"]),
        (FLEET, &["mc30c"]),
    ];
    for (list, units) in games {
        let bot = Bot::start().await;
        begin(&bot, list, list).await;
        for unit in units {
            for to in std::mem::take(&mut untaken) {
                if set(&bot, ANN, unit, to).await.private {
                    untaken.push(to);
                }
            }
        }
    }
    assert_eq!(untaken, [""; 0]);
}

#[tokio::test]
async fn taking_away_what_a_unit_lacks_gives_it_nothing() {
    let bot = Bot::start().await;
    begin(&bot, PATROL, WATCH).await;
    set(&bot, BOB, "lamplighters", "cover").await;
    set(&bot, BOB, "theirs", "no cover").await;
    assert!(!status(&bot).await.contains("cover"));
    assert_has(&set(&bot, BOB, "lamplighters", "no cover").await.content, "takes nothing away");

    let bot = Bot::start().await;
    begin(&bot, SQUAD, SQUAD).await;
    for to in ["proton torpedoes spent", "used focus"] {
        assert_has(&set(&bot, ANN, "vader", to).await.content, "names nothing that this unit can use up");
    }
}

#[tokio::test]
async fn a_game_is_backed_up_and_goes_when_forgotten_or_idle() {
    let mut bot = Bot::start().await;
    begin(&bot, PATROL, WATCH).await;
    set(&bot, ANN, "lanterns", "2 models").await;
    bot.verb(&["backup", "copy.db"]).await.unwrap();
    bot.slash(BOB, "preset forget", json!({})).await;
    assert_has(&status(&bot).await, "No game is going on here");
    assert_eq!(count(&bot, "SELECT (SELECT count(*) FROM battle_entries) + count(*) FROM battle_armies").await, 0);

    bot.stop("TERM").await;
    std::fs::rename(bot.folder.path().join("copy.db"), bot.database()).unwrap();
    for (days, is_kept) in [(30, true), (2, false)] {
        let mut database = bot.open_database().await;
        sqlx::query("UPDATE battles SET touched_at = touched_at - 86400 * ?")
            .bind(days)
            .execute(&mut database)
            .await
            .unwrap();
        database.close().await.unwrap();
        bot.launch().await;
        while !is_kept && count(&bot, "SELECT count(*) FROM battles").await > 0 {
            tokio::task::yield_now().await;
        }
        assert_eq!(status(&bot).await.contains("Lantern Squad: 2/5 models"), is_kept);
        bot.stop("TERM").await;
    }
}

#[tokio::test]
async fn outside_a_game_the_next_attack_keeps_names_and_what_was_spent() {
    let bot = Bot::start().await;
    import(&bot, ANN, "watch", WATCH).await;
    let roll = ask(&bot, ANN, "roll", "night captain melee, last light vs beacon engine").await;
    let next = bot.open(ANN, &roll, "Next attack").await.texts()[0].to_owned();
    assert_has(&next, "$watch.night-captain, no last light");
    assert_has(&next, "vs $watch.beacon-engine");
}
