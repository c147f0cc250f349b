//! Picks among one game's candidates for a line.
//!
//! There are three outcomes. If one is clearly the likeliest it is answered, and the answer says what it assumed. If
//! several are as likely, or the nearest ones change a word, the line is refused and they are offered. Otherwise it is
//! refused with all of its problems.

use super::candidate::Candidate;
use super::judge::{Checked, Judge, Need};
use super::lattice::Taken;
use super::refused::Fix;
use crate::engine::Suspects;
use crate::line::{Cause, Refusal};
use crate::query::Lineup;

pub const MOST_OFFERED: usize = 5;
/// How many candidates of one game are checked.
const MOST_TRIED: usize = 16;
/// With more words changed or dropped than this, a line is too far from what was typed to offer.
const MOST_GUESSES: usize = 3;

/// If the cheapest candidates are unsound, one that costs so much more is still a reading: it has a word on the other
/// side, or assumes one.
const SLACK: u32 = 7;

pub enum Verdict {
    Sound(Box<Sound>),
    Unsound(Doubt),
}

/// A candidate that its game has checked.
#[derive(Clone)]
pub struct Sound {
    pub candidate: Candidate,
    pub checked: Checked,
    pub alternatives: Vec<Fix>,
}

#[derive(Default)]
pub struct Doubt {
    /// The nearest first.
    pub fixes: Vec<Fix>,
    pub nearest: Option<Box<Candidate>>,
    /// Whether several readings are as likely.
    pub is_ambiguous: bool,
    /// The refusal of a line that both denies a thing and has it.
    pub contradiction: Option<Box<Refusal>>,
}

impl Doubt {
    /// Whether the nearest candidate names a list's unit.
    pub fn has_units(&self) -> bool {
        self.nearest.as_ref().is_some_and(|it| it.query.has_units())
    }
}

impl Sound {
    /// Whether it picks a meaning for a word that the manual's language refuses, in a line that is otherwise in that.
    pub fn guesses_at(&self, refusal: &Refusal) -> bool {
        refusal.cause == Cause::Ambiguous && refusal.span.is_some_and(|span| self.candidate.picked.contains(&span))
    }

    pub fn into_doubt(self) -> Doubt {
        let fixes = [self.fix()].into_iter().chain(self.alternatives).collect();
        Doubt { fixes, nearest: Some(Box::new(self.candidate)), is_ambiguous: true, contradiction: None }
    }

    pub fn fix(&self) -> Fix {
        Fix { line: self.checked.line.clone(), query: self.candidate.query.clone() }
    }
}

impl Judge<'_> {
    /// `candidates` come cheapest first.
    pub fn weigh(self, candidates: impl IntoIterator<Item = Candidate>) -> Verdict {
        let mut candidates = candidates.into_iter().peekable();
        let Some(nearest) = candidates.peek().cloned() else { return Verdict::Unsound(Doubt::default()) };
        let reads = |it: &Candidate, sound: &[Sound]| {
            let is_cheapest = sound.first().is_none_or(|first| first.candidate.cost == it.cost);
            is_cheapest && it.cost <= nearest.cost + SLACK && it.guesses + nearest.guesses == 0
        };
        if nearest.strays.iter().any(|stray| stray.taken == Taken::AsQuestion) {
            return Verdict::Unsound(Doubt { nearest: Some(Box::new(nearest)), ..Doubt::default() });
        }
        let most_guesses = MOST_GUESSES.min(nearest.guesses + 1);
        let mut sound: Vec<Sound> = Vec::new();
        for candidate in candidates.filter(|it| it.guesses <= most_guesses).take(MOST_TRIED) {
            let is_reading = |it: &Candidate| reads(it, &sound);
            // Once a line reads, those that stray further from what was typed are of no help.
            let is_further =
                |known: &Sound| candidate.guesses > known.candidate.guesses || is_reading(&known.candidate);
            if !is_reading(&candidate) && sound.first().is_some_and(is_further) {
                break;
            }
            let is_a_worse_way = |Sound { candidate: known, .. }: &Sound| {
                let is_needless = is_reading(known)
                    && !known.is_unlikely
                    && known.rank == candidate.rank
                    && known.idioms < candidate.idioms;
                is_needless || (known.strays == candidate.strays && known.cost < candidate.cost)
            };
            if !candidate.has_gap
                && !sound.iter().any(is_a_worse_way)
                && let Ok(checked) = self.check(&candidate.query)
                && sound.iter().all(|known| known.checked.line != checked.line)
            {
                sound.push(Sound { candidate, checked, alternatives: Vec::new() });
            }
        }
        let likeliest = self.likeliest(sound.iter().filter(|it| reads(&it.candidate, &sound)).collect());
        if let Some(refusal) = likeliest.iter().find_map(|it| it.checked.contradiction.clone()) {
            return Verdict::Unsound(Doubt { contradiction: Some(Box::new(refusal)), ..Doubt::default() });
        }
        if let [only] = likeliest[..] {
            let is_other = |Sound { candidate: it, checked, .. }: &&Sound| {
                let is_other_unit = it.rank > only.candidate.rank && !it.is_unlikely && checked.lack.is_none();
                is_other_unit
                    || (it.is_unlikely && it.rank == only.candidate.rank && it.idioms <= only.candidate.idioms)
            };
            let others = sound.iter().filter(is_other).map(Sound::fix);
            return Verdict::Sound(Box::new(Sound {
                alternatives: others.take(MOST_OFFERED).collect(),
                ..only.clone()
            }));
        }
        let is_ambiguous = likeliest.len() > 1;
        let nearest = Some(Box::new(likeliest.first().map_or(nearest, |first| first.candidate.clone())));
        let fixes =
            sound.iter().filter(|it| it.checked.lack.is_none() || self.need == Need::Half).map(Sound::fix).collect();
        Verdict::Unsound(Doubt { fixes, nearest, is_ambiguous, contradiction: None })
    }

    /// Those of `readings` whose units come first, that need the fewest idioms, and then leave the fewest words idle. Of
    /// several that come to the same, as two variants of a ship may, one is enough.
    fn likeliest(self, mut readings: Vec<&Sound>) -> Vec<&Sound> {
        readings.retain(|it| !it.candidate.is_unlikely);
        let order = |it: &&Sound| (it.candidate.rank, it.candidate.idioms);
        let first = readings.iter().map(order).min();
        readings.retain(|it| Some(order(it)) == first);
        if readings.len() < 2 {
            return readings;
        }
        let read = |it: &&Sound| {
            let mustered = self.mustered(&it.candidate.query).ok()?;
            Some((mustered.read(Suspects::All, self.budget).ok()?, mustered.lineup))
        };
        let Some(read) = readings.iter().map(read).collect::<Option<Vec<_>>>() else { return readings };
        let mut read: Vec<_> = readings.into_iter().zip(read).collect();
        let fewest_idle = read.iter().map(|(_, (it, _))| it.idle_words.len()).min();
        read.retain(|(it, (read, _))| Some(read.idle_words.len()) == fewest_idle || it.candidate.query.has_units());
        let (first, (interpretation, lineup)) = &read[0];
        let is_like_first = |other: &Lineup| other.dialect == lineup.dialect && (interpretation.is_same_as)(other);
        let is_one =
            first.candidate.query.ranges.is_empty() && read[1..].iter().all(|(_, (_, other))| is_like_first(other));
        read.iter().take(if is_one { 1 } else { read.len() }).map(|(it, _)| *it).collect()
    }
}
