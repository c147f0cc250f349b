//! The kernel with dice that are not eight-sided, against brute force.

use std::sync::LazyLock;

use proptest::prelude::*;

use super::{Act, DiceSet, DieKind, Fate, Phases, Pool, Stage, Tally, Tallying, Turn, Use};
use crate::engine::{Forecast, Gain, MoveText, Narration, Never, Next, Onward, Phase, Played, Rules, Side, best_play};
use crate::exact::testing::seeded;
use crate::exact::{Budget, Fraction, Rows};
use crate::line::{Demand, Goal};
use crate::report::Figure;

/// What each side of a d3, a d6 and a d10 scores.
const SIDES: [&[u16]; 3] = [&[0, 1, 3], &[0, 0, 1, 1, 1, 2], &[0, 0, 0, 0, 1, 1, 1, 2, 2, 4]];

static DICE: LazyLock<(DiceSet, [DieKind; 3])> = LazyLock::new(|| {
    let mut set = DiceSet::default();
    let names = |number: usize| [number.to_string(), number.to_string()];
    let kinds = SIDES.map(|sides| set.add(names(sides.len()), sides.iter().map(|&score| names(score.into()))));
    (set, kinds)
});

/// Some dice are rolled, and then each of the `rerollers` in turn may reroll one.
#[derive(Debug, Clone)]
struct Rerolls {
    dice: Vec<usize>,
    rerollers: Vec<Side>,
    goal: Goal<(), Never>,
}

/// How many turns have been taken, the first being the roll.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Turns(usize);

impl Phase<Rerolls> for Turns {
    fn tallying(&self, _: &Rerolls) -> Tallying {
        let worth = DICE.0.faces().map(|face| Tally([DICE.0.name(face, 1).parse().unwrap(), 0, 0, 0, 0, 0]));
        let caps = Tally([u16::MAX, 0, 0, 0, 0, 0]);
        Tallying { dice: &DICE.0, worth: worth.collect(), merits: [1, 0, 0, 0, 0, 0], caps, figure_caps: caps }
    }

    fn turn(&self, rules: &Rerolls) -> Option<Turn<Self>> {
        let next = Self(self.0 + 1);
        if self.0 == 0 {
            let roll = |&kind: &usize| Act::Add { fates: vec![Fate::Rolled(DICE.1[kind])], dice: 1 };
            return Some(Turn::forced(Use::free(rules.dice.iter().map(roll).collect(), next)));
        }
        let reroll = Act::pick(1..=1, DICE.0.faces().map(|face| (face, Fate::Rolled(DICE.0.kind(face)))));
        let uses = vec![Use::pass("keep", next.clone()), Use::of_card("reroll", vec![reroll], next)];
        rules.rerollers.get(self.0 - 1).map(|&side| Turn::of(side, uses))
    }

    fn settle(&self, _: &Rerolls, _: &bool, tally: Tally) -> Onward<Rerolls> {
        (Gain::of((), tally.0[0]), true)
    }
}

impl Rules for Rerolls {
    /// Whether it is over.
    type State = bool;
    type Move = Never;
    type Throw = Never;
    type Phase = Turns;
    type Count = ();
    type Event = Never;

    fn goal(&self) -> &Goal<(), Never> {
        &self.goal
    }

    fn measure(&self) {}

    fn start(&self) -> Onward<Self> {
        (Gain::default(), false)
    }

    fn next(&self, &is_over: &bool) -> Next<Self> {
        if is_over { Next::Over } else { Next::Modify(Turns(0), Pool::default()) }
    }

    fn after(&self, _: &bool, never: &Never) -> Onward<Self> {
        match *never {}
    }
}

impl Narration for Rerolls {
    fn measure_name(&self) -> &'static str {
        "score"
    }

    fn demand_words(&self, _: Demand<(), Never>) -> String {
        String::new()
    }

    fn figures(&self, _: &Forecast<(), Never>) -> Vec<Figure> {
        Vec::new()
    }

    fn result(&self, _: &Played<Self>) -> String {
        String::new()
    }

    fn move_text(&self, _: &bool, never: &Never) -> MoveText {
        match *never {}
    }
}

/// The mean score, where the dice of `kinds` have so far come to `shown`.
fn brute_force(kinds: &[usize], shown: Vec<u16>, rerollers: &[Side]) -> Fraction {
    let rolled = |die: usize, rerollers: &[Side]| {
        let each = SIDES[kinds[die]].iter().map(|&score| {
            let mut shown = shown.clone();
            shown.resize(shown.len().max(die + 1), 0);
            shown[die] = score;
            brute_force(kinds, shown, rerollers)
        });
        each.sum::<Fraction>() / Fraction::from_integer(SIDES[kinds[die]].len().into())
    };
    if shown.len() < kinds.len() {
        return rolled(shown.len(), rerollers);
    }
    let Some((side, later)) = rerollers.split_first() else {
        return Fraction::from_integer(shown.iter().sum::<u16>().into());
    };
    let options = (0..kinds.len()).map(|die| rolled(die, later)).chain([brute_force(kinds, shown.clone(), later)]);
    if *side == Side::Attacker { options.max() } else { options.min() }.unwrap()
}

proptest! {
    #![proptest_config(seeded(20))]

    #[test]
    fn dice_of_any_size_can_share_a_pool(
        dice in prop::collection::vec(0..3usize, 1..=2),
        rerollers in prop::collection::vec(prop::sample::select(&[Side::Attacker, Side::Defender][..]), 0..=2),
    ) {
        let expected = brute_force(&dice, Vec::new(), &rerollers);
        let question = best_play(Rerolls { dice, rerollers, goal: Goal::default() });
        prop_assert_eq!(question.odds(&Budget::request()).unwrap().measure.dist.mean(), expected);
    }

    #[test]
    fn a_shortlist_opens_with_the_best_of_all_moves(
        dice in prop::collection::vec(0..3usize, 5),
        rerollers in prop::collection::vec(prop::sample::select(&[Side::Attacker, Side::Defender][..]), 1..=3),
        falls in prop::collection::vec(0..30usize, 8),
    ) {
        let (rules, budget) = (Rerolls { dice, rerollers, goal: Goal::default() }, Budget::request());
        let (phases, _) = Phases::explore(Turns(0), Turns(0).tallying(&rules), |at| at.turn(&rules), &budget).unwrap();
        let stage = Stage::new(phases, Pool::default(), &budget).unwrap();
        let mut scores = Rows::zeros(stage.endings.all.len(), 1);
        for (score, (_, tally)) in scores.iter_mut().zip(&stage.endings.all) {
            score[0] = u64::from(tally.0[0] / 2) * DICE.0.base().pow(stage.rolls());
        }
        let policy = stage.solve(&scores, &[64], &budget).unwrap();
        let (mut position, mut falls) = (stage.opening, falls.into_iter());
        while let Some((best, score)) = stage.ranked(&position, &policy, &budget).unwrap().first() {
            let (first, first_score) = &stage.shortlist(&position, &policy, &budget).unwrap()[0];
            prop_assert_eq!((first.to, first_score), (best.to, score));
            let fallen = best.to.rolling().into_iter().map(|kind| DICE.0.sides(kind)).zip(&mut falls);
            position = best.to.landed(fallen.fold(Pool::default(), |pool, (sides, fall)| pool.with(sides[fall % sides.len()], 1)));
        }
    }
}
