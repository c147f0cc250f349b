//! A whole line as items, ready for its game to resolve.

use super::item::Item;
use super::refusal::{Cause, Refusal};
use super::span::Span;

#[derive(Debug, Clone)]
pub struct AttackWords<A> {
    pub repeat: u32,
    /// Whether `plus` joins it to the attack before it, as a weapon of the same unit.
    pub is_joined: bool,
    pub name: Option<String>,
    pub span: Span,
    /// Never empty.
    pub items: Vec<Item<A>>,
}

/// There may be no attack, since a preset can be a target alone.
#[derive(Debug, Clone)]
pub struct Words<A, T, G> {
    /// The place of the line's edition among its game's.
    pub edition: usize,
    pub attacks: Vec<AttackWords<A>>,
    pub target: Vec<Item<T>>,
    pub goal: Vec<Item<G>>,
    /// Whether the line gives its whole cost, and whether it adds to it.
    pub has_points: bool,
    pub has_added_points: bool,
}

impl<A, T, G> Words<A, T, G> {
    /// Where the target stands, or would: at the last attack.
    pub fn target_span(&self) -> Span {
        let own = self.target.iter().map(|item| item.span).reduce(Span::to);
        own.or(self.attacks.last().map(|attack| attack.span)).unwrap_or_default()
    }

    /// Refuses a line that has no attack, or more than `most` with its repeats. `example` is a line that has one.
    pub fn require_attacks(&self, most: u32, example: &str) -> Result<(), Refusal> {
        if self.attacks.is_empty() {
            return Err(Cause::Incomplete.because("There is no attack.", format!("Add one, as in `{example}`.")));
        }
        require_at_most(self.attacks.iter().map(|attack| attack.repeat).sum(), most)
    }

    /// The attacks of each unit.
    pub fn units(&self) -> impl Iterator<Item = &[AttackWords<A>]> {
        self.attacks.chunk_by(|_, next| next.is_joined)
    }

    /// Takes away the word of an attack or of the target that is at `place`. Says `false`, and changes nothing, if it
    /// is all that its attack has.
    pub fn remove(&mut self, place: usize) -> bool {
        if self.attacks.iter().any(|attack| matches!(&attack.items[..], [only] if only.place == place)) {
            return false;
        }
        for attack in &mut self.attacks {
            attack.items.retain(|item| item.place != place);
        }
        self.target.retain(|item| item.place != place);
        true
    }

    /// The spelling of each word that passes its side's test.
    pub fn spellings_of(&self, in_attack: fn(&Item<A>) -> bool, in_target: fn(&Item<T>) -> bool) -> Vec<String> {
        let attacks = self.attacks.iter().flat_map(|attack| &attack.items).filter(|item| in_attack(item));
        let target = self.target.iter().filter(|item| in_target(item));
        attacks.map(|item| item.spelled.clone()).chain(target.map(|item| item.spelled.clone())).collect()
    }

    /// The canonical spelling, without the game.
    pub fn spelled(&self) -> String {
        self.spelled_with(|items| join(items, ", "), &join(&self.target, ", "))
    }

    /// The same, for a game that has its own way to write an attack's `words` and its target.
    pub fn spelled_with(&self, words: impl Fn(&[Item<A>]) -> String, target: &str) -> String {
        let weapon = |attack: &AttackWords<A>| {
            let name = attack.name.as_ref().map(|name| format!(", named \"{name}\"")).unwrap_or_default();
            repeated(attack.repeat, words(&attack.items) + &name)
        };
        let units = self.units().map(|unit| (1, unit.iter().map(weapon).collect::<Vec<_>>().join(" plus ")));
        spell_line(units, target, &join(&self.goal, " and "))
    }
}

/// Refuses a line of more than `most` attacks.
pub fn require_at_most(attacks: u32, most: u32) -> Result<(), Refusal> {
    if attacks > most {
        return Err(Cause::PastLimit.because("The line has too many attacks.", format!("Use at most {most}.")));
    }
    Ok(())
}

fn join<M>(items: &[Item<M>], usual: &str) -> String {
    let mut text = String::new();
    for item in items {
        if !text.is_empty() {
            text += item.joiner().unwrap_or(usual);
        }
        text += &item.spelled;
    }
    text
}

fn repeated(repeat: u32, words: String) -> String {
    if repeat == 1 { words } else { format!("{repeat}x {words}") }
}

/// Joins the parts of a line; an empty target or goal is left out.
pub fn spell_line(attacks: impl Iterator<Item = (u32, String)>, target: &str, goal: &str) -> String {
    let mut line = attacks.map(|(repeat, words)| repeated(repeat, words)).collect::<Vec<_>>().join(" then ");
    for (keyword, words) in [(" vs ", target), (" for ", goal)] {
        if !words.is_empty() {
            line.extend([if line.is_empty() { keyword.trim_start() } else { keyword }, words]);
        }
    }
    line
}
