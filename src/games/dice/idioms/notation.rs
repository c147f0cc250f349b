//! Builds notation out of tokens.

use crate::games::dice::words::split_run;
use crate::line::{Kind, Span, Token, lex};

/// One way to take a line, in this bot's notation.
#[derive(Default)]
pub struct Notation {
    pub tokens: Vec<Token>,
    /// The words that only name the roll.
    pub label: Option<String>,
    pub notes: Vec<String>,
    /// Words that were left out and may matter. With any, it may only be offered.
    pub ignored: Vec<Token>,
    /// Words that it passed over, where the dice could be any game's. It is no reading if a game has one for its own.
    pub unvouched: Vec<Token>,
    /// Whether another is clearly likelier.
    pub is_unlikely: bool,
}

/// The tokens of notation that the program names itself.
pub fn notation(text: &str) -> Vec<Token> {
    within_limits(text).expect("it is notation")
}

/// The same, for notation with a player's numbers in it, which may be too long for a line.
pub fn within_limits(text: &str) -> Option<Vec<Token>> {
    let mut tokens = lex(text).ok()?.tokens;
    tokens.iter_mut().for_each(|token| token.span = Span::default());
    Some(tokens)
}

pub fn number(number: i64) -> Token {
    Token::new(Kind::Number(number), &number.to_string(), Span::default())
}

/// `pieces` with nothing between them.
pub fn glued(pieces: &[Vec<Token>]) -> Vec<Token> {
    joined(pieces, true)
}

/// `pieces` with a space between them.
pub fn spaced(pieces: &[Vec<Token>]) -> Vec<Token> {
    joined(pieces, false)
}

fn joined(pieces: &[Vec<Token>], is_glued: bool) -> Vec<Token> {
    let mut tokens: Vec<Token> = Vec::new();
    for piece in pieces.iter().filter(|piece| !piece.is_empty()) {
        let start = tokens.len();
        tokens.extend_from_slice(piece);
        tokens[start].glued = is_glued && start > 0;
    }
    tokens
}

pub fn ends_in(tokens: &[Token], symbols: &[&str]) -> bool {
    tokens.last().is_some_and(|last| last.is_any(symbols))
}

/// `wrapper` with `roll` in place of its `@`.
pub fn wrapped(wrapper: &[Token], roll: &[Token]) -> Vec<Token> {
    let pieces = wrapper.split(|token| token.kind == Kind::Mark).map(<[Token]>::to_vec);
    glued(&pieces.collect::<Vec<_>>().into_iter().flat_map(|piece| [roll.to_vec(), piece]).skip(1).collect::<Vec<_>>())
}

/// The tokens without `[[ ]]` around them, and with keywords apart.
pub fn prepared(mut tokens: &[Token]) -> Vec<Token> {
    let opening = tokens.iter().take_while(|token| token.is("/") || token.is("!") || token.is(".")).count();
    tokens = &tokens[opening..];
    if let [first, second, inside @ .., last_but_one, last] = tokens
        && [first, second].iter().all(|it| it.is("["))
        && [last_but_one, last].iter().all(|it| it.is("]"))
    {
        tokens = inside;
    }
    let mut prepared: Vec<Token> = Vec::new();
    for token in tokens {
        match &prepared[..] {
            [.., before] if token.glued && before.kind != Kind::Word && !before.is("[") && !before.is("(") => {
                prepared.extend(split_run(token))
            }
            [.., versus] if versus.is("vs") && token.is(".") => {}
            _ if token.is("plus") || token.is("add") || token.is("adding") => {
                prepared.push(Token::new(Kind::Symbol, "+", token.span))
            }
            _ if token.is("sixes") => {
                prepared.extend([Token::new(Kind::Number(6), "6", token.span), Token::new(Kind::Word, "s", token.span)])
            }
            _ => prepared.push(token.clone()),
        }
    }
    prepared
}
