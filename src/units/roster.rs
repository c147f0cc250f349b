//! A set of units, ready to be found by name. Each is read into words when it is first needed.

use std::hash::{Hash, Hasher};
use std::sync::{Arc, OnceLock};

use super::index::{Fit, NameIndex, Named};
use super::rulebook::Rulebook;
use super::stored::{self, Army};
use super::unit::Unit;
use crate::line::{Lexicons, Refusal, Token, Word, folded};

#[derive(Debug)]
pub struct Roster {
    pub army: Army,
    /// For stock units, the names that each goes by.
    pub spellings: Vec<Vec<String>>,
    units: Vec<OnceLock<Result<Arc<Unit>, Refusal>>>,
    rulebook: OnceLock<Result<Arc<Rulebook>, Refusal>>,
    by_name: OnceLock<NameIndex>,
    by_word: OnceLock<NameIndex>,
}

/// A unit that a game has without any list.
pub struct StockUnit {
    /// As a list would call it.
    pub name: String,
    /// As an answer does, which is the unit's `handle`.
    pub title: String,
    /// Its words as an attacker, if it can be one, and as a target.
    pub attack: Option<String>,
    pub target: String,
    /// What it has that is not applied.
    pub ignored: Option<&'static str>,
}

impl Roster {
    pub fn of(army: Army) -> Self {
        let units = army.units.iter().map(|_| OnceLock::new()).collect();
        Self {
            army,
            spellings: Vec::new(),
            units,
            rulebook: OnceLock::new(),
            by_name: OnceLock::new(),
            by_word: OnceLock::new(),
        }
    }

    /// `names` are all that its units go by, each with a unit's place. Of several for one name the likeliest is first,
    /// unless that is only a part of theirs.
    pub fn stock<'a>(units: Vec<StockUnit>, names: impl IntoIterator<Item = (&'a str, Fit, usize)>) -> Self {
        let stored = |StockUnit { name, title, attack, target, ignored }| stored::Unit {
            name,
            handle: title,
            ranged: Vec::from_iter(attack.map(|words| vec![vec![stored::Weapon::single("", words)]])),
            profiles: vec![target],
            ignored: Vec::from_iter(ignored.map(str::to_owned)),
            ..stored::Unit::default()
        };
        let names: Vec<(&str, Fit, usize)> = names.into_iter().collect();
        let mut spellings = vec![Vec::new(); units.len()];
        names.iter().for_each(|(name, _, place)| spellings[*place].push((*name).to_owned()));
        let army = Army { units: units.into_iter().map(stored).collect(), ..Army::default() };
        Self { spellings, by_name: NameIndex::of_fits(names).into(), ..Self::of(army) }
    }

    fn by_name(&self) -> &NameIndex {
        self.by_name.get_or_init(|| {
            let names = self.army.units.iter().zip(0..).flat_map(|(unit, place)| {
                // Of a list's units with one name, the name is the first's, as its handle is.
                let is_first = self.army.units[..place].iter().all(|earlier| earlier.name != unit.name);
                is_first.then_some((unit.name.as_str(), place))
            });
            NameIndex::with_parts(names)
        })
    }

    /// Every unit that is named from `at` on.
    pub fn named_at(&self, tokens: &[Token], at: usize) -> Vec<Named> {
        self.by_name().at(tokens, at)
    }

    /// The places of the units that are called just `name`.
    pub fn called(&self, name: &str) -> Vec<usize> {
        self.by_name().called(name)
    }

    /// The places of the units that have `word`, the name of a ship or a pilot, in their stats.
    pub fn having(&self, word: &Word) -> Vec<usize> {
        let index = self.by_word.get_or_init(|| {
            let words = self.army.units.iter().zip(0..).flat_map(|(unit, place)| {
                let texts = unit.weapons().take(1).map(|weapon| &weapon.words).chain(unit.profiles.first());
                texts.flat_map(|text| text.split(", ")).chain(unit.own_words()).map(move |word| (word, place))
            });
            NameIndex::of_wholes(words)
        });
        index.called(&word.to_string())
    }

    /// The same, but first those that have a card called `title`.
    pub fn having_as(&self, word: &Word, title: &str) -> Vec<usize> {
        let mut places = self.having(word);
        places.sort_by_key(|&place| {
            let unit = &self.army.units[place];
            let texts = unit.weapons().map(|weapon| &weapon.words).chain(&unit.profiles).chain(&unit.ignored);
            let cards = unit.abilities.iter().map(|ability| ability.name.as_str());
            !texts.flat_map(|text| text.split(", ")).chain(cards).any(|card| card.eq_ignore_ascii_case(title))
        });
        places
    }

    pub fn unit(&self, place: usize, lexicons: Lexicons, edition: usize) -> Result<Arc<Unit>, Refusal> {
        let read = || Unit::read(&self.army.units[place], &self.army.adjustment, lexicons, edition);
        self.units[place].get_or_init(|| read().map(Arc::new)).clone()
    }

    pub fn rulebook(&self, lexicons: Lexicons, edition: usize) -> Result<Arc<Rulebook>, Refusal> {
        self.rulebook.get_or_init(|| Rulebook::read(&self.army, lexicons, edition).map(Arc::new)).clone()
    }
}

/// A list as one request sees it.
#[derive(Debug, Clone)]
pub struct List {
    /// What it is called here, which may not be what it is stored as.
    pub name: String,
    pub roster: Arc<Roster>,
    /// Whether it is the asker's personal list, or one that they imported.
    pub is_own: bool,
    /// It changes whenever the list does.
    pub revision: i64,
}

impl Hash for List {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.name, self.is_own, self.revision).hash(state);
    }
}

impl List {
    /// The name of the unit at `place` that is never ambiguous.
    pub fn full_handle(&self, place: usize) -> String {
        format!("${}.{}", self.name, self.roster.army.units[place].handle)
    }

    /// The place of the unit with `handle`, which may have its list's name in front.
    pub fn with_handle(&self, handle: &str) -> Option<usize> {
        let (list, handle) = handle.split_once('.').unwrap_or((&self.name, handle));
        if folded(list) != folded(&self.name) {
            return None;
        }
        let wanted = folded(handle);
        let is_it = |own: &str| if own.is_ascii() { own == wanted } else { folded(own) == wanted };
        self.roster.army.units.iter().position(|unit| is_it(&unit.handle))
    }
}

/// A unit of a list.
#[derive(Debug, Clone)]
pub struct ListUnit {
    pub list: Arc<List>,
    pub place: usize,
    pub unit: Arc<Unit>,
    /// That of its whole list.
    pub rulebook: Arc<Rulebook>,
    /// The leaders that its list attaches, and theirs.
    pub attached: Vec<ListUnit>,
}

impl PartialEq for ListUnit {
    fn eq(&self, other: &Self) -> bool {
        (&self.list.name, self.place) == (&other.list.name, other.place)
    }
}

impl ListUnit {
    pub fn of(list: &Arc<List>, place: usize, lexicons: Lexicons, edition: usize) -> Result<Self, Refusal> {
        let alone = |place: usize| -> Result<Self, Refusal> {
            Ok(Self {
                list: list.clone(),
                place,
                unit: list.roster.unit(place, lexicons, edition)?,
                rulebook: list.roster.rulebook(lexicons, edition)?,
                attached: Vec::new(),
            })
        };
        let army = &list.roster.army;
        let leaders = army.leaders_of(&army.units[place]).into_iter();
        let leaders = leaders.filter_map(|leader| army.units.iter().position(|unit| unit.handle == leader.handle));
        Ok(Self { attached: leaders.map(alone).collect::<Result<_, _>>()?, ..alone(place)? })
    }

    pub fn stored(&self) -> &stored::Unit {
        &self.list.roster.army.units[self.place]
    }

    pub fn full_handle(&self) -> String {
        self.list.full_handle(self.place)
    }
}
