//! HeroScape's rolls. Each comes to a count, whose odds and whose faces both follow from the one die.

use crate::exact::{Budget, DiceSource, Dist, Exhausted};
use crate::report::{Face, Fate, Verdict};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Symbol {
    Skull,
    Shield,
    Blank,
}

const DIE: [Symbol; 6] = [Symbol::Skull, Symbol::Skull, Symbol::Skull, Symbol::Shield, Symbol::Shield, Symbol::Blank];
pub const D20: u32 = 20;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Throw {
    /// Counts the dice that show `wanted`, the others being rolled once more if `reroll`.
    Dice { wanted: Symbol, dice: u32, reroll: bool },
    /// Counts 1 if a d20 shows this or more.
    D20(u32),
    /// A count that is already on the table.
    Rolled(u32),
}

impl Throw {
    pub fn odds(self, budget: &Budget) -> Result<Dist<u32>, Exhausted> {
        Ok(match self {
            Self::Dice { wanted, dice, reroll } => {
                let counts = |first, second| first == wanted || (reroll && second == wanted);
                let die = Dist::uniform(DIE.iter().flat_map(|&first| DIE.map(|second| counts(first, second).into())));
                die.simplified().repeated(dice, budget)?.map(|&count| count as u32)
            }
            Self::D20(needed) => Dist::uniform((1..=D20).map(|face| u32::from(face >= needed))).simplified(),
            Self::Rolled(count) => Dist::certain(count),
        })
    }

    pub fn roll(self, source: &mut dyn DiceSource) -> (u32, Vec<Face>) {
        let mut faces = Vec::new();
        let judged = |face: Face, counts: bool| Face { verdict: counts.then_some(Verdict::Success), ..face };
        match self {
            Self::Dice { wanted, dice, reroll } => {
                let face = |symbol| Face::named(-(symbol as i64), ["skull", "shield", "blank"][symbol as usize]);
                for _ in 0..dice {
                    let mut symbol = *source.pick(&DIE);
                    if reroll && symbol != wanted {
                        faces.push(Face { fate: Fate::Rerolled, ..face(symbol) });
                        symbol = *source.pick(&DIE);
                    }
                    faces.push(judged(face(symbol), symbol == wanted));
                }
            }
            Self::D20(needed) => {
                let number = source.draw(D20) + 1;
                faces.push(judged(Face::number(number.into()), number >= needed));
            }
            Self::Rolled(count) => return (count, faces),
        }
        (faces.iter().filter(|face| face.verdict.is_some()).count() as u32, faces)
    }
}
