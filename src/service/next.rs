//! Another attack on what a roll has left of its target, by an attacker without what it has used up.

use super::problem::Problem;
use crate::engine::Listing;
use crate::exact::Budget;
use crate::games::{datasheet_of, tracking_of};
use crate::line::{Kind, Part, Reach, Word, lex};
use crate::muster::state::{as_they_stand, empty_weapons, gauge_example, gauge_word, words_spelled};
use crate::muster::{Choosing, muster, printed_levels, refitted};
use crate::query::{Element, Fielded, Leaders, LinedUp, Lineup, Query, Section};
use crate::read::{Library, Reader};
use crate::report::{NextAttack, Outcome, Remains};
use crate::units::ability::Role;
use crate::units::state::Level;
use crate::units::{ListUnit, Pick};

/// A message must have room for the words of a next attack beside its own line.
const MOST_QUOTED_CHARS: usize = 1_400;

/// Of goals, only a kill still means what it did.
fn kill_in(goal: &Option<Section>, game: &Listing) -> Option<Section> {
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
    let left = outcome.aftermath.as_ref()?.left.as_ref()?;
    let [attack, target, _] = rolled.game.tables()?;
    let left = target.words(&(attack.shorthand)(&lex(&left.join(", ")).ok()?.tokens, rolled.lineup.edition)).ok()?;
    let lasting = rolled.lasting_words.iter().filter(|word| !left.contains(word) || word.is_signed());
    let mut stats: Vec<Word> = left.iter().chain(lasting).cloned().collect();
    stats.sort_by_key(|word| !(word.is_key() && word.is_name()));
    let as_stats = Lineup {
        target: rolled.lineup.target.as_ref().map(|_| Section::of(stats.iter().cloned().map(Element::Word))),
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
    for attack in &mut lineup.attacks {
        carry_over(&mut attack.section, named, Role::Attacker, outcome, reader.budget)?;
    }
    let is_one_unit = |target: &Section| {
        named.roll_call.units[Role::Target as usize].len() == 1 && target.words().all(|it| it.reach() != Reach::Divider)
    };
    let by_its_name = lineup.target.clone().filter(is_one_unit).and_then(|mut target| {
        let stays = |word: &Word| as_stats.target.iter().flat_map(Section::words).any(|own| own == word);
        target.elements.retain(|element| element.word().is_none_or(stays));
        carry_over(&mut target, named, Role::Target, outcome, reader.budget).map(|()| target)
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

/// Gives the unit of `section`, if it has one, the state in which the roll has left it. What the line said of that goes.
fn carry_over(section: &mut Section, named: &Problem, role: Role, outcome: &Outcome, budget: &Budget) -> Option<()> {
    let game = named.game;
    let Some(unit) = section.unit_mut() else { return Some(()) };
    let rolled = named.roll_call.units[role as usize].iter().find(|it| it.span == unit.span)?;
    let states = named.toll(role, outcome).on(rolled, &printed_levels(&rolled.unit, budget).ok()?);
    let changed = |member: &ListUnit| {
        let state = states.iter().find(|(own, _)| own == member).map(|(_, state)| state);
        member.with_state(state.unwrap_or(member.state()).clone())
    };
    let leaders: Vec<ListUnit> = unit.leaders().iter().map(changed).collect();
    unit.unit = changed(&unit.unit);
    match &mut unit.leaders {
        Leaders::Attached => unit.unit.attached = leaders,
        Leaders::Named(named) => *named = leaders,
    }
    forget_spent(unit, game);
    let mut kinds = Vec::from_iter(tracking_of(game).gauges.iter().filter_map(|it| gauge_example(game, it, role)));
    if let Some(sheet) = datasheet_of(game).filter(|_| role == Role::Target) {
        unit.size = None;
        kinds.extend([&sheet.models, &sheet.wounds_left, &sheet.wounds_lost].map(Word::clone));
    }
    section.elements.retain(|it| it.word().is_none_or(|word| kinds.iter().all(|kind| !kind.is_like(word))));
    Some(())
}

/// Has the line no longer ask for what `unit` has used up.
fn forget_spent(unit: &mut Fielded, game: &Listing) {
    for member in Vec::from_iter(unit.members().cloned()) {
        let empty = empty_weapons(game, &member);
        unit.picks.retain(|pick| !matches!(pick, Pick::Weapon(name) if empty.contains(&name.as_str())));
        unit.switches.retain(|switch| !member.state().spent.contains_key(&switch.name));
    }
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
