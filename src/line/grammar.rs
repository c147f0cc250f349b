//! A game's tables of words. Each word is defined once, for the parser, the help and the manual.

use super::adjust::adjusted;
use super::diagnosis;
use super::idiom::Idiom;
use super::item::{Item, Origin};
use super::lexicon::{Entry, Lexicon, Unread};
use super::pattern::{Pattern, Terms};
use super::refusal::{Cause, Refusal, quote};
use super::shape::{Section, Shape};
use super::token::{Kind, Token};
use super::words::{AttackWords, Words};

pub struct Word<M> {
    pub meaning: M,
    spellings: String,
    help: String,
    joiner: Option<&'static str>,
}

/// `pattern.rs` describes `spellings`. A word with no `help` is read but not listed.
pub fn word<M>(meaning: M, spellings: impl Into<String>, help: impl Into<String>) -> Word<M> {
    Word { meaning, spellings: spellings.into(), help: help.into(), joiner: None }
}

/// The words of a table whose rows are a meaning, its spellings and its help.
pub fn rows<M: Copy>(table: &[(M, &str, &str)]) -> impl Iterator<Item = Word<M>> {
    table.iter().map(|&(meaning, spellings, help)| word(meaning, spellings, help))
}

impl<M> Word<M> {
    /// For a word that the other side's table lists.
    pub fn unlisted(self) -> Self {
        Self { help: String::new(), ..self }
    }

    /// For a word that qualifies the one before it: the canonical line has `joiner` between them.
    pub fn joined_by(self, joiner: &'static str) -> Self {
        Self { joiner: Some(joiner), ..self }
    }
}

/// The words of one part of a line, with what they mean to their game.
pub struct Vocabulary<M> {
    pub lexicon: Lexicon,
    meanings: Vec<(M, Option<&'static str>)>,
}

/// The line's other lexicons, each with the advice for a word that belongs there.
type Elsewhere<'a> = &'a [(&'a Lexicon, &'a str)];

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
            meanings.push((word.meaning, word.joiner));
            patterns.push(spellings);
        }
        Self { lexicon: Lexicon::new(title, terms, entries, patterns), meanings }
    }

    /// The words after `for`.
    pub fn of_goals(words: impl IntoIterator<Item = Word<M>>) -> Self {
        Self::new("Goals, after `for`", Vec::new(), words)
    }

    /// Lets `separators` stand between items, as commas do.
    pub fn separated_by(mut self, separators: &'static [&'static str]) -> Self {
        self.lexicon.further_separators = separators;
        self
    }

    /// Gives it the idioms by which a refused line is reworded.
    pub fn with_idioms(mut self, idioms: fn() -> Vec<Idiom>) -> Self {
        self.lexicon.idioms = idioms;
        self
    }

    /// Says what the names among its idioms are names of.
    pub fn naming(mut self, title: &'static str) -> Self {
        self.lexicon.names_title = title;
        self
    }

    /// For an attack's words: those that may begin a name, as in `heavy bolter`.
    pub fn with_name_words(mut self, words: &'static [&'static str]) -> Self {
        self.lexicon.name_words = words;
        self
    }

    /// For an attack's words: `tidy` is given all the tokens of a line before it is reworded.
    pub fn tidied_by(mut self, tidy: fn(&[Token]) -> Vec<Token>) -> Self {
        self.lexicon.tidy = tidy;
        self
    }

    /// For a game with whole units: the words that stand between weapons, or between profiles.
    pub fn divided_by(mut self, words: &'static [&'static str]) -> Self {
        self.lexicon.dividers = words;
        self
    }

    /// Says which words make a weapon or a profile of its own, such as a number of attacks.
    pub fn with_key_words(mut self, is_key: fn(&M) -> bool) -> Self {
        self.lexicon.key_entries = (0..self.meanings.len()).filter(|&entry| is_key(&self.meanings[entry].0)).collect();
        self
    }

    /// Reads a section that stands alone.
    pub fn read(&self, section: &Section) -> Result<Vec<Item<M>>, Refusal> {
        self.read_among(section, &[], ", ", &mut 0)
    }

    /// `words_read` counts the line's words so far.
    fn read_among(
        &self,
        section: &Section,
        elsewhere: Elsewhere,
        joiner: &'static str,
        words_read: &mut usize,
    ) -> Result<Vec<Item<M>>, Refusal> {
        let visible = section.tokens.iter().filter(|token| !matches!(token.kind, Kind::Enter | Kind::Leave));
        let tokens = adjusted(&self.lexicon, visible.cloned().collect());
        let found = self.lexicon.read(&tokens).map_err(|unread| match unread {
            Unread::Stuck(starts) => diagnosis::explain(&self.lexicon, &tokens, &starts, elsewhere),
            Unread::Ambiguous(refusal) => refusal,
        })?;
        if found.is_empty() {
            let example = self.lexicon.entries().next().map_or("", |entry| &entry.example);
            let fix = format!("Write something such as {}.", quote(example));
            return Err(Cause::Unreadable.at(section.span, "This part of the line is empty.", fix));
        }
        let mut items = Vec::new();
        for found in found {
            let (meaning, own_joiner) = self.meanings[found.entry].clone();
            items.push(Item {
                meaning,
                span: found.span,
                spelled: found.spelled,
                origin: Origin { place: *words_read, depth: found.depth, is_echo: tokens[found.first_token].is_echo },
                joiner: own_joiner.unwrap_or(joiner),
                first_token: found.first_token,
                arguments: found.arguments,
            });
            *words_read += 1;
        }
        Ok(items)
    }
}

/// A game's words for attacks, targets and goals.
pub struct Grammar<A, T, G> {
    pub attack: Vocabulary<A>,
    pub target: Vocabulary<T>,
    pub goal: Vocabulary<G>,
}

impl<A: Clone, T: Clone, G: Clone> Grammar<A, T, G> {
    /// The tables that help lists. Where both sides take the same words, they are listed once.
    pub fn lexicons(&self) -> Vec<&Lexicon> {
        let mut lexicons = vec![&self.attack.lexicon, &self.target.lexicon, &self.goal.lexicon];
        lexicons.dedup_by_key(|lexicon| lexicon.title);
        lexicons
    }

    pub fn read(&self, shape: &Shape) -> Result<Words<A, T, G>, Refusal> {
        let in_attack = (&self.attack.lexicon, "It describes the attack: put it before `vs` and `for`.");
        let in_target = (&self.target.lexicon, "It describes the target: put it after `vs`.");
        let in_goal = (&self.goal.lexicon, "It is a goal: put it after `for`.");
        let mut words = Words {
            edition: shape.edition(),
            attacks: Vec::new(),
            target: Vec::new(),
            goal: Vec::new(),
            has_points: shape.points.is_some(),
            has_added_points: shape.added_points > 0,
        };
        let count = &mut 0;
        for attack in &shape.attacks {
            let items = self.attack.read_among(&attack.words, &[in_target, in_goal], ", ", count)?;
            let (repeat, is_joined, name) = (attack.repeat, attack.is_joined, attack.name.clone());
            words.attacks.push(AttackWords { repeat, is_joined, name, span: attack.words.span, items });
        }
        if let Some(section) = &shape.target {
            words.target = self.target.read_among(section, &[in_attack, in_goal], ", ", count)?;
        }
        if let Some(section) = &shape.goal {
            words.goal = self.goal.read_among(section, &[in_target, in_attack], " and ", count)?;
        }
        Ok(words)
    }
}
