//! The skills and the block die, and what a turn can come to.

use crate::line::{Demand, Term};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Skill {
    Dodge,
    SureFeet,
    SureHands,
    Catch,
    Pass,
    Pro,
    Block,
    Wrestle,
    Tackle,
    Brawler,
    Juggernaut,
    MightyBlow,
    Claws,
    IronHardSkin,
    Stunty,
    ThickSkull,
    DirtyPlayer,
    SneakyGit,
    Dauntless,
    SteadyFooting,
    StandFirm,
    Regeneration,
    Decay,
}

/// Each skill's name, spellings and help, in the order of [`Skill`].
pub const SKILLS: [(Skill, &str, &str, &str); 23] = [
    (Skill::Dodge, "Dodge", "dodge skill; dodge", "Rerolls one dodge. A target that stumbles is only pushed."),
    (Skill::SureFeet, "Sure Feet", "sure feet", "Rerolls one rush."),
    (Skill::SureHands, "Sure Hands", "sure hands", "Rerolls every pickup."),
    (Skill::Catch, "Catch", "catch skill", "Rerolls every catch."),
    (Skill::Pass, "Pass", "pass skill", "Rerolls every pass."),
    (
        Skill::Pro,
        "Pro",
        "pro",
        "Once for each player, a 3+ allows the reroll of one die. Not for catching a pass or a hand-off.",
    ),
    (Skill::Block, "Block", "block skill; block", "Stays standing on both down."),
    (Skill::Wrestle, "Wrestle", "wrestle", "May lay both players prone on both down, with no turnover."),
    (Skill::Tackle, "Tackle", "tackle", "Cancels the target's Dodge."),
    (Skill::Brawler, "Brawler", "brawler", "Rerolls one both down, except in a blitz."),
    (Skill::Juggernaut, "Juggernaut", "juggernaut", "Blitzes: both down may be a push, and cannot be wrestled."),
    (Skill::MightyBlow, "Mighty Blow", "mighty blow; mb", "+1 to armour if that breaks it, or else to injury."),
    (Skill::Claws, "Claws", "claws", "A natural 8+ breaks any armour."),
    (Skill::IronHardSkin, "Iron Hard Skin", "iron hard skin", "Cancels Claws, and every bonus to the armour roll."),
    (Skill::Stunty, "Stunty", "stunty", "Knocked out on 7 or 8, and a casualty on 9+."),
    (Skill::ThickSkull, "Thick Skull", "thick skull", "The lowest knock-out only stuns."),
    (Skill::DirtyPlayer, "Dirty Player", "dirty player; dp", "Mighty Blow for a foul."),
    (Skill::SneakyGit, "Sneaky Git", "sneaky git", "A foul's double is harmless unless armour breaks."),
    (Skill::Dauntless, "Dauntless", "dauntless", "Matches a higher ST if d6 + ST beats it. Assists come afterwards."),
    (Skill::SteadyFooting, "Steady Footing", "steady footing", "A 6 prevents a fall or a knock-down, on either side."),
    (Skill::StandFirm, "Stand Firm", "stand firm", "The target may refuse a push, except by Juggernaut."),
    (Skill::Regeneration, "Regeneration", "regeneration; regen", "A 4+ cancels a casualty, which is still a removal."),
    (Skill::Decay, "Decay", "decay", "+1 to the casualty roll."),
];

impl Skill {
    pub fn name(self) -> &'static str {
        SKILLS[self as usize].1
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum TestKind {
    Dodge,
    Rush,
    Leap,
    Pickup,
    Catch,
    Pass,
    Other,
    Trait(Trait),
}

/// A test that opens a player's activation.
#[derive(Clone, Copy, PartialEq)]
pub enum Trait {
    BoneHead,
    ReallyStupid,
    AnimalSavagery,
    UnchannelledFury,
    TakeRoot,
}

impl TestKind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Dodge => "dodge",
            Self::Rush => "rush",
            Self::Leap => "leap",
            Self::Pickup => "pickup",
            Self::Catch => "catch",
            Self::Pass => "pass",
            Self::Other => "roll",
            Self::Trait(Trait::BoneHead) => "Bone Head",
            Self::Trait(Trait::ReallyStupid) => "Really Stupid",
            Self::Trait(Trait::AnimalSavagery) => "Animal Savagery",
            Self::Trait(Trait::UnchannelledFury) => "Unchannelled Fury",
            Self::Trait(Trait::TakeRoot) => "Take Root",
        }
    }

    pub fn rerolled_by(self) -> Option<Skill> {
        match self {
            Self::Dodge => Some(Skill::Dodge),
            Self::Rush => Some(Skill::SureFeet),
            Self::Pickup => Some(Skill::SureHands),
            Self::Catch => Some(Skill::Catch),
            Self::Pass => Some(Skill::Pass),
            Self::Leap | Self::Other | Self::Trait(_) => None,
        }
    }

    /// Whether a player who fails it falls over.
    pub fn risks_fall(self) -> bool {
        matches!(self, Self::Dodge | Self::Rush | Self::Leap)
    }

    /// Whether it is rolled on entering a square.
    pub fn is_move(self) -> bool {
        self.risks_fall() || self == Self::Pickup
    }
}

impl Trait {
    /// The roll that it needs, where the line gives none.
    pub fn needs(self, blocks_or_blitzes: bool) -> u8 {
        match self {
            Self::BoneHead | Self::TakeRoot => 2,
            Self::AnimalSavagery | Self::UnchannelledFury if blocks_or_blitzes => 2,
            Self::ReallyStupid | Self::AnimalSavagery | Self::UnchannelledFury => 4,
        }
    }
}

/// The rolls that harm a player, in their order.
#[derive(Clone, Copy, PartialEq)]
pub enum HarmRoll {
    Armour,
    Injury,
    Casualty,
}

/// The least on the casualty roll's d16 for each result.
pub const CASUALTY_TABLE: [(u8, Harm); 3] = [(9, Harm::MissNextGame), (13, Harm::LastingInjury), (15, Harm::Dead)];

/// How far each face of the scatter die moves the ball, across and along the pitch.
pub const SCATTER: [(i8, i8); 8] = [(-1, 1), (0, 1), (1, 1), (-1, 0), (1, 0), (-1, -1), (0, -1), (1, -1)];

/// What Break Tackle adds at a strength.
pub fn break_tackle_at(strength: u8) -> u8 {
    strength.clamp(3, 5) - 2
}

pub const MOST_DICE: u8 = 3;

/// The faces of the block die, the attacker's worst first.
pub const SKULL: u8 = 0;
pub const BOTH_DOWN: u8 = 1;
pub const PUSH: u8 = 2;
pub const STUMBLE: u8 = 3;
pub const POW: u8 = 4;
pub const BLOCK_DIE: [(&str, u8); 6] =
    [("skull", SKULL), ("both down", BOTH_DOWN), ("push", PUSH), ("push", PUSH), ("stumble", STUMBLE), ("pow", POW)];

#[derive(Clone, Copy)]
pub struct BlockFace(pub u8);

impl Term for BlockFace {
    const SLOT: &'static str = "face";
    const ALL: &'static [(Self, &'static str)] =
        &[(Self(0), "skull"), (Self(1), "both down"), (Self(2), "push"), (Self(3), "stumble"), (Self(4), "pow")];
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Count {
    Success,
    /// 1 if there is no turnover, even though a block did less than it had to.
    TurnKept,
    RerollsSpent,
    /// 1 if the target goes down, in a line that seeks that without having it as its goal.
    KnockDown,
    /// 1 if the line ends with just so many steps done.
    EndedAfter(u8),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Event {
    Success,
    Turnover,
    SentOff,
    Befalls(Whom, Harm),
}

impl Event {
    /// Every goal of this game is one of events.
    pub fn of(demand: Demand<Count, Self>) -> Self {
        if let Demand::Event(event) = demand { event } else { Self::Success }
    }

    /// Whether it comes only of a step that fails.
    pub fn is_mishap(self) -> bool {
        matches!(self, Self::Turnover | Self::SentOff | Self::Befalls(Whom::Own, _))
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Whom {
    /// The opponent that `vs` describes.
    Target,
    /// The acting player.
    Own,
}

/// The worst comes last.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Harm {
    Push,
    Down,
    Break,
    Removal,
    Casualty,
    MissNextGame,
    LastingInjury,
    Dead,
}
