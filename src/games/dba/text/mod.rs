//! Combats and their results in a player's words.

mod narration;
mod reading;

use super::data::fighter::Mark;
use super::read::Sheet;
use super::rules::Setup;
use super::words::SideWord;
use crate::engine::{Description, Idle};
use crate::line::Item;
use crate::report::Summary;

pub fn describe(setup: &Setup, sheet: &Sheet) -> Description {
    let (mut readings, mut notes, mut remarks) = (Vec::new(), Vec::new(), Vec::new());
    for (bout, pair) in setup.bouts.iter().zip(&sheet.pairs) {
        let names = bout.names.each_ref().map(Option::as_deref);
        readings.push(reading::combat(sheet.edition, pair, &bout.combat, names, bout.times));
        notes.extend(reading::cautions(sheet.edition, pair, names));
        remarks.extend(reading::losses_behind(sheet.edition, pair, names));
    }
    if sheet.has_points {
        remarks.push("A combat has no mean, so points add no figure.".to_owned());
    }
    if setup.until_decided && !setup.repeats_last {
        let place = if setup.bouts.len() > 1 { " in the last combat" } else { "" };
        notes.push(format!("Neither side can ever destroy the other{place}, so repeating it decides nothing."));
    }
    let ending = if setup.until_decided { ", repeated until an element is destroyed" } else { "" };
    let summary = Summary::new(readings.join("; then "), format!("{ending}."));
    Description { notes, remarks, ..Description::of(summary.in_game(&format!("DBA {}", sheet.edition.name))) }
}

/// Only a word about the situation is worth a note, unless it restates a default.
pub fn idle(word: &Item<SideWord>) -> Idle {
    match word.meaning {
        SideWord::Own(Mark::GoodGoing | Mark::Solid, _) => Idle::Expected,
        SideWord::Own(..) | SideWord::Enemy(..) | SideWord::Both(_) | SideWord::Helpers(_) => Idle::Noted,
        _ => Idle::Expected,
    }
}
