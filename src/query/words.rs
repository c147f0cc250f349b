//! A lineup as its game's items.

use super::element::Section;
use super::lineup::Lineup;
use crate::line::{AttackWords, Grammar, Item, Refusal, Vocabulary, Words};

impl Lineup {
    pub fn words<A: Clone, T: Clone, G: Clone>(&self, grammar: &Grammar<A, T, G>) -> Result<Words<A, T, G>, Refusal> {
        let (count, mut attacks) = (&mut 0, Vec::new());
        for attack in &self.attacks {
            let (repeat, is_joined, name) = (attack.repeat, attack.is_joined, attack.name.clone());
            let items = items(Some(&attack.section), &grammar.attack, count)?;
            attacks.push(AttackWords { repeat, is_joined, name, span: attack.section.span, items });
        }
        Ok(Words {
            edition: self.edition,
            attacks,
            target: items(self.target.as_ref(), &grammar.target, count)?,
            goal: items(self.goal.as_ref(), &grammar.goal, count)?,
            has_points: self.costs.points.is_some(),
            has_added_points: self.costs.added > 0,
        })
    }
}

/// `count` is that of the line's words so far.
fn items<M: Clone>(
    section: Option<&Section>,
    table: &Vocabulary<M>,
    count: &mut usize,
) -> Result<Vec<Item<M>>, Refusal> {
    let Some(section) = section else { return Ok(Vec::new()) };
    let items: Vec<Item<M>> =
        section.words().zip(*count..).map(|(word, place)| table.item(word.clone(), place)).collect();
    *count += items.len();
    if items.is_empty() { Err(table.lexicon.lacks_words(section.span)) } else { Ok(items) }
}
