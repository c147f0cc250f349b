//! Armada's three dice.

use crate::line::Term;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Colour {
    Red,
    Blue,
    Black,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Face {
    Blank,
    Accuracy,
    Hit,
    Crit,
    DoubleHit,
    HitCrit,
}

impl Term for Colour {
    const SLOT: &str = "colour";
    const ALL: &[(Self, &str)] = &[(Self::Red, "red|r"), (Self::Blue, "blue|u|b"), (Self::Black, "black|k|b")];
}

impl Colour {
    pub const EACH: [Self; 3] = [Self::Red, Self::Blue, Self::Black];

    pub fn name(self) -> &'static str {
        ["red", "blue", "black"][self as usize]
    }

    pub fn sides(self) -> &'static [Face; 8] {
        use Face::{Accuracy, Blank, Crit, DoubleHit, Hit, HitCrit};
        match self {
            Self::Red => &[Blank, Blank, Hit, Hit, Crit, Crit, Accuracy, DoubleHit],
            Self::Blue => &[Hit, Hit, Hit, Hit, Crit, Crit, Accuracy, Accuracy],
            Self::Black => &[Blank, Blank, Hit, Hit, Hit, Hit, HitCrit, HitCrit],
        }
    }
}

impl Face {
    pub fn name(self) -> &'static str {
        ["blank", "accuracy", "hit", "crit", "double", "hit+crit"][self as usize]
    }

    pub fn hits(self) -> u32 {
        match self {
            Self::Hit | Self::HitCrit => 1,
            Self::DoubleHit => 2,
            _ => 0,
        }
    }

    pub fn has_crit(self) -> bool {
        matches!(self, Self::Crit | Self::HitCrit)
    }
}
