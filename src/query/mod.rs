//! A question as it was meant: what the reader makes of a line, and what every verb takes.
//!
//! ```text
//! line   = [game [edition]] chain ["vs" target] ["for" goal] ["#" label]
//! chain  = unit {"then" unit}
//! unit   = attack {"plus" attack}
//! attack = [N "x"] {word | "$" name | a list's unit | "(" chain ")" | "named" quoted}
//! ```
//!
//! A [`Query`] keeps its presets, groups, units and ranges, so it can be edited and printed. Its [`Lineup`] is one cell
//! of it written out, which is what a game reads.

mod cost;
mod dialect;
pub mod difference;
mod edit;
mod element;
mod lineup;
mod print;
mod words;
mod write_out;

use std::sync::Arc;

pub use self::cost::{Cost, CostForm};
pub use self::dialect::Dialect;
pub use self::element::{Count, Denial, Element, Fielded, Leaders, Section, Shift};
pub use self::lineup::{Costs, LinedUp, Lineup};
pub use self::write_out::too_long;
use crate::line::{Part, Range, Source};

#[derive(Debug, Clone)]
pub struct Query {
    pub dialect: &'static Dialect,
    /// Its place among the game's.
    pub edition: usize,
    /// There may be none, since a preset can be a target alone.
    pub attacks: Vec<Attack>,
    pub target: Option<Section>,
    pub goal: Option<Section>,
    pub label: Option<String>,
    /// By axis, which puts those of presets last.
    pub ranges: Vec<Arc<Range>>,
}

#[derive(Debug, Clone, Default)]
pub struct Attack {
    /// They multiply.
    pub repeats: Vec<Count>,
    /// Whether `plus` joins it to the attack before it.
    pub is_joined: bool,
    pub name: Option<String>,
    pub section: Section,
}

impl Query {
    pub fn empty(dialect: &'static Dialect, edition: usize) -> Self {
        Self { dialect, edition, attacks: Vec::new(), target: None, goal: None, label: None, ranges: Vec::new() }
    }

    /// Whether it has no word but its game's name.
    pub fn is_empty(&self) -> bool {
        self.sections().next().is_none()
    }

    pub fn sections(&self) -> impl Iterator<Item = (Part, &Section)> {
        let attacks = self.attacks.iter().map(|attack| (Part::Attack, &attack.section));
        attacks
            .chain(self.target.iter().map(|it| (Part::Target, it)))
            .chain(self.goal.iter().map(|it| (Part::Goal, it)))
    }

    /// Those of its groups too, but not those of its presets.
    pub fn elements(&self) -> Vec<&Element> {
        let mut all = Vec::new();
        for element in self.sections().flat_map(|(_, section)| &section.elements) {
            match element {
                Element::Group(_, group) => all.extend(group.elements()),
                _ => all.push(element),
            }
        }
        all
    }

    /// The units of lists that it names, without their leaders.
    pub fn units(&self) -> impl Iterator<Item = &Fielded> {
        self.elements().into_iter().filter_map(Element::unit)
    }

    pub fn has_units(&self) -> bool {
        self.has(|element| element.unit().is_some())
    }

    /// Whether a game has given it a word that was not typed.
    pub fn has_supplies(&self) -> bool {
        self.has(|element| element.word().is_some_and(|word| word.source == Source::State))
    }

    pub fn has_presets(&self) -> bool {
        self.has(|element| element.inserted().is_some())
    }

    /// Whether one of its [`Self::elements`] passes `test`.
    fn has(&self, test: fn(&Element) -> bool) -> bool {
        let passes =
            |element: &Element| if let Element::Group(_, group) = element { group.has(test) } else { test(element) };
        self.sections().any(|(_, section)| section.elements.iter().any(passes))
    }

    /// The last part that it has, presets and all.
    pub fn last_part(&self) -> Part {
        let inserted = self.elements().into_iter().filter_map(Element::inserted).map(Self::last_part);
        self.sections().map(|(part, _)| part).chain(inserted).max().unwrap_or(Part::Attack)
    }

    /// Whether it has a target, perhaps from a preset.
    pub fn has_target(&self) -> bool {
        self.target.is_some() || self.elements().into_iter().filter_map(Element::inserted).any(Self::has_target)
    }
}
