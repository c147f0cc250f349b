//! Asks the game which of a line's candidates are sound, and says whether one of them is what was meant.
//!
//! There are three outcomes. If one is clearly the likeliest it is answered, and the answer says what it assumed. If
//! several are as likely, or the nearest ones change a word, the line is refused and they are offered. Otherwise it is
//! refused with all of its problems. Every line that is offered has been checked.

use super::candidate::{self, Candidate};
use super::head::Head;
use super::input::Input;
use super::lattice::{self, Evidence, Latitude, is_only_dice, lists_named_in, loose_tokens};
use super::refused::{Fix, RefusedLine};
use super::{Reader, Reading, problems};
use crate::engine::{Listing, Suspects};
use crate::games::GAMES;
use crate::line::{Cause, Refusal, Token, one_line};
use crate::muster::{Choosing, Mustered, can_be_typed, muster};
use crate::query::{Count, Lineup, Query};
use crate::report::number::listed;

pub const MOST_OFFERED: usize = 5;
/// How many candidates of one game are checked.
const MOST_TRIED: usize = 16;
/// With more words changed or dropped than this, a line is too far from what was typed to offer.
const MOST_GUESSES: usize = 3;
/// With so many of a game's words, a line is that game's even if it also has a name in it.
const A_WHOLE_PROFILE: usize = 4;
/// A line of more characters is not searched for slips in every game.
const LONGEST_GUESSED: usize = 200;

#[derive(Clone, Copy, PartialEq)]
pub enum Need {
    Whole,
    /// Half a question will do, as it does for a preset.
    Half,
}

pub enum Verdict {
    Sound(Box<Sound>),
    Unsound(Doubt),
}

/// A candidate that its game has checked.
#[derive(Clone)]
pub struct Sound {
    pub candidate: Candidate,
    checked: Checked,
    alternatives: Vec<Fix>,
}

#[derive(Clone)]
struct Checked {
    /// As it would be offered: canonical, unless that would lose its units or its ranges.
    line: String,
    lack: Option<Refusal>,
    contradiction: Option<Refusal>,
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

impl Sound {
    pub fn fix(&self) -> Fix {
        Fix { line: self.checked.line.clone(), query: self.candidate.query.clone() }
    }
}

#[derive(Clone, Copy)]
pub struct Judge<'a> {
    pub reader: Reader<'a>,
    pub need: Need,
}

impl Judge<'_> {
    pub fn reading(self, input: Input) -> Result<Reading, RefusedLine> {
        let exact = match self.exact(&input) {
            Ok(exact) if !input.lends_to(&exact) => return Ok(exact),
            Err(refusal)
                if matches!(refusal.cause, Cause::OverBudget | Cause::PastLimit) && refusal.remedy.is_none() =>
            {
                return Err(input.refuse(refusal));
            }
            exact => exact,
        };
        let loose = input.loosened().map_err(|refusal| input.refuse(refusal))?;
        let verdict = match self.verdict(&loose) {
            Verdict::Unsound(doubt) => self.as_unit_named_for_a_game(&input).unwrap_or(Verdict::Unsound(doubt)),
            sound => sound,
        };
        match (verdict, exact) {
            (Verdict::Sound(sound), _) => {
                let Sound { candidate: Candidate { query, notes, .. }, checked, alternatives } = *sound;
                match checked.lack {
                    Some(lack) if self.need == Need::Whole => Err(problems::of_query(&input, &query, lack, self)),
                    lack => Ok(Reading { notes, alternatives, lack, ..input.reading(query) }),
                }
            }
            (Verdict::Unsound(_), Ok(exact)) => Ok(exact),
            (Verdict::Unsound(doubt), Err(refusal)) => {
                let explained = self.exact(&Input { explains: true, ..input.clone() }).err();
                Err(problems::all(&input, &loose, explained.unwrap_or(refusal), doubt, self))
            }
        }
    }

    /// An X-Wing Squadron may be a unit of an Armada fleet.
    fn as_unit_named_for_a_game(self, input: &Input) -> Option<Verdict> {
        let headless = input.headless()?;
        lists_named_in(&headless.text.tokens, input.library).next()?;
        Some(self.verdict(&headless))
            .filter(|it| matches!(it, Verdict::Sound(sound) if sound.candidate.query.has_units()))
    }

    /// The line in the manual's language.
    pub fn exact(self, input: &Input) -> Result<Reading, Refusal> {
        let query = lattice::query_of(input)?;
        let lack = match self.mustered(&query).and_then(|it| (it.game.check)(&it.lineup, self.reader.budget)) {
            Err(lack) if self.need == Need::Half && lack.cause == Cause::Incomplete => Some(lack),
            checked => checked.map(|_| None)?,
        };
        let body: String = input.typed.chars().skip(input.body_start).collect();
        let label = query.label.iter().filter(|_| input.target_start.is_some()).map(|label| format!(" # {label}"));
        let body = body.trim_start_matches([' ', ',', ':']).to_owned() + &label.collect::<String>();
        // A preset's bare name is no part of the manual's language.
        let exact = Some(one_line(&(query.dialect.prefix(query.edition) + &body)))
            .filter(|it| it.contains('$') == query.has_presets());
        Ok(Reading {
            lack,
            exact,
            alternatives: Vec::from_iter(self.as_repeats(input, &query)),
            ..input.reading(query)
        })
    }

    /// For Dice Maiden, `6 # 4d6` is six rolls.
    fn as_repeats(self, input: &Input, query: &Query) -> Option<Fix> {
        let ([times], Some(label), None) = (&input.text.tokens[..], &query.label, input.text.game) else { return None };
        let mut rolls = lattice::query_of(&Input::of(label, input.library).ok()?).ok()?;
        rolls.attacks.first_mut()?.repeats.push(Count::of(times)?);
        self.fix(&rolls).ok()
    }

    fn mustered(self, query: &Query) -> Result<Mustered, Refusal> {
        muster(query, &[], Choosing::First, self.reader.budget)
    }

    /// A unit with no weapon for the phase is still the unit that was meant, so that is only a lack.
    fn check(self, query: &Query) -> Result<Checked, Refusal> {
        let mut contradiction = None;
        let canonical = self.mustered(query).and_then(|mustered| {
            contradiction = mustered.lineup.contradiction();
            mustered.canonical(query.label.as_deref(), self.reader.budget)
        });
        let (line, lack) = match canonical {
            Ok(line) if query.ranges.is_empty() && !query.has_units() && can_be_typed(&line) => (line, None),
            Ok(_) => (query.to_string(), None),
            Err(lack)
                if lack.cause == Cause::Unarmed || (self.need == Need::Half && lack.cause == Cause::Incomplete) =>
            {
                (query.to_string(), Some(lack))
            }
            Err(refusal) => return Err(refusal),
        };
        Ok(Checked { line, lack, contradiction })
    }

    /// `query` as a line to offer, if it is sound.
    pub fn fix(self, query: &Query) -> Result<Fix, Refusal> {
        match self.check(query)? {
            Checked { lack: Some(lack), .. } if lack.cause == Cause::Unarmed && self.need == Need::Whole => Err(lack),
            Checked { line, .. } => Ok(Fix { line, query: query.clone() }),
        }
    }

    pub fn verdict(self, input: &Input) -> Verdict {
        let Some(game) = input.text.game else { return self.in_any_game(input) };
        match self.weigh(candidate::in_plain_dice(input, true)) {
            sound @ Verdict::Sound(_) => sound,
            Verdict::Unsound(_) => self.weigh(candidate::in_game(input, game, Latitude::Guesses)),
        }
    }

    /// A list's units come first, if they fit the whole line. Plain dice come next. Then the earliest game that fits
    /// wins, so that a new game changes no answer; but one that fits only by assuming a word comes last.
    fn in_any_game(self, input: &Input) -> Verdict {
        let tokens = loose_tokens(&input.text.tokens);
        let mut tried: Vec<(&Listing, bool, Verdict)> = Vec::new();
        for list in lists_named_in(&tokens, input.library) {
            let game = named_games().find(|game| game.dialect.edition_in(&list.roster.army.game).is_some());
            let Some(game) = game.filter(|game| tried.iter().all(|(known, ..)| known.dialect != game.dialect)) else {
                continue;
            };
            match self.in_unnamed_game(input, game) {
                (_, Verdict::Sound(sound))
                    if sound.candidate.strays.is_empty() && sound.candidate.query.has_units() =>
                {
                    return Verdict::Sound(sound);
                }
                (is_surely_its, verdict) => tried.push((game, is_surely_its, verdict)),
            }
        }
        match self.weigh(candidate::in_plain_dice(input, false)) {
            Verdict::Unsound(doubt) if doubt.fixes.is_empty() && !is_only_dice(&tokens) => {}
            Verdict::Unsound(doubt) => return Verdict::Unsound(Doubt { nearest: None, ..doubt }),
            sound => return sound,
        }
        // A game that knows every word comes before any that has to take some for a name.
        let untried = named_games().filter(|game| tried.iter().all(|(known, ..)| known.dialect != game.dialect));
        let evidence = Evidence::of(input);
        let (fluent, others): (Vec<_>, Vec<_>) = untried.partition(|game| evidence.is_known_to(game));
        for (games, is_needed) in [(fluent, true), (others, false)] {
            let is_plain = |(_, _, verdict): &(_, _, Verdict)| matches!(verdict, Verdict::Sound(it) if it.candidate.strays.is_empty());
            if is_needed || !tried.iter().any(is_plain) {
                for game in games {
                    let (is_surely_its, verdict) = self.in_unnamed_game(input, game);
                    tried.push((game, is_surely_its, verdict));
                }
            }
        }

        let (mut readings, mut doubt) = (Vec::new(), Doubt::default());
        for (game, is_surely_its, verdict) in tried {
            match verdict {
                Verdict::Sound(sound) if is_surely_its => readings.push((game, sound)),
                Verdict::Sound(sound) => doubt.fixes.push(sound.fix()),
                Verdict::Unsound(more) if is_surely_its => {
                    doubt.fixes.extend(more.fixes);
                    doubt.is_ambiguous |= more.is_ambiguous;
                    doubt.contradiction = doubt.contradiction.or(more.contradiction);
                    let is_telling =
                        |it: &Candidate| it.query.has_units() || (it.words > 1 && !opens_with_dice(&tokens));
                    doubt.nearest = doubt.nearest.or(more.nearest.filter(|it| is_telling(it)));
                }
                Verdict::Unsound(_) => {}
            }
        }
        // A game that would pass over a denial or a list's unit must not answer in place of the one that sees it.
        let is_torn = doubt.is_ambiguous && doubt.nearest.as_ref().is_some_and(|it| it.query.has_units());
        if doubt.contradiction.is_some() || is_torn {
            return Verdict::Unsound(doubt);
        }
        if readings.is_empty() {
            return Verdict::Unsound(self.without_a_game(input, doubt));
        }
        readings.sort_by_key(|(game, sound)| {
            (sound.candidate.assumes, GAMES.iter().position(|it| it.dialect == game.dialect))
        });
        let (game, mut first) = readings.remove(0);
        if !readings.is_empty() {
            let others = listed(readings.iter().map(|(game, _)| game.title.to_owned()));
            first.candidate.notes.push(format!("Read as {}; it also fits {others}.", game.title));
            first.alternatives.splice(..0, readings.into_iter().map(|(_, other)| other.fix()));
            first.alternatives.truncate(MOST_OFFERED);
        }
        Verdict::Sound(first)
    }

    /// Also says whether the line is surely that game's, if it is any.
    fn in_unnamed_game(self, input: &Input, game: &'static Listing) -> (bool, Verdict) {
        let mut near = candidate::in_game(input, game, Latitude::Names).peekable();
        let is_surely_its = near.peek().is_some_and(|it| it.strays.is_empty() || it.words >= A_WHOLE_PROFILE);
        (is_surely_its, self.weigh(near))
    }

    /// For a line that no game reads: its game's name may have a slip, or its other words may.
    fn without_a_game(self, input: &Input, doubt: Doubt) -> Doubt {
        let respelled = Head::respelled(&input.text.tokens).and_then(|head| input.clone().with_head(head).ok());
        if let Some(fix) = respelled.and_then(|input| self.fix(&lattice::query_of(&input).ok()?).ok()) {
            return Doubt { fixes: vec![fix], ..Doubt::default() };
        }
        if !doubt.fixes.is_empty() || doubt.nearest.is_some() || input.typed.len() > LONGEST_GUESSED {
            return doubt;
        }
        let guessed = named_games().filter_map(|game| {
            let mut near = candidate::in_game(input, game, Latitude::Guesses).peekable();
            let cost = near.peek().filter(|it| it.words > it.strays.len().max(1))?.cost;
            Some((cost, near))
        });
        match guessed.min_by_key(|(cost, _)| *cost).map(|(_, near)| self.weigh(near)) {
            Some(Verdict::Unsound(guess)) if !guess.fixes.is_empty() => guess,
            _ => doubt,
        }
    }

    /// `candidates` come cheapest first.
    fn weigh(self, candidates: impl IntoIterator<Item = Candidate>) -> Verdict {
        let mut candidates = candidates.into_iter().peekable();
        let Some(nearest) = candidates.peek().cloned() else { return Verdict::Unsound(Doubt::default()) };
        let is_reading = |it: &Candidate| it.cost == nearest.cost && it.guesses == 0;
        let most_guesses = MOST_GUESSES.min(nearest.guesses + 1);
        let mut sound: Vec<Sound> = Vec::new();
        for candidate in candidates.filter(|it| it.guesses <= most_guesses).take(MOST_TRIED) {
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
        let likeliest = self.likeliest(sound.iter().filter(|it| is_reading(&it.candidate)).collect());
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
            Some((mustered.read(Suspects::All, self.reader.budget).ok()?, mustered.lineup))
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

fn named_games() -> impl Iterator<Item = &'static Listing> {
    GAMES.into_iter().filter(|game| !game.dialect.is_plain_dice())
}

/// The refusal that helps such a line is that of plain dice.
fn opens_with_dice(tokens: &[Token]) -> bool {
    let die = &tokens[usize::from(tokens.first().is_some_and(|count| count.number().is_some()))..];
    matches!(die, [d, sides, ..] if d.is("d") && sides.glued && sides.number().is_some())
}
