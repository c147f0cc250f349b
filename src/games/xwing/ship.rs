//! One side of an attack, as its words describe it.

use super::Edition;
use super::abilities::{ABILITIES, Token};
use super::dice::{Die, Rolled, Shown, set};
use super::words::ShipWord;
use crate::line::{Cause, Item, Once, Refusal};
use crate::play::Pool;
use crate::report::number::{counted, listed};

pub const MOST_DICE: u8 = 12;
pub const MOST_TOKENS: u8 = 12;

#[derive(Debug, Default)]
pub struct Ship {
    pub dice: Option<u8>,
    pub shown: Pool,
    /// A count of each token.
    pub tokens: [u8; 5],
    /// Places in the table of abilities.
    pub abilities: Vec<usize>,
    /// The dice and whether they are ordnance, if it fires a special weapon.
    pub weapon: Option<(u8, bool)>,
    pub range: Option<u8>,
    pub is_obstructed: bool,
    pub is_same_ship: bool,
    pub bullseye: Option<bool>,
    pub out_of_arc: Option<bool>,
    pub primary: Option<u8>,
    pub reinforce: u8,
    pub strain: u8,
    pub shields: u8,
    pub hull: Option<u8>,
    pub skill: Option<u8>,
}

/// Adds the item's count to `total`, which may not pass `most`.
fn raise(total: &mut u8, more: i64, most: u8, item: &Item<ShipWord>) -> Result<(), Refusal> {
    *total = item.within(i64::from(*total) + more, 0..=most)?;
    Ok(())
}

impl Ship {
    pub fn read(items: &[Item<ShipWord>], die: Die, edition: Edition) -> Result<Self, Refusal> {
        let (mut ship, mut shown_count) = (Self::default(), 0);
        let [mut dice, mut range, mut primary, mut shields, mut hull, mut skill] = std::array::from_fn(|_| Once::new());
        let (mut bullseye, mut out_of_arc, mut weapon) = (Once::new(), Once::new(), Once::new());
        for item in items {
            let number = item.numbers().next().unwrap_or(1);
            match item.meaning {
                ShipWord::Dice => dice.set(item.within(number, 0..=MOST_DICE)?, item)?,
                ShipWord::Shown => {
                    let faces = item.terms::<Shown>().chain(item.terms().map(|Rolled(shown)| shown));
                    for (shown, count) in faces.zip(item.numbers().chain(std::iter::repeat(1))) {
                        let face = die.face(shown).ok_or_else(|| {
                            item.refuse(
                                Cause::Impossible,
                                "is a result of the other side's dice.",
                                "Move it across `vs`.",
                            )
                        })?;
                        raise(&mut shown_count, count, MOST_DICE, item)?;
                        ship.shown = ship.shown.with(face, count as u8);
                    }
                }
                ShipWord::Token => match item.term().unwrap_or(Token::Focus) {
                    Token::Calculate | Token::Force if edition == Edition::First => {
                        return Err(item.refuse(
                            Cause::Impossible,
                            "is not in the first edition.",
                            "Remove it, or use `xwing 2e`.",
                        ));
                    }
                    Token::Lock if die == Die::Defence => {
                        return Err(item.refuse(Cause::Impossible, "rerolls attack dice only.", "Put it before `vs`."));
                    }
                    token => raise(&mut ship.tokens[token as usize], number, MOST_TOKENS, item)?,
                },
                ShipWord::Ability(place) if ship.abilities.contains(&place) => {
                    return Err(item.refuse(Cause::Impossible, "is there twice, and does not stack.", "Keep one."));
                }
                ShipWord::Ability(place) => {
                    ABILITIES[place].weapon(edition).map_or(Ok(()), |fired| weapon.set(fired, item))?;
                    ship.abilities.push(place);
                }
                ShipWord::Range => range.set(item.within(number, u8::from(edition == Edition::First)..=3)?, item)?,
                ShipWord::Obstructed => ship.is_obstructed = true,
                ShipWord::SameShip => ship.is_same_ship = true,
                ShipWord::Bullseye(holds) => bullseye.set(holds, item)?,
                ShipWord::OutOfArc(holds) => out_of_arc.set(holds, item)?,
                ShipWord::Primary => primary.set(item.within(number, 0..=MOST_DICE)?, item)?,
                ShipWord::Reinforce => raise(&mut ship.reinforce, number, MOST_TOKENS, item)?,
                ShipWord::Strain => raise(&mut ship.strain, number, MOST_TOKENS, item)?,
                ShipWord::Shields => shields.set(item.within(number, 0..=100)?, item)?,
                ShipWord::Hull => hull.set(item.within(number, 1..=100)?, item)?,
                ShipWord::Skill => skill.set(item.within(number, 0..=12)?, item)?,
            }
        }
        let [dice, range, primary, shields, hull, skill] =
            [dice, range, primary, shields, hull, skill].map(|once| once.get());
        let (bullseye, out_of_arc, shields) = (bullseye.get(), out_of_arc.get(), shields.unwrap_or(0));
        Ok(Self { dice, range, primary, shields, hull, skill, bullseye, out_of_arc, weapon: weapon.get(), ..ship })
    }

    pub fn has_rolled(&self) -> bool {
        self.shown != Pool::default()
    }

    /// "2 hits and 1 blank".
    pub fn shown_words(&self) -> String {
        listed(self.shown.iter().map(|(face, count)| set().counted(face, count)))
    }

    /// Its tokens, abilities, shields and hull.
    pub fn belongings(&self) -> Vec<String> {
        let tokens = Token::EACH.map(|token| (self.tokens[token as usize], token.name()));
        let tokens = tokens.into_iter().chain([(self.reinforce, "reinforce"), (self.strain, "strain")]);
        let tokens = tokens.filter(|(count, _)| *count > 0);
        let mut parts: Vec<String> =
            tokens.map(|(count, name)| if count == 1 { name.to_owned() } else { format!("{count} {name}") }).collect();
        parts.extend(self.abilities.iter().map(|&place| ABILITIES[place].name.to_owned()));
        parts.extend((self.hull.is_some() || self.shields > 0).then(|| counted(self.shields, "shield", "shields")));
        parts.extend(self.hull.map(|hull| format!("{hull} hull")));
        parts
    }
}
