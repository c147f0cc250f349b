//! A step over some tokens of a line: what it brings, and what it costs.

use crate::line::refusal::Span;

/// Fewer words win, as in the manual's language. So that a word is never passed over as filler, a game's word costs
/// less than filler for each of its tokens would.
pub const WORD: u32 = 10;
pub const FILLER_WORD: u32 = 11;
pub const SIGNPOST: u32 = 1;
/// A word that stands on the wrong side of `vs`, or a goal with nothing before it.
pub const MOVED: u32 = 6;
pub const NAME: u32 = 60;
pub const RESPELLED: u32 = 100;
pub const DROPPED: u32 = 150;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Part {
    Attack,
    Target,
    Goal,
}

impl Part {
    pub const EACH: [Self; 3] = [Self::Attack, Self::Target, Self::Goal];
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Piece {
    Words(Part, String),
    /// Words that a name gives, unless one of their kind is typed.
    Default(Part, String),
    /// Words of which an attack has only one, so that a second begins the next attack.
    Lead(String),
    Repeat(String),
    NextAttack,
    /// A `plus`, `+` or `and`, which divides a unit if there is a whole weapon or profile on each side of it.
    Joint(Part),
    /// Either end of a group of attacks.
    Bracket(String),
    /// An attack that follows all that were typed. A `*` stands for the other words of this one.
    LaterAttack(String),
    /// Part of a roll of plain dice, which is then the whole line.
    Dice(String),
    Name(String),
    Denial(Denial),
}

/// Words that say what a side lacks. They add nothing to a line, but it must not contradict them.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Denial {
    pub part: Part,
    /// A word of the kind that is denied.
    pub kind: String,
    pub typed: String,
}

impl Piece {
    pub fn words(&self) -> Option<(Part, &str)> {
        match self {
            Self::Words(part, words) | Self::Default(part, words) => Some((*part, words)),
            Self::Lead(words) => Some((Part::Attack, words)),
            _ => None,
        }
    }
}

/// Tokens that no word covers.
#[derive(Debug, Clone, PartialEq)]
pub struct Stray {
    pub typed: String,
    pub span: Span,
    pub taken: Taken,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Taken {
    AsName,
    ForSlipOf(String),
    /// `opens_side` if it stands where a unit's name would.
    Out {
        opens_side: bool,
    },
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Step {
    pub end: usize,
    pub cost: u32,
    pub pieces: Vec<Piece>,
    pub goes_to: Option<Part>,
    pub is_idiom: bool,
    /// Whether it is a unit's name, which gives its stats.
    pub is_unit: bool,
    pub is_unlikely: bool,
    /// Whether it brings a word that was not typed.
    pub assumes: bool,
    /// Whether it holds only before the first stat of its side.
    pub only_first: bool,
    /// What was typed, if it has other meanings that are as likely.
    pub ambiguous: Option<String>,
    pub note: Option<String>,
    pub stray: Option<Stray>,
}

impl Step {
    pub fn bringing(piece: Piece, end: usize, cost: u32) -> Self {
        Self { end, cost, pieces: vec![piece], ..Self::default() }
    }

    fn brings_nothing(&self) -> bool {
        self.pieces.iter().all(|piece| matches!(piece, Piece::Denial(_)))
    }

    /// Whether it changes or drops a word.
    pub fn is_guess(&self) -> bool {
        self.stray.as_ref().is_some_and(|stray| stray.taken != Taken::AsName)
    }
}

/// Where a path stands.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Footing {
    /// The attack or the target.
    pub side: Part,
    pub wants_goal: bool,
    /// Whether no stat has come since the side began.
    pub is_fresh: bool,
    pub has_attack: bool,
    pub has_target: bool,
}

impl Footing {
    pub fn opening(side: Part) -> Self {
        Self { side, wants_goal: false, is_fresh: true, has_attack: false, has_target: false }
    }

    pub fn has_words(self) -> bool {
        self.has_attack || self.has_target
    }

    pub fn after(mut self, step: &Step) -> Self {
        match step.goes_to {
            Some(Part::Goal) => self.wants_goal = true,
            Some(side) => (self.side, self.wants_goal, self.is_fresh) = (side, false, true),
            None => {}
        }
        for (part, words) in step.pieces.iter().filter_map(Piece::words) {
            self.has_attack |= part == Part::Attack;
            self.has_target |= part == Part::Target;
            self.is_fresh &= part != self.side || !words.contains(|c: char| c.is_ascii_digit());
        }
        self.wants_goal &= step.brings_nothing();
        self
    }
}
