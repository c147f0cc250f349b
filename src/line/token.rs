//! Cuts a line into words, numbers and symbols, undoing what phones do to them.

use std::fmt;
use std::sync::Arc;

use super::name::is_name_char;
use super::printable::{one_line, printable};
use super::refusal::{Cause, Refusal, quote};
use super::span::Span;

pub const MAX_LINE_CHARS: usize = 1_000;
pub const MAX_LABEL_CHARS: usize = 100;
const MAX_WEAPON_NAME_CHARS: usize = 40;
const MAX_NUMBER: i64 = 1_000_000_000_000;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Kind {
    /// A run of letters. Digits end it, so `4d6kh3` is five tokens.
    Word,
    Number(i64),
    Symbol,
    /// A mark that means nothing in the manual's language, such as `?`.
    Mark,
    /// A word that can only be part of a name here, whatever the tables say: the `lance` of `dark lance`.
    Noun,
    /// `$name`; the text is the name.
    Handle,
    /// The same, once it is known to be the preset at this place among those of the line.
    Preset(usize),
    /// `named "Multi-melta"`; the text is all of that, with the name as it was typed.
    Name,
    /// The two ends of an expanded plain dice preset, which bind as brackets do.
    Enter,
    Leave,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Token {
    pub kind: Kind,
    /// In lower case, with symbols in their ASCII form.
    pub text: String,
    pub span: Span,
    /// Whether it follows the token before it with no space.
    pub glued: bool,
    /// Through how many presets it came; 0 if it was typed.
    pub depth: u8,
    /// How many capitals it was typed with, at its start.
    pub capitals: u8,
    /// The range of which it is the number or the sign.
    pub range: Option<Arc<Range>>,
    /// Whether it may stand inside a word without being part of it, as `of` does in `strength of 4`. No token of the
    /// manual's language may.
    pub is_slight: bool,
    /// The stem of a word that it also stands for, in a line as players type it: `kill` for `slaughter`.
    pub synonym: Option<&'static str>,
}

/// `2..6`: a number that stands for each of several.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Range {
    /// How many of the line's ranges come before it.
    pub axis: usize,
    /// In the order written, which may be downward.
    pub values: Vec<i64>,
    pub span: Span,
    /// Whether a number that is not negative is written with a plus.
    pub is_signed: bool,
}

impl fmt::Display for Range {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (first, last) = (self.values[0], self.values[self.values.len() - 1]);
        if self.is_signed { write!(f, "{first:+}..{last:+}") } else { write!(f, "{first}..{last}") }
    }
}

impl Token {
    pub fn new(kind: Kind, text: &str, span: Span) -> Self {
        let text = text.to_owned();
        Self { kind, text, span, glued: false, depth: 0, capitals: 0, range: None, is_slight: false, synonym: None }
    }

    /// A token that stands in this one's place.
    pub fn becoming(&self, kind: Kind, text: &str) -> Self {
        Self { depth: self.depth, glued: self.glued, ..Self::new(kind, text, self.span) }
    }

    pub fn with_number(&self, number: i64) -> Self {
        self.becoming(Kind::Number(number), &number.to_string())
    }

    /// Whether it is a `$name`.
    pub fn is_handle(&self) -> bool {
        matches!(self.kind, Kind::Handle | Kind::Preset(_))
    }

    /// Whether it is the manual's `vs`.
    pub fn is_versus(&self) -> bool {
        self.is_any(&["vs", "versus", "against"])
    }

    pub fn is_any(&self, texts: &[&str]) -> bool {
        texts.iter().any(|text| self.is(text))
    }

    /// Whether this is the given word or symbol.
    pub fn is(&self, text: &str) -> bool {
        matches!(self.kind, Kind::Word | Kind::Symbol) && self.text == text
    }

    /// Whether this is the given word, or stands for it.
    pub fn means(&self, text: &str) -> bool {
        self.is(text) || self.synonym == Some(text)
    }

    pub fn number(&self) -> Option<i64> {
        match self.kind {
            Kind::Number(number) => Some(number),
            _ => None,
        }
    }

    /// The refusal of a mark or a `$name` where the manual's language has no use for it.
    pub fn is_out_of_place(&self) -> Refusal {
        match self.kind {
            Kind::Handle => {
                let problem = format!("I cannot read {} here.", quote(format!("${}", self.text)));
                Cause::Unreadable.at(self.span, problem, "A list's unit opens an attack or a target, or leads another.")
            }
            _ => stray_mark(&self.text, self.span),
        }
    }

    /// What stands between the quotes of a name.
    pub fn name(&self) -> Option<&str> {
        self.text.split('"').nth(1).filter(|_| self.kind == Kind::Name)
    }

    /// The tokens as they were typed, with their capitals and their ranges.
    pub fn spell(tokens: &[Self]) -> String {
        let mut text = String::new();
        for (place, token) in tokens.iter().enumerate() {
            if token.range.is_some() && place > 0 && tokens[place - 1].range == token.range {
                continue;
            }
            if !token.glued && !text.is_empty() {
                text.push(' ');
            }
            match &token.range {
                Some(range) => text += &range.to_string(),
                None if token.is_handle() => text += &format!("${}", token.text),
                None => {
                    let (capitals, rest) = token.text.split_at(token.capitals.into());
                    text += &(capitals.to_ascii_uppercase() + rest);
                }
            }
        }
        text
    }

    /// The tokens in lower case, spaced as they were typed.
    pub fn join(tokens: &[Self]) -> String {
        let mut text = String::new();
        for token in tokens {
            if !token.glued && !text.is_empty() {
                text.push(' ');
            }
            text.push_str(&token.text);
        }
        text
    }
}

pub struct Lexed {
    pub tokens: Vec<Token>,
    pub label: Option<String>,
}

/// The plain character that `c` stands for.
fn plain(c: char) -> char {
    match c {
        '−' | '‐' | '‑' | '‒' | '–' | '—' => '-',
        '‘' | '’' | 'ʼ' => '\'',
        '“' | '”' | '„' | '″' => '"',
        '÷' => '/',
        '\u{200B}'..='\u{200F}' | '\u{2060}' | '\u{FEFF}' | '\u{FE0F}' | '\u{AD}' => ' ',
        // Full-width forms, from East Asian keyboards.
        '！'..='～' => char::from_u32(c as u32 - 0xFEE0).unwrap_or(c),
        c => printable(c),
    }
}

/// The plain characters of `line`. A preset's name keeps the joiners and the `ʼ` that some alphabets spell with.
fn plain_chars(line: &str, most: usize) -> Vec<char> {
    let (mut chars, mut in_name) = (Vec::new(), false);
    for typed in line.chars().take(most + 1) {
        let is_kept = in_name && is_name_char(typed) && !is_name_char(plain(typed));
        let c = if is_kept { typed } else { plain(typed) };
        in_name = c == '$' || (in_name && (c == '-' || c == '.' || is_name_char(c)));
        chars.push(c);
    }
    chars
}

pub fn lex(line: &str) -> Result<Lexed, Refusal> {
    lex_within(line, MAX_LINE_CHARS)
}

pub fn lex_within(line: &str, most_chars: usize) -> Result<Lexed, Refusal> {
    let chars = plain_chars(line, most_chars);
    if chars.len() > most_chars {
        let problem = format!("A line has at most {most_chars} characters.");
        return Err(Cause::PastLimit.because(problem, "Shorten it."));
    }
    let end_of = |from: usize, goes_on: &dyn Fn(char, Option<char>) -> bool| {
        let stops = |&i: &usize| !goes_on(chars[i], chars.get(i + 1).copied());
        (from..chars.len()).find(stops).unwrap_or(chars.len())
    };

    let mut tokens: Vec<Token> = Vec::new();
    let mut start = 0;
    while let Some(&first) = chars.get(start) {
        let next = chars.get(start + 1).copied();
        let (kind, end) = match first {
            '#' => {
                let label = read_label(line, start)?;
                return Ok(Lexed { tokens, label });
            }
            c if c.is_whitespace() || c == '\'' => {
                start += 1;
                continue;
            }
            '0'..='9' => (Kind::Number(0), end_of(start, &|c, _| c.is_ascii_digit())),
            '$' => {
                let in_name =
                    |c, next: Option<char>| is_name_char(c) || ("-.".contains(c) && next.is_some_and(is_name_char));
                (Kind::Handle, end_of(start + 1, &in_name))
            }
            c if c.is_alphabetic() => (Kind::Word, end_of(start, &|c, _| c.is_alphabetic() || c == '\'')),
            '<' | '>' if next == Some('=') => (Kind::Symbol, start + 2),
            '.' => (Kind::Symbol, end_of(start, &|c, _| c == '.')),
            _ => (Kind::Symbol, start + 1),
        };
        let span = Span { start, end };
        let typed: String = chars[start..end].iter().filter(|&&c| c != '\'').flat_map(|c| c.to_lowercase()).collect();
        let mut token = finish(kind, typed, span)?;
        if token.is("named")
            && let Some(name) = read_name(&chars, span)?
        {
            token = name;
        }
        if token.kind == Kind::Word && token.text.len() == end - start && token.text.len() <= u8::MAX.into() {
            token.capitals = chars[start..end].iter().take_while(|c| c.is_ascii_uppercase()).count() as u8;
        }
        token.glued = tokens.last().is_some_and(|last| last.span.end == start);
        start = token.span.end;
        tokens.push(token);
    }
    Ok(Lexed { tokens, label: None })
}

fn finish(kind: Kind, typed: String, span: Span) -> Result<Token, Refusal> {
    let (kind, text) = match (kind, typed.as_str()) {
        (Kind::Number(_), digits) => match digits.parse() {
            Ok(number) if number <= MAX_NUMBER => (Kind::Number(number), digits),
            _ => {
                let fix = format!("Numbers go up to {MAX_NUMBER}.");
                return Err(Cause::PastLimit.at(span, "This number is too large.", fix));
            }
        },
        (Kind::Handle, "$") => {
            let fix = "Put a preset's name straight after it, as in `$isd`.";
            return Err(Cause::Unreadable.at(span, "`$` has no name.", fix));
        }
        (Kind::Handle, name) => (kind, &name[1..]),
        (Kind::Symbol, "≥") => (kind, ">="),
        (Kind::Symbol, "≤") => (kind, "<="),
        (Kind::Symbol, "…" | "...") => (kind, ".."),
        (Kind::Symbol, "&") => (Kind::Word, "and"),
        (Kind::Symbol, "×") => (Kind::Word, "x"),
        (Kind::Symbol, mark @ ("?" | "`" | "~" | "@" | "→" | ";" | "¿" | "¡")) => (Kind::Mark, mark),
        (Kind::Symbol, picture) if picture.starts_with(is_picture) => (Kind::Mark, picture),
        (Kind::Symbol, symbol) if !symbol.chars().all(|c| "+-*/()[]{},!<>=%.:|\"".contains(c)) => {
            return Err(stray_mark(symbol, span));
        }
        (_, text) => (kind, text),
    };
    Ok(Token::new(kind, text, span))
}

/// Whether `c` is in one of the blocks of emoji, but for the faces of a die.
fn is_picture(c: char) -> bool {
    matches!(c, '\u{2600}'..='\u{267F}' | '\u{2686}'..='\u{2775}' | '\u{1F300}'..='\u{1FAFF}')
}

fn stray_mark(mark: &str, span: Span) -> Refusal {
    let fix = match mark {
        ";" => "To set lines side by side, use `compare`.",
        _ => "Remove it, or put it in a label after `#`.",
    };
    Cause::Unreadable.at(span, format!("{} is not part of a line.", quote(mark)), fix)
}

/// The word `named`, at `word`, together with the name in quotes that follows it, if one does.
fn read_name(chars: &[char], word: Span) -> Result<Option<Token>, Refusal> {
    let Some(open) = (word.end..chars.len()).find(|&at| !chars[at].is_whitespace()).filter(|&at| chars[at] == '"')
    else {
        return Ok(None);
    };
    let Some(close) = (open + 1..chars.len()).find(|&at| chars[at] == '"') else {
        return Err(Cause::Unreadable.at(word, "This name has no closing quote.", "Write it like `named \"Bolter\"`."));
    };
    let span = Span { start: word.start, end: close + 1 };
    let name = one_line(&String::from_iter(&chars[open + 1..close]));
    let is_plain = name.chars().all(|c| is_name_char(c) || " -'.,/&+():".contains(c));
    if !is_plain || !(1..=MAX_WEAPON_NAME_CHARS).contains(&name.chars().count()) {
        let fix = format!("Use 1 to {MAX_WEAPON_NAME_CHARS} letters, digits, spaces and plain punctuation.");
        return Err(Cause::Unreadable.at(span, "This cannot be a weapon's name.", fix));
    }
    Ok(Some(Token::new(Kind::Name, &format!("named \"{name}\""), span)))
}

/// As much of `text` as a label has room for, unless that is nothing.
pub fn label_of(text: &str) -> Option<String> {
    let kept: String = one_line(text).chars().take(MAX_LABEL_CHARS).collect();
    Some(kept.trim_end().to_owned()).filter(|label| !label.is_empty())
}

/// The text after the `#` at character `hash`, on one line.
fn read_label(line: &str, hash: usize) -> Result<Option<String>, Refusal> {
    let text: String = line.chars().skip(hash + 1).collect();
    let label = one_line(&text);
    if label.chars().count() > MAX_LABEL_CHARS {
        let span = Span { start: hash, end: line.chars().count() };
        let problem = format!("A label has at most {MAX_LABEL_CHARS} characters.");
        return Err(Cause::PastLimit.at(span, problem, "Shorten it."));
    }
    Ok(Some(label).filter(|label| !label.is_empty()))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn texts(line: &str) -> String {
        let tokens = lex(line).unwrap().tokens;
        tokens.iter().map(|token| token.text.as_str()).collect::<Vec<_>>().join("|")
    }

    #[test]
    fn digits_end_a_word() {
        assert_eq!(texts("4D6kh3>=10"), "4|d|6|kh|3|>=|10");
    }

    #[test]
    fn a_phones_characters_are_plain_ones() {
        assert_eq!(texts("2×d6\u{a0}−１ ≥ “a” Han’s 1…3"), "2|x|d|6|-|1|>=|\"|a|\"|hans|1|..|3");
    }

    #[test]
    fn a_hyphen_joins_a_presets_name_only_inside_it() {
        assert_eq!(texts("$GR-75-$b - 1"), "gr-75|-|b|-|1");
    }

    #[test]
    fn a_label_keeps_its_case_and_loses_its_line_breaks() {
        assert_eq!(lex("d6 # My\n“best”  #1").unwrap().label.unwrap(), "My “best” #1");
    }
}
