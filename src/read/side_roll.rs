//! A roll of plain dice in a game's words, such as a charge. Its parts are the `dice` clauses of idioms:
//!
//! | After `dice` | Meaning |
//! |---|---|
//! | `2d6` | The test, by its usual dice. A line has to name one. |
//! | `on 3d6` | The dice that are rolled in their place. |
//! | `+1`, `-1` | A modifier. |
//! | `for 9+`, `over 8` | What it needs, or has to beat. `for all` is a success on each of its dice. |
//! | `twice`, `ones` | It is rerolled if it fails, or if it is a 1. |
//! | `times 7` | How many such tests there are. |
//! | `fail`, `pass` | What is asked about. `all` or a comparison may follow. |
//! | `showing 1` | It asks instead whether any of the dice shows that face. |

use super::lattice::Piece;
use crate::games::GAMES;
use crate::line::{Template, Token};
use crate::query::{Attack, Element, Query, Section};

/// As many tests of several dice as a line spells out.
const MOST_SUMS: i64 = 6;

#[derive(Default)]
struct SideRoll<'a> {
    usual_dice: Option<&'a [Token]>,
    own_dice: Option<&'a [Token]>,
    bonus: Vec<Token>,
    /// These three have their keyword first.
    needed: Option<&'a [Token]>,
    reroll: Option<&'a [Token]>,
    asked: Option<&'a [Token]>,
    times: Option<&'a [Token]>,
}

/// The query that `pieces` come to, if they are all parts of one such roll in the line that was `typed`.
pub fn query<'a>(pieces: impl Iterator<Item = &'a Piece>, typed: &str) -> Option<Query> {
    let mut roll = SideRoll::default();
    for piece in pieces {
        match piece {
            Piece::Dice(part) => roll.take(part)?,
            Piece::Joint(..) | Piece::Condition(_) | Piece::Label(..) | Piece::Element(_, Element::Denial(_)) => {}
            _ => return None,
        }
    }
    // In `I failed a 9 inch charge but can reroll`, the first roll is over.
    let has_failed = roll.asked.is_some_and(|asked| asked[0].span.of(typed).to_lowercase().contains("failed"));
    if has_failed && roll.reroll.is_some() {
        return None;
    }
    let (dice, goal) = match roll.times {
        None => roll.one_test()?,
        Some(times) if Token::join(roll.dice()?) == "d6" => roll.pool(times)?,
        Some(times) => roll.several_sums(times)?,
    };
    let section = |tokens: Vec<Token>| Section::of(tokens.into_iter().map(Element::Notation));
    let attacks = vec![Attack { section: section(dice), ..Attack::default() }];
    Some(Query { attacks, goal: goal.map(section), ..Query::empty(&GAMES[0].dialect, 0) })
}

/// Dice in the manual's notation, and their goal.
type Notation = (Vec<Token>, Option<Vec<Token>>);

impl<'a> SideRoll<'a> {
    /// `None` if the line has said otherwise.
    fn take(&mut self, part: &'a [Token]) -> Option<()> {
        let Some((first, rest)) = part.split_first() else { return Some(()) };
        let (slot, part) = match first.text.as_str() {
            "+" | "-" => {
                self.bonus.extend_from_slice(part);
                return Some(());
            }
            "on" => (&mut self.own_dice, rest),
            "times" => (&mut self.times, rest),
            "for" | "over" => (&mut self.needed, part),
            "twice" | "ones" => (&mut self.reroll, part),
            "fail" | "pass" | "showing" => (&mut self.asked, part),
            _ => (&mut self.usual_dice, part),
        };
        slot.replace(part).is_none_or(|earlier| Token::join(earlier) == Token::join(part)).then_some(())
    }

    fn dice(&self) -> Option<&'a [Token]> {
        self.usual_dice.map(|usual| self.own_dice.unwrap_or(usual))
    }

    fn asks_for_failure(&self) -> bool {
        self.asked.is_some_and(|asked| asked[0].is("fail"))
    }

    /// The comparison that a roll meets if it is what is asked about.
    fn wanted(&self) -> Option<Vec<Token>> {
        let (keyword, wanted) = self.needed?.split_first()?;
        let (number, [passing, failing]) = match wanted {
            [all] if all.is("all") => (&self.dice()?[0], ["$1+", "<$1"]),
            [number] if keyword.is("over") => (number, [">$1", "<=$1"]),
            [number, plus] if plus.means("+") => (number, ["$1+", "<$1"]),
            _ => return (!self.asks_for_failure()).then(|| wanted.to_vec()),
        };
        Some(notation(if self.asks_for_failure() { failing } else { passing }, &[std::slice::from_ref(number)]))
    }

    /// One test's result. The better of two rolls passes as often as a roll that is repeated if it fails.
    fn result(&self) -> Option<Vec<Token>> {
        let once = [self.dice()?, &self.bonus].concat();
        match self.reroll {
            None => Some(once),
            Some([twice]) if twice.is("twice") && self.needed.is_some() => Some(notation("max($1,$1)", &[&once])),
            Some(_) => None,
        }
    }

    fn one_test(&self) -> Option<Notation> {
        if self.asked.is_some_and(|asked| asked.len() > 1 || self.needed.is_none()) {
            return None;
        }
        Some((self.result()?, self.wanted()))
    }

    /// Tests of one die each. A game counts its own failed saves, so this is only for what it has no word for.
    fn pool(&self, times: &[Token]) -> Option<Notation> {
        if let [keyword, face] = self.asked?
            && keyword.is("showing")
        {
            let goal = notation("1+ $1s", &[std::slice::from_ref(face)]);
            let dice = match self.reroll {
                None => "$1d6",
                Some([twice]) if twice.is("twice") => "$1d6, reroll all",
                Some(_) => return None,
            };
            return self.bonus.is_empty().then(|| (notation(dice, &[times]), Some(goal)));
        }
        let (count, [_, needed, ..]) = (&self.asked?[1..], self.needed?) else { return None };
        let is_all = count.first().is_some_and(|it| it.is("all"));
        if needed.number().is_none() || !self.bonus.is_empty() || (self.asks_for_failure() && !is_all) {
            return None;
        }
        let dice = match self.reroll {
            None => "$1d6t$2",
            Some([ones]) if ones.is("ones") => "$1d6r1t$2",
            Some(_) => "$1d6r<$2t$2",
        };
        let dice = notation(dice, &[times, std::slice::from_ref(needed)]);
        let goal = match (is_all, self.asks_for_failure()) {
            (true, true) => notation("=0", &[times]),
            (true, false) => notation("$1+", &[times]),
            (false, _) => count.to_vec(),
        };
        Some((dice, (!goal.is_empty()).then_some(goal)))
    }

    /// Any of several tests passes if the best does, and all of them if the worst does.
    fn several_sums(&self, times: &[Token]) -> Option<Notation> {
        let times = times[0].number().filter(|times| (2..=MOST_SUMS).contains(times))?;
        let is_all = match Token::join(&self.asked?[1..]).as_str() {
            "all" => true,
            "1+" | ">=1" | "at least 1" => false,
            _ => return None,
        };
        // It is not said whether one reroll is for each of them.
        if self.reroll.is_some() {
            return None;
        }
        let pick = if is_all == self.asks_for_failure() { "max" } else { "min" };
        let each = vec!["$1"; times as usize].join(",");
        Some((notation(&format!("{pick}({each})"), &[&self.result()?]), Some(self.wanted()?)))
    }
}

/// `template` with `slots` in it, standing where the first of them does.
fn notation(template: &str, slots: &[&[Token]]) -> Vec<Token> {
    let filling = Vec::from_iter(slots.iter().map(|slot| slot.to_vec()));
    Template::of(template).filled(&filling, slots[0][0].span).concat()
}
