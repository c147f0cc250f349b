//! Dice of a few colours that show the same symbols, and may be rerolled any number of times.

use super::act::{Act, Fate};
use super::dice::{DiceSet, DieKind, Face, Pool, Tally, Tallying};
use super::successes::Successes;
use crate::report::Hue;

pub struct ColouredDice<S: 'static> {
    pub set: DiceSet,
    /// With their names. Each is counted in the lane of a tally that has its place.
    symbols: &'static [(S, &'static str)],
    /// Each face with the kind that it is rolled as, and with its symbol unless it stands for a die not yet rolled.
    faces: Vec<(Face, Hue, DieKind, Option<S>)>,
}

impl<S: Copy + PartialEq> ColouredDice<S> {
    /// Each colour comes with how many of its sides show each symbol.
    pub fn new<const N: usize>(symbols: &'static [(S, &'static str); N], colours: &[(Hue, [usize; N])]) -> Self {
        let (mut set, mut faces) = (DiceSet::default(), Vec::new());
        for &(hue, counts) in colours {
            let named = |nouns: [&str; 2]| nouns.map(|noun| format!("{} {noun}", hue.name()));
            let sides = Vec::from_iter(symbols.iter().zip(counts).flat_map(|(symbol, count)| vec![symbol; count]));
            let kind =
                set.add(named(["die", "dice"]), sides.iter().map(|(_, name)| named([name, &format!("{name}s")])));
            let unrolled = set.add(named(["die", "dice"]), [named(["die", "dice"])]);
            set.colour(hue);
            faces
                .extend(set.sides(kind).iter().zip(sides).map(|(&face, &(symbol, _))| (face, hue, kind, Some(symbol))));
            faces.push((set.sides(unrolled)[0], hue, kind, None));
        }
        faces.dedup();
        Self { set, symbols, faces }
    }

    /// `pool` with so many more dice of a colour that it has. With no symbol, they are not yet rolled.
    pub fn with(&self, pool: Pool, count: u8, hue: Hue, symbol: Option<S>) -> Pool {
        let found = self.faces.iter().find(|&&(_, own, _, shown)| own == hue && shown == symbol);
        pool.with(found.expect("a game names only the faces of its dice").0, count)
    }

    /// So many dice of a colour that it has, read for how many show a symbol that `succeeds`.
    pub fn successes(&'static self, dice: u8, hue: Hue, succeeds: impl Fn(S) -> bool) -> Successes {
        let (mut kind, mut good_faces) = (None, Pool::default());
        for &(face, _, own_kind, symbol) in self.faces.iter().filter(|&&(_, own, ..)| own == hue) {
            kind = Some(own_kind);
            good_faces = good_faces.with(face, symbol.is_some_and(&succeeds).into());
        }
        Successes { set: &self.set, kind: kind.expect("a game names only the colours of its dice"), dice, good_faces }
    }

    fn thrown(&self, is_taken: impl Fn(Option<S>) -> bool) -> Vec<(Face, Fate)> {
        let faces = self.faces.iter().filter(|&&(.., symbol)| is_taken(symbol));
        faces.map(|&(face, _, kind, _)| (face, Fate::Rolled(kind))).collect()
    }

    pub fn roll(&self) -> Vec<Act> {
        vec![Act::Every(self.thrown(|symbol| symbol.is_none()))]
    }

    /// Of up to `most` dice that show a symbol which `is_allowed`.
    pub fn reroll(&self, most: u8, is_allowed: impl Fn(S) -> bool) -> Vec<Act> {
        vec![Act::pick(1..=most, self.thrown(|symbol| symbol.is_some_and(&is_allowed)))]
    }

    /// Counts each symbol as the one that `counted` gives, if any. `merits` are as in [`Tallying`].
    pub fn tallying(&'static self, merits: [i8; 6], counted: impl Fn(S) -> Option<S>) -> Tallying {
        let mut worth = vec![Tally::default(); self.faces.len()];
        for &(face, .., symbol) in &self.faces {
            if let Some(lane) = self.symbols.iter().position(|&(own, _)| Some(own) == symbol.and_then(&counted)) {
                worth[face.index()].0[lane] = 1;
            }
        }
        Tallying { dice: &self.set, worth, merits, caps: Tally([u16::MAX; 6]), figure_caps: Tally([u16::MAX; 6]) }
    }
}
