//! Every unit of one game and edition, by name. Each is kept packed, and is unpacked when a line names it.

use std::hash::{Hash, Hasher};
use std::io::{Read, Write};
use std::ops::Range;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use flate2::Compression;
use flate2::bufread::DeflateDecoder;
use flate2::write::DeflateEncoder;
use hashlink::LruCache;
use rustc_hash::FxHashSet;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::ability::Ability;
use super::index::{Fit, NameIndex};
use super::kit::{Entry, Part};
use super::names::{stems, words};
use super::roster::{List, Origin};
use crate::line::{Cause, Refusal, Token, quote};

/// How many units stay unpacked.
const MOST_KEPT: usize = 200;

#[derive(Debug)]
pub struct Catalogue {
    pub contents: Contents,
    pub packed: Vec<u8>,
    /// It changes with each load.
    pub revision: i64,
    index: OnceLock<NameIndex>,
    kept: Mutex<LruCache<usize, Arc<List>>>,
}

/// What can be told of a catalogue without unpacking any of it. A field may be added but never changed.
#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Contents {
    pub name: String,
    /// The game and edition, as a line opens with them.
    pub game: String,
    /// That of its newest file.
    pub date: String,
    pub factions: Vec<String>,
    /// Of those with one name, the likeliest is first.
    pub headings: Vec<Heading>,
    /// The name of each [`Extra`], and where it is packed.
    pub extras: Vec<(String, Range<usize>)>,
    /// What its files name and do not hold.
    pub lacks: Vec<String>,
}

/// A unit, or a weapon by itself.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Heading {
    pub name: String,
    pub handle: String,
    /// What else it goes by, such as the name of its models.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub aliases: Vec<String>,
    /// The places of those that field it, its own first.
    pub factions: Vec<usize>,
    /// Whether its game has retired it, or has not released it.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_legends: bool,
    /// Whether some of its wargear is in a file that was missing.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub has_gap: bool,
    /// For a weapon: the unit whose profile of it this is.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub whose: Option<String>,
    /// Where its [`Entry`] is packed.
    pub bytes: Range<usize>,
}

/// What a list may name beside its units' own wargear.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Extra {
    /// Any unit may have it.
    Enhancement(Part),
    /// Those of a detachment or the like.
    Rules(Vec<Ability<String>>),
}

/// A heading that some tokens name.
#[derive(Clone, Copy)]
pub struct Match {
    pub end: usize,
    pub place: usize,
    /// The lower, the likelier it is to be meant.
    pub distance: Distance,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Distance {
    pub is_partial: bool,
    is_weapon: bool,
    is_legends: bool,
    /// Of its whole name.
    words: usize,
    pub fit: Fit,
}

impl Hash for Catalogue {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.contents.name, self.revision).hash(state);
    }
}

/// Packs one thing after another.
pub struct Packer(DeflateEncoder<Vec<u8>>, Vec<u8>);

impl Default for Packer {
    fn default() -> Self {
        Self(DeflateEncoder::new(Vec::new(), Compression::new(3)), Vec::new())
    }
}

impl Packer {
    /// Says where it is.
    pub fn pack(&mut self, thing: &impl Serialize) -> Range<usize> {
        let (Self(encoder, packed), json) =
            (self, serde_json::to_vec(thing).expect("strings and numbers always serialise"));
        let own = encoder.write_all(&json).and_then(|()| encoder.reset(Vec::new())).expect("memory takes every byte");
        packed.extend_from_slice(&own);
        packed.len() - own.len()..packed.len()
    }

    pub fn finish(self, contents: Contents) -> Catalogue {
        Catalogue::new(contents, self.1, 0)
    }
}

impl Catalogue {
    pub fn new(contents: Contents, packed: Vec<u8>, revision: i64) -> Self {
        Self { contents, packed, revision, index: OnceLock::new(), kept: Mutex::new(LruCache::new(MOST_KEPT)) }
    }

    /// Each with its place. Weapons are left out.
    pub fn units(&self) -> impl Iterator<Item = (usize, &Heading)> {
        self.contents.headings.iter().enumerate().filter(|(_, heading)| heading.whose.is_none())
    }

    /// As an answer or a list tells where its stats are from.
    pub fn source(&self) -> String {
        format!("{} of {}", self.contents.name, self.contents.date)
    }

    fn unpacked<T: DeserializeOwned>(&self, bytes: &Range<usize>) -> Result<T, Refusal> {
        let mut json = Vec::new();
        let read =
            self.packed.get(bytes.clone()).and_then(|packed| DeflateDecoder::new(packed).read_to_end(&mut json).ok());
        read.and_then(|_| serde_json::from_slice(&json).ok()).ok_or_else(|| {
            let problem = format!("The catalogue {} is damaged.", quote(&self.contents.name));
            Cause::Impossible.because(problem, "Whoever runs me can load it again.")
        })
    }

    pub fn entry(&self, place: usize) -> Result<Entry, Refusal> {
        self.unpacked(&self.contents.headings[place].bytes)
    }

    /// Those whose names have just the words of `name`.
    pub fn extras(&self, name: &str) -> impl Iterator<Item = Extra> {
        let (wanted, initial) = (stems(name), name.chars().find(char::is_ascii_alphabetic));
        let may_be = move |own: &str| {
            own.chars().find(char::is_ascii_alphabetic).zip(initial).is_some_and(|(a, b)| a.eq_ignore_ascii_case(&b))
        };
        let named = self.contents.extras.iter().filter(move |(own, _)| may_be(own) && stems(own) == wanted);
        named.filter_map(|(_, bytes)| self.unpacked(bytes).ok())
    }

    /// The unit at `place` as a list of its own, at its smallest size and with its usual wargear.
    pub fn fielded(&self, place: usize) -> Result<Arc<List>, Refusal> {
        let kept = || self.kept.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(list) = kept().get(&place) {
            return Ok(list.clone());
        }
        let Contents { name, game, headings, .. } = &self.contents;
        let (entry, handle) = (Arc::new(self.entry(place)?), headings[place].handle.clone());
        let origin = Origin { entry, handle, game: game.clone(), source: self.source(), undecided: Vec::new() };
        let list = Arc::new(origin.list(name, self.revision, None, &[])?);
        kept().insert(place, list.clone());
        Ok(list)
    }

    /// The unit with `handle`, which has the catalogue's name in front, as if that ended at `end`.
    pub fn with_handle(&self, handle: &str, end: usize) -> Option<Match> {
        let handle = handle.strip_prefix(&self.contents.name)?.strip_prefix('.')?;
        let place = self.contents.headings.iter().position(|heading| heading.handle == handle)?;
        Some(self.matched(end, Fit::Whole, place))
    }

    /// Makes ready what finding a name needs, which is otherwise done for the first line.
    pub fn index(&self) -> &NameIndex {
        self.index.get_or_init(|| {
            let Contents { headings, factions, .. } = &self.contents;
            let names = self.units().map(|(place, unit)| (unit.name.as_str(), place));
            let mut wholes: Vec<(String, Fit, usize)> = Vec::new();
            for (place, heading) in headings.iter().enumerate() {
                if heading.whose.is_some() {
                    wholes.push((heading.name.clone(), Fit::Whole, place));
                    continue;
                }
                wholes.extend(heading.aliases.iter().map(|alias| (alias.clone(), Fit::Ending, place)));
                // `ork boyz`, and `tau hammerhead gunship` for one of the T'au Empire.
                for faction in heading.factions.iter().filter_map(|&faction| factions.get(faction)).take(2) {
                    let openings =
                        [faction.as_str()].into_iter().chain(faction.split_once(' ').map(|(first, _)| first));
                    let name = stems(&heading.name).join(" ");
                    wholes.extend(openings.map(|opening| (format!("{opening} {name}"), Fit::Whole, place)));
                }
            }
            NameIndex::with_parts(names)
                .and(NameIndex::of_fits(wholes.iter().map(|(name, fit, it)| (&**name, *fit, *it))))
        })
    }

    fn matched(&self, end: usize, fit: Fit, place: usize) -> Match {
        let heading = &self.contents.headings[place];
        let (is_partial, is_weapon) = (fit != Fit::Whole, heading.whose.is_some());
        let words = if is_partial {
            heading.handle.split('-').filter(|it| !it.starts_with(char::is_numeric)).count()
        } else {
            0
        };
        Match { end, place, distance: Distance { is_partial, is_weapon, is_legends: heading.is_legends, words, fit } }
    }

    /// Every unit and weapon that is named from `at` on. Those that end alike come together, the likeliest first.
    pub fn named_at(&self, tokens: &[Token], at: usize) -> Vec<Match> {
        let named = self.index().at(tokens, at).into_iter();
        let mut matches: Vec<Match> = named.map(|it| self.matched(it.end, it.fit, it.place)).collect();
        matches.sort_by_key(|it| (it.end, it.distance, it.place));
        matches
    }

    /// The units whose names `text` could be finished to, the likeliest first.
    pub fn begun(&self, text: &str) -> Vec<Match> {
        let is_unit = |(_, place): &(Fit, usize)| self.contents.headings[*place].whose.is_none();
        let begun = self.index().begun(text).into_iter().filter(is_unit);
        let mut matches: Vec<Match> = begun.map(|(fit, place)| self.matched(0, fit, place)).collect();
        matches.sort_by_key(|it| (it.distance, self.contents.headings[it.place].name.len(), it.place));
        let mut seen = FxHashSet::default();
        matches.retain(|it| seen.insert(it.place));
        matches
    }

    /// What a line calls the unit at `place`: its name, unless an earlier one has that.
    pub fn spelling(&self, place: usize) -> String {
        let Heading { name, handle, .. } = &self.contents.headings[place];
        match self.index().called(name).into_iter().min() == Some(place) {
            true => words(name).join(" "),
            false => format!("${}.{handle}", self.contents.name),
        }
    }

    /// Those that are called just `name`, as if that ended at `end`.
    pub fn called(&self, name: &str, end: usize) -> Vec<Match> {
        self.index().called(name).into_iter().map(|place| self.matched(end, Fit::Whole, place)).collect()
    }
}
