//! The saved lines, army lists and catalogues that one request can see.

use std::collections::BTreeMap;
use std::sync::Arc;

use indexmap::IndexSet;

use crate::engine::Listing;
use crate::games::{game_of_list, importer_of};
use crate::line::{Cause, Kind, PresetName, Refusal, Span, folded, lex, nearest, quote};
use crate::query::Dialect;
use crate::units::catalogue::Catalogue;
use crate::units::{List, names};

/// Fewer letters than this say too little of one name among thousands.
const SHORTEST_BEGINNING: usize = 3;

/// Saved lines by name, on shelves. The first shelf with a name wins, and a preset's own `$names`
/// come from its own shelf, so that it means the same to everyone who uses it.
#[derive(Debug, Clone, Default, Hash)]
pub struct Library {
    shelves: Vec<BTreeMap<PresetName, String>>,
    lists: Vec<Arc<List>>,
    catalogues: Vec<Arc<Catalogue>>,
    /// Games with the edition that a line gets if it names none: "40k 10e".
    editions: Vec<String>,
    /// The game of a line that fits several, as a line opens with it.
    game: Option<String>,
}

impl Library {
    /// Adds a shelf behind those already there.
    pub fn with_shelf<'a>(mut self, lines: impl IntoIterator<Item = (&'a PresetName, &'a str)>) -> Self {
        let lines = lines.into_iter().map(|(name, line)| (name.clone(), line.to_owned()));
        self.shelves.push(lines.collect());
        self
    }

    /// No two of `lists` may have one name. Of those that a unit's name fits, the earliest is taken.
    pub fn with_lists(self, lists: impl IntoIterator<Item = List>) -> Self {
        Self { lists: lists.into_iter().map(Arc::new).collect(), ..self }
    }

    /// Puts `lists` before its own, and in the place of any that has the name of one.
    pub fn with_first(mut self, lists: impl IntoIterator<Item = Arc<List>>) -> Self {
        let mut lists = Vec::from_iter(lists);
        self.lists.retain(|own| lists.iter().all(|first| folded(&first.name) != folded(&own.name)));
        lists.append(&mut self.lists);
        Self { lists, ..self }
    }

    pub fn with_catalogues(self, catalogues: Vec<Arc<Catalogue>>) -> Self {
        Self { catalogues, ..self }
    }

    pub fn catalogues(&self) -> &[Arc<Catalogue>] {
        &self.catalogues
    }

    /// Whether `game` has a catalogue, and none is loaded.
    pub fn lacks_catalogue(&self, game: &Listing) -> bool {
        importer_of(game).is_some_and(|importer| !importer.catalogues.is_empty())
            && self.catalogues.iter().all(|catalogue| game.dialect.edition_in(&catalogue.contents.game).is_none())
    }

    /// The game of the catalogues' units that all of `name` fits, if they are all of one.
    pub fn game_of_unit(&self, name: &str) -> Option<&'static Listing> {
        let tokens = lex(name).ok()?.tokens;
        let has_it = |it: &&Arc<Catalogue>| it.named_at(&tokens, 0).iter().any(|unit| unit.end == tokens.len());
        let mut games = self.catalogues.iter().filter(has_it).filter_map(|it| Some(game_of_list(&it.contents.game)?.0));
        games.next().filter(|first| games.all(|other| other.dialect == first.dialect))
    }

    /// What a line calls each catalogue's unit whose name `text` begins, the likeliest first.
    pub fn units_begun(&self, text: &str, game: Option<&Listing>, most: usize) -> Vec<String> {
        let is_of_game =
            |it: &&Arc<Catalogue>| game.is_none_or(|game| game.dialect.edition_in(&it.contents.game).is_some());
        let catalogues =
            self.catalogues.iter().filter(is_of_game).filter(|_| names::squeezed(text).len() >= SHORTEST_BEGINNING);
        let mut begun: Vec<_> =
            catalogues.flat_map(|it| it.begun(text).into_iter().take(most).map(move |unit| (unit, it))).collect();
        begun.sort_by_key(|(unit, _)| unit.distance);
        let spellings = begun.into_iter().map(|(unit, catalogue)| catalogue.spelling(unit.place));
        IndexSet::<String>::from_iter(spellings).into_iter().take(most).collect()
    }

    /// Whether it has units that a line could name.
    pub fn has_units(&self) -> bool {
        !self.lists.is_empty() || !self.catalogues.is_empty()
    }

    /// Adds someone else's lists behind its own, each under a name that is free.
    pub fn borrowing(mut self, lent: &[Arc<List>]) -> Self {
        for list in lent {
            let mut list = List { is_own: false, ..List::clone(list) };
            while self.lists.iter().any(|own| own.name == list.name) {
                list.name = format!("their-{}", list.name);
            }
            self.lists.push(Arc::new(list));
        }
        self
    }

    pub fn with_editions(self, editions: impl IntoIterator<Item = String>) -> Self {
        Self { editions: editions.into_iter().collect(), ..self }
    }

    pub fn with_usual_game(self, game: Option<String>) -> Self {
        Self { game, ..self }
    }

    pub fn is_usual_game(&self, dialect: &Dialect) -> bool {
        self.game.as_ref().is_some_and(|game| dialect.names.contains(&game.as_str()))
    }

    /// The place of the edition that a line gets if it names none.
    pub fn usual_edition(&self, dialect: &Dialect) -> usize {
        self.editions.iter().find_map(|stored| dialect.edition_in(stored)).unwrap_or(0)
    }

    /// Whether it has nothing that a line could name.
    pub fn is_empty(&self) -> bool {
        !self.has_units() && self.names().next().is_none()
    }

    pub fn lists(&self) -> &[Arc<List>] {
        &self.lists
    }

    pub fn contains(&self, name: &PresetName) -> bool {
        name.find(&Vec::from_iter(&self.shelves)).is_some()
    }

    pub fn line_of(&self, name: &PresetName) -> Option<&str> {
        name.find(&Vec::from_iter(&self.shelves)).map(|(shelf, stored)| self.shelves[shelf][stored].as_str())
    }

    /// The shelf and line of `name`, looked for on `only` that shelf if one is given.
    pub(super) fn find(&self, name: &str, only: Option<usize>, span: Span) -> Result<(usize, &str), Refusal> {
        let in_sight = only.map_or(&self.shelves[..], |only| &self.shelves[only..=only]);
        match PresetName::spelled(name).find(&Vec::from_iter(in_sight)) {
            Some((place, stored)) => Ok((only.unwrap_or(place), &in_sight[place][stored])),
            None => Err(Refusal { span: Some(span), ..self.missing(name) }),
        }
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.shelves.iter().flat_map(|shelf| shelf.keys().map(PresetName::as_str))
    }

    pub fn nearest(&self, name: &str) -> Option<&str> {
        nearest(name, self.names())
    }

    /// The refusal of a `name` that is on no shelf.
    pub fn missing(&self, name: &str) -> Refusal {
        let subtraction = name.rmatch_indices('-').find(|(at, _)| self.contains(&PresetName::spelled(&name[..*at])));
        let fix = match (subtraction, self.nearest(name)) {
            (Some((at, _)), _) => {
                format!("To subtract, write {}.", quote(format!("${} - {}", &name[..at], &name[at + 1..])))
            }
            (None, Some(near)) => format!("Did you mean {}?", quote(format!("${near}"))),
            (None, None) => "`preset list` shows the saved ones, and `preset save` adds one.".to_owned(),
        };
        Cause::Unreadable.because(format!("There is no preset {}.", quote(format!("${name}"))), fix)
    }
}

/// The presets that `line` itself names.
pub fn presets_named_in(line: &str) -> Vec<PresetName> {
    let tokens = lex(line).map(|lexed| lexed.tokens).unwrap_or_default();
    tokens
        .into_iter()
        .filter(|token| token.kind == Kind::Handle)
        .map(|token| PresetName::spelled(&token.text))
        .collect()
}

/// Whether a preset's `line` is several rolls. Those are stored with no preset in them, and with at most one label.
pub fn holds_several(line: &str) -> bool {
    line.split('#').next().is_some_and(|rolls| rolls.contains(';'))
}
