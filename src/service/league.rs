//! A server's settings: changing them, and saying what they are.

use crate::engine::Listing;
use crate::games::GAMES;
use crate::line::{Cause, Refusal, either, quote};
use crate::read::{Library, game_named_by};
use crate::report::{Line, Text};
use crate::store::{League, RoleId};

/// Each of these takes the usual game away. Plain dice come first on every server, so they need no setting.
const NO_GAME: [&str; 3] = ["none", "dice", "plain dice"];

/// What is not given stays as it is.
#[derive(Default, PartialEq)]
pub struct Change {
    /// A game, perhaps with its edition, or one of [`NO_GAME`].
    pub game: Option<String>,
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

/// What the usual game can be: each as a player knows it, and as it is typed.
pub fn games() -> impl Iterator<Item = (&'static str, &'static str)> {
    let games = GAMES.into_iter().filter_map(|game| Some((game.title, *game.dialect.names.first()?)));
    games.chain([("No usual game", NO_GAME[0])])
}

/// A library with nothing stored, in which lines are read as `league` has them.
pub fn library(league: &League) -> Library {
    Library::default().with_usual_game(league.game.clone()).with_editions(league.editions.clone())
}

fn usual_game(league: &League) -> Option<&'static Listing> {
    let library = library(league);
    GAMES.into_iter().find(|game| library.is_usual_game(&game.dialect))
}

fn set_game(league: &mut League, typed: &str) -> Result<(), Refusal> {
    let typed = typed.trim();
    let known = games().find(|(title, _)| title.eq_ignore_ascii_case(typed)).map_or(typed, |(_, name)| name);
    if NO_GAME.iter().any(|name| name.eq_ignore_ascii_case(known)) {
        league.game = None;
        return Ok(());
    }
    let Some((game, edition, false)) = game_named_by(known) else {
        let fix = format!("Use {}.", either(games().map(|(_, name)| name)));
        return Err(Cause::Unreadable.because(format!("{} is not a game.", quote(typed)), fix));
    };
    league.game = game.dialect.names.first().map(|&name| name.to_owned());
    if let Some(edition) = edition {
        set_edition(league, game, edition);
    }
    Ok(())
}

fn set_edition(league: &mut League, game: &Listing, edition: usize) {
    league.editions.retain(|known| game.dialect.edition_in(known).is_none());
    league.editions.extend((edition > 0).then(|| game.prefix(edition).trim_end().to_owned()));
}

impl Change {
    pub fn applied_to(self, mut league: League) -> Result<League, Refusal> {
        if let Some(typed) = &self.game {
            set_game(&mut league, typed)?;
        }
        for typed in self.editions.iter().flat_map(|editions| editions.split([',', ';'])) {
            let named =
                game_named_by(typed).and_then(|(game, edition, has_more)| Some((game, edition.filter(|_| !has_more)?)));
            let (game, edition) = named.ok_or_else(|| {
                let problem = format!("{} is not a game with an edition.", quote(typed.trim()));
                Cause::Unreadable.because(problem, format!("Use {}.", either(editions())))
            })?;
            set_edition(&mut league, game, edition);
        }
        league.hides_hints = self.shows_hints.map_or(league.hides_hints, |shows| !shows);
        league.bars_reveal = self.allows_reveal.map_or(league.bars_reveal, |allows| !allows);
        league.role = self.role.unwrap_or(league.role);
        Ok(league)
    }
}

pub fn text(league: &League) -> Text {
    let library = library(league);
    let games = GAMES.into_iter().filter(|game| game.dialect.editions.len() > 1);
    let usual = games.map(|game| game.prefix(library.usual_edition(&game.dialect)));
    let usual: Vec<String> = usual.map(|prefix| quote(prefix.trim_end())).collect();
    let managers = Line::from("Presets and lists are managed by those with Manage Server");

    let mut text = Text::from(Line::new().strong("This server's settings"));
    let game = usual_game(league).map_or("none", |game| game.title);
    text.push(format!("Usual game, where a line fits several: {game}").into());
    text.push(format!("Editions, where a line names none: {}", usual.join(", ")).into());
    text.push(if league.hides_hints { "Rolls hide the best move and all values" } else { "Rolls show hints" }.into());
    text.push(
        if league.bars_reveal { "Private rolls cannot be revealed" } else { "Private rolls can be revealed" }.into(),
    );
    text.push(league.role.into_iter().fold(managers, |line, role| line.prose(", and by ").role(role.0)));
    text
}
