//! The answer to "what are my odds?".

use num_bigint::BigInt;

use super::choice::{Choice, Side};
use super::exchange::Exchange;
use super::figure::{Figure, Prominence};
use super::heading::{Heading, Length};
use super::number::{capitalised, decimal, exactly, percent, trimmed};
use super::spread::Spread;
use super::steps::Steps;
use super::switch::{Change, SwitchOffer};
use super::text::{Line, Text};
use super::tree::Tree;
use crate::exact::Fraction;
use crate::line::Comparison;

/// What the player asked for with `for`.
#[derive(Debug, Clone)]
pub struct GoalWords {
    /// Follows a percentage: "to roll 8 or more".
    pub words: String,
    pub wants_low: bool,
}

/// What a game works out about a line.
#[derive(Debug, Clone)]
pub struct Analysis {
    pub measure: Spread,
    pub goal: Option<GoalWords>,
    /// The side that wants the goal, or else a high mean. Only `target survives` is the defender's.
    pub wanted_by: Side,
    pub figures: Vec<Figure>,
    /// Remarks that only the solving of the line can make. They join those of its heading.
    pub notes: Vec<String>,
    /// Another quantity to chart in place of the measure.
    pub charted: Option<Spread>,
    /// The line's events, to chart in place of a distribution.
    pub tree: Option<Tree>,
    /// Further lines of the answer, such as the mean at each stage.
    pub details: Vec<String>,
    /// The choices that the answer assumes, in words.
    pub plan: Vec<String>,
    /// The next step, when that is a choice.
    pub choice: Option<Choice>,
    /// How much of the measure the target can take, if the line says.
    pub capacity: Option<u32>,
    /// Both sides' losses, if the attack is answered.
    pub exchange: Option<Exchange>,
    /// Whether the measure is the target's losses less the attacker's.
    pub is_net: bool,
    /// The steps of a line that is such. Its measure is then 1 if all are done, and otherwise 0.
    pub steps: Option<Steps>,
}

impl Analysis {
    pub fn new(measure: Spread, goal: Option<GoalWords>, figures: Vec<Figure>) -> Self {
        Self {
            measure,
            goal,
            wanted_by: Side::Attacker,
            figures,
            notes: Vec::new(),
            charted: None,
            tree: None,
            details: Vec::new(),
            plan: Vec::new(),
            choice: None,
            capacity: None,
            exchange: None,
            is_net: false,
            steps: None,
        }
    }

    /// Adds both sides' losses, and their means as figures.
    pub fn with_exchange(mut self, exchange: Exchange, is_net: bool) -> Self {
        let [dealt, taken] = exchange.sides().map(|(_, losses)| losses.damage.dist.mean());
        // Without `net`, what is dealt is the measure, which the text gives already.
        self.figures.push(Figure::amount("damage_dealt", if is_net { "damage dealt" } else { "" }, dealt).prominent());
        self.figures.push(Figure::amount("damage_taken", "damage taken", taken).prominent());
        Self { exchange: Some(exchange), is_net, ..self }
    }
}

impl Heading {
    /// Adds what only the solving of its line can tell.
    pub fn take_in(&mut self, analysis: &Analysis) {
        self.notes.extend_from_slice(&analysis.notes);
        self.goal = analysis.goal.as_ref().map(|goal| goal.words.clone());
    }
}

/// What a comparison needs to know of the line's two sides.
#[derive(Debug, Clone, Copy, Default)]
pub struct Sides {
    /// Plain dice have a roller, and no attacker or defender.
    pub is_attack: bool,
    /// Whether the line's cost is only what `+2 points` adds to one that is not known.
    pub is_cost_added: bool,
    pub target_points: Option<u32>,
}

/// The exact answer to a line.
#[derive(Debug, Clone)]
pub struct Odds {
    pub(crate) heading: Heading,
    pub(crate) analysis: Analysis,
    pub(crate) points: Option<u32>,
    pub(crate) sides: Sides,
    /// What else could be said of its units, to some effect.
    pub(crate) switches: Vec<SwitchOffer>,
}

impl Odds {
    /// The mean of the line's measure; `None` where its outcomes are not numbers.
    pub fn mean(&self) -> Option<Fraction> {
        let measure = &self.analysis.measure;
        measure.naming.is_none().then(|| measure.dist.mean())
    }

    /// The mean as text gives it: that of a 0 or 1 is only a chance.
    pub(super) fn shown_mean(&self) -> Option<Fraction> {
        if self.analysis.steps.is_some() { None } else { self.mean() }
    }

    /// The chance of the line's goal, if it has one.
    pub fn goal(&self) -> Option<Fraction> {
        self.analysis.goal.as_ref().map(|_| self.analysis.measure.goal_chance())
    }

    /// The one number that stands for the line: the goal's chance, or else the mean, or else, where the
    /// outcomes are names, the chance that the game leads with.
    pub(crate) fn score(&self) -> Fraction {
        let measure = &self.analysis.measure;
        let lead = || measure.naming.as_ref().map_or_else(|| measure.dist.mean(), |naming| naming.lead_chance.clone());
        self.goal().unwrap_or_else(lead)
    }

    /// What follows the score as a percentage, as in "to win"; `None` if the score is a mean.
    pub(crate) fn chance_words(&self) -> Option<&str> {
        let lead = self.analysis.measure.naming.as_ref().map(|naming| naming.lead_words.as_str());
        self.analysis.goal.as_ref().map(|goal| goal.words.as_str()).or(lead)
    }

    /// The side that is the better off for meeting the goal.
    pub(crate) fn goal_side(&self) -> Side {
        match &self.analysis.goal {
            Some(goal) if self.sides.is_attack && goal.wants_low => Side::Defender,
            _ => self.analysis.wanted_by,
        }
    }

    /// The same distribution, judged by another goal.
    pub(crate) fn with_goal(&self, goal: Comparison) -> Self {
        let Spread { name, dist, .. } = &self.analysis.measure;
        let measure = Spread::with_goal(name, dist.clone(), |outcome| goal.holds(outcome));
        let analysis = Analysis::new(measure, self.analysis.goal.clone(), Vec::new());
        Self { heading: self.heading.clone(), analysis, points: self.points, sides: self.sides, switches: Vec::new() }
    }

    /// The mean part of the target that is destroyed.
    pub(crate) fn share_destroyed(&self) -> Option<Fraction> {
        let capacity = i64::from(self.analysis.capacity?);
        Some(self.analysis.measure.dist.mean_of(|&dealt| dealt.min(capacity)) / BigInt::from(capacity))
    }

    pub(crate) fn per_10_points(&self) -> Option<Fraction> {
        Some(self.mean()? * Fraction::new(10.into(), self.points?.into()))
    }

    pub(crate) fn figures(&self) -> Vec<Figure> {
        let value = self.points.zip(self.per_10_points());
        let value = value
            .map(|(points, value)| Figure::amount("per_10_points", format!("per 10 of its {points} points"), value));
        self.analysis.figures.iter().cloned().chain(value).collect()
    }

    /// The one number asked for, the words after it, and its exact value.
    pub(crate) fn headline(&self) -> (String, String, Fraction) {
        let score = self.score();
        match (self.chance_words(), self.analysis.measure.name.as_str()) {
            (Some(words), _) => (percent(&score), words.to_owned(), score),
            (None, "total") => (decimal(&score), "on average".to_owned(), score),
            (None, name) => (decimal(&score), format!("{name} on average"), score),
        }
    }

    fn leading_figure(&self) -> Option<&Figure> {
        let leads = |figure: &&Figure| figure.prominence == Prominence::Headline && !figure.label.is_empty();
        self.analysis.figures.iter().find(leads).filter(|_| self.chance_words().is_none())
    }

    /// The headline as the game's players would ask for it.
    pub(super) fn lead(&self) -> (String, String, Fraction) {
        match self.leading_figure() {
            Some(Figure { label, value, .. }) => (decimal(value), format!("{label} on average"), value.clone()),
            None => self.headline(),
        }
    }

    /// From its headline to that of `other`. A brief answer may open with another number than a full one.
    pub(crate) fn change_to(&self, other: &Self, length: Length) -> Change {
        let [(.., from), (_, words, to)] =
            [self, other].map(|it| if length == Length::Brief { it.lead() } else { it.headline() });
        Change { from, to, is_chance: self.chance_words().is_some(), words }
    }

    /// The lead, unless that is the mean of something other than what is charted.
    pub(crate) fn chart_title(&self) -> (String, String, Fraction) {
        let lead = self.lead();
        let has_models = self.analysis.exchange.as_ref().is_some_and(|exchange| exchange.target.models.is_some());
        if has_models || self.analysis.charted.is_some() || self.mean().is_some_and(|mean| mean == lead.2) {
            lead
        } else {
            self.headline()
        }
    }

    /// Opens with `headline`, unless the game puts another chance before it.
    fn open(&self, (number, words, value): (String, String, Fraction)) -> Text {
        let line = |number, words: &str, value| Line::new().strong(number).prose(format!(" {words}{}", exactly(value)));
        for figure in &self.analysis.figures {
            if let Prominence::BeforeGoal(first_words) = figure.prominence {
                let mut text =
                    self.heading.open(line(percent(&figure.value), &format!("to {first_words}"), &figure.value));
                text.push(line(number, &words, &value).essential());
                return text;
            }
        }
        self.heading.open(line(number, &words, &value))
    }

    /// The headline, what was computed and what was assumed.
    pub(crate) fn brief(&self) -> Text {
        let (number, words, value) = self.lead();
        let mut text = self.open((number, words, value.clone()));
        let is_beside = |figure: &&Figure| {
            // An even fight's losses are equal, and both are to be told.
            let repeats_lead = figure.value == value
                && (self.analysis.exchange.is_none() || figure.prominence == Prominence::Headline);
            matches!(figure.prominence, Prominence::BesideHeadline | Prominence::Headline)
                && !figure.label.is_empty()
                && !repeats_lead
        };
        let mut beside: Vec<String> = self.analysis.figures.iter().filter(is_beside).map(Figure::shown).collect();
        if let Some(mean) = self.shown_mean().filter(|mean| self.sides.is_attack && *mean != value) {
            beside.insert(0, format!("mean {} {}", self.analysis.measure.name, decimal(&mean)));
        }
        text.extend(self.steps_reached());
        text.extend((!beside.is_empty()).then(|| capitalised(&beside.join(" · "))));
        text.extend(self.analysis.details.iter().filter(|_| !self.sides.is_attack).map(String::as_str));
        text.extend(self.best_move());
        self.heading.close(&mut text, Length::Brief);
        text
    }

    fn steps_reached(&self) -> Option<String> {
        self.analysis.steps.as_ref().filter(|steps| steps.are_several()).map(Steps::reached_words)
    }

    fn best_move(&self) -> Option<Line> {
        let choice = self.analysis.choice.as_ref()?;
        let whose = if choice.side == Side::Attacker { "Best move" } else { "Defender's best move" };
        Some(Line::new().strong(whose).prose(format!(": {}.", choice.moves[0].words)))
    }

    pub(crate) fn text(&self) -> Text {
        let mut text = self.open(self.headline());
        text.extend(self.statistics().map(|statistics| Line::from(statistics).essential()));
        text.extend(self.steps_reached());
        let explained = self.analysis.measure.possible_names().filter(|(named, _)| !named.meaning.is_empty());
        text.extend(explained.map(|(named, chance)| {
            Line::from(format!("{} {}: {}", capitalised(named.name), percent(&chance), named.meaning)).essential()
        }));
        let figures: Vec<String> =
            self.figures().iter().filter(|figure| !figure.label.is_empty()).map(Figure::shown).collect();
        if !figures.is_empty() {
            text.push(Line::from(capitalised(&figures.join(" · "))));
        }
        text.extend(self.analysis.exchange.iter().flat_map(Exchange::lines));
        text.extend(self.analysis.details.iter().map(String::as_str));
        text.extend(self.best_move());
        let plan = &self.analysis.plan;
        if !plan.is_empty() {
            text.push(Line::new().strong("Plan").prose(format!(": {}.", plan.join("; "))));
        }
        if !self.switches.is_empty() {
            let worth = |offer: &SwitchOffer| {
                offer.change.iter().fold(offer.label.clone(), |label, it| format!("{label} {}", it.signed()))
            };
            text.push(
                Line::new()
                    .strong("Switches")
                    .prose(": ")
                    .typed(Vec::from_iter(self.switches.iter().map(worth)).join(" · ")),
            );
        }
        self.heading.close(&mut text, Length::Full);
        text
    }

    pub(crate) fn statistics(&self) -> Option<String> {
        let (mean, measure) = (self.shown_mean()?, &self.analysis.measure);
        let deviation = trimmed(measure.dist.standard_deviation(), 2);
        let median = measure.dist.quantile(1, 2);
        Some(format!("Mean {} · SD {deviation} · median {median} · {}", decimal(&mean), measure.likely_words()))
    }
}
