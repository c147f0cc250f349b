//! The answer to "roll it": the faces, stage by stage, and the result.

use num_traits::{One, Zero};

use super::aftermath::{Aftermath, Remains};
use super::choice::{Choice, Side};
use super::die::{Detail, Step, drawn};
use super::face::Emojis;
use super::heading::{Heading, Length};
use super::number::{counted, float, shortened, uncertain_percent};
use super::odds::Analysis;
use super::text::{Line, Style, Text};
use crate::exact::Fraction;

/// What a game reports of one playing of a line.
#[derive(Debug, Clone, Default)]
pub struct Outcome {
    /// The value of the line's measure.
    pub result: i64,
    /// The result in the game's words: "5 damage".
    pub words: String,
    /// The same, for rolls that stand in a player's own sentence.
    pub sentence: Option<Line>,
    pub goal_met: Option<bool>,
    /// Whether it stopped where the defence begins, so that its result is not of the measure.
    pub is_partial: bool,
    pub aftermath: Option<Aftermath>,
    /// By side.
    pub remains: [Remains; 2],
}

/// The share of all rolls that are worse than this one.
#[derive(Debug, Clone)]
pub struct Luck {
    pub worse: Fraction,
    /// The share of those that are just as good.
    same: Fraction,
    is_best: bool,
    /// Whether every other result is rarer.
    is_likeliest: bool,
}

impl Luck {
    /// `None` when the line has only one result.
    pub fn of(outcome: &Outcome, analysis: &Analysis) -> Option<Self> {
        if analysis.steps.is_some() {
            return Self::of_steps(outcome, analysis);
        }
        let (result, dist) = (outcome.result, &analysis.measure.dist);
        let wants_low =
            analysis.wanted_by == Side::Defender || analysis.goal.as_ref().is_some_and(|goal| goal.wants_low);
        let own = dist.iter().find(|(other, _)| **other == result).map(|(_, weight)| weight);
        (dist.len() > 1).then(|| Self {
            same: dist.chance(|&other| other == result),
            is_likeliest: dist.iter().all(|(&other, weight)| other == result || Some(weight) < own),
            worse: dist.chance(|&other| if wants_low { other > result } else { other < result }),
            is_best: result == *if wants_low { dist.lowest() } else { dist.highest() },
        })
    }

    /// To get through every step is better than not to, and to meet the goal as well is the best.
    fn of_steps(outcome: &Outcome, analysis: &Analysis) -> Option<Self> {
        let (measure, through) = (&analysis.measure, analysis.measure.dist.mean());
        let is_goal_wanted = analysis.wanted_by == Side::Attacker && measure.goal_chance() > Fraction::zero();
        let best = if is_goal_wanted { measure.goal_chance() } else { through.clone() };
        let is_best = if is_goal_wanted { outcome.goal_met == Some(true) } else { outcome.result > 0 };
        let worse = match outcome.result {
            0 => Fraction::zero(),
            _ if is_best => Fraction::one() - &best,
            _ => Fraction::one() - &through,
        };
        let same = match outcome.result {
            0 => Fraction::one() - &through,
            _ if is_best => best.clone(),
            _ => through - &best,
        };
        let is_likeliest = &same + &same > Fraction::one();
        // If nothing can fail, a missed goal may still be far from the worst.
        let tells_nothing = best.is_zero() || (outcome.result > 0 && worse.is_zero());
        (!tells_nothing).then_some(Self { worse, same, is_best, is_likeliest })
    }

    fn words(&self) -> String {
        let share = |share: &Fraction| match float(share) {
            share @ 0.01..=0.99 => format!("{:.0}%", share * 100.0),
            _ if share.is_one() => "all".to_owned(),
            share => uncertain_percent(share),
        };
        let (worse, same) = (share(&self.worse), share(&self.same));
        match (self.worse.is_zero(), self.is_best) {
            (true, _) if self.is_likeliest => format!("the likeliest result, at {same}"),
            (true, _) if self.same > Fraction::new(1.into(), RARE.into()) => {
                format!("the worst, as are {same} of rolls")
            }
            (true, _) => "as bad as it gets".to_owned(),
            (_, true) if self.worse < Fraction::new(1.into(), RARE.into()) => {
                format!("the likeliest result, at {same}")
            }
            (_, true) => format!("the best there is, better than {worse} of rolls"),
            _ if self.is_likeliest => format!("the likeliest result, better than {worse} of rolls"),
            _ => format!("better than {worse} of rolls"),
        }
    }
}

/// The worst result is bad luck if it comes at most once in so many rolls.
const RARE: u8 = 10;
/// Steps that come to no more than this stand beside a plain roll's result.
const PLAIN_STEPS_CHARS: usize = 90;
/// No message holds more steps than this.
const MOST_STEPS: usize = 60;

#[derive(Debug, Clone)]
pub struct Roll {
    pub heading: Heading,
    pub steps: Vec<Step>,
    pub outcome: Outcome,
    pub luck: Option<Luck>,
    /// The words of the line that give dice as they fell.
    pub typed_dice: Vec<String>,
    pub next: Option<NextAttack>,
    /// Whether it is of plain dice.
    pub is_plain: bool,
}

/// Another attack on the same target.
#[derive(Debug, Clone)]
pub struct NextAttack {
    /// What comes before `vs`, if the attacker has used something up.
    pub attacks: Option<String>,
    pub target: String,
}

impl Roll {
    /// As much of the roll as fits in `most` characters of `style`.
    pub fn text_within(&self, style: Style, most: usize) -> Text {
        let text = |detail| {
            let mut text = self.heading.open(self.result());
            text.extend(typed(&self.typed_dice));
            text.extend(self.steps.iter().map(|step| step.write(Line::new(), detail, &Emojis::default())));
            text.extend(self.changes());
            self.heading.close(&mut text, Length::Full);
            text
        };
        let mut fuller = [Detail::Faces, Detail::Counts].into_iter().map(text);
        fuller.find(|text| text.fits(style, most)).unwrap_or_else(|| text(Detail::Extremes))
    }

    /// For Discord: with pictures if they fit. `byline` says whose roll it is.
    pub fn brief_within(&self, byline: Option<&Line>, emojis: &Emojis, most: usize) -> Text {
        let no_emojis = Emojis::default();
        let forms = [(Detail::Faces, emojis), (Detail::Faces, &no_emojis), (Detail::Counts, &no_emojis)];
        let mut fuller = forms.into_iter().map(|(detail, emojis)| self.brief(byline, detail, emojis));
        fuller
            .find(|text| text.fits(Style::Markdown, most))
            .unwrap_or_else(|| self.brief(byline, Detail::Extremes, &no_emojis))
    }

    /// As a game shows it, with the units that it has `changed` in place of its line.
    pub fn with_changes(&self, byline: &Line, changed: &[Line], emojis: &Emojis, most: usize) -> Text {
        let changed = Text::from_iter(changed.iter().cloned().map(Line::essential));
        let room = most.saturating_sub(changed.render(Style::Markdown).len()).max(most / 2);
        let mut text = self.brief_within(Some(byline), emojis, room);
        text.extend(changed);
        text
    }

    fn brief(&self, byline: Option<&Line>, detail: Detail, emojis: &Emojis) -> Text {
        let mut text = Text::default();
        if let Some(line) = self.on_one_line(detail) {
            text.push(byline.into_iter().fold(line, |line, byline| line.prose(" · ").then(byline.clone())).essential());
            text.push(self.heading.computed_line());
        } else {
            text.extend(byline.map(|byline| byline.clone().small().essential()));
            text.extend(self.heading.open(self.result()));
            text.extend(typed(&self.typed_dice));
            text.extend(self.steps.iter().map(|step| step.write(Line::new(), detail, emojis)));
            text.extend(self.changes());
        }
        if let Some(NextAttack { attacks, target }) = &self.next {
            text.extend(attacks.iter().map(|attacks| Line::from(ATTACKER_LEFT).code(attacks).small().essential()));
            text.push(Line::from(TARGET_LEFT).code(target).small().essential());
        }
        self.heading.close(&mut text, Length::Brief);
        text
    }

    fn on_one_line(&self, detail: Detail) -> Option<Line> {
        let steps = self.steps.iter().take(MOST_STEPS).filter(|_| self.is_plain);
        let steps = steps.fold(Line::new(), |line, step| step.write(line.prose(" · "), detail, &Emojis::default()));
        let label = self.heading.label.iter().fold(Line::new(), |line, label| line.prose("▸ ").typed(label).prose(" "));
        let is_short = self.is_plain
            && self.outcome.sentence.is_none()
            && Text::from(steps.clone()).fits(Style::Plain, PLAIN_STEPS_CHARS);
        is_short.then(|| label.then(self.told()).then(steps).prose(self.remarks()))
    }

    fn result(&self) -> Line {
        self.told().prose(self.remarks())
    }

    fn told(&self) -> Line {
        Line::from("🎲 ").then(self.outcome.sentence.clone().unwrap_or_else(|| Line::new().strong(&self.outcome.words)))
    }

    fn remarks(&self) -> String {
        let goal = self.outcome.goal_met.map(|met| if met { "goal met" } else { "goal missed" }.to_owned());
        let remarks = goal.into_iter().chain(self.luck.as_ref().map(Luck::words));
        remarks.map(|remark| format!(" · {remark}")).collect()
    }

    fn changes(&self) -> Option<Line> {
        let changes = &self.outcome.aftermath.as_ref().filter(|aftermath| !aftermath.changes.is_empty())?.changes;
        Some(Line::new().strong("Target").prose(format!(": {}", changes.join(", "))).essential())
    }
}

/// Sets dice that were typed apart from a lucky roll.
fn typed(dice: &[String]) -> Option<Line> {
    const MOST_CHARS: usize = 100;
    let words = shortened(&dice.join(", "), MOST_CHARS);
    (!dice.is_empty()).then(|| Line::from("⌨ ").strong("Typed, not rolled").prose(format!(": {words}")).essential())
}

/// These stand before the words for what each side has left. Buttons read those back.
pub const TARGET_LEFT: &str = "Left: ";
pub const ATTACKER_LEFT: &str = "Attacker: ";

/// A roll that waits for a player's move.
#[derive(Debug, Clone)]
pub struct Pause {
    pub heading: Heading,
    pub steps: Vec<Step>,
    pub choice: Choice,
    /// As in [`Roll`].
    pub typed_dice: Vec<String>,
    /// Whether the moves' values are chances.
    pub has_goal: bool,
}

impl Pause {
    /// `turn` says whose move it is. The earliest steps are left out if they do not fit in `most` characters.
    pub fn brief_within(&self, byline: Option<&Line>, turn: &Line, emojis: &Emojis, most: usize) -> Text {
        let text = |(skipped, detail, emojis): (usize, Detail, &Emojis)| {
            let mut text = Text::default();
            text.extend(byline.map(|byline| byline.clone().small().essential()));
            text.extend(self.heading.open(Line::from("🎲 ").then(turn.clone())));
            text.extend(typed(&self.typed_dice));
            if skipped > 0 {
                text.push(Line::from(format!("… {} before these", counted(skipped, "step", "steps"))));
            }
            text.extend(self.steps[skipped..].iter().map(|step| step.write(Line::new(), detail, emojis)));
            text.extend((!self.last_step_shows_all()).then(|| self.now(emojis).essential()));
            self.heading.close(&mut text, Length::Brief);
            text
        };
        let (count, no_emojis) = (self.steps.len(), Emojis::default());
        let shorter = (count.saturating_sub(MOST_STEPS)..count).map(|skipped| (skipped, Detail::Counts, &no_emojis));
        let mut fuller =
            [(0, Detail::Faces, emojis), (0, Detail::Faces, &no_emojis)].into_iter().chain(shorter).map(text);
        let shortest = || text((count.saturating_sub(1), Detail::Counts, &no_emojis));
        fuller.find(|text| text.fits(Style::Markdown, most)).unwrap_or_else(shortest)
    }

    fn last_step_shows_all(&self) -> bool {
        let Choice { dice, position, .. } = &self.choice;
        matches!(&self.steps[..], [only] if !dice.is_empty() && only.dice == *dice && position.is_empty())
    }

    fn now(&self, emojis: &Emojis) -> Line {
        let line = Line::new().strong("Now").prose(": ");
        match drawn(&self.choice.dice, emojis) {
            Some(pictures) => line.pictures(pictures).prose(format!(" {}", self.choice.position).trim_end()),
            None => line.prose(self.choice.situation()),
        }
    }
}
