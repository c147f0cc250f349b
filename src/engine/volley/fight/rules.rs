//! Who strikes when, and what each side plays for.

use std::sync::Arc;

use num_traits::One;

use super::force::Strength;
use crate::engine::game::Cosmetic;
use crate::engine::volley::barrage::Barrage;
use crate::engine::volley::unit::Unit;
use crate::exact::{Exhausted, Fraction};
use crate::line::Comparison;
use crate::report::Side;

/// The state of each side's unit, the left one's first.
pub type Lost = [u32; 2];

/// The strike of a side that has so many models left. `None` if none of them has a weapon.
pub type Weakened = Arc<dyn Fn(Side, Strength) -> Option<Result<Barrage, Exhausted>> + Send + Sync>;

/// The left side is the attacker, whichever strikes first.
#[derive(PartialEq)]
pub struct Fight {
    /// By side, at full strength.
    pub strikes: [Barrage; 2],
    /// By side, the models and the number of weapons of each group.
    pub rosters: [Vec<(u32, usize)>; 2],
    /// The second side's, by each part that has other weapons when it is alone. These three settle what `weakened` gives.
    pub parted: Vec<Barrage>,
    pub weakened: Cosmetic<Weakened>,
    pub first: Side,
    pub is_net: bool,
    pub goal: FightGoal,
}

/// All of its parts must hold.
#[derive(PartialEq)]
pub struct FightGoal {
    /// It has no weapon: only the right side, and what is asked of its losses.
    pub target: Barrage,
    pub of_net: Vec<Comparison>,
    pub must_survive: bool,
}

impl FightGoal {
    pub fn is_set(&self) -> bool {
        self.target.goal.is_set() || !self.of_net.is_empty() || self.must_survive
    }
}

impl Fight {
    pub fn unit(&self, side: Side) -> &Unit {
        &self.strikes[side.other() as usize].unit
    }

    /// The states once the first strike has left its victim at `victim`, and the reply has left the other at `striker`.
    pub fn lost(&self, victim: u32, striker: u32) -> Lost {
        if self.first == Side::Attacker { [striker, victim] } else { [victim, striker] }
    }

    pub fn wounds_lost(&self, side: Side, lost: Lost) -> i64 {
        self.unit(side).wounds_lost(lost[side as usize]).into()
    }

    /// What `side` has dealt, less what it has taken in a line that says `net`.
    fn dealt(&self, side: Side, lost: Lost) -> i64 {
        self.wounds_lost(side.other(), lost) - if self.is_net { self.wounds_lost(side, lost) } else { 0 }
    }

    pub fn measure(&self, lost: Lost) -> i64 {
        self.dealt(Side::Attacker, lost)
    }

    pub fn strength(&self, side: Side, lost: u32) -> Strength {
        let mut strength = [0; 2];
        for survivors in self.unit(side).survivors(lost) {
            strength[usize::from(survivors.are_leaders)] += survivors.models.unwrap_or(0);
        }
        strength
    }

    /// Whether the parts of the goal that are about the losses of `side` alone hold when its state is `lost`.
    pub fn suits_goal(&self, side: Side, lost: u32) -> bool {
        match side {
            Side::Attacker => !(self.goal.must_survive && self.unit(side).is_destroyed(lost)),
            Side::Defender => !self.goal.target.goal.is_set() || self.goal.target.meets_goal(lost),
        }
    }

    fn meets_goal(&self, lost: Lost) -> bool {
        self.goal.is_set()
            && self.suits_goal(Side::Attacker, lost[0])
            && self.suits_goal(Side::Defender, lost[1])
            && self.goal.of_net.iter().all(|wanted| wanted.holds(self.measure(lost)))
    }

    /// Whether what the line asks about has come to pass.
    pub fn is_as_asked(&self, lost: Lost) -> bool {
        self.goal.target.goal.answer(self.meets_goal(lost))
    }

    /// What is added to each score to keep it from being negative.
    fn offset(&self) -> i64 {
        let wounds = |strike: &Barrage| strike.unit.wounds_left(strike.unit.start()).unwrap_or(0);
        self.strikes.iter().map(wounds).max().unwrap_or(0).into()
    }

    /// What `side` wants more of, the most important first. The left side plays for the goal, or else the measure, and the
    /// right side against it. Each then plays for its own damage.
    pub fn scores(&self, side: Side, lost: Lost) -> [u32; 2] {
        let asked = if self.goal.is_set() { self.meets_goal(lost).into() } else { self.measure(lost) };
        let asked = if side == Side::Attacker { asked } else { -asked };
        [asked, self.dealt(side, lost)].map(|score| (self.offset() + score) as u32)
    }

    /// The line's own number, from the mean of the first of the [`Self::scores`] of `side`.
    pub fn value(&self, side: Side, score: Fraction) -> Fraction {
        let asked = score - Fraction::from_integer(self.offset().into());
        let asked = if side == Side::Attacker { asked } else { -asked };
        if self.goal.target.goal.is_opposite() { Fraction::one() - asked } else { asked }
    }
}
