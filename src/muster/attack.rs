//! A unit as an attacker: chooses among its alternatives, and lines up the weapons that it uses.

use super::weapons::{gathered, is_same_weapon, names_weapons, narrowed, resized};
use super::{Choosing, Muster, introduced, merged, priced};
use crate::engine::{Listing, Side, Suspects};
use crate::exact::Fraction;
use crate::games::importer_of;
use crate::line::{Cause, Part, Refusal, Remedy, Source, Span, Word, quote};
use crate::query::{Element, Fielded, LinedUp, Lineup, Section};
use crate::report::number::listed;
use crate::units::{Choice, Weapon};

const MOST_MODELS: i64 = 1_000;

/// A unit in one attack.
pub(super) struct Attacker<'a> {
    unit: &'a Fielded,
    is_melee: bool,
    /// The words for each of its weapons, and what else stands beside it.
    pub beside: Vec<Word>,
    others: Vec<Element>,
}

/// What a unit attacks with.
pub(super) struct Arms {
    /// Its own weapons, and then each leader's.
    pub by_member: Vec<Vec<Weapon>>,
    /// How many whole units that makes, if it makes any.
    pub units: Option<u32>,
}

impl Muster<'_> {
    /// Puts its weapons in place of each attacking unit. The target has been mustered.
    pub(super) fn attacks(&mut self, lineup: &mut Lineup) -> Result<(), Refusal> {
        let mut attacks = std::mem::take(&mut lineup.attacks);
        self.mark_second_attacks(&mut attacks);
        let melee = melee_words(self.game);
        let (mut mustered, mut points) = (Vec::new(), Some(0u32));
        let mut paid_for: Vec<&LinedUp> = Vec::new();
        for joined in attacks.chunk_by(|_, next| next.is_joined) {
            let is_melee = joined.iter().flat_map(|attack| attack.section.words()).any(|word| melee.contains(word));
            for attack in joined {
                let Some(unit) = attack.section.unit() else {
                    mustered.push(attack.clone());
                    points = None;
                    continue;
                };
                let words = attack.section.words().filter(|word| Some(*word) != melee.first()).cloned();
                let others = attack.section.elements.iter().filter(|it| it.word().is_none() && it.unit().is_none());
                let attacker = Attacker { others: others.cloned().collect(), ..Attacker::of(unit, is_melee, words) };

                let Arms { by_member, units: times } =
                    self.arms(&attacker, attack.repeat, lineup, attacks.len() == 1)?;
                let weapons = gathered(by_member.concat(), is_same_weapon);
                let first = mustered.len();
                mustered.extend(attacker.lined_up(&weapons));
                mustered[first].is_joined = attack.is_joined;
                let is_one_of_several = attacks.len() > 1 || mustered.len() > first + 1;
                for weapon in &mut mustered[first..] {
                    weapon.name = attack.name.clone().or(weapon.name.take().filter(|_| is_one_of_several));
                    weapon.name.take_if(|_| !lineup.dialect.has_units);
                }
                if paid_for.iter().any(|earlier| is_same_unit_again(earlier, attack)) {
                    continue;
                }
                paid_for.push(attack);
                let cost = unit.points().filter(|_| !names_weapons(&unit.picks)).zip(times);
                points = points.zip(cost).map(|(sum, (each, times))| sum.saturating_add(each.saturating_mul(times)));
            }
        }
        (lineup.attacks, lineup.costs) = (mustered, priced(lineup.costs, points));
        Ok(())
    }

    /// A list has one of each ship, so `mc30 front then side` spends its cards once.
    fn mark_second_attacks(&self, attacks: &mut [LinedUp]) {
        let text = importer_of(self.game).and_then(|importer| importer.attacks_again);
        let Some(again) = text.and_then(|text| self.game.word(Part::Attack, text)) else { return };
        for own in attacks.chunk_by_mut(is_same_unit_again) {
            let is_unmarked =
                |attack: &LinedUp| attack.repeat == 1 && attack.section.words().all(|word| *word != again);
            if own.len() == 2 && own.iter().all(is_unmarked) {
                for attack in own {
                    attack.section.push(Element::Word(again.given_by(Source::Unit, attack.section.span)));
                }
            }
        }
    }

    /// What it uses on the target of `lineup`.
    pub(super) fn arms(
        &mut self,
        attacker: &Attacker,
        repeat: u32,
        lineup: &Lineup,
        is_only_attack: bool,
    ) -> Result<Arms, Refusal> {
        let Fielded { unit: own, size, span, .. } = attacker.unit;
        let keywords: Vec<Word> = lineup.target.iter().flat_map(Section::words).cloned().collect();
        let choices = attacker.choices(&keywords)?;
        // A goal is for the whole attack, so it can judge only a choice that is all of it.
        let mut trial = lineup.clone();
        trial.goal.take_if(|_| !is_only_attack || choices.iter().flatten().count() > 1);
        let mut used = Vec::new();
        for member in &choices {
            let ways = member.iter().map(|choice| self.best_way(choice, attacker, &mut trial));
            used.push(ways.collect::<Result<Vec<_>, _>>()?.concat());
        }

        let (mut times, mut is_whole) = (repeat, true);
        if let Some(size) = size {
            let models = u32::try_from(size.first).ok().filter(|_| (1..=MOST_MODELS).contains(&size.first));
            let fix = format!("Use a number from 1 to {MOST_MODELS}.");
            let models = models.ok_or_else(|| Cause::PastLimit.at(size.span, "This count is out of range.", fix))?;
            if own.unit.models <= 1 {
                times = times.saturating_mul(models);
            } else if models != own.unit.models && !used[0].is_empty() {
                is_whole = false;
                used[0] = resized(used[0].clone(), own.unit.models, models).ok_or_else(|| {
                    let problem = format!("I cannot tell what {models} models of {} carry.", quote(&own.unit.name));
                    Cause::Ambiguous.at(
                        size.span.to(*span),
                        problem,
                        "Leave out the number, or type their weapons' stats.",
                    )
                })?;
            }
        }
        used.iter_mut().flatten().for_each(|weapon| weapon.count = weapon.count.saturating_mul(times));
        let weapons = gathered(used.concat(), is_same_weapon);
        if weapons.len() > 1 {
            self.require_shareable(&attacker.beside)?;
        }
        let names = listed(weapons.iter().map(|weapon| format!("{} × {}", weapon.count, quote(weapon.title()))));
        self.notes.push(format!("{} uses {names}.", introduced(attacker.unit)));
        Ok(Arms { by_member: used, units: is_whole.then_some(times) })
    }

    fn require_shareable(&self, beside: &[Word]) -> Result<(), Refusal> {
        let for_one = importer_of(self.game).into_iter().flat_map(|importer| importer.for_one_weapon);
        let mut for_one = for_one.filter_map(|text| self.game.word(Part::Attack, text));
        let Some(word) = for_one.find_map(|kind| beside.iter().find(|word| word.is_like(&kind))) else { return Ok(()) };
        let problem = format!("{} belongs to one weapon, and this unit uses several.", quote(word));
        Err(Cause::Ambiguous.at(word.span, problem, "Name the weapon, or edit the unit's stats."))
    }

    /// The way that does most by itself in `trial`, or the first of several that do.
    fn best_way(&self, choice: &Choice, attacker: &Attacker, trial: &mut Lineup) -> Result<Vec<Weapon>, Refusal> {
        let mut best = (None, &choice[0]);
        for way in choice.iter().filter(|_| choice.len() > 1 && self.choosing == Choosing::Best) {
            trial.attacks = attacker.lined_up(way);
            let worth = self.worth(trial)?;
            if worth > best.0 {
                best = (worth, way);
            }
        }
        Ok(best.1.clone())
    }

    /// The chance of the attacker's goal, and the mean. A line that is refused has neither, and is refused again later.
    fn worth(&self, trial: &Lineup) -> Result<Option<(Fraction, Fraction)>, Refusal> {
        let read = trial.clone().shifted().and_then(|trial| (self.game.read)(&trial, Suspects::NONE, self.budget));
        let Ok(read) = read else { return Ok(None) };
        let analysis = self.budget.scratch(|| read.question.odds(self.budget))?;
        let mean = analysis.measure.dist.mean();
        let has_goal = analysis.goal.is_some() && analysis.wanted_by == Side::Attacker;
        Ok(Some((if has_goal { analysis.measure.goal_chance() } else { mean.clone() }, mean)))
    }
}

impl<'a> Attacker<'a> {
    /// Its weapons take its adjustments, and then the `typed` words.
    pub fn of(unit: &'a Fielded, is_melee: bool, typed: impl IntoIterator<Item = Word>) -> Self {
        let adjustments = unit.members().flat_map(|member| &member.unit.adjustments[0]);
        let mut beside: Vec<Word> = Vec::new();
        for word in adjustments.map(|word| word.given_by(word.source, unit.span)) {
            beside.extend((!beside.contains(&word)).then_some(word));
        }
        beside.extend(typed);
        Self { unit, is_melee, beside, others: Vec::new() }
    }

    /// Those of the unit and of each leader, of which at least one has some.
    fn choices(&self, keywords: &[Word]) -> Result<Vec<Vec<Choice>>, Refusal> {
        let of_phase = |is_melee: bool| {
            let members = self.unit.members().map(|it| if is_melee { &it.unit.melee } else { &it.unit.ranged });
            let choices: Vec<Vec<Choice>> = members.map(|it| narrowed(it, &self.unit.picks, keywords)).collect();
            Some(choices).filter(|choices| choices.iter().any(|member| !member.is_empty()))
        };
        let named_in_melee = || of_phase(true).filter(|_| names_weapons(&self.unit.picks));
        of_phase(self.is_melee).or_else(named_in_melee).ok_or_else(|| {
            let kind = if self.is_melee { "melee" } else { "ranged" };
            let problem = format!("{} has no {kind} weapon to use here.", quote(&self.unit.unit.unit.name));
            let unarmed = |fix| Cause::Unarmed.at(self.unit.span, problem, fix);
            match of_phase(true) {
                Some(_) => unarmed("Add `melee` to have it fight.").remedied_by(Remedy::Add("melee".to_owned())),
                None => unarmed("`army show` gives what it has."),
            }
        })
    }

    /// Weapons that are used together, each with its own words and then those beside them all.
    fn lined_up(&self, weapons: &[Weapon]) -> Vec<LinedUp> {
        let mut attacks = lined_up(weapons, self.unit.span, &self.beside);
        attacks.iter_mut().for_each(|attack| attack.section.elements.extend_from_slice(&self.others));
        attacks
    }
}

/// Those that have a unit fight and not shoot. The first says no more than that.
pub(super) fn melee_words(game: &Listing) -> Vec<Word> {
    let texts = importer_of(game).map_or(&[][..], |importer| importer.melee_words);
    texts.iter().filter_map(|text| game.word(Part::Attack, text)).collect()
}

/// A name with other words is one unit that attacks twice, as a ship does from two arcs. With the same, it is two units.
fn is_same_unit_again(earlier: &LinedUp, later: &LinedUp) -> bool {
    let [earlier, later] = [&earlier.section, &later.section];
    earlier.unit().zip(later.unit()).is_some_and(|(a, b)| a.unit == b.unit) && !earlier.words().eq(later.words())
}

/// Each has its weapon's name, by which advice calls it.
fn lined_up(weapons: &[Weapon], span: Span, beside: &[Word]) -> Vec<LinedUp> {
    let attack = |(place, weapon): (usize, Weapon)| LinedUp {
        repeat: weapon.count,
        is_joined: place > 0,
        name: weapon.short_name(),
        section: Section::of(merged(&weapon.words, span, beside).into_iter().map(Element::Word)),
    };
    gathered(weapons.to_vec(), |a, b| a.words == b.words).into_iter().enumerate().map(attack).collect()
}
