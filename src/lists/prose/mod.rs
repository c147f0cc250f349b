//! Reads the text of an ability into typed effects.
//!
//! ```text
//! While this model is leading a unit, each time a model in that unit makes a melee attack, add 1 to the Hit roll.
//! └ a condition ───────────────────┘  └ the attacks: whose, with what and on whom ──────┘  └ a change ─────────┘
//! ```
//!
//! Every clause of a sentence is accounted for. A condition that is not known makes its effects a switch. A clause that
//! touches dice and is not known has the sentence declined, and the ability is then named as not counted.

mod attacks;
mod changes;
mod conditions;
mod cursor;
mod effects;
mod layout;
mod mortals;
mod parties;
mod reader;
mod signs;
mod summary;
#[cfg(test)]
mod tests;

use self::cursor::Cursor;
pub use self::effects::Holder;
use self::layout::{Passage, Sentence};
use self::reader::Reader;
pub use self::signs::PERMISSIONS;
pub use self::summary::summary;
use crate::units::ability::{Ability, Condition, Effect, Grant};

/// No ability has more; what lies beyond is declined.
const MOST_TEXT_BYTES: usize = 6_000;
const MOST_SENTENCE_WORDS: usize = 150;
/// A line may say this of a unit even if it changes no dice.
const DAMAGED: &str = "Damaged";

/// The ability called `title`, and each of its modes. One that touches no dice is left out.
pub fn abilities(title: &str, text: &str, holder: &mut Holder) -> Vec<Ability<String>> {
    let text = &text[..text.floor_char_boundary(MOST_TEXT_BYTES)];
    let title = bare_name(title);
    let passages = layout::passages(&title, text);
    if title == DAMAGED && !text.to_lowercase().contains(" hit") && !text.to_lowercase().contains("attacks") {
        return vec![Ability::new(DAMAGED, Vec::new())];
    }
    if !passages.iter().flat_map(|passage| &passage.sentences).any(|rest| signs::touches_dice(Cursor { rest })) {
        return Vec::new();
    }
    let (mut opening, mut abilities) = (Reader::default(), Vec::new());
    for Passage { heading, sentences } in &passages {
        let mut reader = opening.clone();
        let declined: Vec<&Sentence> = sentences
            .iter()
            .filter(|sentence| sentence.len() > MOST_SENTENCE_WORDS || !reader.read(sentence))
            .collect();
        let has_enemy = sentences.iter().any(|rest| Cursor { rest }.has("enemy|attack|attacks|target|attacking"));
        let rules = std::mem::take(&mut reader.rules);
        let (name, mode_of) =
            if heading.is_empty() { (title.clone(), String::new()) } else { (bare_name(heading), title.clone()) };
        let mut options: Vec<&Option<String>> = vec![&None];
        for rule in &rules {
            options.extend((!options.contains(&&rule.option)).then_some(&rule.option));
        }
        for option in options {
            let mut effects = holder.effects(&rules, option);
            let mut ability = Ability { mode_of: mode_of.clone(), ..Ability::new(&name, Vec::new()) };
            match option {
                Some(option) => (ability.name, ability.mode_of) = (format!("{name} ({option})"), title.clone()),
                None => effects.extend(declined.iter().flat_map(|sentence| uncounted(sentence, has_enemy, holder))),
            }
            effects.dedup();
            abilities.extend((!effects.is_empty()).then_some(Ability { effects, ..ability }));
        }
        if heading.is_empty() {
            (opening, opening.is_gated) = (reader, true);
        }
    }
    abilities
}

/// Without such a tag as `(Aura)`, the number of a list, or the wounds of `Damaged: 1-4 wounds remaining`.
fn bare_name(title: &str) -> String {
    let name = title.split(['(', '[']).next().unwrap_or(title);
    let name = name
        .split_once(':')
        .map_or(name, |(before, after)| if after.contains(char::is_numeric) { before } else { name });
    let name = name.trim_start_matches(|c: char| !c.is_alphabetic()).trim_end();
    if name.is_empty() { title.to_owned() } else { name.to_owned() }
}

/// Stands for a sentence that was declined, in each role and phase in which it could matter.
fn uncounted(sentence: &Sentence, has_enemy: bool, holder: &Holder) -> Vec<Effect<String>> {
    let words = Cursor { rest: sentence };
    // Mortal wounds that befall the owner's own side are no part of an attack.
    if !signs::touches_dice(words) || (words.has("mortal") && !has_enemy) {
        return Vec::new();
    }
    let phase = match (words.has("melee|fight"), words.has("ranged|shoot|shooting")) {
        (true, false) => Some(Condition::Melee),
        (false, true) => Some(Condition::Ranged),
        _ => None,
    };
    let effect = |side| Effect {
        side,
        grant: Grant::Uncounted,
        covers: holder.widest(),
        when: Vec::from_iter(phase.clone()),
        yields_to: None,
    };
    signs::roles(words).into_iter().map(effect).collect()
}
