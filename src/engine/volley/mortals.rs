//! Harm that comes from no attack: nothing is rolled to hit, wound or save, and only a ward stops it.

use super::{Amount, D6, Damage, Pile, Piles, Volley, VolleyStage};

/// `amount` mortal wounds, of which some may be dice still to roll.
pub fn piles(amount: Amount) -> Piles {
    Pile::MortalDice.of(amount.dice).with(Pile::Mortal, amount.plus)
}

/// The stage in which the dice of `amount` are rolled.
pub fn counting(amount: Amount) -> Option<VolleyStage> {
    amount.counting(Pile::MortalDice, Pile::Mortal.of(1))
}

/// Dice that each yield `harm` if they show a face that `does_harm`.
pub fn tests(does_harm: impl Fn(u32) -> bool, harm: Piles) -> VolleyStage {
    VolleyStage::plain(Pile::MortalTests, D6.map(|face| if does_harm(face) { harm } else { Piles::default() }).into())
}

pub fn volley(start: Piles, stages: Vec<VolleyStage>, ward: Option<u32>) -> Volley {
    Volley { mortal_ward: ward, ..Volley::new(start, stages, Damage::fixed(1)) }
}

pub fn outright(amount: Amount, ward: Option<u32>) -> Volley {
    volley(piles(amount), Vec::from_iter(counting(amount)), ward)
}

/// One die of `sides` that is both the test and the amount, and does no harm on a 1.
pub fn unless_one(sides: u32, ward: Option<u32>) -> Volley {
    let faces = (1..=sides).map(|face| Pile::Mortal.of(if face > 1 { face } else { 0 }));
    volley(Pile::MortalDice.of(1), vec![VolleyStage::plain(Pile::MortalDice, faces.collect())], ward)
}

pub fn on_one_die(amount: Amount, does_harm: impl Fn(u32) -> bool, ward: Option<u32>) -> Volley {
    by_roll(D6.map(|face| if does_harm(face) { amount } else { Amount::default() }), ward)
}

/// One die, with the `amounts` for its faces. Those that are rolled have dice of one kind.
pub fn by_roll(amounts: [Amount; 6], ward: Option<u32>) -> Volley {
    let test = VolleyStage::plain(Pile::MortalTests, amounts.map(piles).into());
    let stages = [test].into_iter().chain(amounts.into_iter().find_map(counting));
    volley(Pile::MortalTests.of(1), stages.collect(), ward)
}
