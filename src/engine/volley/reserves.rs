//! What each side can use once in a whole line.

use crate::report::Side;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Once {
    /// The attacker rerolls any one die.
    SingleReroll,
    /// A die whose face is known takes the place of one that is about to be rolled to hit, to wound or for damage.
    AttackerDie,
    /// The defender rerolls one save.
    SaveReroll,
    /// The same, kept until the other is spent.
    LastSaveReroll,
    /// A die whose face is known takes the place of a save.
    DefenderDie,
    /// The first failed save does no damage. There is no choice in it.
    FirstFailedSave,
    /// One failed save does no damage.
    FailedSave,
    /// One attack does no damage, whether or not it allows a save.
    Attack,
}

impl Once {
    pub fn side(self) -> Side {
        if matches!(self, Self::SingleReroll | Self::AttackerDie) { Side::Attacker } else { Side::Defender }
    }

    pub fn is_reroll(self) -> bool {
        matches!(self, Self::SingleReroll | Self::SaveReroll | Self::LastSaveReroll)
    }

    pub fn is_die(self) -> bool {
        matches!(self, Self::AttackerDie | Self::DefenderDie)
    }
}

/// One such thing, as a line gives it.
#[derive(Clone, PartialEq)]
pub struct Reserve {
    pub once: Once,
    /// As it is typed.
    pub word: String,
    /// What it shows, if it is a die.
    pub face: Option<u32>,
}

/// Those that are still to be used.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Unspent(u8);

impl Unspent {
    pub fn all(reserves: &[Reserve]) -> Self {
        Self(reserves.iter().fold(0, |set, reserve| set | 1 << reserve.once as u8))
    }

    pub fn has(self, once: Once) -> bool {
        self.0 & 1 << once as u8 != 0
    }

    pub fn without(self, once: Once) -> Self {
        Self(self.0 & !(1 << once as u8))
    }

    /// Those left after a reroll.
    pub fn after(self, spender: Spender) -> Self {
        match spender {
            Spender::Once(once) => self.without(once),
            Spender::Weapon => self,
        }
    }
}

/// What is spent on a die.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Spender {
    Once(Once),
    /// The reroll that a weapon has of its own.
    Weapon,
}

impl Spender {
    pub const SINGLE_REROLL: Self = Self::Once(Once::SingleReroll);

    /// What would pay for the reroll of a damage die, if anything.
    pub fn of_damage(has_own_reroll: bool, unspent: Unspent) -> Option<Self> {
        if has_own_reroll { Some(Self::Weapon) } else { unspent.has(Once::SingleReroll).then_some(Self::SINGLE_REROLL) }
    }

    pub fn side(self) -> Side {
        match self {
            Self::Once(once) => once.side(),
            Self::Weapon => Side::Attacker,
        }
    }
}
