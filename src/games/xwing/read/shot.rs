//! One attack on the target: its dice, and what each side may do at each moment.

use super::ship::Ship;
use crate::engine::Side;
use crate::games::xwing::data::abilities::{
    ABILITIES, Clause, Does, Edition, MOST_DICE, Moment, Price, ShipToken, TOKENS, When, is_defenders,
};
use crate::games::xwing::data::dice::Colour;
use crate::games::xwing::rules::{Effect, Shot, Source};

const SECOND_EDITION_DICE: i8 = 6;
pub const DEFAULT_RANGE: u8 = 2;

impl Shot {
    pub fn new(attacker: &Ship, target: Option<&Ship>, edition: Edition, notes: &mut Vec<String>) -> Self {
        let (weapon, range) = (attacker.weapon, attacker.range.unwrap_or(DEFAULT_RANGE));
        let has_bonus = weapon.is_none_or(|(_, is_ordnance)| edition == Edition::Second && !is_ordnance);
        let mut attack_bonus = i8::from(has_bonus && range == 1);
        let mut defence_bonus = i8::from(has_bonus && range == 3) + i8::from(attacker.is_obstructed);
        let most_dice = if edition == Edition::Second { SECOND_EDITION_DICE } else { MOST_DICE as i8 };
        let mut shot = Self {
            pool: attacker.shown,
            defence_dice: None,
            fewest_defence_dice: if edition == Edition::First { defence_bonus } else { 0 },
            most_dice,
            tokens: attacker.tokens,
            is_same_ship: attacker.is_same_ship,
            tracks_lock: attacker.tokens[ShipToken::Lock as usize] > 0,
            effects: Vec::new(),
            specials: Vec::new(),
            applied: Vec::new(),
        };

        let sides = [(Side::Attacker, Some(attacker)), (Side::Defender, target)];
        for (owner, ship) in sides.into_iter().filter_map(|(side, ship)| Some((side, ship?))) {
            let abilities = ship
                .abilities
                .iter()
                .flat_map(|&place| ABILITIES[place].clauses.iter().map(move |clause| (Source::Ability(place), clause)));
            for (source, clause) in
                abilities.chain(TOKENS.iter().map(|(token, clause)| (Source::Token(*token), clause)))
            {
                if !applies(clause, owner, attacker, target, edition) {
                    continue;
                }
                match (clause.1, source) {
                    (Does::Modify(moment, price, ops), _) => {
                        shot.effects.push(Effect { source, owner, moment, price, ops })
                    }
                    (Does::AttackDice(more), _) => attack_bonus += more,
                    (Does::DefenceDice(more), _) => defence_bonus += more,
                    (Does::Rule(special), Source::Ability(place)) => shot.specials.push((special, place)),
                    _ => {}
                }
                if let Source::Ability(place) = source {
                    shot.applied.extend(Some((owner, place)).filter(|applied| !shot.applied.contains(applied)));
                }
            }
        }

        let typed = attacker.dice.or(weapon.map(|(dice, _)| dice).filter(|_| !attacker.has_rolled())).unwrap_or(0);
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

fn applies(clause: &Clause, owner: Side, attacker: &Ship, target: Option<&Ship>, edition: Edition) -> bool {
    fn holds(when: &When, attacker: &Ship, target: Option<&Ship>, edition: Edition) -> bool {
        match when {
            When::AsDefender => true,
            When::First => edition == Edition::First,
            When::Second => edition == Edition::Second,
            When::Primary => attacker.weapon.is_none(),
            When::Ordnance => attacker.weapon.is_none_or(|(_, is_ordnance)| is_ordnance),
            When::RangeOne => attacker.range.is_none_or(|range| range == 1),
            When::SaidRangeOne => attacker.range == Some(1),
            When::Bullseye => attacker.bullseye != Some(false),
            When::OutOfArc => attacker.out_of_arc != Some(false),
            When::LowSkill => target.and_then(|target| target.skill).is_some_and(|skill| skill <= 2),
            When::HighPrimary => attacker.primary.is_some_and(|value| value >= 3),
            When::Not(when) => !holds(when, attacker, target, edition),
        }
    }
    let is_barred = match clause.1 {
        Does::Modify(Moment::Hindering | Moment::AfterDefence, ..) if target.is_none() => true,
        Does::Remark(_) => true,
        Does::Modify(_, Price::Forced, _) => false,
        Does::Modify(..) | Does::AttackDice(1..) => owner == Side::Attacker && attacker.range == Some(0),
        _ => false,
    };
    is_defenders(clause) == (owner == Side::Defender)
        && !is_barred
        && clause.0.iter().all(|when| holds(when, attacker, target, edition))
}
