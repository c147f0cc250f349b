//! A line as numbers: its shots, its target and what is asked.

use crate::engine::pool::Pool;
use crate::engine::{Cosmetic, DamageLimits, Side};
use crate::games::xwing::data::abilities::{ABILITIES, Edition, Finish, Moment, Price, ShipToken, Special};
use crate::games::xwing::data::dice::{Colour, Op};
use crate::line::Goal;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Count {
    Damage,
    /// Counted only for a goal that asks about it.
    HullDamage,
    IonTokens,
    /// The tokens and charges that the defender spends, less the attacker's.
    TokenLead,
    /// Those left uncancelled, where a side can make or take them.
    Crits,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Event {
    Hit,
    Crit,
    Ion,
    Destroyed,
    EvadeGained,
    Spent(Side, ShipToken),
    /// An ability, by its place in the table.
    Used(Side, u8),
}

#[derive(PartialEq)]
pub struct Setup {
    pub edition: Edition,
    pub shots: Vec<Shot>,
    /// Each attack's place among the shots.
    pub order: Vec<usize>,
    pub target: Option<Target>,
    pub goal: Goal<Count, Event>,
    /// Those with a figure: each that applies in some shot, then each that does nothing in this edition.
    pub abilities: Cosmetic<Vec<(Side, usize)>>,
    /// Whether the defence dice are rolled alone. Their evades are then the measure, and their roller the attacker.
    pub counts_evades: bool,
}

/// What a target has beyond what its odds depend on.
#[derive(Debug)]
pub struct Typed {
    pub agility: u8,
    pub shields: u8,
    pub abilities: Vec<usize>,
}

#[derive(Debug, PartialEq)]
pub struct Target {
    /// The dice that it has already rolled against the first shot.
    pub shown: Pool,
    pub tokens: [u8; 5],
    pub reinforce: u8,
    pub strain: u8,
    pub shields: u8,
    pub hull: Option<u8>,
    pub typed: Cosmetic<Typed>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Source {
    Token(ShipToken),
    /// By its place in the table.
    Ability(usize),
    /// A general word, as it is spelled.
    Word(String),
}

impl Source {
    pub fn name(&self) -> &str {
        match self {
            Self::Token(token) => token.name(),
            Self::Ability(place) => ABILITIES[*place].name,
            Self::Word(spelled) => spelled,
        }
    }
}

#[derive(Debug, Clone, PartialEq)]
pub struct Effect {
    pub source: Source,
    pub owner: Side,
    pub moment: Moment,
    pub price: Price,
    pub ops: Vec<Op>,
    /// What it does to the uncancelled results, in place of any `ops`.
    pub finish: Option<Finish>,
}

impl Price {
    /// The token that it spends.
    pub fn token(self) -> Option<ShipToken> {
        match self {
            Self::Spend(token) | Self::SpendTwo(token) | Self::Each(token) => Some(token),
            _ => None,
        }
    }
}

#[derive(Debug, Clone, PartialEq)]
pub struct Shot {
    pub pool: Pool,
    /// Before stealth, strain and the limit on dice; `None` with no target.
    pub defence_dice: Option<i8>,
    /// In 1e abilities change agility, which stops at 0, and so leave the dice for range and obstruction.
    pub fewest_defence_dice: i8,
    pub most_dice: i8,
    /// The tokens that it brings, beside any that it inherits.
    pub tokens: [u8; 5],
    pub is_same_ship: bool,
    /// Whether the line gives this ship a lock, so that having one is no longer merely asserted.
    pub tracks_lock: bool,
    pub limits: DamageLimits,
    pub effects: Vec<Effect>,
    pub specials: Vec<(Special, usize)>,
    /// Each ability that applies, by its place in the table.
    pub applied: Vec<(Side, usize)>,
}

impl Shot {
    /// The ability that gives it `special`.
    pub fn source_of(&self, special: Special) -> Option<usize> {
        self.specials.iter().find(|(has, _)| *has == special).map(|(_, place)| *place)
    }

    pub fn has(&self, special: Special) -> bool {
        self.source_of(special).is_some()
    }

    /// `more` is what the target's present state adds.
    pub fn defence_dice(&self, more: i8) -> Option<u8> {
        self.defence_dice.map(|dice| (dice + more).clamp(self.fewest_defence_dice, self.most_dice) as u8)
    }

    pub fn minds_crits(&self) -> bool {
        self.can_finish() || self.effects.iter().flat_map(|effect| &effect.ops).any(|op| op.minds_crits())
    }

    pub fn can_finish(&self) -> bool {
        self.effects.iter().any(|effect| effect.finish.is_some())
    }

    /// Whether the attacker can spend `token` after the defence dice are rolled.
    pub fn spends_late(&self, token: ShipToken) -> bool {
        let is_late = |effect: &&Effect| effect.owner == Side::Attacker && effect.moment.die() == Colour::Defence;
        self.effects.iter().filter(is_late).any(|effect| effect.price.token() == Some(token))
    }

    /// Of the attacker's `tokens`, those that it can still spend then.
    pub fn late_tokens(&self, tokens: [u8; 5]) -> [u8; 5] {
        ShipToken::EACH.map(|token| if self.spends_late(token) { tokens[token as usize] } else { 0 })
    }

    /// The Force that the defender has after `damage`, if it had `force` and began the line with `most`.
    pub fn force_after(&self, damage: u16, force: u8, most: u8) -> u8 {
        let mut recovered = 0;
        for (special, _) in &self.specials {
            if let Special::ForceFromDamage(limit) = *special {
                recovered += damage.min(limit.into());
            }
        }
        (u16::from(force) + recovered).min(most.max(force).into()) as u8
    }
}

impl Setup {
    pub fn has_ion_weapon(&self) -> bool {
        self.shots.iter().any(|shot| shot.has(Special::Ion) || shot.has(Special::OneIonToken))
    }

    pub fn is_defence_rolled(&self, shot: usize) -> bool {
        shot == 0 && self.target.as_ref().is_some_and(|target| target.shown != Pool::default())
    }

    /// Whether each attack can be solved alone.
    pub fn is_independent(&self) -> bool {
        let has_state = self.target.as_ref().is_some_and(|target| {
            let has_charges = self.shots.iter().any(|shot| {
                let is_charged =
                    shot.effects.iter().any(|effect| effect.owner == Side::Defender && effect.price == Price::Charge);
                is_charged
                    || [Special::Stealth, Special::Guess, Special::RegainsForce].into_iter().any(|it| shot.has(it))
            });
            has_charges || target.tokens != [0; 5] || target.hull.is_some() || target.shields > 0 || target.strain > 0
        });
        !has_state && !self.goal.is_set() && !self.shots.iter().any(|shot| shot.is_same_ship)
    }
}
