//! A step over some tokens of a line: what it brings, and what it costs.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::everyday::Sign;
use crate::line::{Comparison, Part, Reach, Refusal, Relation, Span, Token, Word, WordKind};
use crate::query::{Count, Element, Fielded};
use crate::units::ability::Switch;
use crate::units::{ListUnit, Pick, Unit};

/// Fewer words win. So that a word is never passed over as filler, a game's word costs less than filler for each of
/// its tokens would.
pub const WORD: u32 = 10;
pub const FILLER_WORD: u32 = 11;
pub const SIGNPOST: u32 = 1;
/// A slight word that is passed. One inside a word costs 1.
pub const SLIGHT: u32 = 2;
/// A word that stands on the wrong side of `vs`, or a goal with nothing before it.
pub const MOVED: u32 = 6;
pub const NAME: u32 = 60;
pub const RESPELLED: u32 = 100;
pub const DROPPED: u32 = 150;

#[derive(Debug, Clone)]
pub enum Piece {
    Element(Part, Element),
    /// Its words give way to any of their kinds that are typed.
    Stock(Part, Arc<Unit>, Span),
    /// These five are about the list's unit before them. With no leader, it is `alone`.
    Leader(Part, Option<Leader>),
    Pick(Part, Pick, ListUnit),
    Switch(Part, Switch),
    WoundsLeft(u32),
    /// It repeats an attack that has no such unit of several models.
    Models(Count),
    Repeat(Count),
    /// `named "Bolter"`.
    WeaponName(String),
    /// `vs` or `for`, in the manual's language, where each stands once.
    Open(Part, Span),
    NextAttack(Span),
    /// The abilities that follow it are those of every attack so far.
    EveryAttack,
    /// The manual's `plus`.
    NextWeapon(Span),
    /// A `plus`, `+` or `and`, which divides a unit if there is a whole weapon or profile on each side of it.
    Joint(Part, Span),
    OpenGroup(Span),
    CloseGroup(Span),
    /// An attack that follows all that were typed, and whether it has the other words of this one too.
    LaterAttack(Vec<Word>, bool),
    /// Part of a roll of plain dice, which is then the whole line.
    Dice(Vec<Token>),
    /// Unknown words that name a profile.
    Label(Part, String),
    Condition(Condition),
    /// Part of a word, which a slip may stand for. A path with one says what is wrong, but is never a line to offer.
    Stem,
    /// What the manual's language does not allow where it stands.
    Fault(Box<Refusal>),
}

#[derive(Debug, Clone, Hash)]
pub struct Leader {
    pub unit: ListUnit,
    /// Whether the line says that it leads, and does not only name it after an `and` or a `with`.
    pub is_said: bool,
}

/// An idiom's meaning holds only if the other steps of its path bring one of the `subjects`, or none.
#[derive(Debug, Clone)]
pub struct Condition {
    pub is_wanted: bool,
    pub subjects: Vec<Subject>,
}

#[derive(Debug, Clone)]
pub enum Subject {
    Word(WordKind),
    /// One in this part of the line.
    Preset(Part),
    Unit(Part),
    /// Part of a roll of plain dice.
    Dice,
}

impl Condition {
    /// Whether `piece` is one of its subjects.
    pub fn is_about(&self, piece: &Piece) -> bool {
        self.subjects.iter().any(|subject| match (subject, piece) {
            (Subject::Preset(part), Piece::Element(own, element)) => part == own && element.inserted().is_some(),
            (Subject::Unit(part), Piece::Element(own, element)) => part == own && element.unit().is_some(),
            (Subject::Dice, Piece::Dice(_)) => true,
            (Subject::Word(kind), Piece::Stock(part, unit, _)) => {
                unit.words_for(*part).into_iter().flatten().any(|it| kind.includes(it))
            }
            (Subject::Word(kind), Piece::Element(_, Element::Unit(Fielded { unit, .. }))) => {
                unit.unit.weapons().take(1).flat_map(|weapon| &weapon.words).any(|word| kind.includes(word))
            }
            (Subject::Word(kind), _) => piece.words().iter().any(|word| kind.includes(word)),
            _ => false,
        })
    }
}

impl Hash for Piece {
    fn hash<H: Hasher>(&self, state: &mut H) {
        std::mem::discriminant(self).hash(state);
        match self {
            Self::Element(part, Element::Word(word)) => (part, word).hash(state),
            Self::Element(part, Element::Shift(shift)) => (part, &shift.by, shift.is_down).hash(state),
            Self::Element(part, Element::Unit(it)) => (part, &it.unit, it.span).hash(state),
            Self::Element(part, Element::Denial(denial)) => (part, &denial.typed).hash(state),
            Self::Element(part, other) => (part, other.span()).hash(state),
            Self::Stock(part, unit, _) => (part, &unit.handle).hash(state),
            Self::Leader(part, leader) => (part, leader).hash(state),
            Self::Pick(part, pick, owner) => (part, pick, owner).hash(state),
            Self::Switch(part, switch) => (part, switch).hash(state),
            Self::WoundsLeft(left) => left.hash(state),
            Self::Models(count) | Self::Repeat(count) => count.first.hash(state),
            Self::LaterAttack(words, has_others) => (words, has_others).hash(state),
            Self::WeaponName(text) | Self::Label(_, text) => text.hash(state),
            Self::Open(part, _) | Self::Joint(part, _) => part.hash(state),
            Self::Dice(tokens) => tokens.iter().for_each(|token| token.text.hash(state)),
            Self::Condition(condition) => (condition.is_wanted, condition.subjects.len()).hash(state),
            Self::NextAttack(_)
            | Self::EveryAttack
            | Self::NextWeapon(_)
            | Self::OpenGroup(_)
            | Self::CloseGroup(_)
            | Self::Fault(_)
            | Self::Stem => {}
        }
    }
}

impl Piece {
    pub fn word(part: Part, word: Word) -> Self {
        Self::Element(part, Element::Word(word))
    }

    /// The words that it brings by itself.
    pub fn words(&self) -> &[Word] {
        match self {
            Self::Element(_, Element::Word(word)) => std::slice::from_ref(word),
            _ => &[],
        }
    }

    /// The part to which it adds something that the game will read.
    pub fn fills(&self) -> Option<Part> {
        match self {
            Self::Element(_, Element::Denial(_)) => None,
            Self::Element(part, _)
            | Self::Stock(part, ..)
            | Self::Leader(part, _)
            | Self::Switch(part, _)
            | Self::Pick(part, ..) => Some(*part),
            Self::WoundsLeft(_) | Self::WeaponName(_) => Some(Part::Attack),
            _ => None,
        }
    }

    pub fn is_list_unit(&self) -> bool {
        matches!(self, Self::Element(_, Element::Unit(_)))
    }

    /// Whether it makes a weapon or a profile of its own.
    pub fn is_key(&self) -> bool {
        self.is_list_unit() || matches!(self, Self::Stock(..)) || self.words().iter().any(Word::is_key)
    }

    /// Whether another attack or weapon may begin at it.
    pub fn is_joint(&self) -> bool {
        matches!(self, Self::Joint(Part::Attack, _) | Self::NextAttack(_) | Self::NextWeapon(_))
    }

    pub fn is_divider(&self) -> bool {
        self.words().iter().any(|word| word.reach() == Reach::Divider)
    }
}

/// Tokens that no word covers.
#[derive(Debug, Clone, PartialEq)]
pub struct Stray {
    pub typed: String,
    pub span: Span,
    pub taken: Taken,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Taken {
    AsName,
    ForSlipOf(&'static str),
    /// `opens_side` if it stands where a unit's name would.
    Out {
        opens_side: bool,
    },
    /// It could matter, as a number, a negation or a game's word does, so no line is offered without it.
    Unread,
    /// It asks for the chance of something that is no goal of the game.
    AsQuestion,
}

/// How a step ties a result to the words that it has counted already.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Restating {
    So,
    Because,
    InAll,
    Included,
}

#[derive(Debug, Clone, Default)]
pub struct Step {
    pub end: usize,
    pub cost: u32,
    pub pieces: Vec<Piece>,
    pub goes_to: Option<Part>,
    /// The side of a person that it names. Unlike `vs`, it need not be followed by any words.
    pub turns_to: Option<Part>,
    /// The asker's side, if it settles that.
    pub asker: Option<Part>,
    /// For a goal: the person whom it befalls, and the words that ask about that.
    pub victim: Option<(Sign, Stray)>,
    /// Whether it ends a clause, after which a goal is no longer awaited.
    pub is_stop: bool,
    /// Whether it is an `and` or a `plus`, after which more is added.
    pub is_listing: bool,
    pub restating: Option<Restating>,
    /// Whether its number is said to be that of each model.
    pub is_each: bool,
    /// The question that it opens, if that asks whether something happens. Its path is no reading without a goal.
    pub question: Option<Stray>,
    /// Whether it passes such a word as `chance`.
    pub asks_for_chance: bool,
    /// Whether it has such a word as `plus` or `free`, by which a result is one more than those that are rolled.
    pub is_added: bool,
    /// Whether its tokens could be a goal instead, as `2 hits` could.
    pub may_be_goal: bool,
    /// Whether the words that follow it in its clause are both sides'.
    pub is_for_both: bool,
    /// Whether it is a goal only after such a word as `chance`.
    pub only_asked: bool,
    /// Whether it is taken from the side that it stands on, though that side could have it.
    pub is_moved: bool,
    pub is_idiom: bool,
    pub is_unlikely: bool,
    /// How many units come before it among those that its name fits.
    pub rank: u32,
    /// Whether it brings a word that was not typed.
    pub assumes: bool,
    /// Whether it holds only before the first stat of its side.
    pub only_first: bool,
    /// Where it stands, if it has other meanings that are as likely.
    pub ambiguous: Option<Span>,
    /// Where it stands, if the manual's language leaves its meaning open.
    pub picked: Option<Span>,
    pub note: Option<String>,
    pub stray: Option<Stray>,
}

impl Step {
    pub fn passing(end: usize, cost: u32) -> Self {
        Self { end, cost, ..Self::default() }
    }

    pub fn bringing(piece: Piece, end: usize, cost: u32) -> Self {
        Self { end, cost, pieces: vec![piece], ..Self::default() }
    }

    /// This step and the `next` as one.
    pub fn followed_by(&self, next: &Self) -> Self {
        let notes = self.note.iter().chain(&next.note).cloned();
        Self {
            end: next.end,
            cost: self.cost + next.cost,
            pieces: [&self.pieces[..], &next.pieces].concat(),
            note: notes.reduce(|first, second| format!("{first} {second}")),
            stray: self.stray.clone().or_else(|| next.stray.clone()),
            ..self.clone()
        }
    }

    pub fn going_to(self, part: Part) -> Self {
        Self { goes_to: Some(part), ..self }
    }

    /// The same on one `side` of a fight, where words of either table stay where they are typed. `None` if it brings
    /// anything else.
    pub fn in_fight_on(mut self, side: Part) -> Option<Self> {
        for piece in &mut self.pieces {
            match piece {
                Piece::Element(part @ (Part::Attack | Part::Target), _) => *part = side,
                Piece::Condition(_) => {}
                _ => return None,
            }
        }
        self.goes_to.is_none().then_some(self)
    }

    /// Whether it is the name of a list's unit or of a stock one.
    pub fn is_unit(&self) -> bool {
        self.pieces.iter().any(|piece| piece.is_list_unit() || matches!(piece, Piece::Stock(..)))
    }

    /// Whether it is that, or the name of a ship or a pilot, in `part`.
    pub fn is_name_in(&self, part: Part) -> bool {
        let is_name = self.is_unit() || self.pieces.iter().flat_map(Piece::words).any(Word::is_name);
        is_name && self.pieces.iter().any(|piece| piece.fills() == Some(part))
    }

    pub fn is_side_roll(&self) -> bool {
        self.pieces.iter().any(|piece| matches!(piece, Piece::Dice(_)))
    }

    /// Whether it is about a list's unit.
    pub fn needs_list(&self) -> bool {
        let is_about_one =
            |it: &Piece| matches!(it, Piece::Leader(..) | Piece::Pick(..) | Piece::Switch(..) | Piece::WoundsLeft(_));
        self.pieces.iter().any(|piece| piece.is_list_unit() || is_about_one(piece))
    }

    /// Whether it is a goal of no damage, or of none of some face.
    pub fn is_nothing_happening(&self) -> bool {
        self.pieces.iter().flat_map(Piece::words).any(|word| word.comparison().is_some_and(|it| it.number == 0))
    }

    /// Whether it is a goal of 0 or more.
    pub fn is_sure_to_happen(&self) -> bool {
        let mut wanted = self.pieces.iter().flat_map(Piece::words).filter_map(Word::comparison);
        wanted.any(|it| it == Comparison::new(Relation::AtLeast, 0))
    }

    pub fn brings_nothing(&self) -> bool {
        self.pieces.iter().all(|piece| {
            matches!(piece, Piece::Element(_, Element::Denial(_)) | Piece::Condition(_) | Piece::Label(..))
        })
    }

    /// What it costs beyond a word that stands where it should.
    pub fn waste(&self) -> u32 {
        if self.pieces.is_empty() && !self.is_idiom { self.cost } else { self.cost.saturating_sub(WORD) }
    }
}
