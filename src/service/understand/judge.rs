//! Reads a line's rewordings, and says whether one of them is what was meant.

use super::denial::contradiction;
use crate::engine::{Listing, Suspects};
use crate::exact::Budget;
use crate::games::{GAMES, game_of, plain_dice_rewordings};
use crate::line::{Cause, Latitude, Presets, Refusal, Rewording, is_only_dice, nearest, rewordings};
use crate::report::number::listed;
use crate::service::interpret::{canonical, interpret, shape, with_edition};

pub const MOST_OFFERED: usize = 5;
/// How many rewordings of one game are read.
const MOST_TRIED: usize = 16;
/// With more words changed or dropped than this, a line is too far from what was typed to offer.
const MOST_GUESSES: usize = 3;
/// With so many of a game's words, a line is that game's even if it also has a name in it.
const A_WHOLE_PROFILE: usize = 4;

/// A line in the manual's language, for one that was not.
pub struct Understood {
    pub line: String,
    pub notes: Vec<String>,
    /// Canonical lines for its other readings.
    pub alternatives: Vec<String>,
    /// Whether it has a word that was not typed.
    assumes: bool,
}

impl Understood {
    pub fn as_it_is(line: &str) -> Self {
        Self { line: line.to_owned(), notes: Vec::new(), alternatives: Vec::new(), assumes: false }
    }
}

pub enum Verdict {
    Sound(Understood),
    Unsound(Doubt),
}

#[derive(Default)]
pub struct Doubt {
    /// Canonical lines, the nearest first.
    pub fixes: Vec<String>,
    pub nearest: Option<Rewording>,
    /// Whether several readings are as likely.
    pub is_ambiguous: bool,
    /// The refusal of a line that both denies a thing and has it.
    pub contradiction: Option<Box<Refusal>>,
}

/// A rewording that reads, with its canonical line.
type Reading = (Rewording, String);

pub struct Judge<'a> {
    pub presets: &'a Presets,
    pub budget: &'a Budget,
    /// Whether half a question will do, as it does for a preset.
    pub takes_half: bool,
}

impl Judge<'_> {
    /// `line` has its game in front, if it names one, and `head` is the words that do.
    pub fn verdict(&self, line: &str, head: &str) -> Verdict {
        match shape(head, &[], self.presets).ok().filter(|shape| shape.game.is_some()) {
            Some(shape) => self.in_named_game(line, shape.body_start, game_of(&shape), shape.edition()),
            None => self.in_any_game(line),
        }
    }

    fn in_named_game(&self, line: &str, body_start: usize, game: &'static Listing, edition: usize) -> Verdict {
        let body: String = line.chars().skip(body_start).collect();
        if let sound @ Verdict::Sound(_) = self.weigh(plain_dice_rewordings(&body, true)) {
            return sound;
        }
        self.weigh(rewordings(line, body_start, &game.prefix(edition), game.lexicons(), Latitude::Guesses))
    }

    /// Plain dice come first. Then the earliest game that fits wins, so that a new game changes no answer; but one that
    /// fits only by assuming a word comes last.
    fn in_any_game(&self, line: &str) -> Verdict {
        match self.weigh(plain_dice_rewordings(line, false)) {
            Verdict::Unsound(doubt) if doubt.fixes.is_empty() && !is_only_dice(line) => {}
            Verdict::Unsound(doubt) => return Verdict::Unsound(Doubt { nearest: None, ..doubt }),
            sound => return sound,
        }
        let (mut readings, mut doubt) = (Vec::<(&Listing, Understood)>::new(), Doubt::default());
        for game in named_games() {
            let near = rewordings(line, 0, &self.usual_prefix(game), game.lexicons(), Latitude::Names);
            let is_surely_its = near.first().is_some_and(|it| it.strays.is_empty() || it.words >= A_WHOLE_PROFILE);
            match self.weigh(near) {
                Verdict::Sound(understood) if is_surely_its => readings.push((game, understood)),
                Verdict::Sound(understood) => doubt.fixes.extend(self.read(&understood.line).ok()),
                Verdict::Unsound(more) if is_surely_its => {
                    doubt.fixes.extend(more.fixes);
                    doubt.is_ambiguous |= more.is_ambiguous;
                    doubt.contradiction = doubt.contradiction.or(more.contradiction);
                    doubt.nearest = doubt.nearest.or(more.nearest.filter(|it| it.words > 1 && !opens_with_dice(line)));
                }
                Verdict::Unsound(_) => {}
            }
        }
        // A game that would pass over the denial must not answer in place of the one that sees it.
        if doubt.contradiction.is_some() {
            return Verdict::Unsound(doubt);
        }
        if readings.is_empty() {
            return Verdict::Unsound(self.without_a_game(line, doubt));
        }
        readings.sort_by_key(|(_, understood)| understood.assumes);
        let (game, mut first) = readings.remove(0);
        if !readings.is_empty() {
            let others = listed(readings.iter().map(|(game, _)| game.title.to_owned()));
            first.notes.push(format!("Read as {}; it also fits {others}.", game.title));
            first.alternatives.splice(..0, readings.iter().filter_map(|(_, other)| self.read(&other.line).ok()));
            first.alternatives.truncate(MOST_OFFERED);
        }
        Verdict::Sound(first)
    }

    /// For a line that no game reads: its game's name may have a slip, or its other words may.
    fn without_a_game(&self, line: &str, doubt: Doubt) -> Doubt {
        const LONGEST_GUESSED: usize = 200;
        if let Some(respelled) = self.with_game_respelled(line) {
            return Doubt { fixes: vec![respelled], ..Doubt::default() };
        }
        if !doubt.fixes.is_empty() || doubt.nearest.is_some() || line.len() > LONGEST_GUESSED {
            return doubt;
        }
        let guessed =
            named_games().map(|game| rewordings(line, 0, &self.usual_prefix(game), game.lexicons(), Latitude::Guesses));
        let is_mostly_read = |near: &Vec<Rewording>| near.first().is_some_and(|it| it.words > it.strays.len().max(1));
        match guessed.filter(is_mostly_read).min_by_key(|near| near[0].cost).map(|near| self.weigh(near)) {
            Some(Verdict::Unsound(guess)) if !guess.fixes.is_empty() => guess,
            _ => doubt,
        }
    }

    fn usual_prefix(&self, game: &Listing) -> String {
        game.prefix(self.presets.usual_edition(game.dialect.names, game.dialect.editions))
    }

    fn with_game_respelled(&self, line: &str) -> Option<String> {
        let (first, rest) = line.split_once(' ')?;
        let name = nearest(&first.to_lowercase(), GAMES.iter().flat_map(|game| game.dialect.names.iter().copied()))?;
        self.read(&format!("{name} {rest}")).ok()
    }

    /// The canonical spelling of a line in the manual's language.
    pub fn read(&self, line: &str) -> Result<String, Refusal> {
        match canonical(line, self.presets, self.budget) {
            Err(refusal) if self.takes_half && refusal.cause == Cause::Incomplete => {
                Ok(with_edition(line, &shape(line, &[], self.presets)?))
            }
            read => read,
        }
    }

    /// `candidates` come cheapest first.
    fn weigh(&self, candidates: Vec<Rewording>) -> Verdict {
        let Some(nearest) = candidates.first().cloned() else { return Verdict::Unsound(Doubt::default()) };
        let is_reading = |it: &Rewording| it.cost == nearest.cost && it.guesses == 0;
        let most_guesses = MOST_GUESSES.min(nearest.guesses + 1);
        let mut sound: Vec<Reading> = Vec::new();
        for candidate in candidates.into_iter().filter(|it| it.guesses <= most_guesses).take(MOST_TRIED) {
            // Once a line reads, those that stray further from what was typed are of no help.
            let is_further = |(known, _): &Reading| candidate.guesses > known.guesses || is_reading(known);
            if !is_reading(&candidate) && sound.first().is_some_and(is_further) {
                break;
            }
            let is_a_worse_way = |(known, _): &Reading| {
                let is_needless = is_reading(known) && !known.is_unlikely && known.idioms < candidate.idioms;
                is_needless || (known.strays == candidate.strays && known.cost < candidate.cost)
            };
            if !sound.iter().any(is_a_worse_way)
                && let Ok(line) = self.read(&candidate.line)
                && sound.iter().all(|(_, known)| *known != line)
            {
                sound.push((candidate, line));
            }
        }
        let likeliest = self.likeliest(sound.iter().map(|(it, _)| it).filter(|it| is_reading(it)).collect());
        if let Some(refusal) = likeliest.iter().find_map(|it| contradiction(it, self.presets)) {
            return Verdict::Unsound(Doubt { contradiction: Some(Box::new(refusal)), ..Doubt::default() });
        }
        if let [only] = likeliest[..] {
            let others = sound.iter().filter(|(it, _)| it.is_unlikely && it.idioms <= only.idioms);
            let alternatives = others.map(|(_, line)| line.clone()).take(MOST_OFFERED).collect();
            return Verdict::Sound(Understood {
                line: only.line.clone(),
                notes: only.notes.clone(),
                alternatives,
                assumes: only.assumes,
            });
        }
        let is_ambiguous = likeliest.len() > 1;
        let nearest = Some(likeliest.first().map_or(nearest, |first| (*first).clone()));
        let fixes = sound.into_iter().map(|(_, line)| line).collect();
        Verdict::Unsound(Doubt { fixes, nearest, is_ambiguous, contradiction: None })
    }

    /// Those of `readings` that need the fewest idioms, and then leave the fewest words idle. Of several that come to
    /// the same, as two variants of a ship may, one is enough.
    fn likeliest<'r>(&self, mut readings: Vec<&'r Rewording>) -> Vec<&'r Rewording> {
        readings.retain(|it| !it.is_unlikely);
        let fewest_idioms = readings.iter().map(|it| it.idioms).min();
        readings.retain(|it| Some(it.idioms) == fewest_idioms);
        if readings.len() < 2 {
            return readings;
        }
        let read = |it: &&'r Rewording| {
            Some((*it, interpret(&it.line, &[], Suspects::All, self.presets, self.budget).ok()?.1))
        };
        let Some(mut read) = readings.iter().map(read).collect::<Option<Vec<_>>>() else { return readings };
        let fewest_idle = read.iter().map(|(_, it)| it.idle_words.len()).min();
        read.retain(|(_, it)| Some(it.idle_words.len()) == fewest_idle);
        let is_like_first = |other: &Rewording| {
            shape(&other.line, &[], self.presets)
                .is_ok_and(|other| other.ranges.is_empty() && (read[0].1.is_same_as)(&other))
        };
        let count = if read[1..].iter().all(|(other, _)| is_like_first(other)) { 1 } else { read.len() };
        read.iter().take(count).map(|(it, _)| *it).collect()
    }
}

fn named_games() -> impl Iterator<Item = &'static Listing> {
    GAMES.into_iter().filter(|game| !game.dialect.names.is_empty())
}

/// The refusal that helps such a line is that of plain dice.
fn opens_with_dice(line: &str) -> bool {
    let sides = line.trim_start_matches(|c: char| c.is_ascii_digit()).strip_prefix('d');
    sides.is_some_and(|sides| sides.starts_with(|c: char| c.is_ascii_digit()))
}
