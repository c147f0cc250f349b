//! What is rolled: `4d6kh3`, `three eight-sided dice`, `ten coins`, and sums such as `a d20 plus five`.

use super::cursor::Cursor;
use super::pieces::{Item, Piece, has};
use crate::games::dice::words::{Suffix, keyword_at};
use crate::line::{Kind, Relation, Token};

const USUAL_SIDES: [i64; 7] = [4, 6, 8, 10, 12, 20, 100];
/// The number after one of these is its own, and counts no dice.
const TAKES_NUMBER: &str = "ac|dc|target|skill|>=|<=|>|<|=|beat|level|hp";
/// After one of these, `2 dice` are some of those that were rolled.
const PICKS_DICE: &str = ">=|<=|>|<|=|reroll|drop|highest|lowest|no|any|'keep|'keeping";

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Die {
    Sides(i64),
    Fudge,
    Coin,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Dice {
    pub count: i64,
    pub die: Die,
    /// Whether nothing but custom says how many sides they have.
    pub is_assumed: bool,
    /// In the notation.
    pub modifiers: String,
    pub selects: bool,
    pub counts: bool,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Sum {
    /// Each with whether it is taken off.
    pub dice: Vec<(Dice, bool)>,
    pub bonus: i64,
    /// Whether it opens with a sign, and so adds to some other roll.
    pub is_signed: bool,
    pub is_damage: bool,
}

impl Dice {
    pub fn new(count: i64, die: Die) -> Self {
        Self { count, die, is_assumed: false, modifiers: String::new(), selects: false, counts: false }
    }

    pub fn sides(&self) -> Option<i64> {
        match self.die {
            Die::Sides(sides) => Some(sides),
            Die::Coin => Some(2),
            Die::Fudge => None,
        }
    }

    pub fn notation(&self) -> String {
        let count = if self.count == 1 { String::new() } else { self.count.to_string() };
        let sides = self.sides().map_or("f".to_owned(), |sides| sides.to_string());
        format!("{count}d{sides}{}", self.modifiers)
    }

    /// The dice in notation at `at`, with how many tokens they take. German has `3W6` and Polish `3k6`.
    pub fn written(tokens: &[&Token], at: usize) -> Option<(Self, usize)> {
        let count = tokens[at].number();
        let letter_at = at + usize::from(count.is_some());
        let (letter, next) = (*tokens.get(letter_at)?, tokens.get(letter_at + 1));
        if letter.kind != Kind::Word || (count.is_some() && !letter.glued) {
            return None;
        }
        let (count, sides) = (count.unwrap_or(1), next.and_then(|next| next.number()));
        let is_glued = next.is_some_and(|next| next.glued);
        let (die, length) = match (letter.text.as_str(), sides) {
            ("df", _) => (Die::Fudge, 1),
            ("d", Some(sides)) if is_glued || letter_at == at || USUAL_SIDES.contains(&sides) => (Die::Sides(sides), 2),
            ("d", _) if next.is_some_and(|next| next.is("%")) => (Die::Sides(100), 2),
            ("d", _) if letter_at > at && is_glued && next?.is_any(&["+", "-"]) => (Die::Sides(6), 1),
            // Role-players' `3d`.
            ("d", _) if letter_at > at && !is_glued || next.is_some_and(|it| letter_at > at && it.is(",")) => {
                return Some((Self { is_assumed: true, ..Self::new(count, Die::Sides(6)) }, 2));
            }
            ("w" | "k", Some(sides)) if is_glued && USUAL_SIDES.contains(&sides) && sides > count => {
                // `W6` alone is likelier a model's wounds.
                (letter_at > at || sides >= 20).then_some((Die::Sides(sides), 2))?
            }
            _ => return None,
        };
        let (mut dice, mut end) = (Self::new(count, die), letter_at + length);
        while let Some(length) = dice.take_modifier(&tokens[end..]) {
            end += length;
        }
        tokens[at..end].iter().all(|token| token.range.is_none()).then_some((dice, end - at))
    }

    /// Takes the `kh3` or the `!` that opens `tokens`, and says how many it is.
    fn take_modifier(&mut self, tokens: &[&Token]) -> Option<usize> {
        let is_short =
            |first: &&&Token| (first.glued && first.is("!")) || (first.kind == Kind::Word && first.text.len() <= 3);
        let first = tokens.first().filter(is_short)?;
        let glued = tokens[1..].iter().take(4).take_while(|token| token.glued);
        let run: Vec<Token> = [first].into_iter().chain(glued).map(|&token| token.clone()).collect();
        let (suffix, mut end) = keyword_at(&run, 0)?;
        let number = end + usize::from(run.get(end).is_some_and(|token| Relation::of(token).is_some()));
        if run.get(number).is_some_and(|token| token.number().is_some()) {
            end = number + 1;
        } else if !first.glued {
            return None;
        }
        // A die apart from the last is another, and `rr 1s` is speech.
        if (!first.glued && first.is("d")) || run.get(end).is_some_and(|token| token.is("s")) {
            return None;
        }
        self.selects |= matches!(suffix, Suffix::Select { .. });
        self.counts |= matches!(suffix, Suffix::Success(_));
        self.modifiers += &format!(" {}", Token::join(&run[..end]));
        Some(end)
    }
}

/// `pieces` with a sum in place of each run of dice and signed numbers.
pub fn with_sums<'a>(pieces: &[Piece<'a>]) -> Vec<Piece<'a>> {
    let with_dice = replaced(pieces, |cursor| spoken(cursor).map(Item::Dice));
    let is_fudge = |piece: &Piece| matches!(&piece.item, Item::Dice(dice) if dice.die == Die::Fudge);
    let has_signed_results = with_dice.iter().any(is_fudge) || has(pieces, "'fate");
    replaced(&with_dice, |cursor| {
        let found = cursor.attempt(|cursor| sum(cursor, has_signed_results));
        found.map(Item::Sum).or_else(|| sign_after_number(cursor).map(Item::Word))
    })
}

fn replaced<'a>(pieces: &[Piece<'a>], read: impl Fn(&mut Cursor) -> Option<Item>) -> Vec<Piece<'a>> {
    let (mut cursor, mut found) = (Cursor { pieces, at: 0 }, Vec::new());
    while let Some(piece) = pieces.get(cursor.at) {
        match cursor.attempt(&read) {
            Some(item) => found.push(piece.becoming(item)),
            None => {
                found.push(piece.clone());
                cursor.at += 1;
            }
        }
    }
    found
}

fn spoken(cursor: &mut Cursor) -> Option<Dice> {
    let start = *cursor;
    let is_pool = cursor.take("pool");
    if is_pool {
        cursor.take("of|is|,|=");
    }
    let is_least_needed = start.follows("min") && start.at > 1 && start.pieces[start.at - 2].is("need");
    let has_article = !is_pool && cursor.take("a");
    let count = if cursor.ahead(1).sees("sides") { None } else { count(cursor) };
    if count.is_some() && !cursor.is_adjacent() && !is_pool {
        return None;
    }
    let mut dice = match cursor.attempt(kind_of_die) {
        Some(_) if count.is_some() && cursor.pieces[start.at..cursor.at].iter().any(is_written_with_count) => {
            return None;
        }
        Some(dice) if dice.is_assumed && (start.follows(PICKS_DICE) || is_least_needed) && start.is_adjacent() => {
            return None;
        }
        Some(_) if start.sees("die") && !(cursor.sees("with|of") && cursor.ahead(2).sees("sides")) => return None,
        Some(dice) => dice,
        None if is_pool && count.is_some() => Dice { is_assumed: true, ..Dice::new(1, Die::Sides(6)) },
        None => return None,
    };
    // `A 6 d20` is no six dice, but a `3 dice roll` is three.
    if has_article && count.is_some() && !dice.is_assumed {
        return None;
    }
    dice.count =
        count.unwrap_or(if dice.die == Die::Fudge && dice.count == 1 && !has_article { 4 } else { dice.count });
    if start.follows("both") && count.is_none() && dice.count == 1 {
        dice.count = 2;
    }
    if dice.is_assumed
        && let Some(sides) = cursor.attempt(sides_said_after)
    {
        (dice.die, dice.is_assumed) = (Die::Sides(sides), false);
    }
    Some(dice)
}

fn is_written_with_count(piece: &Piece) -> bool {
    matches!(piece.item, Item::Dice(_)) && piece.token.number().is_some()
}

/// Dictation hears `two d6` as `to d6`.
fn count(cursor: &mut Cursor) -> Option<i64> {
    let is_written = matches!(cursor.ahead(1).peek()?.item, Item::Dice(_));
    if is_written && (cursor.at == 0 || cursor.follows("of|'roll|'rolling|'rolls|'is")) && cursor.is_adjacent() {
        let heard = cursor.take_from(&[("'to|'too", 2), ("'for", 4)]);
        if heard.is_some() {
            return heard;
        }
    }
    if cursor.sees("pair") && cursor.ahead(1).sees("of") {
        cursor.at += 2;
        return Some(2);
    }
    let is_bonus = cursor.follows("+|-") && cursor.is_glued();
    if is_written && (cursor.follows(TAKES_NUMBER) || is_bonus) && !cursor.sees("'one") {
        return None;
    }
    let count = cursor.number()?;
    if cursor.sees("x") && matches!(cursor.ahead(1).peek()?.item, Item::Dice(_)) {
        cursor.at += 1;
    }
    Some(count)
}

fn kind_of_die(cursor: &mut Cursor) -> Option<Dice> {
    let named = [("fudge", Die::Fudge), ("percentile", Die::Sides(100)), ("coin", Die::Coin)];
    let dice = if let Item::Dice(dice) = &cursor.peek()?.item {
        cursor.at += 1;
        cursor.take("s");
        // `2d6 dice` are so many dice.
        if dice.count > 1 && cursor.sees("die") && cursor.is_adjacent() {
            return Some(dice.clone());
        }
        dice.clone()
    } else if let Some(die) = cursor.take_from(&named) {
        Dice::new(1, die)
    } else if cursor.take("die") {
        return Some(Dice { is_assumed: true, ..Dice::new(1, Die::Sides(6)) });
    } else {
        let sides = cursor.number()?;
        cursor.take("'sided|'faced|'sider|'siders").then(|| Dice::new(1, Die::Sides(sides)))?
    };
    cursor.take("die");
    Some(dice)
}

/// `dice with 10 faces`, `dice (d10)`, `dice, all d8s`.
fn sides_said_after(cursor: &mut Cursor) -> Option<i64> {
    let is_aside = cursor.sees("'(|of") || cursor.is_adjacent() && matches!(cursor.peek()?.item, Item::Dice(_));
    cursor.take_all(",|of|with|is|all|each");
    if let Item::Dice(dice) = &cursor.peek()?.item {
        let has_count = is_written_with_count(cursor.peek()?);
        cursor.at += 1;
        return if (cursor.take("s") || is_aside) && !has_count { dice.sides() } else { None };
    }
    let sides = cursor.number()?;
    let is_share = cursor.ahead(1).sees("of") && cursor.ahead(2).sees_number();
    (cursor.take("sides") && !is_share).then_some(sides)
}

fn sum(cursor: &mut Cursor, has_signed_results: bool) -> Option<Sum> {
    let mut sum = Sum { is_damage: cursor.follows("damage") && cursor.is_adjacent(), ..Sum::default() };
    // `9+2d6`.
    let is_tight = cursor.ahead(1).sees("+") && cursor.ahead(1).is_glued() && cursor.ahead(2).is_glued();
    if is_tight
        && cursor.sees_number()
        && !cursor.follows(TAKES_NUMBER)
        && matches!(cursor.ahead(2).peek()?.item, Item::Dice(_))
    {
        sum.bonus = cursor.number()?;
        cursor.at += 1;
    }
    if let Item::Dice(dice) = &cursor.peek()?.item {
        sum.dice.push((dice.clone(), false));
        cursor.at += 1;
    } else {
        let is_suffix = cursor.last().is_some_and(|last| last.number().is_some()) && cursor.is_glued();
        let is_result =
            has_signed_results && (cursor.follows("need|is|roll|a") || cursor.follows("of") && !cursor.sees("bonus"));
        sum.is_signed = true;
        if is_suffix || is_result || cursor.follows(">=|<=|>|<|=") {
            return None;
        }
        cursor.attempt(|cursor| term(cursor, &mut sum))?;
        if cursor.sees("ormore|orless") {
            return None;
        }
    }
    while cursor.is_adjacent() && cursor.sees("+|-") && cursor.attempt(|cursor| term(cursor, &mut sum)).is_some() {}
    if cursor.sees("of|points") && cursor.ahead(1).sees("damage") {
        cursor.at += 1;
    }
    let end = cursor.at;
    cursor.take_all("damage");
    sum.is_damage |= cursor.at > end;
    sum.is_damage |= cursor.take("onhit");
    Some(sum)
}

/// Adds `+3`, `minus a d4` or `a modifier of 3` to `sum`.
fn term(cursor: &mut Cursor, sum: &mut Sum) -> Option<()> {
    // The word of `+2 bonus` has had its number.
    if cursor.sees("bonus|penalty") && cursor.last().is_some_and(|last| last.number().is_some()) && cursor.is_adjacent()
    {
        return None;
    }
    let is_taken_off = cursor.take_from(&[("+|bonus", false), ("-|penalty", true)])?;
    if cursor.follows("bonus|penalty") {
        cursor.take("of|is|=");
    }
    if let Item::Dice(dice) = &cursor.peek()?.item {
        cursor.at += 1;
        sum.dice.push((dice.clone(), is_taken_off));
        return Some(());
    }
    let is_far = !cursor.is_adjacent();
    let number = cursor.number()?;
    // In `2d6 - 7 or more`, the dash is no minus.
    let is_dash = is_taken_off && cursor.sees("ormore|orless") && !cursor.pieces[cursor.at - 1].token.glued;
    if is_far || is_dash || cursor.sees("s") {
        return None;
    }
    sum.bonus += if is_taken_off { -number } else { number };
    Some(())
}

/// The `+` of `4+`, the `-` of `7-9`, and a dash that only parts two clauses.
fn sign_after_number(cursor: &mut Cursor) -> Option<&'static str> {
    let follows_number = cursor.last()?.number().is_some() && cursor.is_adjacent();
    if follows_number && cursor.take("+") {
        return Some("ormore");
    }
    let is_spaced = !cursor.is_glued() && !cursor.ahead(1).is_glued();
    match cursor.take("'-") {
        true if follows_number && cursor.sees_number() => Some("to"),
        true if is_spaced && !cursor.sees("lowest|highest") => Some(","),
        _ => None,
    }
}
