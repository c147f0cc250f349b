//! The menus about a list's units in Discord, and an opponent's lists.

use serde_json::json;

use crate::abilities::WATCH;
use crate::armies::ROSTER;
use crate::stand_in::{Bot, Exchange, Who};
use crate::{ANN, BOB, ask, assert_has, restart};

async fn import(bot: &Bot, who: Who, list: &str) -> Exchange {
    bot.slash(who, "army import", json!({"file": bot.upload(list.as_bytes())})).await
}

fn headline(answer: &Exchange) -> &str {
    answer.content.lines().next().unwrap()
}

#[tokio::test]
async fn one_tap_on_a_switch_answers_again() {
    let mut bot = Bot::start().await;
    import(&bot, ANN, WATCH).await;
    let first = ask(&bot, ANN, "odds", "lamplighters vs beacon engine").await;
    let mut offered = first.options();
    offered.sort_unstable();
    let expected = [
        "Dusk",
        "Guiding Beam",
        "Long range",
        "Midnight",
        "No Steady Hands",
        "Steady Hands in full",
        "Target: Cover",
        "Target: No Dazzle",
    ];
    assert_eq!(offered, expected);

    restart(&mut bot).await;
    let second = bot.select(ANN, &first, "Guiding Beam").await;
    let typed = ask(&bot, ANN, "odds", "lamplighters, guiding beam vs beacon engine").await;
    assert_eq!((&second.id, headline(&second)), (&first.id, headline(&typed)));
    assert_ne!(headline(&second), headline(&first));

    let back = bot.select(BOB, &second, "No Guiding Beam").await;
    assert!(back.id != first.id, "only its asker changes an answer");
    assert_eq!(headline(&back), headline(&first));
}

#[tokio::test]
async fn autocomplete_offers_a_units_switches() {
    let bot = Bot::start().await;
    import(&bot, ANN, WATCH).await;
    let after = |typed| bot.autocomplete(ANN, "odds", "dice", typed);
    assert!(after("lamplighters, gu").await.contains(&"lamplighters, guiding beam".to_owned()));
    assert!(
        after("lamplighters vs beacon engine ").await.contains(&"lamplighters vs beacon engine, no dazzle".to_owned())
    );
}

#[tokio::test]
async fn an_import_offers_its_leaders_bodyguards() {
    let bot = Bot::start().await;
    let imported = import(&bot, ANN, WATCH).await;
    assert_eq!(imported.options(), ["night-captain leads lamplighters"]);
    let attached = bot.select(ANN, &imported, "night-captain leads lamplighters").await;
    assert_has(&attached.content, "`$lamplighters` is led by `$night-captain`");
    assert_has(&ask(&bot, ANN, "odds", "lamplighters vs meq in melee").await.content, "On: `Follow My Lamp`");

    assert_has(&bot.tick(ANN, &attached, &[]).await.content, "None is attached");
    assert!(!ask(&bot, ANN, "odds", "lamplighters vs meq in melee").await.content.contains("Follow"));
}

#[tokio::test]
async fn a_target_is_looked_for_in_the_opponents_lists_once_they_accept() {
    let bot = Bot::start().await;
    import(&bot, ANN, WATCH).await;
    let roll =
        || bot.slash(ANN, "roll", json!({"dice": "beacon engine vs iron wardens", "opponent": BOB.user.to_string()}));
    assert!(roll().await.private, "with no list to look in, it is refused");

    import(&bot, BOB, ROSTER).await;
    let request = roll().await;
    assert!(!request.private && !request.content.contains("T5"));
    assert_eq!((request.buttons(), &request.pinged[..]), (vec!["Accept"], &[BOB.user.to_string()][..]));
    assert_has(&bot.click(ANN, &request, "Accept").await.content, "Only the opponent");

    let rolled = bot.click(BOB, &request, "Accept").await;
    assert_eq!(rolled.id, request.id);
    assert_has(&rolled.content, "<@11> against <@12>");
    assert_has(&rolled.content, "T5 Sv2+ 4++ W3");
    assert!(
        ask(&bot, ANN, "odds", "beacon engine vs iron wardens").await.private,
        "the list is lent for that roll alone"
    );
}
