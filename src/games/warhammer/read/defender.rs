//! The unit under attack, from its one profile or its several.

use super::target;
use crate::engine::volley::{Mixed, Profile, Uniform, Unit, Which};
use crate::games::warhammer::data::Edition;
use crate::games::warhammer::rules::{Defender, Target};
use crate::games::warhammer::words::TargetWord;
use crate::line::{Cause, Item, Reach, Refusal, Span, profiles};

const MOST_PROFILES: usize = 10;

type Items = [Item<TargetWord>];

pub fn read(items: &Items, edition: &Edition) -> Result<Defender, Refusal> {
    let typed = profiles(items);
    if typed.len() == 1 {
        let target = target::read(items, edition)?;
        let unit = Uniform {
            wounds: target.wounds,
            models: target.wounds.and(target.models),
            start: target.lost,
            carries_over: false,
        };
        return Ok(Defender { unit: Unit::Uniform(unit), toughnesses: vec![target.toughness], profiles: vec![target] });
    }
    let troops = count_troops(&typed, edition)?;
    let shared = items.iter().filter(|item| item.meaning.reach() == Reach::Unit);
    let mut targets = Vec::new();
    for profile in &typed {
        let own = profile.iter().filter(|item| item.meaning.reach() != Reach::Unit);
        targets.push(target::read(&Vec::from_iter(own.chain(shared.clone()).cloned()), edition)?);
    }
    require_one_save_roll(items, &targets, edition)?;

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
        ranks.push(Profile { wounds, models: target.models.unwrap_or(1), facing: toughnesses.len() as u8 - 1 });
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
        holds_facing: edition.holds_toughness,
    };
    for target in &mut targets {
        (target.models, target.is_mixed) = (Some(unit.models()), true);
    }
    Ok(Defender { unit: Unit::Mixed(unit), profiles: targets, toughnesses })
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
