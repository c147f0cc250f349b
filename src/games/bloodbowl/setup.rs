//! A turn as the rules see it.

use std::collections::BTreeSet;

use smallvec::SmallVec;

use super::data::{Count, Event, Harm, HarmRoll, Skill, TestKind, Whom};
use crate::engine::Cosmetic;
use crate::line::Goal;

/// Block dice, worst first.
pub type Faces = SmallVec<[u8; 3]>;

#[derive(Clone, PartialEq)]
pub struct Setup {
    pub steps: Vec<Step>,
    pub rerolls: u8,
    pub rolled: Option<Rolled>,
    pub goal: Goal<Count, Event>,
    /// Whether it ends in a block and was given no goal. Of the safe results, play then takes the knock-down.
    pub seeks_knock_down: bool,
}

/// The first step's dice, as they have fallen.
#[derive(Clone, PartialEq)]
pub enum Rolled {
    Failed,
    Die(u8),
    Block { faces: Faces, is_dauntless: bool },
}

/// One step of a turn, with only the skills that can matter in it.
#[derive(Clone, PartialEq)]
pub struct Step {
    pub action: Action,
    pub is_new_player: bool,
    pub skills: BTreeSet<Skill>,
    pub loner: Option<u8>,
    /// How many of the action's own dice may be rerolled for nothing.
    pub free_rerolls: u8,
    /// Whether its target is the one that `vs` describes and the goal is about.
    pub has_target: bool,
    pub target: Victim,
    /// The acting player, should they fall.
    pub own: Victim,
}

#[derive(Clone, PartialEq)]
pub enum Action {
    Test(Test),
    Block(Block),
    Foul { assists: u8, target_assists: u8 },
    Stab,
    StartAt(HarmRoll),
}

#[derive(Clone, PartialEq)]
pub struct Test {
    pub kind: TestKind,
    /// With its modifiers, so perhaps 1 or above 6.
    pub needed: u8,
    /// What Break Tackle would add; 0 without it.
    pub break_tackle: u8,
    pub is_from_diving_tackle: bool,
    /// The highest die that fails whatever else is so.
    pub fumble: u8,
    pub may_scatter: bool,
    /// The roll that intercepts it if it is accurate.
    pub intercept: Option<u8>,
}

#[derive(Clone, PartialEq)]
pub struct Block {
    pub dice: BlockDice,
    pub frenzy: Option<BlockDice>,
    pub needs: Option<Harm>,
    pub changes: Vec<Change>,
    /// The attacker's and the target's, where they gave the dice.
    pub strengths: Cosmetic<Option<[Strength; 2]>>,
}

/// Below zero, the defender picks.
#[derive(Clone, Copy, PartialEq)]
pub struct BlockDice {
    pub usual: i8,
    pub dauntless: Option<Dauntless>,
}

/// The roll that Dauntless needs, and the block dice that it brings.
#[derive(Clone, Copy, PartialEq)]
pub struct Dauntless {
    pub needed: u8,
    pub dice: i8,
}

#[derive(Clone, Copy)]
pub struct Strength {
    pub own: u8,
    pub assists: u8,
}

/// Up to `most` block dice of one face become another.
#[derive(Clone, Copy, PartialEq)]
pub struct Change {
    pub most: u8,
    pub from: u8,
    pub to: u8,
}

/// A player who may be knocked down and hurt. With no armour, a knock-down brings no roll.
#[derive(Clone, Default, PartialEq)]
pub struct Victim {
    pub armour: Option<u8>,
    pub skills: BTreeSet<Skill>,
    pub armour_bonus: u8,
    pub armour_penalty: u8,
    pub to_injury: i8,
    /// Whether a casualty goes on to the d16.
    pub rolls_casualty: bool,
    /// Whether Iron Hard Skin has cancelled something, which has then been left out.
    pub has_cancelled: Cosmetic<bool>,
}

impl Setup {
    /// Whether the goal is a mishap, which nobody plays for.
    pub fn asks_of_mishap(&self) -> bool {
        self.goal.demands().iter().any(|&demand| Event::of(demand).is_mishap())
    }

    /// Whether the line is only rolls against the target, none of which can fail.
    pub fn is_sure(&self) -> bool {
        self.steps.iter().all(|step| matches!(step.action, Action::Stab | Action::StartAt(_)))
    }
}

impl Step {
    pub fn has(&self, skill: Skill) -> bool {
        self.skills.contains(&skill)
    }

    pub fn victim(&self, whom: Whom) -> &Victim {
        match whom {
            Whom::Target => &self.target,
            Whom::Own => &self.own,
        }
    }

    pub fn test(&self) -> Option<&Test> {
        if let Action::Test(test) = &self.action { Some(test) } else { None }
    }

    pub fn block(&self) -> Option<&Block> {
        if let Action::Block(block) = &self.action { Some(block) } else { None }
    }

    pub fn is(&self, kind: TestKind) -> bool {
        self.test().is_some_and(|test| test.kind == kind)
    }

    pub fn is_foul(&self) -> bool {
        matches!(self.action, Action::Foul { .. })
    }

    pub fn is_move(&self) -> bool {
        self.test().is_some_and(|test| test.kind.is_move())
    }

    /// Nothing is known of a `roll`, so it is taken for part of a move.
    pub fn is_stopped_by_roots(&self) -> bool {
        self.is_move() || self.is(TestKind::Other)
    }

    pub fn can_be_rerolled(&self) -> bool {
        matches!(self.action, Action::Test(_) | Action::Block(_))
    }
}

impl Test {
    pub fn plain(kind: TestKind, needed: u8) -> Self {
        Self {
            kind,
            needed,
            break_tackle: 0,
            is_from_diving_tackle: false,
            fumble: 1,
            may_scatter: false,
            intercept: None,
        }
    }
}

impl BlockDice {
    pub fn given(dice: i8) -> Self {
        Self { usual: dice, dauntless: None }
    }
}

impl Victim {
    pub fn has(&self, skill: Skill) -> bool {
        self.skills.contains(&skill)
    }
}

/// The least die that passes a test of `needed`: a 1 always fails, and a 6 always passes.
pub fn least_die(needed: u8) -> u8 {
    needed.clamp(2, 6)
}
