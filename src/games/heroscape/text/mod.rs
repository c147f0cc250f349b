//! Lines and their rolls in a player's words.

mod narration;
mod reading;

use self::reading::{assumptions, side};
use super::read::Sheet;
use super::rules::{Mode, Setup, Wave};
use super::words::{Fact, SideWord, StatWord};
use crate::engine::{Description, Idle};
use crate::line::Item;
use crate::report::Summary;
use crate::report::number::counted;

pub fn describe(setup: &Setup, sheet: &Sheet) -> Description {
    let (target, mut notes) = (&sheet.target, Vec::new());
    let (summary, assumed) = match &setup.mode {
        Mode::Attacks(waves) if setup.counts_shields() => {
            let sides = sheet.attackers.iter().zip(waves);
            let rolls = sides.map(|((own, repeat), wave)| side(own, None, wave.profile.defence) + &times(*repeat));
            let shields = format!("the shields on {}", rolls.collect::<Vec<_>>().join(", then "));
            (Summary::new(shields, "."), assumptions(sheet.attackers.iter().map(|(own, _)| [target, own])))
        }
        Mode::Attacks(waves) => {
            if target.stat(StatWord::Attack).is_some() {
                notes.push("The target takes no turn; add `for win` for a fight.".to_owned());
            }
            (attacks(waves, sheet), assumptions(sheet.attackers.iter().map(|(own, _)| [own, target])))
        }
        Mode::Fight { profiles, first, rounds, .. } => {
            let left = &sheet.attackers[0].0;
            let length =
                rounds.map_or("to the death".to_owned(), |it| format!("of {}", counted(it, "round", "rounds")));
            let opening = format!("a fight {length}, {}", side(left, Some(&profiles[0]), profiles[1].defence));
            let ending = format!(
                " against {}. The {} side strikes first; the mean is of wounds dealt.",
                side(target, Some(&profiles[1]), profiles[0].defence),
                ["left", "right"][*first],
            );
            (Summary::new(opening, ending), assumptions([[left, target], [target, left]]))
        }
    };
    // What the powers take for granted changes the number, so it is in sight too.
    Description { notes, ..Description::of(summary.ending_with(&assumed).in_game("HeroScape")) }
}

/// The target is named once, unless its defence differs between the attacks.
fn attacks(waves: &[Wave], sheet: &Sheet) -> Summary {
    let is_one_defence = waves.iter().all(|wave| wave.profile.defence == waves[0].profile.defence);
    let (mut parts, mut against) = (Vec::new(), String::new());
    for (place, ((own, repeat), wave)) in sheet.attackers.iter().zip(waves).enumerate() {
        let mut part = side(own, Some(&wave.profile), None) + &times(*repeat);
        against = format!(" against {}", side(&sheet.target, None, wave.profile.defence));
        if !is_one_defence && place + 1 < waves.len() {
            part += &against;
        }
        parts.push(part);
    }
    Summary::new(parts.join(", then "), against + ".")
}

fn times(repeat: u32) -> String {
    if repeat > 1 { format!(" {repeat} times") } else { String::new() }
}

pub fn idle(word: &Item<SideWord>) -> Idle {
    match (word.meaning, word.numbers().next()) {
        (SideWord::Fact(Fact::Ranged | Fact::Special | Fact::Large | Fact::Samurai), _) => Idle::Noted,
        (SideWord::Fact(_) | SideWord::Fight, _) => Idle::Expected,
        (SideWord::Stat(StatWord::Life | StatWord::Figures), Some(1)) => Idle::Expected,
        (SideWord::Stat(_) | SideWord::Number, Some(0)) => Idle::Expected,
        _ => Idle::Noted,
    }
}
