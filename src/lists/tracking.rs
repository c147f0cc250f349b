//! What a game in progress keeps of one game's units, beside their models and their abilities.

use crate::line::{Lexicon, Part, Refusal, Word};
use crate::units::ability::Role;
use crate::units::state::{Level, UnitState};
use crate::units::{ListUnit, stored};

/// Numbers by the names of their gauges.
pub type Levels = Vec<(&'static str, u32)>;

/// A word for the attack and one for the target, either of which may be empty.
pub type Angle = [&'static str; 2];

pub struct Tracking {
    pub gauges: &'static [Gauge],
    /// What is printed for a target that has these words. It refuses any that contradict each other.
    pub printed: fn(&[Word]) -> Result<Levels, Refusal>,
    /// How often the weapon with this name and these words can be fired in a game, if that is limited.
    pub shots: fn(&str, &[Word]) -> Option<u32>,
    /// The state of a unit once it has paid for the ability with this name, or `None` if it cannot.
    pub pay: fn(&ListUnit, &str, UnitState) -> Option<UnitState>,
    /// The words for each range, in a game whose weapons have no inches.
    pub ranges: &'static [&'static str],
    /// The ways in which an attacker and its target can face each other.
    pub angles: fn(&stored::Unit, &stored::Unit) -> Vec<Angle>,
    /// The words that an attack's menu offers, beside the units' own weapons and abilities.
    pub extras: &'static [(Part, &'static str)],
    /// A word that the menu gives a target wherever it counts.
    pub for_every_target: Option<&'static str>,
}

/// A number that a unit keeps, such as its hull or its focus tokens.
pub struct Gauge {
    /// A game stores this.
    pub name: &'static str,
    /// Its word in an attack and in a target, with `{n}` for its level and `{full}` for what is printed.
    words: [&'static str; 2],
    pub kind: GaugeKind,
    pub each_round: Refresh,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum GaugeKind {
    /// The unit is destroyed when it has none left.
    Life,
    /// It is lost before any life is.
    Shields,
    /// It has a printed level, which it never passes.
    Printed,
    Token,
    /// A token that counts against one enemy.
    Lock,
    /// The whole team has it.
    Team,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Refresh {
    Keeps,
    Clears,
    RegainsOne,
    LosesOne,
}

impl Tracking {
    pub const NONE: Self = Self {
        gauges: &[],
        printed: |_| Ok(Vec::new()),
        shots: |_, _| None,
        pay: |_, _, state| Some(state),
        ranges: &[],
        angles: |_, _| Vec::new(),
        extras: &[],
        for_every_target: None,
    };

    pub fn gauge(&self, name: &str) -> Option<&'static Gauge> {
        self.gauges.iter().find(|gauge| gauge.name == name)
    }
}

impl Gauge {
    pub const fn new(name: &'static str, words: [&'static str; 2], kind: GaugeKind, each_round: Refresh) -> Self {
        Self { name, words, kind, each_round }
    }

    pub fn is_printed(&self) -> bool {
        matches!(self.kind, GaugeKind::Life | GaugeKind::Shields | GaugeKind::Printed)
    }

    /// Its word at `level` for a unit in that `role`, if it has one there.
    pub fn spelled(&self, role: Role, Level { now, full }: Level) -> Option<String> {
        let template = Some(self.words[role as usize]).filter(|template| !template.is_empty())?;
        let template = if full < now { template.trim_end_matches(" of {full}") } else { template };
        Some(template.replace("{n}", &now.to_string()).replace("{full}", &full.to_string()))
    }
}

impl Refresh {
    pub fn of(self, Level { now, full }: Level) -> Level {
        let now = match self {
            Self::Keeps => now,
            Self::Clears => 0,
            Self::RegainsOne => full.min(now + 1),
            Self::LosesOne => now.saturating_sub(1),
        };
        Level { now, full }
    }
}

/// For each gauge's name and an example of its word, the number that `words` give it.
pub fn levels_among(words: &[Word], lexicon: &'static Lexicon, examples: &[(&'static str, &str)]) -> Levels {
    let level = |&(name, example): &(&'static str, &str)| {
        let example = lexicon.example(example);
        let word = words.iter().rfind(|word| word.is_like(&example))?;
        Some((name, u32::try_from(word.numbers().next().unwrap_or(1)).ok()?))
    };
    examples.iter().filter_map(level).collect()
}
