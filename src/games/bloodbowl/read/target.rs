//! The words after `vs`, which describe the target of the last block, foul or other roll against an opponent.

use super::general;
use super::step_words::{MOST_ASSISTS, StepWords};
use crate::games::bloodbowl::data::{HarmRoll, Skill};
use crate::games::bloodbowl::setup::{Step, Strength};
use crate::games::bloodbowl::words::{TurnWord as Word, Typed};
use crate::line::{Abilities, Cause, Item, Refusal, Stat, missing};

#[derive(Default)]
pub struct Target<'a> {
    items: &'a [Item<Word>],
    /// The place of the word that rolls against it.
    hit_by: Option<usize>,
    armour: Stat<u8>,
    strength: Stat<u8>,
    assists: Stat<u8>,
    skills: Abilities<Skill>,
}

impl<'a> Target<'a> {
    pub fn of(words: &'a Typed) -> Result<Self, Refusal> {
        let mut target = Self { items: &words.target, ..Self::default() };
        for item in &words.target {
            match item.meaning {
                Word::Armour => target.armour.give_number(item, 2..=12)?,
                Word::Strength => target.strength.give_number(item, 1..=30)?,
                Word::Assists => target.assists.give_number(item, 0..=MOST_ASSISTS)?,
                Word::Skill(skill) => target.skills.add(item, skill)?,
                Word::DivingTackle | Word::Intercept => {
                    let fix = "Put it before `vs`, in the step of the dodge or the pass that it is against.";
                    return Err(item.refuse(Cause::Impossible, "is about one step.", fix));
                }
                _ => {}
            }
        }
        Ok(target)
    }

    /// Finds the step that it is the target of, and refuses one that needs an armour which is not given.
    pub fn aim(&mut self, steps: &[&StepWords]) -> Result<(), Refusal> {
        self.hit_by = steps.iter().rfind(|step| step.is_hit()).map(|step| step.roll.place);
        for StepWords { roll, .. } in steps {
            let needs_armour = match roll.meaning {
                Word::Foul => true,
                Word::Stab | Word::StartAt(HarmRoll::Armour) => self.is_hit_by(roll),
                _ => false,
            };
            if needs_armour && !self.armour.is_given() {
                return Err(missing(roll.span, "The target", "armour", "vs av 9+"));
            }
        }
        Ok(())
    }

    fn is_hit_by(&self, roll: &Item<Word>) -> bool {
        self.hit_by == Some(roll.place)
    }

    /// Its assists against `roll`.
    pub fn assists(&self, roll: &Item<Word>) -> u8 {
        if self.is_hit_by(roll) { self.assists.get().unwrap_or(0) } else { 0 }
    }

    /// The strength that the block `roll` is against.
    pub fn strength(&self, roll: &Item<Word>) -> Result<Strength, Refusal> {
        match self.strength.get() {
            Some(own) if self.is_hit_by(roll) => Ok(Strength { own, assists: self.assists(roll) }),
            _ => Err(missing(roll.span, "This block's target", "strength", "vs st 3")
                .or_else("give the dice, as in `2d block`")),
        }
    }

    /// Puts it into its step. An earlier foul cannot be rolled without an armour, and so gets that alone.
    pub fn describe(&self, steps: &mut [Step]) -> Result<(), Refusal> {
        for foul in steps.iter_mut().filter(|step| step.is_foul()) {
            foul.target.armour = self.armour.get();
        }
        if let Some(last) = steps.iter_mut().rfind(|step| step.test().is_none()) {
            last.has_target = true;
            (last.target.armour, last.target.skills) = (self.armour.get(), self.skills.values().collect());
            return self.items.iter().try_for_each(|item| general::add(last, item));
        }
        match self.items.iter().find(|item| item.meaning != Word::Rerolls) {
            Some(item) if item.meaning == Word::Armour => {
                Err(missing(item.span, "The line", "block", "then 2d block").or_else("give the player's `own av 8+`"))
            }
            Some(item) => {
                Err(missing(item.span, "The line", "block", "then 2d block").or_else("mark a dodge `from tackle`"))
            }
            None => Ok(()),
        }
    }
}
