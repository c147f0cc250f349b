//! The words that set one query apart from others, for the button that offers it.

use super::Query;
use crate::line::{Part, Span};

/// A game with its edition, a repeat, or one element.
struct Phrase {
    part: Part,
    text: String,
    /// `None` for the game.
    span: Option<Span>,
}

impl Query {
    fn phrases(&self) -> Vec<Phrase> {
        let game = self.dialect.prefix(if self.edition == 0 { usize::MAX } else { self.edition });
        let game =
            (!game.is_empty()).then(|| Phrase { part: Part::Attack, text: game.trim_end().to_owned(), span: None });
        let repeats = self.attacks.iter().flat_map(|attack| &attack.repeats);
        let repeats =
            repeats.map(|times| Phrase { part: Part::Attack, text: format!("{times}x"), span: Some(times.span) });
        let elements = self.sections().flat_map(|(part, section)| {
            section.phrases().map(move |(element, text)| Phrase { part, text, span: Some(element.span()) })
        });
        game.into_iter().chain(repeats).chain(elements).collect()
    }

    /// What it has that one of `rivals` lacks, or else what it lacks itself.
    pub fn apart_from(&self, rivals: &[&Self]) -> Option<String> {
        let (own, rivals) = (self.phrases(), Vec::from_iter(rivals.iter().map(|rival| rival.phrases())));
        let is_in =
            |it: &Phrase, all: &[Phrase]| all.iter().any(|other| (other.part, &other.text) == (it.part, &it.text));
        let added = own.iter().filter(|it| rivals.iter().any(|rival| !is_in(it, rival)));
        phrased(added.map(|it| (it.part, it.text.clone()))).or_else(|| {
            let losses = rivals.iter().map(|rival| Vec::from_iter(rival.iter().filter(|it| !is_in(it, &own))));
            let nearest = losses.filter(|lost| !lost.is_empty()).min_by_key(Vec::len)?;
            without(nearest.into_iter().map(|it| it.text.clone()))
        })
    }

    /// What it has in place of the typed words at `faults`, and what it has that nobody typed.
    pub fn in_place_of(&self, faults: &[Span]) -> Option<String> {
        let is_new = |span: Span| span.is_empty() || faults.iter().any(|fault| fault.overlaps(span));
        phrased(self.phrases().into_iter().filter(|it| it.span.is_some_and(is_new)).map(|it| (it.part, it.text)))
    }
}

/// "2 dice vs 1 shield", unless there is nothing.
pub fn phrased(phrases: impl IntoIterator<Item = (Part, String)>) -> Option<String> {
    let (mut text, mut last) = (String::new(), Part::Attack);
    for (part, phrase) in phrases {
        let joint = if part == last { ", ".to_owned() } else { format!(" {}", part.keyword()) };
        (text, last) = (text + &joint + &phrase, part);
    }
    Some(text.trim_start_matches([',', ' ']).to_owned()).filter(|text| !text.is_empty())
}

/// "without brace", unless there is nothing.
pub fn without(lost: impl IntoIterator<Item = String>) -> Option<String> {
    phrased(lost.into_iter().map(|phrase| (Part::Attack, phrase))).map(|lost| format!("without {lost}"))
}
