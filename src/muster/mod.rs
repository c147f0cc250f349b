//! From a query to what its game reads: each unit of a list becomes its weapons or its profiles.

mod abilities;
mod arms;
mod attack;
mod defences;
mod fight;
mod modes;
mod notes;
mod refit;
mod roll_call;
mod standing;
pub mod state;
mod target;
pub mod weapons;

use self::abilities::Findings;
pub use self::abilities::Lever;
use self::attack::Copies;
pub use self::attack::{melee_words, shooting_word};
pub use self::fight::as_fight;
pub use self::refit::{refitted, with_other_weapons, with_pick};
pub use self::roll_call::{Cohort, RollCall, Toll, wound};
use self::standing::Standing;
pub use self::standing::{full_strength, models_by_profile};
use crate::engine::volley::Tie;
use crate::engine::{Interpretation, Listing, Side, Suspects};
use crate::exact::{Budget, Fraction};
use crate::games::{datasheet_of, game_of, game_of_list, tracking_of};
use crate::line::{Cause, MAX_LINE_CHARS, Reach, Refusal, Source, Span, Word, quote};
use crate::lists::Datasheet;
use crate::lists::tracking::Levels;
use crate::query::{Costs, Element, Fielded, Leaders, Lineup, Query, Section};
use crate::report::number::listed;
use crate::units::ListUnit;
use crate::units::state::UnitState;

const MOST_MODELS: u32 = 1_000;

/// How a unit chooses among weapons of which it can use only one.
#[derive(Clone, Copy, PartialEq)]
pub enum Choosing {
    /// For a line that is only being checked.
    First,
    /// The one that does most to the target.
    Best,
}

/// One cell of a query, ready for its game.
pub struct Mustered {
    pub game: &'static Listing,
    pub lineup: Lineup,
    /// What is on, what was picked and what is not counted.
    pub notes: Vec<String>,
    /// Which units fight, and with what.
    pub remarks: Vec<String>,
    pub roll_call: RollCall,
}

struct Muster<'a> {
    game: &'static Listing,
    sheet: Option<&'static Datasheet>,
    choosing: Choosing,
    budget: &'a Budget,
    /// The first attacker's, as its target's abilities see it.
    attacker: Standing,
    copies: Vec<Copies>,
    notes: Vec<String>,
    remarks: Vec<String>,
    findings: Findings,
}

/// The chance of the attacker's goal, and the mean. A line that is refused has neither, and is refused again later.
type Worth = Option<(Fraction, Fraction)>;

/// `cell` has the place of the number to take from each range.
pub fn muster(query: &Query, cell: &[usize], choosing: Choosing, budget: &Budget) -> Result<Mustered, Refusal> {
    let query = &*refitted(query, cell)?;
    let (mut lineup, game) = (query.lineup(cell)?, game_of(query.dialect));
    if !query.has_units() {
        return Ok(Mustered {
            game,
            lineup: lineup.shifted()?,
            notes: Vec::new(),
            remarks: Vec::new(),
            roll_call: RollCall::default(),
        });
    }
    let standing = state::as_they_stand(&mut lineup, game)?;
    let mut muster = Muster::of(&lineup, choosing, budget);
    muster.notes.extend(standing);
    muster.pick_modes(&mut lineup)?;
    let units_of = |section: &Section| Vec::from_iter(section.elements.iter().filter_map(Element::unit).cloned());
    let units = [
        lineup.attacks.iter().flat_map(|it| units_of(&it.section)).collect(),
        lineup.target.iter().flat_map(units_of).collect(),
    ];
    muster.replace_units(&mut lineup)?;
    muster.remarks.extend(notes::sources(query));
    let notes = notes::all(query, muster.notes, &muster.findings)?;
    let Findings { levers, cohorts, fired, .. } = muster.findings;
    let roll_call = RollCall { units, cohorts, fired, levers };
    Ok(Mustered { game, lineup: lineup.shifted()?, notes, remarks: muster.remarks, roll_call })
}

/// `unit` by itself as a target, as it stands.
pub fn muster_alone(unit: &ListUnit, budget: &Budget) -> Result<Mustered, Refusal> {
    let (game, edition) = game_of_list(&unit.list.roster.army.game).expect("a stored list has a game");
    let alone = Fielded { leaders: Leaders::Named(Vec::new()), ..Fielded::of(unit.clone(), Span::default()) };
    let target = Some(Section::of([Element::Unit(alone)]));
    muster(&Query { target, ..Query::empty(&game.dialect, edition) }, &[], Choosing::First, budget)
}

/// The levels of its gauges that `unit` has before a game. It has none if it cannot be a target.
pub fn printed_levels(unit: &ListUnit, budget: &Budget) -> Result<Levels, Refusal> {
    if unit.unit.profiles.is_empty() {
        return Ok(Levels::new());
    }
    muster_alone(&unit.with_state(UnitState::default()), budget)?.levels()
}

impl<'a> Muster<'a> {
    fn of(lineup: &Lineup, choosing: Choosing, budget: &'a Budget) -> Self {
        let game = game_of(lineup.dialect);
        let sheet = datasheet_of(game);
        let attacker = Standing::of(lineup.attacks.first().map(|attack| &attack.section), sheet);
        Self {
            game,
            sheet,
            choosing,
            budget,
            attacker,
            copies: Vec::new(),
            notes: Vec::new(),
            remarks: Vec::new(),
            findings: Findings::default(),
        }
    }

    fn replace_units(&mut self, lineup: &mut Lineup) -> Result<(), Refusal> {
        if lineup.is_fight() {
            return self.fight(lineup);
        }
        let imposed = self.attacks(lineup)?;
        if let Some(target) = &lineup.target {
            let units = target.elements.iter().filter_map(Element::unit);
            self.remarks.extend(units.map(|unit| format!("The target is {}.", introduced(unit))));
            let mut findings = Findings::default();
            let mut target = self.target(target, &mut lineup.attacks, &mut findings)?;
            target.elements.extend(imposed.into_iter().map(Element::Word));
            if target.words().any(|word| word.term::<Tie>().is_some()) {
                self.copies.iter().rev().try_for_each(|copies| copies.take_turns(&mut lineup.attacks))?;
            }
            lineup.target = Some(target);
            self.findings.take_in(findings);
        }
        Ok(())
    }

    /// That of `trial`, whose target may still be a unit.
    fn worth(&self, trial: &Lineup) -> Result<Worth, Refusal> {
        let mut trial = trial.clone();
        let target =
            trial.target.as_ref().map(|target| self.target(target, &mut trial.attacks, &mut Findings::default()));
        let read = target.transpose().and_then(|target| Lineup { target, ..trial }.shifted());
        let Ok(read) = read.and_then(|trial| (self.game.read)(&trial, Suspects::NONE, self.budget)) else {
            return Ok(None);
        };
        let analysis = self.budget.scratch(|| read.question.odds(self.budget))?;
        let mean = analysis.measure.dist.mean();
        let has_goal = analysis.goal.is_some() && analysis.wanted_by == Side::Attacker;
        Ok(Some((if has_goal { analysis.measure.goal_chance() } else { mean.clone() }, mean)))
    }
}

/// `size` is that of a unit, as it was typed at `span`.
fn require_size(size: Option<u32>, span: Span) -> Result<u32, Refusal> {
    size.filter(|size| (1..=MOST_MODELS).contains(size)).ok_or_else(|| {
        Cause::PastLimit.at(span, "This count is out of range.", format!("Use a number from 1 to {MOST_MODELS}."))
    })
}

impl Mustered {
    /// Those of the gauges that its target's words give.
    pub fn levels(&self) -> Result<Levels, Refusal> {
        (tracking_of(self.game).printed)(&Vec::from_iter(self.lineup.target.iter().flat_map(Section::words).cloned()))
    }

    /// Checks every word, and gives the canonical line.
    pub fn canonical(&self, label: Option<&str>, budget: &Budget) -> Result<String, Refusal> {
        Ok(self.line(&(self.game.check)(&self.lineup, budget)?, label))
    }

    pub fn read(&self, suspects: Suspects, budget: &Budget) -> Result<Interpretation, Refusal> {
        (self.game.read)(&self.lineup, suspects, budget)
    }

    /// The whole line, of which its game has `spelled` the words.
    pub fn line(&self, spelled: &str, label: Option<&str>) -> String {
        let mut line = self.game.prefix(self.lineup.edition) + spelled;
        line.extend(self.lineup.costs.each().map(|cost| format!(", {cost}")));
        line.extend(label.map(|label| format!(" # {label}")));
        line
    }
}

/// Whether a player could send `line`.
pub fn can_be_typed(line: &str) -> bool {
    line.len() <= MAX_LINE_CHARS || line.chars().count() <= MAX_LINE_CHARS
}

/// "Lanterns vs Wardens", for a query that names a list's unit.
pub fn title(query: &Query) -> Option<String> {
    if !query.has_units() {
        return None;
    }
    let is_target = |unit: &Fielded| query.target.as_ref().is_some_and(|it| it.span.overlaps(unit.span));
    let names = |of_target: bool| {
        let mut names: Vec<&str> =
            query.units().filter(|it| is_target(it) == of_target).map(|it| &*it.unit.unit.name).collect();
        names.dedup();
        names.join(", ")
    };
    match (names(false), names(true)) {
        (attackers, target) if target.is_empty() => Some(attackers).filter(|names| !names.is_empty()),
        (attackers, target) => Some(format!("{attackers} vs {target}").trim_start().to_owned()),
    }
}

/// A unit with its leaders, by the handles that say which list each is from.
fn introduced(unit: &Fielded) -> String {
    let leaders = listed(unit.leaders().iter().map(|leader| quote(leader.full_handle())));
    format!("{}{}{leaders}", quote(unit.unit.full_handle()), if leaders.is_empty() { "" } else { " led by " })
}

/// `own` words at `span`, and then those `beside` them. Of two that give one stat, only the nearer to the line stays.
fn merged<'a>(own: impl IntoIterator<Item = &'a Word>, span: Span, beside: &[Word]) -> Vec<Word> {
    let own = own.into_iter().map(|word| word.given_by(word.source, span));
    let all: Vec<Word> = own.chain(beside.iter().cloned()).collect();
    // Modifiers add up, and a game takes the best of the saves that every model gets.
    let is_stat =
        |word: &Word| word.source >= Source::Ability && !word.is_signed() && word.reach() != Reach::EveryModel;
    let replaces = |nearer: &Word, word: &Word| {
        let is_repeated = nearer == word && !(word.source == Source::Ability && word.is_signed());
        nearer.source < word.source.min(Source::Ability) && nearer.is_like(word) && (is_repeated || is_stat(word))
    };
    let stays = |word: &&Word| word.source < Source::Adjustment || !all.iter().any(|nearer| replaces(nearer, word));
    all.iter().filter(stays).cloned().collect()
}

/// The line's cost is that of its attacking units, unless it gives one.
fn priced(costs: Costs, points: Option<u32>) -> Costs {
    match (points.filter(|&points| points > 0), costs.points) {
        (points @ Some(_), None) => Costs { points, ..costs },
        (points @ Some(_), target) if costs.is_after_vs => Costs { points, target, is_after_vs: false, ..costs },
        _ => costs,
    }
}
