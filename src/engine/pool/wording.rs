//! Pools and their moves in words. The words of a move are also its id in a waiting roll.

use super::act::{Fate, Telling, Use};
use super::dice::{DiceSet, Face, Pool};
use super::moves::Change;
use crate::report::number::listed;
use crate::report::{DieChange, DieStatus, RolledDie};

pub fn of_pool(set: &DiceSet, pool: Pool) -> String {
    let faces: Vec<String> = pool.iter().map(|(face, count)| set.counted(face, count)).collect();
    if faces.is_empty() { "no dice".to_owned() } else { faces.join(", ") }
}

/// The verb for a change, and what follows the dice that it names.
pub fn verb(set: &DiceSet, face: Option<Face>, fate: Fate, count: u8) -> (&'static str, String) {
    match (face, fate) {
        (None, Fate::Shows(new)) => ("add", set.name(new, count).to_owned()),
        (None, Fate::Rolled(kind)) => ("add", set.kind_name(kind, count).to_owned()),
        (_, Fate::Spent) => ("spend", String::new()),
        (_, Fate::Cancelled) => ("cancel", String::new()),
        (Some(_), Fate::Rolled(_)) => ("reroll", String::new()),
        (Some(_), Fate::Shows(new)) => ("turn", format!("to {}", set.name(new, count))),
    }
}

/// What `changes` do, however many dice they do it to: "spend a die, reroll red blanks". The die that is spent is left open.
pub fn in_general(set: &DiceSet, changes: &[Change]) -> String {
    let verb_of = |change: &Change| verb(set, change.face, change.fate, 2);
    let clause = |alike: &[Change]| {
        let named =
            |change: &Change| format!("{} {}", change.face.map_or("", |face| set.name(face, 2)), verb_of(change).1);
        let objects = listed(alike.iter().map(|change| named(change).trim().to_owned()));
        format!("{} {}", verb_of(&alike[0]).0, if alike[0].fate == Fate::Spent { "a die" } else { &objects })
    };
    changes.chunk_by(|a, b| verb_of(a).0 == verb_of(b).0).map(clause).collect::<Vec<_>>().join(", ")
}

/// "spend 1 blue hit, reroll 2 red blanks and 1 black blank".
fn of_changes(set: &DiceSet, changes: &[Change]) -> String {
    let verb_of = |change: &Change| verb(set, change.face, change.fate, change.count);
    let clause = |alike: &[Change]| {
        let objects = alike.iter().map(|change| {
            let named = change.face.map_or(change.count.to_string(), |face| set.counted(face, change.count));
            format!("{named} {}", verb_of(change).1).trim_end().to_owned()
        });
        format!("{} {}", verb_of(&alike[0]).0, listed(objects))
    };
    changes.chunk_by(|a, b| verb_of(a).0 == verb_of(b).0).map(clause).collect::<Vec<_>>().join(", ")
}

pub fn of_use(set: &DiceSet, each: &Use<usize>, changes: &[Change]) -> String {
    let done = || if changes.is_empty() { "change nothing".to_owned() } else { of_changes(set, changes) };
    match &each.telling {
        Telling::Untold => String::new(),
        Telling::Fixed(words) => words.clone(),
        Telling::Changes(source) => format!("{} ({source})", done()),
        Telling::Purpose(purpose) => format!("{} to {purpose}", done()),
    }
}

/// What a move does to each die: "reroll red blank".
pub fn each_die(set: &DiceSet, changes: &[Change]) -> Vec<DieChange> {
    let each = |change: &Change| {
        let (verb, after) = verb(set, change.face, change.fate, 1);
        let words = [verb, change.face.map_or("", |face| set.name(face, 1)), &after];
        let words = words.into_iter().filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ");
        let (picture, is_spent) = (change.face.and_then(|face| set.shown(face).picture), change.fate == Fate::Spent);
        vec![DieChange { words, picture, is_spent }; change.count.into()]
    };
    changes.iter().flat_map(each).collect()
}

pub fn dice(set: &DiceSet, pool: Pool) -> Vec<RolledDie> {
    pool.iter().flat_map(|(face, count)| std::iter::repeat_n(set.shown(face), count.into())).collect()
}

/// The dice that `changes` take away, and after them those that they set to a face.
pub fn taken(set: &DiceSet, changes: &[Change]) -> Vec<RolledDie> {
    let (mut old, mut new) = (Vec::new(), Vec::new());
    for change in changes {
        let status = if matches!(change.fate, Fate::Rolled(_)) { DieStatus::Rerolled } else { DieStatus::Dropped };
        let was = change.face.map(|face| RolledDie { status, ..set.shown(face) });
        let is = if let Fate::Shows(face) = change.fate { Some(set.shown(face)) } else { None };
        for _ in 0..change.count {
            old.extend(was.clone());
            new.extend(is.clone());
        }
    }
    [old, new].concat()
}
