//! The commands that the benchmark sends: the same ones on every run.

use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::{Value, json};

use crate::stand_in::{Bot, Who};

const SERVERS: u64 = 100;
const MEMBERS: u64 = 20;
/// With the one that every server has.
const HOARDED_LISTS: u32 = 50;
pub const TYPISTS: u32 = 5;
const FLOODER: Who = Who::member(1, 1);

const ORDINARY: &[&str] = &[
    "2d6+3 for 10+",
    "d20+5",
    "4d6kh3",
    "10d6!",
    "20d10 8+",
    "armada 3 red, 2 blue, 3 black",
    "armada 5 red, vader",
    "armada 4r 1u, leading shots vs brace, evade",
    "xwing 3 dice, focus, lock vs 2 dice, focus",
    "40k 5x A2 BS3+ S4 AP-1 D1, lethal hits vs T4 Sv3+ W2, 5 models",
    "40k 8e A12 BS3+ S7 AP-3 D2, reroll hit 1s vs T8 Sv3+",
    "warmachine mat 6, pow 12, focus 1 vs def 12, arm 18",
    "dba 2.2 blades vs warband",
    "heroscape 4 attack vs 3 defence",
    "sigmar 5 models, 2 attacks, hit 3+, wound 3+, rend 1 vs save 4+, health 2, 5 models",
    "killteam 4 attacks, hit 3+, damage 3/4, balanced vs save 4+, 8 wounds",
    "legion 4 black, aim vs red defence, light cover",
    "iron wardens vs lanterns in melee",
    "$saved",
];

/// It seldom does harm, so its target lasts.
pub const IN_A_GAME: &str = "marshal vs iron wardens";

/// Each takes much of a request's budget, or all of it before it is refused.
const HEAVY: &[&str] = &[
    "1000d20kh500",
    "1000d6!",
    "1000d300",
    "armada 7x 4r 4u, leading shots, cf token vs isd ii for kill",
    "40k A1000 hit 3+, wound 4+, damage d6 vs Sv4+ 5+++ W3",
];

pub struct Command {
    pub who: Who,
    pub name: &'static str,
    pub options: Value,
}

/// Gives each server the preset and the army list that its members use.
pub async fn stock_servers(bot: &Bot) {
    for server in 1..=SERVERS {
        let preset = json!({"name": "saved", "dice": "armada 4 red, 4 blue"});
        assert!(!bot.slash(Who::member(FLOODER.user, server), "preset save", preset).await.private);
        let list = json!({"file": bot.upload(include_bytes!("../../tests/lists/patrol.ros")), "server": true});
        let imported = bot.slash(Who::member(FLOODER.user, server), "army import", list).await;
        assert!(imported.content.contains("Imported"), "{}", imported.content);
        if has_games(bot) {
            open_game(bot, player_on(server)).await;
        }
    }
}

/// An earlier release has neither games nor plans.
fn has_games(bot: &Bot) -> bool {
    bot.state().commands.iter().any(|command| command["name"] == "game")
}

/// Whoever runs both sides of the game that `server` has, in its own channel.
pub fn player_on(server: u64) -> Who {
    Who { channel: server, ..Who::member(server * MEMBERS, server) }
}

async fn open_game(bot: &Bot, who: Who) {
    for verb in ["game start", "game join"] {
        assert!(!bot.slash(who, verb, json!({"list": "dawn-patrol"})).await.private);
    }
}

/// Gives one server as many lists of as many units as it may have.
pub async fn hoard_lists(bot: &Bot) {
    let weapon = |name: &str| json!([[{"name": name, "count": 5, "words": "A2 BS3+ S4 AP-1, damage 1, lethal hits"}]]);
    let unit = |number: u32| {
        json!({
            "name": format!("Lantern Squad {number}"), "handle": format!("lantern-{number}"), "points": 90, "models": 5,
            "wounds": 10, "ranged": [weapon("Sun gun"), weapon("Spark pistol")], "melee": [weapon("Glaive")],
            "profiles": ["T4 Sv3+ W2, 5 models"], "traits": ["infantry"], "ignored": ["Bright and Early", "Dawn Watch"],
        })
    };
    for number in 1..HOARDED_LISTS {
        let army =
            json!({"name": format!("hoard-{number}"), "game": "40k 10e", "units": Vec::from_iter((0..250).map(unit))});
        let file = json!({"format": "dicewise-armies", "version": 1, "armies": [army]}).to_string();
        let imported =
            bot.slash(FLOODER, "army import", json!({"file": bot.upload(file.as_bytes()), "server": true})).await;
        assert!(imported.content.contains("Imported"), "{}", imported.content);
    }
}

/// Which member of the server that hoards makes the keystroke of that number, and what they have typed by then.
pub fn keystroke(number: u32) -> (Who, &'static str) {
    const LINE: &str = "lantern squad 12 vs lantern squad 7";
    let who = Who::member(MEMBERS + u64::from(number % TYPISTS), FLOODER.server.unwrap());
    (who, &LINE[..=(number / TYPISTS) as usize % LINE.len()])
}

pub struct Traffic {
    random: ChaCha8Rng,
    lines_made: u64,
    has_games: bool,
}

impl Traffic {
    pub fn new(bot: &Bot) -> Self {
        Self { random: ChaCha8Rng::seed_from_u64(1), lines_made: 0, has_games: has_games(bot) }
    }

    fn member_of(&mut self, server: u64) -> Who {
        Who::member(server * MEMBERS + self.random.random_range(0..MEMBERS), server)
    }

    /// Each has a label of its own, so that no answer comes from the cache.
    fn line(&mut self, lines: &[&str]) -> String {
        self.lines_made += 1;
        format!("{} # {}", lines.choose(&mut self.random).unwrap(), self.lines_made)
    }

    pub fn ordinary(&mut self) -> Command {
        let server = self.random.random_range(1..=SERVERS);
        let (member, kind) = (self.member_of(server), self.random.random_range(0..100));
        let who = if kind < 5 { player_on(server) } else { member };
        let (name, options) = match kind {
            0..3 if self.has_games => ("roll", json!({"dice": self.line(&[IN_A_GAME])})),
            3 if self.has_games => ("game set", json!({"unit": "$dawn-patrol-2.iron-wardens", "to": "fresh"})),
            4 if self.has_games => ("game status", json!({})),
            5 if self.has_games => {
                ("plan", json!({"attackers": self.line(&["lanterns; marshal"]), "targets": "wardens; lanterns"}))
            }
            0..55 => ("roll", json!({"dice": self.line(ORDINARY)})),
            55..89 => ("odds", json!({"dice": self.line(ORDINARY)})),
            89 => ("matchup", json!({"a": "dawn-patrol", "b": "dawn-patrol"})),
            90..95 => ("compare", json!({"a": self.line(&["xwing 3 dice, focus"]), "b": "xwing 3 dice, lock"})),
            95..98 => ("help", json!({"topic": "armada", "private": false})),
            _ => ("preset save", json!({"name": format!("of-{}", who.user), "dice": self.line(&["3d6"])})),
        };
        Command { who, name, options }
    }

    pub fn heavy(&mut self) -> Command {
        Command { who: FLOODER, name: "odds", options: json!({"dice": self.line(HEAVY)}) }
    }

    pub fn roll_on_another_server(&mut self) -> Command {
        Command { who: self.member_of(SERVERS), name: "roll", options: json!({"dice": self.line(ORDINARY)}) }
    }

    /// The flooder's own server is the one that shares most with them.
    pub fn roll_beside_the_flooder(&mut self) -> Command {
        let who = self.member_of(FLOODER.server.unwrap());
        Command { who, name: "roll", options: json!({"dice": self.line(ORDINARY)}) }
    }
}
