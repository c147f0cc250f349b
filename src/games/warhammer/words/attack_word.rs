//! What the words of a weapon mean.

use super::{Stat, Which};

#[derive(Clone, Copy, PartialEq)]
pub enum AttackWord {
    Attacks,
    Hit,
    BallisticSkill,
    WeaponSkill,
    Wound,
    Strength,
    Ap,
    Damage,
    /// `D2` or `D6+2`, which only its numbers tell from a die.
    BareDamage,
    /// The direction is 1 or -1.
    Modifier(Stat, i32),
    Reroll(Rolls, Which),
    /// `reroll 1s`, which does not say of what.
    RerollOnes,
    RerollSingle,
    CommandReroll,
    CriticalHits,
    CriticalWounds,
    SustainedHits,
    Blast,
    Cleave,
    Melta,
    RapidFire,
    MortalWounds,
    Triggered(Effect, On),
    /// One that the game lacks, or that is not where the line names it.
    Edition,
    Flag(Flag),
    /// Part of a datasheet that no die depends on.
    Inert,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Rolls {
    Attacks,
    Hits,
    Wounds,
    HitsAndWounds,
    Damage,
}

/// What a high roll sets off.
#[derive(Clone, Copy, PartialEq)]
pub enum Effect {
    ExtraHits,
    MortalWounds,
    Ap,
}

/// How a trigger is worded.
#[derive(Clone, Copy, PartialEq)]
pub enum On {
    Criticals,
    /// `on 6s`.
    Natural,
    /// `on 6+`.
    Roll,
}

/// An ability or a circumstance that has no number.
#[derive(Clone, Copy, PartialEq)]
pub enum Flag {
    LethalHits,
    DevastatingWounds,
    TwinLinked,
    Torrent,
    Lance,
    Heavy,
    Assault,
    Indirect,
    IgnoresCover,
    Psychic,
    PlungingFire,
    Overwatch,
    Melee,
    HalfRange,
    LongRange,
    Stationary,
    Moved,
    Advanced,
    Charged,
    DidNotCharge,
    Spotted,
    Visible,
}

impl AttackWord {
    /// Whether the word can describe mortal wounds that come from no attack.
    pub fn needs_no_weapon(self) -> bool {
        matches!(self, Self::MortalWounds | Self::Triggered(Effect::MortalWounds, On::Natural | On::Roll))
            || matches!(self, Self::CommandReroll | Self::Inert | Self::Flag(Flag::Psychic))
    }

    /// The first edition that has this word, and how to say it in earlier ones.
    pub fn introduced(self) -> Option<(u32, &'static str)> {
        Some(match self {
            Self::SustainedHits => (10, "write `1 extra hit on 6s`"),
            Self::Flag(Flag::DevastatingWounds) => (10, "write `1 mortal wound on 6+` or `AP-4 on 6+`"),
            Self::Flag(Flag::TwinLinked) => (10, "write `reroll wounds`"),
            Self::Flag(Flag::Lance) => (10, "write `+1 to wound`"),
            Self::Reroll(_, Which::NonCriticals) => (10, "write `reroll hits` or `reroll wounds`"),
            Self::CriticalHits | Self::CriticalWounds | Self::Triggered(_, On::Criticals) => {
                (10, "give the effect with its roll, as in `1 mortal wound on 5+`")
            }
            Self::Blast | Self::Flag(Flag::LethalHits | Flag::Indirect) => (10, "leave it out"),
            Self::Cleave => (11, "add the attacks, as in `+2 attacks`"),
            Self::Flag(Flag::PlungingFire) => (11, "give its effect, as in `+1 AP`"),
            _ => return None,
        })
    }
}
