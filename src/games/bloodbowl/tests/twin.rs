//! The solver against a plain recursion over every face of a random [`Turn`], which shares no code with the game.

use std::collections::HashMap;

use proptest::bool::weighted;
use proptest::prelude::*;
use proptest::sample::{select, subsequence};

use super::bb;
use crate::exact::Fraction;
use crate::exact::testing::seeded;
use crate::testing::{goal, whole};

const FACES: [&str; 6] = ["skull", "both down", "push", "push", "stumble", "pow"];
const TEST_SKILLS: [&str; 5] = ["dodge skill", "sure feet", "sure hands", "catch skill", "pass skill"];
const BLOCK_SKILLS: [&str; 8] =
    ["block skill", "wrestle", "tackle", "brawler", "juggernaut", "mighty blow", "claws", "blitz"];
const TARGET_SKILLS: [&str; 6] = ["block skill", "dodge skill", "wrestle", "iron hard skin", "stunty", "thick skull"];

/// Block dice are negative where the defender picks, and `frenzy` has those of the second block.
#[derive(Debug, Clone, Copy)]
enum Action {
    Test { name: &'static str, need: usize, from_tackle: bool },
    Block { dice: i32, frenzy: Option<i32>, needs: &'static str },
}

#[derive(Debug, Clone)]
struct Step {
    player: usize,
    action: Action,
    /// The skills that the player has from here on, and `blitz`, which marks this step alone.
    skills: Vec<&'static str>,
}

#[derive(Debug, Clone)]
struct Turn {
    steps: Vec<Step>,
    rerolls: u8,
    armour: usize,
    target: Vec<&'static str>,
    goal: &'static str,
    /// The first block's dice, if they are already rolled.
    rolled: Option<Vec<usize>>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct State {
    step: usize,
    rerolls: u8,
    /// This is Frenzy's second block, so the target has been pushed.
    pushed: bool,
    used_pro: bool,
    used_dodge: bool,
    used_sure_feet: bool,
}

struct Twin<'a> {
    turn: &'a Turn,
    harm: Fraction,
    /// By state, the dice so far, and whether they may still be rerolled.
    known: HashMap<(State, Vec<usize>, bool), Fraction>,
}

fn d6(worth: impl FnMut(usize) -> Fraction) -> Fraction {
    (1..=6).map(worth).sum::<Fraction>() / whole(6)
}

impl Turn {
    fn last_block(&self) -> Option<usize> {
        self.steps.iter().rposition(|step| matches!(step.action, Action::Block { .. }))
    }

    fn has(&self, step: usize, skill: &str) -> bool {
        self.steps[..=step].iter().any(|it| it.player == self.steps[step].player && it.skills.contains(&skill))
    }

    fn target_has(&self, step: usize, skill: &str) -> bool {
        self.last_block() == Some(step) && self.target.contains(&skill)
    }

    fn blitzes(&self, step: usize) -> bool {
        let moves = |it: &Step| matches!(it.action, Action::Test { name: "dodge" | "rush" | "pickup", .. });
        let mut activation = self.steps.iter().filter(|it| it.player == self.steps[step].player);
        self.has(step, "juggernaut") || self.steps[step].skills.contains(&"blitz") || activation.any(moves)
    }

    /// Whether the step is a catch in another player's activation.
    fn receives(&self, step: usize) -> bool {
        let is = |step: usize, test: &str| matches!(self.steps[step].action, Action::Test { name, .. } if name == test);
        is(step, "catch") && (step == 0 || self.ends_activation(step - 1) || is(step - 1, "pass"))
    }

    fn ends_activation(&self, step: usize) -> bool {
        self.steps.get(step + 1).is_none_or(|next| next.player != self.steps[step].player)
    }

    /// The chance that a knock-down does the harm that the goal asks for.
    fn harm(&self, step: usize) -> Fraction {
        let target = |skill| self.target_has(step, skill);
        let (blow, soft) = (usize::from(self.has(step, "mighty blow")), !target("iron hard skin"));
        let least_injury = match self.goal {
            "break" => 2,
            "removal" => (if target("stunty") { 7 } else { 8 }) + usize::from(target("thick skull")),
            _ => 10 - usize::from(target("stunty")),
        };
        let injured = [0, 1].map(|bonus| d6(|a| d6(|b| whole((a + b + bonus >= least_injury).into()))));
        let worth = |roll: usize, on_armour: usize| {
            let clawed = soft && self.has(step, "claws") && roll >= 8;
            let broken = clawed || roll + (if soft { on_armour } else { 0 }) >= self.armour;
            if broken { injured[blow - on_armour].clone() } else { whole(0) }
        };
        d6(|a| d6(|b| worth(a + b, 0).max(worth(a + b, blow))))
    }
}

impl Twin<'_> {
    fn solve(turn: &Turn) -> Fraction {
        let state = State { rerolls: turn.rerolls, ..State::default() };
        let harm = turn.last_block().map(|step| turn.harm(step)).unwrap_or_default();
        Twin { turn, harm, known: HashMap::new() }.value(state, turn.rolled.clone().unwrap_or_default(), true)
    }

    /// Rolls whichever dice are missing, and plays on.
    fn value(&mut self, state: State, mut faces: Vec<usize>, may_reroll: bool) -> Fraction {
        let Some(step) = self.turn.steps.get(state.step) else { return whole(1) };
        faces.sort_unstable();
        let key = (state, faces.clone(), may_reroll);
        if let Some(value) = self.known.get(&key) {
            return value.clone();
        }
        let dice = match step.action {
            Action::Test { .. } => 1,
            Action::Block { dice, frenzy, .. } => frenzy.filter(|_| state.pushed).unwrap_or(dice),
        };
        let value = if faces.len() < dice.unsigned_abs() as usize {
            d6(|face| self.value(state, [&faces[..], &[face]].concat(), may_reroll))
        } else if may_reroll {
            self.offer_rerolls(state, faces)
        } else if let [face] = faces[..] {
            self.resolve(state, face)
        } else {
            let results = faces.iter().map(|&face| self.resolve(state, face));
            if dice > 0 { results.max().unwrap() } else { results.min().unwrap() }
        };
        self.known.insert(key, value.clone());
        value
    }

    fn offer_rerolls(&mut self, state: State, faces: Vec<usize>) -> Fraction {
        let turn = self.turn;
        let has = |skill| turn.has(state.step, skill);
        let without = |place: usize| [&faces[..place], &faces[place + 1..]].concat();
        // Each is the state after paying, the roll that it takes to work, and the dice that stay.
        let mut rerolls = Vec::new();
        if let Some(left) = state.rerolls.checked_sub(1) {
            let need = if has("loner 4+") { 4 } else { 1 };
            rerolls.push((State { rerolls: left, ..state }, need, vec![]));
        }
        if has("pro") && !state.used_pro && !turn.receives(state.step) {
            rerolls.extend((0..faces.len()).map(|place| (State { used_pro: true, ..state }, 3, without(place))));
        }
        match turn.steps[state.step].action {
            Action::Test { name: "dodge", from_tackle: false, .. } if has("dodge skill") && !state.used_dodge => {
                rerolls.push((State { used_dodge: true, ..state }, 1, vec![]));
            }
            Action::Test { name: "rush", .. } if has("sure feet") && !state.used_sure_feet => {
                rerolls.push((State { used_sure_feet: true, ..state }, 1, vec![]));
            }
            Action::Test { name: "pickup", .. } if has("sure hands") => rerolls.push((state, 1, vec![])),
            Action::Test { name: "catch", .. } if has("catch skill") => rerolls.push((state, 1, vec![])),
            Action::Test { name: "pass", .. } if has("pass skill") => rerolls.push((state, 1, vec![])),
            Action::Block { .. } if has("brawler") && !turn.blitzes(state.step) => {
                let both_down = faces.iter().position(|face| FACES[face - 1] == "both down");
                rerolls.extend(both_down.map(|place| (state, 1, without(place))));
            }
            _ => {}
        }
        let mut best = self.value(state, faces.clone(), false);
        for (paid, need, kept) in rerolls {
            best =
                best.max(d6(|roll| self.value(paid, if roll >= need { kept.clone() } else { faces.clone() }, false)));
        }
        best
    }

    fn next_step(&mut self, state: State) -> Fraction {
        let rested = State { rerolls: state.rerolls, ..State::default() };
        let carried = if self.turn.ends_activation(state.step) { rested } else { state };
        self.value(State { step: state.step + 1, pushed: false, ..carried }, vec![], true)
    }

    fn resolve(&mut self, state: State, face: usize) -> Fraction {
        let (turn, step) = (self.turn, state.step);
        let (frenzy, needs) = match turn.steps[step].action {
            Action::Test { need, .. } => return if face >= need { self.next_step(state) } else { whole(0) },
            Action::Block { frenzy, needs, .. } => (frenzy, needs),
        };
        let goal = if turn.last_block() == Some(step) { turn.goal } else { "success" };
        let (has, target) = (|skill| turn.has(step, skill), |skill| turn.target_has(step, skill));
        let rest = self.next_step(state);
        let end = |pushed: bool, down: bool, rolls_armour: bool| {
            let chance = |wanted| match wanted {
                "success" => whole(1),
                "push" if pushed || state.pushed => whole(1),
                "down" if down => whole(1),
                "break" | "removal" | "casualty" if rolls_armour => self.harm.clone(),
                _ => whole(0),
            };
            chance(needs) * chance(goal) * &rest
        };
        let (fallen, shoved) = (end(true, true, true), end(true, false, false));
        let falls = !target("block skill");
        let both_down = if has("block skill") { end(false, falls, falls) } else { whole(0) };
        let wrestled = if turn.ends_activation(step) { end(false, true, false) } else { whole(0) };
        let blocks_again = frenzy.is_some() && !state.pushed;
        let push = if blocks_again { self.value(State { pushed: true, ..state }, vec![], true) } else { shoved };
        match FACES[face - 1] {
            "skull" => whole(0),
            "push" => push,
            "stumble" if target("dodge skill") && !has("tackle") => push,
            "stumble" | "pow" => fallen,
            _ => {
                let mut value = both_down;
                if target("wrestle") && !has("juggernaut") {
                    value = value.min(wrestled.clone());
                }
                if has("wrestle") {
                    value = value.max(wrestled);
                }
                if has("juggernaut") { value.max(push) } else { value }
            }
        }
    }
}

impl Turn {
    fn line(&self) -> String {
        let mut steps = Vec::new();
        for (place, step) in self.steps.iter().enumerate() {
            let mut words = Vec::new();
            if place > 0 && self.ends_activation(place - 1) {
                words.push("new player".to_owned());
            }
            match step.action {
                Action::Test { name: "rush", .. } => words.push("rush".to_owned()),
                Action::Test { name, need, from_tackle } => {
                    words.push(format!("{name} {need}+{}", if from_tackle { ", from tackle" } else { "" }));
                }
                Action::Block { dice, frenzy, needs } => {
                    words.push(format!("{dice}d block"));
                    words.extend(frenzy.map(|second| format!("frenzy {second}d")));
                    if needs != "success" {
                        words.push(format!("needs {needs}"));
                    }
                }
            }
            words.extend(step.skills.iter().map(|&skill| skill.to_owned()));
            if let (0, Some(faces)) = (place, &self.rolled) {
                words
                    .push(format!("rolled {}", faces.iter().map(|face| FACES[face - 1]).collect::<Vec<_>>().join("/")));
            }
            steps.push(words.join(", "));
        }
        let target = self.last_block().map(|_| format!(" vs av {}+, {}", self.armour, self.target.join(", ")));
        let (steps, target) = (steps.join(" then "), target.unwrap_or_default());
        bb(&format!("{steps}, {} rerolls{target} for {}", self.rerolls, self.goal))
    }
}

fn step() -> impl Strategy<Value = (Action, Vec<&'static str>)> {
    let names = select(&["dodge", "dodge", "dodge", "rush", "rush", "pickup", "catch", "pass", "roll"][..]);
    let test = (names, 2usize..=6, weighted(0.25)).prop_map(|(name, need, tackled)| Action::Test {
        name,
        need: if name == "rush" { 2 } else { need },
        from_tackle: tackled && name == "dodge",
    });
    let dice = || select(&[1, 1, 2, 2, 3, -2, -2, -3][..]);
    let block = (dice(), prop::option::weighted(0.3, dice()), select(&["success", "success", "push", "down"][..]))
        .prop_map(|(dice, frenzy, needs)| Action::Block { dice, frenzy, needs });
    prop_oneof![(test, subsequence(&TEST_SKILLS[..], 0..=4)), (block, subsequence(&BLOCK_SKILLS[..], 0..=4))]
}

fn turns() -> impl Strategy<Value = Turn> {
    let drafts = prop::collection::vec((step(), weighted(0.25), weighted(0.25), weighted(0.2)), 1..=4);
    let goals = select(&["success", "push", "down", "break", "removal", "casualty"][..]);
    let target = (5usize..=11, subsequence(&TARGET_SKILLS[..], 0..=4));
    let rolled = prop::option::weighted(0.2, [1usize..=6, 1..=6, 1..=6]);
    (drafts, 0u8..3, target, goals, rolled).prop_map(|(drafts, rerolls, (armour, target), goal, rolled)| {
        let mut turn = Turn { steps: Vec::new(), rerolls, armour, target, goal, rolled: None };
        let mut frenzied = None;
        for (place, ((mut action, mut skills), new_player, pro, loner)) in drafts.into_iter().enumerate() {
            let player = turn.steps.last().map_or(0, |last| last.player + usize::from(new_player));
            // Frenzy lasts, so each of the player's later blocks gives its second dice too.
            if let Action::Block { dice, frenzy, .. } = &mut action {
                *frenzy = frenzy.or((frenzied == Some(player)).then_some(*dice));
                frenzied = frenzy.and(Some(player));
            }
            turn.steps.push(Step { player, action, skills: Vec::new() });
            skills.extend([("pro", pro), ("loner 4+", loner)].into_iter().filter(|it| it.1).map(|it| it.0));
            skills.retain(|&skill| skill == "blitz" || !turn.has(place, skill));
            turn.steps[place].skills = skills;
        }
        if let (Action::Block { dice, .. }, Some(faces)) = (turn.steps[0].action, rolled) {
            turn.rolled = Some(faces[..dice.unsigned_abs() as usize].to_vec());
        }
        Turn { goal: if turn.last_block().is_some() { goal } else { "success" }, ..turn }
    })
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn the_solver_equals_plain_recursion(turn in turns()) {
        prop_assert_eq!(goal(&turn.line()), Twin::solve(&turn).to_string(), "{}", turn.line());
    }
}
