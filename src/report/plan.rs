//! A plan for a turn's attacks: the first, what follows each of its results, and what it is all worth.

use num_traits::{Signed, Zero};
use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use super::number::{decimal, float, listed, percent, shortened, trimmed};
use super::text::{Line, Text};
use super::tree::{Branch, Tone, Tree};
use crate::exact::Fraction;

const NAME_CHARS: usize = 44;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum PlanBy {
    /// The mean cost of the targets that are destroyed.
    Kills,
    /// Each one's cost times the share of it that is lost.
    Points,
    /// The chance to destroy every one.
    All,
}

pub struct FirePlan {
    pub by: PlanBy,
    pub value: Fraction,
    /// That of a plan whose targets and order are all fixed beforehand.
    pub declared_value: Fraction,
    /// Whether both are known to be the best of their kinds.
    pub is_best: bool,
    /// They do not affect each other. The best plan has only one.
    pub parts: Vec<Part>,
    pub targets: Vec<Quarry>,
    /// Whether its targets are the units of a game, which will enter its rolls.
    pub is_in_a_game: bool,
    pub notes: Vec<String>,
}

pub struct Part {
    pub attackers: Vec<String>,
    pub targets: Vec<String>,
    pub first: Shot,
}

pub struct Quarry {
    pub name: String,
    pub points: Option<u32>,
    pub destroyed: Fraction,
}

pub struct Shot {
    pub attacker: String,
    pub target: String,
    /// What the target's losses count.
    pub measure: &'static str,
    /// The attack, at the target as the plan finds it.
    pub line: String,
    /// The best results first. There are none where the plan is not told further.
    pub forks: Vec<Fork>,
}

pub struct Fork {
    /// The least and the most that the target has lost since the plan began; `None` if it is destroyed.
    pub lost: Option<[u32; 2]>,
    pub chance: Fraction,
    pub then: Option<Shot>,
    /// Whether what follows depends on more than this result.
    pub is_open: bool,
}

impl PlanBy {
    pub const EACH: [Self; 3] = [Self::Kills, Self::Points, Self::All];

    pub fn name(self) -> &'static str {
        ["kills", "points", "all"][self as usize]
    }
}

impl Shot {
    fn words(&self) -> String {
        format!("{} → {}", shortened(&self.attacker, NAME_CHARS), shortened(&self.target, NAME_CHARS))
    }

    fn result(&self, fork: &Fork) -> String {
        let one = self.measure.replacen("wounds", "wound", 1);
        match fork.lost {
            None => "destroyed".to_owned(),
            Some(_) if self.forks.len() == 1 => "whatever happens".to_owned(),
            Some([0, _]) if self.forks.len() == 2 && self.forks[0].lost.is_none() => "it survives".to_owned(),
            Some([1, 1]) => format!("1 {one}"),
            Some([least, most]) if least == most => format!("{most} {}", self.measure),
            Some([least, most]) => format!("{least}–{most} {}", self.measure),
        }
    }

    fn branches(&self) -> Vec<Branch> {
        let branch = |fork: &Fork| Branch {
            label: format!("{}: {}", self.result(fork), fork.sequel()),
            chance: Some(fork.chance.clone()),
            worth: String::new(),
            tone: if fork.lost.is_none() {
                Tone::Good
            } else if fork.is_open {
                Tone::Joined
            } else {
                Tone::Plain
            },
            branches: fork.then.iter().flat_map(Self::branches).collect(),
        };
        let is_last = self.forks.iter().all(|fork| fork.then.is_none() && !fork.is_open);
        self.forks.iter().filter(|_| !is_last).map(branch).collect()
    }

    fn json(&self) -> Value {
        let fork = |Fork { lost, chance, then, is_open }: &Fork| json!({"destroyed": lost.is_none(), "lost": lost, "chance": chance.to_string(), "then": then.as_ref().map(Self::json), "open": is_open});
        json!({"attacker": self.attacker, "target": self.target, "results": self.forks.iter().map(fork).collect::<Value>()})
    }
}

impl Fork {
    fn sequel(&self) -> String {
        match &self.then {
            Some(next) => next.words(),
            None if self.is_open => "plan again".to_owned(),
            None => "done".to_owned(),
        }
    }
}

impl FirePlan {
    pub fn first(&self) -> Option<&Shot> {
        self.parts.first().map(|part| &part.first)
    }

    fn number(&self, value: &Fraction) -> String {
        if self.by == PlanBy::All { percent(value) } else { decimal(value) }
    }

    /// What follows its value.
    fn value_words(&self) -> &'static str {
        match (self.by, self.targets.iter().any(|target| target.points.is_some())) {
            (PlanBy::All, _) => "to destroy every target",
            (PlanBy::Kills, true) => "points destroyed on average",
            (PlanBy::Kills, false) => "targets destroyed on average",
            (PlanBy::Points, true) => "points' worth of damage on average",
            (PlanBy::Points, false) => "targets' worth of damage on average",
        }
    }

    fn adapting(&self) -> String {
        let (gain, declared) = (&self.value - &self.declared_value, self.number(&self.declared_value));
        if !gain.is_positive() {
            return "A plan that is fixed beforehand does as well.".to_owned();
        }
        let fixed =
            if self.is_best { "The best plan that is fixed beforehand gets" } else { "Fixed beforehand, it gets" };
        match 100.0 * float(&gain) / float(&self.declared_value) {
            share if (0.1..1e4).contains(&share) => {
                format!("{fixed} {declared}, so adapting gains {}%.", trimmed(share, 1))
            }
            _ => format!("{fixed} {declared}."),
        }
    }

    pub fn text(&self) -> Text {
        let mut text = Text::default();
        if let Some(first) = self.first() {
            text.push(Line::new().strong("First").prose(": ").typed(first.words()).essential());
            for fork in first.forks.iter().filter(|_| !first.branches().is_empty()) {
                text.push(
                    Line::from(format!("• {} {}: ", percent(&fork.chance), first.result(fork))).typed(fork.sequel()),
                );
            }
        }
        text.push(
            Line::new()
                .strong(self.number(&self.value))
                .prose(format!(" {}. {}", self.value_words(), self.adapting()))
                .essential(),
        );
        let mut doomed = Vec::from_iter(self.targets.iter().filter(|target| !target.destroyed.is_zero()));
        doomed.sort_by(|a, b| b.destroyed.cmp(&a.destroyed));
        let mut chances = Vec::from_iter(
            doomed.iter().map(|it| format!("{} {}", shortened(&it.name, NAME_CHARS), percent(&it.destroyed))),
        );
        chances.extend(
            (doomed.len() < self.targets.len())
                .then(|| format!("{} 0%", if doomed.is_empty() { "each" } else { "any other" })),
        );
        text.push(Line::new().strong("Chance to die").prose(": ").typed(chances.join(" · ")).essential());
        if !self.is_best {
            let note = "There are too many plans to try, so this one may not be the best. Its value is exact. It keeps these groups apart:";
            text.push(Line::from(note).essential());
            for Part { attackers, targets, .. } in &self.parts {
                let names = |names: &[String]| Vec::from_iter(names.iter().map(|name| shortened(name, NAME_CHARS)));
                text.push(Line::from("• ").typed(format!(
                    "{} → {}",
                    listed(names(attackers)),
                    names(targets).join(" or ")
                )));
            }
        }
        text.extend(self.notes.iter().map(|note| Line::from(note.as_str()).small().essential()));
        text
    }

    pub fn tree(&self) -> Tree {
        let root = |Part { first, .. }: &Part| Branch {
            label: first.words(),
            chance: None,
            worth: String::new(),
            tone: Tone::Best,
            branches: first.branches(),
        };
        let title = format!("Plan: {} {}", self.number(&self.value), self.value_words());
        let key = "Losses are counted from the start. Where a branch ends, plan again.";
        Tree { title, branches: self.parts.iter().map(root).collect(), is_whole: true, key: Some(key) }
    }
}

impl Serialize for FirePlan {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let target = |it: &Quarry| json!({"name": it.name, "points": it.points, "destroyed": it.destroyed.to_string()});
        let group = |it: &Part| json!({"attackers": it.attackers, "targets": it.targets, "plan": it.first.json()});
        json!({
            "by": self.by.name(),
            "value": self.value.to_string(),
            "declared_value": self.declared_value.to_string(),
            "is_best": self.is_best,
            "first": self.first().map(|it| json!({"attacker": it.attacker, "target": it.target, "line": it.line})),
            "targets": self.targets.iter().map(target).collect::<Value>(),
            "groups": self.parts.iter().map(group).collect::<Value>(),
            "notes": self.notes,
        })
        .serialize(serializer)
    }
}
