//! `/preset`, over a real SQLite file.

use serde_json::{Value, json};
use sqlx::Connection;

use super::stand_in::{Bot, Exchange, Who};
use super::{ANN, BOB, MANAGER, ask, assert_has, save};

const ANN_ELSEWHERE: Who = Who::member(ANN.user, 200);
const ANN_IN_PRIVATE: Who = Who { server: None, ..ANN };

async fn named(bot: &Bot, who: Who, command: &str, name: &str) -> String {
    bot.slash(who, &format!("preset {command}"), json!({"name": name})).await.content.clone()
}

async fn import(bot: &Bot, who: Who, presets: Value) -> Exchange {
    let file = json!({"format": "dicewise-presets", "version": 1, "presets": presets}).to_string();
    bot.slash(who, "preset import", json!({"file": bot.upload(file.as_bytes())})).await
}

#[tokio::test]
async fn server_presets_stay_put_and_personal_ones_follow() {
    let bot = Bot::start().await;
    assert_has(&save(&bot, ANN, "Shot", "armada 3r").await.content, "`armada 1.5 3r`");
    assert!(bot.slash(ANN, "preset save", json!({"name": "shot", "dice": "d4", "personal": true})).await.private);
    for (who, answer) in [(ANN, "**2.25**"), (BOB, "**2.25**"), (ANN_ELSEWHERE, "**2.5**"), (ANN_IN_PRIVATE, "**2.5**")]
    {
        assert_has(&ask(&bot, who, "odds", "shot").await.content, answer);
    }
    assert_has(&ask(&bot, Who::member(BOB.user, 200), "odds", "$shot").await.content, "There is no preset `$shot`.");
    assert_has(&bot.slash(ANN, "preset list", json!({})).await.content, "`$shot` `d4` (hidden here)");
    assert_eq!(bot.autocomplete(BOB, "preset show", "name", "$HO").await, ["shot"]);
    assert!(bot.autocomplete(Who::member(BOB.user, 200), "preset delete", "name", "").await.is_empty());
}

#[tokio::test]
async fn only_an_author_or_a_manager_changes_a_preset() {
    let bot = Bot::start().await;
    save(&bot, ANN, "a", "d4").await;
    assert_has(&save(&bot, BOB, "a", "d6").await.content, "belongs to another member");
    assert_has(&named(&bot, BOB, "delete", "a").await, "belongs to another member");
    assert_has(&save(&bot, MANAGER, "a", "d8").await.content, "It was `d4`");
    assert_has(&save(&bot, ANN, "a", "d10").await.content, "It was `d8`");

    assert_has(&bot.slash(ANN, "preset lock", json!({})).await.content, "takes the Manage Server permission");
    assert_has(&bot.slash(MANAGER, "preset lock", json!({})).await.content, "are locked");
    assert_has(&save(&bot, BOB, "b", "d6").await.content, "are locked");
    assert_has(&named(&bot, ANN, "delete", "a").await, "are locked");
    assert_has(&import(&bot, BOB, json!([{"name": "b", "line": "d6"}])).await.content, "are locked");
    bot.slash(MANAGER, "preset lock", json!({"locked": false})).await;
    assert_has(&named(&bot, ANN, "delete", "a").await, "`d10`");
    assert_has(&named(&bot, ANN, "show", "a").await, "There is no preset");
}

#[tokio::test]
async fn a_save_is_checked_and_cannot_break_another_preset() {
    let bot = Bot::start().await;
    for (name, line, refusal) in [
        ("a b", "d6", "cannot be a preset's name"),
        ("a", "armada 3 red, banana", "banana"),
        ("a", "$a", "uses itself"),
        ("a", "armada", "no attack"),
    ] {
        let refused = save(&bot, ANN, name, line).await;
        assert!(refused.private);
        assert_has(&refused.content, refusal);
    }
    save(&bot, ANN, "tie", "armada vs squadron").await;
    save(&bot, ANN, "flak", "2 blue vs $tie").await;
    assert_has(&save(&bot, ANN, "tie", "armada 1.0 vs squadron").await.content, "That would break `$flak`");
    assert_has(&named(&bot, ANN, "delete", "tie").await, "is used by `$flak`");
    let personal = bot.slash(ANN, "preset save", json!({"name": "mine", "dice": "$flak", "personal": true})).await;
    assert_has(&personal.content, "is not one of your personal presets");
    let sql = "d6 # '); DROP TABLE presets; --";
    save(&bot, ANN, "sql", sql).await;
    assert_has(&named(&bot, ANN, "show", "sql").await, sql);
}

#[tokio::test]
async fn a_full_shelf_is_paged_capped_and_exported_whole() {
    let bot = Bot::start().await;
    let presets: Value =
        (0..500).map(|n| json!({"name": format!("{n:032}"), "line": format!("d6+{n} # {}", "é".repeat(90))})).collect();
    assert_has(&import(&bot, ANN, presets.clone()).await.content, "Imported 500 presets");
    assert_has(&save(&bot, ANN, "more", "d6").await.content, "the most is 500");
    let second = bot.click(ANN, &*bot.slash(ANN, "preset list", json!({})).await, "Next").await;
    assert!(
        second.content.contains("d6+15 ")
            && second.content.contains("d6+29 ")
            && second.content.ends_with("Page 2 of 34")
    );
    assert_eq!(bot.autocomplete(ANN, "preset show", "name", "").await.len(), 25);

    let export = bot.slash(BOB, "preset export", json!({})).await;
    assert_eq!(serde_json::from_slice::<Value>(&export.files[0].bytes).unwrap()["presets"], presets);
    bot.slash(ANN_ELSEWHERE, "preset import", json!({"file": bot.upload(&export.files[0].bytes)})).await;
    assert_eq!(bot.slash(ANN_ELSEWHERE, "preset export", json!({})).await.files[0].bytes, export.files[0].bytes);
}

#[tokio::test]
async fn an_import_is_all_or_nothing() {
    let bot = Bot::start().await;
    save(&bot, BOB, "taken", "d4").await;
    let bad_entries = [
        (json!({"name": "bad", "line": "d0"}), "Entry 2 (`bad`): A die cannot have 0 faces."),
        (json!({"name": "FINE", "line": "d8"}), "Entry 2 (`FINE`): An earlier entry has the same name."),
        (json!({"name": "bad"}), "Entry 2 (`bad`): `missing field"),
        (json!({"name": "taken", "line": "d8"}), "`$taken` belongs to another member."),
    ];
    for (entry, refusal) in bad_entries {
        assert_has(&import(&bot, ANN, json!([{"name": "fine", "line": "d6"}, entry])).await.content, refusal);
        assert_has(&named(&bot, ANN, "show", "fine").await, "There is no preset");
    }
    let newer = bot.upload(br#"{"format": "dicewise-presets", "version": 2}"#);
    assert_has(&bot.slash(ANN, "preset import", json!({"file": newer})).await.content, "Upgrade Dicewise");
    let replacing =
        import(&bot, BOB, json!([{"name": "uses", "line": "$taken+1"}, {"name": "taken", "line": "d8"}])).await;
    assert_has(&String::from_utf8_lossy(&replacing.files[0].bytes), r#""line": "d4""#);
    assert_has(&ask(&bot, ANN, "odds", "uses").await.content, "**5.5**");
}

#[tokio::test]
async fn forget_leaves_nothing_of_the_caller_in_the_file() {
    let mut bot = Bot::start().await;
    save(&bot, ANN_IN_PRIVATE, "secret", "d6 # my-own-words").await;
    save(&bot, ANN, "shared", "d8").await;
    let forgotten = bot.slash(ANN, "preset forget", json!({})).await;
    assert!(forgotten.private);
    assert_has(&String::from_utf8_lossy(&forgotten.files[0].bytes), "my-own-words");
    assert_has(&named(&bot, ANN, "show", "shared").await, "`d8`");
    assert_has(&save(&bot, ANN, "shared", "d4").await.content, "belongs to another member");
    bot.stop("TERM").await;
    assert!(!String::from_utf8_lossy(&std::fs::read(bot.database()).unwrap()).contains("my-own-words"));
}

#[tokio::test]
async fn slow_work_is_deferred_and_its_refusal_stays_private() {
    let bot = Bot::start().await;
    save(&bot, BOB, "taken", "d4").await;
    // Holding the database keeps both saves waiting until they have been deferred.
    let mut other_program = bot.open_database().await;
    let lock = other_program.begin_with("BEGIN IMMEDIATE").await.unwrap();
    let mut saves =
        ["new", "taken"].map(|name| bot.send_slash(ANN, "preset save", json!({"name": name, "dice": "d6"})));
    for save in &mut saves {
        assert!(save.wait_for(|save| save.acknowledged.is_some()).await.unwrap().deferred);
    }
    lock.rollback().await.unwrap();
    let [saved, refused] = saves;
    let (saved, refused) = (bot.finish(saved).await, bot.finish(refused).await);
    assert!(saved.content.starts_with("Saved") && !saved.private && saved.followups.is_empty());
    assert!(refused.content.contains("another member") && refused.private && refused.original.is_none());
}

#[tokio::test]
async fn a_preset_with_the_name_of_a_game_works_as_a_whole_line() {
    let bot = Bot::start().await;
    for name in ["legion", "kt", "aos", "bb", "armada"] {
        assert!(!save(&bot, ANN, name, "2d6").await.content.contains("alone"));
        assert_has(&ask(&bot, ANN, "odds", name).await.content, "on average");
    }
}

#[tokio::test]
async fn a_line_in_players_idiom_is_saved_to_work_alone_and_in_other_lines() {
    let bot = Bot::start().await;
    for (name, typed) in [
        ("volley", "40k 20 shots bs3+ s4 ap-1 d1 into meq"),
        ("pool", "3 red 2 blue"),
        ("guns", "20 shots bs3+ s4 ap-1 d1"),
        ("marines", "40k into meq"),
        ("wedge", "xwing wedge"),
        ("braced", "$pool into brace?"),
    ] {
        let saved = save(&bot, ANN, name, typed).await;
        assert!(saved.content.starts_with("Saved"), "{}", saved.content);
    }
    assert_has(
        &save(&bot, ANN, "marines", "40k into meq").await.content,
        "is taken as `T4, Sv3+, W2, infantry, imperium`",
    );
    for (line, means) in [
        ("volley", "40k A20 BS3+ S4 AP-1 D1 vs T4 Sv3+ W2"),
        ("$volley for 3+", "40k A20 BS3+ S4 AP-1 D1 vs T4 Sv3+ W2 for 3+"),
        ("$guns vs $marines", "40k A20 BS3+ S4 AP-1 D1 vs T4 Sv3+ W2"),
        ("$guns into $marines, W3", "40k A20 BS3+ S4 AP-1 D1 vs T4 Sv3+ W3"),
        ("$pool", "armada 3 red, 2 blue"),
        ("$pool vs brace", "armada 3 red, 2 blue vs brace"),
        ("$braced", "armada 3 red, 2 blue vs brace"),
        ("$wedge", "xwing 3 dice"),
        ("$wedge vs 2 dice", "xwing 3 dice, wedge vs 2 dice"),
    ] {
        let meant = ask(&bot, BOB, "odds", means).await;
        assert_eq!(ask(&bot, BOB, "odds", line).await.content.lines().next(), meant.content.lines().next(), "{line}");
        let printed = bot.verb(&["odds", "--server", "100", line]).await.unwrap();
        assert_eq!(printed.lines().next(), bot.verb(&["odds", means]).await.unwrap().lines().next(), "{line}");
    }
    assert!(save(&bot, ANN, "nothing", "hi bot").await.private);
}

#[tokio::test]
async fn a_file_in_players_idiom_is_imported_in_any_order() {
    let bot = Bot::start().await;
    let file = json!([{"name": "a", "line": "$b into brace"}, {"name": "b", "line": "3 red 2 blue"}]);
    assert_has(&import(&bot, ANN, file).await.content, "Imported 2 presets");
    assert_has(&ask(&bot, ANN, "odds", "$a").await.content, "`armada 1.5 3 red, 2 blue vs brace`");
}
