//! The games. Each is one folder and one entry in [`GAMES`]; nothing above this module names one.

mod armada;
mod dba;
mod dice;
mod duel;
mod heroscape;
mod table;
#[cfg(test)]
pub mod testing;
mod warhammer;
mod warmachine;
mod xwing;

pub use self::table::{Stop, Table};
use crate::exact::Budget;
use crate::line::{Dialect, Entry, Lexicon, Refusal, Shape};
use crate::report::{Analysis, Outcome, Strategy};

/// Plain dice come first: they are the game of a line that names none.
pub static GAMES: [&Game; 7] =
    [&dice::GAME, &armada::GAME, &xwing::GAME, &warhammer::GAME, &warmachine::GAME, &dba::GAME, &heroscape::GAME];

pub struct Game {
    pub title: &'static str,
    /// Its name as a help topic, and as its page of the manual.
    pub topic: &'static str,
    pub dialect: Dialect,
    /// Lines with the question that each one asks.
    pub examples: &'static [(&'static str, &'static str)],
    /// How to bring a line back within the work budget.
    pub shrink_hint: &'static str,
    pub glossary: fn() -> Vec<Chapter>,
    /// Checks every word. It is quick, so that a refusal can come before a reply is deferred.
    pub read: fn(&Shape, &Budget) -> Result<Understood, Refusal>,
}

impl Game {
    pub fn of(shape: &Shape) -> &'static Self {
        GAMES[shape.game.unwrap_or(0)]
    }

    /// The game and edition as a canonical line opens with them; empty for plain dice.
    pub fn prefix(&self, edition: usize) -> String {
        let edition = self.dialect.editions.get(edition).map(|names| names[0]);
        self.dialect.names.first().copied().into_iter().chain(edition).map(|word| format!("{word} ")).collect()
    }
}

/// A titled list of words.
pub struct Chapter {
    pub title: &'static str,
    pub entries: Vec<Entry>,
    /// The table behind the list, where there is one.
    pub lexicon: Option<&'static Lexicon>,
}

impl Chapter {
    fn all(lexicons: Vec<&'static Lexicon>) -> Vec<Self> {
        let chapter = |lexicon: &'static Lexicon| Self {
            title: lexicon.title,
            entries: lexicon.entries().cloned().collect(),
            lexicon: Some(lexicon),
        };
        lexicons.into_iter().map(chapter).collect()
    }
}

/// A line as its game understood it.
pub struct Understood {
    /// The canonical spelling, without the game, the cost and the label.
    pub spelled: String,
    /// The line in plain words, with every default that was assumed.
    pub reading: String,
    pub notes: Vec<String>,
    /// What its named units and cards cost, where the game knows.
    pub points: Option<u32>,
    pub question: Box<dyn Question>,
}

/// One statement of a line's rules, which feeds both its odds and its rolls.
pub trait Question: Send + Sync {
    fn odds(&self, budget: &Budget) -> Result<Analysis, Refusal>;

    /// Plays the line once. The same faces and picks always give the same play.
    fn roll(&self, table: &mut Table, budget: &Budget) -> Result<Outcome, Stop>;

    /// Whether what is asked for can change how the line is played.
    fn plays_for_goal(&self) -> bool {
        true
    }

    /// How to play the line, for a game whose choices depend on how the dice fall.
    fn strategy(&self, _: &Budget) -> Result<Strategy, Refusal> {
        Ok(Strategy::default())
    }
}
