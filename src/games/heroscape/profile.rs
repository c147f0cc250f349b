//! How one side attacks another, once the powers of both have been applied.

use super::dice::{Symbol, Throw};
use super::powers::{Effect, Need};
use super::side::Side;
use super::words::{Fact, Stat};

/// A roll of attack or defence dice, and how it is counted.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Pool {
    pub throw: Throw,
    worth: u32,
    automatic: u32,
}

impl Pool {
    pub fn total(&self, rolled: u32) -> u32 {
        rolled * self.worth + self.automatic
    }

    /// `None` if the result is already on the table.
    pub fn dice(&self) -> Option<u32> {
        match self.throw {
            Throw::Dice { dice, .. } => Some(dice),
            _ => None,
        }
    }
}

/// What an attack of nothing but skulls does.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Perfect {
    Pierces,
    Destroys,
}

/// An `Option<u32>` named for a power is the d20 roll that it needs.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Profile {
    pub attack: Pool,
    /// `None` if no defence is allowed.
    pub defence: Option<Pool>,
    pub attacks: u32,
    /// The dice that it splits into attacks, in place of its own.
    pub split: Option<u32>,
    pub die_per_wound: bool,
    pub follow_up_die: bool,
    pub perfect: Option<Perfect>,
    pub wound_cap: Option<u32>,
    pub counter: bool,
    /// Whether a devoured figure needs no roll.
    pub devours_outright: bool,
    pub devour: Option<u32>,
    pub paralyse: Option<u32>,
    pub avoid: Option<u32>,
    pub target_ignores: Option<u32>,
    pub attacker_ignores: Option<u32>,
}

/// Whether the line says that `need` holds of this attack; `None` where it is silent.
pub fn stated(need: Need, attacker: &Side, target: &Side) -> Option<bool> {
    let between = |side: &Side, yes, no| side.says(yes).map(|_| true).or(side.says(no).map(|_| false));
    let adjacent = || between(attacker, Fact::Adjacent, Fact::Ranged).or(between(target, Fact::Adjacent, Fact::Ranged));
    let special = attacker.with_effect(Effect::Split).map(|_| true).or(between(attacker, Fact::Special, Fact::Normal));
    match need {
        Need::Adjacent => adjacent(),
        Need::Distant => adjacent().map(|adjacent| !adjacent),
        Need::Normal => special.map(|special| !special),
        Need::Special => special,
        Need::SmallTarget => between(target, Fact::Small, Fact::Large),
        Need::NotSamurai => attacker.says(Fact::Samurai).map(|_| false),
        Need::NotBelow => target.with_effect(Effect::Height).map(|_| false),
    }
}

impl Profile {
    pub fn new(attacker: &Side, target: &Side) -> Self {
        let allowed = |need: &Need| stated(*need, attacker, target) != Some(false);
        let amounts = |side: &Side, effect: Effect| -> Vec<u32> {
            let active = side.powers.iter().filter(|held| held.power.needs.iter().all(allowed));
            active.filter(|held| held.power.effect == effect).map(|held| held.amount).collect()
        };
        let sum = |side, effect| amounts(side, effect).into_iter().sum::<u32>();
        let least = |side, effect| amounts(side, effect).into_iter().min();
        let has = |side, effect| least(side, effect).is_some();

        let (is_swipe, is_rolled) = (has(attacker, Effect::Swipe), attacker.stat(Stat::Skulls).is_some());
        let takes_dice = !is_swipe && !is_rolled;
        let follows_up = takes_dice && has(attacker, Effect::FollowUpDie);
        let height = if allowed(&Need::Normal) { sum(attacker, Effect::Height) } else { 0 };
        // A lone figure that names the power can only be the second of its squad.
        let bonus = sum(attacker, Effect::AttackDice) + height + u32::from(follows_up && attacker.figures() == 1);
        let split = least(attacker, Effect::Split);
        let dice = attacker.stat(Stat::Attack).filter(|_| split.is_none()).unwrap_or(is_swipe.into());
        let dice = if is_swipe { dice } else { (dice + bonus).saturating_sub(sum(attacker, Effect::FewerAttackDice)) };
        let skulls = Throw::Dice { wanted: Symbol::Skull, dice, reroll: false };
        let attack = Pool {
            throw: attacker.stat(Stat::Skulls).map_or(skulls, Throw::Rolled),
            worth: least(attacker, Effect::SkullWorth).unwrap_or(1),
            automatic: sum(attacker, Effect::AutomaticSkulls),
        };

        let dice =
            target.stat(Stat::Defence).unwrap_or(0) + sum(target, Effect::DefenceDice) + sum(target, Effect::Height);
        let dice = dice.saturating_sub(sum(target, Effect::FewerDefenceDice));
        let shields = Throw::Dice { wanted: Symbol::Shield, dice, reroll: has(target, Effect::RerollDefence) };
        let defence = Pool {
            throw: target.stat(Stat::Shields).map_or(shields, Throw::Rolled),
            worth: least(target, Effect::ShieldWorth).unwrap_or(1),
            automatic: sum(target, Effect::AutomaticShields),
        };

        let perfect = [(Effect::PerfectDestroys, Perfect::Destroys), (Effect::PerfectPierces, Perfect::Pierces)];
        let (counter, devour) = (!is_swipe && has(target, Effect::Counter), least(attacker, Effect::Devour));
        Self {
            attack,
            defence: (!is_swipe).then_some(defence),
            attacks: least(attacker, Effect::Attacks).filter(|_| takes_dice).unwrap_or(1),
            split,
            die_per_wound: takes_dice && has(attacker, Effect::DiePerWound),
            follow_up_die: follows_up && attacker.figures() > 1,
            perfect: perfect.into_iter().find(|(effect, _)| takes_dice && has(attacker, *effect)).map(|found| found.1),
            wound_cap: least(target, Effect::WoundCap).filter(|_| !is_swipe),
            counter,
            devours_outright: devour.is_some() && target.is_squad(),
            devour,
            paralyse: least(attacker, Effect::Paralyse).filter(|_| !is_swipe),
            avoid: least(target, Effect::Avoid).filter(|_| !is_swipe),
            target_ignores: least(target, Effect::IgnoreWounds),
            attacker_ignores: least(attacker, Effect::IgnoreWounds).filter(|_| counter),
        }
    }
}
