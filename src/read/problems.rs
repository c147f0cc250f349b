//! Finds all of a line's problems, by putting each right in turn and checking it again.

use super::input::Input;
use super::judge::Judge;
use super::lattice::{self, Evidence, Stray, Taken, loose_tokens};
use super::refused::{Fix, RefusedLine};
use super::weigh::{Doubt, MOST_OFFERED, Verdict};
use crate::games::{GAMES, game_of, stumbling_blocks};
use crate::line::{Cause, Kind, Part, PresetName, Refusal, Remedy, Span, lex, quote};
use crate::lists::HOW_TO_LOAD;
use crate::muster::can_be_typed;
use crate::query::{Attack, Element, Query, Section};
use crate::report::number::listed;

const MOST_PROBLEMS: usize = 6;
const MOST_STRAYS_NAMED: usize = 8;

/// The refusal of a line that the manual's language refuses `as_typed`, and that leaves this `doubt` once it is `loose`.
pub fn all(input: &Input, loose: &Input, as_typed: Refusal, mut doubt: Doubt, judge: Judge) -> RefusedLine {
    if let Some(refusal) = doubt.contradiction {
        return input.refuse(*refusal);
    }
    let exact = |input: &Input| judge.fix(&lattice::query_of(input).ok()?).ok();
    let bare_name = PresetName::new(&input.typed).ok().filter(|_| !input.typed.contains('$'));
    if let Some(near) = bare_name.and_then(|name| input.library.nearest(name.as_str())).map(|near| format!("${near}")) {
        let mut refused = input.refuse(Refusal { fix: format!("Did you mean {}?", quote(&near)), ..as_typed });
        refused.fixes.extend(Input::of(&near, input.library).ok().as_ref().and_then(exact));
        return refused;
    }
    let respelled = match (as_typed.remedy.as_deref(), as_typed.span) {
        (Some(Remedy::Respell(spelling)), Some(span)) => exact(&input.clone().respelled(span, spelling)),
        _ => None,
    };
    // A slip can strand the words around it, as it does the `3` of `3 rde`.
    if let Some(nearest) = &mut doubt.nearest
        && let Some(corrected) = without_slips(loose, &nearest.strays)
        && let Verdict::Sound(sound) = judge.verdict(&corrected)
    {
        nearest.strays.retain(|stray| matches!(stray.taken, Taken::ForSlipOf(_)));
        doubt.fixes = vec![sound.fix()];
        (nearest.query, nearest.has_gap) = (sound.candidate.query, false);
    }
    if let Some(refusal) = of_dice_talk(&as_typed, loose).filter(|_| doubt.fixes.is_empty() && !doubt.has_units()) {
        return input.refuse(refusal);
    }
    let as_typed = match fairly_blamed(&as_typed, loose) {
        Some(fair) if doubt.nearest.is_none() => return RefusedLine { fixes: doubt.fixes, ..input.refuse(fair) },
        fair => fair.unwrap_or(as_typed),
    };
    let (mut refused, mended) = with_all_problems(input, as_typed, &doubt, judge);
    for fix in respelled.into_iter().chain(doubt.fixes).chain(mended) {
        if refused.fixes.len() < MOST_OFFERED && refused.fixes.iter().all(|known| known.line != fix.line) {
            refused.fixes.push(fix);
        }
    }
    // A line that is offered shows as much.
    if refused.fixes.is_empty() {
        let read = doubt.nearest.filter(|it| it.words > 1).map(|it| Query { label: None, ..it.query }.to_string());
        refused.understood = read.filter(|words| can_be_typed(words));
    }
    refused
}

/// The refusal of a sentence about plain dice, of which no wargame's reading tells what is wrong.
fn of_dice_talk(as_typed: &Refusal, loose: &Input) -> Option<Refusal> {
    let tokens = loose_tokens(&loose.text.tokens);
    let is_sentence = tokens.iter().filter(|token| token.kind == Kind::Word && token.text.len() > 2).count() > 2;
    let is_unread = as_typed.cause == Cause::Unreadable && as_typed.remedy.is_none() && loose.text.game.is_none();
    let blocks = stumbling_blocks(&tokens).filter(|_| is_sentence && is_unread)?;
    Some(blaming(blocks.first().copied(), loose))
}

fn blaming(strange: Option<Span>, loose: &Input) -> Refusal {
    let fix = "Say what is rolled and what it needs, as in `2d6 for 7+`. `help` lists each game's words.";
    match strange {
        Some(span) => Cause::Unreadable.at(span, format!("I cannot read {} here.", quote(span.of(&loose.typed))), fix),
        None => Cause::Unreadable.because("I know these words, but not as one question.", fix),
    }
}

/// The manual's language stops at the first word that it lacks, which may be `how` or `?`. That is never the fault.
fn fairly_blamed(refusal: &Refusal, loose: &Input) -> Option<Refusal> {
    let evidence = Evidence::of(loose);
    if refusal.cause != Cause::Unreadable || !refusal.span.is_some_and(|span| evidence.is_everyday(span)) {
        return None;
    }
    let games = loose.text.game.map_or_else(|| GAMES[1..].to_vec(), |game| vec![game]);
    let strange = games.into_iter().map(|game| evidence.strange_to(game)).min_by_key(Vec::len).unwrap_or_default();
    Some(blaming(strange.first().copied(), loose))
}

/// The refusal of a `query` that has one problem, with the fix for that.
pub fn of_query(input: &Input, query: &Query, refusal: Refusal, judge: Judge) -> RefusedLine {
    let mut refused = RefusedLine { fixes: Vec::from_iter(mend(query, judge).1), ..input.refuse(refusal) };
    refused.faults.parts.push(Part::Attack);
    refused
}

/// `input` with each slip among `strays` put right, if there is one.
fn without_slips<'a>(input: &Input<'a>, strays: &[Stray]) -> Option<Input<'a>> {
    let mut corrected = None;
    for stray in strays {
        if let Taken::ForSlipOf(word) = stray.taken {
            corrected = Some(corrected.unwrap_or_else(|| input.clone()).respelled(stray.span, word));
        }
    }
    corrected
}

/// Also gives the line in another edition, and the line with every problem put right.
fn with_all_problems(input: &Input, as_typed: Refusal, doubt: &Doubt, judge: Judge) -> (RefusedLine, Vec<Fix>) {
    // If the manual's language can read every word, it has the last say on what they are.
    let has_strange_words = matches!(as_typed.cause, Cause::Unreadable | Cause::Ambiguous);
    let nearest = doubt.nearest.as_ref().filter(|nearest| has_strange_words || nearest.guesses == 0);
    let start = nearest.map(|nearest| nearest.query.clone()).or_else(|| lattice::query_of(input).ok());
    let start = start.filter(|_| nearest.is_none_or(|nearest| !nearest.has_gap));
    let (mut found, mended) = start.as_ref().map(|start| mend(start, judge)).unwrap_or_default();
    let strays = nearest.map_or(&[][..], |nearest| &nearest.strays);
    // In `lanterns vs wardens`, an unknown name is all that a side has.
    let is_only_named = strays.iter().any(|stray| stray.taken == Taken::AsName)
        && start
            .as_ref()
            .is_some_and(|it| it.sections().any(|(part, section)| part != Part::Goal && section.elements.is_empty()));
    let lacks_stats = is_only_named || found.first().is_some_and(|first| first.cause == Cause::Incomplete);
    // A part that is empty once a word has been dropped is no problem of its own.
    found.retain(|refusal| {
        refusal.cause != Cause::Unreadable || nearest.is_none_or(|it| it.guesses == 0 && !is_only_named)
    });
    let guessed = strays.iter().filter(|stray| stray.taken != Taken::AsName).map(|stray| stray.span);
    let faulty = found.iter().filter(|refusal| !matches!(refusal.remedy.as_deref(), Some(Remedy::Add(_))));
    let mut changed: Vec<Span> = guessed.chain(faulty.filter_map(|refusal| refusal.span)).collect();
    changed.extend(
        as_typed.span.filter(|_| changed.is_empty() && matches!(as_typed.remedy.as_deref(), Some(Remedy::Respell(_)))),
    );
    let lacks_catalogue = nearest.is_some_and(|it| input.library.lacks_catalogue(game_of(it.query.dialect)));
    found.splice(..0, of_strays(strays, lacks_stats, lacks_catalogue));
    if doubt.is_ambiguous {
        let spans = doubt.nearest.as_ref().map_or(&[][..], |nearest| &nearest.ambiguous);
        let words = listed(spans.iter().take(MOST_STRAYS_NAMED).map(|span| quote(span.of(&input.typed))));
        let problem = format!("{} can be read in more than one way.", if words.is_empty() { "This" } else { &words });
        let is_told = as_typed.cause == Cause::Ambiguous && spans.len() < 2;
        found = vec![if is_told { as_typed.clone() } else { Cause::Ambiguous.because(problem, "Pick one of these.") }];
    }

    let spans = strays.iter().map(|stray| stray.span).chain(doubt.nearest.iter().flat_map(|it| it.ambiguous.clone()));
    let mut faults: Vec<Part> = spans.map(|span| input.part_at(span)).collect();
    faults.extend(found.iter().filter_map(|refusal| match refusal.remedy.as_deref() {
        Some(Remedy::Add(example)) if example.starts_with(Part::Target.keyword()) => Some(Part::Target),
        _ => Some(input.part_at(refusal.span?)),
    }));

    let mut found = found.into_iter();
    // Where the line's own refusal is about the same stray word, it says more.
    let is_at_the_stray = |first: &Refusal| {
        let starts = first.span.zip(as_typed.span).is_some_and(|(ours, its)| ours.start == its.start);
        let is_same_game = nearest.is_none_or(|nearest| *nearest.query.dialect == input.game().dialect);
        is_same_game && strays.len() == 1 && first.cause == Cause::Unreadable && starts
    };
    let mut first = found.next().filter(|first| !is_at_the_stray(first)).unwrap_or(as_typed);
    for further in found.filter(|further| further.problem != first.problem).collect::<Vec<_>>() {
        first.fix += &format!("\n{further}");
    }
    let mut fixes = start.map(|start| in_other_editions(&start, judge)).unwrap_or_default();
    // An example of a missing stat is never passed off as a named unit's.
    let invents_stats = lacks_stats && strays.iter().any(|it| matches!(it.taken, Taken::AsName | Taken::Out { .. }));
    fixes.extend(mended.filter(|_| doubt.fixes.is_empty() && !invents_stats));
    faults.extend(faults.is_empty().then(|| input.part_at(first.span.unwrap_or_default())));
    let mut refused = input.refuse(first);
    (refused.faults.parts, refused.faults.changed) = (faults, changed);
    (refused, fixes)
}

/// For a line whose words the rules of its edition do not allow.
fn in_other_editions(query: &Query, judge: Judge) -> Vec<Fix> {
    let is_forbidden =
        !query.has_presets() && judge.fix(query).is_err_and(|refusal| refusal.cause == Cause::Impossible);
    let editions = (0..query.dialect.editions.len()).filter(|_| is_forbidden);
    editions.filter_map(|edition| judge.fix(&Query { edition, ..query.clone() }).ok()).collect()
}

fn of_strays(strays: &[Stray], lacks_stats: bool, lacks_catalogue: bool) -> Option<Refusal> {
    if let Some(question) = strays.iter().find(|stray| stray.taken == Taken::AsQuestion) {
        let problem = format!("I cannot tell what {} asks for.", quote(&question.typed));
        return Some(Cause::Unreadable.at(question.span, problem, "Put a goal after `for`; `help` lists each game's."));
    }
    let is_name = |stray: &&Stray| matches!(stray.taken, Taken::AsName | Taken::Out { opens_side: true });
    let named = |strays: &[&Stray]| listed(strays.iter().take(MOST_STRAYS_NAMED).map(|stray| quote(&stray.typed)));
    let (names, mut others): (Vec<&Stray>, Vec<&Stray>) =
        strays.iter().partition(|stray| lacks_stats && is_name(stray));
    others.retain(|stray| stray.taken != Taken::AsName);
    let span = names.iter().chain(&others).next()?.span;
    let mut problems = Vec::new();
    if !names.is_empty() {
        problems.push(format!("I have no stats for {}.", named(&names)));
    }
    if !others.is_empty() {
        problems.push(format!("I cannot read {} here.", named(&others)));
    }
    let meant = others.iter().filter_map(|stray| match stray.taken {
        Taken::ForSlipOf(word) if !word.eq_ignore_ascii_case(&stray.typed) => Some(quote(word)),
        _ => None,
    });
    let fix = match listed(meant) {
        meant if !meant.is_empty() => format!("Did you mean {meant}?"),
        _ if others.is_empty() && lacks_catalogue => format!("Type its numbers after its name. {HOW_TO_LOAD}"),
        _ if others.is_empty() => "Type its numbers after its name.".to_owned(),
        _ => "`help` lists each game's words.".to_owned(),
    };
    let cause = if names.is_empty() { Cause::Unreadable } else { Cause::Incomplete };
    Some(cause.at(span, problems.join(" "), fix))
}

/// The problems of a query, and what it is once they are all put right, unless that drops a word.
fn mend(query: &Query, judge: Judge) -> (Vec<Refusal>, Option<Fix>) {
    let (mut query, mut found) = (query.clone(), Vec::<Refusal>::new());
    // What a line lacks once a word has been taken out is no fault of the player's.
    let mut has_lost_a_word = false;
    for _ in 0..MOST_PROBLEMS {
        let refusal = match judge.fix(&query) {
            Ok(mended) => return (found, (!has_lost_a_word).then_some(mended)),
            Err(refusal) => refusal,
        };
        let is_knock_on = has_lost_a_word && matches!(refusal.cause, Cause::Incomplete | Cause::Unreadable);
        if is_knock_on || found.iter().any(|known| known.problem == refusal.problem) {
            break;
        }
        has_lost_a_word |= refusal.remedy.is_none();
        let next = remedied(&query, &refusal);
        found.push(refusal);
        let Some(next) = next else { break };
        query = next;
    }
    (found, None)
}

/// `query` with the remedy for `refusal`, or else without the words that it points at.
fn remedied(query: &Query, refusal: &Refusal) -> Option<Query> {
    match refusal.remedy.as_deref() {
        Some(&Remedy::Renumber(from, to)) => query.with_word_changed(refusal.span?, &|word| word.renumbered(from, to)),
        Some(Remedy::Become(example)) => {
            query.with_word_changed(refusal.span?, &|word| Some(word.becoming(&word.lexicon().find(example)?)))
        }
        Some(Remedy::Add(example)) => with_example(query, example, refusal.span),
        None if matches!(refusal.cause, Cause::Impossible | Cause::PastLimit) => query.without(refusal.span?),
        Some(Remedy::Respell(_)) | None => None,
    }
}

/// `query` with the words of `example`. Those of an attack go to the one at `span`, or else to the last.
pub fn with_example(query: &Query, example: &str, span: Option<Span>) -> Option<Query> {
    let (lexicons, tokens) = (game_of(query.dialect).tables()?, lex(example).ok()?.tokens);
    let (opening, part) = match &tokens[0] {
        keyword if keyword.is_versus() => (1, Part::Target),
        keyword if keyword.is("for") => (1, Part::Goal),
        keyword => (usize::from(keyword.is("then")), Part::Attack),
    };
    let words = lexicons[part as usize].words(&(lexicons[0].shorthand)(&tokens[opening..], query.edition)).ok()?;
    let words = words.into_iter().map(|word| Element::Word(word.given_by(word.source, Span::default())));
    let mut longer = query.clone();
    let last = longer.attacks.len().checked_sub(1)?;
    match part {
        Part::Attack if opening > 0 => longer.attacks.push(Attack { section: Section::of(words), ..Attack::default() }),
        Part::Attack => {
            let own =
                longer.attacks.iter().position(|attack| span.is_some_and(|span| attack.section.span.overlaps(span)));
            longer.attacks[own.unwrap_or(last)].section.elements.extend(words);
        }
        _ => longer = longer.with(part, words),
    }
    Some(longer)
}
