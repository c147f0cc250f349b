//! From a line's items to its series of combats.

use super::aim::Aim;
use super::combat::Combat;
use super::describe;
use super::edition::Edition;
use super::fighter::Mark;
use super::series::{Series, Stage};
use super::side::{Side, Typed, fighters, shooters};
use super::words::{GRAMMAR, GoalWord, SideWord, Stance};
use super::{v2, v3};
use crate::exact::Budget;
use crate::games::Understood;
use crate::line::{Cause, Refusal, Shape, quote};
use crate::report::number::listed;

/// In the order of the game's dialect.
const EDITIONS: [&Edition; 2] = [&v3::EDITION, &v2::EDITION];
/// Setting two sides against each other, for each word of theirs.
const WORK_PER_DETAIL: u64 = 500;

pub fn read(shape: &Shape, budget: &Budget) -> Result<Understood, Refusal> {
    let (parsed, edition) = (GRAMMAR.read(shape)?, EDITIONS[shape.edition()]);
    let target = Side::read(&parsed.target, shape.target.as_ref().map(|words| words.span).unwrap_or_default(), None)?;
    let mut attackers: Vec<Side> = Vec::new();
    for attack in &parsed.attacks {
        attackers.push(Side::read(&attack.items, attack.span, attackers.last())?);
    }
    let repeats = |item: &&Typed| item.meaning == SideWord::UntilDecided;
    if let Some(early) = parsed.attacks.iter().rev().skip(1).flat_map(|attack| &attack.items).find(repeats) {
        return Err(early.refuse(Cause::Impossible, "leaves nothing for `then`.", "Put it in the last combat."));
    }
    let items = || parsed.attacks.iter().flat_map(|attack| &attack.items).chain(&parsed.target);
    let until_decided =
        items().any(|item| repeats(&item)) || parsed.goal.iter().any(|item| item.meaning == GoalWord::UntilDecided);
    require_both(&attackers, &target, shape)?;

    let has_shots = attackers.iter().any(|side| side.says(Stance::Shoots).or(side.says(Stance::IsShotAt)).is_some());
    let (mut stages, mut readings, mut notes, mut effective) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    for (attacker, attack) in attackers.into_iter().zip(&parsed.attacks) {
        let shoots = shooters([&attacker, &target], has_shots)?;
        require_shot(&attack.items, shoots.contains(&true))?;
        let sides = [attacker, target.clone()];
        let pair = fighters(edition, &sides, shoots)?;
        let (combat, names) = (Combat::new(edition, &pair), [sides[0].name(), sides[1].name()]);
        readings.push(describe::combat(edition, &pair, &combat, names, attack.repeat));
        notes.extend(describe::cautions(edition, &pair, names));
        effective.extend(effective_details(edition, sides, shoots, &combat, budget)?);
        stages.push(Stage::new(combat, attack.repeat, shoots, names));
    }
    require_shot(&parsed.target, stages.iter().any(|stage| stage.is_shot))?;

    let idle = items().filter(|item| is_detail(item) && !effective.iter().any(|&other| std::ptr::eq(other, *item)));
    let idle = listed(idle.map(|item| quote(&item.spelled)));
    notes.extend((!idle.is_empty()).then(|| format!("No effect here: {idle}.")));
    notes.extend(shape.points.map(|_| "A combat has no mean, so points add no figure.".to_owned()));
    let aims = parsed.goal.iter().filter_map(|item| Aim::of(item.meaning, until_decided)).collect();
    let series = Series::new(stages, until_decided, aims);
    notes.extend(series.stalemate());
    let mut distinct = Vec::new();
    notes.into_iter().for_each(|note| distinct.extend((!distinct.contains(&note)).then_some(note)));
    let ending = if until_decided { ", repeated until an element is destroyed" } else { "" };
    Ok(Understood {
        // The repeat qualifies a goal and is not a further one.
        spelled: parsed.spelled().replace(" and until ", " until "),
        reading: format!("DBA {}: {}{ending}.", edition.name, readings.join("; then ")),
        notes: distinct,
        points: None,
        question: Box::new(series),
    })
}

fn require_both(attackers: &[Side], target: &Side, shape: &Shape) -> Result<(), Refusal> {
    let given = attackers.iter().take(1).chain(shape.target.as_ref().map(|_| target));
    if let Some(side) = given.into_iter().find(|side| !side.has_strength()) {
        let fix = "Add one, such as `blades` or `4`.";
        return Err(Cause::Incomplete.at(side.span, "This side has no troop type or factor.", fix));
    }
    if let Some(side) = attackers.iter().find(|side| side.is_only_an_arm()) {
        return Err(Cause::Incomplete.at(side.span, "This side has no factor.", "Add one, as in `3 mounted`."));
    }
    if attackers.is_empty() || shape.target.is_none() {
        let fix = "Give both, as in `dba blades vs warband` or `dba 5 vs 3`.";
        return Err(Cause::Incomplete.because("A combat needs two sides.", fix));
    }
    Ok(())
}

fn require_shot(items: &[Typed], has_shot: bool) -> Result<(), Refusal> {
    let asks_for_one = |item: &&Typed| matches!(item.meaning, SideWord::Stance(stance) if stance != Stance::Melee);
    items.iter().find(asks_for_one).filter(|_| !has_shot).map_or(Ok(()), |item| {
        Err(item.refuse(Cause::Impossible, "belongs to a shot, and there is none.", "Say who is `shooting`."))
    })
}

/// Whether `item` is about the situation, and does more than restate a default.
fn is_detail(item: &Typed) -> bool {
    match item.meaning {
        SideWord::Own(mark, _) => !matches!(mark, Mark::GoodGoing | Mark::Solid),
        SideWord::Enemy(..) | SideWord::Both(_) | SideWord::Helpers(_) => true,
        _ => false,
    }
}

/// The words that are left once each that leaves `combat` as it is has been taken away, last first.
fn effective_details<'a>(
    edition: &Edition,
    mut sides: [Side<'a>; 2],
    shoots: [bool; 2],
    combat: &Combat,
    budget: &Budget,
) -> Result<Vec<&'a Typed>, Refusal> {
    let count = sides[0].details.len() + sides[1].details.len();
    budget.spend(count * (count + 4), WORK_PER_DETAIL)?;
    for own in [1, 0] {
        for place in (0..sides[own].details.len()).rev() {
            let detail = sides[own].details.remove(place);
            if Combat::new(edition, &fighters(edition, &sides, shoots)?) != *combat {
                sides[own].details.insert(place, detail);
            }
        }
    }
    Ok(sides.iter().flat_map(|side| &side.details).map(|detail| detail.item).collect())
}
