//! A game's tables of words. Each word is defined once, for the reader, the help and the manual.

use super::diagnosis::explain;
use super::idiom::Idiom;
use super::item::Item;
use super::lexicon::{Entry, Lexicon, Lexicons, Traits, WordPairs};
use super::pattern::{Pattern, Terms};
use super::refusal::Refusal;
use super::span::Span;
use super::token::Token;
use super::word::{Reach, Word};

/// One word of a table.
pub struct Row<M> {
    pub meaning: M,
    spellings: String,
    help: String,
    joiner: Option<&'static str>,
}

/// `pattern.rs` describes `spellings`. A word with no `help` is read but not listed.
pub fn word<M>(meaning: M, spellings: impl Into<String>, help: impl Into<String>) -> Row<M> {
    Row { meaning, spellings: spellings.into(), help: help.into(), joiner: None }
}

/// The words of a table whose rows are a meaning, its spellings and its help.
pub fn rows<M: Copy>(table: &[(M, &str, &str)]) -> impl Iterator<Item = Row<M>> {
    table.iter().map(|&(meaning, spellings, help)| word(meaning, spellings, help))
}

impl<M> Row<M> {
    /// For a table that has words of other kinds too.
    pub fn within<N>(self, meaning: impl Fn(M) -> N) -> Row<N> {
        Row { meaning: meaning(self.meaning), spellings: self.spellings, help: self.help, joiner: self.joiner }
    }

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
    meanings: Vec<M>,
    /// What a word of the other side's table means here, in a fight.
    borrowed: Option<M>,
}

impl<M: Clone> Vocabulary<M> {
    pub fn new(title: &'static str, terms: Vec<Terms>, rows: impl IntoIterator<Item = Row<M>>) -> Self {
        let (mut meanings, mut compiled) = (Vec::new(), Vec::new());
        for Row { meaning, spellings, help, joiner } in rows {
            let patterns = Pattern::all(&spellings, &terms);
            let example = patterns.iter().find_map(Pattern::example);
            let entry = Entry { example: example.expect("one of a word's spellings has a sample in each slot"), help };
            compiled.push((
                entry,
                Traits { is_key: false, is_name: false, is_face: false, reach: Reach::Unit, joiner },
                patterns,
            ));
            meanings.push(meaning);
        }
        Self { lexicon: Lexicon::new(title, terms, compiled), meanings, borrowed: None }
    }

    /// The words after `for`.
    pub fn of_goals(rows: impl IntoIterator<Item = Row<M>>) -> Self {
        Self::new("Goals, after `for`", Vec::new(), rows)
    }

    /// Lets `separators` stand between words, as commas do.
    pub fn separated_by(mut self, separators: &'static [&'static str]) -> Self {
        self.lexicon.further_separators = separators;
        self
    }

    pub fn with_idioms(mut self, idioms: fn() -> Vec<Idiom>) -> Self {
        self.lexicon.idioms = idioms;
        self
    }

    /// For an attack's words: those that may begin a name, as in `heavy bolter`.
    pub fn with_name_words(mut self, words: &'static [&'static str]) -> Self {
        self.lexicon.name_words = words;
        self
    }

    /// For an attack's words: see [`Lexicon::causes`] and [`Lexicon::effects`].
    pub fn with_restatements(mut self, causes: WordPairs, effects: WordPairs) -> Self {
        (self.lexicon.causes, self.lexicon.effects) = (causes, effects);
        self
    }

    /// For an attack's words: see [`Lexicon::is_effect`].
    pub fn with_effects(mut self, is_effect: fn(&Word, &Word) -> bool) -> Self {
        self.lexicon.is_effect = is_effect;
        self
    }

    /// For an attack's words: `spell_out` is given all the tokens of a line, and the place of its edition.
    pub fn with_shorthand(mut self, spell_out: fn(&[Token], usize) -> Vec<Token>) -> Self {
        self.lexicon.shorthand = spell_out;
        self
    }

    /// The same, for what only players' idiom has.
    pub fn with_loose_shorthand(mut self, spell_out: fn(&[Token]) -> Vec<Token>) -> Self {
        self.lexicon.loose_shorthand = spell_out;
        self
    }

    /// `spelling` gives the canonical spelling of a word, where that is not its first.
    pub fn respelled_by(mut self, spelling: fn(&Word) -> Option<String>) -> Self {
        self.lexicon.respelled = spelling;
        self
    }

    fn with_traits(mut self, set: impl Fn(&M, &mut Traits)) -> Self {
        self.meanings.iter().zip(&mut self.lexicon.traits).for_each(|(meaning, traits)| set(meaning, traits));
        self
    }

    /// Says which words make a weapon or a profile of its own, such as a number of attacks.
    pub fn with_key_words(self, is_key: fn(&M) -> bool) -> Self {
        self.with_traits(|meaning, traits| traits.is_key = is_key(meaning))
    }

    /// Says which words are the names of ships or pilots.
    pub fn with_names(self, is_name: fn(&M) -> bool) -> Self {
        self.with_traits(|meaning, traits| traits.is_name = is_name(meaning))
    }

    /// Says which words are dice as they fell, if a word between two of them would be read as another.
    pub fn with_faces(self, is_face: fn(&M) -> bool) -> Self {
        self.with_traits(|meaning, traits| traits.is_face = is_face(meaning))
    }

    /// For a target that can have several profiles.
    pub fn reaching(self, reach: fn(&M) -> Reach) -> Self {
        self.with_traits(|meaning, traits| traits.reach = reach(meaning))
    }

    /// For each side's table in a game whose `tables` make fights. The other side's words all mean `borrowed` here.
    pub fn in_fights(mut self, tables: fn() -> Lexicons, borrowed: M) -> Self {
        (self.lexicon.in_fights, self.borrowed) = (Some(tables), Some(borrowed));
        self
    }

    /// `word` is one of this table's, or in a fight of the other side's.
    pub fn meaning(&self, word: &Word) -> &M {
        if !word.is_of(&self.lexicon) {
            return self.borrowed.as_ref().expect("only a table that is in fights meets another's words");
        }
        &self.meanings[word.entry]
    }

    /// The same, for a word that may be of another table.
    pub fn meaning_if_own(&self, word: &Word) -> Option<&M> {
        word.is_of(&self.lexicon).then(|| self.meaning(word))
    }

    pub fn item(&self, word: Word, place: usize) -> Item<M> {
        Item { meaning: self.meaning(&word).clone(), spelled: word.to_string(), word, place }
    }

    /// For a table that is read apart from any lattice, as the goals of plain dice are. `span` is that of the tokens.
    pub fn read(&'static self, tokens: &[Token], span: Span) -> Result<Vec<Item<M>>, Refusal> {
        let words = self.lexicon.words(tokens).map_err(|starts| explain(&self.lexicon, tokens, &starts, &[]))?;
        if words.is_empty() {
            return Err(self.lexicon.lacks_words(span));
        }
        Ok(words.into_iter().zip(0..).map(|(word, place)| self.item(word, place)).collect())
    }

    /// Makes `item` a word like `example`, with its own number.
    pub fn turn(&'static self, item: &mut Item<M>, example: &str) {
        *item = self.item(item.becoming(&self.lexicon.example(example)), item.place);
    }
}

/// A game's words for attacks, targets and goals.
pub struct Grammar<A, T, G> {
    pub attack: Vocabulary<A>,
    pub target: Vocabulary<T>,
    pub goal: Vocabulary<G>,
}

impl<A, T, G> Grammar<A, T, G> {
    pub fn lexicons(&'static self) -> Lexicons {
        [&self.attack.lexicon, &self.target.lexicon, &self.goal.lexicon]
    }
}
