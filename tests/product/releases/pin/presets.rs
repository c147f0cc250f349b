//! The presets to pin, and the ways in which they are used afterward.

use serde_json::json;

use super::lines::owned;
use crate::releases::PRESET_FILE;
use crate::releases::interactions::Action;
use crate::releases::terminal::{Program, Run};
use crate::stand_in::{Bot, Who};
use crate::{ANN, BOB, MANAGER, ask, save};

/// Ann saves these for her server, for herself, and for a server that is then locked.
const EVERYWHERE: [(&str, &str); 29] = [
    ("pair", "2d6"),
    ("stat_roll", "4d6kh3 # Ability"),
    ("nested", "2*$pair+1"),
    ("red", "d{hit,hit,2 hit,crit,blank,blank}"),
    ("table", "1..3d6"),
    ("isd-front", "armada 2 red, 2 blue, leading shots, 120 points"),
    ("corvette", "armada vs cr90 a side"),
    ("volley", "$isd-front, medium vs $corvette for 2+ hull"),
    ("old-black", "armada 1.0 3 black, ordnance experts"),
    ("wedge", "xwing 3 dice, focus, wedge vs 2 dice"),
    ("tie", "xwing 1e 2 dice, howlrunner"),
    ("bolters", "40k 10e A10 BS3+ S4 AP-1 D1 vs T4 Sv3+ W2, 5 models"),
    ("jack", "wm mat 6, pow 16, focus 2 vs def 12, arm 18"),
    ("phalanx", "dba 2.2 pikes, rear support vs blades for win"),
    ("drake", "heroscape 6 attack vs 3 defence, 5 life"),
    ("liberators", "aos 5 models, 2/3+/3+/1/1, champion, crit mortal vs save 4+, ward 6+"),
    ("bolt", "aos d3 mortal damage"),
    ("lasgun", "kt A4 4+ 2/3 vs save 4+, cover, 8 wounds for kill"),
    ("troopers", "legion 4 black, aim vs red defence, light cover"),
    ("blitz", "bb dodge 3+, dodge skill, 1 reroll then 2d block vs av 9+ for down"),
    ("40", "d40"),
    ("Café", "d6+1 # Thé"),
    ("ΟΔΟΣ", "d6+2"),
    ("Straße", "d6+3"),
    ("ЗАЛП", "d6+4"),
    ("骰子", "d6+5"),
    ("\u{D55C}", "d6+6"),
    ("x²", "d6+7"),
    ("uses-greek", "$οδος+$залп"),
];

/// Other spellings of names above, which 4f8f769 took for presets of their own. Ann saves them for herself.
const TWINS: [(&str, &str); 5] = [
    ("\u{1112}\u{1161}\u{11AB}", "d8+1"),
    ("οδοσ", "d8+2"),
    ("strasse", "d8+3"),
    ("x2", "d8+4"),
    ("uses-twins", "$\u{D55C}*$\u{1112}\u{1161}\u{11AB}"),
];

const ANN_IN_PRIVATE: Who = Who { server: None, ..ANN };
const LOCKED_SERVER: Option<u64> = Some(200);

/// Returns the exported file of Ann's server.
pub async fn store(bot: &Bot) -> String {
    for who in [ANN, ANN_IN_PRIVATE, Who { server: LOCKED_SERVER, ..ANN }] {
        for (name, line) in EVERYWHERE {
            assert!(save(bot, who, name, line).await.content.starts_with("Saved"), "{name}");
        }
    }
    for (name, line) in TWINS {
        assert!(save(bot, ANN_IN_PRIVATE, name, line).await.content.starts_with("Saved"), "{name}");
    }
    bot.slash(Who { server: LOCKED_SERVER, ..MANAGER }, "preset lock", json!({})).await;

    // This one's author has asked to be forgotten.
    let gone = Who { user: 14, ..ANN };
    save(bot, gone, "orphan", "d12").await;
    bot.slash(gone, "preset forget", json!({})).await;
    assert!(!ask(bot, BOB, "odds", "$orphan").await.private);
    String::from_utf8(bot.slash(ANN, "preset export", json!({})).await.files[0].bytes.clone()).unwrap()
}

/// Commands that show who sees a preset and who may change it. A refusal is private, and a server's save is not.
pub fn commands() -> Vec<(Who, Action)> {
    let command = |command: &str, options| Action::Command { command: command.to_owned(), options };
    let odds = |line: &str| command("odds", json!({"dice": line}));
    let save = |name: &str| command("preset save", json!({"name": name, "dice": "d4"}));
    vec![
        (BOB, odds("$volley")),
        (BOB, odds("jack")),
        (BOB, odds("$strasse-not-there")),
        (Who { server: Some(300), ..ANN }, odds("$phalanx")),
        (Who { server: Some(300), ..BOB }, odds("$phalanx")),
        (BOB, command("xwing", json!({"attack": "$tie", "target": "3 dice", "goal": "hit"}))),
        (BOB, save("drake")),
        (ANN, save("drake")),
        (ANN, save("orphan")),
        (MANAGER, save("orphan")),
        (Who { server: LOCKED_SERVER, ..ANN }, save("drake")),
        (Who { server: LOCKED_SERVER, ..BOB }, save("new")),
        (Who { server: LOCKED_SERVER, ..MANAGER }, save("new")),
    ]
}

/// Each preset is used where it was stored, and again on a shelf that the exported file is imported to.
pub fn runs(program: &Program) -> Vec<Run> {
    let (server, user) = (ANN.server.unwrap().to_string(), ANN.user.to_string());
    let mut commands = vec![owned(&["preset", "import", PRESET_FILE, "--server", "400"])];
    let mut use_all = |presets: &[(&str, &str)], shelf: [&str; 2]| {
        for (name, _) in presets {
            // A target needs an attack.
            let line = if *name == "corvette" { "2 red vs $corvette".to_owned() } else { format!("${name}") };
            commands.push(owned(&["odds", &line.to_lowercase(), "--json", shelf[0], shelf[1]]));
            commands.push(owned(&["preset", "show", name, shelf[0], shelf[1]]));
        }
    };
    use_all(&EVERYWHERE, ["--server", &server]);
    use_all(&EVERYWHERE, ["--user", &user]);
    use_all(&TWINS, ["--user", &user]);
    use_all(&EVERYWHERE, ["--server", "400"]);
    commands.push(owned(&["preset", "export", "--server", &server]));
    commands.push(owned(&["preset", "export", "--user", &user]));
    commands.push(owned(&["preset", "export", "--server", "400"]));

    commands.into_iter().map(|arguments| program.run(arguments)).collect()
}
