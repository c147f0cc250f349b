//! What a side is said to lack: `no lethal hits`, `he doesn't have block or dodge`, `my focus is already spent`.

use super::everyday::Sign;
use super::step::{Piece, SIGNPOST, Step, WORD};
use super::survey::Survey;
use crate::line::{Kind, Part, Token, Word};
use crate::query::{Denial, Element};

/// How many tokens the name of a stat may have.
const LONGEST_NAME: usize = 3;

/// The steps from `at` over a denial of words of `part`. A game's own spelling of one, such as `no save`, costs less.
pub fn steps(survey: &Survey, at: usize, part: Part) -> Vec<Step> {
    let line = survey.line;
    // `chance of no crits` is a goal, or else nothing that can be read.
    let before = line.tokens[..at].iter().rposition(|token| !token.is_slight);
    if before.is_some_and(|before| line.has_at(Sign::Chance, before)) && !line.tokens[at].is_any(&["without", "w"]) {
        return Vec::new();
    }
    let mut found: Vec<(usize, Vec<Word>)> = Vec::new();
    for start in line.ends(Sign::Denial, at) {
        for (end, words) in named_at(survey, start, part) {
            if line.tokens.get(end).is_some_and(|next| next.is_any(&["or", "nor"])) {
                let more = named_at(survey, end + 1, part).into_iter();
                found.extend(more.map(|(end, more)| (end, [words.clone(), more].concat())));
            }
            found.push((end, words));
        }
    }
    for (end, words) in words_at(survey, at, part) {
        found.extend(line.ends(Sign::Spent, end).map(|end| (end, words.clone())));
    }
    let step = |(end, words): (usize, Vec<Word>)| {
        let denial = |word: &Word| Element::Denial(Denial { kind: word.kind(), typed: line.verbatim(at, end) });
        let pieces = words.iter().map(|word| Piece::Element(part, denial(word))).collect();
        Step { pieces, is_idiom: true, ..Step::passing(end, WORD + SIGNPOST + line.slight_between(at, end)) }
    };
    found.into_iter().map(step).collect()
}

/// The words that start at `at`, of each step that brings only some of `part` and no whole attack or profile.
fn words_at(survey: &Survey, at: usize, part: Part) -> Vec<(usize, Vec<Word>)> {
    let is_deniable = |piece: &Piece| match piece {
        Piece::Element(own, Element::Word(word)) => *own == part && !word.is_key() && !word.is_name(),
        _ => false,
    };
    let steps =
        survey.words_of(at, part).iter().filter(|it| !it.pieces.is_empty() && it.pieces.iter().all(is_deniable));
    steps.map(|step| (step.end, step.pieces.iter().flat_map(Piece::words).cloned().collect())).collect()
}

/// The same after any slight words, and also for a stat that has only its name: the `ward` of `no ward`.
fn named_at(survey: &Survey, start: usize, part: Part) -> Vec<(usize, Vec<Word>)> {
    let tokens = &survey.line.tokens;
    let slight = tokens[start.min(tokens.len())..].iter().take_while(|token| token.is_slight).count();
    let mut found: Vec<_> = (start..=start + slight).flat_map(|at| words_at(survey, at, part)).collect();
    // In `no cover 3+ save`, a number is never part of what is denied.
    found.retain(|(end, _)| tokens[start..*end].iter().all(|token| token.number().is_none()));
    let (at, lexicon) = (start + slight, survey.lexicons[part as usize]);
    let name = tokens.iter().skip(at).take(LONGEST_NAME).take_while(|token| token.kind == Kind::Word);
    for end in
        (at + 1..=at + name.count()).filter(|end| found.iter().all(|(known, _)| known != end)).collect::<Vec<_>>()
    {
        let name = &tokens[at..end];
        // The roll of `no cast 6+` is not another word's.
        if tokens[end - 1].is_slight
            || matches!(&tokens[end..], [_, plus, rest @ ..] if plus.is("+") && rest.first().is_none_or(|it| it.is(",")))
        {
            continue;
        }
        let (number, plus) = ([name[0].with_number(4)], [name[0].becoming(Kind::Symbol, "+")]);
        let probes: [&[&[Token]]; 3] = [&[name, &number], &[name, &number, &plus], &[&number, name]];
        let stat = probes.iter().find_map(|probe| lexicon.word(&probe.concat()));
        found.extend(stat.filter(|stat| !stat.is_key()).map(|stat| (end, vec![stat])));
    }
    found
}
