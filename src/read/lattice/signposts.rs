//! The steps between a game's words: filler, separators, and what leads from one part of a line to another.

use super::everyday::Sign;
use super::footing::Footing;
use super::people;
use super::remarks::{likewise, question_at, size_of_ability, unlike};
use super::step::{FILLER_WORD, MOVED, Piece, Restating, SIGNPOST, SLIGHT, Step, WORD};
use super::survey::Survey;
use crate::games::datasheet_of;
use crate::line::{Kind, Part, Source, Token, Word};
use crate::muster::shooting_word;

/// The steps over such words that start at `at`.
pub fn steps(survey: &Survey, at: usize, footing: Footing) -> Vec<Step> {
    let (line, token) = (survey.line, &survey.line.tokens[at]);
    let mut steps = Vec::new();
    for &(sign, end) in line.signs(at) {
        match sign {
            Sign::Asker | Sign::Other | Sign::Attacker | Sign::Defender => {
                steps.extend(people::steps(survey, sign, at, end, footing))
            }
            // `3s to hit then 4s to wound` is one attack.
            Sign::Then => {
                let next = Step::bringing(Piece::NextAttack(line.span(at, end)), end, 0).going_to(Part::Attack);
                steps.push(next);
                steps.extend(goes_on_after_then(survey, end).then(|| Step::passing(end, SIGNPOST)));
            }
            _ => steps.extend(over(survey, sign, at, end, footing)),
        }
    }
    steps.extend(size_of_ability(survey, at, footing.side));
    if let Some(step) = to_melee_target(survey, at, footing) {
        steps.push(step);
    } else if let Some(cost) = separator_cost(survey, at) {
        // `vs crusaders and bladeguard` names two targets, and not one unit of both.
        let joins_targets = token.is("and") && footing.has_list_unit(Part::Target) && survey.names_target_at(at + 1);
        let may_divide =
            survey.has_units() && !footing.wants_goal && token.is_any(&["plus", "+", "and"]) && !joins_targets;
        let pieces = Vec::from_iter(may_divide.then_some(Piece::Joint(footing.side, token.span)));
        // `2 red focus and 3 red lock` is two attacks, if it cannot be one.
        let is_listing = token.is_any(&["and", ","]) && footing.side == Part::Attack && footing.has_key(Part::Attack);
        if is_listing && !may_divide && !footing.wants_goal && opens_an_attack(survey, at + 1) {
            let next = if survey.has_units() { Piece::NextWeapon(token.span) } else { Piece::NextAttack(token.span) };
            steps.push(Step::bringing(next, at + 1, cost + SLIGHT + SIGNPOST).going_to(Part::Attack));
        }
        steps.push(Step {
            pieces,
            is_stop: token.is_any(&[",", "."]),
            is_listing: token.is_any(&["and", "plus", "+"]),
            ..Step::passing(at + 1, cost)
        });
    }
    steps
}

/// Whether a later roll of the same attack, or a question, may stand at `at`.
fn goes_on_after_then(survey: &Survey, at: usize) -> bool {
    let tokens = &survey.line.tokens;
    let is_plain = |at: &usize| survey.line.has_at(Sign::Filler, *at) || survey.line.has_at(Sign::Odds, *at);
    let start = (at..tokens.len()).find(|at| !is_plain(at)).unwrap_or(tokens.len());
    let is_stat = |piece: &Piece| {
        let is_number = |word: &Word| word.has_numbers() && !word.is_signed() && !word.is_key();
        piece.fills() != Some(Part::Attack) || piece.words().iter().all(is_number)
    };
    let mut words = (at..=start).flat_map(|at| Part::EACH.into_iter().flat_map(move |part| survey.words_of(at, part)));
    let has_rolls = survey.has_units() || start > at;
    start == tokens.len() || (has_rolls && words.any(|step| !step.pieces.is_empty() && step.pieces.iter().all(is_stat)))
}

/// Whether a number of attacks or dice, or a ship's or a pilot's name, comes soon after `at`.
fn opens_an_attack(survey: &Survey, at: usize) -> bool {
    let tokens = &survey.line.tokens;
    let name = at + usize::from(tokens.get(at).is_some_and(|it| it.is_any(&["a", "an", "the", "my", "his", "her"])));
    if !survey.has_units() && survey.words_of(name, Part::Attack).iter().any(|it| it.is_name_in(Part::Attack)) {
        return true;
    }
    let Some(number) = (at..tokens.len()).take(4).find(|&at| tokens[at].number().is_some()) else { return false };
    let is_counted_name =
        tokens.get(number + 1).is_some_and(|next| !next.glued && survey.word_ends(number + 1).next().is_none());
    let is_face = |step: &Step| step.pieces.iter().flat_map(Piece::words).any(Word::is_face);
    (at..=number)
        .any(|at| survey.has_key_at(at, Part::Attack) && !survey.words_of(at, Part::Attack).iter().any(is_face))
        || (survey.has_units() && is_counted_name && survey.word_ends(number).all(|end| end == number + 1))
}

/// The step over one sign, if it can be taken from `footing`.
fn over(survey: &Survey, sign: Sign, at: usize, end: usize, footing: Footing) -> Option<Step> {
    let (line, token) = (survey.line, &survey.line.tokens[at]);
    let pass = |cost| Step::passing(end, cost);
    let (is_attacking, is_last) = (footing.side == Part::Attack, end == line.tokens.len());
    let awaits_attack = !is_attacking && !footing.has_attack;
    let leads_to_goal =
        || footing.has_words() && line.tokens.get(at + 1).is_some_and(|next| next.is_any(&["of", "to"]));
    let leads_to_name = || survey.names_target_at(end) && !survey.has_versus_after(end);
    let has_target = || footing.has_target && (footing.knows_target() || !survey.lexicons[1].has_key_words());
    let is_person =
        || line.signs(at).iter().any(|&(sign, own)| own == end && matches!(sign, Sign::Asker | Sign::Other));
    let restating = |restating, cost| Step { restating: Some(restating), ..pass(cost) };
    let filler = FILLER_WORD + line.slight_between(at, end);
    // In `luke shoots 3 dice`, the number is his own.
    let has_own_number_next = || {
        let has_number = |tokens: &[Token]| tokens.iter().any(|token| token.number().is_some());
        line.has_at(Sign::Attacking, at)
            && !token.is("at")
            && has_number(&line.tokens[end..(end + 1).min(line.tokens.len())])
            && (!has_number(&line.tokens[..at]) || (footing.has_target && !footing.has_attack))
    };
    let is_verb = (line.has_at(Sign::Attacking, at) || token.text.starts_with("fight")) && !token.is("at");
    // In `luke and wedge both with focus vs …`, the target has none.
    let is_before_target =
        is_attacking && !footing.has_target && (survey.has_versus_after(end) || footing.has_several_attacks);
    let is_of_attackers = footing.has_key(Part::Attack)
        && line.has_at(Sign::Every, at)
        && !survey.has_units()
        && (is_before_target || (token.is("all") || (token.is("each") && is_attacking)));
    // In `4 dice at me with a focus`, the focus is the attacker's.
    let leads_to_means = || {
        matches!(&line.tokens[end..], [whom, with, ..] if whom.is_any(&["me", "us", "him"]) && with.is("with"))
            && !survey.has_units()
    };
    let versus = if is_verb { filler + SIGNPOST } else { SLIGHT };
    Some(match sign {
        // Where a unit would otherwise fight, that it shoots is never passed over.
        _ if is_shot(token)
            && survey.has_names
            && shooting_word(survey.setting.game).is_some()
            && (footing.has_list_unit(Part::Attack) || !footing.has_attack) =>
        {
            let shooting =
                Piece::word(Part::Attack, shooting_word(survey.setting.game)?.given_by(Source::Typed, token.span));
            let step = Step::bringing(shooting, end, WORD);
            if sign == Sign::Versus && is_attacking && footing.has_attack { step.going_to(Part::Target) } else { step }
        }
        Sign::Filler if end == at + 1 && token.is("at") => pass(SLIGHT + MOVED - SIGNPOST),
        Sign::Filler if end == at + 1 && is_person() => return None,
        Sign::Filler if end == at + 1 && (token.is_slight || token.is_any(&["to", "for", "on", "a", "the"])) => {
            pass(SLIGHT)
        }
        Sign::Filler => pass(filler),
        Sign::NoExtras if !survey.has_names => pass(filler),
        Sign::Attacking
            if is_attacking
                && footing.has_attack
                && token.is_any(&["attack", "attacks", "fire", "fires", "firing", "shoot"])
                && leads_to_name() =>
        {
            pass(FILLER_WORD + SIGNPOST).going_to(Part::Target)
        }
        Sign::Attacking => pass(filler + MOVED + if is_attacking { 0 } else { MOVED }),
        Sign::Defending => Step { turns_to: Some(Part::Target), ..pass(filler + MOVED) },
        Sign::Odds if !leads_to_goal() => pass(FILLER_WORD),
        Sign::Averaged
            if survey.asks_for_mean
                && !(at > 0
                    && line.tokens[at - 1].number().is_some()
                    && token.kind == Kind::Word
                    && line.has_at(Sign::Counted, at)) =>
        {
            pass(filler + MOVED + SIGNPOST)
        }
        // `… vs brace, damage`, as one asks a search engine.
        Sign::Averaged if is_last && token.means("damage") && footing.has_target => pass(filler + MOVED + SIGNPOST),
        Sign::Wanting if !is_last => {
            Step { question: question_at(survey, at, end), ..pass(SIGNPOST).going_to(Part::Goal) }
        }
        Sign::Every if is_of_attackers => {
            Step { turns_to: Some(Part::Attack), ..Step::bringing(Piece::EveryAttack, end, SLIGHT) }
        }
        Sign::Versus if is_last || (is_attacking && leads_to_means()) => return None,
        Sign::Likewise => likewise(survey, at, end, footing.side)?,
        Sign::Unlike => unlike(survey, at, end, footing.side)?,
        Sign::Incoming if footing.asker.is_none() => Step { asker: Some(Part::Target), ..pass(filler - MOVED) },
        Sign::Both if !is_of_attackers => Step { is_for_both: true, ..pass(SLIGHT) },
        // `fight with a friend` is no `fight a`, and `at close into` has one turn.
        Sign::Versus if (is_verb && end > at + 2) || (token.is("at") && survey.has_plain_versus_after(end)) => {
            return None;
        }
        Sign::Versus if is_attacking && !has_own_number_next() => {
            pass(if token.is("vs") { 0 } else { versus }).going_to(Part::Target)
        }
        Sign::Versus if awaits_attack && has_target() && !survey.has_versus_after(at + 1) => {
            pass(versus + if token.is("into") || is_verb { SIGNPOST } else { 0 }).going_to(Part::Attack)
        }
        // A person's name has turned to the target already, as in `he is T4 against 3+`.
        Sign::Versus if footing.asker.is_some() && !is_attacking => pass(versus + MOVED),
        Sign::So if footing.has_words() || !token.is("(") => {
            restating(Restating::So, if token.is("(") { 0 } else { SLIGHT })
        }
        Sign::Because if footing.has_words() && !token.is_any(&["for", "with"]) => restating(Restating::Because, WORD),
        // `total damage` is what is asked for, and no stat's result.
        Sign::InAll if footing.has_words() && !(token.is("total") && line.has_at(Sign::Averaged, end)) => {
            restating(Restating::InAll, WORD)
        }
        Sign::Included if footing.has_words() => restating(Restating::Included, WORD),
        // In `10 models with 2 attacks each`, the models are the attack's.
        Sign::ArmedWith
            if survey.words_of(end, Part::Attack).iter().any(|word| word.is_each) && !footing.has_key(Part::Target) =>
        {
            return None;
        }
        // In `3 green dice with focus`, that is the target's own.
        Sign::ArmedWith if awaits_attack => {
            let is_targets =
                survey.words_of(end, Part::Target).iter().any(|word| !word.pieces.iter().any(Piece::is_key))
                    && !survey.has_key_at(end, Part::Attack);
            let cost = if !token.is("with") {
                FILLER_WORD
            } else if is_targets {
                2 * MOVED
            } else {
                0
            };
            pass(cost).going_to(Part::Attack)
        }
        Sign::AttackedBy if awaits_attack => {
            let is_killed = token.is_any(&["killed", "destroyed", "wiped", "die", "dies"]);
            let says = match token.text.as_str() {
                "survive" | "survives" => Some(survey.word(Part::Goal, "target survives", at, end)?),
                _ if is_killed && !survey.asks_only_for_mean => Some(survey.word(Part::Goal, "kill", at, end)?),
                "charged" if survey.has_names => survey.word(Part::Attack, "charged", at, end),
                _ => None,
            };
            Step { pieces: Vec::from_iter(says), ..pass(WORD).going_to(Part::Attack) }
        }
        // In `can 3 dice kill 2 agility`, the kill stands for `vs`.
        Sign::Killing if is_attacking && footing.has_attack && !footing.has_target && !is_last => {
            let kill = survey
                .word(Part::Goal, "kill", at, end)
                .filter(|_| !survey.has_versus_after(at) && !survey.asks_only_for_mean)?;
            Step::bringing(kill, end, WORD - 2 * SIGNPOST + line.slight_between(at, end)).going_to(Part::Target)
        }
        _ => return None,
    })
}

fn is_shot(token: &Token) -> bool {
    token.is_any(&["shoot", "shoots", "shooting", "fire", "fires", "firing"])
}

/// The step from a list's unit to the one that it charges, or has a fight with. Whoever charges is the attacker.
fn to_melee_target(survey: &Survey, at: usize, footing: Footing) -> Option<Step> {
    if footing.side != Part::Attack || !footing.has_list_unit(Part::Attack) || survey.has_versus_after(at) {
        return None;
    }
    let token = &survey.line.tokens[at];
    let is_charge = token.is_any(&["charge", "charges", "charged", "charging"]);
    let charged = datasheet_of(survey.setting.game).and_then(|sheet| sheet.charge.as_ref()).filter(|_| is_charge);
    let charged = charged.map(|[charged, _]| Piece::word(Part::Attack, charged.given_by(Source::Typed, token.span)));
    let has_article =
        is_charge && survey.line.tokens.get(at + 1).is_some_and(|it| it.is_any(&["a", "an", "the", "his", "my"]));
    let end = at + 1 + usize::from(has_article && !survey.names_target_at(at + 1));
    let cost = if survey.is_fight() {
        (is_charge || token.is_any(&["and", "fight", "fights"])).then_some(SIGNPOST)
    } else {
        (charged.is_some() && survey.names_target_at(end)).then_some(WORD)
    };
    Some(Step { pieces: Vec::from_iter(charged), ..Step::passing(end, cost?).going_to(Part::Target) })
}

/// What it costs to pass the token at `at` as one would a comma, if it can be.
fn separator_cost(survey: &Survey, at: usize) -> Option<u32> {
    let tokens = &survey.line.tokens;
    let (token, next) = (&tokens[at], tokens.get(at + 1));
    if !["+", "/", "-", "plus"].iter().any(|symbol| token.is(symbol)) {
        let is_stop = token.is("!") && next.is_none_or(|next| next.is("!"));
        return (is_stop || survey.lexicons[0].is_separator(token)).then_some(0);
    }
    // The `plus` of `plus 5 shots` has been made a sign, but may be no such thing.
    let may_join = survey.has_units() && survey.line.verbatim(at, at + 1).eq_ignore_ascii_case("plus");
    // `plus 2 attacks` is as likely to open a weapon as to add to one.
    if may_join && tokens.get(at + 2).is_some_and(|noun| noun.text.starts_with("attack")) {
        return Some(0);
    }
    let is_sign = next.is_none_or(|next| next.number().is_some() && next.glued && !token.is("/") && !may_join);
    let before = tokens[..at].last()?;
    // The plus of `3+` or `4++` is its number's.
    let is_suffix = token.is("+") && token.glued && (before.is("+") || before.number().is_some());
    (!is_sign && !is_suffix).then_some(2 * SIGNPOST)
}

/// Where each such phrase that starts at `at` ends, wherever a path may stand.
pub fn ends(survey: &Survey, at: usize) -> impl Iterator<Item = usize> {
    use Sign::*;
    let is_passed = |sign: &Sign| match sign {
        Averaged => survey.asks_for_mean,
        Every | Average | Counted | Chance | Wanted | LeadingOn | Killing | Denial | Spent | LedBy | Alone
        | EachOther => false,
        _ => true,
    };
    let signs = survey.line.signs(at).iter().filter(move |(sign, _)| is_passed(sign));
    signs.map(|(_, end)| *end).chain(separator_cost(survey, at).map(|_| at + 1))
}
