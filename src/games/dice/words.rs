//! The words of dice notation.

use std::borrow::Cow;
use std::sync::LazyLock;

use crate::engine::Chapter;
use crate::engine::sums::{End, MAX_EXTRA_ROLLS, Rounding};
use crate::line::{Entry, Kind, Lexicon, Phrase, Relation, Span, Token};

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
        most: u32,
        /// The relation that a bare number has.
        bare: Relation,
    },
    Limit(End),
    /// The relation is the one that a bare number has.
    Success(Relation),
    Failure,
}

const fn explosion(compound: bool, most: u32, bare: Relation) -> Suffix {
    Suffix::Explode { compound, most, bare }
}

/// Each keyword with its spellings, an example and its help.
#[rustfmt::skip]
const KEYWORDS: &[(Suffix, &[&str], &str, &str)] = &[
    (Suffix::Select { keeps: true, end: End::Highest }, &["kh", "k", "keep", "keep highest"], "4d6kh3", "Keep the highest 3; also `k3`. Keeps and drops default to 1."),
    (Suffix::Select { keeps: true, end: End::Lowest }, &["kl", "keep lowest"], "2d20kl1", "Keep the lowest."),
    (Suffix::Select { keeps: false, end: End::Lowest }, &["dl", "d", "drop", "drop lowest", "-l", "-lowest"], "4d6dl1", "Drop the lowest; also `d1`, `4d6-L`."),
    (Suffix::Select { keeps: false, end: End::Highest }, &["dh", "drop highest", "-h", "-highest"], "4d6dh1", "Drop the highest; also `4d6-H`."),
    (Suffix::Reroll { repeatedly: false }, &["r", "ro", "reroll"], "4d6r1", "Reroll 1s once; also `ro1`, `r<=2`."),
    (Suffix::Reroll { repeatedly: true }, &["rr"], "4d6rr1", "Reroll until it no longer applies."),
    (explosion(false, MAX_EXTRA_ROLLS, Relation::Exactly), &["!", "explode"], "3d6!", "The highest face, or `!>=5`, rolls a further die."),
    (explosion(true, MAX_EXTRA_ROLLS, Relation::Exactly), &["!!"], "3d6!!", "The same, adding to the die that exploded."),
    (explosion(false, 1, Relation::Exactly), &["!o"], "3d10!o", "Explode once: the further die does not."),
    (explosion(false, MAX_EXTRA_ROLLS, Relation::AtLeast), &["ie"], "5d10ie9", "The same as `!>=9`."),
    (Suffix::Limit(End::Lowest), &["min", "mi"], "4d6min3", "A die below 3 counts as 3; also `mi3`."),
    (Suffix::Limit(End::Highest), &["max", "ma"], "4d6max5", "A die above 5 counts as 5."),
    (Suffix::Success(Relation::AtLeast), &["t"], "10d6t4", "Count the dice that show 4 or more; also `10d6 4+`. With `t4 t6`, a six counts twice."),
    (Suffix::Success(Relation::Exactly), &["cs", "count"], "10d6cs<=2", "Count the dice that pass any test; `cs6` counts sixes. Also `count 5s and 6s`."),
    (Suffix::Failure, &["f"], "10d6t4f1", "Take off a success for each die of 1 or less."),
];

const FORMS: &[(&str, &str)] = &[
    ("2d6", "Dice, added up. Counts and sides may be sums in brackets: `(2d6)d6`."),
    ("d%", "A hundred-sided die."),
    ("4dF", "Fudge dice: -1, 0 or 1."),
    ("3d{0,0,1,2}", "Dice with the faces listed."),
    ("(d6+1)/2", "`+ - * /` and brackets. Division rounds down."),
    ("max(d6,d8)", "The highest of several; also `min`."),
    ("ceil(d7/2)", "Rounds up, once, at the end; also `floor` and `round`."),
    ("{d8,d10,d12}kh2", "Keeps or drops among unlike rolls, each by its total; also `kl`, `dl` and `dh`."),
    ("d6+4 vs d6+2", "The margin of an opposed roll."),
    ("6x 4d6kh3", "Six results and their total."),
];

const REROLL_FORMS: &[(&str, &str)] = &[
    ("3d6, reroll up to 2", "See the roll, then reroll up to two dice together. Also `reroll any`."),
    ("6d6 5+, reroll up to 2 misses", "The same, among dice that are no success."),
    ("4d6, reroll up to 2 1s", "The same, among dice that show 1."),
    ("2d6, reroll all", "Keep the roll, or make all of it again."),
    ("3d6, reroll any, twice", "Choose again after the reroll. Also `3 times`."),
    ("3d6 showing 2 2 5, reroll any", "The dice as they fell, for the best move."),
];

const ATTACK_FORMS: &[(&str, &str)] = &[
    ("d20+7, damage d8+4 vs AC 15", "A natural 1 misses. A natural 20 hits, and doubles the damage dice."),
    ("2x 2d20kh1+7, damage d8+4 vs AC 15", "Two attacks with advantage. `then` joins unlike ones."),
    ("d20, damage d8, crit 19+ vs AC 15", "A natural 19 is a critical too."),
    ("d20, damage d8, crit adds d8 vs AC 15", "More damage on a critical, which is not doubled."),
    ("d20, damage d8, no crits vs AC 15", "A natural 20 only hits."),
];

const JOINTS: &[(&str, &str)] = &[
    ("not =7", "It does not hold. `not` binds first."),
    ("8+ and even", "Both hold. `and` binds next."),
    ("=7 or =11", "Either holds. `or` binds last, and brackets change the order."),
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
const OTHER_WORDS: [&str; 5] = ["df", "x", "ceil", "floor", "round"];

/// What can stand before a bracket.
#[derive(Debug, Clone, Copy)]
pub enum Function {
    Extreme(End),
    Rounded(Rounding),
}

pub fn function(token: &Token) -> Option<Function> {
    let extremes = [("max", End::Highest), ("min", End::Lowest)].map(|(name, end)| (name, Function::Extreme(end)));
    let roundings = [Rounding::Up, Rounding::Down, Rounding::Nearest].map(|it| (it.name(), Function::Rounded(it)));
    extremes.into_iter().chain(roundings).find(|(name, _)| token.is(name)).map(|(_, function)| function)
}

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
    let first = tokens.get(start)?.text.as_bytes().first();
    let likely = PHRASES.iter().filter(|(phrase, _)| phrase.as_str().as_bytes().first() == first);
    let found = likely.filter_map(|(phrase, keyword)| Some((*keyword, phrase.at(tokens, start).ok()?)));
    found.max_by_key(|(_, end)| *end)
}

/// Parts keywords that were typed with nothing between them, as in `4dFkh`.
pub fn split_run(token: &Token) -> Vec<Token> {
    keywords_in(token).unwrap_or_else(|| vec![token.clone()])
}

/// The same, for each of `tokens`.
pub fn split_runs(tokens: &[Token]) -> Cow<'_, [Token]> {
    if tokens.iter().all(|token| keywords_in(token).is_none()) {
        return tokens.into();
    }
    tokens.iter().flat_map(split_run).collect()
}

/// If there are several, and nothing else.
fn keywords_in(token: &Token) -> Option<Vec<Token>> {
    if token.kind != Kind::Word || token.text.len() == 1 || known_words().any(|word| word == token.text) {
        return None;
    }
    let (mut rest, mut parts) = (token.text.as_str(), Vec::new());
    while !rest.is_empty() {
        // The `o` of `!o` runs on into the next keyword.
        let once = (token.glued && parts.is_empty()).then_some("o");
        let word = known_words().chain(once).filter(|word| rest.starts_with(word)).max_by_key(|word| word.len())?;
        let start = (token.span.start + token.text.len() - rest.len()).min(token.span.end.saturating_sub(1));
        let span = Span { start, end: token.span.end };
        parts.push(Token { glued: token.glued || !parts.is_empty(), ..Token::new(Kind::Word, word, span) });
        rest = &rest[word.len()..];
    }
    Some(parts)
}

pub fn glossary(goals: &'static Lexicon) -> Vec<Chapter> {
    let entry = |example: &str, help: &str| Entry { example: example.to_owned(), help: help.to_owned() };
    let chapter = |title, forms: &[(&str, &str)]| Chapter {
        lexicon: None,
        title,
        entries: forms.iter().map(|(example, help)| entry(example, help)).collect(),
    };
    let keywords: Vec<_> = KEYWORDS.iter().map(|&(_, _, example, help)| (example, help)).collect();
    vec![
        chapter("Dice and sums", FORMS),
        chapter("After a pool, in the order written", &keywords),
        chapter("Rerolls that you choose, after the whole sum", REROLL_FORMS),
        chapter("d20 attacks", ATTACK_FORMS),
        Chapter::listing(goals),
        chapter("Joining goals", JOINTS),
        chapter("Symbol dice", SYMBOL_FORMS),
    ]
}
