//! A server's settings: changing them, and saying what they are.

use crate::games::GAMES;
use crate::line::{Cause, Refusal, either, quote};
use crate::read::{Library, game_named_by};
use crate::report::{Line, Text};
use crate::store::{League, RoleId};

/// What is not given stays as it is.
#[derive(Default, PartialEq)]
pub struct Change {
    /// Games with their editions, split by commas.
    pub editions: Option<String>,
    pub shows_hints: Option<bool>,
    pub allows_reveal: Option<bool>,
    /// `Some(None)` takes the role away.
    pub role: Option<Option<RoleId>>,
}

/// Each edition of each game that has several, as a line opens with it.
pub fn editions() -> impl Iterator<Item = String> {
    let games = GAMES.into_iter().filter(|game| game.dialect.editions.len() > 1);
    games.flat_map(|game| (0..game.dialect.editions.len()).map(|edition| game.prefix(edition).trim_end().to_owned()))
}

impl Change {
    pub fn applied_to(self, mut league: League) -> Result<League, Refusal> {
        for typed in self.editions.iter().flat_map(|editions| editions.split([',', ';'])) {
            let named =
                game_named_by(typed).and_then(|(game, edition, has_more)| Some((game, edition.filter(|_| !has_more)?)));
            let (game, edition) = named.ok_or_else(|| {
                let problem = format!("{} is not a game with an edition.", quote(typed.trim()));
                Cause::Unreadable.because(problem, format!("Use {}.", either(editions())))
            })?;
            league.editions.retain(|known| game.dialect.edition_in(known).is_none());
            league.editions.extend((edition > 0).then(|| game.prefix(edition).trim_end().to_owned()));
        }
        league.hides_hints = self.shows_hints.map_or(league.hides_hints, |shows| !shows);
        league.bars_reveal = self.allows_reveal.map_or(league.bars_reveal, |allows| !allows);
        league.role = self.role.unwrap_or(league.role);
        Ok(league)
    }
}

pub fn text(league: &League) -> Text {
    let library = Library::default().with_editions(league.editions.clone());
    let games = GAMES.into_iter().filter(|game| game.dialect.editions.len() > 1);
    let usual = games.map(|game| game.prefix(library.usual_edition(&game.dialect)));
    let usual: Vec<String> = usual.map(|prefix| quote(prefix.trim_end())).collect();
    let managers = Line::from("Presets and lists are managed by those with Manage Server");

    let mut text = Text::from(Line::new().strong("This server's settings"));
    text.push(format!("Editions, where a line names none: {}", usual.join(", ")).into());
    text.push(if league.hides_hints { "Rolls hide the best move and all values" } else { "Rolls show hints" }.into());
    text.push(
        if league.bars_reveal { "Private rolls cannot be revealed" } else { "Private rolls can be revealed" }.into(),
    );
    text.push(league.role.into_iter().fold(managers, |line, role| line.prose(", and by ").role(role.0)));
    text
}
