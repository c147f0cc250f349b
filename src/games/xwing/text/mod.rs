//! Lines and rolls in a player's words.

mod aftermath;
mod narration;

use super::data::abilities::{ABILITIES, Edition, Moment, ShipToken, Special};
use super::data::dice::{Colour, set};
use super::read::{DEFAULT_RANGE, Sheet, Ship};
use super::rules::{Setup, Shot, Source};
use super::words::ShipWord;
use crate::engine::{Description, Idle, Side};
use crate::line::Item;
use crate::report::Summary;
use crate::report::number::{counted, listed};

pub fn describe(setup: &Setup, sheet: &Sheet) -> Description {
    let (mut attacks, mut notes) = (Vec::new(), sheet.notes.clone());
    for (attacker, repeat, first_shot) in &sheet.attackers {
        let shot = &setup.shots[*first_shot];
        let times = if *repeat > 1 { format!("{repeat} attacks of ") } else { String::new() };
        attacks.push(times + &attack_words(attacker, shot));
        notes.extend(ability_notes(attacker, Side::Attacker, std::slice::from_ref(shot), setup.edition));
        if shot.has(Special::NeedsObstruction) && !attacker.is_obstructed {
            notes.push("Add `obstructed` for the defender's extra die.".to_owned());
        }
    }
    let mut against = "no defence".to_owned();
    if let Some(target) = &sheet.target {
        against = target_words(target);
        notes.extend(ability_notes(target, Side::Defender, &setup.shots, setup.edition));
    }
    let summary = match setup.counts_evades {
        true => Summary::new("the defence alone", format!(", counting the evades of {against}.")),
        false => Summary::new(attacks.join("; then "), format!(", against {against}.")),
    };
    let summary = summary.in_game(&format!("X-Wing {}", setup.edition.name()));
    Description { notes, ..Description::of(summary) }
}

fn attack_words(attacker: &Ship, shot: &Shot) -> String {
    let (dice, mut parts) = (shot.pool.count(Colour::Attack.unrolled()), Vec::new());
    if attacker.has_rolled() {
        parts.push(attacker.shown_words());
    }
    if dice > 0 || !attacker.has_rolled() {
        parts.push(counted(dice, "die", "dice"));
    }
    let mut words = format!("{} at range {}", listed(parts), attacker.range.unwrap_or(DEFAULT_RANGE));
    if attacker.is_obstructed {
        words += ", obstructed";
    }
    words += &attacker.with_words();
    if attacker.is_same_ship {
        words += ", from the same ship";
    }
    words
}

fn target_words(target: &Ship) -> String {
    let mut parts = Vec::new();
    if target.has_rolled() {
        parts.push(format!("a roll of {}", target.shown_words()));
    }
    if target.dice.is_some() || !target.has_rolled() {
        parts.push(format!("agility {}", target.dice.unwrap_or(0)));
    }
    listed(parts) + &target.with_words()
}

impl Ship {
    /// "2 hits and 1 blank".
    fn shown_words(&self) -> String {
        listed(self.shown.iter().map(|(face, count)| set().counted(face, count)))
    }

    /// Its tokens, abilities, shields and hull: ", with focus and 3 hull".
    fn with_words(&self) -> String {
        let tokens = ShipToken::EACH.map(|token| (self.tokens[token as usize], token.name()));
        let tokens = tokens.into_iter().chain([(self.reinforce, "reinforce"), (self.strain, "strain")]);
        let tokens = tokens.filter(|(count, _)| *count > 0);
        let mut parts: Vec<String> =
            tokens.map(|(count, name)| if count == 1 { name.to_owned() } else { format!("{count} {name}") }).collect();
        parts.extend(self.abilities.iter().map(|&place| ABILITIES[place].name.to_owned()));
        parts.extend_from_slice(&self.extras.spelled);
        if self.hull.is_some() || self.shields > 0 {
            parts.push(counted(self.shields, "shield", "shields"));
        }
        parts.extend(self.hull.map(|hull| format!("{hull} hull")));
        if parts.is_empty() { String::new() } else { format!(", with {}", listed(parts)) }
    }
}

/// What a player should know about how the abilities of `ship` are played in `shots`.
fn ability_notes(ship: &Ship, side: Side, shots: &[Shot], edition: Edition) -> Vec<String> {
    let mut notes = Vec::new();
    if let Some(pilot) = ship.pilot {
        notes.push(format!("{} flies the {}; no ship ability is counted.", pilot.name, pilot.ship.name));
    }
    for &place in &ship.abilities {
        let ability = &ABILITIES[place];
        let mut effects =
            shots.iter().flat_map(|shot| &shot.effects).filter(|effect| effect.source == Source::Ability(place));
        let mut price = effects.find_map(|effect| effect.price.token());
        if edition == Edition::Second && shots.iter().any(|shot| shot.source_of(Special::Guess) == Some(place)) {
            price = Some(ShipToken::Calculate);
        }
        let is_applied = shots.iter().any(|shot| shot.applied.contains(&(side, place)));
        if is_applied && !ability.assumes.is_empty() {
            notes.push(format!("{}'s ability assumes that {}.", ability.name, ability.assumes));
        }
        if let Some(remark) = ability.remark(edition) {
            notes.push(format!("In {} {} {remark}.", edition.name(), ability.name));
        } else if let Some(token) = price.filter(|&token| ship.tokens[token as usize] == 0 && !ship.is_same_ship) {
            notes.push(format!("{} needs a `{}` to spend.", ability.name, token.name()));
        } else if !ability.editions.contains(edition.name()) {
            notes.push(format!("{} is played by its {} text.", ability.name, ability.editions));
        }
    }
    notes
}

pub fn idle(word: &Item<ShipWord>, setup: &Setup, sheet: &Sheet, side: Side) -> Idle {
    let is_pilot = |place: &usize| !ABILITIES[*place].ships.is_empty();
    let has_pilot = || match side {
        Side::Attacker => sheet.attackers.iter().any(|(ship, ..)| ship.abilities.iter().any(is_pilot)),
        Side::Defender => sheet.target.iter().any(|ship| ship.abilities.iter().any(is_pilot)),
    };
    let hinders = || setup.shots.iter().flat_map(|shot| &shot.effects).any(|effect| effect.moment == Moment::Hindering);
    match word.meaning {
        _ if word.numbers().next() == Some(0) => Idle::Expected,
        ShipWord::Range | ShipWord::Obstructed | ShipWord::SameShip => Idle::Expected,
        // They only repeat what the pilot's name gives.
        ShipWord::Dice | ShipWord::Hull | ShipWord::Shields | ShipWord::Token if has_pilot() => Idle::Expected,
        ShipWord::Bullseye(true) | ShipWord::OutOfArc(true) => Idle::Expected,
        ShipWord::Ability(place) if ABILITIES[place].remark(setup.edition).is_some() => Idle::Expected,
        // Such abilities ask for an evade token on the table.
        ShipWord::Token if side == Side::Attacker && hinders() => Idle::Expected,
        ShipWord::Token => Idle::Because("only the defender spends it"),
        ShipWord::Ability(_) => Idle::Because("it does not apply"),
        ShipWord::Shields => Idle::Because("shields limit damage only together with `hull`"),
        ShipWord::Primary => Idle::Expected,
        ShipWord::Skill => Idle::Because("it matters only to Predator in 1e"),
        ShipWord::Bullseye(_) | ShipWord::OutOfArc(_) => Idle::Because("no ability here depends on the arc"),
        _ => Idle::Noted,
    }
}
