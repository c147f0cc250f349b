//! One attack on the target: its dice, and what each side may do at each moment.

use super::ship::Ship;
use crate::engine::{DamageLimits, Side};
use crate::games::xwing::data::abilities::{
    ABILITIES, Ban, Clause, Does, Edition, MOST_DICE, Moment, Price, ShipToken, Special, TOKENS, When, is_defenders,
};
use crate::games::xwing::data::dice::Colour;
use crate::games::xwing::rules::{Effect, Shot, Source};

const SECOND_EDITION_DICE: i8 = 6;
pub const DEFAULT_RANGE: u8 = 2;

impl Shot {
    pub fn new(attacker: &Ship, target: Option<&Ship>, edition: Edition, notes: &mut Vec<String>) -> Self {
        let (weapon, range) = (attacker.weapon, attacker.range.unwrap_or(DEFAULT_RANGE));
        let has_bonus = weapon.is_none_or(|(_, is_ordnance)| edition == Edition::Second && !is_ordnance);
        let cover = i8::from(has_bonus && range == 3) + i8::from(attacker.is_obstructed);
        let (mut attack_bonus, mut defence_bonus) = (i8::from(has_bonus && range == 1), cover);
        let extras = || [Some(attacker), target].into_iter().flatten().map(|ship| &ship.extras);
        for &[attack, defence] in extras().map(|extras| &extras.more_dice) {
            attack_bonus += if range == 0 { attack.min(0) } else { attack };
            defence_bonus += defence;
        }
        let most_dice = if edition == Edition::Second { SECOND_EDITION_DICE } else { MOST_DICE as i8 };
        let mut shot = Self {
            pool: attacker.shown,
            defence_dice: None,
            fewest_defence_dice: if edition == Edition::First { cover } else { 0 },
            most_dice,
            tokens: attacker.tokens,
            is_same_ship: attacker.is_same_ship,
            tracks_lock: attacker.tokens[ShipToken::Lock as usize] > 0,
            limits: extras().fold(DamageLimits::default(), |limits, extras| limits.and(extras.limits)),
            effects: Vec::new(),
            specials: Vec::new(),
            applied: Vec::new(),
        };

        let clauses = clauses(attacker, target, edition);
        let mut bans = Vec::new();
        for (.., does) in &clauses {
            if let Does::Bans(ban) = does {
                bans.push(*ban);
            }
        }
        let is_allowed =
            |effect: &Effect| is_possible(effect, attacker, target) && !bans.iter().any(|&ban| forbids(ban, effect));
        let mut capped_dice = Vec::new();
        for (owner, source, does) in clauses {
            let ability = if let Source::Ability(place) = source { Some(place) } else { None };
            match does {
                Does::Finishes(price, finish) => {
                    let (moment, finish) = (Moment::AfterDefence, Some(finish));
                    let effect = Effect { source, owner, moment, price, ops: Vec::new(), finish };
                    if !is_allowed(&effect) {
                        continue;
                    }
                    shot.effects.push(effect);
                }
                Does::Modify(moment, price, ops) => {
                    let effect = Effect { source, owner, moment, price, ops: ops.to_vec(), finish: None };
                    if !is_allowed(&effect) {
                        continue;
                    }
                    shot.effects.push(effect);
                }
                Does::AttackDice(1..) | Does::AttackDieUpTo(_) if range == 0 => continue,
                Does::AttackDieUpTo(most) => capped_dice.push(most),
                Does::AttackDice(more) => attack_bonus += more,
                Does::DefenceDice(more) => defence_bonus += more,
                Does::Rule(Special::Guess) if bans.contains(&Ban::ModifyingDefence) => continue,
                Does::Rule(special) => shot.specials.extend(ability.map(|place| (special, place))),
                Does::Remark(_) => continue,
                Does::Weapon { .. } | Does::Bans(_) => {}
            }
            shot.applied.extend(ability.map(|place| (owner, place)).filter(|applied| !shot.applied.contains(applied)));
        }
        shot.effects.extend(extras().flat_map(|extras| &extras.effects).filter(|effect| is_allowed(effect)).cloned());

        let typed = attacker.dice.or(weapon.map(|(dice, _)| dice).filter(|_| !attacker.has_rolled())).unwrap_or(0);
        capped_dice.sort_unstable();
        for most in capped_dice {
            attack_bonus += i8::from(typed as i8 + attack_bonus < most);
        }
        let wanted = typed as i8 + if attacker.has_rolled() { 0 } else { attack_bonus };
        let dice = wanted.clamp(0, most_dice) as u8;
        if wanted > most_dice {
            notes.push(format!("A pool has at most {most_dice} dice."));
        }
        if attacker.has_rolled() && attack_bonus != 0 {
            notes.push("The attack dice are already rolled, so none is added or taken away.".to_owned());
        }
        if range == 0 {
            notes.push("At range 0 the attacker adds no dice and modifies none.".to_owned());
        }
        if target.is_none() && defence_bonus != 0 {
            notes.push("With no target there are no defence dice to change; add one, as in `vs 2 dice`.".to_owned());
        }
        shot.tokens[ShipToken::Evade as usize] = 0;
        shot.pool = shot.pool.with(Colour::Attack.unrolled(), dice);
        shot.defence_dice = target.map(|target| {
            let rolled = target.shown.iter().map(|(_, count)| count).sum();
            target.dice.unwrap_or(rolled) as i8 + defence_bonus
        });
        shot
    }
}

/// All that the abilities and tokens of both ships do in this attack, if their conditions hold.
fn clauses(attacker: &Ship, target: Option<&Ship>, edition: Edition) -> Vec<(Side, Source, Does)> {
    let mut found = Vec::new();
    for (owner, ship) in [(Side::Attacker, Some(attacker)), (Side::Defender, target)] {
        let Some(ship) = ship else { continue };
        let mut add = |source: Source, clause: &Clause| {
            let is_own = is_defenders(clause) == (owner == Side::Defender);
            if is_own && clause.0.iter().all(|when| holds(when, attacker, target, edition)) {
                found.push((owner, source, clause.1));
            }
        };
        for &place in &ship.abilities {
            ABILITIES[place].clauses.iter().for_each(|clause| add(Source::Ability(place), clause));
        }
        TOKENS.iter().for_each(|(token, clause)| add(Source::Token(*token), clause));
    }
    found
}

fn holds(when: &When, attacker: &Ship, target: Option<&Ship>, edition: Edition) -> bool {
    match when {
        When::AsDefender => true,
        When::First => edition == Edition::First,
        When::Second => edition == Edition::Second,
        When::Primary => attacker.weapon.is_none(),
        When::Ordnance => attacker.weapon.is_none_or(|(_, is_ordnance)| is_ordnance),
        When::RangeOne => attacker.range.is_none_or(|range| range == 1),
        When::Bullseye => attacker.bullseye != Some(false),
        When::OutOfArc => attacker.out_of_arc != Some(false),
        When::SaidRangeZero => attacker.range == Some(0),
        When::SaidRangeOne => attacker.range == Some(1),
        When::SaidRangeThree => attacker.range == Some(3),
        When::SaidBullseye => attacker.bullseye == Some(true),
        When::SaidOutOfArc => attacker.out_of_arc == Some(true),
        When::SaidOrdnance => attacker.weapon.is_some_and(|(_, is_ordnance)| is_ordnance),
        When::Obstructed => attacker.is_obstructed,
        When::AttackerHas(token) => attacker.tokens[*token as usize] > 0,
        When::DefenderHas(token) => target.is_some_and(|target| target.tokens[*token as usize] > 0),
        When::LowSkill => target.and_then(|target| target.skill).is_some_and(|skill| skill <= 2),
        When::HighPrimary => attacker.primary.is_some_and(|value| value >= 3),
        When::Not(when) => !holds(when, attacker, target, edition),
    }
}

fn is_possible(effect: &Effect, attacker: &Ship, target: Option<&Ship>) -> bool {
    let has_dice = effect.moment.die() == Colour::Attack || effect.finish.is_some() || target.is_some();
    let is_too_close =
        effect.moment.side() == Side::Attacker && attacker.range == Some(0) && effect.price != Price::Forced;
    has_dice && !is_too_close
}

fn forbids(ban: Ban, effect: &Effect) -> bool {
    // To cancel a result is not to modify it.
    let modifies =
        |die| effect.moment.die() == die && !matches!(effect.moment, Moment::Blocking | Moment::AfterDefence);
    let spends = |token| modifies(Colour::Defence) && effect.price.token() == Some(token);
    match ban {
        Ban::ModifyingAttack => modifies(Colour::Attack) || effect.finish.is_some(),
        Ban::ModifyingDefence => modifies(Colour::Defence),
        Ban::GreenTokensInDefence => [ShipToken::Focus, ShipToken::Calculate, ShipToken::Evade].into_iter().any(spends),
        Ban::TokenInDefence(token) => spends(token),
        Ban::SpendingLock => effect.price.token() == Some(ShipToken::Lock),
    }
}
