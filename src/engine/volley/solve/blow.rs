//! The damage that one unsaved attack or mortal wound gets through the ward.

use crate::engine::volley::damage::Damage;
use crate::engine::volley::piles::Pile;
use crate::engine::volley::reroll::Reroll;
use crate::engine::volley::stages::Volley;
use crate::exact::{Budget, Dist, Exhausted};

/// `pile` is a harmful one.
pub fn of(volley: &Volley, pile: Pile, reroll: Reroll, budget: &Budget) -> Result<Dist, Exhausted> {
    through(dealt(&volley.damage, pile, reroll, budget)?, volley.ignored_on(pile), budget)
}

/// The same, before the ward.
pub fn dealt(damage: &Damage, pile: Pile, reroll: Reroll, budget: &Budget) -> Result<Dist, Exhausted> {
    if pile == Pile::Mortal {
        return Ok(Dist::certain(1));
    }
    let die = Dist::uniform(1..=i64::from(damage.sides.max(1)));
    let first = if damage.keeps_highest { die.higher(&die, budget)? } else { die.repeated(damage.dice, budget)? };
    let last = reroll.odds(first, |&roll| roll as u32, budget)?;
    Ok(last.map(|&(roll, _)| damage.dealt(roll as u32).into()).simplified())
}

/// The damage of a roll of which one die shows `face`. No such roll is rerolled.
pub fn dealt_with(damage: &Damage, face: u32, budget: &Budget) -> Result<Dist, Exhausted> {
    let others = Dist::uniform(1..=i64::from(damage.sides)).repeated(damage.dice - 1, budget)?;
    Ok(others.map(|&others| damage.dealt(damage.roll(&[others as u32, face])).into()).simplified())
}

/// What is left of `damage` when each point is ignored on a roll of `ignored_on` or more.
pub fn through(damage: Dist, ignored_on: Option<u32>, budget: &Budget) -> Result<Dist, Exhausted> {
    let Some(ignored_on) = ignored_on else { return Ok(damage) };
    let point = Dist::uniform((1..=6).map(|face| i64::from(face < ignored_on))).simplified();
    damage.and_then(budget, |&points| point.repeated(points as u32, budget))
}
