//! Builds notation out of tokens.

use crate::line::{Kind, Span, Token, lex};

/// The tokens of notation that the program names itself.
pub fn notation(text: &str) -> Vec<Token> {
    let mut tokens = lex(text).expect("it is notation").tokens;
    tokens.iter_mut().for_each(|token| token.span = Span::default());
    tokens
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
