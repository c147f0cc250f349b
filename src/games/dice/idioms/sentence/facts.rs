//! What a sentence says about its roll, apart from its dice and its question.

use super::systems::System;
use super::values::Values;
use crate::engine::sums::End;
use crate::line::Token;

#[derive(Debug, Clone, PartialEq)]
pub enum Fact {
    System(&'static System),
    Keep(End, i64),
    Drop(End, i64),
    /// So many d20s are rolled, and one is kept.
    Advantage(End, i64),
    Reroll(Reroll),
    /// On these faces, or else on the highest.
    Explode(Option<Values>),
    Wild,
    /// Call of Cthulhu's further tens dice, of which one is kept.
    TensDice(End, i64),
    /// A d4 is added, or taken off.
    Blessing {
        is_taken_off: bool,
    },
    Product,
    /// Notation for what is done to the whole roll, which `@` stands for.
    Whole(String),
    /// What makes a die a success.
    Test(Values),
    /// The same, for a die with so many sides if the line has none: `a 2 in 6 chance`.
    Share(Values, i64),
    /// The successes are rolled again, for this test.
    Stage(Values),
    /// The line says how many rolls there are in all.
    Stages(i64),
    CountsDouble(i64),
    OnesCancel,
    Tries(i64),
    Target(Target, i64),
    /// Its number may be a range.
    ArmourClass(Token),
    Attacks(i64),
    /// Some word holds for one attack only.
    OneAttack,
    CriticalFrom(i64),
    NoCriticals,
    /// With whether a better one will do.
    Grade(Grade, bool),
    /// Whether the piece's subject wins them.
    Ties {
        are_won: bool,
    },
    /// `Ties go to` whoever is named next.
    TiesToNext,
    /// It may mean several things, and so its line is not read.
    InDoubt,
    /// It only says what holds anyway.
    Idle,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Reroll {
    /// Once, or until none shows.
    Faces(Values, bool),
    Misses,
    Successes,
    /// In the manual's words, after `reroll`.
    Chosen(String),
    /// So many, with no word of which dice.
    Unsaid(i64),
    Never,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Target {
    /// A total to reach.
    Total,
    /// The same, on a d20 if the line has no dice.
    Class,
    HitPoints,
    /// For the total, for each die or for the successes, as the dice suggest.
    Difficulty,
    /// A number to roll under.
    Skill,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Grade {
    Partial,
    Full,
    Hard,
    Extreme,
    Raise,
    Glitch,
}
