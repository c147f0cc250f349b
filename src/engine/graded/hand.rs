//! One side's dice, and the rerolls that are open to it.

use std::hash::{Hash, Hasher};

use smallvec::SmallVec;

use super::dice::{Grade, GradedDice, Grades};

/// A die's number is kept only while a reroll can depend on it, and the same goes for whether it has been rerolled.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Hand {
    /// By face, the dice that may be rerolled for their number.
    pub(super) numbered: [u8; 6],
    pub(super) fresh: Grades,
    pub settled: Grades,
    /// Normal successes that no rule may reroll or raise.
    pub unrolled: u8,
    pub(super) rerolls: u8,
    pub has_command_reroll: bool,
    /// Whether it is an essence whose worst dice go first.
    pub(super) is_worst_first: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Pick {
    Showing(u8),
    Graded(Grade),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Source {
    Number,
    Free,
    Command,
}

pub type Rerolls = SmallVec<[(Pick, Source); 8]>;

impl Pick {
    pub fn name(self) -> String {
        match self {
            Self::Showing(face) => face.to_string(),
            Self::Graded(grade) => grade.name().to_owned(),
        }
    }
}

/// A search hashes millions of hands, and two words are far quicker than field after field.
impl Hash for Hand {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        let ([a, b, c, d, e, f], [g, h, i], [j, k, l]) = (self.numbered, self.fresh, self.settled);
        hasher.write_u64(u64::from_le_bytes([a, b, c, d, e, f, self.unrolled, self.rerolls]));
        hasher.write_u64(u64::from_le_bytes([g, h, i, j, k, l, self.has_command_reroll.into(), 0]));
    }
}

impl Hand {
    pub fn before_the_roll(unrolled: u8, has_command_reroll: bool) -> Self {
        Self { unrolled, has_command_reroll, ..Self::default() }
    }

    pub fn rolled(mut self, faces: &[u8], dice: &GradedDice) -> Self {
        for &face in faces {
            self.numbered[usize::from(face - 1)] += 1;
        }
        self.rerolls = dice.rerolls;
        self.keeping_numbers(|face| face <= dice.rerolls_number, dice)
    }

    fn keeping_numbers(mut self, is_kept: impl Fn(u8) -> bool, dice: &GradedDice) -> Self {
        for (face, count) in (1..).zip(&mut self.numbered).filter(|(face, _)| !is_kept(*face)) {
            self.fresh[dice.grade(face) as usize] += std::mem::take(count);
        }
        if self.rerolls == 0 && !self.has_command_reroll {
            for (settled, fresh) in self.settled.iter_mut().zip(&mut self.fresh) {
                *settled += std::mem::take(fresh);
            }
        }
        self
    }

    /// The faces of the dice whose numbers still matter.
    pub fn faces(&self) -> impl Iterator<Item = u8> {
        (1..).zip(self.numbered).flat_map(|(face, count)| std::iter::repeat_n(face, count.into()))
    }

    /// Each die that may be rerolled, with what would pay for it.
    pub fn rerolls(&self) -> Rerolls {
        if self.is_worst_first {
            return self.worst_rerolls();
        }
        let faces = (1..=6).filter(|face| self.numbered[usize::from(face - 1)] > 0);
        let mut rerolls = Rerolls::new();
        // With only one number left, its dice are rerolled for nothing.
        let has_several_numbers = faces.clone().count() > 1;
        for face in faces {
            rerolls.push((Pick::Showing(face), Source::Number));
            if has_several_numbers {
                rerolls.extend(self.payment().map(|source| (Pick::Showing(face), source)));
            }
        }
        for grade in [Grade::Failure, Grade::Normal, Grade::Critical] {
            if self.fresh[grade as usize] > 0 {
                rerolls.extend(self.payment().map(|source| (Pick::Graded(grade), source)));
            }
        }
        rerolls
    }

    /// What would reroll a die whatever it shows. Free rerolls go before the command reroll.
    pub(super) fn payment(&self) -> Option<Source> {
        match self.rerolls {
            0 => self.has_command_reroll.then_some(Source::Command),
            _ => Some(Source::Free),
        }
    }

    /// The hand that waits for the die of one of its rerolls.
    pub fn rerolling(mut self, pick: Pick, source: Source, dice: &GradedDice) -> Self {
        self.is_worst_first = false;
        match pick {
            Pick::Showing(face) => self.numbered[usize::from(face - 1)] -= 1,
            Pick::Graded(grade) => self.fresh[grade as usize] -= 1,
        }
        match source {
            Source::Number => return self.keeping_numbers(|face| pick == Pick::Showing(face), dice),
            Source::Free => self.rerolls -= 1,
            Source::Command => self.has_command_reroll = false,
        }
        self.keeping_numbers(|_| true, dice)
    }

    /// The hand once the die that it waits for shows `face`.
    pub fn rerolled(mut self, face: u8, dice: &GradedDice) -> Self {
        self.settled[dice.grade(face) as usize] += 1;
        self
    }

    /// The hand once its rerolls are over.
    pub fn finished(&self, dice: &GradedDice) -> Self {
        Self { settled: self.grades(dice), ..Self::before_the_roll(self.unrolled, self.has_command_reroll) }
    }

    /// Those of the dice that were rolled.
    pub fn grades(&self, dice: &GradedDice) -> Grades {
        let mut grades = [0, 1, 2].map(|grade| self.fresh[grade] + self.settled[grade]);
        for (face, count) in (1..).zip(self.numbered) {
            grades[dice.grade(face) as usize] += count;
        }
        grades
    }
}
