//! Moves a word to the step or the side that it must be about, as in `rush, foul with 2 assists`.

use crate::games::bloodbowl::data::{Skill, TestKind};
use crate::games::bloodbowl::words::{TurnWord as Word, Typed};
use crate::line::{AttackWords, Item, Source};

/// The rolls that `word` can be about; none if it is not about one kind.
pub(super) fn rolls_for(word: Word) -> &'static [Word] {
    match word {
        Word::DivingTackle => &[Word::Test(TestKind::Dodge)],
        Word::MayScatter | Word::Fumble | Word::Intercept => &[Word::Test(TestKind::Pass)],
        Word::Assists => &[Word::Foul, Word::Strength, Word::Block(1), Word::Block(-1)],
        _ => &[],
    }
}

pub fn settle(words: &mut Typed) {
    words.attacks.iter_mut().for_each(give_way_to_typed_roll);
    move_to_steps(words);
    if let [only] = &mut words.attacks[..]
        && only.items.iter().any(|item| matches!(item.meaning, Word::StartAt(_)))
    {
        // Such a roll has no acting player for a skill to be mistaken for.
        let victims = [Skill::IronHardSkin, Skill::Stunty, Skill::ThickSkull, Skill::Regeneration, Skill::Decay];
        move_skills(&victims, &mut only.items, &mut words.target);
        move_skills(&[Skill::MightyBlow, Skill::Claws], &mut words.target, &mut only.items);
    }
}

/// A player by name blocks with their strength, unless the line says what they roll.
fn give_way_to_typed_roll(step: &mut AttackWords<Word>) {
    let is_roll = |word| matches!(word, Word::Test(_) | Word::Block(_) | Word::Foul | Word::Stab | Word::StartAt(_));
    if step.items.iter().any(|item| item.source != Source::Unit && is_roll(item.meaning)) {
        step.items.retain(|item| item.source != Source::Unit || item.meaning != Word::Strength);
    }
}

/// A preset's skills stay, since it says whose they are.
fn move_skills(skills: &[Skill], from: &mut Vec<Item<Word>>, to: &mut Vec<Item<Word>>) {
    for word in skills.iter().map(|&skill| Word::Skill(skill)) {
        if to.iter().all(|item| item.meaning != word) {
            to.extend(from.extract_if(.., |item| item.meaning == word && item.source == Source::Typed));
        }
    }
}

/// A word stays where it is unless just one step suits it.
fn move_to_steps(words: &mut Typed) {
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
