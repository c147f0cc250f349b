//! Each player's luck as it added up over a game.

use super::canvas::{Align, Area, BODY, Canvas, GRID, LABEL, MARGIN, SERIES, Type, WIDTH};
use super::frame::{self, AXIS_HEIGHT, Frame, PLOT_LEFT};
use crate::exact::Fraction;
use crate::report::number::float;
use crate::report::{LuckReport, Stake, signed};

const LEGEND_TOP: i32 = 138;
const ROW_HEIGHT: i32 = 42;
const PLOT_HEIGHT: i32 = 380;

pub fn draw(report: &LuckReport, stake: Stake) -> Canvas {
    let top = LEGEND_TOP + 2 * ROW_HEIGHT;
    let plot = Area { left: PLOT_LEFT, top, right: WIDTH - MARGIN, bottom: top + PLOT_HEIGHT };
    let mut canvas = Canvas::new(plot.bottom + AXIS_HEIGHT);
    frame::title(&mut canvas, "Luck over the game");
    let subtitle = format!("The {} that the dice added to each side's attacks", stake.noun());
    frame::subtitle(&mut canvas, &subtitle, WIDTH - MARGIN);
    canvas.alt = format!("Luck over the game. {subtitle}.");

    let sums = [0, 1].map(|player| running_sums(report, stake, player));
    let mut frame = Frame { plot, left: 0.0, right: 1.01 * (sums[0].len() - 1) as f64, bottom: 0.0, top: 1.0 };
    frame.amount_axis(&mut canvas, sums.iter().flatten().copied(), "+");
    let (x, y) = (|attack: usize| frame.x(attack as f64), |luck: f64| frame.y(luck));
    mark_rounds(&mut canvas, report, stake, plot, x);

    for (player, sums) in sums.iter().enumerate() {
        let row = LEGEND_TOP + ROW_HEIGHT * player as i32;
        // The second is the thinner, so that neither hides the other and no colour is needed to tell them apart.
        let thickness = [8.0, 4.0][player];
        canvas.line((MARGIN.into(), row.into()), (f64::from(MARGIN + 56), row.into()), thickness, SERIES[player]);
        let total: Fraction = report.at(stake).filter(|it| it.player == player).map(|it| it.account.luck()).sum();
        let score = canvas.text(&signed(&total), Type { bold: true, ..BODY }, (WIDTH - MARGIN, row), Align::Right);
        let name = &report.players[player].list;
        canvas.text(&BODY.fitted(name, score.left - MARGIN - 96), BODY, (MARGIN + 76, row), Align::Left);
        canvas.alt += &format!(" {name} ends at {}.", signed(&total));
        for (attack, pair) in sums.windows(2).enumerate() {
            canvas.line((x(attack), y(pair[0])), (x(attack + 1), y(pair[1])), thickness, SERIES[player]);
        }
    }
    canvas
}

/// The luck of `player` before the game, and after each attack by either side.
fn running_sums(report: &LuckReport, stake: Stake, player: usize) -> Vec<f64> {
    let mut sums = vec![0.0];
    for attack in report.at(stake) {
        sums.push(sums[sums.len() - 1] + if attack.player == player { float(&attack.account.luck()) } else { 0.0 });
    }
    sums
}

fn mark_rounds(canvas: &mut Canvas, report: &LuckReport, stake: Stake, plot: Area, x: impl Fn(usize) -> f64) {
    let (rounds, mut start) = (Vec::from_iter(report.at(stake).map(|attack| attack.round)), 0);
    for round in rounds.chunk_by(|a, b| a == b) {
        let (left, right) = (x(start) as i32, x(start + round.len()) as i32);
        let (label, at) = (round[0].to_string(), ((left + right) / 2, plot.bottom + 27));
        if canvas.is_free(Canvas::place(&label, LABEL, at, Align::Centre)) {
            canvas.fill(Area::new(left, plot.top, 2, plot.height() + 12), GRID);
            canvas.text(&label, LABEL, at, Align::Centre);
        }
        start += round.len();
    }
    canvas.text("Round", BODY, (plot.left + plot.width() / 2, plot.bottom + 68), Align::Centre);
}
