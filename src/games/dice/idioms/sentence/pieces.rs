//! Cuts a sentence into plain words, numbers and written dice. Harmless words are left out.

use std::sync::LazyLock;

use super::dice::{Dice, Sum};
use super::facts::Fact;
use super::strays::Stray;
use super::vocabulary::{ADJECTIVES, LINKS, Meaning, is_among, phrase_at};
use crate::line::{Kind, Span, Token, is_harmless, nearest, stem};

pub const ME: &str = "me";
const MINE: &str = "i|im|ive|id|ill|my|mine|me|we|our";
const PERSONS: &[(&str, &str)] =
    &[(MINE, ME), ("he|hes|his", "he"), ("she|shes|her|hers", "she"), ("they|their|theirs", "they")];
const ROLES: &str = "attacker|defender|opponent|enemy|dm|gm|mum|mom|dad";

#[derive(Debug, Clone)]
pub enum Item {
    Word(&'static str),
    Number(i64),
    /// `dice.rs` makes sums of these.
    Dice(Dice),
    Sum(Sum),
    Fact(Fact),
}

#[derive(Debug, Clone)]
pub struct Piece<'a> {
    pub item: Item,
    /// The first that it was made of.
    pub token: &'a Token,
    /// Whether words were left out just before it.
    pub follows_gap: bool,
    /// Whether the last of those, but for `the`, could be a verb.
    pub follows_verb: bool,
    /// Who was last named in its clause, if anyone was.
    pub subject: &'a str,
}

impl Piece<'_> {
    /// Whether it is one of `words`, which are split by `|`. One that opens with `'` has to have been typed so.
    pub fn is(&self, words: &str) -> bool {
        let own = if let Item::Word(word) = self.item { word } else { " " };
        let fits = |word: &[u8]| match word {
            [b'\'', typed @ ..] => typed == self.token.text.as_bytes(),
            plain => plain == own.as_bytes(),
        };
        words.as_bytes().split(|byte| *byte == b'|').any(fits)
    }

    pub fn number(&self) -> Option<i64> {
        if let Item::Number(number) = self.item { Some(number) } else { None }
    }

    pub fn sum(&self) -> Option<&Sum> {
        if let Item::Sum(sum) = &self.item { Some(sum) } else { None }
    }

    pub fn fact(&self) -> Option<&Fact> {
        if let Item::Fact(fact) = &self.item { Some(fact) } else { None }
    }

    pub fn becoming(&self, item: Item) -> Self {
        Self { item, ..*self }
    }
}

pub fn has(pieces: &[Piece], words: &str) -> bool {
    pieces.iter().any(|piece| piece.is(words))
}

pub fn facts<'a>(pieces: &'a [Piece]) -> impl Iterator<Item = &'a Fact> + Clone {
    pieces.iter().filter_map(Piece::fact)
}

#[derive(Default)]
struct Cutter<'a> {
    pieces: Vec<Piece<'a>>,
    strays: Vec<Stray<'a>>,
    follows_gap: bool,
    follows_verb: bool,
    subject: &'a str,
}

/// The pieces, which end in a comma, and the words that are on no list. `None` if some token can have no place.
pub fn cut(typed: &[Token]) -> Option<(Vec<Piece<'_>>, Vec<Stray<'_>>)> {
    let is_needed = |at: &usize| !typed[*at].is_any(&ADJECTIVES) && !is_hyphen(typed, *at);
    let tokens: Vec<&Token> = (0..typed.len()).filter(is_needed).map(|at| &typed[at]).collect();
    // Another bot's command for several rolls.
    if tokens.first()?.is("rr") {
        return None;
    }
    let (mut cutter, mut at) = (Cutter::default(), 0);
    while at < tokens.len() {
        at += cutter.take(&tokens, at)?;
    }
    static END: LazyLock<Token> = LazyLock::new(|| Token::new(Kind::Symbol, ".", Span::default()));
    cutter.push(Item::Word(","), &END);
    Some((cutter.pieces, cutter.strays))
}

/// `take away 2` is a sum where it ends its clause. Otherwise it may drop two dice.
fn is_subtraction(tokens: &[&Token]) -> bool {
    matches!(tokens, [take, away, number, rest @ ..] if take.is("take") && away.is("away") && number.number().is_some()
        && rest.first().is_none_or(|next| next.is_any(&[",", "."])))
}

/// That of `a 4 up`, which is neither that of `2d6 up` nor the lead of `he is 2 up on me`.
fn is_up_of_a_roll(tokens: &[&Token], at: usize) -> bool {
    let follows_face = matches!(&tokens[..at], [.., lead, face] if !lead.is_any(&["d", "is", "im", "am", "hes", "shes"]) && face.number().is_some());
    tokens[at].is_any(&["up", "ups"]) && follows_face
}

/// That of `six-sided` or `re-roll`, which is no minus.
fn is_hyphen(tokens: &[Token], at: usize) -> bool {
    let joins =
        |next: &Token| next.glued && next.kind == Kind::Word && !next.is_any(&["d", "l", "h", "lowest", "highest"]);
    let is_prefix = at > 0 && tokens[at - 1].is_any(&["non", "nat", "dc", "d"]);
    tokens[at].is("-") && tokens[at].glued && (is_prefix || tokens.get(at + 1).is_some_and(joins))
}

impl<'a> Cutter<'a> {
    /// Takes what starts at `at`, and says how many tokens that is.
    fn take(&mut self, tokens: &[&'a Token], at: usize) -> Option<usize> {
        let token = tokens[at];
        let phrase = phrase_at(&tokens[at..]);
        if !matches!(phrase, Some((Meaning::System(_), _)))
            && let Some((dice, length)) = Dice::written(tokens, at)
        {
            self.push(Item::Dice(dice), token);
            return Some(length);
        }
        match phrase {
            _ if token.range.is_some() && !self.pieces.last()?.is("ac") => return None,
            _ if phrase.is_none() && is_up_of_a_roll(tokens, at) => self.push(Item::Word("ormore"), token),
            _ if is_subtraction(&tokens[at..]) => self.push(Item::Word("-"), token),
            _ if is_pronoun_one(tokens, at) => self.follows_gap = true,
            Some((Meaning::System(system), _)) => self.push(Item::Fact(Fact::System(system)), token),
            Some((Meaning::Words("telling"), _)) => return None,
            Some((Meaning::Words("wargame"), _)) => self.pass_over(tokens, at, Some(true)),
            Some((Meaning::Words(""), _)) => self.follows_gap = true,
            Some((Meaning::Words(words), _)) => {
                for word in words.split(' ') {
                    self.push(word.parse().map_or(Item::Word(word), Item::Number), token);
                }
            }
            None => match token.kind {
                Kind::Number(number) => self.push(Item::Number(number), token),
                Kind::Word if is_harmless(token) || is_among(&stem(&token.text), ROLES) => {
                    self.pass_over(tokens, at, None)
                }
                Kind::Word => match respelled(&token.text) {
                    Some(word) => self.push(Item::Word(word), token),
                    None => self.pass_over(tokens, at, Some(false)),
                },
                _ => return None,
            },
        }
        Some(phrase.map_or(1, |(_, length)| length))
    }

    fn push(&mut self, item: Item, token: &'a Token) {
        let (follows_gap, follows_verb) =
            (std::mem::take(&mut self.follows_gap), std::mem::take(&mut self.follows_verb));
        let piece = Piece { item, token, follows_gap, follows_verb, subject: self.subject };
        if piece.is(",|chance|vs|beat|than") {
            self.subject = "";
        }
        // `3 hits or more` is `3 or more hits`.
        let ends_count = matches!(&self.pieces[..], [.., count, noun] if count.number().is_some() && noun.is("hit|miss|crit|times|heads|tails"));
        // And `two 1s or more` is `two or more 1s`.
        let ends_ones = matches!(&self.pieces[..], [.., count, face, plural] if count.number().is_some() && face.number() == Some(1) && plural.is("s"));
        let piece = if ends_count && piece.is("'minimum") { piece.becoming(Item::Word("ormore")) } else { piece };
        let says_again =
            |last: &Piece| matches!(piece.item, Item::Word(word) if last.is(word) && is_among(word, LINKS));
        if (ends_count || ends_ones) && piece.is("ormore|orless") {
            self.pieces.insert(self.pieces.len() - if ends_ones { 2 } else { 1 }, piece);
        } else if !self.pieces.last().is_some_and(says_again) {
            self.pieces.push(piece);
        }
    }

    /// A word with no meaning here. One that is not harmless is a stray, and `stray` says whether it is a wargame's.
    fn pass_over(&mut self, tokens: &[&'a Token], at: usize, stray: Option<bool>) {
        let token = tokens[at];
        // In `3 skulls` and `2 players`, the number is no result of the dice.
        let is_counted = matches!(&self.pieces[..], [.., last] if last.number().is_some() || last.is("ormore|+|howmany|double"))
            && !self.follows_gap
            && stem(&token.text) != token.text
            && !is_among(
                &token.text,
                "whats|its|thats|hes|shes|his|this|does|has|yes|pls|thanks|cheers|numbers|results|values|hows|cos|theres|lets",
            );
        if is_counted {
            self.push(Item::Word("thing"), token);
        }
        if let Some(is_wargames) = stray {
            self.strays.push(Stray::at(tokens, at, is_wargames, self.strays.last()));
        }
        let is_before_the = tokens.get(at + 1).is_some_and(|next| next.is("the"));
        let is_grammar = token
            .is_any(&["whats", "what", "that", "if", "does", "will", "when", "use", "uses", "using", "find", "me"]);
        self.follows_verb |= is_before_the && !is_grammar;
        let follows_owner = at > 0 && tokens[at - 1].is_any(&["my", "the"]);
        // As in `ties go to him`.
        let word = if token.is("him") && at > 0 && tokens[at - 1].is("to") { "he" } else { &token.text };
        if let Some((_, person)) = PERSONS.iter().find(|(words, _)| is_among(word, words)) {
            self.subject = person;
        } else if stray.is_some() || follows_owner || is_among(&stem(&token.text), ROLES) {
            let is_own_thing = token.is_any(&["result", "number", "value"]);
            self.subject = if is_own_thing { self.subject } else { token.text.trim_end_matches('s') };
        }
        self.follows_gap = true;
    }
}

/// The `one` that ends `will I get one`.
fn is_pronoun_one(tokens: &[&Token], at: usize) -> bool {
    let ends_clause = tokens.get(at + 1).is_none_or(|next| next.is_any(&[",", ".", "!"]));
    tokens[at].is("one") && ends_clause && at > 0 && tokens[at - 1].is_any(&["get", "getting", "this", "that"])
}

/// A slip in a word that only opens the question can do no harm.
fn respelled(word: &str) -> Option<&'static str> {
    if word.len() < 6 {
        return None;
    }
    nearest(word, ["probability", "average"]).map(|meant| if meant == "average" { "mean" } else { "chance" })
}
