//! One cell of a query, with its presets and groups written out.

use super::dialect::Dialect;
use super::element::{Element, Section, Shift};
use crate::line::{Cause, Reach, Refusal, Source, Span, Word, quote};

/// It has no preset, group, cost or range among its elements. A game gets one that has only words, or only notation.
#[derive(Debug, Clone)]
pub struct Lineup {
    pub dialect: &'static Dialect,
    pub edition: usize,
    pub attacks: Vec<LinedUp>,
    pub target: Option<Section>,
    pub goal: Option<Section>,
    pub costs: Costs,
}

#[derive(Debug, Clone)]
pub struct LinedUp {
    pub repeat: u32,
    /// Whether `plus` joins it to the attack before it.
    pub is_joined: bool,
    pub name: Option<String>,
    pub section: Section,
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Costs {
    pub points: Option<u32>,
    /// What `+26 points` adds to the cost, whether that is typed or worked out.
    pub added: u32,
    /// What the target costs, which is no part of the line's own cost.
    pub target: Option<u32>,
    /// Whether the line's own cost was typed among the target's words, and so may be the target's too.
    pub is_after_vs: bool,
}

impl LinedUp {
    pub fn of(section: Section) -> Self {
        Self { repeat: 1, is_joined: false, name: None, section }
    }
}

impl Lineup {
    pub fn empty(dialect: &'static Dialect, edition: usize) -> Self {
        Self { dialect, edition, attacks: Vec::new(), target: None, goal: None, costs: Costs::default() }
    }

    /// Whether both sides strike.
    pub fn is_fight(&self) -> bool {
        let first = self.attacks.first().and_then(|attack| attack.section.words().next());
        first.is_some_and(|first| first.lexicon().fight_word().as_ref() == Some(first))
    }

    fn sides(&self) -> impl Iterator<Item = &Section> {
        self.attacks.iter().map(|attack| &attack.section).chain(&self.target)
    }

    /// Works each signed number into the stat that it adds to.
    pub fn shifted(mut self) -> Result<Self, Refusal> {
        for section in self.attacks.iter_mut().map(|attack| &mut attack.section).chain(&mut self.target) {
            let mut place = 0;
            while let Some(element) = section.elements.get(place) {
                let Element::Shift(shift) = element else {
                    place += 1;
                    continue;
                };
                let shift = shift.clone();
                if shift.apply(section)? {
                    section.elements.remove(place);
                } else {
                    section.elements[place] = Element::Word(shift.by);
                }
            }
        }
        Ok(self)
    }

    /// The refusal of a line that has what it denies, be it typed or brought by a name.
    pub fn contradiction(&self) -> Option<Refusal> {
        let is_divider = |element: &Element| {
            element.word().is_some_and(|word| word.reach() == Reach::Divider && word.source == Source::Typed)
        };
        for section in self.sides() {
            let opening = section.elements.iter().take_while(|it| matches!(it, Element::Denial(_))).count();
            let (of_all, rest) = section.elements.split_at(opening);
            for profile in rest.split(is_divider) {
                for element in of_all.iter().chain(profile) {
                    if let Element::Denial(denial) = element
                        && let Some(word) = profile.iter().filter_map(Element::word).find(|it| denial.kind.includes(it))
                    {
                        let problem = format!("{} contradicts {}.", quote(&denial.typed), quote(word));
                        let fix = "Keep one of them. To leave out what a name brings, type its stats.";
                        return Some(Cause::Impossible.because(problem, fix));
                    }
                }
            }
        }
        None
    }

    /// Whether `span` is that of something in the target, and whether in the goal.
    pub fn stands_after(&self, span: Span) -> [bool; 2] {
        [&self.target, &self.goal].map(|it| it.iter().flat_map(|it| &it.elements).any(|it| it.span().overlaps(span)))
    }
}

impl Shift {
    /// Says `false` if no preset or unit gives the stat, and the sign only separates words.
    fn apply(&self, section: &mut Section) -> Result<bool, Refusal> {
        let is_given = |word: &Word| word.source > self.by.source && word.is_like(&self.by) && word.amount().is_some();
        let nearest = section.words().filter(|word| is_given(word)).map(|word| word.source).min();
        let cannot = |why: &str| {
            let problem = format!("{} {why}", quote(self));
            Cause::Unreadable.at(self.by.span, problem, "Type the stat itself, with no sign.")
        };
        if nearest.is_none() {
            let is_separator = !self.is_down && self.by.lexicon().is_separated_by("+");
            return if is_separator { Ok(false) } else { Err(cannot("has no stat to change.")) };
        }
        let change = self.by.amount().unwrap_or(0) * if self.is_down { -1 } else { 1 };
        for element in &mut section.elements {
            if let Element::Word(word) = element
                && is_given(word)
                && Some(word.source) == nearest
            {
                let amount = word.amount().unwrap_or(0);
                let shifted = word.renumbered(amount, amount + change).filter(|_| amount + change >= 0);
                *word = shifted.ok_or_else(|| cannot("takes away more than there is."))?;
                // A target may have several profiles. Elsewhere a second such word is a further part of the same stat.
                if word.reach() == Reach::Unit || word.reach() == Reach::FirstProfile {
                    break;
                }
            }
        }
        Ok(true)
    }
}
