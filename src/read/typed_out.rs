//! Beside stats that are typed out, a name is only a label, though a catalogue has a unit that it fits: the `knight` of
//! `vs knight T12 3+ 22W` is no Deathwing Knight. So loading a catalogue changes no answer to such a line.

use super::candidate::Candidate;
use super::input::Input;
use super::judge::Judge;
use super::weigh::Verdict;
use crate::games::{datasheet_of, game_of, importer_of};
use crate::line::{Part, Source, Word};
use crate::query::{Fielded, Query, Section};

/// So many stats are a whole profile, and not changes to a unit's own.
const WHOLE_PROFILE: usize = 3;

impl Judge<'_> {
    /// The verdict on `loose`, with the catalogues' names looked for only on the sides that need them.
    pub fn verdict_with_labels(self, loose: &Input) -> Verdict {
        let named = self.verdict(loose);
        let is_overridden = |query: &Query| {
            query.sections().any(|(_, section)| catalogued(section).is_some() && typed_stats(section).next().is_some())
        };
        let is_settled = matches!(&named, Verdict::Sound(sound) if !is_overridden(&sound.candidate.query) && sound.candidate.ambiguous.is_empty());
        if is_settled || loose.library.catalogues().is_empty() {
            return named;
        }
        let plain = self.verdict(&Input { catalogued: [false; 2], ..loose.clone() });
        let catalogued = [Part::Attack, Part::Target].map(|part| !is_typed_out(part, &plain, &named));
        let labelled = match catalogued {
            [true, true] => return named,
            [false, false] => plain,
            _ => self.verdict(&Input { catalogued, ..loose.clone() }),
        };
        let is_torn = matches!(&named, Verdict::Unsound(doubt) if doubt.is_ambiguous);
        if is_torn && !is_whole(&labelled) { named } else { labelled }
    }
}

/// `plain` is the verdict with no catalogue, and `named` that with all.
fn is_typed_out(part: Part, plain: &Verdict, named: &Verdict) -> bool {
    let Some(candidate) = nearest(plain) else { return false };
    let typed = Vec::from_iter(sections(&candidate.query, part).flat_map(typed_stats));
    // The `3` of `3 riders charge` counts them, and is no roll to charge.
    let units =
        Vec::from_iter(nearest(named).into_iter().flat_map(|it| sections(&it.query, part)).filter_map(catalogued));
    let is_models =
        |word: &Word| datasheet_of(game_of(candidate.query.dialect)).is_some_and(|it| word.is_like(&it.models));
    let takes_a_count =
        typed.iter().any(|word| !is_models(word) && units.iter().any(|unit| unit.span.overlaps(word.span)));
    let is_whole = !takes_a_count && is_whole(plain);
    let replaces_all = |unit: &Fielded| {
        let own = unit.unit.unit.words_for(part).unwrap_or_default();
        let mut stats = own.iter().filter(|word| is_stat(word)).peekable();
        // Typed dice would join a pool, and not replace it.
        let is_pooled = importer_of(game_of(candidate.query.dialect)).is_some_and(|it| it.pools_weapons);
        let is_dice = |word: &&Word| own.first().is_some_and(|dice| dice.shares_row_with(word));
        let has_dice = is_pooled && part == Part::Attack && typed.iter().any(is_dice);
        has_dice || (stats.peek().is_some() && stats.all(|own| typed.iter().any(|word| word.is_like(own))))
    };
    let has_no_use_for_unit = match named {
        Verdict::Sound(sound) => sections(&sound.candidate.query, part).filter_map(catalogued).any(|unit| {
            // A `lineman` could be any of several.
            let is_vague = sound.candidate.ambiguous.iter().any(|span| span.overlaps(unit.span));
            replaces_all(unit) || (is_vague && !typed.is_empty())
        }),
        Verdict::Unsound(_) => !typed.is_empty(),
    };
    // A name that is only passed over with no catalogue, as `dwarf lineman` is, is the side's own with one.
    let is_passed_over = |unit: &&Fielded| {
        let is_same_game = nearest(named).is_some_and(|it| it.query.dialect == candidate.query.dialect);
        matches!(named, Verdict::Sound(sound) if is_same_game && !sound.candidate.ambiguous.iter().any(|it| it.overlaps(unit.span)))
            && !candidate.strays.iter().any(|label| label.span.overlaps(unit.span))
    };
    let is_nameless = !candidate.has_name[part as usize] && !units.iter().any(is_passed_over);
    typed.len() >= WHOLE_PROFILE || (is_whole && (is_nameless || has_no_use_for_unit))
}

fn is_whole(verdict: &Verdict) -> bool {
    matches!(verdict, Verdict::Sound(sound) if sound.checked.lack.is_none())
}

fn nearest(verdict: &Verdict) -> Option<&Candidate> {
    match verdict {
        Verdict::Sound(sound) => Some(&sound.candidate),
        Verdict::Unsound(doubt) => doubt.nearest.as_deref(),
    }
}

fn sections(query: &Query, part: Part) -> impl Iterator<Item = &Section> {
    query.sections().filter(move |(own, _)| *own == part).map(|(_, section)| section)
}

fn catalogued(section: &Section) -> Option<&Fielded> {
    section.unit().filter(|unit| unit.unit.list.origin.is_some())
}

fn is_stat(word: &Word) -> bool {
    (word.has_numbers() || word.is_key()) && !word.is_signed()
}

fn typed_stats(section: &Section) -> impl Iterator<Item = &Word> {
    section.words().filter(|word| word.source == Source::Typed && is_stat(word))
}
