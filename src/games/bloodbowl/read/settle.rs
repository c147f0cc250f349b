//! Moves a word to the step that it must be about, as in `rush, foul with 2 assists`.

use crate::games::bloodbowl::data::TestKind;
use crate::games::bloodbowl::words::{TurnWord as Word, Typed};
use crate::line::AttackWords;

/// The rolls that `word` can be about; none if it is not about one kind.
pub(super) fn rolls_for(word: Word) -> &'static [Word] {
    match word {
        Word::DivingTackle => &[Word::Test(TestKind::Dodge)],
        Word::MayScatter | Word::Fumble | Word::Intercept => &[Word::Test(TestKind::Pass)],
        Word::Assists => &[Word::Foul, Word::Strength, Word::Block(1), Word::Block(-1)],
        _ => &[],
    }
}

/// A word stays where it is unless just one step suits it.
pub fn settle(words: &mut Typed) {
    for from in 0..words.attacks.len() {
        for at in (0..words.attacks[from].items.len()).rev() {
            let items = &words.attacks[from].items;
            if let Some(to) = only_step_for(items[at].meaning, &words.attacks)
                && to != from
                && items.len() > 1
            {
                let item = words.attacks[from].items.remove(at);
                words.attacks[to].items.push(item);
            }
        }
    }
    // What an opponent does to a dodge or a pass may be typed after `vs`, where assists are the target's own.
    for item in std::mem::take(&mut words.target) {
        match only_step_for(item.meaning, &words.attacks) {
            Some(to) if item.meaning != Word::Assists => words.attacks[to].items.push(item),
            _ => words.target.push(item),
        }
    }
}

fn only_step_for(word: Word, steps: &[AttackWords<Word>]) -> Option<usize> {
    let rolls = rolls_for(word);
    if rolls.is_empty() {
        return None;
    }
    let mut suited = (0..steps.len()).filter(|&step| steps[step].items.iter().any(|it| rolls.contains(&it.meaning)));
    let first = suited.next();
    if suited.next().is_none() { first } else { None }
}
