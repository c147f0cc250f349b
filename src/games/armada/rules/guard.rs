//! What the defender may still spend in one attack.

use crate::games::armada::data::cards::AttackRule;
use crate::games::armada::data::defences::{Defence, Defences};
use crate::games::armada::data::tokens::{DefenceToken, TokenKind, Tokens, Wear};

/// What the attacker's cards allow the defender to spend in one attack.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Allowance {
    pub tokens: u8,
    pub exhausted: u8,
}

impl Allowance {
    pub const FULL: Self = Self { tokens: TokenKind::EACH.len() as u8, exhausted: TokenKind::EACH.len() as u8 };

    /// What is left of it under `rule`.
    pub fn under(self, rule: AttackRule) -> Self {
        match rule {
            AttackRule::OneToken => Self { tokens: self.tokens.min(1), ..self },
            AttackRule::OneExhaustedToken => Self { exhausted: self.exhausted.min(1), ..self },
            AttackRule::NoExhaustedToken => Self { exhausted: 0, ..self },
            _ => self,
        }
    }
}

/// The defender's means within one attack.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Guard {
    pub open: Tokens,
    pub locked: Tokens,
    /// Owned, but of no use in this attack.
    pub idle: Tokens,
    /// The cards not yet used.
    pub cards: Defences,
    pub allowance: Allowance,
    /// The kinds of token spent, one to a bit.
    pub spent: u8,
    /// Whether a token is still to be discarded for a card.
    pub owes_token: bool,
}

/// One way of spending a token.
#[derive(Debug, Clone, Copy)]
pub struct Spend {
    pub token: DefenceToken,
    pub was_locked: bool,
}

impl Spend {
    pub fn words(self) -> String {
        format!("{}{}", if self.was_locked { "locked " } else { "" }, self.token.name())
    }
}

impl Guard {
    pub fn has_spent(&self, kind: TokenKind) -> bool {
        self.spent >> kind as u8 & 1 == 1
    }

    pub fn owned(&self) -> Tokens {
        self.open.and(self.locked).and(self.idle)
    }

    pub fn lock(mut self, token: DefenceToken) -> Self {
        (self.open, self.locked) = (self.open.without(token), self.locked.with(token));
        self
    }

    /// Turns over an open token, to no effect.
    pub fn waste(mut self, token: DefenceToken) -> Self {
        self.open = self.open.without(token);
        if token.wear == Wear::Ready {
            self.idle = self.idle.with(token.worn(Wear::Exhausted));
        }
        self
    }

    pub fn using(mut self, card: Defence) -> Self {
        self.cards = self.cards.without(card);
        self
    }

    /// The ways of spending a token of `kind`, the cheapest first. With `discarding`, even a ready one is lost.
    pub fn spends(self, kind: TokenKind, discarding: bool) -> impl Iterator<Item = (Spend, Self)> {
        let open = self.open.of_kind(kind).map(|token| Spend { token, was_locked: false });
        let freed = self.locked.of_kind(kind).filter(move |_| self.cards.has(Defence::Countermeasures));
        open.chain(freed.map(|token| Spend { token, was_locked: true })).filter_map(move |spend| {
            let (token, mut guard) = (spend.token, self);
            if spend.was_locked {
                guard = guard.using(Defence::Countermeasures);
                (guard.open, guard.locked) = (guard.open.with(token), guard.locked.without(token));
            }
            guard = if discarding { Self { open: guard.open.without(token), ..guard } } else { guard.waste(token) };
            guard.allowance = Allowance {
                tokens: self.allowance.tokens.checked_sub(1)?,
                exhausted: self.allowance.exhausted.checked_sub((token.wear == Wear::Exhausted).into())?,
            };
            guard.spent |= 1 << kind as u8;
            let can_pay = !guard.owes_token || !guard.owned().is_empty();
            (guard.spent != self.spent && can_pay).then_some((spend, guard))
        })
    }
}
