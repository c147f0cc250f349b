//! The figures of an answer.

use num_traits::Zero;

use super::barrage::{Barrage, Loss};
use super::reserves::Once;
use super::solve::Summary;
use super::stages::Volley;
use super::{order, plan};
use crate::engine::analysis::wanted_by;
use crate::exact::{Budget, Exhausted, cost, fraction};
use crate::line::{Comparison, Demand, Relation};
use crate::report::number::{decimal, listed};
use crate::report::{Analysis, Figure, GoalWords, Spread};

const FUNNEL_KEYS: [&str; 5] = ["attacks", "hits", "wounds", "unsaved", "damage"];

pub fn analysis(barrage: &Barrage, summary: Summary, budget: &Budget) -> Result<Analysis, Exhausted> {
    let (unit, lost, names) = (&barrage.unit, &summary.lost, *barrage.names);
    budget.spend(lost.len(), 20 * cost::add(lost.bits()))?;
    budget.spend(200, cost::multiply(lost.bits(), lost.bits()))?;
    budget.hold(lost.len(), 3 * cost::bytes(lost.bits()))?;
    let spread = |name: &str, measure: &dyn Fn(u32) -> u32| {
        Spread::new(name, lost.clone().map(|&lost| (measure(lost).into(), barrage.is_as_asked(lost))))
    };
    let measure_name = if barrage.counts_hits { "hits" } else { names.lost[1] };
    let measure = spread(measure_name, &|lost| unit.wounds_lost(lost));

    let mut figures = Vec::new();
    let shown_if = |is_shown: bool, label: &'static str| if is_shown { label } else { "" };
    if unit.has_wounds() {
        let label = shown_if(unit.has_several_models(), "models slain");
        figures.push(Figure::amount("models_slain", label, lost.mean_of(|&lost| unit.slain(lost).into())).leading());
    }
    if unit.models().is_some() {
        let label = if unit.has_several_models() { "unit wiped out" } else { "destroyed" };
        figures.push(Figure::chance(names.wipe_key, label, lost.chance(|&lost| unit.is_destroyed(lost))).prominent());
    }
    if unit.has_leader() {
        figures.push(
            Figure::chance("leader_slain", "leader slain", lost.chance(|&lost| unit.is_leader_slain(lost))).prominent(),
        );
    }
    figures.push(Figure::chance("nothing", format!("no {measure_name}"), lost.chance(|&lost| lost == unit.start())));
    // Subtracting fractions directly would take a gcd, which is slow at this size.
    let (damage, mean) = (&summary.damage, measure.dist.mean());
    let wasted = damage.numer() * mean.denom() - mean.numer() * damage.denom();
    // Damage that carries over is wasted only on a unit that is already destroyed.
    if !unit.carries_over() || !wasted.is_zero() {
        let wasted = fraction(wasted, (damage.denom() * mean.denom()).magnitude());
        let label = shown_if(unit.has_wounds() && !unit.carries_over(), "damage wasted");
        figures.push(Figure::amount("damage_wasted", label, wasted));
    }
    if unit.carries_over() && barrage.volleys.iter().any(Volley::has_mortal_wounds) {
        figures.push(Figure::amount("mortal_damage", "mortal damage", summary.mortal_damage.clone()));
    }
    if barrage.has(Once::SingleReroll) {
        figures.push(Figure::chance(barrage.names.single_reroll_key, "", summary.single_reroll_used.clone()));
    }
    if let Some(gain) = &summary.order_gain {
        figures.push(Figure::amount("order_gain", "", gain.clone()));
    }

    let funnel = || FUNNEL_KEYS.into_iter().zip(summary.funnel.iter().chain([damage]));
    figures.extend(funnel().map(|(key, mean)| Figure::amount(key, "", mean.clone())));
    let steps: Vec<String> = funnel().map(|(key, mean)| format!("{key} {}", decimal(mean))).collect();
    let has_funnel = !barrage.counts_hits && barrage.volleys.iter().any(Volley::makes_attacks);
    let plan = plan::steps(barrage, &summary);
    let caveat = barrage.goal.caveat().filter(|_| !plan.is_empty());

    Ok(Analysis {
        wanted_by: wanted_by(&barrage.goal),
        capacity: unit.wounds_left(unit.start()),
        notes: caveat.map(str::to_owned).into_iter().chain(order::caveat(barrage)).collect(),
        charted: unit.has_several_models().then(|| spread("models slain", &|lost| unit.slain(lost))),
        details: Vec::from_iter(has_funnel.then(|| format!("On average: {}", steps.join(" → ")))),
        plan,
        ..Analysis::new(measure, goal_words(barrage), figures)
    })
}

pub fn goal_words(barrage @ Barrage { goal, unit, .. }: &Barrage) -> Option<GoalWords> {
    if goal.is_survival() {
        let words = match unit.models() {
            Some(1) => "that the target survives",
            Some(_) => "that the unit is not wiped out",
            None => "that no model is slain",
        };
        return Some(GoalWords { words: words.to_owned(), wants_low: true });
    }
    let wants_low =
        [Loss::Wounds, Loss::Models, Loss::Leader].into_iter().all(|loss| !goal.counts(loss) || goal.wants_low(loss));
    goal.is_set().then(|| GoalWords {
        words: format!("{} {}", goal.lead(), listed(demand_words(barrage))),
        wants_low: wants_low || goal.is_opposite(),
    })
}

/// Each part of the goal, to follow "to".
pub fn demand_words(Barrage { goal, unit, counts_hits, names, .. }: &Barrage) -> Vec<String> {
    let whole_unit = unit.models().map(|all| Comparison::new(Relation::AtLeast, all.into()));
    goal.each_in_words(|demand| match demand {
        Demand::Count(_, wanted) if *counts_hits => format!("score {}", wanted.counting("hit")),
        Demand::Count(Loss::Wounds, wanted) => (names.inflicting)(wanted),
        Demand::Count(Loss::Models, wanted) if Some(wanted) != whole_unit => {
            format!("slay {}", wanted.counting("model"))
        }
        Demand::Count(Loss::Leader, _) => "slay the leader".to_owned(),
        _ if unit.has_several_models() => "wipe out the unit".to_owned(),
        _ => "destroy the target".to_owned(),
    })
}
