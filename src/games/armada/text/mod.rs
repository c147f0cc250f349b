//! Lines, moves and rolls in a player's words.

mod aftermath;
mod idle;
mod narration;
mod points;
mod reading;
mod survivor;

pub use idle::{idle_in_attack, idle_in_target};

use super::data::cards::Edition;
use super::data::supplies::Supplies;
use super::data::tokens::TokenKind;
use super::read::{AttackSheet, Sheet};
use super::rules::{Attack, Event, Setup};
use crate::engine::Description;
use crate::line::Demand;
use crate::report::Summary;

pub fn describe(setup: &Setup, sheet: &Sheet) -> Description {
    let target = &*setup.typed;
    let attacks =
        setup.attacks.iter().zip(&sheet.attacks).map(|(attack, typed)| reading::attack(attack, typed, target));
    let game = if setup.edition == Edition::Revised { "Armada 1.5" } else { "Armada 1.0" };
    let attacks = attacks.collect::<Vec<_>>().join("; then ");
    let answers = if setup.is_answered() { " It fires back." } else { "" };
    let against = format!(", against {}.", reading::target(target, sheet.said));
    let mut reading = format!("{game}: {attacks}{against}");
    let summary = Some(Summary::new(attacks, against + answers).in_game(game));
    if !target.tokens.and(target.locked).is_empty() && !target.is_stopped {
        reading +=
            if target.is_greedy { " Tokens are locked and spent by habit" } else { " Both sides play their best" };
        reading += if target.discards {
            "; exhausted tokens may be discarded."
        } else {
            "; each token is spent at most once."
        };
    }
    if setup.attacks.iter().any(|attack| attack.saves != Supplies::NONE) {
        reading += " A card that is spent, and Concentrate Fire, serve one attack of a ship.";
    }
    reading += &reading::return_fire(setup, sheet);

    let (mut notes, mut remarks) = (sheet.notes.clone(), Vec::new());
    notes.extend(uncounted_return_fire(setup, sheet).map(str::to_owned));
    if !setup.is_answered() && setup.goal.demands().contains(&Demand::Never(Event::AttackerDestroyed)) {
        notes
            .push("Nothing fires back, so the attacker is safe; for the target, ask `for target survives`.".to_owned());
    }
    for shot in setup.shots().filter(|shot| shot.target.has(TokenKind::Evade)) {
        if shot.evasions().is_empty() {
            notes.push("In 1.0 evade changes no dice at close range.".to_owned());
        } else if shot.outsizes() {
            remarks.push("The target is smaller, so it may discard evade to affect one more die.".to_owned());
        }
    }
    let points = setup.points(sheet);
    if points.is_some() && !sheet.has_points {
        remarks.extend(setup.uncharged_cards(sheet));
    }
    Description { reading, summary, notes, remarks, points, ..Description::default() }
}

/// For a target that could fire back, in a line that does not ask for that.
fn uncounted_return_fire(setup: &Setup, sheet: &Sheet) -> Option<&'static str> {
    let is_countered = |(attack, typed): (&Attack, &AttackSheet)| attack.invites_counter(typed.attacker.fire);
    if sheet.asks_for_return_fire {
        None
    } else if setup.typed.has(TokenKind::Salvo) && sheet.said.unit.is_some() {
        Some("Salvo's return fire is not counted; add `return fire` or `net`.")
    } else if setup.typed.has(TokenKind::Salvo) {
        Some("Salvo's return fire is not counted; give its dice, as in `salvo 2 red`.")
    } else if sheet.said.counter > 0 && setup.attacks.iter().zip(&sheet.attacks).any(is_countered) {
        Some("Counter is not counted; add `return fire` or `net`.")
    } else {
        None
    }
}
