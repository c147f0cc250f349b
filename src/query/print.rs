//! A query as a line that reads back to it. Presets and units keep their names, and ranges their ends.

use std::fmt::{self, Display, Formatter};

use super::cost::{Cost, CostForm};
use super::element::{Count, Element, Fielded, Leaders, Section, Shift};
use super::lineup::Costs;
use super::{Attack, Query};
use crate::line::{Part, Reach, Token};
use crate::units::{Pick, names};

impl Display for Query {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let line = self.dialect.prefix(self.edition) + &self.body();
        write!(f, "{}", line.trim_end())?;
        self.label.iter().try_for_each(|label| write!(f, " # {label}"))
    }
}

impl Query {
    /// Without its game and its label.
    pub fn body(&self) -> String {
        let mut parts = Vec::new();
        for (place, attack) in self.attacks.iter().enumerate() {
            let joint = if attack.is_joined { "plus " } else { "then " };
            parts.push(format!("{}{attack}", if place == 0 { "" } else { joint }));
        }
        for (part, section) in self.sections().filter(|(part, _)| *part != Part::Attack) {
            parts.push(format!("{}{}", part.keyword(), section.spelled(part)));
        }
        parts.retain(|part| !part.is_empty());
        parts.join(" ")
    }
}

impl Display for Attack {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.repeats.iter().try_for_each(|times| write!(f, "{times}x "))?;
        f.write_str(&self.section.spelled(Part::Attack))?;
        self.name.iter().try_for_each(|name| write!(f, ", named \"{name}\""))
    }
}

impl Section {
    /// Each word or the like on its own. A run of notation is one.
    pub fn phrases(&self) -> impl Iterator<Item = (&Element, String)> {
        let token = |element: &Element| match element {
            Element::Preset(token, preset) if preset.dialect.is_plain_dice() => Some(token.clone()),
            Element::Notation(token) => Some(token.clone()),
            _ => None,
        };
        self.elements.chunk_by(move |a, b| token(a).is_some() && token(b).is_some()).filter_map(move |run| {
            let phrase = match &run[0] {
                Element::Word(word) => word.to_string(),
                Element::Shift(shift) => shift.to_string(),
                Element::Unit(unit) => unit.to_string(),
                Element::Group(_, group) => format!("({})", group.body()),
                Element::Cost(cost) => cost.to_string(),
                Element::Denial(_) => return None,
                Element::Preset(name, _) if run.len() == 1 => Token::spell(std::slice::from_ref(name)),
                Element::Preset(..) | Element::Notation(_) => {
                    Token::spell(&Vec::from_iter(run.iter().filter_map(token)))
                }
            };
            Some((&run[0], phrase))
        })
    }

    pub fn spelled(&self, part: Part) -> String {
        let (mut text, mut follows_divider) = (String::new(), false);
        let mut phrases: Vec<_> = self.phrases().collect();
        // Faces stay together, as a `focus` between two would be a third.
        let is_face = |element: &Element| element.word().is_some_and(|word| word.is_face());
        if let Some(first) = phrases.iter().position(|(element, _)| is_face(element)) {
            phrases[first..].sort_by_key(|(element, _)| !is_face(element));
        }
        for (element, phrase) in phrases {
            let word = element.word();
            let is_divider = word.is_some_and(|word| word.reach() == Reach::Divider);
            text += match word.and_then(|word| word.joiner()) {
                _ if text.is_empty() => "",
                _ if is_divider || follows_divider => " ",
                Some(joiner) => joiner,
                None if part == Part::Goal && word.is_some() => " and ",
                None => ", ",
            };
            (text, follows_divider) = (text + &phrase, is_divider);
        }
        text
    }
}

impl Display for Count {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match &self.range {
            Some(range) => range.fmt(f),
            None => self.first.fmt(f),
        }
    }
}

impl Display for Shift {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (word, sign) = (self.by.to_string(), if self.is_down { '-' } else { '+' });
        let (name, number) = word.split_at(word.find(|c: char| c.is_ascii_digit()).unwrap_or(0));
        write!(f, "{name}{sign}{number}")
    }
}

impl Display for Cost {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let opening = match self.form {
            CostForm::Whole => "",
            CostForm::Added => "+",
            CostForm::Targets => "target costs ",
        };
        write!(f, "{opening}{} points", self.points)
    }
}

impl Costs {
    /// As a line ends with them.
    pub fn each(self) -> impl Iterator<Item = Cost> {
        let added = Some(self.added).filter(|&added| added > 0);
        let forms = [(CostForm::Whole, self.points), (CostForm::Added, added), (CostForm::Targets, self.target)];
        forms.into_iter().filter_map(|(form, points)| {
            Some(Cost { form, points: Count::fixed(points?.into()), span: Default::default() })
        })
    }
}

impl Display for Fielded {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.size.iter().try_for_each(|size| write!(f, "{size} "))?;
        f.write_str(&self.unit.full_handle())?;
        match &self.leaders {
            Leaders::Attached => {}
            Leaders::Named(none) if none.is_empty() => f.write_str(" alone")?,
            Leaders::Named(leaders) => leaders.iter().try_for_each(|it| write!(f, " led by {}", it.full_handle()))?,
        }
        let plain = |name: &str| names::words(name).join(" ");
        for pick in &self.picks {
            match pick {
                Pick::Weapon(name) => match Pick::count_of(name, &self.picks) {
                    Some(count) => write!(f, " with {count} {}", plain(name)),
                    None => write!(f, " with {}", plain(name)),
                },
                Pick::Count(..) => Ok(()),
                Pick::Without(name) => write!(f, " without {}", plain(name)),
                Pick::Swap(name) => write!(f, ", swap in {}", plain(name)),
                Pick::On(name, word) => write!(f, ", {word} on {}", plain(name)),
                Pick::Profile(name) => write!(f, ", {}", plain(name)),
                Pick::Hazardous => f.write_str(", hazardous"),
            }?;
        }
        for switch in &self.switches {
            write!(f, ", {}{}", if switch.is_on { "" } else { "no " }, plain(&switch.name))?;
        }
        self.wounds_left.iter().try_for_each(|left| write!(f, ", {left} wounds left"))
    }
}
