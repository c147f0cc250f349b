//! The kernel against the general layers, which try every move, under scores of any kind.

use std::sync::LazyLock;

use num_bigint::BigUint;
use proptest::prelude::*;

use super::Rerolls;
use crate::engine::pool::layout::lay_out;
use crate::engine::pool::phases::StageEndings;
use crate::engine::pool::{ColouredDice, Phases, Pool, PoolPosition, Tally, Turn, Use};
use crate::exact::testing::seeded;
use crate::exact::{Budget, Rows, limbs};
use crate::report::{Hue, Side};

const HUES: [Hue; 3] = [Hue::Red, Hue::Black, Hue::White];
const LANE_BITS: usize = 70;

static DICE: LazyLock<ColouredDice<u8>> = LazyLock::new(|| {
    let colours = [(HUES[0], [1, 3, 1, 1]), (HUES[1], [1, 2, 1, 2]), (HUES[2], [1, 1, 0, 4])];
    ColouredDice::new(&[(0, "star"), (1, "sword"), (2, "moon"), (3, "blank")], &colours)
});

#[derive(Debug)]
struct Case {
    dice: [u8; 3],
    /// The dice of each of two rerolls, which may come in either order.
    rerolls: [u8; 2],
    /// The symbols from this one on may be rerolled.
    first_rerolled: u8,
    /// For each of two lanes, what each symbol and each saved reroll scores, and the most that counts.
    lanes: [([u16; 4], u16); 2],
}

/// The rerolls that are left, and whether the dice are final. `None` is the roll.
type Phase = Option<([bool; 2], bool)>;

impl Case {
    fn turn(&self, phase: &Phase) -> Option<Turn<Phase>> {
        let Some((left, is_final)) = *phase else {
            return Some(Turn::forced(Use::free(DICE.roll(), Some(([true; 2], false)))));
        };
        let mut uses = vec![Use::pass("keep", Some((left, true)))];
        for reroll in (0..2).filter(|&reroll| left[reroll]) {
            let acts = DICE.reroll(self.rerolls[reroll], |symbol| symbol >= self.first_rerolled);
            uses.push(Use::of_card("reroll", acts, Some(([0, 1].map(|it| left[it] && it != reroll), false))));
        }
        (!is_final).then(|| Turn::of(Side::Attacker, uses))
    }

    fn scores(&self, endings: &StageEndings, named: &[Phase]) -> Rows {
        let mut scores = Rows::zeros(endings.all.len(), 3);
        for (score, &(phase, Tally(counts))) in scores.iter_mut().zip(&endings.all) {
            let saved = named[phase].map_or(0, |(left, _)| u16::from(left[0]) + u16::from(left[1]));
            for (lane, (worth, most)) in self.lanes.into_iter().enumerate() {
                let sum: u16 =
                    [counts[0], counts[1], counts[2], saved].iter().zip(worth).map(|(n, each)| n * each).sum();
                let scaled = BigUint::from(sum.min(most) + 1) * BigUint::from(6u8).pow(20);
                limbs::add_shifted(score, &scaled.to_u64_digits(), lane * LANE_BITS);
            }
        }
        scores
    }

    fn check(&self, symbols: &[u8]) {
        let (budget, tallying) = (Budget::request(), DICE.tallying([0; 6], |symbol| (symbol < 3).then_some(symbol)));
        let (phases, named) = Phases::explore(None, tallying, |phase| self.turn(phase), &budget).unwrap();
        let hues = Vec::from_iter(HUES.into_iter().zip(self.dice).flat_map(|(hue, dice)| vec![hue; dice.into()]));
        let pool = hues.iter().fold(Pool::default(), |pool, &hue| DICE.with(pool, 1, hue, None));
        let opening = PoolPosition::opening(pool);

        let mut endings = StageEndings::default();
        let layers = lay_out(&phases, pool, &mut endings, &budget).unwrap();
        let rerolls = Rerolls::new(&phases, pool, 0, &mut endings, &budget).unwrap().unwrap();
        let scores = self.scores(&endings, &named);
        let (score, solved) = rerolls.solve(&scores, &[LANE_BITS; 2], &budget).unwrap();
        let decided = layers.decide(&scores);
        assert_eq!(score, layers.score(&decided, layers.place(&opening), &budget).unwrap());

        // White dice have no moon.
        let shown = |(&hue, &symbol): (&Hue, &u8)| (hue, if (hue, symbol) == (HUES[2], 2) { 3 } else { symbol });
        let faces = hues.iter().zip(symbols).map(shown);
        let fall = faces.fold(Pool::default(), |pool, (hue, symbol)| DICE.with(pool, 1, hue, Some(symbol)));
        let rolled = phases.moves(&opening, &budget).unwrap()[0].to.landed(fall);
        let moves = phases.moves(&rolled, &budget).unwrap();
        let ranked = rerolls.rank(moves, &rolled, &solved, &budget).unwrap();
        assert_eq!(ranked[0].1, layers.score(&decided, layers.place(&rolled), &budget).unwrap());
        for (each, score) in ranked {
            assert_eq!(score, layers.score(&decided, layers.place(&each.to), &budget).unwrap(), "{each:?}");
        }
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn the_opening_and_every_move_score_as_in_the_general_layers(
        dice in (1..=3u8, 0..=2u8, 0..=2u8),
        rerolls in [1..=3u8, 1..=2u8],
        first_rerolled in prop::sample::select(&[0, 0, 0, 2, 3][..]),
        lanes in prop::array::uniform2((prop::array::uniform4(0..4u16), 0..12u16)),
        symbols in prop::array::uniform7(0..4u8),
    ) {
        Case { dice: dice.into(), rerolls, first_rerolled, lanes }.check(&symbols);
    }
}
