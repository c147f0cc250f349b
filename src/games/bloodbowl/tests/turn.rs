//! Random turns, and the lines that say them.

use proptest::bool::weighted;
use proptest::prelude::*;
use proptest::sample::{select, subsequence};

use super::bb;

pub const FACES: [&str; 6] = ["skull", "both down", "push", "push", "stumble", "pow"];
pub const TRAITS: [&str; 5] = ["bone head", "really stupid", "really stupid 2+", "animal savagery", "take root"];
/// The worst comes last.
pub const HARMS: [&str; 8] =
    ["push", "down", "break", "removal", "casualty", "miss next game", "lasting injury", "dead"];

const TESTS: [&str; 11] =
    ["dodge", "dodge", "dodge", "dodge", "rush", "leap", "pickup", "catch", "pass", "pass", "roll"];
const TEST_SKILLS: [&str; 5] = ["dodge skill", "sure feet", "sure hands", "catch skill", "pass skill"];
const BLOCK_SKILLS: [&str; 8] =
    ["block skill", "wrestle", "tackle", "brawler", "juggernaut", "mighty blow", "claws", "blitz"];
const HIT_SKILLS: [&str; 4] = ["dirty player", "sneaky git", "mighty blow", "claws"];
const ANY_SKILLS: [&str; 6] = ["pro", "loner 4+", "steady footing", "stunty", "thick skull", "regeneration"];
const TARGET_SKILLS: [&str; 10] = [
    "block skill",
    "dodge skill",
    "wrestle",
    "iron hard skin",
    "stunty",
    "thick skull",
    "stand firm",
    "steady footing",
    "regeneration",
    "decay",
];

#[derive(Debug, Clone, Copy)]
pub struct Test {
    pub name: &'static str,
    pub need: i32,
    pub from_tackle: bool,
    pub from_diving_tackle: bool,
    pub may_scatter: bool,
    pub fumble: i32,
    pub intercept: Option<i32>,
}

/// Dice are negative where the defender picks, and `frenzy` has those of the second block. With a `strength`, neither
/// number is used.
#[derive(Debug, Clone, Copy)]
pub struct Block {
    pub dice: i32,
    pub frenzy: Option<i32>,
    pub needs: &'static str,
    pub strength: Option<i32>,
}

#[derive(Debug, Clone, Copy)]
pub enum Action {
    Test(Test),
    Trait(&'static str),
    Block(Block),
    /// `foul`, `stab`, or the roll that it starts at.
    Hit(&'static str),
}

#[derive(Debug, Clone)]
pub struct Step {
    pub player: usize,
    pub action: Action,
    /// The skills that the player has from here on, and `blitz`, which marks this step alone.
    pub skills: Vec<&'static str>,
}

/// What the last block or hit is against, and with.
#[derive(Debug, Clone)]
pub struct Target {
    pub armour: i32,
    pub strength: i32,
    /// The attacker's, and its own.
    pub assists: [i32; 2],
    pub to_armour: i32,
    pub skills: Vec<&'static str>,
}

#[derive(Debug, Clone)]
pub struct Turn {
    pub steps: Vec<Step>,
    pub rerolls: u8,
    /// Every player has these two.
    pub break_tackle: i32,
    pub own_armour: i32,
    pub target: Target,
    pub goal: &'static str,
    /// The first step's dice, if they are already rolled.
    pub rolled: Vec<i32>,
}

impl Turn {
    pub fn last_hit(&self) -> Option<usize> {
        self.steps.iter().rposition(|step| matches!(step.action, Action::Block(_) | Action::Hit(_)))
    }

    pub fn has(&self, step: usize, skill: &str) -> bool {
        self.steps[..=step].iter().any(|it| it.player == self.steps[step].player && it.skills.contains(&skill))
    }

    pub fn ends_activation(&self, step: usize) -> bool {
        self.steps.get(step + 1).is_none_or(|next| next.player != self.steps[step].player)
    }

    pub fn is(&self, step: usize, names: &[&str]) -> bool {
        matches!(self.steps[step].action, Action::Test(Test { name, .. }) | Action::Hit(name) if names.contains(&name))
    }

    pub fn line(&self) -> String {
        let steps: Vec<String> = (0..self.steps.len()).map(|step| self.step_words(step).join(", ")).collect();
        let Target { armour, strength, assists: [_, assists], to_armour, skills } = &self.target;
        let mut target = String::new();
        if self.last_hit().is_some() {
            target = format!(" vs av {armour}+, st {strength}, {assists} assists, {}", skills.join(", "));
            if *to_armour != 0 {
                target += &format!(", {to_armour:+} to armour");
            }
        }
        bb(&format!("{}, {} rerolls{target} for {}", steps.join(" then "), self.rerolls, self.goal))
    }

    fn step_words(&self, place: usize) -> Vec<String> {
        let (step, mut words) = (&self.steps[place], Vec::new());
        let mut add = |applies: bool, word: String| words.extend(applies.then_some(word));
        let is_first = place == 0 || self.ends_activation(place - 1);
        add(is_first && place > 0, "new player".to_owned());
        add(is_first, format!("own av {}+", self.own_armour));
        add(is_first && self.break_tackle > 0, format!("break tackle +{}", self.break_tackle));
        match step.action {
            Action::Test(test) => {
                add(true, format!("{} {}+", test.name, test.need));
                add(test.from_tackle, "from tackle".to_owned());
                add(test.from_diving_tackle, "from diving tackle".to_owned());
                add(test.may_scatter, "may scatter".to_owned());
                add(test.fumble > 1, format!("fumble on {}", test.fumble));
                add(test.intercept.is_some(), format!("intercept {}+", test.intercept.unwrap_or(0)));
            }
            Action::Block(Block { dice, frenzy, needs, strength }) => {
                add(true, strength.map_or(format!("{dice}d block"), |strength| format!("st {strength}")));
                let second = frenzy.filter(|_| strength.is_none()).map(|dice| format!(" {dice}d"));
                add(frenzy.is_some(), format!("frenzy{}", second.unwrap_or_default()));
                add(needs != "success", format!("needs {needs}"));
            }
            Action::Trait(name) | Action::Hit(name) => add(true, name.to_owned()),
        }
        let takes_assists = self.is(place, &["foul"]) || matches!(step.action, Action::Block(_));
        add(takes_assists && self.last_hit() == Some(place), format!("{} assists", self.target.assists[0]));
        let face = |&die: &i32| match step.action {
            Action::Block(_) => FACES[die as usize - 1].to_owned(),
            _ => die.to_string(),
        };
        let faces: Vec<String> = self.rolled.iter().map(face).collect();
        add(place == 0 && !faces.is_empty(), format!("rolled {}", faces.join("/")));
        words.extend(step.skills.iter().map(|&skill| skill.to_owned()));
        words
    }

    /// Adds a step, with what it takes to make the line sound.
    fn push(&mut self, mut action: Action, mut skills: Vec<&'static str>, is_new_player: bool) {
        let place = self.steps.len();
        let must_change = place > 0 && self.is(place - 1, &["stab"]);
        let player = self.steps.last().map_or(0, |last| last.player + usize::from(is_new_player || must_change));
        // Frenzy lasts, so each of the player's later blocks gives its second dice too.
        let has_frenzy =
            |it: &Step| it.player == player && matches!(it.action, Action::Block(Block { frenzy: Some(_), .. }));
        if let Action::Block(block) = &mut action
            && self.steps.iter().any(has_frenzy)
        {
            block.frenzy.get_or_insert(block.dice);
        }
        self.steps.push(Step { player, action, skills: Vec::new() });
        skills.retain(|&skill| skill == "blitz" || !self.has(place, skill));
        self.steps[place].skills = skills;
        if let Action::Test(test @ Test { may_scatter: true, .. }) = action {
            let catch = Test { name: "catch", may_scatter: false, fumble: 1, intercept: None, ..test };
            self.push(Action::Test(catch), vec!["pro"], test.need % 2 == 0);
        }
    }

    /// Leaves only what the last block or hit can have, and a goal that it can meet.
    fn make_sound(&mut self) {
        let last = self.last_hit();
        let hits = self.steps.iter().filter(|step| matches!(step.action, Action::Block(_) | Action::Hit(_))).count();
        for (place, step) in self.steps.iter_mut().enumerate() {
            match &mut step.action {
                Action::Block(block) if last != Some(place) => block.strength = None,
                Action::Block(Block { strength: Some(strength), .. }) if *strength < 4 => step.skills.push("dauntless"),
                Action::Hit(name) if name.ends_with("roll") && hits > 1 => *name = "foul",
                _ => {}
            }
        }
        // On a roll that stands alone, these would be read as the target's.
        if let [Step { action: Action::Hit(name), skills, .. }] = &mut self.steps[..]
            && name.ends_with("roll")
        {
            skills.retain(|skill| !TARGET_SKILLS.contains(skill));
        }
        let least = match last.map(|last| self.steps[last].action) {
            None => HARMS.len(),
            Some(Action::Hit("injury roll")) => 3,
            Some(Action::Hit("casualty roll")) => 4,
            Some(Action::Hit(_)) => 2,
            Some(_) => 0,
        };
        let has_foul = (0..self.steps.len()).any(|step| self.is(step, &["foul"]));
        if HARMS[..least].contains(&self.goal) || (self.goal == "sent off" && !has_foul) {
            self.goal = HARMS.get(least).unwrap_or(&"success");
        }
        self.rolled.truncate(match self.steps[0].action {
            Action::Block(Block { dice, strength: None, .. }) => dice.unsigned_abs() as usize,
            Action::Test(_) | Action::Trait(_) => 1,
            _ => 0,
        });
    }
}

fn test() -> impl Strategy<Value = Action> {
    let marks = (weighted(0.25), weighted(0.4), weighted(0.6), 1..=3, prop::option::of(3..=8));
    (select(&TESTS[..]), 1..=7, marks).prop_map(|(name, need, (tackled, dived_at, scatters, fumble, intercept))| {
        let (is_dodge, is_pass) = (name == "dodge", name == "pass");
        Action::Test(Test {
            name,
            need,
            from_tackle: is_dodge && tackled,
            from_diving_tackle: is_dodge && dived_at,
            may_scatter: is_pass && scatters,
            fumble: if is_pass { fumble } else { 1 },
            intercept: if is_pass { intercept } else { None },
        })
    })
}

fn step() -> impl Strategy<Value = (Action, Vec<&'static str>)> {
    let dice = || select(&[1, 1, 2, 2, 2, 3, -2, -2, -3][..]);
    let needs = select(&["success", "success", "success", "push", "down"][..]);
    let block = (dice(), prop::option::weighted(0.3, dice()), needs, prop::option::of(1..=5))
        .prop_map(|(dice, frenzy, needs, strength)| Action::Block(Block { dice, frenzy, needs, strength }));
    let hit =
        select(&["foul", "foul", "stab", "armour roll", "injury roll", "casualty roll"][..]).prop_map(Action::Hit);
    prop_oneof![
        5 => (test(), subsequence(&TEST_SKILLS[..], 0..=4)),
        3 => (block, subsequence(&BLOCK_SKILLS[..], 0..=4)),
        2 => (hit, subsequence(&HIT_SKILLS[..], 0..=3)),
        1 => (select(&TRAITS[..]).prop_map(Action::Trait), Just(Vec::new())),
    ]
}

pub fn turns() -> impl Strategy<Value = Turn> {
    let drafts = prop::collection::vec((step(), subsequence(&ANY_SKILLS[..], 0..=2), weighted(0.25)), 1..=4);
    let others = ["success", "success", "own break", "own removal", "own casualty", "sent off", "turnover"];
    let goals = select([&HARMS[..], &others].concat());
    let target = (5..=11, 2..=7, [0..=3, 0..=2], -1..=1, subsequence(&TARGET_SKILLS[..], 0..=5)).prop_map(
        |(armour, strength, assists, to_armour, skills)| Target { armour, strength, assists, to_armour, skills },
    );
    let rolled = prop::option::weighted(0.2, [1..=6, 1..=6, 1..=6]).prop_map(|dice| dice.map_or(Vec::new(), Vec::from));
    (drafts, (0u8..3, 0..=3, 6..=10), target, goals, rolled).prop_map(
        |(drafts, (rerolls, break_tackle, own_armour), target, goal, rolled)| {
            let mut turn = Turn { steps: Vec::new(), rerolls, break_tackle, own_armour, target, goal, rolled };
            for ((action, skills), more_skills, is_new_player) in drafts {
                turn.push(action, [skills, more_skills].concat(), is_new_player);
            }
            turn.make_sound();
            turn
        },
    )
}
