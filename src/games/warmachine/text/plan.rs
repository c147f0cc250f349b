//! The policy in words: a short plan, and rules of thumb where the plan is not exact.

use num_traits::{One, Zero};

use super::cues::Cue;
use crate::engine::conditions::{self, Tendency};
use crate::engine::{Decision, Plan};
use crate::exact::Fraction;
use crate::games::warmachine::rules::{Currency, Moment, Move, Setup, Strike, WeaponId};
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
    /// Problem of the attacks that are bought.
    BuyWith(WeaponId),
    Ward,
}

impl Topic {
    /// What `decision` answers, if it is about this.
    fn answer(self, setup: &Setup, Decision { state: at, made: action, .. }: &Decision<Setup>) -> Option<bool> {
        match (self, at.moment, *action) {
            (Self::RollForCritical, Moment::Attack, _) => {
                setup.hits_automatically(at).then_some(*action != Move::AutoHit)
            }
            (Self::BoostAttack, Moment::Attack, Move::Roll | Move::Boost) => {
                setup.moves(at).contains(&Move::Boost).then_some(*action == Move::Boost)
            }
            (Self::BoostDamage, Moment::Damage, _) => Some(*action == Move::Boost),
            (Self::RerollMiss, Moment::AttackRolled { strike: Strike::Miss, .. }, _)
            | (Self::RerollHit, Moment::AttackRolled { strike: Strike::Hit | Strike::Critical, .. }, _)
            | (Self::RerollDamage, Moment::DamageRolled { .. }, _) => Some(*action == Move::Reroll),
            (Self::Buy, Moment::Buy, _) => Some(*action != Move::Stop),
            (Self::BuyWith(weapon), _, Move::Buy(bought)) => Some(bought == weapon),
            (Self::Ward, Moment::Wounded { .. }, _) => Some(*action == Move::Ward),
            _ => None,
        }
    }

    fn verb(self, setup: &Setup) -> String {
        match (self, setup.target.currency) {
            (Self::RollForCritical, _) => "give up an automatic hit to roll for a critical",
            (Self::BoostAttack, _) => "boost to hit",
            (Self::RerollMiss, _) => "reroll a miss",
            (Self::RerollHit, _) => "reroll a hit",
            (Self::BoostDamage, _) => "boost damage",
            (Self::RerollDamage, _) => "reroll damage",
            (Self::Buy, _) => "buy attacks",
            (Self::BuyWith(weapon), _) => return format!("buy with {}", setup.weapons[usize::from(weapon)].name.0),
            (Self::Ward, Currency::Focus) => "spends focus",
            (Self::Ward, Currency::Fury) => "transfers damage",
        }
        .to_owned()
    }

    /// The plan's words for a habit; `None` for a weapon that is never bought.
    fn clause(self, setup: &Setup, habit: &Habit) -> Option<String> {
        let verb = self.verb(setup);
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
    fn rule(self, setup: &Setup, habit: &Habit) -> Option<String> {
        let verb = self.verb(setup);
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

/// How best play answers one topic.
struct Habit {
    share: Fraction,
    /// When to say yes, and how often best play agrees.
    condition: Option<(String, Fraction)>,
}

impl Habit {
    /// `None` if the topic never comes up.
    fn of(setup: &Setup, topic: Topic, decisions: &[&Decision<Setup>]) -> Option<Self> {
        let answers =
            decisions.iter().filter_map(|each| Some(((setup, each.state), topic.answer(setup, each)?, each.weight)));
        let answers: Vec<_> = answers.collect();
        let Tendency { share, condition } = conditions::fit(&answers, &Cue::ALL)?;
        let currency = setup.model(answers[0].0.1).currency.name();
        Some(Self { share, condition: condition.map(|(cue, test, right)| (cue.words(setup, test, currency), right)) })
    }
}

fn attackers_topics(for_sale: &[WeaponId]) -> Vec<Topic> {
    use Topic::{BoostAttack, BoostDamage, Buy, BuyWith, RerollDamage, RerollHit, RerollMiss, RollForCritical};
    let mut topics = vec![RollForCritical, BoostAttack, RerollMiss, RerollHit, BoostDamage, RerollDamage, Buy];
    if for_sale.len() > 1 {
        topics.extend(for_sale.iter().map(|&weapon| BuyWith(weapon)));
    }
    topics
}

pub fn plan(setup: &Setup, decisions: &[Decision<Setup>]) -> Plan {
    let model_of = |decision: &Decision<Setup>| setup.slots[usize::from(decision.state.slot)].model;
    let (defence, attack): (Vec<_>, Vec<_>) =
        decisions.iter().partition(|decision| Topic::Ward.answer(setup, decision).is_some());
    let mut models: Vec<usize> = attack.iter().map(|decision| model_of(decision)).collect();
    models.sort_unstable();
    models.dedup();

    let mut plan = Plan::default();
    let mut add_section = |heading: &str, decisions: &[&Decision<Setup>], topics: Vec<Topic>| {
        let mut opening = heading;
        for topic in topics {
            let Some(habit) = Habit::of(setup, topic, decisions) else { continue };
            if let Some(clause) = topic.clause(setup, &habit) {
                plan.clauses.push(format!("{}{clause}", std::mem::take(&mut opening)));
            }
            plan.rules.extend(topic.rule(setup, &habit).map(|rule| format!("{heading}{rule}")));
        }
    };
    if models.len() > MOST_MODELS_APART {
        add_section("", &attack, attackers_topics(&[]));
    } else {
        for model in models {
            let own: Vec<_> = attack.iter().copied().filter(|decision| model_of(decision) == model).collect();
            let heading = if setup.models.len() > 1 { format!("attacker {}: ", model + 1) } else { String::new() };
            add_section(&heading, &own, attackers_topics(&setup.models[model].for_sale));
        }
    }
    add_section("", &defence, vec![Topic::Ward]);
    plan
}
