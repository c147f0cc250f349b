//! A number beside a troop type is often its factor, and no modifier: `my blades are +5`.

use crate::games::dba::data::fighter::{BARE, Mark, Troop};
use crate::games::dba::data::{v2, v3};
use crate::games::dba::words::{Aim, GRAMMAR, SideWord};
use crate::line::{Item, Source, Word, Words};
use crate::query::{Element, Query, Section};

/// No modifier but that of a city is so large.
const SURELY_A_FACTOR: i64 = 4;

/// Says what it has assumed.
pub fn rearrange(query: &mut Query) -> Vec<String> {
    let has_goal = query.goal.is_some();
    let mut sides: Vec<&mut Section> =
        query.attacks.iter_mut().map(|it| &mut it.section).chain(&mut query.target).collect();
    let are_types = sides.iter().all(|side| troop_among(side.words()).is_some());
    let all_have_numbers = sides.iter().all(|side| side.words().any(|word| number_in(word) >= Some(2)));
    let mut notes = Vec::new();
    for side in &mut sides {
        name_factor(side, all_have_numbers);
        let is_quick_kill = |it: &mut Element| {
            matches!(
                it.word().map(meaning),
                Some(SideWord::Attackers(Mark::QuickKill) | SideWord::Targets(Mark::QuickKill))
            )
        };
        if are_types && has_goal && side.elements.extract_if(.., is_quick_kill).count() > 0 {
            notes = vec!["Between troop types, the rules say who has a quick kill.".to_owned()];
        }
    }
    notes
}

/// In `blades +5 vs warband +3`, each side only says its own factor again.
pub fn settle(words: &mut Words<SideWord, SideWord, Aim>) {
    let [attack] = &mut words.attacks[..] else { return };
    let restated = |items: &[Item<SideWord>]| {
        let troop = troop_among(items.iter().map(|item| &item.word))?;
        let place = items.iter().position(|item| item.meaning == SideWord::Modifier(1))?;
        let is_given = items.iter().any(|item| item.meaning == SideWord::Factor);
        (!is_given && items[place].source == Source::Typed && is_a_factor_of(troop, items[place].amount()?))
            .then_some(place)
    };
    if let (Some(ours), Some(theirs)) = (restated(&attack.items), restated(&words.target)) {
        GRAMMAR.attack.turn(&mut attack.items[ours], "factor 4");
        GRAMMAR.target.turn(&mut words.target[theirs], "factor 4");
    }
}

fn name_factor(side: &mut Section, all_have_numbers: bool) {
    let Some(troop) = troop_among(side.words()) else { return };
    let is_given = side.words().any(|word| meaning(word) == SideWord::Factor);
    // The number of `2 blades` counts elements.
    let is_count =
        |element: &&mut Element| troop_among(element.word()).is_none() && !element.word().is_some_and(Word::is_signed);
    let mut after_type = side.elements.iter_mut().skip_while(is_count);
    let Some(Element::Word(word)) = after_type.find(|it| it.word().and_then(number_in).is_some()) else { return };
    let Some(number) = number_in(word).filter(|_| !is_given) else { return };
    let is_large = number >= SURELY_A_FACTOR || (all_have_numbers && number >= 2);
    if meaning(word) == SideWord::Number || is_large || (number > 2 && is_a_factor_of(troop, number)) {
        *word = word.becoming(&word.lexicon().example("factor 4"));
    }
}

fn meaning(word: &Word) -> SideWord {
    *if word.is_of(&GRAMMAR.attack.lexicon) { &GRAMMAR.attack } else { &GRAMMAR.target }.meaning(word)
}

/// What a word adds to a die, if it is only a number.
fn number_in(word: &Word) -> Option<i64> {
    matches!(meaning(word), SideWord::Number | SideWord::Factor | SideWord::Modifier(1)).then(|| word.amount())?
}

pub(super) fn troop_among<'a>(words: impl IntoIterator<Item = &'a Word>) -> Option<Troop> {
    words.into_iter().find_map(|word| match meaning(word) {
        SideWord::Element((troop, _)) if !BARE.contains(&troop) => Some(troop),
        _ => None,
    })
}

fn is_a_factor_of(troop: Troop, number: i64) -> bool {
    let mut rows = v2::EDITION.factors.iter().chain(v3::EDITION.factors);
    number > 1 && rows.any(|&(own, foot, mounted)| own == troop && [foot, mounted].contains(&number))
}
