//! Every attacker of one side against every target of another. Each cell is a line like any other.

mod faction;

use std::rc::Rc;

use self::faction::Faction;
use super::problem::Problem;
use super::side::{
    Game, Member, contenders, game_of_side, list_opening, members, notes, of_units, or_a_list, paired, stock_targets,
};
use crate::engine::Suspects;
use crate::exact::{Budget, Fraction, MILLISECOND, REQUEST_WORK};
use crate::line::{Cause, Part, Refusal, one_line, quote};
use crate::query::Element;
use crate::read::{Library, Reader, Reading, RefusedLine};
use crate::report::Odds;
use crate::report::matchup::{Clash, Contender, Matchup, Shortlist, Showing, kinds};

/// Units that are alike count once.
const MOST_CELLS: usize = 10_000;
/// Of a faction's units.
const MOST_SHORTLISTED: usize = 10;
/// Writing a cell's units out.
const CELL_WORK: u64 = MILLISECOND / 2;
/// Beyond what any request has.
const EXTRA_WORK: u64 = 5 * REQUEST_WORK;

/// What a matchup is asked.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Pairing {
    pub attackers: String,
    /// `None` for the game's stock targets.
    pub targets: Option<String>,
    pub is_melee: bool,
    pub showing: Showing,
}

impl Pairing {
    pub fn new(attackers: &str, targets: Option<&str>, is_melee: bool, showing: Showing) -> Self {
        let targets = targets.map(one_line).filter(|targets| !targets.is_empty());
        Self { attackers: one_line(attackers), targets, is_melee, showing }
    }

    /// Its sides as names to be looked up, since a list may be called anything, even `40k`.
    pub fn texts(&self) -> Vec<String> {
        [&self.attackers].into_iter().chain(&self.targets).map(|side| format!("${side}")).collect()
    }
}

/// The chances to kill take a second solve, so they are found only if they are shown or `wants_all`.
pub fn matchup(pairing: &Pairing, wants_all: bool, library: &Library, budget: &Budget) -> Result<Matchup, RefusedLine> {
    let reader = Reader { library, budget };
    let other_game = pairing.targets.as_ref().and_then(|targets| game_of_side(targets, reader));
    let (attackers, attacking_faction) = side(&pairing.attackers, Part::Attack, other_game, reader)?;
    attackers.iter().try_for_each(Member::require_only_attack)?;
    let (targets, target_faction) = match &pairing.targets {
        Some(targets) => side(targets, Part::Target, attackers[0].game(), reader)?,
        None => (stock_targets(&attackers[0], reader)?, None),
    };
    budget.grant(EXTRA_WORK);
    let mut sides = [attackers, targets];
    let (side, faction) = match (attacking_faction, target_faction) {
        (None, None) => return table(pairing, wants_all, &sides, reader),
        (Some(faction), None) => (Part::Attack, faction),
        (None, Some(faction)) => (Part::Target, faction),
        (Some(_), Some(_)) => {
            let fix = "Give a list, or some units split by `;`, as the other.";
            return Err(Cause::PastLimit.because("Only one side can be a faction.", fix).into());
        }
    };
    let ranking = table(pairing, false, &sides, reader)?.ranking(side);
    let mut all: Vec<Option<Member>> = std::mem::take(&mut sides[side as usize]).into_iter().map(Some).collect();
    sides[side as usize] = ranking.iter().take(MOST_SHORTLISTED).filter_map(|&place| all[place].take()).collect();
    if ranking.is_empty() {
        let problem = format!("No unit of {} has both a cost and an answer here.", quote(&faction));
        return Err(Cause::Impossible.because(problem, "Name some of its units, split by `;`.").into());
    }
    let shortlist = Some(Shortlist { side, faction, among: ranking.len() });
    Ok(Matchup { shortlist, ..table(pairing, wants_all, &sides, reader)? })
}

/// Its members, and the name of the faction that they are, if they are one.
fn side(
    text: &str,
    part: Part,
    other: Option<Game>,
    reader: Reader,
) -> Result<(Vec<Member>, Option<String>), RefusedLine> {
    let is_a_list = list_opening(text, reader.library).is_some();
    let Some(faction) = Faction::named(text, part, other, reader).filter(|_| !is_a_list) else {
        return Ok((members(text, part, other, reader)?, None));
    };
    let lists = faction.units()?;
    if lists.is_empty() {
        let problem = format!("Every unit of {} has been retired.", quote(faction.name()));
        return Err(Cause::Impossible.because(problem, "Name some of them, split by `;`.").into());
    }
    let members = of_units(&Vec::from_iter(lists.iter().map(|list| (list, 0))), faction.words, part, reader)?;
    Ok((members, Some(faction.name().to_owned())))
}

fn table(
    pairing: &Pairing,
    wants_all: bool,
    [attackers, targets]: &[Vec<Member>; 2],
    reader: Reader,
) -> Result<Matchup, RefusedLine> {
    let (mut rows, mut columns) = (contenders(attackers), contenders(targets));
    let count = kinds(&rows).len() * kinds(&columns).len();
    if count > MOST_CELLS {
        let problem = format!("That would be {count} different cells, and the most is {MOST_CELLS}.");
        return Err(Cause::PastLimit.because(problem, "Name some of the units, split by `;`.").into());
    }
    let mut referee = Referee {
        is_melee: pairing.is_melee,
        wants_kill: wants_all || pairing.showing == Showing::Kill,
        reader,
        count,
        done: 0,
        measure: String::new(),
    };
    let cells = referee.cells([attackers, targets], &mut rows, &mut columns);
    require_answers(attackers, targets, &cells)?;

    let why = |cell: Result<Clash, RefusedLine>| cell.map_err(|refused| refused.refusal.problem);
    let mut matchup = Matchup {
        sides: [pairing.attackers.clone(), pairing.targets.clone().unwrap_or("stock targets".to_owned())],
        rows,
        columns,
        cells: cells.into_iter().map(|row| row.into_iter().map(why).collect()).collect(),
        showing: pairing.showing,
        measure: referee.measure,
        is_melee: pairing.is_melee,
        has_melee: attackers.iter().any(Member::could_fight),
        can_swap: attackers.iter().chain(targets).all(Member::is_unit),
        notes: notes(attackers, targets),
        shortlist: None,
    };
    if matchup.has(Showing::Mean) && !matchup.has(matchup.showing) {
        let lack = if matchup.has(Showing::Share) { "has a cost" } else { "says what destroys it" };
        matchup.notes.push(format!("No target {lack}, so these are means."));
        matchup.showing = Showing::Mean;
    }
    Ok(matchup)
}

type Cells = Vec<Vec<Result<Clash, RefusedLine>>>;

/// Refuses a matchup in which nothing has an answer, or something that was typed has none.
fn require_answers(attackers: &[Member], targets: &[Member], cells: &Cells) -> Result<(), RefusedLine> {
    let fault = |mut cells: Vec<&Result<Clash, RefusedLine>>| {
        cells.retain(|cell| !cell.as_ref().is_ok_and(|clash| clash.line.is_none()));
        let rejections: Vec<&RefusedLine> = cells.into_iter().map(|cell| cell.as_ref().err()).collect::<Option<_>>()?;
        rejections.into_iter().find(|it| it.refusal.cause != Cause::OverBudget).cloned().map(or_a_list)
    };
    let of_rows = attackers.iter().zip(cells).map(|(attacker, row)| (attacker, Vec::from_iter(row)));
    let column = |place: usize| cells.iter().map(|row| &row[place]).collect();
    let of_columns = targets.iter().enumerate().map(|(place, target)| (target, column(place)));
    if let Some(refused) = fault(cells.iter().flatten().collect()) {
        return Err(refused);
    }
    for (member, cells) in of_rows.chain(of_columns).filter(|(member, _)| member.typed.is_some()) {
        if let Some(refused) = fault(cells) {
            return Err(refused.within(quote(&member.name)));
        }
    }
    Ok(())
}

struct Referee<'a> {
    is_melee: bool,
    wants_kill: bool,
    reader: Reader<'a>,
    /// How many different cells there are, and how many of them are done.
    count: usize,
    done: usize,
    measure: String,
}

impl Referee<'_> {
    /// Units that are alike share their cells. A typed side's cost is known only once a line has been read.
    fn cells(
        &mut self,
        [attackers, targets]: [&[Member]; 2],
        rows: &mut [Contender],
        columns: &mut [Contender],
    ) -> Cells {
        let reserve = self.reader.budget.work_left() / (2 * self.count as u64);
        let mut cells: Cells = Vec::new();
        for (attacker, row) in attackers.iter().zip(rows) {
            let mut own = cells.get(row.kind).cloned().unwrap_or_default();
            for (target, column) in targets.iter().zip(&mut *columns).skip(own.len()) {
                own.push(
                    own.get(column.kind).cloned().unwrap_or_else(|| self.next_cell(attacker, target, column, reserve)),
                );
            }
            row.points =
                row.points.or(own.iter().flatten().find_map(|clash| clash.points).filter(|_| !attacker.is_unit()));
            cells.push(own);
        }
        cells
    }

    /// One hard cell cannot take the `reserve` of work that each later one is sure of.
    fn next_cell(
        &mut self,
        attacker: &Member,
        target: &Member,
        column: &mut Contender,
        reserve: u64,
    ) -> Result<Clash, RefusedLine> {
        let budget = self.reader.budget;
        budget.report_progress(self.done, self.count);
        self.done += 1;
        let spare = budget.work_left().saturating_sub(reserve * (self.count - self.done) as u64);
        match budget.within(spare.min(2 * REQUEST_WORK), || self.clash(attacker, target, column)) {
            Err(_) if attacker.lacks_stats() => {
                let problem = format!("I have no stats for {}.", quote(&attacker.name));
                Err(Cause::Impossible.because(problem, "Type them, in place of its name.").into())
            }
            Err(refused) if refused.refusal.cause == Cause::Unarmed => {
                let none = Some(Fraction::default());
                Ok(Clash { share: none.clone(), kill: none, ..Clash::default() })
            }
            other => other,
        }
    }

    fn clash(&mut self, attacker: &Member, target: &Member, column: &mut Contender) -> Result<Clash, RefusedLine> {
        let reading = Rc::new(paired(attacker, target, self.is_melee, self.reader)?);
        let odds = self.odds(&reading)?;
        if odds.goal().is_some() {
            let fix = "Leave out any `for`. In a game whose lines always have a goal, use compare.";
            return Err(Cause::Impossible.because("A matchup sets its own goal.", fix).into());
        }
        let Some(mean) = odds.mean() else {
            return Err(Cause::Impossible.because("Its outcomes are not amounts of damage.", "Use `compare`.").into());
        };
        let kill = reading.game().word(Part::Goal, "kill").filter(|_| self.wants_kill);
        let to_kill =
            kill.map(|kill| Rc::new(reading.edited(reading.query.clone().with(Part::Goal, [Element::Word(kill)]))));
        let kill = match to_kill.map(|to_kill| self.odds(&to_kill)) {
            Some(Err(refused)) if refused.refusal.cause == Cause::OverBudget => return Err(refused),
            kill => kill.and_then(|odds| odds.ok()?.goal()),
        };
        column.points = column.points.or(odds.sides.target_points);
        self.measure.clone_from(&odds.analysis.measure.name);
        Ok(Clash { mean, kill, points: odds.points, share: odds.share_destroyed(), line: Some(odds.heading.line) })
    }

    fn odds(&self, reading: &Rc<Reading>) -> Result<Odds, RefusedLine> {
        let budget = self.reader.budget;
        budget.spend(1, CELL_WORK).map_err(Refusal::from)?;
        let problem = Problem::at(reading, &[], Suspects::NONE, budget).map_err(|refusal| reading.refuse(refusal))?;
        let problem = problem.without_ranges()?;
        problem.odds(budget).map_err(|refusal| problem.refuse(refusal))
    }
}
