//! What a game in progress keeps of a ship.

use crate::games::xwing::words::GRAMMAR;
use crate::line::Part::{Attack, Target};
use crate::lists::tracking::GaugeKind::{Life, Lock, Printed, Shields, Token};
use crate::lists::tracking::Refresh::{Clears, Keeps, RegainsOne};
use crate::lists::tracking::{Gauge, Tracking, levels_among};

pub static TRACKING: Tracking = Tracking {
    gauges: &[
        Gauge::new("hull", ["", "{n} hull of {full}"], Life, Keeps),
        Gauge::new("shields", ["", "{n} shields of {full}"], Shields, Keeps),
        Gauge::new("force", ["{n} force", "{n} force"], Printed, RegainsOne),
        Gauge::new("focus", ["{n} focus", "{n} focus"], Token, Clears),
        Gauge::new("calculate", ["{n} calculate", "{n} calculate"], Token, Clears),
        Gauge::new("evade", ["", "{n} evade"], Token, Clears),
        Gauge::new("reinforce", ["", "{n} reinforce"], Token, Clears),
        Gauge::new("strain", ["", "{n} strain"], Token, Keeps),
        Gauge::new("lock", ["{n} lock", ""], Lock, Keeps),
    ],
    printed: |words| {
        let examples = [("hull", "1 hull"), ("shields", "1 shield"), ("force", "1 force")];
        Ok(levels_among(words, &GRAMMAR.target.lexicon, &examples))
    },
    shots: |name, _| CHARGES.iter().find(|(weapon, _)| *weapon == name).map(|(_, charges)| *charges),
    ranges: &["range 1", "range 2", "range 3", "range 0"],
    extras: &[
        (Attack, "focus"),
        (Attack, "lock"),
        (Attack, "calculate"),
        (Attack, "obstructed"),
        (Attack, "bullseye"),
        (Target, "focus"),
        (Target, "evade"),
        (Target, "calculate"),
        (Target, "reinforce"),
    ],
    ..Tracking::NONE
};

/// Of the weapons that spend one in each attack.
const CHARGES: [(&str, u32); 14] = [
    ("Advanced Proton Torpedoes", 1),
    ("Barrage Rockets", 5),
    ("Cluster Missiles", 4),
    ("Concussion Missiles", 3),
    ("Diamond-Boron Missiles", 3),
    ("Energy-Shell Charges", 1),
    ("Ion Missiles", 3),
    ("Ion Torpedoes", 2),
    ("Mag-Pulse Warheads", 2),
    ("Multi-Missile Pods", 5),
    ("Plasma Torpedoes", 2),
    ("Proton Rockets", 1),
    ("Proton Torpedoes", 2),
    ("XX-23 S-Thread Tracers", 2),
];
