//! Rerolls in plain words: the moves, the steps of a roll, and best play as a few rules.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::rules::{Hand, Lead, Met, Move, RerolledSum, State};
use crate::engine::sums::{Fall, Held, Rerollable};
use crate::engine::{Decision, Forecast, MoveText, Narration, Plan, Played};
use crate::games::dice::rules::lead;
use crate::line::Demand;
use crate::report::Figure;
use crate::report::number::{counted, listed};

/// How many of the likeliest hands the advice goes through.
const MOST_EXAMPLES: usize = 5;

impl RerolledSum {
    fn result_words(&self, value: i64) -> String {
        lead(self.goal.as_ref()).result(value, self.measure)
    }

    /// Whether a die's value is its successes, and not its face.
    fn is_scored(&self, die: Held) -> bool {
        self.rerolling.adds_up(die.pool) && self.rerolling.pools[die.pool].term.counts()
    }

    /// "2 misses", "2 of the 1s and the 3", "the 2 of d6".
    fn dice_words(&self, dice: &[(Held, u32)]) -> String {
        let mut words = Vec::new();
        for &(die, count) in dice {
            let pool = self.of_pool(die.pool);
            match die.value {
                face if !self.is_scored(die) && count == 1 => words.push(format!("the {face}{pool}")),
                face if !self.is_scored(die) => words.push(format!("{count} of the {face}s{pool}")),
                ..0 => words.push(counted(count, "failure", "failures") + &pool),
                0 => words.push(counted(count, "miss", "misses") + &pool),
                1 => words.push(counted(count, "success", "successes") + &pool),
                score => words.push(format!("{} worth {score}{pool}", counted(count, "die", "dice"))),
            }
        }
        listed(words)
    }

    /// What tells a die of this pool from those of the line's others, if it has any.
    fn of_pool(&self, place: usize) -> String {
        let pools = &self.rerolling.pools[..self.rerolling.own_pools];
        if pools.len() == 1 {
            return String::new();
        }
        let name = pools[place].term.to_string();
        let is_shared = pools.iter().filter(|pool| pool.term.to_string() == name).count() > 1;
        if is_shared { format!(" of {name} no. {}", place + 1) } else { format!(" of {name}") }
    }

    /// The faces where all are held, and otherwise what they come to.
    fn hand_words(&self, hand: &Hand) -> String {
        if !self.rerolling.reads_faces {
            return self.result_words(self.judged(hand).0);
        }
        let faces = hand.fall.held.iter().flat_map(|(die, count)| vec![die.value.to_string(); *count as usize]);
        faces.collect::<Vec<_>>().join(" ")
    }

    /// Where the worst dice go first: which are rerolled whenever there is room, and which only at times.
    fn thresholds(&self, decisions: &[(&Hand, &Move)]) -> Option<String> {
        // For each die, whether it is ever rerolled, and whether it is ever kept with a reroll to spare.
        let mut fates = BTreeMap::<Held, (bool, bool)>::new();
        for (hand, made) in decisions {
            let rerolled = if let Move::Reroll(dice) = made { &dice[..] } else { &[] };
            rerolled.iter().for_each(|(die, _)| fates.entry(*die).or_default().0 = true);
            if Some(rerolled.iter().map(|(_, count)| count).sum()) != self.rerolling.rerolls.most {
                hand.fall.without(rerolled).held.iter().for_each(|(die, _)| fates.entry(*die).or_default().1 = true);
            }
        }
        let kinds = |is_spared: bool| {
            let dice = fates.iter().filter(|(_, fate)| **fate == (true, is_spared)).map(|(die, _)| *die);
            listed(dice.map(|die| self.kind_words(die)))
        };
        let are_alike = fates.values().filter(|(is_rerolled, _)| *is_rerolled).count() == 1;
        let first = if self.rerolling.wants_high? { "lowest" } else { "highest" };
        Some(match (kinds(false), kinds(true)) {
            (always, at_times) if always.is_empty() && at_times.is_empty() => "keep the roll".to_owned(),
            (always, at_times) if at_times.is_empty() && are_alike => format!("reroll as many {always} as you may"),
            (always, at_times) if at_times.is_empty() => format!("reroll {always}, the {first} first"),
            (always, at_times) if always.is_empty() => format!("reroll {at_times} as needed, the {first} first"),
            (always, at_times) => format!("reroll {always}, and {at_times} as needed, the {first} first"),
        })
    }

    /// "1s", "misses", "2s of d8".
    fn kind_words(&self, die: Held) -> String {
        let kind = match die.value {
            face if !self.is_scored(die) => format!("{face}s"),
            ..0 => "failures".to_owned(),
            0 => "misses".to_owned(),
            1 => "successes".to_owned(),
            score => format!("dice worth {score}"),
        };
        kind + &self.of_pool(die.pool)
    }

    /// Where the whole roll is made again: the results at which that is done.
    fn when_to_start_again(&self, decisions: &[(&Hand, &Move)]) -> Option<String> {
        let again = decisions.iter().filter(|(_, made)| matches!(made, Move::RerollAll));
        let again: Vec<(i64, bool)> = again.map(|(hand, _)| self.judged(hand)).collect();
        Some(match again.iter().map(|(value, _)| *value).max()? {
            _ if self.goal.is_some() && again.iter().all(|(_, is_met)| !is_met) => {
                "reroll if the goal is missed".to_owned()
            }
            highest => format!("reroll {} or less", self.result_words(highest)),
        })
    }

    fn round_words(&self, rerolls_left: u32) -> String {
        match self.rerolling.rerolls.times {
            1 => String::new(),
            _ => format!("with {} left, ", counted(rerolls_left, "reroll", "rerolls")),
        }
    }
}

impl Narration for RerolledSum {
    const HAS_PLAN: bool = true;

    fn measure_name(&self) -> &'static str {
        lead(self.goal.as_ref()).name(self.measure)
    }

    fn demand_words(&self, _: Demand<Lead, Met>) -> String {
        "meet the goal".to_owned()
    }

    fn figures(&self, _: &Forecast<Lead, Met>) -> Vec<Figure> {
        Vec::new()
    }

    fn result(&self, played: &Played<Self>) -> String {
        self.result_words(played.totals.amount(Lead))
    }

    fn move_text(&self, _: &State, made: &Move) -> MoveText {
        match made {
            Move::Keep => MoveText::passing("keep the roll"),
            Move::RerollAll => MoveText::new("Reroll", "reroll all the dice"),
            Move::Reroll(dice) => {
                let id = dice.iter().map(|(die, count)| format!(" {count}x{}:{}", die.pool, die.value));
                let words = format!("reroll {}", self.dice_words(dice));
                MoveText { id: format!("reroll{}", id.collect::<String>()), ..MoveText::new("Reroll", words) }
            }
        }
    }

    fn situation(&self, state: &State) -> String {
        let State::Choosing(hand) = state else { return String::new() };
        format!("{}; {} left", self.hand_words(hand), counted(hand.rerolls_left, "reroll", "rerolls"))
    }

    fn throw_title(&self, state: &State) -> String {
        let title = match state {
            State::Rolling(hand, _) if hand.rerolls_left == self.rerolling.rerolls.times => "Roll",
            State::Rolling(..) => "Reroll",
            _ => "Opponent",
        };
        title.to_owned()
    }

    fn reading_words(&self, state: &State, thrown: &Fall) -> String {
        match state {
            State::Rolling(hand, _) => self.hand_words(&self.joined(hand, thrown)),
            _ => format!("{} on the dice", -self.rerolling.total(thrown)),
        }
    }

    fn readings_words(&self, state: &State, falls: &[Fall]) -> String {
        let total = |fall: &&Fall| match state {
            State::Rolling(hand, _) => self.judged(&self.joined(hand, fall)).0,
            _ => -self.rerolling.total(fall),
        };
        let ends = [falls.iter().min_by_key(total), falls.iter().max_by_key(total)];
        let [lowest, highest] = ends.map(|fall| fall.map(|fall| self.reading_words(state, fall)).unwrap_or_default());
        if self.rerolling.reads_faces && falls.len() > 1 {
            format!("{highest} and others")
        } else if lowest == highest {
            lowest
        } else {
            format!("{lowest} to {highest}")
        }
    }

    fn plan(&self, decisions: &[Decision<Self>]) -> Plan {
        if self.showing.is_some() {
            return Plan::default();
        }
        let mut rounds = BTreeMap::<Reverse<u32>, Vec<(u128, &Hand, &Move)>>::new();
        for Decision { state, made, weight } in decisions {
            if let State::Choosing(hand) = state {
                rounds.entry(Reverse(hand.rerolls_left)).or_default().push((*weight, hand, made));
            }
        }
        let mut rules = Vec::new();
        for (Reverse(left), mut round) in rounds {
            round.sort_by_key(|(weight, hand, _)| (Reverse(*weight), &hand.fall, hand.offset));
            let round: Vec<(&Hand, &Move)> = round.into_iter().map(|(_, hand, made)| (hand, made)).collect();
            let rule = match self.rerolling.rerolls.which {
                Rerollable::All => self.when_to_start_again(&round),
                _ => self.thresholds(&round),
            };
            if let Some(rule) = rule {
                rules.push(self.round_words(left) + &rule);
            } else if left == self.rerolling.rerolls.times {
                rules.extend(round.iter().take(MOST_EXAMPLES).map(|(hand, made)| {
                    format!("on {}, {}", self.hand_words(hand), self.move_text(&State::Over, made).words)
                }));
            }
        }
        rules.push("for the best move on one roll, put `showing` and its faces before `reroll`".to_owned());
        Plan { clauses: Vec::new(), rules }
    }
}
