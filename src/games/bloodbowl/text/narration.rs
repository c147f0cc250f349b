//! A turn's answer, moves and dice in words.

use num_traits::One;

use super::events::{EVENTS, goal_words, worst_harm};
use super::reading::{block_name, face_names, step_name, test_name};
use crate::engine::{Forecast, MoveText, Narration, Played, Rules};
use crate::exact::Fraction;
use crate::games::bloodbowl::data::{BOTH_DOWN, Count, Event, Harm, HarmRoll, Skill, Whom};
use crate::games::bloodbowl::rules::{
    BOUNCE_NEEDS, Check, Moment, Move, REGENERATION_NEEDS, Roll, STEADY_FOOTING_NEEDS, Shown, State, Verdict,
    squares_scattered,
};
use crate::games::bloodbowl::setup::{Action, Setup, Step};
use crate::line::Demand;
use crate::report::number::{capitalised, counted};
use crate::report::{Adjust, Figure, Remains, Steps};

impl Narration for Setup {
    const ATTACK: &'static str = "step";

    fn measure_name(&self) -> &'static str {
        "success"
    }

    fn demand_words(&self, demand: Demand<Count, Event>) -> String {
        match (Event::of(demand), &self.steps[..]) {
            (Event::Success, [only]) if only.is_foul() => "not be sent off".to_owned(),
            (event, _) => goal_words(event).to_owned(),
        }
    }

    fn figures(&self, forecast: &Forecast<Count, Event>) -> Vec<Figure> {
        let turnover = forecast.chance(Event::Turnover);
        let only_fouls_fail = !self.steps.iter().any(Step::can_be_rerolled);
        let spent = if self.rerolls > 0 { "team rerolls spent" } else { "" };
        let mut figures = vec![
            Figure::chance("turnover", if only_fouls_fail { "" } else { "turnover" }, turnover).prominent(),
            Figure::amount("rerolls_spent", spent, forecast.mean(Count::RerollsSpent)),
        ];
        for words in EVENTS.iter().filter(|words| forecast.can_happen(words.event)) {
            let figure = Figure::chance(words.key, words.name, forecast.chance(words.event));
            // A goal leaves out the harm that is done by a player who is sent off.
            let is_asked_of_foul = self.goal.needs(words.event) && forecast.can_happen(Event::SentOff);
            figures.push(match words.event {
                Event::Befalls(Whom::Target, Harm::Down) if self.seeks_knock_down => figure.before_the_goal(words.goal),
                event if event == Event::SentOff || is_asked_of_foul => figure.prominent(),
                _ => figure,
            });
        }
        figures
    }

    fn steps(&self, forecast: &Forecast<Count, Event>) -> Option<Steps> {
        let mut done = Fraction::one();
        let each = self.steps.iter().zip(0..).map(|(step, before)| {
            done -= forecast.mean(Count::EndedAfter(before));
            (step_name(step), done.clone())
        });
        Some(Steps::new(each))
    }

    fn result(&self, Played { totals, .. }: &Played<Self>) -> String {
        let is_goal_met = self.goal.is_met(|_| 0, |event| totals.has(event));
        let ending = if totals.has(Event::SentOff) {
            Some("sent off")
        } else if totals.has(Event::Turnover) {
            Some("turnover")
        } else if !totals.has(Event::Success) {
            Some("the play ends short")
        } else if self.is_sure() {
            None
        } else {
            Some(if is_goal_met { "success" } else { "no turnover" })
        };
        let parts = [ending, worst_harm(totals, Whom::Target), worst_harm(totals, Whom::Own)];
        let parts: Vec<&str> = parts.into_iter().flatten().collect();
        match self.steps[0].action {
            _ if !parts.is_empty() => capitalised(&parts.join(", ")),
            Action::StartAt(HarmRoll::Injury) => "Stunned".to_owned(),
            Action::StartAt(HarmRoll::Casualty) => "Regenerated".to_owned(),
            _ => "Armour holds".to_owned(),
        }
    }

    fn remains(&self, Played { totals, .. }: &Played<Self>) -> [Remains; 2] {
        let [mut own, target] = [Whom::Own, Whom::Target].map(|whom| Remains {
            is_destroyed: totals.has(Event::Befalls(whom, Harm::Removal)),
            ..Remains::default()
        });
        own.is_destroyed |= totals.has(Event::SentOff);
        own.gauges.push(("rerolls", Adjust::By(-totals.amount(Count::RerollsSpent))));
        [own, target]
    }

    fn move_text(&self, state: &State, made: &Move) -> MoveText {
        let using = |name: &str| MoveText::new(name, format!("use {name}"));
        match (*made, &state.moment) {
            (Move::Keep, Moment::Diving { .. }) => MoveText::passing("let the dodge pass"),
            (Move::Keep, Moment::Pushing { .. }) => MoveText::passing("be pushed"),
            (Move::Keep, _) => MoveText::passing("keep the roll"),
            (Move::TeamReroll, Moment::Weighing(shown)) => MoveText::new(team_reroll_kind(shown), "use a team reroll"),
            (Move::TeamReroll, _) => unreachable!("a reroll is of dice that are being weighed"),
            (Move::SkillReroll(skill, face), moment) => {
                let die = face.map_or("it".to_owned(), |face| face_names(&[face]));
                let kind = if let Moment::Weighing(Shown::D6(check, verdict)) = *moment {
                    occasion(check, verdict)
                } else {
                    ""
                };
                MoveText::new(format!("{}{kind}", skill.name()), format!("reroll {die} with {}", skill.name()))
            }
            (Move::FreeReroll(places), Moment::Weighing(Shown::Block(faces))) => {
                let taken = (0..faces.len()).filter(|place| places >> place & 1 == 1).map(|place| faces[place]);
                MoveText::new("Free reroll", format!("reroll {} for free", face_names(&Vec::from_iter(taken))))
            }
            (Move::FreeReroll(_), _) => MoveText::new("Free reroll", "reroll it for free"),
            (Move::Pick(_), Moment::Picking(faces)) if faces.len() == 1 => MoveText::passing("take the result"),
            (Move::Pick(face), _) => {
                MoveText::new(format!("Pick {}", face_names(&[face])), format!("pick {}", face_names(&[face])))
            }
            (Move::Use(skill), _) => using(skill.name()),
            (Move::BreakTackle, _) => using("Break Tackle"),
            (Move::DivingTackle, _) => using("Diving Tackle"),
        }
    }

    fn situation(&self, state: &State) -> String {
        let dice = match state.moment {
            Moment::Weighing(ref shown) => shown_words(shown),
            Moment::Picking(ref faces) => face_names(faces),
            Moment::Straining { is_within_dive } => verdict_words(Verdict::NeedsBreakTackle { is_within_dive }).into(),
            Moment::Diving { has_answer } => verdict_words(Verdict::WithinDive { has_answer }).into(),
            Moment::Pushing { knocks_down: true } => "a push and a knock-down".to_owned(),
            Moment::Pushing { knocks_down: false } => "a push".to_owned(),
            _ => face_names(&[BOTH_DOWN]),
        };
        format!("{}: {dice}; {} left", self.throw_title(state), counted(state.rerolls, "team reroll", "team rerolls"))
    }

    fn attack_count(&self) -> usize {
        self.steps.len()
    }

    fn attack_at(&self, state: &State) -> usize {
        state.step.into()
    }

    fn throw_title(&self, state: &State) -> String {
        let whose = |whom| if whom == Whom::Own { "own " } else { "" };
        let plus = |bonus: i8| if bonus == 0 { String::new() } else { format!(" {bonus:+}") };
        let step = self.step(state);
        capitalised(&match state.moment {
            Moment::Rolling(Roll::D6(check)) | Moment::Weighing(Shown::D6(check, _)) => self.check_name(state, check),
            Moment::Straining { .. } | Moment::Diving { .. } => self.check_name(state, Check::Test),
            Moment::Allowing { needed, .. } => format!("to reroll, on {needed}+"),
            Moment::Rerolling(_) => "reroll".to_owned(),
            Moment::Intercepting => format!("interception on {}+", self.interception_needs(state)),
            Moment::Scattering => "scatter".to_owned(),
            Moment::Bouncing => format!("bounce, to the receiver on {BOUNCE_NEEDS}"),
            Moment::Toppling { .. } => format!("target's Steady Footing on {STEADY_FOOTING_NEEDS}+"),
            Moment::Armour(whom) => format!("{}armour{}", whose(whom), plus(step.to_armour(whom))),
            Moment::Injury { whom, bonus } => {
                format!("{}injury{}", whose(whom), plus(bonus as i8 + step.victim(whom).to_injury))
            }
            Moment::Regenerating { .. } => format!("Regeneration on {REGENERATION_NEEDS}+"),
            Moment::Casualty => format!("casualty roll{}", plus(step.target.has(Skill::Decay).into())),
            _ => block_name(self.block_dice(state)),
        })
    }

    fn reading_words(&self, state: &State, dice: &Vec<u8>) -> String {
        let on = |needed: u8, passed: &str, failed: &str| if dice[0] >= needed { passed } else { failed }.to_owned();
        match state.moment {
            Moment::Rolling(ref roll) | Moment::Rerolling(ref roll) => shown_words(&self.shown(state, roll, dice)),
            Moment::Allowing { needed, .. } => on(needed, "passed", "failed"),
            Moment::Intercepting => on(self.interception_needs(state), "intercepted", "not intercepted"),
            Moment::Scattering => match squares_scattered(dice) {
                0 => "on the receiver".to_owned(),
                1 => "beside the receiver".to_owned(),
                _ => "out of reach".to_owned(),
            },
            Moment::Bouncing => on(BOUNCE_NEEDS, "on the receiver", "out of reach"),
            Moment::Toppling { .. } => on(STEADY_FOOTING_NEEDS, "stays up", "goes down"),
            Moment::Regenerating { .. } => on(REGENERATION_NEEDS, "regenerates", "casualty"),
            Moment::Armour(whom) => self.harm_words(state, dice, whom, "armour holds"),
            Moment::Injury { whom, .. } => self.harm_words(state, dice, whom, "stunned"),
            _ => self.harm_words(state, dice, Whom::Target, "badly hurt"),
        }
    }
}

impl Setup {
    fn check_name(&self, state: &State, check: Check) -> String {
        let needed = self.needed(state, check);
        match (check, self.step(state).test()) {
            (Check::Test, Some(test)) => test_name(test, needed),
            (Check::Dauntless, _) => format!("Dauntless on {needed}+"),
            _ => format!("Steady Footing on {needed}+"),
        }
    }

    /// What a roll for armour, injury or casualty comes to, or `mildest` if it is nothing that is counted.
    fn harm_words(&self, state: &State, dice: &Vec<u8>, whom: Whom, mildest: &str) -> String {
        let (gain, next) = self.after(state, dice);
        let is_counted = whom == Whom::Own || self.step(state).has_target;
        let harm = match (&state.moment, &next.moment) {
            (Moment::Armour(_), Moment::Injury { .. }) => "armour broken",
            (_, Moment::Regenerating { .. }) => "casualty, unless it regenerates",
            (Moment::Injury { .. }, _) if !is_counted => "stunned or worse",
            _ => worst_harm(&gain, whom).unwrap_or(mildest),
        };
        let is_spotted = !state.is_spotted && (next.is_spotted || gain.has(Event::SentOff));
        format!("{harm}{}", if is_spotted { ", and the referee sees it" } else { "" })
    }
}

fn shown_words(shown: &Shown) -> String {
    match shown {
        Shown::D6(_, verdict) => verdict_words(*verdict).to_owned(),
        Shown::Block(faces) => face_names(faces),
    }
}

fn verdict_words(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Failed => "failed",
        Verdict::Inaccurate => "inaccurate",
        Verdict::NeedsBreakTackle { is_within_dive: false } => "needs Break Tackle",
        Verdict::NeedsBreakTackle { is_within_dive: true } => "needs Break Tackle, and no Diving Tackle",
        Verdict::WithinDive { has_answer: false } => "passed, but for Diving Tackle",
        Verdict::WithinDive { has_answer: true } => "passed, or needs Break Tackle after Diving Tackle",
        Verdict::Passed => "passed",
    }
}

/// What sets a d6 apart from a step's failed test, for the rules of thumb.
fn occasion(check: Check, verdict: Verdict) -> &'static str {
    match (check, verdict) {
        (Check::Dauntless, _) => " on Dauntless",
        (Check::SteadyFooting(_), _) => " on Steady Footing",
        (Check::Test, Verdict::Inaccurate) => " on an inaccurate pass",
        (Check::Test, Verdict::NeedsBreakTackle { .. }) => " in place of Break Tackle",
        (Check::Test, Verdict::WithinDive { .. }) => " on a dodge that Diving Tackle can reach",
        (Check::Test, Verdict::Failed | Verdict::Passed) => "",
    }
}

fn team_reroll_kind(shown: &Shown) -> String {
    match shown {
        Shown::D6(check, verdict) => format!("Team reroll{}", occasion(*check, *verdict)),
        Shown::Block(faces) => format!("Team reroll with {} at best", face_names(&faces[faces.len() - 1..])),
    }
}
