//! What an idiom means, lexed once. A meaning is clauses split by `;`, in which `$1` and `$2` stand for what filled the
//! idiom's slots. `read/lattice/idioms.rs` lists the verbs that a clause can open with.

use super::span::Span;
use super::token::{Kind, Token, lex};

/// A slot is lexed as its own number above this one.
const SLOTS: i64 = 999_999_999_000;

/// The tokens of a clause.
pub type Clause = Vec<Token>;

#[derive(Debug, Clone)]
pub struct Template(Vec<Clause>);

impl Template {
    pub fn of(text: &str) -> Self {
        let numbered =
            (1..10).fold(text.to_owned(), |text, slot| text.replace(&format!("${slot}"), &(SLOTS + slot).to_string()));
        let clauses = numbered.split(';').map(|clause| lex(clause).expect("an idiom's meaning lexes").tokens);
        Self(clauses.filter(|clause| !clause.is_empty()).collect())
    }

    /// The clauses with the tokens of `slots` in them. The others stand at `span`.
    pub fn filled(&self, slots: &[Vec<Token>], span: Span) -> Vec<Clause> {
        let fill = |clause: &Clause| {
            let mut filled = Vec::new();
            for token in clause {
                let start = filled.len();
                match token.kind {
                    Kind::Number(slot) if slot > SLOTS => filled.extend_from_slice(&slots[(slot - SLOTS - 1) as usize]),
                    _ => filled.push(token.clone()),
                }
                filled[start].glued = token.glued;
            }
            filled.iter_mut().for_each(|token| token.span = span);
            filled
        };
        self.0.iter().map(fill).collect()
    }
}
