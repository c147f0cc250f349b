//! The changes by which one query is made of another.

use super::element::{Count, Element, Fielded, Section};
use super::lineup::Lineup;
use super::{Attack, Query};
use crate::line::{Part, Span, Word};

impl Query {
    fn sections_mut(&mut self) -> impl Iterator<Item = &mut Section> {
        self.attacks.iter_mut().map(|attack| &mut attack.section).chain(&mut self.target).chain(&mut self.goal)
    }

    /// Those of its groups too.
    pub fn units_mut(&mut self) -> Vec<&mut Fielded> {
        let mut units = Vec::new();
        for element in self.sections_mut().flat_map(|section| &mut section.elements) {
            match element {
                Element::Unit(unit) => units.push(unit),
                Element::Group(_, group) => units.extend(group.units_mut()),
                _ => {}
            }
        }
        units
    }

    /// Adds `elements` to the target, to the goal, or to each attack.
    pub fn with(mut self, part: Part, elements: impl IntoIterator<Item = Element>) -> Self {
        for element in elements {
            match part {
                Part::Attack => self.attacks.iter_mut().for_each(|attack| attack.section.push(element.clone())),
                Part::Target => self.target.get_or_insert_default().push(element),
                Part::Goal => self.goal.get_or_insert_default().push(element),
            }
        }
        self
    }

    /// Its attacks, at what `other` has as a target and a goal.
    pub fn against(&self, other: &Self) -> Self {
        Self { target: other.target.clone(), goal: other.goal.clone().or(self.goal.clone()), ..self.clone() }
    }

    /// Makes `change` to the first word at `span` for which it gives one. `None` if there is no such word.
    pub fn with_word_changed(&self, span: Span, change: &dyn Fn(&Word) -> Option<Word>) -> Option<Self> {
        let mut changed = self.clone();
        let is_changed = changed.sections_mut().flat_map(|section| &mut section.elements).any(|element| {
            let new = match element {
                Element::Word(word) if word.span == span => change(word).map(Element::Word),
                Element::Group(own, group) => {
                    group.with_word_changed(span, change).map(|group| Element::Group(*own, Box::new(group)))
                }
                _ => None,
            };
            new.map(|new| *element = new).is_some()
        });
        is_changed.then_some(changed)
    }

    /// Without what stands within `span`. `None` if nothing does.
    pub fn without(&self, span: Span) -> Option<Self> {
        let is_within = |own: Span| !own.is_empty() && span.to(own) == span;
        let mut shorter = self.clone();
        shorter.sections_mut().for_each(|section| section.elements.retain(|element| !is_within(element.span())));
        shorter.attacks.iter_mut().for_each(|attack| attack.repeats.retain(|times| !is_within(times.span)));
        let size = |query: &Self| query.elements().len() + query.attacks.iter().flat_map(|it| &it.repeats).count();
        (size(&shorter) < size(self)).then_some(shorter)
    }
}

impl From<Lineup> for Query {
    fn from(Lineup { dialect, edition, attacks, target, goal, costs }: Lineup) -> Self {
        let attacks = attacks.into_iter().map(|attack| Attack {
            repeats: Vec::from_iter((attack.repeat > 1).then(|| Count::fixed(attack.repeat.into()))),
            is_joined: attack.is_joined,
            name: attack.name,
            section: attack.section,
        });
        let mut query = Self { attacks: attacks.collect(), target, goal, ..Self::empty(dialect, edition) };
        let last = query.attacks.last_mut().map(|attack| &mut attack.section).or(query.target.as_mut());
        if let Some(section) = last {
            costs.each().for_each(|cost| section.push(Element::Cost(cost)));
        }
        query
    }
}
