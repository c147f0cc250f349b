//! A stock unit's words beside typed ones.

use crate::games::game_of;
use crate::line::{Part, Reach, Source, Word};
use crate::query::{Element, Query};

/// Leaves out each word of a stock unit that has a typed one of its kind beside it, or with `is_label` all of that
/// unit's words. Says how many such words there were.
pub fn with_stock_words_settled(query: &mut Query, is_label: bool) -> usize {
    let is_stock = |element: &Element| element.word().is_some_and(|word| word.source == Source::Unit);
    let is_divider = |element: &Element| element.word().is_some_and(|word| word.reach() == Reach::Divider);
    let mut overridden = 0;
    for section in query.attacks.iter_mut().map(|attack| &mut attack.section).chain(&mut query.target) {
        let mut settled = Vec::new();
        for profile in section.elements.split_inclusive(is_divider) {
            let (stock, typed): (Vec<&Element>, Vec<&Element>) = profile.iter().partition(|element| is_stock(element));
            let is_typed = |own: &Word| typed.iter().filter_map(|it| it.word()).any(|word| word.is_like(own));
            let kept: Vec<&Element> = stock.iter().copied().filter(|it| !it.word().is_some_and(is_typed)).collect();
            let loses_any = kept.len() < stock.len();
            overridden += stock.len() - kept.len();
            settled.extend(kept.into_iter().filter(|_| !(is_label && loses_any)).chain(typed).cloned());
        }
        section.elements = settled;
    }
    overridden
}

/// Whether the attack says what it needs to wound, and so has no use for a target's Toughness.
pub fn has_rolls_typed(query: &Query) -> bool {
    let wound = game_of(query.dialect).word(Part::Attack, "wound 4+");
    wound.is_some_and(|wound| query.attacks.iter().flat_map(|it| it.section.words()).any(|word| word.is_like(&wound)))
}
