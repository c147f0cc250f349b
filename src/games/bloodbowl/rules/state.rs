//! Where a turn stands, and the moves that can be made in it.

use crate::engine::{Gain, Onward, Side};
use crate::games::bloodbowl::data::{Skill, Whom};
use crate::games::bloodbowl::setup::{Faces, Setup};

#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct State {
    /// How many steps are done.
    pub step: u8,
    pub moment: Moment,
    pub rerolls: u8,
    pub player: Activation,
    pub block: BlockSoFar,
    /// Whether the opponent has used Diving Tackle.
    pub has_dived: bool,
    /// Whether the pass that is in the air, or being caught, was inaccurate.
    pub is_inaccurate: bool,
    /// Whether the referee has seen this foul's armour roll.
    pub is_spotted: bool,
}

/// What lasts until the next player.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Activation {
    pub used_dodge: bool,
    pub used_sure_feet: bool,
    pub used_pro: bool,
    pub used_break_tackle: bool,
    pub is_rooted: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct BlockSoFar {
    pub is_frenzy: bool,
    pub is_dauntless: bool,
    pub has_pushed: bool,
}

#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub enum Moment {
    Rolling(Roll),
    /// The attacker keeps the dice or rerolls them.
    Weighing(Shown),
    /// Pro or Loner rolls to allow the reroll.
    Allowing {
        needed: u8,
        shown: Shown,
        again: Roll,
    },
    Rerolling(Roll),
    /// The attacker may add Break Tackle to a dodge that will not be rolled again.
    Straining {
        is_within_dive: bool,
    },
    /// The defender may use Diving Tackle.
    Diving {
        has_answer: bool,
    },
    Intercepting,
    Scattering,
    /// The ball has landed beside the receiver.
    Bouncing,
    Picking(Faces),
    /// That side may use a skill on the result.
    BothDown(Side),
    /// The target may use Stand Firm.
    Pushing {
        knocks_down: bool,
    },
    /// The target rolls for Steady Footing.
    Toppling {
        by_push: bool,
    },
    Armour(Whom),
    Injury {
        whom: Whom,
        bonus: u8,
    },
    Regenerating {
        whom: Whom,
        rolls_casualty: bool,
    },
    Casualty,
    #[default]
    Over,
}

/// A roll that the attacker may reroll.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Roll {
    D6(Check),
    Block { kept: Faces },
}

/// How a [`Roll`] has fallen.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Shown {
    D6(Check, Verdict),
    Block(Faces),
}

/// What a d6 is rolled for.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Check {
    /// The step's own test.
    Test,
    Dauntless,
    SteadyFooting(Fall),
}

/// Why the acting player is falling.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Fall {
    Trip,
    Skull,
    BothDown,
}

/// All that the rules take from a d6.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Verdict {
    Failed,
    Inaccurate,
    /// A dodge that passes with Break Tackle, after which Diving Tackle may still be enough to foil it.
    NeedsBreakTackle {
        is_within_dive: bool,
    },
    /// A dodge that passes unless Diving Tackle is used, which Break Tackle may be enough to answer.
    WithinDive {
        has_answer: bool,
    },
    Passed,
}

#[derive(Clone, Copy)]
pub enum Move {
    Keep,
    TeamReroll,
    /// Of a d6, or of the block die that shows that face.
    SkillReroll(Skill, Option<u8>),
    /// Of a test, or of the block dice at these places, one to a bit.
    FreeReroll(u8),
    Pick(u8),
    Use(Skill),
    BreakTackle,
    DivingTackle,
}

pub type Moves = Vec<(Move, Onward<Setup>)>;

impl State {
    pub fn at(&self, moment: Moment) -> Onward<Setup> {
        (Gain::default(), Self { moment, ..self.clone() })
    }

    /// A state in which nothing is left to spend or choose.
    pub fn halted(step: u8) -> Self {
        Self { step, ..Self::default() }
    }
}

impl Activation {
    /// The activation once `skill` has rerolled a die; `None` if it works once, and has been used.
    pub fn after_using(mut self, skill: Skill) -> Option<Self> {
        let is_used = match skill {
            Skill::Dodge => &mut self.used_dodge,
            Skill::SureFeet => &mut self.used_sure_feet,
            Skill::Pro => &mut self.used_pro,
            _ => return Some(self),
        };
        if std::mem::replace(is_used, true) { None } else { Some(self) }
    }
}
