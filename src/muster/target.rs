//! A unit as a target: its profiles, its leaders', and the words beside it shared out among them.

use std::cmp::Reverse;

use super::abilities::{Findings, Scene};
use super::roll_call::Cohort;
use super::standing::{Standing, amount_like, full_strength, models_by_profile};
use super::{Muster, merged};
use crate::games::importer_of;
use crate::line::{Cause, Part, Reach, Refusal, Source, Word, quote};
use crate::lists::Datasheet;
use crate::query::{Element, Fielded, LinedUp, Section};
use crate::units::ability::Role;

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

    pub(super) fn needed_by_all(&self) -> Vec<Word> {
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
