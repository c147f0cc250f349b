//! What an attack, a target or a goal is made of.

use std::sync::Arc;

use super::Query;
use super::cost::Cost;
use crate::line::{Range, Span, Token, Word, WordKind};
use crate::units::ability::Switch;
use crate::units::{ListUnit, Pick};

#[derive(Debug, Clone, Default)]
pub struct Section {
    pub elements: Vec<Element>,
    /// Covers its elements, or else the keyword that should have had some after it.
    pub span: Span,
}

#[derive(Debug, Clone)]
pub enum Element {
    Word(Word),
    /// A token of plain dice, whose game has a parser of its own.
    Notation(Token),
    Shift(Shift),
    Unit(Fielded),
    Denial(Denial),
    /// Its `$name`, and what it holds.
    Preset(Token, Arc<Query>),
    /// Attacks in brackets.
    Group(Span, Box<Query>),
    Cost(Cost),
}

/// A number that may be a range.
#[derive(Debug, Clone)]
pub struct Count {
    pub first: i64,
    pub range: Option<Arc<Range>>,
    pub span: Span,
}

/// `+1 hull`: a signed number that adds to the stat of a preset or a unit, where that stat has no signed word.
#[derive(Debug, Clone)]
pub struct Shift {
    /// The stat, with the size of the change as its number.
    pub by: Word,
    pub is_down: bool,
}

/// A list's unit, as a line asks for it.
#[derive(Debug, Clone)]
pub struct Fielded {
    pub unit: ListUnit,
    pub leaders: Leaders,
    /// How many models it has, if not those of its list.
    pub size: Option<Count>,
    pub picks: Vec<Pick>,
    pub switches: Vec<Switch>,
    /// Those of an attacker, on which a Damaged profile hangs.
    pub wounds_left: Option<u32>,
    pub span: Span,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Leaders {
    /// Those that its list attaches.
    Attached,
    /// None, for `alone`.
    Named(Vec<ListUnit>),
}

/// Words that say what a side lacks. They add nothing to a line, but it must not contradict them.
#[derive(Debug, Clone)]
pub struct Denial {
    pub kind: WordKind,
    pub typed: String,
}

impl Section {
    pub fn empty(span: Span) -> Self {
        Self { elements: Vec::new(), span }
    }

    pub fn of(elements: impl IntoIterator<Item = Element>) -> Self {
        let mut section = Self::default();
        elements.into_iter().for_each(|element| section.push(element));
        section
    }

    pub fn push(&mut self, element: Element) {
        let span = element.span();
        self.span = if self.elements.is_empty() && !span.is_empty() { span } else { self.span.to(span) };
        self.elements.push(element);
    }

    pub fn words(&self) -> impl Iterator<Item = &Word> {
        self.elements.iter().filter_map(Element::word)
    }

    pub fn tokens(&self) -> impl DoubleEndedIterator<Item = &Token> + Clone {
        self.elements
            .iter()
            .filter_map(|element| if let Element::Notation(token) = element { Some(token) } else { None })
    }

    pub fn notation(&self) -> Vec<Token> {
        let mut tokens = Vec::with_capacity(self.elements.len());
        tokens.extend(self.tokens().cloned());
        tokens
    }

    pub fn unit(&self) -> Option<&Fielded> {
        self.elements.iter().find_map(Element::unit)
    }

    pub fn unit_mut(&mut self) -> Option<&mut Fielded> {
        self.elements.iter_mut().rev().find_map(|it| if let Element::Unit(unit) = it { Some(unit) } else { None })
    }
}

impl Element {
    pub fn span(&self) -> Span {
        match self {
            Self::Word(word) | Self::Shift(Shift { by: word, .. }) => word.span,
            Self::Notation(token) | Self::Preset(token, _) => token.span,
            Self::Unit(Fielded { span, .. }) | Self::Group(span, _) | Self::Cost(Cost { span, .. }) => *span,
            Self::Denial(_) => Span::default(),
        }
    }

    pub fn word(&self) -> Option<&Word> {
        if let Self::Word(word) = self { Some(word) } else { None }
    }

    pub fn unit(&self) -> Option<&Fielded> {
        if let Self::Unit(unit) = self { Some(unit) } else { None }
    }

    /// What a preset holds.
    pub fn inserted(&self) -> Option<&Query> {
        if let Self::Preset(_, query) = self { Some(query) } else { None }
    }
}

impl Count {
    pub fn of(token: &Token) -> Option<Self> {
        Some(Self { first: token.number()?, range: token.range.clone(), span: token.span })
    }

    pub fn fixed(number: i64) -> Self {
        Self { first: number, range: None, span: Span::default() }
    }

    /// `cell` has the place of a number on each axis.
    pub fn at(&self, cell: &[usize]) -> i64 {
        self.range.as_ref().map_or(self.first, |range| range.at(cell))
    }
}

impl Fielded {
    pub fn of(unit: ListUnit, span: Span) -> Self {
        Self {
            unit,
            leaders: Leaders::Attached,
            size: None,
            picks: Vec::new(),
            switches: Vec::new(),
            wounds_left: None,
            span,
        }
    }

    pub fn leaders(&self) -> &[ListUnit] {
        match &self.leaders {
            Leaders::Attached => &self.unit.attached,
            Leaders::Named(leaders) => leaders,
        }
    }

    /// The unit, and then its leaders.
    pub fn members(&self) -> impl Iterator<Item = &ListUnit> + Clone {
        std::iter::once(&self.unit).chain(self.leaders())
    }

    /// Whether the ability called `name` is turned on or off: by the line, in its game, or else by an adjustment.
    pub fn switch(&self, name: &str) -> Option<bool> {
        self.all_switches().find(|switch| switch.name == name).map(|switch| switch.is_on)
    }

    /// The nearest to the line are first.
    pub fn all_switches(&self) -> impl Iterator<Item = &Switch> {
        let adjusted = self.members().flat_map(|member| &member.stored().adjustment.switches);
        let in_game = self.members().flat_map(|member| &member.state().switches);
        let said = self
            .switches
            .iter()
            .rev()
            .chain(in_game)
            .chain(adjusted)
            .chain(&self.unit.list.roster.army.adjustment.switches);
        said.chain(&self.unit.stored().always_on)
    }

    pub fn set_switch(&mut self, name: &str, is_on: bool) {
        self.switches.retain(|switch| switch.name != name);
        self.switches.push(Switch { name: name.to_owned(), is_on });
    }

    /// What the list gives for the unit and its leaders.
    pub fn points(&self) -> Option<u32> {
        self.members().try_fold(0u32, |sum, member| sum.checked_add(member.unit.points?))
    }
}
