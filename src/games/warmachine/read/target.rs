//! The target as typed.

use super::given::{FOCUS, Given, STATS, addition, give, number, require, value};
use super::words::{Element, TargetWord};
use crate::games::warmachine::edition::{Edition, Elemental};
use crate::games::warmachine::fight::{Currency, Target};
use crate::line::{Cause, Item, Refusal};

const MOST_BOXES: u32 = 1_000;

#[derive(Default)]
pub struct TargetSheet {
    pub def: Option<Given<i32>>,
    pub arm: Option<Given<i32>>,
    pub boxes: Option<Given<u32>>,
    pub tough: Option<Given<()>>,
    pub camp: Option<Given<(Currency, u8)>>,
    /// The edition's defence against these types; `None` for every attack.
    pub elemental: Vec<Given<Option<Element>>>,
    pub target: Target,
}

impl TargetSheet {
    pub fn read(items: &[Item<TargetWord>], edition: &Edition) -> Result<Self, Refusal> {
        let mut sheet = Self::default();
        let mut screen = 0;
        for (place, item) in items.iter().enumerate() {
            let stacks = matches!(item.meaning, TargetWord::DefModifier(_) | TargetWord::ArmModifier(_));
            let clashes = |earlier: &&Item<TargetWord>| match (earlier.meaning, item.meaning) {
                (TargetWord::Steady, TargetWord::KnockedDown) | (TargetWord::KnockedDown, TargetWord::Steady) => true,
                _ => earlier.spelled == item.spelled && !stacks,
            };
            if let Some(earlier) = items[..place].iter().find(clashes) {
                return Err(Given::by(item, ()).conflict(&Given::by(earlier, ())));
            }
            let target = &mut sheet.target;
            match item.meaning {
                TargetWord::Def => {
                    give(&mut sheet.def, item, number(item, STATS)?)?;
                    target.def_bonus += addition(item)?;
                }
                TargetWord::Arm => {
                    give(&mut sheet.arm, item, number(item, STATS)?)?;
                    target.arm_bonus += addition(item)?;
                }
                TargetWord::DefAndArm => {
                    for (slot, stat) in [&mut sheet.def, &mut sheet.arm].into_iter().zip(item.numbers()) {
                        give(slot, item, item.within(stat, STATS)?)?;
                    }
                }
                TargetWord::Boxes => give(&mut sheet.boxes, item, item.count(1..=MOST_BOXES)?)?,
                TargetWord::Tough => give(&mut sheet.tough, item, ())?,
                TargetWord::KnockedDown => target.stance.knocked_down = true,
                TargetWord::Stationary => target.stance.stationary = true,
                TargetWord::Steady => target.steady = true,
                TargetWord::Camp(currency) => give(&mut sheet.camp, item, (currency, number(item, FOCUS)?))?,
                TargetWord::Screen(bonus) => screen = screen.max(bonus),
                TargetWord::DefAtRange(bonus) => target.def_at_range += bonus,
                TargetWord::Shield(bonus) => target.arm_bonus += bonus,
                TargetWord::DefModifier(sign) => target.def_bonus += sign * number(item, STATS)?,
                TargetWord::ArmModifier(sign) => target.arm_bonus += sign * number(item, STATS)?,
                TargetWord::Elemental(defence) => {
                    check_elemental(item, defence, edition)?;
                    sheet.elemental.push(Given::by(item, item.term()));
                }
            }
        }
        let target = &mut sheet.target;
        target.def_at_range += screen;
        target.base_def = value(&sheet.def).unwrap_or(0);
        target.base_arm = value(&sheet.arm).unwrap_or(0);
        target.boxes = value(&sheet.boxes);
        target.tough = sheet.tough.is_some();
        target.tough_while_down = edition.tough_while_down;
        match value(&sheet.camp) {
            Some((Currency::Focus, points)) if edition.focus_is_armour => target.arm_bonus += i32::from(points),
            camp => (target.currency, target.camp) = camp.unwrap_or_default(),
        }
        Ok(sheet)
    }
}

fn check_elemental(item: &Item<TargetWord>, defence: Elemental, edition: &Edition) -> Result<(), Refusal> {
    let instead = match edition.elemental.filter(|&ours| ours != defence) {
        Some(Elemental::Immunity) => "Write `immunity`, or put `mk4` after `warmachine`.",
        Some(Elemental::Resistance) => "Write `resistance`, or put `mk3` or `mk2` after `warmachine`.",
        None => return require(item, edition, |edition| edition.elemental == Some(defence)),
    };
    Err(item.refuse(Cause::Impossible, format!("is not a rule in {}.", edition.name), instead))
}
