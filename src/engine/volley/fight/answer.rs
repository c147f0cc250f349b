//! The figures of a fight, and what a roll of it came to.

use super::rules::{Fight, Lost};
use crate::engine::analysis::wanted_by;
use crate::engine::exchange::NET_DAMAGE;
use crate::engine::volley::reserves::Unspent;
use crate::engine::volley::{aftermath, answer, order};
use crate::exact::{Budget, Dist, Exhausted, cost};
use crate::report::number::{capitalised, counted, listed};
use crate::report::{Aftermath, Analysis, Exchange, Figure, GoalWords, Losses, Outcome, Side, Spread};

pub fn name(side: Side) -> &'static str {
    if side == Side::Attacker { "attacker" } else { "target" }
}

pub fn analysis(fight: &Fight, lost: &Dist<Lost>, plan: Vec<String>, budget: &Budget) -> Result<Analysis, Exhausted> {
    budget.spend(lost.len(), 20 * cost::LOOKUP + 40 * cost::add(lost.bits()))?;
    budget.spend(400, cost::multiply(lost.bits(), lost.bits()))?;
    budget.hold(lost.len(), 3 * cost::bytes(lost.bits()))?;
    let (target, names) = (&fight.goal.target, *fight.goal.target.names);
    let spread = |name: &str, amount: &dyn Fn(Lost) -> i64| {
        Spread::new(name, lost.mapped(|&lost| (amount(lost), fight.is_as_asked(lost))))
    };
    let losses = |side: Side| {
        let unit = fight.unit(side);
        let slain = || spread("models slain", &|lost| unit.slain(lost[side as usize]).into());
        Losses {
            damage: spread(names.lost[1], &|lost| fight.wounds_lost(side, lost)),
            models: unit.has_several_models().then(slain),
        }
    };
    let exchange = Exchange { target: losses(Side::Defender), attacker: losses(Side::Attacker) };
    let measure = spread(if fight.is_net { NET_DAMAGE } else { names.lost[1] }, &|lost| fight.measure(lost));

    let mut figures = unit_figures(fight, lost, Side::Defender, ["models_slain", names.wipe_key, "leader_slain"]);
    figures.extend(unit_figures(fight, lost, Side::Attacker, ["models_lost", "attacker_killed", "leader_lost"]));
    let mut notes = Vec::from_iter(fight.strikes.iter().find_map(order::caveat));
    if !plan.is_empty() {
        notes.extend(target.goal.caveat().map(str::to_owned));
    }
    let analysis = Analysis {
        wanted_by: wanted_by(&target.goal),
        capacity: if fight.is_net { None } else { target.unit.wounds_left(target.unit.start()) },
        notes,
        plan,
        ..Analysis::new(measure, goal_words(fight), figures)
    };
    Ok(analysis.with_exchange(exchange, fight.is_net))
}

/// The models that `side` loses, and the chances that it loses all of them and its leader, under those keys.
fn unit_figures(fight: &Fight, lost: &Dist<Lost>, side: Side, [slain, wiped, leader]: [&str; 3]) -> Vec<Figure> {
    let (unit, name, lost) = (fight.unit(side), name(side), lost.mapped(|lost| lost[side as usize]));
    let mean_slain = lost.mean_of(|&lost| unit.slain(lost).into());
    let mut figures = vec![match side {
        _ if !unit.has_several_models() => Figure::amount(slain, "", mean_slain),
        Side::Defender if !fight.is_net => Figure::amount(slain, "models slain", mean_slain).leading(),
        Side::Defender => Figure::amount(slain, "models slain", mean_slain).prominent(),
        Side::Attacker => Figure::amount(slain, "models lost", mean_slain).prominent(),
    }];
    let label = format!("{name} {}", if unit.has_several_models() { "wiped out" } else { "destroyed" });
    figures.push(Figure::chance(wiped, label, lost.chance(|&lost| unit.is_destroyed(lost))).prominent());
    if unit.has_leader() {
        let chance = lost.chance(|&lost| unit.is_leader_slain(lost));
        figures.push(Figure::chance(leader, format!("{name}'s leader slain"), chance));
    }
    figures
}

fn goal_words(Fight { goal, .. }: &Fight) -> Option<GoalWords> {
    let of_target = answer::goal_words(&goal.target);
    if goal.of_net.is_empty() && !goal.must_survive {
        return of_target;
    }
    let mut demands = answer::demand_words(&goal.target);
    demands.extend(goal.of_net.iter().map(|wanted| format!("deal {} {NET_DAMAGE}", wanted.words())));
    demands.extend(goal.must_survive.then(|| "survive".to_owned()));
    Some(GoalWords { words: format!("to {}", listed(demands)), wants_low: false })
}

pub fn outcome(fight: &Fight, lost: Lost) -> Outcome {
    let toll = |side: Side| {
        let (unit, lost) = (fight.unit(side), lost[side as usize]);
        let mut toll = format!("{}: {}", name(side), fight.goal.target.names.count_lost(unit.wounds_lost(lost)));
        if unit.is_destroyed(lost) {
            toll += if unit.has_several_models() { ", wiped out" } else { ", destroyed" };
        } else if unit.has_several_models() {
            toll += &format!(", {} slain", counted(unit.slain(lost), "model", "models"));
        }
        toll
    };
    let net = fight.is_net.then(|| format!("{} {NET_DAMAGE}", fight.measure(lost)));
    let parts: Vec<String> = net.into_iter().chain([Side::Defender, Side::Attacker].map(toll)).collect();
    // The attacker has changed too, so no next attack follows from the target's words alone.
    let aftermath =
        aftermath::of(&fight.strikes[0], lost[1], Unspent::default()).map(|it| Aftermath { left: None, ..it });
    Outcome {
        result: fight.measure(lost),
        words: capitalised(&parts.join(" · ")),
        goal_met: fight.goal.is_set().then(|| fight.is_as_asked(lost)),
        aftermath,
        ..Outcome::default()
    }
}
