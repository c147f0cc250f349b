//! Combats one after another, until an element is destroyed or there are no more.

use num_traits::Zero;

use super::aim::{Aim, Event};
use super::combat::{Combat, DIE, Margin};
use super::describe::{self, Names};
use super::events;
use super::words::GoalWord;
use crate::exact::{Budget, Dist, Fraction, chain};
use crate::games::{Question, Stop, Table};
use crate::line::Refusal;
use crate::report::number::{capitalised, counted, listed};
use crate::report::{Analysis, Face, Figure, Goal, NamedOutcome, Naming, Outcome, Spread, Step};

/// A repeat that can be decided lasts this long less than once in 10^24 rolls.
const MOST_REPEATS_ROLLED: u32 = 2_000;
const STEP_WORK: u64 = 2_000;
const STEP_BYTES: u64 = 500;
/// The figures, the five results and the headline, each of which may be shown more than once.
const FRACTIONS_SHOWN: usize = 30;

const FIGURES: [(Event, &str); 6] = [
    (Event::TargetDestroyed, "target destroyed"),
    (Event::TargetFlees, "target flees"),
    (Event::TargetRecoils, "target recoils"),
    (Event::AttackerRecoils, "attacker recoils"),
    (Event::AttackerFlees, "attacker flees"),
    (Event::AttackerDestroyed, "attacker destroyed"),
];

/// A combat that is fought up to so many times running.
pub struct Stage {
    pub combat: Combat,
    pub times: u32,
    pub is_shot: bool,
    pub margins: Dist<Margin>,
    nouns: [(String, bool); 2],
}

impl Stage {
    pub fn new(combat: Combat, times: u32, shoots: [bool; 2], names: Names) -> Self {
        let (margins, nouns) = (combat.margins(), describe::nouns(names));
        Self { combat, times, is_shot: shoots.contains(&true), margins, nouns }
    }

    pub fn kind(&self) -> &'static str {
        if self.is_shot { "shot" } else { "combat" }
    }

    pub fn consequence(&self, margin: Margin) -> String {
        describe::consequence(&self.combat, margin, &self.nouns)
    }

    fn can_decide(&self) -> bool {
        self.margins.outcomes().any(|&margin| self.combat.decides(margin))
    }
}

/// Where a series stands. No combat makes it less, which is what lets a repeat be solved.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Progress {
    /// The result that ended the series.
    ended_by: Option<Margin>,
    stage: usize,
    fought_in_stage: u32,
    /// A bit for each of the watched events that has happened.
    seen: u16,
}

pub struct Series {
    /// At least one.
    pub stages: Vec<Stage>,
    until_decided: bool,
    /// Whether the last stage goes on until it destroys an element. One that never could is fought as written.
    pub repeats_last: bool,
    aims: Vec<Aim>,
    /// The events that the figures and the aims ask about, each once.
    watched: Vec<Event>,
}

impl Series {
    pub fn new(stages: Vec<Stage>, until_decided: bool, asked: Vec<Aim>) -> Self {
        let (mut aims, mut watched) = (Vec::new(), FIGURES.map(|(event, _)| event).to_vec());
        let implied = (asked.is_empty() && until_decided).then_some(Aim::KILL);
        for aim in asked.into_iter().chain(implied) {
            aims.extend((!aims.contains(&aim)).then_some(aim));
        }
        for aim in aims.iter().chain([&Aim::HIGHER_TOTAL]) {
            watched.extend((!watched.contains(&aim.event)).then_some(aim.event));
        }
        let repeats_last = until_decided && stages.last().is_some_and(Stage::can_decide);
        Self { stages, until_decided, repeats_last, aims, watched }
    }

    /// The note for a repeat that can never be decided.
    pub fn stalemate(&self) -> Option<String> {
        let place = if self.stages.len() > 1 { " in the last combat" } else { "" };
        let note = || format!("Neither side can ever destroy the other{place}, so repeating it decides nothing.");
        (self.until_decided && !self.repeats_last).then(note)
    }

    /// The number of combats as written, counting a repeated one once.
    pub fn length(&self) -> u32 {
        self.stages.iter().map(|stage| stage.times).sum()
    }

    fn is_single(&self) -> bool {
        self.length() == 1 && !self.repeats_last
    }

    fn after(&self, progress: Progress, margin: Margin) -> Progress {
        let Stage { combat, times, .. } = &self.stages[progress.stage];
        let happened = self.watched.iter().enumerate().filter(|(_, event)| event.happens(combat, margin));
        let progress = Progress { seen: happened.fold(progress.seen, |seen, (bit, _)| seen | 1 << bit), ..progress };
        let is_last_stage = progress.stage + 1 == self.stages.len();
        match progress.fought_in_stage + 1 {
            _ if combat.decides(margin) => {
                Progress { ended_by: Some(margin), seen: progress.seen, ..Progress::default() }
            }
            _ if is_last_stage && self.repeats_last => progress,
            fought if fought < *times => Progress { fought_in_stage: fought, ..progress },
            _ if is_last_stage => Progress { ended_by: Some(margin), seen: progress.seen, ..Progress::default() },
            _ => Progress { stage: progress.stage + 1, fought_in_stage: 0, ..progress },
        }
    }

    fn saw(&self, progress: &Progress, event: Event) -> bool {
        self.watched.iter().position(|&each| each == event).is_some_and(|bit| progress.seen & 1 << bit != 0)
    }

    fn meets_goal(&self, progress: &Progress) -> Option<bool> {
        (!self.aims.is_empty()).then(|| self.aims.iter().all(|aim| self.saw(progress, aim.event) == aim.wanted))
    }

    fn goal(&self) -> Option<Goal> {
        let words = listed(self.aims.iter().map(|aim| match aim.words() {
            _ if self.until_decided && *aim == Aim::KILL => "win by destroying the target".to_owned(),
            words if self.is_single() || matches!(aim.event, Event::TargetDestroyed | Event::AttackerDestroyed) => {
                words.to_owned()
            }
            words => format!("{} at least once", words.replace("the combat", "a roll")),
        }));
        (!self.aims.is_empty()).then(|| Goal { words: format!("to {words}"), wants_low: false })
    }

    fn naming(&self, chance: impl Fn(Event) -> Fraction) -> Naming {
        let meaning = |margin| if self.is_single() { self.stages[0].consequence(margin) } else { String::new() };
        let named =
            |margin: Margin| NamedOutcome { rank: margin as i64, name: margin.name(), meaning: meaning(margin) };
        let lead = if self.is_single() { Aim::HIGHER_TOTAL } else { Aim::KILL };
        let lead_words = format!("to {}", lead.words());
        Naming { outcomes: Margin::BEST_FIRST.map(named).to_vec(), lead_chance: chance(lead.event), lead_words }
    }
}

impl Question for Series {
    fn odds(&self, budget: &Budget) -> Result<Analysis, Refusal> {
        let step = |&progress: &Progress| {
            let margins = self.stages[progress.stage].margins.clone();
            Ok(progress.ended_by.is_none().then(|| margins.map(|&margin| self.after(progress, margin))))
        };
        let ending = if self.repeats_last {
            chain::to_the_end(Progress::default(), budget, step)?
        } else {
            chain::within(Dist::certain(Progress::default()), self.length(), budget, step)?
        };
        ending.pay_to_reduce(FRACTIONS_SHOWN, budget)?;
        let chance = |event| ending.states.chance(|progress| self.saw(progress, event));

        let figure = |(event, words): (Event, &str)| {
            let (value, is_final) = (chance(event), matches!(event, Event::TargetDestroyed | Event::AttackerDestroyed));
            let is_shown = is_final || !(value.is_zero() || self.is_single() || self.repeats_last);
            Figure::chance(words.replace(' ', "_"), if is_shown { words } else { "" }, value)
        };
        let mut figures = FIGURES.map(figure).to_vec();
        let win = Aim::of(GoalWord::Win, self.until_decided).map(|aim| chance(aim.event));
        figures.extend(win.map(|win| Figure::chance("win", "", win)));
        if self.until_decided {
            let decided = |progress: &Progress| {
                self.saw(progress, Event::TargetDestroyed) || self.saw(progress, Event::AttackerDestroyed)
            };
            let undecided = ending.states.chance(|progress| !decided(progress));
            figures.push(Figure::chance("undecided", if self.repeats_last { "" } else { "never decided" }, undecided));
        }
        let length = ending.mean_steps().filter(|_| !self.is_single() && self.stalemate().is_none());
        figures.extend(length.map(|length| Figure::amount("combats", "mean combats", length)));

        let naming = self.naming(chance);
        let joint = ending.states.map(|progress| (rank(progress), self.meets_goal(progress) == Some(true)));
        let measure = Spread::named(if self.is_single() { "result" } else { "last result" }, joint, naming);
        let tree = (!self.is_single()).then(|| events::tree(self, &figures[0].value));
        Ok(Analysis { tree, ..Analysis::new(measure, self.goal(), figures) })
    }

    fn roll(&self, table: &mut Table, budget: &Budget) -> Result<Outcome, Stop> {
        let (mut progress, mut fought) = (Progress::default(), 0);
        let mut words =
            format!("Undecided after {}", counted(self.length() + MOST_REPEATS_ROLLED, "combat", "combats"));
        while progress.ended_by.is_none() && fought < self.length() + MOST_REPEATS_ROLLED {
            budget.spend(1, STEP_WORK)?;
            budget.hold(1, STEP_BYTES)?;
            let stage = &self.stages[progress.stage];
            let dice = [0; 2].map(|_| *table.dice.pick(&DIE));
            let margin = stage.combat.margin(dice);
            (progress, fought) = (self.after(progress, margin), fought + 1);

            let [ours, theirs] = [0, 1].map(|side| {
                let bonus = stage.combat.bonuses[side];
                format!("{} {}{bonus:+} = {}", stage.nouns[side].0, dice[side], dice[side] + bonus)
            });
            let title = if self.is_single() { stage.kind().to_owned() } else { format!("{} {fought}", stage.kind()) };
            let result = format!("{}: {}", margin.name(), stage.consequence(margin));
            table.show(Step::new(
                capitalised(&title),
                dice.map(Face::number).to_vec(),
                format!("{ours}, {theirs}; {result}"),
            ));
            if progress.ended_by.is_some() {
                words = capitalised(&if fought > 1 { format!("{result} in {title}") } else { result });
            }
        }
        Ok(Outcome { result: rank(&progress), words, goal_met: self.meets_goal(&progress) })
    }
}

fn rank(progress: &Progress) -> i64 {
    progress.ended_by.unwrap_or(Margin::Tie) as i64
}
