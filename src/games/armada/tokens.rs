//! Defence tokens, and what the defender may still spend in one attack.

use super::cards::{Defence, Defences};
use crate::line::Term;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum TokenKind {
    Brace,
    Redirect,
    Evade,
    Scatter,
    Contain,
    Salvo,
}

impl Term for TokenKind {
    const SLOT: &str = "token";
    const ALL: &[(Self, &str)] = &[
        (Self::Brace, "brace"),
        (Self::Redirect, "redirect"),
        (Self::Evade, "evade"),
        (Self::Scatter, "scatter"),
        (Self::Contain, "contain"),
        (Self::Salvo, "salvo"),
    ];
}

impl TokenKind {
    pub const EACH: [Self; 6] = [Self::Brace, Self::Redirect, Self::Evade, Self::Scatter, Self::Contain, Self::Salvo];

    pub fn name(self) -> &'static str {
        Self::ALL[self as usize].1
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Wear {
    Ready,
    /// Ready, but discarded if it is spent in this attack.
    Named,
    Exhausted,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Token {
    pub kind: TokenKind,
    pub wear: Wear,
}

impl Token {
    pub fn worn(self, wear: Wear) -> Self {
        Self { wear, ..self }
    }

    pub fn name(self) -> String {
        format!("{}{}", ["", "named ", "exhausted "][self.wear as usize], self.kind.name())
    }

    fn shift(self) -> u32 {
        3 * (3 * self.kind as u32 + self.wear as u32)
    }
}

/// The most tokens of one kind.
pub const MOST_ALIKE: u8 = 7;

/// A count of each token, three bits to a count.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Tokens(u64);

impl Tokens {
    pub fn count(self, token: Token) -> u8 {
        (self.0 >> token.shift()) as u8 & MOST_ALIKE
    }

    pub fn with(self, token: Token) -> Self {
        Self(self.0 + (1 << token.shift()))
    }

    pub fn without(self, token: Token) -> Self {
        Self(self.0 - (1 << token.shift()))
    }

    pub fn and(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Each different token once, the least worn of a kind first.
    pub fn iter(self) -> impl Iterator<Item = Token> {
        let mut left = self.0;
        std::iter::from_fn(move || {
            let place = (left != 0).then(|| left.trailing_zeros() as usize / 3)?;
            let wear = [Wear::Ready, Wear::Named, Wear::Exhausted][place % 3];
            left &= !(u64::from(MOST_ALIKE) << (3 * place));
            Some(Token { kind: TokenKind::EACH[place / 3], wear })
        })
    }

    pub fn of_kind(self, kind: TokenKind) -> impl Iterator<Item = Token> {
        Self(self.0 & 0o777 << Token { kind, wear: Wear::Ready }.shift()).iter()
    }

    /// Those that pass `test`, and the rest.
    pub fn split(self, test: impl Fn(Token) -> bool) -> (Self, Self) {
        let passed = self.iter().filter(|&token| test(token));
        let mask: u64 = passed.map(|token| u64::from(MOST_ALIKE) << token.shift()).sum();
        (Self(self.0 & mask), Self(self.0 & !mask))
    }
}

/// What the attacker's cards allow the defender to spend in one attack.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Allowance {
    pub tokens: u8,
    pub exhausted: u8,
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
    pub token: Token,
    pub was_locked: bool,
}

impl Spend {
    pub fn words(self) -> String {
        format!("{}{}", if self.was_locked { "locked " } else { "" }, self.token.name())
    }
}

impl Guard {
    pub fn owned(&self) -> Tokens {
        self.open.and(self.locked).and(self.idle)
    }

    pub fn lock(mut self, token: Token) -> Self {
        (self.open, self.locked) = (self.open.without(token), self.locked.with(token));
        self
    }

    /// Turns over an open token, to no effect.
    pub fn waste(mut self, token: Token) -> Self {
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
