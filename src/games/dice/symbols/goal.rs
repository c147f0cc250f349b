//! Goals about symbols: `2+ skull and no shield`.

use std::sync::LazyLock;

use super::names::{Symbol, Symbols};
use crate::line::{
    Cause, Comparison, Formula, Kind, Refusal, Relation, Span, Token, Vocabulary, either, nearest, quote, word,
};
use crate::query::Section;

const MAX_GOALS: usize = 8;

/// What may stand beside a symbol's name, with the relation that its number has if it gives none.
static AMOUNTS: LazyLock<Vocabulary<Relation>> = LazyLock::new(|| {
    let words = [word(Relation::AtLeast, "{cmp=2+}; {n}", ""), word(Relation::Exactly, "no", "")];
    Vocabulary::new("Amounts of a symbol", Vec::new(), words)
});

/// Each part is a symbol, and what its tally should be.
pub type SymbolGoal = Formula<(Symbol, Comparison)>;

pub fn read(goal: &Section, symbols: &Symbols) -> Result<SymbolGoal, Refusal> {
    let formula = Formula::read(&goal.notation(), &|tokens| match tokens {
        [] => Err(Cause::Unreadable.at(goal.span, "This part of the line is empty.", example(symbols))),
        _ => Ok(vec![wanted(tokens, symbols)?]),
    })?;
    if formula.parts().len() > MAX_GOALS {
        return Err(Cause::PastLimit.at(
            goal.span,
            format!("A line has at most {MAX_GOALS} goals."),
            "Leave some out.",
        ));
    }
    Ok(formula)
}

/// One goal, from tokens of which there is at least one. Its name may come last, first or not at all.
fn wanted(tokens: &[Token], symbols: &Symbols) -> Result<(Symbol, Comparison), Refusal> {
    let span = tokens[0].span.to(tokens[tokens.len() - 1].span);
    let name_last = (0..tokens.len()).map(|at| (&tokens[at..], &tokens[..at]));
    let name_first = (1..tokens.len()).rev().map(|at| tokens.split_at(at));
    let named = name_last.chain(name_first).find_map(|(name, amount)| Some((symbols.find(name)?, amount)));
    let test = match named {
        Some((_, [])) => Some(Comparison::new(Relation::AtLeast, 1)),
        Some((_, amount)) => test(amount),
        None => test(tokens),
    };
    match (named, test, tokens.iter().rfind(|token| token.kind == Kind::Word)) {
        (Some((symbol, _)), Some(test), _) => Ok((symbol, test)),
        (None, Some(test), _) => Ok((symbols.default_measure(span)?, test)),
        (None, None, Some(unknown)) => {
            let names = || symbols.all().map(|symbol| symbols.name(symbol));
            let fix = match nearest(&unknown.text, names()) {
                Some(near) => format!("Did you mean {}?", quote(near)),
                None => format!("Ask for {}.", either(names())),
            };
            Err(Cause::Unreadable.at(unknown.span, format!("No face shows {}.", quote(&unknown.text)), fix))
        }
        _ => Err(Cause::Unreadable.at(span, "I cannot read this goal.", example(symbols))),
    }
}

fn test(amount: &[Token]) -> Option<Comparison> {
    let [item] = &AMOUNTS.read(amount, Span::default()).ok()?[..] else { return None };
    Some(item.comparison().unwrap_or_else(|| Comparison::new(item.meaning, item.numbers().next().unwrap_or(0))))
}

fn example(symbols: &Symbols) -> String {
    let name = symbols.all().next().map_or("hit", |symbol| symbols.name(symbol));
    format!("Write a goal such as `2+ {name}` or `no {name}`, and join several with `and` or `or`.")
}
