//! The lattice of a line as players type it.

use super::everyday::Sign;
use super::footing::Footing;
use super::line::{Line, loose_tokens, with_fight_first};
use super::people::as_told_by_attacker;
use super::search::{Lattice, Path, cheapest_paths};
use super::shared::{Setting, group_brackets};
use super::signposts;
use super::step::{Piece, Step};
use super::strays::Strays;
use super::survey::Survey;
use super::things::is_thing;
use super::units::Units;
use super::wording::evened;
use crate::engine::Listing;
use crate::line::{Kind, Part};
use crate::read::input::Input;

/// How many paths are kept at each token of an ordinary line. A long one keeps fewer, so that it takes little longer.
const BEAM: usize = 32;
const LEAST_BEAM: usize = 4;
const ORDINARY_TOKENS: usize = 60;

/// How much may be made of unknown words.
#[derive(Clone, Copy, PartialEq)]
pub enum Latitude {
    /// They may name a profile.
    Names,
    /// They may also be changed or dropped.
    Guesses,
}

struct Loose<'a> {
    survey: &'a Survey<'a>,
    strays: Strays<'a>,
    brackets: Vec<Option<Piece>>,
    latitude: Latitude,
}

/// The paths through `input` in the words of `game`, the cheapest first.
pub fn paths(input: &Input, game: &'static Listing, latitude: Latitude) -> Vec<Path> {
    let Some(lexicons) = game.tables() else { return Vec::new() };
    let setting = Setting {
        text: &input.text,
        game,
        edition: input.edition_in(game),
        target_start: input.target_start,
        explains: input.explains,
    };
    let mut tokens = evened(loose_tokens(&input.text.game_tokens()));
    if let Some(side_at) = game.side_at {
        tokens = as_told_by_attacker(&tokens, side_at);
    }
    let units = Units::of(input, game, lexicons);
    units.set_codes_apart(&mut tokens);
    tokens = (lexicons[0].loose_shorthand)(&tokens);
    // A `heavy bolter` need not be Heavy.
    for at in 1..tokens.len() {
        if is_thing(&tokens[at]) && tokens[at - 1].is_any(lexicons[0].name_words) {
            tokens[at - 1].kind = Kind::Noun;
        }
    }
    if lexicons[0].fight_word().is_some() {
        tokens = with_fight_first(tokens);
    }
    let typed = Vec::from_iter(input.typed.chars());
    let line = Line::of((lexicons[0].shorthand)(&tokens, setting.edition), &typed);
    let survey = Survey::of(&line, setting, lexicons, &units);
    let brackets = group_brackets(&line.tokens, survey.has_units());
    let loose = Loose { survey: &survey, strays: Strays::of(&survey), brackets, latitude };
    let may_open_with_target = line.last(Sign::AttackedBy).is_some() && !survey.is_fight() && game.side_at.is_none();
    let openings = [Part::Attack].into_iter().chain(may_open_with_target.then_some(Part::Target));
    cheapest_paths(&loose, line.tokens.len(), openings.map(Footing::opening)).unwrap_or_default()
}

impl Lattice for Loose<'_> {
    const KEEPS_ONLY_TIES: bool = false;

    fn beam(&self) -> usize {
        (BEAM * ORDINARY_TOKENS / self.survey.line.tokens.len().max(ORDINARY_TOKENS)).max(LEAST_BEAM)
    }

    fn steps(&self, at: usize, footing: Footing) -> Vec<Step> {
        if let Some(bracket) = self.brackets[at].clone().filter(|_| footing.side == Part::Attack) {
            return vec![Step::bringing(bracket, at + 1, 0)];
        }
        let mut steps = self.survey.steps(at, footing);
        steps.extend(signposts::steps(self.survey, at, footing));
        steps.extend(self.strays.names(at, footing).into_iter().filter(|it| !self.survey.hides_catalogued_unit(it)));
        steps.retain(|step| !self.survey.line.is_cut_badly(at, step.end));
        if self.latitude == Latitude::Guesses {
            steps.extend(self.strays.guesses(at, footing));
        }
        steps.retain(|step| footing.allows(step));
        for step in &mut steps {
            let tokens = &self.survey.line.tokens[at..step.end];
            step.is_added =
                tokens.iter().any(|it| it.is_any(&["+", "plus", "add", "added", "auto", "free", "already"]));
            step.asks_for_chance = (at..step.end).any(|at| self.survey.line.has_at(Sign::Chance, at));
        }
        steps
    }

    fn after(footing: Footing, step: &Step) -> Footing {
        footing.after(step)
    }
}
