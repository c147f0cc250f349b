//! Many lines as a ranking of horizontal bars.

use super::canvas::{Align, Area, BLUE, BODY, Canvas, LABEL, MARGIN, MUTED, ORANGE, WIDTH};
use super::frame;
use crate::report::Ranking;
use crate::report::number::{capitalised, float};

const ROW_HEIGHT: i32 = 44;
const FIRST_ROW: i32 = 144;
const WIDEST_NAME: i32 = 480;

/// The title and the alt text of either chart of a comparison.
pub fn introduce(canvas: &mut Canvas, ranking: &Ranking, kind: &str) {
    frame::title(canvas, &format!("Ranked {}", ranking.viewpoint.words()));
    frame::subtitle(canvas, &capitalised(&ranking.order_words()), WIDTH - MARGIN);
    let names = ranking.short_names(32);
    let place =
        |(index, _): (usize, usize)| format!("{} {}", names[index], ranking.shown(&ranking.entrants[index].score));
    let places: Vec<String> = ranking.order().into_iter().map(place).collect();
    canvas.alt = format!("{kind} Best first {}: {}.", ranking.criterion(), places.join(", "));
}

pub fn draw(ranking: &Ranking) -> Canvas {
    let bottom = FIRST_ROW + ROW_HEIGHT * ranking.entrants.len() as i32 - ROW_HEIGHT / 2;
    let mut canvas = Canvas::new(bottom + 60);
    introduce(&mut canvas, ranking, "Bar chart of a ranking.");
    let names = Vec::from_iter(ranking.short_names(32).iter().map(|name| BODY.fitted(name, WIDEST_NAME)));
    let scores: Vec<(f64, String)> =
        ranking.entrants.iter().map(|entrant| (float(&entrant.score), ranking.shown(&entrant.score))).collect();

    let left = MARGIN + names.iter().map(|name| BODY.width(name)).max().unwrap_or(0) + 16;
    let right = WIDTH - MARGIN - scores.iter().map(|(_, shown)| BODY.width(shown)).max().unwrap_or(0) - 12;
    let (low, high) =
        scores.iter().fold((0.0f64, f64::MIN_POSITIVE), |(low, high), (score, _)| (low.min(*score), high.max(*score)));
    let x = |score: f64| left + ((score - low) / (high - low) * f64::from(right - left)).round() as i32;
    for (row, (index, place)) in (0..).zip(ranking.order()) {
        let (y, (score, shown)) = (FIRST_ROW + row * ROW_HEIGHT, &scores[index]);
        let bar = Area { left: x(score.min(0.0)), top: y - 16, right: x(score.max(0.0)), bottom: y + 16 };
        canvas.text(&names[index], BODY, (MARGIN, y), Align::Left);
        canvas.fill(bar, if place == 1 { ORANGE } else { BLUE });
        canvas.text(shown, BODY, (bar.right + 12, y), Align::Left);
    }
    canvas.fill(Area { left: x(0.0) - 1, top: FIRST_ROW - ROW_HEIGHT / 2, right: x(0.0) + 1, bottom }, MUTED);
    canvas.text(&capitalised(&ranking.basis_words()), LABEL, ((left + right) / 2, bottom + 28), Align::Centre);
    canvas
}
