//! A unit as a target: its profiles, its leaders', their abilities, and the words beside it shared out among them.

use std::cmp::Reverse;

use super::abilities::{Active, Findings, Models, Scene, Strike};
use super::attack::melee_words;
use super::roll_call::Cohort;
use super::standing::{Standing, amount_like, full_strength, models_by_profile};
use super::{Muster, merged};
use crate::games::importer_of;
use crate::line::{Cause, Part, Reach, Refusal, Source, Word, quote};
use crate::lists::Datasheet;
use crate::query::{Element, Fielded, LinedUp, Section};
use crate::units::ability::{Condition, Grant, Role};

/// Models of one member that are alike as targets.
#[derive(Clone)]
pub(super) struct Rank {
    pub member: usize,
    pub words: Vec<Word>,
    /// The places of the member's profiles that it is made of, each with its models.
    pub profiles: Vec<(usize, u32)>,
}

impl Muster<'_> {
    /// `target` with its stats in place of each unit. What it does to only some of `attacks` goes to those.
    pub(super) fn target(
        &self,
        target: &Section,
        attacks: &mut [LinedUp],
        findings: &mut Findings,
    ) -> Result<Section, Refusal> {
        let is_divider = |element: &Element| element.word().is_some_and(|word| word.reach() == Reach::Divider);
        let mut mustered = Section::empty(target.span);
        for run in target.elements.chunk_by(|_, next| !is_divider(next)) {
            let Some(unit) = run.iter().find_map(Element::unit) else {
                mustered.elements.extend_from_slice(run);
                continue;
            };
            let (divider, run) = run.split_at(usize::from(is_divider(&run[0])));
            let typed: Vec<Word> = run.iter().filter_map(Element::word).cloned().collect();
            let ranks = self.ranks(unit, typed, &self.attacker, attacks, findings)?;
            let words = self.joined(ranks, unit, divider.first().and_then(Element::word));
            mustered.elements.extend(divider.iter().cloned().chain(words.into_iter().map(Element::Word)));
            mustered.elements.extend(run.iter().filter(|it| it.word().is_none() && it.unit().is_none()).cloned());
        }
        Ok(mustered)
    }

    /// `opened_by` is the divider that was typed before the unit, which then stands between its own profiles too.
    pub(super) fn joined(&self, ranks: Vec<Rank>, unit: &Fielded, opened_by: Option<&Word>) -> Vec<Word> {
        // Beside a divider that is deeper than they are, the words beside the unit would be shared out a second time.
        let divider =
            |text: &str| self.game.word(Part::Target, text).map(|word| word.given_by(Source::Typed, unit.span));
        let mut words = Vec::new();
        for rank in ranks {
            words.extend(match rank.member {
                _ if words.is_empty() => None,
                0 => opened_by.cloned().or_else(|| divider("plus")),
                _ => divider("led by"),
            });
            words.extend(rank.words);
        }
        words
    }

    /// The unit's and then its leaders', in the order in which they take wounds.
    pub(super) fn ranks(
        &self,
        unit: &Fielded,
        typed: Vec<Word>,
        attacker: &Standing,
        attacks: &mut [LinedUp],
        findings: &mut Findings,
    ) -> Result<Vec<Rank>, Refusal> {
        if let Some(lacking) = unit.members().find(|member| member.unit.profiles.is_empty()) {
            let problem = format!("{} has no stats as a target.", quote(&lacking.unit.name));
            return Err(Cause::Impossible.at(unit.span, problem, "Type them after `vs`, in place of its name."));
        }
        let mut beside: Vec<Word> = Vec::new();
        for word in unit.members().flat_map(|member| &member.unit.adjustments[1]).chain(self.traits(unit)) {
            beside.extend((!beside.contains(word)).then(|| word.given_by(word.source, unit.span)));
        }
        beside.extend(typed);
        let size = self.take_size(unit, &mut beside)?;
        let scene = Scene::of(unit, Role::Target, beside.clone(), attacker, self.sheet);

        let mut ranks = Vec::new();
        for (member, own) in unit.members().enumerate() {
            let counts = models_by_profile(own, size.filter(|_| member == 0), self.sheet);
            for (profile, (words, count)) in
                own.unit.profiles.iter().zip(counts).enumerate().filter(|(_, (_, count))| *count > 0)
            {
                ranks.push(Rank { member, words: words.clone(), profiles: vec![(profile, count)] });
            }
        }
        let of_unit = self.apply_defences(&scene, &mut ranks, attacks, findings)?;
        let mut ranks = self.gathered(ranks, unit);
        for (place, rank) in ranks.iter_mut().enumerate() {
            let is_about_it = |word: &&Word| match word.reach() {
                Reach::EveryModel => true,
                Reach::Profile => rank.member == 0,
                _ => place == 0,
            };
            let own = rank.words.iter().chain(of_unit.iter().filter(|_| place == 0));
            rank.words = merged(own, unit.span, &Vec::from_iter(beside.iter().filter(is_about_it).cloned()));
        }
        if let Some(sheet) = self.sheet {
            mark_wounded(&mut ranks, unit, sheet);
            findings.cohorts.extend(ranks.iter().filter_map(|rank| Cohort::of(rank, unit, sheet)));
        }
        Ok(ranks)
    }

    /// Gives each of `ranks` what its abilities do for it, and returns the words that hold for the whole unit.
    fn apply_defences(
        &self,
        scene: &Scene,
        ranks: &mut [Rank],
        attacks: &mut [LinedUp],
        findings: &mut Findings,
    ) -> Result<Vec<Word>, Refusal> {
        // Each effect, with every rank and attack for which it holds.
        let mut found: Vec<(Active, Vec<(usize, usize)>)> = Vec::new();
        let strikes = self.striking(attacks);
        for &attack in &strikes {
            let words: Vec<Word> = attacks.get(attack).into_iter().flat_map(|it| it.section.words()).cloned().collect();
            let is_melee = self
                .sheet
                .map_or_else(|| melee_words(self.game).iter().any(|it| words.contains(it)), |it| it.is_melee(&words));
            let strike = Strike { is_melee, words: &words, ..Strike::default() };
            for (place, rank) in ranks.iter().enumerate() {
                let models = Models { member: rank.member, profile: Some(rank.profiles[0].0) };
                for active in scene.effects(models, &strike, findings) {
                    match found.iter_mut().find(|(known, _)| *known == active) {
                        Some((_, cases)) => cases.push((place, attack)),
                        None => found.push((active, vec![(place, attack)])),
                    }
                }
            }
        }
        // A stat is set before it is raised.
        found.sort_by_key(|(active, _)| matches!(active.effect.grant, Grant::Raises(_)));

        let mut of_unit = Vec::new();
        for (Active { name, effect, .. }, cases) in found {
            let covered = Vec::from_iter((0..ranks.len()).filter(|rank| cases.iter().any(|(own, _)| own == rank)));
            let met = Vec::from_iter(strikes.iter().filter(|attack| cases.iter().any(|(_, own)| own == *attack)));
            let (is_for_all, is_against_all) = (covered.len() == ranks.len(), met.len() == strikes.len());
            let needs_bodyguard = effect.when.iter().any(|it| matches!(it, Condition::Leading | Condition::LedBy(_)));
            if self.is_chain && needs_bodyguard && covered.iter().any(|&rank| ranks[rank].member > 0) {
                return Err(ends_with_the_bodyguard(name, scene.unit));
            }
            let mut impose = |word: &Word| {
                let word = word.given_by(Source::Ability, scene.unit.span);
                let struck = attacks.iter_mut().enumerate().filter(|(place, _)| met.contains(&place));
                struck.for_each(|(_, attack)| attack.section.elements.push(Element::Word(word.clone())));
            };
            match &effect.grant {
                Grant::Word(word) if word.reach() == Reach::Unit && !is_for_all => {
                    if !self.needed_by_all().contains(word) {
                        findings.cannot_count(name);
                    }
                    continue;
                }
                Grant::Imposes(word) if is_for_all => impose(word),
                Grant::Word(word) if !is_against_all => {
                    let twin =
                        self.game.word(Part::Attack, &word.to_string()).filter(|it| it.is_signed() && word.is_signed());
                    impose(&twin.ok_or_else(|| holds_against_some(name, scene.unit))?);
                }
                Grant::Word(word) if word.reach() == Reach::Unit => give(&mut of_unit, word),
                Grant::Word(word) => {
                    // It is then one of the profile's own stats, and is shared with no other.
                    let word = word.given_by(Source::Unit, word.span);
                    covered.iter().for_each(|&rank| give(&mut ranks[rank].words, &word));
                }
                Grant::Raises(_) if !is_against_all => return Err(holds_against_some(name, scene.unit)),
                Grant::Raises(by) => covered.iter().for_each(|&rank| raise(&mut ranks[rank].words, by)),
                _ => {
                    findings.cannot_count(name);
                    continue;
                }
            }
            findings.note(scene.lever(name, true));
        }
        Ok(of_unit)
    }

    /// The places of those `attacks` that are made with a weapon. If none is, there is one place for them all.
    fn striking(&self, attacks: &[LinedUp]) -> Vec<usize> {
        let has_weapon = |attack: &LinedUp| {
            self.sheet
                .filter(|_| self.game.dialect.has_units)
                .is_none_or(|sheet| attack.section.words().any(|it| it.is_like(&sheet.attacks)))
        };
        let places: Vec<usize> = (0..attacks.len()).filter(|&place| has_weapon(&attacks[place])).collect();
        if places.is_empty() { vec![attacks.len()] } else { places }
    }

    /// `ranks` with a member's that have come out alike made one, and the most numerous first.
    fn gathered(&self, ranks: Vec<Rank>, unit: &Fielded) -> Vec<Rank> {
        let Some(sheet) = self.sheet else { return ranks };
        let stats =
            |rank: &Rank| Vec::from_iter(rank.words.iter().filter(|word| !word.is_like(&sheet.models)).cloned());
        let mut gathered: Vec<Rank> = Vec::new();
        for rank in ranks {
            match gathered.iter_mut().find(|known| known.member == rank.member && stats(known) == stats(&rank)) {
                Some(known) => known.profiles.extend(rank.profiles),
                None => gathered.push(rank),
            }
        }
        for rank in &mut gathered {
            let models: i64 = rank.profiles.iter().map(|(_, count)| i64::from(*count)).sum();
            for word in rank.words.iter_mut().filter(|word| word.is_like(&sheet.models)) {
                *word = word.with_amount(models);
            }
        }
        let full = full_strength(&unit.unit.unit.profiles, self.sheet);
        let at_full_strength =
            |rank: &Rank| rank.profiles.iter().map(|(place, _)| u64::from(full[*place])).sum::<u64>();
        gathered.sort_by_key(|rank| (rank.member, Reverse(if rank.member == 0 { at_full_strength(rank) } else { 0 })));
        gathered
    }

    fn needed_by_all(&self) -> Vec<Word> {
        let needed = importer_of(self.game).into_iter().flat_map(|importer| importer.needed_by_all);
        needed.filter_map(|text| self.game.word(Part::Target, text)).collect()
    }

    /// Those of the unit and its leaders, but for any that holds only if all of them have it.
    fn traits<'u>(&self, unit: &'u Fielded) -> Vec<&'u Word> {
        let mut lost = if unit.leaders().is_empty() { Vec::new() } else { self.needed_by_all() };
        lost.retain(|word| unit.members().any(|member| !member.unit.traits.contains(word)));
        unit.members().flat_map(|member| &member.unit.traits).filter(|word| !lost.contains(word)).collect()
    }

    /// The unit's size, or a number of models `beside` it, which is then there no more.
    fn take_size(&self, unit: &Fielded, beside: &mut Vec<Word>) -> Result<Option<u32>, Refusal> {
        let Some(sheet) = self.sheet else {
            let Some(size) = unit.size.as_ref().filter(|size| size.first != 1) else { return Ok(None) };
            return Err(Cause::Impossible.at(size.span, "A line has one target.", "Leave out the number before it."));
        };
        let mut sizes: Vec<Word> = beside.extract_if(.., |word| word.is_like(&sheet.models)).collect();
        sizes.extend(
            unit.size.as_ref().map(|size| sheet.models.with_amount(size.first).given_by(Source::Typed, size.span)),
        );
        let nearest = sizes.iter().map(|size| size.source).min();
        sizes.retain(|size| Some(size.source) == nearest);
        let Some(first) = sizes.first() else { return Ok(None) };
        if let Some(other) = sizes.iter().find(|other| *other != first) {
            let problem = format!("{} conflicts with {}.", quote(first), quote(other));
            return Err(Cause::Impossible.at(first.span, problem, "Keep one of them."));
        }
        super::require_size(amount_like([first], &sheet.models), first.span).map(Some)
    }
}

/// Gives each leader the wounds that it has lost in its game. No model that stands has lost all of them, though it may
/// have had more when it was struck.
fn mark_wounded(ranks: &mut [Rank], unit: &Fielded, sheet: &Datasheet) {
    for (place, member) in unit.members().enumerate().filter(|(_, member)| member.state().wounds_lost > 0) {
        let Some(rank) = ranks.iter_mut().find(|rank| rank.member == place) else { continue };
        let is_marked = |word: &Word| word.source == Source::State && word.is_like(&sheet.wounds_lost);
        if place > 0 || rank.words.iter().any(is_marked) {
            let most = amount_like(&rank.words, &sheet.wounds).unwrap_or(1).saturating_sub(1);
            let lost = sheet.wounds_lost.with_amount(member.state().wounds_lost.min(most).into());
            rank.words.retain(|word| !is_marked(word));
            rank.words.push(lost.given_by(Source::State, unit.span));
        }
    }
}

fn holds_against_some(name: &str, unit: &Fielded) -> Refusal {
    let problem =
        format!("{} holds against only some of these attacks, which I cannot count in one line.", quote(name));
    Cause::Impossible.at(unit.span, problem, format!("Ask about them apart, or add {}.", quote(format!("no {name}"))))
}

fn ends_with_the_bodyguard(name: &str, unit: &Fielded) -> Refusal {
    let problem =
        format!("{} ends if one attack leaves the leader alone, which I cannot count across `then`.", quote(name));
    let fix = format!("Give the attackers to `/plan`, which does count it, or add {}.", quote(format!("no {name}")));
    Cause::Impossible.at(unit.span, problem, fix)
}

/// A stat takes the place of the one that `words` have, and a modifier adds to them.
pub(super) fn give(words: &mut Vec<Word>, word: &Word) {
    if let Some(stat) = words.iter_mut().find(|own| word.reach() == Reach::Profile && own.is_like(word)) {
        *stat = word.given_by(stat.source, stat.span);
    } else if word.is_signed() || !words.contains(word) {
        words.push(word.clone());
    }
}

pub(super) fn raise(words: &mut [Word], by: &Word) {
    if let Some(stat) = words.iter_mut().find(|own| own.is_like(by) && own.amount().is_some()) {
        *stat = stat.with_amount(stat.amount().unwrap_or(0) + by.amount().unwrap_or(0));
    }
}
