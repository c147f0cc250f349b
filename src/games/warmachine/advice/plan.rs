//! The policy in words: a short plan, and rules of thumb where the plan is not exact.

use num_traits::{One, Zero};

use super::habits::Habit;
use crate::exact::{Budget, Exhausted, Fraction, cost};
use crate::games::warmachine::dice::Strike;
use crate::games::warmachine::fight::{Currency, Fight, WeaponId};
use crate::games::warmachine::position::{Action, Phase};
use crate::games::warmachine::solve::{Decision, Forecast};
use crate::report::number::percent;

/// With more models than this that have choices, one plan speaks for them all.
const MOST_MODELS_APART: usize = 3;

/// A yes-or-no question that comes up in play.
#[derive(Clone, Copy, PartialEq)]
enum Topic {
    RollForCritical,
    BoostAttack,
    RerollMiss,
    RerollHit,
    BoostDamage,
    RerollDamage,
    Buy,
    /// Asked of the attacks that are bought.
    BuyWith(WeaponId),
    Ward,
}

impl Topic {
    /// What `decision` answers, if it is about this.
    fn answer(self, fight: &Fight, Decision { at, action, .. }: &Decision) -> Option<bool> {
        match (self, at.phase, *action) {
            (Self::RollForCritical, Phase::Attack, _) => {
                fight.hits_automatically(at).then_some(*action != Action::AutoHit)
            }
            (Self::BoostAttack, Phase::Attack, Action::Roll | Action::Boost) => {
                fight.actions(at).contains(&Action::Boost).then_some(*action == Action::Boost)
            }
            (Self::BoostDamage, Phase::Damage, _) => Some(*action == Action::Boost),
            (Self::RerollMiss, Phase::AttackRolled { strike: Strike::Miss, .. }, _)
            | (Self::RerollHit, Phase::AttackRolled { strike: Strike::Hit | Strike::Critical, .. }, _)
            | (Self::RerollDamage, Phase::DamageRolled { .. }, _) => Some(*action == Action::Reroll),
            (Self::Buy, Phase::Buy, _) => Some(*action != Action::Stop),
            (Self::BuyWith(weapon), _, Action::Buy(bought)) => Some(bought == weapon),
            (Self::Ward, Phase::Wounded { .. }, _) => Some(*action == Action::Ward),
            _ => None,
        }
    }

    fn verb(self, fight: &Fight) -> String {
        match (self, fight.target.currency) {
            (Self::RollForCritical, _) => "give up an automatic hit to roll for a critical",
            (Self::BoostAttack, _) => "boost to hit",
            (Self::RerollMiss, _) => "reroll a miss",
            (Self::RerollHit, _) => "reroll a hit",
            (Self::BoostDamage, _) => "boost damage",
            (Self::RerollDamage, _) => "reroll damage",
            (Self::Buy, _) => "buy attacks",
            (Self::BuyWith(weapon), _) => return format!("buy with {}", fight.weapons[usize::from(weapon)].name),
            (Self::Ward, Currency::Focus) => "spends focus",
            (Self::Ward, Currency::Fury) => "transfers damage",
        }
        .to_owned()
    }

    /// The plan's words for a habit; `None` for a weapon that is never bought.
    fn clause(self, fight: &Fight, habit: &Habit) -> Option<String> {
        let verb = self.verb(fight);
        let words = match (&habit.condition, self) {
            (_, Self::BuyWith(_)) if habit.share.is_zero() => return None,
            (_, Self::Ward) if habit.share.is_zero() => format!("never {verb}"),
            _ if habit.share.is_zero() => format!("do not {verb}"),
            (_, Self::BoostDamage) if habit.share.is_one() => format!("{verb} if it hits"),
            (_, Self::Buy) if habit.share.is_one() => format!("{verb} with the rest"),
            (_, Self::Ward) if habit.share.is_one() => format!("{verb} whenever it can"),
            _ if habit.share.is_one() => verb,
            (Some((condition, right)), _) if right.is_one() => format!("{verb} {condition}"),
            (Some((condition, right)), _) if tenths(right) >= 8 => format!("{verb}, mainly {condition}"),
            _ => format!("{} {verb}", frequency(&habit.share)),
        };
        Some(if self == Self::Ward { format!("the target {words}") } else { words })
    }

    /// A rule of thumb for a habit that the plan cannot state exactly.
    fn rule(self, fight: &Fight, habit: &Habit) -> Option<String> {
        let verb = self.verb(fight);
        let verb = if self == Self::Ward { format!("the target {verb}") } else { verb };
        match &habit.condition {
            Some((_, right)) if right.is_one() => None,
            Some((condition, right)) => {
                Some(format!("{verb} {condition} (the best move {} of the time)", percent(right)))
            }
            None if habit.share.is_zero() || habit.share.is_one() => None,
            None => Some(format!("{verb} in {} of the cases, with no simple pattern", percent(&habit.share))),
        }
    }
}

/// Rounded down.
fn tenths(share: &Fraction) -> u8 {
    (share.numer() * 10u8 / share.denom()).try_into().unwrap_or(10)
}

fn frequency(share: &Fraction) -> &'static str {
    match tenths(share) {
        0 => "rarely",
        1..=5 => "sometimes",
        6..=8 => "usually",
        _ => "nearly always",
    }
}

/// One side's or one model's habits, and the words that introduce them.
struct Section {
    heading: String,
    habits: Vec<(Topic, Habit)>,
}

fn sections(fight: &Fight, forecast: &Forecast, budget: &Budget) -> Result<Vec<Section>, Exhausted> {
    let model_of = |decision: &Decision| fight.turns[usize::from(decision.at.turn)].model;
    let (defence, attack): (Vec<&Decision>, Vec<&Decision>) =
        forecast.decisions.iter().partition(|decision| Topic::Ward.answer(fight, decision).is_some());
    let mut models: Vec<usize> = attack.iter().map(|decision| model_of(decision)).collect();
    models.sort_unstable();
    models.dedup();

    let section = |heading: String, decisions: &[&Decision], topics: Vec<Topic>| {
        let mut habits = Vec::new();
        for topic in topics {
            budget.spend(decisions.len(), cost::LOOKUP)?;
            let answer = |decision| Some((decision, topic.answer(fight, decision)?));
            let answers: Vec<_> = decisions.iter().copied().filter_map(answer).collect();
            budget.spend(answers.len(), Habit::PASSES * 2 * cost::add(forecast.bits()))?;
            habits.extend(Habit::of(fight, &answers).map(|habit| (topic, habit)));
        }
        Ok(Section { heading, habits })
    };
    let topics = |for_sale: &[WeaponId]| {
        use Topic::{BoostAttack, BoostDamage, Buy, BuyWith, RerollDamage, RerollHit, RerollMiss, RollForCritical};
        let weapons = for_sale.iter().filter(|_| for_sale.len() > 1).map(|&weapon| BuyWith(weapon));
        [RollForCritical, BoostAttack, RerollMiss, RerollHit, BoostDamage, RerollDamage, Buy]
            .into_iter()
            .chain(weapons)
            .collect()
    };
    let mut sections = Vec::new();
    if models.len() > MOST_MODELS_APART {
        sections.push(section(String::new(), &attack, topics(&[]))?);
    } else {
        for &model in &models {
            let own: Vec<&Decision> = attack.iter().copied().filter(|decision| model_of(decision) == model).collect();
            let heading = if fight.models.len() > 1 { format!("attacker {}: ", model + 1) } else { String::new() };
            sections.push(section(heading, &own, topics(&fight.models[model].for_sale))?);
        }
    }
    sections.push(section(String::new(), &defence, vec![Topic::Ward])?);
    Ok(sections)
}

pub fn plan(fight: &Fight, forecast: &Forecast, budget: &Budget) -> Result<Vec<String>, Exhausted> {
    let clauses = |Section { heading, habits }| {
        let clauses = habits.iter().filter_map(|(topic, habit)| topic.clause(fight, habit));
        let mut clauses: Vec<String> = clauses.collect();
        clauses.iter_mut().take(1).for_each(|first| first.insert_str(0, &heading));
        clauses
    };
    Ok(sections(fight, forecast, budget)?.into_iter().flat_map(clauses).collect())
}

pub fn rules_of_thumb(fight: &Fight, forecast: &Forecast, budget: &Budget) -> Result<Vec<String>, Exhausted> {
    let rules = |Section { heading, habits }| {
        habits.into_iter().filter_map(move |(topic, habit)| Some(format!("{heading}{}", topic.rule(fight, &habit)?)))
    };
    Ok(sections(fight, forecast, budget)?.into_iter().flat_map(rules).collect())
}
