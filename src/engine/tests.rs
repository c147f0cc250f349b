//! The smallest of games: roll a d6, perhaps reroll it once, and score what it shows.

use super::{
    Die, Forecast, Gain, Handful, MoveText, Narration, Never, Next, Onward, Played, Rules, Side, Stop, Table, best_play,
};
use crate::exact::Budget;
use crate::exact::testing::{Scripted, every_roll};
use crate::line::{Comparison, Demand, Goal, Relation};
use crate::report::Figure;

#[derive(Clone)]
struct OneReroll {
    chooser: Side,
    goal: Goal<Score, Never>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Score;

#[derive(Clone, PartialEq, Eq, Hash)]
enum State {
    Rolling,
    Showing(u8),
    Rerolling,
    Done,
}

#[derive(Clone)]
enum Move {
    Keep,
    Reroll,
}

impl Rules for OneReroll {
    type State = State;
    type Move = Move;
    type Throw = Handful;
    type Phase = Never;
    type Count = Score;
    type Event = Never;

    fn goal(&self) -> &Goal<Score, Never> {
        &self.goal
    }

    fn measure(&self) -> Score {
        Score
    }

    fn start(&self) -> Onward<Self> {
        (Gain::default(), State::Rolling)
    }

    fn next(&self, state: &State) -> Next<Self> {
        match *state {
            State::Rolling | State::Rerolling => Next::Throw(Die::D6.times(1u8)),
            State::Showing(face) => Next::Choose(
                self.chooser,
                vec![
                    (Move::Keep, Gain::of(Score, face), State::Done),
                    (Move::Reroll, Gain::default(), State::Rerolling),
                ],
            ),
            State::Done => Next::Over,
        }
    }

    fn after(&self, state: &State, dice: &Vec<u8>) -> Onward<Self> {
        let face = dice[0];
        match state {
            State::Rolling => (Gain::default(), State::Showing(face)),
            _ => (Gain::of(Score, face), State::Done),
        }
    }
}

impl Narration for OneReroll {
    fn measure_name(&self) -> &'static str {
        "score"
    }

    fn demand_words(&self, _: Demand<Score, Never>) -> String {
        "score well".to_owned()
    }

    fn figures(&self, _: &Forecast<Score, Never>) -> Vec<Figure> {
        Vec::new()
    }

    fn result(&self, played: &Played<Self>) -> String {
        played.totals.amount(Score).to_string()
    }

    fn move_text(&self, _: &State, made: &Move) -> MoveText {
        match made {
            Move::Keep => MoveText::passing("keep it"),
            Move::Reroll => MoveText::new("Reroll", "reroll it"),
        }
    }
}

fn mean(chooser: Side, goal: Goal<Score, Never>) -> String {
    let question = best_play(OneReroll { chooser, goal });
    let odds = question.odds(&Budget::request()).unwrap().measure.dist;
    let rolled = every_roll(|dice| question.roll(&mut Table::with_best_play(dice), &Budget::request()).unwrap().result);
    assert_eq!(rolled, odds);
    odds.mean().to_string()
}

#[test]
fn each_side_plays_for_itself_and_a_goal_comes_before_the_mean() {
    // The attacker keeps 4 to 6: half of 5, and half of 7/2. The defender keeps 1 to 3.
    assert_eq!(mean(Side::Attacker, Goal::default()), "17/4");
    assert_eq!(mean(Side::Defender, Goal::default()), "11/4");
    // Only a 6 is kept: a sixth of 6, and five sixths of 7/2.
    let six = Demand::Count(Score, Comparison::new(Relation::AtLeast, 6));
    assert_eq!(mean(Side::Attacker, [six].into_iter().collect()), "47/12");
}

#[test]
fn a_live_roll_waits_with_the_moves_ranked() {
    let question = best_play(OneReroll { chooser: Side::Attacker, goal: Goal::default() });
    let rolled =
        question.roll(&mut Table::live(&mut Scripted(&[3]), &mut |_: &crate::report::Choice| None), &Budget::request());
    let Err(Stop::Waiting(choice)) = rolled else { panic!("{rolled:?}") };
    let moves: Vec<String> =
        choice.moves.iter().map(|each| format!("{} {}", each.id, each.value.as_ref().unwrap())).collect();
    assert_eq!(moves, ["reroll it 7/2", "keep it 3"]);
}
