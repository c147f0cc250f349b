//! The figures of an answer.

use super::plan;
use super::rules::{Sequence, Volley};
use super::solve::Summary;
use crate::exact::{Budget, Exhausted, cost, fraction};
use crate::report::number::decimal;
use crate::report::{Analysis, Figure, Spread};

const FUNNEL_KEYS: [&str; 5] = ["attacks", "hits", "wounds", "unsaved", "damage"];

pub fn analysis(sequence: &Sequence, summary: Summary, budget: &Budget) -> Result<Analysis, Exhausted> {
    let (unit, lost) = (sequence.unit, &summary.lost);
    budget.spend(lost.len(), 20 * cost::add(lost.bits()))?;
    budget.spend(200, cost::multiply(lost.bits(), lost.bits()))?;
    budget.hold(lost.len(), 3 * cost::bytes(lost.bits()))?;
    let spread = |name: &str, measure: &dyn Fn(u32) -> u32| {
        Spread::new(name, lost.clone().map(|&lost| (measure(lost).into(), sequence.goal.is_met(unit, lost))))
    };
    let measure = spread("wounds lost", &|lost| lost - unit.start);

    let mut figures = Vec::new();
    let shown_if = |is_shown: bool, label: &'static str| if is_shown { label } else { "" };
    if unit.wounds.is_some() {
        let label = shown_if(unit.has_several_models(), "models slain");
        figures.push(Figure::amount("models_slain", label, lost.mean_of(|&lost| unit.slain(lost).into())));
    }
    if unit.capacity().is_some() {
        let label = if unit.has_several_models() { "unit wiped out" } else { "destroyed" };
        figures.push(Figure::chance("wipe", label, lost.chance(|&lost| unit.is_destroyed(lost))));
    }
    figures.push(Figure::chance("nothing", "no wounds lost", lost.chance(|&lost| lost == unit.start)));
    // Subtracting fractions directly would take a gcd, which is slow at this size.
    let (damage, mean) = (&summary.damage, measure.dist.mean());
    let wasted = damage.numer() * mean.denom() - mean.numer() * damage.denom();
    let wasted = fraction(wasted, (damage.denom() * mean.denom()).magnitude());
    figures.push(Figure::amount("damage_wasted", shown_if(unit.wounds.is_some(), "damage wasted"), wasted));
    if sequence.has_command_reroll {
        figures.push(Figure::chance("command_reroll_used", "", summary.command_reroll_used.clone()));
    }

    let funnel = || FUNNEL_KEYS.into_iter().zip(summary.funnel.iter().chain([damage]));
    figures.extend(funnel().map(|(key, mean)| Figure::amount(key, "", mean.clone())));
    let steps: Vec<String> = funnel().map(|(key, mean)| format!("{key} {}", decimal(mean))).collect();
    let has_funnel = sequence.volleys.iter().any(Volley::makes_attacks);

    Ok(Analysis {
        charted: unit.has_several_models().then(|| spread("models slain", &|lost| unit.slain(lost))),
        details: Vec::from_iter(has_funnel.then(|| format!("On average: {}", steps.join(" → ")))),
        plan: plan::steps(sequence, &summary),
        ..Analysis::new(measure, sequence.goal.reported(), figures)
    })
}
