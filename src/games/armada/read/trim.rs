//! Clears from a setup what cannot matter, so that the words behind it are found to be idle.

use super::sheet::Sheet;
use super::ships::share_supplies;
use super::target::TargetSheet;
use crate::engine::Side;
use crate::games::armada::data::cards::AttackRule;
use crate::games::armada::data::defences::Defence;
use crate::games::armada::data::supplies::Supplies;
use crate::games::armada::data::tokens::{TokenKind, Tokens};
use crate::games::armada::data::units::Zone;
use crate::games::armada::rules::{Attack, Exposure, Setup, Shot, Target};

pub fn trim(setup: &mut Setup, sheet: &Sheet) {
    sheet.ships().for_each(|ship| trim_prices(&mut setup.attacks[ship], &setup.target));
    setup.target = trimmed(&setup.target, sheet.said, &Vec::from_iter(setup.shots()));
    for ship in sheet.ships() {
        let answered: Vec<usize> = ship.clone().filter(|&place| setup.attacks[place].reply.is_some()).collect();
        for &place in &answered {
            let shots: Vec<Shot> = answered.iter().map(|&place| setup.shot(place, Side::Defender)).collect();
            let Some(typed) = &sheet.replies[place] else { continue };
            let attacker = trimmed(setup.shot(place, Side::Defender).target, typed.said, &shots);
            let Some(reply) = &mut setup.attacks[place].reply else { continue };
            trim_rules(&mut reply.attack, &attacker);
            reply.target = attacker;
        }
        let attacks = &mut setup.attacks[ship];
        expose(attacks);
        let last = attacks.len() - 1;
        for (place, attack) in attacks.iter_mut().enumerate() {
            trim_rules(attack, &setup.target);
            attack.is_followed = place < last && !answered.is_empty();
        }
        match attacks {
            // Each repeat is another ship's.
            [only] => only.keep_supplies(Supplies::NONE),
            several => share_supplies(&mut Vec::from_iter(several)),
        }
    }
    let replies = setup.attacks.iter_mut().filter_map(|attack| attack.reply.as_mut());
    share_supplies(&mut Vec::from_iter(replies.map(|reply| &mut reply.attack)));
}

/// Lets each answer to one ship's `attacks` meet the shields that the earlier ones have left.
fn expose(attacks: &mut [Attack]) {
    let mut replies = Vec::from_iter(attacks.iter_mut().filter_map(|attack| attack.reply.as_mut()));
    if replies.len() < 2 {
        return;
    }
    let mut next = None;
    for reply in replies.iter_mut().rev() {
        reply.exposure = reply.target.named.map(|ship| Exposure::of(ship, next));
        next = reply.target.named.map(|ship| ship.struck);
    }
}

/// `target` with only what can matter to the `shots` at it.
fn trimmed(target: &Target, said: TargetSheet, shots: &[Shot]) -> Target {
    let mut target = target.clone();
    // A token that is of no other use can be the one that is discarded.
    if !target.cards.has(Defence::Admonition) && !shots.iter().any(|shot| shot.setup.costs_tokens()) {
        let is_of_use = |token| shots.iter().any(|shot| shot.is_of_use(token));
        (target.tokens, target.locked) = (target.tokens.split(is_of_use).0, target.locked.split(is_of_use).0);
    }
    let interferes = |card| shots.iter().any(|shot| shot.interferences().any(|(own, _)| own == card));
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
        (Defence::Scrambler, interferes(Defence::Scrambler)),
        (Defence::ShieldTech, target.has(TokenKind::Redirect)),
        (Defence::ObiWan, target.has(TokenKind::Redirect)),
        (Defence::Iden, target.has(TokenKind::Evade)),
        (Defence::GallantHaven, !said.is_ship),
        (Defence::Foreman, target.shields.struck > 0),
        (Defence::SeventhFleet, said.zone.is_none_or(|zone| zone == Zone::Front)),
        (Defence::DamageControl, target.has(TokenKind::Contain)),
        (Defence::Borrowed, has_tokens),
        (Defence::Dfs, interferes(Defence::Dfs)),
        (Defence::Fisto, target.has(TokenKind::Brace)),
        (Defence::Gambit, has_tokens),
        (Defence::RangeAsRead, interferes(Defence::IonCannons) || interferes(Defence::Scrambler)),
        // These have done all that they do to the attacks.
        (Defence::BrightHope, false),
        (Defence::EarlyWarning, false),
        (Defence::Cracken, false),
        (Defence::Montferrat, false),
        (Defence::Stronghold, false),
        (Defence::Jamming, false),
        (Defence::Luminara, false),
        (Defence::Ciena, false),
        (Defence::QuadLasers, false),
        (Defence::Goran, false),
        (Defence::Dengar, false),
        (Defence::Ti99, false),
        (Defence::PloKoon, false),
    ];

    for (card, _) in cards_that_matter.into_iter().filter(|(_, matters)| !matters) {
        target.cards = target.cards.without(card);
    }
    if !target.cards.has(Defence::Dodge) {
        target.dodge = 0;
    }
    target.is_greedy &= has_tokens;
    target.discards &= has_tokens;
    target.spends_any &= target.has(TokenKind::Contain);
    target.is_stopped &= has_tokens;
    target
}

/// A card spends no token of a ship that the line gives none of that kind, nor of one that nothing fires at.
fn trim_prices(ship: &mut [Attack], target: &Target) {
    let trim = |attack: &mut Attack, payer: Tokens| {
        for effect in &mut attack.effects {
            effect.token.take_if(|price| !payer.iter().any(|token| price.allows(token)));
        }
    };
    let mut own = Tokens::default();
    for attack in ship.iter_mut().rev() {
        if let Some(reply) = &mut attack.reply {
            own = reply.target.tokens;
            trim(&mut reply.attack, target.tokens);
        }
        trim(attack, own);
    }
}

fn trim_rules(attack: &mut Attack, target: &Target) {
    attack.rules.retain(|rule| match rule {
        AttackRule::SwapsDice | AttackRule::IgnoresObstruction | AttackRule::CritsDouble => true,
        AttackRule::BlueAccuraciesHurt | AttackRule::CritsHurt | AttackRule::IgnoresCounter => true,
        AttackRule::OneMoreIfHurt | AttackRule::OneMoreAfter | AttackRule::FixedAccuracy => true,
        AttackRule::IgnoresShields => target.has_shields(),
        AttackRule::SecondCritical => !attack.criticals.is_empty(),
        AttackRule::BlueReachesLong | AttackRule::BlackReachesMedium | AttackRule::Jammed => false,
        AttackRule::NamesToken | AttackRule::OneExhaustedToken => target.discards,
        _ => !target.tokens.and(target.locked).is_empty(),
    });
    attack.spent_rules.retain(|spent| attack.rules.contains(&spent.rule));
}
