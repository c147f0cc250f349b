//! Heat maps with names down the side and along the top, one below another.

use std::ops::Range;

use super::canvas::{Align, Area, BODY, Canvas, GRID, MARGIN, MUTED, SMALL, Type, WIDTH};
use super::frame;
use super::shade::{self, heat, ink_on};
use crate::report::HeatTable;

/// More columns than this are drawn as further panels, one below another.
const PANEL_COLUMNS: usize = 12;
const MOST_COLUMNS: usize = 3 * PANEL_COLUMNS;
const MOST_ROWS: usize = 30;
const TOP: i32 = 124;
const ROW_HEIGHT: i32 = 44;
const WIDEST_CELL: i32 = 130;
const WIDEST_NAME: i32 = 310;
const TALLEST_NAME: i32 = 250;
const GAP: i32 = 12;
const KEY_HEIGHT: i32 = 44;
const TITLE_HEIGHT: i32 = 72;
const SMALLEST_TYPE: i32 = 20;

struct Map<'a> {
    table: &'a HeatTable,
    rows: &'a [String],
    panels: Vec<Range<usize>>,
    left: i32,
    cell_width: i32,
}

/// There is at least one of `tables`, and all have the same rows and columns.
pub fn draw(tables: &[HeatTable], subtitle: &str) -> Canvas {
    let maps = Vec::from_iter(tables.iter().map(Map::of));
    let (table, shown) = (&tables[0], (maps[0].rows.len(), maps[0].panels.last().map_or(0, |panel| panel.end)));
    let is_cut = shown != (table.rows.len(), table.columns.len());
    let each = maps[0].panels.iter().map(|panel| maps[0].height(panel)).sum::<i32>() + KEY_HEIGHT;
    let bottom = TOP + (each + TITLE_HEIGHT) * maps.len() as i32 - TITLE_HEIGHT;
    let mut canvas = Canvas::new(bottom + KEY_HEIGHT * i32::from(is_cut) + GAP);
    frame::title(&mut canvas, &table.title);
    frame::subtitle(&mut canvas, subtitle, WIDTH - MARGIN);
    for (mut top, map) in (TOP..).step_by((each + TITLE_HEIGHT) as usize).zip(&maps) {
        if top > TOP {
            let style = Type { bold: true, size: 36, ..BODY };
            canvas.text(
                &style.fitted(&map.table.title, WIDTH - 2 * MARGIN),
                style,
                (MARGIN, top - TITLE_HEIGHT / 2),
                Align::Left,
            );
        }
        for panel in &map.panels {
            map.draw(&mut canvas, panel, top);
            top += map.height(panel);
        }
        shade::scale(&mut canvas, ["0", &map.table.highest.1], top + KEY_HEIGHT / 2);
    }
    if is_cut {
        let caption = format!(
            "The first {} of {} attackers and {} of {} targets",
            shown.0,
            table.rows.len(),
            shown.1,
            table.columns.len()
        );
        canvas.text(&caption, SMALL.coloured(MUTED), (WIDTH / 2, bottom + KEY_HEIGHT / 2), Align::Centre);
    }
    canvas.alt = format!("Heat map. {}, for {subtitle}. The message names the best pairs.", table.title);
    canvas
}

impl<'a> Map<'a> {
    fn of(table: &'a HeatTable) -> Self {
        let (rows, columns) = (&table.rows[..table.rows.len().min(MOST_ROWS)], table.columns.len().min(MOST_COLUMNS));
        let across = columns.div_ceil(columns.div_ceil(PANEL_COLUMNS));
        let left = MARGIN + rows.iter().map(|name| SMALL.width(name)).max().unwrap_or(0).min(WIDEST_NAME) + GAP;
        let panels = (0..columns).step_by(across).map(|first| first..columns.min(first + across)).collect();
        Self { table, rows, panels, left, cell_width: ((WIDTH - GAP - left) / across as i32).min(WIDEST_CELL) }
    }

    /// The columns' names read upwards, on two lines where there is room for them.
    fn heading(&self, column: usize) -> Vec<String> {
        match self.cell_width > 2 * SMALL.size {
            true => SMALL.wrapped(&self.table.columns[column], TALLEST_NAME, 2),
            false => vec![SMALL.fitted(&self.table.columns[column], TALLEST_NAME)],
        }
    }

    fn heading_height(&self, panel: &Range<usize>) -> i32 {
        panel.clone().flat_map(|column| self.heading(column)).map(|line| SMALL.width(&line)).max().unwrap_or(0) + GAP
    }

    fn height(&self, panel: &Range<usize>) -> i32 {
        self.heading_height(panel) + ROW_HEIGHT * self.rows.len() as i32 + GAP
    }

    fn draw(&self, canvas: &mut Canvas, panel: &Range<usize>, top: i32) {
        let (top, columns) =
            (top + self.heading_height(panel), (self.left..).step_by(self.cell_width as usize).zip(panel.clone()));
        for (x, column) in columns.clone() {
            let lines = self.heading(column);
            let first = x + (self.cell_width - SMALL.size * lines.len() as i32) / 2;
            for (left, line) in (first..).step_by(SMALL.size as usize).zip(&lines) {
                canvas.upright_text(line, SMALL, (left, top - GAP / 2 - SMALL.width(line).div_euclid(2) - 1));
            }
        }
        for ((y, name), cells) in (top..).step_by(ROW_HEIGHT as usize).zip(self.rows).zip(&self.table.cells) {
            canvas.text(&SMALL.fitted(name, WIDEST_NAME), SMALL, (self.left - GAP, y + ROW_HEIGHT / 2), Align::Right);
            for (x, column) in columns.clone() {
                self.draw_cell(canvas, &cells[column], Area::new(x, y, self.cell_width - 2, ROW_HEIGHT - 2));
            }
        }
    }

    fn draw_cell(&self, canvas: &mut Canvas, (value, text): &(Option<f64>, String), area: Area) {
        let colour = value.map_or(GRID, |value| heat(value / self.table.highest.0.max(f64::MIN_POSITIVE)));
        canvas.fill(area, colour);
        let mut styles = (SMALLEST_TYPE..=BODY.size).rev().map(|size| Type { size, ..BODY });
        if let Some(style) = styles.find(|style| style.width(text) + 2 <= area.width()) {
            let centre = (area.left + area.width() / 2, area.top + area.height() / 2);
            canvas.text(text, style.coloured(ink_on(colour)), centre, Align::Centre);
        }
    }
}
