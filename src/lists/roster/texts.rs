//! An ability as a file has it, for the grammar to read.

use serde_json::Value;

use crate::units::names;

#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Text {
    pub title: String,
    pub prose: String,
    /// When it is used, if that is printed apart.
    pub timing: String,
    /// Whether it has to be picked or used, as one in a table of abilities does.
    pub is_mode: bool,
    /// Whether it is a part of its datasheet's stats, and so is shared with no leader.
    pub is_stat: bool,
    /// The weapon that it is printed with.
    pub weapon: Option<String>,
}

/// With its line breaks. In XML, a description is an element with text.
pub fn raw(value: &Value) -> &str {
    value.get("$text").unwrap_or(value).as_str().unwrap_or_default()
}

impl Text {
    /// Whether it opens by saying so. One that says it further on may have a part that can be used again.
    pub(super) fn is_once_a_battle(&self) -> bool {
        let says_so = |text: &str| {
            let text = names::squeezed(text);
            text.starts_with("onceperbattle") && !text.starts_with("onceperbattleround")
        };
        says_so(&self.timing) || says_so(&self.prose)
    }

    /// Whether one of the abilities `beside` it has it picked.
    pub(super) fn is_picked_among(&self, beside: &[Self]) -> bool {
        let name = names::squeezed(self.title.split('(').next().unwrap_or_default());
        let picks_it = |other: &Self| {
            other.title != self.title && other.prose.contains("select") && names::squeezed(&other.prose).contains(&name)
        };
        // Modes that stand in no table of their own cannot be told from the unit's other abilities.
        let may_be_mode = beside.iter().all(|other| !other.is_mode) && beside.iter().any(Self::picks_from_a_section);
        may_be_mode || beside.iter().any(picks_it)
    }

    /// Whether it has its owner pick among abilities that it does not hold itself.
    fn picks_from_a_section(&self) -> bool {
        self.prose.contains("of the abilities in the")
            || (self.prose.contains("use one of the") && !self.prose.contains([':', '■']))
    }
}
