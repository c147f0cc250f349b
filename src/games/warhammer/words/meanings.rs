//! What the words of a weapon, a target and a goal mean.

use crate::engine::volley::{Characteristic, FightWord, Once, Rolls, Which};
use crate::line::{Reach, Term};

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
    MinimumDamage,
    /// The direction is 1 or -1.
    Modifier(Characteristic, i32),
    /// A bonus to wound, if the target would be wounded on this roll or a higher one.
    EasierIfNeeding(i32),
    Reroll(Rolls, Which),
    /// `reroll 1s`, which does not say of what.
    RerollOnes,
    /// One die of this weapon.
    RerollOne(Rolls),
    /// The dice of these rolls are on the table.
    Rolled(Rolls),
    CommandReroll,
    MiracleDie,
    /// Overwatch that hits on less than a 6.
    OverwatchOn,
    CriticalHits,
    /// The same, for rolls that hit anyway.
    CriticalIfHit,
    CriticalWounds,
    MoreApOnCriticals,
    Anti,
    SustainedHits,
    Blast,
    Cleave,
    Melta,
    RapidFire,
    MortalWounds,
    /// One die, with so many mortal wounds for each face.
    MortalsByRoll,
    TankShock,
    HazardousTests,
    Triggered(Effect, On),
    /// One that the game lacks, or that is not where the line names it.
    Edition,
    Flag(Flag),
    Fight(FightWord),
    /// Part of a datasheet that no die depends on.
    Inert,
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
    MortalCriticals,
    DevastatingWounds,
    TwinLinked,
    Torrent,
    AutoWound,
    HitsOnly,
    Lance,
    Heavy,
    Assault,
    Indirect,
    IgnoresCover,
    IgnoresModifiers,
    IgnoresHitModifiers,
    IgnoresWoundModifiers,
    IgnoresSkillModifiers,
    Conversion,
    Psychic,
    Precision,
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
            || matches!(self, Self::MortalsByRoll | Self::TankShock | Self::HazardousTests)
            || matches!(
                self,
                Self::CommandReroll | Self::MiracleDie | Self::Inert | Self::Flag(Flag::Psychic | Flag::Precision)
            )
    }

    /// The first edition that has this word, and how to say it in earlier ones.
    pub fn introduced(self) -> Option<(u32, &'static str)> {
        Some(match self {
            Self::SustainedHits => (10, "write `1 extra hit on 6s`"),
            Self::Flag(Flag::DevastatingWounds) => (10, "write `1 mortal wound on 6+` or `AP-4 on 6+`"),
            Self::Flag(Flag::TwinLinked) => (10, "write `reroll wounds`"),
            Self::Flag(Flag::Lance) => (10, "write `+1 to wound`"),
            Self::Reroll(_, Which::NonCriticals) => (10, "write `reroll hits` or `reroll wounds`"),
            Self::CriticalHits
            | Self::CriticalIfHit
            | Self::CriticalWounds
            | Self::MoreApOnCriticals
            | Self::Anti
            | Self::Flag(Flag::MortalCriticals | Flag::Conversion)
            | Self::Triggered(_, On::Criticals) => (10, "give the effect with its roll, as in `1 mortal wound on 5+`"),
            Self::Blast | Self::Flag(Flag::LethalHits | Flag::Indirect) => (10, "leave it out"),
            Self::TankShock | Self::HazardousTests => (10, "give the dice, as in `6x 1 mortal wound on 5+`"),
            Self::Cleave => (11, "add the attacks, as in `+2 attacks`"),
            Self::Flag(Flag::PlungingFire) => (11, "give its effect, as in `+1 AP`"),
            _ => return None,
        })
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum TargetWord {
    Toughness,
    Save,
    NoSave,
    Invulnerable,
    RangedInvulnerable,
    MeleeInvulnerable,
    FeelNoPain,
    MortalFeelNoPain,
    PsychicFeelNoPain,
    Wounds,
    Models,
    WoundsLeft,
    WoundsLost,
    Cover,
    Stealth,
    /// The direction is 1 or -1.
    Modifier(Characteristic, i32),
    /// A penalty to the wound rolls of weapons whose Strength is above its Toughness.
    HarderIfStronger,
    /// Lower natural rolls to hit, or to wound, fail.
    LowestRoll(Characteristic),
    HalfDamage,
    SetDamage,
    RerollSaves(Which),
    /// What the defender can use once in the line.
    Once(Once),
    RolledSaves,
    /// That defence, for as long as the word's tie holds.
    Tied(&'static Self),
    /// That defence of a whole unit's, for the models of one profile.
    Own(&'static Self),
    Keyword,
    Plus,
    LedBy,
    /// In a fight, a word of the weapons' table.
    OfWeapon,
    /// Part of a datasheet that no die depends on.
    Inert,
}

impl TargetWord {
    pub fn reach(&self) -> Reach {
        match self {
            Self::Tied(defence) => defence.reach(),
            Self::Plus | Self::LedBy => Reach::Divider,
            Self::Toughness | Self::Wounds | Self::Save | Self::NoSave | Self::Own(_) => Reach::Profile,
            Self::Invulnerable | Self::RangedInvulnerable | Self::MeleeInvulnerable => Reach::EveryModel,
            Self::FeelNoPain | Self::MortalFeelNoPain | Self::PsychicFeelNoPain => Reach::EveryModel,
            Self::Models | Self::WoundsLeft | Self::WoundsLost => Reach::FirstProfile,
            _ => Reach::Unit,
        }
    }
}

/// A unit keyword that an ability can be limited to, by its place in [`KEYWORDS`].
#[derive(Clone, Copy, PartialEq)]
pub struct Keyword(usize);

const KEYWORDS: [&str; 17] = [
    "infantry",
    "vehicle",
    "monster",
    "character",
    "fly",
    "psyker",
    "mounted",
    "beast",
    "swarm",
    "walker",
    "titanic",
    "aircraft",
    "daemon",
    "chaos",
    "imperium",
    "tyranids",
    "xenos",
];

impl Keyword {
    pub fn name(self) -> &'static str {
        KEYWORDS[self.0]
    }

    pub fn is_large(self) -> bool {
        ["vehicle", "monster"].contains(&self.name())
    }
}

impl Term for Keyword {
    const SLOT: &'static str = "keyword";
    const ALL: &'static [(Self, &'static str)] = &{
        let mut all = [(Self(0), ""); KEYWORDS.len()];
        let mut place = 0;
        while place < all.len() {
            all[place] = (Self(place), KEYWORDS[place]);
            place += 1;
        }
        all
    };
}
