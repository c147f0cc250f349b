//! A value against a number, as a curve for each line: one range, or how many it takes.

use super::canvas::{Align, Area, BLUE, BODY, Canvas, MARGIN, ORANGE, SERIES, SMALL, Type, WIDTH};
use super::curves::marker;
use super::frame::{self, AXIS_HEIGHT, Frame, PLOT_LEFT};
use crate::report::number::{capitalised, float, percent};
use crate::report::{Grid, HowMany, Subject};

const TOP: i32 = 138;
const ROW_HEIGHT: i32 = 42;
const PLOT_HEIGHT: i32 = 420;
/// With more points than this, a curve has no markers.
const MOST_MARKERS: usize = 25;

/// A canvas with the axes for `curves`, under so many rows of a legend. Their numbers rise.
fn axes(curves: &[Vec<(i64, f64)>], rows: i32, holds_chances: bool, across: &str) -> (Canvas, Frame) {
    let top = TOP + rows * ROW_HEIGHT;
    let mut canvas = Canvas::new(top + PLOT_HEIGHT + AXIS_HEIGHT);
    let (first, last) = (curves[0][0].0, curves[0][curves[0].len() - 1].0);
    let pad = ((last - first) as f64 * 0.05).max(0.1);
    let plot = Area { left: PLOT_LEFT, top, right: WIDTH - MARGIN, bottom: top + PLOT_HEIGHT };
    let mut frame = Frame { plot, left: first as f64 - pad, right: last as f64 + pad, bottom: 0.0, top: 1.0 };
    match holds_chances {
        true => frame.chance_axis(&mut canvas, "Chance"),
        false => frame.amount_axis(&mut canvas, curves.iter().flatten().map(|(_, value)| *value), ""),
    }
    frame.outcome_axis(&mut canvas, (first, last, 1), across, &[]);
    for (place, curve) in curves.iter().enumerate() {
        let points = Vec::from_iter(curve.iter().map(|&(number, value)| (frame.x(number as f64), frame.y(value))));
        points.windows(2).for_each(|pair| canvas.line(pair[0], pair[1], 5.0, SERIES[place]));
        points.iter().filter(|_| points.len() <= MOST_MARKERS).for_each(|&at| marker(&mut canvas, place, at));
    }
    (canvas, frame)
}

/// Writes `text` beside a point, if there is room.
fn label(canvas: &mut Canvas, text: &str, style: Type, (x, y): (f64, f64), align: Align) {
    let at = (x as i32, y as i32);
    if canvas.is_free(Canvas::place(text, style, at, align)) {
        canvas.text(text, style, at, align);
    }
}

/// `None` unless it has one range, and few enough lines to tell apart.
pub fn of_grid(grid: &Grid) -> Option<Canvas> {
    let ([axis], lines) = (&grid.axes[..], grid.cells[0].values.len()) else { return None };
    if lines > SERIES.len() || !grid.plays.is_empty() || grid.cells.len() < 2 {
        return None;
    }
    let mut cells = Vec::from_iter(&grid.cells);
    cells.sort_by_key(|cell| cell.at[0]);
    let curves =
        Vec::from_iter((0..lines).map(|line| cells.iter().map(|it| (it.at[0], float(&it.values[line]))).collect()));
    let names = if let Subject::Several(ranking) = &grid.subject { ranking.short_names(48) } else { Vec::new() };
    let (mut canvas, frame) = axes(&curves, names.len() as i32, grid.holds_chances, &axis.name());
    frame::title(&mut canvas, &capitalised(&grid.measure));
    for (place, name) in names.iter().enumerate() {
        let (left, y) = (f64::from(MARGIN), TOP - ROW_HEIGHT + place as i32 * ROW_HEIGHT);
        canvas.line((left, y.into()), (left + 56.0, y.into()), 5.0, SERIES[place]);
        marker(&mut canvas, place, (left + 28.0, y.into()));
        canvas.text(&BODY.fitted(name, WIDTH - 2 * MARGIN - 76), BODY, (MARGIN + 76, y), Align::Left);
    }
    for cell in cells.iter().filter(|_| lines == 1 && cells.len() <= MOST_MARKERS) {
        let at = (frame.x(cell.at[0] as f64), frame.y(float(cell.best())) - 32.0);
        label(&mut canvas, &grid.brief(cell.best()), SMALL, at, Align::Centre);
    }
    canvas.alt = format!("Curve. {}, {}, over {}.", grid.title(), grid.extent(), axis.title);
    Some(canvas)
}

pub fn of_how_many(answer: &HowMany) -> Canvas {
    let found = || answer.counts.iter().filter_map(|count| count.found.as_ref());
    let last = if answer.counts.iter().all(|it| it.found.is_some()) {
        found().map(|it| it.0).max().unwrap_or(0).max(5)
    } else {
        u32::MAX
    };
    let curve =
        answer.curve.iter().filter(|(count, _)| *count <= last).map(|(count, chance)| ((*count).into(), float(chance)));
    let (mut canvas, frame) = axes(&[curve.collect()], 0, true, "how many");
    let (strong, rest) = answer.headline();
    frame::title(&mut canvas, &strong);
    frame::subtitle(&mut canvas, &rest, WIDTH - MARGIN);
    let asked = answer.counts[answer.asked].found.iter().map(|found| (found, ORANGE));
    for ((count, chance), colour) in asked.chain(found().map(|found| (found, BLUE))) {
        let (x, y) = (frame.x((*count).into()), frame.y(float(chance)));
        let style = Type { bold: true, colour, ..SMALL };
        label(&mut canvas, &format!("{count}: {}", percent(chance)), style, (x + 8.0, y + 36.0), Align::Left);
        if colour == ORANGE {
            canvas.line((x, y), (x, frame.y(0.0)), 2.0, ORANGE);
        }
    }
    let counts = found().map(|(count, chance)| format!("{count} have {}", percent(chance)));
    canvas.alt =
        format!("Curve of the chance {}, by how many. {}.", answer.goal_words(), Vec::from_iter(counts).join("; "));
    canvas
}
