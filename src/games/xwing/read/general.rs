//! The words for a card that is not listed.
//!
//! An effect that can only help one side is that side's wherever it stands. So `cancel 1 hit` is always the
//! defender's: before `vs` against that attack, and after it against every one.

use crate::engine::DamageLimits;
use crate::engine::pool::ANY;
use crate::games::xwing::data::abilities::{MOST_DICE, Moment, Price};
use crate::games::xwing::data::dice::{Colour, EVERY_SYMBOL, Op, Shown, Symbol, lasting};
use crate::games::xwing::rules::{Effect, Source};
use crate::games::xwing::words::{General, ShipWord};
use crate::line::{Cause, Item, Refusal};

const MOST_WORDS: usize = 8;
const MOST_ADDED: u8 = 6;

/// What one side's general words come to.
#[derive(Debug, Default)]
pub struct Extras {
    /// By colour.
    pub more_dice: [i8; 2],
    pub effects: Vec<Effect>,
    pub limits: DamageLimits,
    pub spelled: Vec<String>,
}

impl Extras {
    /// `own` is the colour that this side rolls.
    pub fn add(&mut self, word: General, item: &Item<ShipWord>, own: Colour) -> Result<(), Refusal> {
        if self.spelled.len() == MOST_WORDS {
            return Err(item.refuse(
                Cause::PastLimit,
                "is one too many.",
                format!("Use at most {MOST_WORDS} such words."),
            ));
        }
        self.spelled.push(item.spelled.clone());
        let count = || item.number(1..=MOST_DICE);
        let (moment, op) = match word {
            General::MoreDice(die) => return self.add_dice(die, count()?.into(), item),
            General::FewerDice(die) => return self.add_dice(die, -i64::from(count()?), item),
            General::MinimumDamage => return self.limits.raise(item),
            General::MaximumDamage => return self.limits.lower(item),
            General::Reroll(die) => reroll(item, die, own, count()?)?,
            General::RerollAny => reroll(item, own, own, ANY)?,
            General::Change => change(item, own, count()?)?,
            General::ChangeAll => change(item, own, ANY)?,
            General::Add => {
                let symbol = item.term().unwrap_or(Symbol::Blank);
                let die = colour_of(item, &[symbol])?.unwrap_or(own);
                (Moment::modifying(die, true), Op::Add(item.number(1..=MOST_ADDED)?, symbol))
            }
            General::Cancel => {
                let symbols = lasting(&Vec::from_iter(item.terms()));
                let moment = match colour_of(item, symbols)? {
                    Some(Colour::Attack) => Moment::Blocking,
                    Some(Colour::Defence) => Moment::AfterDefence,
                    None => {
                        return Err(item.refuse(
                            Cause::Impossible,
                            "changes nothing.",
                            "Cancel a hit, a crit or an evade.",
                        ));
                    }
                };
                (moment, Op::Cancel(count()?, symbols))
            }
        };
        let (source, owner) = (Source::Word(item.spelled.clone()), moment.side());
        self.effects.push(Effect { source, owner, moment, price: Price::Free, ops: vec![op], finish: None });
        Ok(())
    }

    fn add_dice(&mut self, die: Colour, more: i64, item: &Item<ShipWord>) -> Result<(), Refusal> {
        let (total, most) = (&mut self.more_dice[die as usize], MOST_DICE as i8);
        *total = item.within(i64::from(*total) + more, -most..=most)?;
        Ok(())
    }
}

/// The only die that has all of `symbols`; `None` if both have.
fn colour_of(item: &Item<ShipWord>, symbols: &[Symbol]) -> Result<Option<Colour>, Refusal> {
    let has_all = |die: Colour| symbols.iter().all(|&symbol| die.face(Shown { symbol, is_rerolled: false }).is_some());
    match (has_all(Colour::Attack), has_all(Colour::Defence)) {
        (true, true) => Ok(None),
        (true, false) => Ok(Some(Colour::Attack)),
        (false, true) => Ok(Some(Colour::Defence)),
        (false, false) => {
            let fix = "Hits and crits are on attack dice, and evades on defence dice.";
            Err(item.refuse(Cause::Impossible, "mixes the results of both dice.", fix))
        }
    }
}

fn reroll(item: &Item<ShipWord>, die: Colour, own: Colour, most: u8) -> Result<(Moment, Op), Refusal> {
    let symbols: Vec<Symbol> = item.terms().map(|Shown { symbol, .. }| symbol).collect();
    let die = colour_of(item, &symbols)?.unwrap_or(die);
    let symbols = if symbols.is_empty() { EVERY_SYMBOL } else { lasting(&symbols) };
    Ok((Moment::modifying(die, die == own), Op::Reroll(most, symbols)))
}

fn change(item: &Item<ShipWord>, own: Colour, most: u8) -> Result<(Moment, Op), Refusal> {
    let mut symbols: Vec<Symbol> = item.terms().collect();
    let die = colour_of(item, &symbols)?;
    let to = symbols.pop().unwrap_or(Symbol::Blank);
    let from = if symbols.is_empty() { EVERY_SYMBOL } else { lasting(&symbols) };
    // Symbols are listed best first.
    let improves = from.iter().any(|&old| old as u8 > to as u8);
    let other = if own == Colour::Attack { Colour::Defence } else { Colour::Attack };
    let die = die.unwrap_or(if improves { own } else { other });
    Ok((Moment::modifying(die, improves), Op::Turn(most, from, to)))
}
