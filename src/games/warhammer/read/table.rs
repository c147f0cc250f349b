//! The words that are about a game in progress: dice that have fallen, and where the line stops.

use crate::engine::volley::{GivenDice, Once, Pile, Reroll, Reserve, Rolls, Tie, Unit, Volley};
use crate::games::warhammer::words::{AttackWord, Flag, TargetWord, Typed, joined};
use crate::line::{Cause, Item, Reach, Refusal, Span, profiles};

const MOST_GIVEN: usize = 200;

/// The dice that are on the table, and where the line gives them. They are the first weapon's.
pub fn given(words: &Typed) -> Result<Option<(GivenDice, Span)>, Refusal> {
    let mut found = Vec::new();
    for (place, attack) in words.attacks.iter().enumerate() {
        for item in &attack.items {
            let pile = match item.meaning {
                AttackWord::Rolled(_) if place > 0 => {
                    return Err(item.refuse(
                        Cause::Impossible,
                        "is not the first weapon's.",
                        "Start the line with it.",
                    ));
                }
                AttackWord::Rolled(Rolls::Hits) => Pile::Attacks,
                AttackWord::Rolled(Rolls::Wounds) => Pile::Hits,
                AttackWord::Rolled(_) => Pile::Unsaved,
                _ => continue,
            };
            found.push(dice(item, pile)?);
        }
    }
    for item in words.target.iter().filter(|item| item.meaning == TargetWord::RolledSaves) {
        found.push(dice(item, Pile::Wounds)?);
    }
    match &found[..] {
        [_, (_, span), ..] => Err(Cause::Ambiguous.at(*span, "Only one roll can be on the table.", "Keep the latest.")),
        _ => Ok(found.pop()),
    }
}

fn dice<M>(item: &Item<M>, pile: Pile) -> Result<(GivenDice, Span), Refusal> {
    let faces: Vec<u32> = item.numbers().map(|face| item.within(face, 1..=6)).collect::<Result<_, _>>()?;
    if faces.len() > MOST_GIVEN {
        return Err(item.refuse(Cause::PastLimit, "is too many dice.", format!("Give at most {MOST_GIVEN}.")));
    }
    Ok((GivenDice { pile, faces }, item.span))
}

/// Refuses dice that `volley` would not have rolled, or whose choices cannot be weighed.
pub fn check_given(
    volley: &Volley,
    (given, span): &(GivenDice, Span),
    unit: &Unit,
    reserves: &[Reserve],
) -> Result<(), Refusal> {
    let has = |once| reserves.iter().any(|reserve| reserve.once == once);
    let damage = &volley.damage;
    let fit = |sides: u32, each: u32| {
        given.faces.iter().all(|&face| face <= sides) && (given.faces.len() as u32).is_multiple_of(each)
    };
    let (problem, fix) = match given.pile {
        _ if volley.given.is_none() => ("These dice belong to no weapon.", "Give its stats, as in `AP-1 D2`."),
        Pile::Wounds | Pile::Unsaved if unit.mixed().is_some() => {
            ("Saves and damage that have fallen need a target of one profile.", "Give only the one that takes them.")
        }
        Pile::Unsaved if damage.dice == 0 || !fit(damage.sides, damage.dice) => (
            "These are not the weapon's damage dice.",
            "Give its damage, as in `damage d6`, and each die of each roll.",
        ),
        Pile::Unsaved if damage.rerolls != [Reroll::Never] => (
            "Damage that has fallen is taken as already rerolled.",
            "Leave out that reroll, or write `reroll one damage`.",
        ),
        Pile::Unsaved if damage.has_own_reroll && has(Once::SingleReroll) => (
            "Damage that has fallen cannot be weighed for both `reroll one damage` and `command reroll`.",
            "Keep one of them.",
        ),
        Pile::Unsaved if has(Once::FirstFailedSave) => (
            "Damage that has fallen comes after the first failed save.",
            "Leave out `first failed save to 0`, and give only the dice that were rolled.",
        ),
        Pile::Unsaved => return Ok(()),
        pile if volley.stage(pile).is_none_or(|stage| stage.ways[0].sides() == 1) => (
            "The line has no such roll to make.",
            "Leave out these dice, or give the stat that they are rolled against.",
        ),
        _ => return Ok(()),
    };
    Err(Cause::Impossible.at(*span, problem, fix))
}

/// Whether the line has `hits only`, which must then hold for all of it.
pub fn counts_hits(words: &Typed) -> Result<bool, Refusal> {
    let own = |items: &'_ [Item<AttackWord>]| {
        items.iter().find(|item| item.meaning == AttackWord::Flag(Flag::HitsOnly)).cloned()
    };
    let Some(item) = words.attacks.iter().find_map(|attack| own(&attack.items)) else { return Ok(false) };
    let is_later = |item: &Item<AttackWord>| {
        use AttackWord::{HazardousTests, MortalWounds, MortalsByRoll, Rolled, TankShock};
        matches!(
            item.meaning,
            Rolled(Rolls::Wounds | Rolls::Damage) | MortalWounds | MortalsByRoll | TankShock | HazardousTests
        )
    };
    if !words.target.is_empty()
        || words.attacks.iter().any(|it| own(&it.items).is_none() || it.items.iter().any(is_later))
    {
        let fix = "Give it to every weapon, and leave out the target and all that follows the hits.";
        return Err(item.refuse(Cause::Impossible, "ends the line at its hits.", fix));
    }
    Ok(true)
}

/// The stats of each of the target's profiles, but for those that may end.
pub fn profile_words(target: &[Item<TargetWord>]) -> Vec<String> {
    let is_stat = |item: &&Item<TargetWord>| {
        matches!(item.meaning.reach(), Reach::Profile | Reach::EveryModel) && item.term::<Tie>().is_none()
    };
    let stats = |profile: &[Item<TargetWord>]| joined(&Vec::from_iter(profile.iter().filter(is_stat).cloned()));
    profiles(target).into_iter().filter(|_| !target.is_empty()).map(stats).collect()
}

/// The defences that may end, as [`crate::engine::volley::Barrage::tied_words`] has them.
pub fn tied_words(target: &[Item<TargetWord>]) -> Vec<(Tie, Option<usize>, String)> {
    let mut tied = Vec::new();
    for (place, profile) in profiles(target).into_iter().enumerate() {
        for item in profile {
            let whose = Some(place).filter(|_| item.meaning.reach() != Reach::Unit);
            tied.extend(item.term().map(|tie| (tie, whose, item.spelled.clone())));
        }
    }
    tied
}
