//! What a unit's abilities do for it as a target.

use std::collections::BTreeSet;

use super::Muster;
use super::abilities::{Active, Findings, Models, Scene, Strike};
use super::attack::melee_words;
use super::target::Rank;
use crate::engine::volley::Tie;
use crate::line::{Cause, Part, Reach, Refusal, Source, Word, quote};
use crate::query::{Element, Fielded, LinedUp};
use crate::units::ability::Grant;

/// An effect, with the places of the ranks and of the attacks for which it holds.
struct Defence<'a> {
    active: Active<'a>,
    covered: BTreeSet<usize>,
    met: BTreeSet<usize>,
}

impl Muster<'_> {
    /// Each effect that holds for some of `ranks` against some of `attacks`.
    fn defences<'s>(
        &self,
        scene: &Scene<'s>,
        ranks: &[Rank],
        attacks: &[LinedUp],
        findings: &mut Findings,
    ) -> Vec<Defence<'s>> {
        let mut found: Vec<Defence> = Vec::new();
        for attack in self.striking(attacks) {
            let words: Vec<Word> = attacks.get(attack).into_iter().flat_map(|it| it.section.words()).cloned().collect();
            let is_melee = self
                .sheet
                .map_or_else(|| melee_words(self.game).iter().any(|it| words.contains(it)), |it| it.is_melee(&words));
            let strike = Strike { is_melee, words: &words, ..Strike::default() };
            for (place, rank) in ranks.iter().enumerate() {
                let models = Models { member: rank.member, profile: Some(rank.profiles[0].0) };
                for active in scene.effects(models, &strike, findings) {
                    match found.iter_mut().find(|known| known.active == active) {
                        Some(known) => {
                            known.covered.insert(place);
                            known.met.insert(attack);
                        }
                        None => found.push(Defence { active, covered: [place].into(), met: [attack].into() }),
                    }
                }
            }
        }
        // A stat is set before it is raised.
        found.sort_by_key(|it| matches!(it.active.effect.grant, Grant::Raises(_)));
        found
    }

    /// Gives each of `ranks` what its abilities do for it, and returns the words that hold for the whole unit.
    pub(super) fn apply_defences(
        &self,
        scene: &Scene,
        ranks: &mut [Rank],
        attacks: &mut [LinedUp],
        findings: &mut Findings,
    ) -> Result<Vec<Word>, Refusal> {
        let (mut of_unit, strikes) = (Vec::new(), self.striking(attacks).len());
        let second_unit = (1..attacks.len()).find(|&place| !attacks[place].is_joined).unwrap_or(usize::MAX);
        for Defence { active, covered, met } in self.defences(scene, ranks, attacks, findings) {
            let (name, tie) = (active.name, active.tie().filter(|_| !scene.unit.leaders().is_empty()));
            let (is_for_all, is_against_all) = (covered.len() == ranks.len(), met.len() == strikes);
            let may_end = tie.is_some_and(|tie| tie != Tie::Leader)
                && covered.iter().any(|&rank| ranks[rank].member > 0)
                && met.last().is_some_and(|&last| last >= second_unit);
            let require_lasting = || if may_end { Err(ends_with_the_bodyguard(name, scene.unit)) } else { Ok(()) };
            let tied = |word: &Word, tie: Option<Tie>| match tie
                .map(|tie| self.qualified(word, &format!("while {}", tie.name())))
            {
                Some(Some(tied)) => Ok(tied),
                Some(None) => require_lasting().map(|()| word.clone()),
                None => Ok(word.clone()),
            };
            let mut impose = |word: &Word| {
                let word = word.given_by(Source::Ability, scene.unit.span);
                let struck = attacks.iter_mut().enumerate().filter(|(place, _)| met.contains(place));
                struck.for_each(|(_, attack)| attack.section.elements.push(Element::Word(word.clone())));
                require_lasting()
            };
            match &active.effect.grant {
                Grant::Word(word) if word.reach() == Reach::Unit && !is_for_all => {
                    let Some(own) = self.qualified(word, "when allocated").filter(|_| is_against_all) else {
                        if !self.needed_by_all().contains(word) {
                            findings.cannot_count(name);
                        }
                        continue;
                    };
                    require_lasting()?;
                    covered.iter().for_each(|&rank| ranks[rank].words.push(own.given_by(Source::Unit, own.span)));
                }
                Grant::Imposes(word) if is_for_all => impose(word)?,
                Grant::Word(word) if !is_against_all => {
                    let twin =
                        self.game.word(Part::Attack, &word.to_string()).filter(|it| it.is_signed() && word.is_signed());
                    impose(&twin.ok_or_else(|| holds_against_some(name, scene.unit))?)?;
                }
                Grant::Word(word) if word.reach() == Reach::Unit => give(&mut of_unit, &tied(word, tie)?),
                Grant::Word(word) => {
                    for &rank in &covered {
                        let word = tied(word, tie.filter(|tie| outlives(ranks[rank].member, *tie)))?;
                        // It is then one of the profile's own stats, and is shared with no other.
                        give(&mut ranks[rank].words, &word.given_by(Source::Unit, word.span));
                    }
                }
                Grant::Raises(_) if !is_against_all => return Err(holds_against_some(name, scene.unit)),
                Grant::Raises(by) => {
                    require_lasting()?;
                    covered.iter().for_each(|&rank| raise(&mut ranks[rank].words, by));
                }
                _ => {
                    findings.cannot_count(name);
                    continue;
                }
            }
            findings.note(scene.lever(name, true));
        }
        Ok(of_unit)
    }

    /// The word for `defence` with that `limit` after it, if the game has one.
    fn qualified(&self, defence: &Word, limit: &str) -> Option<Word> {
        let word = self.game.word(Part::Target, &format!("{defence} {limit}"))?;
        Some(word.given_by(defence.source, defence.span))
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
}

/// Whether the member at that place in a led unit can still stand once `tie` is broken.
fn outlives(member: usize, tie: Tie) -> bool {
    !matches!((member, tie), (0, Tie::Bodyguard) | (1, Tie::Leader))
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
