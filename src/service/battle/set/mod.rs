//! What happened off the bot, as a player says it: `2 models`, `5 wounds left`, `focus`, `repair 1`, `no guiding beam`.

use std::sync::Arc;

use super::Battle;
use super::position::{Seat, Step, What};
use super::status::{cohorts, title};
use crate::engine::Listing;
use crate::exact::Budget;
use crate::games::{datasheet_of, tracking_of};
use crate::line::{Cause, Refusal, Token, either, lex, one_line, quote};
use crate::lists::tracking::{Gauge, GaugeKind};
use crate::muster::{full_strength, models_by_profile, muster_alone, printed_levels, wound};
use crate::read::{Library, Reader};
use crate::report::Adjust;
use crate::report::number::several;
use crate::service::armies::{Adjuster, unit_named};
use crate::service::side::list_called;
use crate::store::UserId;
use crate::units::ability::Role;
use crate::units::names::{squeezed, stems};
use crate::units::state::{Level, Spent, TEAM, UnitState};
use crate::units::stored::Adjustment;
use crate::units::{List, ListUnit};

const MOST_CLAUSES: usize = 12;
const MOST_TOKENS: u32 = 9;
/// Of the words that one unit has for the round, on one side.
const MOST_WORDS: usize = 8;

const GAINS: [&str; 9] = ["+", "gain", "add", "repair", "heal", "recover", "regain", "restore", "return"];
const LOSSES: [&str; 9] = ["-", "lose", "lost", "take", "took", "taken", "suffer", "spend", "remove"];
const FILLER: [&str; 11] = ["a", "the", "to", "at", "of", "has", "is", "token", "point", "zone", "team"];

/// One thing that is said, between commas.
struct Clause {
    typed: String,
    /// Whether it adds, takes away, or says how many there now are.
    sign: Option<i64>,
    number: Option<u32>,
    /// The stems of its other words.
    nouns: Vec<String>,
}

impl Clause {
    fn of(tokens: &[Token], line: &str) -> Self {
        let typed = tokens[0].span.to(tokens[tokens.len() - 1].span).of(line).to_lowercase();
        let mut clause = Self { typed, sign: None, number: None, nouns: Vec::new() };
        for (place, token) in tokens.iter().enumerate() {
            let stem = stems(&token.text).pop().unwrap_or_else(|| token.text.clone());
            let is_one_of =
                |words: &[&str]| words.iter().any(|word| *word == token.text || stems(word).contains(&stem));
            match token.number().and_then(|number| u32::try_from(number).ok()) {
                Some(number) if clause.number.is_none() => clause.number = Some(number),
                _ if is_one_of(&GAINS) => clause.sign = Some(1),
                _ if is_one_of(&LOSSES) => clause.sign = Some(-1),
                _ if place == 0 && token.is("no") => clause.number = Some(0),
                _ if is_one_of(&FILLER) || (place + 1 == tokens.len() && token.is_any(&["left", "remaining"])) => {}
                _ if is_one_of(&["exhaust", "discard"]) => clause.nouns.extend(stems(&format!("{}ed", token.text))),
                _ => clause.nouns.push(stem),
            }
        }
        clause
    }

    fn is(&self, phrases: &[&str]) -> bool {
        phrases.iter().any(|phrase| stems(phrase) == self.nouns)
    }

    /// `-1 to wound` and `+1 damage` are words of an attack, and no harm that has been done.
    fn is_modifier(&self) -> bool {
        let words = Vec::from_iter(self.typed.split_whitespace());
        self.typed.starts_with(['+', '-', '−']) && (words.contains(&"to") || self.is(&["damage"]))
    }

    /// With no number and no sign, a token is one more.
    fn adjust(&self) -> Adjust {
        match (self.sign, self.number) {
            (None, Some(number)) => Adjust::To(number),
            (sign, number) => Adjust::By(sign.unwrap_or(1) * i64::from(number.unwrap_or(1))),
        }
    }

    fn refuse(&self, problem: &str, fix: impl Into<String>) -> Refusal {
        Cause::Impossible.because(format!("{} {problem}", quote(&self.typed)), fix)
    }
}

/// The gauges whose names have all of `nouns`, or the one that is called just that.
fn gauges_called(game: &Listing, nouns: &[String]) -> Vec<&'static Gauge> {
    let name =
        |gauge: &Gauge| Vec::from_iter(stems(gauge.name).into_iter().filter(|it| !FILLER.contains(&it.as_str())));
    let fits = |gauge: &&Gauge| !nouns.is_empty() && nouns.iter().all(|noun| name(gauge).contains(noun));
    let mut found = Vec::from_iter(tracking_of(game).gauges.iter().filter(fits));
    let shortest = found.iter().map(|gauge| name(gauge).len()).min();
    found.retain(|gauge| Some(name(gauge).len()) == shortest);
    found
}

/// Says `to` of the unit called `name`, or of each unit of the list that is. The asker's own side is looked at first.
pub fn set(battle: &Battle, user: UserId, name: &str, to: &str, budget: &Budget) -> Result<Step, Refusal> {
    let by = battle.require_turn(user)?;
    let lists = battle.lists(by);
    let library = Library::default().with_first(lists.clone());
    let is_own_side = ["team", "my team", "all", "mine"].contains(&name.trim().to_lowercase().as_str());
    let whole = list_called(name, &library).or(is_own_side.then_some(&lists[0]));
    let (list, place) = match (unit_named(name, &Vec::from_iter(&lists)), whole) {
        (Ok((list, place)), None) => (list, Some(place)),
        (_, Some(list)) => (list, None),
        (Err(refusal), None) if refusal.cause == Cause::Ambiguous => return Err(refusal),
        (Err(refusal), None) => return Err(Refusal { fix: "`/game status` shows both sides.".to_owned(), ..refusal }),
    };
    let seat = if list.name == lists[0].name { by } else { by.other() };
    let tokens = lex(to).map_err(|refusal| Refusal { span: None, ..refusal })?.tokens;
    let runs = tokens.split(|token| token.is_any(&[",", ";"])).filter(|run| !run.is_empty());
    let clauses: Vec<Clause> = runs.map(|run| Clause::of(run, to)).collect();
    if !(1..=MOST_CLAUSES).contains(&clauses.len()) {
        let fix = format!("Say 1 to {MOST_CLAUSES} things, split by commas, such as `2 models, 1 wound left`.");
        return Err(Cause::Incomplete.because("I cannot set that.", fix));
    }
    let unit = place.map(|place| battle.unit(list, place)).transpose()?;
    let mut step =
        battle.step(by, What::Set { unit: unit.as_ref().map_or(list.name.clone(), title), to: one_line(to) });
    let setter = Setter { battle, game: battle.game().0, seat, list, reader: Reader { library: &library, budget } };
    for clause in &clauses {
        setter.apply(clause, unit.as_ref(), &mut step)?;
    }
    Ok(step)
}

struct Setter<'a> {
    battle: &'a Battle,
    game: &'static Listing,
    seat: Seat,
    list: &'a Arc<List>,
    reader: Reader<'a>,
}

impl Setter<'_> {
    /// With no `unit` it goes to each that stands, and must suit one of them.
    fn apply(&self, clause: &Clause, unit: Option<&ListUnit>, step: &mut Step) -> Result<(), Refusal> {
        let state_of = |step: &Step, handle: &str| {
            step.position.states[self.seat as usize].get(handle).cloned().unwrap_or_default()
        };
        if let [gauge @ Gauge { kind: GaugeKind::Team, .. }] = gauges_called(self.game, &clause.nouns)[..] {
            let mut team = state_of(step, TEAM);
            set_gauge(&mut team, gauge, clause.adjust(), 0, clause)?;
            step.change(self.seat, TEAM, team);
            return Ok(());
        }
        let places = unit.map_or(0..self.list.roster.army.units.len(), |unit| unit.place..unit.place + 1);
        let mut outcome = Err(clause.refuse("has no unit to go to.", "Name one that stands."));
        for place in places {
            let own = self.battle.unit(self.list, place)?;
            let own = own.with_state(state_of(step, &own.unit.handle));
            if unit.is_none() && own.state().is_destroyed {
                continue;
            }
            match self.checked(clause, &own) {
                Ok(state) => {
                    step.change(self.seat, &own.unit.handle, state);
                    outcome = Ok(());
                }
                Err(refusal) if refusal.cause == Cause::OverBudget => return Err(refusal),
                Err(refusal) => outcome = outcome.or(Err(refusal)),
            }
        }
        outcome
    }

    /// The state of `unit` after `clause`, if its game can make sense of that.
    fn checked(&self, clause: &Clause, unit: &ListUnit) -> Result<UnitState, Refusal> {
        let mut state = UnitState { casualties: None, ..unit.state().clone() };
        self.change(clause, unit, &mut state)?;
        if state.is_destroyed {
            let is_idle = unit.state().is_destroyed && state != UnitState::destroyed();
            let fix = "Give it `fresh`, some models or some hull first.";
            return if is_idle {
                Err(clause.refuse("is said of a unit that is destroyed.", fix))
            } else {
                Ok(UnitState::destroyed())
            };
        }
        if !unit.unit.profiles.is_empty() {
            let levels = muster_alone(&unit.with_state(state.clone()), self.reader.budget)?.levels();
            levels.map_err(|refusal| Refusal { span: None, ..refusal })?;
        }
        Ok(state)
    }

    fn change(&self, clause: &Clause, unit: &ListUnit, state: &mut UnitState) -> Result<(), Refusal> {
        let is_bare = clause.sign.is_none() && clause.number.is_none();
        if clause.is_modifier() {
            self.set_words(clause, unit, state)?;
        } else if is_bare && clause.is(&["destroyed", "dead", "killed", "slain", "gone", "removed", "wiped out"]) {
            *state = UnitState::destroyed();
        } else if is_bare && clause.is(&["fresh", "reset", "full strength", "unhurt", "alive"]) {
            *state = UnitState::default();
        } else if !is_bare && clause.is(&["models", "minis", "miniatures"]) {
            self.set_models(clause, unit, None, state)?;
        } else if !is_bare && clause.is(&["damage", "mortal wounds", "mortals", "mortal damage"]) {
            let damage = i64::from(clause.number.unwrap_or(1));
            let heals = ["remove", "repair", "heal", "recover"].iter().any(|verb| clause.typed.starts_with(verb));
            self.set_wounds(clause, Adjust::By(if heals { damage } else { -damage }), unit, state)?;
        } else if !is_bare && (clause.is(&["wounds", "health", "hp"]) || clause.nouns.is_empty()) {
            self.set_wounds(clause, clause.adjust(), unit, state)?;
        } else if !(self.set_named_gauge(clause, unit, state)? || self.set_spent(clause, unit, state)?) {
            match self.bearer_of(clause, unit) {
                Some(profile) => self.set_models(clause, unit, Some(profile), state)?,
                None => self.set_words(clause, unit, state)?,
            }
        }
        Ok(())
    }

    /// For `lose plasma gun`, the profile whose models carry that.
    fn bearer_of(&self, clause: &Clause, unit: &ListUnit) -> Option<usize> {
        let nouns = Vec::from_iter(clause.nouns.iter().filter(|noun| !["model", "with"].contains(&noun.as_str())));
        let mut weapons = unit.unit.weapons().filter(|_| clause.sign.is_some() && !nouns.is_empty());
        weapons.find(|weapon| nouns.iter().all(|noun| stems(&weapon.name).contains(noun)))?.carrier
    }

    /// Of one `profile`, or else of all.
    fn set_models(
        &self,
        clause: &Clause,
        unit: &ListUnit,
        profile: Option<usize>,
        state: &mut UnitState,
    ) -> Result<(), Refusal> {
        let sheet = datasheet_of(self.game);
        let full = full_strength(&unit.unit.profiles, sheet);
        let mut standing = if state.is_destroyed { vec![0; full.len()] } else { state.standing(&full) };
        let count = |counts: &[u32]| profile.map_or(counts.iter().sum(), |profile| counts[profile]);
        let (had, wanted) = (count(&standing), clause.adjust().of(count(&standing)));
        if wanted > count(&full) {
            return Err(clause
                .refuse("is more than the unit began with.", format!("It had {}.", several(count(&full), "model"))));
        }
        match profile {
            Some(profile) => standing[profile] = wanted,
            None if wanted <= had => standing = models_by_profile(unit, Some(wanted), sheet),
            None => {
                let mut returning = wanted - had;
                for (standing, full) in standing.iter_mut().zip(&full) {
                    let back = returning.min(full - *standing);
                    (*standing, returning) = (*standing + back, returning - back);
                }
            }
        }
        state.set_standing(&full, &standing);
        state.is_destroyed = standing.iter().all(|&models| models == 0);
        // A wounded model is the first to go.
        state.wounds_lost *= u32::from(wanted >= had);
        Ok(())
    }

    /// In a squad, a number is what its wounded model has left, and a loss goes on from one model to the next.
    fn set_wounds(
        &self,
        clause: &Clause,
        adjust: Adjust,
        unit: &ListUnit,
        state: &mut UnitState,
    ) -> Result<(), Refusal> {
        let gauges = tracking_of(self.game).gauges;
        if let Some(life) = gauges.iter().find(|gauge| gauge.kind == GaugeKind::Life) {
            let mut adjust = adjust;
            if let (Some(shields), Adjust::By(more @ ..0)) =
                (gauges.iter().find(|it| it.kind == GaugeKind::Shields), adjust)
            {
                let had = state.level(shields.name, self.printed(shields, unit)?);
                set_gauge(state, shields, adjust, self.printed(shields, unit)?, clause)?;
                adjust = Adjust::By((more + i64::from(had)).min(0));
            }
            return set_gauge(state, life, adjust, self.printed(life, unit)?, clause);
        }
        let revived = unit.with_state(if state.is_destroyed { UnitState::default() } else { state.clone() });
        let cohorts = cohorts(&revived, self.reader.budget);
        let Some(first) = cohorts.first().filter(|_| !state.is_destroyed || unit.unit.models == 1) else {
            return Err(
                clause.refuse("has no wounds to go to.", "Give the unit's models, or say `destroyed` or `fresh`.")
            );
        };
        let left = if state.is_destroyed { 0 } else { first.wounds_each - first.wounds_lost };
        let mut lost = match adjust {
            Adjust::To(wounds) if wounds > first.wounds_each => {
                let problem = format!("is more than the {} of one model.", several(first.wounds_each, "wound"));
                return Err(
                    clause.refuse(&problem, "Give the models, and what one has left: `2 models, 1 wound left`.")
                );
            }
            Adjust::By(more @ ..0) => more.unsigned_abs() as u32,
            _ if adjust.of(left) == 0 => left,
            _ => {
                (state.wounds_lost, state.is_destroyed) = (first.wounds_each.saturating_sub(adjust.of(left)), false);
                return Ok(());
            }
        };
        if !state.is_destroyed {
            wound(&Vec::from_iter(&cohorts), &mut lost, state, datasheet_of(self.game));
        }
        Ok(())
    }

    fn printed(&self, gauge: &Gauge, unit: &ListUnit) -> Result<u32, Refusal> {
        let levels = printed_levels(unit, self.reader.budget)?;
        Ok(levels.into_iter().find(|(name, _)| *name == gauge.name).map_or(0, |(_, full)| full))
    }

    /// Says whether `clause` is about a gauge.
    fn set_named_gauge(&self, clause: &Clause, unit: &ListUnit, state: &mut UnitState) -> Result<bool, Refusal> {
        let (mut nouns, mut adjust) = (clause.nouns.clone(), clause.adjust());
        if clause.typed.starts_with("ready ") {
            (nouns, adjust) = ([&stems("exhausted"), &nouns[1..]].concat(), Adjust::By(-1));
        }
        let (nouns, enemy) = match clause.typed.split_once(" on ") {
            Some((before, enemy)) => (stems(before), Some(enemy)),
            None => (nouns, None),
        };
        let gauge = match gauges_called(self.game, &nouns)[..] {
            [] => return Ok(false),
            [only] => only,
            ref several => {
                return Err(clause
                    .refuse("does not say which.", format!("Write {}.", either(several.iter().map(|it| it.name)))));
            }
        };
        if gauge.kind == GaugeKind::Lock {
            let other = self.battle.list(self.seat.other(), self.seat);
            let enemy = enemy.map(|name| unit_named(name, &[&other]).map(|(_, place)| place)).transpose()?;
            state.locked_on = enemy.map(|place| other.roster.army.units[place].handle.clone());
            // A new lock breaks the old one.
            adjust = if matches!(adjust, Adjust::By(1)) || enemy.is_some() { Adjust::To(1) } else { adjust };
        } else if enemy.is_some() {
            return Ok(false);
        }
        set_gauge(state, gauge, adjust, self.printed(gauge, unit)?, clause).map(|()| true)
    }

    /// Says whether `clause` has a weapon or an ability used up, or ready again.
    fn set_spent(&self, clause: &Clause, unit: &ListUnit, state: &mut UnitState) -> Result<bool, Refusal> {
        let verbs = [("ready", false), ("reload", false), ("spent", true), ("used", true), ("fired", true)];
        let said = |(verb, is_spent): (&str, bool)| {
            let name =
                clause.typed.strip_prefix(&format!("{verb} ")).or(clause.typed.strip_suffix(&format!(" {verb}")))?;
            Some((stems(name), is_spent)).filter(|(name, _)| !name.is_empty())
        };
        let Some((wanted, is_spent)) = verbs.into_iter().find_map(said) else { return Ok(false) };
        let is_it = |name: &str| wanted.iter().all(|stem| stems(name).contains(stem));
        let shots = tracking_of(self.game).shots;
        let limited = unit
            .unit
            .weapons()
            .find_map(|it| Some((&it.name, shots(&it.name, &it.words)?)).filter(|_| is_it(&it.name)));
        let ability = unit.rulebook.within_reach(unit.place).map(|entry| &entry.ability.name).find(|name| is_it(name));
        match (limited, ability) {
            (Some((name, shots)), _) if is_spent => drop(state.shots.insert(name.clone(), shots)),
            (Some((name, _)), _) => drop(state.shots.remove(name)),
            (None, Some(name)) if is_spent => drop(state.spent.insert(name.clone(), Spent::ForTheGame)),
            (None, Some(name)) => drop(state.spent.remove(name)),
            (None, None) => {
                let fix = "Name a limited weapon or an ability of its own. For a token, write such as `-1 focus`.";
                return Err(clause.refuse("names nothing that this unit can use up.", fix));
            }
        }
        Ok(true)
    }

    /// An ability by its name, or a word for the rest of the round.
    fn set_words(&self, clause: &Clause, unit: &ListUnit, state: &mut UnitState) -> Result<(), Refusal> {
        let denied = clause.typed.strip_prefix("no ");
        if let Some(denied) = denied.filter(|denied| state.words.iter().flatten().any(|word| word == denied)) {
            state.words.iter_mut().for_each(|words| words.retain(|word| word != denied));
            return Ok(());
        }
        let unreadable = || {
            let gauges = tracking_of(self.game).gauges.iter().take(3).map(|gauge| format!("2 {}", gauge.name));
            let squad =
                datasheet_of(self.game).into_iter().flat_map(|_| ["2 models", "1 wound left"]).map(str::to_owned);
            let examples = either(squad.chain(gauges).chain(["3 damage", "destroyed"].map(str::to_owned)));
            clause.refuse(
                "is nothing that I keep of this unit.",
                format!("Write such as {examples}, or an ability's name."),
            )
        };
        // The unit is named as its list has it, since it may be in no state to attack.
        let list = Arc::new(List { states: Arc::default(), ..List::clone(self.list) });
        let library = Library::default().with_first([list.clone()]);
        let reader = Reader { library: &library, ..self.reader };
        let adjuster = Adjuster { game: self.battle.game(), list: &list, places: vec![unit.place], reader };
        let (typed, is_target) = clause.typed.strip_prefix("vs ").map_or((&*clause.typed, false), |rest| (rest, true));
        let mut added = Adjustment::default();
        adjuster.add(typed, is_target, &mut added).map_err(|_| unreadable())?;
        if !added.scoped.is_empty() {
            return Err(clause.refuse("holds only at times.", "Say it in the line of the attack that it is for."));
        }
        // In the line of an attack, `no cover` would be said of the enemy.
        if !added.attack.is_empty() && denied.is_some_and(|word| self.game.word(Role::Target.part(), word).is_some()) {
            return Err(clause.refuse("takes nothing away.", "The unit does not have that. See `/game status`."));
        }
        for switch in added.switches {
            state.set_switch(&switch.name, switch.is_on);
            state.spent.retain(|name, _| !switch.is_on || *name != switch.name);
        }
        for (role, texts) in [(Role::Attacker, added.attack), (Role::Target, added.target)] {
            for text in texts {
                let word = self.game.word(role.part(), &text).ok_or_else(unreadable)?;
                let words = &mut state.words[role as usize];
                words.retain(|known| self.game.word(role.part(), known).is_some_and(|known| !known.is_like(&word)));
                words.push(word.to_string());
                if words.len() > MOST_WORDS {
                    return Err(clause
                        .refuse("is one word too many.", format!("A unit has at most {MOST_WORDS} on each side.")));
                }
            }
        }
        Ok(())
    }
}

/// `full` is what is printed. A repair stops there, and a number beyond it is refused.
fn set_gauge(state: &mut UnitState, gauge: &Gauge, adjust: Adjust, full: u32, clause: &Clause) -> Result<(), Refusal> {
    let (most, is_life) = (if gauge.is_printed() { full } else { MOST_TOKENS }, gauge.kind == GaugeKind::Life);
    if matches!(adjust, Adjust::To(level) if level > most) || most == 0 {
        return Err(clause.refuse("is more than the unit can have.", format!("The most is {most}.")));
    }
    let had = if is_life && state.is_destroyed { 0 } else { state.level(gauge.name, full) };
    let now = adjust.of(had).min(most);
    state.set_level(gauge.name, Level { now, full });
    if is_life {
        state.is_destroyed = now == 0;
    }
    state.locked_on.take_if(|_| gauge.kind == GaugeKind::Lock && now == 0);
    Ok(())
}

/// The game's lists and units whose names hold `typed`, the asker's first: what to show of each, and what to enter.
pub fn units_like(battle: &Battle, user: UserId, typed: &str) -> Vec<(String, String)> {
    let Ok(seat) = battle.require_player(user) else { return Vec::new() };
    let mut found = Vec::new();
    for list in battle.lists(seat) {
        let units = (0..list.roster.army.units.len()).filter_map(|place| battle.unit(&list, place).ok());
        found.extend(units.map(|unit| (format!("{} ({})", title(&unit), list.name), list.full_handle(unit.place))));
        found.push((format!("All of {}", list.name), list.name.clone()));
    }
    found.retain(|(shown, entered)| [shown, entered].iter().any(|name| squeezed(name).contains(&squeezed(typed))));
    found
}

/// What is typed so far, and then the usual changes that hold its last clause.
pub fn changes_like(battle: &Battle, typed: &str) -> Vec<String> {
    let (game, (before, last)) = (battle.game().0, typed.split_at(typed.rfind(',').map_or(0, |comma| comma + 1)));
    let squad = datasheet_of(game).into_iter().flat_map(|_| ["lose 1 model", "2 models", "1 wound left", "heal 1"]);
    let mut usual = Vec::from_iter(squad.chain(["1 damage", "destroyed", "fresh"]).map(str::to_owned));
    for Gauge { name, kind, .. } in tracking_of(game).gauges {
        usual.extend([
            if *kind == GaugeKind::Token { (*name).to_owned() } else { format!("+1 {name}") },
            format!("-1 {name}"),
        ]);
    }
    usual.retain(|change| change.contains(last.trim()) && change != last.trim());
    let whole = usual.into_iter().map(|change| format!("{before} {change}"));
    [typed.to_owned()].into_iter().chain(whole).map(|it| one_line(&it)).filter(|it| !it.is_empty()).collect()
}
