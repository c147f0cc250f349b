//! One side's words, checked: a hero or a squad with its powers.

use crate::games::heroscape::data::{Effect, Power};
use crate::games::heroscape::rules::{Squad, UNLIMITED_LIFE};
use crate::games::heroscape::words::{Fact, SideWord, StatWord};
use crate::line::{Abilities, Cause, Given, Item, Refusal, Span, Stat, quote};

const MOST_DICE: u32 = 50;
const MOST_LIFE: u32 = 100;
const MOST_FIGURES: u32 = 50;

/// A power with the amount that it has on this line.
#[derive(Clone, Copy)]
pub struct Held {
    pub power: &'static Power,
    pub amount: u32,
}

#[derive(Clone, Default)]
pub struct SideSheet {
    /// By [`StatWord`].
    stats: [Stat<u32>; 7],
    /// One for each pair of opposites.
    facts: [Stat<Fact>; 6],
    pub powers: Abilities<Held>,
    pub span: Span,
}

/// A fact shares its place with its opposite.
fn place_of(fact: Fact) -> usize {
    match fact {
        Fact::Adjacent | Fact::Ranged => 0,
        Fact::Normal | Fact::Special => 1,
        Fact::Small | Fact::Large => 2,
        Fact::Hero | Fact::Squad => 3,
        Fact::First | Fact::Second => 4,
        Fact::Samurai => 5,
    }
}

impl SideSheet {
    /// A bare number is the stat `bare`.
    pub fn read(items: &[Item<SideWord>], span: Span, bare: StatWord) -> Result<Self, Refusal> {
        let mut side = Self { span, ..Self::default() };
        for item in items {
            match item.meaning {
                SideWord::Stat(stat) => side.add_stat(stat, item)?,
                SideWord::Number => side.add_stat(bare, item)?,
                SideWord::Fact(fact) => side.facts[place_of(fact)].give(item, fact)?,
                SideWord::Power(power) => {
                    let typed = item.numbers().next().map(|number| item.within(number, 0..=power.most)).transpose()?;
                    let repeats =
                        |held: Held| held.power == power || [held.power.effect, power.effect] == [Effect::Height; 2];
                    side.powers.add_unless(item, Held { power, amount: typed.unwrap_or(power.amount) }, repeats)?;
                }
                SideWord::Fight => {}
            }
        }
        match side.typed(StatWord::Wounds) {
            Some(wounds) if wounds.value >= side.life() => Err(wounds.refuse(
                Cause::Impossible,
                "would have destroyed the figure.",
                "Give fewer wounds than life.",
            )),
            _ => Ok(side),
        }
    }

    fn add_stat(&mut self, stat: StatWord, item: &Item<SideWord>) -> Result<(), Refusal> {
        let (allowed, counterpart) = match stat {
            StatWord::Life => (1..=MOST_LIFE, None),
            StatWord::Figures => (1..=MOST_FIGURES, None),
            StatWord::Wounds => (0..=MOST_LIFE - 1, None),
            StatWord::Attack => (0..=MOST_DICE, Some(StatWord::Skulls)),
            StatWord::Skulls => (0..=MOST_DICE, Some(StatWord::Attack)),
            StatWord::Defence => (0..=MOST_DICE, Some(StatWord::Shields)),
            StatWord::Shields => (0..=MOST_DICE, Some(StatWord::Defence)),
        };
        if let Some(earlier) = counterpart.and_then(|other| self.typed(other)) {
            let problem = format!("could be the roll of {}, or come on top of it.", quote(&earlier.spelled));
            let fix = "Give the dice or their result; an extra symbol is `1 automatic skull` or `1 automatic shield`.";
            return Err(item.refuse(Cause::Ambiguous, problem, fix));
        }
        self.stats[stat as usize].give_number(item, allowed)
    }

    pub fn stat(&self, stat: StatWord) -> Option<u32> {
        self.stats[stat as usize].get()
    }

    pub fn typed(&self, stat: StatWord) -> Option<&Given<u32>> {
        self.stats[stat as usize].given()
    }

    pub fn facts(&self) -> impl Iterator<Item = &Given<Fact>> {
        self.facts.iter().filter_map(Stat::given)
    }

    pub fn says(&self, fact: Fact) -> Option<&Given<Fact>> {
        self.facts[place_of(fact)].given().filter(|given| given.value == fact)
    }

    pub fn with_effect(&self, effect: Effect) -> Option<&Given<Held>> {
        self.powers.given().iter().find(|held| held.value.power.effect == effect)
    }

    pub fn attacks(&self) -> bool {
        self.stat(StatWord::Attack).or(self.stat(StatWord::Skulls)).is_some()
            || self.with_effect(Effect::Swipe).or(self.with_effect(Effect::Split)).is_some()
    }

    pub fn is_squad(&self) -> bool {
        self.says(Fact::Squad).is_some() || (self.stat(StatWord::Figures).is_some() && self.says(Fact::Hero).is_none())
    }

    pub fn figures(&self) -> u32 {
        self.stat(StatWord::Figures).unwrap_or(1)
    }

    pub fn life(&self) -> u32 {
        let has_figures = self.is_squad() || self.stat(StatWord::Figures).is_some();
        self.stat(StatWord::Life).unwrap_or(if has_figures { 1 } else { UNLIMITED_LIFE })
    }

    pub fn is_mortal(&self) -> bool {
        self.life() != UNLIMITED_LIFE
    }

    pub fn squad(&self) -> Squad {
        Squad::new(self.figures(), self.life(), self.stat(StatWord::Wounds).unwrap_or(0))
    }

    /// The squad with its life, and with its wounds, only where each can matter.
    pub fn squad_minding(&self, life: bool, wounds: bool) -> Squad {
        let wounds = self.stat(StatWord::Wounds).filter(|_| wounds || (life && self.is_mortal()));
        Squad::new(self.figures(), if life { self.life() } else { UNLIMITED_LIFE }, wounds.unwrap_or(0))
    }
}
