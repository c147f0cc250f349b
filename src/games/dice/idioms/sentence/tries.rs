//! A roll that is made several times: `a 7 in ten rolls of two dice`, `doubles three times in a row`.

use super::ask::{Ask, Count};
use super::doubts::Doubts;
use super::facts::Fact;
use super::question::{Asked, Question};
use super::rules::times;
use super::scene::Scene;
use super::sense::{self, Sense};
use super::side::Side;
use super::writing::{amount, goal};
use crate::line::Formula;

/// The notation rerolls no more often than this.
const MOST_REROLLS: i64 = 10;
/// The ways of a roll are counted only if there are so few.
const MOST_WAYS: i64 = 1_296;

/// How often the line says that the roll is made.
pub fn number(scene: &Scene, asked: &Asked) -> Option<i64> {
    let has_hit_points = scene.facts().any(|fact| matches!(fact, Fact::Target(super::facts::Target::HitPoints, _)));
    let mut said: Vec<i64> = Vec::new();
    for fact in scene.facts() {
        match fact {
            Fact::Attacks(_) if !scene.has_d20() && !scene.implies_d20() && scene.system.is_none() => return None,
            Fact::Tries(count) | Fact::Attacks(count) if !said.contains(count) => said.push(*count),
            _ => {}
        }
    }
    match said[..] {
        [] => Some(1),
        // Damage adds up over the tries, unless each is to kill.
        [count] if count > 1 && has_hit_points && !asked.says_total => None,
        [count] if count > 0 => Some(count),
        _ => None,
    }
}

/// `Three in a row` are three tries, all of which succeed. The line may have no more than those.
pub fn count_row(tries: &mut i64, side: &Side, scene: &Scene, asked: &Asked) -> Option<()> {
    if !scene.has("row") {
        return Some(());
    }
    let length = asked.questions.iter().find_map(|question| match question.asks.parts()[..] {
        [
            Ask::Showing(count, _)
            | Ask::Dice(count)
            | Ask::Successes(count)
            | Ask::Failures(count)
            | Ask::Criticals(count),
        ] => count.least(),
        _ => None,
    })?;
    let is_a_pool = side.count() == length && *tries == 1 && asked.questions.iter().any(|it| {
        matches!(it.only_ask(), Some(Ask::Showing(_, faces)) if side.sides().is_some_and(|sides| faces.are_faces_of(sides)))
    });
    if !is_a_pool {
        [1, length].contains(tries).then_some(())?;
        *tries = length;
    }
    Some(())
}

/// So many `tries` of a roll that is more than one bare die. `said` is the sense that the line gives its numbers.
pub fn write(tries: i64, side: &Side, asked: &mut Asked, said: Option<Sense>, doubts: &mut Doubts) -> Option<String> {
    let roll = side.notation()?;
    let (mut events, mut counts) = (Vec::new(), Vec::new());
    let mut counts_failures = asked.counts_failures;
    for question in std::mem::take(&mut asked.questions) {
        let is_denied = matches!(question.asks, Formula::Not(_));
        let wanted = |count: &Count| {
            let count = count.among(tries);
            if is_denied { count.negated() } else { count }
        };
        let event = |ask: Ask| Question { asks: Formula::Part(ask), ..question.clone() };
        match question.asks.parts()[..] {
            [Ask::Dice(count) | Ask::Successes(count)] => counts.push(wanted(count)),
            [Ask::Failures(count)] => {
                counts_failures = true;
                counts.push(wanted(count));
            }
            // `Two 7s` are two rolls, but `two 6s` may be two dice.
            [Ask::Showing(count, faces)] => {
                let is_one_result = said == Some(Sense::Total) || side.selects() || side.count() == 1;
                (is_one_result || !faces.are_faces_of(side.sides()?)).then_some(())?;
                counts.push(wanted(count));
                events.push(event(Ask::Total(faces.clone())));
            }
            [ask] if is_denied => {
                counts.push(Count::none().among(tries));
                events.push(event(ask.clone()));
            }
            _ => events.push(question.clone()),
        }
    }
    let event = match &events[..] {
        [] if counts.is_empty() && !asked.succeeds && !asked.fails && !side.is_assumed() => {
            return Some(format!("{tries}x {roll}"));
        }
        [only] => sense::settled(only, side, said, doubts)?,
        _ => return None,
    };
    if asked.says_total
        && counts.is_empty()
        && !asked.wants_mean
        && let Formula::Part(Ask::Total(values)) = &event
    {
        let highest = side.count().saturating_mul(side.sides()?).saturating_add(side.sum.bonus);
        if !values.tell_apart(side.count() + side.sum.bonus, highest) {
            return Some(format!("{tries}x {roll} for {}", goal(&event, side)?));
        }
    }
    let wanted = match &counts[..] {
        [] if asked.wants_mean && !asked.wants_chance => None,
        [] => Some(if asked.fails { Count::none() } else { Count::at_least(1) }.among(tries)),
        [only] if !asked.fails => Some(only.clone()),
        _ => return None,
    };
    let is_once = wanted.as_ref().is_some_and(|wanted| wanted.formula == Count::at_least(1).among(tries).formula);
    if is_once && !counts_failures && tries - 1 <= MOST_REROLLS {
        return Some(format!("{roll}, reroll {} for {}", times("all", tries - 1), goal(&event, side)?));
    }
    let event = if counts_failures { event.negated() } else { event };
    let (good, all) = ways(side, &event)?;
    let dice = format!("{tries}d{all}cs>={}", all - good + 1);
    doubts.assume(&format!("Each try counts in {good} ways out of {all}, so it stands here as a d{all}."));
    match wanted {
        Some(wanted) => Some(format!("{dice} for {}", amount(&wanted, "")?.written(&String::clone))),
        None => Some(dice),
    }
}

/// In how many ways a plain roll meets `event`, and how many it has. `None` unless some do and some do not.
fn ways(side: &Side, event: &Formula<Ask>) -> Option<(i64, i64)> {
    let [(dice, false)] = &side.sum.dice[..] else { return None };
    let (sides, count) = (dice.sides()?, u32::try_from(dice.count).ok()?);
    let all = sides.checked_pow(count).filter(|all| (2..=MOST_WAYS).contains(all) && !side.is_wrapped())?;
    let mut good = 0;
    for way in 0..all {
        let mut faces: Vec<i64> = (0..count).map(|place| way / sides.pow(place) % sides + 1).collect();
        faces.sort_unstable();
        let kept = match dice.modifiers.as_str() {
            "" => &faces[..],
            "kh1" => &faces[faces.len() - 1..],
            "kl1" => &faces[..1],
            "dl1" => &faces[1..],
            _ => return None,
        };
        let holds = event.replaced(&|ask| holds(ask, kept, side.sum.bonus).map(Formula::Part))?;
        good += i64::from(holds.holds(&|holds| *holds));
    }
    (0 < good && good < all).then_some((good, all))
}

/// `faces` are in order.
fn holds(ask: &Ask, faces: &[i64], bonus: i64) -> Option<bool> {
    let showing = |values: &super::values::Values| faces.iter().filter(|face| values.holds(**face)).count() as i64;
    Some(match ask {
        Ask::Total(values) => values.holds(faces.iter().sum::<i64>() + bonus),
        Ask::Showing(count, values) => count.among(faces.len() as i64).holds(showing(values)),
        Ask::Set(size, face) => showing(face) >= *size,
        Ask::AllSame => faces.first() == faces.last(),
        Ask::Pattern(words) if words == "pair" => faces.windows(2).any(|pair| pair[0] == pair[1]),
        _ => return None,
    })
}
