//! One way to take a line as players type it: a query, and how far it is from what was typed.

use super::arrange::arrange;
use super::asked::{has_one_question, of_the_right_side, unanswered};
use super::input::{Input, Text};
use super::lattice::{self, Latitude, Piece, Step, Stray, Taken, loose_tokens};
use super::plausible::{is_plausible_path, is_plausible_query};
use super::restated::said_once;
use super::side_roll;
use super::stock::{has_rolls_typed, with_stock_words_settled};
use super::totals::{with_attacks_as_total, with_models_counted, with_one_model};
use crate::engine::Listing;
use crate::games::{GAMES, plain_dice_readings};
use crate::line::{Part, Source, Span, Token, Word, label_of};
use crate::query::{Element, Query, Section};

#[derive(Debug, Clone)]
pub struct Candidate {
    pub query: Query,
    /// Only the cheapest candidates are readings of the line. The others are near it.
    pub cost: u32,
    /// The part of that which is not for a word: what it passes over, and what it moves to the other side.
    pub waste: u32,
    /// How many of the game's words it finds, and how many idioms. A game's own word wins over an idiom.
    pub words: usize,
    pub idioms: u32,
    /// How many units that its names fit come before those that it takes.
    pub rank: u32,
    /// Whether it takes a meaning other than the likeliest.
    pub is_unlikely: bool,
    pub assumes: bool,
    /// Whether its attacks, and its target, have a label or a stock unit.
    pub has_name: [bool; 2],
    /// Whether it lacks a word that could matter, and so only shows what is wrong with the line.
    pub has_gap: bool,
    /// How many words it changes or drops. With any, it may only be offered.
    pub guesses: usize,
    /// Where it takes one meaning among equals.
    pub ambiguous: Vec<Span>,
    /// Where it takes a meaning that the manual's language leaves open.
    pub picked: Vec<Span>,
    pub notes: Vec<String>,
    pub strays: Vec<Stray>,
}

impl Candidate {
    fn along(steps: &[&Step], query: Query) -> Self {
        let words = |piece: &Piece| match piece {
            Piece::Stock(part, unit, _) => unit.words_for(*part).map_or(0, <[Word]>::len),
            other => usize::from(other.fills().is_some() || matches!(other, Piece::Stem)),
        };
        let names = |piece: &Piece, part| matches!(piece, Piece::Label(own, _) | Piece::Stock(own, ..) if *own == part);
        let question = unanswered(steps);
        let strays: Vec<Stray> = steps.iter().filter_map(|step| step.stray.clone()).chain(question).collect();
        let has_stem = steps.iter().flat_map(|step| &step.pieces).any(|piece| matches!(piece, Piece::Stem));
        Self {
            query,
            cost: steps.iter().map(|step| step.cost).sum(),
            waste: steps.iter().map(|step| step.waste()).sum(),
            words: steps.iter().flat_map(|step| &step.pieces).map(words).sum(),
            idioms: steps.iter().map(|step| u32::from(step.is_idiom)).sum(),
            rank: steps.iter().map(|step| step.rank).sum(),
            is_unlikely: steps.iter().any(|step| step.is_unlikely),
            assumes: steps.iter().any(|step| step.assumes),
            has_name: [Part::Attack, Part::Target]
                .map(|part| steps.iter().flat_map(|step| &step.pieces).any(|it| names(it, part))),
            has_gap: has_stem || strays.iter().any(|it| matches!(it.taken, Taken::Unread | Taken::AsQuestion)),
            guesses: strays.iter().filter(|stray| stray.taken != Taken::AsName).count(),
            ambiguous: steps.iter().filter_map(|step| step.ambiguous).collect(),
            picked: steps.iter().filter_map(|step| step.picked).collect(),
            notes: steps.iter().filter_map(|step| step.note.clone()).collect(),
            strays,
        }
    }
}

/// The candidates for `input` in the words of `game`, the cheapest first. Each is made when it is asked for.
pub fn in_game(input: &Input, game: &'static Listing, latitude: Latitude) -> impl Iterator<Item = Candidate> {
    let mut seen = Vec::new();
    lattice::paths(input, game, latitude).into_iter().flat_map(move |path| {
        let steps: Vec<&Step> = path.steps().into_iter().map(|(_, step)| step).collect();
        let counted = said_once(&steps, game);
        let steps = counted.as_ref().map_or(steps, |steps| steps.iter().collect());
        let turned = game.tables().and_then(|lexicons| of_the_right_side(&steps, lexicons));
        let steps = turned.as_ref().map_or(steps, |steps| steps.iter().collect());
        let found = if seen.contains(&path.pieces) { Vec::new() } else { along(&steps, input, game) };
        seen.extend((!found.is_empty()).then_some(path.pieces));
        found
    })
}

/// Those in the notation of other dice bots. `follows_game` says that only the dice themselves may be there.
pub fn in_plain_dice(input: &Input, follows_game: bool) -> Vec<Candidate> {
    if input.text.presets.iter().any(|preset| preset.game.is_some()) {
        return Vec::new();
    }
    let readings = plain_dice_readings(loose_tokens(&input.text.tokens), &input.typed, follows_game).into_iter();
    let is_a_games =
        |word: &Token| GAMES.iter().filter_map(|game| game.tables()).flatten().any(|lexicon| lexicon.knows(&word.text));
    let candidates = readings.filter(|reading| !reading.unvouched.iter().any(is_a_games)).filter_map(|reading| {
        let left_out =
            |word: &Token| Stray { typed: word.text.clone(), span: word.span, taken: Taken::Out { opens_side: false } };
        let strays: Vec<Stray> = reading.ignored.iter().map(left_out).collect();
        let (label, presets) = (input.text.label.clone().or(reading.label), input.text.presets.clone());
        let text = Text { tokens: reading.tokens, label, presets, ..Text::default() };
        let query = lattice::query_of(&Input { text, ..input.clone() }).ok()?;
        let (is_unlikely, notes, guesses) = (reading.is_unlikely, reading.notes, strays.len());
        Some(Candidate { is_unlikely, notes, guesses, strays, ..Candidate::along(&[], query) })
    });
    candidates.collect()
}

/// There is none if the steps make no line, and a second, unlikely one if a stock unit's name may be only a label.
fn along(steps: &[&Step], input: &Input, game: &'static Listing) -> Vec<Candidate> {
    let pieces = || steps.iter().flat_map(|step| &step.pieces);
    if !has_one_question(steps) || !is_plausible_path(steps, game) {
        return Vec::new();
    }
    let mut query = match pieces().any(|piece| matches!(piece, Piece::Dice(_))) {
        true => side_roll::query(pieces(), &input.typed),
        false => arrange(steps, Query::empty(&game.dialect, input.edition_in(game))).ok(),
    };
    let assumed = match (&mut query, game.rearrange) {
        (Some(query), Some(rearrange)) if !query.dialect.is_plain_dice() => {
            query.ranges.clone_from(&input.ranges);
            rearrange(query)
        }
        _ => Vec::new(),
    };
    let Some(mut query) = query.filter(|query| is_plausible_query(query, steps, game)) else { return Vec::new() };
    query.label = input.text.label.clone().or_else(|| label_from(steps));
    query.ranges.clone_from(&input.ranges);
    let list_edition = query.units().next().and_then(|it| game.dialect.edition_in(&it.unit.list.roster.army.game));
    query.edition = input.text.edition.or(list_edition).unwrap_or(query.edition);
    if let Some(goal) = &mut query.goal {
        let said = std::mem::take(&mut goal.elements);
        let is_new =
            |at: &usize| said[*at].word().is_none_or(|word| said[..*at].iter().all(|it| it.word() != Some(word)));
        goal.elements = (0..said.len()).filter(is_new).map(|at| said[at].clone()).collect();
    }

    type_out_dice_presets(&mut query);

    if let Some(total) = with_attacks_as_total(&query, &input.typed) {
        return [total, query].map(|query| Candidate::along(steps, query)).into();
    }
    if let Some((total, models)) = with_models_counted(steps, &query, &input.typed) {
        let mut likely = Candidate::along(steps, total);
        likely.notes.retain(|note| !models.assumes || Some(note) != models.note.as_ref());
        return vec![likely, Candidate { is_unlikely: true, ..Candidate::along(steps, query) }];
    }
    if let Some(one) = with_one_model(steps, &query, game, &input.typed) {
        return vec![Candidate::along(steps, one), Candidate { is_unlikely: true, ..Candidate::along(steps, query) }];
    }
    let mut as_label = pieces().any(|piece| matches!(piece, Piece::Stock(..))).then(|| query.clone());
    let overridden = with_stock_words_settled(&mut query, false);
    as_label.take_if(|label| overridden == 0 || with_stock_words_settled(label, true) == 0);
    // Beside a profile that is typed in full, or a roll to wound, a stock unit's name is only a label.
    let has_typed_dice =
        || query.target.iter().flat_map(Section::words).any(|it| it.is_key() && it.source == Source::Typed);
    let is_typed_out =
        (overridden > 1 && (game.dialect.has_units || has_typed_dice())) || (overridden > 0 && has_rolls_typed(&query));
    if let Some(label) = as_label.as_mut().filter(|_| is_typed_out) {
        std::mem::swap(label, &mut query);
        let notes = steps.iter().filter(|step| !step.is_unit()).filter_map(|step| step.note.clone()).collect();
        let likely = Candidate { notes, ..Candidate::along(steps, query) };
        return vec![likely, Candidate { is_unlikely: true, ..Candidate::along(steps, label.clone()) }];
    }
    let mut likely = Candidate::along(steps, query);
    likely.notes.extend(assumed);
    let unlikely = as_label.map(|query| Candidate { query, is_unlikely: true, ..likely.clone() });
    [likely].into_iter().chain(unlikely).collect()
}

/// The first name on each side.
fn label_from(steps: &[&Step]) -> Option<String> {
    let first = |side: Part| {
        steps.iter().flat_map(|step| &step.pieces).find_map(|piece| match piece {
            Piece::Label(part, name) if *part == side => Some(name.as_str()),
            _ => None,
        })
    };
    let mut names: Vec<&str> = [Part::Attack, Part::Target].into_iter().filter_map(first).collect();
    names.dedup();
    label_of(&names.join(" vs "))
}

/// The tokens of a preset of plain dice stand in a game's line as if typed, which is how the query prints them.
fn type_out_dice_presets(query: &mut Query) {
    for section in query.attacks.iter_mut().map(|attack| &mut attack.section).chain(&mut query.target) {
        for element in &mut section.elements {
            if let Element::Word(word @ Word { source: Source::Preset(_), .. }) = element {
                word.source = Source::Typed;
            }
        }
    }
}
