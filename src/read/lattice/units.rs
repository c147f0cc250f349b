//! The steps over the names of units and of their leaders.
//!
//! A name may fit several. They are ranked: the asker's own lists, then the server's from the latest import back,
//! then the catalogue's, and then the game's stock units. The judge takes the first that fits the rest of the line.

use std::cmp::Reverse;
use std::sync::Arc;

use super::catalogued;
use super::everyday::Sign;
use super::line::Line;
use super::step::{Leader, Piece, SIGNPOST, Step, WORD};
use crate::engine::Listing;
use crate::games::importer_of;
use crate::line::{Kind, Lexicons, Part, Refusal, Span, Token, Word, lex, quote};
use crate::query::{Count, Element, Fielded};
use crate::read::input::Input;
use crate::read::library::Library;
use crate::units::ability::Role;
use crate::units::catalogue::{Catalogue, Match};
use crate::units::{Fit, List, ListUnit, Named, Roster, Unit};

/// How many units of lists are tried for one name.
const MOST_FITTING: usize = 4;
/// How many of a catalogue's are looked at for a weapon.
const MOST_SEARCHED: usize = 24;

/// A list's unit that some tokens name.
#[derive(Clone)]
struct Fitting {
    end: usize,
    fit: Fit,
    /// The place of its list among those in sight.
    list: usize,
    place: usize,
}

pub struct Units<'a> {
    input: &'a Input<'a>,
    game: &'static Listing,
    lexicons: Lexicons,
    /// Those of the game, each with its edition.
    lists: Vec<(&'a Arc<List>, usize)>,
    catalogue: Option<(&'a Arc<Catalogue>, usize)>,
    stock: Option<&'static Roster>,
}

fn fitting(lists: &[&Arc<List>], tokens: &[Token], at: usize) -> Vec<Fitting> {
    let mut found = Vec::new();
    for (list, own) in lists.iter().enumerate() {
        if tokens[at].kind == Kind::Handle {
            let place = own.with_handle(&tokens[at].text);
            found.extend(place.map(|place| Fitting { end: at + 1, fit: Fit::Whole, list, place }));
        } else {
            let numbered = own.is_in_a_game().then(|| own.roster.numbered_at(tokens, at));
            let named = own.roster.named_at(tokens, at).into_iter().chain(numbered.into_iter().flatten());
            found.extend(named.map(|it| Fitting { end: it.end, fit: it.fit, list, place: it.place }));
        }
    }
    found
}

/// The lists that have a unit which some of `tokens` could name, in their order.
pub fn lists_named_in<'a>(tokens: &[Token], library: &'a Library) -> impl Iterator<Item = &'a Arc<List>> {
    library.lists().iter().filter(|list| (0..tokens.len()).any(|at| !fitting(&[list], tokens, at).is_empty()))
}

/// The units of `lists` that all of `name` fits best, as a list and a place in it. Several are of one list.
pub fn units_named<'a>(name: &str, lists: &[&'a Arc<List>]) -> Vec<(&'a Arc<List>, usize)> {
    let handle = name.contains(['.', '-']) && !name.contains(['$', ' ']);
    let of = |name: &str| {
        let tokens = lex(name).map(|lexed| lexed.tokens).unwrap_or_default();
        let mut found = if tokens.is_empty() { Vec::new() } else { fitting(lists, &tokens, 0) };
        found.retain(|it| it.end == tokens.len());
        Some(found).filter(|found| !found.is_empty())
    };
    let found = handle.then(|| of(&format!("${name}"))).flatten().or_else(|| of(name)).unwrap_or_default();
    let order = |it: &Fitting| (!lists[it.list].is_own, it.fit, it.list);
    let best = found.iter().map(order).min();
    found.iter().filter(|it| Some(order(it)) == best).map(|it| (lists[it.list], it.place)).collect()
}

/// Whether a list has a unit that would be taken in place of `word`, the name of a ship or a pilot.
pub fn has_unit_for(word: &Word, input: &Input, game: &'static Listing) -> bool {
    let Some(units) = game.tables().map(|lexicons| Units::of(input, game, lexicons)) else { return false };
    let tokens: Vec<Token> = input.text.tokens.iter().filter(|token| token.span.overlaps(word.span)).cloned().collect();
    let mut found = if tokens.is_empty() { Vec::new() } else { units.fitting(&tokens, 0) };
    found.retain(|it| it.end == tokens.len());
    found.extend(units.having(word, 0));
    found.iter().any(|it| units.displaces(it, word))
}

impl<'a> Units<'a> {
    pub fn of(input: &'a Input<'a>, game: &'static Listing, lexicons: Lexicons) -> Self {
        let lists = input.library.lists().iter();
        let lists = lists.filter_map(|list| Some((list, game.dialect.edition_in(&list.roster.army.game)?))).collect();
        Self {
            input,
            game,
            lexicons,
            lists,
            catalogue: catalogued::for_line(input, game),
            stock: game.stock_units.map(|(_, roster)| roster()),
        }
    }

    fn fitting(&self, tokens: &[Token], at: usize) -> Vec<Fitting> {
        if self.lists.is_empty() {
            return Vec::new();
        }
        fitting(&Vec::from_iter(self.lists.iter().map(|(list, _)| *list)), tokens, at)
    }

    /// Makes nouns of the names that have a code in them, such as `B2 Super Battle Droids`, `AT-ST` and a `DLT-19` of
    /// theirs, so that no shorthand takes them for dice.
    pub fn set_codes_apart(&self, tokens: &mut [Token]) {
        let Some((catalogue, edition)) = self.catalogue else { return };
        let (mut names, mut owners) = (Vec::new(), Vec::new());
        for at in 0..tokens.len() {
            for found in self.fitting(tokens, at).into_iter().take(MOST_FITTING) {
                let (list, edition) = self.lists[found.list];
                names.push(at..found.end);
                owners.extend(ListUnit::of(list, found.place, self.lexicons, edition));
            }
            let found = catalogued::named_at(catalogue, tokens, at, self.input, self.game);
            if let Some(best) = found.iter().min_by_key(|it| Reverse(it.end)) {
                names.push(at..best.end);
                owners
                    .extend(catalogue.fielded(best.place).and_then(|it| ListUnit::of(&it, 0, self.lexicons, edition)));
            }
        }
        for (owner, at) in owners.iter().flat_map(|owner| (0..tokens.len()).map(move |at| (owner, at))) {
            // `black` stays a die beside a unit that may take a `Black Sun Vigo`.
            let is_the_games = self.lexicons.iter().any(|lexicon| lexicon.knows(&tokens[at].text));
            let picks = owner.unit.picks_at(tokens, at).into_iter();
            let picks = picks.filter(|(end, fit, _)| *end > at + 1 || *fit == Fit::Whole || !is_the_games);
            names.extend(picks.map(|(end, ..)| at..end));
        }
        for name in names {
            let name = &mut tokens[name];
            // Beside such a unit, a code that is none of its weapons' must not pass for a label either.
            if name[1..].iter().any(|token| token.glued) || importer_of(self.game).is_some_and(|it| it.pools_weapons) {
                let words = name.iter_mut().filter(|token| !matches!(token.kind, Kind::Symbol | Kind::Handle));
                words.for_each(|token| token.kind = Kind::Noun);
            }
        }
    }

    /// The first unit of each list for which `places` gives any.
    fn found_by(&self, end: usize, places: impl Fn(&Roster) -> Vec<usize>) -> impl Iterator<Item = Fitting> {
        let firsts =
            self.lists.iter().enumerate().map(move |(list, (own, _))| (list, places(&own.roster).first().copied()));
        firsts.filter_map(move |(list, place)| Some(Fitting { end, fit: Fit::Whole, list, place: place? }))
    }

    fn having(&self, word: &Word, end: usize) -> impl Iterator<Item = Fitting> {
        self.found_by(end, |roster| roster.having(word))
    }

    /// A word that is written as the manual has it keeps that meaning, unless the unit is the asker's own and the line
    /// is not one that an answer ended with.
    fn displaces(&self, unit: &Fitting, word: &Word) -> bool {
        !self.input.is_canonical(word) || (self.lists[unit.list].0.is_own && self.input.text.edition.is_none())
    }

    fn piece(&self, found: &Fitting, part: Part, span: Span) -> Piece {
        let (list, edition) = self.lists[found.list];
        piece(ListUnit::of(list, found.place, self.lexicons, edition), part, span)
    }

    /// Adds the catalogue's units that are named from `at` on to the `steps` over those of lists. `stock` has the stock
    /// units that are named there, each with where its name ends.
    fn add_catalogued(
        &self,
        line: &Line,
        at: usize,
        part: Part,
        steps: &mut Vec<Step>,
        stock: &[Named],
        is_taken: &dyn Fn(&Match) -> bool,
    ) {
        let Some((catalogue, edition)) = self.catalogue.filter(|_| self.input.catalogued[part as usize]) else {
            return;
        };
        let mut found = catalogued::named_at(catalogue, &line.tokens, at, self.input, self.game);
        found.retain(|it| {
            !is_taken(it) && (part == Part::Attack || catalogue.contents.headings[it.place].whose.is_none())
        });
        // `termies` are the Terminator Squad, but plain `marines` are no unit of the catalogue's.
        for (roster, named) in self.stock.iter().flat_map(|roster| stock.iter().map(move |it| (roster, it))) {
            if found.iter().all(|it| it.end != named.end || it.distance.is_partial) {
                let meant = catalogue.called(&roster.army.units[named.place].name, named.end);
                // An attacker may yet be another, by its weapons.
                found.retain(|it| {
                    it.end != named.end || (part == Part::Attack && meant.iter().all(|own| own.place != it.place))
                });
                found.splice(..0, meant);
            }
        }
        found.sort_by_key(|it| it.end);
        for alike in found.chunk_by(|a, b| a.end == b.end) {
            let (end, first) = (alike[0].end, steps.len());
            let mut rank = steps.iter().filter(|step| step.end == end).map(|step| step.rank + 1).max().unwrap_or(0);
            let heading = |it: &Match| &catalogue.contents.headings[it.place];
            let armed = self.armed_as_said(catalogue, alike, line, edition);
            let alike = if armed.is_empty() { alike } else { &armed };
            for (place, found) in alike.iter().enumerate().take(MOST_FITTING) {
                // Of units with one name, the first is the likeliest.
                let follows =
                    |last: &Match| last.distance != found.distance || heading(last).name == heading(found).name;
                rank += u32::from(alike[..place].last().is_some_and(follows));
                let unit = catalogue.fielded(found.place).and_then(|it| ListUnit::of(&it, 0, self.lexicons, edition));
                let whose = |whose| {
                    format!("{} has its commonest profile, that of {}.", quote(&heading(found).name), quote(whose))
                };
                let step = Step::bringing(piece(unit, part, line.span(at, end)), end, WORD);
                steps.push(Step { rank, note: heading(found).whose.as_ref().map(whose), ..step });
            }
            let is_tie = steps[first..].iter().filter(|step| step.rank == 0).count() > 1;
            steps[first..].iter_mut().for_each(|step| step.ambiguous = is_tie.then(|| line.span(at, end)));
        }
    }

    /// Those of `alike` that can have the weapon which follows their name and `with`.
    fn armed_as_said(&self, catalogue: &Catalogue, alike: &[Match], line: &Line, edition: usize) -> Vec<Match> {
        let (tokens, end) = (&line.tokens, alike[0].end);
        let starts = (end + 1..tokens.len()).take(2).filter(|_| tokens[end].is("with"));
        let has_it = |found: &&Match| {
            let unit = catalogue.fielded(found.place).and_then(|it| ListUnit::of(&it, 0, self.lexicons, edition));
            unit.is_ok_and(|it| {
                starts.clone().any(|start| it.unit.picks_at(tokens, start).iter().any(|pick| pick.1 <= Fit::Ending))
            })
        };
        let searched = alike.iter().take(MOST_SEARCHED).filter(|_| starts.clone().next().is_some());
        searched.filter(has_it).take(MOST_FITTING).copied().collect()
    }

    /// Adds the units that are named from `at` on to the game's own `words` of `part` there.
    pub fn add_names(
        &self,
        line: &Line,
        at: usize,
        part: Part,
        words: &mut Vec<Step>,
        is_other_word: &dyn Fn(usize) -> bool,
    ) {
        let mut stock = self.stock.map(|stock| stock.named_at(&line.tokens, at)).unwrap_or_default();
        // `odds` is not the pilot Odd Ball, nor `or` Jan Ors.
        let is_everyday = |end| {
            (end == at + 1 && line.tokens[at].is("or"))
                || line.signs(at).iter().any(|&(sign, own)| {
                    own >= end && matches!(sign, Sign::Filler | Sign::Odds | Sign::Attacking | Sign::Versus)
                })
        };
        stock.retain(|it| !is_everyday(it.end));
        let name = |step: &Step| {
            step.pieces
                .iter()
                .flat_map(Piece::words)
                .find(|word| word.is_name() && (word.is_key() || !step.is_idiom))
                .cloned()
        };

        let mut listed = self.fitting(&line.tokens, at);
        listed.retain(|it| !is_other_word(it.end) && (it.fit == Fit::Whole || !is_everyday(it.end)));
        if !self.lists.is_empty() {
            let direct: Vec<usize> = listed.iter().map(|it| it.end).collect();
            for (word, end) in words.iter().filter_map(|step| Some((name(step)?, step.end))) {
                let typed = line.verbatim(at, end);
                listed.extend(self.found_by(end, |roster| roster.having_as(&word, &typed)));
            }
            // `gants` are the Termagants of a list that has some.
            for (roster, it) in self.stock.iter().flat_map(|roster| stock.iter().map(move |it| (roster, it))) {
                let called = |own: &Roster| own.called(&roster.army.units[it.place].name);
                listed.extend(self.found_by(it.end, called).filter(|_| !direct.contains(&it.end)));
            }
        }
        // `skorpekhs` are the Destroyers, and not their Lord.
        let is_too_few = |it: &Fitting| {
            line.tokens[it.end - 1].text.ends_with('s') && self.lists[it.list].0.roster.army.units[it.place].models == 1
        };
        let order =
            |it: &Fitting| (it.end, self.lists[it.list].0.precedence(Role::of(part)), it.fit, it.list, is_too_few(it));
        listed.sort_by_key(order);
        // In a game a name means its unit and nothing else, even if that is destroyed or cannot do what is asked.
        let mut in_game = Vec::from_iter(listed.iter().filter(|it| self.lists[it.list].0.is_in_a_game()).map(order));
        in_game.dedup_by_key(|(end, ..)| *end);
        let is_settled = |end: usize| in_game.iter().any(|(own, ..)| *own >= end);
        listed.retain(|it| !is_settled(it.end) || in_game.contains(&order(it)));
        stock.retain(|it| !is_settled(it.end));

        let mut steps = Vec::new();
        for alike in listed.chunk_by(|a, b| a.end == b.end) {
            let (end, first) = (alike[0].end, steps.len());
            let kept = words
                .iter()
                .filter(|step| step.end == end)
                .filter_map(name)
                .find(|word| !self.displaces(&alike[0], word));
            let mut rank = u32::from(kept.is_some());
            for (place, found) in alike.iter().enumerate().take(MOST_FITTING) {
                if alike[..place].iter().any(|earlier| (earlier.list, earlier.place) == (found.list, found.place)) {
                    continue;
                }
                rank += u32::from(place > 0 && order(found) != order(&alike[place - 1]));
                // A title stands for its ship only where it cannot be just the card.
                let unit = Step::bringing(self.piece(found, part, line.span(at, end)), end, WORD);
                steps.push(Step { rank, is_idiom: is_other_word(end), ..unit });
            }
            let is_tie = steps[first..].iter().filter(|step| step.rank == 0).count() > 1;
            steps[first..].iter_mut().for_each(|step| step.ambiguous = is_tie.then(|| line.span(at, end)));
            let is_displaced = |step: &Step| step.end == end && kept.is_none() && name(step).is_some();
            words.retain(|step| !is_displaced(step) || !is_settled(end));
            words.iter_mut().filter(|step| is_displaced(step)).for_each(|step| step.rank = rank + 1);
        }
        let is_taken =
            |it: &Match| is_settled(it.end) || is_other_word(it.end) || (it.distance.is_partial && is_everyday(it.end));
        self.add_catalogued(line, at, part, &mut steps, &stock, &is_taken);
        for alike in stock.chunk_by(|a, b| a.end == b.end) {
            let after_lists = steps.iter().filter(|step| step.end == alike[0].end).map(|step| step.rank + 1).max();
            let units = alike.iter().filter_map(|it| self.stock?.unit(it.place, self.lexicons, 0).ok());
            let (end, has_likeliest) = (alike[0].end, alike[0].fit == Fit::Whole);
            let units = units.fold(Vec::<Arc<Unit>>::new(), |mut unlike, unit| {
                unlike.extend(unlike.iter().all(|it| it.words_for(part) != unit.words_for(part)).then_some(unit));
                unlike
            });
            let is_torn = !has_likeliest && units.len() > 1;
            for (place, unit) in units.into_iter().enumerate() {
                let mut step = Step { is_idiom: true, note: Some(unit.taken_as(part)), ..Step::passing(end, WORD) };
                (step.rank, step.is_unlikely) = (after_lists.unwrap_or(0), has_likeliest && place > 0);
                step.ambiguous = is_torn.then(|| line.span(at, end));
                if unit.words_for(part).is_some() {
                    steps.push(Step { pieces: vec![Piece::Stock(part, unit, line.span(at, end))], ..step });
                }
            }
        }
        words.extend(steps);
    }

    /// `7 immortals` and `4 x-wings`, given the step over the name that follows the number at `at`.
    pub fn counted(&self, line: &Line, at: usize, name: &Step) -> Option<Step> {
        let (count, mut step) = (Count::of(&line.tokens[at])?, name.clone());
        let noun = line.tokens.get(name.end).filter(|it| it.is_any(&["shot", "shots", "attack", "attacks"]));
        let attacks =
            noun.and_then(|it| self.lexicons[Part::Attack as usize].word(&[line.tokens[at].clone(), it.clone()]));
        match step.pieces.first_mut()? {
            // `6 lascannon shots` are those of a weapon that is named by itself, however many it takes to fire them.
            Piece::Element(Part::Attack, Element::Unit(unit))
                if attacks.is_some() && unit.unit.unit.profiles.is_empty() =>
            {
                step.pieces.push(Piece::word(Part::Attack, attacks?));
                step.end += 1;
            }
            Piece::Element(_, Element::Unit(unit)) => (unit.span, unit.size) = (count.span.to(unit.span), Some(count)),
            Piece::Stock(Part::Attack, ..) => step.pieces.push(Piece::Repeat(count)),
            Piece::Stock(..) => step.pieces.push(models(self.lexicons, &line.tokens[at])?),
            _ => return None,
        }
        Some(step)
    }

    /// `reinforced liberators`, given the step over the name that follows the token at `at`.
    pub fn reinforced(&self, line: &Line, at: usize, name: &Step) -> Option<Step> {
        let mut step = line.tokens[at].is("reinforced").then(|| name.clone())?;
        let Piece::Element(_, Element::Unit(unit)) = step.pieces.first_mut()? else { return None };
        let has_option = unit.unit.list.origin.as_ref().is_some_and(|it| it.entry.kit.has_part("Reinforced"));
        unit.span = line.tokens[at].span.to(unit.span);
        let doubled = Count { span: unit.span, ..Count::fixed(2 * i64::from(unit.unit.unit.models)) };
        (has_option && unit.size.replace(doubled).is_none()).then_some(step)
    }

    /// The steps over a leader, or over `alone`. `names` has those over the units that start at each token.
    pub fn leaders(&self, line: &Line, at: usize, part: Part, names: &dyn Fn(usize) -> Vec<Step>) -> Vec<Step> {
        let mut steps = Vec::new();
        if !self.input.library.has_units() || !self.game.dialect.has_units {
            return steps;
        }
        for name in line.ends(Sign::LedBy, at).flat_map(names) {
            if let [Piece::Element(_, Element::Unit(Fielded { unit, size: None, .. }))] = &name.pieces[..]
                && (line.tokens[at].is("led") || unit.unit.is_character(self.lexicons[1]))
            {
                let leader = Leader { unit: unit.clone(), is_said: line.tokens[at].is("led") };
                let pieces = vec![Piece::Leader(part, Some(leader))];
                steps.push(Step { pieces, cost: WORD - SIGNPOST, ..name.clone() });
            }
        }
        steps.extend(line.ends(Sign::Alone, at).map(|end| Step::bringing(Piece::Leader(part, None), end, WORD)));
        steps
    }
}

fn piece(unit: Result<ListUnit, Refusal>, part: Part, span: Span) -> Piece {
    match unit {
        Ok(unit) => Piece::Element(part, Element::Unit(Fielded::of(unit, span))),
        Err(refusal) => Piece::Fault(Box::new(refusal)),
    }
}

/// `5 models` for a target, if its game has such a word.
pub fn models(lexicons: Lexicons, count: &Token) -> Option<Piece> {
    let tokens = [count.clone(), Token::new(Kind::Word, "models", count.span)];
    Some(Piece::word(Part::Target, lexicons[Part::Target as usize].word(&tokens)?))
}
