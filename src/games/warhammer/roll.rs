//! Rolls a line stage by stage, making each choice as the odds assume.

use super::reading::needed;
use super::rules::{FaceSet, Pile, Sequence, Tactic, Tally, Volley, Way};
use super::solve::{Moment, Search, Throw};
use crate::exact::{Budget, Exhausted};
use crate::games::Table;
use crate::report::number::{capitalised, counted, listed};
use crate::report::{Face, Fate, Outcome, Step, Verdict};

/// Rolling one die, perhaps again, and showing it.
const DIE_WORK: u64 = 500;
const DIE_BYTES: u64 = 250;

pub fn play(sequence: &Sequence, table: &mut Table, budget: &Budget) -> Result<Outcome, Exhausted> {
    let unit = sequence.unit;
    let now = Moment { turn: 0, lost: unit.start, has_command_reroll: sequence.has_command_reroll };
    let mut roller =
        Roller { sequence, table, budget, search: Search::new(sequence, budget), now, label: String::new() };
    let mut fired = vec![0; sequence.volleys.len()];
    for (turn, &index) in sequence.turns.iter().enumerate() {
        if unit.is_destroyed(roller.now.lost) {
            roller.table.show(Step::new("Nothing is left for the other attacks", Vec::new(), ""));
            break;
        }
        roller.now.turn = turn;
        fired[index] += 1;
        roller.label = match (sequence.weapon_number(index), fired[index]) {
            (None, 1) => String::new(),
            (None, copy) => format!("Copy {copy} · "),
            (Some(number), 1) => format!("Weapon {number} · "),
            (Some(number), copy) => format!("Weapon {number}, copy {copy} · "),
        };
        roller.fire(&sequence.volleys[index])?;
    }

    let lost = roller.now.lost;
    let slain = match unit.slain(lost) {
        _ if unit.is_destroyed(lost) => ", target destroyed".to_owned(),
        slain if unit.has_several_models() => format!(", {} slain", counted(slain, "model", "models")),
        _ => String::new(),
    };
    Ok(Outcome {
        result: (lost - unit.start).into(),
        words: format!("{} lost{slain}", counted(lost - unit.start, "wound", "wounds")),
        goal_met: sequence.goal.reported().map(|_| sequence.goal.is_met(unit, lost)),
    })
}

#[derive(Clone, Copy)]
struct Die {
    face: u32,
    /// What it showed before it was rerolled.
    first: Option<u32>,
}

struct Roller<'a, 't> {
    sequence: &'a Sequence,
    table: &'a mut Table<'t>,
    budget: &'a Budget,
    search: Search<'a>,
    now: Moment,
    /// Goes before the title of the next step.
    label: String,
}

impl Roller<'_, '_> {
    fn fire(&mut self, volley: &Volley) -> Result<(), Exhausted> {
        let tactic = self.search.tactic(self.now)?;
        let mut tally = volley.start.times(volley.copies);
        for place in 0..volley.stages.len() {
            tally = self.stage(volley, place, tactic, tally)?;
        }
        let [unsaved, devastating] = self.damage(volley, volley.damage_reroll(tactic), tally)?;
        self.allocate("Damage", &unsaved, volley.feel_no_pain)?;
        self.allocate("Devastating damage", &devastating, volley.mortal_feel_no_pain)?;
        self.budget.spend(tally[Pile::Mortal] as usize, DIE_WORK)?;
        self.allocate("Mortal wounds", &vec![1; tally[Pile::Mortal] as usize], volley.mortal_feel_no_pain)
    }

    fn throw(&mut self, count: u32, sides: u32) -> Result<Vec<Die>, Exhausted> {
        self.budget.spend(count as usize, DIE_WORK)?;
        self.budget.hold(count as usize, DIE_BYTES)?;
        Ok((0..count).map(|_| Die { face: self.table.dice.draw(sides) + 1, first: None }).collect())
    }

    fn reroll(&mut self, die: &mut Die, sides: u32) {
        *die = Die { face: self.table.dice.draw(sides) + 1, first: Some(die.face) };
    }

    fn show(&mut self, title: &str, dice: &[Die], passes: impl Fn(u32) -> Option<bool>, result: String) {
        let faces = dice.iter().flat_map(|die| {
            let first = die.first.map(|first| Face { fate: Fate::Rerolled, ..Face::number(first.into()) });
            let verdict = passes(die.face).map(|passes| if passes { Verdict::Success } else { Verdict::Failure });
            first.into_iter().chain([Face { verdict, ..Face::number(die.face.into()) }])
        });
        let title = std::mem::take(&mut self.label) + title;
        self.table.show(Step::new(title, faces.collect(), result));
    }

    fn stage(&mut self, volley: &Volley, place: usize, tactic: Tactic, before: Tally) -> Result<Tally, Exhausted> {
        let (stage, way) = (&volley.stages[place], volley.way(place, tactic));
        let (pile, count, sides) = (stage.pile, before[stage.pile], way.sides());
        let rest = before.with(pile, 0);
        if count == 0 {
            return Ok(before);
        }
        if sides == 1 {
            let yielded = way.yields(1).times(count);
            self.show(
                if pile == Pile::Attacks { "No roll to hit" } else { "No save" },
                &[],
                |_| None,
                result(pile, yielded, rest),
            );
            return Ok(rest + yielded);
        }

        let total = |dice: &[Die]| dice.iter().fold(Tally::default(), |sum, die| sum + way.yields(die.face));
        let mut dice = self.throw(count, sides)?;
        let per_weapon = if pile == Pile::AttackDice { volley.start[pile] as usize } else { 1 };
        for group in dice.chunks_mut(per_weapon) {
            if way.rerolls_face(group[0].face) || way.rerolls_attacks(total(group)[Pile::Attacks]) {
                group.iter_mut().for_each(|die| self.reroll(die, sides));
            }
        }
        let passes = |face: u32| roll_name(pile).1.then(|| needed(pile, way).is_some_and(|lowest| face >= lowest));
        self.show(&title(pile, way), &dice, passes, result(pile, total(&dice), rest));

        let wants_more = self.sequence.goal.wants_more();
        let offer =
            |die: &Die| if die.first.is_none() { stage.offer(way, die.face, wants_more) } else { FaceSet::default() };
        let offered = dice.iter().map(offer).fold(FaceSet::default(), FaceSet::union);
        if self.now.has_command_reroll
            && let Some(face) = self.search.face_to_reroll(self.now, place, tactic, rest + total(&dice), offered)?
            && let Some(chosen) = dice.iter().position(|die| offer(die).has(face))
        {
            self.now.has_command_reroll = false;
            self.reroll(&mut dice[chosen], sides);
            self.show("Command reroll", &dice[chosen..=chosen], passes, result(pile, total(&dice), rest));
        }
        Ok(rest + total(&dice))
    }

    /// The damage of each unsaved attack, and of each devastating one that is resolved apart.
    fn damage(&mut self, volley: &Volley, rerolled: u32, tally: Tally) -> Result<[Vec<u32>; 2], Exhausted> {
        let (damage, unsaved) = (&volley.damage, tally[Pile::Unsaved] as usize);
        let faces = |hand: &[Die]| hand.iter().map(|die| die.face).collect::<Vec<_>>();
        let dealt = |hand: &Vec<Die>| damage.dealt(damage.roll(&faces(hand)));
        let mut hands = Vec::new();
        for _ in 0..tally.reaching(Pile::Unsaved) {
            self.budget.spend(1, DIE_WORK)?;
            let mut hand = self.throw(damage.dice, damage.sides)?;
            if damage.roll(&faces(&hand)) <= rerolled {
                hand.iter_mut().for_each(|die| self.reroll(die, damage.sides));
            }
            hands.push(hand);
        }
        if damage.dice > 0 && !hands.is_empty() {
            let total = |hands: &[Vec<Die>]| format!("{} damage", hands.iter().map(dealt).sum::<u32>());
            self.show("Damage rolls", &hands.concat(), |_| None, total(&hands));
            if self.now.has_command_reroll {
                let throw = |(place, hand): (usize, &Vec<Die>)| {
                    let pile = if place < unsaved { Pile::Unsaved } else { Pile::Devastating };
                    Throw::new(damage, &faces(hand), hand[0].first.is_some(), volley.ignored_on(pile))
                };
                let throws: Vec<Throw> = hands.iter().enumerate().map(throw).collect();
                if let Some((place, face)) = self.search.damage_to_reroll(self.now, &throws, tally[Pile::Mortal])?
                    && let Some(die) = hands[place].iter_mut().find(|die| die.face == face)
                {
                    self.now.has_command_reroll = false;
                    self.reroll(die, damage.sides);
                    let die = *die;
                    self.show("Command reroll", &[die], |_| None, total(&hands));
                }
            }
        }
        Ok([&hands[..unsaved], &hands[unsaved..]].map(|hands| hands.iter().map(dealt).collect()))
    }

    fn allocate(&mut self, name: &str, blows: &[u32], ignored_on: Option<u32>) -> Result<(), Exhausted> {
        if blows.is_empty() {
            return Ok(());
        }
        let (unit, before) = (self.sequence.unit, self.now.lost);
        let (mut dice, mut through) = (Vec::new(), 0);
        for &(mut damage) in blows {
            if let Some(ignored_on) = ignored_on {
                let rolled = self.throw(damage, 6)?;
                damage = rolled.iter().filter(|die| die.face < ignored_on).count() as u32;
                dice.extend(rolled);
            }
            through += damage;
            self.now.lost = unit.struck(self.now.lost, damage);
        }
        if let Some(ignored_on) = ignored_on {
            let ignored = format!("{} of {} ignored", dice.len() as u32 - through, dice.len());
            self.show(&format!("Feel No Pain on {ignored_on}+"), &dice, |face| Some(face >= ignored_on), ignored);
        }
        let (lost, slain) = (self.now.lost - before, unit.slain(self.now.lost) - unit.slain(before));
        let mut parts = vec![format!("{} lost", counted(lost, "wound", "wounds"))];
        parts.extend((slain > 0).then(|| format!("{} slain", counted(slain, "model", "models"))));
        parts.extend((through > lost).then(|| format!("{} wasted", through - lost)));
        self.show(&format!("{name} {through}"), &[], |_| None, parts.join(", "));
        Ok(())
    }
}

/// What a pile's roll is called, and whether each die passes or fails.
fn roll_name(pile: Pile) -> (&'static str, bool) {
    match pile {
        Pile::AttackDice => ("attacks", false),
        Pile::RapidFireDice => ("Rapid Fire", false),
        Pile::Attacks => ("hit", true),
        Pile::SustainDice => ("extra hits", false),
        Pile::Hits => ("wound", true),
        Pile::Wounds => ("save", true),
        Pile::RendingWounds => ("save against rending", true),
        Pile::MortalTests => ("mortal wounds", true),
        Pile::MortalDice | Pile::Unsaved | Pile::Devastating | Pile::Mortal => ("mortal wounds", false),
    }
}

fn title(pile: Pile, way: &Way) -> String {
    let (name, is_test) = roll_name(pile);
    let roll = needed(pile, way).filter(|_| is_test).map(|lowest| format!(" on {lowest}+"));
    capitalised(name) + &roll.unwrap_or_default()
}

/// What a stage has `yielded`, beside the `rest` of the dice on the table.
fn result(pile: Pile, yielded: Tally, rest: Tally) -> String {
    let all = rest + yielded;
    let (main, others) = match pile {
        Pile::AttackDice | Pile::RapidFireDice => (counted(all[Pile::Attacks], "attack", "attacks"), vec![]),
        Pile::Attacks | Pile::SustainDice => {
            (counted(all.reaching(Pile::Hits), "hit", "hits"), vec![(all[Pile::Wounds], "lethal")])
        }
        Pile::Hits => {
            let others = vec![
                (rest[Pile::Wounds], "lethal"),
                (yielded.reaching(Pile::Unsaved), "devastating"),
                (yielded[Pile::RendingWounds], "rending"),
            ];
            (counted(all.reaching(Pile::Wounds), "wound", "wounds"), others)
        }
        Pile::Wounds | Pile::RendingWounds => (format!("{} unsaved", yielded[Pile::Unsaved]), vec![]),
        _ => (counted(all[Pile::Mortal], "mortal wound", "mortal wounds"), vec![]),
    };
    let others =
        listed(others.into_iter().filter(|(count, _)| *count > 0).map(|(count, kind)| format!("{count} {kind}")));
    if others.is_empty() { main } else { format!("{main}, {others}") }
}
