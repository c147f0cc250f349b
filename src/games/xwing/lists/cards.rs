//! What each card of a squadron does to an attack, by its XWS id. The ids and names are from xwing-data2; see `NOTICE`.
//!
//! `pilots.tsv` and `upgrades.tsv`, which has the ship abilities too, give each card that touches an attack one or more
//! rows:
//!
//! | Column | Holds |
//! |---|---|
//! | `does` | `attack`, `target` or `both`; a [`WeaponKind`], for a special weapon; or a stat. |
//! | `words` | Words of a line, or `?` if none says it. For `primary`, `hull`, `shields` and `force`, the number to add. |
//! | `when` | Nothing, if it always holds. Otherwise conditions joined by `and`, and perhaps `or` a second such set. |
//! | `covers` | Nothing, for the owner; `friends` for it and the others; or `others`. |
//!
//! A condition is `named`, a [`WeaponKind`], a word that the line gives the ship, or `not` and such a word.
//!
//! `harmless.txt` has the other upgrades, so that an unknown one can be told from them. `loadouts.tsv` has each standard
//! loadout, without those.

use std::sync::LazyLock;

use crate::games::xwing::data::ships::SOUND;
use crate::lists::tsv::rows;
use crate::units::ability::{Covers, Role};

#[derive(Debug, PartialEq)]
pub struct Row {
    /// Split by spaces.
    pub ids: &'static str,
    pub name: &'static str,
    pub does: Does,
    pub words: &'static str,
    /// One of these sets must hold.
    pub when: Vec<Vec<Need>>,
    pub covers: Covers,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Does {
    Gives(&'static [Role]),
    Weapon(WeaponKind),
    Primary,
    Hull,
    Shields,
    Force,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum WeaponKind {
    Primary,
    Cannon,
    Turret,
    Ordnance,
    /// Of a card, any other; in a condition, any but the primary.
    Special,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Need {
    Named,
    Weapon(WeaponKind),
    With(&'static str),
    Without(&'static str),
}

pub static PILOT_ROWS: LazyLock<Vec<Row>> = LazyLock::new(|| rows(include_str!("pilots.tsv")).map(Row::read).collect());
pub static UPGRADE_ROWS: LazyLock<Vec<Row>> =
    LazyLock::new(|| rows(include_str!("upgrades.tsv")).map(Row::read).collect());

fn has(ids: &str, id: &str) -> bool {
    ids.split_whitespace().any(|own| own == id)
}

pub fn of_pilot(id: &str) -> Vec<&'static Row> {
    PILOT_ROWS.iter().filter(|row| has(row.ids, id)).collect()
}

/// `None` for a card that we do not know.
pub fn of_upgrade(id: &str) -> Option<Vec<&'static Row>> {
    let rows: Vec<&Row> = UPGRADE_ROWS.iter().filter(|row| has(row.ids, id)).collect();
    (!rows.is_empty() || has(include_str!("harmless.txt"), id)).then_some(rows)
}

/// The ids of its upgrades, split by spaces, if the pilot's card is a standard loadout.
pub fn loadout(pilot: &str) -> Option<&'static str> {
    rows(include_str!("loadouts.tsv")).find(|[id, _]| *id == pilot).map(|[_, upgrades]| upgrades)
}

/// Its id, if it touches an attack. A pilot has a row only where its card differs from the ship's others.
pub fn ship_ability(pilot: Option<&str>, ship: &str) -> Option<&'static str> {
    let row_of = |id: &str| rows(include_str!("ship_abilities.tsv")).find(|[ids, _]| has(ids, id));
    let [_, ability] = pilot.and_then(row_of).or_else(|| row_of(ship))?;
    (!ability.is_empty()).then_some(ability)
}

impl Row {
    pub fn is_counted(&self) -> bool {
        self.words != "?"
    }

    fn read([ids, name, does, words, when, covers]: [&'static str; 6]) -> Self {
        let does = match does {
            "attack" => Does::Gives(&[Role::Attacker]),
            "target" => Does::Gives(&[Role::Target]),
            "both" => Does::Gives(&[Role::Attacker, Role::Target]),
            "primary" => Does::Primary,
            "hull" => Does::Hull,
            "shields" => Does::Shields,
            "force" => Does::Force,
            weapon => Does::Weapon(WeaponKind::read(weapon).expect(SOUND)),
        };
        let covers = match covers {
            "" => Covers::Owner,
            "friends" => Covers::Friends,
            "others" => Covers::Others,
            _ => unreachable!("{SOUND}"),
        };
        let needs = |set: &'static str| set.split_terminator(" and ").map(Need::read).collect();
        Self { ids, name, does, words, when: when.split(" or ").map(needs).collect(), covers }
    }
}

impl WeaponKind {
    fn read(text: &str) -> Option<Self> {
        Some(match text {
            "primary" => Self::Primary,
            "cannon" => Self::Cannon,
            "turret" => Self::Turret,
            "ordnance" => Self::Ordnance,
            "special" => Self::Special,
            _ => return None,
        })
    }
}

impl Need {
    fn read(text: &'static str) -> Self {
        if text == "named" {
            Self::Named
        } else if let Some(word) = text.strip_prefix("not ") {
            Self::Without(word)
        } else {
            WeaponKind::read(text).map_or(Self::With(text), Self::Weapon)
        }
    }
}
