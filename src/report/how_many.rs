//! The answer to "how many does it take?".

use num_traits::Zero;
use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use super::csv::{Attachment, Field, csv_file};
use super::heading::{Heading, Length};
use super::number::{decimal, exactly, float, percent, trimmed};
use super::text::{Line, Text};
use crate::exact::Fraction;

/// What it takes for one chance.
pub struct Count {
    pub wanted: Fraction,
    /// The least number that has it, with its own chance; `None` if none that was tried does.
    pub found: Option<(u32, Fraction)>,
}

pub struct HowMany {
    pub asked_as: String,
    /// That of the line at the number that is needed, or else at the largest that was tried.
    pub heading: Heading,
    /// The lowest chance first.
    pub counts: Vec<Count>,
    /// The place of the one that was asked for.
    pub asked: usize,
    /// Where they can be made one at a time, and are sure to meet the goal in the end.
    pub mean: Option<Fraction>,
    /// The chance at each number that was tried, in order.
    pub curve: Vec<(u32, Fraction)>,
    /// Whether it is known that no number at all has any chance.
    pub is_hopeless: bool,
}

impl Count {
    pub fn wanted_words(&self) -> String {
        format!("{}%", trimmed(100.0 * float(&self.wanted), 4))
    }
}

impl HowMany {
    pub fn goal_words(&self) -> &str {
        self.heading.goal.as_deref().unwrap_or("of the goal")
    }

    /// What stands out, and the rest.
    pub fn headline(&self) -> (String, String) {
        let (asked, goal) = (&self.counts[self.asked], self.goal_words());
        match (&asked.found, self.curve.last()) {
            (Some((count, chance)), _) => (
                format!("{count} needed"),
                format!("for {} {goal} ({} with {count})", asked.wanted_words(), percent(chance)),
            ),
            (None, Some((count, chance))) if !self.is_hopeless => {
                let chance = if chance.is_zero() { "no chance".to_owned() } else { percent(chance) };
                (
                    format!("More than {count} needed"),
                    format!("for {} {goal} ({chance} with {count})", asked.wanted_words()),
                )
            }
            (None, _) => ("It cannot be done".to_owned(), format!("with any number: there is no chance {goal}")),
        }
    }

    /// The chance at each number that was tried.
    pub fn file(&self) -> Attachment {
        let row = |(count, chance): &(u32, Fraction)| {
            vec![Field::number(count), Field::decimal(Some(chance)), Field::number(chance)]
        };
        csv_file("how-many.csv", &["count", "chance", "exact_chance"].map(Field::text), self.curve.iter().map(row))
    }

    pub fn text(&self, length: Length) -> Text {
        let (strong, rest) = self.headline();
        let mut text = self.heading.open(Line::new().strong(strong).prose(format!(" {rest}")));
        let found = |count: &Count| Some(format!("{}: {}", count.wanted_words(), count.found.as_ref()?.0));
        let mut parts = Vec::from_iter(self.counts.iter().filter_map(found));
        parts.extend(self.mean.as_ref().map(|mean| format!("on average it takes {}{}", decimal(mean), exactly(mean))));
        text.extend((!parts.is_empty()).then(|| Line::from(parts.join(" · ")).essential()));
        Heading { line: self.asked_as.clone(), ..self.heading.clone() }.close(&mut text, length);
        text
    }
}

impl Serialize for HowMany {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let count = |Count { wanted, found }: &Count| {
            let (needed, goal) = found.as_ref().map(|(count, chance)| (count, chance.to_string())).unzip();
            json!({"chance": wanted.to_string(), "needed": needed, "goal": goal})
        };
        let asked = count(&self.counts[self.asked]);
        json!({
            "line": self.heading.line,
            "reading": self.heading.reading,
            "notes": self.heading.notes,
            "chance": asked["chance"],
            "needed": asked["needed"],
            "goal": asked["goal"],
            "mean_needed": self.mean.as_ref().map(Fraction::to_string),
            "counts": self.counts.iter().map(count).collect::<Value>(),
            "curve": self.curve.iter().map(|(count, chance)| json!([count, chance.to_string()])).collect::<Value>(),
        })
        .serialize(serializer)
    }
}
