//! The two rolls of an attack that can be rerolled.

use super::dice::{ATTACK, DEFENCE, Symbol};
use super::setup::{AIMS, Attack, Rerolls, Setup, Token};
use super::state::State;
use crate::engine::pool::{Tally, Tallying, Telling, Turn, Use};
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
    Defence,
    Luck,
    Done,
}

fn aiming(attack: &Attack, place: u8, left: Rerolls) -> Turn<Roll> {
    let mut uses = vec![Use::pass("keep the dice", Roll::Aimed(place, left[AIMS]))];
    for (kind, name) in ["free reroll", "observation", "aim"].into_iter().enumerate().filter(|it| left[it.0] > 0) {
        let mut fewer = left;
        fewer[kind] -= 1;
        let reroll = ATTACK.reroll(attack.dice_rerolled[kind], |symbol| attack.may_reroll(symbol));
        uses.push(Use::of_card(name, reroll, Roll::Aiming(place, fewer)));
    }
    if attack.has_duelist && left[AIMS] == attack.rerolls[AIMS] {
        let mut fewer = left;
        fewer[AIMS] -= 1;
        let words = Telling::Fixed("spend an aim on no dice (Duelist)".to_owned());
        uses.push(Use::of_card("Duelist", Vec::new(), Roll::Aiming(place, fewer)).told(words));
    }
    Turn::of(Side::Attacker, uses)
}

/// Counts each symbol of the attack dice as itself, for a player to read.
pub fn as_shown() -> Tallying {
    ATTACK.tallying(MERITS_IN_ATTACK, Some)
}

/// Symbols that the rules cannot tell apart are counted as one, which leaves far fewer pools to solve.
fn attack_tallying(attack: &Attack) -> Tallying {
    let crit = if attack.tells_crits_from_hits() { Symbol::Crit } else { Symbol::Hit };
    let surge = match attack.surge {
        Symbol::Crit => crit,
        Symbol::Hit if attack.critical == 0 || crit == Symbol::Hit => Symbol::Hit,
        _ if attack.wastes_every_surge() => Symbol::Blank,
        // What it becomes depends on how many there are.
        _ => Symbol::Surge,
    };
    ATTACK.tallying(MERITS_IN_ATTACK, |symbol| match symbol {
        Symbol::Crit => Some(crit),
        Symbol::Surge if surge != Symbol::Blank => Some(surge),
        Symbol::Surge | Symbol::Blank => None,
        other => Some(other),
    })
}

fn defence_tallying(Setup { attacks, target, .. }: &Setup) -> Tallying {
    let may_convert = target.has_block || target.tokens[Token::Surge as usize] > 0;
    let surge = if may_convert || attacks.iter().any(|attack| attack.meets_deflect) {
        Some(Symbol::Surge)
    } else {
        target.has_surge_to_block.then_some(Symbol::Block)
    };
    DEFENCE.tallying(MERITS_IN_DEFENCE, |symbol| match symbol {
        Symbol::Surge => surge,
        Symbol::Blank => None,
        other => Some(other),
    })
}

impl Phase<Setup> for Roll {
    fn tallying(&self, setup: &Setup) -> Tallying {
        match *self {
            Self::Attack(place) => attack_tallying(&setup.attacks[usize::from(place)]),
            _ => defence_tallying(setup),
        }
    }

    fn turn(&self, setup: &Setup) -> Option<Turn<Self>> {
        let (attack, luck) = (|place: u8| &setup.attacks[usize::from(place)], setup.target.luck);
        Some(match *self {
            Self::Attack(place) => Turn::forced(Use::free(ATTACK.roll(), Self::Aiming(place, attack(place).rerolls))),
            Self::Aiming(place, left) => aiming(attack(place), place, left),
            Self::Defence if luck > 0 => Turn::forced(Use::free(DEFENCE.roll(), Self::Luck)),
            Self::Defence => Turn::forced(Use::free(DEFENCE.roll(), Self::Done)),
            Self::Luck => {
                let reroll = Use::of_card("Uncanny Luck", DEFENCE.reroll(luck, |_| true), Self::Done);
                Turn::of(Side::Defender, vec![Use::pass("keep the dice", Self::Done), reroll])
            }
            Self::Aimed(..) | Self::Done => return None,
        })
    }

    fn settle(&self, setup: &Setup, opener: &State, tally: Tally) -> Onward<Setup> {
        match *self {
            Self::Aimed(_, aims) => setup.aimed(*opener, aims, tally),
            _ => setup.defended(*opener, tally),
        }
    }
}
