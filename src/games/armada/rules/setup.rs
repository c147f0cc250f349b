//! A line as numbers: its attacks, its target and what is asked.

use super::target::{Exposure, Target};
use crate::engine::pool::{ANY, Pool};
use crate::engine::{Cosmetic, DamageLimits, Tolls};
use crate::games::armada::data::cards::{AttackRule, Card, CriticalEffect, Edition, OwnToken};
use crate::games::armada::data::dice::{Colour, Distance, Op, Which};
use crate::games::armada::data::supplies::Supplies;
use crate::games::armada::data::tokens::TokenKind;
use crate::games::armada::data::units::{Battery, Size};
use crate::line::Goal;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Count {
    /// To shields and hull.
    Damage,
    HullDamage,
    Accuracies,
    /// By the attackers, from return fire.
    Taken,
    HullTaken,
    Net,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Event {
    /// Of that colour, or of any.
    Crit(Option<Colour>),
    Accuracy,
    /// One attack has as many as the goal asks for.
    EnoughAccuracies,
    Destroyed,
    Spent(TokenKind),
    AttackerDestroyed,
}

#[derive(PartialEq)]
pub struct Setup {
    pub edition: Edition,
    pub attacks: Vec<Attack>,
    pub target: Target,
    pub measure: Count,
    /// Whether the measure leaves out damage to shields.
    pub counts_hull: bool,
    pub goal: Goal<Count, Event>,
    pub accuracies_wanted: u16,
    /// The target with all that was typed, whether or not it matters.
    pub typed: Cosmetic<Target>,
    /// Likewise, if the line asks for it.
    pub return_fire: Cosmetic<Option<ReturnFire>>,
}

/// What a target fires back with, at an attacker like the line's first.
#[derive(Debug, Clone, Copy)]
pub struct ReturnFire {
    pub salvo: Battery,
    pub counter: u8,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Attacker {
    Ship,
    Squadron,
    Bomber,
}

#[derive(Debug, PartialEq)]
pub struct Attack {
    pub repeat: u32,
    pub attacker: Attacker,
    pub size: Option<Size>,
    pub range: Distance,
    /// Whether the range was typed, and so can rule a card out.
    pub range_is_stated: bool,
    pub unrolled: Battery,
    pub shown: Pool,
    pub is_obstructed: bool,
    /// Whether it is obstructed, where that lets the target force a reroll.
    pub is_hampered: bool,
    /// How many more dice the attacker drops before the roll.
    pub removed: u8,
    pub damage: DamageRule,
    pub habits: Vec<Which>,
    pub effects: Vec<Effect>,
    pub criticals: Vec<Critical>,
    pub rules: Vec<AttackRule>,
    /// Those of its rules that hold only if a supply is spent on them.
    pub spent_rules: Vec<SpentRule>,
    /// What a later shot of the same ship could use, if this one does not.
    pub saves: Supplies,
    pub reply: Option<Box<Reply>>,
    /// Whether the next attack is the same ship's, and return fire makes that matter.
    pub is_followed: bool,
    /// Its cards that are used up by being used.
    pub spendable: Cosmetic<Vec<&'static Card>>,
}

/// The fire with which the target can answer an attack.
#[derive(Debug, PartialEq)]
pub struct Reply {
    pub kind: ReplyKind,
    pub attack: Attack,
    /// The line's attacker, and the same with all that was typed.
    pub target: Target,
    pub typed: Cosmetic<Target>,
    /// If it is a named ship, and more than one of its attacks is answered.
    pub exposure: Option<Exposure>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ReplyKind {
    /// It costs a token.
    Salvo,
    Counter,
}

#[derive(Debug, PartialEq)]
pub struct Critical {
    pub name: &'static str,
    /// Of the crit that it needs, unless any will do.
    pub colour: Option<Colour>,
    pub effect: CriticalEffect,
    pub supply: Supplies,
}

#[derive(Debug, PartialEq)]
pub struct SpentRule {
    pub name: &'static str,
    pub rule: AttackRule,
    pub supply: Supplies,
}

/// What is done to an attack's total, with no choice.
#[derive(Debug, Default, PartialEq)]
pub struct DamageRule {
    /// Before the defender's tokens.
    pub more: u16,
    /// After them, and before the limits.
    pub less: u16,
    pub limits: DamageLimits,
}

/// Something that the attacker may do once, in one of these ways.
#[derive(Debug, Clone, PartialEq)]
pub struct Effect {
    /// It is part of the id of its moves.
    pub name: String,
    pub ways: Vec<Vec<Op>>,
    /// What it uses up, if another shot could have used that.
    pub supply: Supplies,
    /// Whether the struck zone must have a shield or must have none, if either.
    pub needs_shield: Option<bool>,
    /// What it costs its ship, if return fire would make that felt.
    pub token: Option<OwnToken>,
}

impl Effect {
    pub fn new(name: &str, ops: &[Op]) -> Self {
        Self {
            name: name.to_owned(),
            ways: vec![ops.to_vec()],
            supply: Supplies::NONE,
            needs_shield: None,
            token: None,
        }
    }

    /// When it is usually best used: dice are added, then rerolled, the most first, and then turned or cancelled.
    pub fn timing(&self) -> u8 {
        let of_op = |op: &Op| match op {
            Op::Need(_) | Op::Spend(_) | Op::Add(..) => 0,
            Op::RerollEvery(_) | Op::Reroll(ANY, _) => 1,
            Op::Reroll(..) => 2,
            Op::Turn(..) | Op::Cancel(..) | Op::AddShowing(..) => 3,
        };
        self.ways[0].iter().map(of_op).max().unwrap_or(0)
    }

    pub fn for_one_colour(name: &str, ops: &[Op]) -> Self {
        let way = |colour| ops.iter().map(|op| op.for_colour(colour)).collect();
        Self { ways: Colour::EACH.map(way).into(), ..Self::new(name, ops) }
    }
}

impl Attack {
    /// One roll of `unrolled` and nothing more.
    pub fn bare(attacker: Attacker, unrolled: Battery) -> Self {
        Self {
            repeat: 1,
            attacker,
            size: None,
            range: Distance::Long,
            range_is_stated: false,
            unrolled,
            shown: Pool::default(),
            is_obstructed: false,
            is_hampered: false,
            removed: 0,
            damage: DamageRule::default(),
            habits: Vec::new(),
            effects: Vec::new(),
            criticals: Vec::new(),
            rules: Vec::new(),
            spent_rules: Vec::new(),
            saves: Supplies::NONE,
            reply: None,
            is_followed: false,
            spendable: Cosmetic::default(),
        }
    }

    /// Without any, it ends at once.
    pub fn has_dice(&self) -> bool {
        self.dice_rolled() > 0 || self.shown != Pool::default()
    }

    pub fn has(&self, rule: AttackRule) -> bool {
        self.rules.contains(&rule)
    }

    pub fn spends_a_token(&self) -> bool {
        self.effects.iter().any(|effect| effect.token.is_some())
    }

    /// Whether it matters that its ship attacks again.
    pub fn bears_on_its_ship(&self) -> bool {
        self.is_followed || self.saves != Supplies::NONE
    }

    /// What must be spent for `rule` to hold.
    pub fn price_of(&self, rule: AttackRule) -> Supplies {
        self.spent_rules.iter().find(|spent| spent.rule == rule).map_or(Supplies::NONE, |spent| spent.supply)
    }

    pub fn criticals_left(&self, spent: Supplies) -> impl Iterator<Item = &Critical> {
        self.criticals.iter().filter(move |critical| !critical.supply.overlap(spent))
    }

    pub fn drops_a_die(&self) -> bool {
        self.is_obstructed && !self.has(AttackRule::IgnoresObstruction) && self.unrolled != [0; 3]
    }

    pub fn dice_dropped(&self) -> u8 {
        u8::from(self.drops_a_die()) + self.removed
    }

    /// How many dice are left to roll after those are dropped.
    pub fn dice_rolled(&self) -> u8 {
        self.unrolled.iter().sum::<u8>() - self.dice_dropped()
    }

    pub fn pool(&self) -> Pool {
        Colour::EACH
            .into_iter()
            .zip(self.unrolled)
            .fold(self.shown, |pool, (colour, n)| pool.with(colour.unrolled(), n))
    }
}

impl Setup {
    /// Whether each attack can be solved alone.
    pub fn is_independent(&self) -> bool {
        let saves_cards = self.attacks.iter().any(|attack| attack.saves != Supplies::NONE);
        !self.target.has_state() && !self.goal.is_set() && !saves_cards && !self.is_answered()
    }

    /// Whether every die is rolled once and nothing touches it.
    pub fn is_plain(&self) -> bool {
        let is_plain = |attack: &Attack| {
            attack.effects.is_empty()
                && attack.habits.is_empty()
                && attack.dice_dropped() == 0
                && !attack.has(AttackRule::SwapsDice)
                && !attack.has(AttackRule::FixedAccuracy)
        };
        let target = &self.target;
        target.tokens.and(target.locked).is_empty() && !self.is_answered() && self.attacks.iter().all(is_plain)
    }

    /// Whether a ship may have to give up a token of its own choice, so that even a useless one is worth having.
    pub fn costs_tokens(&self) -> bool {
        let mut criticals = self.attacks.iter().flat_map(|attack| &attack.criticals);
        let mut shots = self.attacks.iter().chain(self.replies().map(|reply| &reply.attack));
        criticals.any(|critical| critical.effect == CriticalEffect::CostsToken) || shots.any(Attack::spends_a_token)
    }

    pub fn replies(&self) -> impl Iterator<Item = &Reply> {
        self.attacks.iter().filter_map(|attack| attack.reply.as_deref())
    }

    /// Whether the target can fire back.
    pub fn is_answered(&self) -> bool {
        self.replies().next().is_some()
    }

    /// What is counted of each side's damage.
    pub fn tolls(&self) -> Tolls<Count> {
        let net = (self.measure == Count::Net).then_some(Count::Net);
        match self.counts_hull {
            true => Tolls { dealt: Count::HullDamage, taken: Count::HullTaken, net },
            false => Tolls { dealt: Count::Damage, taken: Count::Taken, net },
        }
    }
}
