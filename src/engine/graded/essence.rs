//! What a search need not tell apart in a hand, and the rerolls that it need not try.
//!
//! Where a better die never does its owner harm, rerolling a critical can gain nothing, not even time, since passing
//! does as much. Nor can rerolling a normal while a failure could go instead. So a hand comes down to a queue of its
//! worst dice, as long as its rerolls last. The one real dilemma is whether to give up the number that most failures
//! show for one that still more normals show.

use super::dice::{Grade, GradedDice};
use super::hand::{Hand, Pick, Rerolls, Source};

const FAILURE: usize = Grade::Failure as usize;
const NORMAL: usize = Grade::Normal as usize;

/// Which of a side's rerolls are searched.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Search {
    #[default]
    Every,
    /// It loses nothing where a better die never does harm.
    WorstFirst,
    FailuresOnly,
}

impl Search {
    /// The grades that it may reroll.
    fn grades(self) -> usize {
        match self {
            Self::Every => 3,
            Self::WorstFirst => 2,
            Self::FailuresOnly => 1,
        }
    }
}

impl Hand {
    pub fn essence(mut self, dice: &GradedDice, search: Search) -> Self {
        if self.is_worst_first {
            return self;
        } else if search != Search::Every {
            return self.worst_first(dice, search);
        }
        if dice.rerolls_number == 6 {
            // The numbers of one grade differ only in how many dice show them.
            let (failures, successes) = self.numbered.split_at_mut(usize::from(dice.needed - 1));
            let (normals, criticals) = successes.split_at_mut(usize::from(dice.critical - dice.needed));
            for counts in [failures, normals, criticals] {
                counts.sort_unstable_by(|a, b| b.cmp(a));
            }
        }
        for grade in 0..3 {
            self.keep_fresh(grade, self.paid());
        }
        self
    }

    /// How many dice can be rerolled whatever they show.
    fn paid(&self) -> u8 {
        self.rerolls + u8::from(self.has_command_reroll)
    }

    /// Settles all but `most` of a grade's fresh dice.
    fn keep_fresh(&mut self, grade: usize, most: u8) {
        let beyond = self.fresh[grade].saturating_sub(most);
        self.fresh[grade] -= beyond;
        self.settled[grade] += beyond;
    }

    /// Keeps fresh only the worst dice, as many as can be paid for.
    fn keep_worst_fresh(&mut self, search: Search) {
        let mut left = self.paid();
        for grade in 0..3 {
            self.keep_fresh(grade, if grade < search.grades() { left } else { 0 });
            left -= self.fresh[grade];
        }
    }

    fn worst_first(mut self, dice: &GradedDice, search: Search) -> Self {
        let mut commonest = [0; 3];
        for (face, count) in (1..).zip(std::mem::take(&mut self.numbered)) {
            let grade = dice.grade(face) as usize;
            self.fresh[grade] += count;
            commonest[grade] = commonest[grade].max(count);
        }
        let [mut failures, mut normals, _] = commonest;
        let reaches_all = failures > 0 && failures + self.paid() >= self.fresh[FAILURE] + self.fresh[NORMAL];
        if search == Search::FailuresOnly || normals <= failures || reaches_all {
            normals = 0;
        } else if self.fresh[FAILURE] <= self.rerolls {
            failures = 0;
        }
        self.fresh[FAILURE] -= failures;
        self.fresh[NORMAL] -= normals;
        self.keep_worst_fresh(search);

        // A number that is decided on is so many free rerolls, unless the command reroll would come before them.
        if normals == 0 {
            self.fresh[FAILURE] += failures;
            self.rerolls += std::mem::take(&mut failures);
        } else if failures == 0 && self.fresh[FAILURE] <= self.rerolls {
            self.fresh[NORMAL] += normals;
            self.rerolls += std::mem::take(&mut normals);
        }
        let queue = self.fresh[FAILURE] + self.fresh[NORMAL];
        if normals == 0 && self.rerolls >= queue {
            (self.rerolls, self.has_command_reroll) = (queue, false);
        }
        self.numbered[0] = failures;
        self.numbered[usize::from(dice.needed - 1)] = normals;
        self.is_worst_first = true;
        self
    }

    /// The rerolls of a hand that [`Self::worst_first`] has made, whose failures are numbered 1.
    pub(super) fn worst_rerolls(&self) -> Rerolls {
        let failure = (self.numbered[0] > 0).then_some(Pick::Showing(1));
        let normal = (2..=6).find(|face| self.numbered[usize::from(face - 1)] > 0).map(Pick::Showing);
        let fresh = |grade: Grade| (self.fresh[grade as usize] > 0).then_some(Pick::Graded(grade));
        let by_number = |pick: Option<Pick>| pick.map(|pick| (pick, Source::Number));
        let paid = |pick: Option<Pick>| pick.zip(self.payment());
        let (fresh_failure, fresh_normal) = (fresh(Grade::Failure), fresh(Grade::Normal));
        let rerolls = match failure {
            None => [paid(fresh_failure).or(by_number(normal)).or(paid(fresh_normal)), None, None],
            Some(_) if self.payment().is_none() => [by_number(failure), by_number(normal), None],
            Some(_) if fresh_failure.is_some() && self.rerolls > 0 => [paid(fresh_failure), None, None],
            // The number may save the command reroll.
            Some(_) if fresh_failure.is_some() => [by_number(failure), paid(fresh_failure), None],
            // Paying for a normal leaves both numbers open.
            Some(_) => [by_number(failure), paid(failure), paid(fresh_normal.or(normal))],
        };
        rerolls.into_iter().flatten().collect()
    }
}

#[cfg(test)]
mod tests {
    use rustc_hash::FxHashSet;

    use super::*;

    /// Every hand that `dice` can come to, those that wait for a die included.
    fn hands(dice: &GradedDice) -> FxHashSet<Hand> {
        let faces = |fall: u32| Vec::from_iter((0..dice.dice.into()).map(|die| (fall / 6u32.pow(die) % 6 + 1) as u8));
        let start = Hand::before_the_roll(0, dice.has_command_reroll);
        let mut open = Vec::from_iter((0..6u32.pow(dice.dice.into())).map(|fall| start.rolled(&faces(fall), dice)));
        let mut all = FxHashSet::default();
        while let Some(hand) = open.pop() {
            if all.insert(hand) {
                open.extend(hand.rerolls().into_iter().map(|(pick, source)| hand.rerolling(pick, source, dice)));
            }
        }
        all
    }

    #[test]
    fn an_essence_is_its_own_and_its_rerolls_are_real() {
        let kinds =
            [(6, 0, false), (6, 0, true), (6, 1, true), (6, 2, false), (1, 1, true), (0, 2, true), (0, 5, false)];
        for (rerolls_number, rerolls, has_command_reroll) in kinds {
            let plain = GradedDice { dice: 5, needed: 3, critical: 6, ..GradedDice::default() };
            let dice = GradedDice { rerolls_number, rerolls, has_command_reroll, ..plain };
            for hand in hands(&dice) {
                for search in [Search::Every, Search::WorstFirst, Search::FailuresOnly] {
                    let after = |hand: Hand| {
                        let each = |(pick, source)| {
                            (source == Source::Command, hand.rerolling(pick, source, &dice).essence(&dice, search))
                        };
                        FxHashSet::from_iter(hand.rerolls().into_iter().map(each))
                    };
                    let essence = hand.essence(&dice, search);
                    assert!(
                        essence == Hand { is_worst_first: false, ..essence }.essence(&dice, search)
                            && essence.grades(&dice) == hand.grades(&dice)
                    );
                    assert!(after(essence).is_subset(&after(hand)), "{search:?} at {:?}", hand.numbered);
                }
            }
        }
    }
}
