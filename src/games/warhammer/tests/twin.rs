//! The solver's brute-force twin. It lists every hand of dice at every stage, tries every policy and
//! every use of the command reroll, and takes wounds off one model at a time.

use std::cell::RefCell;
use std::collections::BTreeMap;

use super::case::{Case, Gun};
use crate::exact::{Budget, Dist, Exhausted, Fraction};

/// The wounds lost in all at the end of the line.
type Ends = Dist<i32>;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Policy {
    /// The highest rolls that are rerolled.
    attacks: i32,
    damage: i32,
    takes_lethal: bool,
    fishes_hits: bool,
    fishes_wounds: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct State {
    gun: usize,
    lost: i32,
    has_single_reroll: bool,
    policy: Option<Policy>,
}

/// One die or several that are rolled as one, and whether they may still be rerolled.
type Thrown = (Vec<i32>, bool);

/// Picks the throws that are rerolled.
type Rerolls<'a> = &'a dyn Fn(&[i32]) -> bool;

/// A stage, and the numbers of dice that come to it.
type Situation = (&'static str, State, Vec<usize>);

pub struct Twin<'a> {
    case: &'a Case,
    budget: Budget,
    known: RefCell<BTreeMap<Situation, Ends>>,
}

impl<'a> Twin<'a> {
    /// The wounds that the line costs the target, under best play.
    pub fn losses(case: &'a Case) -> Dist {
        let batches = |gun: &Gun| match case.has("command reroll") && !case.holds_back_mortals(gun) {
            true => vec![Gun { copies: 1, ..gun.clone() }; gun.copies],
            false => vec![gun.clone()],
        };
        let case = &Case { guns: case.guns.iter().flat_map(batches).collect(), ..case.clone() };
        let twin = Twin { case, budget: Budget::request(), known: RefCell::default() };
        let start = State { gun: 0, lost: case.start(), has_single_reroll: case.has("command reroll"), policy: None };
        twin.fire(start).map(|lost| (lost - case.start()).into())
    }

    fn remembered(&self, stage: &'static str, state: State, counts: &[usize], work: impl FnOnce() -> Ends) -> Ends {
        let key = (stage, state, counts.to_vec());
        let known = self.known.borrow().get(&key).cloned();
        let ends = known.unwrap_or_else(|| work().simplified());
        self.known.borrow_mut().entry(key).or_insert(ends).clone()
    }

    fn then<T: Ord + Clone, U: Ord + Clone>(&self, first: &Dist<T>, next: impl Fn(&T) -> Dist<U>) -> Dist<U> {
        first.and_then(&self.budget, |outcome| Ok::<_, Exhausted>(next(outcome))).unwrap()
    }

    fn best(&self, mut options: Vec<Ends>) -> Ends {
        let worth = |ends: &Ends| -> (Fraction, Fraction) {
            let wanted = |lost: &i32| {
                self.case.goal.is_some_and(|(fewest, most)| (fewest..=most).contains(&(lost - self.case.start())))
            };
            (ends.chance(wanted), ends.mean_of(|&lost| lost.into()))
        };
        if options.len() > 1 {
            options.sort_by_cached_key(worth);
        }
        options.pop().unwrap()
    }

    /// Rolls `count` throws of `dice` dice, rerolls those that `rerolls` picks, then tries the command
    /// reroll on each die of the rest. `read` says what a throw does, and `next` goes on from there.
    fn batch<R: Ord + Clone>(
        &self,
        state: State,
        (count, dice, sides): (usize, usize, i32),
        rerolls: Option<Rerolls>,
        read: impl Fn(&[i32]) -> R,
        is_ordered: bool,
        next: impl Fn(State, &[R]) -> Ends,
    ) -> Ends {
        let may_spend = state.has_single_reroll && rerolls.is_some();
        let throw = self.hands(&Dist::uniform(1..=sides), dice, false);
        let thrown: Dist<Thrown> = self.then(&throw, |faces| match rerolls.is_some_and(|rerolls| rerolls(faces)) {
            true => throw.clone().map(|faces| (faces.clone(), false)),
            false => Dist::certain((faces.clone(), may_spend)),
        });
        // A throw is its result, and for each die that could be rerolled, the result for each new face.
        let results = thrown.map(|(faces, is_fresh)| {
            let with = |die: usize, face| read(&[&faces[..die], &[face], &faces[die + 1..]].concat());
            let redos = (0..dice).filter(|_| *is_fresh).map(|die| (1..=sides).map(|face| with(die, face)).collect());
            (read(faces), redos.collect::<Vec<Vec<R>>>())
        });
        self.then(&self.hands(&results.simplified(), count, is_ordered), |hand| {
            let kept: Vec<R> = hand.iter().map(|(result, _)| result.clone()).collect();
            let mut options = vec![next(state, &kept)];
            for (place, (_, redos)) in hand.iter().enumerate() {
                options.extend(redos.iter().map(|results| {
                    self.then(&Dist::uniform(results.clone()), |result| {
                        let mut changed = kept.clone();
                        changed[place] = result.clone();
                        next(State { has_single_reroll: false, ..state }, &changed)
                    })
                }));
            }
            self.best(options)
        })
    }

    fn hands<T: Ord + Clone>(&self, die: &Dist<T>, count: usize, is_ordered: bool) -> Dist<Vec<T>> {
        let with = |hand: &Vec<T>, face: &T| {
            let mut hand = [&hand[..], std::slice::from_ref(face)].concat();
            if !is_ordered {
                hand.sort();
            }
            hand
        };
        (0..count).fold(Dist::certain(Vec::new()), |hands, _| hands.combine(die, &self.budget, with).unwrap())
    }

    fn fire(&self, state: State) -> Ends {
        let (case, state) = (self.case, State { policy: None, ..state });
        let Some(gun) = case.guns.get(state.gun) else { return Dist::certain(state.lost) };
        self.remembered("fire", state, &[], || {
            let either = |may: bool| 0..=i32::from(may);
            let thresholds = |may: bool, amount: Option<i32>| 0..=2 * i32::from(may && amount.is_none());
            let mut options = Vec::new();
            for attacks in thresholds(case.has("reroll attacks"), gun.attacks) {
                for damage in thresholds(case.has("reroll damage"), gun.damage) {
                    for declines in either(case.has("lethal hits") && case.edition == 11) {
                        for hits in either(case.has("reroll hits")) {
                            for wounds in either(case.has("twin-linked")) {
                                let takes_lethal = case.has("lethal hits") && declines == 0;
                                let policy = Policy {
                                    attacks,
                                    damage,
                                    takes_lethal,
                                    fishes_hits: hits == 1,
                                    fishes_wounds: wounds == 1,
                                };
                                options.push(self.roll_attacks(State { policy: Some(policy), ..state }));
                            }
                        }
                    }
                }
            }
            self.best(options)
        })
    }

    fn now(&self, state: State) -> (&'a Case, &'a Gun, Policy) {
        (self.case, &self.case.guns[state.gun], state.policy.unwrap())
    }

    fn roll_attacks(&self, state: State) -> Ends {
        let (case, gun, policy) = self.now(state);
        let dice = (gun.copies, gun.attacks.is_none().into(), 3);
        let rerolls = |faces: &[i32]| faces.iter().any(|&face| face <= policy.attacks);
        let read = |faces: &[i32]| case.attacks(gun.attacks.unwrap_or_else(|| faces[0]), state.lost) as usize;
        self.batch(state, dice, Some(&rerolls), read, false, |state, attacks| {
            self.roll_hits(state, attacks.iter().sum())
        })
    }

    fn roll_hits(&self, state: State, attacks: usize) -> Ends {
        let (case, gun, policy) = self.now(state);
        if case.has("torrent") {
            return self.roll_wounds(state, attacks, 0, 0);
        }
        let read = |faces: &[i32]| case.hit(gun, faces[0], policy.takes_lethal);
        let rerolls = |faces: &[i32]| match (faces[0], read(faces)) {
            (face, _) if policy.fishes_hits && case.edition > 8 => !case.is_critical_hit(gun, face),
            (_, hit) if policy.fishes_hits && read(&[6]).sustains => !hit.sustains,
            (_, hit) if case.has("reroll hits") => !hit.lands,
            (face, _) if case.has("reroll non-critical hits") => !case.is_critical_hit(gun, face),
            (face, hit) if case.has("reroll failed hits") => {
                !hit.lands && (case.edition > 8 || face < gun.skill || case.is_overwatch())
            }
            (face, _) => face == 1 && case.has("reroll hit 1s"),
        };
        let rerolls = case.may_reroll_hits().then_some(&rerolls as Rerolls);
        self.remembered("hit", state, &[attacks], || {
            self.batch(state, (attacks, 1, 6), rerolls, read, false, |state, hits| {
                let lethal = hits.iter().filter(|hit| hit.is_lethal).count();
                let mortal = hits.iter().filter(|hit| hit.is_mortal).count();
                let ordinary = hits.iter().filter(|hit| hit.lands).count() - lethal - mortal;
                let extra = Dist::uniform(1..=if case.has("sustained hits d3") { 3 } else { 1 });
                let extras = self.hands(&extra, hits.iter().filter(|hit| hit.sustains).count(), false);
                self.then(&extras, |extras| {
                    self.roll_wounds(state, ordinary + extras.iter().sum::<usize>(), lethal, mortal)
                })
            })
        })
    }

    /// The damage of `mortal` hits is rolled after every wound roll, and is never rerolled.
    fn roll_wounds(&self, state: State, hits: usize, lethal: usize, mortal: usize) -> Ends {
        let (case, gun, policy) = self.now(state);
        let read = |faces: &[i32]| case.wound(gun, faces[0]);
        let has_bonus = |face: i32| {
            let wound = read(&[face]);
            let rending_counts = (1..=6).any(|save| case.saves(3, save) != case.saves(gun.ap, save));
            wound.devastates || wound.adds_mortal || (wound.rends && rending_counts)
        };
        let rerolls = |faces: &[i32]| match (faces[0], read(faces)) {
            (face, _) if policy.fishes_wounds && has_bonus(6) => !has_bonus(face),
            (face, _) if policy.fishes_wounds => !case.is_critical_wound(face),
            (_, wound) if case.has("twin-linked") => !wound.lands,
            (face, wound) if case.has("reroll failed wounds") => {
                !wound.lands && (case.edition > 8 || face < case.wounds_on(gun).max(case.lowest_wound()))
            }
            (face, _) => face == 1 && case.has("reroll wound 1s"),
        };
        self.remembered("wound", state, &[hits, lethal, mortal], || {
            self.batch(state, (hits, 1, 6), Some(&rerolls), read, false, |state, wounds| {
                let saveable = || wounds.iter().filter(|wound| wound.lands && !wound.devastates);
                let rending = saveable().filter(|wound| wound.rends).count();
                let devastating = wounds.iter().filter(|wound| wound.devastates).count();
                let mortals = wounds.iter().filter(|wound| wound.adds_mortal).count();
                let ordinary = saveable().count() - rending + lethal;
                let damage = Dist::uniform((1..=3).map(|face| case.damage(gun.damage.unwrap_or(face)) as usize));
                self.then(&self.hands(&damage.simplified(), mortal, false), |damages| {
                    self.roll_saves(state, [ordinary, rending, 0, devastating, mortals + damages.iter().sum::<usize>()])
                })
            })
        })
    }

    fn roll_saves(&self, state: State, counts: [usize; 5]) -> Ends {
        let (case, gun, _) = self.now(state);
        let [ordinary, rending, unsaved, devastating, mortals] = counts;
        self.remembered("save", state, &counts, || {
            let (ap, ordinary, rending) = match (ordinary, rending) {
                (0, 0) => return self.roll_damage(state, unsaved, devastating, mortals),
                (0, _) => (3, 0, rending - 1),
                _ => (gun.ap, ordinary - 1, rending),
            };
            let fails = Dist::uniform((1..=6).map(|face| usize::from(!case.saves(ap, face))));
            self.then(&fails, |fails| {
                self.roll_saves(state, [ordinary, rending, unsaved + fails, devastating, mortals])
            })
        })
    }

    fn roll_damage(&self, state: State, unsaved: usize, devastating: usize, mortals: usize) -> Ends {
        let (case, gun, policy) = self.now(state);
        let dice = if gun.damage.is_some() { 0 } else { 1 + usize::from(case.edition == 8 && case.has("melta")) };
        let rolled = |faces: &[i32]| faces.iter().copied().max().or(gun.damage).unwrap();
        let rerolls = |faces: &[i32]| rolled(faces) <= policy.damage;
        let read = |faces: &[i32]| case.damage(rolled(faces)) as usize;
        // With no choice left, one attack's damage can be applied before the next is rolled.
        let together = if state.has_single_reroll { unsaved + devastating } else { (unsaved + devastating).min(1) };
        self.remembered("damage", state, &[unsaved, devastating, mortals], || {
            self.batch(state, (together, dice, 3), Some(&rerolls), read, true, |state, damages| {
                let mut blows: Vec<(usize, bool)> =
                    damages.iter().enumerate().map(|(place, &damage)| (damage, place >= unsaved)).collect();
                let left = (unsaved.saturating_sub(together), devastating - together.saturating_sub(unsaved));
                blows.extend(vec![(1, true); if left == (0, 0) { mortals } else { 0 }]);
                let lost = blows.into_iter().fold(Dist::certain(state.lost), |lost, blow| self.suffer(&lost, blow));
                self.then(&lost, |&lost| match left {
                    (0, 0) => self.fire(State { gun: state.gun + 1, lost, ..state }),
                    _ => self.roll_damage(State { lost, ..state }, left.0, left.1, mortals),
                })
            })
        })
    }

    /// Takes each point of one blow in turn off the model that it struck, until that model dies.
    fn suffer(&self, lost: &Ends, (damage, is_mortal): (usize, bool)) -> Ends {
        let case = self.case;
        let capacity = case.unit.and_then(|(wounds, models)| Some(wounds * models?));
        let ignored = Dist::uniform((1..=6).map(|face| case.ignores(is_mortal, face))).simplified();
        let point = |&(lost, is_dead): &(i32, bool), &is_ignored: &bool| match is_dead || is_ignored {
            true => (lost, is_dead),
            false => (lost + 1, case.unit.is_some_and(|(wounds, _)| (lost + 1) % wounds == 0)),
        };
        let struck = lost.clone().map(|&lost| (lost, Some(lost) == capacity));
        (0..damage)
            .fold(struck, |struck, _| struck.combine(&ignored, &self.budget, point).unwrap())
            .map(|(lost, _)| *lost)
    }
}
