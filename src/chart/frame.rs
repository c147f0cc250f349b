//! Titles and axes.

use super::canvas::{Align, Area, BODY, Canvas, GRID, LABEL, MARGIN, MUTED, SMALL, TITLE, Type, WIDTH};
use super::columns::round_numbers;
use crate::report::number::{capitalised, trimmed};

pub const TITLE_Y: i32 = 42;
pub const SUBTITLE_Y: i32 = 88;
/// The room that the horizontal axis takes below a plot.
pub const AXIS_HEIGHT: i32 = 96;
pub const PLOT_LEFT: i32 = 138;
pub const TRIMMED: &str = "rare ends trimmed";

/// The title, in smaller type if that saves cutting it.
pub fn title(canvas: &mut Canvas, text: &str) {
    let room = WIDTH - 2 * MARGIN;
    let sizes = (32..=TITLE.size).rev().map(|size| Type { size, ..TITLE });
    let style = sizes.clone().find(|style| style.width(text) <= room).or(sizes.clone().next_back()).unwrap_or(TITLE);
    canvas.text(&style.fitted(text, room), style, (MARGIN, TITLE_Y), Align::Left);
}

pub fn subtitle(canvas: &mut Canvas, text: &str, right: i32) {
    canvas.text(&LABEL.fitted(text, right - MARGIN), LABEL, (MARGIN, SUBTITLE_Y), Align::Left);
}

/// A plot of chances, or of amounts, against outcomes.
pub struct Frame {
    pub plot: Area,
    /// The outcomes at the left and right edges.
    pub left: f64,
    pub right: f64,
    /// The values at the bottom and top edges.
    pub bottom: f64,
    pub top: f64,
}

impl Frame {
    pub fn x(&self, outcome: f64) -> f64 {
        f64::from(self.plot.left) + (outcome - self.left) / (self.right - self.left) * f64::from(self.plot.width())
    }

    pub fn y(&self, value: f64) -> f64 {
        f64::from(self.plot.bottom) - (value - self.bottom) / (self.top - self.bottom) * f64::from(self.plot.height())
    }

    pub fn chance_axis(&self, canvas: &mut Canvas, title: &str) {
        let step =
            round_numbers().map(|tenths| tenths as f64 / 1000.0).find(|step| self.top / step < 6.0).unwrap_or(0.2);
        for chance in (0..).map(|line| f64::from(line) * step).take_while(|&chance| chance <= self.top.min(1.0) + 1e-9)
        {
            let y = self.y(chance).round() as i32;
            canvas.fill(Area::new(self.plot.left, y, self.plot.width(), 2), if chance == 0.0 { MUTED } else { GRID });
            canvas.text(&format!("{}%", trimmed(chance * 100.0, 1)), LABEL, (self.plot.left - 10, y), Align::Right);
        }
        canvas.upright_text(title, BODY, (16, self.plot.top + self.plot.height() / 2));
    }

    /// Stretches from round number to round number over zero and all of `values`. `plus` stands before each above zero.
    pub fn amount_axis(&mut self, canvas: &mut Canvas, values: impl Iterator<Item = f64>, plus: &str) {
        let (low, high) = values.fold((0f64, 0f64), |(low, high), value| (low.min(value), high.max(value)));
        let step =
            round_numbers().map(|it| it as f64 / 100.0).find(|step| (high - low) / step < 6.0).unwrap_or(high - low);
        let first = (low / step).floor() as i32;
        let last = ((high / step).ceil() as i32).max(first + 1);
        (self.bottom, self.top) = (f64::from(first) * step, f64::from(last) * step);
        for line in first..=last {
            let (value, sign) = (f64::from(line) * step, if line > 0 { plus } else { "" });
            let y = self.y(value).round() as i32;
            canvas.fill(Area::new(self.plot.left, y, self.plot.width(), 2), if line == 0 { MUTED } else { GRID });
            canvas.text(&format!("{sign}{}", trimmed(value, 2)), LABEL, (self.plot.left - 10, y), Align::Right);
        }
    }

    /// Labels every `step`th outcome from `first` to `last`, or as many of them as have room.
    /// `remarks` say how the outcomes were grouped or trimmed.
    pub fn outcome_axis(
        &self,
        canvas: &mut Canvas,
        (first, last, step): (i64, i64, i64),
        title: &str,
        remarks: &[String],
    ) {
        let widest = LABEL.width(&first.to_string()).max(LABEL.width(&last.to_string()));
        let has_room = |gap: &i64| self.x(self.left + *gap as f64) - self.x(self.left) >= f64::from(widest + 16);
        let gap = round_numbers().map(|times| step.saturating_mul(times)).find(has_room).unwrap_or(step);
        let start = if first % step == 0 { first + (-first).rem_euclid(gap) } else { first };
        for outcome in (0..).map(|index| start + index * gap).take_while(|&outcome| outcome <= last) {
            let at = (self.x(outcome as f64).round() as i32, self.plot.bottom + 27);
            if canvas.is_free(Canvas::place(&outcome.to_string(), LABEL, at, Align::Centre)) {
                canvas.fill(Area::new(at.0 - 1, self.plot.bottom, 2, 9), MUTED);
                canvas.text(&outcome.to_string(), LABEL, at, Align::Centre);
            }
        }
        let title = capitalised(title);
        let remarks = if remarks.is_empty() { String::new() } else { format!(" ({})", remarks.join("; ")) };
        let remarks = SMALL.fitted(&remarks, WIDTH - 2 * MARGIN - BODY.width(&title));
        let (width, y) = (BODY.width(&title) + SMALL.width(&remarks), self.plot.bottom + 68);
        let left = (self.plot.left + (self.plot.width() - width) / 2).min(WIDTH - MARGIN - width);
        let title = canvas.text(&title, BODY, (left, y), Align::Left);
        canvas.text(&remarks, SMALL.coloured(MUTED), (title.right + 10, y + 1), Align::Left);
    }
}
