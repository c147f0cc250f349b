//! The ships and squadrons of the data files. Points are those of January 2025.

use std::sync::LazyLock;

use super::tokens::TokenKind;
use crate::line::Term;
use crate::lists::tsv::rows;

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
    /// Only a huge ship has these, between its sides and its rear.
    Auxiliary,
}

impl Term for Size {
    const SLOT: &str = "size";
    const ALL: &[(Self, &str)] =
        &[(Self::Small, "small"), (Self::Medium, "medium"), (Self::Large, "large"), (Self::Huge, "huge")];
}

impl Term for Zone {
    const SLOT: &str = "zone";
    const ALL: &[(Self, &str)] = &[
        (Self::Front, "front|fore"),
        (Self::Side, "side|left|broadside"),
        (Self::Rear, "rear|aft|back"),
        (Self::Auxiliary, "auxiliary|aux"),
    ];
}

impl Zone {
    pub fn name(self) -> &'static str {
        ["front", "side", "rear", "auxiliary zone"][self as usize]
    }
}

#[derive(Debug)]
pub struct UnitCard {
    pub name: &'static str,
    pub spellings: &'static str,
    pub points: u32,
    pub hull: u8,
    pub anti_squadron: Battery,
    pub tokens: Vec<TokenKind>,
    pub class: Class,
}

#[derive(Debug)]
pub enum Class {
    /// Shields and batteries are by zone.
    Ship {
        size: Size,
        shields: [u8; 4],
        batteries: [Battery; 4],
        /// For an ignition attack. Most ships have no such dice.
        special: Battery,
        has_bombard_tag: bool,
    },
    Squadron {
        battery: Battery,
        keywords: &'static str,
        ace: Option<Ace>,
    },
}

/// What only a unique squadron has.
#[derive(Debug)]
pub struct Ace {
    /// The spelling of the generic squadron that flies the same craft.
    pub craft: &'static str,
    /// The name of its own ship, as in "Slave I".
    pub ship: Option<&'static str>,
    /// Spellings that X-Wing's pilots, or Armada's other cards, may have too.
    pub short_names: Option<&'static str>,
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

    pub fn ace(&self) -> Option<&Ace> {
        match &self.class {
            Class::Squadron { ace, .. } => ace.as_ref(),
            Class::Ship { .. } => None,
        }
    }

    /// "the X-Wing", but "Wedge Antilles".
    pub fn title(&self) -> String {
        format!("{}{}", if self.ace().is_some() { "" } else { "the " }, self.name)
    }

    /// A squadron's keywords, without their numbers.
    pub fn keywords(&self) -> impl Iterator<Item = &'static str> {
        let keywords = if let Class::Squadron { keywords, .. } = self.class { keywords } else { NONE };
        keywords.split(' ').filter(|keyword| *keyword != NONE).filter_map(|keyword| keyword.split('=').next())
    }

    /// A squadron's number for a keyword: 1 if it has none, and 0 without the keyword.
    pub fn keyword(&self, name: &str) -> u8 {
        let Class::Squadron { keywords, .. } = self.class else { return 0 };
        let mut pairs = keywords.split(' ').map(|keyword| keyword.split_once('=').unwrap_or((keyword, "1")));
        pairs.find(|(keyword, _)| *keyword == name).map_or(0, |(_, value)| number(value))
    }
}

/// An empty cell.
pub const NONE: &str = "-";
const SOUND: &str = "the data files are well formed";

fn number(text: &str) -> u8 {
    text.parse().expect(SOUND)
}

/// Reads `3R1U2K`.
fn battery(text: &str) -> Battery {
    ['R', 'U', 'K'].map(|letter| text.find(letter).map_or(0, |at| number(&text[at - 1..at])))
}

fn tokens(letters: &str) -> Vec<TokenKind> {
    letters.trim_matches('-').chars().map(|letter| TokenKind::EACH["BRESCV".find(letter).expect(SOUND)]).collect()
}

fn unit([name, points, hull, anti_squadron, letters, spellings]: [&'static str; 6], class: Class) -> UnitCard {
    let (points, hull, anti_squadron) = (points.parse().expect(SOUND), number(hull), battery(anti_squadron));
    UnitCard { name, spellings, points, hull, anti_squadron, tokens: tokens(letters), class }
}

pub static UNITS: LazyLock<Vec<UnitCard>> = LazyLock::new(|| {
    let ships = rows(include_str!("ships.tsv")).map(|row| {
        let [name, points, size, hull, shields, front, side, rear, auxiliary, special, flak, tokens, tags, spellings] =
            row;
        let class = Class::Ship {
            size: Size::ALL.iter().find(|term| term.1 == size).expect(SOUND).0,
            shields: std::array::from_fn(|zone| shields.split('/').nth(zone).map_or(0, number)),
            batteries: [front, side, rear, auxiliary].map(battery),
            special: battery(special),
            has_bombard_tag: tags == "bombard",
        };
        unit([name, points, hull, flak, tokens, spellings], class)
    });
    let squadrons = rows(include_str!("squadrons.tsv")).map(|[name, points, hull, flak, dice, keywords, spellings]| {
        let class = Class::Squadron { battery: battery(dice), keywords, ace: None };
        unit([name, points, hull, flak, NONE, spellings], class)
    });
    let aces = rows(include_str!("aces.tsv")).map(|row| {
        let [name, points, hull, flak, dice, keywords, tokens, craft, ship, spellings, short_names] = row;
        let [ship, short_names] = [ship, short_names].map(|cell| (cell != NONE).then_some(cell));
        let class = Class::Squadron { battery: battery(dice), keywords, ace: Some(Ace { craft, ship, short_names }) };
        unit([name, points, hull, flak, tokens, spellings], class)
    });
    ships.chain(squadrons).chain(aces).collect()
});
