//! A goal, and what it measures, in plain words.

use super::claims::{Aim, Claim, DiceGoal, Quantity};
use crate::engine::sums::Feature;
use crate::games::dice::sum::Measure;
use crate::line::{Comparison, Formula, Relation};
use crate::report::GoalWords;
use crate::report::number::{counted, listed, several};

impl DiceGoal {
    /// For a sum that comes to `measure`.
    pub fn words(&self, measure: Measure) -> GoalWords {
        let words = match (measure, self.result_words()) {
            (Measure::Margin, _) if self.claims().all(|claim| contest(claim).is_some()) => {
                self.0.worded("", &|aim| contest(aim.claim).unwrap_or_default().to_owned())
            }
            (Measure::Margin, Some(wanted)) => format!("for a margin of {wanted}"),
            (Measure::Successes, Some(wanted)) => format!("to roll {wanted} successes"),
            (Measure::Total, Some(wanted)) => format!("to roll {wanted}"),
            (_, None) => self.0.worded("roll ", &|aim| self.roll_words(aim.claim, measure)),
        };
        GoalWords { words, wants_low: self.wants_high(self.lead()) == Some(false) }
    }

    /// For d20 attacks whose answer is of `measured`.
    pub fn attack_words(&self, measured: Quantity) -> GoalWords {
        let words = self.0.worded("", &|aim| match aim.claim {
            Claim::Compare(Quantity::Hits, wanted) => format!("land {}", amount(wanted, "hit")),
            Claim::Compare(Quantity::Crits, wanted) => format!("land {}", amount(wanted, "critical")),
            Claim::Compare(_, wanted) => format!("deal {} damage", wanted.words()),
            _ => format!("deal {} damage", aim.spelled),
        });
        GoalWords { words, wants_low: self.wants_high(measured) == Some(false) }
    }

    /// "6 or more and 8 or less", or "7 or 11", if it is a plain list of comparisons of the result.
    fn result_words(&self) -> Option<String> {
        let comparison = |member: &Formula<Aim>| match member {
            Formula::Part(Aim { claim: Claim::Compare(Quantity::Result, wanted), .. }) => Some(*wanted),
            _ => None,
        };
        let each = |members: &[Formula<Aim>]| members.iter().map(comparison).collect::<Option<Vec<_>>>();
        match &self.0 {
            Formula::All(members) => Some(listed(each(members)?.into_iter().map(Comparison::words))),
            Formula::Any(members) => {
                let words = |wanted: Comparison| match wanted.relation {
                    Relation::Exactly => wanted.number.to_string(),
                    _ => wanted.words(),
                };
                let words: Vec<String> = each(members)?.into_iter().map(words).collect();
                Some(words.join(if words.iter().any(|words| words.contains(' ')) { ", or " } else { " or " }))
            }
            only => comparison(only).map(Comparison::words),
        }
    }

    fn roll_words(&self, claim: Claim, measure: Measure) -> String {
        let noun = if measure == Measure::Successes { "number of successes" } else { measure.name() };
        match claim {
            Claim::Compare(Quantity::Faces(feature), wanted) => feature_words(feature, wanted),
            Claim::Compare(_, wanted) if measure == Measure::Successes => format!("{} successes", wanted.words()),
            Claim::Compare(_, wanted) => format!("a {noun} of {}", wanted.words()),
            Claim::Odd => format!("an odd {noun}"),
            Claim::Even => format!("an even {noun}"),
            Claim::FullHouse => "a full house".to_owned(),
        }
    }
}

fn contest(claim: Claim) -> Option<&'static str> {
    let Claim::Compare(_, Comparison { relation, number: 0 }) = claim else { return None };
    match relation {
        Relation::Above => Some("win"),
        Relation::Exactly => Some("tie"),
        Relation::Below => Some("lose"),
        Relation::AtLeast | Relation::AtMost => None,
    }
}

/// "no hits", "2 or more hits".
fn amount(wanted: Comparison, noun: &str) -> String {
    match wanted {
        Comparison { relation: Relation::Exactly, number: 0 } => format!("no {noun}s"),
        _ => wanted.counting(noun),
    }
}

fn feature_words(feature: Feature, wanted: Comparison) -> String {
    match (feature, wanted.relation, wanted.number) {
        (Feature::LargestSet, Relation::AtLeast, 2) => "a pair".to_owned(),
        (Feature::LargestSet, ..) => format!("{} of a kind", wanted.words()),
        (Feature::LongestRun, Relation::AtLeast, length) => format!("a straight of {length}"),
        (Feature::LongestRun, ..) => format!("a longest straight of {}", wanted.words()),
        (Feature::Sets(1), ..) => amount(wanted, "different face"),
        (Feature::Sets(_), ..) => amount(wanted, "pair"),
        (Feature::Showing(face), Relation::Exactly, 0) => format!("no {}", showing(face)),
        (Feature::Showing(face), ..) => format!("{} {}", wanted.words().replace("less", "fewer"), showing(face)),
    }
}

fn showing(face: Comparison) -> String {
    match face.relation {
        Relation::Exactly => format!("{}s", face.number),
        _ => format!("dice of {}", face.words()),
    }
}

impl Quantity {
    /// What its distribution is of, for a sum that comes to `measure`.
    pub fn name(self, measure: Measure) -> &'static str {
        match self {
            Self::Faces(Feature::LargestSet) => "largest set",
            Self::Faces(Feature::LongestRun) => "longest straight",
            Self::Faces(Feature::Sets(1)) => "different faces",
            Self::Faces(Feature::Sets(_)) => "pairs",
            Self::Faces(Feature::Showing(_)) => "matching dice",
            _ => measure.name(),
        }
    }

    /// What opens a reading: "the total of".
    pub fn reading(self, measure: Measure) -> String {
        match self {
            Self::Faces(Feature::LargestSet) => "the largest set of one face on".to_owned(),
            Self::Faces(Feature::Sets(2)) => "the faces that show twice or more on".to_owned(),
            Self::Faces(Feature::Showing(face)) => format!("the {} on", showing(face)),
            Self::Result if measure != Measure::Successes => format!("the {} of", measure.name()),
            _ => format!("the {} on", self.name(measure)),
        }
    }

    /// A roll in which it came to `value`: "3 of a kind".
    pub fn result(self, value: i64, measure: Measure) -> String {
        match (self, measure, value) {
            (Self::Faces(Feature::LargestSet), ..) if value < 2 => "no two alike".to_owned(),
            (Self::Faces(Feature::LargestSet), ..) => format!("{value} of a kind"),
            (Self::Faces(Feature::LongestRun), ..) => format!("{value} in a row"),
            (Self::Faces(Feature::Sets(1)), ..) => several(value, "different face"),
            (Self::Faces(Feature::Sets(_)), ..) => several(value, "pair"),
            (Self::Faces(Feature::Showing(face)), ..) => {
                format!("{} showing {}", counted(value, "die", "dice"), face.words())
            }
            (_, Measure::Total, _) => value.to_string(),
            (_, Measure::Successes, _) => counted(value, "success", "successes"),
            (_, Measure::Margin, 0) => "a tie".to_owned(),
            (_, Measure::Margin, 1..) => format!("a win by {value}"),
            (_, Measure::Margin, _) => format!("a loss by {}", -value),
        }
    }
}
