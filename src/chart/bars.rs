//! One line's distribution as columns.

use std::ops::Range;

use super::canvas::{Align, Area, BLUE, BODY, Canvas, INK, LABEL, MARGIN, ORANGE, SMALL, WIDTH};
use super::columns::{Columns, View};
use super::frame::{self, AXIS_HEIGHT, Frame, PLOT_LEFT, SUBTITLE_Y};
use crate::report::number::{decimal, float, trimmed};
use crate::report::{Odds, Spread};

const HEIGHT: i32 = 620;
pub const PLOT_TOP: i32 = 156;
const WIDEST_BAR: f64 = 150.0;

/// Draws the title, the line and the goal's key, and returns the title.
pub fn introduce(canvas: &mut Canvas, odds: &Odds) -> String {
    let (number, words, _) = odds.chart_title();
    let headline = format!("{number} {words}");
    frame::title(canvas, &headline);
    let mut subtitle_right = WIDTH - MARGIN;
    if odds.analysis.goal.is_some() {
        let key = canvas.text("goal met", LABEL, (WIDTH - MARGIN, SUBTITLE_Y), Align::Right);
        canvas.fill(Area::new(key.left - 34, SUBTITLE_Y - 12, 24, 24), ORANGE);
        subtitle_right = key.left - 56;
    }
    let line = Some(odds.heading.subject()).filter(|line| LABEL.width(line) <= subtitle_right - MARGIN);
    if let Some(subtitle) = line.or(odds.heading.label.as_deref()).or(odds.heading.title.as_deref()) {
        frame::subtitle(canvas, subtitle, subtitle_right);
    }
    headline
}

pub fn draw(odds: &Odds, view: View) -> Canvas {
    let mut canvas = Canvas::new(HEIGHT);
    let headline = introduce(&mut canvas, odds);

    let spread = odds.analysis.charted.as_ref().unwrap_or(&odds.analysis.measure);
    let (first, last) = plot(&mut canvas, spread, view, PLOT_TOP..HEIGHT - AXIS_HEIGHT);

    let kind = if view == View::Exactly { "each" } else { "at least each" };
    let statistics = odds.statistics().unwrap_or_default();
    canvas.alt =
        format!("Bar chart of the chance of {kind} {} from {first} to {last}. {headline}. {statistics}", spread.name);
    canvas
}

/// Draws the columns within `rows`, with the mean above them and the axis below. Returns the first and last outcome.
pub fn plot(canvas: &mut Canvas, spread: &Spread, view: View, rows: Range<i32>) -> (i64, i64) {
    let Columns { columns, step, grouped, trimmed } = Columns::new(spread, view);
    let (first, last) = (columns[0].outcome, columns[columns.len() - 1].outcome);
    // A group's column starts at its lowest outcome; a single outcome's is centred on it.
    let lead = if grouped { 0.5 } else { step as f64 / 2.0 };
    let frame = Frame {
        bottom: 0.0,
        plot: Area { left: PLOT_LEFT, top: rows.start, right: WIDTH - MARGIN, bottom: rows.end },
        left: first as f64 - lead,
        right: (last + step) as f64 - lead,
        top: columns.iter().map(|column| column.chance).fold(0.0, f64::max) * 1.12,
    };
    frame.chance_axis(canvas, if view == View::Exactly { "Chance of exactly" } else { "Chance of at least" });
    let remarks = [grouped.then(|| format!("in groups of {step}")), trimmed.then(|| frame::TRIMMED.to_owned())];
    let remarks: Vec<String> = remarks.into_iter().flatten().collect();
    frame.outcome_axis(canvas, (first, last, step), &spread.name, &remarks);

    let pitch = f64::from(frame.plot.width()) / columns.len() as f64;
    let width = (pitch * 0.84).min(WIDEST_BAR).round() as i32;
    let mut labels = Vec::new();
    for (index, column) in columns.iter().enumerate().filter(|(_, column)| column.chance > 0.0) {
        let centre = frame.plot.left + (pitch * (index as f64 + 0.5)).round() as i32;
        let bar = |chance: f64| {
            let height = (frame.plot.bottom - frame.y(chance).round() as i32).max(2);
            Area::new(centre - width / 2, frame.plot.bottom - height, width, height)
        };
        canvas.fill(bar(column.chance), BLUE);
        if column.met > 0.0 {
            canvas.fill(bar(column.met), ORANGE);
        }
        let certain =
            if view == View::Exactly { spread.dist.len() == 1 } else { column.outcome <= *spread.dist.lowest() };
        labels.push(((centre, bar(column.chance).top - 17), column.chance, certain));
    }
    // The fullest form of label that fits over every column, if any does.
    let forms = [(1, "%"), (0, "%"), (0, "")].map(|(places, unit)| {
        labels
            .iter()
            .map(|&(at, chance, certain)| (short_percent(chance, certain, places) + unit, at))
            .collect::<Vec<_>>()
    });
    let fitting = forms.into_iter().find(|form| form.iter().all(|(text, _)| f64::from(SMALL.width(text) + 6) <= pitch));
    for (text, at) in fitting.unwrap_or_default() {
        canvas.text(&text, SMALL, at, Align::Centre);
    }
    mark_mean(canvas, &frame, &spread.dist.mean());

    (first, last)
}

/// A percentage with no unit, which says 0 or 100 only when that is so.
fn short_percent(chance: f64, certain: bool, places: usize) -> String {
    let unit = 0.1f64.powi(places as i32);
    match chance * 100.0 {
        _ if certain => "100".to_owned(),
        low if low < unit / 2.0 + 1e-9 => format!("<{}", trimmed(unit, places)),
        high if high > 100.0 - unit / 2.0 - 1e-9 => format!(">{}", trimmed(100.0 - unit, places)),
        percent => trimmed(percent, places),
    }
}

fn mark_mean(canvas: &mut Canvas, frame: &Frame, mean: &crate::exact::Fraction) {
    let x = (frame.x(float(mean)).round() as i32).clamp(frame.plot.left, frame.plot.right);
    for y in (frame.plot.top - 8..frame.plot.bottom - 8).step_by(16) {
        let dash = Area::new(x - 1, y, 3, 9);
        if canvas.is_free(dash) {
            canvas.fill(dash, INK);
        }
    }
    canvas.text(&format!("mean {}", decimal(mean)), BODY, (x, frame.plot.top - 28), Align::Centre);
}
