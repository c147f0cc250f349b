//! A series as an event tree.

use num_traits::One;

use super::combat::Margin;
use super::series::{Series, Stage};
use crate::exact::Fraction;
use crate::report::number::{capitalised, percent};
use crate::report::{Branch, Tone, Tree};

/// More than any picture shows, so that a longer series is drawn as cut.
const MOST_COMBATS: usize = 6;

/// `kill` is the chance that the series destroys the target.
pub fn tree(series: &Series, kill: &Fraction) -> Tree {
    let last = series.stages.len() - 1;
    let combats = series.stages.iter().enumerate().flat_map(|(place, stage)| {
        let repeats = place == last && series.repeats_last;
        std::iter::repeat_n((stage, repeats), if repeats { 1 } else { stage.times as usize })
    });
    let combats: Vec<_> = combats.take(MOST_COMBATS).collect();
    Tree { title: format!("{} to destroy the target", percent(kill)), branches: branches(&combats, &Fraction::one()) }
}

/// The first of `combats`, which is fought with chance `reached`. Results that destroy nobody share one branch
/// while there is more to come, since what follows does not depend on them.
fn branches(combats: &[(&Stage, bool)], reached: &Fraction) -> Vec<Branch> {
    let Some((&(stage, repeats), later)) = combats.split_first() else { return Vec::new() };
    let goes_on = |margin: Margin| !stage.combat.decides(margin) && (repeats || !later.is_empty());
    let label = |margin: Margin| match later.first() {
        Some((next, _)) if goes_on(margin) => format!("both survive; on to the next {}", next.kind()),
        None if goes_on(margin) => "both survive; roll again".to_owned(),
        _ => stage.consequence(margin),
    };
    let decided = stage.margins.chance(|&margin| !goes_on(margin));
    let mut margins: Vec<Margin> = stage.margins.outcomes().rev().copied().collect();
    margins.sort_by_key(|&margin| goes_on(margin));

    let mut found: Vec<Branch> = Vec::new();
    for margin in margins {
        let words = label(margin);
        let label_here = format!("{}: {words}", capitalised(stage.kind()));
        if found.iter().any(|branch| branch.label == label_here) {
            continue;
        }
        let chance = stage.margins.chance(|&other| label(other) == words);
        let overall = if repeats { reached * &chance / &decided } else { reached * &chance };
        let tone = match stage.combat.destroys(margin) {
            [false, true] => Tone::Good,
            [true, _] => Tone::Bad,
            [false, false] => Tone::Plain,
        };
        let (worth, onward) = match goes_on(margin) {
            true => (String::new(), branches(later, &overall)),
            false => (format!("{} in all", percent(&overall)), Vec::new()),
        };
        found.push(Branch { label: label_here, chance: Some(chance), worth, tone, branches: onward });
    }
    found
}
