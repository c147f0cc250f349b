//! The words of dice notation.

use std::sync::LazyLock;

use crate::engine::Chapter;
use crate::engine::sums::End;
use crate::line::{Entry, Kind, Phrase, Relation, Span, Token, Vocabulary, word};

/// What can follow a pool.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Suffix {
    Select {
        keeps: bool,
        end: End,
    },
    Reroll {
        repeatedly: bool,
    },
    Explode {
        compound: bool,
    },
    /// The relation is the one that a bare number has.
    Success(Relation),
    Failure,
}

/// Each keyword with its spellings, an example and its help.
#[rustfmt::skip]
const KEYWORDS: &[(Suffix, &[&str], &str, &str)] = &[
    (Suffix::Select { keeps: true, end: End::Highest }, &["kh", "k", "keep", "keep highest"], "4d6kh3", "Keep the highest 3; also `k3`. Keeps and drops default to 1."),
    (Suffix::Select { keeps: true, end: End::Lowest }, &["kl", "keep lowest"], "2d20kl1", "Keep the lowest."),
    (Suffix::Select { keeps: false, end: End::Lowest }, &["dl", "d", "drop", "drop lowest"], "4d6dl1", "Drop the lowest; also `d1`."),
    (Suffix::Select { keeps: false, end: End::Highest }, &["dh", "drop highest"], "4d6dh1", "Drop the highest."),
    (Suffix::Reroll { repeatedly: false }, &["r", "ro", "reroll"], "4d6r1", "Reroll 1s once; also `ro1`, `r<=2`."),
    (Suffix::Reroll { repeatedly: true }, &["rr"], "4d6rr1", "Reroll until it no longer applies."),
    (Suffix::Explode { compound: false }, &["!", "explode"], "3d6!", "The highest face, or `!>=5`, rolls a further die."),
    (Suffix::Explode { compound: true }, &["!!"], "3d6!!", "The same, adding to the die that exploded."),
    (Suffix::Success(Relation::AtLeast), &["t"], "10d6t4", "Count the dice that show 4 or more; also `10d6 4+`."),
    (Suffix::Success(Relation::Exactly), &["cs"], "10d6cs<=2", "Count the dice that pass any test; `cs6` counts sixes."),
    (Suffix::Failure, &["f"], "10d6t4f1", "Take off a success for each die of 1 or less."),
];

const FORMS: &[(&str, &str)] = &[
    ("2d6", "Dice, added up. Counts and sides may be sums in brackets: `(2d6)d6`."),
    ("d%", "A hundred-sided die."),
    ("4dF", "Fudge dice: -1, 0 or 1."),
    ("3d{0,0,1,2}", "Dice with the faces listed."),
    ("(d6+1)/2", "`+ - * /` and brackets. Division rounds down."),
    ("max(d6,d8)", "The highest of several; also `min`."),
    ("d6+4 vs d6+2", "The margin of an opposed roll."),
    ("6x 4d6kh3", "Six results and their total."),
];

const SYMBOL_FORMS: &[(&str, &str)] = &[
    ("3d{skull,skull,shield,blank}", "Dice with symbols that you name. Each is tallied, except `blank`."),
    ("d{hit+crit,2 hit,blank}", "Faces with several symbols."),
    ("2d{hit,blank} + d{crit,blank}", "Different dice in one pool; saved ones mix as `2$red + 1$white`."),
    (
        "3d{hit,crit} for 2+ hit and no crit",
        "Goals name symbols. Also `<2 hit`, `=2 hit`, and `crit` for at least one.",
    ),
];

/// How deep brackets may go.
pub const MAX_DEPTH: usize = 50;

/// The words that are not keywords of a pool.
pub const OTHER_WORDS: [&str; 4] = ["df", "x", "max", "min"];

fn spellings() -> impl Iterator<Item = (&'static str, Suffix)> {
    KEYWORDS.iter().flat_map(|(keyword, spellings, ..)| spellings.iter().map(|spelling| (*spelling, *keyword)))
}

pub fn known_words() -> impl Iterator<Item = &'static str> {
    spellings().map(|(spelling, _)| spelling).chain(OTHER_WORDS)
}

/// The keyword that stands at `start`, and where it ends.
pub fn keyword_at(tokens: &[Token], start: usize) -> Option<(Suffix, usize)> {
    static PHRASES: LazyLock<Vec<(Phrase, Suffix)>> =
        LazyLock::new(|| spellings().map(|(spelling, keyword)| (Phrase::new(spelling), keyword)).collect());
    let found = PHRASES.iter().filter_map(|(phrase, keyword)| Some((*keyword, phrase.at(tokens, start).ok()?)));
    found.max_by_key(|(_, end)| *end)
}

/// Parts keywords that were typed with nothing between them, as in `4dFkh`.
pub fn split_run(token: &Token) -> Vec<Token> {
    let (mut rest, mut parts) = (token.text.as_str(), Vec::new());
    while token.kind == Kind::Word && !rest.is_empty() {
        let Some(word) = known_words().filter(|word| rest.starts_with(word)).max_by_key(|word| word.len()) else {
            break;
        };
        let start = (token.span.start + token.text.len() - rest.len()).min(token.span.end - 1);
        let span = Span { start, end: token.span.end };
        parts.push(Token { glued: token.glued || !parts.is_empty(), ..Token::new(Kind::Word, word, span) });
        rest = &rest[word.len()..];
    }
    if rest.is_empty() && parts.len() > 1 { parts } else { vec![token.clone()] }
}

#[derive(Debug, Clone, Copy)]
pub enum Aim {
    Total,
    /// How the margin over the opponent stands to zero.
    Margin(Relation),
}

pub static GOALS: LazyLock<Vocabulary<Aim>> = LazyLock::new(|| {
    let words = [
        word(Aim::Total, "{cmp=8+} [successes|total]", "Also `>8`, `<=8`, `<8` and `=8`. `d20+5>=15` needs no `for`."),
        word(Aim::Margin(Relation::Above), "win", "Beat the roll after `vs`."),
        word(Aim::Margin(Relation::Exactly), "tie|draw", "Equal it."),
        word(Aim::Margin(Relation::Below), "lose", "Fall short of it."),
    ];
    Vocabulary::new("Goals, after `for`", Vec::new(), words)
});

pub fn glossary() -> Vec<Chapter> {
    let entry = |example: &str, help: &str| Entry { example: example.to_owned(), help: help.to_owned() };
    let mut chapters = vec![
        Chapter {
            lexicon: None,
            title: "Dice and sums",
            entries: FORMS.iter().map(|(example, help)| entry(example, help)).collect(),
        },
        Chapter {
            lexicon: None,
            title: "After a pool, in the order written",
            entries: KEYWORDS.iter().map(|(_, _, example, help)| entry(example, help)).collect(),
        },
    ];
    chapters.push(Chapter::listing(&GOALS.lexicon));
    let entries = SYMBOL_FORMS.iter().map(|(example, help)| entry(example, help)).collect();
    chapters.push(Chapter { title: "Symbol dice", entries, lexicon: None });
    chapters
}
