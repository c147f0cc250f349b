//! The skills and the block die, and what a turn can come to.

use crate::line::Term;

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
}

/// Each skill's name, spellings and help, in the order of [`Skill`].
pub const SKILLS: [(Skill, &str, &str, &str); 16] = [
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
];

/// A kind of d6 test: its name, and the skill that rerolls it.
#[derive(Clone, Copy, PartialEq)]
pub struct Test(pub &'static str, pub Option<Skill>);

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
}

/// From `Push` on, these befall the target of the last block.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Event {
    Success,
    Turnover,
    Push,
    Down,
    Break,
    Removal,
    Casualty,
}
