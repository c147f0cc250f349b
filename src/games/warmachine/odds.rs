//! The exact answer to a line: its distribution, figures, first choice and plan.

use super::advice;
use super::fight::{Effect, Fight, Measure};
use super::position::Action;
use super::solve::{Forecast, Solution};
use crate::exact::{Budget, Exhausted};
use crate::line::Comparison;
use crate::report::number::listed;
use crate::report::{Analysis, Figure, Goal, Spread, Strategy};

pub fn analysis(fight: &Fight, budget: &Budget) -> Result<Analysis, Exhausted> {
    let start = fight.start();
    let solution = Solution::of(fight, start.to, budget)?;
    let forecast = solution.forecast(&start, budget)?;
    let joint = forecast.dist(|measure, end| (i64::from(measure), fight.meets_goal(end)));
    let name = if fight.measure == Measure::Hits { "hits" } else { "damage" };
    let wish = &fight.wish;
    let goal = wish.is_set().then(|| Goal {
        words: format!("to {}", listed(wish.words.clone())),
        wants_low: Comparison::want_low(&wish.damage) && !wish.kill,
    });
    Ok(Analysis {
        plan: advice::plan(fight, &forecast, budget)?,
        choice: advice::first_choice(fight, &solution),
        ..Analysis::new(Spread::new(name, joint), goal, figures(fight, &forecast))
    })
}

pub fn strategy(fight: &Fight, budget: &Budget) -> Result<Strategy, Exhausted> {
    let start = fight.start();
    let solution = Solution::of(fight, start.to, budget)?;
    if !solution.has_choices() {
        return Ok(Strategy::default());
    }
    let rules = advice::rules_of_thumb(fight, &solution.forecast(&start, budget)?, budget)?;
    Ok(Strategy { rules, tree: Some(advice::tree(fight, &solution, budget)?) })
}

fn figures(fight: &Fight, forecast: &Forecast) -> Vec<Figure> {
    let (target, models) = (&fight.target, &fight.models);
    let is_one_attack = fight.turns.len() == 1;
    let critical = forecast.any_critical();
    let mut figures = vec![
        Figure::chance("hit", if is_one_attack { "hit" } else { "any hit" }, forecast.any_hit()),
        Figure::chance("crit", if is_one_attack { "critical" } else { "any critical" }, critical.clone()),
        Figure::chance("critical", "", critical),
    ];
    if target.boxes.is_some() {
        figures.push(Figure::chance("kill", "destroyed", forecast.chance(|end| fight.is_destroyed(end))));
    }
    let floors = target.tough || fight.weapons.iter().any(|weapon| weapon.profile.effects(true).has(Effect::Knockdown));
    if floors && !target.steady && !target.stance.knocked_down {
        let chance = forecast.chance(|end| end.stance.knocked_down && !fight.is_destroyed(end));
        figures.push(Figure::chance("knocked_down", "left knocked down", chance));
    }
    let count = |is_counted: fn(Action) -> bool| forecast.mean_count(|made| is_counted(made.action));
    if let Some(model) = models.iter().find(|model| model.focus > 0) {
        let spent = count(|action| matches!(action, Action::Boost | Action::Buy(_)));
        figures.push(Figure::amount("focus_spent", format!("{} spent", model.currency.name()), spent));
    }
    if models.iter().any(|model| model.focus > 0 && !model.for_sale.is_empty()) {
        figures.push(Figure::amount(
            "attacks_bought",
            "attacks bought",
            count(|action| matches!(action, Action::Buy(_))),
        ));
    }
    if models.iter().any(|model| model.rerolls > 0) {
        let used = forecast.mean_count(|made| fight.uses_up_reroll(&made.at, made.action));
        figures.push(Figure::amount("rerolls_used", "rerolls used", used));
    }
    if target.camp > 0 {
        let label = format!("target's {} spent", target.currency.name());
        figures.push(Figure::amount("target_focus_spent", label, count(|action| action == Action::Ward)));
    }
    figures
}
