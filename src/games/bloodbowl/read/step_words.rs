//! What the words of one step say, each checked by itself.

use std::collections::BTreeSet;

use super::settle::rolls_for;
use crate::games::bloodbowl::data::{Harm, Skill, Trait};
use crate::games::bloodbowl::words::TurnWord as Word;
use crate::line::{Abilities, AttackWords, Cause, Item, Refusal, Stat, missing};

pub const MOST_ASSISTS: u8 = 12;

pub struct StepWords<'a> {
    pub attack: &'a AttackWords<Word>,
    /// The word that says what is rolled.
    pub roll: &'a Item<Word>,
    pub is_new_player: bool,
    pub skills: Abilities<Skill>,
    pub traits: Abilities<Trait>,
    pub barred: BTreeSet<Skill>,
    pub loner: Stat<u8>,
    /// Each with its number, if that is given.
    pub frenzy: Stat<Option<i8>>,
    pub break_tackle: Stat<Option<u8>>,
    pub needs: Stat<Harm>,
    pub strength: Stat<u8>,
    pub assists: Stat<u8>,
    pub fumble: Stat<u8>,
    pub intercept: Stat<u8>,
}

impl<'a> StepWords<'a> {
    pub fn of(attack: &'a AttackWords<Word>) -> Result<Self, Refusal> {
        let mut step = Self {
            attack,
            roll: roll_of(attack)?,
            is_new_player: false,
            skills: Abilities::default(),
            traits: Abilities::default(),
            barred: BTreeSet::new(),
            loner: Stat::default(),
            frenzy: Stat::default(),
            break_tackle: Stat::default(),
            needs: Stat::default(),
            strength: Stat::default(),
            assists: Stat::default(),
            fumble: Stat::default(),
            intercept: Stat::default(),
        };
        attack.items.iter().try_for_each(|item| step.add(item))?;
        Ok(step)
    }

    fn add(&mut self, item: &Item<Word>) -> Result<(), Refusal> {
        let number = item.numbers().next();
        match item.meaning {
            Word::DivingTackle => self.require_its_roll(item, "dodge", "dodge 3+")?,
            Word::MayScatter | Word::Fumble | Word::Intercept => self.require_its_roll(item, "pass", "pass 3+")?,
            _ => {}
        }
        match item.meaning {
            Word::NewPlayer => self.is_new_player = true,
            Word::Skill(skill) => self.skills.add(item, skill)?,
            Word::Trait(it) => self.traits.add(item, it)?,
            Word::Bars(skill) => drop(self.barred.insert(skill)),
            Word::Loner => self.loner.give(item, item.within(number.unwrap_or(4), 2..=6)?)?,
            Word::Frenzy => self.frenzy.give(item, number.map(|_| block_dice(item, 1)).transpose()?)?,
            Word::BreakTackle => self.break_tackle.give(item, number.map(|_| item.number(1..=3)).transpose()?)?,
            Word::Needs(harm) => self.needs.give(item, harm)?,
            Word::Strength => self.strength.give_number(item, 1..=30)?,
            Word::Assists => self.assists.give_number(item, 0..=MOST_ASSISTS)?,
            Word::Fumble => self.fumble.give_number(item, 1..=5)?,
            Word::Intercept => self.intercept.give_number(item, 1..=12)?,
            _ => {}
        }
        Ok(())
    }

    fn require_its_roll(&self, item: &Item<Word>, name: &str, example: &str) -> Result<(), Refusal> {
        if rolls_for(item.meaning).contains(&self.roll.meaning) {
            return Ok(());
        }
        let fix = format!("Put it in the step of something like `{example}`, with `then` between the steps.");
        Err(item.refuse(Cause::Impossible, format!("is about a {name}, which this step is not."), fix))
    }

    pub fn find(&self, word: Word) -> Option<&'a Item<Word>> {
        self.attack.items.iter().find(|item| item.meaning == word)
    }

    pub fn is_block(&self) -> bool {
        matches!(self.roll.meaning, Word::Block(_) | Word::Strength)
    }

    /// Whether it is rolled against an opponent.
    pub fn is_hit(&self) -> bool {
        self.is_block() || matches!(self.roll.meaning, Word::Foul | Word::Stab | Word::StartAt(_))
    }
}

/// A step has one roll. A trait is that only where it stands alone, and `st` beside a test only sizes Break Tackle.
fn roll_of(attack: &AttackWords<Word>) -> Result<&Item<Word>, Refusal> {
    let first = |wanted: fn(Word) -> bool| attack.items.iter().find(|item| wanted(item.meaning));
    let sizes_break_tackle =
        first(|word| word == Word::BreakTackle).is_some() && first(|word| matches!(word, Word::Test(_))).is_some();
    let (mut rolls, mut roll) = (Abilities::default(), first(|word| matches!(word, Word::Trait(_))));
    for item in &attack.items {
        let is_roll = match item.meaning {
            Word::Test(_) | Word::Block(_) | Word::Foul | Word::Stab | Word::StartAt(_) => true,
            Word::Strength => !sizes_break_tackle,
            _ => false,
        };
        if is_roll {
            rolls.add(item, ())?;
            roll = Some(item);
        }
    }
    roll.ok_or_else(|| {
        missing(attack.span, "This step", "roll", "dodge 3+").or_else("`2d block`; those words alone are skills")
    })
}

pub fn block_dice(item: &Item<Word>, sign: i8) -> Result<i8, Refusal> {
    match item.number::<i8>(-3..=3)? {
        0 => Err(item.refuse(Cause::Impossible, "has no dice.", "Use 1, 2 or 3.")),
        1 | -1 => Ok(1),
        dice => Ok(if sign < 0 { -dice.abs() } else { dice }),
    }
}
