//! What a game in progress keeps of a ship or a squadron.

use crate::games::armada::data::tokens::TokenKind;
use crate::games::armada::data::zones::Facing;
use crate::games::armada::rules::{Named, Target};
use crate::games::armada::words::GRAMMAR;
use crate::line::{Part, Refusal, Word};
use crate::lists::tracking::GaugeKind::{Life, Printed, Token};
use crate::lists::tracking::Refresh::{Clears, Keeps};
use crate::lists::tracking::{Angle, Gauge, Levels, Tracking};
use crate::units::ListUnit;
use crate::units::state::{Level, UnitState};
use crate::units::stored::Unit;

/// A gauge whose word is a target's, and an attacker's after `own`.
macro_rules! gauge {
    ($name:expr, $word:expr, $kind:expr, $each_round:expr) => {
        Gauge::new($name, [concat!("own ", $word), $word], $kind, $each_round)
    };
}

pub static TRACKING: Tracking = Tracking {
    gauges: &[
        gauge!("hull", "hull {n} of {full}", Life, Keeps),
        gauge!("front shields", "front zone at {n}", Printed, Keeps),
        gauge!("left shields", "left zone at {n}", Printed, Keeps),
        gauge!("right shields", "right zone at {n}", Printed, Keeps),
        gauge!("rear shields", "rear zone at {n}", Printed, Keeps),
        gauge!("left auxiliary shields", "left auxiliary zone at {n}", Printed, Keeps),
        gauge!("right auxiliary shields", "right auxiliary zone at {n}", Printed, Keeps),
        gauge!("exhausted brace", "{n} exhausted brace", Token, Clears),
        gauge!("exhausted redirect", "{n} exhausted redirect", Token, Clears),
        gauge!("exhausted evade", "{n} exhausted evade", Token, Clears),
        gauge!("exhausted scatter", "{n} exhausted scatter", Token, Clears),
        gauge!("exhausted contain", "{n} exhausted contain", Token, Clears),
        gauge!("exhausted salvo", "{n} exhausted salvo", Token, Clears),
        gauge!("discarded brace", "{n} discarded brace", Token, Keeps),
        gauge!("discarded redirect", "{n} discarded redirect", Token, Keeps),
        gauge!("discarded evade", "{n} discarded evade", Token, Keeps),
        gauge!("discarded scatter", "{n} discarded scatter", Token, Keeps),
        gauge!("discarded contain", "{n} discarded contain", Token, Keeps),
        gauge!("discarded salvo", "{n} discarded salvo", Token, Keeps),
    ],
    printed,
    pay,
    ranges: &["close", "medium", "long"],
    angles,
    extras: &[(Part::Attack, "obstructed"), (Part::Attack, "cf dial"), (Part::Attack, "cf token")],
    for_every_target: Some("return fire"),
    ..Tracking::NONE
};

/// The ship or the squadron that a target's `words` name, if they name one.
fn named(words: &[Word]) -> Result<Option<Named>, Refusal> {
    let items = Vec::from_iter(words.iter().zip(0..).map(|(word, place)| GRAMMAR.target.item(word.clone(), place)));
    Ok(*Target::read(&items)?.0.named)
}

/// One card spends an evade token: a ready one if there is one, and otherwise one that is exhausted.
fn pay(unit: &ListUnit, card: &str, mut state: UnitState) -> Option<UnitState> {
    if card != "Turbolaser Reroute Circuits" {
        return Some(state);
    }
    let evades = u32::from(named(unit.unit.profiles.first()?).ok()??.full_tokens[TokenKind::Evade as usize]);
    let gauges = ["exhausted evade", "discarded evade"];
    let levels = match gauges.map(|name| state.level(name, 0)) {
        [exhausted, discarded] if exhausted + discarded < evades => [exhausted + 1, discarded],
        [exhausted, discarded] => [exhausted.checked_sub(1)?, discarded + 1],
    };
    gauges.into_iter().zip(levels).for_each(|(name, now)| state.set_level(name, Level { now, full: 0 }));
    Some(state)
}

fn printed(words: &[Word]) -> Result<Levels, Refusal> {
    let Some(named) = named(words)? else { return Ok(Vec::new()) };
    let zones = Facing::of(named.card).map(|facing| (facing.gauge(), named.card.shields_at(facing).into()));
    Ok([("hull", named.full_hull.into())].into_iter().chain(zones).collect())
}

fn angles(attacker: &Unit, target: &Unit) -> Vec<Angle> {
    const ZONES: [&str; 6] = ["front", "side", "right side", "rear", "auxiliary", "right auxiliary"];
    let is = |unit: &Unit, keyword: &str| unit.keywords.iter().any(|own| own == keyword);
    let zones = |unit: &Unit| match (is(unit, "ship"), is(unit, "huge")) {
        (true, true) => ZONES.to_vec(),
        (true, false) => ZONES[..4].to_vec(),
        (false, _) => vec![""],
    };
    if !is(target, "ship") {
        return Vec::new();
    }
    let mut arcs = zones(attacker);
    // A menu has no room for every pair of two huge ships' zones.
    if is(attacker, "huge") && is(target, "huge") {
        arcs.retain(|arc| !arc.starts_with("right"));
    }
    arcs.into_iter().flat_map(|arc| zones(target).into_iter().map(move |zone| [arc, zone])).collect()
}
