//! Numbers and dice as they are said: `twenty`, `sixes`, `three fair dice`, `8 rolls of a die`.

use super::cursor::Cursor;
use crate::line::{Kind, Token};

const ADJECTIVES: [&str; 7] = ["fair", "standard", "normal", "regular", "ordinary", "unbiased", "balanced"];
const THROWN: &str = "roll|rolls|rolling|rolled|throw|throws|throwing|thrown|toss|tosses|tossing|tossed";

/// Whether the line names any dice. Most lines of the games do not, and need no further look.
pub fn may_be_of_dice(tokens: &[Token]) -> bool {
    tokens.iter().any(|token| token.is_any(&["d", "df", "die", "dice", "sided", "yahtzee", "snake", "boxcars", "dc"]))
}

/// Whether the line says anywhere that its dice are added up.
pub fn says_total(tokens: &[Token]) -> bool {
    let words = ["total", "totals", "totalling", "totaling", "sum", "sums", "summing", "added", "combined"];
    (0..tokens.len()).any(|at| tokens[at].is_any(&words) || Cursor { tokens, at }.sees("+ up|adds up"))
}

/// `tokens` with `one` as a digit too, and without the adjectives and hyphens that change nothing.
pub fn with_digits(tokens: &[Token]) -> Vec<Token> {
    let (mut cursor, mut plain) = (Cursor { tokens, at: 0 }, Vec::<Token>::new());
    let mut follows_gap = false;
    while let Some(token) = cursor.peek() {
        cursor.at += 1;
        let word = if token.kind == Kind::Word { token.text.as_str() } else { "" };
        let last = plain.last();
        if token.is_any(&["one", "single"]) {
            plain.push(token.with_number(1));
        } else if word == "pair" && cursor.sees("of dice|of d|of fair dice") {
            cursor.at += 1;
            plain.push(token.with_number(2));
        } else if word == "atleast" {
            plain.extend(["at", "least"].map(|word| token.becoming(Kind::Word, word)));
        } else if token.is("-") && token.glued && cursor.is_glued() && joins_words(last, cursor) {
            follows_gap = true;
        } else if !ADJECTIVES.contains(&word) {
            plain.push(Token { glued: token.glued && !std::mem::take(&mut follows_gap), ..token.clone() });
        }
    }
    // `2 d 6`, and `d six`.
    for at in 1..plain.len() {
        plain[at].glued |= plain[at - 1].is("d") && plain[at].number().is_some();
    }
    plain
}

/// Whether the hyphen between `last` and `next` is that of `three-of-a-kind`, and no minus.
fn joins_words(last: Option<&Token>, next: Cursor) -> bool {
    let follows_word = last.is_some_and(|last| last.kind == Kind::Word && last.text != "df");
    next.sees("sided|of") || (follows_word && next.sees("a|kind|roll|rolls|rolling|house|straight"))
}

/// Dice that the notation alone does not give.
pub struct SpokenDice {
    pub count: i64,
    /// `None` for Fudge dice.
    pub sides: Option<i64>,
    /// Whether nothing but custom says that they have six sides.
    pub is_assumed: bool,
    /// Whether it is one die that is rolled again and again.
    pub is_in_turn: bool,
    pub end: usize,
}

impl SpokenDice {
    pub fn at(tokens: &[Token], at: usize) -> Option<Self> {
        let start = Cursor { tokens, at };
        Self::rolls_of_a_die(start).or_else(|| Self::die_rolled_again(start)).or_else(|| Self::counted(start))
    }

    /// `8 rolls of a die`.
    fn rolls_of_a_die(mut cursor: Cursor) -> Option<Self> {
        let count = cursor.number()?;
        if !cursor.take("rolls of|throws of|tosses of|rolls with|throws with") {
            return None;
        }
        Some(Self { count, is_in_turn: true, ..Self::one_die(cursor)? })
    }

    /// `roll a die twice`, and `a die is rolled 3 times`. In `a 6 on a die twice`, it may be the 6 that comes twice.
    fn die_rolled_again(start: Cursor) -> Option<Self> {
        let die = Self::one_die(start)?;
        let mut cursor = Cursor { at: die.end, ..start };
        let follows_verb = start.follows(THROWN);
        cursor.take("is");
        if !cursor.take(THROWN) && !follows_verb {
            return None;
        }
        let count = if cursor.take("twice") { 2 } else { cursor.number().filter(|_| cursor.take("times"))? };
        Some(Self { count, is_in_turn: true, end: cursor.at, ..die })
    }

    fn one_die(mut cursor: Cursor) -> Option<Self> {
        let spoken = Self::counted(cursor).filter(|dice| dice.count == 1);
        spoken.or_else(|| {
            cursor.take("a|an|1");
            let sides = if cursor.take("d") { cursor.number()? } else { return None };
            Some(Self { count: 1, sides: Some(sides), is_assumed: false, is_in_turn: false, end: cursor.at })
        })
    }

    /// `3 dice`, `a die`, `two 8-sided dice`, `4 fudge dice`.
    fn counted(mut cursor: Cursor) -> Option<Self> {
        let sided = |cursor: &mut Cursor| cursor.number().filter(|_| cursor.take("sided|- sided"));
        let has_article = cursor.take("a|an");
        let mut sides = cursor.attempt(sided);
        let count = if sides.is_some() { None } else { cursor.number() };
        sides = sides.or_else(|| cursor.attempt(sided));
        let is_fudge = sides.is_none() && cursor.take("fudge|fate");
        let is_one = has_article || cursor.sees("die");
        let is_named = cursor.take("die|dice|dices");
        // Only `the die` is one that the line has already.
        let is_whole =
            if sides.is_some() { count.is_some() || is_one } else { is_named && (count.is_some() || has_article) };
        is_whole.then(|| Self {
            count: count.unwrap_or(1),
            sides: if is_fudge { None } else { sides.or(Some(6)) },
            is_assumed: sides.is_none() && !is_fudge,
            is_in_turn: false,
            end: cursor.at,
        })
    }
}
