//! The choices that a unit offers, as a tree. How many of each may be taken can hang on what else is.

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Options {
    /// The first is the unit itself, and each comes after its parent.
    pub slots: Vec<Slot>,
    /// Whether an optional model joins the others, and does not take the place of one.
    #[serde(default)]
    pub adds_models: bool,
}

/// A part that can be taken, or a group of such.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Slot {
    pub parent: usize,
    /// Its place in the kit. A group has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub part: Option<usize>,
    /// For each copy of its parent. Every one of these holds, but for a negative `most`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub least: Vec<Figure>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub most: Vec<Figure>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub most_in_unit: Vec<Figure>,
    /// It cannot be taken while this is above 0.
    #[serde(skip_serializing_if = "Figure::is_zero")]
    pub hidden: Figure,
    #[serde(skip_serializing_if = "Figure::is_zero")]
    pub points: Figure,
    /// How many are taken unasked. Several numbers divide a model's copies, and its gear has one for each share.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub usual: Vec<u32>,
    /// Whether its group is filled with it.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_default: bool,
    /// A loadout that has it is illegal if any of these passes.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub faults: Vec<Test>,
}

/// A number, and what changes it.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Figure(pub i32, #[serde(default, skip_serializing_if = "Vec::is_empty")] pub Vec<Change>);

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Change {
    pub does: Operation,
    pub by: i32,
    pub when: Test,
    /// It is made once for every so many of these.
    pub for_each: Option<(u32, Tally)>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Operation {
    Set,
    Add,
    Multiply,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Test {
    All(Vec<Test>),
    Any(Vec<Test>),
    /// The count is from the first number to the second.
    Between(u32, u32, Tally),
}

/// How many of some slots one copy of the slot `within` has.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Tally {
    pub within: usize,
    pub slots: Vec<usize>,
}

impl Options {
    pub(super) fn is_model(&self, kit: &super::Kit, slot: usize) -> bool {
        self.slots[slot].part.is_some_and(|part| kit.parts[part].model.is_some())
    }

    pub fn children(&self, parent: usize) -> impl Iterator<Item = usize> {
        (parent + 1..self.slots.len()).filter(move |&slot| self.slots[slot].parent == parent)
    }

    /// The slot itself, and each that it is under.
    pub fn upwards(&self, slot: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(slot), |&slot| (slot > 0).then(|| self.slots[slot].parent))
    }

    /// The place of the slot of the part at `part`.
    pub fn slot_of(&self, part: usize) -> Option<usize> {
        self.slots.iter().position(|slot| slot.part == Some(part))
    }

    /// The parts that the one at `part` always comes with, each with how many.
    pub fn brought_by(&self, part: usize) -> Vec<(usize, u32)> {
        let mut brought = Vec::new();
        for slot in self.slot_of(part).into_iter().flat_map(|slot| self.children(slot)).map(|it| &self.slots[it]) {
            let least = slot.least.iter().map(|least| least.at(&|_| 0)).max().unwrap_or(0);
            if let Some((part, count @ 1..)) =
                slot.part.filter(|_| slot.hidden.at(&|_| 0) <= 0).zip(least.try_into().ok())
            {
                brought.push((part, count));
                brought
                    .extend(self.brought_by(part).into_iter().map(|(part, each)| (part, each.saturating_mul(count))));
            }
        }
        brought
    }
}

impl Figure {
    pub fn fixed(number: i32) -> Self {
        Self(number, Vec::new())
    }

    fn is_zero(&self) -> bool {
        *self == Self::default()
    }

    /// Whether it is above 0 whatever is taken.
    pub fn is_always_positive(&self) -> bool {
        self.0 > 0 && self.1.is_empty()
    }

    /// Adds `change`, which is worked in at once if it hangs on nothing.
    pub fn push(&mut self, change: Change) {
        match change.when.constant() {
            Some(false) => {}
            Some(true) if self.1.is_empty() && change.for_each.is_none() => self.0 = change.made(self.0, 1),
            _ => self.1.push(change),
        }
    }

    pub fn at(&self, count: &dyn Fn(&Tally) -> u32) -> i32 {
        self.1.iter().filter(|change| change.when.passes(count)).fold(self.0, |number, change| {
            change.made(number, change.for_each.as_ref().map_or(1, |(every, tally)| count(tally) / every.max(&1)))
        })
    }
}

impl Change {
    fn made(&self, number: i32, times: u32) -> i32 {
        match self.does {
            _ if times == 0 => number,
            Operation::Set => self.by,
            Operation::Add => number.saturating_add(self.by.saturating_mul(times.try_into().unwrap_or(i32::MAX))),
            Operation::Multiply => number.saturating_mul(self.by.saturating_pow(times)),
        }
    }
}

impl Test {
    pub fn of(is_so: bool) -> Self {
        if is_so { Self::All(Vec::new()) } else { Self::Any(Vec::new()) }
    }

    /// That all of `tests` pass, or that any does, without those that are known already.
    pub fn joining(needs_all: bool, tests: impl IntoIterator<Item = Self>) -> Self {
        let mut open = Vec::new();
        for test in tests {
            match test.constant() {
                Some(is_so) if is_so != needs_all => return Self::of(is_so),
                Some(_) => {}
                None => open.push(test),
            }
        }
        match <[Self; 1]>::try_from(open) {
            Ok([only]) => only,
            Err(open) if needs_all => Self::All(open),
            Err(open) => Self::Any(open),
        }
    }

    pub fn constant(&self) -> Option<bool> {
        match self {
            Self::All(tests) => tests.is_empty().then_some(true),
            Self::Any(tests) => tests.is_empty().then_some(false),
            Self::Between(least, _, tally) => tally.slots.is_empty().then_some(*least == 0),
        }
    }

    pub fn passes(&self, count: &dyn Fn(&Tally) -> u32) -> bool {
        match self {
            Self::All(tests) => tests.iter().all(|test| test.passes(count)),
            Self::Any(tests) => tests.iter().any(|test| test.passes(count)),
            Self::Between(least, most, tally) => (*least..=*most).contains(&count(tally)),
        }
    }
}
