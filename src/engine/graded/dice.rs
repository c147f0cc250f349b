//! What a roll needs, and how its faces are graded.

use crate::engine::throw::{Die, Handful, PlainThrow};
use crate::report::number::{all_of, counted};
use crate::report::{RolledDie, Verdict};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Grade {
    Failure,
    Normal,
    Critical,
}

/// How many dice there are of each [`Grade`].
pub type Grades = [u8; 3];

#[derive(Clone, Default, PartialEq)]
pub struct GradedDice {
    pub dice: u8,
    pub needed: u8,
    pub critical: u8,
    /// How many dice may be normal successes unrolled.
    pub sure: u8,
    /// Free rerolls of any one die.
    pub rerolls: u8,
    /// The dice that show any one number up to this may all be rerolled.
    pub rerolls_number: u8,
    pub has_command_reroll: bool,
    pub given: Option<Given>,
}

/// Dice that are on the table already.
#[derive(Clone, PartialEq)]
pub enum Given {
    Rolled(Vec<u8>),
    Retained(Grades),
}

/// A throw of d6s that reads faces which the rules treat alike as the highest of them.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Toss {
    /// Of the dice that are read first, and of those read after them.
    counts: [u8; 2],
    /// By face.
    pub(super) read_as: [u8; 6],
}

impl Grade {
    pub fn name(self) -> &'static str {
        ["failure", "normal", "crit"][self as usize]
    }
}

/// "1 crit and 2 normals".
pub fn successes([_, normals, crits]: Grades) -> String {
    all_of([(crits, "crit"), (normals, "normal")])
}

/// "6/4/2".
pub fn faces_words(faces: impl Iterator<Item = u8>) -> String {
    faces.map(|face| face.to_string()).collect::<Vec<_>>().join("/")
}

impl GradedDice {
    pub fn can_reroll(&self) -> bool {
        self.rerolls + self.rerolls_number > 0 || self.has_command_reroll
    }

    /// "4 dice on 3+".
    pub fn words(&self) -> String {
        match &self.given {
            Some(Given::Retained(grades)) => successes(*grades),
            Some(Given::Rolled(faces)) => format!("{} needing {}+", faces_words(faces.iter().copied()), self.needed),
            None => format!("{} on {}+", counted(self.dice, "die", "dice"), self.needed),
        }
    }

    /// The first roll of `count` of them.
    pub fn first_toss(&self, count: u8) -> Toss {
        let mut toss = self.toss([count, 0]);
        for face in 1..=self.rerolls_number {
            toss.read_as[usize::from(face - 1)] = face;
        }
        toss
    }

    /// A throw of which only the grades count.
    pub fn toss(&self, counts: [u8; 2]) -> Toss {
        let highest = [self.needed - 1, self.critical - 1, 6];
        Toss { counts, read_as: [1, 2, 3, 4, 5, 6].map(|face| highest[self.grade(face) as usize]) }
    }

    /// The die, marked as a success or a failure.
    pub fn judged(&self, die: RolledDie) -> RolledDie {
        let verdict = if die.rank < self.needed.into() { Verdict::Failure } else { Verdict::Success };
        RolledDie { verdict: Some(verdict), ..die }
    }

    pub fn grades(&self, faces: impl Iterator<Item = u8>) -> Grades {
        let mut grades = [0; 3];
        faces.for_each(|face| grades[self.grade(face) as usize] += 1);
        grades
    }

    pub fn grade(&self, face: u8) -> Grade {
        match face {
            _ if face >= self.critical => Grade::Critical,
            _ if face >= self.needed => Grade::Normal,
            _ => Grade::Failure,
        }
    }
}

impl PlainThrow for Toss {
    type Reading = Vec<u8>;

    fn dice(&self) -> Vec<Handful> {
        self.counts.map(|count| Die::D6.times(count)).to_vec()
    }

    fn read(&self, faces: &[u8]) -> Vec<u8> {
        faces.iter().map(|&face| self.read_as[usize::from(face - 1)]).collect()
    }
}
