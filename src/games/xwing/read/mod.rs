//! From a line's words to its [`Setup`].

mod general;
mod goal;
mod ship;
mod shot;

use indexmap::IndexSet;

pub use ship::Ship;
pub use shot::DEFAULT_RANGE;

use super::data::abilities::{Edition, Special};
use super::data::dice::Colour;
use super::rules::{Count, Setup, Shot, Target, Typed};
use super::words::{Aim, ShipWord};
use crate::engine::pool::Pool;
use crate::engine::{Cosmetic, Side};
use crate::line::{AttackWords, Cause, GoalWord, Refusal, Words, missing, require_at_most};

const MOST_ATTACKS: u32 = 1_000;
/// Each has a bit in a phase.
const MOST_EFFECTS: usize = 64;

pub struct Sheet {
    /// Each attacker with its repeats, and the place of its first shot.
    pub attackers: Vec<(Ship, u32, usize)>,
    pub target: Option<Ship>,
    pub notes: Vec<String>,
}

pub fn resolve(words: &Words<ShipWord, ShipWord, Aim>) -> Result<(Setup, Sheet), Refusal> {
    let edition = [Edition::Second, Edition::First][words.edition];
    let target = Some(Ship::read(&words.target, Colour::Defence, edition)?).filter(|_| !words.target.is_empty());
    let everywhere = words.target.iter().filter(|item| matches!(item.meaning, ShipWord::Range | ShipWord::Obstructed));
    let mut attackers = Vec::new();
    for attack in &words.attacks {
        let items: Vec<_> = attack.items.iter().chain(everywhere.clone()).cloned().collect();
        attackers.push(Ship::read(&items, Colour::Attack, edition)?);
    }
    let (goal, abilities) = (goal::read(&words.goal, target.as_ref())?, Cosmetic::default());
    let mut setup =
        Setup { edition, shots: Vec::new(), order: Vec::new(), target: None, goal, abilities, counts_evades: false };
    let mut sheet = Sheet { attackers: Vec::new(), target, notes: Vec::new() };
    for (attack, attacker) in words.attacks.iter().zip(attackers) {
        let first_shot = setup.shots.len();
        add_shots(&mut setup, attack, &attacker, &mut sheet)?;
        sheet.attackers.push((attacker, attack.repeat, first_shot));
    }
    match &sheet.target {
        Some(target) if words.attacks.is_empty() && is_only_a_roll(target, words) => {
            let circumstances = Ship::read(&Vec::from_iter(everywhere.cloned()), Colour::Attack, edition)?;
            setup.shots.push(Shot::new(&circumstances, Some(target), edition, &mut Vec::new()));
            (setup.order, setup.counts_evades) = (vec![0], true);
        }
        _ => words.require_attacks(MOST_ATTACKS, "xwing 3 dice, focus")?,
    }
    if let Some(evades) =
        words.goal.iter().find(|item| matches!(item.meaning, Aim::Evades | Aim::FewerEvades) && !setup.counts_evades)
    {
        return Err(evades.refuse(
            Cause::Impossible,
            "is for defence dice alone.",
            "Leave out the attack, or ask for damage.",
        ));
    }
    let ion = words.goal.iter().find(|item| item.meaning == Aim::Plain(GoalWord::Count(Count::IonTokens)));
    if let Some(ion) = ion.filter(|_| !setup.has_ion_weapon()) {
        return Err(missing(ion.span, "The line", "ion weapon", "xwing ion cannon"));
    }
    setup.target = sheet.target.as_ref().map(|ship| target_of(ship, &setup));
    setup.abilities = Cosmetic(abilities_with_figures(&setup));
    Ok((setup, sheet))
}

/// Whether a target with no attack is green dice to be rolled, and not a ship that lacks its attacker.
fn is_only_a_roll(target: &Ship, words: &Words<ShipWord, ShipWord, Aim>) -> bool {
    let asks_amounts = words.goal.iter().all(|item| {
        matches!(item.meaning, Aim::Evades | Aim::FewerEvades | Aim::Plain(GoalWord::Count(Count::Damage)))
    });
    (target.dice.is_some() || target.has_rolled()) && target.hull.is_none() && target.shields == 0 && asks_amounts
}

/// Adds an attack with its repeats.
fn add_shots(
    setup: &mut Setup,
    attack: &AttackWords<ShipWord>,
    attacker: &Ship,
    sheet: &mut Sheet,
) -> Result<(), Refusal> {
    let Sheet { target, notes, .. } = sheet;
    if attacker.dice.is_none() && !attacker.has_rolled() && attacker.weapon.is_none() {
        return Err(missing(attack.span, "This attack", "dice", "3 dice").or_else("name a weapon"));
    }
    let is_defence_rolled = setup.order.is_empty() && target.as_ref().is_some_and(Ship::has_rolled);
    if is_defence_rolled && (!attacker.has_rolled() || attacker.dice.is_some()) {
        let problem = "The defence dice are rolled, but these attack dice are not.";
        return Err(Cause::Impossible.at(attack.span, problem, "Give their results, as in `2 hits, 1 crit`."));
    }
    let mut shot = Shot::new(attacker, target.as_ref(), setup.edition, notes);
    if shot.effects.len() > MOST_EFFECTS {
        return Err(Cause::PastLimit.at(attack.span, "This attack has too many abilities.", "Use fewer."));
    }
    shot.tracks_lock |= shot.is_same_ship && setup.shots.last().is_some_and(|last| last.tracks_lock);
    if shot.is_same_ship && attack.repeat > 1 && shot.tokens != [0; 5] {
        notes.push("Each repeat brings its own tokens; to share them, use `then` with `same ship`.".to_owned());
    } else if shot.is_same_ship && setup.order.is_empty() && attack.repeat == 1 {
        notes.push("`same ship` on the first attack has nothing to inherit.".to_owned());
    }
    if is_defence_rolled && attacker.tokens != [0; 5] {
        notes.push("The defence dice are rolled, so the attack dice can no longer be modified.".to_owned());
    }

    let second = shot.has(Special::Twin).then(|| {
        let afresh = attacker.weapon.map_or(0, |(dice, _)| dice);
        let pool =
            if attacker.has_rolled() { Pool::default().with(Colour::Attack.unrolled(), afresh) } else { shot.pool };
        Shot { pool, tokens: [0; 5], is_same_ship: true, ..shot.clone() }
    });
    // The first shot stands alone, since only it can meet dice that are already rolled.
    let repeats = attack.repeat as usize - usize::from(is_defence_rolled);
    for times in is_defence_rolled.then_some(1).into_iter().chain([repeats]).filter(|&times| times > 0) {
        let first = setup.shots.len();
        setup.shots.extend(std::iter::once(shot.clone()).chain(second.clone()));
        setup.order.extend((0..times).flat_map(|_| first..setup.shots.len()));
    }
    require_at_most(setup.order.len() as u32, MOST_ATTACKS)
}

fn target_of(ship: &Ship, setup: &Setup) -> Target {
    let Ship { shown, tokens, reinforce, strain, shields, hull, .. } = *ship;
    let is_stripped = setup.shots.iter().any(|shot| shot.has(Special::Plasma) || shot.has(Special::LatePlasma));
    let minds_shields = hull.is_some() || is_stripped || setup.goal.counts(Count::HullDamage);
    let agility = ship.dice.unwrap_or(shown.iter().map(|(_, count)| count).sum());
    let typed = Cosmetic(Typed { agility, shields, abilities: ship.abilities.clone() });
    Target { shown, tokens, reinforce, strain, shields: if minds_shields { shields } else { 0 }, hull, typed }
}

fn abilities_with_figures(setup: &Setup) -> Vec<(Side, usize)> {
    let applied = setup.shots.iter().flat_map(|shot| &shot.applied).copied();
    Vec::from_iter(IndexSet::<_>::from_iter(applied))
}
