//! An attack that is put together from menus: who, at whom, with what, and from how far.

use std::rc::Rc;

use super::Battle;
use super::position::Seat;
use super::status::{condition, title};
use crate::engine::{Listing, Suspects};
use crate::exact::{Budget, Fraction, MILLISECOND};
use crate::games::{datasheet_of, tracking_of};
use crate::line::{Cause, Part, Refusal, Span, Word};
use crate::lists::tracking::Angle;
use crate::muster::state::{as_they_stand, empty_weapons};
use crate::muster::{Choosing, melee_words, muster, shooting_word};
use crate::query::{Attack, Element, Fielded, Query, Section};
use crate::read::Reading;
use crate::report::number::capitalised;
use crate::service::problem::Problem;
use crate::store::UserId;
use crate::units::ability::{Condition, Role};
use crate::units::{ADJUSTMENT, ListUnit, Pick};

/// As many as a menu holds.
const MOST_EXTRAS: usize = 25;
/// For the means of all the ways together. Those that it does not stretch to are offered with none.
const MEANS_WORK: u64 = 400 * MILLISECOND;

/// What has been picked so far. Numbers are places in the lists, and in what [`Options`] offers.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Aim {
    pub seat: Seat,
    pub attacker: usize,
    pub target: Option<usize>,
    pub angle: usize,
    /// One to a bit.
    pub extras: u32,
}

/// A unit with its leaders, as a menu offers it.
pub struct Pickable {
    pub place: usize,
    pub title: String,
    pub condition: String,
}

pub struct Options {
    pub angles: Vec<String>,
    pub extras: Vec<String>,
    /// The ranges and phases in which the attack can be made, or else why there is none.
    pub ways: Result<Vec<Way>, Refusal>,
}

pub struct Way {
    pub place: usize,
    pub label: String,
    /// The answer's one number, and whether that is a chance.
    pub worth: Option<(Fraction, bool)>,
}

/// Something more that can be said of an attack.
#[derive(PartialEq)]
enum Extra {
    Word(Part, Word),
    Ability(Role, String),
    Weapon(Pick),
}

/// A range or a phase.
struct Stance {
    label: String,
    word: Option<Word>,
    is_distance: bool,
}

/// The units of `seat` that stand, in the order of their list.
pub fn pickable(battle: &Battle, seat: Seat, budget: &Budget) -> Vec<Pickable> {
    let (list, game) = (battle.list(seat, seat), battle.game().0);
    let units = list.roster.army.unattached().into_iter().filter_map(|place| battle.unit(&list, place).ok());
    let offer = |unit: ListUnit| {
        let members = [&unit].into_iter().chain(&unit.attached).filter(|member| !member.state().is_destroyed);
        let (titles, conditions): (Vec<_>, Vec<_>) = members.map(|it| (title(it), condition(it, game, budget))).unzip();
        let condition = conditions.concat().join(" · ");
        (!titles.is_empty()).then(|| Pickable { place: unit.place, title: titles.join(" + "), condition })
    };
    units.filter_map(offer).collect()
}

/// The attacker of `aim` and all that it could attack, if `user` may attack with it now.
pub fn sides(battle: &Battle, user: UserId, aim: Aim, budget: &Budget) -> Result<(Pickable, Vec<Pickable>), Refusal> {
    battle.require_turn(user)?;
    if battle.player(aim.seat) != user {
        return Err(Cause::Impossible.because("Those are your opponent's units.", "Pick from the other menu."));
    }
    let attacker = pickable(battle, aim.seat, budget).into_iter().find(|unit| unit.place == aim.attacker);
    match (attacker, pickable(battle, aim.seat.other(), budget)) {
        (None, _) => Err(Cause::Impossible.because("That unit has been destroyed.", "Pick another.")),
        (_, targets) if targets.is_empty() => Err(Cause::Impossible.because("No target is left.", "Use `/game end`.")),
        (Some(attacker), targets) => Ok((attacker, targets)),
    }
}

/// The attack of one unit on another, before anything more is said of it.
struct Draft {
    game: &'static Listing,
    attacker: ListUnit,
    target: ListUnit,
    query: Query,
}

impl Draft {
    fn of(battle: &Battle, aim: Aim) -> Result<Self, Refusal> {
        let ((game, edition), lists) = (battle.game(), battle.lists(aim.seat));
        let unit = |side: usize, place: Option<usize>| {
            let place = place.filter(|&place| place < lists[side].roster.army.units.len());
            battle.unit(&lists[side], place.ok_or_else(|| Cause::Incomplete.because("A unit is missing.", "Pick it."))?)
        };
        let (attacker, target) = (unit(0, Some(aim.attacker))?, unit(1, aim.target)?);
        let section = |unit: &ListUnit| Section::of([Element::Unit(Fielded::of(unit.clone(), Span::default()))]);
        let attacks = vec![Attack { section: section(&attacker), ..Attack::default() }];
        let query = Query { attacks, target: Some(section(&target)), ..Query::empty(&game.dialect, edition) };
        Ok(Self { game, attacker, target, query })
    }

    fn members(&self) -> impl Iterator<Item = &ListUnit> {
        [&self.attacker].into_iter().chain(&self.attacker.attached).filter(|member| !member.state().is_destroyed)
    }

    fn angles(&self) -> Vec<Angle> {
        (tracking_of(self.game).angles)(self.attacker.stored(), self.target.stored())
    }

    fn stances(&self) -> Vec<Stance> {
        let stance = |label: String, word: Option<Word>| Stance { label, word, is_distance: false };
        let ranges = tracking_of(self.game).ranges.iter();
        let mut stances =
            Vec::from_iter(ranges.map(|text| stance(capitalised(text), self.game.word(Part::Attack, text))));
        if let Some(reach) = datasheet_of(self.game).and_then(|sheet| sheet.reach.as_ref()) {
            stances.extend(self.distances().into_iter().map(|inches| Stance {
                label: format!("Within {inches}\""),
                word: Some(reach.distance.with_amount(inches.into())),
                is_distance: true,
            }));
        }
        let melee = melee_words(self.game).into_iter().next();
        if stances.is_empty() {
            stances.push(stance(if melee.is_some() { "Shoot" } else { "Roll" }.to_owned(), shooting_word(self.game)));
        }
        stances.extend(melee.map(|word| stance(capitalised(&word.to_string()), Some(word))));
        stances
    }

    /// In inches, each at which a weapon or an ability could change.
    fn distances(&self) -> Vec<u32> {
        let ranges = self.members().flat_map(|member| member.unit.weapons()).filter_map(|weapon| weapon.range);
        let mut distances = Vec::from_iter(ranges.flat_map(|range| [range / 2, range]));
        let abilities = self.members().chain([&self.target]).flat_map(|member| &member.stored().abilities);
        for condition in abilities.flat_map(|ability| &ability.effects).flat_map(|effect| &effect.when) {
            if let (Condition::Within(inches) | Condition::Beyond(inches), false) = (condition, distances.is_empty()) {
                distances.push(*inches);
            }
        }
        distances.retain(|&inches| inches > 0);
        distances.sort_unstable();
        distances.dedup();
        distances
    }

    fn extras(&self, budget: &Budget) -> Vec<Extra> {
        let mut extras = Vec::new();
        // A token that the unit is known to have is in its line already.
        let mut held = self.query.lineup(&[]).ok();
        held.iter_mut().for_each(|lineup| drop(as_they_stand(lineup, self.game)));
        let held = held.iter().flat_map(|it| it.attacks.iter().map(|attack| &attack.section).chain(&it.target));
        let held = Vec::from_iter(held.flat_map(Section::words));
        for &(part, text) in tracking_of(self.game).extras {
            let word = self.game.word(part, text).filter(|word| held.iter().all(|own| !own.is_like(word)));
            extras.extend(word.map(|word| Extra::Word(part, word)));
        }
        let stances = self.stances();
        for stance in [stances.first(), stances.last()].into_iter().flatten() {
            let query = self.query.clone().with(Part::Attack, stance.word.clone().map(Element::Word));
            let Ok(mustered) = muster(&query, &[], Choosing::First, budget) else { continue };
            for lever in mustered.roll_call.levers.iter().filter(|lever| !lever.is_on && lever.name != ADJUSTMENT) {
                let extra = Extra::Ability(lever.role, lever.name.clone());
                let unit = &mustered.roll_call.units[lever.role as usize][0];
                let called = unit.members().flat_map(|it| it.rulebook.within_reach(it.place));
                // A game knows what each unit has lost.
                let is_known = called.filter(|it| it.ability.name == lever.name).any(|it| it.ability.minds_damage());
                let is_spent = unit.members().any(|member| member.state().spent.contains_key(&lever.name));
                extras.extend((!is_known && !is_spent && !extras.contains(&extra)).then_some(extra));
            }
        }
        extras.extend(self.weapons().into_iter().map(Extra::Weapon));
        let is_allowed = |extra: &Extra, stance: &Stance| {
            let query =
                with_extra(self.query.clone().with(Part::Attack, stance.word.clone().map(Element::Word)), extra);
            read(query, budget).is_ok()
        };
        extras.retain(|extra| matches!(extra, Extra::Ability(..)) || stances.iter().any(|it| is_allowed(extra, it)));
        extras.truncate(MOST_EXTRAS);
        extras
    }

    fn weapons(&self) -> Vec<Pick> {
        let mut picks = Vec::new();
        for member in self.members() {
            let empty = empty_weapons(self.game, member);
            let ranged = member.unit.ranged.iter().flatten().flatten();
            for weapon in ranged.filter(|weapon| !empty.contains(&weapon.name.as_str())) {
                let mut own = vec![Pick::Weapon(weapon.name.clone())];
                own.extend((weapon.on_request && !weapon.mode.is_empty()).then_some(Pick::Hazardous));
                own.retain(|pick| !picks.contains(pick));
                picks.extend(own);
            }
        }
        if picks.iter().filter(|pick| matches!(pick, Pick::Weapon(_))).count() == 1 {
            picks.retain(|pick| *pick == Pick::Hazardous);
        }
        picks
    }

    /// With all that `aim` has picked, in that `stance`.
    fn query(&self, aim: Aim, extras: &[Extra], stance: &Stance) -> Query {
        let mut query = self.query.clone();
        for (part, text) in Part::EACH.into_iter().zip(self.angles().get(aim.angle).into_iter().flatten()) {
            query = query.with(part, self.game.word(part, text).map(Element::Word));
        }
        query = query.with(Part::Attack, stance.word.clone().map(Element::Word));
        let ticked = extras.iter().enumerate().filter(|(place, _)| aim.extras >> place & 1 == 1);
        ticked.fold(query, |query, (_, extra)| with_extra(query, extra))
    }

    /// The same as a question, with its game's word for every target if that changes it.
    fn problem(&self, query: Query, budget: &Budget) -> Result<Problem, Refusal> {
        let plain = read(query.clone(), budget)?;
        let word = tracking_of(self.game).for_every_target.and_then(|text| self.game.word(Part::Target, text));
        let fuller = word.and_then(|word| read(query.with(Part::Target, [Element::Word(word)]), budget).ok());
        Ok(fuller.filter(|fuller| !(plain.is_same_as)(&fuller.lineup)).unwrap_or(plain))
    }
}

fn with_extra(mut query: Query, extra: &Extra) -> Query {
    match extra {
        Extra::Word(part, word) => query = query.with(*part, [Element::Word(word.clone())]),
        Extra::Ability(role, name) => query.units_mut()[*role as usize].set_switch(name, true),
        Extra::Weapon(pick) => query.units_mut()[0].picks.push(pick.clone()),
    }
    query
}

fn read(query: Query, budget: &Budget) -> Result<Problem, Refusal> {
    Problem::at(&Rc::new(Reading::of(query)), &[], Suspects::NONE, budget)
}

impl Extra {
    fn label(&self) -> String {
        match self {
            Self::Word(Part::Target, word) => format!("Target: {word}"),
            Self::Word(_, word) => capitalised(&word.to_string()),
            Self::Ability(Role::Target, name) => format!("Target: {name}"),
            Self::Ability(_, name) => name.clone(),
            Self::Weapon(Pick::Weapon(name)) => format!("Only {name}"),
            Self::Weapon(_) => "Hazardous profiles".to_owned(),
        }
    }
}

fn angle_label([arc, zone]: Angle) -> String {
    let [arc, zone] =
        [arc, zone].map(|it| if ["side", "auxiliary"].contains(&it) { format!("left {it}") } else { it.to_owned() });
    capitalised(&if arc.is_empty() { format!("into its {zone}") } else { format!("{arc} arc into its {zone}") })
}

/// What can still be picked once `aim` has its target. Stances that come to the same attack are one way.
pub fn options(battle: &Battle, aim: Aim, wants_means: bool, budget: &Budget) -> Result<Options, Refusal> {
    let draft = Draft::of(battle, aim)?;
    let (extras, stances) = (draft.extras(budget), draft.stances());
    let (mut found, mut refusal) = (Vec::<(Way, Problem)>::new(), None);
    for (place, stance) in stances.iter().enumerate() {
        let problem = match draft.problem(draft.query(aim, &extras, stance), budget) {
            Ok(problem) => problem,
            Err(refused) => {
                refusal = refusal.or(Some(refused));
                continue;
            }
        };
        match found.last_mut().filter(|(_, last)| (last.is_same_as)(&problem.lineup)) {
            Some((way, _)) if stance.is_distance => (way.place, way.label) = (place, stance.label.clone()),
            Some((way, _)) if !stances[way.place].is_distance => {
                way.label += &format!(", {}", stance.label.to_lowercase())
            }
            _ => found.push((Way { place, label: stance.label.clone(), worth: None }, problem)),
        }
    }
    if let [(only, _)] = &mut found[..]
        && !tracking_of(draft.game).ranges.is_empty()
        && refusal.is_none()
    {
        "Roll".clone_into(&mut only.label);
    }
    budget.within(MEANS_WORK, || {
        for (way, problem) in found.iter_mut().filter(|_| wants_means) {
            way.worth = problem.odds(budget).ok().map(|odds| (odds.score(), odds.chance_words().is_some()));
        }
    });
    let ways = match refusal.filter(|_| found.is_empty()) {
        Some(refusal) => Err(refusal),
        None => Ok(found.into_iter().map(|(way, _)| way).collect()),
    };
    let angles = draft.angles().into_iter().map(angle_label).collect();
    Ok(Options { angles, extras: extras.iter().map(Extra::label).collect(), ways })
}

/// The line that rolls `aim` in the way at `place`.
pub fn line(battle: &Battle, aim: Aim, place: usize, budget: &Budget) -> Result<String, Refusal> {
    let draft = Draft::of(battle, aim)?;
    let stance = draft.stances().into_iter().nth(place);
    let stance =
        stance.ok_or_else(|| Cause::Impossible.because("That range is not on offer.", "Pick the attacker again."))?;
    Ok(draft.problem(draft.query(aim, &draft.extras(budget), &stance), budget)?.reading.query.to_string())
}
