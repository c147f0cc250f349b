//! Paths that cover a line, but in a way that no player means.

use super::lattice::{Piece, Step};
use crate::engine::Listing;
use crate::line::{Part, Source, Word};
use crate::query::{Element, Query, Section};

/// With its number of attacks and so many more stats, a profile is typed in full, and a unit's name is only its label.
const OTHER_STATS: usize = 3;

pub fn is_plausible_path(steps: &[&Step], game: &Listing) -> bool {
    let lists_names = !game.dialect.has_units && lists_names_in_one_attack(steps);
    let repeats_a_stat = game.rearrange.is_none() && repeats_a_number(steps);
    let has_odd_faces = !game.dialect.has_units && mixes_faces_with_dice(steps);
    meets_conditions(steps)
        && !(has_odd_faces || lists_names || repeats_a_stat || has_two_pilots(steps) || restates_later_attack(steps))
}

/// `query` is what `steps` come to.
pub fn is_plausible_query(query: &Query, steps: &[&Step], game: &Listing) -> bool {
    !(leaves_target_empty(steps, query)
        || has_stray_attack(query, game)
        || counts_twice(query)
        || takes_goal_for_denial(steps, query)
        || query.attacks.iter().any(|attack| attack.repeats.len() > 1 && !query.dialect.has_units)
        || has_unit_as_label(query)
        || has_name_beside_unit(steps, query))
}

/// Dice that have been rolled seldom stand beside others that have not, unless they are added to them. So the hits of
/// `how likely are 3 hits with 3 red dice` and of `2 dice hit my ace` are no faces. Those of `1 die, 2 hit vs …` stand
/// where the manual has them.
fn mixes_faces_with_dice(steps: &[&Step]) -> bool {
    let mut attacks = steps.split(|step| step.pieces.iter().any(Piece::is_joint));
    attacks.any(|steps| has_odd_face(steps, Part::Attack) || has_odd_face(steps, Part::Target))
}

/// The same for one `side` of one attack.
fn has_odd_face(steps: &[&Step], side: Part) -> bool {
    let words = |at: usize| steps[at].pieces.iter().flat_map(Piece::words);
    let is_face = |at: usize| words(at).any(Word::is_face) || (steps[at].assumes && steps[at].may_be_goal);
    let is_dice = |word: &Word| word.is_key() && word.has_numbers() && !word.is_name();
    let is_added = |at: usize| steps[at].is_added || (at > 0 && steps[at - 1].is_added);
    let own =
        || (0..steps.len()).filter(|&at| !is_added(at) && steps[at].pieces.iter().any(|it| it.fills() == Some(side)));
    let Some(dice) = own().find(|&at| !is_face(at) && words(at).any(is_dice)) else { return false };
    let is_in_place = |at: usize| {
        dice < at
            && steps[dice..at].iter().any(|step| step.is_stop)
            && words(at).any(Word::has_numbers)
            && steps[at..].iter().any(|step| step.goes_to == Some(Part::Target) && step.pieces.is_empty())
    };
    own().any(|at| is_face(at) && !is_in_place(at))
}

/// In `the chance that 2 dice show no evades`, nobody is said to lack a token.
fn takes_goal_for_denial(steps: &[&Step], query: &Query) -> bool {
    let last = steps.iter().rfind(|step| !step.pieces.is_empty());
    let is_denial = |step: &&Step| step.may_be_goal && step.brings_nothing();
    query.goal.is_none() && steps.iter().any(|step| step.asks_for_chance) && last.is_some_and(is_denial)
}

/// Words that follow `vs` cannot all be the attack's.
fn leaves_target_empty(steps: &[&Step], query: &Query) -> bool {
    let after_versus = steps.iter().skip_while(|step| step.goes_to != Some(Part::Target));
    let is_misplaced = after_versus.flat_map(|step| &step.pieces).any(|piece| piece.fills() == Some(Part::Attack));
    is_misplaced && query.target.as_ref().is_some_and(|target| target.elements.is_empty())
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
    // So does an `and` in `3 dice with wedge and howlrunner`.
    let opens_with_dice = steps.iter().find(|step| step.pieces.iter().any(Piece::is_key)).is_some_and(|first| {
        !first.is_name_in(Part::Attack) && first.pieces.iter().any(|piece| piece.fills() == Some(Part::Attack))
    });
    for step in steps {
        let is_name = step.is_name_in(Part::Attack);
        if is_name && has_name && is_listed {
            return true;
        }
        has_name = is_name || (has_name && !step.pieces.iter().any(Piece::is_joint));
        if step.pieces.is_empty() {
            is_listed |= (step.is_listing && !opens_with_dice) || (step.is_stop && follows_name && !has_dice);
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
