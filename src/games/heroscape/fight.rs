//! Two sides that take turns until one is destroyed, or for so many rounds.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use num_traits::Zero;

use super::aim::{Aims, Tally};
use super::profile::Profile;
use super::strike::{Action, Harm, Strike};
use super::turn::{self, Position, TurnOdds};
use crate::exact::chain::{self, Ending};
use crate::exact::{Budget, Dist, Exhausted};
use crate::games::{Question, Stop, Table};
use crate::line::Refusal;
use crate::report::number::counted;
use crate::report::{Analysis, Figure, Outcome, Spread};

/// A fight to the death whose wounds are very rare could outlast anyone's patience.
const MOST_ROUNDS_ROLLED: u32 = 1_000;
/// The figures, the headline and the statistics, each of which may be shown more than once.
const FRACTIONS_SHOWN: usize = 24;
/// Less than one figure's attack costs in any position.
const LEAST_WORK_PER_FIGURE: u64 = 1_000;
/// Copying a position with its weight.
const COPY_WORK: u64 = 300;
const SIDES: [&str; 2] = ["left", "right"];

/// Pairs hold the left side's value, then the right side's.
pub struct Fight {
    /// How each side attacks the other.
    pub profiles: [Profile; 2],
    pub start: Position,
    /// The place of the side that takes the first turn of each round.
    pub first: usize,
    /// `None` for a fight to the death.
    pub rounds: Option<u32>,
    pub aims: Aims,
}

/// `position` with `side` in front. Doing it twice puts it back.
fn facing(side: usize, mut position: Position) -> Position {
    position.swap(0, side);
    position
}

fn is_over(position: &Position) -> bool {
    position.iter().any(|squad| squad.is_destroyed())
}

/// The odds of each side's turn, remembered for each position.
struct Turns<'a> {
    odds: [TurnOdds<'a>; 2],
    known: BTreeMap<(usize, Position), Dist<Position>>,
}

impl Turns<'_> {
    fn of(&mut self, side: usize, position: &Position, budget: &Budget) -> Result<Dist<Position>, Exhausted> {
        let after = match self.known.entry((side, position.clone())) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => {
                let after = self.odds[side].after(facing(side, position.clone()), budget)?;
                let after = after.map(|position| facing(side, position.clone()));
                budget.hold(after.len(), 3 * size_of::<Position>() as u64)?;
                new.insert(after.held(budget)?)
            }
        };
        budget.spend(after.len(), COPY_WORK)?;
        Ok(after.clone())
    }
}

impl Fight {
    fn turns(&self) -> Turns<'_> {
        Turns { odds: self.profiles.each_ref().map(TurnOdds::new), known: BTreeMap::new() }
    }

    fn order(&self) -> [usize; 2] {
        [self.first, 1 - self.first]
    }

    fn tally(&self, [left, right]: &Position) -> Tally {
        Tally { attacker_destroyed: left.is_destroyed(), ..Tally::of(&self.start[1], right) }
    }

    /// Refuses at once a fight to the death that has plainly too many positions. Where each side can deal a
    /// single wound, nearly every pair of life totals is one.
    fn foresee(&self, budget: &Budget) -> Result<(), Exhausted> {
        let [left, right] = &self.start;
        let each = u64::from(left.figures() + right.figures()) * LEAST_WORK_PER_FIGURE;
        let Err(exhausted) = budget.foresee(left.life_left() as usize * right.life_left() as usize, each) else {
            return Ok(());
        };
        for profile in &self.profiles {
            let harms = Strike { profile, action: Action::Attack { extra_dice: 0 } }.odds(budget)?;
            if harms.outcomes().all(|&harm| harm != Harm::Wounds(1)) {
                return Ok(());
            }
        }
        Err(exhausted)
    }

    fn ending(&self, budget: &Budget) -> Result<Ending<Position>, Exhausted> {
        let mut turns = self.turns();
        let round = |position: &Position| {
            if is_over(position) {
                return Ok(None);
            }
            let [first, second] = self.order();
            let midway = turns.of(first, position, budget)?;
            Ok(Some(chain::within(midway, 1, budget, |midway| turns.of(second, midway, budget).map(Some))?.states))
        };
        match self.rounds {
            Some(rounds) => chain::within(Dist::certain(self.start.clone()), rounds, budget, round),
            None => {
                self.foresee(budget)?;
                let ending = chain::to_the_end(self.start.clone(), budget, round)?;
                ending.pay_to_reduce(FRACTIONS_SHOWN + ending.states.len(), budget).map(|()| ending)
            }
        }
    }

    fn figures(&self, ending: &Ending<Position>) -> Vec<Figure> {
        let ends = &ending.states;
        let [lose, win] = [0, 1].map(|side| ends.chance(|end| end[side].is_destroyed()));
        let [ours, theirs] = [0, 1].map(|side| ends.mean_of(|end| end[side].life_left().into()));
        let undecided = ends.chance(|end| !is_over(end));
        let label = match self.rounds {
            _ if undecided.is_zero() => "",
            Some(_) => "both standing",
            None => "never ends",
        };
        let when_winning = |side: usize| {
            let wins = |end: &Position| end[1 - side].is_destroyed();
            ends.outcomes().any(wins).then(|| ends.given(wins).mean_of(|end| end[side].life_left().into()))
        };
        let mut figures = vec![
            Figure::chance("win", "win", win),
            Figure::chance("lose", "lose", lose),
            Figure::chance("undecided", label, undecided),
        ];
        figures.extend(ending.mean_steps().map(|rounds| Figure::amount("rounds", "mean rounds", rounds)));
        figures.extend(when_winning(0).map(|life| Figure::amount("life_left_if_won", "life left after a win", life)));
        figures.extend(
            when_winning(1).map(|life| Figure::amount("target_life_left_if_lost", "theirs after a loss", life)),
        );
        figures.extend([
            Figure::amount("life_left", "", ours),
            Figure::amount("target_life_left", "", theirs),
            Figure::chance("attacker_wounded", "", ends.chance(|[left, _]| left.wounds > 0)),
        ]);
        figures
    }

    /// Whether no roll can ever change `position`.
    fn is_stuck(&self, position: &Position, budget: &Budget) -> Result<bool, Exhausted> {
        let mut turns = self.turns();
        let mut stays = |side| Ok(turns.of(side, position, budget)?.outcomes().eq([position]));
        budget.scratch(|| Ok(stays(0)? && stays(1)?))
    }
}

impl Question for Fight {
    fn odds(&self, budget: &Budget) -> Result<Analysis, Refusal> {
        let ending = self.ending(budget)?;
        let (figures, may_not_end) = (self.figures(&ending), ending.mean_steps().is_none());
        let lead = |end: &Position| {
            (i64::from(end[0].life_left()) - i64::from(end[1].life_left()), self.aims.row(&self.tally(end)).1)
        };
        let charted = Spread::new("lead in life at the end", ending.states.clone().map(lead));
        let measure = Spread::new("wounds", ending.states.map(|end| self.aims.row(&self.tally(end))));
        let goal = self.aims.goal(("deal", "wound"), "win").map(|mut goal| {
            goal.words.extend(self.rounds.map(|rounds| format!(" in {}", counted(rounds, "round", "rounds"))));
            goal
        });
        let mut analysis = Analysis::new(measure, goal, figures);
        analysis
            .details
            .extend(may_not_end.then(|| "The fight gets stuck where neither side can wound the other.".to_owned()));
        Ok(Analysis { charted: Some(charted), ..analysis })
    }

    fn roll(&self, table: &mut Table, budget: &Budget) -> Result<Outcome, Stop> {
        let (mut position, mut round) = (self.start.clone(), 0);
        let (mut is_stuck, mut last_checked) = (false, None);
        while !is_over(&position) && !is_stuck && round < self.rounds.unwrap_or(MOST_ROUNDS_ROLLED) {
            round += 1;
            let before = position.clone();
            for side in self.order() {
                let whose = format!("Round {round}, {} · ", SIDES[side]);
                position =
                    facing(side, turn::roll(&self.profiles[side], facing(side, position), &whose, table, budget)?);
            }
            if self.rounds.is_none() && position == before && last_checked.as_ref() != Some(&before) {
                is_stuck = self.is_stuck(&before, budget)?;
                last_checked = Some(before);
            }
        }
        let (tally, [ours, theirs]) = (self.tally(&position), position.each_ref().map(|squad| squad.life_left()));
        let words = match (ours, theirs) {
            (_, 0) => format!("Win in round {round}, with {ours} life left"),
            (0, _) => format!("Loss in round {round}; the target has {theirs} life left"),
            _ if is_stuck => format!("Stalemate at {ours} life to {theirs}: neither side can wound the other"),
            _ => format!("Undecided after {}, at {ours} life to {theirs}", counted(round, "round", "rounds")),
        };
        Ok(Outcome { result: tally.count.into(), words, goal_met: self.aims.met(&tally) })
    }
}
