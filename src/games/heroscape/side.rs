//! One side's words, checked: a hero or a squad with its powers.

use super::powers::{Effect, Power};
use super::squad::{Squad, UNLIMITED_LIFE};
use super::words::{Fact, SideWord, Stat};
use crate::line::{Cause, Item, Refusal, Span, quote};

const MOST_DICE: u32 = 50;
const MOST_LIFE: u32 = 100;
const MOST_FIGURES: u32 = 50;

const OPPOSITE_FACTS: [[Fact; 2]; 5] = [
    [Fact::Adjacent, Fact::Ranged],
    [Fact::Normal, Fact::Special],
    [Fact::Small, Fact::Large],
    [Fact::Hero, Fact::Squad],
    [Fact::First, Fact::Second],
];
const DICE_AND_RESULTS: [[Stat; 2]; 2] = [[Stat::Attack, Stat::Skulls], [Stat::Defence, Stat::Shields]];

pub type Typed = Item<SideWord>;

/// A power with the amount that it has on this line.
#[derive(Clone, Copy)]
pub struct Held<'a> {
    pub power: &'static Power,
    pub amount: u32,
    pub item: &'a Typed,
}

#[derive(Clone, Default)]
pub struct Side<'a> {
    stats: Vec<(Stat, u32, &'a Typed)>,
    pub facts: Vec<(Fact, &'a Typed)>,
    pub powers: Vec<Held<'a>>,
    pub span: Span,
}

pub fn clash(item: &Typed, earlier: &Typed) -> Refusal {
    item.refuse(Cause::Impossible, format!("does not go with {}.", quote(&earlier.spelled)), "Keep one of them.")
}

impl<'a> Side<'a> {
    /// A bare number is the stat `bare`.
    pub fn read(items: &'a [Typed], span: Span, bare: Stat) -> Result<Self, Refusal> {
        let mut side = Self { span, ..Self::default() };
        for item in items {
            match item.meaning {
                SideWord::Stat(stat) => side.add_stat(stat, item)?,
                SideWord::Number => side.add_stat(bare, item)?,
                SideWord::Fact(fact) => {
                    let opposites = OPPOSITE_FACTS.iter().filter(|pair| pair.contains(&fact)).flatten();
                    if let Some(earlier) = opposites.filter(|&&other| other != fact).find_map(|&other| side.says(other))
                    {
                        return Err(clash(item, earlier));
                    }
                    side.facts.push((fact, item));
                }
                SideWord::Power(power) => side.add_power(power, item)?,
                SideWord::Fight => {}
            }
        }
        match side.typed(Stat::Wounds) {
            Some(wounds) if side.stat(Stat::Wounds) >= Some(side.life()) => Err(wounds.refuse(
                Cause::Impossible,
                "would have destroyed the figure.",
                "Give fewer wounds than life.",
            )),
            _ => Ok(side),
        }
    }

    fn add_stat(&mut self, stat: Stat, item: &'a Typed) -> Result<(), Refusal> {
        if let Some(earlier) = self.typed(stat) {
            let problem = format!("follows {}.", quote(&earlier.spelled));
            let fix = "Give each stat once. Write a bonus as `+1 attack`, and put `then` between attacks.";
            return Err(item.refuse(Cause::Ambiguous, problem, fix));
        }
        let pair = DICE_AND_RESULTS.iter().filter(|pair| pair.contains(&stat)).flatten();
        if let Some(earlier) = pair.copied().find_map(|other| self.typed(other)) {
            let problem = format!("could be the roll of {}, or come on top of it.", quote(&earlier.spelled));
            let fix = "Give the dice or their result; an extra symbol is `1 automatic skull` or `1 automatic shield`.";
            return Err(item.refuse(Cause::Ambiguous, problem, fix));
        }
        let allowed = match stat {
            Stat::Life => 1..=MOST_LIFE,
            Stat::Figures => 1..=MOST_FIGURES,
            Stat::Wounds => 0..=MOST_LIFE - 1,
            Stat::Attack | Stat::Defence | Stat::Skulls | Stat::Shields => 0..=MOST_DICE,
        };
        self.stats.push((stat, item.count(allowed)?, item));
        Ok(())
    }

    fn add_power(&mut self, power: &'static Power, item: &'a Typed) -> Result<(), Refusal> {
        let same = |held: &&Held| held.power == power || [held.power.effect, power.effect] == [Effect::Height; 2];
        if let Some(earlier) = self.powers.iter().find(same) {
            let problem = format!("repeats {}.", quote(&earlier.item.spelled));
            return Err(item.refuse(Cause::Ambiguous, problem, "Give it once; write further dice as one `+2 attack`."));
        }
        let typed = item.numbers().next().map(|number| item.within(number, 0..=power.most)).transpose()?;
        self.powers.push(Held { power, amount: typed.unwrap_or(power.amount), item });
        Ok(())
    }

    pub fn stat(&self, stat: Stat) -> Option<u32> {
        self.stats.iter().find(|found| found.0 == stat).map(|found| found.1)
    }

    pub fn typed(&self, stat: Stat) -> Option<&'a Typed> {
        self.stats.iter().find(|found| found.0 == stat).map(|found| found.2)
    }

    pub fn says(&self, fact: Fact) -> Option<&'a Typed> {
        self.facts.iter().find(|found| found.0 == fact).map(|found| found.1)
    }

    pub fn with_effect(&self, effect: Effect) -> Option<&'a Typed> {
        self.powers.iter().find(|held| held.power.effect == effect).map(|held| held.item)
    }

    pub fn is_squad(&self) -> bool {
        self.says(Fact::Squad).is_some() || (self.stat(Stat::Figures).is_some() && self.says(Fact::Hero).is_none())
    }

    pub fn figures(&self) -> u32 {
        self.stat(Stat::Figures).unwrap_or(1)
    }

    pub fn life(&self) -> u32 {
        let has_figures = self.is_squad() || self.stat(Stat::Figures).is_some();
        self.stat(Stat::Life).unwrap_or(if has_figures { 1 } else { UNLIMITED_LIFE })
    }

    pub fn is_mortal(&self) -> bool {
        self.life() != UNLIMITED_LIFE
    }

    pub fn squad(&self) -> Squad {
        Squad::new(self.figures(), self.life(), self.stat(Stat::Wounds).unwrap_or(0))
    }
}
