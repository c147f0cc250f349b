//! A line of steps as horizontal bars: the chance of reaching each, or of each being done in several orders.

use plotters::prelude::RGBColor;

use super::canvas::{Align, Area, BLUE, BODY, Canvas, GREEN, GRID, LABEL, MARGIN, ORANGE, SERIES, WIDTH};
use super::{bars, curves, league};
use crate::exact::Fraction;
use crate::report::number::{capitalised, float, percent, shortened};
use crate::report::{Odds, Ranking, StepOdds, Steps};

const MOST_STEPS: usize = 16;
/// With more than this, orders are only ranked.
const MOST_BARS: usize = 36;
const ROW_HEIGHT: i32 = 46;
const BAR_HEIGHT: i32 = 34;
/// Between groups of rows.
const GAP: i32 = 16;
const WIDEST_NAME: i32 = 400;
const MOST_ALT_CHARS: usize = 1_000;

struct Row {
    name: String,
    chance: Fraction,
    colour: RGBColor,
}

/// Rows that belong together, under a heading if they need one.
struct Group {
    heading: Option<&'static str>,
    rows: Vec<Row>,
}

pub fn draw(odds: &Odds, steps: &Steps) -> Canvas {
    const TOP: i32 = 120;
    let row = |name: &str, chance: &Fraction, colour| Row { name: capitalised(name), chance: chance.clone(), colour };
    let reached = |(number, step): (usize, &StepOdds)| {
        row(&format!("{number}. {}", capitalised(&step.name)), &step.reached, BLUE)
    };
    let mut route: Vec<Row> = steps.sample(MOST_STEPS).map(reached).collect();
    let goal = odds.goal();
    let is_goal = goal.as_ref() == Some(steps.all_done());
    route.push(row("the end", steps.all_done(), if is_goal { ORANGE } else { BLUE }));
    if let (Some(goal), false) = (&goal, is_goal) {
        route.push(row("the goal", goal, ORANGE));
    }
    let figures = odds.analysis.figures.iter().filter(|figure| figure.is_chance() && !figure.label.is_empty());
    let events = figures.map(|figure| row(&figure.label, &figure.value, GREEN)).collect();
    let mut groups = vec![
        Group { heading: Some("Chance to reach"), rows: route },
        Group { heading: Some("On the way"), rows: events },
    ];
    groups.retain(|group| !group.rows.is_empty());

    let mut canvas = Canvas::new(TOP + height(&groups));
    let headline = bars::introduce(&mut canvas, odds);
    plot(&mut canvas, &groups, TOP);
    let rows = groups.iter().flat_map(|group| &group.rows);
    let described: Vec<String> = rows.map(|row| format!("{} {}", row.name, percent(&row.chance))).collect();
    let alt = format!("Bar chart of the chance of reaching each step. {headline}. {}.", described.join(", "));
    canvas.alt = shortened(&alt, MOST_ALT_CHARS);
    canvas
}

/// Each step's chance of being done in each line. `None` unless they are a few orders of the same steps.
pub fn draw_orders(ranking: &Ranking) -> Option<Canvas> {
    let orders = ranking.orders()?;
    if !ranking.is_detailed() || orders.len() * orders[0].len() > MOST_BARS {
        return None;
    }
    let mut groups = Vec::new();
    for place in 0..orders[0].len() {
        let row = |(index, order): (usize, &Vec<&StepOdds>)| Row {
            name: order[place].name.clone(),
            chance: order[place].done.clone(),
            colour: SERIES[index],
        };
        let heading = (place == 0).then_some("Chance that each step is done");
        groups.push(Group { heading, rows: orders.iter().enumerate().map(row).collect() });
    }
    let top = curves::legend_bottom(ranking);
    let mut canvas = Canvas::new(top + height(&groups));
    league::introduce(&mut canvas, ranking, "Bar chart of the chance that each step is done in each order.");
    curves::legend(&mut canvas, ranking, |canvas, index, y| {
        canvas.fill(Area::new(MARGIN, y - 12, 56, 24), SERIES[index]);
    });
    plot(&mut canvas, &groups, top);
    Some(canvas)
}

fn height(groups: &[Group]) -> i32 {
    let rows = |group: &Group| group.rows.len() as i32 + i32::from(group.heading.is_some());
    groups.iter().map(|group| rows(group) * ROW_HEIGHT + GAP).sum()
}

/// Every bar lies on a track that stands for 100%.
fn plot(canvas: &mut Canvas, groups: &[Group], top: i32) {
    let rows = || groups.iter().flat_map(|group| &group.rows);
    let name_width = rows().map(|row| BODY.width(&row.name)).max().unwrap_or(0).min(WIDEST_NAME);
    let chance_width = rows().map(|row| BODY.width(&percent(&row.chance))).max().unwrap_or(0);
    let left = MARGIN + name_width + 20;
    let room = WIDTH - MARGIN - chance_width - 16 - left;
    let mut y = top + ROW_HEIGHT / 2;
    for group in groups {
        if let Some(heading) = group.heading {
            canvas.text(heading, LABEL, (MARGIN, y), Align::Left);
            y += ROW_HEIGHT;
        }
        for row in &group.rows {
            let bar =
                |share: f64| Area::new(left, y - BAR_HEIGHT / 2, (share * f64::from(room)).ceil() as i32, BAR_HEIGHT);
            canvas.text(&BODY.fitted(&row.name, name_width), BODY, (MARGIN, y), Align::Left);
            canvas.fill(bar(1.0), GRID);
            canvas.fill(bar(float(&row.chance)), row.colour);
            canvas.text(&percent(&row.chance), BODY, (WIDTH - MARGIN, y), Align::Right);
            y += ROW_HEIGHT;
        }
        y += GAP;
    }
}
