//! The solver against a plain recursion over every face of a random [`Turn`], which shares no code with the game.

use std::collections::HashMap;

use num_traits::Signed;
use proptest::prelude::*;

use super::turn::{Action, Block, FACES, HARMS, Test, Turn, turns};
use crate::exact::Fraction;
use crate::exact::testing::seeded;
use crate::testing::{odds, whole};

/// The chance that is played for, and one that is only watched. Their order is the attacker's.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Worth {
    played: Fraction,
    watched: Fraction,
}

#[derive(Clone, Copy, PartialEq)]
enum Watch {
    /// The goal, which is a mishap.
    Goal,
    Done(usize),
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct State {
    step: usize,
    rerolls: u8,
    has_dived: bool,
    is_inaccurate: bool,
    is_second_block: bool,
    is_dauntless: bool,
    has_pushed: bool,
    is_rooted: bool,
    used_pro: bool,
    used_dodge: bool,
    used_sure_feet: bool,
    used_break_tackle: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Roll {
    Test,
    Dauntless,
    Block,
    /// After a failed test, or with this face of the block die.
    SteadyFooting(&'static str),
}

struct Twin<'a> {
    turn: &'a Turn,
    watch: Watch,
    /// Between moves that are as good, 1 takes the one that makes what is watched likelier, and -1 the other.
    lean: i64,
    /// For each step, [`Turn::target_harm`] and the chance of the goal once its player has fallen.
    harms: &'a [([Fraction; 2], Fraction)],
    /// By state, the dice so far, and whether they may still be rerolled.
    known: HashMap<(State, Roll, Vec<i32>, bool), Worth>,
}

/// `share` of the time it is `one`, and otherwise `other`.
fn mix(share: &Fraction, one: Worth, other: Worth) -> Worth {
    let mixed = |one: Fraction, other: Fraction| (one - &other) * share + other;
    Worth { played: mixed(one.played, other.played), watched: mixed(one.watched, other.watched) }
}

fn d6(worth: impl FnMut(i32) -> Worth) -> Worth {
    let (played, watched): (Vec<_>, Vec<_>) = (1..=6).map(worth).map(|it| (it.played, it.watched)).unzip();
    let [played, watched] = [played, watched].map(|each| each.into_iter().sum::<Fraction>() / whole(6));
    Worth { played, watched }
}

/// The defender's choice, which leans in the same way as the attacker's.
fn worst(one: Worth, other: Worth) -> Worth {
    if one.played == other.played { one.max(other) } else { one.min(other) }
}

fn passes(die: i32, modifier: i32, need: i32) -> bool {
    die == 6 || (die > 1 && die + modifier >= need)
}

impl Turn {
    fn target_has(&self, step: usize, skill: &str) -> bool {
        self.last_hit() == Some(step) && self.target.skills.contains(&skill)
    }

    fn activation(&self, step: usize) -> impl Iterator<Item = usize> {
        (0..self.steps.len()).filter(move |&other| self.steps[other].player == self.steps[step].player)
    }

    fn moves(&self, step: usize) -> bool {
        self.activation(step).any(|other| self.is(other, &["dodge", "rush", "leap", "pickup"]))
    }

    fn blitzes(&self, step: usize) -> bool {
        self.has(step, "juggernaut") || self.steps[step].skills.contains(&"blitz") || self.moves(step)
    }

    /// Whether the step is a catch in another player's activation.
    fn receives(&self, step: usize) -> bool {
        self.is(step, &["catch"]) && (step == 0 || self.ends_activation(step - 1) || self.is(step - 1, &["pass"]))
    }

    fn trait_needs(&self, step: usize, name: &str) -> i32 {
        let attacks =
            |it: usize| matches!(self.steps[it].action, Action::Block(_)) || (self.is(it, &["stab"]) && self.moves(it));
        let is_calm = name == "animal savagery" && !self.activation(step).any(attacks);
        if name == "really stupid" || is_calm { 4 } else { 2 }
    }

    fn block_dice(&self, state: State, block: Block) -> i32 {
        let Some(strength) = block.strength else {
            return if state.is_second_block { block.frenzy.unwrap() } else { block.dice };
        };
        let ours = self.target.assists[0] + if state.is_dauntless { self.target.strength } else { strength };
        match (ours, self.target.assists[1] + self.target.strength) {
            (ours, theirs) if ours > 2 * theirs => 3,
            (ours, theirs) if theirs > 2 * ours => -3,
            (ours, theirs) if ours == theirs => 1,
            (ours, theirs) => 2 * (ours - theirs).signum(),
        }
    }
}

impl Twin<'_> {
    fn solve(&mut self) -> Worth {
        let (turn, state) = (self.turn, State { rerolls: self.turn.rerolls, ..State::default() });
        match turn.steps[0].action {
            _ if turn.rolled.is_empty() => self.begin(state),
            Action::Block(_) => self.value(state, Roll::Block, turn.rolled.clone(), true),
            _ => self.value(state, Roll::Test, turn.rolled.clone(), true),
        }
    }

    fn begin(&mut self, state: State) -> Worth {
        let (turn, step) = (self.turn, state.step);
        match turn.steps.get(step).map(|step| step.action) {
            None => Worth { played: whole(1), watched: whole(0) },
            _ if state.is_rooted && turn.is(step, &["dodge", "rush", "leap", "pickup", "roll"]) => Worth::default(),
            Some(Action::Hit(_)) => self.harm_target(state),
            Some(Action::Block(Block { strength: Some(ours), .. }))
                if turn.has(step, "dauntless") && ours < turn.target.strength =>
            {
                self.value(state, Roll::Dauntless, vec![], true)
            }
            Some(Action::Block(_)) => self.value(state, Roll::Block, vec![], true),
            Some(_) => self.value(state, Roll::Test, vec![], true),
        }
    }

    /// Rolls whichever dice are missing, and plays on.
    fn value(&mut self, state: State, roll: Roll, mut faces: Vec<i32>, may_reroll: bool) -> Worth {
        faces.sort_unstable();
        let key = (state, roll, faces.clone(), may_reroll);
        if let Some(value) = self.known.get(&key) {
            return value.clone();
        }
        let dice = match self.turn.steps[state.step].action {
            Action::Block(block) if roll == Roll::Block => self.turn.block_dice(state, block),
            _ => 1,
        };
        let value = if faces.len() < dice.unsigned_abs() as usize {
            d6(|face| self.value(state, roll, [&faces[..], &[face]].concat(), may_reroll))
        } else if may_reroll {
            self.offer_rerolls(state, roll, faces)
        } else {
            let results = faces.iter().map(|&face| self.resolve(state, roll, face));
            results.reduce(if dice > 0 { Worth::max } else { worst }).unwrap()
        };
        self.known.insert(key, value.clone());
        value
    }

    fn offer_rerolls(&mut self, state: State, roll: Roll, faces: Vec<i32>) -> Worth {
        let turn = self.turn;
        let has = |skill| turn.has(state.step, skill);
        let without = |place: usize| [&faces[..place], &faces[place + 1..]].concat();
        // Each is the state after paying, the roll that it takes to work, and the dice that stay.
        let mut rerolls = Vec::new();
        if let Some(left) = state.rerolls.checked_sub(1) {
            rerolls.push((State { rerolls: left, ..state }, if has("loner 4+") { 4 } else { 1 }, vec![]));
        }
        if has("pro") && !state.used_pro && !turn.receives(state.step) {
            rerolls.extend((0..faces.len()).map(|place| (State { used_pro: true, ..state }, 3, without(place))));
        }
        if let (Roll::Test, Action::Test(test)) = (roll, turn.steps[state.step].action) {
            let paid = match test.name {
                "dodge" if has("dodge skill") && !state.used_dodge && !test.from_tackle => {
                    Some(State { used_dodge: true, ..state })
                }
                "rush" if has("sure feet") && !state.used_sure_feet => Some(State { used_sure_feet: true, ..state }),
                "pickup" if has("sure hands") => Some(state),
                "catch" if has("catch skill") => Some(state),
                "pass" if has("pass skill") => Some(state),
                _ => None,
            };
            rerolls.extend(paid.map(|paid| (paid, 1, vec![])));
        }
        if roll == Roll::Block && has("brawler") && !turn.blitzes(state.step) {
            rerolls.extend(faces.iter().position(|&face| face == 2).map(|place| (state, 1, without(place))));
        }
        let mut best = self.value(state, roll, faces.clone(), false);
        for (paid, need, kept) in rerolls {
            let [again, stuck] = [kept, faces.clone()].map(|faces| self.value(paid, roll, faces, false));
            best = best.max(mix(&(whole(7 - need) / whole(6)), again, stuck));
        }
        best
    }

    fn resolve(&mut self, state: State, roll: Roll, die: i32) -> Worth {
        match (roll, self.turn.steps[state.step].action) {
            (Roll::SteadyFooting(_), _) if die < 6 => self.fallen(state),
            (Roll::SteadyFooting("skull"), Action::Block(block)) => self.end_block(state, block, false, false),
            (Roll::SteadyFooting(_), Action::Block(block)) => self.both_down_on_target(state, block),
            (Roll::SteadyFooting(_), _) => self.next_step(state),
            (Roll::Dauntless, Action::Block(block)) => {
                let is_dauntless = die + block.strength.unwrap() > self.turn.target.strength;
                self.value(State { is_dauntless, ..state }, Roll::Block, vec![], true)
            }
            (_, Action::Block(block)) => self.block_face(state, block, FACES[die as usize - 1]),
            (_, Action::Trait(name)) if die >= self.turn.trait_needs(state.step, name) => self.next_step(state),
            (_, Action::Trait("take root")) if !self.turn.ends_activation(state.step) => {
                let is_stuck = self.turn.is(state.step + 1, &["dodge", "rush", "leap", "pickup", "roll"]);
                if is_stuck { Worth::default() } else { self.next_step(State { is_rooted: true, ..state }) }
            }
            (_, Action::Test(test @ Test { name: "dodge", .. })) => self.dodge(state, test, die, 0),
            (_, Action::Test(test @ Test { name: "pass", .. })) => self.pass(state, test, die),
            (_, Action::Test(test)) if passes(die, -i32::from(state.is_inaccurate), test.need) => {
                self.next_step(State { is_inaccurate: false, ..state })
            }
            (_, Action::Test(Test { name: "rush" | "leap", .. })) => self.fall(state, ""),
            (_, Action::Test(_)) => self.turnover(),
            _ => Worth::default(),
        }
    }

    /// `modifier` has whichever of the two tackles have been used on this die.
    fn dodge(&mut self, state: State, test: Test, die: i32, modifier: i32) -> Worth {
        if !passes(die, modifier, test.need) {
            let (fall, modifier) = (self.fall(state, ""), modifier + self.turn.break_tackle);
            let can_save = !state.used_break_tackle && passes(die, modifier, test.need);
            return if can_save {
                fall.max(self.dodge(State { used_break_tackle: true, ..state }, test, die, modifier))
            } else {
                fall
            };
        }
        let onward = self.next_step(state);
        let can_dive = test.from_diving_tackle && !state.has_dived;
        if can_dive {
            worst(onward, self.dodge(State { has_dived: true, ..state }, test, die, modifier - 2))
        } else {
            onward
        }
    }

    fn pass(&mut self, state: State, test: Test, die: i32) -> Worth {
        let is_inaccurate = !passes(die, 0, test.need);
        if die <= test.fumble || (is_inaccurate && !test.may_scatter) {
            return self.turnover();
        }
        let arrives = if is_inaccurate { whole(51) / whole(512) } else { whole(1) };
        let flight = mix(&arrives, self.next_step(State { is_inaccurate, ..state }), self.turnover());
        let is_taken = |die| test.intercept.is_some_and(|need| passes(die, is_inaccurate.into(), need));
        d6(|die| if is_taken(die) { self.turnover() } else { flight.clone() })
    }

    fn block_face(&mut self, state: State, block: Block, face: &'static str) -> Worth {
        let (turn, step) = (self.turn, state.step);
        let (has, target) = (|skill| turn.has(step, skill), |skill| turn.target_has(step, skill));
        match face {
            "skull" => self.fall(state, face),
            "both down" => {
                let mut value =
                    if has("block skill") { self.both_down_on_target(state, block) } else { self.fall(state, face) };
                let wrestled = self.end_block(state, block, true, false);
                if target("wrestle") && !has("juggernaut") {
                    value = worst(value, wrestled.clone());
                }
                if has("wrestle") {
                    value = value.max(wrestled);
                }
                if has("juggernaut") { value.max(self.block_face(state, block, "push")) } else { value }
            }
            _ => {
                let fells = face == "pow" || (face == "stumble" && (!target("dodge skill") || has("tackle")));
                let moved = self.shove(State { has_pushed: true, ..state }, block, fells);
                if target("stand firm") && !has("juggernaut") {
                    worst(moved, self.shove(state, block, fells))
                } else {
                    moved
                }
            }
        }
    }

    fn shove(&mut self, state: State, block: Block, fells: bool) -> Worth {
        let standing = match block.frenzy {
            Some(_) if !state.is_second_block => {
                self.begin(State { is_second_block: true, is_dauntless: false, ..state })
            }
            _ => self.end_block(state, block, false, false),
        };
        if fells { self.fell(state, block, standing) } else { standing }
    }

    fn both_down_on_target(&mut self, state: State, block: Block) -> Worth {
        let standing = self.end_block(state, block, false, false);
        if self.turn.target_has(state.step, "block skill") { standing } else { self.fell(state, block, standing) }
    }

    fn fell(&mut self, state: State, block: Block, standing: Worth) -> Worth {
        let stays = whole(self.turn.target_has(state.step, "steady footing").into()) / whole(6);
        mix(&stays, standing, self.end_block(state, block, true, true))
    }

    fn end_block(&mut self, state: State, block: Block, is_down: bool, rolls_armour: bool) -> Worth {
        let is_done = |wanted| match wanted {
            "push" => state.has_pushed,
            "down" => is_down,
            _ => rolls_armour || !HARMS.contains(&wanted),
        };
        let mut worth = match (is_down, rolls_armour) {
            _ if !is_done(block.needs) => return Worth::default(),
            (true, true) => self.harm_target(state),
            (true, false) if !self.turn.ends_activation(state.step) => self.done(state, Worth::default()),
            _ => self.next_step(state),
        };
        if self.turn.last_hit() == Some(state.step) && !is_done(self.turn.goal) {
            worth.played = whole(0);
        }
        worth
    }

    fn harm_target(&mut self, state: State) -> Worth {
        let ([unseen, harmful], _) = &self.harms[state.step];
        let sent_off = self.mishap(whole(["sent off", "turnover"].contains(&self.turn.goal).into()));
        let onward = self.next_step(state);
        Worth { played: harmful * &onward.played, ..mix(unseen, onward, sent_off) }
    }

    fn fall(&mut self, state: State, face: &'static str) -> Worth {
        let is_steady = self.turn.has(state.step, "steady footing");
        if is_steady { self.value(state, Roll::SteadyFooting(face), vec![], true) } else { self.fallen(state) }
    }

    fn fallen(&self, state: State) -> Worth {
        if self.turn.goal.starts_with("own") { self.mishap(self.harms[state.step].1.clone()) } else { self.turnover() }
    }

    fn turnover(&self) -> Worth {
        self.mishap(whole((self.turn.goal == "turnover").into()))
    }

    /// The line ends, and a goal that is a mishap has this chance.
    fn mishap(&self, chance: Fraction) -> Worth {
        Worth {
            played: whole(0),
            watched: if self.watch == Watch::Goal { chance * whole(self.lean) } else { whole(0) },
        }
    }

    fn done(&self, state: State, rest: Worth) -> Worth {
        if self.watch == Watch::Done(state.step) { Worth { watched: whole(self.lean), ..rest } } else { rest }
    }

    fn next_step(&mut self, state: State) -> Worth {
        let State { rerolls, has_dived, is_inaccurate, .. } = state;
        let rested = State { rerolls, has_dived, is_inaccurate, ..State::default() };
        let carried = if self.turn.ends_activation(state.step) { rested } else { state };
        let next =
            State { step: state.step + 1, is_second_block: false, is_dauntless: false, has_pushed: false, ..carried };
        let rest = self.begin(next);
        self.done(state, rest)
    }
}

/// The chance that is played for, and the least and the most that such play can make what is watched.
fn solve(turn: &Turn, watch: Watch) -> (Fraction, std::ops::RangeInclusive<Fraction>) {
    let harms = |step: usize| {
        let is_hit = matches!(turn.steps[step].action, Action::Block(_) | Action::Hit(_));
        let own = turn.goal.strip_prefix("own ").map(|harm| turn.own_harm(step, harm));
        (if is_hit { turn.target_harm(step) } else { Default::default() }, own.unwrap_or_default())
    };
    let harms: Vec<_> = (0..turn.steps.len()).map(harms).collect();
    let [low, high] = [-1, 1].map(|lean| Twin { turn, watch, lean, harms: &harms, known: HashMap::new() }.solve());
    (low.played, low.watched.abs()..=high.watched)
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn the_solver_equals_plain_recursion(turn in turns(), step in 0..12usize) {
        let (line, step) = (turn.line(), step % turn.steps.len());
        let answer = odds(&line);
        let (played, watched, watch) = if turn.goal == "success" || HARMS.contains(&turn.goal) {
            (answer.goal(), answer.analysis.steps.unwrap().each()[step].done.clone(), Watch::Done(step))
        } else {
            (answer.mean(), answer.score(), Watch::Goal)
        };
        let (best, bounds) = solve(&turn, watch);
        prop_assert_eq!(played.unwrap().to_string(), best.to_string(), "{}", line);
        prop_assert!(bounds.contains(&watched), "{line}: {watched} is not {} to {}", bounds.start(), bounds.end());
    }
}
