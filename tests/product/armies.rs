//! Army lists: importing them, and asking about their units by name.

use std::io::{Cursor, Write};

use serde_json::{Value, json};
use tempfile::NamedTempFile;

use super::stand_in::{Bot, Exchange, Who};
use super::terminal::Terminal;
use super::{ANN, BOB, MANAGER, ask, assert_has, restart};

pub const ROSTER: &str = include_str!("../lists/patrol.ros");
const ROSTER_JSON: &str = include_str!("../lists/patrol.json");
pub const FLEET: &str = "Name: Picket\n\nCR90 Corvette A (44)\n• Turbolaser Reroute Circuits (7)\n• Engine Techs (8)\n\
    = 59 Points\n\nSquadrons:\n• 2 x X-wing Squadron (26)\n= 26 Points\n";

pub fn import(terminal: &Terminal, bytes: impl AsRef<[u8]>, name: &str) -> Result<String, String> {
    let file = NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    terminal.try_run(&["army", "import", file.path().to_str().unwrap(), "--name", name]).map_err(|(_, message)| message)
}

pub fn with(list: &str) -> Terminal {
    let terminal = Terminal::new();
    import(&terminal, list, "mine").unwrap();
    terminal
}

pub fn units(terminal: &Terminal, name: &str) -> Value {
    terminal.json(&["army", "show", name])["units"].take()
}

fn zipped(bytes: &[u8]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    zip.start_file("list.ros", zip::write::SimpleFileOptions::default()).unwrap();
    zip.write_all(bytes).unwrap();
    zip.finish().unwrap().into_inner()
}

pub fn assert_means(terminal: &Terminal, named: &str, typed: &str) {
    let [named_odds, typed_odds] = [named, typed].map(|line| terminal.json(&["odds", line]));
    assert_eq!(named_odds["goal"], typed_odds["goal"], "{named} was {}", named_odds["line"]);
    assert_eq!(named_odds["distribution"], typed_odds["distribution"], "{named} was {}", named_odds["line"]);
}

#[test]
fn a_roster_reads_alike_however_it_was_saved() {
    let terminal = with(ROSTER);
    let read = units(&terminal, "mine");
    assert_eq!(read[0]["ranged"], "40k 10e 5x A2 BS3+ S7 AP-2, damage 1");
    assert_eq!(read[0]["ignored"], json!(["Bright & Early"]));
    assert_eq!(read[1]["target"], "T5 Sv2+ 4++ W3, 2 models plus T5 Sv2+ 4++ W4, 1 model, infantry");
    assert_eq!(["points", "models", "wounds"].map(|key| read[1][key].as_u64().unwrap()), [120, 3, 10]);
    assert_eq!((&read[2]["handle"], &read[1]["ranged"]), (&json!("$marshal-eda"), &Value::Null));

    let windows = format!("\u{FEFF}{}", ROSTER.replace('\n', "\r\n"));
    let utf16 = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let export = terminal.run(&["army", "export", "mine"]);
    let fenced = format!("```json\n{ROSTER_JSON}```");
    for file in [ROSTER_JSON.into(), fenced.into(), zipped(ROSTER.as_bytes()), windows.into(), utf16, export.into()] {
        import(&terminal, file, "other").unwrap();
        assert_eq!(units(&terminal, "other"), read);
    }
}

#[test]
fn a_name_stands_for_its_stats() {
    let terminal = with(ROSTER);
    let (lanterns, marshal) = ("T4 Sv3+ W2, 5 models", "T4 Sv3+ 5+++ W5, 1 model");
    for (named, typed) in [
        ("lanterns vs marshal", format!("5x A2 BS3+ S7 AP-2 D1 vs {marshal}")),
        ("lanterns, flare vs $mine.lantern, cover", format!("5x A2 BS3+ S8 AP-3 D2 vs {lanterns}, cover")),
        ("lanterns with spark pistols, BS2+ vs lanterns, 2 models", "5x A1 BS2+ S4 vs T4 Sv3+ W2, 2 models".into()),
        ("wardens vs lanterns in melee", format!("3x A3 WS3+ S8 AP-2 D2 vs {lanterns}")),
        ("5 lanterns vs 2 lanterns in cover", "5x A2 BS3+ S7 AP-2 D1 vs T4 Sv3+ W2, 2 models, cover".into()),
        ("marshal with glaive vs T3 W1", "A8 WS2+ S4 vs T3 W1".into()),
        ("marshal melee vs T3 W1", "A8 WS2+ S4 vs T3 W1".into()),
        ("marshal melee vs T9 Sv2+ W9", "A2 WS2+ S9 AP-3, damage d3 vs T9 Sv2+ W9".into()),
        ("A4 BS3+ S4 vs lanterns", format!("A4 BS3+ S4 vs {lanterns}")),
    ] {
        assert_means(&terminal, named, &format!("40k 10e {typed}"));
    }
    assert_has(&terminal.try_run(&["odds", "wardens vs lanterns"]).unwrap_err().1, "Add `melee`");

    terminal.run(&["preset", "save", "lanterns", "40k 10e A1 BS2+ S4"]);
    assert_means(&terminal, "lanterns vs marshal", &format!("$lanterns vs {marshal}"));
    import(&terminal, ROSTER, "yours").unwrap();
    let latest = terminal.run(&["odds", "$lantern vs T4"]);
    assert_has(&latest, "`$yours.lantern` uses");
    assert_has(&latest, "Or 40k 10e $mine.lantern vs T4");
}

#[test]
fn a_typed_stat_overrides_a_units_in_a_line_that_is_reworded() {
    assert_means(&with(ROSTER), "lanterns, BS2+ vs meq", "40k 10e 5x A2 BS2+ S7 AP-2 D1 vs T4 Sv3+ W2");
}

#[test]
fn a_leader_joins_both_sides_and_an_adjustment_outlives_an_import() {
    let terminal = with(ROSTER);
    terminal.run(&["army", "adjust", "lanterns", "reroll hits, 6+++, led by marshal"]);
    import(&terminal, ROSTER_JSON, "mine").unwrap();
    let guns = "40k 10e 5x A2 BS3+ S7 AP-2 D1, reroll hits plus A1 BS2+ S4, reroll hits";
    let wardens = "T5 Sv2+ 4++ 5+++ W3, 2 models, -1 to wound plus T5 Sv2+ 4++ 5+++ W4, 1 model";
    assert_means(&terminal, "lanterns vs wardens, 5+++, -1 to wound", &format!("{guns} vs {wardens}"));
    assert_has(&terminal.run(&["advise", "lanterns vs wardens"]), "Spark pistol");
    let led = "40k 10e A9 BS2+ S8 D2 vs T4 Sv3+ 6+++ W2, 5 models led by T4 Sv3+ 5+++ W5";
    assert_means(&terminal, "A9 BS2+ S8 D2 vs lanterns", led);
    assert_has(&terminal.run(&["army", "adjust", "lanterns", "clear"]), "as it was imported");
}

#[test]
fn squadrons_and_fleets_take_their_stats_from_the_games_tables() {
    let upgrades = json!({"modification": ["hullupgrade"], "talent": ["predator"], "torpedo": ["protontorpedoes"]});
    let terminal = with(&json!({"pilots": [{"id": "bluesquadronescort", "upgrades": upgrades}]}).to_string());
    let (ship, target) = ("xwing primary 3", "2 dice, 5 hull, 2 shields");
    assert_means(&terminal, "escort vs escort", &format!("{ship} vs {target}"));
    assert_means(&terminal, "escort, proton torpedoes vs 1 dice", &format!("{ship}, proton torpedoes vs 1 dice"));

    import(&terminal, FLEET, "fleet").unwrap();
    let read = units(&terminal, "fleet");
    assert_eq!((&read[0]["points"], &read[0]["ignored"]), (&json!(59), &json!([])));
    assert_eq!((&read[2]["handle"], &read[2]["points"]), (&json!("$x-wing-2"), &json!(13)));
    assert_means(&terminal, "$cr90-corvette-a vs hull 8", "armada cr90 a, trc vs hull 8");
}

#[test]
fn a_file_that_cannot_be_used_is_refused_and_nothing_is_stored() {
    let terminal = Terminal::new();
    let crowd = json!({"pilots": vec![json!({"id": "academypilot"}); 251]}).to_string();
    for (file, cause) in [
        (ROSTER.replace("d6a9\"", "0000\" gameSystemName=\"Warhammer 40,000 9th\"").into(), "New Recruit"),
        (b"My army (500 points)\nBATTLELINE\n".into(), "has no stats"),
        (ROSTER.as_bytes()[..500].into(), "XML that is cut short"),
        (br#"<!DOCTYPE r [<!ENTITY a "b">]><roster name="&a;"/>"#.into(), "DOCTYPE"),
        ("<a>".repeat(10_000).into(), "nests over"),
        ("{\"a\":".repeat(10_000).into(), "nested too deep"),
        (format!("{{\"a\":[{}0]}}", "0,".repeat(600_000)).into(), "parts"),
        (zipped(&vec![b' '; 17 << 20]), "at most 16 MiB"),
        (crowd.into(), "more than 250 units"),
    ] {
        let file: Vec<u8> = file;
        assert_has(&import(&terminal, file, "bad").unwrap_err(), cause);
    }
    assert_has(&terminal.run(&["army", "list"]), "no lists yet");
}

pub async fn upload(bot: &Bot, who: Who, list: &str, server: bool) -> Exchange {
    bot.slash(who, "army import", json!({"file": bot.upload(list.as_bytes()), "server": server})).await
}

#[tokio::test]
async fn an_uploaded_list_is_asked_about_by_name_after_a_restart() {
    let mut bot = Bot::start().await;
    let imported = upload(&bot, ANN, &ROSTER.replace("Early", "**Early**"), false).await;
    assert_has(&imported.content, "Imported `dawn-patrol` in your personal lists: 40k 10e, 3 units, 310 points.");
    assert_has(&imported.content, r"\*\*Early\*\*");
    restart(&mut bot).await;
    let answer = ask(&bot, ANN, "odds", "lanterns vs marshal").await;
    assert_has(&bot.click(BOB, &answer, "Details").await.content, "5x A2 BS3+ S7 AP-2 D1");
    assert_eq!(bot.open(ANN, &answer, "Edit").await.texts(), ["lanterns vs marshal"]);
    assert_has(&answer.content, "uses 5 × `Sun gun (low)`");
    assert_eq!(bot.autocomplete(ANN, "odds", "dice", "lanterns vs ward").await[1], "lanterns vs $iron-wardens");
    assert_has(&ask(&bot, BOB, "odds", "$lantern vs T4").await.content, "There is no preset");
    assert_has(&bot.slash(ANN, "army show", json!({"name": "dawn patrol"})).await.content, "Spark pistol");

    let matchup = bot.slash(ANN, "matchup", json!({"a": "dawn-patrol", "b": "dawn-patrol"})).await;
    assert_has(&matchup.content, "Lantern Squad");
    assert!(matchup.files[0].bytes.starts_with(b"\x89PNG") && matchup.files[0].alt.contains("dawn-patrol (rows) into"));
    let melee = bot.click(ANN, &matchup, "Melee").await;
    assert!(melee.id == matchup.id && melee.files[0].bytes != matchup.files[0].bytes);
    assert_eq!(bot.click(ANN, &melee, "Shooting").await.content, matchup.content);

    let forgotten = bot.slash(ANN, "preset forget", json!({})).await;
    assert_has(&String::from_utf8_lossy(&forgotten.files[0].bytes), "Sun gun");
    bot.stop("TERM").await;
    assert!(!String::from_utf8_lossy(&std::fs::read(bot.database()).unwrap()).contains("Sun gun"));
}

#[tokio::test]
async fn a_servers_list_is_changed_only_by_its_author_or_a_manager() {
    let bot = Bot::start().await;
    let paste = bot.open_by(ANN, "army import", json!({"server": true})).await;
    assert_has(&bot.submit(&paste, &[FLEET]).await.content, "Imported `picket` in this server's lists");
    assert_eq!(bot.autocomplete(BOB, "army adjust", "unit", "cr9").await, ["$picket.cr90-corvette-a"]);
    let (name, adjustment) =
        (json!({"name": "picket"}), json!({"unit": "$picket.cr90-corvette-a", "words": "cf dial"}));
    assert_has(&upload(&bot, BOB, FLEET, true).await.content, "belongs to another member");
    assert_has(&bot.slash(BOB, "army adjust", adjustment.clone()).await.content, "belongs to another member");
    assert_has(&bot.slash(BOB, "army delete", name.clone()).await.content, "belongs to another member");
    assert_has(&bot.slash(ANN, "army adjust", adjustment).await.content, "is adjusted");
    bot.slash(MANAGER, "preset lock", json!({})).await;
    assert_has(&bot.slash(ANN, "army delete", name.clone()).await.content, "locked");
    assert_has(&bot.slash(MANAGER, "army delete", name).await.content, "Deleted `picket`");
    assert_has(&bot.slash(BOB, "army list", json!({})).await.content, "no lists yet");
}

#[tokio::test]
async fn a_button_acts_on_the_question_that_was_asked() {
    let bot = Bot::start().await;
    upload(&bot, ANN, ROSTER, false).await;
    upload(&bot, BOB, &ROSTER.replace("Lantern Squad", "Secret Lanterns").replace("Sun gun", "Secret gun"), false)
        .await;
    let matchup = bot.slash(ANN, "matchup", json!({"a": "dawn-patrol"})).await;
    let kills = bot.click(BOB, &matchup, "Chance to kill").await;
    let points = bot.click(BOB, &kills, "Share destroyed").await;
    assert!([&kills, &points].iter().all(|it| it.content.contains("Lantern Squad") && !it.content.contains("Secret")));

    for (who, line) in [(ANN, "d4"), (BOB, "d20")] {
        bot.slash(who, "preset save", json!({"name": "mine", "dice": line, "personal": true})).await;
    }
    let ranking = bot.slash(ANN, "compare", json!({"a": "$mine", "b": "d2"})).await;
    let details = bot.click(BOB, &ranking, "Details").await;
    assert!(details.content.contains("d4") && !details.content.contains("d20"), "{}", details.content);
    let save = bot.open(BOB, &ranking, "Save").await;
    assert_has(&bot.submit(&save, &["best"]).await.content, "`d4`");

    // Two of them cannot kill him, so there is a next attack however the dice fall.
    let answer = ask(&bot, ANN, "odds", "2 lanterns vs marshal").await;
    let rolled = bot.click(BOB, &answer, "Roll it").await;
    assert!(
        rolled.content.contains("Sun gun") && rolled.content.ends_with("`2 lanterns vs marshal`"),
        "{}",
        rolled.content
    );
    assert_has(
        bot.open(ANN, &rolled, "Next attack").await.texts()[0],
        "2 $dawn-patrol.lantern vs $dawn-patrol.marshal-eda",
    );
    bot.slash(ANN, "army adjust", json!({"unit": "lanterns", "words": "reroll hits"})).await;
    assert_has(&bot.click(BOB, &answer, "Details").await.content, "has changed since it was asked");
}

#[tokio::test]
async fn a_name_is_the_askers_own_unit_and_then_the_servers_latest() {
    let bot = Bot::start().await;
    upload(&bot, ANN, ROSTER, true).await;
    upload(&bot, BOB, &ROSTER.replace("Dawn Patrol", "Dusk Patrol"), true).await;
    upload(&bot, BOB, &FLEET.replace("X-wing", "TIE Fighter"), true).await;
    for (who, taken, offered) in [(ANN, "dawn", "dusk"), (BOB, "dusk", "dawn"), (MANAGER, "dusk", "dawn")] {
        let answer = ask(&bot, who, "odds", "A4 BS3+ S4 vs lanterns").await;
        assert_has(&bot.click(who, &answer, "Details").await.content, &format!("target is `${taken}-patrol.lantern`"));
        assert_has(&answer.content, &format!("vs ${offered}-patrol.lantern`"));
    }
    assert_has(
        &ask(&bot, ANN, "odds", "wedge with focus vs tie fighter").await.content,
        "xwing 2e wedge, focus vs 3 dice",
    );
}
