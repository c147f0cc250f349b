//! One side of a matchup or a plan: the units of a list, or whatever was typed between `;`.

use std::sync::Arc;

use crate::engine::Listing;
use crate::games::{game_of_list, importer_of};
use crate::line::{Cause, Part, Reach, Refusal, Span, lex, one_line, quote};
use crate::muster::shooting_word;
use crate::query::{Attack, Element, Fielded, Query, Section};
use crate::read::{Library, Reader, Reading, RefusedLine};
use crate::report::matchup::Contender;
use crate::service::army_file::list_name;
use crate::units::state::UnitState;
use crate::units::{List, ListUnit, stored};

/// A game, and the place of one of its editions.
pub type Game = (&'static Listing, usize);

/// An attacker or a target.
pub struct Member {
    pub name: String,
    /// A fault in one that was typed is the player's to mend; one in a list only marks its cells.
    pub typed: Option<String>,
    /// How it reads by itself.
    pub reading: Result<Reading, RefusedLine>,
}

pub fn list_called<'a>(side: &str, library: &'a Library) -> Option<&'a Arc<List>> {
    let wanted = list_name(side).ok()?;
    library.lists().iter().find(|list| list_name(&list.name).is_ok_and(|name| name.folded() == wanted.folded()))
}

/// With no comma, a name may be a unit's or a game's, and so only a distance can follow it.
pub fn name_and_words(side: &str) -> (&str, &str) {
    side.split_once(',').or_else(|| Some(side.split_at(side.find(" at ")?))).unwrap_or((side, ""))
}

/// The list whose name `side` is or opens with, and the words that follow that.
pub fn list_opening<'a, 's>(side: &'s str, library: &'a Library) -> Option<(&'a Arc<List>, &'s str)> {
    if side.contains(';') {
        return None;
    }
    let (name, words) = name_and_words(side);
    Some((list_called(name, library)?, words.trim()))
}

/// `words`, as they read beside the first of `units` that they are sound for. Each is a list and a place in it.
fn said_of_all(units: &[(&Arc<List>, usize)], words: &str, part: Part, reader: Reader) -> Result<Section, RefusedLine> {
    let mut first_refusal = None;
    for &(list, place) in units {
        let game = game_of_list(&list.roster.army.game);
        match reader.side(&format!("{}, {words}", list.full_handle(place)), part, game) {
            Ok(ref reading) if let [(_, only)] = reading.query.sections().collect::<Vec<_>>()[..] => {
                return Ok(only.clone());
            }
            Ok(_) => break,
            Err(refused) => first_refusal = first_refusal.or(Some(RefusedLine { fixes: Vec::new(), ..refused })),
        }
    }
    let problem = format!("{} cannot be said of every unit on one side.", quote(words));
    Err(first_refusal.unwrap_or_else(|| Cause::Impossible.because(problem, "Give only words of that side.").into()))
}

/// `words` are said of each of `units`.
pub fn of_units(
    units: &[(&Arc<List>, usize)],
    words: &str,
    part: Part,
    reader: Reader,
) -> Result<Vec<Member>, RefusedLine> {
    let said = if words.is_empty() { None } else { Some(said_of_all(units, words, part, reader)?) };
    Ok(units.iter().map(|&(list, place)| Member::of_unit(list, place, part, said.as_ref())).collect())
}

/// `game` is that of the other side, if it is known.
pub fn members(side: &str, part: Part, game: Option<Game>, reader: Reader) -> Result<Vec<Member>, RefusedLine> {
    if let Some((list, words)) = list_opening(side, reader.library) {
        let (army, mut places) = (&list.roster.army, list.roster.army.unattached());
        let stands = |unit: &stored::Unit| !list.state_of(&unit.handle).is_destroyed;
        places
            .retain(|&place| stands(&army.units[place]) || army.leaders_of(&army.units[place]).into_iter().any(stands));
        if places.is_empty() {
            let problem = format!("{} has no unit left.", quote(&list.name));
            return Err(Cause::Impossible.because(problem, "`/game status` shows both sides.").into());
        }
        return of_units(&Vec::from_iter(places.into_iter().map(|place| (list, place))), words, part, reader);
    }
    let pieces = side.split(';').map(one_line).filter(|piece| !piece.is_empty());
    let members: Vec<Member> = pieces.map(|piece| Member::typed(piece, part, game, reader)).collect();
    if members.is_empty() {
        return Err(Cause::Incomplete.because("One side is empty.", "Name a list, or give lines split by `;`.").into());
    }
    Ok(members)
}

/// Those of the game that `attacker` is in. No list's unit stands in for one.
pub fn stock_targets(attacker: &Member, reader: Reader) -> Result<Vec<Member>, RefusedLine> {
    let attacker = attacker.reading.as_ref().map_err(|refused| or_a_list(refused.clone()))?;
    let (game, reader) = (attacker.game(), Reader { library: &Library::default(), ..reader });
    if game.stock_targets.is_empty() {
        let problem = format!("{} has no stock targets.", game.title);
        return Err(Cause::Incomplete.because(problem, "Give the targets as the second side, split by `;`.").into());
    }
    let read = |words| reader.side(words, Part::Target, Some((game, attacker.query.edition)));
    Ok(game
        .stock_targets
        .iter()
        .map(|(name, words)| Member { name: (*name).to_owned(), typed: None, reading: read(words) })
        .collect())
}

/// A side that reads as nothing may have been meant as a list's name.
pub fn or_a_list(mut refused: RefusedLine) -> RefusedLine {
    refused.fixes.clear();
    if refused.refusal.cause == Cause::Unreadable {
        refused.refusal.fix += "\nFor a whole list, give its name alone; `army list` shows them.";
    }
    refused
}

pub fn contenders(members: &[Member]) -> Vec<Contender> {
    let units: Vec<_> = members.iter().map(Member::stored_units).collect();
    let contender = |(place, member): (usize, &Member)| {
        let is_like = |&other: &usize| {
            (&members[other].name, &members[other].typed, &units[other]) == (&member.name, &member.typed, &units[place])
        };
        Contender {
            name: member.name.clone(),
            points: member.points(),
            kind: (0..place).find(is_like).unwrap_or(place),
        }
    };
    let mut contenders: Vec<Contender> = members.iter().enumerate().map(contender).collect();
    // Units that differ are told apart as their handles are, by their order among those of one name.
    for contender in &mut contenders {
        let kind = contender.kind;
        let number = members[..=kind].iter().filter(|other| other.name == members[kind].name).count();
        contender.name.extend((number > 1).then(|| format!(" {number}")));
    }
    contenders
}

/// The game of a side of targets, if its list or a catalogue says which.
pub fn game_of_side(targets: &str, reader: Reader) -> Option<Game> {
    match list_opening(targets, reader.library) {
        Some((list, _)) => game_of_list(&list.roster.army.game),
        None if reader.library.catalogues().is_empty() => None,
        None => members(targets, Part::Target, None, reader).ok()?.iter().find(|it| it.is_catalogued())?.game(),
    }
}

/// Two sides that were both typed are read together, since either may say which game they are of.
pub fn paired(attacker: &Member, target: &Member, is_melee: bool, reader: Reader) -> Result<Reading, RefusedLine> {
    let mut reading = match (&attacker.typed, &target.typed) {
        (Some(attack), Some(target)) => match reader.against(attack, target) {
            // It may have weapons for the other phase.
            Err(refused) if refused.refusal.cause == Cause::Unarmed && is_melee && !refused.fixes.is_empty() => {
                Reading::of(refused.fixes[0].query.clone())
            }
            read => read?,
        },
        _ => {
            let (attack, target_query) = (
                attacker.reading.as_ref().map_err(Clone::clone)?,
                &target.reading.as_ref().map_err(Clone::clone)?.query,
            );
            if attack.query.dialect != target_query.dialect {
                let problem = format!("{} and {} are of different games.", quote(&attacker.name), quote(&target.name));
                return Err(Cause::Impossible.because(problem, "Use one game throughout.").into());
            }
            let mut query = attack.query.against(target_query);
            query.ranges.extend_from_slice(&target_query.ranges);
            Reading::of(query)
        }
    };
    let melee = importer_of(reading.game()).and_then(|it| it.melee_words.first()).filter(|_| is_melee);
    if let Some(melee) = melee.and_then(|text| reading.game().word(Part::Attack, text)) {
        let units = reading.query.attacks.iter_mut().filter(|attack| attack.section.unit().is_some());
        units.for_each(|attack| attack.section.push(Element::Word(melee.clone())));
    }
    Ok(reading)
}

pub fn notes(attackers: &[Member], targets: &[Member]) -> Vec<String> {
    let members = || attackers.iter().chain(targets);
    let note = match members().any(Member::lacks_abilities) {
        true => "A list here has no abilities until it is imported again.",
        false => "Abilities that need no switch are on. Ask about one pair for all that it assumes.",
    };
    let others = [
        (attackers.iter().any(Member::fights_unasked), "Units fight, unless their side ends in a comma and shooting."),
        (
            members().any(Member::is_catalogued),
            "A catalogue's unit has its smallest size and usual wargear, unless it says.",
        ),
    ];
    let all = [(members().any(Member::is_unit), note)].into_iter().chain(others);
    all.filter(|(applies, _)| *applies).map(|(_, note)| note.to_owned()).collect()
}

impl Member {
    /// `said` is a section with another unit, whose words and switches this one gets.
    fn of_unit(list: &Arc<List>, place: usize, part: Part, said: Option<&Section>) -> Self {
        let (game, edition) = game_of_list(&list.roster.army.game).expect("a stored list has a game");
        let unit = ListUnit::of(list, place, game.tables().expect("a game with lists has words"), edition);
        let reading = unit.map(|unit| {
            let mut query = Query::empty(&game.dialect, edition);
            let switches = said.and_then(Section::unit).map(|other| other.switches.clone()).unwrap_or_default();
            let words = said.iter().flat_map(|it| &it.elements).filter(|it| it.unit().is_none()).cloned();
            let unit = Fielded { switches, ..Fielded::of(unit, Span::default()) };
            let section = Section::of([Element::Unit(unit)].into_iter().chain(words));
            match part {
                Part::Attack => query.attacks.push(Attack { section, ..Attack::default() }),
                _ => query.target = Some(section),
            }
            Reading::of(query)
        });
        let (army, own) = (&list.roster.army, &list.roster.army.units[place]);
        let names: Vec<&str> = [own].into_iter().chain(army.leaders_of(own)).map(|unit| unit.name.as_str()).collect();
        Self { name: names.join(" + "), typed: None, reading: reading.map_err(Into::into) }
    }

    fn typed(piece: String, part: Part, game: Option<Game>, reader: Reader) -> Self {
        let name = lex(&piece).ok().map_or(piece.clone(), |lexed| {
            let body = || Span { start: 0, end: lexed.tokens.last().map_or(0, |last| last.span.end) }.of(&piece);
            lexed.label.clone().unwrap_or_else(body)
        });
        Self { name, reading: reader.side(&piece, part, game), typed: Some(piece) }
    }

    pub fn query(&self) -> Option<&Query> {
        self.reading.as_ref().ok().map(|reading| &reading.query)
    }

    /// Its game, if a list or its own words say which.
    pub fn game(&self) -> Option<Game> {
        self.reading.as_ref().ok().map(|reading| (reading.game(), reading.query.edition))
    }

    fn unit(&self) -> Option<&Fielded> {
        self.query()?.units().next()
    }

    /// The unit that it names and then its leaders, without what only tells one from another.
    fn stored_units(&self) -> Vec<(stored::Unit, &UnitState)> {
        let stored = |it: &ListUnit| stored::Unit {
            handle: String::new(),
            led_by: Vec::new(),
            can_lead: Vec::new(),
            adjustment: stored::Adjustment { led_by: Vec::new(), ..it.stored().adjustment.clone() },
            ..it.stored().clone()
        };
        self.unit().into_iter().flat_map(Fielded::members).map(|it| (stored(it), it.state())).collect()
    }

    /// Those of its unit and its leaders, each with its list's name.
    pub fn handles(&self) -> Vec<String> {
        self.unit().into_iter().flat_map(Fielded::members).map(|it| it.list.full_handle(it.place)).collect()
    }

    /// Its name. That of a unit has the number which tells it from others of its list, and only its members that stand.
    pub fn title(&self) -> String {
        let is_bare = |unit: &&Fielded| {
            self.query().is_some_and(|it| it.label.is_none()) && unit.size.is_none() && unit.picks.is_empty()
        };
        let members = self.unit().filter(is_bare).into_iter().flat_map(Fielded::members);
        let titles =
            Vec::from_iter(members.filter(|it| !it.state().is_destroyed).map(|it| it.list.roster.army.title(it.place)));
        if titles.is_empty() { self.name.clone() } else { titles.join(" + ") }
    }

    pub fn stands(&self) -> bool {
        let is_gone = self.reading.as_ref().is_err_and(|refused| refused.refusal.cause == Cause::Destroyed);
        !is_gone && self.unit().is_none_or(|unit| unit.members().any(|it| !it.state().is_destroyed))
    }

    pub fn is_in_a_game(&self) -> bool {
        self.unit().is_some_and(|it| it.unit.is_in_a_game())
    }

    pub fn is_unit(&self) -> bool {
        self.unit().is_some()
    }

    /// Whether its list has none of its stats, which is not the same as having no weapon.
    pub fn lacks_stats(&self) -> bool {
        self.unit().is_some_and(|it| it.unit.unit.profiles.is_empty() && it.unit.unit.weapons().next().is_none())
    }

    pub fn lacks_abilities(&self) -> bool {
        self.unit().is_some_and(|it| it.unit.list.roster.army.lacks_abilities)
    }

    /// Whether it shoots unless it is told to fight, and could.
    pub fn could_fight(&self) -> bool {
        !self.fights_unasked()
            && self.unit().into_iter().flat_map(Fielded::members).any(|member| !member.unit.melee.is_empty())
    }

    pub fn fights_unasked(&self) -> bool {
        self.is_unit() && self.game().is_some_and(|(game, _)| shooting_word(game).is_some())
    }

    pub fn is_catalogued(&self) -> bool {
        self.unit().is_some_and(|it| it.unit.list.origin.is_some())
    }

    /// That of a whole unit with its leaders. A number beside it could change its size, so that leaves it with none.
    pub fn points(&self) -> Option<u32> {
        let is_plain = |element: &&Element| element.word().is_some_and(|word| word.reach() != Reach::FirstProfile);
        let says_a_number = |query: &Query| query.elements().into_iter().filter(|it| !is_plain(it)).count() > 1;
        let is_whole = |unit: &&Fielded| unit.size.is_none() && unit.picks.is_empty();
        self.unit().filter(is_whole).filter(|_| self.query().is_some_and(|query| !says_a_number(query)))?.points()
    }

    /// Refuses an attacker that says more than who attacks.
    pub fn require_only_attack(&self) -> Result<(), Refusal> {
        if self.query().is_some_and(|query| query.has_target() && !query.attacks.is_empty()) {
            let problem = format!("{} has a target of its own.", quote(&self.name));
            return Err(Cause::Impossible.because(problem, "Put the targets on the second side."));
        }
        Ok(())
    }
}
