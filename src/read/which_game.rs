//! Finds the game of a line that names none, by weighing its candidates in each game that could have it.

use super::candidate::{self, Candidate};
use super::head::Head;
use super::input::Input;
use super::judge::Judge;
use super::lattice::{self, Evidence, Latitude, Taken, lists_named_in, loose_tokens};
use super::weigh::{Doubt, MOST_OFFERED, Sound, Verdict};
use crate::engine::{Listing, Suspects};
use crate::games::GAMES;
use crate::line::{Span, Token};
use crate::report::number::listed;

/// With so many of a game's words, a line is that game's even if it also has a name in it.
const A_WHOLE_PROFILE: usize = 4;
/// The same for the one game that knows the line best.
const A_TELLING_PROFILE: usize = 2;
/// A reading that wastes no more than this beyond another's is as good.
const AS_GOOD: u32 = 5;
/// A line of more characters is not searched for slips in every game.
const LONGEST_GUESSED: usize = 400;

impl Judge<'_> {
    pub fn verdict(self, input: &Input) -> Verdict {
        let Some(game) = input.text.game else { return self.in_any_game(input) };
        match self.weigh(candidate::in_plain_dice(input, true)) {
            sound @ Verdict::Sound(_) => sound,
            Verdict::Unsound(_) => self.weigh(candidate::in_game(input, game, Latitude::Guesses)),
        }
    }

    /// A list's units come first, if they fit the whole line. Plain dice come next, and then the games that know most of
    /// its words.
    fn in_any_game(self, input: &Input) -> Verdict {
        let tokens = loose_tokens(&input.text.tokens);
        let mut tried: Vec<Tried> = Vec::new();
        for list in lists_named_in(&tokens, input.library) {
            let game = named_games().find(|game| game.dialect.edition_in(&list.roster.army.game).is_some());
            let Some(game) = game.filter(|game| tried.iter().all(|it| it.game.dialect != game.dialect)) else {
                continue;
            };
            match self.in_unnamed_game(input, game, A_WHOLE_PROFILE, &[]) {
                Tried { verdict: Verdict::Sound(sound), .. }
                    if sound.candidate.strays.is_empty() && sound.candidate.query.has_units() =>
                {
                    return Verdict::Sound(sound);
                }
                other => tried.push(other),
            }
        }
        let evidence = Evidence::of(input);
        let as_dice = match self.weigh(candidate::in_plain_dice(input, false)) {
            Verdict::Unsound(doubt) if doubt.is_ambiguous || evidence.is_of_plain_dice() => {
                return Verdict::Unsound(Doubt { nearest: doubt.nearest.filter(|it| it.guesses > 0), ..doubt });
            }
            Verdict::Unsound(doubt) => doubt,
            sound => return sound,
        };
        self.try_the_likeliest_games(input, &evidence, &mut tried);

        let (mut readings, mut doubt) = (Vec::new(), Doubt::default());
        for Tried { game, is_surely_its, verdict } in tried {
            match verdict {
                Verdict::Sound(sound) if is_surely_its => readings.push((game, *sound)),
                Verdict::Unsound(more) if is_surely_its => {
                    doubt.fixes.extend(more.fixes);
                    doubt.is_ambiguous |= more.is_ambiguous;
                    doubt.contradiction = doubt.contradiction.or(more.contradiction);
                    let is_telling =
                        |it: &Candidate| it.query.has_units() || (it.words > 1 && !opens_with_dice(&tokens));
                    doubt.nearest = doubt.nearest.or(more.nearest.filter(|it| is_telling(it)));
                }
                // No line is offered in a game of which there is no evidence.
                _ => {}
            }
        }
        // A game that would pass over a denial or a list's unit must not answer in place of the one that sees it.
        let is_torn = doubt.is_ambiguous && doubt.has_units();
        if doubt.contradiction.is_some() || is_torn {
            return Verdict::Unsound(doubt);
        }
        if readings.is_empty() && doubt.nearest.is_none() && !as_dice.fixes.is_empty() {
            return Verdict::Unsound(as_dice);
        }
        if readings.is_empty() {
            return Verdict::Unsound(self.without_a_game(input, &evidence, doubt));
        }
        Verdict::Sound(Box::new(self.best_of(input, readings)))
    }

    /// Tries those that know most of the line's words, and then the next, until one reads it. A word that a likelier game
    /// knows is never taken for a name.
    fn try_the_likeliest_games(self, input: &Input, evidence: &Evidence, tried: &mut Vec<Tried>) {
        let ranked = ranked_games(evidence);
        let best = &ranked[0].1;
        for (place, alike) in ranked.chunk_by(|a, b| a.1.len() == b.1.len()).take(2).enumerate() {
            if place > 0 && tried.iter().any(|it| it.is_surely_its && matches!(it.verdict, Verdict::Sound(_))) {
                return;
            }
            let enough = if place == 0 && alike.len() == 1 { A_TELLING_PROFILE } else { A_WHOLE_PROFILE };
            for (game, strange) in alike {
                if tried.iter().all(|it| it.game.dialect != game.dialect) {
                    let terms: Vec<Span> =
                        strange.iter().filter(|it| place > 0 && !best.contains(it)).copied().collect();
                    tried.push(self.in_unnamed_game(input, game, enough, &terms));
                }
            }
        }
    }

    /// A reading with names in it needs `enough` of the game's words, and none of the names may be among `terms`.
    fn in_unnamed_game(self, input: &Input, game: &'static Listing, enough: usize, terms: &[Span]) -> Tried {
        let mut near = candidate::in_game(input, game, Latitude::Names).peekable();
        let is_surely_its = near.peek().is_some_and(|it| {
            let takes_a_term = it.strays.iter().any(|name| terms.iter().any(|term| term.overlaps(name.span)));
            it.strays.is_empty() || (it.words >= enough && !takes_a_term)
        });
        Tried { game, is_surely_its, verdict: self.weigh(near) }
    }

    /// The reading that assumes, wastes and leaves idle the least. Ties go to the game of the asker's lists, then to the
    /// server's, and then to the earliest, so that a new game changes no answer.
    fn best_of(self, input: &Input, mut readings: Vec<(&'static Listing, Sound)>) -> Sound {
        // Games may have the same roll of plain dice.
        readings.dedup_by(|(_, later), (_, earlier)| later.checked.line == earlier.checked.line);
        if readings.len() == 1 {
            return readings.remove(0).1;
        }
        let least_waste = readings.iter().map(|(_, it)| it.candidate.waste).min().unwrap_or(0);
        readings.sort_by_cached_key(|(game, Sound { candidate, .. })| {
            let read = self.mustered(&candidate.query).and_then(|it| it.read(Suspects::All, self.budget));
            let names = candidate.strays.iter().filter(|stray| stray.taken == Taken::AsName).count();
            let mut own_lists = input.library.lists().iter().filter(|list| list.is_own);
            (
                (names, candidate.assumes, candidate.waste > least_waste + AS_GOOD),
                read.map_or(0, |read| read.idle_words.len()) > 1,
                !own_lists.any(|list| game.dialect.edition_in(&list.roster.army.game).is_some()),
                !input.library.is_usual_game(&game.dialect),
                GAMES.iter().position(|it| it.dialect == game.dialect),
            )
        });
        let (game, mut first) = readings.remove(0);
        let others = listed(readings.iter().map(|(game, _)| game.title.to_owned()));
        first.candidate.notes.push(format!("Read as {}; it also fits {others}.", game.title));
        first.alternatives.splice(..0, readings.into_iter().map(|(_, other)| other.fix()));
        first.alternatives.truncate(MOST_OFFERED);
        first
    }

    /// For a line that no game reads: its game's name may have a slip, or its other words may.
    fn without_a_game(self, input: &Input, evidence: &Evidence, doubt: Doubt) -> Doubt {
        let respelled = Head::respelled(&input.text.tokens).and_then(|(head, _)| input.clone().with_head(head).ok());
        if let Some(fix) = respelled.and_then(|input| self.fix(&lattice::query_of(&input).ok()?).ok()) {
            return Doubt { fixes: vec![fix], ..Doubt::default() };
        }
        if !doubt.fixes.is_empty() || doubt.nearest.is_some() || input.typed.len() > LONGEST_GUESSED {
            return doubt;
        }
        let ranked = ranked_games(evidence);
        let likeliest = ranked.iter().take_while(|(_, strange)| strange.len() == ranked[0].1.len());
        let guessed = likeliest.filter_map(|&(game, _)| {
            let mut near = candidate::in_game(input, game, Latitude::Guesses).peekable();
            // One roll out of a game, such as a charge, is a single word of it.
            let is_whole =
                |it: &Candidate| it.query.has_units() || (it.query.dialect.is_plain_dice() && it.strays.len() == 1);
            let cost = near.peek().filter(|it| it.words > it.strays.len().max(1) || is_whole(it))?.cost;
            Some((cost, near))
        });
        match guessed.min_by_key(|(cost, _)| *cost).map(|(_, near)| self.weigh(near)) {
            Some(Verdict::Unsound(guess)) if !opens_with_dice(&input.text.tokens) || !guess.fixes.is_empty() => guess,
            _ => doubt,
        }
    }
}

/// What one game makes of a line.
struct Tried {
    game: &'static Listing,
    /// Whether the line is surely that game's, if it is any.
    is_surely_its: bool,
    verdict: Verdict,
}

/// Each game with the words that it does not know, those with the fewest first.
fn ranked_games(evidence: &Evidence) -> Vec<(&'static Listing, Vec<Span>)> {
    let mut ranked: Vec<_> = named_games().map(|game| (game, evidence.strange_to(game))).collect();
    ranked.sort_by_key(|(_, strange)| strange.len());
    ranked
}

fn named_games() -> impl Iterator<Item = &'static Listing> {
    GAMES.into_iter().filter(|game| !game.dialect.is_plain_dice())
}

/// The refusal that helps such a line is that of plain dice.
fn opens_with_dice(tokens: &[Token]) -> bool {
    let die = &tokens[usize::from(tokens.first().is_some_and(|count| count.number().is_some()))..];
    matches!(die, [d, sides, ..] if d.is("d") && sides.glued && sides.number().is_some())
}
