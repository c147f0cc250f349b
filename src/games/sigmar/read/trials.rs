//! A cast, a chant or a charge as it was typed, and the damage that needs it.

use super::sections::Section;
use crate::engine::trial::Test;
use crate::games::sigmar::rules::Target;
use crate::games::sigmar::trials::Kind;
use crate::games::sigmar::words::{TestWord, Typed, WeaponWord};
use crate::line::{Abilities, AttackWords, Cause, Item, Refusal, Stat, missing};

const MOST_NEEDED: i32 = 30;
const MOST_ATTEMPTS: u8 = 10;

/// Each word of `words` that is about a test, with the kind of test that it is for.
fn test_words(words: &AttackWords<WeaponWord>) -> impl Iterator<Item = (&Item<WeaponWord>, Kind, TestWord)> {
    words.items.iter().filter_map(|item| match item.meaning {
        WeaponWord::Test(kind, word) => Some((item, kind, word)),
        _ => None,
    })
}

pub fn read(words: &AttackWords<WeaponWord>, target: &Target) -> Result<Option<Test>, Refusal> {
    let (mut needed, mut said) = (Stat::default(), Abilities::default());
    let ([mut attempts, mut stored], mut bonus) = (<[Stat<u8>; 2]>::default(), 0);
    for (item, kind, word) in test_words(words) {
        match word {
            TestWord::Needed => needed.give(item, (kind, item.number(2..=MOST_NEEDED)?))?,
            TestWord::Bonus(direction) => bonus += direction * item.number(0..=10)?,
            TestWord::Reroll => said.add(item, word)?,
            TestWord::Attempts => attempts.give_number(item, 1..=MOST_ATTEMPTS)?,
            TestWord::Stored => stored.give_number(item, 0..=MOST_NEEDED as u8)?,
        }
    }
    let Some((_, first_kind, _)) = test_words(words).next() else { return Ok(None) };
    let lacks = || missing(words.span, &format!("This {}", first_kind.name()), "number", first_kind.example());
    let (kind, needed) = needed.get().ok_or_else(lacks)?;
    if let Some((item, other, _)) = test_words(words).find(|(_, other, _)| *other != kind) {
        let problem = format!("is for a {}, not a {}.", other.name(), kind.name());
        return Err(item.refuse(Cause::Impossible, problem, "Leave it out. `then` or `2x` makes a further test."));
    }
    let test = kind.test(needed, target);
    Ok(Some(Test {
        bonus,
        may_reroll: !said.given().is_empty(),
        attempts: attempts.get().unwrap_or(test.attempts),
        stored: stored.get().or(test.stored),
        ..test
    }))
}

/// For each section, the place of the one whose test its damage needs.
///
/// A spell or a prayer with damage beside it has only that. One with none, and any charge, has all the damage of its
/// unit and of those that follow, as far as the next unit that has a test.
pub fn testers(words: &Typed, sections: &[Section]) -> Vec<Option<usize>> {
    let reaches_on = |place: &usize| {
        let is_charge = test_words(&words.attacks[*place]).any(|(_, kind, _)| kind == Kind::Charge);
        sections[*place].test.is_some() && (is_charge || !sections[*place].does_damage())
    };
    let (mut testers, mut inherited) = (Vec::new(), None);
    for unit in words.units() {
        let places = testers.len()..testers.len() + unit.len();
        let mut reaching = places.clone().find(reaches_on);
        if places.clone().all(|place| sections[place].test.is_none()) {
            reaching = inherited;
        }
        for place in places {
            if reaches_on(&place) {
                reaching = Some(place);
            }
            testers.push(if sections[place].test.is_some() { Some(place) } else { reaching });
        }
        inherited = reaching;
    }
    testers
}
