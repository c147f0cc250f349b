//! In a game, a unit's name means the unit as it stands. This writes that out beside the name, as a player could have.
//!
//! What the line says itself comes first. Two things have no words, and are read from the unit's state where its profiles
//! are listed: which of its models are gone, and what a leader has lost.

use super::standing::models_by_profile;
use crate::engine::Listing;
use crate::games::{datasheet_of, tracking_of};
use crate::line::{Cause, Part, Refusal, Source, Word, quote};
use crate::lists::Datasheet;
use crate::lists::tracking::{Gauge, GaugeKind};
use crate::query::{Count, Element, Fielded, Leaders, Lineup, Section};
use crate::report::number::{listed, several};
use crate::units::ability::Role;
use crate::units::state::Level;
use crate::units::{ListUnit, Pick};

/// Gives each unit of `lineup` its size, its wounds and its tokens, and takes away what it has spent. Says what it did.
pub fn as_they_stand(lineup: &mut Lineup, game: &'static Listing) -> Result<Option<String>, Refusal> {
    let target = lineup.target.as_ref().and_then(Section::unit).map(|it| it.unit.unit.handle.clone());
    let writer = Writer { game, sheet: datasheet_of(game), is_fight: lineup.is_fight(), target };
    let attacks = lineup.attacks.iter_mut().map(|attack| (Role::Attacker, &mut attack.section));
    let mut told: Vec<String> = Vec::new();
    for (role, section) in attacks.chain(lineup.target.iter_mut().map(|target| (Role::Target, target))) {
        let typed: Vec<Word> = section.words().cloned().collect();
        for place in (0..section.elements.len()).rev() {
            let Element::Unit(unit) = &mut section.elements[place] else { continue };
            if unit.members().all(|member| member.state().is_fresh()) {
                continue;
            }
            let mut changes = Vec::new();
            let words = writer.write(unit, role, &typed, &mut changes)?;
            changes.extend(words.iter().map(Word::to_string));
            let of_unit = format!("{} ({})", quote(&unit.unit.unit.name), changes.join(", "));
            told.extend((!changes.is_empty() && !told.contains(&of_unit)).then_some(of_unit));
            section.elements.splice(place + 1..=place, words.into_iter().map(Element::Word));
        }
    }
    Ok((!told.is_empty()).then(|| format!("As they stand: {}.", listed(told))))
}

/// The word of `gauge` at `level`, for a unit in that `role`.
pub fn gauge_word(game: &Listing, gauge: &Gauge, role: Role, level: Level) -> Option<Word> {
    game.word(role.part(), &gauge.spelled(role, level)?)
}

/// Any word of `gauge` is like this one.
pub fn gauge_example(game: &Listing, gauge: &Gauge, role: Role) -> Option<Word> {
    gauge_word(game, gauge, role, Level { now: 2, full: 2 })
}

/// The names of the weapons of `member` that have no shot left.
pub fn empty_weapons<'a>(game: &Listing, member: &'a ListUnit) -> Vec<&'a str> {
    let mut names = Vec::new();
    for weapon in member.unit.weapons() {
        let Some(&fired) = member.state().shots.get(&weapon.name) else { continue };
        let is_empty = (tracking_of(game).shots)(&weapon.name, &weapon.words).is_some_and(|shots| fired >= shots);
        names.extend((is_empty && !names.contains(&weapon.name.as_str())).then_some(weapon.name.as_str()));
    }
    names
}

struct Writer {
    game: &'static Listing,
    sheet: Option<&'static Datasheet>,
    is_fight: bool,
    /// The handle of the line's target.
    target: Option<String>,
}

impl Writer {
    /// Changes `unit`, and gives the words that go beside it. `changes` gains what no word tells.
    fn write(
        &self,
        unit: &mut Fielded,
        role: Role,
        typed: &[Word],
        changes: &mut Vec<String>,
    ) -> Result<Vec<Word>, Refusal> {
        close_ranks(unit, changes)?;
        self.take_away_spent(unit, role, changes)?;
        let mut words = Vec::from_iter(self.sheet.and_then(|sheet| self.strength(unit, role, sheet, typed, changes)));
        let state = unit.unit.state();
        for gauge in tracking_of(self.game).gauges {
            let is_elsewhere =
                gauge.kind == GaugeKind::Lock && state.locked_on.is_some() && state.locked_on != self.target;
            let level = state.gauges.get(gauge.name).filter(|_| !is_elsewhere);
            words.extend(level.and_then(|level| gauge_word(self.game, gauge, role, *level)));
        }
        for member in unit.members() {
            words.extend(
                member.state().words[role as usize].iter().filter_map(|text| self.game.word(role.part(), text)),
            );
        }
        words.retain(|word| typed.iter().all(|own| !own.is_like(word)));
        Ok(words.iter().map(|word| word.given_by(Source::State, unit.span)).collect())
    }

    /// Gives `unit` its size, and returns the word for its wounded model if it is one that can be struck.
    fn strength(
        &self,
        unit: &mut Fielded,
        role: Role,
        sheet: &Datasheet,
        typed: &[Word],
        changes: &mut Vec<String>,
    ) -> Option<Word> {
        let says = |kind: &Word| typed.iter().any(|word| word.is_like(kind));
        if !unit.unit.state().fallen.is_empty() && unit.size.is_none() && !says(&sheet.models) {
            let models: u32 = models_by_profile(&unit.unit, None, Some(sheet)).iter().sum();
            unit.size = Some(Count { span: unit.span, ..Count::fixed(models.into()) });
            changes.push(several(models, "model"));
        }
        let lost = Some(unit.unit.state().wounds_lost).filter(|&lost| lost > 0)?;
        if role == Role::Target || self.is_fight {
            return (!says(&sheet.wounds_left)).then(|| sheet.wounds_lost.with_amount(lost.into()));
        }
        // Its wounds matter to an attacker only for a Damaged profile.
        let entries = &unit.unit.rulebook.entries;
        let can_be_damaged = entries.iter().any(|it| it.owner == Some(unit.unit.place) && it.ability.minds_damage());
        if let Some(wounds) = unit.unit.stored().wounds.filter(|_| can_be_damaged && unit.wounds_left.is_none()) {
            unit.wounds_left = Some(wounds.saturating_sub(lost).max(1));
            changes.extend(unit.wounds_left.map(|left| several(left, "wound") + " left"));
        }
        None
    }

    fn take_away_spent(&self, unit: &mut Fielded, role: Role, changes: &mut Vec<String>) -> Result<(), Refusal> {
        let members: Vec<ListUnit> = unit.members().cloned().collect();
        let is_spent = |name: &str| {
            let fix =
                format!("Leave it out. If that is wrong, use `/game set` with {}.", quote(format!("ready {name}")));
            Cause::Impossible.at(
                unit.span,
                format!("{} has used up {}.", quote(&members[0].unit.name), quote(name)),
                fix,
            )
        };
        let (mut weapons, mut abilities) = (Vec::new(), Vec::new());
        for member in &members {
            weapons.extend(
                empty_weapons(self.game, member).into_iter().filter(|_| role == Role::Attacker || self.is_fight),
            );
            for entry in member.rulebook.within_reach(member.place) {
                let (name, state) = (entry.ability.name.as_str(), member.state());
                let has_role = entry.ability.effects.iter().any(|effect| effect.side == role) || self.is_fight;
                let is_gone = || {
                    state.spent.contains_key(name)
                        || (tracking_of(self.game).pay)(member, name, state.clone()).is_none()
                };
                abilities.extend((has_role && !abilities.contains(&name) && is_gone()).then_some(name));
            }
        }
        let picked = weapons.iter().find(|&&name| unit.picks.contains(&Pick::Weapon(name.to_owned())));
        let named = abilities.iter().find(|&&name| unit.switches.iter().any(|it| it.is_on && it.name == name));
        if let Some(name) = picked.or(named) {
            return Err(is_spent(name));
        }
        changes.extend(weapons.iter().chain(&abilities).map(|name| format!("no {}", quote(name))));
        unit.picks.extend(weapons.into_iter().map(|name| Pick::Without(name.to_owned())));
        abilities.into_iter().for_each(|name| unit.set_switch(name, false));
        Ok(())
    }
}

/// Leaves out the members of `unit` that are destroyed. If that is the unit itself, its first leader takes its place.
fn close_ranks(unit: &mut Fielded, changes: &mut Vec<String>) -> Result<(), Refusal> {
    let (gone, mut living): (Vec<ListUnit>, Vec<ListUnit>) =
        unit.members().cloned().partition(|member| member.state().is_destroyed);
    if living.is_empty() {
        let problem = format!("{} has been destroyed.", quote(&unit.unit.unit.name));
        return Err(Cause::Destroyed.at(unit.span, problem, "Name another unit; `/game status` shows what stands."));
    }
    if gone.is_empty() {
        return Ok(());
    }
    changes.extend(gone.iter().map(|member| format!("no {}", quote(&member.unit.name))));
    let first = living.remove(0);
    if first != unit.unit {
        (unit.size, unit.wounds_left) = (None, None);
    }
    let is_as_listed = first.attached == living;
    (unit.unit, unit.leaders) = (first, if is_as_listed { Leaders::Attached } else { Leaders::Named(living) });
    Ok(())
}

/// The words that `text` may be, on either side.
pub fn words_spelled(game: &Listing, text: &str) -> Vec<Word> {
    [Part::Attack, Part::Target].into_iter().filter_map(|part| game.word(part, text)).collect()
}
