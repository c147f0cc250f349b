//! What a release did in Discord, starting from its database: commands, and presses on messages that it sent.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use sqlx::Connection;

use super::{INTERACTIONS, database, difference, replay_each};
use crate::stand_in::{Bot, Exchange, Message, Who};

/// The words that the faces of the games with live rolls are made of, apart from numbers.
const FACE_WORDS: &str = "red blue black white blank hit crit hit+crit double accuracy eye evade surge block skull both \
    down push stumble pow rerolled";

/// What a button may say in place of doing what it did, unless its roll is waiting in the database.
const ASK_AGAIN: &str = "I cannot read this button any more.";

/// A roll that has not ended by then is stuck.
const MOST_MOVES: usize = 40;

#[derive(Serialize, Deserialize)]
#[serde(remote = "Who")]
struct SavedWho {
    user: u64,
    server: Option<u64>,
    #[serde(skip, default = "usual_channel")]
    channel: u64,
    manages: bool,
    #[serde(default)]
    role: Option<u64>,
}

fn usual_channel() -> u64 {
    Who::member(0, 0).channel
}

#[derive(Serialize, Deserialize)]
pub struct Interaction {
    #[serde(with = "SavedWho")]
    pub who: Who,
    #[serde(flatten)]
    pub action: Action,
    pub meaning: Value,
}

#[derive(Serialize, Deserialize)]
#[serde(untagged)]
pub enum Action {
    Command { command: String, options: Value },
    Press { custom_id: String, values: Vec<String>, message: Value },
}

impl Action {
    fn subject(&self) -> String {
        match self {
            Self::Command { command, options } => format!("/{command} {options}"),
            Self::Press { custom_id, values, message } => {
                format!("{custom_id} {values:?} on {}", line_of(&Message::restored(message)).unwrap_or("a page"))
            }
        }
    }

    /// Does it, and says what came of it.
    pub async fn meaning(&self, bot: &Bot, who: Who) -> Value {
        let (custom_id, values, old) = match self {
            Self::Command { command, options } => return of_command(bot, who, command, options).await,
            Self::Press { custom_id, values, message } => (custom_id, values, Message::restored(message)),
        };
        let reply = bot.press(who, &old, custom_id, values).await;
        if reply.has_opened_a_modal() {
            return json!({"opens_modal": true});
        }
        let mut meaning = of_reply(&reply);
        if custom_id.starts_with("live:") {
            meaning["roll"] = of_live_roll(bot, who, reply).await;
        } else if reply.private && reply.content.starts_with(ASK_AGAIN) {
            return json!(ASK_AGAIN);
        }
        meaning
    }
}

async fn of_command(bot: &Bot, who: Who, command: &str, options: &Value) -> Value {
    let reply = bot.slash(who, command, options.clone()).await;
    let mut meaning = of_reply(&reply);
    if command == "roll" {
        meaning["offers"] = ["Best move", "Reveal"].into_iter().map(|it| (it, reply.buttons().contains(&it))).collect();
    }
    meaning
}

fn of_reply(reply: &Message) -> Value {
    let mut meaning = json!({
        "private": reply.private,
        "line": line_of(reply),
        "result": result_of(reply),
        "page": number_after("Page ", &reply.content),
        "files": reply.files.iter().map(|file| (file.name.clone(), true)).collect::<Value>(),
    });
    if let Some(table) = reply.files.iter().find(|file| file.name.ends_with(".csv")) {
        meaning["csv"] = columns(&table.bytes);
    }
    meaning.as_object_mut().unwrap().retain(|_, value| !value.is_null());
    meaning
}

/// How a roll ends by best play after a press, which shows the move that the press made.
async fn of_live_roll(bot: &Bot, who: Who, mut reply: Exchange) -> Value {
    for _ in 0..MOST_MOVES {
        if !reply.buttons().contains(&"Best move") {
            break;
        }
        reply = bot.click(who, &reply, "Best move").await;
    }
    json!({"faces": faces_of(&reply), "result": result_of(&reply)})
}

fn columns(table: &[u8]) -> Value {
    let mut reader = csv::Reader::from_reader(table);
    let names = reader.headers().unwrap().clone();
    let rows: Vec<csv::StringRecord> = reader.records().map(Result::unwrap).collect();
    let column = |index: usize| rows.iter().map(|row| &row[index]).collect::<Vec<_>>().join(" ");
    names.iter().enumerate().map(|(index, name)| (name, column(index))).collect()
}

// These read a message's text. If its layout changes they change with it, and the pinned values do not.

fn line_of(message: &Message) -> Option<&str> {
    message.content.lines().next_back()?.strip_prefix("-# `")?.strip_suffix('`')
}

fn result_of(roll: &Message) -> Option<u64> {
    number_after("🎲 **", &roll.content)
}

fn number_after(opening: &str, text: &str) -> Option<u64> {
    text.split_once(opening)?.1.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()
}

/// The dice of each step such as "Attack: red hit, blue crit → 2 damage".
fn faces_of(roll: &Message) -> String {
    let is_face_word = |word: &str| FACE_WORDS.split(' ').any(|known| known == word) || word.parse::<u8>().is_ok();
    let is_face = |face: &str| face.split(' ').all(is_face_word);
    let mut faces = Vec::new();
    for step in roll.content.replace(['~', '↻'], "").lines().filter(|line| !line.starts_with('⌨')) {
        let before_result = step.split(" → ").next().unwrap_or(step);
        if let Some((_, dice)) = before_result.rsplit_once(": ")
            && dice.split(", ").all(is_face)
        {
            faces.push(dice.to_owned());
        }
    }
    faces.join(", ")
}

#[tokio::test]
async fn old_messages_and_waiting_rolls_still_play() {
    replay_each(INTERACTIONS, async |release| {
        let mut bot = Bot::stopped().await;
        database::restore(release, bot.folder.path()).await;
        let members = memberships(&bot).await;
        assert!(!members.is_empty());
        bot.launch().await;

        let mut differences = Vec::new();
        for (index, Interaction { who, action, meaning }) in release.read_rows(INTERACTIONS).into_iter().enumerate() {
            let subject = format!("row {}: {}", index + 1, action.subject());
            let now = action.meaning(&bot, who).await;
            if now != ASK_AGAIN {
                differences.extend(difference::between(&subject, &meaning, &now));
            }
        }
        differences.extend(difference::between("memberships", &json!(members), &json!(memberships(&bot).await)));
        differences
    })
    .await;
}

pub async fn memberships(bot: &Bot) -> Vec<i64> {
    let mut database = bot.open_database().await;
    let servers = sqlx::query_scalar("SELECT server_id FROM memberships ORDER BY 1").fetch_all(&mut database).await;
    database.close().await.unwrap();
    servers.unwrap()
}
