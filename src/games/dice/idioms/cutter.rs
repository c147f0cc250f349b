//! Cuts a line into dice, notation, idioms and labels.

use super::labels::{is_label_word, note_end};
use super::notation::{ends_in, glued, notation};
use super::part::{Dice, Label, Part};
use super::phrases::{IDIOMS, OPENERS};
use super::sentence::has_a_say;
use crate::games::dice::words::{Suffix, function, keyword_at};
use crate::line::{Kind, Phrase, Phrasebook, Relation, Token, nearest};

/// `None` if some word of `line` has no place in a roll of plain dice.
pub fn parts(tokens: &[Token], line: &str) -> Option<Vec<Part>> {
    let mut cutter = Cutter { tokens, line, parts: Vec::new(), depth: 0, is_in_pool: false, has_begun: false };
    let mut at = 0;
    while at < tokens.len() {
        at = cutter.cut(at)?;
    }
    let has_symbols = |part: &Part| matches!(part, Part::Dice(dice) if dice.die.iter().any(|token| token.is("{")));
    let has_label = cutter.parts.iter().any(|part| part.label().is_some());
    // A symbol that a goal names must not be taken for a label.
    (!(has_label && cutter.parts.iter().any(has_symbols))).then_some(cutter.parts)
}

struct Cutter<'a> {
    tokens: &'a [Token],
    line: &'a str,
    parts: Vec<Part>,
    /// How many brackets are open.
    depth: i32,
    /// Whether dice have come, and no arithmetic since.
    is_in_pool: bool,
    /// Whether any of the roll itself has come.
    has_begun: bool,
}

/// A part that could stand at some token, and where it ends.
type Cut = (Part, usize);

/// Of two that are as long, the later is taken.
fn longest(cuts: [Option<Cut>; 3]) -> Option<Cut> {
    cuts.into_iter().flatten().max_by_key(|(_, end)| *end)
}

impl Cutter<'_> {
    fn is(&self, at: usize, text: &str) -> bool {
        self.tokens.get(at).is_some_and(|token| token.is(text))
    }

    fn number(&self, at: usize) -> Option<i64> {
        self.tokens.get(at)?.number()
    }

    fn is_glued(&self, at: usize) -> bool {
        self.tokens.get(at).is_some_and(|token| token.glued)
    }

    /// The tokens from `start` to `end`, letter for letter.
    fn typed(&self, start: usize, end: usize) -> String {
        self.line.chars().take(self.tokens[end - 1].span.end).skip(self.tokens[start].span.start).collect()
    }

    /// Takes the part that starts at `at`, and says where it ends.
    fn cut(&mut self, at: usize) -> Option<usize> {
        if let Some(end) = self.passed_over(at) {
            // The pause in `half of d6, plus 1` ends what is halved.
            if self.tokens[at].is_any(&[",", "and"]) && (self.is(end, "+") || self.is(end, "-")) {
                self.parts.push(Part::filler());
            }
            return Some(end);
        }
        let (part, end) = self.part(at)?;
        match &part {
            Part::Dice(_) => (self.is_in_pool, self.has_begun) = (true, true),
            Part::Or => self.is_in_pool = false,
            Part::Arithmetic(tokens) => {
                self.depth += i32::from(ends_in(tokens, &["(", "{"])) - i32::from(ends_in(tokens, &[")", "}"]));
                (self.is_in_pool, self.has_begun) = (false, true);
            }
            _ => {}
        }
        self.parts.push(part);
        Some(end)
    }

    fn part(&self, at: usize) -> Option<Cut> {
        let worded = || {
            let opener = self.idiom_in(&OPENERS, at).filter(|_| !self.has_begun);
            longest([self.idiom(at), opener, self.modifier(at)])
        };
        self.comment(at)
            .or_else(|| self.dice(at))
            .or_else(|| self.call(at))
            .or_else(worded)
            .or_else(|| self.written_goal(at))
            .or_else(|| self.label(at))
            .or_else(|| self.arithmetic(at))
    }

    /// The 5 of `d20+5 on a hit` is no goal.
    fn awaits_operand(&self) -> bool {
        matches!(self.parts.last(), Some(Part::Arithmetic(last)) if ends_in(last, &["+", "-", "*", "/", "(", ","]))
    }

    /// What only separates words, and the brackets of `(adv)`.
    fn passed_over(&mut self, at: usize) -> Option<usize> {
        let is_joiner = self.is(at, ",") || self.is(at, "and") || self.is(at, ".");
        let is_note_end = || (at.saturating_sub(8)..at).any(|open| note_end(self.tokens, open) == Some(at));
        let holds_idiom = note_end(self.tokens, at).is_some() && !is_label_word(&self.tokens[at + 1]);
        let is_plural = self.is(at, "s") && self.is_glued(at) && matches!(self.parts.last(), Some(Part::Dice(_)));
        let separates = is_joiner && self.depth == 0 && (!self.has_begun || !self.starts_dice(at + 1));
        (separates || holds_idiom || is_plural || is_note_end()).then_some(at + 1)
    }

    /// `[slashing]`, and all that follows a `!` that stands apart.
    fn comment(&self, at: usize) -> Option<Cut> {
        if let Some(close) = note_end(self.tokens, at) {
            return Some((Part::Label(Label::marked(self.typed(at + 1, close))), close + 1));
        }
        let is_marked = self.is(at, "!") && !self.is_glued(at) && self.tokens.get(at + 1)?.kind == Kind::Word;
        let goes_on =
            || self.modifier(at + 1).is_some() || self.idiom(at + 1).is_some_and(|(part, _)| !part.is_filler());
        (is_marked && !goes_on())
            .then(|| (Part::Label(Label::marked(self.typed(at + 1, self.tokens.len()))), self.tokens.len()))
    }

    fn starts_dice(&self, at: usize) -> bool {
        let d = at + usize::from(self.number(at).is_some());
        self.is(d, "df") || (self.is(d, "d") && self.is_glued(d + 1) && self.tokens[d + 1].kind != Kind::Word)
    }

    fn starts_operand(&self, at: usize) -> bool {
        let Some(token) = self.tokens.get(at) else { return false };
        let opens = (token.is("(") && note_end(self.tokens, at).is_none()) || token.is("{");
        opens || token.is_handle() || token.number().is_some() || self.starts_dice(at) || self.call(at).is_some()
    }

    fn dice(&self, at: usize) -> Option<Cut> {
        let spelled_out = |sides: usize| {
            let end = Phrase::longest(["sided", "-sided"], self.tokens, sides + 1)?;
            Some((sides, glued(&[notation("d"), vec![self.tokens[sides].clone()]]), Some(self.number(sides)?), end))
        };
        let written = || {
            let d = at + usize::from(self.number(at).is_some());
            // The `d1` of `4d6d1` drops a die.
            let is_drop = self.is_in_pool && d == at && self.is_glued(d);
            let after = self.tokens.get(d + 1).filter(|_| self.is(d, "d"));
            let own = |end: usize| self.tokens[d..end].to_vec();
            match after.map(|after| (after.text.as_str(), after.number())) {
                _ if is_drop || !self.starts_dice(at) => None,
                None => Some((d, own(d + 1), None, d + 1)),
                Some(("%", _)) => Some((d, own(d + 2), Some(100), d + 2)),
                Some(("{", _)) => {
                    let end = 1 + (d..self.tokens.len()).find(|&close| self.is(close, "}"))?;
                    Some((d, own(end), None, end))
                }
                Some((_, Some(sides))) => Some((d, own(d + 2), Some(sides), d + 2)),
                Some(_) => Some((d, own(d + 1), None, d + 1)),
            }
        };
        let counted = || self.number(at).and_then(|_| spelled_out(at + 1));
        let (start, die, sides, end) = written().or_else(counted).or_else(|| spelled_out(at))?;
        Some((Part::Dice(Dice { count: self.tokens[at..start].first().cloned(), die, sides }), end))
    }

    /// `max(`.
    fn call(&self, at: usize) -> Option<Cut> {
        let is_call = function(&self.tokens[at]).is_some() && self.is(at + 1, "(");
        is_call.then(|| (Part::Arithmetic(glued(&[vec![self.tokens[at].clone()], notation("(")])), at + 2))
    }

    fn modifier(&self, at: usize) -> Option<Cut> {
        let (suffix, keyword_end) = keyword_at(self.tokens, at).filter(|_| self.has_begun)?;
        let has_relation = self.tokens.get(keyword_end).is_some_and(|token| Relation::of(token).is_some());
        let number = keyword_end + usize::from(has_relation);
        let is_threshold = self.is(number + 1, "+") && !self.starts_operand(number + 2);
        let needs_number = !matches!(suffix, Suffix::Select { .. } | Suffix::Explode { .. });
        let end = match self.number(number) {
            // The test of `3d6! >= 20` is the goal.
            _ if matches!(suffix, Suffix::Explode { .. }) && has_relation && !self.is_glued(keyword_end) => keyword_end,
            Some(_) if matches!(suffix, Suffix::Limit(_)) && !self.is_glued(number) => return None,
            Some(_) if matches!(suffix, Suffix::Reroll { .. }) && !has_relation && self.may_count_dice(number) => {
                return None;
            }
            Some(_) if needs_number || has_relation || self.is_glued(number) || !is_threshold => {
                number + 1 + usize::from(is_threshold || self.is(number + 1, "s"))
            }
            None if needs_number => return None,
            _ => keyword_end,
        };
        Some((Part::Modifier(suffix, self.tokens[at..end].to_vec()), end))
    }

    /// Whether the number at `at`, after `reroll`, may say how many dice and not which face.
    fn may_count_dice(&self, at: usize) -> bool {
        let is_bare = !self.is_glued(at) && !self.is(at + 1, "s");
        is_bare && ["die", "dice", "of"].iter().any(|word| self.is(at + 1, word))
    }

    fn idiom(&self, at: usize) -> Option<Cut> {
        self.idiom_in(&IDIOMS, at)
    }

    fn idiom_in(&self, book: &Phrasebook, at: usize) -> Option<Cut> {
        let is_whole = |end: usize| {
            let takes_operator = ["+", "x"].iter().any(|it| self.is(end - 1, it)) && self.starts_operand(end);
            let leaves_plus = self.is(end, "+") && self.is_glued(end) && !self.starts_operand(end + 1);
            let is_count =
                |next: usize| self.is(next, "times") || (self.number(next).is_some() && self.is(next + 1, "s"));
            let counts_dice = (self.starts_dice(end - 1) && self.is_glued(end))
                || (!self.has_begun && ["die", "dice", "sided"].iter().any(|word| self.is(end, word)))
                || (end > at + 1 && self.is(end - 2, "rerolling") && self.may_count_dice(end - 1));
            let splits_range = self.is(end, "-") && self.is_glued(end) && self.is_glued(end + 1);
            let takes_count = self.number(end - 1).is_some() && (counts_dice || splits_range || is_count(end));
            // A phrase takes this for the singular of `odds`.
            let takes_singular = (at..end).any(|place| self.is(place, "odd"));
            !takes_operator && !leaves_plus && !takes_count && !takes_singular
        };
        if self.awaits_operand() && self.number(at).is_some() {
            return None;
        }
        let found = book.at(self.tokens, at).into_iter().filter(|it| is_whole(it.end)).max_by_key(|it| it.end)?;
        Some((Part::Idiom { typed: self.typed(at, found.end), meanings: found.meanings(self.tokens) }, found.end))
    }

    /// A goal in the manual's language, which ends the line.
    fn written_goal(&self, at: usize) -> Option<Cut> {
        self.is(at, "for").then(|| (Part::WrittenGoal(self.tokens[at..].to_vec()), self.tokens.len()))
    }

    fn label(&self, at: usize) -> Option<Cut> {
        let is_apart = at == 0 || !self.is_glued(at) || self.tokens[at - 1].is(",");
        let is_in_label = |next: usize| {
            let is_link = ["of", "the", "-"].iter().any(|link| self.is(next, link));
            let is_word = |at: usize| self.tokens.get(at).is_some_and(is_label_word) && self.idiom(at).is_none();
            is_word(next) || (next > at && is_link && is_word(next + 1))
        };
        let end = (at..).find(|&next| !is_in_label(next))?;
        // In `fireball 3`, `except 4+` or `multiple of 3`, the word says something about its number.
        let is_of_number = self.is(end, "of")
            && self.number(end + 1).is_some()
            && !self.starts_dice(end + 1)
            && nearest(&self.tokens[at].text, ["probability", "chance"]).is_none();
        let has_number = is_of_number || (self.number(end).is_some() && (self.has_begun || !self.starts_dice(end)));
        if !is_apart || end == at || has_number {
            return None;
        }
        let governs =
            |token: &Token| token.is_any(&["with", "w", "using", "a", "an", "of", "if", "is", "get", "getting"]);
        let is_counted = at > 0
            && self.number(at - 1).is_some()
            && self.tokens[at].text.ends_with('s')
            && matches!(self.parts.last(), Some(Part::Idiom { .. }));
        let is_in_place = !is_counted && !self.tokens[..at].iter().rev().take(2).any(governs);
        let label = Label {
            typed: self.typed(at, end),
            is_in_place,
            has_a_say: (at..end).any(|at| has_a_say(&self.tokens[at..])),
        };
        Some((Part::Label(label), end))
    }

    fn arithmetic(&self, at: usize) -> Option<Cut> {
        let token = &self.tokens[at];
        let part = match token.text.as_str() {
            _ if token.is_handle() => Part::Arithmetic(vec![token.clone()]),
            // `6 4d6` is six rolls.
            _ if !self.has_begun && token.number().is_some() && self.number(at + 1).is_some() => {
                Part::meaning([notation("x"), vec![token.clone()]].concat())
            }
            "or" | "and" | "," if self.depth == 0 => Part::Or,
            "minus" => Part::Arithmetic(notation("-")),
            "times" => Part::Arithmetic(notation("*")),
            _ if token.kind == Kind::Word && !token.is_versus() && !token.is_any(&["x", "then"]) => return None,
            _ => Part::Arithmetic(vec![token.clone()]),
        };
        Some((part, at + 1))
    }
}
