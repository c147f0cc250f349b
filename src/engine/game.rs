//! What a game is, and the one way in which its lines are read.

use std::ops::Deref;

use super::question::Question;
use crate::exact::{Budget, Exhausted};
use crate::line::{
    Comparison, Dialect, Entry, Grammar, Item, Lexicon, LookAlike, Reach, Refusal, Shape, Words, idle_places, profiles,
    quote, resolve_overriding,
};
use crate::report::number::listed;

/// Copying and resolving one word, each time that another is taken away.
const WORD_WORK: u64 = 1_000;

pub type WordsOf<G> = Words<<G as Game>::AttackWord, <G as Game>::TargetWord, <G as Game>::GoalWord>;

pub trait Game: 'static {
    type AttackWord: Clone + 'static;
    type TargetWord: Clone + 'static;
    type GoalWord: Clone + 'static;
    /// What the words come to under the rules. Equal setups have equal odds, and the less that a setup keeps of what
    /// cannot matter, the more words are found to be idle.
    type Setup: PartialEq;
    /// What was typed, as far as [`Self::describe`] needs it.
    type Sheet;

    fn grammar() -> &'static Grammar<Self::AttackWord, Self::TargetWord, Self::GoalWord>;

    /// For a game whose shorthand the tables alone cannot read.
    fn read_words(shape: &Shape) -> Result<WordsOf<Self>, Refusal> {
        Self::grammar().read(shape)
    }

    /// The canonical spelling.
    fn spell(words: &WordsOf<Self>) -> String {
        words.spelled()
    }

    /// Checks every word. It is quick, so that a refusal can come before a reply is deferred.
    fn resolve(words: &WordsOf<Self>) -> Result<(Self::Setup, Self::Sheet), Refusal>;

    fn describe(setup: &Self::Setup, sheet: &Self::Sheet) -> Description;

    /// The words that may have been meant otherwise. The answer notes each, and offers the line with its other meaning.
    fn look_alikes(_words: &WordsOf<Self>) -> Vec<LookAlike> {
        Vec::new()
    }

    /// For a game that describes only the words that count: takes an idle one off the sheet.
    fn pass_over(_sheet: &mut Self::Sheet, _idle_place: usize) {}

    /// One of `best_play`, `no_choices` and `volleys`.
    fn question(setup: Self::Setup) -> Box<dyn Question>;

    /// For a game whose targets can have several profiles.
    fn reach(_word: &Self::TargetWord) -> Reach {
        Reach::Unit
    }

    /// Whether a word of the target holds for the next attack too. The others are restated by a roll's aftermath.
    fn lasts(_word: &Self::TargetWord, _setup: &Self::Setup) -> bool {
        true
    }

    /// The words, of attacks or of the target, that give dice as they fell.
    fn typed_dice(_words: &WordsOf<Self>) -> Vec<String> {
        Vec::new()
    }

    /// What to say of an attack's word that changes nothing.
    fn idle_in_attack(_word: &Item<Self::AttackWord>, _setup: &Self::Setup, _sheet: &Self::Sheet) -> Idle {
        Idle::Noted
    }

    fn idle_in_target(_word: &Item<Self::TargetWord>, _setup: &Self::Setup, _sheet: &Self::Sheet) -> Idle {
        Idle::Noted
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Idle {
    Noted,
    /// Noted, with the reason or the fix: "it needs shields to move damage to".
    Because(&'static str),
    /// It only says what would have been assumed, so it is not worth a note.
    Expected,
}

impl Idle {
    pub fn expected_if(is_expected: bool) -> Self {
        if is_expected { Self::Expected } else { Self::Noted }
    }
}

/// A name or a label inside a setup. It takes no part in comparing setups.
#[derive(Debug, Clone, Copy, Default)]
pub struct Cosmetic<T>(pub T);

impl<T> PartialEq for Cosmetic<T> {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl<T> Deref for Cosmetic<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

#[derive(Default)]
pub struct Description {
    /// The line in plain words, with every default that was assumed.
    pub reading: String,
    /// What the reading says that the line does not, for an answer with no room for all of it.
    pub assumed: Option<String>,
    pub notes: Vec<String>,
    /// Words of the canonical line that a player may have meant otherwise, each with those other words.
    pub other_readings: Vec<(String, String)>,
    /// What its named units and cards cost, where the game knows.
    pub points: Option<u32>,
}

/// A word that can be taken away without changing the answer.
#[derive(Debug, Clone, PartialEq)]
pub struct IdleWord {
    /// How many words come before it.
    pub place: usize,
    pub spelled: String,
    /// The number of its attack, if another attack has the same word and it counts there.
    pub attack: Option<usize>,
    pub reason: Option<&'static str>,
}

impl IdleWord {
    /// A note for each reason.
    pub fn notes(words: &[Self]) -> Vec<String> {
        let mut by_reason: Vec<(Option<&str>, Vec<String>)> = Vec::new();
        for word in words {
            let quoted =
                quote(&word.spelled) + &word.attack.map(|number| format!(" in attack {number}")).unwrap_or_default();
            match by_reason.iter_mut().find(|(reason, _)| *reason == word.reason) {
                Some((_, known)) if known.contains(&quoted) => {}
                Some((_, known)) => known.push(quoted),
                None => by_reason.push((word.reason, vec![quoted])),
            }
        }
        let note = |(reason, words): (Option<&str>, Vec<String>)| match reason {
            Some(reason) => format!("No effect here: {} ({reason}).", listed(words)),
            None => format!("No effect here: {}.", listed(words)),
        };
        by_reason.into_iter().map(note).collect()
    }
}

/// The words that are tried for being idle. Each costs one or two more readings of the line.
#[derive(Clone, Copy)]
pub enum Suspects<'a> {
    All,
    Only(&'a [IdleWord]),
}

impl Suspects<'_> {
    pub const NONE: Self = Self::Only(&[]);

    fn include(self, word: &IdleWord) -> bool {
        match self {
            Self::All => true,
            Self::Only(words) => words.iter().any(|other| other.place == word.place && other.spelled == word.spelled),
        }
    }
}

/// A line as its game read it.
pub struct Interpretation {
    /// The canonical spelling, without the game, the cost and the label.
    pub spelled: String,
    pub description: Description,
    pub question: Box<dyn Question>,
    /// Where the goal is one comparison that cannot change the play: the spelling without it, and the comparison.
    pub passive_goal: Option<(String, Comparison)>,
    pub idle_words: Vec<IdleWord>,
    /// The words of the target that no attack changes.
    pub lasting_words: Vec<String>,
    /// The words that give dice as they fell, so that no roll throws those.
    pub typed_dice: Vec<String>,
    /// Whether another line of the game comes to the same under the rules.
    pub is_same_as: Box<dyn Fn(&Shape) -> bool>,
}

impl Interpretation {
    pub fn new(spelled: String, description: Description, question: Box<dyn Question>) -> Self {
        Self {
            spelled,
            description,
            question,
            passive_goal: None,
            idle_words: Vec::new(),
            lasting_words: Vec::new(),
            typed_dice: Vec::new(),
            is_same_as: Box::new(|_| false),
        }
    }
}

pub fn interpret<G: Game>(shape: &Shape, suspects: Suspects, budget: &Budget) -> Result<Interpretation, Refusal> {
    let mut words = G::read_words(shape)?;
    let (setup, mut sheet) = resolve_overriding(&mut words, G::resolve)?;
    let idle_words = idle_words::<G>(&words, &setup, &sheet, suspects, budget)?;
    for word in &idle_words {
        G::pass_over(&mut sheet, word.place);
    }
    let mut description = G::describe(&setup, &sheet);
    for LookAlike { taken, other, note } in G::look_alikes(&words) {
        description.other_readings.push((taken, other));
        description.notes.push(note);
    }
    let lasting = words.target.iter().filter(|item| G::lasts(&item.meaning, &setup));
    let lasting_words = lasting.map(|item| item.spelled.clone()).collect();
    let typed_dice = G::typed_dice(&words);
    let interpretation = Interpretation::new(G::spell(&words), description, G::question(setup));
    let is_same_as = Box::new(move |other: &Shape| {
        let other = G::read_words(other).and_then(|mut other| resolve_overriding(&mut other, G::resolve));
        matches!((G::resolve(&words), other), (Ok((own, _)), Ok((other, _))) if own == other)
    });
    Ok(Interpretation { idle_words, lasting_words, typed_dice, is_same_as, ..interpretation })
}

fn idle_words<G: Game>(
    words: &WordsOf<G>,
    setup: &G::Setup,
    sheet: &G::Sheet,
    suspects: Suspects,
    budget: &Budget,
) -> Result<Vec<IdleWord>, Exhausted> {
    let mut tried = Vec::new();
    for (number, attack) in (1..).zip(&words.attacks) {
        tried.extend(worth_a_note(&attack.items, Some(number), |item| G::idle_in_attack(item, setup, sheet)));
    }
    let profiles = profiles(&words.target, G::reach);
    for profile in &profiles {
        tried.extend(worth_a_note(profile, None, |item| G::idle_in_target(item, setup, sheet)));
    }
    tried.retain(|word| suspects.include(word));
    let attack_words = || words.attacks.iter().flat_map(|attack| &attack.items);
    budget.spend(2 * tried.len() * (attack_words().count() + words.target.len()), WORD_WORK * profiles.len() as u64)?;

    let places: Vec<usize> = tried.iter().map(|word| word.place).collect();
    let idle = idle_places(words, &places, |shorter| G::resolve(shorter).is_ok_and(|(other, _)| other == *setup));
    tried.retain(|word| idle.contains(&word.place));
    for word in &mut tried {
        let counts_elsewhere =
            attack_words().any(|item| item.spelled == word.spelled && !idle.contains(&item.origin.place));
        word.attack = word.attack.filter(|_| counts_elsewhere && words.attacks.len() > 1);
    }
    Ok(tried)
}

/// Each item that is to be noted if it turns out to be idle. One that is there twice always is.
fn worth_a_note<M>(items: &[Item<M>], attack: Option<usize>, verdict: impl Fn(&Item<M>) -> Idle) -> Vec<IdleWord> {
    let mut words = Vec::new();
    for (place, item) in items.iter().enumerate() {
        let reason = match verdict(item) {
            _ if items[..place].iter().any(|earlier| earlier.spelled == item.spelled) => Some("it is there twice"),
            Idle::Because(reason) => Some(reason),
            Idle::Noted => None,
            Idle::Expected => continue,
        };
        words.push(IdleWord { place: item.origin.place, spelled: item.spelled.clone(), attack, reason });
    }
    words
}

/// A game as the list of games holds it.
pub struct Listing {
    pub title: &'static str,
    /// Its name as a help topic, and as its page of the manual.
    pub topic: &'static str,
    pub dialect: Dialect,
    /// Lines with the question that each one asks.
    pub examples: &'static [(&'static str, &'static str)],
    /// What a matchup attacks if it is given no targets: each one's name, and its words after `vs`.
    pub stock_targets: &'static [(&'static str, &'static str)],
    /// What a live roll adds to a target that another player defends, so that they have every legal move.
    pub for_an_opponent: Option<&'static str>,
    /// What it adds to an attack that cannot be rolled to its end with no target.
    pub for_no_target: Option<&'static str>,
    /// What a number with no word means, in an attack and in a target.
    pub bare_numbers: Option<[&'static str; 2]>,
    /// How to bring a line back within the work budget.
    pub shrink_hint: &'static str,
    /// [`Self::of`] gives these for a [`Game`].
    pub glossary: fn() -> Vec<Chapter>,
    pub read: fn(&Shape, Suspects, &Budget) -> Result<Interpretation, Refusal>,
}

impl Listing {
    /// What a [`Game`]'s listing has, unless it says otherwise.
    pub const fn of<G: Game>() -> Self {
        Self {
            title: "",
            topic: "",
            dialect: Dialect::of(&[], &[]),
            examples: &[],
            stock_targets: &[],
            for_an_opponent: None,
            for_no_target: None,
            bare_numbers: None,
            shrink_hint: "",
            glossary: Chapter::of::<G>,
            read: interpret::<G>,
        }
    }

    /// The words for an attack, a target and a goal. Plain dice have no such tables.
    pub fn lexicons(&self) -> [&'static Lexicon; 3] {
        match (self.glossary)().into_iter().filter_map(|chapter| chapter.lexicon).collect::<Vec<_>>()[..] {
            [attack, target, goal] => [attack, target, goal],
            [either_side, goal] => [either_side, either_side, goal],
            _ => unreachable!("{} has no grammar", self.title),
        }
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
    pub fn of<G: Game>() -> Vec<Self> {
        G::grammar().lexicons().into_iter().map(Self::listing).collect()
    }

    pub fn listing(lexicon: &'static Lexicon) -> Self {
        Self { title: lexicon.title, entries: lexicon.entries().cloned().collect(), lexicon: Some(lexicon) }
    }
}
