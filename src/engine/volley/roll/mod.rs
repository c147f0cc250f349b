//! Rolls a line stage by stage, with a stop wherever a player may spend a reroll of one die, or another reserve.

mod deal;
mod review;
mod stage;
mod words;

use std::collections::BTreeMap;

use self::deal::Run;
use self::review::Candidate;
use super::aftermath;
use super::barrage::Barrage;
use super::damage::Damage;
use super::piles::{Pile, Piles};
use super::reroll::Reroll;
use super::reserves::Spender;
use super::salvo::Turn;
use super::solve::{DamageRoll, Moment, Search};
use super::stages::{Tactic, Volley};
use crate::engine::table::{Stop, Table};
use crate::exact::Budget;
use crate::report::number::{capitalised, counted};
use crate::report::{DieStatus, Outcome, RolledDie, Side, Step, Verdict};

/// Rolling one die, perhaps again, and showing it.
const DIE_WORK: u64 = 500;
const DIE_BYTES: u64 = 250;
/// How choices are made once best play is too large.
const POLICY: &str = "weapons fire in the order typed, and only failed or low dice are rerolled, at the first chance";

pub fn play(barrage: &Barrage, table: &mut Table, budget: &Budget) -> Result<Outcome, Stop> {
    play_by(Search::new(barrage, budget), barrage, table, budget).map(|(outcome, _)| outcome)
}

/// With the best play of `search`. Also gives the state in which the unit ends.
pub fn play_by<'a>(
    search: Search<'a>,
    barrage: &'a Barrage,
    table: &mut Table,
    budget: &'a Budget,
) -> Result<(Outcome, u32), Stop> {
    budget.foresee_items(barrage.most_dice(), DIE_WORK, DIE_BYTES)?;
    let (unit, now) = (&barrage.unit, Moment::at_start(barrage));
    let has_defence_to_come = barrage.profile_words.is_empty()
        && !barrage.goal.is_set()
        && !barrage.counts_hits
        && barrage.typed_volleys().all(|volley| volley.makes_attacks() && volley.has_dice_for(Side::Attacker));
    let undefended = (table.leaves_defence && has_defence_to_come).then(Piles::default);
    let mut roller =
        VolleyRoller { barrage, table, budget, search, now, label: String::new(), undefended, run: Run::default() };
    let mut fired = BTreeMap::<usize, u32>::new();
    loop {
        roller.now.turn = roller.picked_turn();
        let turn = roller.now.turn;
        let Some((shot, volley)) = barrage.shot_at(turn).zip(barrage.volley_at(turn)) else { break };
        if roller.now.held.has_nothing_for(&barrage.volleys[volley]) {
            roller.now.turn = barrage.after(turn, roller.now.lost);
            continue;
        }
        if unit.is_destroyed(roller.now.lost) {
            roller.table.show(Step::new("Nothing is left for the other attacks", Vec::new(), ""));
            break;
        }
        let (name, copy) = (capitalised(&barrage.volley_name(volley)), fired.entry(shot).or_default());
        *copy += 1;
        roller.label = match (name.is_empty(), *copy) {
            (true, 1) => String::new(),
            (true, copy) => format!("Copy {copy} · "),
            (false, 1) => format!("{name} · "),
            (false, copy) => format!("{name}, copy {copy} · "),
        };
        roller.fire(volley)?;
        roller.now.turn = barrage.after(turn, roller.now.lost);
    }

    if let Some(piles) = roller.undefended {
        let words = words::left_to_defend(piles, &barrage.names);
        let result = piles.reaching(Pile::Wounds).into();
        return Ok((Outcome { result, words, is_partial: true, ..Outcome::default() }, now.lost));
    }
    let lost = roller.now.lost;
    let outcome = Outcome {
        result: unit.wounds_lost(lost).into(),
        words: words::toll(barrage, lost),
        goal_met: barrage.goal.is_set().then(|| barrage.is_as_asked(lost)),
        sentence: None,
        is_partial: false,
        aftermath: aftermath::of(barrage, lost, roller.now.unspent),
        remains: aftermath::remains(barrage, lost, roller.now.unspent),
    };
    Ok((outcome, lost))
}

#[derive(Clone, Copy)]
struct Fallen {
    face: u32,
    /// What it showed before it was rerolled.
    first: Option<u32>,
    /// Whether it was put down from a reserve, and not rolled.
    is_set: bool,
}

impl Fallen {
    fn showing(face: u32) -> Self {
        Self { face, first: None, is_set: false }
    }

    fn set(face: u32) -> Self {
        Self { is_set: true, ..Self::showing(face) }
    }

    /// Whether it may still be rerolled.
    fn is_fresh(self) -> bool {
        self.first.is_none() && !self.is_set
    }
}

struct VolleyRoller<'a, 't> {
    barrage: &'a Barrage,
    table: &'a mut Table<'t>,
    budget: &'a Budget,
    search: Search<'a>,
    now: Moment,
    /// Goes before the title of the next step.
    label: String,
    /// What has got as far as the saves, if the roll stops there.
    undefended: Option<Piles>,
    run: Run,
}

impl VolleyRoller<'_, '_> {
    /// The present turn, with its course picked if it had none.
    fn picked_turn(&mut self) -> Turn {
        let now = self.now;
        if let Some(turn) = self.table.by_best_play(self.budget, || self.search.picked(now)) {
            return turn;
        }
        let Some(first) = self.barrage.options(now.turn).next().filter(|_| now.turn.course.is_none()) else {
            return now.turn;
        };
        self.tell_of_simple_play();
        first
    }

    fn tell_of_simple_play(&mut self) {
        let has_others = self.barrage.reserves.iter().any(|reserve| !reserve.once.is_reroll());
        let others = if has_others { "; whatever else works once is spent at the first chance too" } else { "" };
        self.table.tell_of_simple_play(&format!("{POLICY}{others}"));
    }

    fn tactic(&mut self, volley: &Volley) -> Tactic {
        self.table.by_best_play(self.budget, || self.search.tactic(self.now)).unwrap_or_else(|| {
            if volley.tactics_from(0) > 1 {
                self.tell_of_simple_play();
            }
            volley.simple_tactic()
        })
    }

    fn fire(&mut self, index: usize) -> Result<(), Stop> {
        let volley = &self.barrage.volleys[index];
        let tactic = self.tactic(volley);
        let mut piles = self.now.held.start(volley);
        for place in 0..volley.stages.len() {
            piles = self.stage(volley, place, tactic, piles)?;
        }
        let piles = volley.capped(piles);
        if let Some(undefended) = &mut self.undefended {
            *undefended = *undefended + piles;
            return Ok(());
        }
        if self.barrage.counts_hits {
            self.now.lost += piles[Pile::Unsaved];
            return Ok(());
        }
        let (all, piles) = (piles, self.now.held.take(volley, piles));
        if piles != all {
            let held = format!("{} {}", all[Pile::MortalAttacks], self.barrage.names.unsavable);
            self.show("Held until the unit has finished", &[], |_| None, held);
        }
        if volley.is_dealt_singly {
            return self.deal(index, volley.damage_reroll(tactic), piles);
        }
        let [unsaved, mortal] = self.damage(volley, volley.damage_reroll(tactic), piles)?;
        self.allocate(Pile::Unsaved, &unsaved, volley.ward)?;
        self.allocate(Pile::MortalAttacks, &mortal, volley.mortal_ward)?;
        self.budget.spend(piles[Pile::Mortal] as usize, DIE_WORK)?;
        self.allocate(Pile::Mortal, &vec![1; piles[Pile::Mortal] as usize], volley.mortal_ward)
    }

    fn throw(&mut self, count: u32, sides: u32) -> Result<Vec<Fallen>, Stop> {
        self.budget.spend(count as usize, DIE_WORK)?;
        self.budget.hold(count as usize, DIE_BYTES)?;
        Ok((0..count).map(|_| Fallen::showing(self.table.dice.draw(sides) + 1)).collect())
    }

    /// The dice of `pile`, as they were given or as they now fall.
    fn dice_for(&mut self, volley: &Volley, pile: Pile, count: u32, sides: u32) -> Result<Vec<Fallen>, Stop> {
        match volley.given(pile) {
            Some(faces) => Ok(faces.iter().map(|&face| Fallen::showing(face)).collect()),
            None => self.throw(count, sides),
        }
    }

    fn reroll(&mut self, die: &mut Fallen, sides: u32) {
        *die = Fallen { first: Some(die.face), ..Fallen::showing(self.table.dice.draw(sides) + 1) };
    }

    fn reroll_if_covered(&mut self, reroll: Reroll, roll: u32, dice: &mut [Fallen], sides: u32) {
        if reroll.covers(roll) {
            for die in dice {
                self.reroll(die, sides);
            }
        }
    }

    fn show(&mut self, title: &str, dice: &[Fallen], passes: impl Fn(u32) -> Option<bool>, result: String) {
        let faces = dice.iter().flat_map(|die| {
            let first = die.first.map(|first| RolledDie { status: DieStatus::Rerolled, ..RolledDie::d6(first as u8) });
            let verdict = passes(die.face).map(|passes| if passes { Verdict::Success } else { Verdict::Failure });
            first.into_iter().chain([RolledDie { verdict, ..RolledDie::d6(die.face as u8) }])
        });
        let title = std::mem::take(&mut self.label) + title;
        self.table.show(Step::new(title, faces.collect(), result));
    }

    /// The damage dice of one attack.
    fn damage_hand(&mut self, damage: &Damage, reroll: Reroll) -> Result<Vec<Fallen>, Stop> {
        let mut hand = self.throw(damage.dice, damage.sides)?;
        self.reroll_if_covered(reroll, damage.roll(&faces(&hand)), &mut hand, damage.sides);
        Ok(hand)
    }

    /// The damage of each unsaved attack, and of each mortal one that is resolved apart.
    fn damage(&mut self, volley: &Volley, reroll: Reroll, piles: Piles) -> Result<[Vec<u32>; 2], Stop> {
        let (damage, unsaved) = (&volley.damage, piles[Pile::Unsaved] as usize);
        let dealt = |hand: &Vec<Fallen>| damage.dealt(damage.roll(&faces(hand)));
        let mut hands = Vec::new();
        if volley.given(Pile::Unsaved).is_some() {
            hands.extend(
                self.dice_for(volley, Pile::Unsaved, 0, damage.sides)?.chunks(damage.dice as usize).map(Vec::from),
            );
        }
        for _ in hands.len()..piles.reaching(Pile::Unsaved) as usize {
            self.budget.spend(1, DIE_WORK)?;
            hands.push(self.damage_hand(damage, reroll)?);
        }
        if damage.dice > 0 && !hands.is_empty() {
            let total = |hands: &[Vec<Fallen>]| format!("{} damage", hands.iter().map(dealt).sum::<u32>());
            self.show("Damage rolls", &hands.concat(), |_| None, total(&hands));
            if let Some(spender) = Spender::of_damage(damage.has_own_reroll, self.now.unspent) {
                let throw = |(place, hand): (usize, &Vec<Fallen>)| {
                    let pile = if place < unsaved { Pile::Unsaved } else { Pile::MortalAttacks };
                    DamageRoll::new(damage, &faces(hand), hand[0].first.is_some(), volley.ignored_on(pile))
                };
                let throws: Vec<DamageRoll> = hands.iter().enumerate().map(throw).collect();
                let review = || self.search.damage_review(self.now, &throws, piles[Pile::Mortal]);
                let review = self.table.by_best_play(self.budget, review);
                let candidates = Candidate::of_damage(review.as_ref(), rolled_once(&hands), damage.sides);
                if let Some(chosen) = self.pick_reroll(review.as_ref(), spender, &candidates, &total(&hands))?
                    && let Candidate { roll, face, .. } = candidates[chosen]
                    && let Some(die) = hands[roll].iter_mut().find(|die| die.face == face)
                {
                    self.reroll(die, damage.sides);
                    let die = *die;
                    self.show(&self.title_of(spender), &[die], |_| None, total(&hands));
                }
            }
        }
        Ok([&hands[..unsaved], &hands[unsaved..]].map(|hands| hands.iter().map(dealt).collect()))
    }

    fn allocate(&mut self, pile: Pile, blows: &[u32], ignored_on: Option<u32>) -> Result<(), Stop> {
        if blows.is_empty() {
            return Ok(());
        }
        let (before, mut dice, mut through) = (self.now.lost, Vec::new(), 0);
        for &damage in blows {
            let damage = self.ward(damage, ignored_on, &mut dice)?;
            through += damage;
            self.now.lost = self.barrage.unit.struck(self.now.lost, damage);
        }
        self.tell_losses(pile, &dice, ignored_on, through, before);
        Ok(())
    }

    /// What is left of `damage` after the ward, whose dice are added to `dice`.
    fn ward(&mut self, damage: u32, ignored_on: Option<u32>, dice: &mut Vec<Fallen>) -> Result<u32, Stop> {
        let Some(ignored_on) = ignored_on else { return Ok(damage) };
        let rolled = self.throw(damage, 6)?;
        dice.extend(&rolled);
        Ok(rolled.iter().filter(|die| die.face < ignored_on).count() as u32)
    }

    /// Shows the ward's `dice`, and what the damage that came `through` has done since the unit's state was `before`.
    fn tell_losses(&mut self, pile: Pile, dice: &[Fallen], ignored_on: Option<u32>, through: u32, before: u32) {
        let (unit, now) = (&self.barrage.unit, self.now.lost);
        if let Some(ignored_on) = ignored_on {
            let ignored = format!("{} of {} ignored", dice.len() as u32 - through, dice.len());
            self.show(
                &format!("{} on {ignored_on}+", self.barrage.names.ward),
                dice,
                |face| Some(face >= ignored_on),
                ignored,
            );
        }
        let (lost, slain) = (unit.wounds_lost(now) - unit.wounds_lost(before), unit.slain(now) - unit.slain(before));
        let mut parts = vec![self.barrage.names.count_lost(lost)];
        if slain > 0 {
            parts.push(format!("{} slain", counted(slain, "model", "models")));
        }
        if through > lost {
            parts.push(format!("{} wasted", through - lost));
        }
        let name = match pile {
            Pile::MortalAttacks => &format!("{} damage", capitalised(self.barrage.names.unsavable)),
            Pile::Mortal => &capitalised(self.barrage.names.mortal[1]),
            _ => "Damage",
        };
        self.show(&format!("{name} {through}"), &[], |_| None, parts.join(", "));
    }
}

fn faces(hand: &[Fallen]) -> Vec<u32> {
    hand.iter().map(|die| die.face).collect()
}

/// Each die that has not been rerolled, as the place of its hand and its face.
fn rolled_once(hands: &[Vec<Fallen>]) -> Vec<(usize, u32)> {
    let dice = hands.iter().enumerate().flat_map(|(place, hand)| hand.iter().map(move |die| (place, die)));
    dice.filter(|(_, die)| die.is_fresh()).map(|(place, die)| (place, die.face)).collect()
}
