//! How the units of a game stand, in words.

use num_bigint::BigInt;
use num_traits::{One, Zero};

use super::Battle;
use super::position::Seat;
use crate::engine::Listing;
use crate::exact::{Budget, Fraction};
use crate::games::{datasheet_of, tracking_of};
use crate::line::Refusal;
use crate::lists::tracking::GaugeKind;
use crate::muster::{Cohort, full_strength, models_by_profile, muster_alone};
use crate::report::number::{listed, several};
use crate::report::{Line, Text};
use crate::units::ListUnit;
use crate::units::state::{Level, TEAM, UnitState};

pub struct Status {
    pub heading: Line,
    /// By seat.
    pub armies: [Text; 2],
}

pub fn title(unit: &ListUnit) -> String {
    unit.list.roster.army.title(unit.place)
}

/// "the model with Plasma gun", by the weapons that set one of that `profile` apart.
pub fn model_with(unit: &ListUnit, profile: usize) -> String {
    let carried_by = |profile: usize| unit.unit.weapons().filter(move |weapon| weapon.carrier == Some(profile));
    let is_common = |name: &str| (0..unit.unit.profiles.len()).all(|other| carried_by(other).any(|it| it.name == name));
    let mut names: Vec<String> = Vec::new();
    for weapon in carried_by(profile).filter(|weapon| !is_common(&weapon.name)) {
        names.extend((!names.contains(&weapon.name)).then(|| weapon.name.clone()));
    }
    if names.is_empty() { "a plain model".to_owned() } else { format!("a model with {}", listed(names)) }
}

/// What the target of the last roll could lose, in place of a model that it has just lost.
pub struct CasualtyOffers {
    pub unit: String,
    /// Profiles, with their models in words.
    pub offers: Vec<(usize, String)>,
}

pub fn casualty_offers(battle: &Battle) -> Option<CasualtyOffers> {
    let (seat, place) = battle.position.last_roll.as_ref()?.target?;
    let unit = battle.unit(&battle.list(seat, seat), place).ok()?;
    let (open, standing) =
        (unit.state().casualties.as_ref()?, models_by_profile(&unit, None, datasheet_of(battle.game().0)));
    let is_offered = |&&profile: &&usize| {
        standing[profile] > 0 && open.unpicked.iter().any(|&own| model_with(&unit, own) != model_with(&unit, profile))
    };
    let offers =
        Vec::from_iter(open.among.iter().filter(is_offered).map(|&profile| (profile, model_with(&unit, profile))));
    (!offers.is_empty()).then(|| CasualtyOffers { unit: title(&unit), offers })
}

/// Its models as they stand, if its game has squads.
pub(super) fn cohorts(unit: &ListUnit, budget: &Budget) -> Vec<Cohort> {
    muster_alone(unit, budget).map(|it| it.roll_call.cohorts).unwrap_or_default()
}

/// All that has become of `unit`: "3/5 models", "hull 2/4", "focus". There is nothing for one that is as its list has it.
pub fn condition(unit: &ListUnit, game: &Listing, budget: &Budget) -> Vec<String> {
    let state = unit.state();
    if state.is_destroyed {
        return vec!["destroyed".to_owned()];
    }
    let mut parts = Vec::new();
    let sheet = datasheet_of(game);
    let (full, standing) = (full_strength(&unit.unit.profiles, sheet), models_by_profile(unit, None, sheet));
    let (full, standing) = (full.iter().sum::<u32>(), standing.iter().sum::<u32>());
    parts.extend((standing < full).then(|| format!("{standing}/{full} models")));
    if state.wounds_lost > 0
        && let Some(Cohort { wounds_each, wounds_lost, .. }) = cohorts(unit, budget).first()
    {
        let one = if standing > 1 { "one on " } else { "" };
        parts.push(format!("{one}{}/{wounds_each} wounds", wounds_each - wounds_lost));
    }
    parts.extend(gauges(state, game));
    for (name, fired) in &state.shots {
        let weapon = unit.unit.weapons().find(|weapon| weapon.name == *name);
        let shots =
            weapon.and_then(|it| (tracking_of(game).shots)(name, &it.words)).unwrap_or(0).saturating_sub(*fired);
        parts.push(if shots == 0 {
            format!("{name} spent")
        } else {
            format!("{name}: {} left", several(shots, "shot"))
        });
    }
    parts.extend(state.spent.keys().map(|name| format!("{name} spent")));
    parts.extend(state.switches.iter().map(|it| format!("{} {}", it.name, if it.is_on { "on" } else { "off" })));
    parts.extend(state.words.iter().flatten().cloned());
    parts
}

pub(super) fn gauges(state: &UnitState, game: &Listing) -> Vec<String> {
    let mut parts = Vec::new();
    for gauge in tracking_of(game).gauges {
        let Some(Level { now, full }) = state.gauges.get(gauge.name) else { continue };
        let name = gauge.name;
        parts.push(match (gauge.kind, &state.locked_on) {
            _ if gauge.is_printed() => format!("{name} {now}/{full}"),
            (GaugeKind::Team, _) => format!("{name} {now}"),
            (GaugeKind::Lock, Some(handle)) => format!("{name} on {handle}"),
            _ if *now == 1 => name.to_owned(),
            _ => format!("{now} {name}"),
        });
    }
    parts
}

/// "Wardens: 2/3 models".
pub(super) fn unit_line(unit: &ListUnit, game: &Listing, budget: &Budget) -> Line {
    let parts = condition(unit, game, budget);
    let parts = if parts.is_empty() { "as listed".to_owned() } else { parts.join(" · ") };
    Line::new().typed(title(unit)).prose(": ").typed(parts)
}

/// The part of its wounds, or of its hull, that `unit` has lost.
fn share_lost(unit: &ListUnit, game: &Listing, budget: &Budget) -> Fraction {
    let state = unit.state();
    if state.is_destroyed {
        return Fraction::one();
    }
    let wounds = |unit: &ListUnit| cohorts(unit, budget).iter().map(Cohort::wounds_left).sum::<u32>();
    let life = tracking_of(game).gauges.iter().find(|gauge| gauge.kind == GaugeKind::Life);
    let Level { now, full } = match life {
        Some(life) => state.gauges.get(life.name).copied().unwrap_or_default(),
        None if state.fallen.is_empty() && state.wounds_lost == 0 => Level::default(),
        None => Level { now: wounds(unit), full: wounds(&unit.with_state(UnitState::default())) },
    };
    Fraction::new(full.saturating_sub(now).into(), full.max(1).into())
}

pub fn status(battle: &Battle, budget: &Budget) -> Result<Status, Refusal> {
    battle.require_joined()?;
    let opening = if battle.is_over { "The game ended in round" } else { "Round" };
    let heading = Line::new().strong(format!("{opening} {}", battle.position.round));
    Ok(Status { heading, armies: [army(battle, Seat::Host, budget)?, army(battle, Seat::Guest, budget)?] })
}

fn army(battle: &Battle, seat: Seat, budget: &Budget) -> Result<Text, Refusal> {
    let (game, list) = (battle.game().0, battle.list(seat, seat));
    let units: Vec<ListUnit> =
        (0..list.roster.army.units.len()).map(|place| battle.unit(&list, place)).collect::<Result<_, _>>()?;
    let mut heading = battle.who(seat);
    if !battle.is_solo() {
        heading = heading.prose(" · ").code(&list.name);
    }
    let mut text = Text::from(heading.prose(losses(&units, game, budget)).essential());
    text.extend(gauges(list.state_of(TEAM), game).into_iter().map(|part| format!("• Team: {part}")));
    let names = |is_wanted: fn(&UnitState) -> bool| {
        Some(Vec::from_iter(units.iter().filter(|unit| is_wanted(unit.state())).map(title)).join(", "))
            .filter(|names| !names.is_empty())
    };
    for unit in units.iter().filter(|unit| !unit.state().is_fresh() && !unit.state().is_destroyed) {
        text.push(Line::from("• ").then(unit_line(unit, game, budget)));
    }
    text.extend(names(|state| state.is_destroyed).map(|names| Line::from("• Destroyed: ").typed(names)));
    text.extend(names(UnitState::is_fresh).map(|names| Line::from("As listed: ").typed(names).small()));
    Ok(text)
}

/// " · lost 185 of 2000 points, or 310 by wounds".
fn losses(units: &[ListUnit], game: &Listing, budget: &Budget) -> String {
    let points = |unit: &ListUnit| u64::from(unit.unit.points.unwrap_or(0));
    let (all, gone) = (units.iter(), units.iter().filter(|unit| unit.state().is_destroyed));
    let total: u64 = all.clone().map(points).sum();
    if total == 0 {
        return if units.is_empty() {
            String::new()
        } else {
            format!(" · lost {} of {}", gone.count(), several(units.len(), "unit"))
        };
    }
    let lost: u64 = gone.map(points).sum();
    let by_wounds: Fraction = all.map(|unit| share_lost(unit, game, budget) * BigInt::from(points(unit))).sum();
    let by_wounds = by_wounds.round().to_integer();
    let more = if (&by_wounds - lost).is_zero() { String::new() } else { format!(", or {by_wounds} by wounds") };
    format!(" · lost {lost} of {total} points{more}")
}
