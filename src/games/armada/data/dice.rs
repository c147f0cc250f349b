//! Armada's three dice, and the general effects that cards are made of.

use std::sync::LazyLock;

use crate::engine::pool::{ANY, Act, DiceSet, DieKind, Face, Fate};
use crate::line::Term;
use crate::report::Hue;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Colour {
    Red,
    Blue,
    Black,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Symbol {
    Double,
    HitCrit,
    Crit,
    Hit,
    Accuracy,
    Blank,
}

impl Term for Colour {
    const SLOT: &str = "colour";
    const ALL: &[(Self, &str)] = &[(Self::Red, "red|r"), (Self::Blue, "blue|u|b"), (Self::Black, "black|k|b")];
}

impl Term for Symbol {
    const SLOT: &str = "face";
    const ALL: &[(Self, &str)] = &[
        (Self::Double, "double|double hit|hit+hit"),
        (Self::HitCrit, "hit+crit|hit crit|crit+hit"),
        (Self::Crit, "crit|critical"),
        (Self::Hit, "hit|single hit"),
        (Self::Accuracy, "accuracy|acc"),
        (Self::Blank, "blank|miss"),
    ];
}

impl Colour {
    pub const EACH: [Self; 3] = [Self::Red, Self::Blue, Self::Black];

    pub fn name(self) -> &'static str {
        ["red", "blue", "black"][self as usize]
    }

    pub fn sides(self) -> [Symbol; 8] {
        use Symbol::{Accuracy, Blank, Crit, Double, Hit, HitCrit};
        match self {
            Self::Red => [Double, Crit, Crit, Hit, Hit, Accuracy, Blank, Blank],
            Self::Blue => [Crit, Crit, Hit, Hit, Hit, Hit, Accuracy, Accuracy],
            Self::Black => [HitCrit, HitCrit, Hit, Hit, Hit, Hit, Blank, Blank],
        }
    }

    pub fn kind(self) -> DieKind {
        SET.kinds[self as usize]
    }

    pub fn unrolled(self) -> Face {
        SET.dice.sides(SET.kinds[3 + self as usize])[0]
    }

    pub fn face(self, symbol: Symbol) -> Option<Face> {
        self.sides().iter().position(|&side| side == symbol).map(|side| SET.dice.sides(self.kind())[side])
    }
}

impl Symbol {
    fn names(self) -> [&'static str; 2] {
        match self {
            Self::Double => ["double", "doubles"],
            Self::HitCrit => ["hit+crit", "hit+crits"],
            Self::Crit => ["crit", "crits"],
            Self::Hit => ["hit", "hits"],
            Self::Accuracy => ["accuracy", "accuracies"],
            Self::Blank => ["blank", "blanks"],
        }
    }

    pub fn hits(self) -> u16 {
        match self {
            Self::Hit | Self::HitCrit => 1,
            Self::Double => 2,
            _ => 0,
        }
    }

    pub fn has_crit(self) -> bool {
        matches!(self, Self::Crit | Self::HitCrit)
    }
}

/// The range of an attack.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Distance {
    Close,
    Medium,
    Long,
    Extreme,
}

impl Term for Distance {
    const SLOT: &str = "range";
    const ALL: &[(Self, &str)] =
        &[(Self::Close, "close|short"), (Self::Medium, "medium|med"), (Self::Long, "long"), (Self::Extreme, "extreme")];
}

impl Distance {
    pub fn name(self) -> &'static str {
        ["close", "medium", "long", "extreme"][self as usize]
    }

    /// The longest ordinary range that a colour reaches.
    pub fn of(colour: Colour) -> Self {
        [Self::Long, Self::Medium, Self::Close][colour as usize]
    }
}

struct Set {
    dice: DiceSet,
    /// Each colour rolled, then each unrolled.
    kinds: Vec<DieKind>,
}

static SET: LazyLock<Set> = LazyLock::new(|| {
    let mut dice = DiceSet::default();
    let named = |colour: Colour, nouns: [&str; 2]| nouns.map(|noun| format!("{} {noun}", colour.name()));
    let plain = |colour| named(colour, ["die", "dice"]);
    let rolled = Colour::EACH.map(|colour| (colour, colour.sides().map(|side| named(colour, side.names())).to_vec()));
    let unrolled = Colour::EACH.map(|colour| (colour, vec![plain(colour)]));
    let mut kinds = Vec::new();
    for (colour, sides) in rolled.into_iter().chain(unrolled) {
        kinds.push(dice.add(plain(colour), sides));
        dice.colour([Hue::Red, Hue::Blue, Hue::Black][colour as usize]);
    }
    Set { dice, kinds }
});

pub fn set() -> &'static DiceSet {
    &SET.dice
}

/// A set of rolled faces, by colour and symbol.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Which {
    colour: Option<Colour>,
    symbols: u8,
}

pub const ANY_DIE: Which = Which { colour: None, symbols: u8::MAX };

impl Which {
    pub const fn of(self, colour: Colour) -> Self {
        Self { colour: Some(colour), ..self }
    }

    /// No symbols leaves it as it is.
    pub const fn showing(mut self, mut symbols: &[Symbol]) -> Self {
        self.symbols = if symbols.is_empty() { self.symbols } else { 0 };
        while let [first, rest @ ..] = symbols {
            self.symbols |= 1 << *first as u8;
            symbols = rest;
        }
        self
    }

    pub fn faces(self) -> impl Iterator<Item = (Colour, Symbol, Face)> {
        let colours = Colour::EACH.into_iter().filter(move |&colour| self.colour.is_none_or(|only| only == colour));
        colours.flat_map(move |colour| {
            let symbols = Symbol::ALL.iter().map(|term| term.0).filter(move |&s| self.symbols >> s as u8 & 1 == 1);
            symbols.filter_map(move |symbol| Some((colour, symbol, colour.face(symbol)?)))
        })
    }

    fn each(self, fate: impl Fn(Colour) -> Fate) -> Vec<(Face, Fate)> {
        self.faces().map(|(colour, _, face)| (face, fate(colour))).collect()
    }
}

/// One thing that an effect does. Numbers of dice are upper limits, except where dice are added.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Op {
    Reroll(u8, Which),
    RerollEvery(Which),
    Spend(Which),
    Cancel(u8, Which),
    /// Turns dice to one of the second set's faces of their own colour.
    Turn(u8, Which, Which),
    /// Adds rolled dice of the set's colour, or of any.
    Add(u8, Which),
    AddShowing(u8, Which),
    /// Is possible only if such a die is in the pool.
    Need(Which),
}

impl Op {
    pub fn for_colour(self, colour: Colour) -> Self {
        match self {
            Self::Reroll(most, which) => Self::Reroll(most, which.of(colour)),
            Self::Add(count, which) => Self::Add(count, which.of(colour)),
            Self::Need(which) => Self::Need(which.of(colour)),
            other => other,
        }
    }

    /// For `times` as many dice.
    pub fn scaled(self, times: u8) -> Self {
        match self {
            Self::Reroll(most, which) => Self::Reroll(most * times, which),
            Self::Add(count, which) => Self::Add(count * times, which),
            other => other,
        }
    }

    /// The colours that it can bring into the pool, and how many dice.
    pub fn added(self) -> (Vec<Colour>, u8) {
        match self {
            Self::Add(count, which) | Self::AddShowing(count, which) => {
                (which.faces().map(|face| face.0).collect(), count)
            }
            _ => (Vec::new(), 0),
        }
    }

    /// Whether a pool of these colours can ever allow it.
    pub fn suits(self, colours: &[Colour]) -> bool {
        let has = |which: Which| which.faces().any(|(colour, ..)| colours.contains(&colour));
        match self {
            Self::Reroll(_, which) | Self::RerollEvery(which) | Self::Spend(which) => has(which),
            Self::Cancel(_, which) | Self::Need(which) => has(which),
            Self::Turn(_, from, to) => colours.iter().any(|&c| from.faces().any(|f| f.0 == c) && has(to.of(c))),
            Self::Add(..) | Self::AddShowing(..) => true,
        }
    }

    fn act(self, is_first: bool) -> Act {
        let rerolled = |colour: Colour| Fate::Rolled(colour.kind());
        match self {
            // Once its price is paid, a reroll may be of no dice.
            Self::Reroll(most, which) => Act::pick(u8::from(is_first)..=most, which.each(rerolled)),
            Self::RerollEvery(which) => Act::Every(which.each(rerolled)),
            Self::Spend(which) => Act::pick(1..=1, which.each(|_| Fate::Spent)),
            Self::Cancel(most, which) => Act::pick(1..=most, which.each(|_| Fate::Cancelled)),
            Self::Turn(most, from, to) => {
                let turns = |(colour, _, face)| to.of(colour).faces().map(move |new| (face, Fate::Shows(new.2)));
                Act::pick(1..=most, from.faces().flat_map(turns))
            }
            Self::Add(dice, which) => {
                let mut fates: Vec<Fate> = which.faces().map(|(colour, ..)| rerolled(colour)).collect();
                fates.dedup();
                Act::Add { fates, dice }
            }
            Self::AddShowing(dice, which) => {
                Act::Add { fates: which.faces().map(|f| Fate::Shows(f.2)).collect(), dice }
            }
            Self::Need(which) => Act::need(1..=ANY, which.faces().map(|face| face.2)),
        }
    }
}

pub fn acts(ops: &[Op]) -> Vec<Act> {
    ops.iter().enumerate().map(|(place, op)| op.act(place == 0)).collect()
}
