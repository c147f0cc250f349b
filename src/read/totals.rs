//! Counts that a line leaves open: whether attacks are each model's or all of theirs, and whether its target is one model.

use super::lattice::{Piece, Step};
use crate::engine::Listing;
use crate::games::{datasheet_of, game_of};
use crate::line::{Part, Reach, Source, Word};
use crate::query::{Count, Element, Query};

/// More than one model is likely to have.
const MANY_ATTACKS: i64 = 10;

/// `immortals, 20 shots` is as likely to count the shots of the whole unit as those of each model, as `A20` would.
/// This is the query for the whole unit's, if the line has such a count.
pub fn with_attacks_as_total(query: &Query, typed: &str) -> Option<Query> {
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
pub fn with_models_counted<'a>(steps: &[&'a Step], query: &Query, typed: &str) -> Option<(Query, &'a Step)> {
    let key = steps.iter().position(|step| step.pieces.iter().any(Piece::is_key))?;
    let said = steps[key].pieces.iter().flat_map(Piece::words).find(|word| word.is_key())?;
    // Few weapons roll several dice for their attacks.
    let dice = said.quantity().map(|roll| roll.dice).filter(|&dice| dice > 1);
    let attacks = dice.or(said.amount().filter(|&attacks| attacks >= MANY_ATTACKS))?;
    if !query.dialect.has_units || query.has_units() || steps[key].is_each {
        return None;
    }
    let as_word = game_of(query.dialect).word(Part::Attack, "5 models");
    let is_models = |word: &Word| as_word.as_ref().is_some_and(|it| it.is_like(word));
    let count_in = |piece: &Piece| match piece {
        Piece::Models(count) => Some(count.first),
        Piece::Repeat(count) if dice == Some(count.first) && !typed.contains(&format!("{count}x")) => dice,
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

/// `query` with `1 model`, if its target has a name in the singular, no size, and more wounds than a squad's models do.
pub fn with_one_model(steps: &[&Step], query: &Query, game: &Listing, typed: &str) -> Option<Query> {
    const LARGE: i64 = 8;
    let (sheet, target) = (datasheet_of(game)?, query.target.as_ref()?);
    let is_singular = |piece: &Piece| matches!(piece, Piece::Label(Part::Target, name) if !name.ends_with(['s', 'z']));
    let wounds = target.words().find(|word| word.is_like(&sheet.wounds) && word.amount() >= Some(LARGE))?;
    let is_sized = target.words().any(|word| word.is_like(&sheet.models) || word.reach() == Reach::Divider);
    let one = sheet.models.with_amount(1).given_by(Source::Typed, wounds.span);
    // `a tank` is an idiom for its keyword.
    let is_one_of_a_kind = |word: &Word| !(sheet.keywords_in)(word).is_empty() && !word.span.of(typed).ends_with('s');
    let mut idioms = steps.iter().filter(|step| step.is_idiom && !step.is_unit()).flat_map(|step| &step.pieces);
    let is_named = steps.iter().flat_map(|step| &step.pieces).any(is_singular)
        || idioms.any(|piece| piece.fills() == Some(Part::Target) && piece.words().iter().any(is_one_of_a_kind));
    (is_named && !is_sized).then(|| query.clone().with(Part::Target, [Element::Word(one)]))
}
