//! Which of a card's keywords are words of a line.

use serde_json::Value;

use crate::lists::{children, text};

/// A keyword that is spelled as one of these, with its number if it has one, is that word.
pub const OF_WEAPONS: [&str; 7] = ["pierce", "impact", "critical", "lethal", "blast", "high velocity", "suppressive"];
pub const OF_ATTACKERS: [&str; 4] = ["precise", "sharpshooter", "marksman", "duelist"];
pub const OF_TARGETS: [&str; 12] = [
    "armor",
    "cover",
    "low profile",
    "nimble",
    "block",
    "deflect",
    "danger sense",
    "uncanny luck",
    "immune pierce",
    "impervious",
    "outmaneuver",
    "duelist",
];
pub const IN_MELEE_ONLY: &str = "immune melee pierce";
/// These change dice by a fact that no card gives, or in a way that no word says.
const UNCOUNTED: [&str; 14] = [
    "spray",
    "ram",
    "jedi hunter",
    "immune blast",
    "immune deflect",
    "shielded",
    "enrage",
    "primitive",
    "overwhelm",
    "anti-material",
    "anti-personnel",
    "death from above",
    "mastery",
    "hold the line",
];

pub struct Keyword {
    /// As the card has it, with its number.
    pub title: String,
    /// In lower case, without that.
    pub name: String,
    pub word: String,
}

/// Each is a name, or a name and a value.
pub fn keywords(card: &Value) -> impl Iterator<Item = Keyword> {
    children(card, "keywords").iter().map(|keyword| {
        let title = text(keyword.get("name").unwrap_or(keyword));
        let number = text(&keyword["value"]).parse::<u8>().map(|number| format!(" {number}")).unwrap_or_default();
        let name = title.to_lowercase().replace(':', "");
        Keyword { word: format!("{name}{number}"), title: title + &number, name }
    })
}

impl Keyword {
    pub fn is_among(&self, names: &[&str]) -> bool {
        names.contains(&self.name.as_str())
    }

    pub fn is_uncounted(&self) -> bool {
        UNCOUNTED.iter().any(|name| self.name == *name || self.name.ends_with(&format!(" {name}")))
    }

    pub fn touches_dice(&self) -> bool {
        self.is_uncounted() || [&OF_WEAPONS[..], &OF_ATTACKERS, &OF_TARGETS].iter().any(|names| self.is_among(names))
    }
}
