//! The help pages, made from the games' own tables.

use super::compare::MAX_COMPARED;
use super::presets::{MAX_PERSONAL_PRESETS, MAX_SERVER_PRESETS};
use crate::engine::Listing;
use crate::games::GAMES;
use crate::line::{Cause, MAX_LINE_CHARS, MAX_NAME_CHARS, Part, Phrase, Refusal, either, quote};
use crate::report::{Line, Style, Text};

const COMMANDS_TOPIC: &str = "commands";
const PLAN_TOPIC: &str = "planning";
const GAME_TOPIC: &str = "game";
const PRESETS_TOPIC: &str = "presets";
/// The topics that are no game's, with their titles.
const GENERAL_TOPICS: [(&str, &str); 4] = [
    (COMMANDS_TOPIC, "Commands and lines"),
    (PLAN_TOPIC, "Planning a turn"),
    (GAME_TOPIC, "A game in a channel"),
    (PRESETS_TOPIC, "Presets"),
];
/// A page and its heading fit in one Discord message.
const PAGE_CHARS: usize = 1_850;
/// With more names than this, a game's help gives only a few.
const MOST_NAMES_LISTED: usize = 30;
const SAMPLE_NAMES: usize = 3;

const HOW_MANY: &str = "how many shots bs3 s4 ap1 to kill 5 marines with 90%";
const FIRST_QUESTIONS: [&str; 3] =
    ["10 shots bs3 s4 ap1 d1 into marines", "wedge with focus vs tie fighter", "chance of 7+ on 2d6"];

/// Each topic's name and title.
pub fn topics() -> Vec<(&'static str, &'static str)> {
    GAMES.iter().map(|game| (game.topic, game.title)).chain(GENERAL_TOPICS).collect()
}

/// The topic that `typed` names.
pub fn topic(typed: &str) -> Result<&'static str, Refusal> {
    let wanted = Phrase::new(typed);
    let of_games = GAMES.iter().flat_map(|game| {
        [&game.topic, &game.title].into_iter().chain(game.dialect.names).map(|name| (*name, game.topic))
    });
    let found =
        of_games.chain(GENERAL_TOPICS.map(|(topic, _)| (topic, topic))).find(|(name, _)| Phrase::new(name) == wanted);
    found.map(|(_, topic)| topic).ok_or_else(|| {
        let fix = format!("Ask about {}.", either(topics().iter().map(|(name, _)| name)));
        Cause::Unreadable.because(format!("There is no help on {}.", quote(typed)), fix)
    })
}

/// The pages on `topic`, or the overview. `command` is what stands before a verb, such as `/`.
pub fn pages(topic: Option<&str>, command: &str) -> Vec<Text> {
    let lines = match (topic, GAMES.iter().find(|game| Some(game.topic) == topic)) {
        (_, Some(game)) => on_game(game),
        (Some(COMMANDS_TOPIC), None) => on_commands(command),
        (Some(PLAN_TOPIC), None) => on_planning(command),
        (Some(GAME_TOPIC), None) => on_a_game(),
        (Some(_), None) => on_presets(command),
        (None, None) => overview(command),
    };
    let (mut pages, mut used) = (vec![Text::default()], 0);
    for line in lines {
        let size = Text::from(line.clone()).render(Style::Markdown).encode_utf16().count() + 1;
        used += size;
        match pages.last_mut().filter(|_| used <= PAGE_CHARS + 1) {
            Some(page) => page.push(line),
            None => {
                pages.push(line.into());
                used = size;
            }
        }
    }
    pages
}

fn term(code: impl Into<String>, meaning: &str) -> Line {
    Line::new().code(code).prose(format!(" — {meaning}"))
}

/// It fits a phone's screen.
fn overview(command: &str) -> Vec<Line> {
    let mut lines = vec![Line::new().strong("Dicewise").prose(" gives exact odds. Ask as you would say it:")];
    lines.extend(FIRST_QUESTIONS.map(|question| Line::new().code(format!("{command}odds {question}"))));
    lines.push(format!("`{command}roll` rolls the same words, and `{command}advise` gives the best move. `{command}plan` says who should attack what.").into());
    lines
        .push(format!("For more, ask `{command}help` about {}.", either(topics().iter().map(|(name, _)| name))).into());
    lines
}

fn on_commands(command: &str) -> Vec<Line> {
    let verbs = [
        ("odds", "the exact odds of a line, with a chart".to_owned()),
        ("advise", "the best move for the dice as they fell, or the plan before the roll".to_owned()),
        ("roll", "roll the same line; in Discord, against an opponent too".to_owned()),
        ("compare", format!("rank 2 to {MAX_COMPARED} lines; one field can hold several, split by `;`")),
        ("plan", "who should attack what, and what to do after each result".to_owned()),
        ("preset", "save a line, and use it as `$name`".to_owned()),
        ("army", "import your list, and ask about its units by name".to_owned()),
        ("matchup", "every unit of one list against every unit of another".to_owned()),
    ];
    let mut lines = vec![Line::new().strong("Commands")];
    lines.extend(verbs.map(|(verb, does)| term(format!("{command}{verb}"), &does)));
    let in_discord = [
        ("/game", "a game that remembers every unit, and says who had the better dice"),
        ("/r", "a quick roll, a secret one, or a sentence with rolls in `[[ ]]`"),
        ("/settings", "a server's usual game, editions, hints and managers"),
    ];
    lines.extend(in_discord.map(|(verb, does)| term(verb, does)));
    lines.push(Line::new().strong("A line").prose(format!(" (up to {MAX_LINE_CHARS} characters)")));
    lines.push(Line::new().code("game attack then attack vs target for goal # label"));
    lines.push("Only the attack is needed. `3x` repeats one, and `14 points` adds its value for points.".into());
    lines.push("One or two ranges, as in `2..4d6 for 5..15+`, give a table.".into());
    lines.push("Short words and names will do, and the game may be left out. The answer says how it was read.".into());
    lines
}

fn on_planning(command: &str) -> Vec<Line> {
    vec![
        Line::new().strong("Planning a turn"),
        term(format!("{command}plan"), "the best order of fire. Each side is a list, or units and lines split by `;`."),
        term("A vs X or Y", "limits an attacker to what it can reach"),
        term(
            "by",
            "`kills` for the cost destroyed, `points` for the cost of the wounds dealt, or `all` to destroy everything",
        ),
        term(format!("{command}odds {HOW_MANY}"), "how many it takes, for any goal that more attacks can reach"),
        "What helps, a button under an attack's odds, ranks the usual buffs and defences. A terminal has `--helps`."
            .into(),
        term(
            format!("{command}compare"),
            "with several targets split by `;`, a table of damage and of damage for points",
        ),
    ]
}

fn on_a_game() -> Vec<Line> {
    let verbs = [
        ("start", "open one with your list, against an opponent or running both sides"),
        ("join", "accept it, with your list"),
        ("status", "both armies as they stand, with menus for the next attack"),
        ("set", "what happened off the bot: `2 models`, `5 wounds left`, `focus`, `repair 1`, or an ability"),
        ("round", "begin the next round"),
        ("undo", "take back the last entry"),
        ("luck", "who has had the better dice so far"),
        ("end", "the report on luck and play, and the log"),
    ];
    let mut lines = vec![Line::new().strong("A game in a Discord channel or thread")];
    lines.extend(verbs.map(|(verb, does)| term(format!("/game {verb}"), does)));
    lines.push(
        "For its players, a unit's name means that unit as it now stands, and a public roll at it is entered.".into(),
    );
    lines
}

fn on_game(game: &Listing) -> Vec<Line> {
    let mut title = Line::new().strong(game.title);
    if game.dialect.editions.len() > 1 {
        title = title.prose(format!(
            ": edition {}, the first by default",
            either(game.dialect.editions.iter().map(|names| names[0]))
        ));
    }
    let mut lines = vec![title];
    lines.extend(game.examples.iter().map(|(line, question)| term(*line, question)));
    lines.push(Line::from("These are the manual's words. A line can also be typed as players say it.").small());
    lines.extend(names(game));
    for chapter in (game.glossary)() {
        lines.push(Line::new().strong(chapter.title));
        lines.extend(chapter.entries.iter().map(|entry| term(&entry.example, &entry.help)));
    }
    lines
}

/// What goes by name in `game` without any list.
fn names(game: &Listing) -> Vec<Line> {
    let Some(((title, roster), lexicons)) = game.stock_units.zip(game.tables()) else { return Vec::new() };
    let (roster, mut title) = (roster(), Line::new().strong(title).prose(" go by name"));
    let mut count = roster.spellings.len();
    if count > MOST_NAMES_LISTED {
        count = SAMPLE_NAMES;
        title = title.prose(", in full or in part. Among them:");
    }
    let entry = |place: usize| {
        Some(term(roster.spellings[place].first()?, &roster.unit(place, lexicons, 0).ok()?.taken_as(Part::Target)))
    };
    [title].into_iter().chain((0..count).filter_map(entry)).collect()
}

fn on_presets(command: &str) -> Vec<Line> {
    let verbs = [
        ("save", "save a whole line, an attack or a target (one that starts with `vs`)"),
        ("show", "see one"),
        ("list", "see them all"),
        ("delete", "remove one"),
        ("export", "get them as a file"),
        ("import", "add those of a file: all of them, or none"),
        ("lock", "keep a server's presets to members with Manage Server"),
        ("forget", "delete all that is stored about you"),
    ];
    let mut lines = vec![
        Line::new().strong("Presets"),
        "Write `$name` anywhere in a line, or just the name as the whole line.".into(),
    ];
    lines.extend(verbs.map(|(verb, does)| term(format!("{command}preset {verb}"), does)));
    let rules = [
        "A server's presets stay in that server. Personal ones follow you, and the server's win on a clash.".to_owned(),
        "Any member may save a new one. Only its author or someone with Manage Server may change or delete it."
            .to_owned(),
        format!(
            "A name has up to {MAX_NAME_CHARS} letters, digits, `_` or `-`. A server keeps {MAX_SERVER_PRESETS} presets and a person {MAX_PERSONAL_PRESETS}."
        ),
    ];
    lines.extend(rules.map(Line::from));
    lines
}

#[cfg(test)]
mod tests;
