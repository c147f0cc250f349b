//! Casting, chanting and charging, as single tests.

use super::rules::Target;
use crate::engine::Cosmetic;
use crate::engine::trial::{Fumble, Test, TestNames};

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Cast,
    Chant,
    Charge,
}

static CAST: TestNames = TestNames {
    roll: "casting roll",
    opposing_roll: "unbinding roll",
    aim: "cast the spell",
    passed: "cast",
    foiled: "unbound",
    fumbled: "miscast",
    points: ["", ""],
};

static CHANT: TestNames = TestNames {
    roll: "chanting roll",
    aim: "have the prayer answered",
    passed: "answered",
    points: ["ritual point", "ritual points"],
    ..CHARGE
};

static CHARGE: TestNames = TestNames {
    roll: "charge roll",
    opposing_roll: "",
    aim: "make the charge",
    passed: "charge made",
    foiled: "",
    fumbled: "",
    points: ["", ""],
};

impl Kind {
    pub fn name(self) -> &'static str {
        ["spell", "prayer", "charge"][self as usize]
    }

    pub fn example(self) -> &'static str {
        ["cast 6+", "chant 4+", "charge 9+"][self as usize]
    }

    /// One attempt, with no bonus or reroll.
    pub fn test(self, needed: i32, target: &Target) -> Test {
        let charge = Test {
            dice: 2,
            needed,
            bonus: 0,
            may_reroll: false,
            opposition: None,
            fumble: None,
            attempts: 1,
            stored: None,
            names: Cosmetic(&CHARGE),
        };
        match self {
            Self::Charge => charge,
            Self::Cast => {
                Test { fumble: Some(Fumble::Backfires), opposition: target.unbinding, names: Cosmetic(&CAST), ..charge }
            }
            Self::Chant => {
                Test { dice: 1, fumble: Some(Fumble::Forfeits), stored: Some(0), names: Cosmetic(&CHANT), ..charge }
            }
        }
    }
}
