//! The hull zones of a ship, with its two sides told apart.

use super::units::{Class, Size, UnitCard, Zone};
use crate::line::Term;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Facing {
    Front,
    Left,
    Right,
    Rear,
    LeftAuxiliary,
    RightAuxiliary,
}

/// Says that a side or an auxiliary zone is the right one. Otherwise it is the left.
#[derive(Debug, Clone, Copy)]
pub struct Starboard;

impl Term for Facing {
    const SLOT: &str = "facing";
    const ALL: &[(Self, &str)] = &[
        (Self::Front, "front"),
        (Self::Left, "left"),
        (Self::Right, "right"),
        (Self::Rear, "rear"),
        (Self::LeftAuxiliary, "left auxiliary"),
        (Self::RightAuxiliary, "right auxiliary"),
    ];
}

impl Term for Starboard {
    const SLOT: &str = "right";
    const ALL: &[(Self, &str)] = &[(Self, "right")];
}

impl Facing {
    pub const EACH: [Self; 6] =
        [Self::Front, Self::Left, Self::Right, Self::Rear, Self::LeftAuxiliary, Self::RightAuxiliary];

    pub fn new(zone: Zone, is_right: bool) -> Self {
        match (zone, is_right) {
            (Zone::Front, _) => Self::Front,
            (Zone::Rear, _) => Self::Rear,
            (Zone::Side, false) => Self::Left,
            (Zone::Side, true) => Self::Right,
            (Zone::Auxiliary, false) => Self::LeftAuxiliary,
            (Zone::Auxiliary, true) => Self::RightAuxiliary,
        }
    }

    /// Those that `card` has.
    pub fn of(card: &UnitCard) -> impl Iterator<Item = Self> + use<> {
        let count = card.size().map_or(0, |size| if size == Size::Huge { 6 } else { 4 });
        Self::EACH.into_iter().take(count)
    }

    pub fn name(self) -> &'static str {
        Self::ALL[self as usize].1
    }

    /// The name under which a game keeps its shields.
    pub fn gauge(self) -> &'static str {
        match self {
            Self::Front => "front shields",
            Self::Left => "left shields",
            Self::Right => "right shields",
            Self::Rear => "rear shields",
            Self::LeftAuxiliary => "left auxiliary shields",
            Self::RightAuxiliary => "right auxiliary shields",
        }
    }

    /// The two zones that are adjacent to it on `card`, and the far one.
    pub fn others(self, card: &UnitCard) -> [Self; 3] {
        use Facing::{Front, Left, LeftAuxiliary, Rear, Right, RightAuxiliary};
        match (self, card.size() == Some(Size::Huge)) {
            (Front, _) => [Left, Right, Rear],
            (Left, false) => [Front, Rear, Right],
            (Left, true) => [Front, LeftAuxiliary, Right],
            (Right, false) => [Front, Rear, Left],
            (Right, true) => [Front, RightAuxiliary, Left],
            (Rear, false) => [Left, Right, Front],
            (Rear, true) => [LeftAuxiliary, RightAuxiliary, Front],
            (LeftAuxiliary, _) => [Left, Rear, Front],
            (RightAuxiliary, _) => [Right, Rear, Front],
        }
    }
}

impl UnitCard {
    /// As printed. A squadron has none.
    pub fn shields_at(&self, facing: Facing) -> u8 {
        let Class::Ship { shields: [front, side, rear, auxiliary], .. } = self.class else { return 0 };
        match facing {
            Facing::Front => front,
            Facing::Left | Facing::Right => side,
            Facing::Rear => rear,
            Facing::LeftAuxiliary | Facing::RightAuxiliary => auxiliary,
        }
    }
}
