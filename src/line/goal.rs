//! What a line asks for with `for`, in any game: counts with comparisons, and events.
//!
//! `for 3+ and crit` is two demands: the count of damage is at least 3, and the event of a crit happens at least once.
//! `C` is the game's list of counts, and `E` its list of events.
//!
//! The attacker plays to meet the demands, and the defender to foil them. `for target survives` is played as `for kill`
//! is, and `for not 3+` as `for 3+` is, and only the answer is turned round.

use super::comparison::{Comparison, Relation};
use super::grammar::{Row, word};
use super::item::Item;
use super::refusal::{Cause, Refusal};

/// No unit has more models, wounds or hull.
const MOST_STRENGTH: u32 = 1_000;

/// What a row of a game's table of goals asks about.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum GoalWord<C, E> {
    /// The word's comparison holds of this count. A bare number means at least that many, and no number at least one.
    Count(C),
    Event(E),
    Never(E),
    /// A [`survival_word`], in a game where a kill is this event.
    Survives(E),
    /// A [`shortfall_word`] about this count.
    Short(C),
}

/// One part of a goal.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Demand<C, E> {
    Count(C, Comparison),
    /// It happens at least once.
    Event(E),
    Never(E),
}

/// Every demand must hold. With none, the line has no goal.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Goal<C, E> {
    demands: Vec<Demand<C, E>>,
    /// What the player asked for, where a demand was worked out from it: "half points of 6 health".
    origins: Vec<(Demand<C, E>, String)>,
    /// If the line asks for the chance that its one demand is not met.
    opposite: Option<Opposite>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Opposite {
    OfKill,
    OfCount,
}

impl<C, E> Default for Goal<C, E> {
    fn default() -> Self {
        Self { demands: Vec::new(), origins: Vec::new(), opposite: None }
    }
}

impl<C: Copy + PartialEq, E: Copy + PartialEq> Goal<C, E> {
    pub fn read(items: &[Item<GoalWord<C, E>>]) -> Result<Self, Refusal> {
        let mut goal = Self::default();
        for item in items {
            match item.meaning {
                GoalWord::Survives(kill) => return Self::survival(Demand::Event(kill), item, items),
                GoalWord::Short(count) => return Self::shortfall(count, item, items),
                word => goal.add(word, item),
            }
        }
        Ok(goal)
    }

    /// The goal of `item`, a [`survival_word`] among the goal's `items`, in a game where a kill is `kill`.
    pub fn survival<'a, M: 'a>(
        kill: Demand<C, E>,
        item: &Item<M>,
        items: impl IntoIterator<Item = &'a Item<M>>,
    ) -> Result<Self, Refusal> {
        Self::opposite(Opposite::OfKill, kill, item, items)
    }

    /// The goal of `item`, a [`shortfall_word`] about `count`.
    pub fn shortfall<'a, M: 'a>(
        count: C,
        item: &Item<M>,
        items: impl IntoIterator<Item = &'a Item<M>>,
    ) -> Result<Self, Refusal> {
        let floor = wanted_by(item);
        if floor.wants_high() != Some(true) {
            return Err(item.refuse(Cause::Impossible, "is the opposite of no floor.", "Write it like `not 3+`."));
        }
        Self::opposite(Opposite::OfCount, Demand::Count(count, floor), item, items)
    }

    fn opposite<'a, M: 'a>(
        opposite: Opposite,
        demand: Demand<C, E>,
        item: &Item<M>,
        items: impl IntoIterator<Item = &'a Item<M>>,
    ) -> Result<Self, Refusal> {
        if let Some(other) = items.into_iter().find(|other| other.spelled != item.spelled) {
            let aim = if opposite == Opposite::OfKill { "to kill" } else { "for that much" };
            let problem = format!("cannot be joined to `{}`, in which the attacker plays {aim}.", item.spelled);
            return Err(other.refuse(Cause::Impossible, problem, "Ask for one at a time."));
        }
        Ok(Self { demands: vec![demand], origins: Vec::new(), opposite: Some(opposite) })
    }

    /// Adds what `item` asks for, in a game whose goals have words of other kinds too.
    pub fn add<M>(&mut self, word: GoalWord<C, E>, item: &Item<M>) {
        self.require(match word {
            GoalWord::Count(count) => Demand::Count(count, wanted_by(item)),
            GoalWord::Short(_) => unreachable!("a shortfall is a whole goal"),
            GoalWord::Event(event) => Demand::Event(event),
            GoalWord::Never(event) | GoalWord::Survives(event) => Demand::Never(event),
        });
    }

    pub fn require(&mut self, demand: Demand<C, E>) {
        if !self.demands.contains(&demand) {
            self.demands.push(demand);
        }
    }

    /// Requires the loss of at least `amount`, because that is what `origin` comes to.
    pub fn require_loss(&mut self, count: C, amount: u32, origin: String) {
        let demand = Demand::Count(count, Comparison::new(Relation::AtLeast, amount.into()));
        self.require(demand);
        self.origins.push((demand, origin));
    }

    /// Whether the line asks for the chance that the attacker does not get what it plays for.
    pub fn is_opposite(&self) -> bool {
        self.opposite.is_some()
    }

    pub fn is_survival(&self) -> bool {
        self.opposite == Some(Opposite::OfKill)
    }

    /// What the words of its demands follow, after a percentage.
    pub fn lead(&self) -> &'static str {
        if self.is_opposite() { "not to" } else { "to" }
    }

    /// Each demand as `words` puts it, with what it was worked out from.
    pub fn each_in_words(&self, words: impl Fn(Demand<C, E>) -> String) -> Vec<String> {
        let each = |demand: &Demand<C, E>| match self.origins.iter().find(|(own, _)| own == demand) {
            Some((_, origin)) => format!("{} ({origin})", words(*demand)),
            None => words(*demand),
        };
        self.demands.iter().map(each).collect()
    }

    /// What to say of the play, in a line that has choices, if a player might expect otherwise.
    pub fn caveat(&self) -> Option<&'static str> {
        let has_ceiling = |demand: &Demand<C, E>| matches!(*demand, Demand::Count(count, _) if self.has_ceiling(count));
        if self.is_survival() {
            Some("The attacker still plays to kill.")
        } else if self.is_opposite() {
            Some("The attacker still plays for that much.")
        } else if self.demands.iter().any(has_ceiling) {
            Some(
                "This goal makes each side play against itself: the attacker holds back, and the defender may let \
                 damage through. For the usual play, ask for a floor such as `3+`, or for `not 3+`.",
            )
        } else {
            None
        }
    }

    pub fn is_set(&self) -> bool {
        !self.demands.is_empty()
    }

    /// In the order typed.
    pub fn demands(&self) -> &[Demand<C, E>] {
        &self.demands
    }

    /// Whether `event` has to happen.
    pub fn needs(&self, event: E) -> bool {
        self.demands.contains(&Demand::Event(event))
    }

    pub fn comparisons(&self, count: C) -> impl Iterator<Item = Comparison> {
        self.demands.iter().filter_map(move |demand| match *demand {
            Demand::Count(counted, comparison) if counted == count => Some(comparison),
            _ => None,
        })
    }

    pub fn counts(&self, count: C) -> bool {
        self.comparisons(count).next().is_some()
    }

    /// Whether more of `count` can lose the goal.
    pub fn has_ceiling(&self, count: C) -> bool {
        self.comparisons(count).any(|wanted| !matches!(wanted.relation, Relation::AtLeast | Relation::Above))
    }

    /// Whether it asks only for low values of `count`.
    pub fn wants_low(&self, count: C) -> bool {
        let is_low = |wanted: Comparison| matches!(wanted.relation, Relation::AtMost | Relation::Below);
        self.counts(count) && self.comparisons(count).all(is_low)
    }

    /// From this value of `count` upward, the goal is met or missed alike.
    pub fn settled_at(&self, count: C) -> u32 {
        self.comparisons(count).map(Comparison::settled_at).max().unwrap_or(0)
    }

    /// Whether what the line asks about has come to pass, given whether the demands are met.
    pub fn answer(&self, is_met: bool) -> bool {
        is_met != self.is_opposite()
    }

    /// Whether the demands are met. A line with no goal never meets them.
    pub fn is_met(&self, value: impl Fn(C) -> i64, happened: impl Fn(E) -> bool) -> bool {
        let holds = |demand: &Demand<C, E>| match *demand {
            Demand::Count(count, wanted) => wanted.holds(value(count)),
            Demand::Event(event) => happened(event),
            Demand::Never(event) => !happened(event),
        };
        self.is_set() && self.demands.iter().all(holds)
    }
}

impl<C: Copy + PartialEq, E: Copy + PartialEq> FromIterator<Demand<C, E>> for Goal<C, E> {
    fn from_iter<I: IntoIterator<Item = Demand<C, E>>>(demands: I) -> Self {
        let mut goal = Self::default();
        for demand in demands {
            goal.require(demand);
        }
        goal
    }
}

/// The row of a game's goals that asks for the target to survive. Plain `survive` says the same unless the attacker
/// can be harmed.
pub fn survival_word<M>(meaning: M, can_harm_attacker: bool) -> Row<M> {
    let plain = if can_harm_attacker { "" } else { "; survive|survival|surviving" };
    let spellings =
        format!("target survives; target|defender|enemy survives|survival|surviving|to_survive|lives{plain}");
    word(meaning, spellings, "The opposite of `kill`, which the attacker still plays for.")
}

/// The row of a game's goals that asks for the attack to fall short of an amount.
pub fn shortfall_word<M>(meaning: M) -> Row<M> {
    word(
        meaning,
        "not {cmp=1+} [damage|wounds]",
        "Less than that, which the attacker still plays for: `not 1+` is no harm at all.",
    )
}

/// The same for a count of other `things`.
pub fn shortfall_word_of<M>(meaning: M, things: &str) -> Row<M> {
    word(meaning, format!("not {{cmp=1+}} {things}"), format!("Fewer {things} than that, which are still played for."))
}

/// A line across half of a target's full strength.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Half {
    OrBelow,
    Below,
}

impl Half {
    /// How much a target with `left` of its `full` strength must lose to get there.
    pub fn loss(self, left: u32, full: u32) -> u32 {
        left.saturating_sub(match self {
            Self::OrBelow => full / 2,
            Self::Below => full.saturating_sub(1) / 2,
        })
    }

    /// The 6 of `half points of 6`. With no number, it is what the target has `left` and is known to have `lost`.
    pub fn full_strength<M>(item: &Item<M>, left: u32, lost: u32) -> Result<u32, Refusal> {
        item.within(item.numbers().next().unwrap_or((left + lost).into()), left..=MOST_STRENGTH)
    }
}

/// What a word of a count asks for. A bare number means at least that many.
pub fn wanted_by<M>(item: &Item<M>) -> Comparison {
    match (item.comparison(), item.numbers().next()) {
        (Some(comparison), _) => comparison,
        (None, Some(0)) => Comparison::new(Relation::Exactly, 0),
        (None, number) => Comparison::new(Relation::AtLeast, number.unwrap_or(1)),
    }
}
