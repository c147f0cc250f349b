//! A unit as an attacker: lines up the weapons that it uses.

use std::ops::Range;

use super::arms::Arms;
use super::standing::{Standing, amount_like};
use super::weapons::{gathered, is_same_weapon, names_weapons, pooled};
use super::{Muster, merged, priced};
use crate::engine::Listing;
use crate::games::importer_of;
use crate::line::{Cause, Part, Refusal, Source, Span, Word};
use crate::lists::Datasheet;
use crate::query::{Element, Fielded, LinedUp, Lineup, Section};
use crate::units::Weapon;

/// A unit in one attack.
pub(super) struct Attacker<'a> {
    pub unit: &'a Fielded,
    pub is_melee: bool,
    pub is_in_fight: bool,
    /// In inches.
    pub distance: Option<u32>,
    /// The words for each of its weapons, and what else stands beside it.
    pub beside: Vec<Word>,
    others: Vec<Element>,
    /// The words that its abilities may hang on.
    pub facts: Vec<Word>,
}

/// How many copies of a unit may attack one after another.
const MOST_IN_TURN: u32 = 30;

/// Some of a line's attacks, which are the weapons of so many units that are alike.
pub(super) struct Copies {
    places: Range<usize>,
    units: u32,
    span: Span,
}

impl Copies {
    /// Has those units attack one after another, where `attacks` has all of their weapons together.
    pub fn take_turns(&self, attacks: &mut Vec<LinedUp>) -> Result<(), Refusal> {
        if self.units > MOST_IN_TURN {
            let problem = "So many units cannot be followed through a defence that may end.";
            return Err(Cause::PastLimit.at(self.span, problem, format!("Use at most {MOST_IN_TURN}.")));
        }
        let share = |weapon: &LinedUp| LinedUp { repeat: weapon.repeat / self.units, ..weapon.clone() };
        let one = Vec::from_iter(attacks[self.places.clone()].iter().map(share));
        attacks.splice(self.places.clone(), (0..self.units).flat_map(|_| one.clone()));
        Ok(())
    }
}

impl Muster<'_> {
    /// Puts its weapons in place of each attacking unit. Returns the words that their abilities give the target.
    pub(super) fn attacks(&mut self, lineup: &mut Lineup) -> Result<Vec<Word>, Refusal> {
        let target = Standing::of(lineup.target.as_ref(), self.sheet);
        let (mut imposed, mut made) = (Vec::new(), Vec::new());
        let mut attacks = std::mem::take(&mut lineup.attacks);
        self.mark_second_attacks(&mut attacks);
        let melee = melee_words(self.game);
        let (mut mustered, mut points) = (Vec::new(), Some(0u32));
        let mut paid_for: Vec<&LinedUp> = Vec::new();
        for joined in attacks.chunk_by(|_, next| next.is_joined) {
            let says =
                |words: &[Word]| joined.iter().flat_map(|attack| attack.section.words()).any(|it| words.contains(it));
            let is_melee = says(&melee) || shooting_word(self.game).is_some_and(|shooting| !says(&[shooting]));
            let mut opening = mustered.len();
            for attack in joined {
                let Some(unit) = attack.section.unit() else {
                    mustered.push(attack.clone());
                    points = None;
                    continue;
                };
                let words = attack.section.words().filter(|word| Some(*word) != melee.first()).cloned();
                let others = attack.section.elements.iter().filter(|it| it.word().is_none() && it.unit().is_none());
                let attacker = Attacker::of(unit, is_melee, words, self.sheet);
                let attacker = Attacker { others: others.cloned().collect(), ..attacker };

                let Arms { by_member, units: times, own_attacks, imposed: own } =
                    self.arms(&attacker, attack.repeat, (lineup, &target), attacks.len() == 1)?;
                for word in own {
                    imposed.extend((!imposed.contains(&word)).then_some(word));
                }
                // A unit that shoots and then fights has one use of an ability between them.
                for (name, own_attack) in own_attacks {
                    if !made.contains(&(unit.span, name.clone())) {
                        made.push((unit.span, name));
                        mustered.insert(opening, own_attack);
                        opening += 1;
                    }
                }
                let weapons = gathered(by_member.concat(), is_same_weapon);
                let first = mustered.len();
                mustered.extend(attacker.lined_up(&weapons, self.game));
                mustered[first].is_joined = attack.is_joined;
                let is_one_of_several = attacks.len() > 1 || mustered.len() > 1;
                for weapon in &mut mustered[first..] {
                    weapon.name = attack.name.clone().or(weapon.name.take().filter(|_| is_one_of_several));
                    weapon.name.take_if(|_| !lineup.dialect.has_units);
                }
                if let Some(units) = times.filter(|&units| units > 1 && joined.len() == 1) {
                    self.copies.push(Copies { places: first..mustered.len(), units, span: unit.span });
                }
                if paid_for.iter().any(|earlier| is_same_unit_again(earlier, attack)) {
                    continue;
                }
                paid_for.push(attack);
                let cost = unit.points().filter(|_| is_priced_whole(unit)).zip(times);
                points = points.zip(cost).map(|(sum, (each, times))| sum.saturating_add(each.saturating_mul(times)));
            }
        }
        (lineup.attacks, lineup.costs) = (mustered, priced(lineup.costs, points));
        Ok(imposed.into_iter().map(|(_, word)| word).collect())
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
}

impl<'a> Attacker<'a> {
    /// Its weapons take its adjustments, and then the `typed` words.
    pub fn of(
        unit: &'a Fielded,
        is_melee: bool,
        typed: impl IntoIterator<Item = Word>,
        sheet: Option<&Datasheet>,
    ) -> Self {
        let adjustments = unit.members().flat_map(|member| &member.unit.adjustments[0]);
        let mut beside: Vec<Word> = Vec::new();
        for word in adjustments.map(|word| word.given_by(word.source, unit.span)) {
            beside.extend((!beside.contains(&word)).then_some(word));
        }
        beside.extend(typed);
        let facts = beside.clone();
        let mut distance = None;
        if let Some(sheet) = sheet.filter(|_| !unit.unit.list.roster.army.lacks_abilities) {
            distance =
                sheet.reach.as_ref().and_then(|reach| amount_like(&beside, &reach.distance)).filter(|_| !is_melee);
            beside.retain(|word| !sheet.is_distance(word));
            // A fact may be said for an ability's sake, and so is not idle where no weapon minds it.
            let is_fact = |word: &&mut Word| sheet.is_fact(word) && word.source == Source::Typed;
            beside.iter_mut().filter(is_fact).for_each(|word| word.source = Source::Circumstance);
        }
        Self { unit, is_melee, is_in_fight: false, distance, beside, others: Vec::new(), facts }
    }

    /// Weapons that are used together, each with its own words and then those beside them all.
    pub fn lined_up(&self, weapons: &[Weapon], game: &Listing) -> Vec<LinedUp> {
        let pool = importer_of(game).filter(|importer| importer.pools_weapons).map(|it| [pooled(weapons, it)]);
        let mut attacks = lined_up(pool.as_ref().map_or(weapons, |pool| pool), self.unit.span, &self.beside);
        attacks.iter_mut().for_each(|attack| attack.section.elements.extend_from_slice(&self.others));
        attacks
    }
}

/// Those that have a unit fight and not shoot. The first says no more than that.
pub fn melee_words(game: &Listing) -> Vec<Word> {
    let texts = importer_of(game).map_or(&[][..], |importer| importer.melee_words);
    texts.iter().filter_map(|text| game.word(Part::Attack, text)).collect()
}

/// In a game whose units fight unless they are told otherwise, the word that tells them.
pub fn shooting_word(game: &Listing) -> Option<Word> {
    game.word(Part::Attack, importer_of(game)?.shooting_word?)
}

/// One weapon of a list's unit has no cost. A catalogue's unit is priced as it is armed, so that loadouts can be weighed.
fn is_priced_whole(unit: &Fielded) -> bool {
    !names_weapons(&unit.picks) || unit.unit.list.origin.is_some()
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
