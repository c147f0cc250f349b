//! A line in plain words, and the remarks on it.

use super::super::read::Sheet;
use super::super::rules::{Cover, Fight, Profile, Promotion, Reduction, Rule, Setup};
use crate::engine::graded::{Search, Source};
use crate::engine::{Description, Side};
use crate::report::Summary;
use crate::report::number::{in_turn, listed, several};

pub const SCRATCH: &str = "Just a Scratch";

pub fn describe(setup: &Setup, sheet: &Sheet) -> Description {
    let mut summary = None;
    if let Some([_, defence]) = setup.shots().first() {
        let mut target = vec![defence_words(defence)];
        target.extend(setup.is_obscured.then(|| "obscured".to_owned()));
        // What protects a target may matter against only some of the shots.
        for clause in setup.shots().iter().flat_map(|[weapon, defence]| protection_words(defence, weapon)) {
            if !target.contains(&clause) {
                target.push(clause);
            }
        }
        target.extend(state_words(setup, Side::Defender));
        let shots =
            in_turn(&setup.shots().iter().map(|[weapon, _]| weapon).collect::<Vec<_>>(), |it| profile_words(it));
        summary =
            Some(Summary::new(format!("Kill Team. Shooting: {shots}"), format!(" against {}.", target.join(", "))));
    }
    if let Some(fight) = &setup.fight {
        let fight = fight_summary(setup, fight);
        summary = Some(match summary {
            Some(shots) => Summary::new(shots.whole(), fight.whole()),
            None => fight,
        });
    }
    Description { notes: notes(setup, sheet), ..Description::of(summary.unwrap_or_default()) }
}

fn fight_summary(setup: &Setup, fight: &Fight) -> Summary {
    let (weapons, follows_shots) = (setup.fighters(), !setup.shots().is_empty());
    let [attacker, target] = [Side::Attacker, Side::Defender].map(|side| {
        let own = &weapons[side as usize];
        let mut words = vec![profile_words(own)];
        words.extend(protection_words(own, &weapons[side.other() as usize]));
        words.extend(fight.has_early_block[side as usize].then(|| "an early block".to_owned()));
        if side == Side::Attacker || !follows_shots {
            words.extend(state_words(setup, side));
        }
        words.join(", ")
    });
    let opening = if follows_shots { " Then a fight" } else { "Kill Team. A fight" };
    let mut words = format!(" against {target}.");
    if let Some((injury, roll)) = &fight.once_injured {
        words +=
            &format!(" {injury} or more damage from the shots injures the target, which then needs {}+.", roll.needed);
    }
    if fight.first == Side::Defender {
        words += " The target strikes first.";
    }
    Summary::new(format!("{opening}: {attacker}"), words)
}

/// What a side has left at the start.
fn state_words(setup: &Setup, side: Side) -> Vec<String> {
    let mut words = Vec::from_iter(setup.has_scratch[side as usize].then(|| SCRATCH.to_owned()));
    words.extend(wounds_words(setup, side, 0));
    words
}

/// As a line says it: "10 wounds of 14".
pub fn wounds_words(setup: &Setup, side: Side, lost: u16) -> Option<String> {
    let left = setup.health[side as usize].words(lost, "").pop()?;
    Some(match setup.full_wounds {
        Some(full) if side == Side::Defender => format!("{left} of {full}"),
        _ => left,
    })
}

fn notes(setup: &Setup, sheet: &Sheet) -> Vec<String> {
    let mut notes = Vec::new();
    if setup.attacks.iter().any(|[weapon, _]| (1..weapon.piercing[1]).contains(&weapon.piercing[0])) {
        notes.push("Piercing and Piercing Crits do not add up; the larger counts.".to_owned());
    }
    if sheet.implies_injury {
        notes.push("Below half of its starting wounds an operative is injured, so its Hit is worse by 1.".to_owned());
    }
    if let Some(policy) = setup.simpler_policy() {
        let policy = match policy {
            Search::FailuresOnly => "only failures",
            _ => "its worst dice first, and never a crit",
        };
        notes.push(format!("Best play is too large here, so each side rerolls {policy}. The odds are exact for that."));
    }
    notes
}

fn defence_words(defence: &Profile) -> String {
    if defence.roll == Default::default() { "no save".to_owned() } else { profile_words(defence) }
}

/// What the bearer of `own` does to `weapon`.
fn protection_words(own: &Profile, weapon: &Profile) -> Vec<String> {
    let mut words = match own.piercing_ignored {
        0 => Vec::new(),
        all if all == weapon.piercing[1] => vec!["ignoring Piercing".to_owned()],
        some => vec![format!("ignoring {some} of the Piercing")],
    };
    for &Reduction { amount, minimum, is_only_normal, needed } in &own.reductions.0 {
        let die = if is_only_normal { "normal" } else { "die" };
        let roll = needed.map(|needed| format!(" on a {needed}+")).unwrap_or_default();
        words.push(format!("taking {amount} less from each {die}{roll} (minimum {minimum})"));
    }
    words
}

fn profile_words(profile: &Profile) -> String {
    let Profile { roll, damage: [_, normal, crit], devastating, piercing, rules, promotion, cover, .. } = profile;
    let named = if profile.has(Rule::Relentless) { roll.rerolls } else { profile.has(Rule::Balanced).into() };
    let unrolled = match cover {
        Cover::Normal => format!("up to {} unrolled", roll.sure),
        Cover::Critical => format!("up to {} unrolled, one of them as a crit", roll.sure),
        Cover::Improved => format!("up to {} unrolled with a crit, or {} as normals", roll.sure, roll.sure + 1),
    };
    let optional = [
        ((1..6).contains(&roll.critical), format!("critical on {}+", roll.critical)),
        (roll.sure > 0, unrolled),
        (*devastating > 0, format!("Devastating {devastating}")),
        (piercing[0] > 0, format!("Piercing {}", piercing[0])),
        (piercing[1] > piercing[0], format!("Piercing Crits {}", piercing[1])),
        (roll.rerolls_number > 0, source_name(profile, Source::Number).to_owned()),
        (roll.rerolls > named, several(roll.rerolls - named, "reroll")),
        (roll.has_command_reroll, "a command reroll".to_owned()),
        (*promotion != Promotion::default(), format!("may retain {}", promotion_words(*promotion))),
    ];
    let mut extras: Vec<String> = rules.iter().map(|rule| format!("{rule:?}")).collect();
    extras.extend(optional.into_iter().filter_map(|(holds, words)| holds.then_some(words)));
    let mut words = roll.words();
    words.extend((normal + crit > 0).then(|| format!(" for {normal}/{crit} damage")));
    words.extend((!extras.is_empty()).then(|| format!(" ({})", extras.join(", "))));
    words
}

/// "1 normal as critical and 1 failure as normal".
pub fn promotion_words(Promotion { failures, normals }: Promotion) -> String {
    let parts = [(normals, "normal", "critical"), (failures, "failure", "normal")];
    listed(
        parts.into_iter().filter(|part| part.0 > 0).map(|(dice, from, to)| format!("{} as {to}", several(dice, from))),
    )
}

pub fn source_name(profile: &Profile, source: Source) -> &'static str {
    match source {
        Source::Number if profile.roll.rerolls_number == 1 => "reroll 1s",
        Source::Number => "Ceaseless",
        Source::Free if profile.has(Rule::Relentless) => "Relentless",
        Source::Free if profile.has(Rule::Balanced) && profile.roll.rerolls == 1 => "Balanced",
        Source::Free => "free reroll",
        Source::Command => "command reroll",
    }
}
