//! What happened off the bot, as a player says it: `2 models`, `5 wounds left`, `focus`, `repair 1`, `no guiding beam`.

mod abilities;
mod clause;
mod complete;

use std::sync::Arc;

use self::clause::{Clause, Readiness, Subject};
pub use self::complete::{changes_like, units_like};
use super::Battle;
use super::position::{Seat, Step, What};
use super::status::{cohorts, title};
use crate::engine::Listing;
use crate::exact::Budget;
use crate::games::{datasheet_of, tracking_of};
use crate::line::{Cause, Refusal, either, lex, one_line};
use crate::lists::tracking::{Gauge, GaugeKind, Levels};
use crate::muster::{full_strength, models_by_profile, muster_alone, printed_levels, wound};
use crate::read::{Library, Reader};
use crate::report::Adjust;
use crate::report::number::several;
use crate::service::armies::unit_named;
use crate::service::side::list_called;
use crate::store::UserId;
use crate::units::names::stems;
use crate::units::state::{Level, TEAM, UnitState};
use crate::units::{List, ListUnit};

const MOST_CLAUSES: usize = 12;
const MOST_TOKENS: u32 = 9;

/// Says `to` of the unit called `name`, or of each unit of the list that is. The asker's own side is looked at first.
pub fn set(battle: &Battle, user: UserId, name: &str, to: &str, budget: &Budget) -> Result<Step, Refusal> {
    let by = battle.require_turn(user)?;
    let lists = battle.lists(by);
    let library = Library::default().with_first(lists.clone());
    let is_own_side = ["team", "my team", "all", "mine"].contains(&name.trim().to_lowercase().as_str());
    let whole = list_called(name, &library).or(is_own_side.then_some(&lists[0]));
    let (list, place) = match (unit_named(name, &Vec::from_iter(&lists)), whole) {
        (Ok((list, place)), None) => (list, Some(place)),
        (_, Some(list)) => (list, None),
        (Err(refusal), None) if refusal.cause == Cause::Ambiguous => return Err(refusal),
        (Err(refusal), None) => return Err(Refusal { fix: "`/game status` shows both sides.".to_owned(), ..refusal }),
    };
    let seat = if list.name == lists[0].name { by } else { by.other() };
    let tokens = lex(to).map_err(|refusal| Refusal { span: None, ..refusal })?.tokens;
    let runs = tokens.split(|token| token.is_any(&[",", ";"])).filter(|run| !run.is_empty());
    let clauses: Vec<Clause> = runs.map(|run| Clause::of(run, to)).collect();
    if !(1..=MOST_CLAUSES).contains(&clauses.len()) {
        let fix = format!("Say 1 to {MOST_CLAUSES} things, split by commas, such as `2 models, 1 wound left`.");
        return Err(Cause::Incomplete.because("I cannot set that.", fix));
    }
    let unit = place.map(|place| battle.unit(list, place)).transpose()?;
    let mut step =
        battle.step(by, What::Set { unit: unit.as_ref().map_or(list.name.clone(), title), to: one_line(to) });
    let setter = Setter { battle, game: battle.game().0, seat, list, reader: Reader { library: &library, budget } };
    for clause in &clauses {
        setter.apply(clause, unit.as_ref(), &mut step)?;
    }
    Ok(step)
}

struct Setter<'a> {
    battle: &'a Battle,
    game: &'static Listing,
    seat: Seat,
    list: &'a Arc<List>,
    reader: Reader<'a>,
}

impl Setter<'_> {
    /// With no `unit` it goes to each that stands, and must suit one of them.
    fn apply(&self, clause: &Clause, unit: Option<&ListUnit>, step: &mut Step) -> Result<(), Refusal> {
        let state_of = |step: &Step, handle: &str| {
            step.position.states[self.seat as usize].get(handle).cloned().unwrap_or_default()
        };
        if let [gauge @ Gauge { kind: GaugeKind::Team, .. }] = clause.gauges(tracking_of(self.game).gauges)[..]
            && clause.enemy.is_none()
        {
            let mut team = state_of(step, TEAM);
            set_gauge(&mut team, gauge, clause.adjust, 0, clause)?;
            step.change(self.seat, TEAM, team);
            return Ok(());
        }
        let places = unit.map_or(0..self.list.roster.army.units.len(), |unit| unit.place..unit.place + 1);
        let mut outcome = Err(clause.refuse("has no unit to go to.", "Name one that stands."));
        for place in places {
            let own = self.battle.unit(self.list, place)?;
            let own = own.with_state(state_of(step, &own.unit.handle));
            if unit.is_none() && own.state().is_destroyed {
                continue;
            }
            match self.checked(clause, &own) {
                Ok(state) => {
                    step.change(self.seat, &own.unit.handle, state);
                    outcome = Ok(());
                }
                Err(refusal) if refusal.cause == Cause::OverBudget => return Err(refusal),
                Err(refusal) => outcome = outcome.or(Err(refusal)),
            }
        }
        outcome
    }

    /// The state of `unit` after `clause`, if its game can make sense of that.
    fn checked(&self, clause: &Clause, unit: &ListUnit) -> Result<UnitState, Refusal> {
        let mut state = UnitState { casualties: None, ..unit.state().clone() };
        self.change(clause, unit, &mut state)?;
        if state.is_destroyed {
            let is_idle = unit.state().is_destroyed && state != UnitState::destroyed();
            let fix = "Give it `fresh`, some models or some hull first.";
            return if is_idle {
                Err(clause.refuse("is said of a unit that is destroyed.", fix))
            } else {
                Ok(UnitState::destroyed())
            };
        }
        if !unit.unit.profiles.is_empty() {
            let levels = muster_alone(&unit.with_state(state.clone()), self.reader.budget)?.levels();
            levels.map_err(|refusal| Refusal { span: None, ..refusal })?;
        }
        Ok(state)
    }

    fn change(&self, clause: &Clause, unit: &ListUnit, state: &mut UnitState) -> Result<(), Refusal> {
        match clause.subject {
            Subject::Modifier => self.set_words(clause, unit, state)?,
            Subject::Destroyed => *state = UnitState::destroyed(),
            Subject::Fresh => *state = UnitState::default(),
            Subject::Models => self.set_models(clause, unit, None, state)?,
            Subject::Wounds => self.set_wounds(clause, unit, state)?,
            Subject::Named if let Some(gauge) = self.gauge_of(clause)? => {
                self.set_named_gauge(clause, gauge, unit, state)?
            }
            Subject::Named if clause.readiness.is_some() => self.set_spent(clause, unit, state)?,
            Subject::Named => match self.bearer_of(clause, unit) {
                Some(profile) => self.set_models(clause, unit, Some(profile), state)?,
                None => self.set_words(clause, unit, state)?,
            },
        }
        Ok(())
    }

    /// For `lose plasma gun`, the profile whose models carry that.
    fn bearer_of(&self, clause: &Clause, unit: &ListUnit) -> Option<usize> {
        let nouns = Vec::from_iter(clause.nouns.iter().filter(|noun| !["model", "with"].contains(&noun.as_str())));
        let mut weapons =
            unit.unit.weapons().filter(|_| clause.is_signed && clause.enemy.is_none() && !nouns.is_empty());
        weapons.find(|weapon| nouns.iter().all(|noun| stems(&weapon.name).contains(noun)))?.carrier
    }

    /// Of one `profile`, or else of all.
    fn set_models(
        &self,
        clause: &Clause,
        unit: &ListUnit,
        profile: Option<usize>,
        state: &mut UnitState,
    ) -> Result<(), Refusal> {
        let sheet = datasheet_of(self.game);
        let full = full_strength(&unit.unit.profiles, sheet);
        let mut standing = if state.is_destroyed { vec![0; full.len()] } else { state.standing(&full) };
        let count = |counts: &[u32]| profile.map_or(counts.iter().sum(), |profile| counts[profile]);
        let (had, wanted) = (count(&standing), clause.adjust.of(count(&standing)));
        if wanted > count(&full) {
            return Err(clause
                .refuse("is more than the unit began with.", format!("It had {}.", several(count(&full), "model"))));
        }
        match profile {
            Some(profile) => standing[profile] = wanted,
            None if wanted <= had => standing = models_by_profile(unit, Some(wanted), sheet),
            None => {
                let mut returning = wanted - had;
                for (standing, full) in standing.iter_mut().zip(&full) {
                    let back = returning.min(full - *standing);
                    (*standing, returning) = (*standing + back, returning - back);
                }
            }
        }
        state.set_standing(&full, &standing);
        state.is_destroyed = standing.iter().all(|&models| models == 0);
        // A wounded model is the first to go.
        state.wounds_lost *= u32::from(wanted >= had);
        Ok(())
    }

    /// In a squad, a number is what its wounded model has left, and a loss goes on from one model to the next.
    fn set_wounds(&self, clause: &Clause, unit: &ListUnit, state: &mut UnitState) -> Result<(), Refusal> {
        let (gauges, adjust) = (tracking_of(self.game).gauges, clause.adjust);
        if let Some(life) = gauges.iter().find(|gauge| gauge.kind == GaugeKind::Life) {
            let (mut adjust, levels) = (adjust, printed_levels(unit, self.reader.budget)?);
            if let (Some(shields), Adjust::By(more @ ..0)) =
                (gauges.iter().find(|it| it.kind == GaugeKind::Shields), adjust)
            {
                let had = state.level(shields.name, printed(&levels, shields));
                set_gauge(state, shields, adjust, printed(&levels, shields), clause)?;
                adjust = Adjust::By((more + i64::from(had)).min(0));
            }
            return set_gauge(state, life, adjust, printed(&levels, life), clause);
        }
        let revived = unit.with_state(if state.is_destroyed { UnitState::default() } else { state.clone() });
        let cohorts = cohorts(&revived, self.reader.budget);
        let Some(first) = cohorts.first().filter(|_| !state.is_destroyed || unit.unit.models == 1) else {
            return Err(
                clause.refuse("has no wounds to go to.", "Give the unit's models, or say `destroyed` or `fresh`.")
            );
        };
        let left = if state.is_destroyed { 0 } else { first.wounds_each - first.wounds_lost };
        let mut lost = match adjust {
            Adjust::To(wounds) if wounds > first.wounds_each => {
                let problem = format!("is more than the {} of one model.", several(first.wounds_each, "wound"));
                return Err(
                    clause.refuse(&problem, "Give the models, and what one has left: `2 models, 1 wound left`.")
                );
            }
            Adjust::By(more @ ..0) => more.unsigned_abs() as u32,
            _ if adjust.of(left) == 0 => left,
            _ => {
                (state.wounds_lost, state.is_destroyed) = (first.wounds_each.saturating_sub(adjust.of(left)), false);
                return Ok(());
            }
        };
        if !state.is_destroyed {
            wound(&Vec::from_iter(&cohorts), &mut lost, state, datasheet_of(self.game));
        }
        Ok(())
    }

    /// Only a lock is on an enemy.
    fn gauge_of(&self, clause: &Clause) -> Result<Option<&'static Gauge>, Refusal> {
        match clause.gauges(tracking_of(self.game).gauges)[..] {
            [] => Ok(None),
            [only] => Ok(Some(only).filter(|gauge| gauge.kind == GaugeKind::Lock || clause.enemy.is_none())),
            ref several => {
                Err(clause
                    .refuse("does not say which.", format!("Write {}.", either(several.iter().map(|it| it.name)))))
            }
        }
    }

    fn set_named_gauge(
        &self,
        clause: &Clause,
        gauge: &Gauge,
        unit: &ListUnit,
        state: &mut UnitState,
    ) -> Result<(), Refusal> {
        let mut adjust = if clause.readiness == Some(Readiness::Ready) { Adjust::By(-1) } else { clause.adjust };
        if gauge.kind == GaugeKind::Lock {
            let other = self.battle.list(self.seat.other(), self.seat);
            let enemy =
                clause.enemy.as_ref().map(|name| unit_named(name, &[&other]).map(|(_, place)| place)).transpose()?;
            state.locked_on = enemy.map(|place| other.roster.army.units[place].handle.clone());
            // A new lock breaks the old one.
            adjust = if matches!(adjust, Adjust::By(1)) || enemy.is_some() { Adjust::To(1) } else { adjust };
        }
        set_gauge(state, gauge, adjust, printed(&printed_levels(unit, self.reader.budget)?, gauge), clause)
    }
}

fn printed(levels: &Levels, gauge: &Gauge) -> u32 {
    levels.iter().find(|(name, _)| *name == gauge.name).map_or(0, |(_, full)| *full)
}

/// `full` is what is printed. A repair stops there, and a number beyond it is refused.
fn set_gauge(state: &mut UnitState, gauge: &Gauge, adjust: Adjust, full: u32, clause: &Clause) -> Result<(), Refusal> {
    let (most, is_life) = (if gauge.is_printed() { full } else { MOST_TOKENS }, gauge.kind == GaugeKind::Life);
    if matches!(adjust, Adjust::To(level) if level > most) || most == 0 {
        return Err(clause.refuse("is more than the unit can have.", format!("The most is {most}.")));
    }
    let had = if is_life && state.is_destroyed { 0 } else { state.level(gauge.name, full) };
    let now = adjust.of(had).min(most);
    state.set_level(gauge.name, Level { now, full });
    if is_life {
        state.is_destroyed = now == 0;
    }
    state.locked_on.take_if(|_| gauge.kind == GaugeKind::Lock && now == 0);
    Ok(())
}
