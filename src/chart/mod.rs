//! Answers as pictures, sized to be read on a phone.

mod bars;
mod canvas;
mod columns;
mod curves;
mod exchange;
mod face;
mod frame;
mod glyphs;
mod heat;
mod heat_table;
mod helps;
mod key;
mod league;
mod luck;
mod named;
mod outline;
mod shade;
mod steps;
mod tree;
mod trend;

pub use self::canvas::Picture;
use self::canvas::{Canvas, LABEL, WIDTH};
pub use self::columns::View;
pub use self::face::face;
use crate::report::matchup::Matchup;
use crate::report::plan::FirePlan;
use crate::report::{Advice, Crosstable, Grid, Helps, HowMany, LuckReport, Odds, Ranking, Subject};

pub fn odds(odds: &Odds, view: View) -> Picture {
    let canvas = match &odds.analysis.tree {
        Some(events) if view == View::Exactly => tree::draw(events),
        _ => distribution(odds, view),
    };
    canvas.asking(odds.heading.subject()).finish()
}

fn distribution(odds: &Odds, view: View) -> Canvas {
    if let Some(steps) = &odds.analysis.steps {
        return steps::draw(odds, steps);
    }
    match (&odds.analysis.measure.naming, &odds.analysis.exchange) {
        (Some(naming), _) => named::draw(odds, naming, view),
        (None, Some(exchange)) => exchange::draw(odds, exchange, view),
        (None, None) => bars::draw(odds, view),
    }
}

/// The tree of decisions, if there is one.
pub fn advice(Advice { odds, strategy }: &Advice) -> Option<Picture> {
    strategy.tree.as_ref().map(|tree| tree::draw(tree).asking(odds.heading.subject()).finish())
}

pub fn grid(grid: &Grid) -> Picture {
    let question = match &grid.subject {
        Subject::One(heading) => heading.line.clone(),
        Subject::Several(ranking) => first_line(ranking, &ranking.entrants[0].name),
    };
    trend::of_grid(grid).unwrap_or_else(|| heat::draw(grid)).asking(&question).finish()
}

/// Names are cut to what sets them apart, so one line is given whole.
fn first_line(ranking: &Ranking, line: &str) -> String {
    let target = ranking.target.iter().filter(|_| !line.contains(" vs ")).map(|target| format!(" vs {target}"));
    format!("First: {line}{}", target.collect::<String>())
}

/// `None` for a game in which no attack has been weighed.
pub fn luck(report: &LuckReport) -> Option<Picture> {
    Some(luck::draw(report, *report.stakes().first()?).finish())
}

pub fn matchup(matchup: &Matchup) -> Picture {
    let [attackers, targets] = matchup.sides.each_ref().map(|side| LABEL.fitted(side, 2 * WIDTH / 5));
    heat_table::draw(&[matchup.heat_table()], &format!("{attackers} (rows) into {targets}")).finish()
}

/// `None` if its lines share no kind of figure.
pub fn crosstable(crosstable: &Crosstable) -> Option<Picture> {
    let tables = Some(crosstable.tables()).filter(|tables| !tables.is_empty())?;
    Some(heat_table::draw(&tables, "Each line (rows) into each target").finish())
}

pub fn plan(plan: &FirePlan) -> Picture {
    tree::draw(&plan.tree()).finish()
}

pub fn how_many(answer: &HowMany) -> Picture {
    trend::of_how_many(answer).asking(&answer.asked_as).finish()
}

pub fn helps(helps: &Helps) -> Picture {
    helps::draw(helps).asking(helps.odds.heading.subject()).finish()
}

pub fn ranking(ranking: &Ranking) -> Picture {
    let canvas = match steps::draw_orders(ranking) {
        Some(orders) => orders,
        None if ranking.is_detailed() && ranking.is_numeric() => curves::draw(ranking),
        None => league::draw(ranking),
    };
    canvas.asking(&first_line(ranking, &ranking.entrants[0].odds.heading.line)).finish()
}

#[cfg(test)]
mod tests;
