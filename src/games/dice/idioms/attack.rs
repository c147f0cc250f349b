//! A d20 attack as it is said: `two attacks at +7 to hit, AC 15, 1d8+4 damage, crit on 19`.
//!
//! Its parts come in any order. Each run of dice and arithmetic is the roll to hit or the damage, by its shape and by the
//! words beside it. `phrases.rs` lists the verbs of the other parts.

use super::notation::{ends_in, glued, notation, spaced, within_limits};
use super::part::Part;
use super::sentence::{Question, attack_goal};
use crate::line::{Clause, Token};

pub fn names_armour_class(tokens: &[Token]) -> bool {
    tokens.iter().any(|token| token.is("ac"))
        || tokens.windows(2).any(|pair| pair[0].is_any(&["armor", "armour"]) && pair[1].is("class"))
}

/// What a word says of the run beside it.
#[derive(Clone, Copy, PartialEq)]
enum Role {
    ToHit,
    Damage,
}

#[derive(Default)]
struct Run {
    tokens: Vec<Token>,
    d20s: usize,
    other_dice: usize,
    before: Option<Role>,
    after: Option<Role>,
}

#[derive(Default)]
struct Draft<'a> {
    runs: Vec<Run>,
    /// The verbs that an attack has at most one of, each with what follows it.
    said: Vec<(&'a str, &'a [Token])>,
    question: Option<&'a Question>,
    /// Whether some word holds for one attack only.
    is_once: bool,
}

/// The attack that `parts` are, and whether it has damage. A bare roll against an armour class is none.
pub fn write(parts: &[Part]) -> Option<(Vec<Token>, bool)> {
    let mut draft = Draft::default();
    let (mut is_in_run, mut role) = (false, None);
    for part in parts {
        let tokens = match part {
            Part::Dice(dice) if !dice.is_assumed => dice.tokens(),
            Part::Modifier(_, tokens) | Part::Arithmetic(tokens) => tokens.clone(),
            Part::Question { question, .. } if draft.question.is_none() => {
                (draft.question, is_in_run, role) = (Some(question), false, None);
                continue;
            }
            Part::Idiom { meanings, .. } => {
                role = draft.hear(&meanings[0])?;
                if let Some(run) = draft.runs.last_mut().filter(|_| is_in_run) {
                    run.after = role;
                }
                is_in_run = false;
                continue;
            }
            Part::And => {
                (is_in_run, role) = (false, None);
                continue;
            }
            _ => return None,
        };
        let goes_on =
            draft.runs.last().is_some_and(|run| !part.opens_operand() || ends_in(&run.tokens, &["+", "-", "*", "("]));
        if !(is_in_run && goes_on) {
            draft.runs.push(Run { before: role.take(), ..Run::default() });
        }
        is_in_run = true;
        let run = draft.runs.last_mut()?;
        run.tokens = spaced(&[std::mem::take(&mut run.tokens), tokens]);
        if let Part::Dice(dice) = part {
            *(if dice.sides == Some(20) { &mut run.d20s } else { &mut run.other_dice }) += 1;
        }
    }
    draft.finish()
}

impl Run {
    fn is_signed(&self) -> bool {
        self.tokens[0].is_any(&["+", "-"])
    }

    fn role(&self) -> Option<Role> {
        let is_beside = |role| self.before == Some(role) || self.after == Some(role);
        match (self.is_signed(), self.other_dice > 0) {
            _ if self.d20s > 0 => Some(Role::ToHit),
            (true, false) => Some(Role::ToHit),
            // `+5+d4 to hit`, or the second part of `d8 slashing + 2d6 fire`.
            (true, true) => self.after,
            (false, true) => (self.after != Some(Role::ToHit)).then_some(Role::Damage),
            (false, false) => is_beside(Role::Damage).then_some(Role::Damage),
        }
    }
}

impl<'a> Draft<'a> {
    /// Takes in an idiom, and gives what it says of a run beside it.
    fn hear(&mut self, meaning: &'a [Clause]) -> Option<Option<Role>> {
        let mut role = None;
        for clause in meaning {
            match clause[0].text.as_str() {
                "aim" => role = Some(Role::ToHit),
                "damage" => role = Some(Role::Damage),
                "implied" => {}
                "once" => self.is_once = true,
                verb if self.take_back(verb).is_some() => return None,
                verb => self.said.push((verb, &clause[1..])),
            }
        }
        Some(role)
    }

    fn take_back(&mut self, verb: &str) -> Option<&'a [Token]> {
        let place = self.said.iter().position(|(said, _)| *said == verb)?;
        Some(self.said.remove(place).1)
    }

    /// The roll to hit, with its d20.
    fn roll_to_hit(&mut self, run: &Run) -> Option<Vec<Token>> {
        let advantage = [("twice", "2d20"), ("thrice", "3d20")]
            .into_iter()
            .find_map(|(verb, dice)| Some(glued(&[notation(dice), self.take_back(verb)?.to_vec(), notation("1")])));
        let bonus = match (&run.tokens[..], &advantage) {
            (bonus, _) if run.d20s == 0 => bonus,
            (whole, None) => return Some(whole.to_vec()),
            ([d, _, bonus @ ..], _) if d.is("d") => bonus,
            ([one, d, _, bonus @ ..], _) if one.number() == Some(1) && d.is("d") => bonus,
            _ => return None,
        };
        let is_plain = bonus.first().is_none_or(|sign| sign.is_any(&["+", "-"]));
        is_plain.then(|| spaced(&[advantage.unwrap_or_else(|| notation("d20")), bonus.to_vec()]))
    }

    fn finish(mut self) -> Option<(Vec<Token>, bool)> {
        let (mut to_hit, mut damage) = (None, Vec::new());
        for run in std::mem::take(&mut self.runs) {
            match run.role()? {
                Role::ToHit if to_hit.is_none() => to_hit = Some(self.roll_to_hit(&run)?),
                Role::ToHit if run.is_signed() && run.other_dice > 0 => to_hit = Some(spaced(&[to_hit?, run.tokens])),
                Role::Damage if damage.is_empty() != run.is_signed() => damage = spaced(&[damage, run.tokens]),
                _ => return None,
            }
        }
        if let Some(modifier) = self.take_back("pool") {
            damage = with_great_weapon(&damage, modifier)?;
        }
        let attacks = self.take_back("attacks").map(<[Token]>::to_vec);
        let count = attacks.as_ref().map_or(Some(1), |count| count[0].number())?;
        let goal = match (self.take_back("for"), self.question) {
            (None, Some(question)) => Some(within_limits(&attack_goal(question, count)?)?),
            (goal, None) => goal.map(<[Token]>::to_vec),
            (Some(_), Some(_)) => return None,
        };
        let criticals = self.take_back("crit").map(|clause| spaced(&[notation(","), clause.to_vec()]));
        let has_damage = !damage.is_empty();
        let is_attack = has_damage || count > 1 || criticals.is_some() || goal.is_some();
        let armour_class = self.take_back("ac")?.to_vec();
        if !is_attack || !self.said.is_empty() || (self.is_once && count > 1) {
            return None;
        }
        let tokens = spaced(&[
            attacks.map(|count| glued(&[count, notation("x")])).unwrap_or_default(),
            to_hit?,
            if has_damage { spaced(&[notation(", damage"), damage]) } else { damage },
            criticals.unwrap_or_default(),
            spaced(&[notation("vs ac"), armour_class]),
            goal.map(|goal| spaced(&[notation("for"), goal])).unwrap_or_default(),
        ]);
        Some((tokens, has_damage))
    }
}

/// `damage` of one pool, whose 1s and 2s `modifier` rerolls. Any other modifier may be meant for the d20.
fn with_great_weapon(damage: &[Token], modifier: &[Token]) -> Option<Vec<Token>> {
    let dice: Vec<usize> = (0..damage.len()).filter(|&at| damage[at].is("d")).collect();
    let (&[die], [r, at_most, two]) = (&dice[..], modifier) else { return None };
    let (pool, rest) = damage.split_at_checked(die + 2)?;
    let is_great_weapon = r.is("r") && at_most.is("<=") && two.number() == Some(2);
    is_great_weapon.then(|| spaced(&[pool.to_vec(), modifier.to_vec(), rest.to_vec()]))
}
