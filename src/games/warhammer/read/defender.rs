//! The unit under attack, from its one profile or its several.

use super::target;
use crate::engine::volley::{Company, Facing, Facings, Mixed, Profile, Uniform, Unit, Which};
use crate::games::warhammer::data::{BLAST_MODELS, Edition};
use crate::games::warhammer::rules::{Defender, Target};
use crate::games::warhammer::words::{AttackWord, TargetWord, Typed};
use crate::line::{Cause, Item, Reach, Refusal, Span, profiles};

const MOST_PROFILES: usize = 10;

type Items = [Item<TargetWord>];

pub fn read(words: &Typed, edition: &Edition) -> Result<Defender, Refusal> {
    let troops = count_troops(&profiles(&words.target), edition)?;
    let mut profiles = read_profiles(&words.target, Company::WHOLE, edition)?;
    let (unit, toughnesses) = match &profiles[..] {
        [only] => {
            let models = only.wounds.and(only.models);
            let unit = Uniform { wounds: only.wounds, models, start: only.lost, carries_over: false };
            (Unit::Uniform(unit), vec![only.toughness])
        }
        _ => mixed(&words.target, &profiles, troops, edition)?,
    };
    let facings = facings(words, &unit)?;
    let mut faced = Vec::new();
    for Facing { front, models, company } in facings.each() {
        let own = match company {
            Company::WHOLE => profiles.clone(),
            _ => read_profiles(&words.target, company, edition)?,
        };
        let met = |target: Target| Target { toughness: toughnesses[front], models: models.or(target.models), ..target };
        faced.push(own.into_iter().map(met).collect());
    }
    for target in profiles.iter_mut().filter(|target| target.is_mixed) {
        target.models = unit.models();
    }
    Ok(Defender { unit, profiles, facings, faced })
}

/// Each with the words that hold for the whole unit.
fn read_profiles(items: &Items, company: Company, edition: &Edition) -> Result<Vec<Target>, Refusal> {
    let typed = profiles(items);
    if typed.len() == 1 {
        return Ok(vec![target::read(items, company, edition)?]);
    }
    let shared = items.iter().filter(|item| item.meaning.reach() == Reach::Unit);
    let mut targets = Vec::new();
    for profile in typed {
        let own = profile.iter().filter(|item| item.meaning.reach() != Reach::Unit);
        let target = target::read(&Vec::from_iter(own.chain(shared.clone()).cloned()), company, edition)?;
        targets.push(Target { is_mixed: true, ..target });
    }
    Ok(targets)
}

/// Those that the line's later units can meet, as far as they would tell them apart.
fn facings(words: &Typed, unit: &Unit) -> Result<Facings, Refusal> {
    let mut facings = Facings::of(unit);
    let later = Vec::from_iter(words.units().skip(1).flatten().flat_map(|attack| &attack.items));
    let has_tie = words.target.iter().any(|item| matches!(item.meaning, TargetWord::Tied(_)));
    if has_tie && unit.has_leader() && !later.is_empty() {
        facings = facings.minding_company();
    }
    if let Some(blast) = later.iter().find(|item| matches!(item.meaning, AttackWord::Blast | AttackWord::Cleave)) {
        facings = facings.minding_models(BLAST_MODELS);
        if facings.count() > Facings::MOST {
            let fix = "Use fewer models or profiles, or join the weapons with `plus`.";
            return Err(blast.refuse(Cause::PastLimit, "cannot follow so large a unit's losses across `then`.", fix));
        }
    }
    Ok(facings)
}

/// The unit of those `targets`, of which so many are `troops`, and the Toughness of each of its fronts.
fn mixed(
    items: &Items,
    targets: &[Target],
    troops: usize,
    edition: &Edition,
) -> Result<(Unit, Vec<Option<u32>>), Refusal> {
    let typed = profiles(items);
    require_one_save_roll(items, targets, edition)?;
    let (mut toughnesses, mut ranks) = (Vec::new(), Vec::new());
    for (place, (target, words)) in targets.iter().zip(&typed).enumerate() {
        let span = words.iter().map(|item| item.span).reduce(Span::to).unwrap_or(typed[1][0].span);
        if target.lost > 0 && place != 0 && place != troops {
            let problem = "A wounded model takes the next wound, so its profile has to come first.";
            return Err(Cause::Impossible.at(
                span,
                problem,
                "Put it straight after `vs`, or after the first `led by`.",
            ));
        }
        let Some(wounds) = target.wounds else {
            return Err(Cause::Incomplete.at(span, "This profile has no wounds.", "Give each its own, as in `W2`."));
        };
        if place == 0 && target.models.is_none() {
            let fix = "Say how many stand before the next, as in `5 models`.";
            return Err(Cause::Incomplete.at(span, "This profile has no number of models.", fix));
        }
        let behind = if place < troops { &targets[place..troops] } else { &targets[place..] };
        let toughness = behind.iter().map(|target| target.toughness).max().flatten();
        if toughnesses.last() != Some(&toughness) {
            toughnesses.push(toughness);
        }
        ranks.push(Profile { wounds, models: target.models.unwrap_or(1), front: toughnesses.len() as u8 - 1 });
    }
    if ranks.iter().map(|profile| profile.wounds * profile.models).sum::<u32>() > Mixed::MOST_WOUNDS {
        let problem = format!("A unit of several profiles has at most {} wounds in all.", Mixed::MOST_WOUNDS);
        return Err(Cause::PastLimit.because(problem, "Use fewer models."));
    }

    let leaders = ranks.split_off(troops);
    let unit = Mixed {
        troops: ranks,
        leaders,
        lost_before: [targets[0].lost, targets.get(troops).map_or(0, |leader| leader.lost)],
        sorts_saves: edition.sorts_saves,
        holds_front: edition.holds_toughness,
    };
    Ok((Unit::Mixed(unit), toughnesses))
}

/// How many profiles come before the Characters. Checks the words that divide them.
fn count_troops(typed: &[&Items], edition: &Edition) -> Result<usize, Refusal> {
    let mut troops = 1;
    for (place, divider) in (1..).zip(typed[1..].iter().map(|profile| &profile[0])) {
        if edition.number < 10 {
            return Err(divider.refuse(Cause::Impossible, "is not for 8th edition's targets.", "Use `40k 10e`."));
        }
        if place == MOST_PROFILES {
            let problem = format!("A unit has at most {MOST_PROFILES} profiles.");
            return Err(Cause::PastLimit.at(divider.span, problem, "Join those that are alike."));
        }
        match divider.meaning {
            TargetWord::Plus if troops < place => {
                let fix = "Put this profile before `led by`, or write `led by` again for a second Character.";
                return Err(divider.refuse(Cause::Ambiguous, "comes after the leader.", fix));
            }
            TargetWord::Plus => troops += 1,
            _ => {}
        }
    }
    Ok(troops)
}

/// Saves that are rolled together are rerolled before it is known which model makes each.
fn require_one_save_roll(items: &Items, targets: &[Target], edition: &Edition) -> Result<(), Refusal> {
    let saves = |target: &Target| (target.save, target.ranged_invulnerable, target.melee_invulnerable);
    let saves_differ = targets.iter().any(|target| saves(target) != saves(&targets[0]));
    match items.iter().find(|item| item.meaning == TargetWord::RerollSaves(Which::Failures)) {
        Some(item) if edition.sorts_saves && saves_differ => Err(item.refuse(
            Cause::Impossible,
            "cannot tell which dice fail, when saves that differ are rolled together.",
            "Write `reroll save 1s`, or use `40k 10e`.",
        )),
        _ => Ok(()),
    }
}
