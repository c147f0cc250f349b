//! What is known of one side before any ability is applied: its keywords, its size and what is left of it.

use crate::line::{Reach, Word};
use crate::lists::Datasheet;
use crate::query::{Fielded, Section};
use crate::units::ListUnit;
use crate::units::names::stems;

#[derive(Default)]
pub struct Standing {
    /// The stems of each.
    keywords: Vec<Vec<String>>,
    /// Whether those are all that it has, as they are for a list's unit.
    pub has_all_keywords: bool,
    /// Whether the line gives it any of the keywords that its game knows.
    pub has_any_keyword: bool,
    pub models: Option<u32>,
    /// What is left, and out of what: its models, or the wounds of a lone one.
    pub left: Option<(u32, u32)>,
    pub wounds_left: Option<u32>,
}

/// The number of the last of `words` that is like `kind`.
pub fn amount_like<'a>(words: impl IntoIterator<Item = &'a Word>, kind: &Word) -> Option<u32> {
    let last = words.into_iter().filter(|word| word.is_like(kind)).last()?;
    u32::try_from(last.amount()?).ok()
}

/// Whether `run`, such as `necrons infantry`, is some of `keywords` in a row.
pub fn has_run<'a>(keywords: impl Iterator<Item = &'a Vec<String>> + Clone, run: &str) -> bool {
    let run = stems(run);
    let mut is_reached = vec![false; run.len() + 1];
    is_reached[0] = true;
    for at in 0..run.len() {
        for keyword in keywords.clone().filter(|keyword| run[at..].starts_with(keyword)) {
            is_reached[at + keyword.len()] |= is_reached[at];
        }
    }
    is_reached[run.len()]
}

impl Standing {
    pub fn of(section: Option<&Section>, sheet: Option<&Datasheet>) -> Self {
        let Some(section) = section else { return Self::default() };
        let words: Vec<&Word> = section.words().collect();
        match section.unit() {
            Some(unit) => Self::of_unit(unit, &words, sheet),
            None => Self::of_words(&words, sheet),
        }
    }

    /// `words` are those beside it.
    pub fn of_unit(unit: &Fielded, words: &[&Word], sheet: Option<&Datasheet>) -> Self {
        let typed = Self::of_words(words, sheet);
        let traits = unit.members().flat_map(|member| &member.unit.traits);
        let own = Self::of_words(&Vec::from_iter(traits), sheet);
        let leaders: u32 = unit.leaders().iter().map(|leader| leader.unit.models).sum();
        let size = unit.size.as_ref().and_then(|size| u32::try_from(size.first).ok()).or(typed.models);
        let full = unit.unit.unit.models.saturating_add(leaders);
        let models = size.map_or(full, |size| size.saturating_add(leaders));
        let wounds = unit.unit.stored().wounds.filter(|_| models == 1);
        let wounds_left = unit.wounds_left.or_else(|| wounds_left(words, wounds, sheet?));
        let left = match wounds {
            Some(wounds) if full == 1 => (wounds_left.unwrap_or(wounds), wounds),
            _ => (models, full),
        };
        let keywords = unit.members().flat_map(|member| member.unit.keywords.clone());
        Self {
            keywords: keywords.chain(own.keywords).chain(typed.keywords).collect(),
            has_all_keywords: !unit.unit.unit.keywords.is_empty(),
            has_any_keyword: own.has_any_keyword || typed.has_any_keyword,
            models: Some(models),
            left: Some(left),
            wounds_left,
        }
    }

    fn of_words(words: &[&Word], sheet: Option<&Datasheet>) -> Self {
        let plain = words.iter().filter(|word| !word.has_numbers() && word.reach() != Reach::Divider);
        let keywords = plain.map(|word| stems(&word.to_string())).collect();
        let Some(sheet) = sheet else { return Self { keywords, ..Self::default() } };
        let mut sizes = words
            .split(|word| word.reach() == Reach::Divider)
            .map(|profile| amount_like(profile.iter().copied(), &sheet.models));
        let models =
            sizes.next().flatten().map(|first| sizes.fold(first, |sum, size| sum.saturating_add(size.unwrap_or(1))));
        let wounds = amount_like(words.iter().copied(), &sheet.wounds).filter(|_| models == Some(1));
        let wounds_left = wounds_left(words, wounds, sheet);
        Self {
            keywords,
            has_all_keywords: false,
            has_any_keyword: words.iter().any(|word| !(sheet.keywords_in)(word).is_empty()),
            models,
            left: wounds.map(|wounds| (wounds_left.unwrap_or(wounds), wounds)),
            wounds_left,
        }
    }

    pub fn is_any(&self, runs: &[String]) -> bool {
        runs.iter().any(|run| has_run(self.keywords.iter(), run))
    }
}

fn wounds_left(words: &[&Word], wounds: Option<u32>, sheet: &Datasheet) -> Option<u32> {
    let said = |kind| amount_like(words.iter().copied(), kind);
    said(&sheet.wounds_left).or_else(|| wounds?.checked_sub(said(&sheet.wounds_lost)?))
}

/// How many models each of a unit's `profiles` has in its list.
pub fn full_strength(profiles: &[Vec<Word>], sheet: Option<&Datasheet>) -> Vec<u32> {
    profiles.iter().map(|profile| sheet.and_then(|sheet| amount_like(profile, &sheet.models)).unwrap_or(1)).collect()
}

/// The same as the unit stands, or when it has `size` in all. They fall in their order, and any more are of the first.
pub fn models_by_profile(unit: &ListUnit, size: Option<u32>, sheet: Option<&Datasheet>) -> Vec<u32> {
    let mut counts = unit.state().standing(&full_strength(&unit.unit.profiles, sheet));
    if let Some(mut unplaced) = size {
        for (place, count) in counts.iter_mut().enumerate().rev() {
            *count = if place == 0 { unplaced } else { unplaced.min(*count) };
            unplaced -= *count;
        }
    }
    counts
}
