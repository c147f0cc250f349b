//! What abilities are made of, and the tokens.

use self::Does::{Modify, Remark, Weapon};
use self::Moment::{Attacking, Defending};
use self::Price::Free;
use self::When::{AsDefender, First, Second};
use crate::engine::pool::ANY;
use crate::games::xwing::data::dice::EVERY_SYMBOL as ALL;
use crate::games::xwing::data::dice::Op::{self, Add, AtLeast, Reroll, Turn, TurnAll};
use crate::games::xwing::data::dice::Symbol::{Blank, Crit, Evade, Eye, Hit};
use crate::line::Term;

pub const MOST_DICE: u8 = 12;
pub const MOST_TOKENS: u8 = 12;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Edition {
    Second,
    First,
}

impl Edition {
    pub fn name(self) -> &'static str {
        ["2e", "1e"][self as usize]
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum ShipToken {
    Focus,
    Lock,
    Calculate,
    Force,
    Evade,
}

impl Term for ShipToken {
    const SLOT: &str = "token";
    const ALL: &[(Self, &str)] = &[
        (Self::Focus, "focus"),
        (Self::Lock, "lock|target lock|tl"),
        (Self::Calculate, "calculate|calc"),
        (Self::Force, "force"),
        (Self::Evade, "evade"),
    ];
}

impl ShipToken {
    pub const EACH: [Self; 5] = [Self::Focus, Self::Lock, Self::Calculate, Self::Force, Self::Evade];

    pub fn name(self) -> &'static str {
        ["focus", "lock", "calculate", "force", "evade"][self as usize]
    }
}

/// A condition. Typing the ability asserts those about the table, unless the line says otherwise.
#[derive(Debug, Clone, Copy)]
pub enum When {
    AsDefender,
    First,
    Second,
    Primary,
    Ordnance,
    RangeOne,
    Bullseye,
    OutOfArc,
    /// These hold only if the line says so.
    SaidRangeZero,
    SaidRangeOne,
    SaidRangeThree,
    SaidBullseye,
    SaidOutOfArc,
    SaidOrdnance,
    Obstructed,
    AttackerHas(ShipToken),
    DefenderHas(ShipToken),
    LowSkill,
    HighPrimary,
    Not(&'static When),
}

/// The steps of an attack at which dice are modified, in order.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Moment {
    AttackRolled,
    /// The defender modifies the attack dice. Only a free effect can be used here, and at `Blocking`.
    Disrupting,
    Attacking,
    AfterAttack,
    /// The defender cancels attack results that are final.
    Blocking,
    DefenceRolled,
    /// The attacker modifies the defence dice.
    Hindering,
    Defending,
    AfterDefence,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Price {
    /// Once in each attack.
    Free,
    /// Once in the line for that ship.
    Charge,
    /// Once in each attack, for a token.
    Spend(ShipToken),
    SpendTwo(ShipToken),
    /// Once in each attack, while the token is unspent.
    Holding(ShipToken),
    /// As often as there are tokens.
    Each(ShipToken),
    /// Needs the lock, which then cannot be spent in this attack.
    HoldLock,
    /// Once in the line, and gains an evade token.
    GainEvade,
    /// Free, and ends the attacker's modifications.
    Last,
    /// Happens whether its owner likes it or not.
    Forced,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Special {
    /// The attacker pays this before it rolls.
    Costs(ShipToken),
    /// Two attacks.
    Twin,
    NoDamage,
    OneDamage,
    /// Its one damage is a crit.
    AsCrit,
    /// Each result after the first is an ion token.
    Ion,
    OneIonToken,
    /// Crits are cancelled first, and a hit strips a shield before its damage.
    Plasma,
    /// A hit strips a shield that its damage has left.
    LatePlasma,
    CritsFirst,
    CritsStand,
    HitsStand,
    /// One more defence die until the ship is damaged.
    Stealth,
    /// It is used only on an obstructed shot.
    NeedsObstruction,
    /// Guess the evades before rolling: once in 1e, and for a calculate in 2e.
    Guess,
    /// The defender recovers a Force, of two, before each attack.
    RegainsForce,
    /// The defender recovers a Force for each damage of an attack, up to so many, and to what it began the line with.
    ForceFromDamage(u8),
}

/// What the attacker may do to the results that are left once the evades have cancelled theirs.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Finish {
    AddCrit,
    HitsToCrits,
    CritToTwoHits,
}

/// What nobody may do in an attack.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Ban {
    ModifyingAttack,
    ModifyingDefence,
    GreenTokensInDefence,
    TokenInDefence(ShipToken),
    SpendingLock,
}

#[derive(Debug, Clone, Copy)]
pub enum Does {
    Modify(Moment, Price, &'static [Op]),
    Finishes(Price, Finish),
    AttackDice(i8),
    /// One more attack die, if the pool then has at most so many.
    AttackDieUpTo(i8),
    DefenceDice(i8),
    Weapon {
        dice: u8,
        is_ordnance: bool,
    },
    Rule(Special),
    Bans(Ban),
    /// What the answer says of a text that is not played, or only in part.
    Remark(&'static str),
}

pub type Clause = (&'static [When], Does);

#[derive(Debug)]
pub struct Ability {
    pub name: &'static str,
    /// The first names its figure.
    pub spellings: &'static str,
    /// The editions that printed it, as `1e`, `2e` or both.
    pub editions: &'static str,
    pub help: &'static str,
    pub clauses: &'static [Clause],
    /// For a pilot, the ids of the ships in which it has this ability, the likeliest first.
    pub ships: &'static [&'static str],
    /// What is taken for granted about the table, to follow "assumes that". A pilot's name alone does not show it.
    pub assumes: &'static str,
}

pub const EYE_TO_HIT: &[Op] = &[Turn(1, &[Eye], Hit)];
pub const EYE_TO_CRIT: &[Op] = &[Turn(1, &[Eye], Crit)];
pub const EYE_TO_EVADE: &[Op] = &[Turn(1, &[Eye], Evade)];
pub const EYES_TO_HITS: &[Op] = &[AtLeast(1, &[Eye]), TurnAll(&[Eye], Hit)];
pub const EYES_TO_EVADES: &[Op] = &[AtLeast(1, &[Eye]), TurnAll(&[Eye], Evade)];
pub const HIT_TO_CRIT: Does = Modify(Attacking, Free, &[Turn(1, &[Hit], Crit)]);
pub const REROLL_ONE: &[Op] = &[Reroll(1, ALL)];
pub const REROLL_TWO: &[Op] = &[Reroll(2, ALL)];
pub const REROLL_BLANK: &[Op] = &[Reroll(1, &[Blank])];

/// What each token does when it is spent.
pub static TOKENS: &[(ShipToken, Clause)] = &[
    (ShipToken::Lock, (&[], Modify(Attacking, Price::Each(ShipToken::Lock), &[Reroll(ANY, ALL)]))),
    (ShipToken::Calculate, (&[], Modify(Attacking, Price::Each(ShipToken::Calculate), EYE_TO_HIT))),
    (ShipToken::Calculate, (&[AsDefender], Modify(Defending, Price::Each(ShipToken::Calculate), EYE_TO_EVADE))),
    (ShipToken::Focus, (&[], Modify(Attacking, Price::Each(ShipToken::Focus), EYES_TO_HITS))),
    (ShipToken::Focus, (&[AsDefender], Modify(Defending, Price::Each(ShipToken::Focus), EYES_TO_EVADES))),
    (ShipToken::Force, (&[], Modify(Attacking, Price::Each(ShipToken::Force), EYE_TO_HIT))),
    (ShipToken::Force, (&[AsDefender], Modify(Defending, Price::Each(ShipToken::Force), EYE_TO_EVADE))),
    (
        ShipToken::Evade,
        (&[AsDefender, Second], Modify(Defending, Price::Each(ShipToken::Evade), &[Turn(1, &[Blank, Eye], Evade)])),
    ),
    (ShipToken::Evade, (&[AsDefender, First], Modify(Defending, Price::Each(ShipToken::Evade), &[Add(1, Evade)]))),
];

/// A table of abilities that are no pilot's. A clause is the attacker's unless it says `AsDefender`.
macro_rules! abilities {
    ($($name:literal, $spellings:literal, $editions:literal, $help:literal, [$($when:tt => $does:expr),+];)+) => {
        &[$(Ability {
            name: $name, spellings: $spellings, editions: $editions, help: $help, clauses: &[$((&$when, $does)),+],
            ships: &[], assumes: "",
        }),+]
    };
}
pub(super) use abilities;

pub fn is_defenders((when, _): &Clause) -> bool {
    when.iter().any(|when| matches!(when, AsDefender))
}

impl Ability {
    /// The start of its first spelling.
    pub fn spelled(&self) -> String {
        let first = self.spellings.split([';', '[']).next().unwrap_or_default().split_whitespace();
        first.filter_map(|word| word.split('|').next()).collect::<Vec<_>>().join(" ")
    }

    /// Its name in JSON.
    pub fn key(&self) -> String {
        self.spelled().replace(' ', "_").replace('-', "")
    }

    /// Those of its card in `edition`, whatever their other conditions.
    fn clauses_in(&self, edition: Edition) -> impl Iterator<Item = &Clause> {
        let rules_out =
            move |when: &When| matches!((when, edition), (First, Edition::Second) | (Second, Edition::First));
        self.clauses.iter().filter(move |(when, _)| !when.iter().any(rules_out))
    }

    /// Whether its card in `edition` can do anything for that side.
    pub fn acts(&self, edition: Edition, as_defender: bool) -> bool {
        self.clauses_in(edition).any(|clause| is_defenders(clause) == as_defender && !matches!(clause.1, Remark(_)))
    }

    /// Whether it can be used up, so that a ship has to remember it.
    pub fn is_drained(&self) -> bool {
        let drains =
            |does: &Does| matches!(does, Modify(_, Price::Charge | Price::GainEvade, _) | Does::Rule(Special::Guess));
        self.clauses.iter().any(|(_, does)| drains(does))
    }

    /// Whether its card in either edition gains an evade token.
    pub fn gains_evade(&self) -> bool {
        self.clauses.iter().any(|(_, does)| matches!(does, Modify(_, Price::GainEvade, _)))
    }

    pub fn weapon(&self, edition: Edition) -> Option<(u8, bool)> {
        self.clauses_in(edition).find_map(|(_, does)| match *does {
            Weapon { dice, is_ordnance } => Some((dice, is_ordnance)),
            _ => None,
        })
    }

    /// To follow its name.
    pub fn remark(&self, edition: Edition) -> Option<&'static str> {
        self.clauses_in(edition).find_map(|(_, does)| match *does {
            Remark(words) => Some(words),
            _ => None,
        })
    }
}
