//! What each card of a fleet does to an attack, for whom and when.
//!
//! `inert.txt` names the upgrades that leave an attack as it is. `cards.tsv` has the rest, in one row or several:
//!
//! | Column | Holds |
//! |---|---|
//! | names | The ability's name, and after each `\|` another that builders print. |
//! | cost | What tells namesakes apart: `20+` is a commander. `ace` is a unique squadron, and `keyword` any squadron. |
//! | covers | `own`; each ship of the `fleet`; `others`; or `friends`, which are its owner and others. |
//! | keywords | All that a covered unit must have: `a\|b` is either, and `!a` is the lack of one. |
//! | when | `always`, `named`, `with` the words of its side, or `against` keywords. |
//! | attack, target | Its words, or `?` if it is not counted. `swap for` a token replaces one of the ship's choice. |
//! | return fire | Its words for a target that fires back or, with `own`, for an attacker that is fired back at. |

use std::sync::LazyLock;

use super::names::UpgradeName;
use super::rows::Upgrade;
use crate::games::armada::data::units::{NONE, UnitCard};
use crate::lists::tsv::rows;

/// No other upgrade costs as much.
pub const COMMANDER_POINTS: u32 = 20;
const COMMANDER: &str = "20+";
const ACE: &str = "ace";
const KEYWORD: &str = "keyword";

pub struct CardRow {
    names: &'static str,
    known_as: Vec<UpgradeName>,
    cost: &'static str,
    pub covers: &'static str,
    pub keywords: &'static str,
    pub when: &'static str,
    pub attack: &'static str,
    pub target: &'static str,
    pub return_fire: &'static str,
}

pub static ROWS: LazyLock<Vec<CardRow>> = LazyLock::new(|| {
    let row = |[names, cost, covers, keywords, when, attack, target, return_fire]: [&'static str; 8]| {
        let known_as = names.split('|').map(UpgradeName::of).collect();
        CardRow { names, known_as, cost, covers, keywords, when, attack, target, return_fire }
    };
    rows(include_str!("cards.tsv")).map(row).collect()
});

static INERT: LazyLock<Vec<UpgradeName>> =
    LazyLock::new(|| include_str!("inert.txt").trim().split([';', '\n']).map(UpgradeName::of).collect());

impl CardRow {
    pub fn name(&self) -> &'static str {
        self.names.split('|').next().unwrap_or(NONE)
    }

    pub fn is_commander(&self) -> bool {
        self.cost == COMMANDER
    }

    pub fn is_for_each_ship(&self) -> bool {
        self.covers == "fleet"
    }

    fn may_cost(&self, points: u32) -> bool {
        match self.cost {
            "any" => true,
            COMMANDER => points >= COMMANDER_POINTS,
            "<20" => points < COMMANDER_POINTS,
            costs => costs.split('/').any(|cost| cost.parse() == Ok(points)),
        }
    }
}

/// `None` for a card that is not known, or that cannot be told from a namesake.
pub fn of_upgrade(upgrade: &Upgrade) -> Option<Vec<&'static CardRow>> {
    let printed = UpgradeName::of(&upgrade.name);
    let is_it = |row: &&CardRow| {
        ![ACE, KEYWORD].contains(&row.cost) && row.known_as.iter().any(|name| name.is_meant_by(&printed))
    };
    let mut found = Vec::from_iter(ROWS.iter().filter(is_it));
    if found.is_empty() {
        return INERT.iter().any(|name| name.is_meant_by(&printed)).then_some(found);
    }
    // A cost matters only between namesakes, since builders print those of several years.
    if found.iter().any(|row| row.cost != found[0].cost) {
        let points = upgrade.points?;
        found.retain(|row| row.may_cost(points));
    }
    (!found.is_empty()).then_some(found)
}

/// What a squadron may do by its keywords, and what a unique one does for its friends.
pub fn of_squadron(card: &UnitCard) -> impl Iterator<Item = &'static CardRow> {
    let is_its = |row: &CardRow| row.cost == ACE && row.names.split('|').any(|name| name == card.name);
    ROWS.iter().filter(move |row| row.cost == KEYWORD || is_its(row))
}
