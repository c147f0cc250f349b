//! A tree of events and decisions. It grows downwards, a branch a row, so that long labels fit a phone.

use plotters::prelude::RGBColor;

use super::canvas::{Align, Area, BACKGROUND, BLUE, BODY, Canvas, GREEN, GRID, INK, MARGIN, MUTED, ORANGE, SMALL};
use super::canvas::{Type, VERMILION, WIDTH};
use super::frame;
use super::outline::{self, Content, Row};
use crate::report::number::percent;
use crate::report::{Tone, Tree};

const TOP: i32 = 92;
const INDENT: i32 = 40;
const LINE_HEIGHT: i32 = 34;
const ROW_PADDING: i32 = 18;
const NODE_RADIUS: i32 = 13;
const GAP: i32 = 14;
const WIDEST_WORTH: i32 = 280;
const KEY_HEIGHT: i32 = 52;
const ALT_CHARS: usize = 1_000;
const TEXT: Type = Type { size: 29, ..BODY };
const CHANCE: Type = Type { bold: true, colour: BLUE, ..TEXT };
const SIGN: Type = Type { size: 22, bold: true, colour: BACKGROUND };
const CUT: &str = "…";

/// A row with its text fitted to the width.
struct Fitted {
    level: usize,
    tone: Tone,
    is_move: bool,
    chance: String,
    label: Vec<String>,
    style: Type,
    worth: String,
}

impl Fitted {
    fn new(row: &Row) -> Self {
        let (tone, chance, label, worth) = match row.content {
            Content::Branch { branch, cut } => {
                let label = if cut { format!("{}{CUT}", branch.label) } else { branch.label.clone() };
                (branch.tone, branch.chance.as_ref().map(percent), label, branch.worth.as_str())
            }
            Content::More(count) => (Tone::Plain, Some(String::new()), format!("{CUT} {count} more"), ""),
        };
        let style = match row.content {
            Content::More(_) => TEXT.coloured(MUTED),
            Content::Branch { .. } if tone == Tone::Best => TEXT.coloured(ORANGE),
            Content::Branch { .. } => TEXT,
        };
        let (is_move, chance, worth) =
            (chance.is_none(), chance.unwrap_or_default(), SMALL.fitted(worth, WIDEST_WORTH));
        let mut fitted = Self { level: row.level, tone, is_move, chance, label: Vec::new(), style, worth };
        fitted.label =
            style.wrapped(&label, WIDTH - MARGIN - SMALL.width(&fitted.worth) - GAP - fitted.label_left(), 3);
        fitted
    }

    fn text_left(&self) -> i32 {
        node_x(self.level + 1) + NODE_RADIUS + GAP
    }

    fn label_left(&self) -> i32 {
        self.text_left() + if self.chance.is_empty() { 0 } else { CHANCE.width(&self.chance) + GAP }
    }

    fn height(&self) -> i32 {
        LINE_HEIGHT * self.label.len() as i32 + ROW_PADDING
    }

    fn draw(&self, canvas: &mut Canvas, y: i32) {
        node(canvas, (node_x(self.level + 1), y), self.tone, self.is_move);
        if !self.chance.is_empty() {
            canvas.text(&self.chance, CHANCE, (self.text_left(), y), Align::Left);
        }
        for (line, text) in (0..).zip(&self.label) {
            canvas.text(text, self.style, (self.label_left(), y + line * LINE_HEIGHT), Align::Left);
        }
        if !self.worth.is_empty() {
            canvas.text(&self.worth, SMALL.coloured(self.style.colour), (WIDTH - MARGIN, y), Align::Right);
        }
    }

    fn described(&self) -> String {
        let best = if self.tone == Tone::Best { "best:" } else { "" };
        let worth = if self.worth.is_empty() { String::new() } else { format!("({})", self.worth) };
        let parts = [&">".repeat(self.level), best, &self.chance, &self.label.join(" "), &worth];
        parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" ")
    }
}

/// The root is at depth 0.
fn node_x(depth: usize) -> i32 {
    MARGIN + 4 + INDENT * depth as i32
}

/// Each tone has a sign as well as a colour, so that neither is needed alone.
fn look(tone: Tone) -> (RGBColor, &'static str) {
    match tone {
        Tone::Plain | Tone::Rest | Tone::Joined => (MUTED, ""),
        Tone::Good => (GREEN, "✓"),
        Tone::Bad => (VERMILION, "✗"),
        Tone::Best => (ORANGE, "★"),
    }
}

/// A move is a square and an event a circle, as in any decision tree.
fn node(canvas: &mut Canvas, (x, y): (i32, i32), tone: Tone, is_move: bool) {
    let (colour, sign) = look(tone);
    let radius = f64::from(if sign.is_empty() { NODE_RADIUS - 5 } else { NODE_RADIUS });
    let area = Area::new(x - NODE_RADIUS - 1, y - NODE_RADIUS - 1, 2 * NODE_RADIUS + 2, 2 * NODE_RADIUS + 2);
    canvas.shape(area, colour, |at_x, at_y| {
        let (across, down) = ((at_x - f64::from(x)).abs(), (at_y - f64::from(y)).abs());
        (if is_move { across.max(down) } else { across.hypot(down) }) - radius
    });
    if !sign.is_empty() {
        // These glyphs sit high and to the left of their boxes.
        canvas.text(sign, SIGN, (x + 2, y + 1), Align::Centre);
    }
}

pub fn draw(tree: &Tree) -> Canvas {
    let outline = outline::rows(tree);
    let rows: Vec<Fitted> = outline.iter().map(Fitted::new).collect();
    let key = [
        rows.iter().any(|row| row.tone == Tone::Best).then(|| format!("{} best move", look(Tone::Best).1)),
        (!tree.is_whole || outline.iter().any(Row::marks_a_cut))
            .then(|| format!("Cut short: it shows {:.0}% of the chance", 100.0 * outline::share_shown(&outline))),
    ];
    let key = tree.key.map_or_else(|| key.into_iter().flatten().collect::<Vec<_>>().join("     "), str::to_owned);
    let bottom = TOP + rows.iter().map(Fitted::height).sum::<i32>();
    let mut canvas = Canvas::new(bottom + if key.is_empty() { ROW_PADDING } else { KEY_HEIGHT + ROW_PADDING });
    frame::title(&mut canvas, &tree.title);

    // How far down the stem of the latest node at each depth has been drawn.
    let mut stems = [TOP - ROW_PADDING; Tree::MOST_LEVELS + 1];
    let mut top = TOP;
    for row in &rows {
        let (x, y) = (node_x(row.level), top + (LINE_HEIGHT + ROW_PADDING) / 2);
        canvas.fill(Area { left: row.text_left(), top, right: WIDTH - MARGIN, bottom: top + 1 }, GRID);
        canvas.fill(Area { left: x - 1, top: stems[row.level], right: x + 2, bottom: y + 2 }, MUTED);
        canvas.fill(Area::new(x, y - 1, INDENT, 3), if row.tone == Tone::Best { ORANGE } else { MUTED });
        row.draw(&mut canvas, y);
        stems[row.level] = y;
        stems[row.level + 1] = y + if look(row.tone).1.is_empty() { 0 } else { NODE_RADIUS };
        top += row.height();
    }
    if !key.is_empty() {
        canvas.text(&key, SMALL.coloured(INK), (MARGIN, bottom + KEY_HEIGHT / 2 + 4), Align::Left);
    }

    let branches: Vec<String> = rows.iter().map(Fitted::described).collect();
    let alt = format!("Tree diagram, with > for each level down: {}. {key}. {}.", tree.title, branches.join("; "))
        .replace(". . ", ". ");
    let cut = if alt.chars().count() > ALT_CHARS { CUT } else { "" };
    canvas.alt = alt.chars().take(ALT_CHARS).chain(cut.chars()).collect();
    canvas
}
