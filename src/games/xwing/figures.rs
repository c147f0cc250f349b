//! The events that a line can ask for or be told about.

use num_traits::One;

use super::Line;
use super::abilities::{ABILITIES, Token};
use super::dogfight::ION_TOKENS;
use super::ship::{MOST_TOKENS, Ship};
use super::words::GoalWord;
use crate::exact::Fraction;
use crate::line::{Cause, Comparison, Item, Refusal};
use crate::play::{Outlook, Side};
use crate::report::number::listed;
use crate::report::{Figure, Goal};

#[derive(Debug, Clone, Copy)]
pub enum Mark {
    Hit,
    Crit,
    Kill,
    EvadeGained,
    Ion,
    Spent(Side, Token),
    Used(Side, usize),
}

impl Mark {
    fn bit(self, abilities: &[(Side, usize)]) -> u32 {
        const TOKENS: u32 = Token::EACH.len() as u32;
        match self {
            Self::Hit => 0,
            Self::Crit => 1,
            Self::Kill => 2,
            Self::EvadeGained => 3,
            Self::Ion => 4,
            Self::Spent(side, token) => 5 + TOKENS * side as u32 + token as u32,
            Self::Used(side, ability) => {
                5 + 2 * TOKENS + abilities.iter().take_while(|&&a| a != (side, ability)).count() as u32
            }
        }
    }

    pub fn mask(self, line: &Line) -> u64 {
        1 << self.bit(&line.abilities)
    }
}

#[derive(Debug, Default)]
pub struct Aim {
    pub damage: Vec<Comparison>,
    /// What must happen in some attack.
    pub marks: u64,
    /// The fewest that all the attacks together must give.
    pub ion_tokens: u16,
    words: Vec<String>,
}

impl Aim {
    pub fn read(items: &[Item<GoalWord>], target: Option<&Ship>) -> Result<Self, Refusal> {
        let mut aim = Self::default();
        for item in items {
            let (mark, words) = match item.meaning {
                GoalWord::Damage => {
                    aim.damage.extend(item.comparison());
                    aim.words.extend(item.comparison().map(|goal| format!("deal {} damage", goal.words())));
                    continue;
                }
                GoalWord::Ion => {
                    let wanted = item.count(1..=MOST_TOKENS.into())? as u16;
                    aim.ion_tokens = aim.ion_tokens.max(wanted);
                    aim.words.push(match wanted {
                        1 => "give an ion token".to_owned(),
                        _ => format!("give {wanted} or more ion tokens"),
                    });
                    continue;
                }
                GoalWord::Hit => (Mark::Hit, "hit"),
                GoalWord::Crit => (Mark::Crit, "land a crit"),
                GoalWord::Kill if target.is_some_and(|target| target.hull.is_some()) => (Mark::Kill, "destroy it"),
                GoalWord::Kill => {
                    return Err(item.refuse(
                        Cause::Incomplete,
                        "needs the target's hull.",
                        "Add it, as in `vs 2 dice, 3 hull`.",
                    ));
                }
            };
            aim.marks |= 1 << mark.bit(&[]);
            aim.words.push(words.to_owned());
        }
        Ok(aim)
    }

    pub fn has_goal(&self) -> bool {
        !self.words.is_empty()
    }

    pub fn goal(&self) -> Option<Goal> {
        let words = format!("to {}", listed(self.words.clone()));
        self.has_goal().then(|| Goal { words, wants_low: Comparison::want_low(&self.damage) })
    }

    pub fn is_met(&self, damage: u32, ion_tokens: u16, marks: u64) -> bool {
        self.has_goal()
            && marks == self.marks
            && ion_tokens >= self.ion_tokens
            && self.damage.iter().all(|goal| goal.holds(damage.into()))
    }
}

/// The target's figures start with `target_`, and go without too where the attacker has no such thing.
pub fn of(line: &Line, outlook: &Outlook) -> Vec<Figure> {
    let chance = |mark: Mark| outlook.chance(mark.bit(&line.abilities));
    let mut figures =
        vec![Figure::chance("hit", "hit", chance(Mark::Hit)), Figure::chance("crit", "crit", chance(Mark::Crit))];
    if line.target.as_ref().is_some_and(|target| target.hull.is_some()) {
        figures.push(Figure::chance("kill", "destroyed", chance(Mark::Kill)));
    }
    if line.has_ion_weapon() {
        figures.push(Figure::chance("ion", "any ion token", chance(Mark::Ion)));
        figures.push(Figure::amount("ion_tokens", "ion tokens", outlook.mean_amount(ION_TOKENS)));
    }
    if line.abilities.iter().any(|&(_, place)| ABILITIES[place].gains_evade()) {
        figures.push(Figure::chance("evade_gained", "evade gained", chance(Mark::EvadeGained)));
    }

    let mut add = |side: Side, key: String, label: String, value: Fraction| {
        if side == Side::Attacker {
            return figures.push(Figure::chance(key, label, value));
        }
        let label = if label.is_empty() { label } else { format!("their {label}") };
        figures.push(Figure::chance(format!("target_{key}"), label, value.clone()));
        if figures.iter().all(|figure| figure.key != key) {
            figures.push(Figure::chance(key, "", value));
        }
    };
    for side in [Side::Attacker, Side::Defender] {
        let has = |token: &Token| match side {
            Side::Attacker => *token != Token::Evade && line.shots.iter().any(|shot| shot.tokens[*token as usize] > 0),
            Side::Defender => line.target.as_ref().is_some_and(|target| target.tokens[*token as usize] > 0),
        };
        for token in Token::EACH.into_iter().filter(has) {
            let (name, spent) = (token.name(), chance(Mark::Spent(side, token)));
            add(side, format!("{name}_kept"), format!("{name} kept"), Fraction::one() - &spent);
            add(side, format!("{name}_spent"), String::new(), spent);
        }
        for &(_, place) in line.abilities.iter().filter(|(owner, _)| *owner == side) {
            let (ability, used) = (&ABILITIES[place], chance(Mark::Used(side, place)));
            let is_obvious = used.is_one() || !ability.acts(line.edition, side == Side::Defender);
            let label = if is_obvious { String::new() } else { format!("{} used", ability.name) };
            add(side, format!("{}_used", ability.key()), label, used);
        }
    }
    figures
}
