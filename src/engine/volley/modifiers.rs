//! Words such as `+1 to hit`, on either side of `vs`.

use crate::line::{Item, Refusal, Row, word};

/// A roll or a characteristic that a modifier changes.
#[derive(Clone, Copy, PartialEq)]
pub enum Characteristic {
    Attacks,
    Skill,
    Hit,
    Strength,
    Toughness,
    Wound,
    Ap,
    Save,
    Damage,
}

impl Characteristic {
    /// The word for `+N` or `-N` to this characteristic, by the sign of `direction`. `{}` in `names` marks where
    /// the modifier stands.
    pub fn modifier<M>(self, direction: i32, meaning: fn(Self, i32) -> M, help: &str) -> Row<M> {
        let names = match self {
            Self::Attacks => "{} attack~attacks; {} A",
            Self::Skill => "{} skill; {} [to] BS|WS",
            Self::Hit => "{} to hit [roll]; {} hit",
            Self::Strength => "{} strength; {} S|str|to_strength",
            Self::Toughness => "{} toughness; {} T|to_toughness",
            Self::Wound => "{} to wound [roll]; {} wound",
            Self::Ap => "{} AP; {} to AP",
            Self::Save => "{} to save; {} save|sv",
            Self::Damage => "{} damage; {} dmg|D|to_damage",
        };
        let sign = if direction < 0 { "-{n=1}" } else { "+{n=1}" };
        word(meaning(self, direction), names.replace("{}", sign), help)
    }
}

/// Modifiers in the order typed. They stay apart since a rule may ignore some and keep others.
#[derive(Clone, Default)]
pub struct Modifiers(Vec<(Characteristic, i32)>);

impl Modifiers {
    pub fn add(&mut self, characteristic: Characteristic, change: i32) {
        self.0.push((characteristic, change));
    }

    /// Adds a word such as `+1 to hit`.
    pub fn add_word<M>(
        &mut self,
        item: &Item<M>,
        characteristic: Characteristic,
        direction: i32,
    ) -> Result<(), Refusal> {
        let most = if characteristic == Characteristic::Attacks { 100 } else { 10 };
        self.add(characteristic, direction * item.number(0..=most)?);
        Ok(())
    }

    pub fn each(&self, wanted: Characteristic) -> impl Iterator<Item = i32> {
        self.0.iter().filter(move |(characteristic, _)| *characteristic == wanted).map(|(_, change)| *change)
    }

    pub fn total(&self, characteristic: Characteristic) -> i32 {
        self.each(characteristic).sum()
    }
}
