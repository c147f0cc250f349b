//! A line in plain words.

use super::events::goal_words;
use crate::games::bloodbowl::data::{BlockFace, Event, HarmRoll, MOST_DICE, Skill, TestKind, Whom};
use crate::games::bloodbowl::setup::{
    Action, Block, BlockDice, Change, Rolled, Setup, Step, Strength, Test, Victim, least_die,
};
use crate::line::Term;
use crate::report::Summary;
use crate::report::number::{counted, listed};

pub fn reading(setup: &Setup) -> Summary {
    let steps: Vec<String> = setup.steps.iter().map(step_words).collect();
    let mut rerolls = String::new();
    if setup.steps.iter().any(Step::can_be_rerolled) {
        rerolls = format!("; {}", counted(setup.rerolls, "team reroll", "team rerolls"));
    }
    let ending = match &setup.rolled {
        None => format!("{rerolls}."),
        Some(Rolled::Failed) => format!("{rerolls}. The first roll: failed."),
        Some(Rolled::Die(die)) => format!("{rerolls}. The first roll: {die}."),
        Some(Rolled::Block { faces, .. }) => format!("{rerolls}. The first roll: {}.", face_names(faces)),
    };
    Summary::new(steps.join(", then "), ending).in_game("Blood Bowl")
}

pub fn notes(setup: &Setup) -> Vec<String> {
    let mut notes = Vec::new();
    if setup.asks_of_mishap() && setup.steps.iter().any(Step::can_be_rerolled) {
        notes.push("Play is still to pass every step.".to_owned());
    }
    if setup.steps.iter().any(|step| step.is_foul() && !step.has_target) {
        notes.push("The earlier foul is taken to be against the same armour, with no skills.".to_owned());
    }
    let has_only_targets_assists = |step: &Step| {
        matches!(step.action, Action::Foul { assists: 0, target_assists: 1.. }) && !*step.target.has_cancelled
    };
    if setup.steps.iter().any(has_only_targets_assists) {
        notes.push("Assists after `vs` are the target's; the fouler's go before it.".to_owned());
    }
    notes
}

/// What is rolled, without any skill: "dodge on 3+".
pub fn step_name(step: &Step) -> String {
    match &step.action {
        Action::Test(test) => test_name(test, test.needed),
        Action::Block(block) => block_name(block.dice.usual),
        Action::Foul { .. } => "foul".to_owned(),
        Action::Stab => "stab".to_owned(),
        Action::StartAt(HarmRoll::Armour) => "armour roll".to_owned(),
        Action::StartAt(HarmRoll::Injury) => "injury roll".to_owned(),
        Action::StartAt(HarmRoll::Casualty) => "casualty roll".to_owned(),
    }
}

pub fn test_name(test: &Test, needed: u8) -> String {
    // Against a modifier that is still to come, the whole number matters.
    let is_modified = test.break_tackle > 0 || test.is_from_diving_tackle;
    format!("{} on {}+", test.kind.name(), if is_modified { needed } else { least_die(needed) })
}

pub fn block_name(dice: i8) -> String {
    format!("{}-die {}block", dice.abs(), if dice < 0 { "uphill " } else { "" })
}

/// The best first.
pub fn face_names(faces: &[u8]) -> String {
    let names: Vec<&str> = faces.iter().rev().map(|&face| BlockFace::ALL[usize::from(face)].1).collect();
    names.join("/")
}

/// What a step has and what it faces, each as the parts of a list.
#[derive(Default)]
struct Circumstances {
    with: Vec<String>,
    against: Vec<String>,
}

fn step_words(step: &Step) -> String {
    let mut parts = Circumstances { against: victim_words(&step.target), ..Circumstances::default() };
    parts.with.extend(step.skills.iter().map(|skill| skill.name().to_owned()));
    parts.with.extend(step.loner.map(|needed| format!("Loner {needed}+")));
    let (mut strengths, mut needs) = (String::new(), String::new());
    match step.action {
        Action::Test(ref test) => parts.add_test(test),
        Action::Block(ref block) => {
            parts.add_block(block);
            if let Some([ours, theirs]) = *block.strengths {
                strengths = format!(" ({} to {})", strength_words(ours), strength_words(theirs));
            }
            if let Some(harm) = block.needs {
                needs = format!(" that must {}", goal_words(Event::Befalls(Whom::Target, harm)));
            }
        }
        Action::Foul { assists, target_assists } => {
            parts.with.extend(assist_words(assists));
            parts.against.extend(assist_words(target_assists));
        }
        Action::Stab | Action::StartAt(_) => {}
    }
    parts.add_general(step);
    let part = |word: &str, names: Vec<String>| {
        if names.is_empty() { String::new() } else { format!(" {word} {}", listed(names)) }
    };
    let own = if step.own.armour.is_some() {
        format!(" (own {})", victim_words(&step.own).join(", "))
    } else {
        String::new()
    };
    let player = if step.is_new_player { "a new player's " } else { "" };
    format!(
        "{player}{}{strengths}{}{}{needs}{own}",
        step_name(step),
        part("with", parts.with),
        part("against", parts.against)
    )
}

impl Circumstances {
    fn add_test(&mut self, test: &Test) {
        if test.break_tackle > 0 {
            self.with.push(format!("Break Tackle +{}", test.break_tackle));
        }
        if test.kind == TestKind::Pass && (test.may_scatter || test.fumble > 1) {
            self.with.push(format!(
                "a fumble on {}",
                if test.fumble > 1 { format!("{} or less", test.fumble) } else { "1".into() }
            ));
        }
        if test.may_scatter {
            self.with.push("a scatter if inaccurate".to_owned());
        }
        if test.is_from_diving_tackle {
            self.against.push("Diving Tackle".to_owned());
        }
        self.against.extend(test.intercept.map(|needed| format!("an interception on {needed}+")));
    }

    fn add_block(&mut self, block: &Block) {
        if let Some(dauntless) = block.dice.dauntless {
            self.with.push(format!("Dauntless (a {} on {}+)", block_name(dauntless.dice), dauntless.needed));
        }
        match block.frenzy {
            Some(BlockDice { dauntless: Some(_), .. }) => self.with.push("Frenzy (the same again)".to_owned()),
            Some(dice) => self.with.push(format!("Frenzy (a {})", block_name(dice.usual))),
            None => {}
        }
        for &Change { most, from, to } in &block.changes {
            self.with.push(format!("up to {most} {} changed to {}", face_names(&[from]), face_names(&[to])));
        }
    }

    fn add_general(&mut self, step: &Step) {
        match step.free_rerolls {
            0 => {}
            MOST_DICE => self.with.push("a free reroll".to_owned()),
            dice => self.with.push(format!("a free reroll of up to {}", counted(dice, "die", "dice"))),
        }
        let Victim { armour_bonus, armour_penalty, to_injury, .. } = step.target;
        for (bonus, roll) in
            [(armour_bonus as i8, "armour"), (-(armour_penalty as i8), "armour"), (to_injury, "injury")]
        {
            if bonus != 0 {
                self.with.push(format!("{bonus:+} to {roll}"));
            }
        }
    }
}

fn victim_words(victim: &Victim) -> Vec<String> {
    let mut skills = victim.skills.clone();
    if *victim.has_cancelled {
        skills.insert(Skill::IronHardSkin);
    }
    let armour = victim.armour.map(|av| format!("AV {av}+"));
    armour.into_iter().chain(skills.iter().map(|skill| skill.name().to_owned())).collect()
}

fn assist_words(assists: u8) -> Option<String> {
    (assists > 0).then(|| counted(assists, "assist", "assists"))
}

fn strength_words(Strength { own, assists }: Strength) -> String {
    format!("ST {own}{}", assist_words(assists).map(|words| format!(" + {words}")).unwrap_or_default())
}
