//! How far the dice of one shot have come.

use super::firefight::Firefight;
use super::guard::Guard;
use super::setup::ReplyKind;
use super::shot::Shot;
use crate::engine::Side;
use crate::games::armada::data::supplies::Supplies;
use crate::games::armada::data::tokens::Tokens;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Moment {
    Obstruct,
    Swap,
    Thermal,
    Roll,
    Name,
    Habit(usize),
    Modify,
    /// A die is added that no effect may touch.
    Gift,
    Count,
    Lock,
    /// A greedy defender's tokens.
    Reflex,
    Defend,
    Done,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct AttackPhase {
    /// Its place in the line.
    pub(super) attack: usize,
    pub(super) firer: Side,
    /// What the firer's earlier shots have used up.
    pub(super) gone: Supplies,
    /// What this one has, of that which a later one would want.
    pub spent: Supplies,
    pub(super) moment: Moment,
    /// The effects of the side whose turn it is that have been used, one to a bit.
    pub(super) used: u32,
    pub guard: Guard,
    /// The firer's defence tokens, if an effect would spend one.
    pub own_tokens: Option<Tokens>,
    /// Those that no tally will count.
    pub accuracies: u16,
    pub is_scattered: bool,
    /// Whether the struck zone has a shield, if an effect asks.
    pub(super) is_shielded: bool,
}

impl AttackPhase {
    pub fn is_roll(&self) -> bool {
        self.moment == Moment::Roll
    }

    pub fn shot<'a>(&self, firefight: &'a Firefight) -> Shot<'a> {
        firefight.setup.shot(self.attack, self.firer)
    }

    /// Which sort of return fire it is, if it is any.
    pub fn reply(&self, firefight: &Firefight) -> Option<ReplyKind> {
        let reply = firefight.setup.attacks[self.attack].reply.as_ref()?;
        (self.firer == Side::Defender).then_some(reply.kind)
    }

    pub(super) fn spending(self, supply: Supplies, shot: Shot) -> Self {
        Self { spent: self.spent.and(supply.among(shot.attack.saves)), ..self }
    }

    pub(super) fn at(self, moment: Moment) -> Self {
        Self { moment, used: 0, ..self }
    }

    pub(super) fn guarded(self, guard: Guard) -> Self {
        Self { guard, ..self }
    }
}
