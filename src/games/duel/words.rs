//! Pools and moves in words.

use super::Told;
use crate::play::{Change, Deed, Dice, Face, Fate, Pool, Walk};
use crate::report::number::{capitalised, listed};

pub struct Worded {
    pub group: String,
    pub words: String,
    pub passes: bool,
}

pub fn pool(set: &Dice, pool: Pool) -> String {
    let faces: Vec<String> = pool.iter().map(|(face, count)| set.counted(face, count)).collect();
    if faces.is_empty() { "no dice".to_owned() } else { faces.join(", ") }
}

pub fn position<C: Told>(walk: &Walk<C>) -> String {
    let parts = [walk.pool().map(|(set, _, dice)| pool(set, dice)), Some(walk.contest().situation(walk.state()))];
    capitalised(&parts.into_iter().flatten().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("; "))
}

/// The verb for a change, and what follows the dice that it names.
pub fn verb(set: &Dice, face: Option<Face>, fate: Fate, count: u8) -> (&'static str, String) {
    match (face, fate) {
        (None, Fate::Shows(new)) => ("add", set.name(new, count).to_owned()),
        (None, Fate::Rolled(kind)) => ("add", set.kind_name(kind, count).to_owned()),
        (_, Fate::Spent) => ("spend", String::new()),
        (_, Fate::Cancelled) => ("cancel", String::new()),
        (Some(_), Fate::Rolled(_)) => ("reroll", String::new()),
        (Some(_), Fate::Shows(new)) => ("turn", format!("to {}", set.name(new, count))),
    }
}

/// "spend 1 blue hit, reroll 2 red blanks and 1 black blank".
fn changes(set: &Dice, changes: &[Change]) -> String {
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

pub fn deed<C: Told>(walk: &Walk<C>, deed: &Deed<C>) -> Worded {
    match deed {
        Deed::Action(action) => {
            let (group, words) = walk.contest().action(walk.state(), action);
            Worded { passes: group.is_empty(), group, words }
        }
        Deed::Use(each, made) => {
            let done = walk.pool().map(|(set, ..)| changes(set, made)).filter(|done| !done.is_empty());
            let words = each.words.replace("{}", done.as_deref().unwrap_or("change nothing"));
            let group = if each.name.is_empty() { capitalised(&words) } else { each.name.clone() };
            Worded { group, words, passes: each.name.is_empty() && made.is_empty() }
        }
    }
}

/// What a move does to each die: "reroll red blank".
pub fn each_die<C: Told>(walk: &Walk<C>, deed: &Deed<C>) -> Vec<String> {
    let (Deed::Use(_, changes), Some((set, ..))) = (deed, walk.pool()) else { return Vec::new() };
    let each = |change: &Change| {
        let (verb, after) = verb(set, change.face, change.fate, 1);
        let words = [verb, change.face.map_or("", |face| set.name(face, 1)), &after];
        vec![words.into_iter().filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" "); change.count.into()]
    };
    changes.iter().flat_map(each).collect()
}
