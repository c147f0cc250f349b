//! The units of lists and catalogues that can finish a line, and their weapons and switches.

use super::prober::Prober;
use super::text::squeezed;
use crate::line::{Part, lex};
use crate::muster::{Choosing, Lever, muster};
use crate::query::Fielded;
use crate::read::{Sign, game_named_by, has_sign};
use crate::service::distinct::distinct;
use crate::units::ability::Role;
use crate::units::{ADJUSTMENT, names};

const MOST_UNITS: usize = 12;
/// A unit's name may follow one of these, or a word for `vs`.
const OPENERS: [&str; 4] = ["by", "then", "plus", "melee"];

/// The last part of a line that could be a unit's name.
struct Ending<'a> {
    start: usize,
    is_target: bool,
    /// What stands before the first word that a name may follow.
    stem: &'a str,
}

impl<'a> Ending<'a> {
    /// `text` opens in `part`.
    fn of(text: &'a str, part: Part) -> Self {
        let (mut start, mut at, mut is_target, mut stem) = (0, 0, part == Part::Target, "");
        for word in text.split_inclusive(' ').filter(|word| word.ends_with(' ')) {
            let tokens = lex(word).map(|lexed| lexed.tokens).unwrap_or_default();
            let is_versus = has_sign(&tokens, Sign::Versus) == Some(tokens.len());
            let is_head = game_named_by(&text[..at + word.len()]).is_some_and(|(.., has_more)| !has_more);
            let opener = tokens.first().filter(|only| tokens.len() == 1 && only.is_any(&OPENERS));
            if is_versus || is_head || opener.is_some() {
                stem = if stem.is_empty() { &text[..at + if is_head { word.len() } else { 0 }] } else { stem };
                (start, is_target) = (at + word.len(), is_versus || opener.is_some_and(|it| it.is("by")));
            }
            at += word.len();
        }
        Self { start, is_target, stem }
    }
}

/// `tail` without the number of models before it.
fn uncounted(tail: &str) -> &str {
    tail.split_once(' ').filter(|(count, _)| count.parse::<u8>().is_ok()).map_or(tail, |(_, name)| name)
}

/// Whether `text` has no number but those of models, and ends in the unfinished name of a catalogue's unit.
pub fn is_naming(prober: &Prober, text: &str) -> bool {
    let part = prober.field().unwrap_or(Part::Attack);
    let Ending { start, stem, .. } = Ending::of(text, part);
    let (name, library) = (uncounted(&text[start..]), prober.reader.library);
    let has_stats = uncounted(stem).contains(|c: char| c.is_ascii_digit());
    let is_whole = library.game_of_unit(name).is_some() && text.ends_with(' ');
    part != Part::Goal && !has_stats && !is_whole && !library.units_begun(name, prober.game(), 1).is_empty()
}

/// `text` with the name that it ends in finished.
pub fn finishing(prober: &Prober, text: &str) -> Vec<String> {
    let library = prober.reader.library;
    let part = prober.field().unwrap_or(Part::Attack);
    if !library.has_units() || part == Part::Goal {
        return Vec::new();
    }
    let Ending { start, is_target, stem } = Ending::of(text, part);
    let (head, tail) = text.split_at(start);
    let wanted = squeezed(tail.trim_start_matches('$'));
    // A target is of the attacker's game, and goes only after an attacker that is known to be of it.
    let game = prober.game().or_else(|| library.game_of_unit(uncounted(stem)));
    let game = game.or_else(|| Some(prober.loose(stem).filter(|_| !stem.trim().is_empty())?.game()));
    if wanted.is_empty() && game.is_none() && !head.is_empty() {
        return Vec::new();
    }

    let begins = |name: &str| squeezed(name).starts_with(&wanted);
    let mut found = Vec::new();
    for list in library
        .lists()
        .iter()
        .filter(|list| game.is_none_or(|game| game.dialect.edition_in(&list.roster.army.game).is_some()))
    {
        for (place, unit) in list.roster.army.units.iter().enumerate() {
            let can_stand = if is_target { !unit.profiles.is_empty() } else { unit.weapons().next().is_some() };
            let mut endings = unit.handle.match_indices('-').map(|(at, _)| &unit.handle[at..]);
            let is_begun = begins(&unit.handle)
                || endings.any(begins)
                || (wanted.contains('.') && begins(&list.full_handle(place)[1..]));
            if found.len() < MOST_UNITS && can_stand && is_begun {
                let is_shared =
                    library.lists().iter().filter(|other| other.with_handle(&unit.handle).is_some()).count() > 1;
                let is_hidden = library.names().any(|preset| preset == unit.handle);
                let name = if is_shared || is_hidden { list.full_handle(place) } else { format!("${}", unit.handle) };
                found.push(format!("{head}{name}"));
            }
        }
    }
    let name = uncounted(tail);
    let head = &text[..text.len() - name.len()];
    let catalogued = library.units_begun(name, game, MOST_UNITS - found.len());
    found.extend(catalogued.into_iter().map(|name| format!("{head}{name}")));
    found
}

/// `text` with the weapon finished that it ends in, after a unit and `with`.
pub fn weapons(prober: &Prober, text: &str) -> Vec<String> {
    let Some((head, tail)) = text.rsplit_once(" with ").filter(|_| prober.reader.library.has_units()) else {
        return Vec::new();
    };
    let Some(reading) = prober.loose(head).filter(|it| !it.query.has_target()) else { return Vec::new() };
    let members = reading.query.units().last().into_iter().flat_map(Fielded::members);
    let own = members
        .flat_map(|it| it.stored().weapons().map(|weapon| &weapon.name).chain(it.stored().on_offer.iter().flatten()));
    let is_begun =
        |words: &Vec<String>| (0..words.len()).any(|at| words[at..].concat().starts_with(&names::squeezed(tail)));
    let lines =
        own.map(|name| names::words(name)).filter(is_begun).map(|words| format!("{head} with {}", words.join(" ")));
    distinct(lines).into_iter().take(MOST_UNITS).collect()
}

/// `text` with a switch of the unit that it ends with. A name that it has begun is finished.
pub fn switches(prober: &Prober, text: &str) -> Vec<String> {
    if !prober.reader.library.has_units() {
        return Vec::new();
    }
    let whole = text.trim_end_matches([' ', ',']);
    let begun = text.rsplit_once(',').map(|(head, tail)| (head, tail.trim()));
    let read = |(head, tail)| {
        Some((head, tail, prober.loose(head).filter(|it| it.query.has_units() && it.query.label.is_none())?))
    };
    let Some((head, tail, reading)) = read((whole, "")).or_else(|| read(begun?)) else { return Vec::new() };
    let Some((part, unit)) = reading.query.sections().last().and_then(|(part, last)| Some((part, last.unit()?))) else {
        return Vec::new();
    };
    let role = if part == Part::Target { Role::Target } else { Role::Attacker };
    let levers = muster(&reading.query, &[], Choosing::First, prober.reader.budget)
        .map(|it| it.roll_call.levers)
        .unwrap_or_default();
    let mut found = Vec::new();
    for Lever { name, is_on, .. } in
        levers.iter().filter(|it| (it.span, it.role) == (unit.span, role) && it.name != ADJUSTMENT)
    {
        let said = format!("{}{}", if *is_on { "no " } else { "" }, names::words(name).join(" "));
        let is_wanted = squeezed(&said).starts_with(&squeezed(tail)) && unit.switches.iter().all(|it| it.name != *name);
        found.extend(is_wanted.then(|| format!("{head}, {said}")));
    }
    found.truncate(MOST_UNITS);
    found
}
