//! Symbol dice, pools of them, and what a pool adds up to.

use num_integer::Integer;

use crate::report::{FacePicture, Hue, RolledDie};

/// Opens the name of a face that may not be rerolled again.
pub const REROLLED: &str = "rerolled ";

pub(super) const MOST_FACES: usize = 16;
pub(super) const MOST_KINDS: usize = 6;

/// A sort of die, such as a colour. A die that is not yet rolled, or that may not be rerolled, is of
/// a kind of its own.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct DieKind(pub(super) usize);

/// What a die of one kind can show.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Face(pub(super) usize);

#[derive(Debug, Default)]
pub struct DiceSet {
    /// Each face's kind, with its name for one die and for several.
    faces: Vec<(DieKind, [String; 2])>,
    /// Each kind's sides, and likewise its names.
    kinds: Vec<(Vec<Face>, [String; 2])>,
    /// Each kind's colour.
    hues: Vec<Hue>,
}

impl DiceSet {
    /// Adds a kind of die, of any number of sides. Sides with the same names are one face.
    pub fn add(&mut self, names: [String; 2], sides: impl IntoIterator<Item = [String; 2]>) -> DieKind {
        let kind = DieKind(self.kinds.len());
        let sides = sides.into_iter().map(|names| {
            let face = (kind, names);
            Face(self.faces.iter().position(|known| *known == face).unwrap_or_else(|| {
                self.faces.push(face);
                self.faces.len() - 1
            }))
        });
        let sides = sides.collect();
        self.kinds.push((sides, names));
        assert!(self.faces.len() <= MOST_FACES && self.kinds.len() <= MOST_KINDS);
        kind
    }

    pub fn faces(&self) -> impl Iterator<Item = Face> + Clone + use<> {
        (0..self.faces.len()).map(Face)
    }

    pub fn sides(&self, kind: DieKind) -> &[Face] {
        &self.kinds[kind.0].0
    }

    /// The least number that the sides of every kind go into.
    pub fn base(&self) -> u64 {
        self.kinds.iter().fold(1, |base, (sides, _)| base.lcm(&(sides.len() as u64)))
    }

    pub fn kind_name(&self, kind: DieKind, count: u8) -> &str {
        &self.kinds[kind.0].1[usize::from(count != 1)]
    }

    pub fn kind(&self, face: Face) -> DieKind {
        self.faces[face.0].0
    }

    pub fn name(&self, face: Face, count: u8) -> &str {
        &self.faces[face.0].1[usize::from(count != 1)]
    }

    /// Gives the kinds that have no colour yet this one.
    pub fn colour(&mut self, hue: Hue) {
        self.hues.resize(self.kinds.len(), hue);
    }

    /// The last word of a face's name says what its picture shows.
    pub fn shown(&self, face: Face) -> RolledDie {
        let (name, hue) = (self.name(face, 1), self.hues.get(self.kind(face).0));
        let picture = hue.and_then(|&hue| FacePicture::named(hue, name.rsplit(' ').next()?));
        RolledDie { picture, is_second_roll: name.starts_with(REROLLED), ..RolledDie::named(face.0 as i64, name) }
    }

    /// "2 red blanks".
    pub fn counted(&self, face: Face, count: u8) -> String {
        format!("{count} {}", self.name(face, count))
    }

    pub(super) fn kinds(&self) -> impl Iterator<Item = DieKind> + use<> {
        (0..self.kinds.len()).map(DieKind)
    }
}

impl Face {
    /// Its place among [`DiceSet::faces`].
    pub fn index(self) -> usize {
        self.0
    }
}

/// How many dice show each face. Games keep a pool, with all that can join it, below 256 dice.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Pool([u8; MOST_FACES]);

impl Pool {
    pub fn count(&self, face: Face) -> u8 {
        self.0[face.0]
    }

    pub fn with(mut self, face: Face, count: u8) -> Self {
        self.0[face.0] += count;
        self
    }

    pub(super) fn without(mut self, face: Face, count: u8) -> Self {
        self.0[face.0] -= count;
        self
    }

    pub fn size(self) -> u8 {
        self.0.iter().sum()
    }

    /// What the dice add up to, given what each face is worth.
    pub fn tally(self, worth: &[Tally]) -> Tally {
        self.iter().fold(Tally::default(), |sum, (face, count)| sum.plus(worth[face.0], count))
    }

    /// The faces that show, with how many dice show each.
    pub fn iter(self) -> impl Iterator<Item = (Face, u8)> + Clone {
        self.0.into_iter().enumerate().filter(|(_, count)| *count > 0).map(|(face, count)| (Face(face), count))
    }
}

/// How many dice there are of each kind.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Makeup(pub [u8; MOST_KINDS]);

impl Makeup {
    pub fn with(mut self, kind: DieKind, count: u8) -> Self {
        self.0[kind.0] += count;
        self
    }

    pub fn without(mut self, kind: DieKind) -> Self {
        self.0[kind.0] -= 1;
        self
    }

    pub fn has(self, kind: DieKind) -> bool {
        self.0[kind.0] > 0
    }

    /// The kind of each die.
    pub fn dice(self) -> impl Iterator<Item = DieKind> {
        (0..MOST_KINDS).flat_map(move |kind| std::iter::repeat_n(DieKind(kind), self.0[kind].into()))
    }
}

/// Counts of the things that a game reads from its dice, such as damage.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Tally(pub [u16; 6]);

impl Tally {
    pub fn plus(self, other: Self, times: u8) -> Self {
        Self(std::array::from_fn(|lane| self.0[lane] + other.0[lane] * u16::from(times)))
    }

    pub(super) fn capped(self, caps: Self) -> Self {
        Self(std::array::from_fn(|lane| self.0[lane].min(caps.0[lane])))
    }
}

/// How a final pool is added up.
#[derive(Debug, Clone)]
pub struct Tallying {
    pub dice: &'static DiceSet,
    /// What each face adds to the tally.
    pub worth: Vec<Tally>,
    /// Roughly what one of each count is worth to the attacker. Only simple play goes by it.
    pub merits: [i8; 6],
    /// How far each count can matter to what follows.
    pub caps: Tally,
    /// How far each count matters to side figures; at least `caps`.
    pub figure_caps: Tally,
}
