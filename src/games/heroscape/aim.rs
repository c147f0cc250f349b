//! What a player can ask of an attack or a fight.

use super::squad::Squad;
use crate::line::Comparison;
use crate::report::Goal;
use crate::report::number::listed;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Aim {
    /// Of the line's measure.
    Count(Comparison),
    Kills(Comparison),
    Kill,
    Lose,
    Survive,
}

/// What a playing of the line came to.
#[derive(Default)]
pub struct Tally {
    pub count: u32,
    pub kills: u32,
    pub target_destroyed: bool,
    pub attacker_destroyed: bool,
}

impl Tally {
    /// What became of a target that began as `start`.
    pub fn of(start: &Squad, end: &Squad) -> Self {
        let kills = start.figures() - end.figures();
        Self { count: end.wounds, kills, target_destroyed: end.is_destroyed(), attacker_destroyed: false }
    }
}

/// The parts of a goal, all of which have to hold.
#[derive(Debug, Clone, Default)]
pub struct Aims(pub Vec<Aim>);

impl Aims {
    /// `None` if there is no goal.
    pub fn met(&self, tally: &Tally) -> Option<bool> {
        let holds = |aim: &Aim| match aim {
            Aim::Count(wanted) => wanted.holds(tally.count.into()),
            Aim::Kills(wanted) => wanted.holds(tally.kills.into()),
            Aim::Kill => tally.target_destroyed,
            Aim::Lose => tally.attacker_destroyed,
            Aim::Survive => !tally.attacker_destroyed,
        };
        (!self.0.is_empty()).then(|| self.0.iter().all(holds))
    }

    /// The measure, and whether the goal is met.
    pub fn row(&self, tally: &Tally) -> (i64, bool) {
        (tally.count.into(), self.met(tally) == Some(true))
    }

    /// `verb` and `unit` name the measure, as in "deal" and "wound"; `kill` is the words for [`Aim::Kill`].
    pub fn goal(&self, (verb, unit): (&str, &str), kill: &str) -> Option<Goal> {
        let words = self.0.iter().map(|aim| match aim {
            Aim::Count(wanted) => format!("{verb} {}", wanted.counting(unit)),
            Aim::Kills(wanted) => format!("destroy {}", wanted.counting("figure")),
            Aim::Kill => kill.to_owned(),
            Aim::Lose => "lose".to_owned(),
            Aim::Survive => "survive".to_owned(),
        });
        let counts = self.0.iter().filter_map(|aim| if let Aim::Count(wanted) = aim { Some(*wanted) } else { None });
        let wants_low = Comparison::want_low(&counts.collect::<Vec<_>>());
        (!self.0.is_empty()).then(|| Goal { words: format!("to {}", listed(words)), wants_low })
    }
}
