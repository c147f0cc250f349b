//! The abilities and rules of a roster, each with whoever has it, for the grammar to read.

use serde_json::Value;

use super::saves;
use super::weapon::{Reader, is_keyword, is_weapon};
use crate::lists::prose::{self, Holder};
use crate::lists::{children, text};
use crate::units::ability::{Ability, Covers};
use crate::units::names;

/// Core rules, which are applied elsewhere or cannot bear on an attack's dice.
const CORE_RULES: [&str; 14] = [
    "attached unit",
    "deep strike",
    "deadly demise",
    "scouts",
    "infiltrators",
    "leader",
    "support",
    "lone operative",
    "firing deck",
    "fights first",
    "hover",
    "transport",
    "stealth",
    "feel no pain",
];

/// An ability as the file has it.
#[derive(Clone, PartialEq)]
pub struct Text {
    pub title: String,
    pub prose: String,
    /// Whether it stands in a table of abilities to pick from.
    is_in_table: bool,
    /// The weapon that it is printed with.
    weapon: Option<String>,
}

/// Whom a [`Text`] is read for.
pub struct Owner<'a> {
    pub covers: Option<Covers>,
    pub profiles_called: &'a dyn Fn(&[String]) -> Vec<usize>,
    pub has_lasting_bonuses: bool,
    pub is_attached: bool,
}

fn is_core(name: &str) -> bool {
    let words = names::words(name);
    let bare: Vec<&str> =
        words.iter().map(String::as_str).take_while(|word| !word.contains(char::is_numeric)).collect();
    CORE_RULES.contains(&bare.join(" ").as_str()) || is_keyword(&name.to_lowercase())
}

/// With its line breaks. In XML, a description is an element with text.
fn raw(value: &Value) -> &str {
    value.get("$text").unwrap_or(value).as_str().unwrap_or_default()
}

/// Those that are printed as profiles, saves and the list of a leader's bodyguards among them.
pub fn printed(selection: &Value) -> impl Iterator<Item = Text> {
    let profiles = children(selection, "profiles");
    let is_ability = |it: &&Value| !is_weapon(it) && it["typeName"] != "Unit" && it["typeName"] != "Transport";
    profiles.iter().filter(is_ability).map(|profile| Text {
        title: text(&profile["name"]),
        prose: Vec::from_iter(children(profile, "characteristics").iter().map(|it| raw(&it["$text"]))).join("\n"),
        is_in_table: !["abilities", "wargearabilities"].contains(&names::squeezed(raw(&profile["typeName"])).as_str()),
        weapon: weapon_of(selection),
    })
}

fn weapon_of(selection: &Value) -> Option<String> {
    (selection["type"] == "upgrade" && children(selection, "profiles").iter().any(is_weapon))
        .then(|| text(&selection["name"]))
}

/// The rules of a force, of one of its settings or of a unit, which are the whole army's; or else those of wargear.
pub fn rules(selection: &Value) -> impl Iterator<Item = Text> {
    let rule = |rule: &Value| Text {
        title: text(&rule["name"]),
        prose: raw(&rule["description"]).to_owned(),
        is_in_table: false,
        weapon: weapon_of(selection),
    };
    children(selection, "rules").iter().map(rule).filter(|rule| !is_core(&rule.title))
}

/// What `selection` gives to the models that have it, but for the saves of their datasheet.
pub fn own(selection: &Value) -> impl Iterator<Item = Text> {
    let printed = printed(selection).filter(|it| !is_core(&it.title) || saves::is_save(&it.title));
    let printed = printed.filter(|it| !saves::is_save(&it.title) || saves::granted(&it.title, &it.prose).is_none());
    printed.chain(rules(selection).filter(|rule| rule.weapon.is_some()))
}

impl Text {
    /// `beside` are the unit's other abilities, one of which may have this one picked.
    pub fn read(&self, owner: Owner, beside: &[Text], reader: &mut Reader) -> Vec<Ability<String>> {
        let name = names::squeezed(self.title.split('(').next().unwrap_or_default());
        let picks_it = |other: &Text| {
            other.title != self.title && other.prose.contains("select") && names::squeezed(&other.prose).contains(&name)
        };
        // Modes that stand in no table of their own cannot be told from the unit's other abilities.
        let may_be_mode =
            beside.iter().any(Text::picks_from_a_section) && beside.iter().all(|other| !other.is_in_table);
        let mut holder = Holder {
            covers: owner.covers,
            weapon: self.weapon.as_deref(),
            is_mode: self.is_in_table || may_be_mode || beside.iter().any(picks_it),
            is_psychic: self.title.to_lowercase().contains("psychic)"),
            profiles_called: owner.profiles_called,
            has_lasting_bonuses: owner.has_lasting_bonuses,
            has_leaders_bonuses: owner.is_attached,
            spelling: &mut |role, word| reader.spelling(role, word),
        };
        let mut abilities = prose::abilities(&self.title, &self.prose, &mut holder);
        // A datasheet's save is shared with no leader.
        let saves = abilities.iter_mut().filter(|_| saves::is_save(&self.title)).flat_map(|it| &mut it.effects);
        saves.filter(|effect| effect.covers == Covers::Unit).for_each(|effect| effect.covers = Covers::Owner);
        abilities
    }

    /// Whether it has its owner pick among abilities that it does not hold itself.
    fn picks_from_a_section(&self) -> bool {
        let prose = names::words(&self.prose).join(" ");
        prose.contains("of the abilities in the")
            || (prose.contains("use one of the") && !self.prose.contains([':', '■']))
    }

    pub fn is_of_army(&self) -> bool {
        self.weapon.is_none()
    }

    /// Whether it lets its leader join a unit called `name`.
    pub fn may_lead(&self, name: &str) -> bool {
        let (wanted, listed) = (names::stems(name), self.prose.split_once(':').map_or("", |(_, listed)| listed));
        ["Leader", "Support"].contains(&self.title.as_str())
            && listed.split(['\n', ',', '.', '■']).any(|unit| names::stems(unit) == wanted)
    }
}
