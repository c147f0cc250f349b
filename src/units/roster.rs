//! A set of units, ready to be found by name. Each is read into words when it is first needed.

use std::hash::{Hash, Hasher};
use std::sync::{Arc, OnceLock};

use super::ability::Role;
use super::index::{Fit, NameIndex, Named};
use super::kit::{Entry, Wish};
use super::names::stems;
use super::rulebook::Rulebook;
use super::state::{States, UnitState};
use super::stored::{self, Army};
use super::unit::{Pick, Unit};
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
    by_title: OnceLock<NameIndex>,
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
            by_title: OnceLock::new(),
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

    /// Every unit that is named from `at` on with its number among those of its name, as in `intercessors 2`.
    pub fn numbered_at(&self, tokens: &[Token], at: usize) -> Vec<Named> {
        let index = self.by_title.get_or_init(|| {
            let titles = Vec::from_iter((0..self.army.units.len()).map(|place| (self.army.title(place), place)));
            let numbered = titles.iter().filter(|(title, place)| *title != self.army.units[*place].name);
            NameIndex::with_parts(numbered.map(|(title, place)| (title.as_str(), *place)))
        });
        index.at(tokens, at).into_iter().filter(|it| it.fit <= Fit::Ending).collect()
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
    /// A catalogue's unit is a list by itself, which has the catalogue's name.
    pub origin: Option<Origin>,
    /// In a game, what has become of its units, and the side of a line on which they are looked for first.
    pub states: Arc<States>,
    pub usual_role: Option<Role>,
}

/// What a catalogue's unit is made from.
#[derive(Debug, Clone)]
pub struct Origin {
    pub entry: Arc<Entry>,
    pub handle: String,
    pub game: String,
    pub source: String,
    /// The weapons that it could as well have had, where the catalogue has no default.
    pub undecided: Vec<String>,
}

impl Origin {
    /// The unit at about `size`, with what it may have of `wishes`.
    pub(super) fn list(&self, name: &str, revision: i64, size: Option<u32>, wishes: &[Wish]) -> Result<List, Refusal> {
        let outfit = self.entry.outfit(size, wishes);
        let (handle, on_offer) = (self.handle.clone(), self.entry.on_offer(&outfit.loadout));
        let army = Army {
            name: name.to_owned(),
            game: self.game.clone(),
            units: vec![stored::Unit { handle, on_offer, ..self.entry.kit.assembled(&outfit.loadout)? }],
            abilities: self.entry.rules.clone(),
            stats_from: self.source.clone(),
            ..Army::default()
        };
        let origin = Some(Self { undecided: outfit.undecided, ..self.clone() });
        Ok(List { origin, ..List::new(name, Arc::new(Roster::of(army)), revision) })
    }
}

impl Hash for List {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.name, self.is_own, self.revision, &self.states, self.usual_role).hash(state);
    }
}

impl List {
    /// Someone else's, and in no game.
    pub fn new(name: &str, roster: Arc<Roster>, revision: i64) -> Self {
        Self {
            name: name.to_owned(),
            roster,
            is_own: false,
            revision,
            origin: None,
            states: Arc::default(),
            usual_role: None,
        }
    }

    pub fn is_in_a_game(&self) -> bool {
        self.usual_role.is_some()
    }

    /// Of lists that have a unit of one name, the lowest is taken for that `role`.
    pub fn precedence(&self, role: Role) -> u8 {
        match self.usual_role {
            Some(usual) => u8::from(usual != role),
            None => 2 + u8::from(!self.is_own),
        }
    }

    pub fn state_of(&self, handle: &str) -> &UnitState {
        self.states.get(handle).unwrap_or(UnitState::FRESH)
    }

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
        self.identity() == other.identity()
    }
}

impl Hash for ListUnit {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.identity().hash(state);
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

    fn identity(&self) -> (&str, &str) {
        (&self.list.name, &self.unit.handle)
    }

    /// A catalogue's unit at about `size`, and with the weapons and wargear that `picks` need. `None` if it would be no
    /// other than it is.
    pub fn refitted(&self, size: Option<u32>, picks: &[Pick]) -> Option<Result<Arc<List>, Refusal>> {
        let (origin, mut wishes) = (self.list.origin.as_ref()?, Vec::new());
        for name in picks.iter().filter_map(Pick::needs) {
            let wish = Wish { name: name.to_owned(), count: Pick::count_of(name, picks) };
            let is_lacked = self.stored().on_offer.iter().flatten().any(|own| own == name);
            wishes.extend(((is_lacked || wish.count.is_some()) && !wishes.contains(&wish)).then_some(wish));
        }
        let is_other = !wishes.is_empty() || size.is_some_and(|size| size > self.unit.models);
        is_other.then(|| origin.list(&self.list.name, self.list.revision, size, &wishes).map(Arc::new))
    }

    /// Whether it can be attached to `other`, as far as its list or its catalogue says.
    pub fn may_lead(&self, other: &Self) -> bool {
        let bodyguards: Vec<&str> = match &self.list.origin {
            Some(origin) => origin.entry.kit.bodyguards.iter().map(String::as_str).collect(),
            None => self
                .stored()
                .can_lead
                .iter()
                .filter_map(|it| self.list.roster.army.unit(it))
                .map(|it| &*it.name)
                .collect(),
        };
        let is_unknown = bodyguards.is_empty() && self.list.origin.is_none();
        is_unknown || bodyguards.iter().any(|name| stems(name) == stems(&other.unit.name))
    }

    pub fn state(&self) -> &UnitState {
        self.list.state_of(&self.unit.handle)
    }

    /// The same unit in another `state`. A catalogue's is then never put together afresh.
    pub fn with_state(&self, state: UnitState) -> Self {
        let states = Arc::new([(self.unit.handle.clone(), state)].into());
        Self { list: Arc::new(List { states, origin: None, ..List::clone(&self.list) }), ..self.clone() }
    }

    pub fn is_in_a_game(&self) -> bool {
        self.list.is_in_a_game()
    }

    pub fn stored(&self) -> &stored::Unit {
        &self.list.roster.army.units[self.place]
    }

    pub fn full_handle(&self) -> String {
        self.list.full_handle(self.place)
    }
}
