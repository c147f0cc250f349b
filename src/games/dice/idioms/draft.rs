//! Writes the parts of a line out in the notation. `phrases.rs` lists the verbs of an idiom's meaning.

use super::notation::{ends_in, glued, notation, number, spaced, wrapped};
use super::parts::{Dice, Part};
use crate::games::dice::words::Suffix;
use crate::line::Token;

/// With so many dice, a test that one face can pass is hardly about their total.
const MANY_DICE: i64 = 4;

pub struct Written {
    pub tokens: Vec<Token>,
    /// Whether its other readings are as likely.
    pub is_toss_up: bool,
}

#[derive(Default)]
struct Pool {
    dice: Dice,
    modifiers: Vec<Vec<Token>>,
    selects: bool,
    counts: bool,
}

impl Pool {
    fn count(&self) -> i64 {
        let last = |count: &Token| count.range.as_ref().map_or(count.number(), |range| range.values.last().copied());
        self.dice.count.as_ref().and_then(last).unwrap_or(1)
    }

    fn add(&mut self, modifier: Vec<Token>) {
        self.selects |= modifier[0].text.starts_with(['k', 'd']);
        self.modifiers.push(modifier);
    }

    fn tokens(&self) -> Vec<Token> {
        spaced(&[glued(&[Vec::from_iter(self.dice.count.clone()), self.dice.die.clone()]), spaced(&self.modifiers)])
    }
}

enum Term {
    Pool(Pool),
    Arithmetic(Vec<Token>),
    Or,
}

#[derive(Default)]
struct Draft {
    terms: Vec<Term>,
    goal: Option<Vec<Token>>,
    repeats: Option<Vec<Token>>,
    /// What is done to the whole roll, which `@` stands for.
    wrappers: Vec<Vec<Token>>,
    is_toss_up: bool,
}

/// `choice` has the place of each part's meaning. `None` if one of those does not suit the dice.
pub fn write(parts: &[Part], choice: &[usize]) -> Option<Written> {
    let mut draft = Draft::default();
    // What needs the whole roll waits for it, as does a modifier that comes before its dice.
    let mut waiting: Vec<(&str, &[Token])> = Vec::new();
    for (place, (part, &chosen)) in parts.iter().zip(choice).enumerate() {
        // Without the word between them, the `4` and the `d6` of `d8+4 tops d6` would become `4d6`.
        let follows_word = matches!(parts[..place].last(), Some(Part::Idiom { .. } | Part::Label(_)));
        match part {
            _ if follows_word && part.opens_operand() && draft.ends_in_operand() => return None,
            Part::Dice(_) if matches!(draft.terms.last(), Some(Term::Pool(_))) => return None,
            Part::Dice(dice) => draft.terms.push(Term::Pool(Pool { dice: dice.clone(), ..Pool::default() })),
            Part::Modifier(suffix, text) => draft.modify(*suffix, text)?,
            Part::Arithmetic(text) => draft.terms.push(Term::Arithmetic(text.clone())),
            Part::Or => draft.terms.push(Term::Or),
            Part::Label(_) => {}
            Part::Idiom { typed, meanings } => {
                for clause in &meanings[chosen] {
                    match (clause[0].text.as_str(), &clause[1..]) {
                        // `2d6 double` may be a critical's dice.
                        ("doubles", _) if typed.to_lowercase().ends_with("double") => return None,
                        ("pool", modifier) if draft.pools().next().is_some() => {
                            draft.nearest_pool()?.add(modifier.to_vec())
                        }
                        ("versus", _) => draft.terms.push(Term::Arithmetic(notation("vs"))),
                        piece => waiting.push(piece),
                    }
                }
            }
        }
    }
    if draft.pools().next().is_none() {
        draft.assume_d20(waiting.iter().any(|(verb, _)| *verb == "implied"))?;
    }
    let rank = |verb: &str| match verb {
        "pool" | "twice" | "thrice" | "pick" => 0,
        "each" | "many" => 1,
        _ => 2,
    };
    waiting.sort_by_key(|(verb, _)| rank(verb));
    waiting.into_iter().try_for_each(|(verb, argument)| draft.apply(verb, argument))?;
    draft.finish()
}

impl Draft {
    fn pools(&mut self) -> impl Iterator<Item = &mut Pool> {
        self.terms.iter_mut().filter_map(|term| if let Term::Pool(pool) = term { Some(pool) } else { None })
    }

    fn ends_in_operand(&self) -> bool {
        match self.terms.last() {
            Some(Term::Arithmetic(last)) => last[0].number().is_some() || ends_in(last, &[")", "}"]),
            last => matches!(last, Some(Term::Pool(_))),
        }
    }

    fn only_pool(&mut self) -> Option<&mut Pool> {
        let mut pools = self.pools();
        pools.next().filter(|_| pools.next().is_none())
    }

    /// The pool that is all of the roll.
    fn lone_pool(&mut self) -> Option<&mut Pool> {
        if let [Term::Pool(pool)] = &mut self.terms[..] { Some(pool) } else { None }
    }

    /// The pool that was just written, or else the only one, as in `2d6+3 reroll 1s`.
    fn nearest_pool(&mut self) -> Option<&mut Pool> {
        if matches!(self.terms.last(), Some(Term::Pool(_))) { self.pools().last() } else { self.only_pool() }
    }

    fn modify(&mut self, suffix: Suffix, text: &[Token]) -> Option<()> {
        let counts = matches!(suffix, Suffix::Success(_) | Suffix::Failure);
        match self.terms.last() {
            Some(Term::Arithmetic(last)) if ends_in(last, &[")", "}"]) || last[0].is_handle() => {
                self.terms.push(Term::Arithmetic(text.to_owned()));
            }
            // In `10d6+1 t4`, the 1 may add to each die or to the count.
            Some(Term::Arithmetic(_)) if counts || matches!(suffix, Suffix::Limit(_)) => return None,
            _ => {
                let pool = self.nearest_pool()?;
                pool.selects |= matches!(suffix, Suffix::Select { .. });
                pool.counts |= matches!(suffix, Suffix::Success(_));
                pool.modifiers.push(text.to_owned());
            }
        }
        Some(())
    }

    /// `+5 vs dc 15`.
    fn assume_d20(&mut self, is_implied: bool) -> Option<()> {
        let is_bonus = match self.terms.first() {
            Some(Term::Arithmetic(first)) if first[0].is_handle() => return Some(()),
            Some(Term::Arithmetic(first)) => first[0].is_any(&["+", "-"]),
            first => first.is_none(),
        };
        let dice = Dice { count: None, die: notation("d20"), sides: Some(20) };
        (is_implied && is_bonus).then(|| self.terms.insert(0, Term::Pool(Pool { dice, ..Pool::default() })))
    }

    /// The pool, if `test` could be about each of its dice.
    fn countable(&mut self, test: &[Token]) -> Option<&mut Pool> {
        let face = test.iter().find_map(Token::number)?;
        let pool = self.lone_pool().filter(|pool| !pool.counts && pool.count() > 1)?;
        (1..=pool.dice.sides?).contains(&face).then_some(pool)
    }

    fn aim(&mut self, goal: &[Token]) -> Option<()> {
        self.goal.replace(goal.to_owned()).is_none().then_some(())
    }

    fn apply(&mut self, verb: &str, argument: &[Token]) -> Option<()> {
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

    fn finish(self) -> Option<Written> {
        let mut texts = Vec::new();
        for term in &self.terms {
            texts.push(match term {
                Term::Pool(pool) => pool.tokens(),
                Term::Arithmetic(text) => text.clone(),
                Term::Or => return None,
            });
        }
        let roll = self.wrappers.iter().fold(spaced(&texts), |roll, wrapper| wrapped(wrapper, &roll));
        let tokens = match (self.repeats, self.goal) {
            // The goal would be for the total of all the rolls, and is more likely meant for each.
            (Some(_), Some(_)) => return None,
            (repeats, None) => spaced(&[repeats.unwrap_or_default(), roll]),
            (None, Some(goal)) => spaced(&[roll, notation("for"), goal]),
        };
        Some(Written { tokens, is_toss_up: self.is_toss_up })
    }
}
