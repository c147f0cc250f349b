//! Attacks and targets in plain words.

use indexmap::IndexSet;

use crate::games::armada::data::defences::{DEFENCES, Defence};
use crate::games::armada::data::dice::{Colour, set};
use crate::games::armada::data::units::Battery;
use crate::games::armada::data::zones::Facing;
use crate::games::armada::read::{AttackSheet, Fire, ReplySheet, Sheet, TargetSheet};
use crate::games::armada::rules::Named;
use crate::games::armada::rules::{Attack, Attacker, ReplyKind, Setup, Target};
use crate::report::number::listed;

pub fn attack(attack: &Attack, sheet: &AttackSheet, target: &Target) -> String {
    let who = match (sheet.attacker.unit, sheet.attacker.zone.filter(|_| !target.is_squadron)) {
        (_, Some(zone)) if sheet.attacker.activation.before > 0 => format!("the same ship's {}", zone.name()),
        _ if sheet.attacker.activation.before > 0 => "the same ship".to_owned(),
        (Some(unit), _) if sheet.attacker.fire == Fire::Ignition => format!("the {}'s special battery", unit.name),
        (Some(unit), Some(zone)) => format!("the {}'s {}", unit.name, zone.name()),
        (Some(unit), None) => unit.title(),
        (None, _) => ["a ship", "a squadron", "a bomber"][attack.attacker as usize].to_owned(),
    };
    let unrolled = listed(battery(attack.unrolled));
    let shown = listed(attack.shown.iter().map(|(face, count)| set().counted(face, count)));
    let dice = match (unrolled.is_empty(), shown.is_empty()) {
        (true, true) => "has no dice".to_owned(),
        (false, true) => format!("rolls {unrolled}"),
        (true, false) => format!("has rolled {shown}"),
        (false, false) => format!("has rolled {shown} and rolls {unrolled}"),
    };
    let mut reading = format!("{who} {dice}");
    if attack.attacker == Attacker::Ship {
        reading += &format!(" at {} range", attack.range.name());
    }
    if let Some(range) = sheet.attacker.token_range {
        reading += &format!(", by ignition at {} range from its targeting token", range.name());
    }
    reading += &modifiers(sheet);
    if attack.repeat > 1 {
        reading += &format!(", {} times", attack.repeat);
    }
    reading
}

/// "2 red", "1 blue".
pub fn battery(dice: Battery) -> Vec<String> {
    let colours = Colour::EACH.into_iter().zip(dice).filter(|(_, count)| *count > 0);
    colours.map(|(colour, count)| format!("{count} {}", colour.name())).collect()
}

fn modifiers(sheet: &AttackSheet) -> String {
    let obstruction = if sheet.is_obstructed { ", obstructed" } else { "" };
    let names = if sheet.names.is_empty() { String::new() } else { format!(", with {}", listed(sheet.names.clone())) };
    format!("{obstruction}{names}")
}

/// A sentence for each different answer to the attacks.
pub fn return_fire(setup: &Setup, sheet: &Sheet) -> String {
    let mut sentences = IndexSet::new();
    for (reply, typed) in setup.replies().zip(sheet.replies.iter().flatten()) {
        let ReplySheet { fire, attacker, said } = typed;
        let how = if reply.kind == ReplyKind::Salvo { "Its salvo may fire" } else { "Its Counter fires" };
        let (dice, with) = (listed(battery(reply.attack.unrolled)), modifiers(fire));
        let comma = if with.is_empty() { "" } else { "," };
        let discards =
            if attacker.discards && !attacker.tokens.is_empty() { ", which may discard exhausted tokens" } else { "" };
        sentences.insert(format!(" {how} {dice}{with}{comma} back at {}{discards}.", target(attacker, *said)));
    }
    sentences.into_iter().collect()
}

/// "the side of the CR90 Corvette A with shields 2, …".
/// Which of its two sides is struck, unless that is the left and they are alike.
fn flank(target: &Target) -> &'static str {
    let Some(Named { struck, shields, .. }) = *target.named else { return "" };
    let differs = |left: Facing, right: Facing| shields[left as usize] != shields[right as usize];
    let is_lopsided = differs(Facing::Left, Facing::Right) || differs(Facing::LeftAuxiliary, Facing::RightAuxiliary);
    match struck {
        Facing::Right | Facing::RightAuxiliary => "right ",
        Facing::Left | Facing::LeftAuxiliary if is_lopsided => "left ",
        _ => "",
    }
}

pub fn target(target: &Target, said: TargetSheet) -> String {
    let name = match said.unit {
        Some((unit, zone)) if unit.size().is_some() => {
            format!("the {}{} of the {}", flank(target), zone.name(), unit.name)
        }
        Some((unit, _)) => unit.title(),
        None if target.is_squadron => "a squadron".to_owned(),
        None if target.is_smaller => "a smaller ship".to_owned(),
        None => "a ship".to_owned(),
    };
    let [left, right, _] = target.shields.others;
    let mut parts = Vec::new();
    let is_bare = !target.has_state() && target.hull.is_none();
    if !is_bare && !target.is_squadron {
        parts.push(format!("shields {}", target.shields.struck));
    }
    if left > 0 {
        parts.push(format!("adjacent {left}/{right}"));
    }
    parts.extend(target.hull.map(|hull| format!("hull {hull}")));
    for (tokens, state) in [(target.tokens, ""), (target.locked, "locked ")] {
        parts.extend(tokens.iter().map(|token| match tokens.count(token) {
            1 => format!("{state}{}", token.name()),
            count => format!("{count} {state}{}s", token.name()),
        }));
    }
    if target.is_stopped {
        parts.push("speed 0".to_owned());
    }
    parts.extend(DEFENCES.iter().filter(|card| target.cards.has(card.0)).map(|card| match card.0 {
        Defence::Dodge => format!("Dodge {}", target.dodge),
        _ => card.1.to_owned(),
    }));
    parts.extend(target.effects.iter().map(|(spelled, _)| spelled.clone()));
    if parts.is_empty() { format!("{name} with no defence") } else { format!("{name} with {}", listed(parts)) }
}
