//! Loading catalogues, and keeping them current.

use std::fs;

use serde_json::{Value, json};

use crate::stand_in::Bot;
use crate::stand_in::catalogues::{ELEVENTH, Host, TENTH, entry, file, profile, zipped};
use crate::terminal::Terminal;
use crate::{ANN, ask, assert_has, restart};

pub const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/lists/catalogue");
const SYSTEM: &str = include_str!("../lists/catalogue/system.gst");
const COAST: &str = include_str!("../lists/catalogue/salt-coast.cat");
const QUESTION: &str = "harbour guard into iron dredger";

fn sample() -> Vec<u8> {
    zipped(&[("system.gst", SYSTEM), ("coast.cat", COAST), ("README.md", "Nothing of use.")])
}

fn lone_crab() -> Value {
    entry("Crab", "model", [0, 1], &[profile("Crab", "Unit", &[("T", "3"), ("SV", "4+"), ("W", "1")])], &[])
}

impl Terminal {
    pub fn try_load(&self, zip: &[u8]) -> Result<String, (i32, String)> {
        fs::write(self.0.path().join("copy.zip"), zip).unwrap();
        self.try_run(&["catalogue", "load", "copy.zip"])
    }
}

#[test]
fn a_folder_and_a_zip_load_alike_and_can_be_removed() {
    let terminal = Terminal::new();
    assert_has(&terminal.try_run(&["odds", &format!("40k {QUESTION}")]).unwrap_err().1, "CATALOGUES=all");
    assert_has(&terminal.run(&["catalogue", "load", FOLDER]), "Loaded 40k-10e: 5 units");
    let from_folder = terminal.json(&["odds", QUESTION]);

    let as_saved_on_windows = format!("\u{feff}{}", COAST.replace('\n', "\r\n"));
    terminal.try_load(&zipped(&[("a.GST", SYSTEM), ("b.cat", &as_saved_on_windows)])).unwrap();
    assert_eq!(terminal.json(&["odds", QUESTION])["distribution"], from_folder["distribution"]);
    let listed = terminal.run(&["catalogue", "list"]);
    assert!(listed.contains("40k-10e: 5 units") && listed.contains("legion: not loaded"), "{listed}");
    let stored = fs::read(terminal.0.path().join("dicewise.db")).unwrap();
    assert!(!String::from_utf8_lossy(&stored).contains("Each time"));

    assert_has(&terminal.run(&["catalogue", "remove", "40k-10e"]), "Removed");
    assert!(terminal.try_run(&["odds", QUESTION]).is_err());
    assert_has(&terminal.try_run(&["catalogue", "remove", "40k-10e"]).unwrap_err().1, "is not loaded");
}

#[test]
fn a_bad_copy_is_refused_and_leaves_the_good_one() {
    let terminal = Terminal::new();
    terminal.try_load(&sample()).unwrap();
    let before = terminal.json(&["odds", QUESTION]);
    let linked = |name: String, targets: &[String]| {
        let mut own = entry(&name, "unit", [0, 1], &[], &[]);
        own["entryLinks"] = targets.iter().map(|target| json!({"targetId": target})).collect();
        own
    };
    let circle = [linked("Ebb".into(), &["Flow".into()]), linked("Flow".into(), &["Ebb".into()])];
    let doubling: Vec<Value> =
        (0..20).map(|level| linked(format!("L{level}"), &vec![format!("L{}", level + 1); 2])).collect();
    let nested = format!("<catalogue gameSystemId=\"{TENTH}\">{}", "<selectionEntries>".repeat(5_000));
    for (zip, problem) in [
        (sample()[..500].to_vec(), "no whole zip"),
        (zipped(&[("a.cat", &COAST[..COAST.len() / 2])]), "a.cat"),
        (zipped(&[("a.json", "{}")]), "no catalogue that I know"),
        (zipped(&[("a.json", file(TENTH, "Pool", &[lone_crab()]))]), "where the loaded one has 5"),
        (zipped(&[("a.json", file(TENTH, "Pool", &circle))]), "in a circle"),
        (zipped(&[("a.json", file(TENTH, "Pool", &doubling))]), "more than 2000 parts"),
        (zipped(&[("a.cat", COAST.to_owned()), ("b.json", file(ELEVENTH, "Pool", &[]))]), "holds both"),
        (zipped(&[("a.cat", nested)]), "a.cat"),
        (zipped(&[("a.cat", " ".repeat(33 << 20))]), "more than 32 MiB"),
    ] {
        assert_has(&terminal.try_load(&zip).unwrap_err().1, problem);
    }
    assert_eq!(terminal.json(&["odds", QUESTION]), before);
}

#[test]
fn a_copy_that_lacks_a_file_says_so() {
    let links = r#"<catalogueLinks><catalogueLink name="Far Shore" targetId="far"/></catalogueLinks><entryLinks>"#;
    let loaded =
        Terminal::new().try_load(&zipped(&[("a.gst", SYSTEM), ("b.cat", &COAST.replacen("<entryLinks>", links, 1))]));
    assert_has(&loaded.unwrap(), "It lacks the file `Far Shore`.");
}

#[tokio::test]
async fn a_bot_with_nothing_downloads_its_catalogue_and_answers_by_name() {
    let (host, mut bot) = (Host::start(sample()).await, Bot::stopped().await);
    host.archives().faults.push_back(429);
    bot.settings.extend([("CATALOGUES", "40k-10e".to_owned()), ("CATALOGUE_BASE", host.base.clone())]);
    bot.launch().await;
    bot.until_logged("loaded 40k-10e").await;
    let path = "/BSData/wh40k-10e/archive/refs/heads/main.zip";
    assert_eq!(
        host.archives().served,
        [(path.to_owned(), 429), (path.to_owned(), 302), (format!("/codeload{path}"), 200)]
    );

    let answer = ask(&bot, ANN, "odds", "10 harbour guard into a dredger").await;
    assert_has(&answer.content, "Sea Legs");
    restart(&mut bot).await;
    let swapped = bot.select(ANN, &answer, "Swap in Harpoon gun").await;
    assert_has(&swapped.content, "2 × 1 attack of Harpoon gun");
    assert_eq!(host.archives().served.len(), 3, "a fresh copy is not asked for again");

    let after = |typed| bot.autocomplete(ANN, "odds", "dice", typed);
    assert!(after("10 harb").await.contains(&"10 harbour guard squad".to_owned()));
    assert!(after("harbour guard vs dred").await.contains(&"harbour guard vs iron dredger".to_owned()));
    assert!(after("iron dredger with la").await.contains(&"iron dredger with tide lance".to_owned()));
    assert!(bot.autocomplete(ANN, "matchup", "a", "salt").await.contains(&"Salt Coast".to_owned()));
}

#[tokio::test]
async fn a_week_old_copy_is_checked_and_without_the_setting_nothing_is() {
    let (host, mut bot) = (Host::start(sample()).await, Bot::stopped().await);
    bot.settings.push(("CATALOGUE_BASE", host.base.clone()));
    bot.verb(&["catalogue", "update", "40k-10e"]).await.unwrap();
    let aged = sqlx::query("UPDATE catalogues SET checked_at = checked_at - 8 * 86400");
    aged.execute(&mut bot.open_database().await).await.unwrap();
    bot.launch().await;
    assert!(!ask(&bot, ANN, "odds", QUESTION).await.private);
    assert_eq!(host.archives().served.len(), 2);

    bot.settings.push(("CATALOGUES", "40k-10e".to_owned()));
    restart(&mut bot).await;
    bot.until_logged("40k-10e is current").await;
    assert_eq!(host.archives().served.last().unwrap().1, 304);
}

#[tokio::test]
async fn a_failed_download_leaves_the_last_good_copy() {
    let (host, mut bot) = (Host::start(sample()).await, Bot::stopped().await);
    bot.settings.push(("CATALOGUE_BASE", host.base.clone()));
    let update = || bot.verb(&["catalogue", "update", "40k-10e"]);
    assert_has(&update().await.unwrap(), "Loaded 40k-10e");
    assert_has(&update().await.unwrap(), "is current");
    for status in [404, 429, 503] {
        host.archives().faults.push_back(status);
        assert_has(&update().await.unwrap_err(), &format!("HTTP {status}"));
    }
    for zip in [sample()[..500].to_vec(), zipped(&[("a.json", file(TENTH, "Pool", &[lone_crab()]))])] {
        host.archives().zip = zip;
        assert_has(&update().await.unwrap_err(), "40k-10e is left as it was");
    }
    bot.verb(&["odds", QUESTION]).await.unwrap();
    assert_has(&bot.verb(&["catalogue", "update", "chess"]).await.unwrap_err(), "There is no catalogue `chess`");
}
