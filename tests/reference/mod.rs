//! Plain memoised searches that share nothing with the product: they state the rules afresh, and try
//! every move of both players in every order.

pub mod armada;
pub mod armada_duel;
pub mod xwing;

use std::collections::HashMap;
use std::hash::Hash;

use num_bigint::BigInt;
use num_rational::BigRational;

/// Enough for 100 rolls of an eight-sided die.
const SCALE_BITS: usize = 300;

/// The goal, the mean and a tie-break, compared in that order.
type Worth = [BigInt; 3];

pub enum Ply<P> {
    End([i64; 3]),
    /// A die's eight sides.
    Roll(Vec<P>),
    Attacker(Vec<P>),
    Defender(Vec<P>),
}

/// The goal's chance, the mean and the tie-break under best play.
pub fn search<P: Clone + Eq + Hash>(start: P, ply: impl Fn(&P) -> Ply<P>) -> [BigRational; 3] {
    fn worth<P: Clone + Eq + Hash>(position: P, ply: &impl Fn(&P) -> Ply<P>, known: &mut HashMap<P, Worth>) -> Worth {
        if let Some(worth) = known.get(&position) {
            return worth.clone();
        }
        let mut each = |next: Vec<P>| next.into_iter().map(|next| worth(next, ply, known)).collect::<Vec<_>>();
        let found = match ply(&position) {
            Ply::End(result) => result.map(|part| BigInt::from(part) << SCALE_BITS),
            Ply::Roll(sides) => {
                let sides = each(sides);
                std::array::from_fn(|part| sides.iter().map(|side| &side[part]).sum::<BigInt>() / 8)
            }
            Ply::Attacker(moves) => each(moves).into_iter().max().unwrap(),
            Ply::Defender(moves) => each(moves).into_iter().min().unwrap(),
        };
        known.insert(position, found.clone());
        found
    }
    worth(start, &ply, &mut HashMap::new()).map(|part| BigRational::new(part, BigInt::from(1) << SCALE_BITS))
}

/// Every way of taking up to `most` of the sorted `dice` that pass `test`: those taken, and those left.
pub fn takings<D: Copy + Eq>(dice: &[D], most: usize, test: impl Fn(&D) -> bool) -> Vec<(Vec<D>, Vec<D>)> {
    let mut ways = vec![(Vec::new(), Vec::new())];
    for alike in dice.chunk_by(|a, b| a == b) {
        let limit = if test(&alike[0]) { alike.len() } else { 0 };
        let split = |(taken, left): &(Vec<D>, Vec<D>), count| {
            ([taken, &alike[..count]].concat(), [left, &alike[count..]].concat())
        };
        ways = ways
            .iter()
            .flat_map(|way| (0..=limit.min(most - way.0.len())).map(move |count| split(way, count)))
            .collect();
    }
    ways
}

pub fn with<D: Ord + Copy>(dice: &[D], die: D) -> Vec<D> {
    let mut dice = [dice, &[die]].concat();
    dice.sort();
    dice
}
