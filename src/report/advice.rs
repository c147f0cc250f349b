//! The answer to "what should I do?".

use num_traits::{One, Signed, Zero};

use super::choice::{Choice, Move, Side, Strategy};
use super::heading::Length;
use super::number::{capitalised, decimal, exactly, percent};
use super::odds::Odds;
use super::text::{Line, Text};
use crate::exact::Fraction;

/// Beside the best, and the one that changes nothing.
const MOST_OTHER_MOVES: usize = 7;

#[derive(Debug, Clone)]
pub struct Advice {
    pub odds: Odds,
    pub strategy: Strategy,
}

impl Choice {
    /// A move's value, and what it gives away beside the best. `is_chance` says what values are.
    pub fn appraisal(&self, each: &Move, is_chance: bool) -> Option<String> {
        let shown = |value: &Fraction| if is_chance { percent(value) } else { decimal(value) };
        let value = each.value.as_ref()?;
        let gap = value - self.moves[0].value.as_ref()?;
        let (cost, direction) = (gap.abs(), if gap.is_positive() { "more" } else { "less" });
        let verdict = match cost.is_zero() {
            true if each.words == self.moves[0].words => "best".to_owned(),
            true => tie_break_words(each, &self.moves[0]).unwrap_or_else(|| "equal".to_owned()),
            false if self.values_mishap => format!("{} {direction} likely", shown(&cost).replace('%', " pp")),
            false => format!("costs {}", shown(&cost).replace('%', " pp")),
        };
        Some(format!("{} ({verdict})", shown(value)))
    }
}

/// "1 more ion token", if the tie-break sets `each` apart from `best`.
fn tie_break_words(each: &Move, best: &Move) -> Option<String> {
    let (ours, theirs) = (each.tie_break.as_ref()?, best.tie_break.as_ref()?);
    let gap = (&ours.mean - &theirs.mean).abs();
    if gap.is_zero() {
        return None;
    }
    let direction = if ours.mean > theirs.mean { "more" } else { "fewer" };
    let [one, several] = ours.names;
    Some(format!("{} {direction} {}", decimal(&gap), if gap.is_one() { one } else { several }))
}

impl Advice {
    pub fn text(&self, length: Length) -> Text {
        let (analysis, heading) = (&self.odds.analysis, &self.odds.heading);
        let (number, words, value) = self.odds.headline();
        let worth = Line::from("With best play: ").strong(number).prose(format!(" {words}{}", exactly(&value)));
        let plan = analysis.plan.iter().chain(&self.strategy.rules);
        let mut text = heading.open(match &analysis.choice {
            Some(choice) => {
                let whose = if choice.side == Side::Attacker { "Best move" } else { "Defender's best move" };
                Line::from(format!("{whose}: ")).strong(&choice.moves[0].words)
            }
            None if plan.clone().next().is_some() => Line::new().strong("The plan"),
            None => Line::new().strong("There is no choice to make"),
        });
        match &analysis.choice {
            Some(choice) => {
                text.push(worth.essential());
                text.extend(self.other_moves(choice));
                text.extend(plan.clone().next().map(|_| Line::new().strong("The plan")));
                text.extend(plan.map(|rule| format!("• {}", capitalised(rule))));
            }
            None => {
                text.extend(plan.map(|rule| format!("• {}", capitalised(rule))));
                text.push(worth.essential());
            }
        }
        heading.close(&mut text, length);
        text
    }

    fn other_moves(&self, choice: &Choice) -> Vec<Line> {
        let others = choice.moves.iter().skip(1).enumerate();
        let shown = others.filter(|(place, each)| *place < MOST_OTHER_MOVES || each.passes);
        let is_chance = self.odds.analysis.goal.is_some();
        let mut lines: Vec<Line> = shown
            .filter_map(|(_, each)| {
                Some(format!("• {}: {}", capitalised(&each.words), choice.appraisal(each, is_chance)?).into())
            })
            .collect();
        let hidden = choice.moves.len() - 1 - lines.len();
        if hidden > 0 {
            lines.push(Line::from(format!("… and {hidden} more, none better than these")).small());
        }
        lines
    }
}
