//! The names of what can happen in a turn.

use crate::engine::GainOf;
use crate::games::bloodbowl::data::{Event, Harm, Whom};
use crate::games::bloodbowl::setup::Setup;

pub struct EventWords {
    pub event: Event,
    /// Its figure's name in JSON, and in text.
    pub key: &'static str,
    pub name: &'static str,
    /// How a goal asks for it, to follow "to".
    pub goal: &'static str,
}

const fn harm(whom: Whom, harm: Harm, key: &'static str, name: &'static str, goal: &'static str) -> EventWords {
    EventWords { event: Event::Befalls(whom, harm), key, name, goal }
}

/// For each player, the worst comes last.
#[rustfmt::skip]
pub const EVENTS: [EventWords; 12] = [
    EventWords { event: Event::SentOff, key: "sent_off", name: "sent off", goal: "be sent off" },
    harm(Whom::Target, Harm::Push, "push", "target pushed", "push the target"),
    harm(Whom::Target, Harm::Down, "down", "target down", "bring the target down"),
    harm(Whom::Target, Harm::Break, "break", "armour broken", "break armour"),
    harm(Whom::Target, Harm::Removal, "removal", "target removed", "remove the target"),
    harm(Whom::Target, Harm::Casualty, "casualty", "casualty", "cause a casualty"),
    harm(Whom::Target, Harm::MissNextGame, "miss_next_game", "misses next game", "make the target miss the next game"),
    harm(Whom::Target, Harm::LastingInjury, "lasting_injury", "lasting injury", "cause a lasting injury or worse"),
    harm(Whom::Target, Harm::Dead, "dead", "target dead", "kill the target"),
    harm(Whom::Own, Harm::Break, "own_break", "own armour broken", "fall and have armour broken"),
    harm(Whom::Own, Harm::Removal, "own_removal", "own player removed", "fall and be removed"),
    harm(Whom::Own, Harm::Casualty, "own_casualty", "own casualty", "fall and be a casualty"),
];

pub fn goal_words(event: Event) -> &'static str {
    match EVENTS.iter().find(|words| words.event == event) {
        Some(words) => words.goal,
        None if event == Event::Turnover => "cause a turnover",
        None => "pass every step",
    }
}

pub fn worst_harm(gain: &GainOf<Setup>, to: Whom) -> Option<&'static str> {
    let befalls = |event| matches!(event, Event::Befalls(whom, _) if whom == to) && gain.has(event);
    EVENTS.iter().rfind(|words| befalls(words.event)).map(|words| words.name)
}
