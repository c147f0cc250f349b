//! What a player can ask of a combat.

use super::combat::{Combat, Margin};
use super::edition::Fate;
use super::words::GoalWord;

/// Something that a combat can bring about.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Event {
    Scored(Margin),
    HigherTotal,
    LowerTotal,
    TargetDestroyed,
    TargetRecoils,
    TargetFlees,
    AttackerDestroyed,
    AttackerRecoils,
    AttackerFlees,
}

impl Event {
    pub fn happens(self, combat: &Combat, margin: Margin) -> bool {
        let [attacker, target] = combat.fates(margin);
        match self {
            Self::Scored(wanted) => margin == wanted,
            Self::HigherTotal => margin > Margin::Tie,
            Self::LowerTotal => margin < Margin::Tie,
            Self::TargetDestroyed => combat.destroys(margin)[1],
            Self::TargetRecoils => target == Fate::Recoils,
            Self::TargetFlees => target == Fate::Flees,
            Self::AttackerDestroyed => combat.destroys(margin)[0],
            Self::AttackerRecoils => attacker == Fate::Recoils,
            Self::AttackerFlees => attacker == Fate::Flees,
        }
    }
}

/// One part of a goal: an event that is to happen at least once, or never.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Aim {
    pub event: Event,
    pub wanted: bool,
}

impl Aim {
    pub const HIGHER_TOTAL: Self = Self { event: Event::HigherTotal, wanted: true };
    pub const KILL: Self = Self { event: Event::TargetDestroyed, wanted: true };

    pub fn of(word: GoalWord, until_decided: bool) -> Option<Self> {
        let event = match (word, until_decided) {
            (GoalWord::Win, false) => Event::HigherTotal,
            (GoalWord::Win, true) => Event::TargetDestroyed,
            (GoalWord::Lose, false) => Event::LowerTotal,
            (GoalWord::Lose, true) | (GoalWord::Survive, _) => Event::AttackerDestroyed,
            (GoalWord::Event(event), _) => event,
            (GoalWord::UntilDecided, _) => return None,
        };
        Some(Self { event, wanted: word != GoalWord::Survive })
    }

    pub fn words(self) -> &'static str {
        match self.event {
            Event::AttackerDestroyed if !self.wanted => "survive",
            Event::AttackerDestroyed => "be destroyed",
            Event::AttackerRecoils => "recoil",
            Event::AttackerFlees => "flee",
            Event::HigherTotal => "win the combat",
            Event::LowerTotal => "lose the combat",
            Event::TargetDestroyed => "destroy the target",
            Event::TargetRecoils => "make the target recoil",
            Event::TargetFlees => "make the target flee",
            Event::Scored(margin) => {
                ["double the target", "win without doubling", "tie", "lose without being doubled", "be doubled"]
                    [margin.place()]
            }
        }
    }
}
