//! Fits a yes-or-no decision of best play with the one condition that predicts it best.
//!
//! Say that best play boosts with 1 or 3 focus left, and does not with 2. No threshold on the focus gets all three
//! right, but "the focus is odd" does, so that is the condition. A game lists the *clues* that a player can see, and
//! every threshold of each is tried.

use std::collections::BTreeMap;

use crate::exact::{Fraction, fraction};

/// A test of a clue's value.
#[derive(Debug, Clone, Copy)]
pub enum Threshold {
    AtLeast(u32),
    AtMost(u32),
    Is(u32),
}

/// Something that a player can see in a state `S`.
pub trait Clue<S>: Copy {
    fn value(self, seen: &S) -> u32;

    /// Whether its values are amounts, and not names.
    fn is_ordered(self) -> bool;
}

pub struct Tendency<G> {
    /// How often the answer is yes, of the times that the question comes up.
    pub share: Fraction,
    /// When to say yes, and how often best play agrees. `None` if no clue beats a constant answer.
    pub condition: Option<(G, Threshold, Fraction)>,
}

/// The weight of no and of yes.
type Votes = [u128; 2];

/// `answers` has what is seen at each decision, its answer and its weight. Of clues that predict equally well, the
/// earliest wins. `None` if the question never comes up.
pub fn fit<S, G: Clue<S>>(answers: &[(S, bool, u128)], clues: &[G]) -> Option<Tendency<G>> {
    let mut all = Votes::default();
    for (_, yes, weight) in answers {
        all[usize::from(*yes)] += weight;
    }
    let (mut most_right, mut best) = (all[0].max(all[1]), None);
    for &clue in clues.iter().filter(|_| !all.contains(&0)) {
        let mut votes = BTreeMap::<u32, Votes>::new();
        for (seen, yes, weight) in answers {
            votes.entry(clue.value(seen)).or_default()[usize::from(*yes)] += weight;
        }
        for (test, [no, yes]) in tests(votes, all, clue.is_ordered()) {
            let right = yes + all[0] - no;
            if right > most_right {
                (most_right, best) = (right, Some((clue, test)));
            }
        }
    }
    let share_of = |weight: u128| fraction(weight, &(all[0] + all[1]).into());
    (!answers.is_empty()).then(|| Tendency {
        share: share_of(all[1]),
        condition: best.map(|(clue, test)| (clue, test, share_of(most_right))),
    })
}

/// Each test of a clue, with the votes of the decisions that pass it.
fn tests(votes: BTreeMap<u32, Votes>, all: Votes, is_ordered: bool) -> Vec<(Threshold, Votes)> {
    if !is_ordered {
        return votes.into_iter().map(|(value, votes)| (Threshold::Is(value), votes)).collect();
    }
    let (mut tests, mut below) = (Vec::new(), Votes::default());
    for (value, [no, yes]) in votes {
        tests.push((Threshold::AtLeast(value), [all[0] - below[0], all[1] - below[1]]));
        below = [no + below[0], yes + below[1]];
        tests.push((Threshold::AtMost(value), below));
    }
    tests
}
