//! Finds the game of a line that names none, by weighing its candidates in each game that could have it.

use super::candidate::{self, Candidate};
use super::head::Head;
use super::input::Input;
use super::judge::Judge;
use super::lattice::{self, Evidence, Latitude, is_only_dice, lists_named_in, loose_tokens};
use super::weigh::{Doubt, MOST_OFFERED, Verdict};
use crate::engine::Listing;
use crate::games::GAMES;
use crate::line::Token;
use crate::report::number::listed;

/// With so many of a game's words, a line is that game's even if it also has a name in it.
const A_WHOLE_PROFILE: usize = 4;
/// A line of more characters is not searched for slips in every game.
const LONGEST_GUESSED: usize = 200;

impl Judge<'_> {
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
        let is_torn = doubt.is_ambiguous && doubt.has_units();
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
            let cost = near.peek().filter(|it| it.words > it.strays.len().max(1) || it.query.has_units())?.cost;
            Some((cost, near))
        });
        match guessed.min_by_key(|(cost, _)| *cost).map(|(_, near)| self.weigh(near)) {
            Some(Verdict::Unsound(guess)) if !guess.fixes.is_empty() || guess.has_units() => guess,
            _ => doubt,
        }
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
