//! What helps an attack and what hinders it, as two lists of bars on one scale.

use super::canvas::{Align, Area, BLUE, BODY, Canvas, MARGIN, ORANGE, Type, WIDTH};
use super::frame;
use crate::report::Helps;
use crate::report::number::float;

const TOP: i32 = 146;
const ROW_HEIGHT: i32 = 44;
const MOST_ROWS: usize = 12;
const BAR_LEFT: i32 = 450;
const LONGEST_BAR: f64 = 350.0;

pub fn draw(helps: &Helps) -> Canvas {
    let sides = [0, 1].map(|side| Vec::from_iter(helps.rows(side).take(MOST_ROWS)));
    let rows: usize = sides.iter().map(|rows| rows.len() + usize::from(!rows.is_empty())).sum();
    let mut canvas = Canvas::new(TOP + ROW_HEIGHT * rows as i32);
    frame::title(&mut canvas, "What helps most");
    frame::subtitle(&mut canvas, &format!("From {}", helps.start()), WIDTH - MARGIN);
    canvas.alt = format!("Bar chart of what each buff changes, from {}.", helps.start());
    let largest = sides.iter().flatten().map(|(_, change)| float(&change.size())).fold(f64::MIN_POSITIVE, f64::max);
    let mut y = TOP;
    for ((rows, title), colour) in
        sides.iter().zip(Helps::SIDES).zip([BLUE, ORANGE]).filter(|((rows, _), _)| !rows.is_empty())
    {
        canvas.text(title, Type { bold: true, colour, ..BODY }, (MARGIN, y), Align::Left);
        canvas.alt += &format!(" {title}, the most is {} {}.", rows[0].0, rows[0].1.signed());
        for (label, change) in rows {
            y += ROW_HEIGHT;
            let bar = Area::new(BAR_LEFT, y - 16, (LONGEST_BAR * float(&change.size()) / largest) as i32 + 2, 32);
            canvas.text(&BODY.fitted(label, BAR_LEFT - MARGIN - 12), BODY, (MARGIN, y), Align::Left);
            canvas.fill(bar, colour);
            canvas.text(&change.signed(), BODY, (bar.right + 12, y), Align::Left);
        }
        y += ROW_HEIGHT;
    }
    canvas
}
