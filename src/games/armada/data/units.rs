//! The ships and squadrons of the two data files. Points are those of January 2025.

use std::sync::LazyLock;

use super::tokens::TokenKind;
use crate::line::Term;

/// How many red, blue and black dice.
pub type Battery = [u8; 3];

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Size {
    Small,
    Medium,
    Large,
    Huge,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Zone {
    Front,
    Side,
    Rear,
}

impl Term for Size {
    const SLOT: &str = "size";
    const ALL: &[(Self, &str)] =
        &[(Self::Small, "small"), (Self::Medium, "medium"), (Self::Large, "large"), (Self::Huge, "huge")];
}

impl Term for Zone {
    const SLOT: &str = "zone";
    const ALL: &[(Self, &str)] =
        &[(Self::Front, "front|fore"), (Self::Side, "side|left|right|broadside"), (Self::Rear, "rear|aft|back")];
}

impl Zone {
    pub fn name(self) -> &'static str {
        ["front", "side", "rear"][self as usize]
    }
}

#[derive(Debug)]
pub struct UnitCard {
    pub name: &'static str,
    pub spellings: &'static str,
    pub points: u32,
    pub hull: u8,
    pub anti_squadron: Battery,
    pub class: Class,
}

#[derive(Debug)]
pub enum Class {
    /// Shields and batteries are by zone.
    Ship {
        size: Size,
        shields: [u8; 3],
        batteries: [Battery; 3],
        /// For an ignition attack. Most ships have no such dice.
        special: Battery,
        tokens: Vec<TokenKind>,
    },
    Squadron {
        battery: Battery,
        keywords: &'static str,
    },
}

/// Each unit is in the table once.
impl PartialEq for UnitCard {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl UnitCard {
    pub fn size(&self) -> Option<Size> {
        match self.class {
            Class::Ship { size, .. } => Some(size),
            Class::Squadron { .. } => None,
        }
    }

    /// A squadron's number for a keyword: 1 if it has none, and 0 without the keyword.
    pub fn keyword(&self, name: &str) -> u8 {
        let Class::Squadron { keywords, .. } = self.class else { return 0 };
        let mut pairs = keywords.split(' ').map(|keyword| keyword.split_once('=').unwrap_or((keyword, "1")));
        pairs.find(|(keyword, _)| *keyword == name).map_or(0, |(_, value)| number(value))
    }
}

const SOUND: &str = "the data files are well formed";

fn number(text: &str) -> u8 {
    text.parse().expect(SOUND)
}

/// Reads `3R1U2K`.
fn battery(text: &str) -> Battery {
    ['R', 'U', 'K'].map(|letter| text.find(letter).map_or(0, |at| number(&text[at - 1..at])))
}

fn rows<const N: usize>(file: &'static str) -> impl Iterator<Item = [&'static str; N]> {
    file.lines().skip(1).map(|row| row.split('\t').collect::<Vec<_>>().try_into().expect(SOUND))
}

pub static UNITS: LazyLock<Vec<UnitCard>> = LazyLock::new(|| {
    let unit = |[name, points, hull, anti_squadron, spellings]: [&'static str; 5], class| UnitCard {
        name,
        spellings,
        points: number(points).into(),
        hull: number(hull),
        anti_squadron: battery(anti_squadron),
        class,
    };
    let ships = rows(include_str!("ships.tsv")).map(|row| {
        let [name, points, size, hull, shields, front, side, rear, special, flak, tokens, spellings] = row;
        let class = Class::Ship {
            size: Size::ALL.iter().find(|term| term.1 == size).expect(SOUND).0,
            shields: shields.split('/').map(number).collect::<Vec<_>>().try_into().expect(SOUND),
            batteries: [front, side, rear].map(battery),
            special: battery(special),
            tokens: tokens.chars().map(|letter| TokenKind::EACH["BRESCV".find(letter).expect(SOUND)]).collect(),
        };
        unit([name, points, hull, flak, spellings], class)
    });
    let squadrons = rows(include_str!("squadrons.tsv")).map(|[name, points, hull, flak, dice, keywords, spellings]| {
        unit([name, points, hull, flak, spellings], Class::Squadron { battery: battery(dice), keywords })
    });
    ships.chain(squadrons).collect()
});
