//! Finds the facts among a sentence's plain words. Each rule in turn takes all that it fits.
//!
//! | In a pattern | Fits |
//! |---|---|
//! | `a\|b` | One of these plain words. `'rolls` has to have been typed so. |
//! | `[a\|b]` | Any number of them. |
//! | `?a`, `!a`, `^a` | Nothing, if `a` comes next, if it does not, and if it does not come just before. |
//! | `#` | A number that is only that, with no `s` or `or more`. |
//! | `V`, `F` | Values, and values that can only be faces. |
//! | `S`, `N` | Any sum and any number, as the last of the words after `[`, `?` or `!`; `N` also after `^`. |

use super::cursor::Cursor;
use super::facts::{Fact, Target};
use super::pieces::{Item, Piece, has};
use super::values::Values;
use crate::engine::sums::End;

/// The most words that one `[a|b]` takes.
const LONGEST_RUN: usize = 6;

/// What a pattern took.
pub struct Caught<'a> {
    pub pieces: &'a [Piece<'a>],
    pub numbers: Vec<i64>,
    pub values: Option<Values>,
}

pub type Rule = (&'static str, fn(&Caught) -> Option<Fact>);

impl Caught<'_> {
    pub fn has(&self, words: &str) -> bool {
        has(self.pieces, words)
    }

    /// The first, or else 1.
    pub fn number(&self) -> i64 {
        self.numbers.first().copied().unwrap_or(1)
    }

    pub fn end(&self) -> End {
        if self.has("highest|higher|max") { End::Highest } else { End::Lowest }
    }

    /// Whether no verb was passed over before it. That of `bin the lowest` may drop the die that would be kept.
    pub fn is_led_plainly(&self) -> bool {
        !self.pieces[0].follows_verb || self.pieces.len() > 1 && !self.pieces[0].is("highest|lowest")
    }

    pub fn is_plural(&self) -> bool {
        self.values.as_ref().is_some_and(|values| values.is_plural)
    }

    pub fn target(&self, target: Target) -> Option<Fact> {
        Some(Fact::Target(target, self.number()))
    }

    pub fn test(&self) -> Option<Fact> {
        self.values.clone().map(Fact::Test)
    }
}

/// Puts a fact in place of each run of `pieces` that says one. Dice among them stay.
pub fn find_facts(pieces: &mut Vec<Piece>, rules: &[&[Rule]]) {
    for (pattern, fact_of) in rules.iter().copied().flatten() {
        if !may_fit(pattern, pieces) {
            continue;
        }
        let mut at = 0;
        while at < pieces.len() {
            let caught = fit(pattern, Cursor { pieces, at });
            if let Some((fact, length)) = caught.and_then(|it| Some((fact_of(&it)?, it.pieces.len()))) {
                let is_reroll = matches!(fact, Fact::Reroll(_));
                let mut kept = vec![pieces[at].becoming(Item::Fact(fact))];
                kept.extend(pieces[at..at + length].iter().filter(|piece| piece.sum().is_some()).cloned());
                // A reroll is made once unless the line says otherwise.
                let next = Cursor { pieces, at: at + length };
                let says_once =
                    is_reroll && next.peek().and_then(Piece::number) == Some(1) && next.ahead(1).sees("times");
                let mut rest = next.ahead(if says_once { 2 } else { 0 });
                // It is for a failure, too.
                if is_reroll {
                    rest.take("iffail");
                }
                pieces.splice(at..rest.at, kept);
            }
            at += 1;
        }
    }
}

/// Whether `pieces` have each word that `pattern` needs. Most patterns are passed over by this alone.
fn may_fit(pattern: &str, pieces: &[Piece]) -> bool {
    let is_word = |part: &&str| !part.starts_with(['[', '?', '!', '^', '#', 'V', 'F']);
    pattern.split(' ').filter(is_word).all(|words| has(pieces, words))
}

fn fit<'a>(pattern: &str, start: Cursor<'a>) -> Option<Caught<'a>> {
    let (mut cursor, mut numbers, mut values) = (start, Vec::new(), None);
    let sees = |cursor: Cursor, words: &str| {
        cursor.sees(words)
            || (words.ends_with('S') && cursor.sees_sum())
            || (words.ends_with('N') && cursor.sees_number())
    };
    for part in pattern.split(' ') {
        let fits = match part.split_at(1) {
            ("#", _) => {
                numbers.push(cursor.number()?);
                !cursor.sees("s|orless") && (!cursor.sees("ormore") || pattern.ends_with("[ormore]"))
            }
            ("V", _) => values.replace(Values::read(&mut cursor)?).is_none(),
            ("F", _) => values.replace(Values::read_faces(&mut cursor)?).is_none(),
            ("?", words) => sees(cursor, words),
            ("!", words) => !sees(cursor, words),
            ("^", words) => {
                let follows_number = cursor.last().is_some_and(|last| last.number().is_some());
                !(cursor.follows(words) || (words.ends_with('N') && follows_number))
            }
            ("[", words) => {
                let from = cursor.at;
                while cursor.at < from + LONGEST_RUN && sees(cursor, words.trim_end_matches(']')) {
                    cursor.at += 1;
                }
                true
            }
            _ => cursor.take(part),
        };
        if !fits {
            return None;
        }
    }
    Some(Caught { pieces: &start.pieces[start.at..cursor.at], numbers, values })
}
