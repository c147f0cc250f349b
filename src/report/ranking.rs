//! Several lines side by side, best first.

use indexmap::IndexMap;
use num_traits::{Signed, Zero};

use super::basis::{Basis, RankBy, Viewpoint};
use super::figure::Figure;
use super::heading::Length;
use super::number::{decimal, float, percent, shortened, trimmed};
use super::odds::Odds;
use super::steps::Steps;
use super::text::{Line, Text};
use crate::exact::Fraction;
use crate::line::{lex, one_line};

/// With more lines than this, each gets one row of text and the chart is a ranking.
const MOST_DETAILED: usize = 6;
const SHORT_NAME: usize = 28;
const MOST_NAMED: usize = 3;

#[derive(Debug, Clone)]
pub struct Entrant {
    /// Its label, or else the line as typed.
    pub name: String,
    pub odds: Odds,
    pub score: Fraction,
    /// The mean steps done, where that sets it apart from lines with the same score.
    pub tie_break: Option<Fraction>,
}

#[derive(Debug, Clone)]
pub struct Ranking {
    /// In the order given; there are at least two.
    pub entrants: Vec<Entrant>,
    pub basis: Basis,
    pub viewpoint: Viewpoint,
    pub is_lowest_best: bool,
    /// The target that all the lines were given, as typed.
    pub target: Option<String>,
}

/// The first few of `names`, and how many others there are.
pub(super) fn named(names: &[&str]) -> Line {
    let others = names.len().saturating_sub(MOST_NAMED);
    let codes = names.iter().take(MOST_NAMED).map(|name| Line::new().code(*name));
    let line = codes.reduce(|line, name| line.prose(", ").then(name)).unwrap_or_default();
    if others > 0 { line.prose(format!(" and {others} more")) } else { line }
}

impl Ranking {
    /// Every line has passed the [`RankBy::check`] of `by`.
    pub fn new(lines: Vec<(String, Odds)>, by: Option<RankBy>) -> Self {
        let all: Vec<&Odds> = lines.iter().map(|(_, odds)| odds).collect();
        let basis = Basis::of(&all, by);
        let (viewpoint, is_lowest_best) = Viewpoint::of(&all, basis, by);
        let entrants = lines.into_iter().map(|(typed, odds)| Entrant {
            name: odds.heading.label.clone().unwrap_or_else(|| one_line(&typed)),
            score: basis.score(&odds).unwrap_or_default(),
            tie_break: None,
            odds,
        });
        Self { entrants: entrants.collect(), basis, viewpoint, is_lowest_best, target: None }
    }

    pub fn is_detailed(&self) -> bool {
        self.entrants.len() <= MOST_DETAILED
    }

    /// Whether every line's outcomes are amounts, so that they can share an axis.
    pub fn is_numeric(&self) -> bool {
        self.entrants.iter().all(|entrant| entrant.odds.shown_mean().is_some())
    }

    /// Whether the mean of every line is its chance of getting through its steps.
    fn are_steps(&self) -> bool {
        self.entrants.iter().all(|entrant| entrant.odds.analysis.steps.is_some())
    }

    fn is_by_steps_done(&self) -> bool {
        self.basis == Basis::StepsDone || self.has_tie_breaks()
    }

    fn has_tie_breaks(&self) -> bool {
        self.entrants.iter().any(|entrant| entrant.tie_break.is_some())
    }

    pub fn ranks_chances(&self) -> bool {
        matches!(self.basis, Basis::Goal | Basis::Chance) || (self.basis == Basis::Mean && self.are_steps())
    }

    /// The letter of the line at `index`: that of its field, and what stands for it in the cells of a map.
    pub fn letter(index: usize) -> char {
        char::from(b'A' + index as u8)
    }

    /// Each entrant's index with its place, best first. Equal scores share a place.
    pub fn order(&self) -> Vec<(usize, usize)> {
        let compared = |a: usize, b: usize| {
            let (a, b) = (&self.entrants[a], &self.entrants[b]);
            let (by_score, by_steps) = (a.score.cmp(&b.score), a.tie_break.cmp(&b.tie_break));
            let by_score = if self.is_lowest_best { by_score } else { by_score.reverse() };
            by_score.then(if self.viewpoint == Viewpoint::Defender { by_steps } else { by_steps.reverse() })
        };
        let mut order: Vec<usize> = (0..self.entrants.len()).collect();
        order.sort_by(|&a, &b| compared(a, b));
        let place = |index| 1 + order.iter().take_while(|&&other| compared(other, index).is_ne()).count();
        order.iter().map(|&index| (index, place(index))).collect()
    }

    /// What all the lines count, if they agree.
    pub fn measure_name(&self) -> &str {
        let mut names = self.entrants.iter().map(|entrant| entrant.odds.analysis.measure.name.as_str());
        names.next().filter(|first| names.all(|name| name == *first)).unwrap_or("result")
    }

    pub fn basis_words(&self) -> String {
        match self.basis {
            Basis::ValueForPoints => format!("mean {} per 10 points", self.measure_name()),
            Basis::Goal => "chance of the goal".to_owned(),
            Basis::StepsDone => "mean number of steps done".to_owned(),
            Basis::Mean if self.are_steps() => format!("chance of {}", self.measure_name()),
            Basis::Mean => format!("mean {}", self.measure_name()),
            Basis::Chance => {
                let mut words = self.entrants.iter().filter_map(|entrant| entrant.odds.chance_words());
                let shared = words.next().filter(|first| words.all(|other| other == *first));
                shared.map_or_else(|| "each line's own chance".to_owned(), |words| format!("chance {words}"))
            }
            Basis::Headline => "each line's own mean or chance".to_owned(),
        }
    }

    /// "by mean damage (lowest wins)".
    pub fn order_words(&self) -> String {
        let lowest = if self.is_lowest_best { " (lowest wins)" } else { "" };
        let then = if self.has_tie_breaks() { ", then by steps done" } else { "" };
        format!("by {}{lowest}{then}", self.basis_words())
    }

    /// "for the attacker, by mean damage".
    pub fn criterion(&self) -> String {
        format!("{}, {}", self.viewpoint.words(), self.order_words())
    }

    pub fn shown(&self, score: &Fraction) -> String {
        if self.ranks_chances() { percent(score) } else { decimal(score) }
    }

    /// The names without the opening and closing words that all of them share, in `most` characters.
    pub fn short_names(&self, most: usize) -> Vec<String> {
        let names: Vec<Vec<&str>> =
            self.entrants.iter().map(|entrant| entrant.name.split_whitespace().collect()).collect();
        let fewest = names.iter().map(Vec::len).min().unwrap_or(0);
        let all_fit = self.entrants.iter().all(|entrant| entrant.name.chars().count() <= most);
        let agree = |word: &dyn for<'a> Fn(&[&'a str]) -> &'a str| {
            names.iter().all(|name| word(name).trim_end_matches(',') == word(&names[0]).trim_end_matches(','))
        };
        let spare = if all_fit { 0 } else { fewest.saturating_sub(1) };
        let tail = (0..spare).take_while(|&i| agree(&|name| name[name.len() - 1 - i])).count();
        let head = (0..spare.saturating_sub(tail + 1)).take_while(|&i| agree(&|name| name[i])).count();
        let shorten = |name: &Vec<&str>| {
            let dots = |cut: usize| if cut > 0 { "…" } else { "" };
            let name = format!("{}{}{}", dots(head), name[head..name.len() - tail].join(" "), dots(tail));
            shortened(&name, most)
        };
        names.iter().map(shorten).collect()
    }

    /// What the entrant at `index` costs beyond the first line, on the side that is being ranked.
    fn extra_points(&self, index: usize) -> Option<u32> {
        let [first, own] = [0, index].map(|index| &self.entrants[index].odds);
        let extra = match self.viewpoint {
            Viewpoint::Defender => match first.sides.target_points {
                None if own.sides.is_cost_added => own.sides.target_points?,
                base => own.sides.target_points?.checked_sub(base?)?,
            },
            _ if first.points.is_none() && own.sides.is_cost_added => own.points?,
            _ => own.points?.checked_sub(first.points?)?,
        };
        (extra > 0).then_some(extra)
    }

    /// How far each extra point moves the chance or the mean from that of the first line.
    pub fn gain_per_point(&self, index: usize) -> Option<Fraction> {
        let basis = if self.basis == Basis::ValueForPoints { Basis::Mean } else { self.basis };
        let gain = basis.score(&self.entrants[index].odds)? - basis.score(&self.entrants[0].odds)?;
        Some(gain / Fraction::from_integer(self.extra_points(index)?.into()))
    }

    /// A difference between two scores: "+0.5", "-3.1 pp".
    fn signed(&self, difference: &Fraction) -> String {
        let sign = if difference.is_negative() { "-" } else { "+" };
        match self.ranks_chances() {
            true => format!("{sign}{} pp", percent(&difference.abs()).trim_end_matches('%')),
            false => format!("{sign}{}", decimal(&difference.abs())),
        }
    }

    /// How the entrant at `index` stands to the first line given.
    fn gain(&self, index: usize) -> String {
        if index == 0 {
            return String::new();
        }
        let first = &self.entrants[0].score;
        let gain = &self.entrants[index].score - first;
        let mut words = if gain.is_zero() {
            "same as the first".to_owned()
        } else {
            format!("{} on the first", self.signed(&gain))
        };
        if !gain.is_zero() && !self.ranks_chances() && first.is_positive() && self.is_detailed() {
            let sign = if gain.is_negative() { "-" } else { "+" };
            words += &format!(", {sign}{}%", trimmed(100.0 * float(&(gain.abs() / first)), 1));
        }
        if let Some(per_point) = self.gain_per_point(index).filter(|per_point| !per_point.is_zero()) {
            let of_what = if self.basis == Basis::ValueForPoints { "mean " } else { "" };
            words += &format!("; {of_what}{} per extra point", self.signed(&per_point));
        }
        format!(" ({words})")
    }

    /// An entrant's other results, leaving out the figures on which all the lines agree.
    fn details(&self, entrant: &Entrant) -> String {
        let odds = &entrant.odds;
        let all: Vec<Vec<Figure>> = self.entrants.iter().map(|entrant| entrant.odds.figures()).collect();
        let tells_apart = |figure: &Figure| {
            let shared = |figures: &Vec<Figure>| {
                figures.iter().any(|other| (&other.key, &other.value) == (&figure.key, &figure.value))
            };
            !figure.label.is_empty() && !all.iter().all(shared)
        };
        let goal = odds.chance_words().map(|words| format!("{} {words}", percent(&odds.score())));
        let mean = odds.shown_mean().map(|mean| format!("mean {}", decimal(&mean)));
        let (low, high) = odds.analysis.measure.likely_range();
        let figures = odds.figures().into_iter().filter(tells_apart).map(|figure| figure.shown());
        let mean = mean.map(|mean| format!("{mean} · likely {low} to {high}"));
        let parts = goal.into_iter().chain(mean).chain(entrant.several_steps().map(Steps::mean_words)).chain(figures);
        parts.collect::<Vec<_>>().join(" · ")
    }

    pub fn text(&self, length: Length) -> Text {
        let mut text = self.places(self.is_detailed() && length == Length::Full);
        text.extend(self.comments(length));
        text
    }

    /// What was computed for the entrant at `index`, if there is room to say.
    pub(super) fn computed(&self, index: usize) -> Option<String> {
        self.is_detailed().then(|| self.entrants[index].odds.heading.computed())
    }

    /// Each comment on a reading once, after the names of the lines that have it unless they all do.
    pub(super) fn comments(&self, length: Length) -> Vec<Line> {
        let length = if self.is_detailed() { length } else { Length::Brief };
        let (names, mut comments) = (self.short_names(SHORT_NAME), IndexMap::<&str, Vec<&str>>::new());
        for (entrant, name) in self.entrants.iter().zip(&names) {
            for comment in entrant.odds.heading.comments(length) {
                comments.entry(comment).or_default().push(name);
            }
        }
        let line = |(comment, own): (&str, Vec<&str>)| match own.len() {
            all if all == names.len() => Line::from(comment),
            _ => named(&own).prose(format!(": {comment}")),
        };
        comments.into_iter().map(line).map(Line::small).collect()
    }

    /// The mean and the cost of the entrant at `index`, as far as its score is neither.
    pub(super) fn beside_score(&self, index: usize) -> String {
        let odds = &self.entrants[index].odds;
        let mean = odds
            .shown_mean()
            .filter(|_| matches!(self.basis, Basis::ValueForPoints | Basis::Goal) && odds.sides.is_attack);
        let points =
            odds.points.map(|points| format!(" · {}{points} pts", if odds.sides.is_cost_added { "+" } else { "" }));
        mean.map(|mean| format!(" · mean {}", decimal(&mean))).into_iter().chain(points).collect()
    }

    /// The label of its target, or else its words.
    pub(super) fn target_name(&self) -> String {
        let target = self.target.clone().unwrap_or_default();
        lex(&target).ok().and_then(|lexed| lexed.label).unwrap_or(target)
    }

    fn places(&self, has_details: bool) -> Text {
        let order = self.order();
        let names = self.short_names(if self.is_detailed() { 80 } else { SHORT_NAME });
        let winners =
            Vec::from_iter(order.iter().filter(|(_, place)| *place == 1).map(|(index, _)| names[*index].as_str()));
        let verdict = match winners.len() {
            all if all == order.len() => Line::new().strong("All are equal"),
            count => named(&winners).prose(" ").strong(if count == 1 { "is best" } else { "are best" }),
        };
        let mut text = Text::from(verdict.prose(format!(" {}", self.criterion())).essential());
        text.extend(self.target_line());
        text.extend(self.shared_chance());
        for (index, place) in order {
            let entrant = &self.entrants[index];
            let row = Line::from(format!("#{place} ")).strong(self.shown(&entrant.score));
            let row = row.prose(" ").code(&names[index]).prose(if has_details {
                String::new()
            } else {
                self.beside_score(index)
            });
            text.push(row.prose(self.gain(index)).essential());
            text.extend(self.computed(index).map(|words| Line::from(words).small()));
            if has_details {
                text.push(Line::from(self.details(entrant)).small());
            }
            if has_details || (self.is_detailed() && self.is_by_steps_done()) {
                text.extend(entrant.several_steps().map(|steps| Line::from(steps.done_words()).small()));
            }
        }
        text
    }

    /// What the lines are equal in, if they are ranked by something else for that reason.
    fn shared_chance(&self) -> Option<Line> {
        if self.basis != Basis::StepsDone {
            return None;
        }
        let chance = percent(&self.entrants[0].odds.score());
        Some(Line::from(format!("Each order has the same chance of the goal, {chance}.")).essential())
    }

    pub fn target_line(&self) -> Option<Line> {
        self.target.as_ref().map(|target| Line::from("Against ").code(target))
    }
}
