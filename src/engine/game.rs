//! What a game is, and the one way in which its lines are read.

use std::ops::Deref;

use super::question::Question;
use crate::exact::{Budget, Exhausted};
use crate::line::{
    Comparison, Edit, Entry, Grammar, Item, Lexicon, Lexicons, LookAlike, Part, Refusal, Source, Token, Vocabulary,
    Word, Words, idle_places, profiles, quote, resolve_overriding,
};
use crate::query::difference::{phrased, without};
use crate::query::{Dialect, Lineup, Query};
use crate::report::number::listed;
use crate::report::{Offer, Summary};
use crate::units::Roster;

/// Copying and resolving one word, each time that another is taken away.
const WORD_WORK: u64 = 1_000;
/// Resolving a line again for each word takes time in the square of its length. So in a line of more attacks, a word is
/// not called idle if it counts in its own unit's attack.
const MOST_TRIED_TOGETHER: usize = 10;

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

    /// For a game with words that mean one thing or another by what stands beside them.
    fn settle(_words: &mut WordsOf<Self>) {}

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
    /// What stands under the headline, unless that is the whole reading.
    pub summary: Option<Summary>,
    /// What was assumed or passed over, where the number could be another for it.
    pub notes: Vec<String>,
    /// What is worth knowing but leaves the number as it is.
    pub remarks: Vec<String>,
    /// The same as [`Game::look_alikes`], for those that only the sheet shows.
    pub look_alikes: Vec<LookAlike>,
    /// What its named units and cards cost, where the game knows.
    pub points: Option<u32>,
}

impl Description {
    /// For a reading that is all in its `summary`.
    pub fn of(summary: Summary) -> Self {
        Self { reading: summary.whole(), summary: Some(summary), ..Self::default() }
    }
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
    /// The same spelling of what else the player may have meant.
    pub other_readings: Vec<Offer>,
    /// Where the goal is one comparison that cannot change the play: the spelling without it, and the comparison.
    pub passive_goal: Option<(String, Comparison)>,
    pub idle_words: Vec<IdleWord>,
    /// The words of the target that no attack changes.
    pub lasting_words: Vec<Word>,
    /// The words that give dice as they fell, so that no roll throws those.
    pub typed_dice: Vec<String>,
    /// Whether another line of the game comes to the same under the rules.
    pub is_same_as: Box<dyn Fn(&Lineup) -> bool>,
}

impl Interpretation {
    pub fn new(spelled: String, description: Description, question: Box<dyn Question>) -> Self {
        Self {
            spelled,
            description,
            question,
            other_readings: Vec::new(),
            passive_goal: None,
            idle_words: Vec::new(),
            lasting_words: Vec::new(),
            typed_dice: Vec::new(),
            is_same_as: Box::new(|_| false),
        }
    }
}

type Resolved<G> = (WordsOf<G>, <G as Game>::Setup, <G as Game>::Sheet);

fn resolved<G: Game>(lineup: &Lineup) -> Result<Resolved<G>, Refusal> {
    let mut words = lineup.words(G::grammar())?;
    G::settle(&mut words);
    let (setup, sheet) = resolve_overriding(&mut words, G::resolve)?;
    Ok((words, setup, sheet))
}

fn check<G: Game>(lineup: &Lineup, _: &Budget) -> Result<String, Refusal> {
    resolved::<G>(lineup).map(|(words, ..)| G::spell(&words))
}

fn spell_target<G: Game>(lineup: &Lineup) -> Option<String> {
    let target = Words { attacks: Vec::new(), goal: Vec::new(), ..resolved::<G>(lineup).ok()?.0 };
    G::spell(&target).strip_prefix(Part::Target.keyword()).map(str::to_owned)
}

fn interpret<G: Game>(lineup: &Lineup, suspects: Suspects, budget: &Budget) -> Result<Interpretation, Refusal> {
    let (words, setup, mut sheet) = resolved::<G>(lineup)?;
    let idle_words = idle_words::<G>(&words, &setup, &sheet, suspects, budget)?;
    for word in &idle_words {
        G::pass_over(&mut sheet, word.place);
    }
    let (mut description, mut other_readings) = (G::describe(&setup, &sheet), Vec::new());
    for LookAlike { edits, note } in
        std::mem::take(&mut description.look_alikes).into_iter().chain(G::look_alikes(&words))
    {
        description.notes.extend(note);
        let other = edited::<G>(&words, &edits);
        other_readings.extend(
            G::resolve(&other).is_ok().then(|| Offer { line: G::spell(&other), difference: difference::<G>(&edits) }),
        );
    }
    let lasting = words.target.iter().filter(|item| G::lasts(&item.meaning, &setup));
    let lasting_words = lasting.map(|item| item.word.clone()).collect();
    let typed_dice = G::typed_dice(&words);
    let interpretation = Interpretation::new(G::spell(&words), description, G::question(setup));
    let is_same_as = Box::new(
        move |other: &Lineup| matches!((G::resolve(&words), resolved::<G>(other)), (Ok((own, _)), Ok((_, other, _))) if own == other),
    );
    Ok(Interpretation { other_readings, idle_words, lasting_words, typed_dice, is_same_as, ..interpretation })
}

/// The words that `edits` bring, or else those that they take away.
fn difference<G: Game>(edits: &[Edit]) -> Option<String> {
    let part_of = |word: &Word| {
        G::grammar().lexicons().into_iter().zip(Part::EACH).find(|(it, _)| std::ptr::eq(*it, word.lexicon()))
    };
    let brought = edits.iter().filter_map(|edit| {
        let new = edit.new.as_ref()?;
        Some((part_of(new)?.1, if edit.repeats > 1 { format!("{}x {new}", edit.repeats) } else { new.to_string() }))
    });
    phrased(brought).or_else(|| without(edits.iter().map(|edit| edit.old.to_string())))
}

fn edited<G: Game>(words: &WordsOf<G>, edits: &[Edit]) -> WordsOf<G> {
    /// Says whether the word was among `items`.
    fn apply<M: Clone>(edit: &Edit, items: &mut Vec<Item<M>>, table: &Vocabulary<M>) -> bool {
        let Some(at) = items.iter().position(|item| item.is(&edit.old)) else { return false };
        let new = edit.new.clone().map(|new| table.item(new, items[at].place));
        items.splice(at..=at, new);
        true
    }
    let (mut words, grammar) = (words.clone(), G::grammar());
    for edit in edits {
        for attack in &mut words.attacks {
            attack.repeat *= if apply(edit, &mut attack.items, &grammar.attack) { edit.repeats } else { 1 };
        }
        apply(edit, &mut words.target, &grammar.target);
        apply(edit, &mut words.goal, &grammar.goal);
    }
    words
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
        for profile in profiles(&attack.items) {
            let verdict = |item: &Item<G::AttackWord>| match item.source {
                Source::Circumstance | Source::State | Source::Ability | Source::Unit => Idle::Expected,
                _ => G::idle_in_attack(item, setup, sheet),
            };
            tried.extend(worth_a_note(profile, Some(number), verdict));
        }
    }
    let profiles = profiles(&words.target);
    for profile in &profiles {
        // A unit is the target with all that it has, whether or not that matters to this attack.
        let verdict = |item: &Item<G::TargetWord>| match item.source {
            Source::State | Source::Ability | Source::Unit => Idle::Expected,
            _ => G::idle_in_target(item, setup, sheet),
        };
        tried.extend(worth_a_note(profile, None, verdict));
    }
    tried.retain(|word| suspects.include(word));
    if words.attacks.len() > MOST_TRIED_TOGETHER {
        let telling = telling_in_their_own_units::<G>(words, budget)?;
        tried.retain(|word| !telling.contains(&word.place));
    }
    let attack_words = || words.attacks.iter().flat_map(|attack| &attack.items);
    budget.spend(2 * tried.len() * (attack_words().count() + words.target.len()), WORD_WORK * profiles.len() as u64)?;

    let places: Vec<usize> = tried.iter().map(|word| word.place).collect();
    let idle = idle_places(words, &places, |shorter| G::resolve(shorter).is_ok_and(|(other, _)| other == *setup));
    tried.retain(|word| idle.contains(&word.place));
    for word in &mut tried {
        let counts_elsewhere = attack_words().any(|item| item.spelled == word.spelled && !idle.contains(&item.place));
        word.attack = word.attack.filter(|_| counts_elsewhere && words.attacks.len() > 1);
    }
    Ok(tried)
}

/// The places of the attacks' words that count where their unit attacks alone.
fn telling_in_their_own_units<G: Game>(words: &WordsOf<G>, budget: &Budget) -> Result<Vec<usize>, Exhausted> {
    let mut telling = Vec::new();
    for unit in words.units() {
        let (target, goal) = (words.target.clone(), words.goal.clone());
        let alone = Words { attacks: unit.to_vec(), target, goal, ..*words };
        let places: Vec<usize> = unit.iter().flat_map(|attack| &attack.items).map(|item| item.place).collect();
        budget.spend(2 * places.len() * (places.len() + alone.target.len()), WORD_WORK)?;
        let Ok((setup, _)) = G::resolve(&alone) else { continue };
        let idle = idle_places(&alone, &places, |shorter| G::resolve(shorter).is_ok_and(|(other, _)| other == setup));
        telling.extend(places.into_iter().filter(|place| !idle.contains(place)));
    }
    Ok(telling)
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
        words.push(IdleWord { place: item.place, spelled: item.spelled.clone(), attack, reason });
    }
    words
}

/// The units that go by name without any list, after what help calls them.
pub type StockUnits = (&'static str, fn() -> &'static Roster);

/// The side that a line puts a person on, who is named just before the token at some place.
pub type SideAt = fn(&[Token], usize) -> Option<Part>;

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
    /// The usual words that help an attack, and a target's that hinder one.
    pub buffs: [&'static [&'static str]; 2],
    /// What a live roll adds to a target that another player defends, so that they have every legal move.
    pub for_an_opponent: Option<&'static str>,
    /// What it adds to an attack that cannot be rolled to its end with no target.
    pub for_no_target: Option<&'static str>,
    /// What a number with no word means, in an attack and in a target.
    pub bare_numbers: Option<[&'static str; 2]>,
    /// How to bring a line back within the work budget.
    pub shrink_hint: &'static str,
    pub stock_units: Option<StockUnits>,
    /// For a game whose sides have the same words, so that only a person says whose they are. Unless a line says
    /// otherwise, the asker attacks.
    pub side_at: Option<SideAt>,
    /// Puts the words of a line as players type it where its game wants them, and says what that assumes.
    pub rearrange: Option<fn(&mut Query) -> Vec<String>>,
    /// [`Self::of`] gives the rest for a [`Game`].
    pub glossary: fn() -> Vec<Chapter>,
    /// Plain dice have none.
    pub lexicons: Option<fn() -> Lexicons>,
    /// Checks every word, and gives the canonical spelling without the game, the cost and the label.
    pub check: fn(&Lineup, &Budget) -> Result<String, Refusal>,
    /// The canonical spelling of a lineup's target, if the whole of it is sound.
    pub spell_target: fn(&Lineup) -> Option<String>,
    pub read: fn(&Lineup, Suspects, &Budget) -> Result<Interpretation, Refusal>,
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
            buffs: [&[], &[]],
            for_an_opponent: None,
            for_no_target: None,
            bare_numbers: None,
            shrink_hint: "",
            stock_units: None,
            side_at: None,
            rearrange: None,
            glossary: Chapter::of::<G>,
            lexicons: Some(|| G::grammar().lexicons()),
            check: check::<G>,
            spell_target: spell_target::<G>,
            read: interpret::<G>,
        }
    }

    /// The words for an attack, a target and a goal.
    pub fn tables(&self) -> Option<Lexicons> {
        self.lexicons.map(|lexicons| lexicons())
    }

    /// The word that the program names as `text`, if the game has it.
    pub fn word(&self, part: Part, text: &str) -> Option<Word> {
        self.tables()?[part as usize].find(text)
    }

    /// Each of its buffs, with the part of a line that it is for.
    pub fn each_buff(&self) -> impl Iterator<Item = (Part, &'static str)> {
        Part::EACH.into_iter().zip(self.buffs).flat_map(|(part, texts)| texts.iter().map(move |text| (part, *text)))
    }

    pub fn prefix(&self, edition: usize) -> String {
        self.dialect.prefix(edition)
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
        let mut chapters = Vec::from(G::grammar().lexicons().map(Self::listing));
        // Where both sides take the same words, they are listed once.
        chapters.dedup_by_key(|chapter| chapter.title);
        chapters
    }

    pub fn listing(lexicon: &'static Lexicon) -> Self {
        Self { title: lexicon.title, entries: lexicon.entries().cloned().collect(), lexicon: Some(lexicon) }
    }
}
