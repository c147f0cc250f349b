//! Up to six lines as overlaid "at least" curves, each with its own colour and marker.

use super::canvas::{Align, Area, BACKGROUND, BODY, Canvas, MARGIN, SERIES, Type, WIDTH};
use super::columns::{Column, bulk, chances};
use super::frame::{self, AXIS_HEIGHT, Frame, PLOT_LEFT};
use super::league;
use crate::report::Ranking;

const LEGEND_TOP: i32 = 138;
const ROW_HEIGHT: i32 = 42;
const PLOT_HEIGHT: i32 = 380;
const MOST_POINTS: i64 = 160;
const MOST_MARKERS: usize = 8;
/// A curve nearer than this to 0% or 100% looks flat.
const TAIL: f64 = 0.005;

pub fn legend_bottom(ranking: &Ranking) -> i32 {
    LEGEND_TOP + ROW_HEIGHT * ranking.entrants.len() as i32
}

/// Each line's name and score, best first. `key` draws the mark of the entrant with an index, at a height.
pub fn legend(canvas: &mut Canvas, ranking: &Ranking, key: impl Fn(&mut Canvas, usize, i32)) {
    let names = ranking.short_names(48);
    for (row, (index, _)) in (0..).zip(ranking.order()) {
        let y = LEGEND_TOP + row * ROW_HEIGHT;
        key(canvas, index, y);
        let score = ranking.shown(&ranking.entrants[index].score);
        let score = canvas.text(&score, Type { bold: true, ..BODY }, (WIDTH - MARGIN, y), Align::Right);
        let name = &names[index];
        canvas.text(&BODY.fitted(name, score.left - MARGIN - 96), BODY, (MARGIN + 76, y), Align::Left);
    }
}

pub fn draw(ranking: &Ranking) -> Canvas {
    let plot_top = legend_bottom(ranking) + 14;
    let mut canvas = Canvas::new(plot_top + PLOT_HEIGHT + AXIS_HEIGHT);
    league::introduce(&mut canvas, ranking, "Curves of the chance of at least each result.");
    legend(&mut canvas, ranking, |canvas, index, y| {
        let (left, middle) = (f64::from(MARGIN), f64::from(y));
        canvas.line((left, middle), (left + 56.0, middle), 5.0, SERIES[index]);
        marker(canvas, index, (left + 28.0, middle));
    });

    let all: Vec<Vec<Column>> =
        ranking.entrants.iter().map(|entrant| chances(&entrant.odds.analysis.measure)).collect();
    let (low, high) =
        all.iter().map(|chances| bulk(chances, TAIL)).fold((i64::MAX, i64::MIN), |a, b| (a.0.min(b.0), a.1.max(b.1)));
    let high = high.max(low + 1);
    let pad = (high - low) as f64 * 0.025;
    let frame = Frame {
        bottom: 0.0,
        plot: Area { left: PLOT_LEFT, top: plot_top, right: WIDTH - MARGIN, bottom: plot_top + PLOT_HEIGHT },
        left: low as f64 - pad,
        right: high as f64 + pad,
        top: 1.0,
    };
    frame.chance_axis(&mut canvas, "Chance of at least");
    let trimmed = all.iter().flatten().any(|column| !(low..=high).contains(&column.outcome));
    frame.outcome_axis(
        &mut canvas,
        (low, high, 1),
        ranking.measure_name(),
        &Vec::from_iter(trimmed.then(|| frame::TRIMMED.to_owned())),
    );

    let steps = (high - low).min(MOST_POINTS);
    let outcomes = (0..=steps).map(|step| low + (high - low) * step / steps);
    let curves = all.iter().map(|chances| {
        let mut rest = chances.iter().peekable();
        let mut at_least = 1.0;
        let point = |outcome: i64| {
            while let Some(passed) = rest.next_if(|column| column.outcome < outcome) {
                at_least -= passed.chance;
            }
            (frame.x(outcome as f64), frame.y(at_least))
        };
        outcomes.clone().map(point).collect::<Vec<_>>()
    });
    let curves: Vec<_> = curves.collect();
    for (points, colour) in curves.iter().zip(SERIES) {
        points.windows(2).for_each(|pair| canvas.line(pair[0], pair[1], 5.0, colour));
    }
    // Staggered, so that a curve which lies on another still shows.
    for (index, points) in curves.iter().enumerate() {
        let every = points.len().div_ceil(MOST_MARKERS).max(2);
        points
            .iter()
            .skip(index * every.div_ceil(curves.len()) % every)
            .step_by(every)
            .for_each(|&at| marker(&mut canvas, index, at));
    }
    canvas
}

/// A circle, a square, a triangle, a diamond, a plus or a cross.
pub fn marker(canvas: &mut Canvas, series: usize, (centre_x, centre_y): (f64, f64)) {
    let distance = move |x: f64, y: f64| {
        let (across, down) = ((x - centre_x).abs(), y - centre_y);
        let plus = |a: f64, b: f64| (a.min(b) - 3.5).max(a.max(b) - 12.0);
        match series {
            0 => across.hypot(down) - 10.0,
            1 => across.max(down.abs()) - 9.0,
            2 => (across * 0.87 - down * 0.5).max(down) - 7.0,
            3 => (across + down.abs()) * 0.71 - 9.0,
            4 => plus(across, down.abs()),
            _ => plus((across + down).abs() * 0.71, (across - down).abs() * 0.71),
        }
    };
    let area = Area::new(centre_x as i32 - 18, centre_y as i32 - 18, 36, 36);
    canvas.shape(area, BACKGROUND, |x, y| distance(x, y) - 2.0);
    canvas.shape(area, SERIES[series], distance);
}
