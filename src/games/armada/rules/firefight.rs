//! Where a line stands between one step and the next.

use std::sync::Arc;

use super::guard::Guard;
use super::setup::{Event, Setup};
use super::shot::Shot;
use super::target::{Exposure, Shields, Target};
use crate::engine::Side;
use crate::games::armada::data::defences::{Defence, Defences};
use crate::games::armada::data::dice::Colour;
use crate::games::armada::data::supplies::Supplies;
use crate::games::armada::data::tokens::{TokenKind, Tokens, Wear};

#[derive(Clone)]
pub struct Firefight {
    pub setup: Arc<Setup>,
    /// The place in the setup of each attack to be made.
    pub attacks: Vec<usize>,
    /// Whether faces are told apart as the side figures need, and not only as best play does.
    pub has_fine_figures: bool,
    /// Whether effects are used only in the order of their [`Effect::timing`](super::setup::Effect::timing).
    pub has_fixed_order: bool,
}

/// What a ship has left to defend itself with.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Condition {
    pub tokens: Tokens,
    pub cards: Defences,
    pub shields: Shields,
    /// Zero once it is destroyed, or if it is not known.
    pub hull: u8,
}

impl Condition {
    pub fn fresh(ship: &Target) -> Self {
        Self { tokens: ship.tokens, cards: ship.cards.lasting(), shields: ship.shields, hull: ship.hull.unwrap_or(0) }
    }

    pub fn is_destroyed(self, ship: &Target) -> bool {
        ship.hull.is_some() && self.hull == 0
    }
}

/// What one shot leaves to the next.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Standing {
    pub attack: usize,
    pub firer: Side,
    /// Of whoever is fired at.
    pub victim: Condition,
    /// Of whoever fires, if it has been fired at and may be again.
    pub other: Option<Condition>,
    /// By facing, the shields that the attacking ship has lost, if it has a [`Firefight::exposure`].
    pub own_losses: [u8; 6],
    /// By side, what has been used that a later shot would want.
    pub spent: [Supplies; 2],
    /// Whether return fire is due once the damage is dealt.
    pub is_answered: bool,
}

impl Standing {
    pub fn spent_by_firer(&self) -> Supplies {
        self.spent[self.firer as usize]
    }

    pub fn spend(&mut self, supplies: Supplies) {
        self.spent[self.firer as usize] = self.spent_by_firer().and(supplies);
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Blow {
    pub damage: u16,
    /// The crits that the attacker's cards can use, as [`crit_bit`] numbers them.
    pub crits: u8,
    pub is_redirected: bool,
    /// The place of the critical effect that has been resolved, while a second may follow.
    pub resolved: Option<u8>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum State {
    Dice(Standing),
    /// The defender decides on brace, redirect and salvo.
    Tokens(Standing, Guard, Blow),
    Critical(Standing, Blow),
    /// A critical effect takes one of the defender's tokens, which this side picks.
    Discard(Standing, Blow, Side),
    Damage(Standing, Blow),
    Over,
}

impl State {
    /// `None` once the line is over.
    pub fn standing(&self) -> Option<&Standing> {
        match self {
            Self::Dice(standing) | Self::Tokens(standing, ..) | Self::Discard(standing, ..) => Some(standing),
            Self::Critical(standing, _) | Self::Damage(standing, _) => Some(standing),
            Self::Over => None,
        }
    }
}

/// Any crit, and then one of each colour.
pub const CRITS: [Option<Colour>; 4] = [None, Some(Colour::Red), Some(Colour::Blue), Some(Colour::Black)];

/// The bit that stands for one of [`CRITS`] in a set of them.
pub fn crit_bit(colour: Option<Colour>) -> u8 {
    colour.map_or(1, |colour| 2 << colour as u8)
}

impl Firefight {
    pub fn of(setup: Setup) -> Self {
        let places = setup.attacks.iter().enumerate();
        let attacks = places.flat_map(|(place, attack)| std::iter::repeat_n(place, attack.repeat as usize)).collect();
        Self { setup: Arc::new(setup), attacks, has_fine_figures: true, has_fixed_order: false }
    }

    pub fn shot(&self, standing: &Standing) -> Shot<'_> {
        self.setup.shot(self.attacks[standing.attack], standing.firer)
    }

    /// That of whoever is fired at, if it is the line's attacker and may be fired at again.
    pub fn exposure(&self, standing: &Standing) -> Option<Exposure> {
        let reply = self.setup.attacks[self.attacks[standing.attack]].reply.as_ref()?;
        reply.exposure.filter(|_| standing.firer == Side::Defender && !self.is_last_shot(standing))
    }

    /// Whoever fires, as it stands, if one of its effects would spend a token of its own.
    pub fn payer(&self, standing: &Standing) -> Option<Condition> {
        let mut later = self.attacks[standing.attack..].iter().map(|&place| &self.setup.attacks[place]);
        let fresh = || Some(Condition::fresh(&later.find_map(|attack| attack.reply.as_ref())?.target));
        self.shot(standing).attack.spends_a_token().then(|| standing.other.or_else(fresh))?
    }

    /// How many accuracies need to be told apart.
    pub fn accuracy_cap(&self, shot: Shot) -> u16 {
        match self.has_fine_figures {
            _ if shot.is_return_fire() => 0,
            false => self.setup.accuracies_wanted,
            true if shot.disturbs() || self.setup.is_plain() => self.setup.accuracies_wanted.max(1),
            true => u8::MAX.into(),
        }
    }

    /// Whether the answer says if there is a crit that contain could stop.
    pub fn sees_crits(&self) -> bool {
        self.has_fine_figures || self.setup.goal.needs(Event::Crit(None))
    }

    /// Whether the next attack is made by the same ship as that at `place`.
    fn is_followed(&self, place: usize) -> bool {
        self.setup.attacks[self.attacks[place]].is_followed
    }

    /// Whether whoever is fired at will have no more use for its tokens.
    fn is_last_shot(&self, standing: &Standing) -> bool {
        match standing.firer {
            Side::Attacker => {
                let reply = self.shot(standing).attack.reply.as_ref();
                standing.attack + 1 == self.attacks.len() && !reply.is_some_and(|it| it.attack.spends_a_token())
            }
            Side::Defender => !self.is_followed(standing.attack),
        }
    }

    /// Drops what can no longer matter, so that more states are the same.
    pub fn with_tokens(&self, mut standing: Standing, tokens: Tokens, cards: Defences) -> Standing {
        if self.is_last_shot(&standing) {
            (standing.victim.tokens, standing.victim.cards) = Default::default();
            return standing;
        }
        let target = self.shot(&standing).target;
        let (named, mut tokens) = tokens.split(|token| token.wear == Wear::Named);
        for token in named.iter() {
            tokens = tokens.with(token.worn(Wear::Ready));
        }
        if !target.discards && !target.cards.has(Defence::Admonition) && !self.setup.costs_tokens() {
            tokens = tokens.split(|token| token.wear == Wear::Ready).0;
        }
        (standing.victim.tokens, standing.victim.cards) = (tokens, cards.lasting());
        standing
    }

    pub fn after_shot(&self, mut standing: Standing) -> State {
        let shot = self.shot(&standing);
        if shot.is_return_fire() {
            return self.after_return_fire(standing);
        }
        if self.is_last_shot(&standing) {
            standing.victim = Condition::default();
        }
        if standing.victim.tokens.of_kind(TokenKind::Redirect).next().is_none() && !shot.reaches_other_zones() {
            standing.victim.shields.others = [0; 3];
        }
        match &shot.attack.reply {
            Some(reply) if standing.is_answered => {
                let fresh = Condition::fresh(&reply.target);
                // With no name to tell how they lie, the zones of a ship's attacks share no shields.
                let shields = reply.exposure.map_or(fresh.shields, |exposure| {
                    let [struck, others @ ..] = exposure.after(standing.own_losses).map(|(_, left)| left);
                    Shields { struck, others }
                });
                let victim = Condition { shields, ..standing.other.unwrap_or(fresh) };
                let other = Some(standing.victim);
                State::Dice(Standing { firer: Side::Defender, victim, other, is_answered: false, ..standing })
            }
            _ => self.next_attack(standing),
        }
    }

    fn after_return_fire(&self, mut standing: Standing) -> State {
        let attacker = Condition { shields: Shields::default(), ..standing.victim };
        if attacker.is_destroyed(self.shot(&standing).target) {
            while self.is_followed(standing.attack) {
                standing.attack += 1;
            }
        }
        let victim = standing.other.unwrap_or_default();
        self.next_attack(Standing { firer: Side::Attacker, victim, other: Some(attacker), ..standing })
    }

    fn next_attack(&self, mut standing: Standing) -> State {
        if standing.attack + 1 == self.attacks.len() {
            return State::Over;
        }
        standing.spent[Side::Attacker as usize] = standing.spent_by_firer().among(self.shot(&standing).attack.saves);
        if !self.is_followed(standing.attack) {
            (standing.other, standing.own_losses) = Default::default();
        }
        standing.attack += 1;
        State::Dice(standing)
    }
}
