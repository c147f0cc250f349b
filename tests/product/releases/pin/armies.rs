//! The army lists and league settings to pin, and the ways in which they are used afterward.

use serde_json::{Value, json};

use super::lines::owned;
use crate::releases::ARMY_FILE;
use crate::releases::interactions::Action;
use crate::releases::terminal::{Program, Run};
use crate::stand_in::{Bot, Who};
use crate::{ANN, MANAGER};

const FLEET: &str = "Name: Picket\n\nCR90 Corvette A (44)\n• Turbolaser Reroute Circuits (7)\n• Engine Techs (8)\n\
    = 59 Points\n\nMC30c Torpedo Frigate (63)\n• Ordnance Experts (4)\n= 67 Points\n\n\
    Squadrons:\n• 2 x X-wing Squadron (26)\n= 26 Points\n";
const SQUADRON: &str = r#"{"name": "Red", "pilots": [
    {"id": "wedgeantilles", "points": 5, "upgrades": {"talent": ["predator"], "torpedo": ["protontorpedoes"]}},
    {"id": "bluesquadronescort", "points": 4, "upgrades": {"modification": ["hullupgrade"]}}]}"#;

/// Each is stored for a server, and for one person.
const LISTS: [(&str, &str); 5] = [
    ("patrol", include_str!("../../../lists/patrol.ros")),
    ("riders", include_str!("../../../lists/small/unit-save.json")),
    ("hunters", include_str!("../../../lists/small/hunter.json")),
    ("picket", FLEET),
    ("red", SQUADRON),
];

const ADJUSTMENTS: [(&str, &str); 5] = [
    ("$patrol.lantern", "reroll hits, 6+++, led by marshal eda"),
    ("$patrol.iron-wardens", "-1 to hit, lethal hits"),
    ("$picket.cr90-corvette-a", "cf dial"),
    ("$red.wedge-antilles", "focus"),
    ("$red.blue-escort", "vs evade"),
];

/// Every kind of unit, adjustment and choice of weapon, on both sides of `vs`.
const QUESTIONS: [&str; 20] = [
    "lanterns vs iron wardens",
    "lanterns alone vs T4 Sv3+ W2",
    "lanterns, flare vs wardens, cover",
    "lanterns with spark pistol vs T3 W1",
    "$patrol.lantern, BS2+ vs T4 Sv3+ W2",
    "wardens vs lanterns in melee",
    "wardens vs 3 lanterns alone in melee for kill",
    "2x wardens vs marshal eda in melee",
    "40k A10 BS3+ S5 AP-1 D2 vs lanterns",
    "marshal eda vs T9 Sv2+ W9 in melee",
    "moss riders vs T3 Sv5+ W1 in melee",
    "A6 BS2+ S8 AP-4, damage 3 vs moss riders",
    "$hunters.moss vs T9 Sv3+ W10, vehicle in melee",
    "$hunters.moss vs T4 Sv3+ W2, infantry in melee",
    "$cr90-corvette-a vs hull 8",
    "$mc30c-torpedo-frigate, side vs $cr90-corvette-a, front",
    "$x-wing-2 vs $x-wing",
    "$wedge-antilles vs $blue-escort for kill",
    "$wedge-antilles, proton torpedoes vs 2 dice",
    "$blue-escort, lock vs $wedge-antilles",
];

const OWNER: Who = Who::member(21, 600);
const GUEST: Who = Who::member(22, 600);
const LEAGUE: Option<u64> = Some(500);
const ORGANISERS: u64 = 77;

async fn store_lists(bot: &Bot, who: Who) {
    for (name, list) in LISTS {
        let options = json!({"file": bot.upload(list.as_bytes()), "name": name, "server": who.server.is_some()});
        assert!(bot.slash(who, "army import", options).await.content.starts_with("Imported"), "{name}");
    }
    for (unit, words) in ADJUSTMENTS {
        let reply = bot.slash(who, "army adjust", json!({"unit": unit, "words": words})).await;
        assert!(reply.content.contains("is adjusted"), "{}", reply.content);
    }
}

/// Returns the exported file of all the lists.
pub async fn store(bot: &Bot) -> String {
    let settings = [
        json!({"edition": "40k 10e", "hints": false, "reveal": false, "role": ORGANISERS.to_string()}),
        json!({"edition": "xwing 1e"}),
    ];
    for change in settings {
        assert!(!bot.slash(Who { server: LEAGUE, ..MANAGER }, "settings", change).await.private);
    }
    bot.slash(Who { server: LEAGUE, ..MANAGER }, "preset lock", json!({})).await;

    let gone = Who { user: 23, server: None, ..OWNER };
    for who in [OWNER, Who { server: None, ..OWNER }, gone] {
        store_lists(bot, who).await;
    }
    String::from_utf8(bot.slash(gone, "preset forget", json!({})).await.files[0].bytes.clone()).unwrap()
}

/// Commands that show who sees a list and who may change it, and what a league has set.
pub fn commands() -> Vec<(Who, Action)> {
    let command = |command: &str, options: Value| Action::Command { command: command.to_owned(), options };
    let odds = |line: &str| command("odds", json!({"dice": line}));
    let save = || command("preset save", json!({"name": "new", "dice": "d4"}));
    let delete = || command("army delete", json!({"name": "riders"}));
    let member = Who { server: LEAGUE, ..ANN };
    vec![
        (GUEST, odds(QUESTIONS[0])),
        (Who { server: None, ..GUEST }, odds(QUESTIONS[0])),
        (Who { server: Some(300), ..OWNER }, odds(QUESTIONS[0])),
        (GUEST, command("matchup", json!({"a": "patrol", "b": "patrol"}))),
        (GUEST, delete()),
        (OWNER, delete()),
        (member, odds("40k A6 BS3+ S4 vs T4 Sv4+, cover")),
        (member, odds("xwing 2 dice vs 2 dice, evade")),
        (member, command("roll", json!({"dice": "xwing 1 hit, 1 blank, lock"}))),
        (member, command("roll", json!({"dice": "d1", "private": true}))),
        (member, save()),
        (Who { role: Some(ORGANISERS), ..member }, save()),
    ]
}

/// Each list is used where it was stored, and again on a shelf that the exported file is imported to.
pub fn runs(program: &Program) -> Vec<Run> {
    let (server, user) = (OWNER.server.unwrap().to_string(), OWNER.user.to_string());
    let mut commands = vec![owned(&["army", "import", ARMY_FILE, "--server", "700"])];
    for shelf in [["--server", &server], ["--user", &user], ["--server", "700"]] {
        let mut add = |arguments: &[&str]| commands.push(owned(&[arguments, &["--json"], &shelf].concat()));
        for question in QUESTIONS {
            add(&["odds", question]);
        }
        for (name, _) in LISTS {
            add(&["army", "show", name]);
        }
        add(&["matchup", "patrol", "patrol"]);
        add(&["matchup", "patrol", "riders", "--melee", "--show", "kill"]);
        add(&["matchup", "picket", "picket"]);
        add(&["matchup", "red"]);
    }
    commands.into_iter().map(|arguments| program.run(arguments)).collect()
}
