//! A word such as `+1 to hit`, on either side of `vs`.

use crate::games::warhammer::rules::Modifiers;
use crate::games::warhammer::words::Characteristic;
use crate::line::{Item, Refusal};

pub fn add_modifier<M>(
    modifiers: &mut Modifiers,
    item: &Item<M>,
    characteristic: Characteristic,
    direction: i32,
) -> Result<(), Refusal> {
    let most = if characteristic == Characteristic::Attacks { 100 } else { 10 };
    modifiers.add(characteristic, direction * item.number(0..=most)?);
    Ok(())
}
