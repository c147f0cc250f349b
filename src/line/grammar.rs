//! A game's tables of words. Each word is defined once, for the parser, the help and the manual.

use std::ops::RangeInclusive;

use super::pattern::{Argument, Pattern, Slot, Value};
use super::{
    Cause, Comparison, Entry, Kind, Lexicon, Quantity, Refusal, Section, Shape, Span, Term, Terms, Token, quote,
};

pub struct Word<M> {
    meaning: M,
    spellings: String,
    help: String,
}

/// `pattern.rs` describes `spellings`. A word with no `help` is read but not listed.
pub fn word<M>(meaning: M, spellings: impl Into<String>, help: impl Into<String>) -> Word<M> {
    Word { meaning, spellings: spellings.into(), help: help.into() }
}

/// The words of one part of a line, with what they mean to their game.
pub struct Vocabulary<M> {
    pub lexicon: Lexicon,
    meanings: Vec<M>,
}

impl<M: Clone> Vocabulary<M> {
    pub fn new(title: &'static str, terms: Vec<Terms>, words: impl IntoIterator<Item = Word<M>>) -> Self {
        let (mut meanings, mut entries, mut patterns) = (Vec::new(), Vec::new(), Vec::new());
        for word in words {
            let spellings = Pattern::all(&word.spellings, &terms);
            let example = spellings.iter().find_map(Pattern::example);
            entries.push(Entry {
                example: example.expect("one of a word's spellings has a sample in each slot"),
                help: word.help,
            });
            meanings.push(word.meaning);
            patterns.push(spellings);
        }
        let lexicon =
            Lexicon { title, terms, entries, patterns, further_separators: &[], spellings: Default::default() };
        Self { lexicon, meanings }
    }

    /// Lets `separators` stand between items, as commas do.
    pub fn separated_by(mut self, separators: &'static [&'static str]) -> Self {
        self.lexicon.further_separators = separators;
        self
    }

    pub fn read(&self, section: &Section, elsewhere: &[(&Lexicon, &str)]) -> Result<Vec<Item<M>>, Refusal> {
        let visible = section.tokens.iter().filter(|token| !matches!(token.kind, Kind::Enter | Kind::Leave));
        let tokens: Vec<Token> = visible.cloned().collect();
        let found = self.lexicon.read(&tokens, elsewhere)?;
        if found.is_empty() {
            let example = self.lexicon.entries().next().map_or("", |entry| &entry.example);
            let fix = format!("Write something such as {}.", quote(example));
            return Err(Cause::Unreadable.at(section.span, "This part of the line is empty.", fix));
        }
        let items = found.into_iter().map(|found| Item {
            meaning: self.meanings[found.entry].clone(),
            span: found.span,
            spelled: found.spelled,
            arguments: found.arguments,
        });
        Ok(items.collect())
    }
}

/// One word of a line, with the values in its slots.
#[derive(Debug, Clone)]
pub struct Item<M> {
    pub meaning: M,
    pub span: Span,
    /// Its canonical spelling.
    pub spelled: String,
    arguments: Vec<Argument>,
}

impl<M> Item<M> {
    fn values(&self) -> impl Iterator<Item = (Slot, &Value)> {
        self.arguments.iter().flat_map(|argument| argument.values.iter().map(|value| (argument.slot, value)))
    }

    /// The same typed word, as another vocabulary means it.
    pub fn meaning_instead<N>(&self, meaning: N) -> Item<N> {
        Item { meaning, span: self.span, spelled: self.spelled.clone(), arguments: self.arguments.clone() }
    }

    pub fn numbers(&self) -> impl Iterator<Item = i64> {
        self.values().filter_map(|(_, value)| match value {
            Value::Number(number) => Some(*number),
            _ => None,
        })
    }

    /// The item's first number, or 1 if it has none; refused outside `allowed`.
    pub fn count(&self, allowed: RangeInclusive<u32>) -> Result<u32, Refusal> {
        self.within(self.numbers().next().unwrap_or(1), allowed)
    }

    /// `number`, which is one of this item's; refused outside `allowed`.
    pub fn within<N>(&self, number: i64, allowed: RangeInclusive<N>) -> Result<N, Refusal>
    where
        N: TryFrom<i64> + PartialOrd + std::fmt::Display,
    {
        N::try_from(number).ok().filter(|number| allowed.contains(number)).ok_or_else(|| {
            let fix = format!("Use a number from {} to {}.", allowed.start(), allowed.end());
            self.refuse(Cause::PastLimit, "is out of range.", fix)
        })
    }

    pub fn comparison(&self) -> Option<Comparison> {
        self.values().find_map(|(_, value)| match value {
            Value::Comparison(comparison) => Some(*comparison),
            _ => None,
        })
    }

    pub fn quantity(&self) -> Option<Quantity> {
        self.values().find_map(|(_, value)| match value {
            Value::Quantity(quantity) => Some(*quantity),
            _ => None,
        })
    }

    pub fn terms<T: Term>(&self) -> impl Iterator<Item = T> {
        self.values().filter_map(|found| match found {
            (Slot::Term(slot), Value::Term(index)) if slot == T::SLOT => Some(T::ALL[*index].0),
            _ => None,
        })
    }

    /// The terms of each list slot that takes them, in the order written.
    pub fn term_lists<T: Term>(&self) -> Vec<Vec<T>> {
        let lists = self.arguments.iter().filter(|argument| argument.slot == Slot::Term(T::SLOT));
        let term = |value: &Value| if let Value::Term(index) = value { Some(T::ALL[*index].0) } else { None };
        lists.map(|argument| argument.values.iter().filter_map(term).collect()).collect()
    }

    pub fn term<T: Term>(&self) -> Option<T> {
        self.terms().next()
    }

    /// A refusal that points at this item and opens with it: "`trc` {problem}".
    pub fn refuse(&self, cause: Cause, problem: impl AsRef<str>, fix: impl Into<String>) -> Refusal {
        cause.at(self.span, format!("{} {}", quote(&self.spelled), problem.as_ref()), fix)
    }
}

/// Something that a line may state only once.
pub struct Once<T>(Option<(T, String)>);

impl<T: Copy> Once<T> {
    pub fn new() -> Self {
        Self(None)
    }

    pub fn set<M>(&mut self, value: T, item: &Item<M>) -> Result<(), Refusal> {
        match self.0.replace((value, item.spelled.clone())) {
            Some((_, first)) => {
                Err(item.refuse(Cause::Ambiguous, format!("follows {}.", quote(first)), "Keep one of them."))
            }
            None => Ok(()),
        }
    }

    pub fn get(&self) -> Option<T> {
        self.0.as_ref().map(|(value, _)| *value)
    }
}

/// A game's words for attacks, targets and goals.
pub struct Grammar<A, T, G> {
    pub attack: Vocabulary<A>,
    pub target: Vocabulary<T>,
    pub goal: Vocabulary<G>,
}

pub struct ParsedAttack<A> {
    pub repeat: u32,
    pub span: Span,
    pub items: Vec<Item<A>>,
}

/// A line as items. There may be no attack, since a preset can be a target alone.
pub struct Parsed<A, T, G> {
    pub attacks: Vec<ParsedAttack<A>>,
    pub target: Vec<Item<T>>,
    pub goal: Vec<Item<G>>,
}

impl<A: Clone, T: Clone, G: Clone> Grammar<A, T, G> {
    pub fn lexicons(&self) -> Vec<&Lexicon> {
        vec![&self.attack.lexicon, &self.target.lexicon, &self.goal.lexicon]
    }

    pub fn read(&self, shape: &Shape) -> Result<Parsed<A, T, G>, Refusal> {
        let attack = (&self.attack.lexicon, "It describes the attack: put it before `vs` and `for`.");
        let target = (&self.target.lexicon, "It describes the target: put it after `vs`.");
        let goal = (&self.goal.lexicon, "It is a goal: put it after `for`.");
        let attacks = shape.attacks.iter().map(|each| {
            Ok(ParsedAttack {
                repeat: each.repeat,
                span: each.words.span,
                items: self.attack.read(&each.words, &[target, goal])?,
            })
        });
        Ok(Parsed {
            attacks: attacks.collect::<Result<_, Refusal>>()?,
            target: shape.target.as_ref().map_or(Ok(Vec::new()), |words| self.target.read(words, &[attack, goal]))?,
            goal: shape.goal.as_ref().map_or(Ok(Vec::new()), |words| self.goal.read(words, &[target, attack]))?,
        })
    }
}

impl<A, T, G> Parsed<A, T, G> {
    /// The canonical spelling, without the game.
    pub fn spelled(&self) -> String {
        fn join<M>(items: &[Item<M>], separator: &str) -> String {
            items.iter().map(|item| item.spelled.as_str()).collect::<Vec<_>>().join(separator)
        }
        let attacks = self.attacks.iter().map(|attack| (attack.repeat, join(&attack.items, ", ")));
        spell_line(attacks, &join(&self.target, ", "), &join(&self.goal, " and "))
    }
}

/// Joins the parts of a line; an empty target or goal is left out.
pub fn spell_line(attacks: impl Iterator<Item = (u32, String)>, target: &str, goal: &str) -> String {
    let repeated = attacks.map(|(repeat, words)| if repeat == 1 { words } else { format!("{repeat}x {words}") });
    let mut line = repeated.collect::<Vec<_>>().join(" then ");
    for (keyword, words) in [(" vs ", target), (" for ", goal)] {
        if !words.is_empty() {
            line.extend([keyword, words]);
        }
    }
    line
}
