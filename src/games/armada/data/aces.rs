//! What the unique squadrons' own abilities do. What one does for its friends is a card like any other.

use self::Printed::{Always, Given, Guards, Partly, Uncounted};
use super::cards::Does::{Critical, ForOneColour, Modify, Rule, Scaled};
use super::cards::When::{Bare, Counter, NoReadyToken, VsShip, VsSquadron, VsUnique};
use super::cards::{
    ACCURACY, ADD_FROM_POOL, AttackRule, BLUE, CARDS, CRIT, Card, CriticalEffect, Does, REROLL_ANY, REROLL_TWO,
    TO_ACCURACY, cards, costs,
};
use super::defences::Defence;
use super::dice::ANY_DIE;
use super::dice::Colour::Blue;
use super::dice::Op::{Add, AddShowing, Reroll, Turn};
use super::units::UnitCard;

/// The ability on a unique squadron's card. Each text that is a card's name is one of [`all_cards`].
#[derive(Debug, Clone, Copy)]
pub enum Printed {
    /// It goes with the squadron's name.
    Always(&'static str),
    /// Likewise, though it could do more than is counted. `caveat` is for an attack in which it does nothing.
    Partly {
        card: &'static str,
        caveat: &'static str,
    },
    /// It needs a choice or a fact, so it is typed. `switch` is what a list calls that, and `when` follows an "if".
    Given {
        card: &'static str,
        switch: &'static str,
        when: &'static str,
    },
    Guards(Defence),
    /// It does damage, or undoes it, outside the attack.
    Uncounted,
}

const ANY_FACE: Does = Modify(&[Turn(1, ANY_DIE, ANY_DIE)]);

pub static ACE_CARDS: &[Card] = cards! {
    "Baktoid's ability", "baktoid's ability", costs(0), "", [[VsShip] => Modify(&[TO_ACCURACY])];
    "Bossk's ability", "bossk's ability", costs(0), "", [[] => Modify(&[AddShowing(1, ACCURACY.of(Blue))])];
    "Dash's ability", "dash's ability; dash's ability x{n}", costs(0), "", [[] => Scaled(Reroll(1, ANY_DIE))];
    "DBS-404's ability", "dbs-404 ability", costs(0), "", [[] => ForOneColour(ADD_FROM_POOL)];
    "DIS-T81's ability", "dis-t81 ability", costs(0), "", [[] => Rule(AttackRule::IgnoresObstruction)];
    "Dutch's ability", "dutch's ability", costs(0), "", [[VsSquadron] => Rule(AttackRule::OneMoreIfHurt)];
    "Grievous's ability", "grievous ability", costs(0), "", [[NoReadyToken] => Rule(AttackRule::CritsHurt)];
    "IG-88's ability", "ig-88 ability", costs(0), "", [[VsSquadron] => Rule(AttackRule::IgnoresCounter)];
    "Jango's ability", "jango's ability", costs(0), "", [[VsUnique] => ANY_FACE];
    "Keyan's ability", "keyan's ability", costs(0), "", [[VsShip, Bare] => REROLL_ANY];
    "Lando's ability", "lando's ability", costs(0), "", [[] => ANY_FACE];
    "Luke's ability", "luke's ability", costs(0), "", [[VsShip] => Rule(AttackRule::IgnoresShields)];
    "Maarek's ability", "maarek's ability", costs(0), "", [[] => Modify(&[Turn(1, ANY_DIE, CRIT)])];
    "Morna's ability", "morna's ability", costs(0), "", [[] => REROLL_ANY];
    "Nym's ability", "nym's ability", costs(0), "", [[VsShip] => Critical(Some(Blue), CriticalEffect::TakesToken)];
    "Odd Ball's ability", "odd ball's ability", costs(0), "", [[] => REROLL_TWO];
    "Shara's ability", "shara's ability", costs(0), "", [[Counter] => Rule(AttackRule::CritsHurt)];
    "Vader's ability", "vader's ability", costs(0), "", [[] => Rule(AttackRule::CritsHurt)];
    "Vader's ability against aces", "vader's ace ability", costs(0), "", [[VsUnique] => Rule(AttackRule::CritsHurt)];
    "Wedge's ability", "wedge's ability", costs(0), "An ability that needs a choice or a fact: see Unique squadrons.",
        [[VsSquadron] => Modify(&[Add(2, BLUE)])];
    "Zertik's ability", "zertik's ability", costs(0), "", [[] => REROLL_ANY];
};

const fn given(card: &'static str, switch: &'static str, when: &'static str) -> Printed {
    Given { card, switch, when }
}

/// By the squadron's name. Those that are not here leave an attack as it is.
#[rustfmt::skip]
pub static PRINTED: &[(&str, Printed)] = &[
    ("Anakin Skywalker (Delta-7)", Uncounted),
    ("Baktoid Prototypes", given("Baktoid's ability", "Second bomber", "another bomber is at the target")),
    ("Boba Fett", Uncounted),
    ("Bossk", given("Bossk's ability", "Lost hull", "he has lost hull")),
    ("Ciena Ree", Guards(Defence::Ciena)),
    ("Darth Vader (TIE Advanced)", Always("Vader's ability")),
    ("Darth Vader (TIE Defender)", Always("Vader's ability against aces")),
    // His target is always one enemy at distance 1.
    ("Dash Rendar", Always("Dash's ability")),
    ("DBS-404", given("DBS-404's ability", "Touching the target", "it touches the target and takes 1 damage")),
    ("DFS-311", Guards(Defence::Dfs)),
    ("DIS-T81", Always("DIS-T81's ability")),
    ("Dutch Vander", given("Dutch's ability", "Activated target", "the target has activated")),
    ("Gar Saxon", Uncounted),
    ("General Grievous", Partly {
        card: "Grievous's ability",
        caveat: "Grievous's crits are not counted, even once the target has spent its ready tokens.",
    }),
    ("IG-88", Always("IG-88's ability")),
    ("Jango Fett", given("Jango's ability", "Hurting a friend", "a friend beside the target takes 1 damage")),
    ("Keyan Farlander", Always("Keyan's ability")),
    ("Kit Fisto", Guards(Defence::Fisto)),
    ("Lando Calrissian", given("Lando's ability", "Discarding a token", "he discards a token")),
    ("Lando Calrissian", Guards(Defence::Gambit)),
    ("Luke Skywalker", Always("Luke's ability")),
    ("Maarek Stele", Always("Maarek's ability")),
    ("Mauler Mithel", Uncounted),
    ("Morna Kee", given("Morna's ability", "Spending a token", "she spends her token")),
    ("Norra Wexley", Always("Norra Wexley")),
    ("Nym", Always("Nym's ability")),
    ("Odd Ball", given("Odd Ball's ability", "After moving", "he has moved in this activation")),
    ("Phlac-Arphocc Prototypes", Uncounted),
    ("Shara Bey", Always("Shara's ability")),
    ("Soontir Fel", Uncounted),
    ("Tel Trevura", Uncounted),
    ("Ten Numb", Uncounted),
    ("Wedge Antilles", given("Wedge's ability", "Activated target", "the target has activated")),
    ("Zertik Strom", given("Zertik's ability", "Hurting a friend", "a friend takes 1 damage")),
];

pub fn all_cards() -> impl Iterator<Item = &'static Card> {
    CARDS.iter().chain(ACE_CARDS)
}

pub fn card_named(name: &str) -> &'static Card {
    all_cards().find(|card| card.name == name).expect("each printed ability is a card")
}

pub fn printed_on(unit: &UnitCard) -> impl Iterator<Item = Printed> {
    let own = PRINTED.iter().filter(|(name, _)| unit.ace().is_some() && *name == unit.name);
    own.map(|(_, printed)| *printed)
}

impl Printed {
    /// The card that its squadron has without a word for it.
    pub fn standing_card(self) -> Option<&'static Card> {
        match self {
            Always(card) | Partly { card, .. } => Some(card_named(card)),
            _ => None,
        }
    }
}
