//! One way to take a line as players type it: a query, and how far it is from what was typed.

use super::arrange::arrange;
use super::asked::{has_one_question, of_the_right_side, unanswered};
use super::input::{Input, Text};
use super::lattice::{self, Latitude, Piece, Step, Stray, Taken, loose_tokens};
use super::restated::said_once;
use super::side_roll;
use crate::engine::Listing;
use crate::games::{GAMES, game_of, plain_dice_readings};
use crate::line::{Part, Reach, Source, Span, Token, Word, label_of};
use crate::query::{Count, Element, Query, Section};

/// With its number of attacks and so many more stats, a profile is typed in full, and a unit's name is only its label.
const OTHER_STATS: usize = 3;
/// More than one model is likely to have.
const MANY_ATTACKS: i64 = 10;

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
        let counted = game.tables().and_then(|lexicons| said_once(&steps, lexicons));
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
    if !has_one_question(steps) || (!game.dialect.has_units && lists_names_in_one_attack(steps)) {
        return Vec::new();
    }
    let repeats_a_stat = game.rearrange.is_none() && repeats_a_number(steps);
    if !meets_conditions(steps) || repeats_a_stat || has_two_pilots(steps) || restates_later_attack(steps) {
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
    // Words that follow `vs` cannot all be the attack's.
    let mut after_versus =
        steps.iter().skip_while(|step| step.goes_to != Some(Part::Target)).flat_map(|step| &step.pieces);
    let is_misplaced = after_versus.any(|piece| piece.fills() == Some(Part::Attack));
    let query =
        query.filter(|query| !is_misplaced || query.target.as_ref().is_none_or(|target| !target.elements.is_empty()));
    let Some(mut query) =
        query.filter(|query| !has_stray_attack(query, game) && !counts_twice(query) && !has_unit_as_label(query))
    else {
        return Vec::new();
    };
    if has_name_beside_unit(steps, &query) {
        return Vec::new();
    }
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

/// In `10 plague marines`, the unknown word makes it another unit than the stock one, unless its stats are typed.
fn has_name_beside_unit(steps: &[&Step], query: &Query) -> bool {
    let is_name = |step: &Step| step.pieces.iter().any(|piece| matches!(piece, Piece::Label(..)));
    let has_typed_key = |part: Part| {
        let mut words = query.sections().filter(|(own, _)| *own == part).flat_map(|(_, section)| section.words());
        words.any(|word| {
            word.has_numbers()
                && word.source == Source::Typed
                && (word.is_key() || part == Part::Target && word.to_string().ends_with('+'))
        })
    };
    steps.windows(2).any(|pair| {
        let unit = pair.iter().find(|step| step.is_unit()).and_then(|step| step.pieces.iter().find_map(Piece::fills));
        pair.iter().any(|step| is_name(step)) && unit.is_some_and(|part| !has_typed_key(part))
    })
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

/// `immortals, 20 shots` is as likely to count the shots of the whole unit as those of each model, as `A20` would.
/// This is the query for the whole unit's, if the line has such a count.
fn with_attacks_as_total(query: &Query, typed: &str) -> Option<Query> {
    let says_each =
        typed.to_lowercase().split(|c: char| !c.is_alphabetic()).any(|it| ["each", "apiece", "per"].contains(&it));
    if says_each || !query.has_units() || !query.dialect.has_units {
        return None;
    }
    let (mut total, mut has_count) = (query.clone(), false);
    for section in total.attacks.iter_mut().map(|attack| &mut attack.section) {
        let Some(unit) = section.unit() else { continue };
        let models = unit.size.as_ref().map_or(unit.unit.unit.models.into(), |size| size.first);
        let is_count = |word: &Word| word.is_key() && word.span.of(typed).starts_with(|c: char| c.is_ascii_digit());
        let Some(Element::Word(word)) = section.elements.iter_mut().find(|it| it.word().is_some_and(is_count)) else {
            continue;
        };
        let Some(attacks) = word.amount().filter(|&attacks| models > 1 && attacks >= models) else { continue };
        has_count = true;
        if attacks % models == 0 {
            *word = word.renumbered(attacks, attacks / models)?;
        } else {
            section.unit_mut()?.size = Some(Count::fixed(1));
        }
    }
    has_count.then_some(total)
}

/// The query in which `10 guys, 20 shots` is 20 shots in all, and the step over the models, if the line has such a count.
fn with_models_counted<'a>(steps: &[&'a Step], query: &Query, typed: &str) -> Option<(Query, &'a Step)> {
    let key = steps.iter().position(|step| step.pieces.iter().any(Piece::is_key))?;
    let attacks = steps[key].pieces.iter().flat_map(Piece::words).find(|word| word.is_key())?.amount()?;
    if !query.dialect.has_units || query.has_units() || steps[key].is_each || attacks < MANY_ATTACKS {
        return None;
    }
    let as_word = game_of(query.dialect).word(Part::Attack, "5 models");
    let is_models = |word: &Word| as_word.as_ref().is_some_and(|it| it.is_like(word));
    let count_in = |piece: &Piece| match piece {
        Piece::Models(count) => Some(count.first),
        _ => piece.words().iter().find(|word| is_models(word))?.amount(),
    };
    // The manual's `5 models` always has the attacks of each after it.
    let says_models = typed.to_lowercase().contains("model");
    let mut loose = steps[..key].iter().filter(|step| step.is_idiom || !says_models);
    let (step, models) = loose.find_map(|step| Some((*step, step.pieces.iter().find_map(count_in)?)))?;
    let mut total = query.clone();
    let first = total.attacks.first_mut()?;
    if !(2..=attacks).contains(&models) || first.repeats.len() > 1 {
        return None;
    }
    first.repeats.clear();
    first.section.elements.retain(|element| !element.word().is_some_and(is_models));
    Some((total, step))
}

/// Leaves out each word of a stock unit that has a typed one of its kind beside it, or with `is_label` all of that
/// unit's words. Says how many such words there were.
fn with_stock_words_settled(query: &mut Query, is_label: bool) -> usize {
    let is_stock = |element: &Element| element.word().is_some_and(|word| word.source == Source::Unit);
    let is_divider = |element: &Element| element.word().is_some_and(|word| word.reach() == Reach::Divider);
    let mut overridden = 0;
    for section in query.attacks.iter_mut().map(|attack| &mut attack.section).chain(&mut query.target) {
        let mut settled = Vec::new();
        for profile in section.elements.split_inclusive(is_divider) {
            let (stock, typed): (Vec<&Element>, Vec<&Element>) = profile.iter().partition(|element| is_stock(element));
            let is_typed = |own: &Word| typed.iter().filter_map(|it| it.word()).any(|word| word.is_like(own));
            let kept: Vec<&Element> = stock.iter().copied().filter(|it| !it.word().is_some_and(is_typed)).collect();
            let loses_any = kept.len() < stock.len();
            overridden += stock.len() - kept.len();
            settled.extend(kept.into_iter().filter(|_| !(is_label && loses_any)).chain(typed).cloned());
        }
        section.elements = settled;
    }
    overridden
}

/// Whether the attack says what it needs to wound, and so has no use for a target's Toughness.
fn has_rolls_typed(query: &Query) -> bool {
    let wound = game_of(query.dialect).word(Part::Attack, "wound 4+");
    wound.is_some_and(|wound| query.attacks.iter().flat_map(|it| it.section.words()).any(|word| word.is_like(&wound)))
}

fn meets_conditions(steps: &[&Step]) -> bool {
    steps.iter().enumerate().all(|(place, step)| {
        step.pieces.iter().all(|piece| {
            let Piece::Condition(condition) = piece else { return true };
            // A number of attacks that is assumed is about its own weapon alone.
            let is_own = step.assumes && step.pieces.iter().any(Piece::is_key);
            let goes_on = |other: &&&Step| !is_own || !other.pieces.iter().any(Piece::is_joint);
            let around =
                steps[..place].iter().rev().take_while(goes_on).chain(steps[place + 1..].iter().take_while(goes_on));
            let mut others = around.flat_map(|step| &step.pieces);
            condition.is_wanted == others.any(|other| condition.is_about(other))
        })
    })
}

/// A stat may be said twice in the manual's language, but the bare numbers of `3+ 3+` are two stats.
fn repeats_a_number(steps: &[&Step]) -> bool {
    let stats = |step: &Step| {
        Vec::from_iter(step.pieces.iter().filter_map(|piece| match piece {
            Piece::Element(_, Element::Word(word)) if word.has_numbers() => Some(word.clone()),
            _ => None,
        }))
    };
    let mut pairs = steps.windows(2).filter(|pair| pair.iter().all(|step| step.is_idiom));
    pairs.any(|pair| stats(pair[0]).iter().any(|word| stats(pair[1]).contains(word)))
}

/// A pilot may stand beside the name of its ship, but two are never one unit.
fn has_two_pilots(steps: &[&Step]) -> bool {
    let mut has_pilot = [false; 3];
    for piece in steps.iter().flat_map(|step| &step.pieces) {
        match piece {
            Piece::Stock(part, unit, _) if unit.name != unit.handle && has_pilot[*part as usize] => return true,
            Piece::Stock(part, unit, _) => has_pilot[*part as usize] |= unit.name != unit.handle,
            Piece::NextAttack(_) => has_pilot[Part::Attack as usize] = false,
            _ if matches!(piece, Piece::Joint(..)) || piece.is_divider() => has_pilot = [false; 3],
            _ => {}
        }
    }
    false
}

/// `luke and wedge` make an attack each, though one ship may have both their abilities.
fn lists_names_in_one_attack(steps: &[&Step]) -> bool {
    let (mut has_name, mut follows_name, mut is_listed) = (false, false, false);
    // Beside typed dice, a comma only parts abilities.
    let mut has_dice = false;
    for step in steps {
        let is_name = step.is_name_in(Part::Attack);
        if is_name && has_name && is_listed {
            return true;
        }
        has_name = is_name || (has_name && !step.pieces.iter().any(Piece::is_joint));
        if step.pieces.is_empty() {
            is_listed |= step.is_listing || (step.is_stop && follows_name && !has_dice);
        } else {
            (follows_name, is_listed) = (is_name, false);
            has_dice |= !is_name && step.pieces.iter().any(Piece::is_key);
        }
    }
    false
}

/// In `double arc front then side`, the `then` only says again what the idiom does.
fn restates_later_attack(steps: &[&Step]) -> bool {
    let pieces = || steps.iter().flat_map(|step| &step.pieces);
    let mut typed_later = pieces().skip_while(|piece| !matches!(piece, Piece::NextAttack(_))).peekable();
    pieces().any(|piece| matches!(piece, Piece::LaterAttack(..)))
        && typed_later.peek().is_some()
        && !typed_later.any(|piece| piece.is_key() && piece.fills() == Some(Part::Attack))
}

/// In `… vs mc80 front then side`, the `then` is about the target, and no attack.
fn has_stray_attack(query: &Query, game: &Listing) -> bool {
    let is_whole = |section: &Section| section.elements.iter().any(|it| it.word().is_none_or(Word::is_key));
    if query.attacks.len() > 1 && query.attacks.iter().any(|attack| attack.section.elements.is_empty()) {
        return true;
    }
    let Some(target) = query.target.as_ref().filter(|target| !target.span.is_empty()) else { return false };
    let is_late = |section: &Section| {
        query.attacks[0].section.span.start < target.span.start && target.span.start < section.span.start
    };
    game.tables().is_some_and(|lexicons| lexicons[Part::Attack as usize].has_key_words())
        && query.attacks.iter().skip(1).any(|attack| is_late(&attack.section) && !is_whole(&attack.section))
}

/// `3 red focus and 3 red lock` is no one attack, though a stat may be said twice.
fn counts_twice(query: &Query) -> bool {
    query.attacks.iter().any(|attack| {
        let words: Vec<&Word> = attack.section.words().collect();
        let is_count = |word: &Word| word.is_key() && word.has_numbers() && word.source == Source::Typed;
        (2..words.len()).any(|at| is_count(words[at]) && words[..at - 1].contains(&words[at]))
    })
}

fn has_unit_as_label(query: &Query) -> bool {
    query.attacks.iter().map(|attack| &attack.section).any(|section| {
        let stats = section.words().filter(|word| word.has_numbers() && !word.is_signed()).count();
        section.unit().is_some() && query.dialect.has_units && section.words().any(Word::is_key) && stats > OTHER_STATS
    })
}
