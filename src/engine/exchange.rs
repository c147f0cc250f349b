//! An attack that is answered, so that both sides can be hurt: its counts, and the words `net` and `survive`.

use super::gain::Gain;
use crate::line::{GoalWord, Item, Row, word};
use crate::report::Side;

/// The name of the measure under `net`.
pub const NET_DAMAGE: &str = "net damage";

/// Which of a game's counts hold the damage to each side.
#[derive(Debug, Clone, Copy)]
pub struct Tolls<C> {
    pub dealt: C,
    pub taken: C,
    /// Only in a line that says `net`, whose measure it is. Unlike other counts it can fall.
    pub net: Option<C>,
}

impl<C: Copy + Ord> Tolls<C> {
    /// The gain when `victim` suffers `damage`.
    pub fn blow<E: Copy + Ord>(self, victim: Side, damage: u16) -> Gain<C, E> {
        let (count, sign) = match victim {
            Side::Attacker => (self.taken, -1),
            Side::Defender => (self.dealt, 1),
        };
        let mut gain = Gain::of(count, damage);
        if let Some(net) = self.net {
            gain.add(net, sign * i32::from(damage));
        }
        gain
    }

    /// What a roll came to: "5 damage, 3 taken".
    pub fn result<E: Copy + Ord>(self, totals: &Gain<C, E>) -> String {
        let (dealt, taken) = (totals.amount(self.dealt), totals.amount(self.taken));
        match self.net {
            Some(net) => format!("{} {NET_DAMAGE}, {dealt} dealt, {taken} taken", totals.amount(net)),
            None => format!("{dealt} damage, {taken} taken"),
        }
    }
}

pub fn net_word<M>(meaning: M) -> Row<M> {
    word(meaning, "net; net damage", "Counts damage dealt less damage taken.")
}

/// The row of a game's goals that asks for the attacker to live.
pub fn own_survival_word<M>(meaning: M) -> Row<M> {
    word(meaning, "survive", "If the target strikes back, the attacker lives. Otherwise it is `target survives`.")
}

/// Where nothing strikes back, an [`own_survival_word`] is about the target, whose death is `kill`.
pub fn settle_survival<C, E>(item: &mut Item<GoalWord<C, E>>, is_answered: bool, kill: E) {
    if matches!(item.meaning, GoalWord::Never(_)) && !is_answered {
        item.meaning = GoalWord::Survives(kill);
    }
}
