//! One attack on the target: its dice, and what each side may do at each moment.

use super::Edition;
use super::abilities::{ABILITIES, Clause, Does, Moment, Price, Special, TOKENS, Token, When, is_defenders};
use super::dice::{Die, Op};
use super::ship::{MOST_DICE, Ship};
use crate::play::{Pool, Side};
use crate::report::number::{counted, listed};

const SECOND_EDITION_DICE: i8 = 6;
const DEFAULT_RANGE: u8 = 2;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Source {
    Token(Token),
    /// By its place in the table.
    Ability(usize),
}

impl Source {
    pub fn name(self) -> &'static str {
        match self {
            Self::Token(token) => token.name(),
            Self::Ability(place) => ABILITIES[place].name,
        }
    }
}

#[derive(Debug, Clone, Copy)]
pub struct Effect {
    pub source: Source,
    pub owner: Side,
    pub moment: Moment,
    pub price: Price,
    pub ops: &'static [Op],
}

#[derive(Debug, Clone)]
pub struct Shot {
    pub pool: Pool,
    /// Before stealth, strain and the limit on dice; `None` with no target.
    defence_dice: Option<i8>,
    /// In 1e abilities change agility, which stops at 0, and so leave the dice for range and obstruction.
    fewest_defence_dice: i8,
    most_dice: i8,
    /// The tokens that it brings, beside any that it inherits.
    pub tokens: [u8; 5],
    pub is_same_ship: bool,
    /// Whether the line gives this ship a lock, so that having one is no longer merely asserted.
    pub tracks_lock: bool,
    pub effects: Vec<Effect>,
    specials: Vec<(Special, usize)>,
    /// Each ability that applies, by its place in the table.
    pub applied: Vec<(Side, usize)>,
    pub reading: String,
}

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
            tracks_lock: attacker.tokens[Token::Lock as usize] > 0,
            effects: Vec::new(),
            specials: Vec::new(),
            applied: Vec::new(),
            reading: String::new(),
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
        notes.extend((wanted > most_dice).then(|| format!("A pool has at most {most_dice} dice.")));
        if attacker.has_rolled() && attack_bonus != 0 {
            notes.push("The attack dice are already rolled, so none is added or taken away.".to_owned());
        }
        notes.extend((range == 0).then(|| "At range 0 the attacker adds no dice and modifies none.".to_owned()));
        if target.is_none() && defence_bonus != 0 {
            notes.push("With no target there are no defence dice to change; add one, as in `vs 2 dice`.".to_owned());
        }
        shot.pool = shot.pool.with(Die::Attack.unrolled(), dice);
        shot.defence_dice = target.map(|target| {
            let rolled = target.shown.iter().map(|(_, count)| count).sum();
            target.dice.unwrap_or(rolled) as i8 + defence_bonus
        });

        let rolls = (dice > 0 || !attacker.has_rolled()).then(|| counted(dice, "die", "dice"));
        shot.reading = listed(attacker.has_rolled().then(|| attacker.shown_words()).into_iter().chain(rolls));
        shot.reading += &format!(" at range {range}{}", if attacker.is_obstructed { ", obstructed" } else { "" });
        let belongings = listed(attacker.belongings());
        shot.reading.extend((!belongings.is_empty()).then(|| format!(", with {belongings}")));
        shot.reading.extend(attacker.is_same_ship.then_some(", from the same ship"));
        shot
    }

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

    pub fn makes_crits(&self) -> bool {
        self.effects.iter().flat_map(|effect| effect.ops).any(|op| op.makes_crits())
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
