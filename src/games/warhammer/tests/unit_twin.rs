//! The brute-force twin for whole units. It rolls one die at a time, keeps each model's wounds, and tries every next
//! weapon, every die that could be rerolled, and every moment for what works once.

use std::collections::HashMap;

use proptest::prelude::*;

use super::unit_case::{Case, Model, Reserve, cases, reserves};
use crate::exact::Fraction;
use crate::exact::testing::seeded;
use crate::testing::{odds, whole};

/// A die of 1 to 6, and whether it has been rerolled.
type Die = (i32, bool);

#[derive(Clone, PartialEq, Eq, Hash)]
enum Stage {
    Pick,
    Hit(Vec<Die>),
    Wound {
        hits: usize,
        lethal: usize,
        dice: Vec<Die>,
    },
    /// `wounds` have no die yet.
    Save {
        wounds: usize,
        dice: Vec<Die>,
    },
    /// The `dice` are rolled, and the lowest is next.
    Resolve {
        wounds: usize,
        dice: Vec<Die>,
    },
    Unsaved {
        wounds: usize,
        dice: Vec<Die>,
        is_devastating: bool,
    },
    Damage {
        wounds: usize,
        dice: Vec<Die>,
        die: Option<Die>,
    },
    FeelNoPain {
        wounds: usize,
        dice: Vec<Die>,
        points: i32,
        through: i32,
    },
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct State {
    left: Vec<i32>,
    unfired: Vec<usize>,
    gun: usize,
    toughness: i32,
    /// Whether the bodyguard and the first Character were alive when the gun's unit began.
    company: [bool; 2],
    reserves: Vec<Reserve>,
    /// The Devastating Wounds that each gun holds, and whether it has used its own reroll of damage.
    held: Vec<(usize, bool)>,
    /// Whether the gun has used its own reroll in this stage.
    has_rerolled: bool,
    devastating: usize,
    is_releasing: bool,
    stage: Stage,
}

impl State {
    fn to(&self, stage: Stage) -> Self {
        Self { stage, ..self.clone() }
    }

    /// The state without the first reserve of which `test` says something, and what it says.
    fn spending<T>(&self, test: impl Fn(Reserve) -> Option<T>) -> Option<(Self, T)> {
        let (place, found) = self.reserves.iter().enumerate().find_map(|(place, &it)| Some((place, test(it)?)))?;
        let mut spent = self.clone();
        spent.reserves.remove(place);
        Some((spent, found))
    }

    fn without(&self, wanted: Reserve) -> Option<Self> {
        self.spending(|reserve| (reserve == wanted).then_some(())).map(|(spent, ())| spent)
    }
}

/// The goal's chance and the mean.
type Worth = (Fraction, Fraction);

struct Twin<'a> {
    case: &'a Case,
    known: HashMap<State, Worth>,
}

fn with<T: Ord + Clone>(dice: &[T], die: T) -> Vec<T> {
    let mut dice = [dice, &[die]].concat();
    dice.sort();
    dice
}

impl Twin<'_> {
    fn worth(&mut self, state: State) -> Worth {
        if let Some(known) = self.known.get(&state) {
            return known.clone();
        }
        let worth = self.work_out(&state);
        self.known.insert(state, worth.clone());
        worth
    }

    fn roll(&mut self, sides: i32, next: impl Fn(i32) -> State) -> Worth {
        let each: Vec<Worth> = (1..=sides).map(|face| self.worth(next(face))).collect();
        let mean = |part: fn(&Worth) -> &Fraction| each.iter().map(part).sum::<Fraction>() / whole(sides.into());
        (mean(|worth| &worth.0), mean(|worth| &worth.1))
    }

    /// The best of going on as `kept`, and of rerolling any of `dice` with the gun's `word` or the command reroll.
    fn review(
        &mut self,
        state: &State,
        kept: State,
        word: &str,
        dice: &[Die],
        stage: impl Fn(Vec<Die>) -> Stage,
    ) -> Worth {
        let mut spenders = Vec::new();
        if self.case.guns[state.gun].has(word) && !state.has_rerolled {
            spenders.push(State { has_rerolled: true, ..state.clone() });
        }
        spenders.extend(state.without(Reserve::CommandReroll));
        let (mut best, sides) = (self.worth(kept), if word == "reroll one damage" { 3 } else { 6 });
        for spent in spenders {
            for place in (0..dice.len()).filter(|&place| !dice[place].1) {
                let others = [&dice[..place], &dice[place + 1..]].concat();
                best = best
                    .max(self.roll(sides, |face| State { stage: stage(with(&others, (face, true))), ..spent.clone() }));
            }
        }
        best
    }

    /// The attacker rolls a die of so many `sides`. If it is the first of its roll, the Miracle die may stand in.
    fn attackers_die(&mut self, state: &State, sides: i32, is_first: bool, stage: impl Fn(Die) -> Stage) -> Worth {
        let rolled = self.roll(sides, |face| state.to(stage((face, false))));
        match state.spending(|reserve| if let Reserve::Miracle(face) = reserve { Some(face) } else { None }) {
            Some((spent, face)) if is_first => {
                let face = if sides == 3 { (face + 1) / 2 } else { face };
                rolled.max(self.worth(spent.to(stage((face, true)))))
            }
            _ => rolled,
        }
    }

    /// The defender rolls one more save, beside `dice`.
    fn save(&mut self, state: &State, wounds: usize, dice: &[Die]) -> Worth {
        let stage = |die| Stage::Save { wounds: wounds - 1, dice: with(dice, die) };
        let mut best = self.roll(6, |face| state.to(stage((face, false))));
        let miracle = state.spending(|it| if let Reserve::DefenderMiracle(face) = it { Some(face) } else { None });
        if let Some((spent, face)) = miracle.filter(|_| dice.is_empty()) {
            best = best.min(self.worth(spent.to(stage((face, true)))));
        }
        if let Some(spent) = state.without(Reserve::OneAttack).filter(|_| self.case.is_tenth) {
            best = best.min(self.worth(spent.to(Stage::Save { wounds: wounds - 1, dice: Vec::new() })));
        }
        best
    }

    fn reroll_a_save(&mut self, state: &State, wounds: usize, dice: &[Die]) -> Worth {
        let mut best = self.worth(state.to(Stage::Resolve { wounds, dice: dice.to_vec() }));
        let Some(spent) = state.without(Reserve::SaveReroll) else { return best };
        for place in (0..dice.len()).filter(|&place| !dice[place].1) {
            let others = [&dice[..place], &dice[place + 1..]].concat();
            best =
                best.min(self.roll(6, |face| spent.to(Stage::Resolve { wounds, dice: with(&others, (face, true)) })));
        }
        best
    }

    fn unsaved(&mut self, state: &State, wounds: usize, dice: Vec<Die>, is_devastating: bool) -> Worth {
        let stopped = Stage::Resolve { wounds, dice: dice.clone() };
        if let Some(spent) = state.without(Reserve::FirstFailedSave).filter(|_| !is_devastating) {
            return self.worth(spent.to(stopped));
        }
        let mut best = self.worth(state.to(Stage::Damage { wounds, dice, die: None }));
        for (reserve, applies) in
            [(Reserve::OneFailedSave, !is_devastating), (Reserve::OneAttack, is_devastating || !self.case.is_tenth)]
        {
            if let Some(spent) = state.without(reserve).filter(|_| applies) {
                best = best.min(self.worth(spent.to(stopped.clone())));
            }
        }
        best
    }

    /// The attacker picks the held Devastating Wounds to allocate next.
    fn release(&mut self, state: &State) -> Option<Worth> {
        let holders = (0..state.held.len()).filter(|&gun| state.held[gun].0 > 0);
        let options = holders.map(|gun| {
            let mut next =
                State { gun, has_rerolled: state.held[gun].1, ..state.to(Stage::Resolve { wounds: 0, dice: vec![] }) };
            for alike in (0..state.held.len()).filter(|&other| self.case.hold_alike(gun, other)) {
                next.devastating += std::mem::take(&mut next.held[alike]).0;
            }
            next.is_releasing = true;
            next
        });
        options.collect::<Vec<_>>().into_iter().map(|option| self.worth(option)).max()
    }

    /// The model that takes the gun's next wound.
    fn victim(&self, state: &State) -> Option<usize> {
        let leader = self.case.models.iter().position(|model| model.is_character);
        let aimed = leader.filter(|&leader| self.case.guns[state.gun].has("precision") && state.left[leader] > 0);
        aimed.or(state.left.iter().position(|&left| left > 0))
    }

    fn toughness(&self, left: &[i32]) -> i32 {
        let living = self.case.models.iter().zip(left).filter(|(_, left)| **left > 0);
        living.map(|(model, _)| (!model.is_character, model.toughness)).max().map_or(1, |(_, toughness)| toughness)
    }

    fn company(&self, left: &[i32]) -> [bool; 2] {
        let leader = self.case.models.iter().position(|model| model.is_character);
        leader.map_or([true; 2], |leader| [left[..leader].iter().any(|&left| left > 0), left[leader] > 0])
    }

    fn pick(&mut self, state: &State) -> Worth {
        let Case { models, is_tenth, .. } = self.case;
        let has_finished = self.case.unit_of(state.gun).iter().all(|gun| !state.unfired.contains(gun));
        if has_finished && let Some(worth) = self.release(state) {
            return worth;
        }
        let Some(&first) = state.unfired.first() else {
            let slain = state.left.iter().filter(|&&left| left == 0).count();
            let is_met = match self.case.goal {
                " for kill" => slain == models.len(),
                " for 2+ kills" => slain >= 2,
                " for kill leader" => state.left[models.iter().position(|model| model.is_character).unwrap()] == 0,
                _ => false,
            };
            let lost: i32 = models.iter().zip(&state.left).map(|(model, left)| model.wounds - left).sum();
            return (whole(is_met.into()), whole(lost.into()));
        };
        let unit = self.case.unit_of(first);
        let has_begun = unit.iter().any(|gun| !state.unfired.contains(gun));
        let toughness = if *is_tenth && has_begun { state.toughness } else { self.toughness(&state.left) };
        let company = if has_begun { state.company } else { self.company(&state.left) };
        let options = unit.into_iter().filter(|gun| state.unfired.contains(gun)).map(|gun| {
            let unfired = state.unfired.iter().copied().filter(|&other| other != gun).collect();
            State {
                unfired,
                gun,
                toughness,
                company,
                has_rerolled: false,
                stage: Stage::Hit(Vec::new()),
                ..state.clone()
            }
        });
        options.map(|option| self.worth(option)).max().unwrap()
    }

    fn work_out(&mut self, state: &State) -> Worth {
        let (case, gun) = (self.case, &self.case.guns[state.gun]);
        let to = |stage| State { stage, ..state.clone() };
        let next_stage = |stage| State { has_rerolled: false, ..to(stage) };
        let victim = self.victim(state);
        let model = &case.models[victim.unwrap_or(0)];
        match state.stage.clone() {
            Stage::Pick => self.pick(state),
            Stage::Hit(dice) if dice.len() < gun.attacks => {
                self.attackers_die(state, 6, dice.is_empty(), |die| Stage::Hit(with(&dice, die)))
            }
            Stage::Hit(dice) => {
                let sixes = dice.iter().filter(|die| die.0 == 6).count();
                let lethal = if gun.has("lethal hits") { sixes } else { 0 };
                let extra = if gun.has("sustained hits 1") { sixes } else { 0 };
                let hits = dice.iter().filter(|die| die.0 >= gun.skill).count() + extra - lethal;
                let kept = next_stage(Stage::Wound { hits, lethal, dice: Vec::new() });
                self.review(state, kept, "reroll one hit", &dice, Stage::Hit)
            }
            Stage::Wound { hits, lethal, dice } if dice.len() < hits => {
                self.attackers_die(state, 6, dice.is_empty(), |die| Stage::Wound {
                    hits,
                    lethal,
                    dice: with(&dice, die),
                })
            }
            Stage::Wound { hits, lethal, dice } => {
                let (strength, toughness) = (gun.strength, state.toughness);
                let easier =
                    [strength * 2 > toughness, strength >= toughness, strength > toughness, strength >= toughness * 2];
                let needed = 6 - easier.into_iter().filter(|&is_easier| is_easier).count() as i32;
                let devastating = dice.iter().filter(|die| die.0 == 6 && gun.has("devastating wounds")).count();
                let wounds = dice.iter().filter(|die| die.0 >= needed).count() + lethal - devastating;
                let kept = State { devastating, ..next_stage(Stage::Save { wounds, dice: Vec::new() }) };
                self.review(state, kept, "reroll one wound", &dice, |dice| Stage::Wound { hits, lethal, dice })
            }
            Stage::Save { wounds, dice } if wounds > 0 && (dice.is_empty() || case.rolls_saves_together(gun)) => {
                self.save(state, wounds, &dice)
            }
            Stage::Save { wounds, dice } => self.reroll_a_save(state, wounds, &dice),
            Stage::Resolve { wounds, mut dice } if !dice.is_empty() => {
                let is_saved = model.saves(gun, dice.remove(0).0);
                self.worth(to(match is_saved {
                    true => Stage::Resolve { wounds, dice },
                    false => Stage::Unsaved { wounds, dice, is_devastating: false },
                }))
            }
            Stage::Resolve { wounds, dice } if wounds > 0 => self.worth(to(Stage::Save { wounds, dice })),
            Stage::Resolve { wounds, dice } if state.devastating > 0 => {
                let mut next = to(Stage::Unsaved { wounds, dice, is_devastating: true });
                next.devastating -= 1;
                if case.is_tenth && !state.is_releasing {
                    next.held[state.gun] = (state.devastating, state.has_rerolled);
                    next = State { devastating: 0, ..next.to(Stage::Resolve { wounds, dice: Vec::new() }) };
                }
                self.worth(next)
            }
            Stage::Resolve { .. } => self.worth(State { is_releasing: false, ..next_stage(Stage::Pick) }),
            Stage::Unsaved { wounds, dice, is_devastating } => self.unsaved(state, wounds, dice, is_devastating),
            Stage::Damage { wounds, dice, die } => {
                let dealt = |points: i32| {
                    let points = (points - i32::from(model.lessens_damage)).max(1);
                    to(Stage::FeelNoPain { wounds, dice: dice.clone(), points, through: 0 })
                };
                let showing = |die| Stage::Damage { wounds, dice: dice.clone(), die: Some(die) };
                match (gun.damage, die) {
                    (Some(points), _) => self.worth(dealt(points)),
                    (None, None) => self.attackers_die(state, 3, true, showing),
                    (None, Some(die)) => {
                        self.review(state, dealt(die.0), "reroll one damage", &[die], |die| showing(die[0]))
                    }
                }
            }
            Stage::FeelNoPain { wounds, dice, points, through } if points > 0 => self.roll(6, |face| {
                let has_ended = matches!(
                    (model.tie, state.company),
                    (Some("guarded" | "attached"), [false, _]) | (Some("led" | "attached"), [_, false])
                );
                let through = through + i32::from(has_ended || model.feel_no_pain.is_none_or(|roll| face < roll));
                to(Stage::FeelNoPain { wounds, dice: dice.clone(), points: points - 1, through })
            }),
            Stage::FeelNoPain { wounds, dice, through, .. } => {
                let mut next = to(Stage::Resolve { wounds, dice });
                if let Some(victim) = victim {
                    next.left[victim] = (next.left[victim] - through).max(0);
                }
                self.worth(next)
            }
        }
    }
}

fn assert_agrees(case: &Case) {
    let start = State {
        left: case.models.iter().map(|model| model.wounds).collect(),
        unfired: (0..case.guns.len()).collect(),
        gun: 0,
        toughness: 0,
        company: [true; 2],
        reserves: case.reserves.clone(),
        held: vec![(0, false); case.guns.len()],
        has_rerolled: false,
        devastating: 0,
        is_releasing: false,
        stage: Stage::Pick,
    };
    let (goal, mean) = Twin { case, known: HashMap::new() }.worth(start);
    let answer = odds(&case.line());
    let expected = ((!case.goal.is_empty()).then_some(goal), Some(mean));
    assert_eq!((answer.goal(), answer.mean()), expected, "{}", case.line());
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn a_whole_unit_equals_one_die_at_a_time(case in cases()) {
        assert_agrees(&case);
    }

    #[test]
    fn a_defence_ends_between_units_and_may_be_one_models(
        mut case in cases(),
        defences in prop::array::uniform3((prop::sample::select(&["attached", "guarded", "led"][..]), any::<bool>())),
    ) {
        for (model, (tie, lessens_damage)) in case.models.iter_mut().zip(defences) {
            *model = Model { feel_no_pain: Some(5), tie: Some(tie), lessens_damage, ..model.clone() };
        }
        case.guns.iter_mut().take(2).for_each(|gun| gun.words.retain(|word| *word != "plus"));
        assert_agrees(&case);
    }

    #[test]
    fn tenth_edition_holds_devastating_wounds(mut case in cases()) {
        case.is_tenth = true;
        case.guns.truncate(2);
        for gun in case.guns.iter_mut().filter(|gun| !gun.has("lethal hits") && !gun.has("devastating wounds")) {
            gun.words.push("devastating wounds");
        }
        assert_agrees(&case);
    }

    #[test]
    fn what_works_once_against_a_mixed_unit(mut case in cases(), reserves in reserves()) {
        case.guns.truncate(2);
        case.reserves.extend(reserves);
        assert_agrees(&case);
    }

    #[test]
    fn what_works_once_against_one_profile(mut case in cases(), reserves in reserves(), has_save_reroll: bool) {
        case.guns.truncate(2);
        case.models = vec![Model { wounds: case.models[0].wounds + 1, ..case.models[0].clone() }; 2];
        (case.is_uniform, case.goal) = (true, if case.goal == " for kill leader" { "" } else { case.goal });
        // Otherwise some dice may be rolled together, and a reroll picked among them, which is for `twin` to check.
        if reserves.iter().any(|it| !matches!(it, Reserve::Miracle(_) | Reserve::DefenderMiracle(_))) {
            case.reserves.extend(has_save_reroll.then_some(Reserve::SaveReroll));
        } else {
            case.reserves.clear();
            case.guns.iter_mut().for_each(|gun| gun.words.retain(|word| *word != "reroll one damage"));
        }
        case.reserves.extend(reserves);
        assert_agrees(&case);
    }
}
