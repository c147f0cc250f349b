//! Clears from a setup what cannot matter, so that the words behind it are found to be idle.

use crate::games::armada::data::cards::{AttackRule, Defence};
use crate::games::armada::data::tokens::TokenKind;
use crate::games::armada::rules::Setup;

pub fn trim(setup: &mut Setup) {
    // Admonition can discard a token that is of no other use.
    if !setup.target.cards.has(Defence::Admonition) {
        let [tokens, locked] =
            [setup.target.tokens, setup.target.locked].map(|all| all.split(|token| setup.is_of_use(token)).0);
        (setup.target.tokens, setup.target.locked) = (tokens, locked);
    }
    let interferes = |card| setup.attacks.iter().any(|attack| setup.interferences(attack).any(|(own, _)| own == card));
    let target = &setup.target;
    let has_tokens = !target.tokens.and(target.locked).is_empty();
    let cards_that_matter = [
        (Defence::Countermeasures, has_tokens),
        (Defence::Admonition, has_tokens),
        (Defence::Thermal, target.has(TokenKind::Brace)),
        (Defence::Projectors, target.has(TokenKind::Redirect)),
        (Defence::Mothma, target.has(TokenKind::Evade)),
        (Defence::Foresight, target.has(TokenKind::Evade) || target.has(TokenKind::Redirect)),
        (Defence::IonCannons, interferes(Defence::IonCannons)),
        (Defence::Dodge, interferes(Defence::Dodge)),
    ];

    let target = &mut setup.target;
    for (card, _) in cards_that_matter.into_iter().filter(|(_, matters)| !matters) {
        target.cards = target.cards.without(card);
    }
    if !target.cards.has(Defence::Dodge) {
        target.dodge = 0;
    }
    target.is_greedy &= has_tokens;
    target.discards &= has_tokens;
    target.is_stopped &= has_tokens;
    for attack in &mut setup.attacks {
        attack.rules.retain(|rule| match rule {
            AttackRule::SwapsDice | AttackRule::IgnoresObstruction | AttackRule::CritsDouble => true,
            AttackRule::NamesToken | AttackRule::OneExhaustedToken => target.discards,
            _ => has_tokens,
        });
    }
}
