//! What a modifier's conditions come to for a unit by itself. A roster holds nothing else: no detachment, no other unit
//! and no force of a special kind.

use std::sync::LazyLock;

use super::node::{Condition, Id, Modifier, Query};
use super::tree::Tree;
use crate::units::kit::{Change, Figure, Operation, Tally, Test};

/// The words that can stand for an id.
pub struct Words {
    pub parent: Id,
    pub hidden: Id,
    pub error: Id,
    pub category: Id,
    own: Id,
    ancestor: Id,
    root: Id,
    model_or_unit: [Id; 3],
    catalogue: Id,
    any: Id,
}

pub static WORDS: LazyLock<Words> = LazyLock::new(|| Words {
    parent: Id::of("parent"),
    hidden: Id::of("hidden"),
    error: Id::of("error"),
    category: Id::of("category"),
    own: Id::of("self"),
    ancestor: Id::of("ancestor"),
    root: Id::of("root-entry"),
    model_or_unit: ["model-or-unit", "model", "unit"].map(Id::of),
    catalogue: Id::of("primary-catalogue"),
    any: Id::of("any"),
});

impl Tree<'_> {
    /// The branch that `scope` is from the one at `place`. `None` if it is outside the unit.
    pub fn scope(&self, place: usize, scope: Id) -> Option<usize> {
        let [either, model, unit] = WORDS.model_or_unit;
        let above = |id: Id| self.upwards(place).find(|&above| self.branches[above].is(id));
        match scope {
            _ if scope == WORDS.own => Some(place),
            _ if scope == WORDS.parent => self.owner(place),
            _ if scope == WORDS.root || scope == WORDS.ancestor => Some(0),
            _ if scope == either => above(model).or(Some(0)),
            _ if scope == unit => above(unit).or(Some(0)),
            _ => above(scope),
        }
    }

    fn is_instance(&self, place: usize, Query { scope, child, .. }: &Query) -> bool {
        match *scope {
            scope if scope == WORDS.catalogue => *child == self.catalogue,
            scope if scope == WORDS.ancestor => self.upwards(place).any(|above| self.branches[above].is(*child)),
            scope => self.scope(place, scope).is_some_and(|branch| self.branches[branch].is(*child)),
        }
    }

    fn tally(&self, place: usize, query: &Query) -> Tally {
        let Some(scope) = self.scope(place, query.scope).filter(|_| query.is_of_selections) else {
            return Tally { within: 0, slots: Vec::new() };
        };
        let within = if self.branches[scope].is_group() { self.owner(scope).unwrap_or(0) } else { scope };
        if !self.is_whole {
            // It may come to anything.
            return Tally { within, slots: vec![within] };
        }
        let is_counted = |slot: &usize| {
            let mut groups = self.upwards(*slot).skip(1).take_while(|&above| self.branches[above].is_group());
            let is_near = query.is_deep || self.owner(*slot) == Some(within);
            let is_it = query.child == WORDS.any || self.branches[*slot].is(query.child);
            !self.branches[*slot].is_group() && is_near && (is_it || groups.any(|it| self.branches[it].is(query.child)))
        };
        Tally { within, slots: self.below(scope).filter(is_counted).collect() }
    }

    /// For a condition of the branch at `place`, or of one of its profiles.
    pub fn test(&self, place: usize, condition: &Condition) -> Test {
        let (kind, query) = match condition {
            Condition::All(all) => return Test::joining(true, all.iter().map(|own| self.test(place, own))),
            Condition::Any(any) => return Test::joining(false, any.iter().map(|own| self.test(place, own))),
            Condition::Is(kind, query) => (kind.as_str(), query),
        };
        let between = |least: Option<u32>, most: Option<u32>| match least.zip(most) {
            Some((least, most)) => Test::joining(true, [Test::Between(least, most, self.tally(place, query))]),
            None => Test::of(false),
        };
        let (value, endless) = (query.value, Some(u32::MAX));
        let (below, above) = (|| between(Some(0), value.checked_sub(1)), || between(value.checked_add(1), endless));
        match kind {
            "instanceOf" => Test::of(self.is_instance(place, query)),
            "notInstanceOf" => Test::of(!self.is_instance(place, query)),
            "atLeast" => between(Some(value), endless),
            "atMost" => between(Some(0), Some(value)),
            "equalTo" => between(Some(value), Some(value)),
            "lessThan" => below(),
            "greaterThan" => above(),
            "notEqualTo" => Test::joining(false, [below(), above()]),
            _ => Test::of(false),
        }
    }

    /// Whether `modifier` is made before any wargear is picked.
    pub fn holds(&self, place: usize, modifier: &Modifier) -> bool {
        modifier.for_each.is_none() && self.test(place, &modifier.when).passes(&|_| 0)
    }

    /// A number that starts at `base`, as the modifiers of the branch at `place` change its `field`.
    pub fn figure(&self, place: usize, base: i32, is_field: impl Fn(Id) -> bool) -> Figure {
        let mut figure = Figure::fixed(base);
        for modifier in self.branches[place].modifiers().filter(|modifier| is_field(modifier.field)) {
            let by = modifier.value.parse::<f64>().map_or(i32::from(modifier.value == "true"), |value| value as i32);
            let (does, by) = match modifier.does.as_str() {
                "set" => (Operation::Set, by),
                "increment" => (Operation::Add, by),
                "decrement" => (Operation::Add, by.saturating_neg()),
                "multiply" => (Operation::Multiply, by),
                _ => continue,
            };
            let for_each = modifier.for_each.as_ref().map(|query| (query.value, self.tally(place, query)));
            if for_each.as_ref().is_none_or(|(_, tally)| !tally.slots.is_empty()) {
                figure.push(Change { does, by, when: self.test(place, &modifier.when), for_each });
            }
        }
        figure
    }

    pub fn hidden(&self, place: usize) -> Figure {
        let is_hidden = self.branches[place].nodes().any(|node| node.is_hidden);
        self.figure(place, is_hidden.into(), |field| field == WORDS.hidden)
    }
}
