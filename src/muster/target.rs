//! A unit as a target: its profiles, its leaders', and the words beside it shared out among them.

use super::{Muster, introduced, merged};
use crate::games::importer_of;
use crate::line::{Cause, Part, Reach, Refusal, Source, Word, quote};
use crate::query::{Element, Fielded, Section};

impl Muster<'_> {
    pub(super) fn target(&mut self, target: Section) -> Result<Section, Refusal> {
        let is_divider = |element: &Element| element.word().is_some_and(|word| word.reach() == Reach::Divider);
        let mut mustered = Section::empty(target.span);
        for run in target.elements.chunk_by(|_, next| !is_divider(next)) {
            let Some(unit) = run.iter().find_map(Element::unit) else {
                mustered.elements.extend_from_slice(run);
                continue;
            };
            let (divider, run) = run.split_at(usize::from(is_divider(&run[0])));
            let typed: Vec<Word> = run.iter().filter_map(Element::word).cloned().collect();
            let words = self.profiles(unit, typed, divider.first().and_then(Element::word))?;
            mustered.elements.extend(divider.iter().cloned().chain(words.into_iter().map(Element::Word)));
            mustered.elements.extend(run.iter().filter(|it| it.word().is_none() && it.unit().is_none()).cloned());
            self.notes.push(format!("The target is {}.", introduced(unit)));
        }
        Ok(mustered)
    }

    /// `opened_by` is the divider that was typed before the unit, which then stands between its own profiles too.
    pub(super) fn profiles(
        &self,
        unit: &Fielded,
        typed: Vec<Word>,
        opened_by: Option<&Word>,
    ) -> Result<Vec<Word>, Refusal> {
        let (own, span) = (&unit.unit.unit, unit.span);
        if let Some(lacking) = unit.members().find(|member| member.unit.profiles.is_empty()) {
            let problem = format!("{} has no stats as a target.", quote(&lacking.unit.name));
            return Err(Cause::Impossible.at(span, problem, "Type them after `vs`, in place of its name."));
        }
        let mut beside: Vec<Word> = Vec::new();
        for word in unit.members().flat_map(|member| &member.unit.adjustments[1]).chain(self.traits(unit)) {
            beside.extend((!beside.contains(word)).then(|| word.given_by(word.source, span)));
        }
        beside.extend(typed);
        self.resize(unit, &mut beside)?;

        let reaching =
            |reaches: &[Reach]| Vec::from_iter(beside.iter().filter(|it| reaches.contains(&it.reach())).cloned());
        // Beside a divider that is deeper than they are, these words would be shared out a second time.
        let divider = |text: &str| self.game.word(Part::Target, text).map(|word| word.given_by(Source::Typed, span));
        let mut words = merged(&own.profiles[0], span, &beside);
        for profile in &own.profiles[1..] {
            words.extend(opened_by.cloned().or_else(|| divider("plus")));
            words.extend(merged(profile, span, &reaching(&[Reach::Profile, Reach::EveryModel])));
        }
        for profile in unit.leaders().iter().flat_map(|leader| &leader.unit.profiles) {
            words.extend(divider("led by"));
            words.extend(merged(profile, span, &reaching(&[Reach::EveryModel])));
        }
        Ok(words)
    }

    /// Those of the unit and its leaders, but for any that holds only if all of them have it.
    fn traits<'u>(&self, unit: &'u Fielded) -> Vec<&'u Word> {
        let needed = importer_of(self.game).into_iter().flat_map(|importer| importer.needed_by_all);
        let mut lost: Vec<Word> = needed.filter_map(|text| self.game.word(Part::Target, text)).collect();
        lost.retain(|word| unit.members().any(|member| !member.unit.traits.contains(word)));
        unit.members().flat_map(|member| &member.unit.traits).filter(|word| !lost.contains(word)).collect()
    }

    /// Makes the unit's size, or a number of models `beside` it, that of its first profile, which takes wounds first.
    fn resize(&self, unit: &Fielded, beside: &mut Vec<Word>) -> Result<(), Refusal> {
        let own = &unit.unit.unit;
        let Some(one) = self.game.word(Part::Target, "1 model") else {
            let Some(size) = unit.size.as_ref().filter(|size| size.first != 1) else { return Ok(()) };
            return Err(Cause::Impossible.at(size.span, "A line has one target.", "Leave out the number before it."));
        };
        let counted =
            unit.size.as_ref().and_then(|size| Some(one.renumbered(1, size.first)?.given_by(Source::Typed, size.span)));
        beside.splice(..0, counted);
        let models = |profile: &Vec<Word>| profile.iter().find(|word| word.is_like(&one)).and_then(Word::amount);
        let others: i64 = own.profiles[1..].iter().map(|profile| models(profile).unwrap_or(1)).sum();
        for word in beside.iter_mut().filter(|word| others > 0 && word.is_like(&one)) {
            let size = word.amount().unwrap_or(1);
            *word = word.renumbered(size, size - others).filter(|_| size > others).ok_or_else(|| {
                let problem = format!("{} has several profiles, and {} could be any.", quote(&own.name), quote(&*word));
                Cause::Ambiguous.at(word.span, problem, "Type the stats of those that are left.")
            })?;
        }
        Ok(())
    }
}
