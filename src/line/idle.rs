//! Finds the words of a line that give way to others, or change nothing, by resolving it again without them.
//!
//! In `40k A10 BS3+ S8 AP-4 D2 vs T11 Sv4+ 4++`, the line without `AP-4` resolves to the same save of 4+, so `AP-4` is
//! idle. The line without `4++` does not, so that word is not.

use super::refusal::Refusal;
use super::words::Words;

/// Resolves `words`, after taking out each word of a preset that a typed word overrides.
pub fn resolve_overriding<A, T, G, S>(
    words: &mut Words<A, T, G>,
    resolve: impl Fn(&Words<A, T, G>) -> Result<S, Refusal>,
) -> Result<S, Refusal> {
    loop {
        match resolve(words) {
            Err(refusal) if refusal.overridden.is_some_and(|place| words.remove(place)) => {}
            resolved => return resolved,
        }
    }
}

/// Those of the words at the places in `suspects` that change nothing, alone or all together. `is_same` says whether
/// a shorter line means what `words` does. Of two words that each make the other needless, the later is the idle one.
pub fn idle_places<A: Clone, T: Clone, G: Clone>(
    words: &Words<A, T, G>,
    suspects: &[usize],
    is_same: impl Fn(&Words<A, T, G>) -> bool,
) -> Vec<usize> {
    let without = |words: &Words<A, T, G>, place: usize| {
        let mut shorter = words.clone();
        (shorter.remove(place) && is_same(&shorter)).then_some(shorter)
    };
    let mut idle = Vec::new();
    let mut without_idle: Option<Words<A, T, G>> = None;
    for &place in suspects.iter().rev() {
        let Some(without_this) = without(words, place) else { continue };
        let without_all = match &without_idle {
            None => Some(without_this),
            Some(shortest) => without(shortest, place),
        };
        if without_all.is_some() {
            without_idle = without_all;
            idle.insert(0, place);
        }
    }
    idle
}
