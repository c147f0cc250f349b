//! One figure's attack on another, throw by throw. The odds and the roller take the same steps.

use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use super::dice::Throw;
use super::profile::{Perfect, Profile};
use crate::exact::{Budget, Dist, Exhausted, chain};
use crate::games::Table;
use crate::report::Step;
use crate::report::number::counted;

/// The work and memory of rolling and showing one die, or one step's words.
const FACE_WORK: u64 = 400;
const FACE_BYTES: u64 = 150;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Harm {
    None,
    Wounds(u32),
    Destroys,
    /// Wounds on the attacker.
    Rebounds(u32),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Action {
    Devour,
    Attack { extra_dice: u32 },
}

/// The throw that comes next, with what the earlier ones have settled.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Stage {
    Devour,
    Paralyse,
    Attack { defended: bool },
    Avoid { blow: Blow },
    Defend { skulls: u32 },
    Ignore(Harm),
    Done(Harm),
}

/// A rolled attack on its way to the target.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Blow {
    Defended(u32),
    Undefended(u32),
    Lethal,
}

pub struct Strike<'a> {
    pub profile: &'a Profile,
    pub action: Action,
}

impl Strike<'_> {
    fn start(&self) -> Stage {
        match self.action {
            Action::Devour if self.profile.devours_outright => Stage::Done(Harm::Destroys),
            Action::Devour => Stage::Devour,
            Action::Attack { .. } if self.profile.paralyse.is_some() => Stage::Paralyse,
            Action::Attack { .. } => Stage::Attack { defended: true },
        }
    }

    fn attack_throw(&self) -> Throw {
        match (self.profile.attack.throw, self.action) {
            (Throw::Dice { wanted, dice, reroll }, Action::Attack { extra_dice }) => {
                Throw::Dice { wanted, dice: dice + extra_dice, reroll }
            }
            (throw, _) => throw,
        }
    }

    /// `None` once the strike is done.
    fn throw(&self, stage: Stage) -> Option<Throw> {
        match stage {
            Stage::Devour => self.profile.devour.map(Throw::D20),
            Stage::Paralyse => self.profile.paralyse.map(Throw::D20),
            Stage::Attack { .. } => Some(self.attack_throw()),
            Stage::Avoid { .. } => self.profile.avoid.map(Throw::D20),
            Stage::Defend { .. } => self.profile.defence.map(|defence| defence.throw),
            Stage::Ignore(Harm::Wounds(_)) => self.profile.target_ignores.map(Throw::D20),
            Stage::Ignore(Harm::Rebounds(_)) => self.profile.attacker_ignores.map(Throw::D20),
            Stage::Ignore(_) | Stage::Done(_) => None,
        }
    }

    /// The stage that follows when the throw of `stage` comes to `count`.
    fn after(&self, stage: Stage, count: u32) -> Stage {
        let (profile, succeeds) = (self.profile, count > 0);
        match stage {
            Stage::Devour => Stage::Done(if succeeds { Harm::Destroys } else { Harm::None }),
            Stage::Paralyse => Stage::Attack { defended: !succeeds },
            Stage::Attack { defended } => {
                let skulls = profile.attack.total(count);
                let is_perfect = succeeds && matches!(self.attack_throw(), Throw::Dice { dice, .. } if dice == count);
                let blow = match profile.perfect.filter(|_| is_perfect) {
                    Some(Perfect::Destroys) => Blow::Lethal,
                    None if defended && profile.defence.is_some() => Blow::Defended(skulls),
                    Some(Perfect::Pierces) | None => Blow::Undefended(skulls),
                };
                if skulls > 0 && profile.avoid.is_some() { Stage::Avoid { blow } } else { self.land(blow) }
            }
            Stage::Avoid { .. } | Stage::Ignore(_) if succeeds => Stage::Done(Harm::None),
            Stage::Avoid { blow } => self.land(blow),
            Stage::Defend { skulls } => {
                let shields = profile.defence.map_or(0, |defence| defence.total(count));
                let cap = profile.wound_cap.filter(|_| shields > 0).unwrap_or(u32::MAX);
                self.inflict(match skulls.cmp(&shields) {
                    Ordering::Greater => Harm::Wounds((skulls - shields).min(cap)),
                    Ordering::Less if profile.counter => Harm::Rebounds(shields - skulls),
                    _ => Harm::None,
                })
            }
            Stage::Ignore(harm) | Stage::Done(harm) => Stage::Done(harm),
        }
    }

    fn land(&self, blow: Blow) -> Stage {
        match blow {
            Blow::Defended(0) if !self.profile.counter => Stage::Done(Harm::None),
            Blow::Defended(skulls) => Stage::Defend { skulls },
            Blow::Undefended(skulls) => self.inflict(Harm::Wounds(skulls)),
            Blow::Lethal => Stage::Done(Harm::Destroys),
        }
    }

    fn inflict(&self, harm: Harm) -> Stage {
        match harm {
            Harm::Wounds(0) => Stage::Done(Harm::None),
            _ if self.throw(Stage::Ignore(harm)).is_some() => Stage::Ignore(harm),
            _ => Stage::Done(harm),
        }
    }

    pub fn odds(&self, budget: &Budget) -> Result<Dist<Harm>, Exhausted> {
        let mut counts = BTreeMap::new();
        let step = |&stage: &Stage| {
            let Some(throw) = self.throw(stage) else { return Ok(None) };
            let counts = match counts.entry(throw) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(new) => new.insert(throw.odds(budget)?),
            };
            Ok(Some(counts.clone().map(|&count| self.after(stage, count))))
        };
        let ending = chain::within(Dist::certain(self.start()), u32::MAX, budget, step)?;
        Ok(ending.states.map(|&stage| stage.harm().unwrap_or(Harm::None)).simplified())
    }

    /// Shows each throw as a step whose title opens with `whose`.
    pub fn roll(&self, whose: &str, table: &mut Table, budget: &Budget) -> Result<Harm, Exhausted> {
        let mut stage = self.start();
        if let Some(harm) = stage.harm() {
            table.show(Step::new(format!("{whose}Chomp"), Vec::new(), harm.words()));
        }
        while let Some(throw) = self.throw(stage) {
            let size = 4 + if let Throw::Dice { dice, .. } = throw { 2 * dice as usize } else { 0 };
            budget.spend(size, FACE_WORK)?;
            budget.hold(size, FACE_BYTES)?;
            let (count, faces) = throw.roll(table.dice);
            let next = self.after(stage, count);
            let (title, result) = self.narrate(stage, count);
            let needs = if let Throw::D20(needed) = throw { format!(" on {needed}+") } else { String::new() };
            let result = result.into_iter().chain(next.harm().map(Harm::words)).collect::<Vec<_>>().join(": ");
            table.show(Step::new(format!("{whose}{title}{needs}"), faces, result));
            stage = next;
        }
        Ok(stage.harm().unwrap_or(Harm::None))
    }

    /// A throw's title, and what it came to.
    fn narrate(&self, stage: Stage, count: u32) -> (&'static str, Option<String>) {
        match stage {
            Stage::Devour => ("Chomp", None),
            Stage::Paralyse => ("Paralyse", Some(if count > 0 { "no defence" } else { "no effect" }.to_owned())),
            Stage::Attack { .. } => ("Attack", Some(counted(self.profile.attack.total(count), "skull", "skulls"))),
            Stage::Avoid { .. } => ("Escape", Some(if count > 0 { "escapes" } else { "fails" }.to_owned())),
            Stage::Defend { .. } => {
                ("Defence", self.profile.defence.map(|defence| counted(defence.total(count), "shield", "shields")))
            }
            Stage::Ignore(_) | Stage::Done(_) => ("Ignore wounds", None),
        }
    }
}

impl Stage {
    fn harm(self) -> Option<Harm> {
        if let Self::Done(harm) = self { Some(harm) } else { None }
    }
}

impl Harm {
    /// The wounds on the target; more than any life if it is destroyed outright.
    pub fn on_target(self) -> u32 {
        match self {
            Self::Wounds(wounds) => wounds,
            Self::Destroys => u32::MAX,
            Self::None | Self::Rebounds(_) => 0,
        }
    }

    fn words(self) -> String {
        match self {
            Self::None => "no wounds".to_owned(),
            Self::Wounds(wounds) => counted(wounds, "wound", "wounds"),
            Self::Destroys => "figure destroyed".to_owned(),
            Self::Rebounds(wounds) => format!("{} struck back", counted(wounds, "wound", "wounds")),
        }
    }
}
