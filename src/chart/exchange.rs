//! Both sides' losses, one plot above the other.

use super::bars::{self, PLOT_TOP};
use super::canvas::{Align, Area, BODY, Canvas, GRID, MARGIN, Type, WIDTH};
use super::columns::View;
use super::frame::AXIS_HEIGHT;
use crate::report::{Exchange, Odds, Spread};

const PLOT_HEIGHT: i32 = 220;
/// A plot's name and its mean stand above it.
const HEADING_HEIGHT: i32 = 96;
const PANEL_HEIGHT: i32 = HEADING_HEIGHT + PLOT_HEIGHT + AXIS_HEIGHT + 8;
const FIRST_PANEL: i32 = PLOT_TOP - 38;
const NAME: Type = Type { bold: true, ..BODY };

pub fn draw(odds: &Odds, exchange: &Exchange, view: View) -> Canvas {
    let mut panels: Vec<(String, &Spread)> = Vec::new();
    if odds.analysis.is_net {
        panels.push(("Dealt less taken".to_owned(), &odds.analysis.measure));
    }
    panels.extend(exchange.sides().map(|(name, losses)| (format!("The {name}'s losses"), losses.leading())));

    let mut canvas = Canvas::new(FIRST_PANEL + PANEL_HEIGHT * panels.len() as i32);
    let headline = bars::introduce(&mut canvas, odds);
    for (top, (name, spread)) in (FIRST_PANEL..).step_by(PANEL_HEIGHT as usize).zip(panels) {
        canvas.fill(Area::new(MARGIN, top, WIDTH - 2 * MARGIN, 2), GRID);
        canvas.text(&name, NAME, (MARGIN, top + 28), Align::Left);
        bars::plot(&mut canvas, spread, view, top + HEADING_HEIGHT..top + HEADING_HEIGHT + PLOT_HEIGHT);
    }
    canvas.alt = format!("Bar charts of each side's losses. {headline}. {}.", exchange.lines().join(". "));
    canvas
}
