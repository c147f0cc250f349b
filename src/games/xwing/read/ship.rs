//! One side of an attack, as its words describe it.

use super::general::Extras;
use crate::engine::pool::Pool;
use crate::games::xwing::data::abilities::{ABILITIES, Edition, MOST_DICE, MOST_TOKENS, ShipToken};
use crate::games::xwing::data::dice::{Colour, Rolled, Shown};
use crate::games::xwing::data::ships::PilotCard;
use crate::games::xwing::words::ShipWord;
use crate::line::{Abilities, Cause, Given, Item, Refusal, Stat, missing};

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
    /// Of shields and hull, as far as the line says.
    pub lost: u8,
    pub skill: Option<u8>,
    pub extras: Extras,
    /// The pilot whose ship gave it its dice.
    pub pilot: Option<&'static PilotCard>,
}

/// Adds the item's count to `total`, which may not pass `most`.
fn raise(total: &mut u8, more: i64, most: u8, item: &Item<ShipWord>) -> Result<(), Refusal> {
    *total = item.within(i64::from(*total) + more, 0..=most)?;
    Ok(())
}

impl Ship {
    pub fn read(items: &[Item<ShipWord>], die: Colour, edition: Edition) -> Result<Self, Refusal> {
        let (mut ship, mut shown_count, mut abilities) = (Self::default(), 0, Abilities::default());
        let [mut dice, mut range, mut primary, mut shields, mut hull, mut skill] =
            std::array::from_fn(|_| Stat::default());
        let (mut bullseye, mut out_of_arc, mut weapon) = (Stat::default(), Stat::default(), Stat::default());
        for (place, item) in items.iter().enumerate() {
            let number = item.numbers().next().unwrap_or(1);
            let is_said_again = place + 1 == items.len() && place > 0 && items[place - 1].meaning != ShipWord::Dice;
            match item.meaning {
                // `3 dice and 3 dice` is two attacks, but `3 dice, focus, 3 dice` is one.
                ShipWord::Dice if let (Colour::Attack, Some(earlier), false) = (die, dice.given(), is_said_again) => {
                    return Err(Given::by(item, ()).conflict(earlier));
                }
                ShipWord::Dice => dice.give_number(item, 0..=MOST_DICE)?,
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
                ShipWord::Token => match item.term().unwrap_or(ShipToken::Focus) {
                    ShipToken::Calculate | ShipToken::Force if edition == Edition::First => {
                        return Err(item.refuse(
                            Cause::Impossible,
                            "is not in the first edition.",
                            "Remove it, or use `xwing 2e`.",
                        ));
                    }
                    ShipToken::Lock if die == Colour::Defence => {
                        return Err(item.refuse(Cause::Impossible, "rerolls attack dice only.", "Put it before `vs`."));
                    }
                    token => raise(&mut ship.tokens[token as usize], number, MOST_TOKENS, item)?,
                },
                ShipWord::Ability(place) => {
                    abilities.add(item, place)?;
                    if let Some(fired) = ABILITIES[place].weapon(edition) {
                        weapon.give(item, (place, fired))?;
                    }
                }
                ShipWord::Range => range.give_number(item, u8::from(edition == Edition::First)..=3)?,
                ShipWord::Obstructed => ship.is_obstructed = true,
                ShipWord::SameShip => ship.is_same_ship = true,
                ShipWord::Bullseye(holds) => bullseye.give(item, holds)?,
                ShipWord::OutOfArc(holds) => out_of_arc.give(item, holds)?,
                ShipWord::Primary => primary.give_number(item, 0..=MOST_DICE)?,
                ShipWord::Reinforce => raise(&mut ship.reinforce, number, MOST_TOKENS, item)?,
                ShipWord::Strain => raise(&mut ship.strain, number, MOST_TOKENS, item)?,
                ShipWord::Shields => shields.give_number(item, 0..=100)?,
                ShipWord::Hull => hull.give_number(item, 1..=100)?,
                ShipWord::Skill => skill.give_number(item, 0..=12)?,
                ShipWord::General(word) => ship.extras.add(word, item, die)?,
            }
        }
        for word in [ShipWord::Shields, ShipWord::Hull] {
            ship.lost += items.iter().find(|item| item.meaning == word).map_or(Ok(0), Item::lost_of_full)?;
        }
        let [dice, range, primary, shields, hull, skill] =
            [dice, range, primary, shields, hull, skill].map(|stat| stat.get());
        let (bullseye, out_of_arc) = (bullseye.get(), out_of_arc.get());
        let (weapon, abilities) = (weapon.get().map(|(_, fired)| fired), abilities.values().collect());
        let dice = dice.or(primary.filter(|_| weapon.is_none() && !ship.has_rolled()));
        ship = Self { dice, range, primary, hull, skill, bullseye, out_of_arc, weapon, abilities, ..ship };

        let pilots: Vec<_> = ship.abilities.iter().filter_map(|&place| PilotCard::of(ABILITIES[place])).collect();
        let says_force = items.iter().any(|item| item.term() == Some(ShipToken::Force));
        if !says_force && edition == Edition::Second && !ship.is_same_ship {
            ship.tokens[ShipToken::Force as usize] = pilots.iter().map(|pilot| pilot.force).max().unwrap_or(0);
        }
        if ship.dice.is_none() && weapon.is_none() && !ship.has_rolled() {
            match pilots[..] {
                [] => {}
                [pilot] => ship.take_numbers_of(pilot, die),
                _ => {
                    return Err(missing(
                        items[0].span,
                        "A ship with two pilots' abilities",
                        "dice of its own",
                        "3 dice",
                    ));
                }
            }
        }
        ship.shields = shields.unwrap_or(ship.shields);
        // With nothing to add to, `+1 die` is the dice.
        let has_dice = ship.dice.is_some() || weapon.is_some() || (die == Colour::Defence && ship.has_rolled());
        let more = &mut ship.extras.more_dice[die as usize];
        if !has_dice && *more > 0 {
            ship.dice = Some(std::mem::take(more) as u8);
        }
        Ok(ship)
    }

    fn take_numbers_of(&mut self, pilot: &'static PilotCard, die: Colour) {
        let card = &pilot.ship;
        self.pilot = Some(pilot);
        match die {
            Colour::Attack => self.dice = card.attack,
            Colour::Defence => {
                (self.dice, self.shields, self.hull) =
                    (Some(card.agility), card.shields, self.hull.or(Some(card.hull)));
            }
        }
    }

    pub fn has_rolled(&self) -> bool {
        self.shown != Pool::default()
    }
}
