//! Named outcomes as horizontal bars, from the best for the asker down to the worst.

use num_bigint::BigUint;

use super::bars;
use super::canvas::{Align, Area, BLUE, BODY, Canvas, LABEL, MARGIN, MUTED, ORANGE, SMALL, Type, WIDTH};
use super::columns::View;
use crate::exact::{approximate, fraction};
use crate::report::number::{capitalised, percent};
use crate::report::{Naming, Odds};

const TOP: i32 = 126;
const ROW_HEIGHT: i32 = 88;
const BAR_HEIGHT: i32 = 52;
const WIDEST_NAME: i32 = 440;
const NAME: Type = Type { bold: true, ..BODY };

/// One outcome's bar, and the part of it that meets the goal.
#[derive(Clone, Default)]
struct Bar {
    weight: BigUint,
    met: BigUint,
}

pub fn draw(odds: &Odds, naming: &Naming, view: View) -> Canvas {
    let spread = &odds.analysis.measure;
    let denominator = spread.dist.denominator();
    let bar = |rank: i64| {
        let counted = spread.rows().filter(|row| row.0 == rank || (view == View::AtLeast && row.0 > rank));
        counted.fold(Bar::default(), |bar, (_, weight, met)| Bar { weight: bar.weight + weight, met: bar.met + met })
    };
    let rows: Vec<_> = naming.outcomes.iter().map(|named| (named, bar(named.rank))).collect();

    let bottom = TOP + ROW_HEIGHT * rows.len() as i32;
    let mut canvas = Canvas::new(bottom + 64);
    let headline = bars::introduce(&mut canvas, odds);
    let widths = rows.iter().map(|(named, _)| NAME.width(&capitalised(named.name)).max(SMALL.width(&named.meaning)));
    let name_width = widths.max().unwrap_or(0).min(WIDEST_NAME);
    let left = MARGIN + name_width + 20;
    let room = WIDTH - MARGIN - left - BODY.width(">99.999%") - 12;
    let longest = rows.iter().map(|(_, bar)| &bar.weight).max().unwrap_or(denominator);

    let mut described = Vec::new();
    for (row, (named, bar)) in (0..).zip(&rows) {
        let y = TOP + row * ROW_HEIGHT + ROW_HEIGHT / 2;
        let name_y = if named.meaning.is_empty() { y } else { y - 16 };
        canvas.text(&NAME.fitted(&capitalised(named.name), name_width), NAME, (MARGIN, name_y), Align::Left);
        if !named.meaning.is_empty() {
            let meaning = SMALL.fitted(&named.meaning, name_width);
            canvas.text(&meaning, SMALL.coloured(MUTED), (MARGIN, y + 17), Align::Left);
        }
        let area = |weight: &BigUint| {
            let length = (approximate(weight, longest) * f64::from(room)).ceil() as i32;
            Area::new(left, y - BAR_HEIGHT / 2, length, BAR_HEIGHT)
        };
        canvas.fill(area(&bar.weight), BLUE);
        canvas.fill(area(&bar.met), ORANGE);
        let chance = percent(&fraction(bar.weight.clone(), denominator));
        canvas.text(&chance, BODY, (area(&bar.weight).right + 12, y), Align::Left);
        described.push(format!("{} {chance}", named.name));
    }
    canvas.fill(Area { left: left - 2, top: TOP, right: left, bottom }, MUTED);
    let or_better = if view == View::AtLeast { " or better" } else { "" };
    let caption = format!("chance of each {}{or_better}, best first", spread.name);
    let fitted = LABEL.fitted(&capitalised(&caption), WIDTH - 2 * MARGIN);
    canvas.text(&fitted, LABEL, (WIDTH / 2, bottom + 30), Align::Centre);
    canvas.alt = format!("Bar chart of the {caption}: {}. {headline}.", described.join(", "));
    canvas
}
