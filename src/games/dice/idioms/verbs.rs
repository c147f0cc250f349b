//! What each verb of an idiom's meaning does to a draft. `phrases.rs` lists them.

use super::draft::{Draft, Pool, Term};
use super::notation::{glued, notation, number, spaced};
use crate::line::Token;

/// With so many dice, a test that one face can pass is hardly about their total.
const MANY_DICE: i64 = 4;

impl Draft {
    /// The pool, if `test` could be about each of its dice.
    fn countable(&mut self, test: &[Token]) -> Option<&mut Pool> {
        let face = test.iter().find_map(Token::number)?;
        let pool = self.lone_pool().filter(|pool| !pool.counts && pool.count() > 1)?;
        (1..=pool.dice.sides?).contains(&face).then_some(pool)
    }

    pub fn aim(&mut self, goal: &[Token]) -> Option<()> {
        self.goal.replace(goal.to_owned()).is_none().then_some(())
    }

    /// `None` if it does not suit the dice.
    pub fn apply(&mut self, verb: &str, argument: &[Token]) -> Option<()> {
        let counting = || glued(&[notation("cs"), argument.to_vec()]);
        match verb {
            // The DC beside `8d6` is for a saving throw against it.
            "implied"
                if self.pools().any(|pool| pool.dice.sides == Some(20))
                    || self.pools().all(|pool| pool.count() < MANY_DICE) => {}
            "for" => self.aim(argument)?,
            "hits" if self.pools().all(|pool| pool.counts) => self.aim(argument)?,
            "few" if self.countable(argument).is_none_or(|pool| pool.selects || pool.count() < MANY_DICE) => {
                self.aim(argument)?
            }
            "sum" => {
                self.is_toss_up = self.countable(argument).is_some_and(|pool| !pool.selects);
                self.aim(argument)?;
            }
            "each" | "many" => {
                let suits = |pool: &&mut Pool| match verb {
                    "many" => pool.count() >= MANY_DICE && !pool.selects,
                    // The one die that `2d20kh1` keeps is its total.
                    _ => !pool.selects || argument[0].is("="),
                };
                let pool = self.countable(argument).filter(suits)?;
                pool.counts = true;
                pool.modifiers.push(counting());
            }
            "again" => self.lone_pool().filter(|pool| pool.counts)?.modifiers.push(counting()),
            "reroll" => {
                let pool = self.lone_pool()?;
                let is_count = |modifier: &&Vec<Token>| {
                    modifier[0].text.starts_with('t')
                        || (modifier[0].is("cs") && modifier.get(1).is_some_and(|it| it.is(">=")))
                };
                let least = pool.modifiers.iter().find(is_count)?.last().filter(|it| it.range.is_none())?.number()?;
                pool.modifiers
                    .push(glued(&[notation("r<="), vec![number(least.checked_sub(1).filter(|it| *it >= 0)?)]]));
            }
            "critical" => {
                for pool in self.pools() {
                    // A d20 is no damage, and it is unclear how many of twice the dice would be kept or counted.
                    let is_damage = pool.dice.sides.is_some_and(|sides| sides != 20) && !pool.selects && !pool.counts;
                    let is_fixed = pool.dice.count.as_ref().is_none_or(|count| count.range.is_none());
                    pool.dice.count = Some(number(pool.count().checked_mul(2).filter(|_| is_damage && is_fixed)?));
                }
            }
            "pool" => self.only_pool()?.add(argument.to_owned()),
            "pick" => self.pick(argument)?,
            "twice" => self.take_advantage(2, argument)?,
            "thrice" => self.take_advantage(3, argument)?,
            "natural" => {
                let d20 =
                    self.pools().find(|pool| pool.dice.sides == Some(20) && (pool.selects || pool.count() == 1))?;
                self.terms = vec![Term::Pool(std::mem::take(d20))];
                self.aim(argument)?;
            }
            "doubles" => {
                let pool = self.lone_pool().filter(|pool| pool.count() == 2 && pool.modifiers.is_empty())?;
                self.terms =
                    vec![Term::Arithmetic(spaced(&[pool.dice.die.clone(), notation("vs"), pool.dice.die.clone()]))];
                self.aim(&notation("tie"))?;
            }
            // The total of `4d6` is never below 3, so `4d6 min 3` is about each die.
            "floor" if self.lone_pool().is_none_or(|pool| argument[0].number() > Some(pool.count())) => {
                self.wrappers.push(glued(&[notation("max(@,"), argument.to_vec(), notation(")")]));
            }
            "whole" => self.wrappers.push(argument.to_owned()),
            "x" if self.repeats.is_none() => self.repeats = Some(glued(&[argument.to_vec(), notation("x")])),
            _ => return None,
        }
        Some(())
    }

    /// The d20, or else the first single die, is rolled several times.
    fn take_advantage(&mut self, dice: i64, keep: &[Token]) -> Option<()> {
        let is_d20 = |pool: &Pool| pool.dice.sides == Some(20);
        let has_d20 = self.pools().any(|pool| is_d20(pool));
        let pool = self.pools().find(|pool| if has_d20 { is_d20(pool) } else { pool.count() == 1 })?;
        if pool.selects || ![1, dice].contains(&pool.count()) {
            return None;
        }
        pool.dice.count = Some(number(dice));
        pool.add(glued(&[keep.to_vec(), notation("1")]));
        Some(())
    }

    fn pick(&mut self, keep: &[Token]) -> Option<()> {
        let keep_one = glued(&[keep.to_vec(), notation("1")]);
        if let Some(pool) = self.only_pool() {
            pool.add(keep_one);
            return Some(());
        }
        let mut rolls = Vec::new();
        for roll in self.terms.split(|term| matches!(term, Term::Or)) {
            let [Term::Pool(pool)] = roll else { return None };
            rolls.extend([notation(if rolls.is_empty() { "{" } else { "," }), pool.tokens()]);
        }
        self.terms = vec![Term::Arithmetic(glued(&[glued(&rolls), notation("}"), keep_one]))];
        Some(())
    }
}
