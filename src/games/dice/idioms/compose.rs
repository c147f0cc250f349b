//! Writes the parts of a line out in the notation.

use super::draft::{Draft, Pool, Term, Written};
use super::notation::{glued, notation, number, within_limits};
use super::part::{Dice, Part, Voice};
use super::sentence::{Question, Roll, says_total, settle};
use crate::line::Token;

/// `choice` has the place of each part's meaning. `None` if one of those does not suit the dice.
pub fn write(parts: &[Part], choice: &[usize], tokens: &[Token], voice: Voice) -> Option<Written> {
    let mut draft = Draft { says_total: says_total(tokens), ..Draft::default() };
    // What needs the whole roll waits for it, as does a modifier that comes before its dice.
    let mut waiting: Vec<(&str, &[Token])> = Vec::new();
    let (mut questions, mut sense) = (Vec::new(), 0);
    for (place, (part, &chosen)) in parts.iter().zip(choice).enumerate() {
        // Without the word between them, the `4` and the `d6` of `d8+4 tops d6` would become `4d6`.
        let follows_word =
            matches!(parts[..place].last(), Some(Part::Idiom { .. } | Part::Label(_) | Part::Question { .. }));
        match part {
            _ if follows_word && part.opens_operand() && draft.ends_in_operand() => return None,
            Part::Dice(_) if matches!(draft.terms.last(), Some(Term::Pool(_))) => return None,
            Part::Dice(dice) => draft.terms.push(Term::Pool(Pool { dice: dice.clone(), ..Pool::default() })),
            Part::Modifier(suffix, text) => draft.modify(*suffix, text)?,
            Part::Arithmetic(text) => draft.terms.push(Term::Arithmetic(text.clone())),
            Part::Or => draft.terms.push(Term::Or),
            Part::And => draft.terms.push(Term::And),
            Part::Label(_) => {}
            Part::WrittenGoal(goal) => waiting.push(("for", &goal[1..])),
            // In `chance of failing at least one`, it is not the goal that is failed.
            Part::Question { .. } if waiting.iter().any(|(verb, _)| *verb == "fails") => return None,
            Part::Question { question, .. } => {
                questions.push(question);
                sense += chosen;
            }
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
        let is_yahtzee = waiting.iter().any(|(verb, _)| *verb == "yahtzee");
        let usual_dice = if is_yahtzee { Some(5) } else { questions.iter().find_map(|question| question.usual_dice) };
        match usual_dice {
            Some(count) if draft.terms.is_empty() => draft.assume_dice(count, 6),
            _ => draft.assume_d20(waiting.iter().any(|(verb, _)| *verb == "implied"))?,
        }
    }
    waiting.sort_by_key(|(verb, _)| rank(verb));
    let (shaping, others) = waiting.split_at(waiting.partition_point(|(verb, _)| rank(verb) < 2));
    shaping.iter().try_for_each(|(verb, argument)| draft.apply(verb, argument, voice))?;
    draft.ask(&questions, sense)?;
    others.iter().try_for_each(|(verb, argument)| draft.apply(verb, argument, voice))?;
    // Best play for a goal of few successes would leave the misses as they are.
    let rerolls_misses = draft.rerolls.iter().flatten().any(|token| token.is("misses"));
    if (rerolls_misses && draft.asked.may_want_fewer) || (voice != Voice::Terse && !draft.is_plainly_dice(tokens)) {
        return None;
    }
    draft.finish()
}

/// What shapes the dice comes first, then what counts them, then the goal, and last what is said of the whole.
fn rank(verb: &str) -> u8 {
    match verb {
        "pool" | "twice" | "thrice" | "pick" | "product" => 0,
        "each" | "many" => 1,
        "fails" | "mean" | "unrerolled" => 3,
        "yahtzee" => 4,
        _ => 2,
    }
}

impl Draft {
    /// `+5 vs dc 15`.
    fn assume_d20(&mut self, is_implied: bool) -> Option<()> {
        let is_bonus = match self.terms.first() {
            Some(Term::Arithmetic(first)) if first[0].is_handle() => return Some(()),
            Some(Term::Arithmetic(first)) => first[0].is_any(&["+", "-"]),
            first => first.is_none(),
        };
        (is_implied && is_bonus).then(|| self.assume_dice(1, 20))
    }

    fn assume_dice(&mut self, count: i64, sides: i64) {
        let die = glued(&[notation("d"), vec![number(sides)]]);
        let dice = Dice { count: Some(number(count)), die, sides: Some(sides), ..Dice::default() };
        self.terms.insert(0, Term::Pool(Pool { dice, ..Pool::default() }));
    }

    /// Counts the dice and sets the goal as `questions` say, in their sense at the place `sense`.
    fn ask(&mut self, questions: &[&Question], sense: usize) -> Option<()> {
        if questions.is_empty() {
            return Some(());
        }
        let mut roll = Roll {
            says_total: self.says_total,
            is_lone: self.lone_pool().is_some(),
            counts: self.pools().next().is_some(),
            ..Roll::default()
        };
        for pool in self.pools() {
            (roll.dice, roll.sides) = (roll.dice + pool.count(), roll.sides.max(pool.dice.sides));
            roll.counts &= pool.counts;
            roll.selects |= pool.selects;
            roll.is_assumed |= pool.dice.is_assumed;
            roll.is_in_turn |= pool.dice.is_in_turn;
        }
        let settled = settle(questions, roll, sense)?;
        if let Some(tests) = &settled.counting {
            let pool = self.lone_pool()?;
            pool.counts = true;
            pool.modifiers.push(within_limits(tests)?);
        }
        settled.goal.iter().try_for_each(|goal| self.aim(&within_limits(goal)?))?;
        self.asked = settled;
        Some(())
    }

    /// `3 dice` and `3 dice vs 2 dice` are left to the games whose dice have no numbers.
    fn is_plainly_dice(&mut self, tokens: &[Token]) -> bool {
        let has = |words: &[&str]| tokens.iter().any(|token| token.is_any(words));
        if self.says_total || !self.pools().any(|pool| pool.dice.is_assumed) {
            return true;
        }
        let is_numbered =
            self.goal.is_some() || self.pools().any(|pool| pool.counts || pool.selects || pool.dice.is_in_turn);
        let is_only_rolled = tokens[0].is_any(&["roll", "throw"]) && self.rerolls.is_none();
        (is_numbered || is_only_rolled) && !has(&["vs", "versus", "against", "damage", "dmg"])
    }
}
