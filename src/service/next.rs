//! Another attack on what a roll has left of its target, by an attacker without what it has used up.

use super::problem::Problem;
use super::wear::{carry_over, is_one_unit, stats_left};
use crate::engine::Listing;
use crate::exact::Budget;
use crate::games::tracking_of;
use crate::line::{Kind, Part, Word, lex};
use crate::muster::state::{as_they_stand, gauge_example, gauge_word, words_spelled};
use crate::muster::{Choosing, muster, printed_levels, refitted};
use crate::query::{Element, LinedUp, Lineup, Query, Section};
use crate::read::{Library, Reader};
use crate::report::{NextAttack, Outcome, Remains};
use crate::units::ability::Role;
use crate::units::state::Level;

/// A message must have room for the words of a next attack beside its own line.
const MOST_QUOTED_CHARS: usize = 1_400;

/// Of goals, only a kill still means what it did.
pub(super) fn kill_in(goal: &Option<Section>, game: &Listing) -> Option<Section> {
    let kill = game.word(Part::Goal, "kill")?;
    goal.as_ref()?.words().eq([&kill]).then(|| Section::of([Element::Word(kill)]))
}

/// The line that follows `line`, with the sides that a roll's message quotes.
pub fn next_attack(line: &str, next: &NextAttack, library: &Library, budget: &Budget) -> Option<String> {
    let reader = Reader { library, budget };
    let rolled = reader.line(line).ok()?;
    let (game, mut query) = (rolled.game(), rolled.query);
    let side = |text: &str, part| {
        // Words with no handle are stats, even where a list has a unit of that name.
        let has_handle = lex(text).ok()?.tokens.iter().any(|token| token.kind == Kind::Handle);
        let reader = Reader { library: if has_handle { library } else { &Library::default() }, budget };
        Some(reader.side(text, part, Some((game, query.edition))).ok()?.query)
    };
    let target = side(&next.target, Part::Target)?.target;
    if let Some(attacks) = &next.attacks {
        query.attacks = side(attacks, Part::Attack)?.attacks;
    }
    let next = Query { target, goal: kill_in(&query.goal, game), label: None, ..query };
    reader.offer(&next).map(|offer| offer.line)
}

/// What follows the roll of `rolled`. `named` is the same line with its units by name, if it has any.
pub(super) fn after(
    rolled: &Problem,
    named: Option<&Problem>,
    outcome: &Outcome,
    reader: Reader,
) -> Option<NextAttack> {
    let stats = stats_left(rolled, outcome.aftermath.as_ref()?.left.as_ref()?)?;
    let as_stats = Lineup {
        target: rolled.lineup.target.as_ref().map(|_| stats),
        goal: kill_in(&rolled.lineup.goal, rolled.game),
        ..rolled.lineup.clone()
    };
    let target = (rolled.game.spell_target)(&as_stats)?;
    let next = named.and_then(|named| by_name(named, outcome, &as_stats, reader)).unwrap_or_else(|| {
        let mut lineup = rolled.lineup.clone();
        use_up_typed(&mut lineup, rolled.game, &outcome.remains[Role::Attacker as usize]);
        let has_names = rolled.heading.typed.is_some() && !outcome.remains[Role::Attacker as usize].spent.is_empty();
        let attacks = Some(attacks_of(&lineup)).filter(|it| has_names || *it != attacks_of(&rolled.lineup));
        NextAttack { attacks, target }
    });
    let quoted = [rolled.heading.typed.as_ref().unwrap_or(&rolled.heading.line), &next.target];
    let chars: usize = quoted.into_iter().chain(&next.attacks).map(|text| text.chars().count()).sum();
    (chars <= MOST_QUOTED_CHARS).then_some(next)
}

fn attacks_of(lineup: &Lineup) -> String {
    Query::from(Lineup { target: None, goal: None, ..lineup.clone() }).body()
}

/// With the names of the attackers, and of the target too if words can say all that has become of it.
fn by_name(named: &Problem, outcome: &Outcome, as_stats: &Lineup, reader: Reader) -> Option<NextAttack> {
    let (game, before) = (named.game, refitted(&named.reading.query, &[]).ok()?.lineup(&[]).ok()?);
    let mut lineup = Lineup { goal: as_stats.goal.clone(), ..before.clone() };
    use_up_typed(&mut lineup, game, &outcome.remains[Role::Attacker as usize]);
    let wear = |section: &mut Section, role: Role| {
        let Some(unit) = section.unit() else { return Some(()) };
        let printed = printed_levels(&unit.unit, reader.budget).ok()?;
        carry_over(section, named, (role, &outcome.remains[role as usize]), &printed)
    };
    for attack in &mut lineup.attacks {
        wear(&mut attack.section, Role::Attacker)?;
    }
    let by_its_name = lineup.target.clone().filter(|it| is_one_unit(named, it)).and_then(|mut target| {
        let stays = |word: &Word| as_stats.target.iter().flat_map(Section::words).any(|own| own == word);
        target.elements.retain(|element| element.word().is_none_or(stays));
        wear(&mut target, Role::Target).map(|()| target)
    });
    by_its_name.into_iter().chain(as_stats.target.clone()).find_map(|target| {
        let meant = Lineup { target: Some(target), ..lineup.clone() };
        let mut written = meant.clone();
        as_they_stand(&mut written, game).ok()?;
        let attacks = Some(attacks_of(&written)).filter(|attacks| *attacks != attacks_of(&before));
        let target = match written.target.as_ref().filter(|target| target.unit().is_some()) {
            Some(target) => target.spelled(Part::Target),
            None => (game.spell_target)(as_stats)?,
        };
        let canonical = |query: &Query| {
            muster(query, &[], Choosing::First, reader.budget).ok()?.canonical(None, reader.budget).ok()
        };
        let read_back = reader.line(&Query::from(written).to_string()).ok()?.query;
        (canonical(&read_back)? == canonical(&meant.into())?).then_some(NextAttack { attacks, target })
    })
}

/// Takes the tokens, the cards and the one-shot weapons that the attacker has used up out of the words of `lineup`.
fn use_up_typed(lineup: &mut Lineup, game: &'static Listing, remains: &Remains) {
    let tracking = tracking_of(game);
    let spent = Vec::from_iter(remains.spent.iter().flat_map(|(text, _)| words_spelled(game, text)));
    for LinedUp { section, .. } in &mut lineup.attacks {
        section.elements.retain(|it| it.word().is_none_or(|word| spent.iter().all(|spent| !spent.is_like(word))));
        for (name, change) in remains.gauges.iter().filter(|_| section.unit().is_none()).collect::<Vec<_>>() {
            let gauge = tracking.gauge(name).expect("a roll changes only its game's gauges");
            let Some(example) = gauge_example(game, gauge, Role::Attacker) else { continue };
            let own = section.elements.extract_if(.., |it| it.word().is_some_and(|word| word.is_like(&example)));
            let had: i64 = own.filter_map(|it| Some(it.word()?.numbers().next().unwrap_or(1))).sum();
            let level = Level { now: change.of(had as u32), full: 0 };
            let word = gauge_word(game, gauge, Role::Attacker, level).filter(|_| level.now > 0 || gauge.is_printed());
            section.elements.extend(word.map(Element::Word));
        }
    }
    let has_shots =
        |attack: &LinedUp| (tracking.shots)("", &Vec::from_iter(attack.section.words().cloned())) != Some(1);
    if lineup.attacks.iter().any(has_shots) {
        lineup.attacks.retain(has_shots);
        lineup.attacks[0].is_joined = false;
    }
}
