//! A game's words for what its rules do. Nothing here changes a number.

use indexmap::IndexSet;

use super::forecast::Forecast;
use super::pool::Pool;
use super::rules::{GainOf, PositionOf, ReadingOf, Rules};
use super::throw::{Cast, Throw};
use crate::line::Demand;
use crate::report::number::capitalised;
use crate::report::{Aftermath, Figure, Naming, Remains, Side, Step, Steps, Tone};

/// How a move is named.
#[derive(Debug, Clone)]
pub struct MoveText {
    /// A waiting roll stores this, so a change takes a migration. It tells the move from the others of its choice.
    pub id: String,
    /// The whole move in the imperative, in lower case: "boost the attack roll". Empty if it is not worth telling.
    pub words: String,
    /// The same in two or three words, for a picture.
    pub brief: String,
    /// The card, token or kind of move: "Leading Shots", "Boost".
    pub group: String,
    /// Whether this is the move that spends nothing and changes nothing.
    pub passes: bool,
}

impl MoveText {
    /// A move that is worded as its id is.
    pub fn new(group: impl Into<String>, id: impl Into<String>) -> Self {
        let id = id.into();
        Self { words: id.clone(), brief: id.clone(), id, group: group.into(), passes: false }
    }

    pub fn passing(id: impl Into<String>) -> Self {
        Self { passes: true, ..Self::new("", id) }
    }

    pub fn briefly(self, brief: impl Into<String>) -> Self {
        Self { brief: brief.into(), ..self }
    }
}

/// A move that has just been made in a roll.
pub struct Moved<'a, R: Rules> {
    pub before: &'a PositionOf<R>,
    pub made: &'a R::Move,
    /// Who chose it; `None` if there was no other.
    pub chooser: Option<Side>,
    /// What to call whoever chooses for the defender.
    pub defender: &'static str,
    pub after: &'a PositionOf<R>,
}

/// A throw that has just been made in a roll.
pub struct Thrown<'a, R: Rules> {
    pub before: &'a PositionOf<R>,
    /// A plain throw has one.
    pub casts: Vec<Cast<<R::Throw as Throw>::Plain>>,
    pub reading: ReadingOf<R>,
    pub after: &'a PositionOf<R>,
    /// In a series, the round that it is in, from 1.
    pub round: u32,
}

/// One step of a roll, from one position to the next.
#[derive(Clone)]
pub struct Record<R: Rules> {
    pub before: PositionOf<R>,
    pub what: Happening<R>,
    pub after: PositionOf<R>,
}

#[derive(Clone)]
pub enum Happening<R: Rules> {
    Moved(R::Move),
    Thrown,
    /// The card with this name was used on a pool.
    Used(String),
    /// A pool became final, in this phase and with these dice.
    Settled(R::Phase, Pool),
}

impl<R: Rules> Record<R> {
    pub fn gained(&self, count: R::Count) -> i64 {
        self.after.totals.amount(count) - self.before.totals.amount(count)
    }
}

/// A roll that has ended.
pub struct Played<R: Rules> {
    pub last: R::State,
    pub totals: GainOf<R>,
    /// A state keeps only what the odds depend on, but these have all that happened.
    pub history: Vec<Record<R>>,
    /// In a series, how many rounds were played, and whether no roll could ever have changed anything again.
    pub rounds: u32,
    pub is_stuck: bool,
}

/// A choice that best play meets.
pub struct Decision<'a, R: Rules> {
    pub state: &'a R::State,
    pub made: R::Move,
    /// About how often it comes up, and never zero. It only weighs decisions for wording.
    pub weight: u128,
}

/// Best play in a game's own words.
#[derive(Default)]
pub struct Plan {
    /// What the odds assume.
    pub clauses: Vec<String>,
    /// Rules of thumb, for what the clauses cannot state exactly.
    pub rules: Vec<String>,
}

pub trait Narration: Rules {
    /// What the parts of a line are called in its rules of thumb.
    const ATTACK: &'static str = "attack";
    /// Whether [`Self::plan`] is to be asked. Otherwise the engine finds rules of thumb itself.
    const HAS_PLAN: bool = false;

    /// Whether readings are amounts, which a tree can name as a range only if it joins none but neighbours.
    const READS_AMOUNTS: bool = false;

    /// What the measure counts, in lower case: "damage".
    fn measure_name(&self) -> &'static str;

    /// One part of a goal, to follow "to": "deal 8 or more damage".
    fn demand_words(&self, demand: Demand<Self::Count, Self::Event>) -> String;

    /// What bounds the goal, to follow its words: " in 3 rounds".
    fn goal_limit(&self) -> String {
        String::new()
    }

    fn figures(&self, forecast: &Forecast<Self::Count, Self::Event>) -> Vec<Figure>;

    /// How much of the measure the target can take, if the line says.
    fn capacity(&self) -> Option<u32> {
        None
    }

    /// The outcomes' names, where the measure only ranks them.
    fn naming(&self, _forecast: &Forecast<Self::Count, Self::Event>) -> Option<Naming> {
        None
    }

    /// For a line of steps, whose measure is 1 if all of them are done.
    fn steps(&self, _forecast: &Forecast<Self::Count, Self::Event>) -> Option<Steps> {
        None
    }

    /// What a roll came to: "5 damage".
    fn result(&self, played: &Played<Self>) -> String;

    /// What a roll has done to its target, in a game where that lasts.
    fn aftermath(&self, _played: &Played<Self>) -> Option<Aftermath> {
        None
    }

    /// What it has done to each side, in a game that has units.
    fn remains(&self, _played: &Played<Self>) -> [Remains; 2] {
        Default::default()
    }

    fn move_text(&self, state: &Self::State, made: &Self::Move) -> MoveText;

    /// The first tie-break, for one and for several, if moves are to be told apart by it: "ion token".
    fn tie_break_names(&self) -> Option<[&'static str; 2]> {
        None
    }

    /// Where things stand at a choice, beside any pool.
    fn situation(&self, _state: &Self::State) -> String {
        String::new()
    }

    fn attack_count(&self) -> usize {
        1
    }

    /// The place of the attack that `state` is in.
    fn attack_at(&self, _state: &Self::State) -> usize {
        0
    }

    /// What a roll calls the throw of `state`: "Dodge on 3+".
    fn throw_title(&self, _state: &Self::State) -> String {
        String::new()
    }

    /// One reading of the throw of `state`, in a few words: "miss".
    fn reading_words(&self, _state: &Self::State, _reading: &ReadingOf<Self>) -> String {
        String::new()
    }

    /// One or more readings as one branch of a tree: "3–5 damage".
    fn readings_words(&self, state: &Self::State, readings: &[ReadingOf<Self>]) -> String {
        let words: IndexSet<String> = readings.iter().map(|reading| self.reading_words(state, reading)).collect();
        match Vec::from_iter(words).as_slice() {
            [first, _, _, ..] => format!("{first} and others"),
            few => few.join(" or "),
        }
    }

    /// How the asker feels about an ending with these totals, where no goal says.
    fn tone(&self, _totals: &GainOf<Self>) -> Tone {
        Tone::Plain
    }

    /// Adds to a roll's steps what had happened before it.
    fn tell_opening(&self, _steps: &mut Vec<Step>) {}

    fn tell_move(&self, moved: &Moved<Self>, steps: &mut Vec<Step>) {
        let MoveText { words, passes, .. } = self.move_text(&moved.before.state, moved.made);
        match moved.chooser {
            _ if words.is_empty() => {}
            None if passes => {}
            Some(Side::Defender) => steps.push(Step::new(format!("{}: {words}", moved.defender), Vec::new(), "")),
            _ => steps.push(Step::new(capitalised(&words), Vec::new(), "")),
        }
    }

    fn tell_throw(&self, thrown: Thrown<Self>, steps: &mut Vec<Step>) {
        let state = &thrown.before.state;
        let dice = thrown.casts.into_iter().flat_map(|cast| cast.dice).collect();
        steps.push(Step::new(self.throw_title(state), dice, self.readings_words(state, &[thrown.reading])));
    }

    /// A name for the roll, if `phase` is the one in which a pool is first rolled.
    fn pool_title(&self, _phase: &Self::Phase) -> Option<&'static str> {
        None
    }

    /// What a pool comes to: "5 damage".
    fn pool_summary(&self, _opener: &Self::State, _phase: &Self::Phase, _pool: Pool) -> String {
        String::new()
    }

    /// Sums up every choice that best play meets. `conditions` helps with that.
    fn plan(&self, _decisions: &[Decision<Self>]) -> Plan {
        Plan::default()
    }
}
