//! The steps over what is said of a list's unit: its weapons and its abilities by name, and its wounds.

use super::everyday::Sign;
use super::step::{MOVED, Piece, SIGNPOST, Step, WORD};
use super::survey::Survey;
use crate::games::datasheet_of;
use crate::line::Part;
use crate::query::Fielded;
use crate::units::ability::{Role, Switch};
use crate::units::{Fit, ListUnit, Pick};

/// How many of a side's units have their weapons and abilities looked for.
const MOST_NAMED: usize = 48;
/// A name wins over a game's word that is spelled alike.
const NAME: u32 = WORD - SIGNPOST;

/// The units among `steps` and their leaders, each once.
pub fn named_units<'s>(steps: impl Iterator<Item = &'s Step>) -> Vec<ListUnit> {
    let units = steps.flat_map(|step| &step.pieces).filter_map(|piece| match piece {
        Piece::Element(_, element) => element.unit(),
        _ => None,
    });
    let mut named: Vec<ListUnit> = Vec::new();
    for member in units.flat_map(Fielded::members) {
        named.extend((named.len() < MOST_NAMED && !named.contains(member)).then(|| member.clone()));
    }
    named
}

/// Those that start at `at`, about one of the `units` in `part`.
pub fn steps(survey: &Survey, at: usize, part: Part, units: &[ListUnit]) -> Vec<Step> {
    let line = survey.line;
    let mut steps = switches(survey, at, part, units, true);
    for start in
        line.ends(Sign::Denial, at).chain(line.ends(Sign::ApartFrom, at)).flat_map(|start| past_articles(survey, start))
    {
        steps.extend(switches(survey, start, part, units, false));
        steps.extend(as_picks(survey, start, part, units, |name| Pick::Without(name.to_owned())));
    }
    if line.tokens[at].is_any(&["swap", "swaps", "swapped", "swapping", "taking"]) {
        let start = at + 1 + usize::from(line.tokens.get(at + 1).is_some_and(|it| it.is_any(&["in", "to", "for"])));
        steps.extend(past_articles(survey, start).flat_map(|start| swaps(survey, start, part, units)));
    }
    if part != Part::Attack || units.is_empty() {
        steps.extend(swaps(survey, at, part, units));
        return steps;
    }
    steps.extend(weapons(survey, at, units));
    let tokens = &line.tokens;
    if tokens[..at].last().is_some_and(|before| before.is("with")) {
        steps.extend(counted_weapons(survey, at, units));
    }
    // In `with pike and sling`, the second is the unit's own too, and no attacker by itself.
    if tokens[at].is("and") && at + 1 < tokens.len() && tokens[..at].iter().any(|before| before.is("with")) {
        let listed = weapons(survey, at + 1, units).into_iter().chain(counted_weapons(survey, at + 1, units));
        steps.extend(listed.map(|step| Step { cost: SIGNPOST, ..step }));
    }
    for said in survey.words_of(at, Part::Attack) {
        if let [piece] = &said.pieces[..]
            && let [word] = piece.words()
            && line.tokens.get(said.end).is_some_and(|next| next.is_any(&["on", "for"]))
        {
            let on = |name: &str| Pick::On(name.to_owned(), word.clone());
            steps
                .extend(past_articles(survey, said.end + 1).flat_map(|start| as_picks(survey, start, part, units, on)));
        }
    }
    steps.extend(wounds_left(survey, at));
    steps
}

/// `start`, and the place after an article there.
fn past_articles(survey: &Survey, start: usize) -> impl Iterator<Item = usize> + use<> {
    let tokens = &survey.line.tokens;
    let has_article = tokens.get(start).is_some_and(|token| token.is_any(&["the", "its", "their", "his", "her", "my"]));
    (start..=start + usize::from(has_article)).filter({
        let length = tokens.len();
        move |&at| at < length
    })
}

/// Whether the tokens from `at` to `end` are a sign or a word of the game, which part of a name gives way to.
fn is_taken(survey: &Survey, at: usize, end: usize) -> bool {
    survey.word_ends(at).any(|own| own == end) || survey.line.signs(at).iter().any(|(_, own)| *own >= end)
}

fn weapons(survey: &Survey, at: usize, units: &[ListUnit]) -> Vec<Step> {
    let mut steps = Vec::new();
    for owner in units {
        let found = owner.unit.picks_at(&survey.line.tokens, at);
        for alike in found.chunk_by(|a, b| a.0 == b.0) {
            let (end, best) = (alike[0].0, alike[0].1);
            if best == Fit::Whole || !is_taken(survey, at, end) {
                // Part of a name is that of the weapons which it has, before any that it could have.
                let is_carried =
                    |pick: &Pick| pick.needs().is_none_or(|name| owner.unit.weapons().any(|it| it.name == name));
                let has_any = best != Fit::Whole && alike.iter().any(|(.., pick)| is_carried(pick));
                let fitting =
                    alike.iter().filter(|(_, fit, pick)| if has_any { is_carried(pick) } else { *fit == best });
                let pieces = fitting.map(|(.., pick)| Piece::Pick(Part::Attack, pick.clone(), owner.clone())).collect();
                steps.push(Step { pieces, ..Step::passing(end, NAME) });
            }
        }
    }
    steps
}

/// The steps over the `4 lascannons` of a catalogue's unit.
fn counted_weapons(survey: &Survey, at: usize, units: &[ListUnit]) -> Vec<Step> {
    let tokens = &survey.line.tokens;
    let count = tokens[at]
        .number()
        .and_then(|count| u32::try_from(count).ok())
        .filter(|count| *count > 0 && tokens[at].range.is_none());
    let start = at + 1 + usize::from(tokens.get(at + 1).is_some_and(|it| it.is("x")));
    let counted = |mut step: Step| {
        let [Piece::Pick(part, Pick::Weapon(name), owner)] = &step.pieces[..] else { return None };
        owner.list.origin.as_ref()?;
        step.pieces.push(Piece::Pick(*part, Pick::Count(name.clone(), count?), owner.clone()));
        Some(step)
    };
    if count.is_none() || start >= tokens.len() {
        return Vec::new();
    }
    weapons(survey, start, units).into_iter().filter_map(counted).collect()
}

/// The steps over a weapon's name, each with the pick that `made` has of it.
fn as_picks(survey: &Survey, at: usize, part: Part, units: &[ListUnit], made: impl Fn(&str) -> Pick) -> Vec<Step> {
    let remade = |piece: &Piece| match piece {
        Piece::Pick(_, Pick::Weapon(name), owner) if part == Part::Attack => {
            Some(Piece::Pick(part, made(name), owner.clone()))
        }
        _ => None,
    };
    let remade = |step: Step| Some(Step { pieces: step.pieces.iter().map(remade).collect::<Option<_>>()?, ..step });
    weapons(survey, at, units).into_iter().filter_map(remade).collect()
}

/// The steps over the name of a weapon or wargear that a catalogue's unit is to have, beside all else that it can keep.
fn swaps(survey: &Survey, at: usize, part: Part, units: &[ListUnit]) -> Vec<Step> {
    let swap = |piece: &Piece| match piece {
        Piece::Pick(_, Pick::Weapon(name) | Pick::Swap(name), owner) if owner.list.origin.is_some() => {
            Some(Piece::Pick(part, Pick::Swap(name.clone()), owner.clone()))
        }
        _ => None,
    };
    let swapped = |step: Step| Some(Step { pieces: step.pieces.iter().map(swap).collect::<Option<_>>()?, ..step });
    weapons(survey, at, units).into_iter().filter_map(swapped).collect()
}

fn switches(survey: &Survey, at: usize, part: Part, units: &[ListUnit], is_on: bool) -> Vec<Step> {
    let role = if part == Part::Attack { Role::Attacker } else { Role::Target };
    // Where each name ends, how well it fits, and whether it does anything on this side.
    let mut found: Vec<(usize, Fit, bool, &str)> = Vec::new();
    for unit in units {
        for (end, fit, name) in unit.rulebook.named_at(&survey.line.tokens, at) {
            let called = Vec::from_iter(unit.rulebook.within_reach(unit.place).filter(|it| it.ability.is_called(name)));
            let acts = survey.is_fight() || called.iter().flat_map(|it| &it.ability.effects).any(|it| it.side == role);
            // `oath` is the list's own Oath of Moment, but `heavy` is no Heavy Plating, and `destroyers` no Destroyer Cult.
            let is_idiom = |step: &Step| step.end != end || step.is_idiom;
            let is_free = Part::EACH.iter().all(|&part| survey.words_of(at, part).iter().all(is_idiom))
                && !survey.line.signs(at).iter().any(|(_, own)| *own >= end)
                && weapons(survey, at, units).iter().all(|weapon| weapon.end != end);
            if !called.is_empty() && (fit == Fit::Whole || is_free) && !found.contains(&(end, fit, acts, name)) {
                found.push((end, fit, acts, name));
            }
        }
    }
    let mut steps = Vec::new();
    for &(end, fit, acts, name) in &found {
        let rivals = || found.iter().filter(|(own, .., other)| *own == end && *other != name);
        if rivals().any(|(_, own, ..)| *own < fit) {
            continue;
        }
        let piece = Piece::Switch(part, Switch { name: name.to_owned(), is_on });
        let is_torn =
            rivals().any(|(_, own, _, other)| *own == fit && !name.starts_with(other) && !other.starts_with(name));
        let cost = if acts { NAME } else { WORD + 2 * MOVED };
        steps.push(Step { ambiguous: is_torn.then(|| survey.line.span(at, end)), ..Step::bringing(piece, end, cost) });
    }
    steps
}

/// Before the target, `5 wounds left` is the attacker's own.
fn wounds_left(survey: &Survey, at: usize) -> Vec<Step> {
    let Some(sheet) =
        datasheet_of(survey.setting.game).filter(|_| survey.line.last(Sign::Versus) > Some(at) && !survey.is_fight())
    else {
        return Vec::new();
    };
    let own = |step: &Step| {
        let [piece] = &step.pieces[..] else { return None };
        let left = piece.words().iter().find(|word| word.is_like(&sheet.wounds_left))?.amount()?;
        Some(Step::bringing(Piece::WoundsLeft(u32::try_from(left).ok()?), step.end, step.cost))
    };
    survey.words_of(at, Part::Target).iter().filter_map(own).collect()
}
