//! The three rolls of an attack, each with its rerolls.

use super::dice::{ATTACK, DEFENCE, Symbol};
use super::setup::{AIMS, Attack, Rerolls, Setup};
use super::state::State;
use crate::engine::pool::{Tally, Tallying, Turn, Use};
use crate::engine::{Onward, Phase, Side};

/// Of a crit, a hit, a block and a surge.
const MERITS_IN_ATTACK: [i8; 6] = [2, 2, 0, 1, 0, 0];
const MERITS_IN_DEFENCE: [i8; 6] = [0, 0, -2, -1, 0, 0];

/// An attack's phases have its place in the line.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Roll {
    Attack(u8),
    Aiming(u8, Rerolls),
    /// With the aims that are saved.
    Aimed(u8, u8),
    Cover,
    Defence,
    Luck,
    Done,
}

fn aiming(attack: &Attack, place: u8, left: Rerolls) -> Turn<Roll> {
    let mut uses = vec![Use::pass("keep the dice", Roll::Aimed(place, left[AIMS]))];
    for (kind, name) in ["free reroll", "observation", "aim"].into_iter().enumerate().filter(|it| left[it.0] > 0) {
        let mut fewer = left;
        fewer[kind] -= 1;
        uses.push(Use::of_card(name, ATTACK.reroll(attack.dice_rerolled[kind]), Roll::Aiming(place, fewer)));
    }
    Turn::of(Side::Attacker, uses)
}

impl Phase<Setup> for Roll {
    fn tallying(&self, setup: &Setup) -> Tallying {
        let Self::Attack(place) = *self else {
            return DEFENCE.tallying(MERITS_IN_DEFENCE, |it| (it != Symbol::Blank).then_some(it));
        };
        // A surge is converted at once, unless what it becomes depends on how many there are.
        let attack = &setup.attacks[usize::from(place)];
        let surge = if attack.critical + attack.surge_tokens > 0 { Symbol::Surge } else { attack.surge };
        ATTACK.tallying(MERITS_IN_ATTACK, |it| {
            Some(if it == Symbol::Surge { surge } else { it }).filter(|&it| it != Symbol::Blank)
        })
    }

    fn turn(&self, setup: &Setup) -> Option<Turn<Self>> {
        let (attack, luck) = (|place: u8| &setup.attacks[usize::from(place)], setup.target.luck);
        Some(match *self {
            Self::Attack(place) => Turn::forced(Use::free(ATTACK.roll(), Self::Aiming(place, attack(place).rerolls))),
            Self::Aiming(place, left) => aiming(attack(place), place, left),
            Self::Defence if luck > 0 => Turn::forced(Use::free(DEFENCE.roll(), Self::Luck)),
            Self::Cover | Self::Defence => Turn::forced(Use::free(DEFENCE.roll(), Self::Done)),
            Self::Luck => {
                let reroll = Use::of_card("Uncanny Luck", DEFENCE.reroll(luck), Self::Done);
                Turn::of(Side::Defender, vec![Use::pass("keep the dice", Self::Done), reroll])
            }
            Self::Aimed(..) | Self::Done => return None,
        })
    }

    fn settle(&self, setup: &Setup, opener: &State, Tally(lanes): Tally) -> Onward<Setup> {
        let [crits, hits, blocks, surges, ..] = lanes.map(|count| count as u8);
        match *self {
            Self::Aimed(_, aims) => setup.aimed(*opener, aims, [crits, hits, surges]),
            _ => setup.defended(*opener, blocks, surges),
        }
    }
}
