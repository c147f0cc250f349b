//! Which effects of a unit's abilities hold, for one of its models in one attack.

use super::roll_call::Cohort;
use super::standing::{Standing, has_run};
use crate::engine::volley::Tie;
use crate::line::{Span, Word};
use crate::lists::Datasheet;
use crate::query::Fielded;
use crate::units::ability::{Ability, Condition, Covers, Effect, Grant, Role, Strength};
use crate::units::names::stems;
use crate::units::{ADJUSTMENT, ListUnit};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Truth {
    No,
    /// The line suggests not, but it holds if the ability is named.
    Unlikely,
    /// The line cannot say, so the ability is a switch.
    Unknown,
    Yes,
}

impl Truth {
    fn of(is_so: bool) -> Self {
        if is_so { Self::Yes } else { Self::No }
    }

    fn or_unlikely(is_so: bool) -> Self {
        if is_so { Self::Yes } else { Self::Unlikely }
    }
}

/// An ability that is on, or that could be. One of two levels can be both.
#[derive(Debug, Clone, PartialEq)]
pub struct Lever {
    /// That of the unit which it would be said of.
    pub span: Span,
    pub role: Role,
    pub name: String,
    pub is_on: bool,
}

/// What came of a line's units and their abilities.
#[derive(Default)]
pub struct Findings {
    pub levers: Vec<Lever>,
    /// The names of those that could touch these dice and are not applied.
    pub uncounted: Vec<String>,
    /// As in [`super::RollCall`].
    pub cohorts: Vec<Cohort>,
    pub fired: Vec<(ListUnit, String)>,
}

/// An ability that a unit has, or could gain by.
struct Held<'a> {
    ability: &'a Ability<Word>,
    /// The place of its owner among the unit's members, if it is one of them.
    owner: Option<usize>,
    switch: Option<bool>,
}

/// An effect that holds.
#[derive(Clone, Copy)]
pub struct Active<'a> {
    pub name: &'a str,
    pub effect: &'a Effect<Word>,
    /// Its place in its ability.
    place: usize,
    /// The place of that ability's owner among the unit's members, if it is one of them.
    owner: Option<usize>,
}

/// Some models: the place of their member in the unit, and of their profile in the member if that is known.
#[derive(Clone, Copy)]
pub struct Models {
    pub member: usize,
    pub profile: Option<usize>,
}

/// One weapon's attack, by the unit or on it.
#[derive(Default)]
pub struct Strike<'a> {
    pub is_melee: bool,
    pub distance: Option<u32>,
    pub words: &'a [Word],
    pub weapon: &'a str,
    pub range: Option<u32>,
}

/// A unit on one side of a line.
pub struct Scene<'a> {
    pub unit: &'a Fielded,
    role: Role,
    /// Those that stand beside it.
    words: Vec<Word>,
    pub own: Standing,
    pub other: &'a Standing,
    sheet: Option<&'static Datasheet>,
    held: Vec<Held<'a>>,
}

impl PartialEq for Active<'_> {
    /// Two abilities of one name never stack.
    fn eq(&self, other: &Self) -> bool {
        (self.name, self.place, &self.effect.grant) == (other.name, other.place, &other.effect.grant)
    }
}

impl Active<'_> {
    /// What it ends with, in a unit that has leaders.
    pub fn tie(&self) -> Option<Tie> {
        let says = |test: fn(&Condition<Word>) -> bool| self.effect.when.iter().any(test);
        let is_attached = says(|it| matches!(it, Condition::Leading | Condition::LedBy(_)));
        match self.owner {
            // Only the first leader can fall before the bodyguard.
            Some(2..) => is_attached.then_some(Tie::Bodyguard),
            _ if is_attached => Some(Tie::Both),
            _ if matches!(self.effect.covers, Covers::Owner | Covers::Bearers(_)) => None,
            Some(0) => Some(Tie::Bodyguard),
            Some(1) => Some(Tie::Leader),
            None => None,
        }
    }
}

impl Strike<'_> {
    /// A word with a number has to have just that one, however it was written.
    fn has(&self, wanted: &Word) -> bool {
        match wanted.has_numbers() {
            true => self.words.iter().any(|word| word.to_string() == wanted.to_string()),
            false => self.words.iter().any(|word| word.is_like(wanted)),
        }
    }
}

impl Findings {
    pub fn note(&mut self, lever: Lever) {
        if !self.levers.contains(&lever) {
            self.levers.push(lever);
        }
    }

    pub fn cannot_count(&mut self, name: &str) {
        if !self.uncounted.iter().any(|known| known == name) {
            self.uncounted.push(name.to_owned());
        }
    }

    pub fn take_in(&mut self, more: Self) {
        more.levers.into_iter().for_each(|lever| self.note(lever));
        more.uncounted.iter().for_each(|name| self.cannot_count(name));
        self.cohorts.extend(more.cohorts);
        self.fired.extend(more.fired);
    }
}

impl<'a> Scene<'a> {
    pub fn of(
        unit: &'a Fielded,
        role: Role,
        words: Vec<Word>,
        other: &'a Standing,
        sheet: Option<&'static Datasheet>,
    ) -> Self {
        let mut held = Vec::new();
        let mut hold = |ability: &'a Ability<Word>, owner| {
            // Naming an ability turns on none of its modes, which have to be picked, but denying it denies them all.
            let switch = unit.switch(&ability.name).or(unit.switch(&ability.mode_of).filter(|is_on| !is_on));
            held.extend(ability.effects.iter().any(|it| it.side == role).then_some(Held { ability, owner, switch }));
        };
        for (place, member) in unit.members().enumerate() {
            let own = member.rulebook.entries.iter().filter(|entry| entry.owner == Some(member.place));
            own.for_each(|entry| hold(&entry.ability, Some(place)));
        }
        let is_member = |place| unit.members().any(|it| it.list.name == unit.unit.list.name && it.place == place);
        let of_others = unit.unit.rulebook.entries.iter().filter(|entry| !entry.owner.is_some_and(is_member));
        of_others.filter(|entry| entry.ability.is_shared()).for_each(|entry| hold(&entry.ability, None));
        let own = Standing::of_unit(unit, &Vec::from_iter(&words), sheet);
        Self { unit, role, words, own, other, sheet, held }
    }

    pub fn lever(&self, name: &str, is_on: bool) -> Lever {
        Lever { span: self.unit.span, role: self.role, name: name.to_owned(), is_on }
    }

    /// What holds for `models` in `strike`. Whatever else could, or is not counted, goes to `findings`.
    pub fn effects(&self, models: Models, strike: &Strike, findings: &mut Findings) -> Vec<Active<'a>> {
        let mut active = Vec::new();
        for held in &self.held {
            let Ability { name, effects, .. } = held.ability;
            let truths: Vec<Truth> = effects.iter().map(|effect| self.truth(held, effect, models, strike)).collect();
            let least = if held.switch == Some(true) { Truth::Unlikely } else { Truth::Yes };
            let holds = |place: usize| held.switch != Some(false) && truths.get(place).is_some_and(|it| *it >= least);
            for (place, effect) in effects.iter().enumerate() {
                let found = Active { name, effect, place, owner: held.owner };
                if effect.grant == Grant::Uncounted {
                    if holds(place)
                        || (held.switch.is_none() && held.owner.is_some() && truths[place] == Truth::Unknown)
                    {
                        findings.cannot_count(name);
                    }
                } else if holds(place) {
                    active.extend((!effect.yields_to.is_some_and(holds) && !active.contains(&found)).then_some(found));
                } else if truths[place] >= Truth::Unknown && name != ADJUSTMENT {
                    findings.note(self.lever(name, false));
                }
            }
        }
        active
    }

    fn truth(&self, held: &Held, effect: &Effect<Word>, models: Models, strike: &Strike) -> Truth {
        let is_owner = held.owner == Some(models.member);
        let reach = match (&effect.covers, held.owner) {
            _ if effect.side != self.role => Truth::No,
            (Covers::Bearers(profiles), _) => {
                Truth::of(is_owner && models.profile.is_some_and(|it| profiles.contains(&it)))
            }
            (Covers::Owner, _) => Truth::of(is_owner),
            (Covers::Unit | Covers::Friends, Some(_)) => Truth::Yes,
            (Covers::Friends | Covers::Others, None) => Truth::Unknown,
            (Covers::Unit, None) | (Covers::Others, Some(_)) => Truth::No,
        };
        let member = self.unit.members().nth(models.member).expect("models are a member's");
        let mut truth = reach;
        for condition in &effect.when {
            if truth > Truth::No {
                truth = truth.min(self.condition(condition, held, member, strike));
            }
        }
        truth
    }

    fn condition(&self, condition: &Condition<Word>, held: &Held, member: &ListUnit, strike: &Strike) -> Truth {
        let has = |words: &[Word], kind: &Word| words.iter().any(|word| word.is_like(kind));
        let is_any = |unit: &ListUnit, runs: &[String]| runs.iter().any(|run| has_run(unit.unit.keywords.iter(), run));
        let known = |fact: Option<bool>| fact.map_or(Truth::Unknown, Truth::of);
        let distance = if strike.is_melee { Some(0) } else { strike.distance };
        match condition {
            Condition::Named => Truth::Unknown,
            Condition::OrNamed(known) => self.condition(known, held, member, strike).max(Truth::Unknown),
            Condition::OneWeapon => Truth::Yes,
            Condition::Melee => Truth::of(strike.is_melee),
            Condition::Ranged => Truth::of(!strike.is_melee),
            Condition::With(word) => Truth::or_unlikely(has(&self.words, word)),
            Condition::Without(word) => Truth::of(!has(&self.words, word)),
            Condition::WeaponHas(word) => Truth::of(strike.has(word)),
            Condition::WeaponLacks(word) => Truth::of(!strike.has(word)),
            Condition::WeaponIs(names) => {
                let own = stems(strike.weapon);
                Truth::of(names.iter().any(|name| stems(name).iter().all(|word| own.contains(word))))
            }
            Condition::Is(runs) => Truth::of(self.own.is_any(runs)),
            Condition::IsNot(runs) => Truth::of(!self.own.is_any(runs)),
            Condition::ModelIs(runs) => Truth::of(is_any(member, runs)),
            Condition::ModelIsNot(runs) => Truth::of(!is_any(member, runs)),
            Condition::Against(runs) if self.other.is_any(runs) => Truth::Yes,
            Condition::Against(_) if self.other.has_all_keywords => Truth::No,
            Condition::Against(_) if self.other.has_any_keyword => Truth::Unlikely,
            Condition::Against(_) => Truth::Unknown,
            Condition::NotAgainst(runs) if self.other.is_any(runs) => Truth::No,
            Condition::NotAgainst(_)
                if self.sheet.is_none() || self.other.has_all_keywords || self.other.has_any_keyword =>
            {
                Truth::Yes
            }
            Condition::NotAgainst(_) => Truth::Unknown,
            Condition::Leading => Truth::or_unlikely(held.owner.is_some_and(|owner| owner > 0)),
            Condition::LedBy(runs) => {
                Truth::or_unlikely(self.unit.leaders().iter().any(|leader| runs.is_empty() || is_any(leader, runs)))
            }
            Condition::Within(most) if strike.range.is_some_and(|range| range <= *most) => Truth::Yes,
            Condition::Within(most) => known(distance.map(|distance| distance <= *most)),
            Condition::Beyond(least) => known(distance.map(|distance| distance > *least)),
            Condition::HalfRange => {
                let is_long = |words: &[Word]| {
                    self.sheet.and_then(|it| it.reach.as_ref()).is_some_and(|it| has(words, &it.range[1]))
                };
                Truth::of(!is_long(strike.words) && !is_long(&self.words))
            }
            Condition::Damaged(most) => known(self.own.wounds_left.map(|left| left <= *most)),
            Condition::DamageTaken(least) => {
                known(self.own.wounds_left.and(self.own.left).map(|(left, full)| full.saturating_sub(left) >= *least))
            }
            Condition::OwnStrength(strength) => has_strength(&self.own, *strength),
            Condition::TargetStrength(strength) => has_strength(self.other, *strength),
            Condition::OwnModels(least) => known(self.own.models.map(|models| models >= *least)),
            Condition::TargetModels(least) => known(self.other.models.map(|models| models >= *least)),
        }
    }
}

/// A side that seems whole may have begun larger, so its being weakened is a switch.
fn has_strength(side: &Standing, wanted: Strength) -> Truth {
    let Some((left, full)) = side.left else { return Truth::Unknown };
    let is_so = match wanted {
        Strength::Full => left >= full,
        Strength::BelowFull => left < full,
        Strength::BelowHalf => left < full.div_ceil(2),
        Strength::AtLeastHalf => left >= full.div_ceil(2),
    };
    if !is_so && left >= full { Truth::Unknown } else { Truth::or_unlikely(is_so) }
}
